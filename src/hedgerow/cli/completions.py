"""What the shell offers after a Tab. It asks as the caller, and offers nothing if the cluster is slow or refuses."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import redirect_stderr, suppress
from io import StringIO

import typer

from hedgerow.cli.connection import given_connection, with_client
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.resources import served_resource
from hedgerow.errors import HedgerowError
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Ref

_PATIENCE_SECONDS = 3
_PLAIN = re.compile(r"[\w.:@/-]+", re.ASCII)  # others choose these names, and zsh evaluates what it is offered


def contexts(ctx: typer.Context) -> list[str]:
    with suppress(HedgerowError, OSError):
        return list(filter(_PLAIN.fullmatch, given_connection(ctx).context_names()))
    return []


def namespaces(ctx: typer.Context) -> list[str]:
    from hedgerow.analysis.cluster import Reader  # slow to import
    from hedgerow.cli.namespaces import visible_namespaces

    return _offered(ctx, lambda client: visible_namespaces(Reader(client)))


def names_of(ctx: typer.Context, kind: str) -> list[str]:
    async def listed(client: Client) -> list[str]:
        served = await served_resource(client, kind)
        where = Ref(served.resource, namespace_name(client.home) if served.namespaced else "")
        return [body["metadata"]["name"] async for body in client.items(where, metadata_only=True)]

    return _offered(ctx, listed)


def objects(kinds: Sequence[str]) -> Callable[[typer.Context, str], list[str]]:
    """For an argument that takes many words, as KIND/NAME or KIND NAME. `kinds` are offered first."""

    def offer(ctx: typer.Context, incomplete: str) -> list[str]:
        kind, slash, _ = incomplete.partition("/")
        if slash:
            return [f"{kind}/{name}" for name in names_of(ctx, kind)]
        earlier = [word for value in _arguments(ctx) for word in ([value] if isinstance(value, str) else value)]
        return names_of(ctx, earlier[0]) if earlier and "/" not in earlier[0] else [f"{kind}/" for kind in kinds]

    return offer


def _arguments(ctx: typer.Context) -> list[str | Sequence[str]]:
    names = (parameter.name for parameter in ctx.command.params if parameter.param_type_name == "argument")
    return [ctx.params.get(name or "") or () for name in names]


def _offered(ctx: typer.Context, read: Callable[[Client], Awaitable[list[str]]]) -> list[str]:
    with suppress(HedgerowError, OSError), redirect_stderr(StringIO()):
        names = with_client(given_connection(ctx), lambda client: asyncio.wait_for(read(client), _PATIENCE_SECONDS))
        return sorted(filter(_PLAIN.fullmatch, names))
    return []
