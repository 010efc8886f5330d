"""Waits for the operator, by polling as the caller."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec

from hedgerow.api.kind import Kind, Reason
from hedgerow.errors import HedgerowError
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref

K = TypeVar("K", bound=Kind)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 1
_PATIENCE_SECONDS = 30
PASSING = (Reason.PENDING, Reason.WAITING, Reason.TERMINATING)  # may resolve while we wait


async def until_ready(
    client: Client,
    kind: type[Kind],
    ref: Ref,
    seconds: float,
    passing: tuple[Reason, ...] = PASSING,
    enough: Reason | None = None,
    require_hope: Callable[[], Awaitable[None]] | None = None,
) -> Json:
    """The reason `enough` counts as ready. `require_hope` raises if something else makes it useless to wait."""
    latest: Json = {}

    async def why_not() -> str | None:
        body = await still_there(client, ref)
        latest.update(body)
        found = msgspec.convert(body, kind)
        ready = found.status.condition("Ready")
        if ready is None or found.status.observed_generation != found.metadata.generation:
            return unanswered(ref)
        if ready.status == "True" or ready.reason == enough:
            return None
        if ready.reason not in passing:
            raise HedgerowError(f"{ref} is not ready ({ready.reason}): {ready.message}")
        if require_hope:
            await require_hope()
        return f"{ref} is not ready ({ready.reason}): {ready.message}"

    await wait(why_not, seconds)
    return latest


async def answered(client: Client, kind: type[K], ref: Ref) -> K | None:
    """Once its status is about its present spec, whatever that says. None for a dry run."""
    latest: list[K] = []

    async def why_not() -> str | None:
        body = await still_there(client, ref)
        latest[:] = [found := msgspec.convert(body, kind)]
        is_current = found.status.observed_generation == found.metadata.generation
        return None if is_current else unanswered(ref)

    if not client.dry_run:
        await wait(why_not, _PATIENCE_SECONDS)
    return next(iter(latest), None)


async def still_there(client: Client, ref: Ref) -> Json:
    body = await client.get(ref)
    if body is None:
        raise HedgerowError(f"{ref} was deleted meanwhile.")
    return body


def unanswered(ref: Ref) -> str:
    return f"the operator has not answered for {ref}. Is it running?"


async def wait(why_not: Callable[[], Awaitable[str | None]], seconds: float) -> None:
    deadline = asyncio.get_running_loop().time() + seconds
    pause = _FIRST_PAUSE
    while reason := await why_not():
        if asyncio.get_running_loop().time() > deadline:
            raise HedgerowError(f"Gave up after {seconds:g} s: {reason}")
        await asyncio.sleep(pause := min(pause * 1.05, _LONGEST_PAUSE))
