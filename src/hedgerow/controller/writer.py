"""The one place where the operator changes the cluster.

It honours `observeOnly` and the watch scope, confirms a decision's dependencies with the API server, slows repairs that
are undone again and again, and puts each reply into the cache. Only Leases, Events and the webhooks bypass it.
"""

import asyncio
import copy
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from hedgerow.api.kind import Reason
from hedgerow.authz.rbac import account_user
from hedgerow.controller.author_recheck import AuthorRecheck
from hedgerow.controller.cache import Cache
from hedgerow.controller.recheck import LiveRecheck
from hedgerow.kube.changes import Apply, Change, Create, Delete, Patch, Update
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, Requeue, Stale
from hedgerow.kube.events import Event, Recorder
from hedgerow.kube.objects import Json, Namespace, Ref, WebhookConfiguration
from hedgerow.kube.writes import send
from hedgerow.model.decision import Decision, Grounds, Housekeeping
from hedgerow.model.holders import NameLease
from hedgerow.model.problem import Outcome, Problem

_VERBS = {Create: "create", Update: "update", Patch: "update", Apply: "apply", Delete: "delete"}
K = TypeVar("K", bound=Hashable)

FREE_REPAIRS = 5
_LONGEST_PAUSE = 60
_MEMORY_SECONDS = 120


class _History(NamedTuple):
    repairs: int
    latest: float
    expiry: asyncio.TimerHandle


class DriftBackoff(Generic[K]):
    """Slows a repair that someone keeps undoing, so that two controllers do not race."""

    def __init__(self) -> None:
        self._histories: dict[K, _History] = {}

    def pause(self, key: K) -> float:
        """Seconds to wait before repairing. Zero means go ahead, and counts as a repair."""
        loop = asyncio.get_running_loop()
        repairs = 0
        if history := self._histories.get(key):
            repairs = history.repairs
            gap = min(2.0 ** min(repairs - FREE_REPAIRS, 10), _LONGEST_PAUSE) if repairs >= FREE_REPAIRS else 0
            if (remaining := history.latest + gap - loop.time()) > 0:
                return remaining
            history.expiry.cancel()
        expiry = loop.call_later(_MEMORY_SECONDS, self._histories.pop, key)
        self._histories[key] = _History(repairs + 1, loop.time(), expiry)
        return 0


class Skipped(Problem):
    """The settings forbid the write."""


class AuthorLostAccess(Stale):
    """A consent is refused as it is about to act. Its status will say so."""

    def __init__(self, consent: Ref) -> None:
        super().__init__(f"the author of {consent} has lost access")
        self.consent = consent


class Refused(ApiError):
    """The API server refused a write, as opposed to a lost race or a request to slow down."""

    def __init__(self, error: ApiError, doing: str) -> None:
        super().__init__(error.code, error.reason, str(error), immutable=error.immutable, retry_after=error.retry_after)
        self.outcome = Outcome(Reason.WRITE_REFUSED, f"Cannot {doing}: {error}. Hedgerow keeps trying.")


class Writer:
    def __init__(self, client: Client, cache: Cache, recorder: Recorder) -> None:
        self.recheck = LiveRecheck(client, cache)
        self.lost_access_listeners: list[Callable[[Ref], None]] = []
        self._authors = AuthorRecheck(client, cache)
        self._client = client
        self._cache = cache
        self._recorder = recorder
        self._backoff: DriftBackoff[Hashable] = DriftBackoff()
        self._account: Ref | None = None

    def impersonating(self, account: Ref) -> "Writer":
        """Writes with that ServiceAccount's rights. The scope applies to the account, not to what it writes."""
        other = copy.copy(self)
        other._client = self._client.impersonating(account_user(account.namespace, account.name))
        other._account = account
        return other

    def is_in_scope(self, ref: Ref) -> bool:
        if not self._cache.settings.served_namespaces:
            return True
        namespace = ref.name if ref.resource == Namespace.resource else ref.namespace
        is_own_record = (ref.resource, namespace) == (NameLease.resource, self._cache.settings.home)
        return not namespace or is_own_record or self._cache.settings.serves(namespace)

    def check(self, ref: Ref, verb: str, *, observing: bool = False) -> None:
        """Raises `Skipped` unless it may write there. `write` calls this; call it earlier to spare work."""
        if not self.is_in_scope(self._account or ref):
            raise Skipped(Reason.EXCLUDED, f"It is outside WATCH_NAMESPACE, or Hedgerow would {_doing(verb, ref)}.")
        if self._cache.settings.observe_only and not observing:
            raise Skipped(Reason.OBSERVE_ONLY, f"observeOnly is set, or Hedgerow would {_doing(verb, ref)}.")

    def back_off(self, repair: Hashable) -> None:
        """Call it before repairing drift. Raises `Requeue` if the same repair has been made too often of late."""
        if pause := self._backoff.pause(repair):
            raise Requeue(pause)

    async def write(
        self,
        change: Change,
        because: Grounds,
        *,
        since: float | None = None,
        whole: bool = False,
        dry_run: bool = False,
    ) -> Json | None:
        """Returns the object, or None once it is deleted. Unless `whole` is set, that may be its metadata alone.

        A Decision must allow, and what it depends on must have held at some moment after `since`, by default now.
        """
        ref, verb = change.ref, _VERBS[type(change)]
        self.check(ref, verb, observing=_is_part_of_observing(change))
        if isinstance(because, Decision):
            await self._confirm(because, since, withdraws=isinstance(change, Delete))
        elif isinstance(change, Create | Delete) or (because is Housekeeping.DRY_RUN and not dry_run):
            raise TypeError(f"It takes a Decision to {_doing(verb, ref)}, and {because} is none.")
        informer = None if self._account or dry_run else self._cache.informers.get(ref.resource)
        if "/" in ref.resource:  # the name of a cache that holds one object
            change = change._replace(ref=ref._replace(resource=ref.resource.partition("/")[0]))
        try:
            brief = informer is not None and informer.metadata_only and not whole
            reply = await send(self._client, change, metadata_only=brief, dry_run=dry_run)
        except ApiError as error:
            raise (Refused(error, _doing(verb, ref)) if error.is_refusal else error) from None
        if informer and reply:
            informer.assume(reply)
        elif informer and isinstance(change, Delete):
            informer.store.assume_deleted(change.over)
        return reply

    async def _confirm(self, because: Decision, since: float | None, *, withdraws: bool) -> None:
        await self.recheck.require(because.require().depends_on, since)
        consent = await self._authors.lost(because, since, withdraws=withdraws)
        if consent:
            for listener in self.lost_access_listeners:
                listener(consent)
            raise AuthorLostAccess(consent)

    def record(self, event: Event) -> None:
        if not self._cache.settings.observe_only:
            self._recorder.record(event)


def _is_part_of_observing(change: Change) -> bool:
    """The writes that `observeOnly` allows: status, and the webhooks that warn of reference violations."""
    is_status = isinstance(change, Update) and change.subresource == "status"
    return is_status or change.ref.resource.startswith(WebhookConfiguration.resource)


def _doing(verb: str, ref: Ref) -> str:
    is_namespace = ref.resource == Namespace.resource
    what = f"the namespace {ref.name}" if is_namespace else ref._replace(resource=ref.resource.partition("/")[0])
    return f"{verb} {what}"
