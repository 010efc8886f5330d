"""Where the API server is and who we are to it."""

import asyncio
import math
import os
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hedgerow.errors import HedgerowError
from hedgerow.kube.tls import client_tls

_POD_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount"
TOKEN_REREAD_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Credentials:
    server: str
    tls: ssl.SSLContext
    headers: tuple[tuple[str, str], ...] = ()
    namespace: str = "default"
    server_name: str | None = None
    proxy: str | None = None
    connector: Callable[..., Any] | None = None  # of aiohttp, for a proxy that aiohttp cannot speak to itself
    pod_authority: bytes = b""  # PEM, if this is a Pod's login: a token and that CA, with no proxy
    expires: float = math.inf  # seconds since the epoch


class Login:
    """Credentials that are loaded again when they expire or the server rejects them."""

    def __init__(self, load: Callable[[], Credentials]) -> None:
        self._load = load
        self._lock = asyncio.Lock()
        self.latest = load()

    def twin(self) -> "Login":
        return Login(self._load)

    async def current(self) -> Credentials:
        if time.time() >= self.latest.expires:
            await self.replace(self.latest)
        return self.latest

    async def replace(self, rejected: Credentials) -> None:
        async with self._lock:
            if self.latest is rejected:
                self.latest = await asyncio.to_thread(self._load)  # an exec plugin may take its time


def in_pod() -> bool:
    return "KUBERNETES_SERVICE_HOST" in os.environ


def pod_folder() -> Path:
    return Path(os.environ.get("HEDGEROW_SERVICE_ACCOUNT_DIR", _POD_ACCOUNT))


def pod_server() -> str:
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], os.environ.get("KUBERNETES_SERVICE_PORT", "443")
    return f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"


def pod_login() -> Login:
    """The Pod's ServiceAccount. The kubelet replaces the token file, so it is read again every minute."""
    folder = pod_folder()
    contexts: dict[bytes, ssl.SSLContext] = {}  # pooled connections are keyed by context

    def load() -> Credentials:
        try:
            authority = (folder / "ca.crt").read_bytes()
            if authority not in contexts:
                contexts[authority] = client_tls(str(folder / "ca.crt"))
            return Credentials(
                server=pod_server(),
                tls=contexts[authority],
                headers=(("Authorization", f"Bearer {(folder / 'token').read_text().strip()}"),),
                namespace=(folder / "namespace").read_text().strip(),
                pod_authority=authority,
                expires=time.time() + TOKEN_REREAD_SECONDS,
            )
        except OSError as error:
            raise HedgerowError(
                f"Cannot read the Pod's ServiceAccount: {error}. "
                "Set automountServiceAccountToken, or pass --kubeconfig."
            ) from error

    return Login(load)
