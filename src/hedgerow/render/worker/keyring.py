"""Which logins of a pull secret fit an image, by the kubelet's rules."""

import base64
import json
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import urlsplit

from hedgerow.authz.hosts import DOCKER_HUB
from hedgerow.model.problem import invalid, unsupported


def host_of(address: str) -> str:
    """With its port. `address` is a URL or an image."""
    host = urlsplit(address if "://" in address else f"//{address}").netloc.lower()
    return DOCKER_HUB[0] if host in DOCKER_HUB else host


def logins_for(url: str, secret: Mapping[str, str]) -> list[tuple[str, str]]:
    """In the order to try them: a longer path before a shorter one, and a host's name before a pattern."""
    key, (host, path) = ".dockerconfigjson" if ".dockerconfigjson" in secret else ".dockercfg", _place(url)
    names = DOCKER_HUB if host in DOCKER_HUB else (host,)
    try:
        config = json.loads(secret.get(key, "{}"))
        entries = config if key == ".dockercfg" else _lowered(config).get("auths") or {}
        fitting = []
        for address in sorted(entries, key=lambda address: "".join(_place(address)), reverse=True):
            pattern, prefix = _place(address)
            if path.startswith(prefix) and any(_is_named(name, pattern) for name in names):
                fitting.append(_lowered(entries[address] or {}))
        logins = [_login(entry) for entry in fitting if not _is_token(entry)]
    except (ValueError, AttributeError, TypeError):
        raise invalid(f"The {key} of secretRef cannot be read. Make it with kubectl.") from None
    if fitting and not logins:
        raise unsupported(
            f"The {key} of secretRef has only an identitytoken or a registrytoken for {host}, "
            "which the kubelet does not use either. Give a username and a password."
        )
    return [login for login in dict.fromkeys(logins) if any(login)]


def _place(address: str) -> tuple[str, str]:
    """The host, and the path without the version of the registry's API."""
    path = urlsplit(address if "://" in address else f"//{address}").path
    return host_of(address), re.sub(r"^/v[12](?=/|$)", "", path).removeprefix("/")


def _is_named(host: str, pattern: str) -> bool:
    """A wildcard stays within one label, and the ports must be equal."""
    (name, _, port), (wanted_name, _, wanted_port) = host.partition(":"), pattern.partition(":")
    return port == wanted_port and name.count(".") == wanted_name.count(".") and fnmatchcase(name, wanted_name)


def _lowered(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Go reads JSON's field names in any case."""
    return {name.lower(): value for name, value in fields.items()}


def _is_token(entry: Mapping[str, Any]) -> bool:
    return bool(entry.get("identitytoken") or entry.get("registrytoken")) and not _login(entry)[1]


def _login(entry: Mapping[str, Any]) -> tuple[str, str]:
    if not entry.get("auth"):
        return entry.get("username") or "", entry.get("password") or ""
    user, password = base64.b64decode(entry["auth"] + "==").decode().split(":", 1)  # padding is optional
    return user, password
