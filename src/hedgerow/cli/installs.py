"""What the commands about a ScopedInstall share: reading it, editing its spec, and waiting for it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

import msgspec
import typer

from hedgerow.api.fields import seconds_of
from hedgerow.api.install import Grant, ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.cli.connection import with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name, object_name
from hedgerow.cli.output import marked, print_value
from hedgerow.cli.waiting import still_there, unanswered, wait
from hedgerow.errors import HedgerowError, printable
from hedgerow.kube.changes import Patch
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.kube.writes import send

# The operator may not have seen a new Role yet, and a chart's webhook may refuse until its Pod is up.
_MAY_PASS = (Reason.MISSING_PERMISSIONS, Reason.WRITE_REFUSED, Reason.SOURCE_UNAVAILABLE)
_PASSES_IN_SECONDS = 5
_VERDICT_SECONDS = 35  # in which the operator notices that the install's own timeout is over


class NotInstalled(HedgerowError):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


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


async def follow(
    client: Client, ref: Ref, seconds: float, give: Callable[[Sequence[Grant]], Awaitable[bool]] | None = None
) -> Json:
    """Until it is healthy, printing each step. `give` says whether it has given the account some missing rights."""
    clock, latest = asyncio.get_running_loop().time, dict[str, object]()
    said, since = "", clock()

    async def why_not() -> str | None:
        nonlocal said, since
        body = await still_there(client, ref)
        latest.update(body)
        install = msgspec.convert(body, ScopedInstall)
        status, ready = install.status, install.status.condition("Ready")
        if ready is None or status.observed_generation != install.metadata.generation:
            if not said and clock() - since > _PASSES_IN_SECONDS:
                typer.echo(said := "Waiting for the operator.", err=True)
            return unanswered(ref)
        if ready.status == "True":
            return None
        state = f"{ref} is not ready ({ready.reason}): {ready.message}"
        if give and status.plan and ready.reason == Reason.MISSING_PERMISSIONS and await give(status.plan.missing):
            since = clock()
        if state != said:
            said, since = state, clock()
            if ready.reason == Reason.PROGRESSING or _goes_back(install):
                typer.echo(printable(f"{ready.reason}: {ready.message}"), err=True)
        may_pass = ready.reason in _MAY_PASS and clock() - since < _PASSES_IN_SECONDS
        if may_pass or ready.reason in (Reason.PROGRESSING, Reason.PENDING) or _goes_back(install):
            return f"{state} The operator goes on with it."
        losses = [f"It deletes {loss}." for loss in status.plan.destroys] if status.plan else []
        raise NotInstalled(ready.reason, "\n".join([state, *losses]))

    await wait(why_not, seconds)
    return latest


def _goes_back(install: ScopedInstall) -> bool:
    """A revision has failed, and the operator is about to return to the one before."""
    history = install.status.history
    has_failed = bool(history) and history[-1].state == "Failed" and not history[-1].description.startswith("Rollback")
    can_return = any(revision.state == "Deployed" and revision.secret for revision in history)
    ready = install.status.condition("Ready")
    is_unhealthy = ready is not None and ready.reason == Reason.UNHEALTHY
    return install.spec.on_failure == "Rollback" and is_unhealthy and has_failed and can_return


def patience(install: ScopedInstall) -> float:
    """Until the operator has judged a revision, and perhaps undone it."""
    rollouts = 2 if install.spec.on_failure == "Rollback" else 1
    return rollouts * (seconds_of(install.spec.timeout) + _VERDICT_SECONDS)
