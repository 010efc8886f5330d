"""What crosses without Hedgerow: through other tools, or by what Kubernetes' own objects name."""

from collections.abc import Iterator
from functools import partial

from hedgerow.analysis.copiers import reflector, survey
from hedgerow.analysis.copiers.openings import OpenBy, openings_of
from hedgerow.analysis.copiers.rules import Copier
from hedgerow.api.labels import HNC_INHERITED_FROM, MANAGED
from hedgerow.api.network import NetworkPolicy
from hedgerow.features.contract import Finder
from hedgerow.features.network.crossings import OPENING, openings
from hedgerow.features.tree.crossings import ACCESS, outside_access
from hedgerow.features.uses.crossings import USE, inputs_of_uses, uses
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.decision import unknown
from hedgerow.model.memory import MemorySnapshot

FOREIGN_COPY = Way(
    name="foreign-copy",
    noun="copy by another tool",
    plural="copies by other tools",
    carries_value=True,
    breaks_receiver=True,
    is_ours=False,
)
MAY_REFLECT = Way(
    name="may-reflect",
    noun="permission to reflect",
    plural="permissions to reflect",
    carries_value=False,
    breaks_receiver=False,
    is_ours=False,
)
MAY_COPY = Way(
    name="may-copy",
    noun="open rule of another tool",
    plural="open rules of other tools",
    carries_value=False,
    breaks_receiver=False,
    is_ours=False,
)

_NOT_OURS_TO_SAY = unknown("Another tool decides on this copy.")


def _copies(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    """The detail is the tool. One that Hedgerow has taken over is Hedgerow's."""
    metas = survey.metas(snapshot)
    for tool, source, copy in (*_marked(snapshot), *_due(snapshot)):
        if copy not in metas or MANAGED not in metas[copy].labels:
            yield Crossing(FOREIGN_COPY, source, copy, (), _NOT_OURS_TO_SAY, detail=str(tool))


def _marked(snapshot: MemorySnapshot) -> Iterator[tuple[str, Ref, Ref]]:
    """The copies that name their source."""
    for ref, body in snapshot.everything():
        labels = body["metadata"].get("labels") or {}
        meta = snapshot.meta(ref) if HNC_INHERITED_FROM in labels and MANAGED not in labels else None
        if meta and meta.labels[HNC_INHERITED_FROM]:
            yield "HNC", ref._replace(namespace=meta.labels[HNC_INHERITED_FROM]), ref
    for ref, meta in survey.metas(snapshot).items():
        reflected = reflector.reflects(meta) if ref.resource in reflector.RESOURCES else None
        if reflected and reflected[0] and HNC_INHERITED_FROM not in meta.labels:
            yield Copier.REFLECTOR, Ref(ref.resource, *reflected), ref
    yield from ((Copier.REPLICATOR, pull.source, pull.target) for pull in survey.pulls(snapshot))


def _due(snapshot: MemorySnapshot) -> Iterator[tuple[str, Ref, Ref]]:
    """The copies that a rule asks for. Only Reflector leaves an object alone that is there already."""
    metas, known = survey.metas(snapshot), snapshot.derive(survey.known_namespaces)
    for tool in Copier:
        for rule, copies in survey.pushes(snapshot, tool):
            for copy in copies:
                may_exist = copy.namespace in known or not snapshot.stored
                if may_exist and not (tool is Copier.REFLECTOR and copy in metas):
                    yield tool, rule.source, copy


def _open_rules(way: Way, snapshot: MemorySnapshot) -> Iterator[Crossing]:
    """Each source that can reach namespaces which nobody has named."""
    for rule in snapshot.derive(survey.copy_rules):
        if (rule.tool is Copier.REFLECTOR) != (way is MAY_REFLECT):
            continue
        for by, detail, refusal in openings_of(snapshot, rule):
            receivers = whole_namespace(detail if by is OpenBy.PATTERN else "*")
            detail = detail if way is MAY_REFLECT else f"{rule.tool}: {detail}"
            yield Crossing(way, rule.source, receivers, (), refusal, refusal.outcome, detail)


FOREIGN = (
    Finder(USE, uses, inputs_of_uses),
    Finder(ACCESS, outside_access, lambda settings: [RoleBinding.resource]),
    Finder(OPENING, openings, lambda settings: [NetworkPolicy.resource]),
    Finder(FOREIGN_COPY, _copies, lambda settings: survey.RESOURCES),
    Finder(MAY_REFLECT, partial(_open_rules, MAY_REFLECT)),
    Finder(MAY_COPY, partial(_open_rules, MAY_COPY)),
)
