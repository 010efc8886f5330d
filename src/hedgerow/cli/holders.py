"""`hedgerow history` of a shared object."""

from collections.abc import Iterator

import msgspec
import typer

from hedgerow.api.exchange import History, Holder
from hedgerow.cli.connection import with_client
from hedgerow.cli.exchange import sharing_review
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.output import Format, print_value, table
from hedgerow.errors import printable
from hedgerow.kube.objects import Json, Ref

_TITLES = ("RECEIVER", "WAY", "SINCE", "UNTIL", "GRANTED BY", "ACCEPTED BY", "ENDED BY", "TERMS")
_MOST_LISTED = 20
_WHERE = "A copy is recorded in the namespace of its owner."


def print_history(connection: Connection, source: Ref, output: Format | None) -> None:
    about = {"resource": source.resource, "name": source.name}
    answer = with_client(connection, lambda client: sharing_review(client, "History", source.namespace, **about))
    history = answer.history or History()
    if output:
        empty: Json = {"holders": [], "rotations": [], "gaps": []}
        print_value({**empty, **msgspec.to_builtins(history), "leftOut": answer.left_out}, output)
        return
    rows = list(map(_row, history.holders))
    typer.echo(table(_TITLES, rows) if rows else printable(f"The record names nobody who had {source}. {_WHERE}"))
    for line in _remarks(history, answer.left_out):
        typer.echo(line)


def _row(holder: Holder) -> tuple[str, ...]:
    people = holder.granted_by or "-", holder.accepted_by or "-", holder.ended_by or "-"
    return holder.receiver, holder.way, holder.since, holder.until or "now", *people, holder.terms


def _remarks(history: History, left_out: int) -> Iterator[str]:
    rotations = [
        f"{rotation.at}{': it was written during a gap, perhaps only its metadata' if rotation.uncertain else ''}"
        for rotation in history.rotations
    ]
    gaps = [f"{gap.since} to {gap.until}" if gap.since else f"before {gap.until}" for gap in reversed(history.gaps)]
    for title, items in (("Its content changed:", rotations), ("Changes may be missing, or dated late:", gaps)):
        yield from ("", title, *(f"  {item}" for item in items[:_MOST_LISTED])) if items else ()
        yield from [f"  and {len(items) - _MOST_LISTED:,} earlier, which -o json lists"] if items[_MOST_LISTED:] else ()
    yield from ("", f"Changes since {history.as_of} may not be stored yet.")
    if history.dropped:
        yield f"The namespace's record lost {history.dropped:,} entries, the latest from {history.dropped_until}."
    if left_out:
        yield f"Up to {left_out:,} more entries do not fit. The operator's log has them."
    if history.withheld:
        yield "Entries from an earlier holder of this namespace's name are only for those who may list all Exports."
