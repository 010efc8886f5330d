"""What crosses without Hedgerow: through other tools, or by what Kubernetes' own objects name."""

from collections.abc import Iterator

from hedgerow.analysis import reflector
from hedgerow.api.labels import HNC_INHERITED_FROM, MANAGED, REFLECTOR_PREFIX, REFLECTS
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.paths import At
from hedgerow.api.selectors import Selector
from hedgerow.authz.namespaces import is_protected
from hedgerow.features.contract import Finder
from hedgerow.features.network.crossings import OPENING, openings
from hedgerow.features.tree.crossings import ACCESS, outside_access
from hedgerow.features.uses.crossings import USE, inputs_of_uses, uses
from hedgerow.kube.objects import Meta, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.decision import Decision, deny, unknown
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

ALLOWED_AT: At = ("metadata", "annotations", f"{REFLECTOR_PREFIX}reflection-allowed")
NAMESPACES_AT: At = ("metadata", "annotations", f"{REFLECTOR_PREFIX}reflection-allowed-namespaces")
SELECTOR_AT: At = ("metadata", "annotations", f"{REFLECTOR_PREFIX}reflection-allowed-namespaces-selector")

_SHARE = "Name the receivers, or share it with an Export and Imports; `hedgerow convert` writes them."
_NOT_OURS_TO_SAY = unknown("Another tool decides on this copy.")


def _copies(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    """The detail is the tool. One that Hedgerow has taken over is Hedgerow's."""
    for ref, body in snapshot.everything():
        labels, annotations = (body["metadata"].get(part) or {} for part in ("labels", "annotations"))
        is_marked = MANAGED not in labels and (HNC_INHERITED_FROM in labels or REFLECTS in annotations)
        meta = snapshot.meta(ref) if is_marked else None
        if meta is None:
            continue
        reflected = reflector.reflects(meta) if ref.resource in reflector.RESOURCES else None
        if ancestor := meta.labels.get(HNC_INHERITED_FROM):
            yield Crossing(FOREIGN_COPY, ref._replace(namespace=ancestor), ref, (), _NOT_OURS_TO_SAY, detail="HNC")
        elif reflected and reflected[0]:
            yield Crossing(FOREIGN_COPY, Ref(ref.resource, *reflected), ref, (), _NOT_OURS_TO_SAY, detail="Reflector")


def _open_to_reflector(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    """Each source that namespaces which its owner has not named can reflect."""
    for ref, _ in snapshot.everything(*reflector.RESOURCES):
        meta = snapshot.meta(ref)
        for at, detail, receivers, refusal in _openings(snapshot, meta) if meta else ():
            yield Crossing(MAY_REFLECT, ref, whole_namespace(receivers), (), refusal, refusal.outcome, detail, at=at)


def _openings(snapshot: MemorySnapshot, source: Meta) -> Iterator[tuple[At, str, str, Decision]]:
    try:
        audience = reflector.allowed(source)
    except ValueError as error:
        yield NAMESPACES_AT, "unclear", "*", deny(f"Who may reflect it is unclear: {error}.", _SHARE)
        return
    if audience is None:
        return
    if audience.is_everyone:
        yield ALLOWED_AT, "all", "*", deny("Any namespace may reflect it, and so read it.", _SHARE)
        return
    for pattern in audience.patterns:
        if pattern not in audience.names:
            yield NAMESPACES_AT, pattern, pattern, deny(f"Any namespace named to fit {pattern} may reflect it.", _SHARE)
    for key, refusal in unprotected_labels(snapshot, audience.selector or Selector()):
        yield SELECTOR_AT, key, "*", refusal


def unprotected_labels(snapshot: MemorySnapshot, selector: Selector) -> Iterator[tuple[str, Decision]]:
    fix = "Have it added to the chart's protectedLabels, or list names."
    if not snapshot.settings_are_known:
        fix += " If it is protected, pass the chart's values with --values."
    for key in sorted(selector.keys):
        if not is_protected(key, snapshot.settings):
            yield key, deny(f"It chooses namespaces by {key}, which whoever may label a namespace can set.", fix)


FOREIGN = (
    Finder(USE, uses, inputs_of_uses),
    Finder(ACCESS, outside_access, lambda settings: [RoleBinding.resource]),
    Finder(OPENING, openings, lambda settings: [NetworkPolicy.resource]),
    Finder(FOREIGN_COPY, _copies, lambda settings: reflector.RESOURCES),
    Finder(MAY_REFLECT, _open_to_reflector, lambda settings: reflector.RESOURCES),
)
