"""A namespace's history while it is added to, or put together from its stored records."""

from collections.abc import Sequence

from msgspec.structs import replace

from hedgerow.api.exchange import EVERYONE, Gap
from hedgerow.api.labels import AUTHOR
from hedgerow.api.sharing import Export, ExportSpec
from hedgerow.features.exchange.record import Change, Grants, Key, Record, Span, joined
from hedgerow.model.conditions import clipped
from hedgerow.model.desired import fingerprint


class Ledger:
    def __init__(self, now: str) -> None:
        self.began = now
        self.open: dict[Key, dict[str, Span]] = {}  # by receiver
        self.ended: dict[Span, list[str]] = {}  # with its receivers, which may repeat
        self.changes: set[Change] = set()
        self.gaps: set[Gap] = set()
        self.grants: dict[str, Grants] = {}
        self.versions: dict[str, str] = {}
        self.dropped, self.dropped_until = 0, ""
        self.news: dict[tuple[int, Span | Change], list[str]] = {}  # since it was last stored, with their receivers
        self.told = 0  # how many pieces of news there have been
        self.is_stored = True
        self.fits = True  # its record has all of it
        self._phase = 0  # odd while things end. News of two phases stay apart, and so in order.
        self._spans: dict[Span, Span] = {}  # so that equal ones are one object
        self._written = ""  # the time of the record that it last took in

    def absorb(self, record: Record) -> None:
        """There are several after a restore: the backup's, and one that the operator began before that arrived."""
        if self._written and record.written < self.began:
            self.gaps.add(Gap(since=record.written, until=self.began))
        elif self._written and self._written < record.began:
            self.gaps.add(Gap(since=self._written, until=record.began))
        is_older, is_merge = record.began <= self.began, bool(self.open or self.ended)
        self.began, self._written = min(self.began, record.began), record.written
        for span, receivers in record.spans:
            if span.until:
                self.ended.setdefault(span, []).extend(receivers)
            else:
                held, taken_in = self.open.get(span.key, {}), dict.fromkeys(receivers, span)
                held.update(taken_in if is_older else {name: span for name in taken_in if name not in held})
                self.open[span.key] = held
        if is_merge:
            self._close_what_has_ended()
        self.changes.update(record.changes)
        self.gaps.update(record.gaps)
        self.grants = self.grants | record.grants if is_older else record.grants | self.grants
        self.versions = record.versions | self.versions
        self.dropped, self.dropped_until = self.dropped + record.dropped, max(self.dropped_until, record.dropped_until)

    def _close_what_has_ended(self) -> None:
        for span, receivers in self.ended.items():
            for receiver in receivers:
                held = self.span_of(span.key, receiver)
                if held and held.since == span.since:
                    self._close(span.key, receiver)

    def span_of(self, key: Key, receiver: str) -> Span | None:
        """The one that is open."""
        return self.open[key].get(receiver) if key in self.open else None

    def spans(self) -> list[tuple[Span, list[str]]]:
        """Each with its receivers."""
        receivers_of: dict[Span, list[str]] = {}
        for held in self.open.values():
            for receiver, span in held.items():
                receivers_of.setdefault(span, []).append(receiver)
        return [*receivers_of.items(), *((span, list(dict.fromkeys(names))) for span, names in self.ended.items())]

    def as_record(self, now: str) -> Record:
        return Record(
            1,
            self.began,
            now,
            self.spans(),
            list(self.changes),
            joined(self.gaps),
            self.grants,
            self.versions,
            self.dropped,
            self.dropped_until,
        )

    def keep_only(self, stored: Record) -> None:
        """And what is still open, which would otherwise begin again."""
        self.ended = {span: list(receivers) for span, receivers in stored.spans if span.until}
        self.changes, self._spans = set(stored.changes), {}
        self.dropped, self.dropped_until = stored.dropped, stored.dropped_until
        self.fits = not stored.unlisted and stored.grants == self.grants
        self.is_stored, self._written = True, stored.written

    def begin(self, span: Span, receiver: str) -> None:
        self.open.setdefault(span.key, {})[receiver] = self._spans.setdefault(span, span)
        self._tell(span, receiver)

    def end(self, key: Key, receiver: str, at: str, by: str) -> None:
        span = self._close(key, receiver)
        span = replace(span, until=max(at, span.since), ended_by=by)
        self.ended.setdefault(span, []).append(receiver)
        self._tell(span, receiver)

    def changed(self, change: Change) -> None:
        self.changes.add(change)
        self._tell(change, "")

    def _close(self, key: Key, receiver: str) -> Span:
        span = self.open[key].pop(receiver)
        if not self.open[key]:
            del self.open[key]
        return span

    def note_author(self, export: Export) -> None:
        """Whoever adds a receiver grants it. Whoever changes what is shared grants that to all."""
        meta, spec, old = export.metadata, export.spec, self.grants.get(export.metadata.name)
        author, terms = meta.annotations.get(AUTHOR, ""), terms_of(spec)
        shared = fingerprint(repr((spec.resource, spec.name, spec.selector, spec.mode, terms)))
        to, left_out = spec.to, frozenset(spec.to.except_)
        ways = {"(all)": to.all, "(below)": spec.to_descendants, fingerprint(repr(to.selector)): to.selector}
        chosen = frozenset((*to.subtree_of, *(way for way, is_used in ways.items() if is_used)))
        earlier = dict(old.by_name) if old and old.shared == shared else {}
        if old and not (chosen <= old.chosen and left_out >= old.left_out):  # to narrow it grants nothing
            earlier.pop(EVERYONE, None)
        names = [name for name in (*to.names, *[EVERYONE] * bool(chosen)) if name not in left_out]
        new = Grants(shared, chosen, left_out, terms, author, {name: earlier.get(name, author) for name in names})
        if new != old:
            self.grants[meta.name], self.is_stored = new, False

    def note_deletion(self, export: str) -> None:
        """Its grants still explain what ends now, and say nothing of a later Export of that name."""
        if export in self.grants:
            self.grants[export] = replace(self.grants[export], shared="")

    def _tell(self, entry: Span | Change, receiver: str) -> None:
        is_ending = isinstance(entry, Span) and bool(entry.until)
        self._phase += is_ending != self._phase % 2
        self.news.setdefault((self._phase, entry), []).append(receiver)
        self.told += 1
        self.is_stored = False


def terms_of(spec: ExportSpec) -> str:
    limits: dict[str, Sequence[object]] = {
        "keys": sorted(key.key for key in spec.keys),
        "ports": sorted(spec.ports),
        "paths": sorted(spec.paths),
        "referrers": sorted(spec.referrers),
    }
    return clipped("; ".join(f"{what} {', '.join(map(str, values))}" for what, values in limits.items() if values))
