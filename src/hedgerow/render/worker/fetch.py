"""Downloads a source. This process can look up no host that is not allowed, whoever redirects it there."""

import base64
import hashlib
import io
import json
import re
import stat
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests

from hedgerow.api.install import GitSource, HttpSource, Source
from hedgerow.api.kind import Reason
from hedgerow.authz.hosts import LOOPBACK, require_host
from hedgerow.model.problem import Problem, invalid, too_large
from hedgerow.render.worker.files import LARGEST_DOWNLOAD, Tree

AUTHORITIES = requests.utils.DEFAULT_CA_BUNDLE_PATH
_MANIFESTS = ", ".join(
    f"application/vnd.{each}+json"
    for each in (
        "oci.image.manifest.v1",
        "oci.image.index.v1",
        "docker.distribution.manifest.v2",
        "docker.distribution.manifest.list.v2",
    )
)


def fetch(source: Source, secret: dict[str, str], allowed_hosts: list[str], known: str, tree: Tree) -> str:
    """Returns the revision. If that is `known`, the tree may be left empty."""

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.getaddrinfo":
            require_host(str(arguments[0]), arguments[1], allowed_hosts)

    sys.addaudithook(guard)
    web = _Web(source.address, secret)
    if source.git:
        return _git(source.git, web, known, tree)
    if source.http:
        return _http(source.http, web, tree)
    return _Registry(source.address, web).pull(known, tree)


def _unavailable(message: str) -> Problem:
    return Problem(Reason.SOURCE_UNAVAILABLE, message)


class _Web:
    def __init__(self, address: str, secret: dict[str, str]) -> None:
        url = urlsplit(address if "://" in address else f"https://{address}")
        self.login, self.token = _login(secret, url.netloc), secret.get("token", "").strip()
        if (self.login or self.token) and url.scheme == "http" and url.hostname not in LOOPBACK:
            raise invalid("Credentials are not sent over http. Use https.")
        self.authority = AUTHORITIES
        if "ca.crt" in secret:
            Path("ca.crt").write_text(secret["ca.crt"])
            self.authority = "ca.crt"
        self.session = requests.Session()  # which drops credentials when redirected elsewhere
        self.session.trust_env, self.session.verify = False, self.authority
        self._downloaded = 0

    def authorization(self) -> dict[str, str]:
        if self.login:
            return {"Authorization": f"Basic {base64.b64encode(':'.join(self.login).encode()).decode()}"}
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def save(self, response: requests.Response, what: str, sha256: str = "") -> tuple[Path, str]:
        if response.status_code == 404:
            raise Problem(Reason.SOURCE_NOT_FOUND, f"{what} does not exist. Check the address.")
        if not response.ok:
            raise _unavailable(f"{what} is answered with {response.status_code}. Check the address and secretRef.")
        path, digest = Path("download"), hashlib.sha256()
        with path.open("wb") as file:
            for chunk in response.iter_content(1 << 16):
                self._downloaded += len(chunk)
                if self._downloaded > LARGEST_DOWNLOAD:
                    raise too_large(f"The download is larger than {LARGEST_DOWNLOAD >> 20} MiB.")
                digest.update(chunk)
                file.write(chunk)
        if sha256 and digest.hexdigest() != sha256.removeprefix("sha256:"):
            message = f"{what} has the checksum {digest.hexdigest()}, not {sha256}. Find out why before you change it."
            raise invalid(message)
        return path, f"sha256:{digest.hexdigest()}"


def _login(secret: dict[str, str], host: str) -> tuple[str, str] | None:
    if "password" in secret:
        return secret.get("username", "git").strip(), secret["password"].strip("\r\n")
    try:
        for address, entry in json.loads(secret.get(".dockerconfigjson", "{}")).get("auths", {}).items():
            if address.rpartition("://")[2].partition("/")[0] == host:
                user, _, password = base64.b64decode(entry.get("auth", "")).decode().partition(":")
                return entry.get("username", user), entry.get("password", password)
    except (ValueError, AttributeError):
        raise invalid("The .dockerconfigjson of secretRef cannot be read. Make it with kubectl.") from None
    return None


def _http(source: HttpSource, web: _Web, tree: Tree) -> str:
    response = web.session.get(source.url, headers=web.authorization(), stream=True)
    path, digest = web.save(response, "The download", source.sha256)
    tree.unpack(path, "manifests.yaml")
    return digest


def _git(source: GitSource, web: _Web, known: str, tree: Tree) -> str:
    import urllib3
    from dulwich.client import HTTPUnauthorized, Urllib3HttpGitClient
    from dulwich.errors import NotGitRepository
    from dulwich.object_store import iter_tree_contents, peel_sha
    from dulwich.repo import Repo

    pool = urllib3.PoolManager(ca_certs=web.authority, headers=web.authorization())
    # A thin pack is moved between folders, which Landlock forbids before Linux 5.19.
    client: Any = Urllib3HttpGitClient(source.repository.rstrip("/") + "/", pool_manager=pool, thin_packs=False)
    path = urlsplit(source.repository).path
    try:
        refs = client.get_refs(path.encode()).refs
    except (HTTPUnauthorized, NotGitRepository):
        message = f"{source.repository} is no repository, or wants other credentials. Check secretRef."
        raise _unavailable(message) from None
    names = [f"refs/heads/{source.ref}", f"refs/tags/{source.ref}", source.ref or "HEAD"]
    pinned = source.ref.encode() if re.fullmatch("[0-9a-f]{40}", source.ref) else None
    name = next((each.encode() for each in names if refs.get(each.encode())), b"")
    wanted: Any = pinned or refs.get(name)
    if wanted is None:
        message = f"{source.repository} has no branch or tag {source.ref}. A commit is given in full."
        raise Problem(Reason.SOURCE_NOT_FOUND, message)
    if known.encode() in (wanted, pinned or refs.get(name + b"^{}")):
        return known
    repository = Repo.init_bare("repository", mkdir=True)
    client.fetch(path, repository, determine_wants=lambda *_, **__: [wanted], depth=1)
    commit: Any = peel_sha(repository.object_store, wanted)[1]
    for entry in iter_tree_contents(repository.object_store, commit.tree):
        assert entry.path and entry.mode and entry.sha
        if stat.S_ISLNK(entry.mode):
            tree.symlink(entry.path.decode(), repository[entry.sha].as_raw_string().decode())
        elif stat.S_ISREG(entry.mode):
            tree.write(entry.path.decode(), io.BytesIO(repository[entry.sha].as_raw_string()))
        else:  # a submodule, which matters only if the bundle lies in or around it
            tree.write(f"{entry.path.decode()}/.hedgerow-submodule", io.BytesIO())
    return str(commit.id.decode())


class _Registry:
    """Reads manifests and blobs and checks their digests. oras answers the registry's challenge."""

    def __init__(self, ref: str, web: _Web) -> None:
        name, _, self._digest = ref.partition("@")
        host, _, rest = name.partition("/")
        repository, _, self._tag = rest.partition(":")
        self._plain = host.partition(":")[0] in LOOPBACK and web.authority != "ca.crt"
        host = "registry-1.docker.io" if host == "docker.io" else host
        self._base = f"{'http' if self._plain else 'https'}://{host}/v2/{repository}"
        self._ref, self._web = ref, web
        self._headers = {"Accept": _MANIFESTS, **(web.authorization() if web.token else {})}

    def pull(self, known: str, tree: Tree) -> str:
        path, revision = self._save(f"manifests/{self._digest or self._tag or 'latest'}", self._digest)
        if revision == known:
            return known
        manifest = json.loads(path.read_bytes())
        if "manifests" in manifest:  # a bundle is the same on every platform; "unknown" marks an attestation
            first = next(each for each in manifest["manifests"] if each.get("platform", {}).get("os") != "unknown")
            manifest = json.loads(self._save(f"manifests/{first['digest']}", first["digest"])[0].read_bytes())
        for layer in manifest["layers"]:
            if not layer["mediaType"].endswith(".prov"):
                title = layer.get("annotations", {}).get("org.opencontainers.image.title", "manifests.yaml")
                tree.unpack(self._save(f"blobs/{layer['digest']}", layer["digest"])[0], title, layered=True)
        return revision

    def _save(self, path: str, digest: str) -> tuple[Path, str]:
        from oras.auth import get_auth_backend

        web, url = self._web, f"{self._base}/{path}"
        response = web.session.get(url, headers=self._headers, stream=True)
        challenge = response.headers.get("Www-Authenticate", "").lower()
        if response.status_code == 401 and (web.login or challenge.startswith("bearer")):
            scheme = "basic" if challenge.startswith("basic") else "token"
            backend = get_auth_backend(scheme, web.session, self._plain, tls_verify=web.authority)
            if web.login:
                backend.set_basic_auth(*web.login)
            self._headers = backend.authenticate_request(response, {"Accept": _MANIFESTS})[0]
            response = web.session.get(url, headers=self._headers, stream=True)
        return web.save(response, self._ref, digest)
