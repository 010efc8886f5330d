"""Mutates and validates ScopedInstalls, Approvals and InstallPolicies."""

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.authz.authors import require_needs
from hedgerow.authz.hosts import require_address
from hedgerow.authz.installs import may_approve
from hedgerow.authz.namespaces import is_reliable
from hedgerow.authz.review import Denied, Review
from hedgerow.kube.objects import Ref


async def validate_install(install: ScopedInstall, review: Review) -> None:
    if address := install.spec.source.address:
        require_address(address, review.cluster.settings.install.allowed_hosts)
    await require_needs(install, review)


async def validate_approval(approval: Approval, review: Review) -> None:
    spec, namespace = approval.spec, approval.metadata.namespace
    if spec.decision == "Deny" or review.username in review.cluster.settings.restorers:
        return
    await review.catch_up_on(Ref(ScopedInstall.resource, namespace))
    await review.until_current(InstallPolicy.resource)
    install = review.cluster.get(ScopedInstall, namespace, spec.install)
    if install is None:
        raise Denied(f"there is no ScopedInstall {spec.install} in {namespace}. Create it first, and read its plan.")
    await require_needs(approval, review)
    may_approve(review.cluster, install, review.username).require()


async def validate_policy(policy: InstallPolicy, review: Review) -> None:
    """A tenant who can change the label could leave the policy."""
    is_reliable(review.cluster.settings, policy.spec.namespaces, "spec.namespaces").require()
