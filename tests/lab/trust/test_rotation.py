"""A CA is replaced while OpenSSL, Java and Python keep connecting."""

import base64
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.api import eventually
from tests.support.certificates import authority, text
from tests.support.handshakes import PASSWORD, tls_clients, tls_server
from tests.support.oddities import LOADED_BY_ALL, REFUSED_BY_JAVA, pem_of

OLD, NEW = authority("old"), authority("new")
STORES = {"jks": {"key": "ca.jks"}, "pkcs12": {"key": "ca.p12", "password": PASSWORD}}
ODD = pem_of(
    REFUSED_BY_JAVA["an empty issuer"], LOADED_BY_ALL["critical: FALSE"], LOADED_BY_ALL["& in a PrintableString"]
)


def mounted(team):
    """The target's files, of whichever kind it is."""
    if found := team.user.get("ConfigMap", team.here, "ca"):
        stores = {key: base64.b64decode(value) for key, value in found["binaryData"].items()}
        return {"ca.crt": found["data"]["ca.crt"].encode(), **stores}
    return {key: base64.b64decode(value) for key, value in team.user.get("Secret", team.here, "ca")["data"].items()}


def test_no_handshake_fails_through_a_rotation_in_which_the_target_becomes_a_secret(cluster, team, tmp_path):
    rounds, done = [], threading.Event()

    def keep_connecting():
        while not done.is_set():
            rounds.append(connect(mounted(team)))

    def await_greeting(expected):
        """In a round that began after this call."""
        seen = len(rounds)
        eventually(lambda: len(rounds) > seen + 1 or clients.done(), 60)
        assert rounds[-1] == dict.fromkeys(["OpenSSL", "Python", "JKS", "PKCS12"], expected)

    def change(**spec):
        cluster.admin.patch("NamespacedBundle", team.here, "ca", spec=spec)

    def trusts(pair):
        return text(pair).encode() in mounted(team)["ca.crt"]

    target = {"configMap": {"key": "ca.crt"}, "additionalFormats": STORES}
    team.bundle(team.source("own", OLD), {"inLine": ODD}, target=target, retainRemovedFor="1h")
    assert [notice["state"] for notice in team.reason("Placed")["status"]["notices"]] == ["NotInKeyStores"]
    with tls_server(tmp_path) as server, tls_clients(tmp_path, server.port) as connect, ThreadPoolExecutor() as pool:
        server.present("old", OLD)
        clients = pool.submit(keep_connecting)
        try:
            await_greeting("old")
            cluster.admin.rotate(team.here, "own", **{"ca.crt": text(NEW)})
            eventually(lambda: trusts(NEW))
            await_greeting("old")
            change(target={"configMap": None, "secret": {"key": "ca.crt"}})
            cluster.gone("ConfigMap", team.here, "ca")
            await_greeting("old")
            server.present("new", NEW)
            await_greeting("new")
            change(retainRemovedFor="0s")
            eventually(lambda: not trusts(OLD))
            await_greeting("new")
        finally:
            done.set()
            clients.result()
        assert {answer for each in rounds for answer in each.values()} == {"old", "new"}
        server.present("old", OLD)
        refusals = connect(mounted(team))
    assert all("certificate verify failed" in refusals[each] for each in ("OpenSSL", "Python")), refusals
    assert all("PKIX path building failed" in refusals[each] for each in ("JKS", "PKCS12")), refusals
    (event,) = eventually(lambda: cluster.events(team.here, "CertificateDropped"))
    assert "has an empty issuer name, and is left out of the key stores" in event["message"]
