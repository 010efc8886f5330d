"""Each field of a kubeconfig, by what a server receives from kubectl and from Hedgerow. No cluster is needed."""

import asyncio
import base64
import json
import math
import os
import subprocess
import sys
import threading
from datetime import timedelta
from types import SimpleNamespace

import pytest

from hedgerow.cli.kubeconfig import Connection
from hedgerow.errors import HedgerowError
from hedgerow.kube.certificates import issue
from hedgerow.kube.credentials import pod_login
from hedgerow.lab.binaries import find_programs
from hedgerow.operator.callers import only_the_api_server
from tests.support.certificates import authority, intermediate, text
from tests.support.logins import who
from tests.support.remotes import serving

SIGNER = intermediate()
PAIR = issue("server", timedelta(days=1), hosts=["127.0.0.1"], signer=SIGNER)
TRUSTING = {"certificate-authority": "ca.crt"}
FAILING = {"apiVersion": "client.authentication.k8s.io/v1", "command": "false", "interactiveMode": "Never"}
EXTRA = {"example.com/a b": ["1", "2"]}


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"ca.crt": f"# Zürich\n{text(SIGNER)}", "other.crt": text(authority()), "token": "filed\n", "empty": ""}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    with serving(tmp_path, pair=PAIR) as running:
        running.files |= {"/version": b'{"gitVersion": "v1"}', "/apis": b'{"groups": []}'}
        yield running


def kubeconfig(url, cluster, user, **context):
    return json.dumps(
        {
            "current-context": "it",
            "contexts": [{"name": "it", "context": {"cluster": "it", "user": "it", **context}}],
            "clusters": [{"name": "it", "cluster": {"server": url, **cluster}}],
            "users": [{"name": "it", "user": user}] if user is not None else [],
        }
    )


def identity(server):
    sent = ((name.lower(), value) for name, value in server.received.pop().items())
    return sorted(header for header in sent if header[0].startswith(("authorization", "impersonate")))


def ours(server, connection):
    who(connection, lambda client: client.discovery.capabilities())
    return identity(server)


def kubectls(server, *flags):
    """None if it fails."""
    command = [find_programs()["kubectl"], "--kubeconfig=config", "get", "--raw=/version", *flags]
    done = subprocess.run(command, env={"HOME": server.folder}, stdin=subprocess.DEVNULL, capture_output=True)
    return None if done.returncode else identity(server)


@pytest.mark.parametrize(
    ("cluster", "user", "flags", "refusal"),
    [
        (TRUSTING, {"token": "t", "as": "a", "as-uid": "7", "as-groups": ["g", "h"], "as-user-extra": EXTRA}, {}, ""),
        (TRUSTING, {"token": "t", "as-uid": "7"}, {}, "as-uid needs a user"),
        (TRUSTING, {"token": "t", "as": "a", "as-groups": "g"}, {}, "as-groups"),
        (TRUSTING, {"token": "stale", "tokenFile": "token"}, {}, ""),
        (TRUSTING, {"token": "t", "tokenFile": "absent"}, {}, ""),
        (TRUSTING, {"tokenFile": "empty"}, {}, "is empty"),
        (TRUSTING, {"username": "u", "password": "p", "exec": FAILING}, {}, ""),
        (TRUSTING, {"username": "u", "password": "p", "token": "t"}, {}, "both token and username"),
        (TRUSTING, {"exec": FAILING, "auth-provider": {"name": "oidc"}}, {}, "both exec and auth-provider"),
        (TRUSTING, {"exec": FAILING | {"args": [1]}}, {}, "args"),
        (TRUSTING, None, {"token": "t"}, ""),
        (TRUSTING | {"certificate-authority-data": base64.b64encode(SIGNER.certificate).decode()}, {}, {}, "both"),
        (TRUSTING | {"insecure-skip-tls-verify": True}, {"token": "t"}, {}, "and insecure-skip-tls-verify"),
        ({"certificate-authority": "other.crt"}, {"token": "t"}, {}, "CERTIFICATE_VERIFY_FAILED"),
        ({"certificate-authority": "other.crt"}, {"token": "t"}, {"insecure_skip_tls_verify": True}, ""),
        ({"insecure-skip-tls-verify": True}, {"token": "t"}, {"certificate_authority": "other.crt"}, "VERIFY_FAILED"),
        (TRUSTING | {"tls-server-name": "other.invalid"}, {"token": "t"}, {"server": "URL"}, ""),
    ],
)
def test_the_server_gets_what_kubectl_sends_or_both_refuse(server, cluster, user, flags, refusal):
    (server.folder / "config").write_text(kubeconfig(server.url, cluster, user))
    flags = {name: server.url if value == "URL" else value for name, value in flags.items()}
    theirs = kubectls(server, *(f"--{name.replace('_', '-')}={value}" for name, value in flags.items()))
    if refusal:
        assert theirs is None
        with pytest.raises(HedgerowError, match=refusal):
            ours(server, Connection(kubeconfig="config", **flags))
    else:
        assert ours(server, Connection(kubeconfig="config", **flags)) == theirs


def test_no_credentials_are_sent_over_http(web, monkeypatch):
    monkeypatch.chdir(web.folder)
    web.files |= {"/version": b'{"gitVersion": "v1"}', "/apis": b'{"groups": []}'}
    (web.folder / "config").write_text(kubeconfig(web.url, {}, {"token": "t", "as": "a"}))
    assert ours(web, Connection(kubeconfig="config")) == kubectls(web) == [("impersonate-user", "a")]


def test_a_pipe_is_read_once_and_serves_every_use(server):
    os.mkfifo(pipe := server.folder / "pipe")
    content = kubeconfig(server.url, TRUSTING, {"token": "t"}, namespace="team")
    threading.Thread(target=pipe.write_text, args=(content,), daemon=True).start()
    assert Connection(kubeconfig=str(pipe)).default_namespace() == "team"
    assert ours(server, Connection(kubeconfig=str(pipe))) == [("authorization", "Bearer t")]


def test_a_refresh_token_is_not_spent_if_the_next_cannot_be_stored(server):
    os.mkfifo(pipe := server.folder / "pipe")
    provider = {"name": "oidc", "config": {"refresh-token": "once", "idp-issuer-url": server.url}}
    content = kubeconfig(server.url, TRUSTING, {"auth-provider": provider})
    threading.Thread(target=pipe.write_text, args=(content,), daemon=True).start()
    with pytest.raises(HedgerowError, match="a pipe cannot store"):
        Connection(kubeconfig=str(pipe)).login()
    assert server.requests == []


def test_a_kubeconfig_without_a_current_context_says_so(tmp_path):
    (tmp_path / "config").write_text("contexts: [{name: it}]")
    with pytest.raises(HedgerowError, match="has no current-context"):
        Connection(kubeconfig=str(tmp_path / "config")).login()


def test_an_address_without_a_scheme_is_refused():
    with pytest.raises(HedgerowError, match="must start with https://"):
        Connection(server="127.0.0.1:6443").login()


def test_a_file_that_a_flag_names_is_found_from_helms_kubeconfig_elsewhere(server):
    config = Connection(server=server.url, certificate_authority="ca.crt").as_kubeconfig()
    assert config["clusters"][0]["cluster"]["certificate-authority"] == str(server.folder / "ca.crt")


@pytest.fixture
def pod(server, monkeypatch):
    (server.folder / "namespace").write_text("of-the-pod\n")
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(server.server_port))
    monkeypatch.setenv("HEDGEROW_SERVICE_ACCOUNT_DIR", str(server.folder))
    monkeypatch.delenv("POD_NAMESPACE", raising=False)
    return server


def test_in_a_pod_its_namespace_counts_unless_another_is_named(pod, monkeypatch):
    def namespaces(**flags):
        return {Connection(**flags).default_namespace(), Connection(**flags).login().latest.namespace}

    (pod.folder / "silent").write_text(kubeconfig(pod.url, {}, {}))
    (pod.folder / "naming").write_text(kubeconfig(pod.url, {}, {}, namespace="default"))
    assert namespaces() == namespaces(kubeconfig="silent") == {"of-the-pod"}
    assert (namespaces(namespace="given"), namespaces(kubeconfig="naming")) == ({"given"}, {"default"})
    monkeypatch.setenv("POD_NAMESPACE", "variable")
    assert namespaces() == {"variable"}


def test_in_a_pod_the_flags_apply_and_its_token_goes_to_no_other_server(pod):
    assert ours(pod, Connection(as_user="a")) == [("authorization", "Bearer filed"), ("impersonate-user", "a")]
    assert ours(pod, Connection(token="t")) == [("authorization", "Bearer t")]
    assert ours(pod, Connection(server=pod.url, certificate_authority="ca.crt")) == []


def test_a_token_file_is_read_again_without_new_connections(pod):
    login = Connection().login()
    first = login.latest
    (pod.folder / "token").write_text("rotated")
    asyncio.run(login.replace(first))
    assert first.expires < math.inf
    assert (login.latest.headers, login.latest.tls) == ((("Authorization", "Bearer rotated"),), first.tls)


def test_the_operator_trusts_an_intermediate_for_the_api_server_and_for_its_callers(pod):
    assert ours(pod, SimpleNamespace(login=pod_login)) == [("authorization", "Bearer filed")]
    only_the_api_server(pod.socket.context, pod.folder / "ca.crt", ["server"])
    caller = Connection(client_certificate="tls.pem", client_key="tls.pem")
    assert ours(pod, caller) == [("authorization", "Bearer filed")]


@pytest.mark.parametrize(("own", "is_trusted"), [(SIGNER, True), (authority(), False)], ids=["its own", "another"])
def test_the_operator_trusts_the_pods_authority_and_not_the_systems(pod, own, is_trusted):
    (pod.folder / "system.crt").write_text(text(SIGNER))
    (pod.folder / "ca.crt").write_text(text(authority()) + text(own))
    environment = os.environ | {"SSL_CERT_FILE": str(pod.folder / "system.crt")}
    ended = subprocess.run([sys.executable, "-m", "hedgerow.operator", "release"], env=environment, capture_output=True)
    assert ("Bearer filed" in pod.authorizations, b"certificate" in ended.stderr) == (is_trusted, not is_trusted)
