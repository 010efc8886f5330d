"""Keeps each namespace's history. It follows every change at once, and stores them when they pause."""

import asyncio
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from sys import intern

import structlog

from hedgerow.api.exchange import Gap
from hedgerow.api.labels import HISTORY, HISTORY_OF
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.exports import shared_resources
from hedgerow.authz.history import may_keep_history
from hedgerow.controller.cache import OneJob
from hedgerow.controller.context import LeaderContext
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.features.exchange.ledger import Ledger
from hedgerow.features.exchange.observe import CopyEvent, Observer, key_of
from hedgerow.features.exchange.record import (
    KEPT_DAYS,
    LONGEST_WAIT,
    QUIET_SECONDS,
    Change,
    Record,
    Span,
    fitted,
    history_of,
    record_in,
    time_of,
)
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Meta, Namespace, Object, Ref, meta_of, timestamp
from hedgerow.model.holders import NameLease
from hedgerow.model.snapshot import Snapshot
from hedgerow.propagation.reconciler import CopyReconciler
from hedgerow.propagation.write_log import MOST_NAMESPACES

log = structlog.get_logger()

GAPS = ""  # the owner of the record that has the changes of leader
_BATCH_SECONDS = 0.25
_SWEEP_SECONDS = 86_400
_REST_FACTOR = 20


@dataclass
class _Owner:
    events: list[CopyEvent | Export | Ref] = field(default_factory=list)
    ledger: Ledger | None = None  # between bursts only if the Lease cannot hold it all
    absorbed: set[str] = field(default_factory=set)  # the UIDs of the Leases in it
    checked: set[str] = field(default_factory=set)  # and of those whose copies this leader has looked for
    digests: dict[str, bytes] = field(default_factory=dict)
    changed_since: float | None = None
    last_news: tuple[int, float] = (0, 0)


class HistoryReconciler(Reconciler[str, list[Meta]]):
    name, workers, tenant_workers = "history", 4, 1

    def __init__(self, ctx: LeaderContext, copies: CopyReconciler) -> None:
        super().__init__(ctx)
        self._copies = copies
        self._owners: dict[str, _Owner] = {}
        copied = dict.fromkeys(("secrets", "configmaps", *shared_resources(ctx.settings)))
        self.follows = (Export.resource, NameLease.resource, *filter(ctx.cache.has, copied))
        consents = filter(ctx.cache.has, (Import.resource, ClusterImport.resource))
        self.inputs = (Namespace.resource, *consents, *self.follows)

    def start(self) -> None:
        self.runner.add(GAPS)

    def owner_of(self, owner: str) -> str:
        return self.ctx.cache.tenant_of(owner)

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[str]:
        if ref.resource == NameLease.resource:
            return [new.metadata.labels[HISTORY_OF]] if new and not old and history_of(new) else ()
        if ref.resource == Export.resource:
            if isinstance(new, Export) and (old is None or old.metadata.generation != new.metadata.generation):
                self._queue(ref.namespace, new)
            elif new is None:
                self._queue(ref.namespace, ref)
            return ()
        if (
            old
            and new
            and (old.metadata.labels, old.metadata.annotations) == (new.metadata.labels, new.metadata.annotations)
        ):
            return ()
        before, after = (key_of(ref.resource, found.metadata) if found else None for found in (old, new))
        if before and before != after:
            self._queue(before[0], CopyEvent(before[1], ref.namespace, _now(), exists=False))
        if after and new and before != after:
            since = _now() if old else new.metadata.creation_timestamp or ""
            self._queue(after[0], CopyEvent(after[1], ref.namespace, since, exists=True))
        return ()

    def _queue(self, owner: str, event: CopyEvent | Export | Ref) -> None:
        """A fan-out is taken in batches."""
        if owner not in self._owners:
            self._owners[owner] = _Owner()
        events = self._owners[owner].events
        if not isinstance(event, CopyEvent):
            self.runner.add(owner)
        elif not events:
            self.runner.queue.add_after(_BATCH_SECONDS, owner, self.runner.own_lane(owner))
        events.append(event)

    async def prepare(self, owner: str) -> None:
        """Until then, a connection that is open looks like one that has ended."""
        await self._copies.plans.until_all_are_planned()

    def plan(self, view: Snapshot, owner: str) -> list[Meta]:
        """Returns the owner's Leases, oldest first."""
        state, now, started = self._owners.setdefault(owner, _Owner()), _now(), _clock()
        found = (lease.metadata for lease in self.ctx.cache.find(NameLease, history_of, f"of:{owner}"))
        leases = sorted(found, key=lambda lease: (lease.creation_timestamp or "", lease.name))
        ledger = state.ledger = state.ledger or Ledger(now)
        for lease in (lease for lease in leases if lease.uid not in state.absorbed):
            ledger.absorb(record_in(lease))
            state.absorbed.add(lease.uid)
        if owner == GAPS:
            self._note_takeover(state, ledger, leases)
            return leases
        observer = Observer(view, OneJob(self.ctx.cache), owner, ledger, now)
        events, state.events = state.events, []
        observer.follow_events(events, state.digests)
        if not state.checked >= state.absorbed:
            observer.end_missing_copies()
            state.checked |= state.absorbed
        observer.follow_permissions()
        observer.follow_contents(state.digests)
        observer.forget_exports()
        if (rest := (_clock() - started) * _REST_FACTOR) > _BATCH_SECONDS:
            self.runner.debounce(owner, min(rest, QUIET_SECONDS))
        return leases

    def _note_takeover(self, state: _Owner, ledger: Ledger, leases: list[Meta]) -> None:
        """The last leader may have seen changes that it had no time to store."""
        if not state.checked:
            known = [record_in(lease).written for lease in leases]
            if known and self.ctx.predecessor_seen:
                known.append(timestamp(self.ctx.predecessor_seen - timedelta(seconds=LONGEST_WAIT)))
            ledger.gaps.add(Gap(since=max(known, default=""), until=_now()))
            ledger.is_stored = False
            state.checked.add(GAPS)

    async def apply(self, owner: str, leases: list[Meta]) -> Result:
        state = self._owners[owner]
        assert state.ledger
        ledger, oldest = state.ledger, timestamp(datetime.now(UTC) - timedelta(days=KEPT_DAYS))
        if not ledger.is_stored and owner != GAPS and (pause := _pause(state, ledger.told)) > 0:
            return Result(requeue_after=pause)
        is_outdated = min((*map(time_of, ledger.ended), *map(time_of, ledger.changes)), default=oldest) < oldest
        if not ledger.is_stored or is_outdated or leases[1:]:
            for (_, entry), receivers in ledger.news.items():
                for start in range(0, len(receivers), MOST_NAMESPACES):
                    _log(owner, entry, receivers[start : start + MOST_NAMESPACES])
            ledger.news.clear()
            record, text = await self.ctx.cache.shares.in_thread(partial(fitted, ledger.as_record(_now()), oldest))
            await self._store(owner, state, leases, text if owner == GAPS or _says_anything(record, oldest) else None)
            ledger.keep_only(record)
            state.changed_since = None
        if ledger.fits:
            state.ledger, state.absorbed = None, set()
        if not (state.ledger or state.events or state.checked):
            del self._owners[owner]
        return Result(requeue_after=_SWEEP_SECONDS if state.checked else None)

    async def _store(self, owner: str, state: _Owner, leases: list[Meta], text: str | None) -> None:
        write, home = self.ctx.writer.write, self.ctx.settings.home
        if text:
            body = {"metadata": {"labels": {HISTORY_OF: owner}, "annotations": {HISTORY: text}}}
            # A name of its own lets a backup's Lease be restored beside one that was begun since.
            ref = Ref(NameLease.resource, home, leases[0].name if leases else f"history.{secrets.token_hex(8)}")
            reply = await write(Patch(ref, body, leases[0]) if leases else Create(ref, body), may_keep_history())
            assert reply
            state.absorbed.add(meta_of(reply).uid)
            state.checked.add(meta_of(reply).uid)
        for lease in leases[1:] if text else leases:
            with suppress(NotFound):
                await write(Delete(Ref(NameLease.resource, home, lease.name), lease), may_keep_history())
            state.checked.discard(lease.uid)
            state.absorbed.discard(lease.uid)


def _says_anything(record: Record, oldest: str) -> bool:
    """A namespace that has shared nothing for as long as history is kept has no Lease."""
    return bool(record.spans or record.changes or record.grants or record.dropped_until >= oldest)


def _pause(state: _Owner, news: int) -> float:
    now = _clock()
    if state.changed_since is None or news != state.last_news[0]:
        state.last_news = news, now
    state.changed_since = state.changed_since or now
    return min(state.last_news[1] + QUIET_SECONDS, state.changed_since + LONGEST_WAIT) - now


def _log(owner: str, entry: Span | Change, receivers: list[str]) -> None:
    """docs/reference/json.md has the schema."""
    if isinstance(entry, Change):
        about = {"resource": entry.resource, "name": entry.name, "uncertain": entry.uncertain}
        log.info("crossing", change="rotated", at=entry.at, namespace=owner, **about)
        return
    key = entry.key
    log.info(
        "crossing",
        change="ended" if entry.until else "began",
        at=time_of(entry),
        namespace=owner,
        resource=key.resource,
        name=key.name,
        receivers=receivers,
        way=key.way,
        export=key.export,
        terms=entry.terms,
        grantedBy=entry.granted_by,
        acceptedBy=entry.accepted_by,
        endedBy=entry.ended_by,
    )


def _now() -> str:
    return intern(timestamp(datetime.now(UTC)))


def _clock() -> float:
    return asyncio.get_running_loop().time()
