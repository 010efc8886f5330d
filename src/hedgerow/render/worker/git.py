"""Reads one commit of a git repository, over HTTP or SSH."""

import io
import re
import stat
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from dulwich.client import AbstractHttpGitClient, SSHGitClient
from dulwich.errors import GitProtocolError, NotGitRepository
from dulwich.object_store import iter_tree_contents, peel_sha
from dulwich.repo import Repo

from hedgerow.api.install import GitSource
from hedgerow.api.kind import Reason
from hedgerow.model.problem import Problem
from hedgerow.render.worker.files import FileTree
from hedgerow.render.worker.web import Web, basic, unavailable


class _HttpClient(AbstractHttpGitClient):
    def __init__(self, repository: str, web: Web) -> None:
        # A thin pack is moved between folders, which Landlock forbids before Linux 5.19.
        super().__init__(repository.rstrip("/") + "/", thin_packs=False)
        self._web = web

    def _http_request(self, url: str, headers: Any = None, data: Any = None, raise_for_status: bool = True) -> Any:
        body = data if data is None or isinstance(data, bytes) else b"".join(data)
        for authorization in self._authorizations(url):
            method, sent = "GET" if body is None else "POST", {**(headers or {}), **authorization}
            response = self._web.session.request(method, url, headers=sent, data=body, stream=True)
            if response.status_code != 401:
                break
        if raise_for_status and not response.ok:
            raise NotGitRepository
        reply = SimpleNamespace(
            status=response.status_code,
            content_type=response.headers.get("Content-Type"),
            redirect_location=response.url if response.history else "",
            close=response.close,
        )
        return reply, lambda size=None: response.raw.read(size, decode_content=True)

    def _authorizations(self, url: str) -> Iterator[dict[str, str]]:
        """GitHub and GitLab take a token as the password of a fixed user. Other hosts may want it as a bearer."""
        given = self._web.authorization(url)
        if given.get("Authorization", "").startswith("Bearer "):
            named = self._web.secret.get("username", "").strip()
            for user in [named] if named else ["x-access-token", "oauth2"]:
                yield basic(user, self._web.token(url))
        yield given


def clone(source: GitSource, web: Web, known: str, tree: FileTree) -> str:
    url = urlsplit(source.repository)
    if url.scheme == "ssh":
        from hedgerow.render.worker.ssh import Ssh

        client: Any = SSHGitClient(str(url.hostname), url.port, url.username, Ssh(web.secret), thin_packs=False)
    else:
        client = _HttpClient(source.repository, web)
    try:
        refs = client.get_refs(url.path.encode()).refs
    except (GitProtocolError, NotGitRepository):
        message = f"{source.repository} is no repository, or wants other credentials. Check secretRef."
        raise unavailable(message) from None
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
    client.fetch(url.path, repository, determine_wants=lambda *_, **__: [wanted], depth=1)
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
