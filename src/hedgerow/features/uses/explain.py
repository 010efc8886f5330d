"""What one object uses that does not belong to its namespace, and on whose word."""

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.labels import USABLE_HOSTS, USABLE_OBJECTS
from hedgerow.api.paths import spelled
from hedgerow.api.uses import EVERY, HOSTNAMES, SERVICES, VOLUMES
from hedgerow.authz.cluster_exports import listed_in
from hedgerow.authz.uses import is_listed
from hedgerow.features.trace import Explanation, Question, Step, Trace, hidden, namespace_meta
from hedgerow.features.uses.crossings import consents_to, judged, uses_of
from hedgerow.kube.objects import Ref
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.uses import Use, guarded


def explain_object(snapshot: MemorySnapshot, asked: Question) -> Explanation:
    body = snapshot.raw(asked.ref) if asked.meta and not asked.held else None
    uses = uses_of(snapshot, asked.ref, body) if body else []
    steps = ((use, _step(snapshot, asked.ref.namespace, use)) for use in uses)
    titled = ((f"It uses {use.resource}/{use.name}{use.path}, in {spelled(use.at)}", step) for use, step in steps)
    return Explanation(outgoing=[Trace(title, [step]) for title, step in titled if step])


def _step(snapshot: MemorySnapshot, namespace: str, use: Use) -> Step | None:
    if snapshot.settings_are_known and use.resource not in guarded(snapshot.settings):
        return None
    if not snapshot.may_read(Ref(ClusterExport.resource)):
        return _by_annotation(snapshot, namespace, use)
    decision = judged(snapshot, namespace, use)
    if decision is None:
        return None
    if not decision.allowed:
        return Step(False, decision.message, decision.fix)
    consents = " and ".join(map(str, consents_to(decision)))
    return Step(
        True,
        f"It has the consent of {consents}."
        if consents
        else "It is this tree's, open to all, or kept under a frozen consent.",
    )


def _by_annotation(snapshot: MemorySnapshot, namespace: str, use: Use) -> Step | None:
    """For a tenant, who can read what the operator has decided, and not what from."""
    here = namespace_meta(snapshot, namespace)
    if use.resource in (SERVICES, VOLUMES):
        return hidden(f"whose {use.resource} that names")
    annotation = USABLE_HOSTS if use.resource == HOSTNAMES else USABLE_OBJECTS
    listed = listed_in(here, annotation)
    is_offered = not listed.isdisjoint(f"{use.resource}/{name}" for name in (use.name, EVERY))
    if is_offered or is_listed(snapshot, here, listed, use):
        return Step(True, f"The annotation {annotation} of {namespace} lists it.")
    fix = "If it is another tree's, the object has an Event HostCollision." if use.resource == HOSTNAMES else ""
    # The operator lists only what takes consent, so any other entry for that resource shows that it does.
    has_others = any(use.resource == HOSTNAMES or entry.startswith(f"{use.resource}/") for entry in listed)
    if not (snapshot.settings_are_known or has_others):
        message = f"It needs no consent unless the cluster restricts {use.resource}."
        return Step(None, f"{message} You may not read whether it does, and {namespace} shows no sign of that.", fix)
    return Step(None, f"The annotation {annotation} of {namespace} does not list it.", fix)
