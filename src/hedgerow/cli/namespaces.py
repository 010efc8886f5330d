"""The work of `hedgerow ns`. Each function returns a sentence, and the object that it is about."""

from contextlib import suppress

import msgspec

from hedgerow.analysis.cluster import Reader
from hedgerow.api.labels import PARENT, RENEWED
from hedgerow.api.tree import NamespaceReview, NamespaceReviewStatus, SubNamespace, SubNamespaceSpec
from hedgerow.authz.lifetimes import expiry_of
from hedgerow.cli.manifests import create_or_get
from hedgerow.cli.waiting import until_ready, wait
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, Conflict, NotServed
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, meta_of, timestamp
from hedgerow.kube.writes import send

_PATIENCE_SECONDS = 10  # for a step that cannot be left out, whatever --timeout says

Result = tuple[str, Json]


async def create_namespace(client: Client, subns: Json, seconds: float) -> Result:
    ref = Ref(SubNamespace.resource, subns["metadata"]["namespace"], subns["metadata"]["name"])
    if present := await create_or_get(client, ref, subns):
        old, new = (msgspec.convert(body["spec"], SubNamespaceSpec) for body in (present, subns))
        if subns["spec"] and old != new:
            raise HedgerowError(f"{ref} exists with another spec. Edit it with kubectl.")
        if new.ttl:
            await _restart_ttl(client, ref, {})
    if client.dry_run or not seconds:
        return f"Asked for {ref.name} below {ref.namespace}.", subns
    return f"{ref.name} is ready below {ref.namespace}.", await until_ready(client, SubNamespace, ref, seconds)


async def renew_namespace(client: Client, name: str, parent: str | None, ttl: str | None, seconds: float) -> Result:
    here = await namespace_or_none(client, name)
    ref = Ref(SubNamespace.resource, parent or (here.labels.get(PARENT) if here else None) or client.home, name)
    present = await client.get(ref)
    if present is None:
        raise HedgerowError(f"There is no {ref}. Name the parent with -n.")
    if not (ttl or present["spec"].get("ttl")):
        raise HedgerowError(f"{ref} has no ttl to restart. Give it one with --ttl, which replaces its expiresAt.")
    renewed = await _restart_ttl(client, ref, {"ttl": ttl, "expiresAt": None} if ttl else {})
    if client.dry_run:
        return f"The ttl of {name} starts again.", renewed
    if seconds:
        renewed = await until_ready(client, SubNamespace, ref, seconds)
    expiry = expiry_of(msgspec.convert(renewed, SubNamespace))
    return f"{name} expires at {timestamp(expiry) if expiry else 'no set time'}.", renewed


async def _restart_ttl(client: Client, ref: Ref, spec: Json) -> Json:
    """Admission writes the time. A renewal changes no generation, so this waits until the status has seen it."""
    change = {"metadata": {"annotations": {RENEWED: "now"}}, "spec": spec}
    renewed = await send(client, Patch(ref, change, Meta())) or {}

    async def unseen() -> str | None:
        found = msgspec.convert(await client.get(ref) or renewed, SubNamespace)
        expiry = expiry_of(found)
        is_seen = expiry is None or found.status.expires_at == timestamp(expiry)
        return None if is_seen else f"the operator has not taken in the renewal of {ref}"

    if not client.dry_run:
        await wait(unseen, _PATIENCE_SECONDS)
    return renewed


async def own_namespaces(client: Client, top: str | None) -> NamespaceReviewStatus:
    asked = Create(Ref(NamespaceReview.resource, "", "mine"), {"spec": {"subtreeOf": top} if top else {}})
    try:
        return msgspec.convert(await send(client, asked, dry_run=True), NamespaceReview).status
    except (ApiError, NotServed) as error:
        if isinstance(error, ApiError) and error.code != 403:
            raise
        raise HedgerowError(f"{error}\nThis needs the chart's tree.enabled.") from error


async def visible_namespaces(reader: Reader) -> list[str]:
    """All namespaces for a caller who may list them, or else the caller's own, where the operator says."""
    await reader.read([everyone := Ref(Namespace.resource)])
    if everyone not in reader.snapshot.closed:
        return [ref.name for ref, _ in reader.snapshot.everything(Namespace.resource)]
    with suppress(HedgerowError):
        return [namespace.name for namespace in (await own_namespaces(reader.client, None)).namespaces]
    return []


async def delete_namespace(client: Client, name: str, parent: str | None, edit: Json, seconds: float) -> Result:
    here = await namespace_or_none(client, name)
    parent = parent or (here.labels.get(PARENT) if here else None)
    if parent is None:
        raise HedgerowError(f"{name} has no parent that you can see. Name it with -n; a root is deleted with kubectl.")
    ref = Ref(SubNamespace.resource, parent, name)
    body = await edit_and_delete(client, ref, edit, seconds)
    if client.dry_run and not edit.items() <= body["spec"].items():
        return f"Asked to edit {ref}. Its deletion depends on that edit, and so was not tried.", body
    if body.get("status", {}).get("deletionPolicy") != "Delete":
        return f"Deleted the SubNamespace {parent}/{name}, and no namespace.", body

    async def lingering() -> str | None:
        found = await namespace_or_none(client, name)
        if found is None or here is None or found.uid != here.uid:
            return None
        return f"{name} is {'still terminating' if found.deletion_timestamp else 'not yet being deleted'}"

    if client.dry_run or not seconds:
        return f"Asked for {name} to be deleted.", body
    await wait(lingering, seconds)
    return f"Deleted {name}.", body


async def edit_and_delete(client: Client, ref: Ref, edit: Json, seconds: float) -> Json:
    deleted: Json = {}

    async def attempt() -> str | None:
        body = await client.get(ref)
        if body is None:
            raise HedgerowError(f"There is no {ref}. A namespace without one is deleted with kubectl.")
        with suppress(Conflict):
            if not edit.items() <= body["spec"].items():
                await send(client, Patch(ref, {"spec": edit}, meta_of(body)))
                if client.dry_run:
                    deleted.update(body)
                    return None
            elif not edit or body["status"]["observedGeneration"] == body["metadata"]["generation"]:
                await send(client, Delete(ref, meta_of(body)))
                deleted.update(body)
                return None
        return f"the operator has not taken in the change to {ref}"

    await wait(attempt, max(seconds, _PATIENCE_SECONDS))
    return deleted


async def namespace_or_none(client: Client, name: str) -> Meta | None:
    """None also if forbidden, which is how a deleted namespace looks to its tenant."""
    try:
        body = await client.get(Ref(Namespace.resource, "", name))
    except ApiError as error:
        if error.code != 403:
            raise
        return None
    return meta_of(body) if body else None
