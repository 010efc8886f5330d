"""From a resource's name to where it is served. Only hits are remembered, so a new CRD is found at once."""

from contextlib import suppress

import msgspec

from hedgerow.kube.errors import NotFound, NotServed
from hedgerow.kube.objects import Resource
from hedgerow.kube.transport import Transport


class Discovery:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._known: dict[str, Resource] = {}

    async def resolve(self, name: str) -> Resource:
        if name not in self._known:
            with suppress(NotFound):
                await self._discover(name)
            if name not in self._known:
                raise NotServed(f"The cluster does not serve {name}. Is its CRD installed?")
        return self._known[name]

    def forget(self, name: str) -> None:
        """For when its URL answers 404: the CRD has gone, or serves another version."""
        self._known.pop(name, None)

    async def _discover(self, name: str) -> None:
        group = name.partition(".")[2]
        for version in await self._versions(group):
            path = f"/apis/{version}" if group else f"/api/{version}"
            for served in msgspec.json.decode(await self._transport.request("GET", path))["resources"]:
                self._known.setdefault(
                    f"{served['name']}.{group}" if group else served["name"],
                    Resource(version, served["name"], served["kind"], served["namespaced"]),
                )
            if name in self._known:
                return

    async def _versions(self, group: str) -> list[str]:
        if not group:
            return ["v1"]
        reply = msgspec.json.decode(await self._transport.request("GET", f"/apis/{group}"))
        versions = [reply["preferredVersion"], *reply["versions"]]
        return list(dict.fromkeys(version["groupVersion"] for version in versions))
