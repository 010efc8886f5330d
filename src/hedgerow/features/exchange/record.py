"""One namespace's history, as it is kept in a Lease in the operator's namespace, where no tenant can reach it."""

import base64
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from sys import intern
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import asdict, astuple, replace

from hedgerow.api.exchange import Gap
from hedgerow.api.kind import Reason
from hedgerow.api.labels import HISTORY, HISTORY_OF
from hedgerow.kube.objects import Meta, Object
from hedgerow.model.problem import Problem

LARGEST = 240 << 10  # as stored. The API server takes 256 KiB of annotations.
MOST_ENTRIES = 50_000
MOST_GAPS = 100
KEPT_DAYS = 400
QUIET_SECONDS, LONGEST_WAIT = 1, 15  # before a change is stored
_MOST_GRANTS_SHARE = 4  # grants may take this part of the room

Way = Literal["copy", "inherited", "connection", "reference"]


class Key(NamedTuple):
    """What a receiver holds."""

    resource: str
    name: str
    way: Way
    export: str = ""
    version: str = ""  # changes with what the receiver gets
    copy: str = ""  # its name in the receiver


class Span(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One stands for all the receivers that began and ended in the same second, so a fan-out has few."""

    key: Key
    since: str
    holding: str  # who held the owner's namespace then, as a `Holding`
    terms: str = ""
    granted_by: str = ""
    accepted_by: str = ""
    until: str = ""
    ended_by: str = ""


class Change(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Of an object's content."""

    resource: str
    name: str
    at: str
    holding: str
    uncertain: bool = False


class Grants(msgspec.Struct, frozen=True, array_like=True):
    """On whose word each receiver of one Export has it. The Export itself knows only its last author."""

    shared: str  # a fingerprint of what it shares
    chosen: frozenset[str]  # how it chooses the receivers that it does not name
    left_out: frozenset[str]
    terms: str
    author: str
    by_name: dict[str, str]  # under `*`, for those that it does not name


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    format: Literal[1]
    began: str
    written: str
    spans: Sequence[tuple[Span, Sequence[str]]] = ()  # each with its receivers
    changes: Sequence[Change] = ()
    gaps: Sequence[Gap] = ()
    grants: dict[str, Grants] = {}  # by the Export's name
    versions: dict[str, str] = {}  # by RESOURCE/NAME, the resourceVersion of each source that has copies
    dropped: int = 0
    dropped_until: str = ""
    unlisted: int = 0  # spans that are open and do not fit. The leader knows them, and the next one finds them again.


class _RawSpans(Record, frozen=True):
    spans: Sequence[msgspec.Raw] = ()  # type: ignore[assignment]


_Entry = tuple[Span | Change, Sequence[str]]  # it counts once for each receiver, and a Change has one without a name


def history_of(lease: Object) -> str | None:
    """An index."""
    owner = lease.metadata.labels.get(HISTORY_OF)
    return None if owner is None else f"of:{owner}"


def record_in(lease: Meta) -> Record:
    """A name is in many spans. They are decoded one at a time, so that it is in memory once."""
    try:
        stored = msgspec.json.decode(zlib.decompress(base64.b64decode(lease.annotations[HISTORY])), type=_RawSpans)
        spans = (msgspec.json.decode(raw, type=tuple[Span, list[str]]) for raw in stored.spans)
        fields = asdict(stored)
        fields["spans"] = [(span, list(map(intern, names))) for span, names in spans]
        return Record(**fields)
    except (KeyError, ValueError, zlib.error, msgspec.DecodeError) as error:
        message = f"The history in the Lease {lease.name} cannot be read. A cluster admin can restore or delete it."
        raise Problem(Reason.UNDECODABLE, message) from error


def packed(record: Record) -> str:
    return base64.b64encode(zlib.compress(msgspec.json.encode(record))).decode()


def time_of(entry: Span | Change) -> str:
    return entry.at if isinstance(entry, Change) else entry.until or entry.since


def fitted(record: Record, oldest: str) -> tuple[Record, str]:
    """Less what ended before `oldest` and what does not fit; and as it is stored."""
    entries: list[_Entry] = [*record.spans, *((change, ("",)) for change in record.changes)]
    kept = [(entry, receivers) for entry, receivers in entries if time_of(entry) >= oldest or _is_open(entry)]
    left = [(entry, len(receivers)) for entry, receivers in entries if time_of(entry) < oldest and not _is_open(entry)]
    room = MOST_ENTRIES
    if len(packed(replace(record, spans=(), changes=()))) > LARGEST / _MOST_GRANTS_SHARE:
        record = replace(record, grants={}, versions={})
    while True:
        kept, pushed_out = _most_worth(kept, room)
        left += pushed_out
        spans = ((entry, sorted(receivers)) for entry, receivers in kept if isinstance(entry, Span))
        smaller = replace(
            record,
            spans=sorted(spans, key=lambda group: astuple(group[0])),
            changes=[entry for entry, _ in kept if isinstance(entry, Change)],
            dropped=record.dropped + sum(number for entry, number in left if not _is_open(entry)),
            dropped_until=max((record.dropped_until, *(time_of(entry) for entry, _ in left if not _is_open(entry)))),
            unlisted=sum(number for entry, number in left if _is_open(entry)),
        )
        text = packed(smaller)
        if len(text) <= LARGEST:
            return smaller, text
        room = int(_count(kept) * LARGEST / len(text) * 0.9)


def _is_open(entry: Span | Change) -> bool:
    return isinstance(entry, Span) and not entry.until


def _count(entries: Iterable[_Entry]) -> int:
    return sum(len(receivers) for _, receivers in entries)


def _most_worth(entries: list[_Entry], room: int) -> tuple[list[_Entry], list[tuple[Span | Change, int]]]:
    """As many as there is room for, and how many receivers of each entry are left out."""
    if _count(entries) <= room:
        return entries, []
    newest = sorted(entries, key=lambda entry: (_is_open(entry[0]), time_of(entry[0])), reverse=True)
    ranks = list(_ranks(newest))
    first_left_out, next_ranks = sorted(ranks)[room], iter(ranks)
    kept, left = list[_Entry](), []
    for entry, receivers in newest:
        staying = [receiver for receiver in receivers if next(next_ranks) < first_left_out]
        if staying:
            kept.append((entry, staying))
        if len(staying) < len(receivers):
            left.append((entry, len(receivers) - len(staying)))
    return kept, left


def _ranks(newest: list[_Entry]) -> Iterator[int]:
    """Repeats come last, so that a busy object, or a receiver that comes and goes, pushes out only its own past.

    Each is three numbers in one, which takes less memory than a tuple.
    """
    by_receiver: defaultdict[object, Counter[str]] = defaultdict(Counter)
    by_source, base, positions = Counter[object](), _count(newest) + 1, count()
    for entry, receivers in newest:
        source = entry.key[:2] if isinstance(entry, Span) else (entry.resource, entry.name)
        for receiver in receivers:
            by_receiver[source][receiver] += 1
            by_source[source] += 1
            yield (by_receiver[source][receiver] * base + by_source[source]) * base + next(positions)


def joined(gaps: Iterable[Gap]) -> list[Gap]:
    """In order. Past the limit the oldest become one, which covers the times between them too."""
    ordered = sorted(set(gaps), key=lambda gap: (gap.until, gap.since))
    if len(ordered) <= MOST_GAPS:
        return ordered
    oldest, rest = ordered[: 1 - MOST_GAPS], ordered[1 - MOST_GAPS :]
    return [Gap(since=min(gap.since for gap in oldest), until=oldest[-1].until), *rest]
