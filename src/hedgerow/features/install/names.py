"""Resolves the resources that an install and its policies name, as kubectl would."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from hedgerow.api.install import InstallPolicySpec, ScopedInstallSpec
from hedgerow.features.install.plan import Surroundings
from hedgerow.kube.discovery import Discovery
from hedgerow.kube.errors import NotServed
from hedgerow.kube.objects import CRDS, Ref, Served
from hedgerow.model.kinds import mistyped, no_such_resource, resources_called, unserved
from hedgerow.model.manifests import BundleObject, defined_kinds, is_crd, ref_in
from hedgerow.model.problem import invalid


async def with_resources_resolved(
    discovery: Discovery, now: Surroundings, items: Sequence[BundleObject] | None
) -> Surroundings:
    """Raises `Problem` for a name in the spec that neither the cluster nor the bundle's `items` can have."""
    spec = now.spec
    by_policies = (name for _, each in now.policies for name in (*each.retain, *(each.allowed_resources or ())))
    with suppress(NotServed):  # as they are usually written, which needs no request
        for name in {*spec.named_resources, *by_policies}:
            await discovery.resolve(name)
        return now
    served = [*await discovery.everything(), *_defined_by(items or ())]
    if faulty := (mistyped if items is None else unserved)(spec.named_resources, served):
        raise invalid(f"Nothing is written or deleted, as {no_such_resource(faulty[0])}")
    ignored = (
        replace(each, resource=resource)
        for each in spec.ignore_drift
        for resource in resources_called([each.resource], served)
    )
    retain, recreate = (resources_called(each, served) for each in (spec.retain, spec.recreate))
    return now._replace(
        spec=replace(spec, retain=retain, recreate=recreate, ignore_drift=tuple(ignored)),
        policies=[(name, _resolved(each, served)) for name, each in now.policies],
    )


def _defined_by(items: Sequence[BundleObject]) -> list[Served]:
    kinds = defined_kinds([item.body for item in items if item.ref.resource == CRDS]).values()
    return [
        Served(ref_in(kind, "", "").resource, kind.namespaced, True, (kind.plural, kind.kind.lower())) for kind in kinds
    ]


def _resolved(policy: InstallPolicySpec, served: Sequence[Served]) -> InstallPolicySpec:
    """A name without a group allows only the resource that kubectl would choose, and not a namesake in a bundle."""
    allowed = policy.allowed_resources and tuple(
        resources_called([resource], served)[0] for resource in policy.allowed_resources
    )
    return replace(policy, retain=resources_called(policy.retain, served), allowed_resources=allowed)


async def without_others_crds(
    discovery: Discovery, spec: ScopedInstallSpec, items: list[BundleObject], is_others: Callable[[Ref], bool]
) -> list[BundleObject]:
    """A CRD of crds/ is only ever created. Once it is served, an account that may not touch it can do without."""
    crds = [item for item in items if item.role == "crd" and is_crd(item.body) and is_others(item.ref)]
    defined = {} if spec.upgrade_crds else {item.ref: defined_kinds([item.body]) for item in crds}
    served = await discovery.kinds({version for kinds in defined.values() for version, _ in kinds})
    return [item for item in items if served.keys().isdisjoint(defined.get(item.ref, ()))]
