"""hedgerow team"""

from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import msgspec
import typer
from typer import Option

from hedgerow.cli import team_show
from hedgerow.cli.connection import connected, seconds_in, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name, quantities
from hedgerow.cli.options import DEFAULT_NAMESPACE, AllNamespaces, DryRunOption, NamespaceArgument, OperatorNamespace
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
from hedgerow.cli.team_create import create_team, offers, owner
from hedgerow.cli.team_delete import delete_team, lines, preview
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.changes import DryRun
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json
from hedgerow.model.teams import Team, manifests_of

command = typer.Typer(rich_markup_mode=None, no_args_is_help=True, help="Create, list, show and delete teams.")


_Amounts = list[str] | None


class PodSecurity(StrEnum):
    PRIVILEGED = "privileged"
    BASELINE = "baseline"
    RESTRICTED = "restricted"


@command.command()
@connected
def create(
    connection: Connection,
    name: str,
    owners: Annotated[
        list[str], Option("--owner", help="user:NAME, group:NAME or serviceaccount:NAMESPACE:NAME; may be repeated.")
    ],
    quota: Annotated[
        _Amounts, Option(metavar="RESOURCE=AMOUNT", help="The tree's budget. RESOURCE- lifts one.")
    ] = None,
    default_request: Annotated[_Amounts, Option(metavar="RESOURCE=AMOUNT", help="For a container with none.")] = None,
    default_limit: Annotated[_Amounts, Option(metavar="RESOURCE=AMOUNT", help="For a container with none.")] = None,
    pod_security: Annotated[PodSecurity | None, Option(case_sensitive=False, help="Default: baseline.")] = None,
    isolate: Annotated[
        bool | None, Option(help="Admit traffic only from its tree and network.alwaysAllow. Default: for a new team.")
    ] = None,
    isolate_egress: Annotated[bool | None, Option(help="Let its Pods reach only its tree and DNS.")] = None,
    domains: Annotated[
        list[str] | None, Option("--domain", help="It gets this host and all below; may be repeated.")
    ] = None,
    classes: Annotated[
        list[str] | None, Option("--class", metavar="KIND/NAME", help="Such as storageclass/fast; may be repeated.")
    ] = None,
    argocd: Annotated[bool, Option("--argocd", help="Add an Argo CD project for the tree.")] = False,
    repos: Annotated[list[str] | None, Option("--repo", help="What that project may deploy. Default: any.")] = None,
    argocd_namespace: Annotated[str, Option(help="Argo CD's, if the installed values cannot be read.")] = "argocd",
    dry_run: DryRunOption = None,
    timeout: Annotated[str, Option(help="How long to wait for the budget; 0 does not wait.")] = "60s",
    output: ObjectOutput = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Create a root namespace with owners, a budget and policies. Run it again to change them.

    --dry-run prints the objects, for git, and needs no cluster.

    Example: hedgerow team create shop --owner group:shop --quota pods=10 --pod-security restricted
    """
    if repos and not argocd:
        raise UsageError("--repo is for the Argo CD project. Add --argocd.")
    amounts = [amount for typed in quota or () for amount in typed.split(",")]
    lifted = [amount[:-1] for amount in amounts if amount.endswith("-") and "=" not in amount]
    team = Team(
        namespace_name(name),
        list(map(owner, dict.fromkeys(owners))),
        quantities([amount for amount in amounts if amount[:-1] not in lifted], "--quota"),
        quantities(default_request, "--default-request"),
        quantities(default_limit, "--default-limit"),
        pod_security.value if pod_security else None,
        isolate,
        isolate_egress,
        namespace_name(argocd_namespace) if argocd else "",
        repos or (),
        offers(domains or (), classes or ()),
    )
    if dry_run is DryRun.CLIENT:
        print_manifests(list(manifests_of(team)), output or Format.YAML)
        return
    home, seconds = namespace_name(operator_namespace), seconds_in(timeout, "--timeout")

    async def apply(client: Client) -> list[Json]:
        results = []
        async for ref, result in create_team(client, team, home, seconds, lifted):
            typer.echo(marked(f"{ref} {result}", dry_run), err=output is not None)
            if output == "name" and result != "skipped":
                served = await client.discovery.resolve(ref.resource)
                print_value({"apiVersion": served.api_version, "kind": served.kind, "metadata": ref._asdict()}, output)
            results.append({"object": ref._asdict(), "result": result})
        return results

    results = with_client(connection, apply)
    if output and output != "name":
        print_value(results, output)


@command.command("list")
@connected
def list_(connection: Connection, all_namespaces: AllNamespaces = False, output: ListOutput = None) -> None:
    """List the teams that you may see, with their owners and budgets.

    Example: hedgerow team list -o wide
    """
    teams = with_client(connection, lambda client: team_show.read_teams(client, None))
    width = None if output is ListFormat.WIDE else -1
    titles = ("TEAM", "OWNERS", "NAMESPACES", "BUDGET", "HOSTS")[:width]
    text = table(titles, [team.row[:width] for team in teams]) if teams else "You may see no team."
    print_list(output, list(map(asdict, teams)), (f"namespace/{team.name}" for team in teams), text)


@command.command()
@connected
def show(connection: Connection, name: NamespaceArgument, output: OutputOption = None) -> None:
    """Show a team's owners, namespaces, budget and host names, and all that it gives and gets.

    Example: hedgerow team show shop
    """

    async def read(client: Client) -> tuple[team_show.TeamView, team_show.Dealings]:
        for team in await team_show.read_teams(client, namespace_name(name)):
            if team.name == name:
                return team, await team_show.read_dealings(client, team)
        raise HedgerowError(f"There is no team {name} that you may see. `hedgerow team list` shows yours.")

    team, dealings = with_client(connection, read)
    if output:
        print_value(asdict(team) | msgspec.to_builtins(dealings), output)
    else:
        typer.echo("\n".join(team_show.lines(team, dealings)))


@command.command()
@connected
def delete(
    connection: Connection,
    name: NamespaceArgument,
    delete_kept: Annotated[bool, Option("--delete-kept", help="Also delete namespaces whose policy is Keep.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False,
    dry_run: DryRunOption = None,
    timeout: Annotated[str, Option(help="How long to wait for each namespace to go.")] = "5m",
    output: OutputOption = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Show what would go, stay and break, then delete a team's tree from the bottom up.

    Example: hedgerow team delete shop --dry-run
    """
    root, home, seconds = namespace_name(name), namespace_name(operator_namespace), seconds_in(timeout, "--timeout")
    found, unread = with_client(connection, lambda client: preview(client, root, delete_kept, home))
    typer.echo("\n".join(lines(found, unread)), err=output is not None)
    if not (dry_run or yes):
        confirm(f"Delete the team {root}?")
    if dry_run is not DryRun.CLIENT:
        with_client(connection, lambda client: delete_team(client, found, seconds))
        said = (
            "The lowest level may go. Those above it cannot be tried until then."
            if dry_run
            else f"Deleted the team {root}."
        )
        typer.echo(marked(said, dry_run), err=output is not None)
    if output:
        print_value({**found.as_json(), "unread": unread, "deleted": not dry_run}, output)
