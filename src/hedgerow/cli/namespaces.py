"""The work of `hedgerow ns`. Each function returns a sentence, and the object that it is about."""

from contextlib import suppress

import msgspec

from hedgerow.analysis.cluster import Reader
from hedgerow.api.kind import Reason
from hedgerow.api.labels import HIERARCHY, PARENT, RENEWED
from hedgerow.api.tree import Handover, NamespaceReview, NamespaceReviewStatus, SubNamespace, SubNamespaceSpec
from hedgerow.authz.lifetimes import expiry_of
from hedgerow.authz.tree import is_moved
from hedgerow.cli.manifests import create_or_get, manifest
from hedgerow.cli.output import Format, print_manifests
from hedgerow.cli.waiting import PASSING, until_ready, wait
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, Conflict, NotServed
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, meta_of, timestamp
from hedgerow.kube.writes import send
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import hierarchy_state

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
    if not seconds:
        return f"Asked for {ref.name} below {ref.namespace}.", subns
    return f"{ref.name} is ready below {ref.namespace}.", await until_ready(client, SubNamespace, ref, seconds)


async def renew_namespace(client: Client, name: str, parent: str | None, ttl: str | None, seconds: float) -> Result:
    here = await _namespace(client, name)
    ref = Ref(SubNamespace.resource, parent or (here.labels.get(PARENT) if here else None) or client.home, name)
    present = await client.get(ref)
    if present is None:
        raise HedgerowError(f"There is no {ref}. Name the parent with -n.")
    if not (ttl or present["spec"].get("ttl")):
        raise HedgerowError(f"{ref} has no ttl to restart. Give it one with --ttl, which replaces its expiresAt.")
    renewed = await _restart_ttl(client, ref, {"ttl": ttl, "expiresAt": None} if ttl else {})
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


async def move_namespace(client: Client, name: str, to: str | None, seconds: float) -> Result:
    here = await _namespace(client, name)
    if here is None:
        raise HedgerowError(f"There is no namespace {name}, or you may not read it. Its owner must move it.")
    above = _ancestors(here)
    if (above[0] if above else None) == to and not hierarchy_state(here).outlived:
        return f"{name} is {f'below {to}' if to else 'a root'} already.", {}
    target = await _namespace(client, to) if to else None
    new_line = [target.name, *_ancestors(target)] if target else [to]
    home = next((ancestor for ancestor in above if ancestor in new_line), [name, *above][-1])
    # Named after the present state: asking twice makes one Handover, and a later move makes another.
    ref = Ref(Handover.resource, home, f"{name}-{fingerprint((to, here.annotations.get(HIERARCHY), here.uid))}")
    old_spec = await _old_spec(client, name, above)
    if to:
        await _drop_if_moved(client, Ref(SubNamespace.resource, to, name), here)
    handover = manifest(Handover, home, ref.name, {"namespace": name, "to": to})
    await create_or_get(client, ref, handover)
    if to is None:
        done = await until_ready(client, Handover, ref, seconds) if seconds else handover
        return (f"{name} is a root." if seconds else f"Asked for {name} to become a root."), done
    subns, subns_ref = manifest(SubNamespace, to, name, old_spec), Ref(SubNamespace.resource, to, name)
    try:
        await create_or_get(client, subns_ref, subns)
    except ApiError as error:
        print_manifests([subns], Format.YAML)
        message = f"{error}\n{ref} is in place. The move happens when the owner of {to} applies the SubNamespace above."
        raise HedgerowError(message) from error
    if not seconds:
        return f"Asked for {name} to move below {to}.", subns
    ready = await until_ready(client, SubNamespace, subns_ref, seconds, (*PASSING, Reason.CONFLICT, Reason.MOVED))
    return f"{name} is ready below {to}.", ready


async def delete_namespace(client: Client, name: str, parent: str | None, edit: Json, seconds: float) -> Result:
    here = await _namespace(client, name)
    parent = parent or (here.labels.get(PARENT) if here else None)
    if parent is None:
        raise HedgerowError(f"{name} has no parent that you can see. Name it with -n; a root is deleted with kubectl.")
    ref = Ref(SubNamespace.resource, parent, name)
    body = await edit_and_delete(client, ref, edit, seconds)
    if body.get("status", {}).get("deletionPolicy") != "Delete":
        return f"Deleted the SubNamespace {parent}/{name}, and no namespace.", body

    async def lingering() -> str | None:
        found = await _namespace(client, name)
        if found is None or here is None or found.uid != here.uid:
            return None
        return f"{name} is {'still terminating' if found.deletion_timestamp else 'not yet being deleted'}"

    if seconds:
        await wait(lingering, seconds)
    return (f"Deleted {name}." if seconds else f"Asked for {name} to be deleted."), body


async def edit_and_delete(client: Client, ref: Ref, edit: Json, seconds: float) -> Json:
    deleted: Json = {}

    async def attempt() -> str | None:
        body = await client.get(ref)
        if body is None:
            raise HedgerowError(f"There is no {ref}. A namespace without one is deleted with kubectl.")
        with suppress(Conflict):
            if not edit.items() <= body["spec"].items():
                await send(client, Patch(ref, {"spec": edit}, meta_of(body)))
            elif not edit or body["status"]["observedGeneration"] == body["metadata"]["generation"]:
                await send(client, Delete(ref, meta_of(body)))
                deleted.update(body)
                return None
        return f"the operator has not taken in the change to {ref}"

    await wait(attempt, max(seconds, _PATIENCE_SECONDS))
    return deleted


async def _namespace(client: Client, name: str) -> Meta | None:
    """None also if forbidden, which is how a deleted namespace looks to its tenant."""
    try:
        body = await client.get(Ref(Namespace.resource, "", name))
    except ApiError as error:
        if error.code != 403:
            raise
        return None
    return meta_of(body) if body else None


def _ancestors(namespace: Meta) -> list[str]:
    return [name for name, _ in hierarchy_state(namespace).ancestors]


async def _old_spec(client: Client, name: str, above: list[str]) -> Json:
    """The old SubNamespace's spec, so that a move changes the place and nothing else."""
    with suppress(ApiError):
        if above and (old := await client.get(Ref(SubNamespace.resource, above[0], name))):
            return {**old["spec"], "adoptOnly": None, "deletionPolicy": old["status"].get("deletionPolicy")}
    return {}


async def _drop_if_moved(client: Client, ref: Ref, namespace: Meta) -> None:
    """A SubNamespace left by an earlier move must not bring its old expiry or policy back. Its status may be behind."""
    try:
        stale = await client.get(ref)
    except ApiError:  # it belongs to another owner
        return
    if stale and is_moved(msgspec.convert(stale, SubNamespace), namespace):
        await send(client, Delete(ref, meta_of(stale)))
