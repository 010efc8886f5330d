"""The copy of a user's own overlay that kustomize is given. What needs a network or a plugin is left out, and named."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hedgerow.api.paths import value_at
from hedgerow.kube.objects import Json
from hedgerow.model.builds import Release, without_credentials
from hedgerow.model.problem import invalid
from hedgerow.render.worker.kustomization import (
    NAMES,
    PLUGINS,
    REMOTE,
    RESOURCE_LISTS,
    BuildFolder,
    fields_of,
    is_inline,
    paths_in,
    serialised,
)
from hedgerow.render.worker.manifests import documents

Inflate = Callable[[Path, Release], list[Json]]


class Allowances(NamedTuple):
    """What lets a build succeed though something was left out of it."""

    patches_may_miss: bool
    empty_objects: dict[str, int]  # for generators to merge into; each goes where the nth incomplete kustomization is


class OverlayCopy(BuildFolder):
    def __init__(self, root: Path, into: Path, inflate: Inflate, allowances: Allowances) -> None:
        super().__init__(root, into)
        self.left_out: list[tuple[str, str]] = []
        self.incomplete = 0  # kustomizations
        self._inflate, self._allowances = inflate, allowances
        self._edits: dict[Path, Json] = {}

    def add_edited(self, folder: Path, edits: Json) -> None:
        """As Flux does, this gives a folder without a kustomization one."""
        self._edits[folder] = edits | {"buildMetadata": ["originAnnotations"]}
        self.add_folder(folder)
        if folder in self._edits:
            self._add_kustomization(folder / NAMES[0], {})

    def _add_kustomization(self, file: Path, document: Json) -> None:
        fields, gaps = dict(fields_of(document)), len(self.left_out)
        for key, edit in fields_of(self._edits.pop(file.parent, {})):
            old = fields.get(key) or type(edit)()
            fields[key] = old + edit if isinstance(edit, list) else old | edit if isinstance(edit, dict) else edit
        for key in (*RESOURCE_LISTS, "crds", "configurations", "patchesstrategicmerge", "patches"):
            fields[key] = [each for each in fields.get(key) or () if self._is_here(file, each)]
        plugins = {key: fields.pop(key, None) or () for key in PLUGINS}
        if self._allowances.patches_may_miss:
            patches = [*(fields.pop("patchesstrategicmerge", None) or ()), *(fields.get("patches") or ())]
            fields["patches"] = [target for patch in patches for target in self._with_targets(file, patch)]
        paths = [text for _, text in paths_in(fields)]
        for key in ("generators", "transformers"):
            configurations = [each for text in plugins[key] for each in self._built_in(file, text)]
            fields[key] = list(map(serialised, configurations))
            paths += (text for configuration in configurations for text in _paths_of_plugin(configuration))
        home = value_at(plugins["helmglobals"], ("chartHome",)) or "charts"
        for number, chart in enumerate((*plugins["helmcharts"], *plugins["helmchartinflationgenerator"])):
            if objects := self._chart(file, str(home), chart, fields.get("namespace")):
                fields["resources"].append(self._written(file, f"chart-{number}", map(serialised, objects)))
        if len(self.left_out) > gaps:
            if empty := [each for each, at in self._allowances.empty_objects.items() if at == self.incomplete]:
                fields["resources"].append(self._written(file, "empty", empty))
            self.incomplete += 1
        self._write(file, fields, paths)

    def _local(self, folder: Path, text: str, where: str) -> Path:
        if REMOTE.search(text):
            raise invalid(f"{where} names {without_credentials(text)[:200]!r}, which is remote, and is not fetched.")
        relative = super()._local(folder, text, where)
        if not is_in_repository(self._root / relative, self._root):
            raise invalid(f"{where} names {text[:200]!r}, which leads out of the repository.")
        return relative

    def _written(self, beside: Path, name: str, objects: Iterable[str]) -> str:
        name = f".hedgerow-{name}.yaml"
        (self.place(beside.parent) / name).write_text("\n---\n".join(objects), "ascii")
        return name

    def _is_here(self, file: Path, entry: Any) -> bool:
        text = str(entry.get("path") or "") if isinstance(entry, dict) else str(entry)
        if not text or is_inline(text):
            return True
        if REMOTE.search(text):
            self.left_out.append((str(file), f"{without_credentials(text)[:200]}, which is remote"))
            return False
        if (
            not Path(os.path.normpath(file.parent / text)).is_relative_to(self._root)
            or not (file.parent / text).exists()
        ):
            raise invalid(f"{file.relative_to(self._root)} names {text[:200]!r}, which is not in the repository.")
        return True

    def _documents(self, file: Path, text: str) -> list[Any]:
        """Of a field that holds either YAML or the path of a file."""
        if is_inline(text):
            return documents(text.encode(), str(file.relative_to(self._root)))
        relative = self._local(file.parent, text, str(file.relative_to(self._root)))
        path = (self._root / relative).resolve()
        is_readable = path.is_relative_to(self._root) and path.is_file()
        return documents(path.read_bytes(), str(relative)) if is_readable else [{"kind": text}]

    def _built_in(self, file: Path, text: str) -> Iterator[Json]:
        for each in self._documents(file, text) if self._is_here(file, text) else ():
            kind = str(value_at(each, ("kind",)))
            if value_at(each, ("apiVersion",)) == "builtin" and not kind.startswith("Helm"):
                yield each
            elif kind != "ksops":  # it only decrypts
                self.left_out.append((str(file), f"the plugin {kind[:100]}"))

    def _with_targets(self, file: Path, patch: Any) -> Iterator[Json]:
        """A patch without a target fails the build if its object was left out. One with a target does not."""
        if isinstance(patch, dict) and patch.get("target"):
            yield patch
            return
        text = patch if isinstance(patch, str) else patch.get("path") or f"{patch.get('patch')}\n"
        for document in self._documents(file, text):
            target = {"kind": value_at(document, ("kind",)), "name": value_at(document, ("metadata", "name"))}
            yield {"patch": serialised(document), "target": target}

    def _chart(self, file: Path, home: str, chart: Json, namespace: str | None) -> list[Json]:
        name = str(chart.get("name") or chart.get("chartName"))
        places = (file.parent / home / each for each in (name, f"{name}-{chart.get('version')}/{name}"))
        folder = next((place.resolve() for place in places if (place / "Chart.yaml").is_file()), None)
        if folder is None:
            self.left_out.append((str(file), f"the remote chart {name[:100]}"))
            return []
        listed = filter(None, (chart.get("valuesFile"), *chart.get("additionalValuesFiles", ())))
        files = (without_credentials(each) if "://" in each else each for each in listed)
        release = Release(
            chart.get("releaseName") or "release-name",
            chart.get("namespace") or namespace or "default",
            [os.path.normpath(file.parent / each) for each in files],
            chart.get("valuesInline") or {},
        )
        return self._inflate(folder, release)


def _paths_of_plugin(configuration: Json) -> Iterator[str]:
    yield from (text for _, text in paths_in(configuration))
    for key, value in fields_of(configuration):
        if key in ("paths", "targetfilepath"):
            yield from (each for each in (value if isinstance(value, list) else [value]) if not is_inline(each))


def is_in_repository(path: Path, root: Path) -> bool:
    """A checkout's own .git may hold the token that fetched it."""
    real = path.resolve()
    return real.is_relative_to(root) and not real.is_relative_to(root / ".git")
