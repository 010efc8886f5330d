"""Reads an OCI registry's tags, manifests and blobs, and checks their digests. oras answers its challenge."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import requests
from oras.auth import get_auth_backend

from hedgerow.authz.hosts import DOCKER_HUB, LOOPBACK
from hedgerow.model.problem import invalid
from hedgerow.render.worker.files import FileTree
from hedgerow.render.worker.keyring import host_of
from hedgerow.render.worker.web import Web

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
            if "next" not in response.links:
                return found
            # Behind a proxy, a registry may call itself by another name.
            path = f"tags/list?{urlsplit(response.links['next']['url']).query}"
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
        """Like the kubelet, it tries each login that fits. If none works, the answer is the one to the best."""
        web, url = self._web, self.base + path
        challenged = web.session.request(method, url, headers=self._headers, stream=True)
        if challenged.status_code != 401:
            return challenged
        challenge = challenged.headers.get("Www-Authenticate", "").lower()
        logins: list[tuple[str, str] | None] = [*web.logins(self.base)]
        if not logins and challenge.startswith("bearer"):
            logins = [None]  # a public image takes a token too
        refusals = []
        for login in logins:
            backend = get_auth_backend("basic" if challenge.startswith("basic") else "token", web.session, self._plain)
            if login:
                backend.set_basic_auth(*login)
            self._headers = backend.authenticate_request(challenged, {"Accept": _MANIFESTS})[0]
            response = web.session.request(method, url, headers=self._headers, stream=True)
            if response.ok:
                return response
            refusals.append(response)
        return refusals[0] if refusals else challenged
