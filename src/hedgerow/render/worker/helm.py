"""Renders a chart with the real helm, twice: what differs between the two is what the chart generates."""

import json
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from hedgerow.api.labels import HELM_HOOK
from hedgerow.api.paths import value_at
from hedgerow.kube.objects import Json
from hedgerow.model.manifests import crd_key, defined_kinds, is_crd
from hedgerow.model.problem import invalid, unsupported
from hedgerow.render.worker import templates
from hedgerow.render.worker.chart import ChartCopy, WithoutTemplates
from hedgerow.render.worker.generated import identity, keep_generated
from hedgerow.render.worker.manifests import documents, manifests, objects_in
from hedgerow.render.worker.programs import COPY, Failed, RenderRequest, run

_OUTPUT = "helm's output"
_MOST_TEXTS = 32


def render(folder: Path, root: Path, request: RenderRequest) -> Json:
    copy = ChartCopy(root, Path(COPY), bool(request.api_versions))
    copy.add_chart(folder)
    if copy.passed_over:
        raise invalid(f"charts/ lacks the dependency {copy.passed_over[0][:200]}. Run `helm dependency build`.")
    crds = _crds(folder, root, request) if copy.has_crds else []
    renderer = _Renderer(copy, request, sorted(set(_served_by(crds, request))))
    try:
        # An adopted release has a revision of its own, so what depends on the number is kept like a password.
        first = renderer.rendered(request.revision)
        second = renderer.rendered(request.revision + request.adopting, tells_passwords=bool(request.previous))
    except Failed as failed:
        if asks := templates.asked_in(failed.output):
            return {"asks": asks}
        raise
    twins = {identity(each, request.namespace): each for each in second}
    templated = [each for each in first if each["kind"] != templates.NOTES_KIND]
    varying = [each for each in templated if each not in second]
    compared = (
        templated if request.adopting else [each for each in varying if identity(each, request.namespace) in twins]
    )
    has_kept = bool(request.previous) and keep_generated(compared, twins, request)
    known = {identity(each, request.namespace)[1:] for each in request.previous}
    notes = next((each["text"] for each in first if each["kind"] == templates.NOTES_KIND), "")
    return {
        "manifests": [*crds, *templated],
        "crds": sorted(
            {crd_key(each, request.namespace) for each in crds if identity(each, request.namespace) not in twins}
        ),
        "notes": notes.strip(),
        "generates": bool(varying) or has_kept,
        "compares": [key for each in compared if (key := identity(each, request.namespace))[1:] not in known],
    }


def _crds(folder: Path, root: Path, request: RenderRequest) -> list[Json]:
    """All that crds/ holds, in the chart and in each dependency that the values turn on."""
    copy = WithoutTemplates(root, Path("definitions"), knows_apis=False)
    copy.add_chart(folder)
    output = run(request, "helm", "template", request.name, copy.tree.root, "--include-crds", *_flags(request))
    return manifests(output, "crds/", last_key_wins=True)


def _served_by(crds: list[Json], request: RenderRequest) -> Iterator[str]:
    """Helm creates them before it reads the cluster's APIs. One that exists keeps the versions that it has."""
    existing = {tuple(each.split("/")[::2]) for each in request.api_versions}
    for crd in filter(is_crd, crds):
        for (api_version, kind), version in zip(defined_kinds([crd]), crd["spec"]["versions"], strict=False):
            if version.get("served") and (request.upgrades_crds or (crd["spec"]["group"], kind) not in existing):
                yield from (api_version, f"{api_version}/{kind}")
                if value_at(version, ("subresources", "scale")):
                    yield f"{api_version}/Scale"


class _Renderer:
    def __init__(self, copy: ChartCopy, request: RenderRequest, new_apis: list[str]) -> None:
        self._folder, self._demands = copy.tree.root, copy.demands
        self._request = replace(request, api_versions=request.api_versions and [*request.api_versions, *new_apis])
        self._flags = [*_flags(request), *(f"--api-versions={each}" for each in (*request.api_versions, *new_apis))]
        self._actions: set[str] = set()

    def rendered(self, revision: int, tells_passwords: bool = False) -> list[Json]:
        request, folder = self._request, self._folder
        has_notes = (folder / "templates" / "NOTES.txt").is_file()
        for _ in range(_MOST_TEXTS + 1):
            added = templates.added_files(request, revision, has_notes, self._actions, tells_passwords)
            for name, text in added.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
            try:
                output = run(request, "helm", "template", request.name, folder, *self._flags, public=self._demands)
            except Failed as failed:
                if not (unseen := templates.actions_in(failed.output)):
                    raise
                self._actions |= unseen
            else:
                found = documents(output, _OUTPUT, last_key_wins=True)
                return objects_in([each for each in found if not _is_only_a_test(each)], _OUTPUT)
        raise unsupported(
            f"The chart gives tpl more than {_MOST_TEXTS} different texts that call lookup, tpl, htpasswd, bcrypt or "
            ".APIVersions.Has. Move those calls into its templates."
        )


def _is_only_a_test(document: Json) -> bool:
    """`--skip-tests` would also leave out a hook that has other events, and which an install runs."""
    events = str(value_at(document, ("metadata", "annotations", HELM_HOOK))).lower().split(",")
    return all(event.strip() in ("test", "test-success") for event in events)


def _flags(request: RenderRequest) -> list[str]:
    layers = [*(_values(content, where) for where, content in request.values_from), request.values]
    for number, values in enumerate(layers):
        Path(f"values{number}.json").write_text(json.dumps(values, ensure_ascii=False), encoding="utf-8")
    flags = [*(f"--values=values{number}.json" for number in range(len(layers))), f"--namespace={request.namespace}"]
    if request.is_upgrade:
        flags.append("--is-upgrade")
    if request.kubernetes:
        flags.append(f"--kube-version={request.kubernetes}")
    return flags


def _values(content: bytes, where: str) -> Json:
    found = documents(content, where, last_key_wins=True)
    if len(found) > 1 or not all(isinstance(each, dict) for each in found):
        raise invalid(f"{where} must hold one mapping of values.")
    return found[0] if found else {}
