"""hedgerow ns"""

from collections import Counter
from functools import partial
from typing import Annotated

import msgspec
import typer
from typer import Option

from hedgerow.api.tree import SubNamespace
from hedgerow.cli.completions import namespaces
from hedgerow.cli.connection import connected, seconds_in, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import duration, expiry, key_values, manifest, namespace_name, quantities
from hedgerow.cli.moves import keep, left_by_giver, move_namespace
from hedgerow.cli.namespaces import create_namespace, delete_namespace, own_namespaces, renew_namespace
from hedgerow.cli.options import AllNamespaces, DryRunOption, NamespaceArgument, SubtreeArgument, Yes
from hedgerow.cli.output import (
    Format,
    ListFormat,
    ListOutput,
    ObjectOutput,
    OutputOption,
    confirm,
    marked,
    print_list,
    print_manifests,
    print_value,
    table,
)
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.kube.changes import DryRun
from hedgerow.kube.objects import Json

command = typer.Typer(
    rich_markup_mode=None, no_args_is_help=True, help="Create, list, renew, move, keep and delete namespaces in a tree."
)


Timeout = Annotated[str, Option(metavar="DURATION", help="How long to wait for the result; 0 does not wait.")]

Pairs = Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="May be repeated.")]


@command.command()
@connected
def create(
    connection: Connection,
    name: str,
    parent: Annotated[str | None, Option(autocompletion=namespaces, help="The same as -n.")] = None,
    label: Pairs = None,
    annotation: Pairs = None,
    expires: Annotated[str | None, Option(help="When it is deleted: a duration such as 7d, or a time.")] = None,
    ttl: Annotated[str | None, Option(help="The same, but counted anew by `ns renew` or by repeating this.")] = None,
    max_ttl: Annotated[str | None, Option(help="Namespaces below it must expire within this time.")] = None,
    quota: Annotated[list[str] | None, Option(metavar="RESOURCE=AMOUNT", help="For it and all below it.")] = None,
    max_namespaces: Annotated[int | None, Option(min=0, help="How many there may be below it.")] = None,
    cascade: Annotated[bool, Option("--cascade", help="When it is deleted, its children are too.")] = False,
    dry_run: DryRunOption = None,
    timeout: Timeout = "60s",
    output: ObjectOutput = None,
) -> None:
    """Create a namespace below yours, and wait until it is ready. --dry-run prints the SubNamespace.

    Example: hedgerow ns create team-a-dev -n team-a --ttl 7d
    """
    spec = {
        "labels": key_values(label, "--label"),
        "annotations": key_values(annotation, "--annotation"),
        "expiresAt": expiry(expires),
        "ttl": duration(ttl, "--ttl"),
        "maxTtl": duration(max_ttl, "--max-ttl"),
        "quota": quantities(quota, "--quota"),
        "maxNamespaces": max_namespaces,
        "cascade": cascade or None,
    }
    subns = manifest(SubNamespace, parent or connection.default_namespace(), namespace_name(name), spec)
    if dry_run is DryRun.CLIENT:
        print_manifests([subns], output or Format.YAML)
        return
    seconds = seconds_in(timeout, "--timeout")
    _finish(with_client(connection, lambda client: create_namespace(client, subns, seconds)), output, dry_run)


@command.command("list")
@connected
def list_(
    connection: Connection,
    top: SubtreeArgument = None,
    all_namespaces: AllNamespaces = False,
    output: ListOutput = None,
) -> None:
    """List the namespaces that you may get, with parent, expiry and use. It needs no cluster-wide right.

    Example: hedgerow ns list
    """
    named = top or connection.namespace
    chosen = namespace_name(named) if named else None
    found = with_client(connection, lambda client: own_namespaces(client, chosen))
    children = Counter(namespace.parent for namespace in found.namespaces)
    rows = [
        (
            namespace.name,
            namespace.parent,
            "Terminating" if namespace.terminating else "Active",
            namespace.expires_at,
            ",".join(f"{key}={amount}" for key, amount in sorted(namespace.used.items())),
            str(children[namespace.name]),
        )
        for namespace in found.namespaces
    ]
    titles = ("NAME", "PARENT", "STATUS", "EXPIRES", "USED", *(["CHILDREN"] if output is ListFormat.WIDE else []))
    text = table(titles, [row[: len(titles)] for row in rows]) if rows else "No namespace is yours."
    names = (f"namespace/{namespace.name}" for namespace in found.namespaces)
    shown = [msgspec.structs.replace(namespace, without=()) for namespace in found.namespaces]  # that is for `tree`
    print_list(output, msgspec.json.decode(msgspec.json.encode(shown)), names, text)
    if found.incomplete:
        raise HedgerowError(f"Only the first {len(rows)} are shown. Name a namespace to see its subtree.")


@command.command()
@connected
def renew(
    connection: Connection,
    name: NamespaceArgument,
    ttl: Annotated[str | None, Option(help="A new lifetime, such as 7d. Default: the one that it has.")] = None,
    dry_run: DryRunOption = None,
    timeout: Timeout = "60s",
    output: ObjectOutput = None,
) -> None:
    """Start a namespace's ttl again. If it has expired, it is created afresh.

    Example: hedgerow ns renew team-a-pr-42 -n team-a
    """
    asked = namespace_name(name), connection.namespace, duration(ttl, "--ttl"), seconds_in(timeout, "--timeout")
    _finish(with_client(connection, lambda client: renew_namespace(client, *asked)), output, dry_run)


@command.command()
@connected
def move(
    connection: Connection,
    name: NamespaceArgument,
    to: Annotated[str | None, Option(metavar="PARENT", autocompletion=namespaces, help="The new parent.")] = None,
    root: Annotated[bool, Option("--root", help="Make it a root instead.")] = False,
    keep_access: Annotated[
        bool, Option("--keep-access", help="In another tree, leave its RoleBindings and consents in force.")
    ] = False,
    dry_run: DryRunOption = None,
    timeout: Timeout = "60s",
    output: ObjectOutput = None,
) -> None:
    """Move or adopt a namespace, with all below it. It shows what will change, and writes your side or both.

    Example: hedgerow ns move legacy --to team-a
    """
    if (to is None) != root:
        raise UsageError("Give either --to PARENT or --root.")
    subject, target, seconds = namespace_name(name), to and namespace_name(to), seconds_in(timeout, "--timeout")
    move = partial(
        move_namespace, name=subject, to=target, seconds=seconds, keep_access=keep_access, dry_run=bool(dry_run)
    )
    _finish(with_client(connection, move), output)


@command.command("keep")
@connected
def keep_(
    connection: Connection,
    name: NamespaceArgument,
    yes: Yes = False,
    dry_run: DryRunOption = None,
    output: OutputOption = None,
) -> None:
    """Show the RoleBindings and consents that came with a namespace from another tree, and put them back in force.

    Example: hedgerow ns keep legacy --dry-run
    """
    subject = namespace_name(name)
    left = with_client(connection, lambda client: left_by_giver(client, subject))
    lines = [printable(f"{patch.ref}: {about}") for patch, about in left]
    typer.echo("\n".join(lines) or f"Nothing in {subject} is out of force.", err=output is not None)
    if left and not (dry_run or yes):
        confirm("Put all of these back in force? If not, delete the others first.")
    if left and dry_run is not DryRun.CLIENT:
        with_client(connection, lambda client: keep(client, left))
        typer.echo(marked("They are in force again.", dry_run), err=output is not None)
    if output:
        print_value([{"object": patch.ref._asdict(), "kept": not dry_run} for patch, _ in left], output)


@command.command()
@connected
def delete(
    connection: Connection,
    name: NamespaceArgument,
    cascade: Annotated[bool, Option("--cascade", help="Delete the namespaces below it too.")] = False,
    keep: Annotated[bool, Option("--keep", help="Delete only the SubNamespace; the namespace stays.")] = False,
    dry_run: DryRunOption = None,
    timeout: Timeout = "120s",
    output: ObjectOutput = None,
) -> None:
    """Delete a SubNamespace, and wait until its namespace is gone, unless its policy keeps it.

    Example: hedgerow ns delete team-a-dev -n team-a
    """
    subject, seconds = namespace_name(name), seconds_in(timeout, "--timeout")
    edit = {**({"cascade": True} if cascade or keep else {}), **({"deletionPolicy": "Keep"} if keep else {})}
    parent = connection.namespace
    _finish(
        with_client(connection, lambda client: delete_namespace(client, subject, parent, edit, seconds)),
        output,
        dry_run,
    )


def _finish(result: tuple[str, Json], output: str | None, dry_run: DryRun | None = None) -> None:
    sentence, written = result
    if not output:
        typer.echo(marked(sentence, dry_run))
    elif written or output != "name":
        print_value(written, output)
