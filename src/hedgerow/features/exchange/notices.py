"""Events for a namespace that has no object of its own to report on: it is asked, or what it refers to expires."""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from hedgerow.api.kind import EXPIRING
from hedgerow.api.sharing import Export, Import
from hedgerow.authz.namespaces import takes_part
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.features.exchange.expiry import without_import
from hedgerow.features.exchange.requests import MOST_REQUESTS, request_of, requests_to, waiting
from hedgerow.kube.events import Event
from hedgerow.kube.objects import Namespace, Object, Ref, timestamp
from hedgerow.kube.shares import RateLimit
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import living

_A_SECOND = 1 / 600
_COUNTED_FOR = timedelta(days=7)  # an owner declines by doing nothing, which must end its alert


class Notices:
    """Each follows a change of status, which one leader writes once."""

    def __init__(self, ctx: LeaderContext) -> None:
        self._ctx = ctx
        self._limit = RateLimit(MOST_REQUESTS, _A_SECOND)
        ctx.watch(Import.resource, self._import_changed)
        ctx.watch(Export.resource, self._export_changed)

    def _import_changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        if not (isinstance(old, Import) and isinstance(new, Import) and waiting(new) and not old.status.reason):
            return
        request = request_of(self._ctx.cache, new)
        what = request.name or request.export
        message = (
            f"{request.author} of {request.from_} asks for {request.resource}{f'/{what}' if what else ''}. "
            f"See `hedgerow requests -n {request.namespace}`."
        )
        self._tell(ref.namespace, request.namespace, "Requested", message)

    def _export_changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        if (
            isinstance(old, Export)
            and isinstance(new, Export)
            and new.spec.expires_at
            and new.status.newly(EXPIRING, old.status)
        ):
            message = f"Export {ref.path} expires at {timestamp(new.spec.expires_at)}. See `hedgerow offers`."
            for receiver in without_import(self._ctx.cache, new):
                self._tell(ref.namespace, receiver, EXPIRING, message)

    def _tell(self, sender: str, namespace: str, reason: str, message: str) -> None:
        """The limit is the sender's, so that it cannot use up the Events of the tenant that it writes to."""
        cache = self._ctx.cache
        there = living(cache, namespace) if namespace and takes_part(cache.settings, namespace).allowed else None
        pair = f"{cache.tenant_of(sender)}/{cache.tenant_of(namespace)}"
        if there and namespace != sender and self._limit.allows(pair, time.monotonic()):
            about, name = Ref(Namespace.resource, namespace, namespace), f"hedgerow.{fingerprint(message)}"
            self._ctx.writer.record(Event(about, there.uid, reason, message, warning=reason == EXPIRING, name=name))


def request_gauges(cache: Cache) -> Iterator[Gauge]:
    existing = {namespace.name for namespace in cache.metas(Namespace.resource, "")}
    recent = timestamp(datetime.now(UTC) - _COUNTED_FOR)
    counts = Counter((request.namespace,) for request in requests_to(cache, existing)[0] if request.since >= recent)
    yield Gauge(
        "requests_waiting", "Imports that began to wait on a namespace in the last week.", counts, ("namespace",)
    )
