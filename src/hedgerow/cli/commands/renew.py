"""hedgerow renew"""

from datetime import UTC, datetime
from typing import Annotated

import typer

from hedgerow.api.generate import KINDS
from hedgerow.api.labels import AUTHOR, AUTHOR_GROUPS, GROUP, RENEWED
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.output import OutputOption, print_manifests
from hedgerow.errors import UsageError, printable
from hedgerow.kube.changes import Patch
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.kube.writes import send

_CONSENTS = [kind for kind in KINDS if kind.is_consent]


@connected
def command(
    connection: Connection,
    consents: Annotated[list[str], typer.Argument(metavar="KIND/NAME...", help="Such as export/db.")],
    output: OutputOption = None,
) -> None:
    """Become the author of a consent, without changing it. You need all that writing it needs.

    Example: hedgerow renew export/db -n manager
    """
    refs = [_ref(consent, connection) for consent in consents]

    async def renew(client: Client) -> list[Json]:
        renewed = []
        for ref in refs:
            change = {"metadata": {"annotations": {RENEWED: datetime.now(UTC).isoformat()}}}
            renewed.append(await send(client, Patch(ref, change, Meta())) or {})
            typer.echo(printable(_outcome(ref, meta_of(renewed[-1]))), err=output is not None)
        return renewed

    renewed = with_client(connection, renew)
    if output:
        print_manifests(renewed, output)


def _ref(text: str, connection: Connection) -> Ref:
    word, _, name = text.partition("/")
    for kind in _CONSENTS:
        singular, plural = kind.__name__.lower(), kind.resource.partition(".")[0]
        if word.lower().removesuffix(f".{GROUP}") in (singular, plural, *kind.short_names) and name and "/" not in name:
            return Ref(kind.resource, namespace_name(connection.default_namespace()) if kind.namespaced else "", name)
    kinds = ", ".join(kind.__name__ for kind in _CONSENTS)
    raise UsageError(f"{printable(text[:300])} is not KIND/NAME. Write it like export/db, with one of: {kinds}.")


def _outcome(ref: Ref, meta: Meta) -> str:
    if AUTHOR_GROUPS in meta.annotations:
        return f"{meta.annotations.get(AUTHOR)} is now the author of {ref}."
    return f"{ref} is renewed, but your rights cannot be checked again later, so AuthorAuthorized stays Unknown."
