"""Sources as their hosts serve them."""

import asyncio
import base64
import gzip
import hashlib
import io
import json
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from datetime import timedelta

import paramiko
import pytest
import yaml
from cryptography.hazmat.primitives.asymmetric import ed25519
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from hedgerow.api.settings import Install
from hedgerow.authz.hosts import require_host
from hedgerow.kube.certificates import issue
from hedgerow.model.problem import Problem
from hedgerow.model.versions import newest
from hedgerow.render.sandbox import run_worker
from hedgerow.render.worker.registry import Registry
from hedgerow.render.worker.web import Web
from tests.support import proxy
from tests.support.certificates import intermediate, text
from tests.support.charts import chart, packed, publish
from tests.support.cluster import unique
from tests.support.remotes import LOGIN, registry, serving
from tests.support.rendering import programs, write
from tests.support.tunnels import Tunnel


@pytest.fixture
def fetch(tmp_path):
    def run(source, secret=None, known="", hosts=("127.0.0.1",), **job):
        into = tmp_path / unique("into")
        job |= {"source": source, "secret": secret or {}, "known": known, "allowedHosts": hosts, "into": str(into)}
        return asyncio.run(run_worker("fetch", job)), sorted(
            str(path.relative_to(into)) for path in into.rglob("*.yaml")
        )

    return run


def test_a_git_token_is_sent_as_a_password(web, fetch):
    commit, source = web.commit("private/repo", {"a.yaml": "a"}), {"git": {"repository": f"{web.url}/private/repo"}}
    assert fetch(source, {"username": LOGIN["username"], "token": LOGIN["password"] + "\n"}) == (commit, ["a.yaml"])
    with pytest.raises(Problem, match="other credentials"):
        fetch(source, {"token": "wrong"})
    as_passwords = [f"Basic {base64.b64encode(user + b':wrong').decode()}" for user in (b"x-access-token", b"oauth2")]
    assert web.authorizations[-3:] == [*as_passwords, "Bearer wrong"]


class GitOverSsh(paramiko.ServerInterface):
    def __init__(self, key, folder):
        self._key, self._folder = key, folder

    def get_allowed_auths(self, username):
        return "publickey"

    def check_auth_publickey(self, username, key):
        return paramiko.AUTH_SUCCESSFUL if (username, key) == ("git", self._key) else paramiko.AUTH_FAILED

    def check_channel_request(self, kind, number):
        return paramiko.OPEN_SUCCEEDED

    def check_channel_exec_request(self, channel, command):
        git = subprocess.Popen(
            ["git", "upload-pack", self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )

        def relay(read, write, close):
            with suppress(OSError, EOFError):
                while data := read(1 << 16):
                    write(data)
            close()

        threading.Thread(target=relay, args=(channel.recv, git.stdin.write, git.stdin.close), daemon=True).start()
        threading.Thread(target=relay, args=(git.stdout.read, channel.sendall, git.wait), daemon=True).start()
        return command == b"git-upload-pack '/repo'"


@contextmanager
def ssh_server(host_key, interface, *more_keys):
    def accept():
        with suppress(OSError):
            while True:
                transport = paramiko.Transport(listener.accept()[0])
                for key in (host_key, *more_keys):
                    transport.add_server_key(key)
                transport.start_server(threading.Event(), interface)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]
        listener.shutdown(socket.SHUT_RDWR)


def test_ssh_needs_the_hosts_known_key_and_an_identity_that_it_accepts(web, fetch):
    def secret(identity, shown, name=None):
        identity.write_private_key(file := io.StringIO())
        return {
            "identity": file.getvalue(),
            "known_hosts": f"{name or f'[127.0.0.1]:{port}'} {shown.get_name()} {shown.get_base64()}\r\n",
        }

    host, mine, other = (paramiko.ECDSAKey.generate() for _ in range(3))
    commit = web.commit("repo", {"a.yaml": "a"})
    with ssh_server(host, GitOverSsh(mine, web.folder / "repo")) as port:
        source = {"git": {"repository": f"ssh://git@127.0.0.1:{port}/repo"}}
        rotating = secret(mine, other)["known_hosts"] + secret(mine, host)["known_hosts"]
        assert fetch(source, secret(mine, host) | {"known_hosts": rotating}) == (commit, ["a.yaml"])
        refused = {
            "another key": secret(mine, other),
            "has no key": secret(mine, host, "elsewhere"),
            "does not accept": secret(other, host),
            "needs a secretRef": {},
            "@revoked": secret(mine, host, "@revoked *"),
            "@cert-authority in known_hosts is not supported": secret(mine, host, "@cert-authority *"),
        }
        for cause, given in refused.items():
            with pytest.raises(Problem, match=cause):
                fetch(source, given)


def test_an_identity_as_flux_writes_it_logs_in_at_a_host_of_which_one_key_of_two_is_known(web, fetch):
    def pair():
        key = ed25519.Ed25519PrivateKey.generate()
        openssh = key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()).decode()
        pkcs8 = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
        return paramiko.Ed25519Key(file_obj=io.StringIO(openssh)), pkcs8

    (mine, identity), known = pair(), paramiko.RSAKey.generate(2048)
    commit = web.commit("repo", {"a.yaml": "a"})
    with ssh_server(known, GitOverSsh(mine, web.folder / "repo"), pair()[0]) as port:
        secret = {"identity": identity, "known_hosts": f"[127.0.0.1]:{port} ssh-rsa {known.get_base64()}"}
        assert fetch({"git": {"repository": f"ssh://git@127.0.0.1:{port}/repo"}}, secret) == (commit, ["a.yaml"])


def helm_pull(folder, *arguments):
    """The name of the file that Helm downloads."""
    (into := folder / unique("helm")).mkdir()
    subprocess.run([programs()["helm"], "pull", *arguments], cwd=into, env={"HOME": folder}, check=True)
    return next(into.iterdir()).name


def test_a_repository_with_a_query_and_an_archive_that_is_called_encoded_work_as_in_helm(web, fetch, tmp_path):
    source, query = publish(web, chart())["helm"], "?sig=a%2Fb&from=https://elsewhere.invalid/"
    web.files = {path + query: content for path, content in web.files.items()}
    web.headers[f"/charts/shop-1.0.0.tgz{query}"] = {"Content-Encoding": "gzip"}
    source["repository"] += query
    assert helm_pull(tmp_path, "shop", f"--repo={source['repository']}") == "shop-1.0.0.tgz"
    helms, web.requests = web.requests, []
    policies = [("strict", {"namespaces": {"all": True}, "allowedSources": [f"{web.url}/charts"]})]
    needs = [{"name": "shop", "version": "1.0.0", "repository": source["repository"]}]
    assert fetch({"helm": source})[1] == ["shop/Chart.yaml"]
    assert web.requests == helms
    web.files["/needs.tgz"] = packed({"Chart.yaml": json.dumps({"dependencies": needs})})
    assert any(
        name.startswith("shop/charts/") and name.endswith("/shop/Chart.yaml")
        for name in fetch({"http": {"url": f"{web.url}/needs.tgz"}}, policies=policies)[1]
    )


def test_a_download_that_is_compressed_on_the_way_has_the_checksum_of_its_content(web, fetch):
    content = packed(chart())
    web.files["/a"], web.headers["/a"] = gzip.compress(content), {"Content-Encoding": "gzip"}
    digest = hashlib.sha256(content).hexdigest()
    for given in ("", digest):
        assert fetch({"http": {"url": f"{web.url}/a", "sha256": given}}) == (f"sha256:{digest}", ["shop/Chart.yaml"])
    with pytest.raises(Problem, match=digest):
        fetch({"http": {"url": f"{web.url}/a", "sha256": "0" * 64}})


def test_each_login_that_fits_is_tried_and_every_page_of_tags_is_read(web, fetch):
    host, content = f"127.0.0.1:{web.server_port}", packed(chart())
    layer = f"sha256:{hashlib.sha256(content).hexdigest()}"
    web.files |= {
        "/v2/team/shop/tags/list": b'{"tags": ["1.0.0"]}',
        "/v2/team/shop/tags/list?last=1.0.0": b'{"tags": ["1.1.0"]}',
        "/v2/team/shop/manifests/1.1.0": json.dumps({"layers": [{"mediaType": "tar", "digest": layer}]}).encode(),
        f"/v2/team/shop/blobs/{layer}": content,
    }
    web.headers["/v2/team/shop/tags/list"] = {"Link": '<//inner.invalid/v2/team/shop/tags/list?last=1.0.0>; rel="next"'}
    expired, foreign = ({"username": name, "password": "x"} for name in ("expired", "foreign"))
    auths = {f"{host}/other": foreign, f"{host}/team": expired, host: LOGIN}
    source = {"helm": {"repository": f"oci://{host}/team", "chart": "shop"}}
    assert fetch(source, {".dockerconfigjson": json.dumps({"auths": auths})})[0].startswith("1.1.0@")
    logins = [base64.b64decode(sent[6:]) for sent in web.authorizations if str(sent).startswith("Basic")]
    assert [login.partition(b":")[0] for login in logins] == [b"expired", b"robot"] * 2


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_and_the_admins_ca_serve_a_host_that_is_still_held_to_the_list(tmp_path, fetch, scheme):
    signer = intermediate()
    pair = issue("web", timedelta(days=1), hosts=["files.invalid", "127.0.0.1"], signer=signer)
    with (
        serving(tmp_path, pair=pair) as web,
        proxy.serving(Tunnel(web.server_port, web.socket.context if scheme == "https" else None)) as tunnel,
    ):
        web.files |= {"/a": b"a: b", "/moved": "https://other.invalid/a"}
        job = {
            "hosts": ["files.invalid"],
            "settings": {"proxy": f"{scheme}://127.0.0.1:{tunnel.port}", "extraCAs": text(signer)},
        }
        assert fetch({"http": {"url": "https://files.invalid/a"}}, **job)[1] == ["manifests.yaml"]
        with pytest.raises(Problem, match=r"other\.invalid is not an allowed host"):
            fetch({"http": {"url": "https://files.invalid/moved"}}, **job)
        with pytest.raises(Problem, match="SSLError" if scheme == "http" else "ProxyError"):
            fetch(
                {"http": {"url": "https://files.invalid/a"}}, **job | {"settings": job["settings"] | {"extraCAs": ""}}
            )
    assert all(b"files.invalid" in each for each in tunnel.asked)


def test_a_tag_is_polled_with_head_after_the_token_flow(web, fetch):
    content = packed(chart())
    layer = f"sha256:{hashlib.sha256(content).hexdigest()}"
    web.files |= {
        "/v2/shop/manifests/1": json.dumps({"layers": [{"mediaType": "tar", "digest": layer}]}).encode(),
        f"/v2/shop/blobs/{layer}": content,
    }
    source = {"image": {"ref": f"127.0.0.1:{web.server_port}/shop:1"}}
    revision, _ = fetch(source, LOGIN)
    web.requests.clear()
    assert fetch(source, LOGIN, revision) == (revision, [])
    assert {request for request in web.requests if "/v2/" in request} == {"HEAD /v2/shop/manifests/1"}


@pytest.mark.parametrize("stored_as", ["https://index.docker.io/v1/", "docker.io", "registry-1.docker.io"])
@pytest.mark.parametrize("ref", ["docker.io/nginx", "index.docker.io/library/nginx"])
def test_docker_hubs_names_are_one_registry(tmp_path, monkeypatch, stored_as, ref):
    monkeypatch.chdir(tmp_path)
    web = Web(ref, {".dockerconfigjson": json.dumps({"auths": {stored_as: LOGIN}})}, Install())
    assert Registry(ref, web).base == "https://registry-1.docker.io/v2/library/nginx/"
    assert web.logins("https://registry-1.docker.io/v2/") == [tuple(LOGIN.values())]
    assert web.logins("https://other.example/v2/") == []
    require_host("auth.docker.io", 443, [ref.partition("/")[0]])


def test_a_host_that_says_retry_after_is_left_alone(tenant, web):
    web.files["/busy"] = 429
    tenant.account().install({"http": {"url": f"{web.url}/busy"}})
    assert "left alone for 120 s" in tenant.message("SourceUnavailable")
    tenant.edit(interval="2s")
    tenant.reason("SourceUnavailable")
    assert web.requests == ["/busy"]


def test_an_oci_range_takes_the_newest_version_that_fits(tmp_path, fetch):
    with registry(tmp_path) as server:
        for tag in ("1.0.0", "1.2.0_build", "1.3.0-rc.1", "2.0.0", "latest", "4815162", "2024.01.05", "v3.0.0"):
            server.push(
                "charts/shop",
                tag,
                ("application/vnd.cncf.helm.chart.content.v1.tar+gzip", packed(chart()), {}),
                config_type="application/vnd.cncf.helm.config.v1+json",
            )
        source = {"repository": f"oci://{server.host}/charts", "chart": "shop", "version": "1.x"}
        revision, files = fetch({"helm": source}, LOGIN)
        assert (revision.partition("@")[0], files) == ("1.2.0+build", ["shop/Chart.yaml"])
        login = [f"--{name}={value}" for name, value in LOGIN.items()]
        assert helm_pull(tmp_path, f"{source['repository']}/shop", "--plain-http", *login) == "shop-2.0.0.tgz"
        assert fetch({"helm": source | {"version": ""}}, LOGIN)[0].startswith("2.0.0@")
        with pytest.raises(Problem, match=r"no version of shop that fits 4\.x"):
            fetch({"helm": source | {"version": "4.x"}}, LOGIN)


def test_dependencies_are_downloaded_as_locked_and_only_from_where_the_policy_allows(web, fetch):
    for version in ("1.0.0", "1.1.0"):
        publish(web, chart(version, **{f"v{version}": ""}))
    needs = [{"name": "shop", "version": "1.x", "repository": f"{web.url}/charts"}]
    web.commit(
        "repo",
        {
            "Chart.yaml": json.dumps({"dependencies": needs}),
            "Chart.lock": json.dumps({"dependencies": [needs[0] | {"version": "1.0.0"}]}),
        },
    )
    source = {"git": {"repository": f"{web.url}/repo"}}
    assert any(name.endswith("/shop/templates/v1.0.0.yaml") for name in fetch(source)[1])
    with pytest.raises(Problem, match="InstallPolicy strict allows as sources only"):
        fetch(source, policies=[("strict", {"namespaces": {"all": True}, "allowedSources": [f"{web.url}/repo"]})])


def test_ranges_choose_what_helm_chooses(tmp_path):
    versions = [
        "0.0.3",
        "0.0.4",
        "0.2.3",
        "0.2.9",
        "0.3.0",
        "1.0.0",
        "1.2.3",
        "1.2.10",
        "v1.3.0",
        "1.4.0-rc.2",
        "1.4.0-rc.10",
        "2.0.0-beta",
        "2.0.0",
        "2.1.0",
        "3.0.0-a",
    ]
    ranges = [
        "*",
        "1.x",
        "1.2",
        "1",
        "1.2.3",
        "=1.2.3",
        "~1.2.3",
        "~1",
        "^1.2",
        "^0.2.3",
        "^0.0.3",
        "^0",
        "<2",
        "<=1.2",
        ">1.2 <2",
        ">= 1.0, < 1.2.10",
        "1.0 - 1.2.5",
        "<2.0.0-0",
        "~1.4.0-0",
        ">=0.0.0-0",
        "!=2.1.0",
        "0.x || 1.2.x",
        ">2",
        "4.x",
    ]
    entries = {
        "shop": [{"apiVersion": "v2", "name": "shop", "version": version, "urls": ["x"]} for version in versions]
    }
    write(
        tmp_path,
        {
            "r-index.yaml": yaml.safe_dump({"apiVersion": "v1", "entries": entries}),
            "repositories.yaml": "repositories: [{name: r, url: unused}]",
        },
    )

    def helms(wanted):
        places = [f"--repository-config={tmp_path}/repositories.yaml", f"--repository-cache={tmp_path}"]
        printed = subprocess.check_output(
            [programs()["helm"], "search", "repo", "shop", f"--version={wanted}", "-ojson", *places],
            env={"HOME": tmp_path},
        )
        return next((entry["version"] for entry in json.loads(printed)), None)

    assert {each: newest(versions, each) for each in ranges} == {each: helms(each) for each in ranges}
    with pytest.raises(Problem, match="no version or range"):
        newest(versions, "latest")
