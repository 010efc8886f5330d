"""Who the author of a consent is, and whether they hold what it needs: at admission, and again later."""

from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from hedgerow.api.install import Approval, ScopedInstall
from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import AUTHOR, AUTHOR_GROUPS, INSTALL_FINALIZER, INVENTORY, MAY_APPROVE, RENEWED
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.access import Author, Authorizer, UserInfo, how_to_renew
from hedgerow.authz.allow import allow
from hedgerow.authz.needs import APPROVE, account_of, needs_of
from hedgerow.authz.rbac import on
from hedgerow.authz.review import Review
from hedgerow.kube.objects import Json, Meta
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.snapshot import AsyncCluster, Cluster

_LONGEST_GROUPS = 32 << 10  # bytes of JSON; all annotations together may have 256 KiB
_STAMPS = (AUTHOR, AUTHOR_GROUPS, MAY_APPROVE)


async def require_needs(consent: Kind, review: Review) -> None:
    if account := account_of(review.cluster, consent):
        await review.require_account(consent.metadata.namespace, account)
    for to, needs in needs_of(review.cluster, consent).items():
        await review.require(*needs, to=to)


def recorded_author(meta: Meta) -> UserInfo | None:
    with suppress(KeyError, msgspec.DecodeError):
        return UserInfo(
            meta.annotations[AUTHOR], groups=msgspec.json.decode(meta.annotations[AUTHOR_GROUPS], type=list[str])
        )
    return None


def is_used_up(cluster: Cluster, consent: Kind) -> bool:
    """Whether it can never act again, so that its author no longer matters."""
    if not isinstance(consent, Approval):
        return consent.status.reason in (Reason.SPENT, Reason.MOVED)
    install, spec = cluster.get(ScopedInstall, consent.metadata.namespace, consent.spec.install), consent.spec
    waits = (
        install
        and install.status.plan
        and install.status.plan.digest == spec.plan_digest != install.status.applied_digest
    )
    return spec.decision == "Deny" or not waits


async def still_authorized(
    cluster: AsyncCluster, authorizer: Authorizer, consent: Kind, user: UserInfo | None
) -> Decision:
    """Whether `user` could write this consent now. The message names nothing that is not in the consent."""
    if user is None:
        return unknown("No author is recorded, so none is checked.", "`hedgerow renew` records one.")
    kind, home = type(consent).__name__, consent.metadata.namespace
    author, writes = Author(user, kind, home, cluster, authorizer), on(consent.ref, "create", "update", "patch")
    lost = f"{user.username} may no longer"
    if await authorizer.missing(user, writes) == writes:
        return deny(f"{lost} write this {kind}.", how_to_renew(consent), Reason.SUSPENDED)
    if (account := account_of(cluster, consent)) and not (await author.may_use_account(home, account)).allowed:
        return deny(f"{lost} use the account {account}.", how_to_renew(consent), Reason.SUSPENDED)
    for to, needs in needs_of(cluster, consent).items():
        if not (decision := await author.holds(*needs, to=to)).allowed:
            return deny(decision.message, how_to_renew(consent), Reason.SUSPENDED)
    return allow(message=f"{user.username} holds what this needs.")


async def stamp(written: Kind, review: Review) -> Json:
    """The metadata that records the author. What `kubectl replace` or a saved manifest would undo is put back."""
    meta, old = written.metadata, review.previous.metadata if review.previous else Meta()
    omitted = {
        key: old.annotations[key]
        for key in (*_STAMPS, INVENTORY)
        if key in old.annotations and key not in meta.annotations
    }
    annotations = meta.annotations | omitted
    is_restored = AUTHOR in meta.annotations and await review.is_restore(meta)
    if review.is_authored and not is_restored:
        annotations.pop(AUTHOR_GROUPS, None)
        annotations |= {AUTHOR: review.username, **await _recorded_groups(written, review)}
        if isinstance(written, Approval):  # for policies that are created later
            annotations[MAY_APPROVE] = str(await review.may(APPROVE)).lower()
    elif not is_restored:
        annotations = {key: value for key, value in annotations.items() if key not in _STAMPS}
        annotations |= {key: old.annotations[key] for key in _STAMPS if key in old.annotations}
    if isinstance(written, SubNamespace) and written.spec.ttl and not is_restored:
        annotations[RENEWED] = _start_of_ttl(written, review.previous)
    if INVENTORY in omitted and INSTALL_FINALIZER in old.finalizers and INSTALL_FINALIZER not in meta.finalizers:
        return {"annotations": annotations, "finalizers": [*meta.finalizers, INSTALL_FINALIZER]}
    return {"annotations": annotations}


def _start_of_ttl(written: SubNamespace, previous: SubNamespace | None) -> str:
    """A new ttl counts from now, and so does one whose annotation is set to anything else, such as `now`."""
    recorded = (
        previous.metadata.annotations.get(RENEWED) if previous and previous.spec.ttl == written.spec.ttl else None
    )
    is_unchanged = recorded and written.metadata.annotations.get(RENEWED, "") in ("", recorded)
    return recorded if recorded and is_unchanged else datetime.now(UTC).isoformat().replace("+00:00", "Z")


async def _recorded_groups(written: Kind, review: Review) -> dict[str, str]:
    """Nothing, if a name and groups cannot stand for this author later. A cloud's authorizer may need more."""
    user = review.author.user
    groups = msgspec.json.encode(sorted(user.groups)).decode()
    fits = len(groups) <= _LONGEST_GROUPS
    if fits and any(not key.startswith("authentication.kubernetes.io/") for key in user.extra):
        later = UserInfo(user.username, groups=user.groups)
        fits = (await still_authorized(review.cluster, review.author.authorizer, written, later)).allowed
    if not fits:
        review.warn("your rights cannot be checked again from your name and groups, so AuthorAuthorized stays Unknown")
    return {AUTHOR_GROUPS: groups} if fits else {}
