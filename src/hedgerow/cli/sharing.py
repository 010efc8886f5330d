"""The work of `hedgerow share`: builds the Exports and the Imports, and writes those that the caller may."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
import typer
from msgspec.structs import replace

from hedgerow.api.exchange import Offer, Request
from hedgerow.api.kind import Reason
from hedgerow.api.network import Service
from hedgerow.api.selectors import Selector, requirements_in
from hedgerow.api.sharing import Export, ExportSpec, Import, ImportSpec
from hedgerow.api.uses import HOSTNAMES
from hedgerow.cli.exchange import require_unfrozen, sharing_review
from hedgerow.cli.manifests import create_or_get, expiry, manifest, patch_spec
from hedgerow.cli.waiting import answered
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.model.hostnames import covering
from hedgerow.model.matching import NOTHING, LabelMatch

_OTHER_NAME = "Edit it with kubectl, or choose another name with --name."
_AHEAD = "To share it before it exists, pipe --dry-run into `kubectl apply -f -`."


@dataclass(frozen=True)
class Share:
    sources: list[Ref]
    receivers: list[str]
    keys: list[str]
    ports: list[int]
    paths: list[str]
    pods: str | None
    by_reference: bool
    rename: str | None
    name: str | None
    reason: str | None
    expires: str | None
    description: str | None
    contact: str | None

    def manifests(self, *, asks: bool) -> tuple[list[Json], list[Json]]:
        """The Exports and the Imports. A reference takes no Import, other than to ask for it."""
        self._check()
        exports, imports, taken_names = list[Json](), list[Json](), set[str]()
        about = {"expiresAt": expiry(self.expires), "description": self.description, "contact": self.contact}
        for source in self.sources:
            name = self.name or source.name.replace("*", "any")
            if name in taken_names:
                name += f"-{source.name if self.name else source.resource.partition('.')[0].removesuffix('s')}"
            taken_names.add(name)
            given, taken = self._terms(source, name)
            if source.namespace:
                spec = {"resource": source.resource, "name": source.name, **given, "to": {"names": self.receivers}}
                exports.append(manifest(Export, source.namespace, name, spec | about))
                if repeated := msgspec.convert(exports[-1]["spec"], ExportSpec).repeated_key:
                    raise UsageError(f"--key gives two keys the name {repeated}.")
            if asks or "mode" not in taken:
                spec = {"from": source.namespace or None, "resource": source.resource, **taken, "reason": self.reason}
                imports += (manifest(Import, receiver, name, spec) for receiver in self.receivers)
        return exports, imports

    def _is_referred_to(self, source: Ref) -> bool:
        return self.by_reference or source.resource == HOSTNAMES

    def _check(self) -> None:
        owner, given = (
            self.sources[0].namespace,
            [source for source in self.sources if not self._is_referred_to(source)],
        )
        services = sum(source.resource == Service.resource for source in given)
        if owner in self.receivers:
            raise UsageError(f"The receiver is {owner}, where the source is. Say where that is with -n, or --from.")
        if self.rename and (self.sources[1:] or not given):
            raise UsageError("--rename names one copy. Share each object with a command of its own.")
        if (self.ports or self.pods) and not services:
            raise UsageError("--port and --pods are for a Service. Name one as service/NAME.")
        if self.paths and all(source.resource != HOSTNAMES for source in self.sources):
            raise UsageError("--path is for a host. Name one as host/NAME.")
        if self.keys and len(given) - services != 1:
            raise UsageError(
                "--key is for one Secret or ConfigMap that is copied. Share each with a command of its own."
            )

    def _terms(self, source: Ref, name: str) -> tuple[Json, Json]:
        """The Export's, and the Import's."""
        if self._is_referred_to(source):
            paths = self.paths if source.resource == HOSTNAMES else []
            return {"mode": "Reference", "paths": paths}, {"mode": "Reference", "name": source.name}
        taken = {"export": name, "as": self.rename}
        if source.resource != Service.resource:
            return {"keys": [dict(zip(("key", "as"), key.split("=", 1), strict=False)) for key in self.keys]}, taken
        try:
            pods = LabelMatch.of(Selector(match_expressions=tuple(requirements_in(self.pods or "", "--pods"))))
        except ValueError as error:
            raise UsageError(f"{error}. Write it like app=api.") from None
        if pods == NOTHING:
            raise UsageError("--pods contradicts itself, and so matches no Pod.")
        return {"mode": "Connect", "ports": sorted(set(self.ports))}, {**taken, "podSelector": pods.as_selector()}


async def write(client: Client, exports: Sequence[Json], imports: Sequence[Json]) -> tuple[list[str], list[Json]]:
    """What was done, and the Imports that are left to the receivers."""
    for export in exports:  # so that one which is refused leaves none behind
        await _write_export(client, export, dry_run=True)
        await _require_source(client, export)
    waiting = await _requests(client, exports)
    lines = [f"{_title(export)} {await _write_export(client, export)}" for export in exports]
    granted = [request for request in waiting if any(_answers(export, request) for export in exports)]
    lines += (f"Import {request.from_}/{request.import_} of {request.author} granted" for request in granted)
    for wanted in () if exports else imports:
        await _name_the_offer(client, wanted)
    left = []
    for wanted in (wanted for wanted in imports if not any(_asks_for(wanted, request) for request in granted)):
        try:
            lines.append(f"{_title(wanted)} {await _write_import(client, wanted, is_alone=not exports)}")
        except HedgerowError as error:
            if not exports:
                raise
            if await _is_received(client, wanted):
                lines.append(
                    f"{wanted['metadata']['namespace']} has accepted Export {wanted['spec']['export']} already"
                )
            else:
                typer.echo(f"error: {error}", err=True)
                left.append(wanted)
    return lines, left


def _ref_of(wanted: Json) -> Ref:
    kind = Export if wanted["kind"] == Export.__name__ else Import
    return Ref(kind.resource, wanted["metadata"]["namespace"], wanted["metadata"]["name"])


def _title(wanted: Json) -> str:
    return f"{wanted['kind']} {_ref_of(wanted).path}"


async def _require_source(client: Client, export: Json) -> None:
    """Admission has shown that the caller may read it."""
    spec = msgspec.convert(export["spec"], ExportSpec)
    source = Ref(spec.resource, export["metadata"]["namespace"], spec.name or "")
    if spec.resource == HOSTNAMES:
        return
    body = await client.get(source)
    if body is None:
        raise HedgerowError(f"There is no {source}, so nothing is shared. {_AHEAD}")
    present = sorted({**body.get("data", {}), **body.get("binaryData", {})}) if spec.keys else []
    if missing := [key.key for key in spec.keys if key.key not in present]:
        raise HedgerowError(f"{source} has no key {missing[0]}, so nothing is shared. It has {', '.join(present)}.")
    served = sorted({port["port"] for port in body["spec"].get("ports", ())}) if spec.ports else []
    if closed := [port for port in spec.ports if port not in served]:
        raise HedgerowError(
            f"{source} has no port {closed[0]}, so nothing is shared. It has {', '.join(map(str, served))}."
        )


async def _requests(client: Client, exports: Sequence[Json]) -> Sequence[Request]:
    with suppress(HedgerowError):
        return (await sharing_review(client, "Requests", _ref_of(exports[0]).namespace)).requests if exports else ()
    return ()


async def _name_the_offer(client: Client, wanted: Json) -> None:
    """`offers` shows the object's name, and an Import takes the Export's."""
    spec, offers = wanted["spec"], list[Offer]()
    with suppress(HedgerowError):
        offers += (await sharing_review(client, "Offers", _ref_of(wanted).namespace)).offers if "export" in spec else ()
    fitting = [offer for offer in offers if (offer.from_, offer.resource) == (spec["from"], spec["resource"])]
    names = [offer.export for offer in fitting if offer.mode != "Reference" and spec["export"] in offer.names]
    if names and spec["export"] not in (offer.export for offer in fitting):
        if names[1:]:
            raise HedgerowError(f"Several Exports offer it: {', '.join(names)}. Choose one with --name.")
        spec["export"] = names[0]


def _answers(export: Json, request: Request) -> bool:
    spec = msgspec.convert(export["spec"], ExportSpec)
    if (spec.mode, spec.resource) != (request.mode, request.resource) or request.from_ not in spec.to.names:
        return False
    return spec.name in covering(request.name) if request.name else request.export in ("", export["metadata"]["name"])


def _asks_for(wanted: Json, request: Request) -> bool:
    spec = wanted["spec"]
    is_same = (wanted["metadata"]["namespace"], spec["resource"]) == (request.from_, request.resource)
    return is_same and not request.name and request.export in ("", spec.get("export"))


async def _is_received(client: Client, wanted: Json) -> bool:
    """By an Import that the caller may not read."""
    export = await answered(client, Export, Ref(Export.resource, wanted["spec"]["from"], wanted["spec"]["export"]))
    return any(copy.namespace == wanted["metadata"]["namespace"] for copy in (export.status.copies if export else ()))


async def _write_export(client: Client, wanted: Json, *, dry_run: bool = False) -> str:
    ref = _ref_of(wanted)
    present = await create_or_get(client, ref, wanted, dry_run=dry_run)
    if present is None:
        return "created"
    old, new = (msgspec.convert(body["spec"], ExportSpec) for body in (present, wanted))
    if (
        len(
            {
                (spec.mode, spec.resource, spec.name, frozenset((*spec.keys, *spec.ports, *spec.paths)))
                for spec in (old, new)
            }
        )
        > 1
    ):
        raise HedgerowError(f"{ref} exists and shares something else, or other keys, ports or paths. {_OTHER_NAME}")
    has_others = replace(old.to, names=new.to.names) != new.to or not {*old.to.names} <= {*new.to.names}
    if new.expires_at not in (None, old.expires_at) and has_others:
        fix = "List them all in --to, edit it with kubectl, or choose another name with --name."
        raise HedgerowError(f"{ref} has other receivers, whose consent --expires would change too. {fix}")
    if new.expires_at is None and old.expires_at and old.expires_at <= datetime.now(UTC):
        raise HedgerowError(f"{ref} has expired. Renew it with --expires, or choose another name with --name.")
    barred = [name for name in new.to.names if name in old.to.except_]
    if barred:
        raise HedgerowError(f"{ref} lists {barred[0]} under spec.to.except. {_OTHER_NAME}")
    names = tuple(dict.fromkeys((*old.to.names, *new.to.names)))
    given = {
        field: wanted["spec"][field] for field in ("expiresAt", "description", "contact") if field in wanted["spec"]
    }
    if names == old.to.names and given.items() <= present["spec"].items():
        return "unchanged"
    if has_others:
        require_unfrozen(msgspec.convert(present, Export), "Or choose another name with --name.")
    await patch_spec(client, ref, {"to": {"names": names}, **given}, meta_of(present), dry_run=dry_run)
    return "updated"


async def _write_import(client: Client, wanted: Json, *, is_alone: bool) -> str:
    """With no Export of the caller's behind it, it says what the operator made of it."""
    ref = _ref_of(wanted)
    present, result = await create_or_get(client, ref, wanted), "created"
    if present:
        old, new = (msgspec.convert(body["spec"], ImportSpec) for body in (present, wanted))
        if replace(old, reason="") != replace(new, reason=""):
            raise HedgerowError(f"{ref} exists and imports something else, or under another name. {_OTHER_NAME}")
        result = "unchanged" if new.reason in ("", old.reason) else "updated"
        if result == "updated":
            await patch_spec(client, ref, {"reason": new.reason}, meta_of(present))
    stored = await answered(client, Import, ref) if is_alone else None
    ready = stored.status.condition("Ready") if stored else None
    if ready and ready.reason == Reason.NOT_EXPORTED:
        return f"{result}. Nothing is offered yet, so it waits as a request."
    if ready and ready.status != "True":
        raise HedgerowError(f"{ref} is {result}, but not ready ({ready.reason}): {ready.message}")
    return f"{result}. {ready.message}" if ready else result
