"""Builds Hedgerow objects from what was typed, refuses what the API server would, and creates them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import msgspec

from hedgerow.api.fields import DNS_SUBDOMAIN, DURATION, LABEL_KEY, is_namespace_name, seconds_of
from hedgerow.api.kind import Kind
from hedgerow.api.labels import API_VERSION
from hedgerow.api.quota import QUANTITY
from hedgerow.cli.connection import seconds_in
from hedgerow.errors import UsageError
from hedgerow.kube.changes import Create, Patch, Update
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, Conflict
from hedgerow.kube.objects import Json, Meta, Ref, meta_of, timestamp
from hedgerow.kube.writes import send
from hedgerow.model.quantities import fault_in


def manifest(kind: type[Kind], namespace: str, name: str, spec: Json) -> Json:
    metadata = {"name": object_name(name), "namespace": namespace_name(namespace)}
    given = {field: value for field, value in spec.items() if value not in (None, [], {})}
    built = {"apiVersion": API_VERSION, "kind": kind.__name__, "metadata": metadata, "spec": given}
    try:
        msgspec.convert(built, kind)
    except msgspec.ValidationError as error:
        raise UsageError(f"That would be no valid {kind.__name__}: {error}.") from error
    return built


def namespace_name(name: str) -> str:
    if not is_namespace_name(name):
        raise UsageError(f"{name[:80]!r} is not a namespace name: use up to 63 lower-case letters, digits and '-'.")
    return name


def object_name(name: str) -> str:
    if len(name) > 253 or not re.fullmatch(DNS_SUBDOMAIN, name):
        raise UsageError(f"{name[:80]!r} is not a name: use up to 253 lower-case letters, digits, '-' and '.'.")
    return name


def expiry(typed: str | None) -> str | None:
    """--expires as a time in UTC."""
    if typed is None:
        return None
    now = datetime.now(UTC)
    try:
        moment = (
            datetime.fromisoformat(typed) if "-" in typed else now + timedelta(seconds=seconds_in(typed, "--expires"))
        )
        if moment.tzinfo is None:
            raise UsageError(f"--expires {typed} has no time zone. Write it like 2030-01-31T12:00:00Z.")
        if moment <= now:
            raise UsageError(f"--expires {typed} is not in the future.")
        return timestamp(moment)
    except (ValueError, OverflowError) as error:
        message = f"--expires {typed} is neither a duration like 7d nor a time like 2030-01-31T12:00:00Z."
        raise UsageError(message) from error


def key_values(typed: list[str] | None, flag: str) -> dict[str, str]:
    if bare := [each for each in typed or () if "=" not in each]:
        raise UsageError(f"{flag} {bare[0][:80]} has no value. Write it as KEY=VALUE.")
    return dict(each.split("=", 1) for each in typed or ())


def duration(typed: str | None, flag: str) -> str | None:
    if typed is not None and not (re.fullmatch(DURATION, typed) and seconds_of(typed)):
        raise UsageError(f"{flag} {typed[:80]} is not a duration. Write it like 90m, 72h or 7d.")
    return typed


def quantities(typed: list[str] | None, flag: str) -> dict[str, str]:
    """As `kubectl create quota --hard` takes them, so also with commas."""
    pairs = key_values([pair for each in typed or () for pair in each.split(",")], flag)
    for key, amount in pairs.items():
        if not (re.fullmatch(LABEL_KEY, key) and re.fullmatch(QUANTITY, amount)):
            raise UsageError(f"{flag} {key[:80]}={amount[:80]} is not like pods=10, cpu=500m or memory=2Gi.")
    if fault := fault_in(pairs):
        raise UsageError(f"In {flag}, {fault}")
    return pairs


async def create_or_get(client: Client, ref: Ref, body: Json, *, dry_run: bool = False) -> Json | None:
    """Returns the object that was there already, if any."""
    try:
        await send(client, Create(ref, body), dry_run=dry_run)
    except ApiError as error:
        if error.reason != "AlreadyExists" or (present := await client.get(ref)) is None:
            raise
        return present
    return None


async def patch_spec(client: Client, ref: Ref, spec: Json, over: Meta, *, dry_run: bool = False) -> None:
    await edit(client, ref, over, lambda latest: Patch(ref, {"spec": spec}, meta_of(latest)), dry_run=dry_run)


async def edit(
    client: Client, ref: Ref, over: Meta, change_of: Callable[[Json], Patch | Update], *, dry_run: bool = False
) -> Json:
    """Raises `Conflict` if someone has edited it since `over` was read. A new status is no edit."""
    refused = ""  # the version that the last attempt was made on
    while True:
        latest = await client.get(ref)
        if latest is None or (meta_of(latest).uid, meta_of(latest).generation) != (over.uid, over.generation):
            raise Conflict(409, "Conflict", f"Someone has changed {ref} meanwhile. Run this again.")
        try:
            return await send(client, change_of(latest), dry_run=dry_run) or {}
        except Conflict:
            if refused == meta_of(latest).resource_version:  # so the cause is not a new status
                raise
            refused = meta_of(latest).resource_version
