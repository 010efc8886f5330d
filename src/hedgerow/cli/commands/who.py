"""hedgerow who"""

import pathlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from textwrap import wrap
from typing import Annotated

import typer
from typer import Argument, Option

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.who.answers import AccessAnswer, Reached, Readers, reached, readers
from hedgerow.analysis.who.connections import Clients, clients_of, read_clients
from hedgerow.analysis.who.holders import Entry
from hedgerow.analysis.who.paths import Part, Path, shortest_by_binding
from hedgerow.analysis.who.reading import MOST_NAMESPACES, A, Question, from_cluster, from_files
from hedgerow.analysis.who.subjects import GROUP, Subject, parsed
from hedgerow.cli.clients import client_lines
from hedgerow.cli.completions import objects
from hedgerow.cli.connection import connected
from hedgerow.cli.inputs import Inputs
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name, object_name
from hedgerow.cli.namespaces import own_namespaces
from hedgerow.cli.options import DEFAULT_NAMESPACE, AllNamespaces, Build, OperatorNamespace, Values
from hedgerow.cli.output import Format, OutputOption, print_value, styled
from hedgerow.cli.resources import known_resource
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.conditions import counted

MOST_SUBJECTS = 256
_MOST_HOLDERS = 20  # in prose; JSON has all
_KINDS = {"secrets": "secret", "configmaps": "configmap", "services": "service"}


@connected
def command(
    connection: Connection,
    arguments: Annotated[
        list[str] | None,
        Argument(
            metavar="[secret/NAME] [PATH]...",
            show_default=False,
            autocompletion=objects([*_KINDS.values()]),
            help="Or secret NAME, a configmap, a service, or nothing with --subject. No PATH: the cluster.",
        ),
    ] = None,
    subjects: Annotated[
        list[str] | None,
        Option(
            "--subject",
            show_default=False,
            help="Ask the reverse, for user:NAME, group:NAME or serviceaccount:NAMESPACE/NAME. Repeat it for groups.",
        ),
    ] = None,
    all_namespaces: AllNamespaces = False,
    output: OutputOption = None,
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """List who can reach a Secret's value or connect to a Service, and how. Exits 1 if something could not be read.

    Example: hedgerow who secret/db -n vault
    """
    if not (arguments or subjects):
        raise UsageError("Name a Secret, as in `hedgerow who secret/db -n vault`, or give --subject user:NAME.")
    if all_namespaces and not subjects:
        raise UsageError("An object cannot be found by name across all namespaces. Give -n, or use -A with --subject.")
    words = arguments or []
    if words[1:] and _resource(words[0]) and not (subjects and pathlib.Path(words[0]).exists()):
        words = [f"{words[0]}/{words[1]}", *words[2:]]
    inputs = Inputs(
        connection, list(map(pathlib.Path, words[0 if subjects else 1 :])), operator_namespace, values, build
    )
    if subjects:
        run_reverse(inputs, subjects, output)
    else:
        run_who(inputs, words[0], output)


def _resource(kind: str) -> str | None:
    known = known_resource(kind)
    return known.resource if known and known.resource in _KINDS else None


def run_who(inputs: Inputs, target: str, output: Format | None) -> None:
    kind, _, name = target.partition("/")
    resource = _resource(kind)
    if not (resource and name):
        raise UsageError(
            f"{target[:80]!r} is not secret/NAME, configmap/NAME or service/NAME. Name that first, then any files."
        )
    connection = inputs.connection
    namespace = (connection.namespace or "default") if inputs.paths else connection.default_namespace()
    asked = Ref(resource, namespace_name(namespace), object_name(name))
    if asked.resource == "services":
        _run_for_service(inputs, asked, output)
        return
    answer = _answer(inputs, partial(readers, asked=asked), [asked.namespace], [], asked)
    if answer.in_files and not answer.exists:
        answer.exists = None
        answer.notes.append(f"{asked} is not in the files, so no selector is taken to match it.")
    elif answer.exists is False:
        answer.notes.append(f"{asked} does not exist. This is who could reach it if it did; check -n.")
    _finish(answer, _readers(answer), output, failed=answer.exists is False)


def _run_for_service(inputs: Inputs, asked: Ref, output: Format | None) -> None:
    async def read(reader: Reader) -> Clients:
        return await read_clients(reader, asked, await _own_namespaces(reader))

    if inputs.paths:
        answer = clients_of(inputs.settled(), asked, in_files=True)
        answer.unread[:0] = inputs.problems
    else:
        answer = inputs.live(read)
    _finish(answer, client_lines(answer), output, failed=False)


def run_reverse(inputs: Inputs, typed: Sequence[str], output: Format | None) -> None:
    caller = sorted(dict.fromkeys(map(parsed, typed)), key=lambda subject: subject.kind == GROUP)
    if len(caller) > MOST_SUBJECTS or any(subject.kind != GROUP for subject in caller[1:]):
        raise UsageError(f"--subject takes one user or ServiceAccount, and its groups: {MOST_SUBJECTS} in all.")
    for path in inputs.paths:
        if len(path.parts) == 2 and _resource(path.parts[0]) and not path.exists():
            raise UsageError("Give either a Secret or --subject, not both.")
    start = [] if inputs.paths else [namespace_name(inputs.connection.default_namespace())]
    answer = _answer(inputs, partial(reached, caller=caller), start, caller, None)
    _finish(answer, _reached(answer), output, failed=False)


def _answer(inputs: Inputs, question: Question[A], start: list[str], caller: Sequence[Subject], asked: Ref | None) -> A:
    async def read(reader: Reader) -> A:
        await reader.read([asked] if asked else [])  # for a caller who may get it, and not list
        places = [*start, *await _own_namespaces(reader), *(await _listed_namespaces(reader) if caller else ())]
        return await from_cluster(reader, question, list(dict.fromkeys(places))[:MOST_NAMESPACES], caller)

    if not inputs.paths:
        return inputs.live(read)  # the answer has its own account of what was refused
    answer = from_files(inputs.settled(), question, caller)
    answer.unread[:0] = inputs.problems
    return answer


async def _own_namespaces(reader: Reader) -> list[str]:
    """For a caller who may not list bindings cluster-wide. Nothing else may lead to the copies that they hold."""
    await reader.read([bindings := Ref(RoleBinding.resource)])
    with suppress(HedgerowError):  # the operator need not be there
        if bindings in reader.snapshot.closed:
            return [namespace.name for namespace in (await own_namespaces(reader.client, None)).namespaces]
    return []


async def _listed_namespaces(reader: Reader) -> list[str]:
    await reader.read([Ref(Namespace.resource)])
    return [ref.name for ref, _ in reader.snapshot.everything(Namespace.resource)]


def _finish(answer: AccessAnswer, lines: Iterator[str], output: Format | None, failed: bool) -> None:
    if output:
        print_value(answer.as_json(), output)
    else:
        gaps = [styled("\nThis answer is not complete:", "yellow", bold=True)] if answer.unread else []
        gaps += (f"  {printable(resource)}" for resource in answer.unread)
        notes = [f"\n{printable(note)}" for note in answer.all_notes]
        with suppress(BrokenPipeError):
            typer.echo("\n".join([*lines, *gaps, *notes]))
    raise typer.Exit(int(failed or bool(answer.unread)))


def _readers(answer: Readers) -> Iterator[str]:
    count = counted(len(answer.subjects), "subject")
    yield styled(f"{f'At least {count}' if answer.unread else count} can reach the value of {answer.asked}.", bold=True)
    yield from _holders("It is also in", answer.copies)
    yield from _holders("It is offered", answer.offers)
    for subject, paths in answer.subjects.items():
        if subject not in answer.built_in:
            yield f"\n{styled(printable(str(subject)), bold=True)}"
            yield from _paths(paths)
    built_in = [printable(subject.name) for subject in answer.subjects if subject in answer.built_in]
    if built_in:
        yield styled("\nKubernetes' own controllers (-o yaml has their paths)", bold=True)
        yield from wrap(
            ", ".join(sorted(built_in)), 118, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )


def _holders(title: str, entries: list[Entry]) -> Iterator[str]:
    yield from [f"\n{title}:"] if entries else ()
    for entry in entries[:_MOST_HOLDERS]:
        yield f"  {printable(entry.steps[0].text + _limited(entry.part))}"
    if len(entries) > _MOST_HOLDERS:
        yield f"  {len(entries) - _MOST_HOLDERS:,} more, which -o yaml lists."


def _reached(answer: Reached) -> Iterator[str]:
    who, *groups = answer.caller
    title = f"{who}{' with ' if groups else ''}{', '.join(map(str, groups))}"
    if answer.secrets:
        yield styled(f"{printable(title)} can reach{' at least' if answer.unread else ''}:", bold=True)
    else:
        yield f"{printable(title)} can reach no Secret{' by what could be read' if answer.unread else ''}."
    for ref, paths in answer.secrets.items():
        what = f"secrets/{ref.name}" if ref.name else "Every Secret"
        where = f"in {ref.namespace}" if ref.namespace else "in every namespace"
        yield f"\n{styled(printable(f'{what} {where}'), bold=True)}"
        yield from _paths(paths)


def _paths(paths: list[Path]) -> Iterator[str]:
    for path, others in shortest_by_binding(paths):
        lines = [step.text for step in path.steps]
        lines[-1] += _limited(path.part)
        lines += [f"The same binding also allows: {', '.join(others)}."] if others else []
        for number, line in enumerate(lines):
            yield f"  {styled(path.route.ljust(12), 'cyan') if number == 0 else ' ' * 12} {printable(line)}"


def _limited(part: Part) -> str:
    return f" That is {part}." if str(part) else ""
