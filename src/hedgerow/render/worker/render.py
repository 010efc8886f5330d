"""From a folder to manifests: plain files, or through the real kustomize and helm."""

import json
import subprocess
from pathlib import Path
from typing import Any

import msgspec

from hedgerow.api.install import Format
from hedgerow.kube.objects import Json
from hedgerow.model.problem import invalid, unsupported
from hedgerow.render.worker import kustomization, olm
from hedgerow.render.worker.manifests import manifests

_COPY = "checked"  # in the working folder


class RenderRequest(msgspec.Struct):
    """What to render, and for which namespace and cluster version."""

    root: str
    directory: str
    format: Format
    values: Json
    name: str
    namespace: str
    programs: dict[str, str]
    kubernetes: str = ""
    api_versions: list[str] = []


def render(request: RenderRequest) -> list[Json]:
    root = Path(request.root).resolve()
    folder = (root / request.directory).resolve()
    if not (folder.is_relative_to(root) and folder.is_dir()):
        raise invalid(f"The source has no folder {request.directory}. Check directory.")
    while len(entries := list(folder.iterdir())) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
        folder = entries[0]  # the wrapper that archives and charts come in
    if submodule := next(folder.rglob(".hedgerow-submodule"), None):
        raise unsupported(f"{submodule.parent.relative_to(root)} is a git submodule. Name its own repository.")
    chosen = _detected(folder) if request.format == "Auto" else request.format
    if chosen == "Helm":
        return _helm(folder, request)
    if chosen == "RegistryV1":
        return olm.render(folder, _plain(folder / "manifests", root), request.namespace, request.values)
    if request.values:
        raise unsupported(f"values are set, but the format is {chosen}, which takes none. Remove them.")
    if chosen == "Kustomize":
        checked = kustomization.checked_copy(folder, root, Path.cwd() / _COPY)
        return manifests(_run(request, "kustomize", "build", checked), "kustomize's output")
    return _plain(folder, root)


def _detected(folder: Path) -> Format:
    if (folder / "Chart.yaml").exists():
        return "Helm"
    if any((folder / name).exists() for name in kustomization.NAMES):
        return "Kustomize"
    return "RegistryV1" if (folder / "metadata" / "annotations.yaml").exists() else "Plain"


def _plain(folder: Path, root: Path) -> list[Json]:
    paths = sorted(
        path for path in folder.rglob("*") if path.suffix.lower() in (".yaml", ".yml", ".json") and path.is_file()
    )
    visible = (path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts))
    return [each for path in visible for each in manifests(path.read_bytes(), str(path.relative_to(root)))]


def _run(request: RenderRequest, program: str, *arguments: object) -> bytes:
    if program not in request.programs:
        raise unsupported(f"{program} is not installed where Hedgerow runs. Put it on the PATH.")
    result = subprocess.run([request.programs[program], *map(str, arguments)], capture_output=True, check=False)
    if result.returncode:
        # The first line names the file and the cause. What follows may quote the manifests.
        text = result.stderr.decode(errors="replace").replace(f"{request.root}/", "")
        lines = text.replace(f"{Path.cwd() / _COPY}/", "").replace(str(Path.cwd() / _COPY), ".").splitlines()
        cause = next(
            (line for line in lines if line.lower().startswith(("error", "fatal", "panic"))), "it gave no reason"
        )
        if cause.startswith("Error: Failed to read kustomization file"):  # the next line names the field
            cause = " ".join(lines[lines.index(cause) :][:2])
        raise invalid(f"{program} failed: {_without_values(cause, request.values)[:500]}")
    return result.stdout


def _without_values(text: str, values: Any) -> str:
    for each in values.values() if isinstance(values, dict) else values if isinstance(values, list) else ():
        text = text.replace(each, "***") if isinstance(each, str) and len(each) > 5 else _without_values(text, each)
    return text.partition("{")[0] if '{"' in text or "map[" in text else text


def _helm(folder: Path, request: RenderRequest) -> list[Json]:
    Path("values.json").write_text(json.dumps(request.values, ensure_ascii=False), encoding="utf-8")
    # A values schema may refer to files and URLs, so it is not read.
    release = request.name[:53].rstrip("-.")
    arguments = ["template", release, folder, f"--namespace={request.namespace}", "--values=values.json"]
    arguments += ["--include-crds", "--skip-tests", "--skip-schema-validation"]
    arguments += [f"--kube-version={request.kubernetes}"] if request.kubernetes else []
    arguments += [f"--api-versions={each}" for each in request.api_versions]
    first, second = (manifests(_run(request, "helm", *arguments), "helm's output") for _ in range(2))
    for each in first:
        what = f"{each['kind']} {each['metadata']['name']}"
        if "helm.sh/hook" in (each["metadata"].get("annotations") or {}):
            raise unsupported(f"{what} is a Helm hook, and hooks are not run. Turn it off in values.")
        if each not in second:
            message = f"{what} is different at each rendering, so it cannot be planned. Set its random parts in values."
            raise unsupported(message)
    return first
