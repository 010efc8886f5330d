"""Certificates that reach a namespace from a GlobalBundle."""

from collections.abc import Iterator

from hedgerow.api.labels import GROUP
from hedgerow.api.trust import GLOBAL_ORIGIN, GlobalBundle, NamespacedBundle
from hedgerow.authz.bundles import may_include
from hedgerow.kube.objects import Ref
from hedgerow.model.crossing import Crossing, Way
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot

BUNDLE = Way(
    name="bundle", noun="trust bundle", plural="trust bundles", carries_value=True, breaks_receiver=True, is_ours=True
)


def bundle_behind(target: Ref, origin: Origin) -> Ref:
    namespace, _, name = origin.source.partition("/")
    if namespace == GLOBAL_ORIGIN:
        return Ref(GlobalBundle.resource, "", name)
    return Ref(NamespacedBundle.resource, namespace, name)


def included_bundles(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for bundle in snapshot.every(NamespacedBundle):
        for reference in filter(None, (source.bundle_ref for source in bundle.spec.sources)):
            if reference.group != GROUP:
                continue
            included = Ref(GlobalBundle.resource, "", reference.name)
            decision = may_include(snapshot, reference.name, bundle.metadata.namespace)
            if not decision.denied:
                yield Crossing(BUNDLE, included, bundle.ref, (bundle.ref, included), decision, detail="bundleRef")
