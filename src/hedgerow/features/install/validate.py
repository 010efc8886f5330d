"""Mutates and validates ScopedInstalls, Approvals and InstallPolicies."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.api.labels import MAY_APPROVE, VERB_ONLY
from hedgerow.authz.acts import SATISFIES_POLICY
from hedgerow.authz.authors import require_effects
from hedgerow.authz.hosts import require_address
from hedgerow.authz.installs import is_demanded, may_approve, policies_for, wants_two_people
from hedgerow.authz.namespaces import is_reliable
from hedgerow.authz.review import Denied, Review
from hedgerow.kube.objects import Ref, Served
from hedgerow.model.kinds import mistyped, no_such_resource, unserved

K = TypeVar("K", ScopedInstall, InstallPolicy)


async def validate_install(install: ScopedInstall, review: Review) -> None:
    if address := install.spec.source.address:
        require_address(address, review.cluster.settings.install.allowed_hosts)
    await _check_names(install, review, lambda each: each.spec.named_resources, mistyped)


async def validate_approval(approval: Approval, review: Review) -> None:
    spec, namespace = approval.spec, approval.metadata.namespace
    if spec.decision == "Deny" or await review.is_restore(approval.metadata):
        review.is_judged = True
        return
    await review.catch_up_on(Ref(ScopedInstall.resource, namespace), Ref(Approval.resource, namespace))
    await review.until_current(InstallPolicy.resource)
    install = review.cluster.get(ScopedInstall, namespace, spec.install)
    if install is None:
        raise Denied(f"there is no ScopedInstall {spec.install} in {namespace}. Create it first, and read its plan.")
    await require_effects(approval, review)
    may_approve(review.cluster, install, review.username).require()
    if is_demanded(review.cluster, install) and not await _is_a_second_signature(approval, review):
        await review.require_effect(SATISFIES_POLICY)


async def _is_a_second_signature(approval: Approval, review: Review) -> bool:
    """Whether it can count beside one that satisfies the policy. Anyone may have fed it to a deputy."""
    home = approval.metadata.namespace
    others = (other.metadata for other in review.cluster.all(Approval, home) if other.spec == approval.spec)
    is_awaited = any(other.annotations.get(MAY_APPROVE) == VERB_ONLY for other in others)
    is_wanted = is_awaited or bool(wants_two_people(policies_for(review.cluster, home)))
    return is_wanted and await review.author.as_deputy() is None


async def validate_policy(policy: InstallPolicy, review: Review) -> None:
    """A tenant who can change the label could leave the policy."""
    is_reliable(review.cluster.settings, policy.spec.namespaces, "spec.namespaces").require()
    await _check_names(policy, review, lambda each: each.spec.retain, unserved)
    await _check_names(policy, review, lambda each: each.spec.allowed_resources or (), mistyped)


async def _check_names(
    written: K,
    review: Review,
    names_in: Callable[[K], Sequence[str]],
    faulty: Callable[[Iterable[str], Sequence[Served]], list[str]],
) -> None:
    """Only the new ones, so that an API which has gone keeps nobody from editing the rest."""
    new = [each for each in names_in(written) if not (review.previous and each in names_in(review.previous))]
    served = await review.served() if new and not await review.is_restore(written.metadata) else None
    if served and (names := faulty(new, served)):
        raise Denied(no_such_resource(names[0]))
