"""One write under review, and what its writer may do."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from hedgerow.api.fields import is_namespace_name
from hedgerow.api.kind import Kind
from hedgerow.authz.access import Denied, Need, deputy_holds, lacking
from hedgerow.authz.rbac import Permission, account_privileges, bound_rules, described, grouped, uncovered
from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound, NotServed
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.kube.rbac import MODELS

_MOST_QUESTIONS = 64
_MOST_NAMED = 100
_LONGEST_AUDIT = 4096


class _Author(msgspec.Struct):
    username: str = ""
    uid: str = ""
    groups: list[str] = []
    extra: dict[str, list[str]] = {}


class _Kind(msgspec.Struct):
    kind: str


class _Resource(msgspec.Struct):
    group: str = ""
    resource: str = ""


class Request(msgspec.Struct, rename="camel"):
    uid: str
    kind: _Kind
    user_info: _Author
    object: msgspec.Raw
    old_object: msgspec.Raw = msgspec.Raw(b"null")
    resource: _Resource = msgspec.field(default_factory=_Resource)
    name: str = ""
    namespace: str = ""


class LiveReview:
    def __init__(self, client: Client, cache: Cache, request: Request) -> None:
        self.cluster = cache
        self.author = request.user_info.username
        self.previous: Kind | None = None
        self.now = datetime.now(UTC)
        self.warnings: list[str] = []
        self.audited: dict[str, str] = {}
        self._client = client
        self._request = request
        # On a cluster-scoped kind there is no tenant to stand for, so a deputy answers for itself.
        self._as_deputy = bool(request.namespace) and cache.settings.is_gitops_controller(self.author)

    async def catch_up(self, *namespaces: str) -> None:
        refs = [Ref(Namespace.resource, "", name) for name in set(namespaces) if is_namespace_name(name)]
        for body in await asyncio.gather(*(self._client.get(ref, metadata_only=True) for ref in refs)):
            if body:
                self.cluster.informers[Namespace.resource].assume(body)

    async def until_current(self, *resources: str) -> None:
        await self.cluster.until(lambda: self.cluster.is_current(resources))

    async def catch_up_on(self, *collections: Ref) -> None:
        async def read(ref: Ref) -> None:
            with suppress(NotServed, NotFound):
                await self.cluster.informers[ref.resource].catch_up(ref)

        # Another project's schema may allow any text as a namespace.
        await asyncio.gather(*(read(ref) for ref in collections if is_namespace_name(ref.namespace)))

    async def may(self, need: Need) -> bool:
        if self._as_deputy:
            return deputy_holds(self.cluster, self.author, need, self._request.namespace)
        plural, _, group = need.on.resource.partition(".")
        return await self._server_allows(Permission(need.verb, group, plural, need.on.name, need.on.namespace))

    async def _server_allows(self, wanted: Permission) -> bool:
        user = self._request.user_info
        question: Json = {"user": user.username, "uid": user.uid, "groups": user.groups, "extra": user.extra}
        if wanted.url:
            question["nonResourceAttributes"] = {"verb": wanted.verb, "path": wanted.url}
        else:
            resource, _, subresource = wanted.resource.partition("/")
            attributes = {
                "verb": wanted.verb,
                "group": wanted.group,
                "name": wanted.name,
                "namespace": wanted.namespace,
            }
            question["resourceAttributes"] = {**attributes, "resource": resource, "subresource": subresource}
        return bool((await self._client.review("subjectaccessreviews.authorization.k8s.io", question)).get("allowed"))

    async def require_account(self, namespace: str, name: str) -> None:
        cluster = self.cluster
        await cluster.until(lambda: cluster.has_synced(model.resource for model in MODELS))
        if self._as_deputy:
            privileges = account_privileges(cluster, namespace, name)
            within = {
                each: await self.may(Need("get", Ref("", each))) for each in {one.namespace for one in privileges}
            }
            missing = [each for each in privileges if not within[each.namespace]]
            why = "it is a deputy, and outside this namespace and those below it the account may"
        else:
            missing = await self._unheld(namespace, name)
            why = "they may not impersonate it, and unlike it may not"
        if rules := grouped(missing):
            more = f"; and {len(rules) - _MOST_NAMED} more" if len(rules) > _MOST_NAMED else ""
            raise Denied(
                f"{self.author} may not use the account {name}: {why}: "
                f"{'; '.join(map(described, rules[:_MOST_NAMED]))}{more}. "
                "Use an account with less, or have someone who holds that write this."
            )

    async def _unheld(self, namespace: str, name: str) -> list[Permission]:
        held = bound_rules(self.cluster, self.author, self._request.user_info.groups)
        impersonate = Permission("impersonate", "", "serviceaccounts", name, namespace)
        if not uncovered([impersonate], held):
            return []
        missing = uncovered(account_privileges(self.cluster, namespace, name, beyond=held), held)
        if not missing or await self._server_allows(impersonate):  # another authorizer than RBAC may allow it
            return []
        if len(missing) > _MOST_QUESTIONS:
            return missing
        answers = await asyncio.gather(*map(self._server_allows, missing))
        return [each for each, allowed in zip(missing, answers, strict=True) if not allowed]

    async def require(self, *needs: Need, to: str) -> None:
        answers = await asyncio.gather(*map(self.may, needs))
        if missing := [need for need, allowed in zip(needs, answers, strict=True) if not allowed]:
            raise lacking(self.author, missing, to, self._request.kind.kind, deputy=self._as_deputy)

    async def fetch(self, ref: Ref) -> Json | None:
        return await self._client.get(ref)

    async def is_namespaced(self, resource: str) -> bool:
        return (await self._client.discovery.resolve(resource)).namespaced

    async def is_served(self, resource: str) -> bool:
        with suppress(NotServed):
            return bool(await self._client.discovery.resolve(resource))
        return False

    def audit(self, key: str, message: str) -> None:
        self.audited[key] = message[:_LONGEST_AUDIT]

    def warn(self, message: str) -> None:
        self.warnings.append(message)
