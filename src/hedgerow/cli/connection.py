"""kubectl's connection flags, declared once for every command that talks to a cluster."""

import asyncio
import functools
import inspect
import re
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Annotated, Any, TypeVar

import typer
from typer import Option

from hedgerow import __version__
from hedgerow.api.fields import DURATION, seconds_of
from hedgerow.cli.kubeconfig import Connection
from hedgerow.errors import UsageError, printable
from hedgerow.kube.client import Client, connect

R = TypeVar("R")

_Text = str | None
_FLAGS: dict[str, tuple[Any, Any]] = {
    "namespace": (Annotated[_Text, Option("--namespace", "-n", help="Default: the context's.")], None),
    "kubeconfig": (Annotated[_Text, Option(help="As in kubectl, like the flags below.")], None),
    "context": (_Text, None),
    "cluster": (_Text, None),
    "user": (_Text, None),
    "server": (Annotated[_Text, Option("--server", "-s")], None),
    "token": (_Text, None),
    "as_user": (Annotated[_Text, Option("--as")], None),
    "as_groups": (Annotated[list[str] | None, Option("--as-group")], None),
    "certificate_authority": (_Text, None),
    "client_certificate": (_Text, None),
    "client_key": (_Text, None),
    "tls_server_name": (_Text, None),
    "insecure_skip_tls_verify": (Annotated[bool, Option("--insecure-skip-tls-verify")], False),
    "request_timeout": (str, "30s"),
}


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces a command's `connection` parameter by the flags."""

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> None:
        flags = {name: arguments.pop(name) for name in _FLAGS}
        flags["as_groups"] = tuple(flags["as_groups"] or ())
        flags["request_timeout"] = seconds_in(flags["request_timeout"], "--request-timeout")
        command(connection=Connection(**flags), **arguments)

    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "connection"]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for name, (annotation, default) in _FLAGS.items()
    ]
    with_flags.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
    return with_flags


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
            return await work(client)

    return asyncio.run(run())
