"""What Argo CD applies for an Application or an ApplicationSet."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Literal

from hedgerow.analysis.files import Found, files_below
from hedgerow.analysis.repository.artifacts import artifact_top
from hedgerow.analysis.repository.generators import UNSET, applications_of
from hedgerow.analysis.repository.layout import Layout, real_path
from hedgerow.analysis.repository.places import Field, fields_in_text
from hedgerow.analysis.repository.syncs import (
    Known,
    NotFollowed,
    Sync,
    folder_of,
    list_at,
    map_at,
    merged,
    text_at,
    values_in,
)
from hedgerow.api.argocd_types import IN_CLUSTER
from hedgerow.kube.objects import Json
from hedgerow.model.builds import Build, Release, without_credentials

_SELECTED = "the clusters that Argo CD selects"
_MOST_GLOBS = 1000
_KUSTOMIZE_FIELDS = (
    "namespace",
    "namePrefix",
    "nameSuffix",
    "commonLabels",
    "commonAnnotations",
    "patches",
    "components",
)


def application_syncs(layout: Layout, found: Found, known: Known) -> Iterator[Sync | NotFollowed]:
    return _syncs(layout, Field(found.body, found.place))


def set_syncs(layout: Layout, found: Found, known: Known) -> Iterator[Sync | NotFollowed]:
    for each in applications_of(layout, found, known):
        if isinstance(each, NotFollowed):
            yield each
            continue
        for sync in _syncs(layout, Field(each.body, found.place, ("spec", "template"))):
            if not (each.is_guess and isinstance(sync, NotFollowed) and sync.is_problem):
                yield sync


def _syncs(layout: Layout, application: Field) -> Iterator[Sync | NotFollowed]:
    body = application.value
    sources = [
        Field(each, application, ("spec", "sources", index)) for index, each in enumerate(list_at(body, "spec.sources"))
    ]
    namespace = text_at(body, "spec.destination.namespace")
    only = ("spec", "sourceHydrator", "drySource") if map_at(body, "spec.sourceHydrator") else ("spec", "source")
    for source in sources or [Field(map_at(body, ".".join(only)), application, only)]:
        given = source.value
        if text_at(given, "chart"):
            yield NotFollowed("installs a chart from a registry")
        elif text_at(given, "path") or not text_at(given, "ref"):
            folder = _folder(layout, source)
            if isinstance(folder, NotFollowed):
                yield folder
            elif UNSET in namespace:
                yield NotFollowed(f"has the namespace {namespace[:200]}, whose variables are not set in these files")
            else:
                yield from _of_folder(layout, application, _overridden(layout, body, source, folder), folder)


def _folder(layout: Layout, source: Field) -> str | NotFollowed:
    url, revision, path = (text_at(source.value, key) for key in ("repoURL", "targetRevision", "path"))
    if url.startswith("oci://") and (top := artifact_top(layout, source, url, path)):
        return real_path(top, path.lstrip("/"))
    return folder_of(layout, url, revision, path)


def _overridden(layout: Layout, application: Json, source: Field, folder: str) -> Field:
    """By the files in its folder that Argo CD reads for this, and that Image Updater writes."""
    name, given = text_at(application, "metadata.name").replace("/", ""), source.value
    for file in (f"{folder}/.argocd-source.yaml", f"{folder}/.argocd-source-{name}.yaml"):
        for document, _ in layout.documents(file)[:1] if os.path.isfile(file) else ():
            given = merged(given, document) if isinstance(given, dict) and isinstance(document, dict) else given
    return source._replace(value=given)


def _of_folder(layout: Layout, application: Field, source: Field, folder: str) -> Iterator[Sync | NotFollowed]:
    given, destination = source.value, map_at(application.value, "spec.destination")
    namespace, cluster = (
        text_at(destination, "namespace"),
        text_at(destination, "name") or without_credentials(text_at(destination, "server")),
    )
    cluster = "" if cluster.rstrip("/") in ("in-cluster", IN_CLUSTER) else _SELECTED if UNSET in cluster else cluster
    if "plugin" in given:
        yield NotFollowed("is built by a plugin, so its folder is read without that", is_problem=True)
    if layout.kustomization(folder) and not ("helm" in given or "directory" in given):
        edits = {key: value for key in _KUSTOMIZE_FIELDS if (value := map_at(given, "kustomize").get(key))}
        components = [real_path(folder, str(each)) for each in list_at(edits, "components")]
        inputs = layout.inputs([folder, *components], text_at(edits, "namespace"))
        patches = [Field(edits.get("patches"), source, ("kustomize", "patches"))]
        yield Sync(application, inputs, Build(folder, edits), namespace, cluster, patches)
    elif layout.is_chart(folder):
        if list_at(given, "helm.fileParameters"):
            yield NotFollowed("has fileParameters, so its chart is built without them", is_problem=True)
        release, values = _release(layout, application, source, folder)
        yield Sync(application, layout.inputs([]), Build(folder, {}, release), namespace, cluster, (), values)
    else:
        if any(name.endswith(".jsonnet") for name in (os.listdir(folder) if os.path.isdir(folder) else ())):
            yield NotFollowed("holds Jsonnet, which is not evaluated", is_problem=True)
        yield Sync(application, layout.inputs(_plain(folder, map_at(given, "directory"))), None, namespace, cluster)


def _release(layout: Layout, application: Field, source: Field, folder: str) -> tuple[Release, list[Field]]:
    helm, files = map_at(source.value, "helm"), []
    for each in map(str, list_at(helm, "valueFiles")):
        # $NAME/ starts from the top of another of the Application's sources, which is usually this repository.
        start, path = (layout.top, each.partition("/")[2]) if each.startswith(("$", "/")) else (folder, each)
        file = os.path.normpath(os.path.join(start, without_credentials(path) if "://" in path else path))
        files += [file] if os.path.exists(file) or not helm.get("ignoreMissingValueFiles") else []
    inline = [Field(map_at(helm, "valuesObject"), source, ("helm", "valuesObject"))]
    if not inline[0].value and text_at(helm, "values"):
        inline = fields_in_text(Field(helm["values"], source, ("helm", "values")))[:1]
    values: Json = next((each.value for each in inline if isinstance(each.value, dict)), {})
    flags: list[tuple[Literal["set", "set-string"], str]] = [
        (
            "set-string" if each.get("forceString") else "set",
            f"{each.get('name')}={_escaped(str(each.get('value', '')))}",
        )
        for each in list_at(helm, "parameters")
        if isinstance(each, dict)
    ]
    name = text_at(helm, "releaseName") or text_at(application.value, "metadata.name")
    namespace = text_at(helm, "namespace") or text_at(application.value, "spec.destination.namespace") or "default"
    release = Release("release-name" if UNSET in name else name[:53].rstrip("-."), namespace, files, values, flags)
    readable = [
        each
        for each in (os.path.join(folder, "values.yaml"), *files)
        if layout.inside(os.path.relpath(each, layout.top))
    ]
    return release, [
        Field(helm.get("parameters"), source, ("helm", "parameters")),
        *inline,
        *values_in(layout, readable),
    ]


def _escaped(value: str) -> str:
    """Argo CD passes a list in braces on as it is."""
    return value if value.startswith("{") and value.endswith("}") else value.replace("\\,", ",").replace(",", "\\,")


def _globs(pattern: str) -> list[str]:
    """One for each choice in braces. Beyond the limit, the braces that are left stay as text."""
    found, pending = list[str](), [pattern]
    for each in pending:
        if len(pending) < _MOST_GLOBS and (braces := re.search(r"\{([^{}]*)\}", each)):
            pending += (each[: braces.start()] + one.strip() + each[braces.end() :] for one in braces[1].split(","))
        else:
            found.append(each)
    return found


def _plain(folder: str, directory: Json) -> Iterator[str]:
    def matches(name: str, patterns: list[str]) -> bool:
        return any(fnmatchcase(name, each) for each in patterns)

    include, exclude = _globs(text_at(directory, "include") or "*"), _globs(text_at(directory, "exclude"))
    for file in files_below(folder, []):
        name = os.path.relpath(file, folder)
        if (directory.get("recurse") or "/" not in name) and matches(name, include) and not matches(name, exclude):
            yield file
