"""From a resource's name to where it is served. Only hits are remembered, so a new CRD is found at once."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec

from hedgerow.kube.errors import NotFound, NotServed
from hedgerow.kube.objects import Json, Resource, Served

if TYPE_CHECKING:
    from hedgerow.kube.transport import Transport

_AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"


class Discovery:
    def __init__(self, transport: "Transport") -> None:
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

    async def can_create(self, name: str) -> bool:
        """Asked afresh. A resource whose CRD is being deleted is served, but takes no new objects."""
        resource = await self.resolve(name)
        with suppress(NotFound):
            listed = await self._listed(resource.api_version)
            return any(each["name"] == resource.plural and "create" in each["verbs"] for each in listed)
        return False

    async def kinds(self, api_versions: Iterable[str]) -> dict[tuple[str, str], Resource]:
        """What is served under those apiVersions now, by apiVersion and kind."""
        valid = (version for version in api_versions if re.fullmatch(r"([a-z0-9][a-z0-9.-]*/)?[a-z0-9]+", version))
        found: dict[tuple[str, str], Resource] = {}
        for version in valid:
            with suppress(NotFound):
                found |= {(version, each.kind): each for each in await self._served(version) if "/" not in each.plural}
        return found

    async def everything(self) -> list[Served]:
        """Every resource once, in its preferred version, the core group first."""
        found: dict[str, Served] = {}
        for path in ("/api", "/apis"):
            reply = msgspec.json.decode(await self._transport.request("GET", path, accept=_AGGREGATED))
            for group in reply.get("items") or ():
                suffix = f".{name}" if (name := group["metadata"].get("name")) else ""
                for each in (
                    resource for version in group.get("versions", ()) for resource in version.get("resources", ())
                ):
                    kind = (each.get("responseKind") or {}).get("kind", "")
                    short_names = each.get("shortNames", ())
                    aliases = (each["resource"], each.get("singularResource"), kind.lower(), *short_names)
                    served = Served(
                        each["resource"] + suffix, each["scope"] == "Namespaced", "list" in each["verbs"], aliases
                    )
                    found.setdefault(served.resource, served)
        return list(found.values())

    async def capabilities(self) -> tuple[str, list[str]]:
        """The server's version, and the apiVersions of its groups."""
        version, apis = [
            msgspec.json.decode(await self._transport.request("GET", path)) for path in ("/version", "/apis")
        ]
        return version["gitVersion"], [each["groupVersion"] for group in apis["groups"] for each in group["versions"]]

    async def api_versions(self) -> list[str]:
        """Each apiVersion, and each with a kind after a slash, as Helm's Capabilities lists them."""
        found = set()
        for path in ("/api", "/apis"):
            reply = msgspec.json.decode(await self._transport.request("GET", path, accept=_AGGREGATED))
            for group, version in ((one, version) for one in reply["items"] for version in one.get("versions", ())):
                found.add(name := f"{group['metadata'].get('name', '')}/{version['version']}".lstrip("/"))
                resources = (
                    one
                    for resource in version.get("resources", ())
                    for one in (resource, *resource.get("subresources", ()))
                )
                found |= {
                    f"{name}/{resource['responseKind']['kind']}"
                    for resource in resources
                    if resource.get("responseKind")
                }
        return sorted(found)

    async def _listed(self, version: str) -> list[Json]:
        reply = await self._transport.request("GET", f"/apis/{version}" if "/" in version else f"/api/{version}")
        return list(msgspec.json.decode(reply)["resources"])

    async def _served(self, version: str) -> list[Resource]:
        listed = await self._listed(version)
        return [Resource(version, each["name"], each["kind"], each["namespaced"]) for each in listed]

    async def _discover(self, name: str) -> None:
        group = name.partition(".")[2]
        for version in await self._versions(group):
            for served in await self._served(version):
                self._known.setdefault(f"{served.plural}.{group}" if group else served.plural, served)
            if name in self._known:
                return

    async def _versions(self, group: str) -> list[str]:
        if not group:
            return ["v1"]
        reply = msgspec.json.decode(await self._transport.request("GET", f"/apis/{group}"))
        versions = [reply["preferredVersion"], *reply["versions"]]
        return list(dict.fromkeys(version["groupVersion"] for version in versions))
