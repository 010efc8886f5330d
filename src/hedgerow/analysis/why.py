"""`hedgerow why`: traces the consent behind one object, using only what the caller may read."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.analysis.crossings import crossings, ways_of
from hedgerow.api.kind import AUTHOR_AUTHORIZED, Kind
from hedgerow.features import registry
from hedgerow.features.contract import Feature
from hedgerow.features.trace import Explanation, Question, Step, Trace, ancestors, namespace_meta, status_traces
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError
from hedgerow.kube.lease import LEASES, RENEWALS_A_LIFE
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.crossing import Crossing, whole_namespace
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import UndecodableError


class Answer(NamedTuple):
    headline: str
    traces: list[Trace]
    is_healthy: bool
    imports: tuple[Json, ...] = ()  # each would bring the object, which is missing

    def as_json(self) -> Json:
        traces = [{"title": trace.title, "links": [step.as_json() for step in trace.steps]} for trace in self.traces]
        return {"headline": self.headline, "fine": self.is_healthy, "chains": traces, "imports": list(self.imports)}


def explain(snapshot: MemorySnapshot, ref: Ref, namespace: str) -> Answer:
    """`namespace` is the caller's, also for a cluster-scoped object."""
    if not snapshot.settings_are_known:  # it may be shared, for all the caller knows
        resources = tuple({*snapshot.settings.sharing.resources, ref.resource})
        snapshot.settings = replace(snapshot.settings, sharing=replace(snapshot.settings.sharing, resources=resources))
    meta, readable = snapshot.meta(ref), snapshot.may_read(ref)
    try:
        headline, traces = _explained(snapshot, ref, meta, namespace)
    except UndecodableError as error:
        return Answer(f"{ref} cannot be explained.", [Trace("What it depends on", [Step(None, str(error))])], False)
    held = Origin.of(meta) if meta else None
    if not readable:
        headline = f"You may not read {ref}."
    elif meta is None:
        headline = f"{ref} does not exist."
    elif held and not headline:
        headline = f"{ref} is a copy of {held.source}."
    elif not headline:
        headline = f"{ref} exists{'' if traces else ', and crosses nothing that you may see'}."
    return Answer(headline, traces, meta is not None and not any(trace.is_broken for trace in traces))


def _explained(snapshot: MemorySnapshot, ref: Ref, meta: Meta | None, namespace: str) -> tuple[str, list[Trace]]:
    """With a headline, if a feature has its own for that object."""
    if kind := registry.kinds_by_resource().get(ref.resource):
        found = snapshot.get(kind, ref.namespace, ref.name)
        handlers = registry.handlers_of(registry.wirings_of(snapshot.settings)).get(kind)
        explain_kind = handlers.explain if handlers else status_traces
        return "", [*explain_kind(snapshot, found), *_lost_author(found)] if found else []
    home = whole_namespace(ref.namespace)
    if ref.namespace and snapshot.may_read(home) and not snapshot.meta(home):
        return "", [Trace("Its namespace", [Step(False, f"There is no namespace {ref.namespace}.", "Check -n.")])]
    held = Origin.of(meta) if meta else None
    asked = Question(ref, meta, held, _sources_above(snapshot, ref, held) if held or not meta else [], namespace)
    # Also those that are off: the caller may not be able to read which are on.
    parts = [(feature.explain or partial(_by_crossings, feature))(snapshot, asked) for feature in registry.FEATURES]
    parts = [part for part in parts if part.headline] or parts
    return parts[0].headline, _joined(parts, asked)


def _sources_above(snapshot: MemorySnapshot, ref: Ref, held: Origin | None) -> list[Ref]:
    above = reversed(ancestors(snapshot, namespace_meta(snapshot, ref.namespace))) if ref.namespace else ()
    source_names = {held.namespace: held.source.partition("/")[2]} if held else {}
    return [Ref(ref.resource, ancestor, source_names.get(ancestor, ref.name)) for ancestor in above]


def _joined(parts: Sequence[Explanation], asked: Question) -> list[Trace]:
    incoming = [trace for part in parts for trace in part.incoming]
    for source in asked.sources_above:
        incoming += next(filter(None, (part.from_above.get(source) for part in parts)), ())
    unbroken = [trace for trace in incoming if not trace.is_broken]
    if asked.meta:  # one unbroken trace explains an object that exists
        is_accounted_for, incoming = bool(incoming), unbroken or incoming
    else:
        is_accounted_for = len(unbroken) < len(incoming)
    otherwise = [] if is_accounted_for else [trace for part in parts for trace in part.otherwise]
    return [*incoming, *otherwise, *(trace for part in parts for trace in part.outgoing)]


def _by_crossings(feature: Feature, snapshot: MemorySnapshot, asked: Question) -> Explanation:
    """For a feature that has no explanation of its own."""
    ways = ways_of(feature) if feature.is_on(snapshot.settings) else set()
    found = crossings(snapshot, ways.__contains__)
    return Explanation(
        incoming=[_trace_of(crossing) for crossing in found if crossing.target == asked.ref],
        outgoing=[_trace_of(crossing) for crossing in found if crossing.source == asked.ref],
    )


def _trace_of(crossing: Crossing) -> Trace:
    because, consents = crossing.because, " and ".join(map(str, crossing.consents))
    if because.allowed:
        steps = [Step(True, f"It has the consent of {consents}." if consents else "It takes no consent.")]
    else:
        steps = [Step(False if because.denied else None, because.message, because.fix)]
    if crossing.outcome.message and crossing.outcome != because.outcome:
        steps.append(Step(False, f"{crossing.outcome.reason}: {crossing.outcome.message}"))
    return Trace(f"As a {crossing.way.noun} from {crossing.source} to {crossing.target}", steps)


def _lost_author(consent: Kind) -> Iterator[Trace]:
    """Only as a note: if the consent is frozen or suspended for it, another step is broken already."""
    if consent.author_lost_access and (condition := consent.status.condition(AUTHOR_AUTHORIZED)):
        yield Trace("Its author", [Step(None, condition.message)])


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
