"""Gives a command the connection that its flags describe, and a client for it."""

import asyncio
import functools
import inspect
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

import typer
from typer._click.globals import get_current_context

from hedgerow import __version__
from hedgerow.api.fields import DURATION, seconds_of
from hedgerow.cli.flags import GIVEN
from hedgerow.cli.kubeconfig import Connection
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.kube.changes import DryRun
from hedgerow.kube.client import Client, connect
from hedgerow.kube.errors import ApiError

R = TypeVar("R")


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Fills a command's `connection` from the flags. It follows the command's `DryRunOption` and `AllNamespaces`."""

    @functools.wraps(command)
    def with_connection(**arguments: Any) -> None:
        connection = given_connection()
        if isinstance(dry_run := arguments.get("dry_run"), DryRun):
            connection = replace(connection, dry_run=dry_run)
        if arguments.get("all_namespaces"):  # which wins over -n, as in kubectl
            connection = replace(connection, namespace=None)
        command(connection=connection, **arguments)

    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "connection"]
    with_connection.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
    vars(with_connection).update(__signature__=inspect.Signature(own), is_connected=True)
    return with_connection


def given_connection(ctx: Any = None) -> Connection:
    given = (ctx or get_current_context()).meta.get(GIVEN, {})
    timeout = seconds_in(given.get("request_timeout", "30s"), "--request-timeout")
    return Connection(**given | {"request_timeout": timeout})


def seconds_in(duration: str, flag: str) -> float:
    if re.fullmatch(r"[0-9]{1,6}", duration):
        return int(duration)
    if not re.fullmatch(DURATION, duration):
        raise UsageError(f"{flag} {duration} is not a duration. Write it like 30s, 1h30m or 7d.")
    return seconds_of(duration)


def with_client(connection: Connection, work: Callable[[Client], Awaitable[R]]) -> R:
    """Like kubectl, it prints each of the API server's warnings once."""

    @cache
    def warn(text: str) -> None:
        typer.echo(f"Warning: {printable(text)}", err=True)

    async def run() -> R:
        agent = f"hedgerow-cli/{__version__}"
        async with connect(connection.login(), agent, connection.request_timeout, warn) as client:
            client.dry_run = connection.dry_run
            return await work(client)

    try:
        return asyncio.run(run())
    except ApiError as error:
        if not re.search(r'failed calling webhook "[a-z.-]+\.hedgerow\.dev"', str(error)):
            raise
        cause = str(error).rpartition(": ")[2]
        raise HedgerowError(
            f"The API server cannot reach Hedgerow's operator, which must check this write: {cause}. "
            "Try again, or have a cluster admin run `hedgerow doctor`."
        ) from None
