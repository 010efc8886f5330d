"""What Flux applies for a Kustomization or a HelmRelease."""

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from hedgerow.analysis.files import Found, documents_of, files_below
from hedgerow.analysis.repository.artifacts import artifact_top
from hedgerow.analysis.repository.layout import Layout, is_within, real_path
from hedgerow.analysis.repository.places import Field
from hedgerow.analysis.repository.syncs import (
    Known,
    NotFollowed,
    Sync,
    field_at,
    folder_of,
    key_of,
    list_at,
    map_at,
    merged,
    text_at,
    values_in,
    with_text,
)
from hedgerow.api.paths import value_at
from hedgerow.kube.objects import Json
from hedgerow.model.builds import Build, Release, without_credentials

_VARIABLE = re.compile(r"\$(\$\{)|\$\{(\w+)(?::?[-=]([^{}]*))?\}")
_SWITCH = "kustomize.toolkit.fluxcd.io/substitute"


def kustomization_syncs(layout: Layout, found: Found, known: Known) -> Iterator[Sync | NotFollowed]:
    spec = map_at(found.body, "spec")
    source = _source(layout, found, known, map_at(spec, "sourceRef"), text_at(spec, "path"))
    if isinstance(source, NotFollowed):
        yield source
        return
    top, folder = source
    components = [each for each in list_at(spec, "components") if isinstance(each, str)]
    if spec.get("ignoreMissingComponents"):
        components = [component for component in components if os.path.exists(os.path.join(folder, component))]
    patches = _patch_lists(field_at(found, "spec"))
    given = {"namespace": text_at(spec, "targetNamespace"), "patches": _as_patches(patches), "components": components}
    given |= {key: text_at(spec, key) for key in ("namePrefix", "nameSuffix")}
    edits: Json = {key: value for key, value in given.items() if value}
    listed = [folder] if layout.kustomization(folder) else list(_scanned(layout, top, folder))
    paths = [*listed, *(real_path(folder, component) for component in components)]
    inputs = layout.inputs(paths, text_at(spec, "targetNamespace"))
    needs_build = bool(listed and edits) or bool(inputs.kustomizations)
    if listed != [folder]:
        edits["resources"] = [os.path.relpath(each, folder) for each in listed]
    yield Sync(
        found.place,
        inputs,
        Build(folder, edits) if needs_build else None,
        cluster=_cluster(spec),
        patches=patches[::-1],
        after=partial(_post_build, found) if spec.get("postBuild") or spec.get("commonMetadata") else None,
        needs=[
            ("ConfigMap", key_of(found)[1], text_at(each, "name"))
            for each in list_at(spec, "postBuild.substituteFrom")
            if text_at(each, "kind") == "ConfigMap"
        ],
    )


def release_syncs(layout: Layout, found: Found, known: Known) -> Iterator[Sync | NotFollowed]:
    (_, namespace, name), spec = key_of(found), map_at(found.body, "spec")
    chart = map_at(spec, "chart.spec")
    if text_at(chart, "sourceRef.kind") not in ("GitRepository", "Bucket"):
        yield NotFollowed("installs a chart from a registry")
        return
    source = _source(layout, found, known, map_at(chart, "sourceRef"), text_at(chart, "chart"))
    if isinstance(source, NotFollowed):
        yield source
        return
    top, folder = source
    values: Json = {}
    for each in list_at(spec, "valuesFrom"):
        text = (_data(known, namespace, each) or {}).get(text_at(each, "valuesKey") or "values.yaml")
        if text is None and not value_at(each, ("optional",)):
            yield NotFollowed(f"takes values from {text_at(each, 'name')}, which is a Secret or not in these files")
        for layer in _layers(text or "", text_at(each, "targetPath")):
            values = merged(values, layer)
    files = []
    for each in map(str, filter(None, (chart.get("valuesFile"), *list_at(chart, "valuesFiles")))):
        if path := layout.inside(os.path.relpath(top, layout.top), each):
            files.append(path)
        elif not chart.get("ignoreMissingValuesFiles"):
            yield NotFollowed(f"names the values file {without_credentials(each)[:200]}, which does not exist", True)
    target = text_at(spec, "targetNamespace")
    called = text_at(spec, "releaseName") or (f"{target}-{name}" if target else name)
    release = Release(
        called[:53].rstrip("-."), target or namespace or "default", files, merged(values, map_at(spec, "values"))
    )
    patches = [
        some
        for index, each in enumerate(list_at(spec, "postRenderers"))
        for some in _patch_lists(
            Field(map_at(each, "kustomize"), found.place, ("spec", "postRenderers", index, "kustomize"))
        )
    ]
    listed = _as_patches(patches)
    yield Sync(
        found.place,
        layout.inputs([]),
        Build(folder, {"patches": listed} if listed else {}, release),
        release.namespace,
        _cluster(spec),
        patches[::-1],
        [field_at(found, "spec.values"), *values_in(layout, [os.path.join(folder, "values.yaml"), *files])],
    )


def resource_set_syncs(layout: Layout, found: Found, known: Known) -> Iterator[Sync | NotFollowed]:
    yield NotFollowed("has templates, which are not rendered")


def _patch_lists(holder: Field) -> list[Field]:
    """In the order in which they apply. Flux's beta versions have the first and the last."""
    keys = ("patchesStrategicMerge", "patches", "patchesJson6902")
    return [Field(list_at(holder.value, key), holder, (key,)) for key in keys]


def _as_patches(lists: Sequence[Field]) -> list[Json]:
    patches = []
    for some in lists:
        for each in some.value:
            patch = each if some.at == ("patchesStrategicMerge",) else value_at(each, ("patch",))
            text = patch if isinstance(patch, str) else json.dumps(patch, ensure_ascii=False)
            patches.append({"patch": text, "target": map_at(each, "target") or None})
    return patches


def _layers(text: str, target_path: str) -> list[Json]:
    if not target_path:
        return [each for each, _ in documents_of(text, "", 1, [], quietly=True) if isinstance(each, dict)]
    *outer, last = target_path.split(".")
    layer: Json = {last: text}
    for key in reversed(outer):
        layer = {key: layer}
    return [layer]


def _source(layout: Layout, found: Found, known: Known, reference: Json, path: str) -> tuple[str, str] | NotFollowed:
    """The top of the source, and the folder at `path`. An OCI artifact or a bucket is often pushed from here."""
    kind, namespace = text_at(reference, "kind"), text_at(reference, "namespace") or key_of(found)[1]
    if kind == "ExternalArtifact" and (copied := _copied_from(known, namespace, text_at(reference, "name"), path)):
        reference, path = copied
        kind, namespace = text_at(reference, "kind"), text_at(reference, "namespace") or namespace
    source = known.get((kind, namespace, text_at(reference, "name")))
    url = text_at(source.body, "spec.url") if source else ""
    if kind in ("OCIRepository", "Bucket") and (top := artifact_top(layout, found.place, url, path)):
        return top, real_path(top, path.lstrip("/"))
    spec = map_at(source.body, "spec") if source and kind == "GitRepository" else {}
    revision = next((str(each) for each in map_at(spec, "ref").values()), "")
    folder = folder_of(layout, text_at(spec, "url"), revision, path)
    return folder if isinstance(folder, NotFollowed) else (layout.top, folder)


def _copied_from(known: Known, namespace: str, artifact: str, path: str) -> tuple[Json, str] | None:
    """The source and the path in it, if an ArtifactGenerator copies a whole folder to that path of the artifact."""
    wanted = os.path.normpath(f"@artifact/{path}")
    for generator in (each.body for key, each in known.items() if key[:2] == ("ArtifactGenerator", namespace)):
        sources = {f"@{text_at(each, 'alias')}": each for each in list_at(generator, "spec.sources")}
        own = (each for each in list_at(generator, "spec.artifacts") if text_at(each, "name") == artifact)
        for copy in reversed([copy for each in own for copy in list_at(each, "copy")]):
            (alias, _, start), to = text_at(copy, "from").partition("/"), os.path.normpath(text_at(copy, "to"))
            if alias in sources and start.endswith("**") and is_within(wanted, to):
                return sources[alias], os.path.normpath(start.removesuffix("**") + "." + wanted.removeprefix(to))
            placed = os.path.normpath(os.path.join(to, os.path.basename(start.rstrip("/"))))  # as `cp -r` does
            if alias in sources and start.endswith("/") and (is_within(wanted, placed) or wanted == to):
                inner = wanted.removeprefix(placed) if wanted != to else ""
                return sources[alias], os.path.normpath(start + "." + inner)
    return None


def _cluster(spec: Json) -> str:
    return text_at(spec, "kubeConfig.secretRef.name") or text_at(spec, "kubeConfig.configMapRef.name")


def _scanned(layout: Layout, top: str, folder: str) -> Iterator[str]:
    """What Flux lists for a folder without a kustomization: each file below, and whole folders that have one."""
    ignored = None
    if layout.may_read(file := os.path.join(top, ".sourceignore")):
        with suppress(OSError):
            from dulwich.ignore import IgnoreFilter  # slow to import

            ignored = IgnoreFilter.from_path(file)
    seen = set()
    for file in files_below(folder, []):
        parts = os.path.relpath(file, folder).split("/")
        above = [os.path.join(folder, *parts[:depth]) for depth in range(1, len(parts))]
        path = next(filter(layout.kustomization, above), file)
        names = [os.path.relpath(each, top) + "/" * (each != file) for each in (*above, file)]
        if path in seen or (
            ignored and next((each for each in map(ignored.is_ignored, names[::-1]) if each is not None), False)
        ):
            continue
        seen.add(path)
        if path != file or (file.endswith((".yaml", ".yml")) and (layout.objects(file) or layout.problems[file])):
            yield path


def _data(known: Known, namespace: str, reference: Json) -> dict[str, str] | None:
    """None for what is not in the files or is encrypted, and for any Secret, whose values must not reach a finding."""
    found = known.get((text_at(reference, "kind"), namespace, text_at(reference, "name")))
    if found is None or "sops" in found.body or found.body["kind"] != "ConfigMap":
        return None
    return {key: str(value) for key, value in map_at(found.body, "data").items()}


def _post_build(found: Found, known: Known) -> Callable[[Json], Json]:
    """A variable that no file sets is empty, as in Flux, unless a source of variables cannot be read."""
    spec = map_at(found.body, "spec")
    sources = [_data(known, key_of(found)[1], each) for each in list_at(spec, "postBuild.substituteFrom")]
    variables = {key: value for source in sources for key, value in (source or {}).items()}
    variables |= {key: str(value) for key, value in map_at(spec, "postBuild.substitute").items()}

    def value_of(match: re.Match[str]) -> str:
        escaped, name, default = match.groups()
        if escaped:
            return escaped
        is_unknown = name not in variables and None in sources and default is None
        return match[0] if is_unknown else variables.get(name, "").replace("\n", "") or default or ""

    def substituted(text: str) -> str:
        if "${" not in text:
            return text
        result = _VARIABLE.sub(value_of, text)
        return result.strip("\"'") if _VARIABLE.fullmatch(text) else result  # Flux reads the result as YAML

    def changed(body: Json) -> Json:
        marks = map_at(body, "metadata.labels") | map_at(body, "metadata.annotations")
        body = with_text(body, substituted) if (variables or sources) and marks.get(_SWITCH) != "disabled" else body
        return merged(body, {"metadata": map_at(spec, "commonMetadata")})

    return changed
