"""hedgerow requests"""

import shlex

from hedgerow.api.exchange import Request
from hedgerow.api.uses import HOSTNAMES
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.exchange import as_data, note, sharing_review
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import AllNamespaces
from hedgerow.cli.output import ListFormat, ListOutput, print_list, table

_TITLES = ("NAMESPACE", "FROM", "ASKS FOR", "MODE", "BY", "SINCE", "LAST ENDED BY", "REASON")


@connected
def command(connection: Connection, all_namespaces: AllNamespaces = False, output: ListOutput = None) -> None:
    """List the Imports that wait on your namespaces, or with -n on one, with who asks and why.

    Example: hedgerow requests -n data
    """
    answer = with_client(connection, lambda client: sharing_review(client, "Requests", connection.namespace))
    is_wide = output is ListFormat.WIDE
    rows = [(*_row(request), *[_grant(request)] * is_wide) for request in answer.requests]
    names = (f"import.hedgerow.dev/{request.import_}" for request in answer.requests)
    text = table((*_TITLES, *["TO GRANT IT"] * is_wide), rows) if rows else "Nobody is waiting."
    print_list(output, as_data(answer, "requests"), dict.fromkeys(names), text)
    first = next((request for request in answer.requests if not request.ended_by), None)
    if first and output is None:
        has_keys = first.mode == "Copy" and first.resource in ("secrets", "configmaps")
        whole = ", with all of its keys unless you add --key" if has_keys else ""
        note(f"To grant the first new one{whole}: {_grant(first)}")
    if answer.left_out:
        note(f"{answer.left_out:,} more are not shown, as one tenant's oldest requests come first.")


def _row(request: Request) -> tuple[str, ...]:
    what = f"{request.resource}/{request.name or request.export or '(any)'}"
    past = request.ended_by or "-"
    return request.namespace, request.from_, what, request.mode, request.author, request.since, past, request.reason


def _grant(request: Request) -> str:
    what = f"{request.resource}/{request.name or request.export or 'NAME'}"
    by_reference = " --reference" if request.mode == "Reference" and request.resource != HOSTNAMES else ""
    return f"hedgerow share {shlex.quote(what)} -n {request.namespace} --to {request.from_}{by_reference}"
