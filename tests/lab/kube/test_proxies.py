"""proxy-url and the proxy variables, with kubectl as the oracle where a loopback server can show it."""

import subprocess

import pytest
import yaml

from hedgerow.cli.kubeconfig import Connection
from hedgerow.errors import HedgerowError
from hedgerow.kube.proxies import proxy_for
from tests.support.logins import who
from tests.support.proxy import serving
from tests.support.tunnels import Tunnel

PROXY = "http://proxy.example:3128"


@pytest.mark.parametrize("way", ["http://", "http://me:word@", "socks5://", "HTTPS_PROXY", "https_proxy"])
def test_a_server_that_only_the_proxy_knows_is_reached_as_by_kubectl(cluster, tmp_path, monkeypatch, way):
    for name in ("NO_PROXY", "no_proxy", "HTTPS_PROXY", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    config, path = yaml.safe_load(cluster.lab.admin.kubeconfig.read_text()), tmp_path / "config"
    entry = config["clusters"][0]["cluster"]
    entry |= {"server": "https://cluster.invalid", "tls-server-name": "127.0.0.1"}
    with serving(Tunnel(cluster.lab.ports.api)) as tunnel:
        variables = {} if "://" in way else {way: f"127.0.0.1:{tunnel.port}"}
        entry |= {} if variables else {"proxy-url": f"{way}127.0.0.1:{tunnel.port}"}
        path.write_text(yaml.safe_dump(config))
        kubectl = [cluster.lab.folder / "bin" / "kubectl", f"--kubeconfig={path}", "get", "--raw=/readyz"]
        assert subprocess.run(kubectl, env={"HOME": tmp_path, **variables}, capture_output=True).stdout == b"ok"
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        assert who(Connection(kubeconfig=str(path))) == "admin"
    assert len(tunnel.asked) > 1 and all(b"cluster.invalid" in each for each in tunnel.asked)
    assert {b"Basic bWU6d29yZA==" in each for each in tunnel.asked} == {"@" in way}


@pytest.mark.parametrize(
    ("host", "exceptions", "is_direct"),
    [
        ("api.example.com", "", False),
        ("localhost:6443", "", True),
        ("127.0.0.2", "", True),
        ("api.example.com", "*", True),
        ("api.example.com", "other, EXAMPLE.com", True),
        ("example.com", ".example.com", False),
        ("api.example.com", "*.example.com", True),
        ("badexample.com", "example.com", False),
        ("api.example.com:6443", "example.com:443", False),
        ("10.1.2.3:6443", "10.0.0.0/8", True),
        ("11.1.2.3", "10.0.0.0/8", False),
        ("[fd00::1]", "fd00::/8", True),
    ],
)
def test_no_proxy_follows_gos_rules_and_proxy_url_ignores_it(host, exceptions, is_direct):
    environment = {"HTTPS_PROXY": PROXY, "HTTP_PROXY": "http://unused", "no_proxy": exceptions}
    assert proxy_for(f"https://{host}", None, environment) == (None if is_direct else PROXY)
    assert proxy_for(f"https://{host}", "socks5://own", environment) == "socks5://own"


def test_an_unknown_scheme_is_refused_without_the_password():
    with pytest.raises(HedgerowError, match="must start with") as error:
        proxy_for("https://api.example.com", "ftp://me:hush@proxy", {})
    assert "hush" not in str(error.value)
