"""Renders a chart with the real helm, twice: what differs between the two is what the chart generates."""

import json
from pathlib import Path

from hedgerow.kube.objects import Json
from hedgerow.model.manifests import is_crd
from hedgerow.model.problem import invalid
from hedgerow.render.worker import templates
from hedgerow.render.worker.chart import ChartCopy
from hedgerow.render.worker.generated import identity, keep_generated
from hedgerow.render.worker.manifests import documents, manifests
from hedgerow.render.worker.programs import COPY, Failed, RenderRequest, run


def render(folder: Path, root: Path, request: RenderRequest) -> Json:
    copy = ChartCopy(root, Path(COPY), bool(request.api_versions))
    copy.add_chart(folder)
    folder = copy.tree.root
    arguments = ["template", request.name, folder, f"--namespace={request.namespace}", *_flags(request)]

    def rendered(revision: int, *more: str) -> list[Json]:
        added = templates.added_files(request, revision, (folder / "templates" / "NOTES.txt").is_file())
        for name, text in added.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return manifests(run(request, "helm", *arguments, *more), "helm's output", last_key_wins=True)

    try:
        # An adopted release has a revision of its own, so what depends on the number is kept like a password.
        first, second = rendered(request.revision, "--include-crds"), rendered(request.revision + request.adopting)
    except Failed as failed:
        if asks := templates.asked_in(failed.output):
            return {"asks": asks}
        raise
    twins = {identity(each, request.namespace): each for each in second}
    crds = [each for each in first if is_crd(each) and identity(each, request.namespace) not in twins]
    names = {crd["metadata"]["name"] for crd in crds}
    objects = [each for each in first if each["kind"] != templates.NOTES_KIND]
    templated = [each for each in objects if not (is_crd(each) and each["metadata"]["name"] in names)]
    varying = [each for each in templated if each not in second]
    compared = (
        templated if request.adopting else [each for each in varying if identity(each, request.namespace) in twins]
    )
    has_kept = bool(request.previous) and keep_generated(compared, twins, request)
    known = {identity(each, request.namespace)[1:] for each in request.previous}
    notes = next((each["text"] for each in first if each["kind"] == templates.NOTES_KIND), "")
    return {
        "manifests": objects,
        "crds": sorted(names),
        "notes": notes.strip(),
        "generates": bool(varying) or has_kept,
        "compares": [key for each in compared if (key := identity(each, request.namespace))[1:] not in known],
    }


def _flags(request: RenderRequest) -> list[str]:
    layers = [*(_values(content, where) for where, content in request.values_from), request.values]
    for number, values in enumerate(layers):
        Path(f"values{number}.json").write_text(json.dumps(values, ensure_ascii=False), encoding="utf-8")
    flags = [*(f"--values=values{number}.json" for number in range(len(layers))), "--skip-tests"]
    if request.is_upgrade:
        flags.append("--is-upgrade")
    if request.kubernetes:
        flags.append(f"--kube-version={request.kubernetes}")
    return [*flags, *(f"--api-versions={version}" for version in request.api_versions)]


def _values(content: bytes, where: str) -> Json:
    found = documents(content, where, last_key_wins=True)
    if len(found) > 1 or not all(isinstance(each, dict) for each in found):
        raise invalid(f"{where} must hold one mapping of values.")
    return found[0] if found else {}
