"""The work of `hedgerow ns move` and `hedgerow ns keep`."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import msgspec

from hedgerow.api.generate import KINDS
from hedgerow.api.install import Approval
from hedgerow.api.kind import AUTHOR_AUTHORIZED, Reason
from hedgerow.api.labels import HIERARCHY, RENEWED, SUSPENDED_SUBJECTS
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.tree import is_moved
from hedgerow.cli.manifests import create_or_get, manifest
from hedgerow.cli.namespaces import Result, namespace_or_none
from hedgerow.cli.output import Format, print_manifests
from hedgerow.cli.waiting import PASSING, until_ready, wait
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, Conflict, NotServed
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.kube.rbac import RbacName, RoleBinding
from hedgerow.kube.writes import send
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import hierarchy_state
from hedgerow.model.holders import meant_for

_LONGEST_SPEC = 1000
_PATIENCE_SECONDS = 10  # for an answer that cannot be done without, whatever --timeout says


async def move_namespace(
    client: Client, name: str, to: str | None, seconds: float, *, keep_access: bool, dry_run: bool
) -> Result:
    """Admission says, in warnings, what will change. The new owner can run it too, once the Handover is there."""
    here = await namespace_or_none(client, name)
    keeps = {"keepAccess": keep_access or None}
    if here is None and to:
        return await _take_in(client, manifest(SubNamespace, to, name, {**keeps, "adoptOnly": True}), seconds, dry_run)
    if here is None:
        raise HedgerowError(f"There is no namespace {name}, or you may not read it. Its owner must move it.")
    above = _ancestors(here)
    if (above[0] if above else None) == to and not hierarchy_state(here).outlived:
        return f"{name} is {f'below {to}' if to else 'a root'} already.", {}
    target = await namespace_or_none(client, to) if to else None
    new_line = [target.name, *_ancestors(target)] if target else [to]
    home = next((ancestor for ancestor in above if ancestor in new_line), [name, *above][-1])
    # Named after the present state: asking twice makes one Handover, and a later move makes another.
    ref = Ref(Handover.resource, home, f"{name}-{fingerprint((to, here.annotations.get(HIERARCHY), here.uid))}")
    old_spec = await _old_spec(client, name, above)
    handover = manifest(Handover, home, ref.name, {"namespace": name, "to": to})
    subns = manifest(SubNamespace, to, name, old_spec | keeps) if to else {}
    is_new = False
    try:
        with suppress(Conflict):  # it is there already
            await send(client, Create(ref, handover), dry_run=dry_run)
            is_new = True
    except ApiError as error:
        if "denied the request" in str(error):
            raise
        raise HedgerowError(f"{error}\nThis move is for an admin of {home}. Ask one to run this command.") from error
    if dry_run:
        if subns:
            with suppress(ApiError):  # the new place may be someone else's
                await send(client, Create(_address(subns), subns), dry_run=True)
        unchecked = f" The roles that {to} passes down are checked only after it has agreed." if to else ""
        return f"Nothing is written. This would ask to move {name}.{unchecked}", handover
    if to is None:
        done = await until_ready(client, Handover, ref, seconds) if seconds else handover
        return (f"{name} is a root." if seconds else f"Asked for {name} to become a root."), done
    await _drop_if_moved(client, _address(subns), here)
    try:
        await create_or_get(client, _address(subns), subns)
    except ApiError as error:
        if await _has_acted(client, ref, max(seconds, _PATIENCE_SECONDS)):
            return f"{name} is handed over to {to}, which had agreed already.", handover
        print_manifests([subns], Format.YAML)
        message = f"{error}\n{ref} is in place. The move happens when the owner of {to} applies the SubNamespace above."
        raise HedgerowError(message) from error
    try:
        return await _until_moved(client, subns, seconds, ref if is_new else None)
    except HedgerowError:
        await _require_entitled_author(client, ref)  # of an older one only now, as its status can be 30 s behind
        raise


async def _require_entitled_author(client: Client, ref: Ref) -> None:
    """The roles of the new place count only once it has agreed, so admission may have let the Handover pass."""
    body = None
    with suppress(ApiError):  # a root takes its Handover along, out of the giver's sight
        body = await client.get(ref)
    author = msgspec.convert(body, Handover).status.condition(AUTHOR_AUTHORIZED) if body else None
    if author and author.status == "False":
        raise HedgerowError(
            f"{ref} does not act: {author.message}\nIt stays, and acts once it may. To cancel, delete it."
        )


async def _has_acted(client: Client, handover: Ref, seconds: float) -> bool:
    """False as soon as it says that the other side has not agreed."""
    has_acted = False

    async def why_not() -> str | None:
        nonlocal has_acted
        try:
            ready = msgspec.convert(await client.get(handover), Handover).status.condition("Ready")
        except ApiError as error:  # a root takes its Handover along, out of the giver's sight
            has_acted = error.code == 403
            return None if has_acted else str(error)
        has_acted = ready is not None and ready.reason == Reason.SPENT
        if has_acted or (ready and ready.reason == Reason.WAITING and "SubNamespace" in ready.message):
            return None
        return f"{handover} has not acted: {ready.message if ready else 'the operator has not answered'}"

    await wait(why_not, seconds)
    return has_acted


def _address(subns: Json) -> Ref:
    return Ref(SubNamespace.resource, subns["metadata"]["namespace"], subns["metadata"]["name"])


async def _take_in(client: Client, subns: Json, seconds: float, dry_run: bool) -> Result:
    """The new owner's side alone. Admission says what arrives only once it is offered."""
    ref = _address(subns)
    if dry_run:
        with suppress(Conflict):
            await send(client, Create(ref, subns), dry_run=True)
        return f"Nothing is written. This would take {ref.name} in, once its owner hands it over.", subns
    await _drop_if_moved(client, ref, None)
    await create_or_get(client, ref, subns)
    try:
        return await _until_moved(client, subns, seconds)
    except HedgerowError as error:
        raise HedgerowError(f"{error}\n{ref} stays, as your consent. To take that back, delete it.") from error


async def _until_moved(client: Client, subns: Json, seconds: float, handover: Ref | None = None) -> Result:
    ref = _address(subns)
    if not seconds:
        return f"Asked for {ref.name} to move below {ref.namespace}.", subns
    passing = (*PASSING, Reason.CONFLICT, Reason.MOVED)
    require_hope = partial(_require_entitled_author, client, handover) if handover else None
    ready = await until_ready(client, SubNamespace, ref, seconds, passing, require_hope=require_hope)
    return f"{ref.name} is ready below {ref.namespace}.", ready


class Left(NamedTuple):
    """Something that the giver left in a namespace, and the patch that puts it back in force."""

    patch: Patch
    about: str


async def left_by_giver(client: Client, name: str) -> list[Left]:
    here = await namespace_or_none(client, name)
    if here is None:
        raise HedgerowError(f"There is no namespace {name}, or you may not read it.")
    left = [*filter(None, map(_suspended, await client.list(Ref(RoleBinding.resource, name))))]
    arrival, renewal = hierarchy_state(here).arrival, {"annotations": {RENEWED: datetime.now(UTC).isoformat()}}
    for kind in (kind for kind in KINDS if kind.is_consent and kind.namespaced and kind not in (Handover, Approval)):
        with suppress(NotServed):
            for body in await client.list(Ref(kind.resource, name)) if arrival else ():
                meta = meta_of(body)
                if meant_for(meta).get(name) != arrival:
                    patch = Patch(Ref(kind.resource, name, meta.name), {"metadata": renewal}, Meta(uid=meta.uid))
                    left.append(Left(patch, msgspec.json.encode(body["spec"]).decode()[:_LONGEST_SPEC]))
    return left


def _suspended(binding: Json) -> Left | None:
    """The giver could have written the annotation, so it is shown, and applied with the caller's own rights."""
    meta = meta_of(binding)
    if SUSPENDED_SUBJECTS not in meta.annotations or binding.get("subjects"):
        return None
    ref = Ref(RoleBinding.resource, meta.namespace, meta.name)
    try:
        subjects = msgspec.json.decode(meta.annotations[SUSPENDED_SUBJECTS], type=list[RbacName])
    except msgspec.DecodeError:
        raise HedgerowError(f"{SUSPENDED_SUBJECTS} of {ref} cannot be decoded. Correct or delete that.") from None
    whom = ", ".join(f"{who.kind} {'/'.join(filter(None, (who.namespace, who.name)))}" for who in subjects)
    body = {"metadata": {"annotations": {SUSPENDED_SUBJECTS: None}}, "subjects": msgspec.to_builtins(subjects)}
    return Left(Patch(ref, body, meta), f"{binding['roleRef']['kind']} {binding['roleRef']['name']} for {whom}")


async def keep(client: Client, left: list[Left]) -> None:
    """Bindings come first, as an install's account may need them. One refusal does not stop the rest."""
    refused = []
    for patch, _ in left:
        try:
            await send(client, patch)
        except ApiError as error:
            refused.append(f"{patch.ref} stays out of force: {error}")
    if refused:
        raise HedgerowError("\n".join(refused))


def _ancestors(namespace: Meta) -> list[str]:
    return [name for name, _ in hierarchy_state(namespace).ancestors]


async def _old_spec(client: Client, name: str, above: list[str]) -> Json:
    """The old SubNamespace's spec, so that a move changes the place and nothing else."""
    with suppress(ApiError):
        if above and (old := await client.get(Ref(SubNamespace.resource, above[0], name))):
            return {
                **old["spec"],
                "adoptOnly": None,
                "keepAccess": None,
                "deletionPolicy": old["status"].get("deletionPolicy"),
            }
    return {}


async def _drop_if_moved(client: Client, ref: Ref, namespace: Meta | None) -> None:
    """A SubNamespace left by an earlier move must not bring its old expiry or policy back. Its status may be behind."""
    try:
        stale = await client.get(ref)
    except ApiError:  # it belongs to another owner
        return
    if stale and is_moved(msgspec.convert(stale, SubNamespace), namespace):
        await send(client, Delete(ref, meta_of(stale)))
