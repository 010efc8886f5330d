"""Takes one address at a time to where `decide` says it should be."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from hedgerow.api import marks
from hedgerow.api.kind import Reason
from hedgerow.kube.errors import ApiError, NotFound, Outdated
from hedgerow.kube.events import Event
from hedgerow.kube.informer import State
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from hedgerow.kube.queue import Queue
from hedgerow.placement.decide import Decision, Present, Step, decide, outcome_of
from hedgerow.placement.grants import Grants
from hedgerow.placement.ledger import Ledger
from hedgerow.placement.plans import Plans, Supplier
from hedgerow.placement.writer import Writer
from hedgerow.rules.claims import PLACED, Claim, Outcome, Placement, Provenance
from hedgerow.runtime.damper import Damper
from hedgerow.runtime.term import Term

WORKERS = 48
WORKERS_PER_ORIGIN = 16
WORKERS_PER_RECEIVER = 4  # a namespace whose webhook hangs ties up no more than these

_MOST_STEPS = 8
_WRITES = (Step.CREATE, Step.UPDATE, Step.DELETE)


class Engine:
    def __init__(self, term: Term, suppliers: Sequence[Supplier]) -> None:
        self.ledger = Ledger(term.tracker.placements_changed)
        self.writer = Writer(term.client, term.cache)
        self._term = term
        self._suppliers = {supplier.name: supplier for supplier in suppliers}
        self._resources = {resource for supplier in suppliers for resource in supplier.resources}
        self._grants = Grants(term.client)
        self._repairs: Damper[Ref] = Damper()
        self._queue: Queue[Ref] = term.serve(Queue("copies", self._work, WORKERS, WORKERS_PER_ORIGIN))
        self._busy: Counter[str] = Counter()
        self._crowded: dict[str, dict[Ref, None]] = {}  # waiting for a worker of their namespace
        self._parked: set[Ref] = set()  # waiting for a cache
        self.plans = Plans(term, suppliers, self.ledger, self._unsettled)
        term.tracker.read_placements = self.ledger.under
        term.listen(term.cache.state_listeners, self._unpark)
        for resource in self._resources:
            term.follow(resource, self._object_changed)

    async def survey(self) -> None:
        await asyncio.gather(*map(self.writer.survey, self._resources))

    def _unsettled(self, placement: Placement) -> None:
        assert placement.claim.provenance
        lane = placement.claim.provenance.origin_namespace
        # Withdrawals have a lane of their own: they do not wait behind the same owner's fan-out.
        self._queue.add(placement.claim.target, f"{lane}/withdrawals" if placement.withdrawn else lane)

    def _object_changed(self, ref: Ref, old: Object | None, new: Object | None) -> None:
        if new is None:
            self.writer.forget(ref)
        if new and (provenance := Provenance.of(new.metadata)):
            self._queue.add(ref, provenance.origin_namespace)
        elif self.ledger.at(ref):
            self._queue.add(ref, ref.namespace)

    def _unpark(self) -> None:
        while self._parked:
            ref = self._parked.pop()
            self._queue.add(ref, ref.namespace)

    async def _work(self, ref: Ref) -> None:
        namespace = ref.namespace
        if self._busy[namespace] >= WORKERS_PER_RECEIVER:
            self._crowded.setdefault(namespace, {})[ref] = None
            return
        self._busy[namespace] += 1
        try:
            await self._converge(ref)
        finally:
            self._busy[namespace] -= 1
            if not self._busy[namespace]:
                del self._busy[namespace]
            if waiting := self._crowded.get(namespace):
                self._queue.add(waiting.popitem()[0], namespace)
                if not waiting:
                    del self._crowded[namespace]

    async def _converge(self, ref: Ref) -> None:
        for _ in range(_MOST_STEPS):
            self.plans.refresh(ref.namespace)
            considered = list(self.ledger.at(ref))
            placements = [each for each in considered if not each.withdrawn]
            present = self._present(ref)
            if not self._is_vouched_for(ref, placements, present):
                self._parked.add(ref)
                return
            decision = decide([each.claim for each in placements], present)
            if decision.step in (Step.REST, Step.YIELD):
                self.ledger.close_withdrawn(ref)
                self._resolve(ref, considered, decision, PLACED)
                return
            if decision.step in _WRITES and self._term.settings.observe_only:
                message = f"observeOnly is set, or Hedgerow would {decision.step.name.lower()} {ref}."
                self._resolve(ref, considered, decision, Outcome(Reason.OBSERVE_ONLY, message))
                return
            if pause := self._pause_before_repair(ref, decision, placements):
                self._queue.add_after(pause, ref, ref.namespace)
                return
            try:
                await self._take(ref, decision, placements, present)
            except ApiError as error:
                if not isinstance(error, Outdated | NotFound) and error.code != 429:
                    self._resolve(ref, considered, decision, _refused(ref, decision.step, error))
                raise
        raise Outdated(409, "Conflict", f"{ref} keeps changing")

    def _present(self, ref: Ref) -> Present | None:
        meta = self._term.cache.meta(ref)
        if meta is None:
            return None
        supplier = self._suppliers.get(meta.labels.get(marks.MANAGED, ""))
        # What a disabled feature left, or a resource dropped from the settings, is not ours to touch.
        ours = supplier is not None and ref.resource in supplier.resources
        return Present(meta, Provenance.of(meta) if ours else None, self.writer.digest(ref, meta))

    def _is_vouched_for(self, ref: Ref, placements: list[Placement], present: Present | None) -> bool:
        cache = self._term.cache
        provenances = [each.claim.provenance for each in placements] + [present.provenance if present else None]
        inputs = [each for one in provenances if one for each in self._suppliers[one.feature].inputs]
        synced = cache.informers[ref.resource].state is State.SYNCED
        return synced and cache.vouches_for((Namespace.resource, *inputs))

    def _pause_before_repair(self, ref: Ref, decision: Decision, placements: list[Placement]) -> float:
        """Drift is repaired at once, but a controller that keeps undoing the repair is not raced."""
        drifted = decision.step in _WRITES and any(
            each.claim is decision.winner and each.outcome == PLACED for each in placements
        )
        return self._repairs.pause(ref) if drifted else 0

    async def _take(self, ref: Ref, decision: Decision, placements: list[Placement], present: Present | None) -> None:
        winner = decision.winner
        if present and decision.step is Step.INSPECT:
            await self.writer.inspect(ref, present.meta)
        elif present and decision.step is Step.DELETE:
            await self._withdraw(ref, present.meta)
        elif winner:
            if winner.grant:
                declared = next(each.declared for each in placements if each.claim is winner)
                await self._grants.confirm(winner.grant, declared)
            await self._write(winner, present)

    async def _write(self, claim: Claim, present: Present | None) -> None:
        assert claim.content
        if present is None:
            await self.writer.create(claim.target, claim.content)
            return
        try:
            await self.writer.update(claim.target, claim.content, present.meta)
        except (Outdated, NotFound):
            raise
        except ApiError as error:
            # A receiver must not keep what was withdrawn by refusing the narrower copy.
            narrowed = present.provenance != claim.provenance and error.code != 429
            if not (error.immutable or narrowed):
                raise
            await self.writer.delete(claim.target, present.meta)

    async def _withdraw(self, ref: Ref, meta: Meta) -> None:
        consents = [each.claim.consents[0] for each in self.ledger.at(ref) if each.claim.consents]
        await self.writer.delete(ref, meta)
        about, uid = ref, meta.uid
        for consent in consents:
            if consent.namespace == ref.namespace and (receiver := self._term.cache.meta(consent)):
                about, uid = consent, receiver.uid
        origin = meta.annotations.get(marks.ORIGIN, "elsewhere")
        message = f"Deleted {ref}, a copy of {origin}: the consent to it has ended, or its source is gone."
        self._term.record(Event(about, uid, "Withdrawn", message))

    def _resolve(self, ref: Ref, considered: list[Placement], decision: Decision, result: Outcome) -> None:
        for placement in self.ledger.at(ref):
            if placement in considered:  # the plan may have moved on during a request
                outcome = result if placement.withdrawn else outcome_of(placement.claim, decision, result)
                self.ledger.resolve(placement, outcome)


def _refused(ref: Ref, step: Step, error: ApiError) -> Outcome:
    verb = "read" if step is Step.INSPECT else step.name.lower()
    return Outcome(
        Reason.WRITE_REFUSED,
        f"Cannot {verb} {ref}: {error}. Check that namespace's quotas and policies; Hedgerow keeps trying.",
    )
