"""kubectl's connection flags and kubeconfig files, read as kubectl reads them."""

import base64
import math
import os
import ssl
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from hedgerow.cli.kubeconfig_files import FILE, PATH_FIELDS, Kubeconfig, content_of, first_entry, read_kubeconfig
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import DryRun
from hedgerow.kube.credentials import TOKEN_REREAD_SECONDS, Credentials, Login, in_pod, pod_folder, pod_server
from hedgerow.kube.documents import Unreadable, text_of
from hedgerow.kube.objects import Json
from hedgerow.kube.proxies import proxy_for
from hedgerow.kube.tls import client_tls

_EARLY_REFRESH_SECONDS = 10
_AUTHORITY = ("certificate-authority", "certificate-authority-data")
_IMPERSONATION = ("as", "as-uid", "as-groups", "as-user-extra")
_EITHER_OR = (
    _AUTHORITY,
    *((field, "insecure-skip-tls-verify") for field in _AUTHORITY),
    ("client-certificate", "client-certificate-data"),
    ("client-key", "client-key-data"),
    ("token", "username"),
    ("tokenFile", "username"),
    ("exec", "auth-provider"),
)


class _Tls(NamedTuple):
    authority: bytes | None
    certificate: bytes | None
    key: bytes | None
    is_insecure: bool
    server_name: str | None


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
        # Pooled connections are keyed by their TLS context, so loading a token again must not make another.
        return Login(partial(self._load, lru_cache(1)(_tls_context)))

    def default_namespace(self) -> str:
        """What `-n` means when it is left out. Asks no server and runs no plugin."""
        if self.namespace:
            return self.namespace
        files = self._files()
        return self._namespace_in(self._context(files) if files else {})

    def context_names(self) -> list[str]:
        return [entry.name for file in self._files().values() for entry in file.contexts or () if entry.name]

    def _files(self) -> dict[Path, Kubeconfig]:
        if self.kubeconfig:
            if not Path(self.kubeconfig).expanduser().exists():
                raise HedgerowError(f"The kubeconfig {self.kubeconfig} does not exist. Check --kubeconfig.")
            names = [self.kubeconfig]
        else:
            names = (os.environ.get("KUBECONFIG") or "~/.kube/config").split(os.pathsep)
        paths = [Path(name).expanduser() for name in names if name]
        return {path: read_kubeconfig(path) for path in paths if path.exists() and content_of(path)}

    def _context(self, files: dict[Path, Kubeconfig]) -> Json:
        chosen = (file.current_context for file in files.values() if file.current_context)
        return first_entry(files, "context", self.context or next(chosen, None))

    def _namespace_in(self, context: Json) -> str:
        named = self.namespace or context.get("namespace")
        if not named and _has_pod_account():
            with suppress(OSError):
                named = os.environ.get("POD_NAMESPACE") or (pod_folder() / "namespace").read_text().strip()
        return named or "default"

    def as_kubeconfig(self) -> Json:
        """With the flags worked in, for another program."""
        _, cluster, user = self._overridden()
        return _kubeconfig(cluster, {key: value for key, value in user.items() if key != FILE})

    def _selected(self) -> tuple[Json, Json, Json]:
        """The context, cluster and user. Flags may stand in for an entry that the context names in vain."""
        files = self._files()
        context = self._context(files)
        has_server, has_login = bool(self.server), bool(self.token or self.client_certificate)
        cluster = first_entry(files, "cluster", self.cluster or context.get("cluster"), has_server and not self.cluster)
        user = first_entry(files, "user", self.user or context.get("user"), has_login and not self.user)
        if not (cluster or user or has_server) and _has_pod_account():
            cluster = {"server": pod_server(), "certificate-authority": str(pod_folder() / "ca.crt")}
            user = {"tokenFile": str(pod_folder() / "token")}
        return context, cluster, user

    def _overridden(self) -> tuple[Json, Json, Json]:
        context, cluster, user = self._selected()
        _override(cluster, "server", self.server, "tls-server-name")
        _override(cluster, "tls-server-name", self.tls_server_name)
        if self.certificate_authority or self.insecure_skip_tls_verify:
            cluster = {key: cluster[key] for key in cluster if key not in (*_AUTHORITY, "insecure-skip-tls-verify")}
        _override(cluster, "certificate-authority", self.certificate_authority)
        _override(cluster, "insecure-skip-tls-verify", self.insecure_skip_tls_verify)
        _override(user, "client-certificate", self.client_certificate, "client-certificate-data")
        _override(user, "client-key", self.client_key, "client-key-data")
        _override(user, "token", self.token, "tokenFile")
        _override(user, "as", self.as_user)
        _override(user, "as-groups", self.as_groups)
        if not (cluster or context) and self.context_names():
            raise HedgerowError(
                "The kubeconfig has no current-context. Pass --context, or run `kubectl config use-context`."
            )
        if not cluster.get("server"):
            raise HedgerowError(
                "No cluster is configured. Pass --kubeconfig or --context, set KUBECONFIG, "
                "or start one with `hedgerow lab up --dir DIR`."
            )
        if not cluster["server"].lower().startswith(("https://", "http://")):
            raise HedgerowError("The address of the API server must start with https://. Check server and --server.")
        _require_one_meaning(cluster | user)
        return context, cluster, user

    def _load(self, tls_context: Callable[[_Tls], ssl.SSLContext]) -> Credentials:
        context, cluster, user = self._overridden()
        server = cluster["server"].partition("?")[0].rstrip("/")
        if server.lower().startswith("http://"):  # as in kubectl, no credentials travel in the clear
            user = {key: user[key] for key in _IMPERSONATION if key in user}
        proxy = proxy_for(server, cluster.get("proxy-url"), os.environ)
        try:
            provided, expires = _provided(cluster, user)
            user |= provided
            tls, headers = tls_context(_tls_of(cluster, user)), (*_authorization(user), *_impersonation(user))
        except (OSError, ValueError, Unreadable) as error:
            raise HedgerowError(
                f"Cannot load the kubeconfig's certificates or token: {str(error).rstrip('.')}. Check it with kubectl."
            ) from error
        return Credentials(
            server=server,
            tls=tls,
            headers=headers,
            namespace=self._namespace_in(context),
            server_name=cluster.get("tls-server-name"),
            proxy=proxy,
            connector=_socks_connector(proxy) if proxy and proxy.startswith("socks5:") else None,
            expires=max(expires - _EARLY_REFRESH_SECONDS, time.time() + 1),
        )


def _has_pod_account() -> bool:
    return in_pod() and (pod_folder() / "token").is_file()


def _override(section: Json, key: str, value: Any, *displaced: str) -> None:
    if value:
        section[key] = str(Path(value).absolute()) if key in PATH_FIELDS else value
        for other in displaced:
            section.pop(other, None)


def _require_one_meaning(fields: Json) -> None:
    """kubectl refuses these too, rather than guess whom to trust or whom to act as."""
    for one, other in _EITHER_OR:
        if one in fields and other in fields:
            raise HedgerowError(f"The kubeconfig and the flags give both {one} and {other}. Remove one.")
    for field in _IMPERSONATION:
        if field in fields and "as" not in fields:
            raise HedgerowError(f"{field} needs a user to impersonate. Pass --as, or set `as` in the kubeconfig.")


def _provided(cluster: Json, user: Json) -> tuple[Json, float]:
    """What a plugin or a provider adds to the user, and until when. As in kubectl, what is given outright wins."""
    if "tokenFile" in user:
        return _from_token_file(user), time.time() + TOKEN_REREAD_SECONDS
    if "token" in user or "username" in user:
        return {}, math.inf
    if "auth-provider" in user:
        provider = user["auth-provider"]
        if provider.get("name") != "oidc":
            raise HedgerowError(
                f"The kubeconfig uses the auth-provider {provider.get('name')}, which kubectl has dropped too. "
                "Use the cloud's exec plugin."
            )
        from hedgerow.cli.providers import from_oidc  # slow to import

        return from_oidc(provider.get("config") or {}, Path(user[FILE]))
    if "exec" in user and not ("client-certificate" in user or "client-certificate-data" in user):
        from hedgerow.cli.providers import from_plugin  # slow to import

        return from_plugin(user["exec"], cluster)
    return {}, math.inf


def _from_token_file(user: Json) -> Json:
    """The file is kept fresh, so it wins over a token beside it, for as long as it can be read."""
    path = Path(user["tokenFile"])
    try:
        if token := text_of(content_of(path), str(path)).strip():
            return {"token": token}
        raise Unreadable(f"{path} is empty.")
    except Unreadable:
        if "token" in user:
            return {}
        raise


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


def _authorization(user: Json) -> Iterator[tuple[str, str]]:
    if "token" in user:
        yield "Authorization", f"Bearer {str(user['token']).strip()}"
    elif "username" in user:
        pair = f"{user['username']}:{user.get('password', '')}"
        yield "Authorization", f"Basic {base64.b64encode(pair.encode()).decode()}"


def _impersonation(user: Json) -> Iterator[tuple[str, str]]:
    for field, header in (("as", "Impersonate-User"), ("as-uid", "Impersonate-Uid")):
        if field in user:
            yield header, user[field]
    yield from (("Impersonate-Group", group) for group in user.get("as-groups", ()))
    for key, values in user.get("as-user-extra", {}).items():
        yield from ((f"Impersonate-Extra-{quote(key, safe='')}", value) for value in values)


def _tls_of(cluster: Json, user: Json) -> _Tls:
    def pem(section: Json, key: str) -> bytes | None:
        if f"{key}-data" in section:
            return base64.b64decode(section[f"{key}-data"])
        return content_of(Path(section[key])) if key in section else None

    certificate = pem(user, "client-certificate")
    return _Tls(
        authority=pem(cluster, "certificate-authority"),
        certificate=certificate,
        key=None if certificate is None else pem(user, "client-key"),
        is_insecure="insecure-skip-tls-verify" in cluster,
        server_name=cluster.get("tls-server-name"),
    )


def _tls_context(tls: _Tls) -> ssl.SSLContext:
    with tempfile.TemporaryDirectory() as private:  # OpenSSL reads keys only from files

        def file_of(name: str, content: bytes | None) -> str | None:
            if content is None:
                return None
            Path(private, name).write_bytes(content)
            return str(Path(private, name))

        context = client_tls(file_of("authority", tls.authority))
        if certificate := file_of("certificate", tls.certificate):
            context.load_cert_chain(certificate, file_of("key", tls.key))
    if tls.is_insecure:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    if name := tls.server_name:  # the SOCKS connector drops the name that a request gives
        wrap = context.wrap_bio
        vars(context)["wrap_bio"] = lambda *pipes, **options: wrap(*pipes, **options | {"server_hostname": name})
    return context
