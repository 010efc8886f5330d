"""What admission would refuse of a change: from any author, or from the caller where a cluster can be asked."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from hedgerow.analysis.addresses import address_fault
from hedgerow.analysis.diff import written_effects
from hedgerow.analysis.files import Manifest
from hedgerow.api.kind import Kind
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.schema import unknown_fields
from hedgerow.authz.access import Author, Authorizer, UserInfo
from hedgerow.authz.effects import combined
from hedgerow.authz.policies import coverage
from hedgerow.authz.rbac import Permission
from hedgerow.authz.review import Denied, Review
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.features.contract import Handlers
from hedgerow.features.references.fields import FieldType, field_matches
from hedgerow.features.registry import handlers_of, kinds_by_resource, wirings_of
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import Problem

# Validation of the other kinds depends on the time, or on objects that are not read here.
_CHECKED = (
    "exports.",
    "imports.",
    "clusterimports.",
    "subnamespaces.",
    "argoprojects.",
    "namespacedbundles.",
    "globalbundles.",
)


class _AllowsEverything:
    async def missing(self, user: UserInfo, needs: Sequence[Permission]) -> list[Permission]:
        return []


class Caller(NamedTuple):
    """Asks about itself, which takes no permission."""

    user: UserInfo
    client: Client
    new_namespaces: Collection[str]  # the API server knows no rights there yet, so they are taken as held

    async def missing(self, user: UserInfo, needs: Sequence[Permission]) -> list[Permission]:
        askable = [need for need in needs if need.namespace not in self.new_namespaces]
        return await LiveAuthorizer(self.client).missing(UserInfo(), askable)


async def caller_of(client: Client, new_namespaces: Collection[str]) -> Caller:
    status = await client.review("selfsubjectreviews.authentication.k8s.io", {})
    return Caller(msgspec.convert(status["userInfo"], UserInfo), client, new_namespaces)


async def refusals(
    before: MemorySnapshot, after: MemorySnapshot, applied: Sequence[Manifest], caller: Caller | None = None
) -> list[str]:
    user: UserInfo = caller.user if caller else UserInfo("the author")
    authorizer: Authorizer = caller or _AllowsEverything()
    kinds, found = kinds_by_resource(), []
    policies = coverage(after) if caller and after.settings.references.enabled else {}
    for ref, body, place in applied:
        fault = address_fault(body)
        if not fault and ref.resource not in (*kinds, *policies, NetworkPolicy.resource):
            continue
        author = Author(user, body["kind"], ref.namespace, after, authorizer)
        try:
            if fault:
                raise Denied(fault)
            if kind := kinds.get(ref.resource):
                await _check_own(kind, ref, body, before, after, author)
            elif ref.resource == NetworkPolicy.resource:
                for effect in combined(written_effects(before, after, ref)):
                    await Review(author).require_effect(effect)
            elif (before.raw(ref) or {}).get("spec") != (after.raw(ref) or {}).get("spec"):
                fields = (match for policy in policies[ref.resource] for match in field_matches(policy, ref, body))
                for account in (field.target for field in fields if field.type is FieldType.ACCOUNT):
                    await Review(author).require_account(account.namespace, account.name)
        except Problem as refusal:
            found.append(f'{place.locate()}: {body["kind"]} "{ref.name}" would be refused: {refusal}')
    return found


def _handlers(snapshot: MemorySnapshot) -> dict[type[Kind], Handlers]:
    return handlers_of(wirings_of(snapshot.settings))


async def _check_own(
    kind: type[Kind], ref: Ref, body: Json, before: MemorySnapshot, after: MemorySnapshot, author: Author
) -> None:
    handlers = after.derive(_handlers)
    written, previous = (snapshot.get(kind, ref.namespace, ref.name) for snapshot in (after, before))
    if ref in after.invalid or kind not in handlers:
        raise Denied(f"{after.invalid.get(ref, 'its feature is turned off')}.")
    if unknown := unknown_fields(kind, body.get("spec", {})):
        raise Denied(f"it has no {', '.join(unknown)}. See `kubectl explain {ref.resource} --recursive`.")
    if not written or getattr(written, "spec", 0) == getattr(previous, "spec", 1):
        return
    review, write = (
        Review(author, previous),
        Permission.on("patch", ref) if previous else Permission.on("create", ref._replace(name="")),
    )
    if await author.authorizer.missing(author.user, [write]):
        raise Denied(f"{author.user.username} may not {write}. Have someone who holds that apply it.")
    review.is_judged = True  # below, as `after` already holds what the write brings about
    if ref.resource.startswith(_CHECKED):
        await handlers[kind].validate(written, review)
    for effect in combined(written_effects(before, after, ref)):
        await review.require_effect(effect)
