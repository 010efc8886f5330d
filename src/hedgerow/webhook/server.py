"""Serves AdmissionReviews, and answers each by running the kind's check with the author's own RBAC."""

import asyncio
import re
from collections import Counter
from collections.abc import Mapping
from functools import partial

import msgspec
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from hedgerow.api.kind import Kind
from hedgerow.authz.namespaces import is_served
from hedgerow.authz.review import Denied, ForeignValidator, Validator
from hedgerow.controller.cache import Cache
from hedgerow.kube.client import Client
from hedgerow.kube.decoding import decoded
from hedgerow.kube.errors import KubeError
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.problem import Problem, UndecodableError
from hedgerow.webhook.keys import PathKeys
from hedgerow.webhook.live import LiveReview, Request
from hedgerow.webhook.turns import TooManyReviews, Turns
from hedgerow.webhook.usage import Usage

log = structlog.get_logger()


_LONGEST_REFUSAL = 64 << 10
_DEADLINE_SECONDS = 8  # the API server gives up after 10
_LARGEST_REVIEW = 8 << 20  # the old and the new object, at most 3 MiB each


class Reviewer:
    def __init__(
        self, client: Client, cache: Cache, checks: Mapping[type[Kind], Validator], turns: Turns, usage: Usage | None
    ) -> None:
        """With `usage` it validates, and holds tenants to their limits. Without, it mutates."""
        self._mutates = usage is None
        self._usage = usage
        self._turns = turns
        self.decisions: Counter[tuple[str, str]] = Counter()  # by kind and decision
        self._client = client
        self._cache = cache
        self._checks = {kind.__name__: (kind, check) for kind, check in checks.items()}

    async def answer(self, request: Request, foreign: ForeignValidator | None = None, name: str = "") -> Json:
        review = LiveReview(self._client, self._cache, request)
        kind = request.kind.kind
        subject, mutated = f'{kind} "{request.name}"', None
        size = len(request.object) + len(request.old_object)
        check = (
            partial(self._check_foreign, foreign, name, request, review)
            if foreign
            else partial(self._check, request, review)
        )
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                mutated = await self._turns.take(self._tenant_of(request), size, check)
            decision, status = "allowed", None
        except (
            KubeError,
            UndecodableError,
            TimeoutError,
        ) as error:  # an outage, which must not be reported as a denial
            decision = "failed"
            message = f"{subject} could not be checked: {str(error) or 'timed out'}. Try again."
            status = {"code": 503, "reason": "ServiceUnavailable", "message": message}
            if isinstance(error, TooManyReviews) and not foreign:  # kubectl and client-go then try again themselves
                decision = "throttled"
                status |= {"code": 429, "reason": "TooManyRequests", "details": {"retryAfterSeconds": 1}}
        except Problem as refusal:
            decision = "refused"
            status = {"code": 403, "reason": "Forbidden", "message": f"{subject} refused: {refusal}"[:_LONGEST_REFUSAL]}
        self.decisions[kind if kind in self._checks else "other", decision] += 1
        act = "dry run" if request.dry_run else "write"
        log.info(f"{act} {decision}", kind=kind, namespace=request.namespace, name=request.name, user=review.username)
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

    def _tenant_of(self, request: Request) -> str:
        """Anyone may ask for a review, which must not delay a cluster admin's writes."""
        kind, _ = self._checks.get(request.kind.kind, (Kind, None))
        return self._cache.tenant_of(request.namespace) if kind.is_stored else "(reviews)"

    async def _check_foreign(self, foreign: ForeignValidator, name: str, request: Request, review: LiveReview) -> None:
        await self._cache.until(lambda: self._cache.is_current(foreign.inputs))
        ref = Ref(request.resource.name, request.namespace, request.name)
        review.previous = decoded(msgspec.json.decode, request.old_object)
        await foreign.validate(name, ref, decoded(msgspec.json.decode, request.object), review)

    async def _check(self, request: Request, review: LiveReview) -> Json | None:
        if request.kind.kind not in self._checks:
            raise Denied("its feature is turned off. Ask a cluster admin to enable it in Hedgerow's chart.")
        if request.namespace:
            is_served(self._cache.settings, request.namespace).require()
        kind, check = self._checks[request.kind.kind]
        if not (kind.is_stored or request.dry_run):
            raise Denied("it is never stored. Create it with --dry-run=server.")
        if not (kind.is_stored or self._mutates):  # the webhook that answers it fails open
            if msgspec.json.decode(request.object).get("status", {}).keys() <= {"observedGeneration"}:
                raise KubeError("it was not answered")
            return None
        await self._cache.until(lambda: self._cache.has_synced([Namespace.resource]))
        try:
            written = msgspec.json.decode(request.object, type=kind)
            if bytes(request.old_object) != b"null":
                review.previous = msgspec.json.decode(request.old_object, type=kind)
        except msgspec.ValidationError as error:
            # The API server's own validation comes next and explains a bad spec better. It drops a bad status.
            place = str(error).rpartition(" - at `")[2]
            if "got `float`" in str(error) and (amounts := re.match(r"\$\.(spec\.(hard|quota))\[", place)):
                raise Denied(f'{amounts[1]} holds a fraction without quotes. Write it like "1.5" or 1500m.') from error
            if self._mutates and place.startswith("$.spec"):
                return None
            raise Denied(f"{error}. See `kubectl explain {kind.resource} --recursive`.") from error
        if self._usage is None or not request.namespace or await review.is_restore(written.metadata):
            return await check(written, review)
        await self._cache.until(lambda: self._cache.is_current([kind.resource]))
        self._usage.admits(written, review.previous).require()
        await check(written, review)
        self._usage.admits(written, review.previous, review.source_bytes).require()  # others were admitted meanwhile
        if not (request.dry_run or review.previous):
            self._usage.reserve(written, review.source_bytes)
        return None


class _Envelope(msgspec.Struct):
    request: Request


_decode = msgspec.json.Decoder(_Envelope).decode


async def review_in(request: web.Request, *, is_foreign: bool) -> Request:
    payload = await request.read()
    try:
        envelope: _Envelope = decoded(_decode, payload) if is_foreign else _decode(payload)
    except msgspec.DecodeError as error:
        raise web.HTTPBadRequest(text=f"not an AdmissionReview: {error}") from error
    except RecursionError:
        raise web.HTTPBadRequest(text="The object is nested too deeply. Flatten it.") from None
    return envelope.request


async def answered(reviewer: Reviewer, check: ForeignValidator | None, request: web.Request) -> web.Response:
    asked = await review_in(request, is_foreign=check is not None)
    answer = await reviewer.answer(asked, check, request.match_info["name"])
    if check and answer["status"] and answer["status"]["code"] == 503:  # for the webhook's failurePolicy to decide
        raise web.HTTPServiceUnavailable(text=answer["status"]["message"])
    return reply_with(answer)


def reply_with(answer: Json) -> web.Response:
    reply = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": answer}
    return web.Response(body=msgspec.json.encode(reply), content_type="application/json")


def webhook_application(keys: PathKeys, handlers: Mapping[str, Handler]) -> web.Application:
    """`handlers` is by a webhook's name, or by the end of the names of several."""
    application = web.Application(client_max_size=_LARGEST_REVIEW, middlewares=[keys.middleware])
    for name, handler in handlers.items():
        application.router.add_post(f"/{{key}}/{{name:[^/]*{re.escape(name)}}}", handler)
    return application
