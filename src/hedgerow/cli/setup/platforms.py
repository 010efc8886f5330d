"""What OpenShift and Rancher ask of an operator, what the cluster serves, and whether tenants can reach its ports."""

from collections.abc import AsyncIterator

from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES
from hedgerow.authz.access import UserInfo
from hedgerow.authz.rbac import on
from hedgerow.cli.setup.checks import Check
from hedgerow.cli.setup.installation import NAME, ClusterFacts, Installation, Platform
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.features.trust.cluster_bundles import HOW_TO_SERVE
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotServed
from hedgerow.kube.objects import Ref

_PROJECT = "field.cattle.io/projectId"


async def platform_checks(client: Client, found: Installation, facts: ClusterFacts) -> AsyncIterator[Check]:
    if Platform.OPENSHIFT in facts.platforms:
        if fixed := sorted({"runAsUser", "fsGroup"} & set(found.pod.get("securityContext", ()))):
            message = f"The Pods set {' and '.join(fixed)}, and OpenShift gives each namespace ids of its own."
            yield Check("openshift", "warning", message, "Leave that out of podSecurityContext. Any id works.")
        else:
            yield Check("openshift", "ok", "The Pods take whichever user id OpenShift assigns.")
    if Platform.RANCHER in facts.platforms and found.settings.tree.enabled:
        verbs = ["updatepsa", *["manage-namespaces"] * (_PROJECT in found.settings.tree.inherit_annotations)]
        if await LiveAuthorizer(client).missing(UserInfo(found.user), on(Ref("projects.management.cattle.io"), *verbs)):
            message = "Rancher's webhook will refuse a child namespace that inherits Pod Security labels or a project."
            yield Check("rancher", "failed", message, "Set rancher=true.")
        else:
            yield Check("rancher", "ok", "The operator holds what Rancher's webhook demands.")
    trust = found.settings.trust
    if trust.enabled and (trust.cluster_trust_bundles.sources or trust.cluster_trust_bundles.targets):
        yield await _cluster_trust_bundles_check(client)
    yield await _ports_check(client, found)


async def _cluster_trust_bundles_check(client: Client) -> Check:
    name = "cluster-trust-bundles"
    try:
        served = await client.discovery.resolve(CLUSTER_TRUST_BUNDLES)
    except NotServed:
        message = "The cluster does not serve ClusterTrustBundles, so GlobalBundles that use one are not Ready."
        return Check(name, "warning", message, f"{HOW_TO_SERVE}, or turn trust.clusterTrustBundles off.")
    return Check(name, "ok", f"The cluster serves them, as {served.api_version}.")


async def _ports_check(client: Client, found: Installation) -> Check:
    policy = await client.get(Ref("networkpolicies.networking.k8s.io", found.namespace, NAME), metadata_only=True)
    is_fenced = policy is not None and not found.pod.get("hostNetwork")
    if found.flag("metrics-auth-port"):
        return Check("ports", "ok", "The metrics need a token, and the webhook answers only the API server.")
    if is_fenced:
        return Check("ports", "ok", "The metrics are closed to tenants, if the CNI enforces policies.")
    return Check("ports", "failed", "Any Pod can read the metrics, which name every team.", "Set metrics.auth=true.")
