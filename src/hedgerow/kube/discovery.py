"""From a resource's name to where it is served. Only hits are remembered, so a new CRD is found at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from hedgerow.kube.errors import ApiError, NotFound, NotServed
from hedgerow.kube.objects import Json, Resource, Served
from hedgerow.kube.transport import Transport

_AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"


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

    async def can_create(self, name: str) -> bool:
        """Asked afresh. A resource whose CRD is being deleted is served, but takes no new objects."""
        resource = await self.resolve(name)
        with suppress(NotFound):
            listed = await self._listed(resource.api_version)
            return any(each["name"] == resource.plural and "create" in (each.get("verbs") or ()) for each in listed)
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
        for version, resources in (await self._all_listed()).items():
            group = version.rpartition("/")[0]
            for resource in resources:
                plural = resource["name"]
                if "/" in plural or not resource.get("kind"):
                    continue
                name = f"{plural}.{group}" if group else plural
                short_names, verbs = resource.get("shortNames") or (), resource.get("verbs") or ()
                aliases = (plural, resource.get("singularName", ""), resource["kind"].lower(), *short_names)
                found.setdefault(name, Served(name, resource["namespaced"], "list" in verbs, aliases))
        return list(found.values())

    async def capabilities(self) -> tuple[str, list[str]]:
        """The server's version, and the apiVersions of its groups."""
        version, apis = [
            msgspec.json.decode(await self._transport.request("GET", path)) for path in ("/version", "/apis")
        ]
        return version["gitVersion"], [each["groupVersion"] for group in apis["groups"] for each in group["versions"]]

    async def api_versions(self) -> list[str]:
        """Each apiVersion, and each with a kind after a slash, as Helm's Capabilities lists them."""
        listed = await self._all_listed()
        kinds = {f"{version}/{each['kind']}" for version in listed for each in listed[version] if each.get("kind")}
        return sorted({*listed, *kinds})

    async def _all_listed(self) -> dict[str, list[Json]]:
        """By apiVersion, each group's preferred one first."""
        found: dict[str, list[Json]] = {}
        for path in ("/api", "/apis"):
            reply = msgspec.json.decode(await self._transport.request("GET", path, accept=_AGGREGATED))
            for group in reply.get("items") or ():
                for version in group.get("versions") or ():
                    name = f"{group.get('metadata', {}).get('name', '')}/{version['version']}".lstrip("/")
                    found[name] = list(_as_listed(version.get("resources") or ()))
            # A proxy before the API server may give the older answer, which names only the versions.
            grouped = (name for group in reply.get("groups") or () for name in _versions_of(group))
            for name in (*reply.get("versions", ()), *grouped):
                try:
                    found[name] = await self._listed(name)
                except ApiError as error:
                    if error.code not in (404, 503):  # an extension that is down, as the newer answer has it too
                        raise
                    found[name] = []
        return found

    async def _listed(self, version: str) -> list[Json]:
        reply = await self._transport.request("GET", f"/apis/{version}" if "/" in version else f"/api/{version}")
        return list(msgspec.json.decode(reply).get("resources") or ())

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
        return _versions_of(msgspec.json.decode(await self._transport.request("GET", f"/apis/{group}")))


def _versions_of(group: Json) -> list[str]:
    versions = [group.get("preferredVersion") or {}, *(group.get("versions") or ())]
    return list(dict.fromkeys(version["groupVersion"] for version in versions if version.get("groupVersion")))


def _as_listed(resources: Iterable[Json]) -> Iterator[Json]:
    """From the aggregated form. Where only pods/NAME is served, that has an entry for pods with no kind or verbs."""
    for resource in resources:
        plural = resource["resource"]
        parts = {plural: resource} | {
            f"{plural}/{sub['subresource']}": sub for sub in resource.get("subresources") or ()
        }
        for name, part in parts.items():
            yield {
                "name": name,
                "kind": (part.get("responseKind") or {}).get("kind"),
                "namespaced": resource.get("scope") == "Namespaced",
                "verbs": part.get("verbs"),
                "singularName": part.get("singularResource", ""),
                "shortNames": part.get("shortNames"),
            }
