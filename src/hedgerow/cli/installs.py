"""What the commands about a ScopedInstall share: reading it, and editing its spec."""

import msgspec
import typer

from hedgerow.api.install import ScopedInstall
from hedgerow.cli.connection import with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name, object_name
from hedgerow.cli.output import marked, print_value
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Patch
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.kube.writes import send


def read_install(connection: Connection, name: str, otherwise: str = "") -> ScopedInstall:
    ref = Ref(ScopedInstall.resource, namespace_name(connection.default_namespace()), object_name(name))
    body = with_client(connection, lambda client: client.get(ref))
    if body is None:
        raise HedgerowError(f"There is no {ref}{otherwise}.")
    return msgspec.convert(body, ScopedInstall)


def patch_spec(connection: Connection, install: ScopedInstall, spec: Json) -> Json | None:
    change = Patch(install.ref, {"spec": spec}, Meta(uid=install.metadata.uid))
    return with_client(connection, lambda client: send(client, change))


def edit_and_tell(connection: Connection, install: ScopedInstall, spec: Json, said: str, output: str | None) -> None:
    tell(connection, install, patch_spec(connection, install, spec), said, output)


def tell(connection: Connection, install: ScopedInstall, edited: Json | None, said: str, output: str | None) -> None:
    typer.echo(marked(f"{install.ref} {said}.", connection.dry_run), err=output is not None)
    if output:
        print_value(edited, output)
