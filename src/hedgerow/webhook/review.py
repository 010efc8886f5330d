"""Answers one AdmissionReview by running the kind's check with the writer's own RBAC."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any, NamedTuple

import msgspec
import structlog

from hedgerow.api.kind import Kind
from hedgerow.authz.access import Denied, Review
from hedgerow.authz.namespaces import unserved
from hedgerow.authz.rbac import TooManyPermissions
from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.decoding import decoded
from hedgerow.kube.errors import KubeError, NotServed
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.webhook.live import LiveReview, Request

log = structlog.get_logger()

# A check raises a Refusal or returns. An amendment runs before it, and returns fields to set under
# `spec` and `metadata`.
Check = Callable[[Any, Review], Awaitable[Json | None]]

_DEADLINE_SECONDS = 8  # the API server gives up after 10


class ForeignCheck(NamedTuple):
    """For another project's kinds."""

    check: Callable[[str, Ref, Json, Review], Awaitable[None]]  # given the URL's last segment, and the object
    inputs: Collection[str]  # the caches that it reads


class Reviewer:
    def __init__(self, client: Client, cache: Cache, checks: Mapping[type[Kind], Check]) -> None:
        self.decisions: Counter[tuple[str, str]] = Counter()  # by kind and decision
        self._client = client
        self._cache = cache
        self._checks = {kind.__name__: (kind, check) for kind, check in checks.items()}

    async def answer(self, request: Request, foreign: ForeignCheck | None = None, route: str = "") -> Json:
        review = LiveReview(self._client, self._cache, request)
        kind = request.kind.kind
        subject, mutated = f'{kind} "{request.name}"', None
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                if foreign:
                    await self._check_foreign(foreign, route, request, review)
                else:
                    mutated = await self._check(request, review)
            decision, status = "allowed", None
        except (Denied, NotServed, TooManyPermissions) as refusal:
            decision = "refused"
            status = {"code": 403, "reason": "Forbidden", "message": f"{subject} refused: {refusal}"}
        except (KubeError, TimeoutError) as error:  # not a denial, and it must not read as one
            decision = "failed"
            message = f"{subject} could not be checked: {str(error) or 'timed out'}. Try again."
            status = {"code": 503, "reason": "ServiceUnavailable", "message": message}
        self.decisions[kind if kind in self._checks else "other", decision] += 1
        log.info(f"write {decision}", kind=kind, namespace=request.namespace, name=request.name, user=review.author)
        answer = {"uid": request.uid, "allowed": status is None, "status": status, "warnings": review.warnings}
        if review.audited:
            answer["auditAnnotations"] = review.audited
        if mutated:
            patch = [
                {"op": "add", "path": f"/{part}/{field}", "value": value}
                for part, fields in mutated.items()
                for field, value in fields.items()
            ]
            return {**answer, "patchType": "JSONPatch", "patch": msgspec.json.encode(patch)}
        return answer

    async def _check_foreign(self, foreign: ForeignCheck, route: str, request: Request, review: LiveReview) -> None:
        await self._cache.until(lambda: self._cache.is_current(foreign.inputs))
        ref = Ref(f"{request.resource.resource}.{request.resource.group}", request.namespace, request.name)
        await foreign.check(route, ref, decoded(msgspec.json.decode, request.object), review)

    async def _check(self, request: Request, review: LiveReview) -> Json | None:
        if request.kind.kind not in self._checks:
            raise Denied("its feature is turned off. Ask a cluster admin to enable it in Hedgerow's chart.")
        if request.namespace and not self._cache.settings.serves(request.namespace):
            raise Denied(unserved(request.namespace))
        kind, check = self._checks[request.kind.kind]
        await self._cache.until(lambda: self._cache.has_synced([Namespace.resource]))
        try:
            written = msgspec.json.decode(request.object, type=kind)
            if bytes(request.old_object) != b"null":
                review.previous = msgspec.json.decode(request.old_object, type=kind)
        except msgspec.ValidationError as error:
            raise Denied(f"{error}. See `kubectl explain {kind.resource} --recursive`.") from error
        return await check(written, review)
