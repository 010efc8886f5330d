"""Which bundles belong in a namespace: its own, and the global ones that select it; and which in the cluster scope."""

from collections.abc import Iterator

from hedgerow.api.kind import Reason
from hedgerow.api.settings import Settings
from hedgerow.api.trust import GlobalBundle, GlobalTarget, NamespacedBundle
from hedgerow.authz.bundles import bundle_reaches, may_create_bundle_target
from hedgerow.features.trust.bundles import Output, global_output, namespaced_output, why_not_writable
from hedgerow.features.trust.published import TARGET_RESOURCES, written_by
from hedgerow.features.trust.sources import FEATURE
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot


def plan(view: Snapshot, namespace: Namespace) -> Iterator[DesiredObject]:
    here = namespace.metadata
    for bundle in view.all(NamespacedBundle, here.name):
        output = view.derive_soon(namespaced_output, here.name, bundle.metadata.name)
        if isinstance(output, Outcome):
            yield from _kept_meanwhile(view, bundle, output)
        elif output:
            yield from _targets(view, output, here.name)
            yield from _kept_until_replaced(view, output, here.name)
    is_home = here.name == view.settings.trust.namespace
    for name, target, sources in view.derive(_global_targets):
        reached = bundle_reaches(target, here)
        selected = target is not None and bool(target.objects) and reached.allowed
        if (selected or is_home) and (output := view.derive(global_output, name)):
            if selected:  # its source is never its target, or the output would take the source's place
                targets = _targets(view, output._replace(because=output.because & reached), here.name)
                yield from (target for target in targets if target.target not in sources)
            if is_home and output.record:
                yield _desired(output, *output.record, consents=())


def plan_cluster(view: Snapshot) -> Iterator[DesiredObject]:
    """The ClusterTrustBundles."""
    for name, target, _ in view.derive(_global_targets):
        output = view.derive(global_output, name) if target and target.cluster_trust_bundle else None
        if output and output.cluster_target:
            ref, content = output.cluster_target
            # What Pods mount stays while there is nothing to replace it, also under a name that the spec no longer has.
            kept = written_by(view, output.origin, [ref.resource], "") if isinstance(content, Outcome) else []
            yield from (_desired(output, each, content, (output.bundle,)) for each in sorted({ref, *kept}))


def _kept_meanwhile(view: Snapshot, bundle: NamespacedBundle, why: Outcome) -> Iterator[DesiredObject]:
    origin, namespace = Origin(FEATURE, bundle.ref.path), bundle.metadata.namespace
    for resource in bundle.spec.target.objects:
        yield DesiredObject(Ref(resource, namespace), (bundle.ref,), problem=why)
    for ref in written_by(view, origin, writable_resources(view.settings), namespace):
        yield DesiredObject(ref, (bundle.ref,), origin, problem=why)


def _kept_until_replaced(view: Snapshot, output: Output, namespace: str) -> Iterator[DesiredObject]:
    """A target of the kind that the spec no longer has. It alone knows the last good and the retained certificates."""
    wanted = [Ref(resource, namespace, name) for resource, (name, _) in output.targets.items()]
    if wanted and not any(_is_there(view, output, each) for each in wanted):
        others = [resource for resource in writable_resources(view.settings) if resource not in output.targets]
        for ref in written_by(view, output.origin, others, namespace):
            why = Outcome(Reason.WAITING, f"{ref} stays as it is until {wanted[0]} is written.")
            yield _desired(output, ref, why, (output.bundle,))


def writable_resources(settings: Settings) -> tuple[str, ...]:
    return TARGET_RESOURCES if settings.trust.secret_targets else TARGET_RESOURCES[:1]


def _global_targets(view: Snapshot) -> list[tuple[str, GlobalTarget | None, set[Ref]]]:
    """Each GlobalBundle's name and target, and the objects that it names as sources."""
    bundles = view.all(GlobalBundle)
    return sorted(
        (bundle.metadata.name, bundle.spec.target, named_sources(view.settings, bundle)) for bundle in bundles
    )


def named_sources(settings: Settings, bundle: GlobalBundle) -> set[Ref]:
    chosen = filter(None, (source.objects for source in bundle.spec.sources))
    return {Ref(resource, settings.trust.namespace, each.name) for resource, each in chosen if each.name}


def _targets(view: Snapshot, output: Output, namespace: str) -> Iterator[DesiredObject]:
    consents = (output.bundle,)
    for resource, (name, content) in output.targets.items():
        target = Ref(resource, namespace, name)
        if isinstance(content, Outcome) and why_not_writable(resource, view.settings.trust.secret_targets):
            yield DesiredObject(target, consents, problem=content)
            continue
        if (decision := may_create_bundle_target(view, namespace)).denied and not _is_there(view, output, target):
            yield from [DesiredObject(target, consents, problem=decision.outcome)] if output.record is None else []
            continue
        names = {name}
        # A NamespacedBundle's target is its only record, so an old name is kept until the new one exists.
        if isinstance(content, Outcome) or (output.record is None and not _is_there(view, output, target)):
            # The last good output stays, also under a name that the target no longer has.
            names.update(each.name for each in written_by(view, output.origin, [resource], namespace))
        yield from (_desired(output, target._replace(name=name), content, consents) for name in sorted(names))


def _is_there(view: Snapshot, output: Output, target: Ref) -> bool:
    return (meta := view.meta(target)) is not None and Origin.of(meta) == output.origin


def _desired(output: Output, target: Ref, content: Content | Outcome, consents: tuple[Ref, ...]) -> DesiredObject:
    if isinstance(content, Outcome):
        return DesiredObject(target, consents, output.origin, problem=content)
    return DesiredObject(target, consents, output.origin, content, because=output.because)
