"""A sync: some part of the repository that is applied to a cluster, by a controller or by hand."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hedgerow.analysis.files import Found, Place
from hedgerow.analysis.repository.git import repository_name
from hedgerow.analysis.repository.layout import BuildInputs, Layout
from hedgerow.analysis.repository.places import Field
from hedgerow.api.paths import steps_of, value_at
from hedgerow.kube.objects import Json
from hedgerow.model.builds import Build

_USUAL_BRANCHES = ("", "HEAD", "main", "master", "refs/heads/main", "refs/heads/master")

Key = tuple[str, str, str]  # kind, namespace, name
Known = Mapping[Key, Found]  # what is in a cluster so far


@dataclass
class Sync:
    by: Place
    inputs: BuildInputs
    build: Build | None = None  # without one, the resources of `inputs` are applied as they stand
    namespace: str = ""  # for the objects that name none
    cluster: str = ""  # if not the one where the controller runs
    patches: Sequence[Field] = ()
    values: Sequence[Field] = ()  # the one that wins comes first
    after: Callable[[Known], Callable[[Json], Json]] | None = None  # what the controller does to each built object
    needs: Sequence[Key] = ()  # what `after` looks for, and another sync may still bring
    key: Key = ("", "", "")  # of the Flux or Argo CD object
    paths: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.paths = self.inputs.paths | ({self.build.folder} if self.build else set())


class NotFollowed(NamedTuple):
    why: str  # completes a sentence about the Flux or Argo CD object
    is_problem: bool = False  # if not, the source is simply kept somewhere else


def key_of(found: Found) -> Key:
    namespace = text_at(found.body, "metadata.namespace") or found.namespace
    return str(found.body.get("kind")), namespace, text_at(found.body, "metadata.name")


def text_at(value: Any, path: str) -> str:
    return found if isinstance(found := value_at(value, steps_of(path)), str) else ""


def map_at(value: Any, path: str) -> Json:
    return found if isinstance(found := value_at(value, steps_of(path)), dict) else {}


def list_at(value: Any, path: str) -> list[Any]:
    return found if isinstance(found := value_at(value, steps_of(path)), list) else []


def field_at(found: Found, path: str) -> Field:
    return Field(value_at(found.body, steps_of(path)), found.place, steps_of(path))


def is_this_repository(layout: Layout, url: str) -> bool | None:
    """None if the address or the checkout's remotes are not known."""
    return repository_name(url) in layout.remotes() if url and layout.remotes() else None


def folder_of(layout: Layout, url: str, revision: str, path: str) -> str | NotFollowed:
    """Where addresses cannot tell, a source is taken for this repository if that has such a folder below its top."""
    is_ours, folder = is_this_repository(layout, url), layout.inside(path)
    is_certain = bool(is_ours) and revision in _USUAL_BRANCHES
    if "${" in path or "{{" in path:
        return NotFollowed(f"has the path {path[:200]}, whose variables are not set in these files")
    if folder and os.path.isdir(folder) and is_ours is not False and (is_certain or folder != layout.top):
        return folder
    if is_certain:
        return NotFollowed(f"names the path {path[:200]}, which does not exist or is no folder", is_problem=True)
    return NotFollowed(f"takes {path[:200] or 'its files'} from another {'revision' if is_ours else 'repository'}")


def values_in(layout: Layout, files: Sequence[str]) -> list[Field]:
    return [Field(*document) for file in reversed(files) for document in layout.documents(file)[:1]]


def merged(old: Json, new: Json) -> Json:
    return old | {
        key: merged(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in new.items()
    }


def with_text(value: Any, change: Callable[[str], str]) -> Any:
    """A copy in which every string, and every key, is changed."""
    if isinstance(value, dict):
        return {change(key): with_text(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [with_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
