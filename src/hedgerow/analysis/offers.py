"""For `hedgerow why`: the Exports that already offer a missing object, and the Import that would accept each."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from hedgerow.analysis.why import Answer
from hedgerow.api.labels import API_VERSION
from hedgerow.api.sharing import Export, Import
from hedgerow.authz.exports import Route, export_reaches, may_pass_on
from hedgerow.features.sharing.explain import imports_into, unaccepted
from hedgerow.features.trace import Step, Trace, ancestors, named, namespace_meta, status_step
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import UndecodableError

MOST_OWNERS = 200  # namespaces that are searched one by one, for a caller who may not list Exports cluster-wide
MOST_OFFERS = 5
_LONGEST_STEM = 240  # of an Import's name, which leaves room for a number


class _Offer(NamedTuple):
    export: Export
    step: Step
    rename: bool = False


def is_missing(snapshot: MemorySnapshot, ref: Ref) -> bool:
    return bool(ref.namespace) and snapshot.may_read(ref) and snapshot.meta(ref) is None


def with_offers(
    answer: Answer, target: Ref, owners: Collection[str], own: Collection[str], snapshot: MemorySnapshot
) -> Answer:
    """It searches the `owners` that the caller named, those that Imports name, the ancestors and the caller's `own`."""
    with suppress(UndecodableError):  # the answer says so already, if it matters
        here = namespace_meta(snapshot, target.namespace)
        offers = list(_offers(snapshot, target, here, _readable_exports(snapshot, target, here, owners, own)))
        # Anyone can export to everyone, so those that name this namespace come first.
        offers.sort(key=lambda each: (not each.step.ok, here.name not in each.export.spec.to.names, each.export.ref))
        no_import = unaccepted(snapshot, target, None)
        if not offers:
            steps = [_searched(snapshot, target, each) for each in dict.fromkeys(owners)]
            if not steps and no_import in answer.traces and not snapshot.may_read(Ref(Export.resource)):
                steps = [Step(None, "You may not list Exports in every namespace.", "Name one to search with --from.")]
            return answer._replace(traces=[*answer.traces, Trace("Offered", steps)]) if steps else answer
        shown, rest = offers[:MOST_OFFERS], len(offers) - MOST_OFFERS
        steps = [step for each in shown for step in (each.step, *_not_ready(each.export))]
        steps += [Step(None, f"There are {rest} more.")] if rest > 0 else []
        mended = no_import._replace(
            steps=[each._replace(fix="Apply an Import from below.") for each in no_import.steps]
        )
        traces = [mended if each == no_import and each.is_broken else each for each in answer.traces]
        imports = [_import(snapshot, target, each) for each in shown]
        return answer._replace(traces=[*traces, Trace("Offered", steps)], imports=tuple(imports))
    return answer


def _searched(snapshot: MemorySnapshot, target: Ref, owner: str) -> Step:
    """For a namespace in which no offer was found."""
    if snapshot.may_read(Ref(Export.resource, owner)):
        return Step(None, f"No Export in {owner} offers it, other than any that an Import already accepts.")
    command = f"hedgerow why {target.resource}/{target.name} -n {target.namespace}"
    return Step(None, f"You may not list the Exports in {owner}.", f"Someone who may read both sides runs: {command}")


def _readable_exports(
    snapshot: MemorySnapshot, target: Ref, here: Meta, owners: Collection[str], own: Collection[str]
) -> list[Export]:
    if not snapshot.may_read(Ref(Export.resource)):
        known = (*(each.spec.from_ for each in snapshot.all(Import, here.name)), *ancestors(snapshot, here))
        for owner in list(dict.fromkeys((*owners, *known, *own)))[:MOST_OWNERS]:
            if not snapshot.may_read(Ref(Export.resource, owner)):
                snapshot.raw(Ref(Export.resource, owner, target.name))  # a grant may be for that one name
    return snapshot.every(Export)


def _offers(snapshot: MemorySnapshot, target: Ref, here: Meta, exports: list[Export]) -> Iterator[_Offer]:
    accepted = [each.spec for each in imports_into(snapshot, here, target.resource)]
    for export in exports:
        spec, (_, owner, name) = export.spec, export.ref
        if (
            spec.resource != target.resource
            or owner == here.name
            or (spec.name and target.name not in (spec.name, name))
        ):
            continue
        source = Ref(spec.resource, owner, spec.name or target.name)
        brought = (each.as_ or source.name for each in accepted if each.from_ == owner and each.export in (None, name))
        if target.name in brought or not export_reaches(snapshot, export.ref, here, Route.IMPORT).allowed:
            continue
        meta = snapshot.meta(source)
        if meta and may_pass_on(source, meta).denied:
            continue
        listed = ", ".join(each.target for each in spec.keys)
        keys = f", with the key{'s' * (len(spec.keys) > 1)} {listed}" if listed else ""
        text = f"{named(export)} offers {source} to {here.name}{keys}"
        if spec.selector is None:
            yield _Offer(export, Step(True, f"{text}."), rename=source.name != target.name)
        elif meta and spec.selector.matches(meta.labels):
            yield _Offer(export, Step(True, f"{text}. Its Import also brings all else that it selects."))
        elif not snapshot.may_read(source):
            yield _Offer(export, Step(None, f"{text}, if its selector matches. You may not read that."))


def _not_ready(export: Export) -> list[Step]:
    return [] if (said := status_step(export)).ok else [Step(None, said.text)]


def _import(snapshot: MemorySnapshot, target: Ref, offer: _Offer) -> Json:
    """Its name is free, as applying it must not change another Import."""
    _, owner, export = offer.export.ref
    stem = f"{target.name}-from-{owner}"[:_LONGEST_STEM].rstrip("-.")
    plain = [target.name] if snapshot.may_read(Ref(Import.resource, target.namespace, target.name)) else []
    taken = {each.name for each in snapshot.metas(Import.resource, target.namespace)}
    taken |= {each for each in plain if snapshot.meta(Ref(Import.resource, target.namespace, each))}
    numbered = (f"{stem}-{number}" for number in count(2))
    name = next(each for names in (plain, [stem], numbered) for each in names if each not in taken)
    spec = {
        "from": owner,
        "resource": target.resource,
        "export": export,
        **({"as": target.name} if offer.rename else {}),
    }
    metadata = {"name": name, "namespace": target.namespace}
    return {"apiVersion": API_VERSION, "kind": Import.__name__, "metadata": metadata, "spec": spec}
