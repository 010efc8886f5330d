"""Looks for another tool that writes the same objects as Hedgerow."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from hedgerow.api.labels import HNC_INHERITED_FROM, MANAGED, ORIGIN, REFLECTOR_PREFIX, REFLECTS
from hedgerow.api.trust import TRUST_MANAGER
from hedgerow.cli.setup.checks import Check
from hedgerow.cli.setup.installation import Installation
from hedgerow.features.registry import wirings_of
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound, NotServed
from hedgerow.kube.objects import Json, Ref

# By tool: a part of its image's name, and how the keys start by which it takes an object for its target or its source.
_TOOLS = {
    "Reflector": ("kubernetes-reflector", (REFLECTS, f"{REFLECTOR_PREFIX}reflection-auto-enabled")),
    "kubernetes-replicator": ("kubernetes-replicator", ("replicator.v1.mittwald.de/replicate",)),
    "Config Syncer": ("config-syncer", ("kubed.appscode.com/",)),
    "ClusterSecret": ("clustersecret", ("clustersecret.io/",)),
    "trust-manager": ("trust-manager", (f"{TRUST_MANAGER}/bundle",)),
    "HNC": ("hnc-manager", (HNC_INHERITED_FROM,)),
}
_MOST_SOURCES = 500
_MIGRATE = "The docs' page on migrating has the steps."


async def replicator_checks(client: Client, found: Installation) -> AsyncIterator[Check]:
    running = await _running(client)
    resources = {
        resource for one in wirings_of(found.settings) for planner in one.planners for resource in planner.resources
    }
    fights = await _contested(client, sorted(resources), running) if running else {}
    for tool, where in running.items():
        if tool == "HNC" and found.settings.tree.enabled:
            message = f"HNC runs in {where}, and writes the same depth labels on namespaces as the tree."
            yield Check("replicators", "failed", message, f"Stop it. {_MIGRATE}")
        elif objects := fights.get(tool):
            message = (
                f"{tool} runs in {where}, and acts on {len(objects)} of Hedgerow's copies or their sources, "
                f"such as {objects[0]}."
            )
            yield Check(
                "replicators", "failed", message, f"Take its annotations off the source, or stop it. {_MIGRATE}"
            )
        else:
            yield Check("replicators", "ok", f"{tool} runs in {where}, and has marked none of Hedgerow's objects.")
    if not running:
        yield Check("replicators", "ok", f"None of these runs as a Deployment: {', '.join(_TOOLS)}.")


async def _running(client: Client) -> dict[str, str]:
    running: dict[str, str] = {}
    async for each in _objects(client, "deployments.apps", metadata_only=False):
        images = " ".join(one.get("image", "").lower() for one in each["spec"]["template"]["spec"]["containers"])
        tools = (tool for tool, (image, _) in _TOOLS.items() if image in images and each["spec"]["replicas"])
        running |= dict.fromkeys(tools, each["metadata"]["namespace"])
    return running


async def _contested(client: Client, resources: Iterable[str], tools: Iterable[str]) -> dict[str, list[Ref]]:
    found: dict[str, list[Ref]] = {}
    sources = Counter[Ref]()

    def note(resource: str, meta: Json) -> None:
        keys = (*meta.get("labels", ()), *meta.get("annotations", ()))
        for tool in (tool for tool in tools if any(key.startswith(_TOOLS[tool][1]) for key in keys)):
            found.setdefault(tool, []).append(Ref(resource, meta.get("namespace", ""), meta["name"]))

    for resource in resources:
        async for meta in (each["metadata"] async for each in _objects(client, resource, MANAGED)):
            note(resource, meta)
            if meta["labels"][MANAGED] != "trust" and "/" in (origin := meta.get("annotations", {}).get(ORIGIN, "")):
                sources[Ref(resource, *origin.split("/", 1))] += 1
    for ref, _ in sources.most_common(_MOST_SOURCES):
        if source := await client.get(ref, metadata_only=True):
            note(ref.resource, source["metadata"])
    return found


async def _objects(client: Client, resource: str, labels: str = "", metadata_only: bool = True) -> AsyncIterator[Json]:
    with suppress(NotServed, NotFound):
        async for item in client.items(Ref(resource), {"labelSelector": labels}, metadata_only=metadata_only):
            yield item
