"""hedgerow share"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

import msgspec
import typer
from typer import Option

from hedgerow.api.network import Service
from hedgerow.api.selectors import Selector, requirements_in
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
from hedgerow.model.matching import NOTHING, LabelMatch

_SPELLINGS = {
    "secret": "secrets",
    "configmap": "configmaps",
    "cm": "configmaps",
    "service": "services",
    "svc": "services",
}
_OTHER_NAME = "Edit it with kubectl, or choose another name with --name."


@dataclass(frozen=True)
class ShareOptions:
    sources: list[str]
    owner: str
    to: list[str]
    keys: list[str]
    ports: list[int]
    pods: str | None
    rename: str | None
    name: str | None
    expires: str | None
    export_only: bool

    def manifests(self) -> list[Json]:
        """The Exports, then the Imports."""
        sources = list(dict.fromkeys(map(self._source, self.sources)))
        receivers = list(dict.fromkeys(namespace_name(typed.strip()) for many in self.to for typed in many.split(",")))
        self._check(sources, receivers)
        exports, imports, ends = list[Json](), list[Json](), expiry(self.expires)
        for source in sources:
            name = self.name or source.name
            if any(export["metadata"]["name"] == name for export in exports):
                name += f"-{source.name if self.name else source.resource.partition('.')[0].removesuffix('s')}"
            given, taken = self._terms(source.resource)
            export_spec = {"resource": source.resource, "name": source.name, **given, "to": {"names": receivers}}
            exports.append(manifest(Export, self.owner, name, {**export_spec, "expiresAt": ends}))
            if repeated := msgspec.convert(exports[-1]["spec"], ExportSpec).repeated_key:
                raise UsageError(f"--key gives two keys the name {repeated}.")
            import_spec = {"from": self.owner, "resource": source.resource, "export": name, "as": self.rename, **taken}
            imports += (manifest(Import, receiver, name, import_spec) for receiver in receivers)
        return exports if self.export_only else [*exports, *imports]

    def _source(self, typed: str) -> Ref:
        kind, _, name = typed.rpartition("/")
        return Ref(_SPELLINGS.get(kind.lower(), kind.lower()) or "secrets", self.owner, object_name(name))

    def _check(self, sources: list[Ref], receivers: list[str]) -> None:
        services = sum(source.resource == Service.resource for source in sources)
        if self.owner in receivers:
            raise UsageError(f"--to names {self.owner}, where the source is. Say where that is with -n.")
        if self.rename and sources[1:]:
            raise UsageError("--rename names one copy. Share each object with a command of its own.")
        if (self.ports or self.pods) and not services:
            raise UsageError("--port and --pods are for a Service. Name one as service/NAME.")
        if self.keys and len(sources) - services != 1:
            raise UsageError("--key is for one Secret or ConfigMap. Share each with a command of its own.")

    def _terms(self, resource: str) -> tuple[Json, Json]:
        """The Export's, and the Import's."""
        if resource != Service.resource:
            return {"keys": [dict(zip(("key", "as"), key.split("=", 1), strict=False)) for key in self.keys]}, {}
        try:
            pods = LabelMatch.of(Selector(match_expressions=tuple(requirements_in(self.pods or "", "--pods"))))
        except ValueError as error:
            raise UsageError(f"{error}. Write it like app=api.") from None
        if pods == NOTHING:
            raise UsageError("--pods contradicts itself, and so matches no Pod.")
        return {"mode": "Connect", "ports": sorted(set(self.ports))}, {"podSelector": pods.as_selector()}


@connected
def command(
    connection: Connection,
    source: Annotated[
        list[str], typer.Argument(metavar="[RESOURCE/]NAME...", help="A Secret, unless it says otherwise.")
    ],
    to: Annotated[list[str], Option(help="A receiving namespace; repeat it, or separate with commas.")],
    key: Annotated[list[str] | None, Option(metavar="KEY[=NEW]", help="Share only this key; may be repeated.")] = None,
    port: Annotated[
        list[int] | None, Option(min=1, max=65535, help="Open only this port of the Service; may be repeated.")
    ] = None,
    pods: Annotated[str | None, Option(metavar="SELECTOR", help="Only these Pods of the receivers connect.")] = None,
    rename: Annotated[str | None, Option(help="The copy's name.")] = None,
    name: Annotated[str | None, Option(help="The name of the Export and the Imports. Default: the source's.")] = None,
    expires: Annotated[str | None, Option(help="When consent ends: a duration such as 7d, or a time.")] = None,
    export_only: Annotated[bool, Option("--export-only", help="Leave the Imports to the receivers.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the objects. Needs no cluster.")] = False,
    output: OutputOption = None,
) -> None:
    """Write the Exports and the Imports that share objects: a copy of each, or for a Service a connection.

    Example: hedgerow share secret/db service/postgres -n data --to shop-prod --expires 30d
    """
    options = ShareOptions(
        source, connection.default_namespace(), to, key or [], port or [], pods, rename, name, expires, export_only
    )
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
        exports = [wanted for wanted in manifests if wanted["kind"] == Export.__name__]
        for export in exports if exports[1:] else ():  # so that one which is refused leaves none behind
            await _write_export(client, export, dry_run=True)
        for export in exports:
            report(export, await _write_export(client, export))
        left = []
        for wanted_import in manifests[len(exports) :]:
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


async def _write_export(client: Client, wanted: Json, *, dry_run: bool = False) -> str:
    ref = Ref(Export.resource, wanted["metadata"]["namespace"], wanted["metadata"]["name"])
    present = await create_or_get(client, ref, wanted, dry_run=dry_run)
    if present is None:
        return "created"
    old, new = (msgspec.convert(body["spec"], ExportSpec) for body in (present, wanted))
    if (old.mode, old.resource, old.name, {*old.keys, *old.ports}) != (
        new.mode,
        new.resource,
        new.name,
        {*new.keys, *new.ports},
    ):
        raise HedgerowError(f"{ref} exists and shares something else, or other keys or ports. {_OTHER_NAME}")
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
    await send(client, Patch(ref, {"spec": spec}, meta_of(present)), dry_run=dry_run)
    return "updated"


async def _write_import(client: Client, wanted: Json) -> str:
    ref = Ref(Import.resource, wanted["metadata"]["namespace"], wanted["metadata"]["name"])
    present = await create_or_get(client, ref, wanted)
    if present is None:
        return "created"
    if msgspec.convert(present["spec"], ImportSpec) != msgspec.convert(wanted["spec"], ImportSpec):
        raise HedgerowError(f"{ref} exists and imports something else, or under another name. {_OTHER_NAME}")
    return "unchanged"
