"""`hedgerow why`: traces the consent behind one object, using only what the caller may read."""

import asyncio
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.generate import KINDS
from hedgerow.api.kind import AUTHOR_AUTHORIZED, Kind
from hedgerow.features.references.explain import grant_traces, reference_traces
from hedgerow.features.registry import enabled_features, handlers_of
from hedgerow.features.sharing import explain as sharing
from hedgerow.features.trace import Step, Trace, ancestors, namespace_meta, status_traces
from hedgerow.features.tree import explain as tree
from hedgerow.features.trust.explain import bundle_traces
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError
from hedgerow.kube.lease import LEASES, RENEWALS_A_LIFE
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, ResourceQuota
from hedgerow.model.budgets import is_for_budgets
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import UndecodableError

_OWN_KINDS = {kind.resource: kind for kind in KINDS}


class Answer(NamedTuple):
    headline: str
    traces: list[Trace]
    is_healthy: bool
    imports: tuple[Json, ...] = ()  # each would bring the object, which is missing

    def as_json(self) -> Json:
        traces = [{"title": each.title, "links": [step.as_json() for step in each.steps]} for each in self.traces]
        return {"headline": self.headline, "fine": self.is_healthy, "chains": traces, "imports": list(self.imports)}


def explain(snapshot: MemorySnapshot, ref: Ref, namespace: str) -> Answer:
    """`namespace` is the caller's, also for a cluster-scoped object."""
    if not snapshot.settings_are_known:  # it may be shared, for all the caller knows
        resources = tuple({*snapshot.settings.sharing.resources, ref.resource})
        snapshot.settings = replace(snapshot.settings, sharing=replace(snapshot.settings.sharing, resources=resources))
    meta, readable = snapshot.meta(ref), snapshot.may_read(ref)
    try:
        traces = list(_traces(snapshot, ref, meta, namespace))
    except UndecodableError as error:
        return Answer(f"{ref} cannot be explained.", [Trace("What it depends on", [Step(None, str(error))])], False)
    held = Origin.of(meta) if meta else None
    if not readable:
        headline = f"You may not read {ref}."
    elif meta is None:
        headline = f"{ref} does not exist."
    elif _enforces_budgets(ref, meta):
        headline = f"{ref} counts this namespace's use for the budgets over it."
    else:
        headline = (
            f"{ref} is a copy of {held.source}."
            if held
            else f"{ref} exists{'' if traces else ', and crosses nothing that you may see'}."
        )
    return Answer(headline, traces, meta is not None and not any(each.is_broken for each in traces))


def _traces(snapshot: MemorySnapshot, ref: Ref, meta: Meta | None, namespace: str) -> Iterable[Trace]:
    if ref.resource == Namespace.resource:
        return tree.namespace_traces(snapshot, ref.name, namespace)
    if kind := _OWN_KINDS.get(ref.resource):
        found = snapshot.get(kind, ref.namespace, ref.name)
        handlers = handlers_of(enabled_features(snapshot.settings)).get(kind)
        explained = (handlers.explain if handlers else status_traces)(snapshot, found) if found else ()
        return [*explained, *(_lost_author(found) if found else ())]
    if meta and _enforces_budgets(ref, meta):
        return [tree.budgets_trace(meta)]
    home = Ref(Namespace.resource, "", ref.namespace)
    if ref.namespace and snapshot.may_read(home) and not snapshot.meta(home):
        return [Trace("Its namespace", [Step(False, f"There is no namespace {ref.namespace}.", "Check -n.")])]
    return _object_traces(snapshot, ref, meta) if ref.namespace else ()


def _enforces_budgets(ref: Ref, meta: Meta) -> bool:
    return ref.resource == ResourceQuota.resource and is_for_budgets(ResourceQuota(metadata=meta))


def _lost_author(consent: Kind) -> Iterator[Trace]:
    """Only as a note: if the consent is frozen or suspended for it, another step is broken already."""
    if consent.author_lost_access and (condition := consent.status.condition(AUTHOR_AUTHORIZED)):
        yield Trace("Its author", [Step(None, condition.message)])


def _traces_from_above(snapshot: MemorySnapshot, target: Ref, here: Meta, held: Origin | None) -> Iterator[Trace]:
    for ancestor in reversed(ancestors(snapshot, here)):
        name = held.source.partition("/")[2] if held and held.namespace == ancestor else target.name
        source = Ref(target.resource, ancestor, name)
        by_export = list(sharing.descent_traces(snapshot, target, here, source))
        yield from by_export or tree.inheritance_traces(snapshot, target, here, source, held)


def _object_traces(snapshot: MemorySnapshot, ref: Ref, meta: Meta | None) -> Iterator[Trace]:
    here, held = namespace_meta(snapshot, ref.namespace), Origin.of(meta) if meta else None
    may_be_imported = held is None or held.feature not in ("tree", "trust")
    consents = sharing.imports_into(snapshot, here, ref.resource) if may_be_imported else []
    consents = [
        each
        for each in consents
        if sharing.could_bring(snapshot, each, ref) and (held is None or each.spec.from_ == held.namespace)
    ]
    if meta and not held:  # only those that want this very name, and so conflict with it
        consents = [
            each for each in consents if each.spec.as_ or any(copy.name == ref.name for copy in each.status.copies)
        ]
    incoming = [
        *(sharing.import_trace(snapshot, each, here, ref.name) for each in consents),
        *(_traces_from_above(snapshot, ref, here, held) if held or not meta else ()),
        *bundle_traces(snapshot, ref, held),
    ]
    # One unbroken trace explains an existing object, so the broken ones are left out.
    yield from ([each for each in incoming if not each.is_broken] if meta else []) or incoming
    exports = sharing.exports_of(snapshot, ref, meta)
    if not exports and ((held and not incoming) or not (meta or consents or any(each.is_broken for each in incoming))):
        yield sharing.unaccepted(snapshot, ref, held)
    yield from (sharing.export_trace(snapshot, each) for each in exports)
    if meta and not held:
        yield from tree.descendants_trace(snapshot, ref)
        yield from reference_traces(snapshot, ref)
        yield from grant_traces(snapshot, ref)


async def operator_health(client: Client, operator_namespace: str, namespace: str) -> Step:
    """A confined operator keeps its Lease in the namespace that it serves."""
    refused = False
    for ref in (Ref(LEASES, each, "hedgerow") for each in (operator_namespace, namespace)):
        try:
            if lease := await client.get(ref):
                return await _lease_health(client, ref, lease)
        except ApiError as error:
            refused |= error.code == 403 and ref.namespace == operator_namespace
    if refused:
        message = f"You may not read the operator's Lease in {operator_namespace}."
        return Step(None, message, "If it runs elsewhere, give --operator-namespace.")
    fix = "Install the chart, or give --operator-namespace."
    return Step(False, f"No operator has run in {operator_namespace}.", fix)


async def _lease_health(client: Client, ref: Ref, lease: Json) -> Step:
    """Clocks differ, so a Lease that looks old is read again after one renewal period."""
    spec = lease["spec"]
    age = (
        (datetime.now(UTC) - datetime.fromisoformat(spec["renewTime"])).total_seconds() if spec.get("renewTime") else -1
    )
    period = spec.get("leaseDurationSeconds", 0) / RENEWALS_A_LIFE + 1
    alive = bool(spec.get("holderIdentity")) and 0 <= age <= period
    if spec.get("holderIdentity") and not alive:
        await asyncio.sleep(period)
        alive = (await client.get(ref) or lease)["spec"] != spec
    if alive:
        return Step(True, f"The operator is alive: {spec['holderIdentity']} leads.")
    message = f"The operator is not running; it was last seen at {spec.get('renewTime')}."
    return Step(False, message, f"See: kubectl -n {ref.namespace} get pods")
