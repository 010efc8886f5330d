"""hedgerow why"""

import shlex
from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.offers import MOST_OWNERS, is_missing, with_offers
from hedgerow.analysis.why import Answer, explain, operator_health
from hedgerow.api.sharing import Export
from hedgerow.authz.exports import is_shared
from hedgerow.cli.completions import namespaces, objects
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.namespaces import visible_namespaces
from hedgerow.cli.options import DEFAULT_NAMESPACE, OperatorNamespace
from hedgerow.cli.output import Format, OutputOption, print_value, styled
from hedgerow.cli.resources import kinds_and_names, served_resource
from hedgerow.errors import UsageError, printable
from hedgerow.features.trace import Step
from hedgerow.kube.client import Client
from hedgerow.kube.documents import as_yaml
from hedgerow.kube.objects import Ref

_USUAL_KINDS = ("secret", "configmap", "namespace", "export", "import", "subnamespace", "rolebinding", "scopedinstall")


_MARKS = {True: ("ok    ", "green"), False: ("BROKEN", "red"), None: ("?     ", "yellow")}


@connected
def command(
    connection: Connection,
    target: Annotated[
        list[str],
        Argument(metavar="KIND/NAME", autocompletion=objects(_USUAL_KINDS), help="Or KIND NAME. It need not exist."),
    ],
    owners: Annotated[
        list[str] | None,
        Option(
            "--from",
            metavar="NAMESPACE",
            autocompletion=namespaces,
            help="Also search there for an Export that offers a missing object.",
        ),
    ] = None,
    output: OutputOption = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Explain an object: its chain of consent or the first broken link, and who receives it.

    Example: hedgerow why secret/db -n team-a
    """
    run_why(connection, target, owners or [], operator_namespace, output)


def run_why(
    connection: Connection, target: Sequence[str], owners: Sequence[str], operator_namespace: str, output: Format | None
) -> None:
    (kind, name), *others = kinds_and_names(target)
    if others:
        raise UsageError("`why` explains one object. Run it once for each.")
    namespace = namespace_name(connection.default_namespace())
    owners = list(map(namespace_name, owners))
    if len(owners) > MOST_OWNERS:
        raise UsageError(f"--from is given {len(owners):,} times, and the limit is {MOST_OWNERS}.")

    async def answer(client: Client) -> Answer:
        chosen = await served_resource(client, kind)
        reader, ref = Reader(client), Ref(chosen.resource, namespace if chosen.namespaced else "", name)
        await reader.read_settings(namespace_name(operator_namespace), None)
        explained = await reader.answer(lambda snapshot: explain(snapshot, ref, namespace), explore=True)
        return await _with_offers(reader, explained, ref, owners)

    async def ask(client: Client) -> tuple[Answer, Step]:
        return await answer(client), await operator_health(client, operator_namespace, namespace)

    found, alive = with_client(connection, ask)
    if output:
        print_value({**found.as_json(), "operator": alive.as_json()}, output)
    else:
        typer.echo(styled(printable(found.headline), bold=True))
        for trace in found.traces:
            typer.echo(f"\n{printable(trace.title)}:")
            typer.echo("\n".join(map(_line, trace.steps)))
        typer.echo(f"\n{_line(alive)}")
        for offered in found.imports:
            typer.echo(f"\nTo accept it from {offered['spec']['from']}, if you trust that namespace with it:\n")
            typer.echo(f"{_kubectl(connection)} apply -f - <<'EOF'\n{as_yaml(offered)}EOF")
    raise typer.Exit(0 if found.is_healthy and alive.ok is not False else 1)


async def _with_offers(reader: Reader, answer: Answer, ref: Ref, owners: Sequence[str]) -> Answer:
    snapshot = reader.snapshot
    if not (is_missing(snapshot, ref) and is_shared(snapshot.settings, ref.resource).allowed):
        return answer
    await reader.read([everywhere := Ref(Export.resource)])
    own = await visible_namespaces(reader) if everywhere in snapshot.closed else []
    return await reader.answer(partial(with_offers, answer, ref, owners, own), explore=True)


def _kubectl(connection: Connection) -> str:
    """With the flags that chose the cluster and the user, or it would write to the current context. Never a token."""
    flags = [
        *((name, getattr(connection, name)) for name in ("kubeconfig", "context", "cluster", "server", "user")),
        ("as", connection.as_user),
        *(("as-group", group) for group in connection.as_groups),
    ]
    return printable(shlex.join(["kubectl", *(f"--{flag}={value}" for flag, value in flags if value)]))


def _line(step: Step) -> str:
    mark, colour = _MARKS[step.ok]
    first_line = f"  {styled(mark, colour)}  {printable(step.text)}"
    return first_line + (f"\n          {printable(step.fix)}" if step.fix else "")
