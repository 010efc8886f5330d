"""SSH for git, to a host whose key is known."""

import io
import re
import socket
from collections import defaultdict
from collections.abc import Mapping
from fnmatch import fnmatchcase
from types import SimpleNamespace
from typing import Any

import paramiko
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from dulwich.client import SSHVendor

from hedgerow.model.problem import invalid, unsupported
from hedgerow.render.worker.web import unavailable

_KNOWN_HOST = re.compile(r"^[ \t]*(?:(@\S+)[ \t]+)?([^#\s]\S*)[ \t]+(\S+)[ \t]+(\S+)", re.MULTILINE)

_HostKeys = dict[str, set[tuple[str, str]]]  # by the line's marker, if any: each key's type and its base64


class Ssh(SSHVendor):
    def __init__(self, secret: Mapping[str, str]) -> None:
        identity = secret.get("identity") or secret.get("ssh-privatekey")
        if not (identity and secret.get("known_hosts")):
            raise invalid("An ssh:// source needs a secretRef with the keys identity and known_hosts.")
        self._identity = _private_key(identity, secret.get("password", "").strip("\r\n"))
        self._known_hosts = secret["known_hosts"]

    def run_command(self, host: str, command: bytes, username: Any = None, port: Any = None, *_: Any, **__: Any) -> Any:
        name = host if port in (None, 22) else f"[{host}]:{port}"
        listed = _host_keys(self._known_hosts, name)
        transport = paramiko.Transport(socket.create_connection((host, port or 22)))
        options, known_types = transport.get_security_options(), {key_type for key_type, _ in listed[""]}
        options.key_types = sorted(  # a host has several keys, and shows the first that is asked for
            options.key_types, key=lambda algorithm: re.sub(r"^rsa-sha2-\d+$", "ssh-rsa", algorithm) not in known_types
        )
        transport.start_client()
        _require_known(name, transport.get_remote_server_key(), listed)
        try:
            transport.auth_publickey(username, self._identity)
        except paramiko.SSHException:
            raise unavailable(f"{host} does not accept the identity of secretRef. Add its public key there.") from None
        channel = transport.open_session()
        channel.exec_command(command)
        return SimpleNamespace(
            read=channel.makefile("rb").read, write=channel.sendall, close=transport.close, can_read=channel.recv_ready
        )


def _private_key(identity: str, passphrase: str) -> Any:
    """In OpenSSH's format, or any PEM. paramiko itself cannot read PKCS#8, which Flux writes."""
    data = identity.replace("\r\n", "\n").strip().encode() + b"\n"
    load = serialization.load_ssh_private_key if b"BEGIN OPENSSH" in data else serialization.load_pem_private_key
    key: object
    try:
        try:
            key = load(data, None)
        except (TypeError, ValueError):
            key = load(data, passphrase.encode())
    except (TypeError, ValueError, UnsupportedAlgorithm):
        raise invalid(
            "The identity of secretRef cannot be read. Give a private key in PEM or OpenSSH's format, "
            "and its passphrase as password."
        ) from None
    if isinstance(key, rsa.RSAPrivateKey):
        return paramiko.RSAKey(key=key)
    if isinstance(key, ec.EllipticCurvePrivateKey) and key.curve.name in ("secp256r1", "secp384r1", "secp521r1"):
        return paramiko.ECDSAKey(vals=(key, key.public_key()))
    if isinstance(key, ed25519.Ed25519PrivateKey):
        form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH, serialization.NoEncryption()
        return paramiko.Ed25519Key(file_obj=io.StringIO(key.private_bytes(*form).decode()))
    raise unsupported("The identity of secretRef is no RSA, ECDSA or Ed25519 key. Make one with ssh-keygen.")


def _host_keys(known_hosts: str, name: str) -> _HostKeys:
    """As OpenSSH reads the file. paramiko knows neither patterns, nor markers, nor two keys of one type."""
    found: _HostKeys = defaultdict(set)
    for marker, patterns, key_type, key in _KNOWN_HOST.findall(known_hosts):
        matching = [pattern for pattern in patterns.split(",") if _is_named(name, pattern.removeprefix("!"))]
        if matching and not any(pattern.startswith("!") for pattern in matching):
            found[marker].add((key_type, key))
    return found


def _is_named(name: str, pattern: str) -> bool:
    if not pattern.startswith("|1|"):
        return fnmatchcase(name, pattern.lower().replace("[", "[[]"))
    try:
        return bool(paramiko.HostKeys.hash_host(name, pattern) == pattern)
    except (ValueError, AssertionError):
        raise invalid("The known_hosts of secretRef cannot be read. Make it with ssh-keyscan.") from None


def _require_known(name: str, key: Any, listed: _HostKeys) -> None:
    shown = key.get_name(), key.get_base64()
    if shown in listed["@revoked"]:
        raise unavailable(f"{name} shows a key that known_hosts marks as @revoked. Find out why.")
    if shown in listed[""]:
        return
    if listed[""]:
        raise unavailable(f"{name} shows another key than known_hosts has. Find out why before you change it.")
    if listed["@cert-authority"]:
        raise unsupported(f"@cert-authority in known_hosts is not supported. Add the key of {name} itself.")
    raise unavailable(f"known_hosts has no key for {name}, which shows {key.fingerprint}. Check that, and add it.")
