"""hedgerow share"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

import msgspec
import typer
from typer import Option

from hedgerow.api.sharing import Export, ExportSpec, Import, ImportSpec
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import create_or_get, expiry, manifest, namespace_name, object_name
from hedgerow.cli.output import Format, OutputOption, print_manifests
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.changes import Patch
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.kube.writes import send

_SPELLINGS = {"secret": "secrets", "configmap": "configmaps", "cm": "configmaps"}
_OTHER_NAME = "Edit it with kubectl, or choose another name with --name."


@dataclass(frozen=True)
class ShareOptions:
    source: str
    owner: str
    to: list[str]
    keys: list[str]
    rename: str | None
    name: str | None
    expires: str | None
    export_only: bool

    def manifests(self) -> list[Json]:
        """The Export, then the Imports."""
        typed, _, source = self.source.rpartition("/")
        resource = _SPELLINGS.get(typed.lower(), typed.lower()) or "secrets"
        receivers = list(dict.fromkeys(namespace_name(typed.strip()) for many in self.to for typed in many.split(",")))
        if self.owner in receivers:
            raise UsageError(f"--to names {self.owner}, where the source is. Say where that is with -n.")
        keys = [dict(zip(("key", "as"), key.split("=", 1), strict=False)) for key in self.keys]
        name = self.name or source
        export_spec = {"resource": resource, "name": object_name(source), "keys": keys, "to": {"names": receivers}}
        export = manifest(Export, self.owner, name, {**export_spec, "expiresAt": expiry(self.expires)})
        if repeated := msgspec.convert(export["spec"], ExportSpec).repeated_key:
            raise UsageError(f"--key gives two keys the name {repeated}.")
        import_spec = {"from": self.owner, "resource": resource, "export": name, "as": self.rename}
        return [
            export,
            *(manifest(Import, receiver, name, import_spec) for receiver in receivers if not self.export_only),
        ]


@connected
def command(
    connection: Connection,
    source: Annotated[str, typer.Argument(metavar="[RESOURCE/]NAME", help="A Secret, unless it says otherwise.")],
    to: Annotated[list[str], Option(help="A receiving namespace; repeat it, or separate with commas.")],
    key: Annotated[list[str] | None, Option(metavar="KEY[=NEW]", help="Share only this key; may be repeated.")] = None,
    rename: Annotated[str | None, Option(help="The copy's name.")] = None,
    name: Annotated[str | None, Option(help="The name of the Export and the Imports. Default: the source's.")] = None,
    expires: Annotated[str | None, Option(help="When consent ends: a duration such as 7d, or a time.")] = None,
    export_only: Annotated[bool, Option("--export-only", help="Leave the Imports to the receivers.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the objects. Needs no cluster.")] = False,
    output: OutputOption = None,
) -> None:
    """Write the Export and the Imports that share an object.

    Example: hedgerow share secret/db -n manager --to team-a --key password=DB_PASSWORD
    """
    options = ShareOptions(source, connection.default_namespace(), to, key or [], rename, name, expires, export_only)
    carry_out(options, connection, dry_run, output)


def carry_out(options: ShareOptions, connection: Connection, dry_run: bool, output: Format | None) -> None:
    manifests = options.manifests()
    if dry_run:
        print_manifests(manifests, output or Format.YAML)
        return

    lines: list[str] = []

    def report(written: Json, outcome: str) -> None:
        metadata = written["metadata"]
        lines.append(f"{written['kind']} {metadata['namespace']}/{metadata['name']} {outcome}")

    async def write(client: Client) -> list[Json]:
        report(manifests[0], await _write_export(client, manifests[0]))
        left = []
        for wanted_import in manifests[1:]:
            try:
                report(wanted_import, await _write_import(client, wanted_import))
            except HedgerowError as error:
                typer.echo(f"error: {error}", err=True)
                left.append(wanted_import)
        return left

    left = with_client(connection, write)
    typer.echo("\n".join(lines), err=bool(left or output))  # standard output is reserved for manifests
    if left:
        print_manifests(left, output or Format.YAML)
        raise HedgerowError("The Export is in place, the Imports above are not. Hand them to the receivers to apply.")
    if output:
        print_manifests(manifests, output)


async def _write_export(client: Client, wanted: Json) -> str:
    ref = Ref(Export.resource, wanted["metadata"]["namespace"], wanted["metadata"]["name"])
    present = await create_or_get(client, ref, wanted)
    if present is None:
        return "created"
    old, new = (msgspec.convert(body["spec"], ExportSpec) for body in (present, wanted))
    if (old.mode, old.resource, old.name, set(old.keys)) != (new.mode, new.resource, new.name, set(new.keys)):
        raise HedgerowError(f"{ref} exists and shares something else, or other keys. {_OTHER_NAME}")
    if new.expires_at not in (None, old.expires_at) and old.to != new.to:
        raise HedgerowError(f"{ref} has other receivers, whose consent --expires would change too. {_OTHER_NAME}")
    if new.expires_at is None and old.expires_at and old.expires_at <= datetime.now(UTC):
        raise HedgerowError(f"{ref} has expired. Renew it with --expires, or choose another name with --name.")
    barred = [name for name in new.to.names if name in old.to.except_]
    if barred:
        raise HedgerowError(f"{ref} lists {barred[0]} under spec.to.except. {_OTHER_NAME}")
    names = tuple(dict.fromkeys((*old.to.names, *new.to.names)))
    if names == old.to.names and new.expires_at in (None, old.expires_at):
        return "unchanged"
    spec = {"to": {"names": names}, **({"expiresAt": new.expires_at} if new.expires_at else {})}
    await send(client, Patch(ref, {"spec": spec}, meta_of(present)))
    return "updated"


async def _write_import(client: Client, wanted: Json) -> str:
    ref = Ref(Import.resource, wanted["metadata"]["namespace"], wanted["metadata"]["name"])
    present = await create_or_get(client, ref, wanted)
    if present is None:
        return "created"
    if msgspec.convert(present["spec"], ImportSpec) != msgspec.convert(wanted["spec"], ImportSpec):
        raise HedgerowError(f"{ref} exists and imports something else, or under another name. {_OTHER_NAME}")
    return "unchanged"
