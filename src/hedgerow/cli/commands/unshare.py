"""hedgerow unshare"""

from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
import typer
from typer import Argument, Option

from hedgerow.api.paths import value_at
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.sharing import Export
from hedgerow.api.uses import POD_SPECS
from hedgerow.cli.completions import objects
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.exchange import SHAREABLE, named_objects, require_unfrozen
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name, patch_spec
from hedgerow.cli.options import DryRunOption
from hedgerow.cli.output import OutputOption, marked, print_value
from hedgerow.cli.waiting import answered
from hedgerow.errors import HedgerowError, printable
from hedgerow.kube.changes import Delete
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, Conflict
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.kube.writes import send
from hedgerow.model.conditions import some_of
from hedgerow.model.workloads import USABLE, used_by

_MOST_NAMED = 20


@connected
def command(
    connection: Connection,
    source: Annotated[
        list[str],
        Argument(metavar="[RESOURCE/]NAME...", autocompletion=objects((*SHAREABLE, "export")), help="Or an Export."),
    ],
    from_: Annotated[
        list[str] | None, Option("--from", help="Take only this receiver off; repeat it, or separate with commas.")
    ] = None,
    dry_run: DryRunOption = None,
    output: OutputOption = None,
) -> None:
    """Take receivers off the Exports of an object, or end those, and say which workloads still hold its value.

    Example: hedgerow unshare secret/db service/postgres -n data --from shop-prod
    """
    sources = named_objects(connection, source, connection.default_namespace())
    receivers = [namespace_name(typed.strip()) for many in from_ or () for typed in many.split(",")]

    async def unshare(client: Client) -> Json:
        exports = await _exports_of(client, sources, receivers)
        done: Json = {"exports": [], "workloads": [], "unsearched": []}
        for export in exports:
            result = await _withdraw(client, export, receivers)
            typer.echo(marked(f"Export {export.ref.path} {result}", dry_run), err=output is not None)
            done["exports"].append({"object": export.ref._asdict(), "result": result})
        for namespace, copies in _copies_of(exports, receivers).items():
            try:
                done["workloads"] += [user._asdict() for user in await _users(client, namespace, copies)]
            except ApiError:
                done["unsearched"].append(namespace)
        for line in _aftermath(exports, done):
            typer.echo(printable(line), err=output is not None)
        return done

    done = with_client(connection, unshare)
    if output:
        print_value(done, output)


async def _exports_of(client: Client, sources: Sequence[Ref], receivers: Sequence[str]) -> list[Export]:
    """All that give one of them to one of those. Nothing is changed unless each can be taken back."""
    stored = [msgspec.convert(body, Export) for body in await client.list(Ref(Export.resource, sources[0].namespace))]
    stored = [export for export in stored if not receivers or any(_may_reach(export, name) for name in receivers)]
    found: dict[Ref, Export] = {}
    for source in sources:
        of_resource = [export for export in stored if export.spec.resource == source.resource]
        await _require_unselected(client, source, of_resource)
        own = [export for export in of_resource if export.spec.name == source.name]
        own += [export for export in stored if export.ref == source]
        for name in receivers or [""]:
            if not any(not name or _may_reach(export, name) for export in own):
                raise HedgerowError(
                    f"No Export shares {source}{f' with {name}' if name else ''}, so nothing is changed. "
                    "If a child inherits it, `hedgerow why` says what decides that."
                )
        found |= {export.ref: export for export in own}
    for export in found.values():
        if _narrowed(export, receivers):
            require_unfrozen(export, "Or leave out --from, to end it for all.")
    return list(found.values())


async def _require_unselected(client: Client, source: Ref, exports: Sequence[Export]) -> None:
    body = await client.get(source, metadata_only=True) if any(export.spec.selector for export in exports) else None
    for export in exports:
        if body and export.spec.selector and export.spec.selector.matches(meta_of(body).labels):
            raise HedgerowError(
                f"Export {export.ref.path} chooses {source} by its labels, so nothing is changed. "
                f"Take its label off, or unshare export/{export.metadata.name}."
            )


def _has_unnamed(export: Export) -> bool:
    to = export.spec.to
    return bool(to.all or to.selector or to.subtree_of or export.spec.to_descendants)


def _may_reach(export: Export, name: str) -> bool:
    return name not in export.spec.to.except_ and (name in export.spec.to.names or _has_unnamed(export))


def _narrowed(export: Export, receivers: Sequence[str]) -> Json | None:
    """The patch of `spec.to` that takes them off. None if no receiver is left."""
    to = export.spec.to
    leaving = [name for name in receivers if _may_reach(export, name)]
    names, tops = (tuple(name for name in listed if name not in leaving) for listed in (to.names, to.subtree_of))
    has_unnamed = bool(to.all or to.selector or tops or export.spec.to_descendants)
    narrower = {"names": names, "subtreeOf": tops, "except": (*to.except_, *leaving * has_unnamed)}
    return {key: value or None for key, value in narrower.items()} if receivers and (names or has_unnamed) else None


async def _withdraw(client: Client, export: Export, receivers: Sequence[str]) -> str:
    meta, leaving = export.metadata, [name for name in receivers if _may_reach(export, name)]
    if narrower := _narrowed(export, receivers):
        await patch_spec(client, export.ref, {"to": narrower}, meta)
        await answered(client, Export, export.ref)
        below = ", nor what it reached below that" if _has_unnamed(export) else ""
        return f"no longer includes {', '.join(leaving)}{below}{_without_copy(export, leaving)}"
    is_seen, nobody = False, dict.fromkeys(NamespaceSet.__struct_encode_fields__)
    try:  # admission records who narrows an Export, and not who deletes one
        await patch_spec(client, export.ref, {"to": nobody, "toDescendants": None}, meta)
        await answered(client, Export, export.ref)
        is_seen = True
    except Conflict:
        raise
    except HedgerowError:  # a deletion needs neither the operator nor the right to the source
        pass
    await send(client, Delete(export.ref, Meta(uid=meta.uid)))
    return "deleted" if is_seen or client.dry_run else "deleted; what it gave goes once the operator has seen that"


def _without_copy(export: Export, leaving: Sequence[str]) -> str:
    """So that a misspelt name does not read as a withdrawal."""
    counts, listed = export.status.counts, [copy.namespace for copy in export.status.copies]
    is_whole = export.spec.mode != "Reference" and counts and counts.placed + counts.failed == len(listed)
    idle = [name for name in leaving if is_whole and name not in listed]
    return f". Nothing had reached {', '.join(idle)} itself" if idle else ""


def _copies_of(exports: Iterable[Export], receivers: Sequence[str]) -> dict[str, set[tuple[str, str]]]:
    """By namespace. A status lists only the first copies, so the others are assumed to have the source's name."""
    found: dict[str, set[tuple[str, str]]] = {}
    for export in (export for export in exports if export.spec.resource in USABLE and export.spec.mode == "Copy"):
        counts, listed = export.status.counts, [(copy.namespace, copy.name) for copy in export.status.copies]
        is_cut = counts and counts.placed + counts.failed > len(listed)
        assumed = [(name, export.spec.name or "") for name in receivers or export.spec.to.names] if is_cut else []
        for namespace, name in (*listed, *assumed):
            if not receivers or namespace in receivers:
                found.setdefault(namespace, set()).add((export.spec.resource, name))
    return found


async def _users(client: Client, namespace: str, copies: set[tuple[str, str]]) -> list[Ref]:
    """One stands for all that it owns."""
    users = [
        (resource, body["metadata"])
        for resource, path in POD_SPECS.items()
        for body in await client.list(Ref(resource, namespace))
        if copies & used_by({"spec": value_at(body, path)}) and not _is_history(resource, body)
    ]
    uids = {meta["uid"] for _, meta in users}
    return [
        Ref(resource, namespace, meta["name"])
        for resource, meta in users
        if uids.isdisjoint(owner["uid"] for owner in meta.get("ownerReferences", ()))
    ]


def _is_history(resource: str, body: Json) -> bool:
    """A ReplicaSet that its owner keeps only to roll back to."""
    is_empty = not (value_at(body, ("spec", "replicas")) or value_at(body, ("status", "replicas")))
    return resource == "replicasets.apps" and is_empty and bool(body["metadata"].get("ownerReferences"))


def _aftermath(exports: Sequence[Export], done: Json) -> Iterable[str]:
    if done["workloads"]:
        yield "These hold the value until their Pods restart, and then cannot start without it:"
        yield from (f"  {Ref(**workload)}" for workload in done["workloads"])
    if done["unsearched"]:
        yield f"You may not list the workloads in {some_of(done['unsearched'], _MOST_NAMED)}. Any that read it hold it."
    if any(export.spec.resource == "secrets" for export in exports):
        yield "Whoever has read the Secret still knows it. Change its value to end that."
    if any(export.spec.mode == "Reference" for export in exports):
        yield "Objects that refer to it stay, and are reported. New ones are refused."
