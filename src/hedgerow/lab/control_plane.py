"""etcd, kube-apiserver and kube-controller-manager, and the credentials that they accept."""

import base64
import json
import os
import ssl
import urllib.request
from collections.abc import Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import yaml

from hedgerow.kube.certificates import KeyPair, issue
from hedgerow.lab.processes import Daemon, wait_until

LOOPBACK = "127.0.0.1"
API_SERVER_USER = "kube-apiserver"
_LIFE = timedelta(days=365)


class Ports(NamedTuple):
    etcd: int
    etcd_peer: int
    api: int
    webhook: int
    metrics: int
    metrics_auth: int = 0


class Placement(NamedTuple):
    """Where the daemons run: on the host, or with a node in its namespaces."""

    prefix: Sequence[str] = ()
    environment: Mapping[str, str] = {}
    api_flags: Mapping[str, object] = {}
    controller_flags: Mapping[str, object] = {}


def answers(url: str, tls: ssl.SSLContext | None = None) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls))
    try:
        with direct.open(url, timeout=2):
            return True
    except OSError:
        return False


class ControlPlane:
    def __init__(self, folder: Path, ports: Ports) -> None:
        self.server = f"https://{LOOPBACK}:{ports.api}"
        self.pki = folder / "pki"
        self.authority = self.pki / "ca.crt"
        self.etcd, self.api, self.controllers = self.daemons = daemons_in(folder)
        self._folder = folder
        self.ports = ports

    def issue_credentials(self, hosts: Sequence[str] = (), pki_inside: str = "") -> None:
        """`pki_inside` is where an API server in a node's namespaces finds that folder."""
        self.pki.mkdir(mode=0o700)
        self._save("ca", issue("hedgerow-lab", _LIFE))
        self._save("tokens", issue("service-accounts", _LIFE))
        self._save("server", issue("server", _LIFE, hosts=[LOOPBACK, *hosts], signer=self._load("ca")))
        self._save("api-server", self.credentials(API_SERVER_USER, ["system:masters"]))
        self.write_kubeconfig(self._folder / "kubeconfig", "admin", ["system:masters"])
        self.write_kubeconfig(self.pki / "controllers.kubeconfig", "system:kube-controller-manager")
        # The API server shows its certificate to a webhook that asks for one.
        login = {"client-certificate": "api-server.crt", "client-key": "api-server.key"}
        logins = {"apiVersion": "v1", "kind": "Config", "users": [{"name": "*", "user": login}]}
        (self.pki / "webhooks.kubeconfig").write_text(json.dumps(logins))
        version = {"apiVersion": "apiserver.config.k8s.io/v1"}
        each = {
            **version,
            "kind": "WebhookAdmissionConfiguration",
            "kubeConfigFile": f"{pki_inside or self.pki}/webhooks.kubeconfig",
        }
        plugins = [{"name": f"{kind}AdmissionWebhook", "configuration": each} for kind in ("Mutating", "Validating")]
        (self.pki / "admission.json").write_text(
            json.dumps({**version, "kind": "AdmissionConfiguration", "plugins": plugins})
        )

    def _on_the_host(self) -> Placement:
        """Whoever can register a webhook or an APIService must not make the API server dial the host's network.

        Services go to a socket that nobody serves. URLs go to a proxy that is none, but Go exempts loopback from that.
        """
        dead_end = {"proxyProtocol": "HTTPConnect", "transport": {"uds": {"udsName": "pki/no-network"}}}
        selections = [{"name": "cluster", "connection": dead_end}]
        egress = {"apiVersion": "apiserver.k8s.io/v1beta1", "kind": "EgressSelectorConfiguration"}
        (self.pki / "egress.json").write_text(json.dumps({**egress, "egressSelections": selections}))
        proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), f"http://{LOOPBACK}:{self.ports.api}")
        environment = {"GOGC": os.environ.get("GOGC", "100"), **proxies}
        return Placement(environment=environment, api_flags={"egress-selector-config-file": "pki/egress.json"})

    def start(self, programs: Mapping[str, Path], audit_policy: object = None, inside: Placement | None = None) -> None:
        placement = inside or self._on_the_host()

        def launch(daemon: Daemon, flags: Mapping[str, object]) -> None:
            daemon.start([*placement.prefix, programs[daemon.name], *_flags(flags)], placement.environment)

        launch(self.etcd, self._etcd_flags())
        flags = self._api_flags() | dict(placement.api_flags)
        if audit_policy:
            (self.pki / "audit.json").write_text(json.dumps(audit_policy))
            flags |= {"audit-policy-file": self.pki / "audit.json", "audit-log-path": self._folder / "audit.log"}
        launch(self.api, flags)
        tls = ssl.create_default_context(cafile=self.authority)
        wait_until("the API server is ready", lambda: answers(f"{self.server}/readyz", tls), self.etcd, self.api)
        launch(self.controllers, self._controller_flags() | dict(placement.controller_flags))

    def credentials(self, user: str, groups: Sequence[str] = ()) -> KeyPair:
        return issue(user, _LIFE, groups=groups, signer=self._load("ca"))

    def write_kubeconfig(self, path: Path, user: str, groups: Sequence[str] = ()) -> None:
        pair = self.credentials(user, groups)
        cluster = {"server": self.server, "certificate-authority-data": _base64(self.authority.read_bytes())}
        login = {"client-certificate-data": _base64(pair.certificate), "client-key-data": _base64(pair.key)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "hedgerow-lab",
            "contexts": [{"name": "hedgerow-lab", "context": {"cluster": "hedgerow-lab", "user": user}}],
            "clusters": [{"name": "hedgerow-lab", "cluster": cluster}],
            "users": [{"name": user, "user": login}],
        }
        path.touch(mode=0o600)
        path.write_text(yaml.safe_dump(config, sort_keys=False))

    def _save(self, name: str, pair: KeyPair) -> None:
        (self.pki / f"{name}.crt").write_bytes(pair.certificate)
        (self.pki / f"{name}.key").write_bytes(pair.key)

    def _load(self, name: str) -> KeyPair:
        return KeyPair((self.pki / f"{name}.crt").read_bytes(), (self.pki / f"{name}.key").read_bytes())

    # The daemons run in the lab's folder. Paths are relative, as some flags split at commas.

    def _etcd_flags(self) -> dict[str, object]:
        clients, peers = (f"https://{LOOPBACK}:{port}" for port in (self.ports.etcd, self.ports.etcd_peer))
        tls = {
            "cert-file": "pki/server.crt",
            "key-file": "pki/server.key",
            "trusted-ca-file": "pki/ca.crt",
            "client-cert-auth": "true",
        }
        return {
            "data-dir": "etcd",
            "listen-client-urls": clients,
            "advertise-client-urls": clients,
            "listen-peer-urls": peers,
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
            "unsafe-no-fsync": "true",
            "quota-backend-bytes": 8 << 30,
            **tls,
            **{f"peer-{flag}": value for flag, value in tls.items()},
        }

    def _api_flags(self) -> dict[str, object]:
        return {
            "bind-address": LOOPBACK,
            "advertise-address": LOOPBACK,
            "endpoint-reconciler-type": "none",
            "secure-port": self.ports.api,
            "tls-cert-file": "pki/server.crt",
            "tls-private-key-file": "pki/server.key",
            "client-ca-file": "pki/ca.crt",
            "authorization-mode": "RBAC",
            "admission-control-config-file": "pki/admission.json",
            "etcd-servers": f"https://{LOOPBACK}:{self.ports.etcd}",
            "etcd-cafile": "pki/ca.crt",
            "etcd-certfile": "pki/server.crt",
            "etcd-keyfile": "pki/server.key",
            "service-account-issuer": "https://kubernetes.default.svc",
            "service-account-key-file": "pki/tokens.crt",
            "service-account-signing-key-file": "pki/tokens.key",
            "service-cluster-ip-range": "10.96.0.0/16",
            "feature-gates": "ClusterTrustBundle=true",
            "runtime-config": "certificates.k8s.io/v1alpha1=true,certificates.k8s.io/v1beta1=true",  # beta since 1.33
        }

    def _controller_flags(self) -> dict[str, object]:
        return {
            "kubeconfig": "pki/controllers.kubeconfig",
            "secure-port": 0,
            "leader-elect": "false",
            "use-service-account-credentials": "true",
            "service-account-private-key-file": "pki/tokens.key",
            "root-ca-file": "pki/ca.crt",
            # Those that matter without nodes.
            "controllers": "namespace,garbagecollector,clusterrole-aggregation,resourcequota,serviceaccount,"
            "serviceaccount-token,root-ca-cert-publisher,deployment,replicaset,pvc-protection,pv-protection",
            "kube-api-qps": 200,
            "kube-api-burst": 400,
        }


def daemons_in(folder: Path) -> tuple[Daemon, Daemon, Daemon]:
    return Daemon(folder, "etcd"), Daemon(folder, "kube-apiserver"), Daemon(folder, "kube-controller-manager")


def _flags(flags: Mapping[str, object]) -> list[str]:
    return [f"--{name}={value}" for name, value in flags.items()]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
