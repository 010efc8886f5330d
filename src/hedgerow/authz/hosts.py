"""Which hosts sources may come from."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from hedgerow.api.kind import Reason
from hedgerow.model.problem import Problem

LOOPBACK = ("127.0.0.1", "localhost")
DOCKER_HUB = ("registry-1.docker.io", "docker.io", "index.docker.io")  # one registry, which answers at the first
_DOCKER_HUB_SERVERS = (*DOCKER_HUB, "auth.docker.io")


def require_host(host: str, port: object, allowed: Iterable[str]) -> None:
    """An entry is HOST, HOST:PORT or *.DOMAIN; or * alone, which only a command on its user's own machine gives."""
    host, allowed = host.lower(), list(allowed)
    allowed += _DOCKER_HUB_SERVERS if set(allowed) & set(DOCKER_HUB) else ()
    if not any(
        each in (host, f"{host}:{port}") or (each.startswith("*") and host.endswith(each[1:])) for each in allowed
    ):
        message = f"{host[:253]} is not an allowed host. Use another, or have it added to install.allowedHosts."
        raise Problem(Reason.FORBIDDEN, message)


def require_address(address: str, allowed: Iterable[str]) -> None:
    """`address` is a URL or an image."""
    try:
        url = urlsplit(address if "://" in address else f"https://{address}")
        port = url.port or {"http": 80, "ssh": 22}.get(url.scheme, 443)
    except ValueError as error:
        raise Problem(Reason.INVALID_SOURCE, f"{address} is not an address: {error}.") from error
    require_host(url.hostname or "", port, allowed)


def is_same_host(address: str, other: str) -> bool:
    """With its port and its user, and not by a plainer scheme."""
    first, second = (urlsplit(each if "://" in each else f"oci://{each}") for each in (address, other))
    return first.netloc == second.netloc and (first.scheme == "http") == (second.scheme == "http")
