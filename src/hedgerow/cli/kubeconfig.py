"""kubectl's connection flags and kubeconfig files, read as kubectl reads them."""

import base64
import math
import os
import ssl
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import DryRun
from hedgerow.kube.credentials import Credentials, Login, cluster_tls, in_pod, pod_login
from hedgerow.kube.documents import documents, read_bytes
from hedgerow.kube.objects import Json
from hedgerow.kube.proxies import proxy_for

_EARLY_REFRESH_SECONDS = 10
_LARGEST_FILE = 64 << 20
_FILE = "(file)"  # in a user's entry: the kubeconfig that it came from


class _Entry(msgspec.Struct):
    name: str
    context: Json | None = None
    cluster: Json | None = None
    user: Json | None = None


class _Kubeconfig(msgspec.Struct, rename="kebab"):
    current_context: str | None = None
    contexts: list[_Entry] | None = None
    clusters: list[_Entry] | None = None
    users: list[_Entry] | None = None


@dataclass(frozen=True)
class Connection:
    """Each field is the kubectl flag of that name."""

    kubeconfig: str | None = None
    context: str | None = None
    cluster: str | None = None
    user: str | None = None
    namespace: str | None = None
    server: str | None = None
    token: str | None = None
    certificate_authority: str | None = None
    client_certificate: str | None = None
    client_key: str | None = None
    tls_server_name: str | None = None
    insecure_skip_tls_verify: bool = False
    as_user: str | None = None
    as_groups: tuple[str, ...] = ()
    request_timeout: float = 30
    dry_run: DryRun | None = None

    def login(self) -> Login:
        return pod_login() if self._is_pod() else Login(self._load)

    def default_namespace(self) -> str:
        """What `-n` means when it is left out. Asks no server and runs no plugin."""
        if self.namespace or not self._files():
            return self.namespace or "default"
        return str(self._selected()[0].get("namespace") or "default")

    def context_names(self) -> list[str]:
        return [entry.name for path in self._files() for entry in _read(path).contexts or ()]

    def _files(self) -> list[Path]:
        if self.kubeconfig:
            if not Path(self.kubeconfig).expanduser().exists():
                raise HedgerowError(f"The kubeconfig {self.kubeconfig} does not exist. Check --kubeconfig.")
            names = [self.kubeconfig]
        else:
            names = (os.environ.get("KUBECONFIG") or "~/.kube/config").split(os.pathsep)
        paths = [Path(name).expanduser() for name in names if name]
        return [path for path in paths if path.is_file() and path.stat().st_size]

    def _selected(self) -> tuple[Json, Json, Json]:
        """The context, cluster and user in force, with file names made absolute."""
        files = {path: _read(path) for path in self._files()}
        chosen = (file.current_context for file in files.values() if file.current_context)
        context = _first_entry(files, "context", self.context or next(chosen, None))
        cluster = _first_entry(files, "cluster", self.cluster or context.get("cluster"))
        return context, cluster, _first_entry(files, "user", self.user or context.get("user"))

    def as_kubeconfig(self) -> Json | None:
        """With the flags worked in, for another program. None in a Pod that has only its ServiceAccount."""
        if self._is_pod():
            return None
        _, cluster, user = self._overridden()
        return _kubeconfig(cluster, {key: value for key, value in user.items() if key != _FILE})

    def _is_pod(self) -> bool:
        return in_pod() and not (self._files() or self.server or self.as_user or self.token)

    def _overridden(self) -> tuple[Json, Json, Json]:
        context, cluster, user = self._selected()
        _override(cluster, "server", self.server)
        _override(cluster, "certificate-authority", self.certificate_authority)
        _override(cluster, "tls-server-name", self.tls_server_name)
        _override(cluster, "insecure-skip-tls-verify", self.insecure_skip_tls_verify)
        _override(user, "client-certificate", self.client_certificate)
        _override(user, "client-key", self.client_key)
        _override(user, "token", self.token)
        _override(user, "as", self.as_user)
        _override(user, "as-groups", self.as_groups)
        if not cluster.get("server"):
            raise HedgerowError(
                "No cluster is configured. Pass --kubeconfig or --context, set KUBECONFIG, "
                "or start one with `hedgerow lab up --dir DIR`."
            )
        return context, cluster, user

    def _load(self) -> Credentials:
        context, cluster, user = self._overridden()
        provided, expires = _provided(cluster, user)
        user |= provided
        server = str(cluster["server"]).rstrip("/")
        proxy = proxy_for(server, cluster.get("proxy-url"), os.environ)
        try:
            tls, headers = _tls_context(cluster, user), _headers(user)
        except (OSError, ValueError, TypeError) as error:
            raise HedgerowError(
                f"Cannot load the kubeconfig's certificates or token: {error}. Check it with kubectl."
            ) from error
        return Credentials(
            server=server,
            tls=tls,
            headers=headers,
            namespace=self.namespace or context.get("namespace") or "default",
            server_name=cluster.get("tls-server-name"),
            proxy=proxy,
            connector=_socks_connector(proxy) if proxy and proxy.startswith("socks5:") else None,
            expires=max(expires - _EARLY_REFRESH_SECONDS, time.time() + 1),
        )


def _read(path: Path) -> _Kubeconfig:
    found = documents(read_bytes(path, _LARGEST_FILE), f"The kubeconfig {path}", last_key_wins=True)
    if len(found) > 1:
        raise HedgerowError(f"The kubeconfig {path} holds several documents. Name each as a file in KUBECONFIG.")
    try:
        return msgspec.convert(found[0] if found else {}, _Kubeconfig)
    except msgspec.ValidationError as error:
        raise HedgerowError(f"{path} is not a kubeconfig: {error}. Check it with `kubectl config view`.") from None


def _first_entry(files: dict[Path, _Kubeconfig], section: str, name: str | None) -> Json:
    if not name:
        return {}
    for path, file in files.items():
        for entry in getattr(file, f"{section}s") or ():
            if entry.name == name:
                found = _with_absolute_paths(getattr(entry, section) or {}, path.absolute().parent)
                return {**found, _FILE: str(path)} if "auth-provider" in found else found
    raise HedgerowError(f'The kubeconfig has no {section} "{name}". See `kubectl config view`.')


def _with_absolute_paths(section: Json, folder: Path) -> Json:
    files = ("certificate-authority", "client-certificate", "client-key", "tokenFile")
    resolved: Json = {key: str(folder / value) if key in files else value for key, value in section.items() if value}
    if os.sep in resolved.get("exec", {}).get("command", ""):
        resolved["exec"] = {**resolved["exec"], "command": str(folder / resolved["exec"]["command"])}
    return resolved


def _override(section: Json, key: str, value: object) -> None:
    if value:
        section[key] = value
        section.pop(f"{key}-data", None)


def _provided(cluster: Json, user: Json) -> tuple[Json, float]:
    """What a plugin or a provider adds to the user, and until when. As in kubectl, what is given outright wins."""
    if "auth-provider" in user and "token" not in user:
        provider = user["auth-provider"]
        if provider.get("name") != "oidc":
            raise HedgerowError(
                f"The kubeconfig uses the auth-provider {provider.get('name')}, which kubectl has dropped too. "
                "Use the cloud's exec plugin."
            )
        from hedgerow.cli.providers import from_oidc  # slow to import

        return from_oidc(provider.get("config") or {}, Path(user[_FILE]))
    is_given = any(key in user for key in ("token", "tokenFile", "client-certificate", "client-certificate-data"))
    if "exec" in user and not is_given:
        from hedgerow.cli.providers import from_plugin  # slow to import

        return from_plugin(user["exec"], cluster)
    return {}, math.inf


def _kubeconfig(cluster: Json, user: Json) -> Json:
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "it",
        "contexts": [{"name": "it", "context": {"cluster": "it", "user": "it"}}],
        "clusters": [{"name": "it", "cluster": cluster}],
        "users": [{"name": "it", "user": user}],
    }


def _socks_connector(proxy: str) -> Callable[..., Any]:
    from hedgerow.cli.socks import SocksConnector  # slow to import

    return partial(SocksConnector.from_url, proxy, rdns=True)


def _headers(user: Json) -> tuple[tuple[str, str], ...]:
    headers = []
    if "token" in user or "tokenFile" in user:
        token = user.get("token") or Path(user["tokenFile"]).read_text()
        headers.append(("Authorization", f"Bearer {str(token).strip()}"))
    elif "username" in user:
        pair = f"{user['username']}:{user.get('password', '')}"
        headers.append(("Authorization", f"Basic {base64.b64encode(pair.encode()).decode()}"))
    if "as" in user:
        headers.append(("Impersonate-User", user["as"]))
    return (*headers, *(("Impersonate-Group", group) for group in user.get("as-groups", ())))


def _tls_context(cluster: Json, user: Json) -> ssl.SSLContext:
    with tempfile.TemporaryDirectory() as private:  # OpenSSL reads keys only from files

        def file_of(section: Json, key: str) -> str | None:
            if f"{key}-data" not in section:
                return section.get(key)
            path = Path(private, key)
            path.write_bytes(base64.b64decode(section[f"{key}-data"]))
            return str(path)

        context = cluster_tls(cafile=file_of(cluster, "certificate-authority"))
        certificate = file_of(user, "client-certificate")
        if certificate:
            context.load_cert_chain(certificate, file_of(user, "client-key"))
    if cluster.get("insecure-skip-tls-verify") is True:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    name = cluster.get("tls-server-name")
    if name:  # the SOCKS connector drops the name that a request gives
        wrap = context.wrap_bio
        vars(context)["wrap_bio"] = lambda *pipes, **options: wrap(*pipes, **options | {"server_hostname": name})
    return context
