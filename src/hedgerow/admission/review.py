"""Answers one AdmissionReview by running the kind's check with the writer's own RBAC."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog

from hedgerow.api.kind import Kind
from hedgerow.kube.client import Client
from hedgerow.kube.errors import KubeError, NotServed
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.kube.rbac import MODELS
from hedgerow.rules.access import Need, Refusal, Review, deputy_holds, lacking
from hedgerow.rules.rbac import (
    Permission,
    TooManyPermissions,
    account_privileges,
    described,
    grouped,
    holdings,
    uncovered,
)
from hedgerow.runtime.cache import Cache

log = structlog.get_logger()

# A check raises a Refusal or returns. An amendment runs before it, and returns fields to set under
# `spec` and `metadata`.
Check = Callable[[Any, Review], Awaitable[Json | None]]

_MOST_QUESTIONS = 64
_MOST_NAMED = 100
_DEADLINE_SECONDS = 8  # the API server gives up after 10


class _Author(msgspec.Struct):
    username: str = ""
    uid: str = ""
    groups: list[str] = []
    extra: dict[str, list[str]] = {}


class _Kind(msgspec.Struct):
    kind: str


class Request(msgspec.Struct, rename="camel"):
    uid: str
    kind: _Kind
    user_info: _Author
    object: msgspec.Raw
    old_object: msgspec.Raw = msgspec.Raw(b"null")
    name: str = ""
    namespace: str = ""


class Reviewer:
    def __init__(self, client: Client, cache: Cache, checks: Mapping[type[Kind], Check]) -> None:
        self.decisions: Counter[tuple[str, str]] = Counter()  # by kind and decision
        self._client = client
        self._cache = cache
        self._checks = {kind.__name__: (kind, check) for kind, check in checks.items()}

    async def answer(self, request: Request) -> Json:
        review = _Review(self._client, self._cache, request)
        kind = request.kind.kind
        subject, amended = f'{kind} "{request.name}"', None
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                amended = await self._check(request, review)
            decision, status = "allowed", None
        except (Refusal, NotServed, TooManyPermissions) as refusal:
            decision = "refused"
            status = {"code": 403, "reason": "Forbidden", "message": f"{subject} refused: {refusal}"}
        except (KubeError, TimeoutError) as error:  # not a denial, and it must not read as one
            decision = "failed"
            message = f"{subject} could not be checked: {str(error) or 'timed out'}. Try again."
            status = {"code": 503, "reason": "ServiceUnavailable", "message": message}
        self.decisions[kind if kind in self._checks else "other", decision] += 1
        log.info(f"write {decision}", kind=kind, namespace=request.namespace, name=request.name, user=review.author)
        answer = {"uid": request.uid, "allowed": status is None, "status": status, "warnings": review.warnings}
        if amended:
            patch = [
                {"op": "add", "path": f"/{part}/{field}", "value": value}
                for part, fields in amended.items()
                for field, value in fields.items()
            ]
            return {**answer, "patchType": "JSONPatch", "patch": msgspec.json.encode(patch)}
        return answer

    async def _check(self, request: Request, review: "_Review") -> Json | None:
        if request.kind.kind not in self._checks:
            raise Refusal("its feature is turned off. Ask a cluster admin to enable it in Hedgerow's chart.")
        kind, check = self._checks[request.kind.kind]
        await self._cache.until(lambda: self._cache.vouches_for([Namespace.resource]))
        try:
            written = msgspec.json.decode(request.object, type=kind)
            if bytes(request.old_object) != b"null":
                review.previous = msgspec.json.decode(request.old_object, type=kind)
        except msgspec.ValidationError as error:
            raise Refusal(f"{error}. See `kubectl explain {kind.resource} --recursive`.") from error
        return await check(written, review)


class _Review:
    def __init__(self, client: Client, cache: Cache, request: Request) -> None:
        self.cluster = cache
        self.author = request.user_info.username
        self.previous: Kind | None = None
        self.now = datetime.now(UTC)
        self.warnings: list[str] = []
        self._client = client
        self._request = request
        # On a cluster-scoped kind there is no tenant to stand for, so a deputy answers for itself.
        self._as_deputy = bool(request.namespace) and cache.settings.is_deputy(self.author)

    async def catch_up(self, *namespaces: str) -> None:
        refs = [Ref(Namespace.resource, "", name) for name in set(namespaces)]
        for body in await asyncio.gather(*(self._client.get(ref, metadata_only=True) for ref in refs)):
            if body:
                self.cluster.informers[Namespace.resource].assume(body)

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
        if not self._as_deputy and await self.may(Need("impersonate", Ref("serviceaccounts", namespace, name))):
            return
        await cluster.until(lambda: cluster.vouches_for(model.resource for model in MODELS))
        privileges = account_privileges(cluster, namespace, name)
        if self._as_deputy:
            within = {
                each: await self.may(Need("get", Ref("", each))) for each in {one.namespace for one in privileges}
            }
            missing = [each for each in privileges if not within[each.namespace]]
            why = "it is a deputy, and outside this namespace and those below it the account may"
        else:
            missing = uncovered(privileges, holdings(cluster, self.author, self._request.user_info.groups))
            if len(missing) <= _MOST_QUESTIONS:  # another authorizer than RBAC may allow them
                answers = await asyncio.gather(*map(self._server_allows, missing))
                missing = [each for each, allowed in zip(missing, answers, strict=True) if not allowed]
            why = "they may not impersonate it, and unlike it may not"
        if rules := grouped(missing):
            more = f"; and {len(rules) - _MOST_NAMED} more" if len(rules) > _MOST_NAMED else ""
            raise Refusal(
                f"{self.author} may not use the account {name}: {why}: "
                f"{'; '.join(map(described, rules[:_MOST_NAMED]))}{more}. "
                "Use an account with less, or have someone who holds that write this."
            )

    async def require(self, *needs: Need, to: str) -> None:
        answers = await asyncio.gather(*map(self.may, needs))
        if missing := [need for need, allowed in zip(needs, answers, strict=True) if not allowed]:
            raise lacking(self.author, missing, to, self._request.kind.kind, deputy=self._as_deputy)

    async def fetch(self, ref: Ref) -> Json | None:
        return await self._client.get(ref)

    async def is_namespaced(self, resource: str) -> bool:
        return (await self._client.discovery.resolve(resource)).namespaced

    def warn(self, message: str) -> None:
        self.warnings.append(message)
