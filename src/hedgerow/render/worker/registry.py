"""Reads an OCI registry's tags, manifests and blobs, and checks their digests. oras answers its challenge."""

import json
from pathlib import Path
from urllib.parse import urljoin

import requests
from oras.auth import get_auth_backend

from hedgerow.authz.hosts import DOCKER_HUB, LOOPBACK
from hedgerow.model.problem import invalid
from hedgerow.render.worker.files import FileTree
from hedgerow.render.worker.web import Web, host_of

_MANIFESTS = ", ".join(
    f"application/vnd.{each}+json"
    for each in (
        "oci.image.manifest.v1",
        "oci.image.index.v1",
        "docker.distribution.manifest.v2",
        "docker.distribution.manifest.list.v2",
    )
)
_MOST_PAGES = 100


class Registry:
    def __init__(self, ref: str, web: Web) -> None:
        name, _, self._digest = ref.partition("@")
        host, (repository, _, self._tag) = host_of(name), name.partition("/")[2].partition(":")
        if host in DOCKER_HUB and "/" not in repository:
            repository = f"library/{repository}"
        self._plain = host.partition(":")[0] in LOOPBACK and not web.has_own_authority
        self.base = f"{'http' if self._plain else 'https'}://{host}/v2/{repository}/"
        self._ref, self._web = ref, web
        self._headers = {"Accept": _MANIFESTS, **(web.authorization(self.base) if web.token(self.base) else {})}

    def tags(self) -> list[str]:
        found: list[str] = []
        path = "tags/list"
        for _ in range(_MOST_PAGES):
            response = self._request("GET", path)
            found += json.loads(self._web.save(response, self._ref)[0].read_bytes()).get("tags") or ()
            path = urljoin(response.url, response.links.get("next", {}).get("url", "/"))
            if not path.startswith(self.base):
                return found
        raise invalid(f"{self._ref} has more than {_MOST_PAGES} pages of tags. Name an exact version.")

    def pull(self, known: str, tree: FileTree) -> str:
        """A poll is a HEAD, which Docker Hub does not count as a pull."""
        path = f"manifests/{self._digest or self._tag or 'latest'}"
        if known and self._request("HEAD", path).headers.get("Docker-Content-Digest") == known:
            return known
        file, revision = self._save(path, self._digest)
        if revision == known:
            return known
        manifest = json.loads(file.read_bytes())
        if "manifests" in manifest:  # a bundle is the same on every platform; "unknown" marks an attestation
            first = next(each for each in manifest["manifests"] if each.get("platform", {}).get("os") != "unknown")
            manifest = json.loads(self._save(f"manifests/{first['digest']}", first["digest"])[0].read_bytes())
        for layer in manifest["layers"]:
            if not layer["mediaType"].endswith(".prov"):
                title = layer.get("annotations", {}).get("org.opencontainers.image.title", "manifests.yaml")
                tree.unpack(self._save(f"blobs/{layer['digest']}", layer["digest"])[0], title, layered=True)
        return revision

    def _save(self, path: str, digest: str) -> tuple[Path, str]:
        return self._web.save(self._request("GET", path), self._ref, digest)

    def _request(self, method: str, path: str) -> requests.Response:
        web, url = self._web, path if path.startswith(self.base) else self.base + path
        response = web.session.request(method, url, headers=self._headers, stream=True)
        challenge, login = response.headers.get("Www-Authenticate", "").lower(), web.login(url)
        if response.status_code == 401 and (login or challenge.startswith("bearer")):
            scheme = "basic" if challenge.startswith("basic") else "token"
            backend = get_auth_backend(scheme, web.session, self._plain, tls_verify=web.authority)
            if login:
                backend.set_basic_auth(*login)
            self._headers = backend.authenticate_request(response, {"Accept": _MANIFESTS})[0]
            response = web.session.request(method, url, headers=self._headers, stream=True)
        return response
