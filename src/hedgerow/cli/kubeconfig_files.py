"""The fields of a kubeconfig, and which of several files gives an entry."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import msgspec

from hedgerow.errors import HedgerowError
from hedgerow.kube.documents import documents, read_bytes
from hedgerow.kube.objects import Json

FILE = "(file)"  # in a user's entry: the kubeconfig that it came from
PATH_FIELDS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")

_LARGEST_FILE = 64 << 20


class _Context(TypedDict, total=False):
    cluster: str | None
    user: str | None
    namespace: str | None


class _Variable(TypedDict):
    name: str
    value: NotRequired[str | None]


class _Plugin(TypedDict, total=False):
    apiVersion: str | None
    command: str | None
    args: list[str] | None
    env: list[_Variable] | None
    installHint: str | None
    provideClusterInfo: bool | None
    interactiveMode: str | None


class _Provider(TypedDict, total=False):
    name: str | None
    config: dict[str, str | None] | None


_Cluster = TypedDict(
    "_Cluster",
    {
        "server": str | None,
        "tls-server-name": str | None,
        "insecure-skip-tls-verify": bool | None,
        "certificate-authority": str | None,
        "certificate-authority-data": str | None,
        "proxy-url": str | None,
        "disable-compression": bool | None,  # no answer is ever asked to be compressed
        "extensions": list[dict[str, Any]] | None,
    },
    total=False,
)
_User = TypedDict(
    "_User",
    {
        "client-certificate": str | None,
        "client-certificate-data": str | None,
        "client-key": str | None,
        "client-key-data": str | None,
        "token": str | None,
        "tokenFile": str | None,
        "username": str | None,
        "password": str | None,
        "as": str | None,
        "as-uid": str | None,
        "as-groups": list[str] | None,
        "as-user-extra": dict[str, list[str]] | None,
        "auth-provider": _Provider | None,
        "exec": _Plugin | None,
    },
    total=False,
)


class _Entry(msgspec.Struct):
    name: str | None = None
    context: _Context | None = None
    cluster: _Cluster | None = None
    user: _User | None = None


class Kubeconfig(msgspec.Struct, rename="kebab"):
    current_context: str | None = None
    contexts: list[_Entry] | None = None
    clusters: list[_Entry] | None = None
    users: list[_Entry] | None = None


def content_of(path: Path) -> bytes:
    """Also of a pipe, which gives it only once."""
    return read_bytes(path, _LARGEST_FILE) if path.is_file() else _read_once(path.absolute())


@cache
def _read_once(path: Path) -> bytes:
    return read_bytes(path, _LARGEST_FILE)


def read_kubeconfig(path: Path) -> Kubeconfig:
    found = documents(content_of(path), f"The kubeconfig {path}", last_key_wins=True)
    if len(found) > 1:
        raise HedgerowError(f"The kubeconfig {path} holds several documents. Name each as a file in KUBECONFIG.")
    try:
        return msgspec.convert(found[0] if found else {}, Kubeconfig)
    except msgspec.ValidationError as error:
        raise HedgerowError(f"{path} is not a kubeconfig: {error}. Check it with `kubectl config view`.") from None


def first_entry(files: dict[Path, Kubeconfig], section: str, name: str | None, is_optional: bool = False) -> Json:
    """Without its empty fields, and with file names made absolute."""
    if not name:
        return {}
    for path, file in files.items():
        entries = [entry for entry in getattr(file, f"{section}s") or () if entry.name == name]
        if len(entries) > 1:
            raise HedgerowError(f'The kubeconfig {path} has the {section} "{name}" twice. Remove one.')
        if entries:
            found = _with_absolute_paths(getattr(entries[0], section) or {}, path.absolute().parent)
            return {**found, FILE: str(path)} if "auth-provider" in found else found
    if is_optional:
        return {}
    raise HedgerowError(f'The kubeconfig has no {section} "{name}". See `kubectl config view`.')


def _with_absolute_paths(section: Json, folder: Path) -> Json:
    resolved = {key: str(folder / value) if key in PATH_FIELDS else value for key, value in section.items() if value}
    plugin = section.get("exec") or {}
    if os.sep in (plugin.get("command") or ""):
        resolved["exec"] = {**plugin, "command": str(folder / plugin["command"])}
    return resolved
