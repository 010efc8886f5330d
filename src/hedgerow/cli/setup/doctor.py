"""The work of `hedgerow doctor`: every check, in the order in which a failure explains the next."""

from collections.abc import AsyncIterator, Awaitable, Callable

from hedgerow.cli.options import DEFAULT_NAMESPACE
from hedgerow.cli.setup import enforcement, guards, operator, platforms, production, replicators, webhook
from hedgerow.cli.setup.checks import Check
from hedgerow.cli.setup.installation import cluster_facts, find_installation, installed_in
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError


async def examine(client: Client, namespace: str | None, probe: bool = False) -> list[Check]:
    facts = await cluster_facts(client)
    try:
        namespace = namespace or await installed_in(client) or DEFAULT_NAMESPACE
        found = await find_installation(client, namespace)
    except ApiError as error:
        return [_unreadable("installation", error)]
    if found is None:
        fix = "Here -n names the namespace that Hedgerow runs in. If there is none, run `hedgerow install`."
        return [Check("installation", "failed", f"There is no Hedgerow in {namespace}.", fix)]
    groups = {
        "pods": _one(lambda: operator.pods_check(client, found)),
        "leader": operator.leader_checks(client, found),
        "crds": _one(lambda: operator.crds_check(client)),
    }
    if not found.is_confined:
        groups |= {
            "webhook": webhook.webhook_checks(client, found, facts),
            "guards": guards.guard_checks(client, found),
            "replicators": replicators.replicator_checks(client, found),
            "platform": platforms.platform_checks(client, found, facts),
            "network-policies": enforcement.enforcement_checks(client, found, facts, probe),
            "production": production.production_checks(client, found, facts),
        }
    checks: list[Check] = []
    for name, group in groups.items():
        try:
            async for each in group:
                checks.append(each)
        except ApiError as error:
            checks.append(_unreadable(name, error))
    return checks


async def _one(check: Callable[[], Awaitable[Check]]) -> AsyncIterator[Check]:
    yield await check()


def _unreadable(name: str, error: ApiError) -> Check:
    """What cannot be read is not taken to be in order."""
    return Check(name, "failed", f"It cannot be checked: {error}.", "Run this as a cluster admin.")
