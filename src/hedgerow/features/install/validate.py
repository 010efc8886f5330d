"""Mutates and validates ScopedInstalls, Approvals and InstallPolicies."""

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.api.labels import AUTHOR, MAY_APPROVE
from hedgerow.authz.hosts import require_address
from hedgerow.authz.installs import may_approve, policies_for
from hedgerow.authz.namespaces import is_reliable
from hedgerow.authz.rbac import Permission
from hedgerow.authz.review import Denied, Review
from hedgerow.kube.objects import Json, Ref

_APPROVE = Permission.on("approve", Ref(ScopedInstall.resource))


async def stamp(written: ScopedInstall | Approval, review: Review) -> Json | None:
    """Records the author and whether they may approve, for policies that are created later."""
    if review.username in review.cluster.settings.restorers and AUTHOR in written.metadata.annotations:
        return None
    stamps = {AUTHOR: review.username}
    if isinstance(written, Approval):
        stamps[MAY_APPROVE] = str(await review.may(_APPROVE)).lower()
    return {"metadata": {"annotations": written.metadata.annotations | stamps}}


async def validate_install(install: ScopedInstall, review: Review) -> None:
    if address := install.spec.source.address:
        require_address(address, review.cluster.settings.install.allowed_hosts)
    await review.require_account(install.metadata.namespace, install.spec.service_account_name)


async def validate_approval(approval: Approval, review: Review) -> None:
    spec, namespace = approval.spec, approval.metadata.namespace
    if spec.decision == "Deny" or review.username in review.cluster.settings.restorers:
        return
    install = await review.fetch(Ref(ScopedInstall.resource, namespace, spec.install))
    if install is None:
        raise Denied(f"there is no ScopedInstall {spec.install} in {namespace}. Create it first, and read its plan.")
    await review.require_account(namespace, install["spec"]["serviceAccountName"])
    policies = policies_for(review.cluster, namespace)
    is_manual = any(policy.approval == "Manual" for _, policy in policies)
    if is_manual or install["status"].get("plan", {}).get("needsApproveVerb"):
        await review.require(_APPROVE, to="give an approval that an InstallPolicy demands")
    may_approve(policies, review.username, install["metadata"].get("annotations", {}).get(AUTHOR, "")).require()


async def validate_policy(policy: InstallPolicy, review: Review) -> None:
    """A tenant who can change the label could leave the policy."""
    is_reliable(review.cluster.settings, policy.spec.namespaces, "spec.namespaces").require()
