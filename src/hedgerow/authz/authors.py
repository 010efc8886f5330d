"""Who the author of a consent is, and whether they hold what it needs: at admission, and again later."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from hedgerow.api.install import Approval, ScopedInstall
from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import (
    AUTHOR,
    AUTHOR_GROUPS,
    INSTALL_FINALIZER,
    INVENTORY,
    MAY_APPROVE,
    MEANT_FOR,
    RENEWED,
    VERB_ONLY,
)
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.access import Author, Authorizer, UserInfo, how_to_renew
from hedgerow.authz.acts import effects_of
from hedgerow.authz.allow import allow
from hedgerow.authz.arrivals import is_the_givers
from hedgerow.authz.effects import APPROVE, Deed, Effect, combined
from hedgerow.authz.installs import is_demanded, is_spent
from hedgerow.authz.names import has_changed_hands, is_free_for, named_by, unmeant
from hedgerow.authz.rbac import Permission, on
from hedgerow.authz.review import Review, Validator
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.conditions import some_of
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.hierarchy import arrival_of, is_arriving, living
from hedgerow.model.holders import holding_of, meant_for, tree_of
from hedgerow.model.snapshot import AsyncCluster, Cluster

_LONGEST_GROUPS = 32 << 10  # bytes of JSON; all annotations together may have 256 KiB
_STAMPS = (AUTHOR, AUTHOR_GROUPS, MAY_APPROVE, MEANT_FOR)
_MOST_NAMED = 5


async def require_effects(written: Kind, review: Review) -> None:
    """Admission ends with this. A validator calls it earlier before it reads for the author, or tells them anything."""
    if review.is_judged:
        return
    review.is_judged = True
    review.effects = await _effects(review.cluster, written, review.previous)
    for effect in review.effects:
        await review.require_effect(effect)


async def judged(validate: Validator, written: Kind, review: Review) -> None:
    await validate(written, review)
    await require_effects(written, review)
    if waiting := unmeant(review.cluster, written) if written.is_consent else []:
        review.warn(waits_for_renewal(written, waiting))


async def _effects(cluster: AsyncCluster, written: Kind, previous: Kind | None) -> list[Effect]:
    if isinstance(written, Handover):  # it plans a whole subtree
        return await cluster.in_thread(lambda view: combined(effects_of(view, written, previous)))
    return combined(effects_of(cluster, written, previous))


def waits_for_renewal(consent: Kind, names: Sequence[str]) -> str:
    whom = f"{some_of(names, _MOST_NAMED)}, as {'that has' if len(names) == 1 else 'those have'} another holder now"
    return f"It does not apply to {whom}. {how_to_renew(consent)}"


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
    if install is None or install.status.plan is None or spec.decision == "Deny":
        return True
    waits = install.status.plan.digest == spec.plan_digest != install.status.applied_digest
    return not waits or is_spent(cluster, install, consent)


async def still_authorized(
    cluster: AsyncCluster, authorizer: Authorizer, consent: Kind, user: UserInfo | None
) -> Decision:
    """Whether `user` could write this consent now. The message names only what its readers may know."""
    if is_the_givers(cluster, consent):
        return deny("It is from before its namespace was handed over.", how_to_renew(consent), Reason.SUSPENDED)
    if user is None:
        return unknown("No author is recorded, so none is checked.", "`hedgerow renew` records one.")
    kind, home = type(consent).__name__, consent.metadata.namespace
    author, writes = Author(user, kind, home, cluster, authorizer), on(consent.ref, "create", "update", "patch")
    lost = f"{user.username} may no longer"
    if await authorizer.missing(user, writes) == writes:
        return deny(f"{lost} write this {kind}.", how_to_renew(consent), Reason.SUSPENDED)
    for effect in await _effects(cluster, consent, consent):
        decision = await author.may_cause(effect)
        if not decision.allowed:
            message = f"{lost} {effect.to}." if effect.deed is Deed.USES else decision.message
            return deny(message, how_to_renew(consent), Reason.SUSPENDED)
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
        annotations = {key: value for key, value in annotations.items() if key not in _STAMPS}
        annotations |= {AUTHOR: review.username, **await _holders_meant(written, review)}
        if isinstance(written, Approval):
            annotations[MAY_APPROVE] = await _may_approve(written, review)
        stamped = replace(written, metadata=replace(meta, annotations=annotations))
        annotations = annotations | await _recorded_groups(stamped, review)
    elif not is_restored:
        annotations = {key: value for key, value in annotations.items() if key not in _STAMPS}
        annotations |= {key: old.annotations[key] for key in _STAMPS if key in old.annotations}
    if isinstance(written, SubNamespace) and written.spec.ttl and not is_restored:
        annotations[RENEWED] = _start_of_ttl(written, review.previous)
    if INVENTORY in omitted and INSTALL_FINALIZER in old.finalizers and INSTALL_FINALIZER not in meta.finalizers:
        return {"annotations": annotations, "finalizers": [*meta.finalizers, INSTALL_FINALIZER]}
    return {"annotations": annotations}


async def _holders_meant(written: Kind, review: Review) -> dict[str, str]:
    """A name that has changed hands is meant once it is newly written or renewed, and not by an edit of the rest."""
    cluster, meta, previous = review.cluster, written.metadata, review.previous
    renewed = meta.annotations.get(RENEWED, "")
    is_renewed = previous is None or renewed not in ("", previous.metadata.annotations.get(RENEWED))
    earlier, named = meant_for(previous.metadata) if previous else {}, set(named_by(previous) if previous else ())
    meant = {}
    for name in named_by(written):
        if name in named and not is_renewed:
            meant[name] = earlier.get(name, "")
        elif has_changed_hands(cluster, name):
            meant[name] = str(holding_of(cluster, name))
    home = living(cluster, meta.namespace)
    if home and not is_arriving(cluster, home):
        meant[meta.namespace] = arrival_of(cluster, home)
    if home and isinstance(written, SubNamespace) and is_free_for(cluster, meta.name, home).denied:
        may_reuse = await review.may(Permission.on("create", Ref(Namespace.resource)))
        meant[meta.name] = tree_of(cluster, home) if may_reuse else earlier.get(meta.name, "")
    stamps = {name: holder for name, holder in meant.items() if holder}
    return {MEANT_FOR: msgspec.json.encode(stamps, order="sorted").decode()} if stamps else {}


async def _may_approve(approval: Approval, review: Review) -> str:
    """It is recorded for policies that are created later, too."""
    home = approval.metadata.namespace
    if not await review.may(APPROVE):
        return "false"
    await review.catch_up_on(Ref(ScopedInstall.resource, home))
    install = review.cluster.get(ScopedInstall, home, approval.spec.install)
    if install and is_demanded(review.cluster, install):
        answers = await review.author.may_use_account(home, install.spec.service_account_name)
        return "true" if answers.allowed else VERB_ONLY
    return "true"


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
