"""hedgerow renew"""

from datetime import UTC, datetime
from typing import Annotated

import typer

from hedgerow.api.generate import KINDS
from hedgerow.api.labels import AUTHOR, AUTHOR_GROUPS, RENEWED
from hedgerow.cli.completions import objects
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.options import DryRunOption
from hedgerow.cli.output import ObjectOutput, marked, print_manifests
from hedgerow.cli.resources import kinds_and_names, known_resource
from hedgerow.errors import UsageError, printable
from hedgerow.kube.changes import Patch
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.kube.writes import send

_CONSENTS = {kind.resource: kind.__name__.lower() for kind in KINDS if kind.is_consent}


@connected
def command(
    connection: Connection,
    consents: Annotated[
        list[str],
        typer.Argument(
            metavar="KIND/NAME...",
            autocompletion=objects([*_CONSENTS.values()]),
            help="Such as export/db, or export db.",
        ),
    ],
    dry_run: DryRunOption = None,
    output: ObjectOutput = None,
) -> None:
    """Become the author of a consent, without changing it. You need all that writing it needs.

    Example: hedgerow renew export/db -n manager
    """
    refs = [_ref(kind, name, connection) for kind, name in kinds_and_names(consents)]

    async def renew(client: Client) -> list[Json]:
        renewed = []
        for ref in refs:
            change = {"metadata": {"annotations": {RENEWED: datetime.now(UTC).isoformat()}}}
            renewed.append(await send(client, Patch(ref, change, Meta())) or {})
            outcome = f"{ref} is renewed." if dry_run else _outcome(ref, meta_of(renewed[-1]))
            typer.echo(printable(marked(outcome, dry_run)), err=output is not None)
        return renewed

    renewed = with_client(connection, renew)
    if output:
        print_manifests(renewed, output)


def _ref(kind: str, name: str, connection: Connection) -> Ref:
    known = known_resource(kind)
    if known is None or known.resource not in _CONSENTS:
        kinds = ", ".join(_CONSENTS.values())
        raise UsageError(
            f"{printable(kind[:80])}/{printable(name)} is not KIND/NAME of a consent. The kinds are: {kinds}."
        )
    return Ref(known.resource, namespace_name(connection.default_namespace()) if known.namespaced else "", name)


def _outcome(ref: Ref, meta: Meta) -> str:
    if AUTHOR_GROUPS in meta.annotations:
        return f"{meta.annotations.get(AUTHOR)} is now the author of {ref}."
    return f"{ref} is renewed, but your rights cannot be checked again later, so AuthorAuthorized stays Unknown."
