"""The credentials of a kubeconfig's exec plugin or OIDC provider, got as kubectl gets them."""

import base64
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import requests
import yaml

from hedgerow.errors import HedgerowError
from hedgerow.kube.documents import as_yaml
from hedgerow.kube.https import Trusting
from hedgerow.kube.objects import Json

_CLUSTER_FIELDS = (
    "server",
    "tls-server-name",
    "insecure-skip-tls-verify",
    "certificate-authority-data",
    "proxy-url",
    "disable-compression",
)
_EXPIRY_MARGIN_SECONDS = 10


class Provided(NamedTuple):
    user: Json  # as a kubeconfig would spell out these credentials
    expires: float = math.inf


def from_plugin(plugin: Json, cluster: Json) -> Provided:
    interactive = plugin.get("interactiveMode") != "Never" and sys.stdin.isatty()
    if plugin.get("interactiveMode") == "Always" and not interactive:
        raise HedgerowError("The kubeconfig's exec plugin needs a terminal. Run this in one.")
    spec = {
        "interactive": interactive,
        **({"cluster": _described(cluster)} if plugin.get("provideClusterInfo") else {}),
    }
    asking = json.dumps({"apiVersion": plugin.get("apiVersion"), "kind": "ExecCredential", "spec": spec})
    variables = {variable["name"]: variable.get("value") or "" for variable in plugin.get("env") or ()}
    try:
        result = subprocess.run(
            [plugin.get("command") or "", *(plugin.get("args") or ())],
            stdin=None if interactive else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=None if sys.stderr.isatty() else subprocess.PIPE,  # it may ask the user to open a browser
            env={**os.environ, **variables, "KUBERNETES_EXEC_INFO": asking},
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        hint = plugin.get("installHint") or "Install it."
        raise HedgerowError(
            f"Cannot run the kubeconfig's exec plugin {plugin.get('command')}: {error.strerror}. {hint}"
        ) from None
    if result.returncode:
        raise HedgerowError(
            f"The kubeconfig's exec plugin failed with code {result.returncode}. {result.stderr or ''}".strip()
        )
    try:
        return _credential(json.loads(result.stdout)["status"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise HedgerowError("The kubeconfig's exec plugin printed no ExecCredential. Try it with kubectl.") from None


def _described(cluster: Json) -> Json:
    described = {key: cluster[key] for key in _CLUSTER_FIELDS if key in cluster}
    if path := cluster.get("certificate-authority"):
        described["certificate-authority-data"] = base64.b64encode(Path(path).read_bytes()).decode()
    for extension in cluster.get("extensions") or ():
        if extension.get("name") == "client.authentication.k8s.io/exec":
            described["config"] = extension.get("extension")
    return described


def _credential(status: Json) -> Provided:
    user = {"token": status["token"]} if status.get("token") else {}
    if status.get("clientCertificateData") or not user:
        pair = {"client-certificate-data": status["clientCertificateData"], "client-key-data": status["clientKeyData"]}
        user |= {key: base64.b64encode(text.encode()).decode() for key, text in pair.items()}
    until = status.get("expirationTimestamp")
    return Provided(user, datetime.fromisoformat(until).timestamp() if until else math.inf)


def from_oidc(config: Json, kubeconfig: Path) -> Provided:
    """Refreshes an expired ID token, and stores the new tokens in `kubeconfig`, as the old ones may now be void."""
    token = config.get("id-token", "")
    if _expiry(token) < time.time() + _EXPIRY_MARGIN_SECONDS:
        if not kubeconfig.is_file():
            raise HedgerowError(
                f"The OIDC token of {kubeconfig} has expired, and a pipe cannot store a new one. Give a file."
            )
        tokens = _refreshed(config)
        _store(kubeconfig, config, tokens)
        token = tokens["id-token"]
    return Provided({"token": token}, _expiry(token))


def _expiry(token: str) -> float:
    try:
        return float(json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["exp"])
    except (ValueError, IndexError, KeyError, TypeError):
        return 0


def _refreshed(config: Json) -> dict[str, str]:
    if not (config.get("refresh-token") and config.get("idp-issuer-url")):
        raise HedgerowError("The kubeconfig's OIDC token has expired, and it has no refresh token. Log in again.")
    form = {
        "grant_type": "refresh_token",
        "refresh_token": config["refresh-token"],
        "client_id": config.get("client-id", ""),
    }
    login = (form["client_id"], config["client-secret"]) if config.get("client-secret") else None
    with tempfile.NamedTemporaryFile() as file, requests.Session() as session:
        authority = config.get("idp-certificate-authority")
        if data := config.get("idp-certificate-authority-data"):
            authority = file.name
            Path(authority).write_bytes(base64.b64decode(data))
        session.mount("https://", Trusting(authority))
        try:
            discovery = f"{config['idp-issuer-url'].rstrip('/')}/.well-known/openid-configuration"
            endpoint = session.get(discovery, timeout=30).json()["token_endpoint"]
            response = session.post(endpoint, form, auth=login, timeout=30)
            if login and not response.ok:  # some issuers take the secret only in the form, and kubectl tries both
                response = session.post(endpoint, form | {"client_secret": login[1]}, timeout=30)
            response.raise_for_status()
            reply = response.json()
            return {
                "id-token": reply["id_token"],
                "refresh-token": reply.get("refresh_token") or config["refresh-token"],
            }
        except (OSError, KeyError, TypeError) as error:
            raise HedgerowError(f"Cannot refresh the kubeconfig's OIDC token: {error}. Log in again.") from None


def _store(kubeconfig: Path, config: Json, tokens: dict[str, str]) -> None:
    whole = yaml.safe_load(kubeconfig.read_bytes())
    for user in whole["users"]:
        provider = (user.get("user") or {}).get("auth-provider")
        if provider and provider.get("config") == config:
            provider["config"] = {**config, **tokens}
    real = kubeconfig.resolve()
    with tempfile.NamedTemporaryFile("w", dir=real.parent, encoding="utf-8", delete=False) as new:
        new.write(as_yaml(whole))
    Path(new.name).replace(real)
