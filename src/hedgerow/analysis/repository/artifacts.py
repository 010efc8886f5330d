"""Which folder of a repository its CI publishes as an OCI artifact or a bucket, so that paths start there."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from hedgerow.analysis.files import Place, files_below
from hedgerow.analysis.repository.git import repository_name
from hedgerow.analysis.repository.layout import Layout, is_within, real_path
from hedgerow.kube.documents import Unreadable, read_bytes

_SCRIPTS = (".github/workflows/*", ".forgejo/workflows/*", ".gitlab-ci.yml", "Makefile", "Taskfile.y*ml", "scripts/*")
_MOST_SCRIPTS = 256
_LARGEST_SCRIPT = 1 << 20
_MOST_PUSHES = 256
_PUSH = re.compile(r"\bflux push artifact\b(.{0,2000})")
_PATH = re.compile(r"""\s(?:--path|-f)[=\s]+["']?([\w./-]+)["']?(?!\S)""")
_NAME = re.compile(r"""oci://.{0,500}?/([\w.-]+)(?::|["']?\s)""")


def artifact_top(layout: Layout, naming: Place, url: str, path: str) -> str | None:
    """The folder in which `path` starts, for the object at `naming`. None if the artifact seems to be another's."""
    pushes = _pushes(layout)
    named = [folder for name, folder in pushes if name and name == repository_name(url)]
    if top := next((folder for folder in named if _holds(layout, folder, path)), None):
        return top
    if os.path.normpath(f"./{path}") == ".":  # any folder has that, so only a name can tell
        return None
    if not pushes and _holds(layout, layout.top, path):
        return layout.top
    file = Path(layout.file_shown_as(naming.locate().file))
    above = [str(folder) for folder in reversed(file.parents) if is_within(str(folder), layout.top)]
    unnamed = [folder for name, folder in pushes if not name]
    likeliest_first = (*(folder for folder in unnamed if folder in above), layout.top, *above, *unnamed)
    return next((folder for folder in likeliest_first if _holds(layout, folder, path)), None)


def _holds(layout: Layout, top: str, path: str) -> bool:
    folder = real_path(top, path.lstrip("/"))
    return is_within(folder, top) and layout.may_read(folder) and _has_manifests(layout, folder)


@lru_cache(maxsize=4096)
def _has_manifests(layout: Layout, folder: str) -> bool:
    return os.path.isdir(folder) and bool(layout.kustomization(folder) or files_below(folder, []))


@lru_cache(maxsize=1)
def _pushes(layout: Layout) -> list[tuple[str, str]]:
    """Each artifact's name, unless a variable holds that, and its folder."""
    found = []
    for arguments in (command for script in _scripts(layout) for command in _PUSH.findall(script)):
        path, name = _PATH.search(arguments), _NAME.search(arguments)
        if path and (folder := layout.inside(path[1])):
            found.append((name[1].lower() if name else "", folder))
    return list(dict.fromkeys(found))[:_MOST_PUSHES]


def _scripts(layout: Layout) -> Iterator[str]:
    """With each command on one line, however the shell or YAML continues it."""
    files = sorted(file for pattern in _SCRIPTS for file in Path(layout.top).glob(pattern) if file.is_file())
    for file in (file for file in files[:_MOST_SCRIPTS] if layout.may_read(str(file))):
        with suppress(Unreadable):
            text = read_bytes(file, _LARGEST_SCRIPT).decode(errors="replace").replace("\r\n", "\n")
            yield re.sub(r"\\\n|\n(?=[ \t]*--\w)", " ", text)
