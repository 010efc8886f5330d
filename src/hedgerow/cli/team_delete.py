"""The work of `hedgerow team delete`: shows what would go, then deletes it from the bottom up, as the caller."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.crossings import inputs_of
from hedgerow.analysis.offboarding import CLAIMS, VOLUMES, Offboarding, offboarding
from hedgerow.api.labels import PARENT, TEAM
from hedgerow.api.tree import SubNamespace
from hedgerow.api.uses import POD_SPECS
from hedgerow.authz.names import NAMING
from hedgerow.authz.namespaces import not_excluded
from hedgerow.authz.policies import coverage
from hedgerow.cli.namespaces import edit_and_delete
from hedgerow.cli.waiting import wait
from hedgerow.errors import HedgerowError, printable
from hedgerow.kube.changes import Delete
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, Conflict
from hedgerow.kube.objects import Meta, Namespace, Ref, meta_of
from hedgerow.kube.writes import send
from hedgerow.model.crossing import namespace_of
from hedgerow.model.teams import is_team, marks_of

_DELETIONS_AT_ONCE = 8
_FATES = {
    "Delete": "its data is destroyed",
    "Retain": "its volume is retained",
    "": "it is not bound",
    "Unknown": "its data may be destroyed",
}


async def preview(
    client: Client, name: str, delete_kept: bool, operator_namespace: str
) -> tuple[Offboarding, list[str]]:
    """With the resources that could not be read."""
    reader = Reader(client)
    snapshot = reader.snapshot
    await reader.read_settings(operator_namespace, None)
    not_excluded(snapshot.settings, name).require()
    await reader.read([Ref(Namespace.resource), Ref(CLAIMS), Ref(VOLUMES), *marks_of(name), *inputs_of(snapshot)])
    await reader.read(map(Ref, (*coverage(snapshot), *(kind.resource for kind in NAMING))))
    if Ref(Namespace.resource) in snapshot.closed:
        raise HedgerowError("This takes the right to list namespaces. To delete a child, use `hedgerow ns delete`.")
    root = snapshot.get(Namespace, "", name)
    if root and (parent := root.metadata.labels.get(PARENT)):
        raise HedgerowError(f"{name} is below {parent}, and a team is a root. Use `hedgerow ns delete {name}`.")
    if root and not is_team(snapshot, root.metadata):
        raise HedgerowError(
            f"{name} is no team, so nothing is deleted. If it is one, label the namespace {TEAM}={name} first."
        )
    found = offboarding(snapshot, name, delete_kept)
    if not (found.levels or found.projects or found.offers):
        raise HedgerowError(f"There is no namespace {name}. `hedgerow tree` shows all trees.")
    workloads, unread, going = [], reader.unread(), set(found.namespaces)
    for resource in POD_SPECS:
        try:
            async for body in client.items(Ref(resource), metadata_only=True):
                meta = meta_of(body)
                if meta.namespace in going and not body["metadata"].get("ownerReferences"):
                    workloads.append(Ref(resource, meta.namespace, meta.name))
        except ApiError:
            if resource not in unread:
                unread.append(resource)
    return found._replace(workloads=sorted(workloads)), unread


def lines(found: Offboarding, unread: list[str]) -> Iterator[str]:
    sections = {
        "Namespaces that go, with all that is in them, in this order:": found.namespaces,
        "Workloads that go:": list(map(str, found.workloads)),
        "Volume claims that go:": [
            f"{volume.claim.path} ({volume.size}): {_FATES.get(volume.reclaim_policy, _FATES['Delete'])}"
            for volume in found.volumes
        ],
        "ClusterExports that go:": list(map(str, found.offers)),
        "The Argo CD project goes last:": list(map(str, found.projects)),
        "Namespaces that stay, still restricted, without the team's access (--delete-kept deletes them):": found.kept,
        "What breaks elsewhere:": [f"{broken.target} loses {broken.source}" for broken in found.breaks],
        "What the team received, which its owners may want to rotate:": [
            f"{crossing.source}, in {namespace_of(crossing.target)}" for crossing in found.received
        ],
        "What still names it, and so keeps other teams from that name:": [
            f"{ref} names {name}" for ref, name in found.named_by
        ],
        "Not checked, as you may not list them or that failed:": unread,
    }
    for title, items in sections.items():
        yield from (title, *(f"  {printable(item)}" for item in items)) if items else ()


async def delete_team(client: Client, found: Offboarding, seconds: float) -> None:
    """A level is gone before the next is touched, as its finalizers may need what is above it."""
    turns = asyncio.Semaphore(_DELETIONS_AT_ONCE)

    async def delete(namespace: Meta) -> None:
        async with turns:
            await _delete(client, namespace, {*found.kept}, seconds)

    for level in found.levels:
        await asyncio.gather(*map(delete, level))
        if client.dry_run:
            break
        for member in level:
            await wait(partial(_lingering, client, member), seconds)
    for ref in (*found.offers, *found.projects):
        await send(client, Delete(ref, Meta()))


async def _delete(client: Client, namespace: Meta, kept: set[str], seconds: float) -> None:
    name = namespace.name
    below = map(meta_of, await client.list(Ref(Namespace.resource), {"labelSelector": f"{PARENT}={name}"}))
    unseen = [child.name for child in below if child.name not in kept and not child.deletion_timestamp]
    if unseen:
        raise HedgerowError(f"{unseen[0]} has appeared below {name} meanwhile, so {name} stays. Run this again.")
    now = await client.get(ref := Ref(Namespace.resource, "", name))
    if now is None:
        return
    meta = meta_of(now)
    if meta.uid != namespace.uid or meta.labels.get(PARENT) != namespace.labels.get(PARENT):
        raise HedgerowError(f"{name} was moved or created again meanwhile, so it stays. Run this again.")
    subns = Ref(SubNamespace.resource, meta.labels.get(PARENT, ""), name)
    if subns.namespace and (present := await client.get(subns)):  # it would create the namespace afresh
        await edit_and_delete(client, subns, {"cascade": True} if present["status"].get("children") else {}, seconds)
        if client.dry_run:
            return
    with suppress(Conflict):  # the operator was first
        await send(client, Delete(ref, Meta(uid=namespace.uid)))


async def _lingering(client: Client, namespace: Meta) -> str | None:
    body = await client.get(Ref(Namespace.resource, "", namespace.name))
    if body is None or meta_of(body).uid != namespace.uid:
        return None
    causes = (
        condition["message"] for condition in body["status"].get("conditions", ()) if condition["status"] == "True"
    )
    why = printable("; ".join(causes)) or "no cause is reported"
    return f"{namespace.name} is still terminating ({why}). Nothing above it is deleted. Run this again to go on."
