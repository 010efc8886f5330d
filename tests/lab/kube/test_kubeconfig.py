import asyncio
import os
import ssl
import sys

import pytest
import yaml
from aiohttp import web

from hedgerow.cli.kubeconfig import Connection
from hedgerow.errors import HedgerowError
from hedgerow.lab.tools import Tools
from tests.support.logins import ask, who
from tests.support.proxy import serving

PLUGIN = """
import datetime, json, pathlib, sys
here = pathlib.Path(sys.argv[0]).parent
with (here / "calls").open("a") as calls:
    calls.write("x")
soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds=5)
status = {"token": (here / "token").read_text(), "expirationTimestamp": soon.strftime("%Y-%m-%dT%H:%M:%SZ")}
print(json.dumps({"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": status}))
"""


def with_user(cluster, folder, user):
    config = yaml.safe_load(cluster.lab.admin.kubeconfig.read_text())
    config["users"][0]["user"] = user
    (folder / "config").write_text(yaml.safe_dump(config))
    return Connection(kubeconfig=str(folder / "config"))


def plugin(folder, source):
    (folder / "plugin").write_text(f"#!{sys.executable}\n{source}")
    (folder / "plugin").chmod(0o755)
    return {
        "exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": "./plugin", "interactiveMode": "Never"}
    }


def test_files_are_merged_and_the_first_chooses_the_context_as_in_kubectl(cluster, tmp_path, monkeypatch):
    context = {"name": "mine", "context": {"cluster": "hedgerow-lab", "user": "merged", "namespace": "team"}}
    (tmp_path / "first").write_text(yaml.safe_dump({"current-context": "mine", "contexts": [context]}))
    files = [
        tmp_path / "absent",
        tmp_path / "first",
        cluster.lab.user("merged").kubeconfig,
        cluster.lab.admin.kubeconfig,
    ]
    monkeypatch.setenv("KUBECONFIG", os.pathsep.join(map(str, files)))
    assert (who(Connection()), Connection().default_namespace()) == ("merged", "team")
    assert who(Connection(user="admin")) == "admin"
    assert who(Connection(user="admin", as_user="someone")) == "someone"
    with pytest.raises(HedgerowError, match='no context "typo"'):
        who(Connection(context="typo"))


def test_a_v1_exec_plugin_is_run_again_when_its_token_expires(cluster, tmp_path):
    def issue(account):
        cluster.admin.create("ServiceAccount", here, account)
        (tmp_path / "token").write_text(cluster.lab.admin.run("kubectl", "create", "token", account, "-n", here))

    async def changes(client):
        assert (await ask(client)).endswith(":one")
        issue("two")
        async with asyncio.timeout(20):
            while not (await ask(client)).endswith(":two"):
                await asyncio.sleep(0.1)

    here = cluster.namespace()
    issue("one")
    who(with_user(cluster, tmp_path, plugin(tmp_path, PLUGIN)), changes)
    assert 2 <= len((tmp_path / "calls").read_text()) <= 4


def test_a_failed_plugin_is_an_error_and_not_an_anonymous_request(cluster, tmp_path):
    with pytest.raises(HedgerowError, match=r"exec plugin failed.*log in first"):
        who(with_user(cluster, tmp_path, plugin(tmp_path, "raise SystemExit('log in first')")))


def test_a_broken_or_missing_kubeconfig_is_explained_without_quoting_it(tmp_path):
    (tmp_path / "config").write_text("users:\n- user: {token: hush-hush\nclusters: [")
    with pytest.raises(HedgerowError, match=r"kubeconfig .*, line 3 is not valid YAML") as error:
        Connection(kubeconfig=str(tmp_path / "config")).login()
    assert "hush" not in str(error.value)
    with pytest.raises(HedgerowError, match="No cluster is configured"):
        Connection().login()


def test_a_plugin_learns_the_cluster_and_may_give_a_certificate(cluster, tmp_path):
    pair = cluster.lab.control_plane.credentials("from-a-plugin")
    status = {"clientCertificateData": pair.certificate.decode(), "clientKeyData": pair.key.decode()}
    source = f"""
import json, os
asked = json.loads(os.environ["KUBERNETES_EXEC_INFO"])
assert (asked["spec"]["cluster"]["server"], os.environ["GIVEN"]) == ({cluster.lab.control_plane.server!r}, "yes")
print(json.dumps({{**asked, "status": {status!r}}}))
"""
    user = plugin(tmp_path, source)
    user["exec"] |= {"provideClusterInfo": True, "env": [{"name": "GIVEN", "value": "yes"}]}
    assert who(with_user(cluster, tmp_path, user)) == "from-a-plugin"
    assert "from-a-plugin" in Tools(cluster.lab.folder, tmp_path / "config").run("kubectl", "auth", "whoami")


def test_a_missing_plugin_shows_its_install_hint(cluster, tmp_path):
    user = {"exec": {"command": "./absent", "installHint": "Get it from the platform team."}}
    with pytest.raises(HedgerowError, match="Get it from the platform team"):
        who(with_user(cluster, tmp_path, user))


class Issuer:
    """Honours each refresh token once. Its ID token is a ServiceAccount's, which the lab's API server accepts."""

    def __init__(self, pki, token):
        self._pki, self._token, self._valid = pki, token, {"first"}

    async def serve(self, started, stop):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self._pki / "server.crt", self._pki / "server.key")
        runner = web.ServerRunner(web.Server(self._answer), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.url = f"https://127.0.0.1:{runner.addresses[0][1]}"
        started.set()
        await asyncio.to_thread(stop.wait)
        await runner.cleanup()

    async def _answer(self, request):
        if request.path == "/.well-known/openid-configuration":
            return web.json_response({"token_endpoint": f"{self.url}/token"})
        if (await request.post()).get("client_secret") != "in-the-form":
            return web.json_response({"error": "invalid_client"}, status=401)
        if (given := (await request.post())["refresh_token"]) not in self._valid:
            return web.json_response({"error": "invalid_grant"}, status=400)
        self._valid.remove(given)
        return web.json_response({"id_token": self._token, "refresh_token": "second"})


def test_an_oidc_token_is_refreshed_once_at_a_verified_issuer_and_stored_for_kubectl(cluster, tmp_path):
    def login(**more):
        config = {
            "idp-issuer-url": issuer.url,
            "client-id": "cli",
            "client-secret": "in-the-form",
            "id-token": "expired",
            "refresh-token": "first",
            **more,
        }
        return with_user(cluster, tmp_path, {"auth-provider": {"name": "oidc", "config": config}})

    here, plane = cluster.namespace(), cluster.lab.control_plane
    cluster.admin.create("ServiceAccount", here, "person")
    token = cluster.lab.admin.run("kubectl", "create", "token", "person", "-n", here).strip()
    trusting = {"idp-certificate-authority": str(plane.authority)}
    with serving(Issuer(plane.pki, token)) as issuer:
        with pytest.raises(HedgerowError, match="CERTIFICATE_VERIFY_FAILED"):
            who(login())
        connection = login(**trusting)
        assert [who(connection), who(connection)] == [f"system:serviceaccount:{here}:person"] * 2
        assert "refresh-token: second" in (tmp_path / "config").read_text()
        assert f"{here}:person" in Tools(cluster.lab.folder, tmp_path / "config").run("kubectl", "auth", "whoami")
        with pytest.raises(HedgerowError, match="Log in again"):
            who(login(**trusting))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_kubeconfig_from_windows_with_a_token_file_works_as_in_kubectl(cluster, tmp_path, encoding):
    here = cluster.namespace()
    cluster.admin.create("ServiceAccount", here, "robot")
    (tmp_path / "token").write_text(cluster.lab.admin.run("kubectl", "create", "token", "robot", "-n", here) + "\n")
    connection = with_user(cluster, tmp_path, {"tokenFile": "token"})
    config = tmp_path / "config"
    config.write_text(config.read_text(), encoding=encoding, newline="\r\n")
    assert who(connection) == f"system:serviceaccount:{here}:robot"
    assert f"{here}:robot" in Tools(cluster.lab.folder, config).run("kubectl", "auth", "whoami")


@pytest.mark.parametrize(
    ("user", "cause"),
    [
        ({"tokenFile": "absent"}, "No such file"),
        ({"client-certificate-data": "bm8gUEVN"}, "certificates or token"),
        ({"auth-provider": {"name": "gcp"}}, "Use the cloud's exec plugin"),
        ("text", "is not a kubeconfig"),
    ],
)
def test_credentials_that_cannot_be_used_are_an_error_and_not_an_anonymous_request(cluster, tmp_path, user, cause):
    with pytest.raises(HedgerowError, match=cause):
        who(with_user(cluster, tmp_path, user))
