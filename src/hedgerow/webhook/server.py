"""The webhook's HTTP side."""

from collections.abc import Mapping
from functools import partial

import msgspec
from aiohttp import web

from hedgerow.authz.review import ForeignValidator
from hedgerow.kube.decoding import decoded
from hedgerow.webhook.live import Request
from hedgerow.webhook.review import Reviewer

_LARGEST_REVIEW = 8 << 20  # the old and the new object, at most 3 MiB each


class _Envelope(msgspec.Struct):
    request: Request


_decode = msgspec.json.Decoder(_Envelope).decode


def webhook_application(
    checker: Reviewer, mutator: Reviewer, foreign: Mapping[str, ForeignValidator]
) -> web.Application:
    async def review(reviewer: Reviewer, check: ForeignValidator | None, request: web.Request) -> web.Response:
        payload = await request.read()
        try:
            asked = (decoded(_decode, payload) if check else _decode(payload)).request
        except msgspec.DecodeError as error:
            raise web.HTTPBadRequest(text=f"not an AdmissionReview: {error}") from error
        except RecursionError:
            raise web.HTTPBadRequest(text="The object is nested too deeply. Flatten it.") from None
        answer = await reviewer.answer(asked, check, request.match_info.get("route", ""))
        if check and answer["status"] and answer["status"]["code"] == 503:  # for the webhook's failurePolicy to decide
            raise web.HTTPServiceUnavailable(text=answer["status"]["message"])
        reply = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": answer}
        return web.Response(body=msgspec.json.encode(reply), content_type="application/json")

    application = web.Application(client_max_size=_LARGEST_REVIEW)
    application.router.add_post("/validate", partial(review, checker, None))
    application.router.add_post("/amend", partial(review, mutator, None))
    for path, check in foreign.items():
        application.router.add_post(path + "/{route}", partial(review, checker, check))
    return application
