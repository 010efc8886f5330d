"""Explains a ConfigMap or Secret that a bundle writes."""

from collections.abc import Iterator

from hedgerow.api.trust import GLOBAL_ORIGIN, GlobalBundle, NamespacedBundle
from hedgerow.authz.bundles import bundle_reaches, may_create_bundle_target
from hedgerow.features.trace import (
    Explanation,
    Question,
    Step,
    Trace,
    copy_steps,
    decision_step,
    hidden,
    named,
    status_step,
    trace,
)
from hedgerow.features.trust.plan import named_sources
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot


def explain_object(snapshot: MemorySnapshot, asked: Question) -> Explanation:
    return Explanation(incoming=list(_bundle_traces(snapshot, asked.ref, asked.held)))


def _bundle_traces(snapshot: MemorySnapshot, target: Ref, held: Origin | None) -> Iterator[Trace]:
    if target.resource not in ("configmaps", "secrets"):
        return
    own = snapshot.all(NamespacedBundle, target.namespace)
    bundles: list[NamespacedBundle | GlobalBundle] = [*own, *snapshot.all(GlobalBundle)]
    found = False
    for bundle in bundles:
        written = bundle.spec.target.objects.get(target.resource) if bundle.spec.target else None
        if written and (written.name or bundle.metadata.name) == target.name:
            found = True
            yield trace(f"By {named(bundle)}", _bundle_steps(snapshot, bundle, target))
    if held and held.namespace == GLOBAL_ORIGIN and not found:
        readable = snapshot.may_read(Ref(GlobalBundle.resource))
        steps = [Step(False, f"No {held.source} writes it now.") if readable else hidden("GlobalBundles")]
        yield Trace("By a GlobalBundle", steps)


def _bundle_steps(snapshot: MemorySnapshot, bundle: NamespacedBundle | GlobalBundle, target: Ref) -> Iterator[Step]:
    here = snapshot.get(Namespace, "", target.namespace)
    if (
        isinstance(bundle, GlobalBundle)
        and here
        and (reach := bundle_reaches(bundle.spec.target, here.metadata)).denied
    ):
        yield Step(False, reach.message, reach.fix)
    if isinstance(bundle, GlobalBundle) and target in named_sources(snapshot.settings, bundle):
        yield Step(
            False, f"It is a source of {named(bundle)}, so nothing is written there.", "Name the target otherwise."
        )
    if not snapshot.meta(target) and (allowed := may_create_bundle_target(snapshot, target.namespace)).denied:
        yield decision_step(snapshot, allowed)
    yield Step(True, f"{named(bundle)} has it as its target.")
    if isinstance(bundle, NamespacedBundle):
        yield status_step(bundle)
    source = f"{bundle.metadata.namespace or GLOBAL_ORIGIN}/{bundle.metadata.name}"
    yield from copy_steps(snapshot, target, None, source, bundle)
