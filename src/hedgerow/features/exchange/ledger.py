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
        self.open: dict[Key, Span] = {}
        self.ended: set[Span] = set()
        self.changes: set[Change] = set()
        self.gaps: set[Gap] = set()
        self.grants: dict[str, Grants] = {}
        self.versions: dict[str, str] = {}
        self.dropped, self.dropped_until = 0, ""
        self.news: list[Span | Change] = []  # since it was last stored
        self.is_stored = True
        self.fits = True  # its record has all of it
        self._written = ""  # the time of the record that it last took in

    def absorb(self, record: Record) -> None:
        """There are several after a restore: the backup's, and one that the operator began before that arrived."""
        if self._written and record.written < self.began:
            self.gaps.add(Gap(since=record.written, until=self.began))
        elif self._written and self._written < record.began:
            self.gaps.add(Gap(since=self._written, until=record.began))
        is_older = record.began <= self.began
        self.began, self._written = min(self.began, record.began), record.written
        self.ended.update(span for span in record.spans if span.until)
        ended = {(span.key, span.since) for span in self.ended}
        for span in record.spans:
            if not span.until and (is_older or span.key not in self.open):
                self.open[span.key] = span
        self.open = {key: span for key, span in self.open.items() if (key, span.since) not in ended}
        self.changes.update(record.changes)
        self.gaps.update(record.gaps)
        self.grants = self.grants | record.grants if is_older else record.grants | self.grants
        self.versions = record.versions | self.versions
        self.dropped, self.dropped_until = self.dropped + record.dropped, max(self.dropped_until, record.dropped_until)

    def as_record(self, now: str) -> Record:
        spans, changes = [*self.open.values(), *self.ended], list(self.changes)
        return Record(
            1,
            self.began,
            now,
            spans,
            changes,
            joined(self.gaps),
            self.grants,
            self.versions,
            self.dropped,
            self.dropped_until,
        )

    def keep_only(self, stored: Record) -> None:
        """And what is still open, which would otherwise begin again."""
        self.ended, self.changes = {span for span in stored.spans if span.until}, set(stored.changes)
        self.dropped, self.dropped_until = stored.dropped, stored.dropped_until
        self.fits = len(stored.spans) == len(self.open) + len(self.ended) and stored.grants == self.grants
        self.is_stored, self._written = True, stored.written

    def begin(self, span: Span) -> None:
        self.open[span.key] = span
        self._tell(span)

    def end(self, key: Key, at: str, by: str) -> None:
        span = self.open.pop(key)
        self.ended.add(span := replace(span, until=max(at, span.since), ended_by=by))
        self._tell(span)

    def changed(self, change: Change) -> None:
        self.changes.add(change)
        self._tell(change)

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

    def _tell(self, entry: Span | Change) -> None:
        self.news.append(entry)
        self.is_stored = False


def terms_of(spec: ExportSpec) -> str:
    limits: dict[str, Sequence[object]] = {
        "keys": sorted(key.key for key in spec.keys),
        "ports": sorted(spec.ports),
        "paths": sorted(spec.paths),
        "referrers": sorted(spec.referrers),
    }
    return clipped("; ".join(f"{what} {', '.join(map(str, values))}" for what, values in limits.items() if values))
