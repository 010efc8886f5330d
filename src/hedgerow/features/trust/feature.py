"""Declares trust bundles."""

from hedgerow.api.settings import ClusterTrustBundles, Settings
from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES, GlobalBundle, NamespacedBundle
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.features.contract import Copies, Feature, Finder, Handlers, OperatorRule, Rbac, Templated, Wiring
from hedgerow.features.trust.crossings import BUNDLE, bundle_behind, included_bundles
from hedgerow.features.trust.explain import explain_object
from hedgerow.features.trust.plan import plan, plan_cluster, writable_resources
from hedgerow.features.trust.sources import FEATURE
from hedgerow.features.trust.status import bundle_status, new_warnings
from hedgerow.features.trust.validate import validate_bundle
from hedgerow.kube.objects import Namespace, Object
from hedgerow.model.planners import CopyPlanner, StatusPlanner

_SOURCES = ("configmaps", "secrets")


def _wiring(settings: Settings) -> Wiring:
    # A confined operator reads no GlobalBundle, and nothing else that is cluster-scoped.
    allowed = ClusterTrustBundles() if settings.confined else settings.trust.cluster_trust_bundles
    watched, written, policies = [*_SOURCES], [*writable_resources(settings)], ["hedgerow-copies"]
    if allowed.sources or allowed.targets:
        watched.append(CLUSTER_TRUST_BUNDLES)
    if allowed.targets:
        written.append(CLUSTER_TRUST_BUNDLES)
        policies.append("hedgerow-operator-trust")
    inputs = (Namespace.resource, NamespacedBundle.resource, GlobalBundle.resource, *watched)
    handlers = Handlers(validate_bundle, StatusPlanner(bundle_status, inputs, lambda ref: ref.namespace, new_warnings))
    in_cluster_scope = plan_cluster if allowed.targets else None
    return Wiring(
        watches=dict.fromkeys(watched, Object),
        handlers={NamespacedBundle: handlers, GlobalBundle: handlers},
        planners=(CopyPlanner(FEATURE, written, inputs, may_withdraw, plan, plan_cluster=in_cluster_scope),),
        policies=policies,
    )


TRUST = Feature(
    name="trust",
    on_when=("trust.enabled",),
    kinds=(NamespacedBundle, GlobalBundle),
    crossings=(Copies(FEATURE, BUNDLE, Templated("trustResources"), bundle_behind), Finder(BUNDLE, included_bundles)),
    rbac=Rbac(
        [OperatorRule("secrets", "get list watch"), Templated("clusterTrustBundleRules")],
        view=[NamespacedBundle],
        edit=[NamespacedBundle],
    ),
    wiring=_wiring,
    runtime="hedgerow.features.trust.runtime:TRUST",
    runs_confined=True,
    explain=explain_object,
)
