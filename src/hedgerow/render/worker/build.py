"""Builds one folder of a user's repository with the real kustomize or helm, and says where each object came from."""

import json
import os
import re
import shutil
from itertools import count
from pathlib import Path

from hedgerow.kube.objects import Json
from hedgerow.model.builds import Build, Built, Release
from hedgerow.model.problem import invalid
from hedgerow.render.worker.chart import ChartCopy, local_folder, missing_dependencies
from hedgerow.render.worker.kustomization import NAMES, serialised
from hedgerow.render.worker.manifests import documents
from hedgerow.render.worker.overlay import Allowances, OverlayCopy, is_in_repository
from hedgerow.render.worker.programs import COPY, Failed, RenderRequest, run

_ORIGIN = "config.kubernetes.io/origin"
_TEMPLATE = "build.hedgerow.dev/template"
_CHART = "chart"  # in the working folder
_NOTHING_TO_MERGE = re.compile(
    r'Kind:"(?P<kind>\w+)"[^}]*\}, Name:"(?P<name>[^"]+)", Namespace:"(?P<namespace>[^"]*)"\} '
    "does not exist; cannot merge"
)
_ASKS_FOR = re.compile(rb'APIVersions\.Has\s+"([a-z0-9-]+\.[a-z0-9.-]+/[\w/]+)"')
_BUILT_IN = re.compile(rb"(?!gateway\.)[^/]*\.k8s\.io/")
_MOST_TRIES = 32


def build(job: Build, root: Path, programs: dict[str, str]) -> Built:
    builder, folder = _Builder(root, programs), Path(job.folder)
    if job.release:
        objects = builder.inflated(folder, job.release)
        objects = builder.post_rendered(objects, job.edits) if job.edits and objects else objects
    else:
        objects = builder.kustomized(folder, job.edits)
    return Built([_with_origin(each, folder) for each in objects], list(dict.fromkeys(builder.left_out)))


class _Builder:
    def __init__(self, root: Path, programs: dict[str, str]) -> None:
        self.left_out: list[tuple[str, str]] = []
        self._root, self._programs = root, programs

    def kustomized(self, folder: Path, edits: Json) -> list[Json]:
        """Patches and generators may be meant for an object that was left out, so a failure is tried again."""
        allowances, tries = Allowances(False, {}), count(1)
        while True:
            copy = OverlayCopy(self._root, _emptied(COPY), self.inflated, allowances)
            copy.add_edited(folder, edits)
            self.left_out += copy.left_out
            try:
                return self._kustomize(copy.place(folder))
            except Failed as failure:
                if missing := _NOTHING_TO_MERGE.search(failure.output):
                    metadata = {"name": missing["name"], "namespace": missing["namespace"] or None}
                    empty = serialised({"apiVersion": "v1", "kind": missing["kind"], "metadata": metadata})
                    place = allowances.empty_objects[empty] = allowances.empty_objects.get(empty, -1) + 1
                    if place >= copy.incomplete or next(tries) > _MOST_TRIES:
                        raise
                elif allowances.patches_may_miss or not copy.left_out:
                    raise
                allowances = allowances._replace(patches_may_miss=True)

    def post_rendered(self, objects: list[Json], edits: Json) -> list[Json]:
        folder = _emptied(COPY)
        patches = [{"patch": each.get("patch"), "target": each.get("target")} for each in edits["patches"]]
        (folder / "all.yaml").write_text("\n---\n".join(map(serialised, objects)), "ascii")
        (folder / NAMES[0]).write_text(serialised({"resources": ["all.yaml"], "patches": patches}), "ascii")
        return self._kustomize(folder)

    def inflated(self, folder: Path, release: Release) -> list[Json]:
        copy = _OfflineChart(self._root, _emptied(_CHART))
        copy.add_chart(folder)
        self.left_out += copy.left_out
        layers = [*(self._values(Path(each)) for each in release.value_files), release.values]
        for number, values in enumerate(layers):
            Path(f"values{number}.json").write_text(json.dumps(values, ensure_ascii=False), encoding="utf-8")
        flags = [f"--values=values{number}.json" for number in range(len(layers))]
        flags += [f"--{flag}={text}" for flag, text in release.flags]
        flags += [f"--namespace={release.namespace}", "--skip-tests", "--include-crds"]
        flags += [f"--api-versions={each}" for each in sorted(copy.asked_for)]
        output = self._run("helm", "template", *flags, "--", release.name, copy.tree.root, values=release.values)
        objects = []
        for piece in re.split(rb"^---$", output, flags=re.MULTILINE):
            source = re.match(rb"\s*# Source: [^/\n]+/(.+)", piece)
            for each in _objects(piece, "helm"):
                if source:
                    annotations = each["metadata"].get("annotations") or {}
                    each["metadata"]["annotations"] = annotations | {_TEMPLATE: str(folder / os.fsdecode(source[1]))}
                objects.append(each)
        return objects

    def _values(self, file: Path) -> Json:
        if not (is_in_repository(file, self._root) and file.is_file()):
            raise invalid(f"The values file {file.name} is not in the repository. Correct its path.")
        return next(iter(documents(file.read_bytes(), file.name, last_key_wins=True)), {})

    def _kustomize(self, folder: Path) -> list[Json]:
        command = ("kubectl", "kustomize") if "kubectl" in self._programs else ("kustomize", "build")
        # As in Flux, a file may lie outside its kustomization's folder. Each path was checked to be in the copy.
        return _objects(self._run(*command, "--load-restrictor=LoadRestrictionsNone", folder), "kustomize")

    def _run(self, program: str, *arguments: object, values: Json | None = None) -> bytes:
        request = RenderRequest(str(self._root), "", "Auto", values or {}, "", "", self._programs)
        return run(request, program, *arguments)


class _OfflineChart(ChartCopy):
    """Its templates stay as they are. It lacks the dependencies that would have to be downloaded, and any schema."""

    def __init__(self, root: Path, into: Path) -> None:
        super().__init__(root, into, knows_apis=False)
        self.asked_for: set[str] = set()  # custom APIs; a cluster may have them, so what needs them is built
        self.left_out: list[tuple[str, str]] = []

    def add_chart(self, folder: Path, place: str = "") -> None:
        if outside := next((each for each in (folder, *folder.rglob("*")) if not self._is_inside(each)), None):
            raise invalid(f"{outside.name} leads out of the repository. Remove the link.")
        super().add_chart(folder, place)
        remote = [each.name for each in missing_dependencies(folder) if not local_folder(each, folder, self._root)]
        self.left_out += [(str(folder / "Chart.yaml"), f"the remote chart {name[:100]}") for name in remote]
        for file in filter(
            Path.is_file, (self.tree.root / place / f"{each}.yaml" for each in ("Chart", "requirements"))
        ):
            for chart in documents(file.read_bytes(), file.name, last_key_wins=True)[:1] if remote else ():
                chart["dependencies"] = [each for each in chart.get("dependencies", ()) if each["name"] not in remote]
                file.write_text(serialised(chart | {"version": str(chart.get("version"))}), "ascii")

    def _is_inside(self, path: Path) -> bool:
        return is_in_repository(path, self._root)

    def _content(self, path: str, data: bytes) -> bytes:
        if path.endswith("/values.schema.json"):
            return b"{}"
        if "/templates/" in path:
            self.asked_for.update(each.decode() for each in _ASKS_FOR.findall(data) if not _BUILT_IN.match(each))
        return data if "/templates/" in path else super()._content(path, data)


def _emptied(name: str) -> Path:
    shutil.rmtree(name, ignore_errors=True)
    Path(name).mkdir()
    return Path.cwd() / name


def _objects(output: bytes, program: str) -> list[Json]:
    pieces = re.split(rb"^---$", output, flags=re.MULTILINE)
    found = [one for each in pieces for one in documents(each, f"{program}'s output", last_key_wins=True)]
    items = [item for each in found if isinstance(each, dict) for item in _items(each)]
    return [each for each in items if isinstance(each, dict) and isinstance(each.get("metadata"), dict)]


def _items(document: Json) -> list[Json]:
    return (
        (document.get("items") or [])
        if str(document.get("kind")).endswith("List") and "items" in document
        else [document]
    )


def _with_origin(body: Json, folder: Path) -> tuple[Json, str]:
    annotations = body["metadata"].get("annotations") or {}
    origin: Json = next(iter(documents(str(annotations.pop(_ORIGIN, "")).encode(), "an origin")), {})
    path = origin.get("path") or origin.get("configuredIn")
    file = annotations.pop(_TEMPLATE, "") or (os.path.normpath(folder / path) if path else "")
    if not annotations:
        body["metadata"].pop("annotations", None)
    if body.get("kind") == "CustomResourceDefinition":  # its schemas are most of the bytes, and nothing reads them
        for version in body.get("spec", {}).get("versions") or ():
            version.pop("schema", None)
    return body, file
