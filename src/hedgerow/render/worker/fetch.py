"""Downloads a source. This process can look up no host that is not allowed, whoever redirects it there."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from hedgerow.api.install import HelmSource, InstallPolicySpec, Source
from hedgerow.api.settings import Install
from hedgerow.authz.hosts import require_host
from hedgerow.authz.installs import may_use_address
from hedgerow.model.problem import invalid
from hedgerow.render.worker.chart import download_folder, local_folder, missing_dependencies
from hedgerow.render.worker.files import FileTree, bundle_folder
from hedgerow.render.worker.web import Web


class FetchRequest(msgspec.Struct, rename="camel"):
    source: Source
    secret: dict[str, str]
    known: str  # if the source is still at this revision, the tree may be left empty
    allowed_hosts: tuple[str, ...]
    settings: Install = Install()
    policies: list[tuple[str, InstallPolicySpec]] = []
    authorities: str = ""  # PEM: those of the user's machine, for a command
    validators: dict[str, str] | None = None  # of the download that gave `known`; `fetch` brings them up to date


def fetch(request: FetchRequest, tree: FileTree) -> str:
    """Returns the revision."""
    source, authorities = request.source, request.settings.extra_cas + request.authorities
    settings = msgspec.structs.replace(request.settings, allowed_hosts=request.allowed_hosts, extra_cas=authorities)

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.getaddrinfo" and arguments[0] != urlsplit(settings.proxy).hostname:
            require_host(str(arguments[0]), arguments[1], settings.allowed_hosts)

    sys.addaudithook(guard)
    web = Web(source.address, request.secret, settings)
    revision = _download(source, web, request.known, tree, request.validators)
    if revision != request.known and (tree.root / source.directory).is_dir():
        _add_dependencies(bundle_folder(tree.root, source.directory), request, web, tree, set())
    return revision


def _download(source: Source, web: Web, known: str, tree: FileTree, validators: dict[str, str] | None = None) -> str:
    """Each library is slow to import, so only the one that is needed is."""
    if source.http:
        if (response := web.get_if_changed(source.http.url, validators)) is None:
            return known
        path, digest = web.save(response, "The download", source.http.sha256)
        if digest != known:
            tree.unpack(path, "manifests.yaml")
        return digest
    if source.git:
        from hedgerow.render.worker.git import clone

        return clone(source.git, web, known, tree)
    from hedgerow.render.worker.registry import Registry
    from hedgerow.render.worker.repository import pull_chart

    if source.helm:
        return pull_chart(source.helm, web, known, tree, validators)
    return Registry(source.address, web).pull(known, tree)


def _add_dependencies(folder: Path, request: FetchRequest, web: Web, tree: FileTree, seen: set[Path]) -> None:
    """What `helm dependency build` would download. Each is held to the install's policies like the source itself."""
    seen.add(folder)
    for each in missing_dependencies(folder) if (folder / "Chart.yaml").is_file() else ():
        if local := local_folder(each, folder, tree.root):
            if local not in seen:
                _add_dependencies(local, request, web, tree, seen)
            continue
        try:
            chart = msgspec.convert(
                {"repository": each.repository, "chart": each.name, "version": str(each.version)}, HelmSource
            )
        except msgspec.ValidationError:
            raise invalid(
                f"The dependency {each.name[:100]} names no repository by its URL. Put it in charts/."
            ) from None
        may_use_address(request.policies, Source(helm=chart).address).require()
        with tree.below(download_folder(each, folder)):
            _download(Source(helm=chart), web, "", tree)
