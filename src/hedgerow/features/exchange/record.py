"""One namespace's history, as it is kept in a Lease in the operator's namespace, where no tenant can reach it."""

import base64
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from sys import intern
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import astuple, replace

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
    resource: str
    name: str
    receiver: str
    way: Way
    export: str = ""
    version: str = ""  # changes with what the receiver gets
    copy: str = ""  # its name in the receiver


class Span(msgspec.Struct, frozen=True, array_like=True, gc=False):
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
    spans: Sequence[Span] = ()
    changes: Sequence[Change] = ()
    gaps: Sequence[Gap] = ()
    grants: dict[str, Grants] = {}  # by the Export's name
    versions: dict[str, str] = {}  # by RESOURCE/NAME, the resourceVersion of each source that has copies
    dropped: int = 0
    dropped_until: str = ""
    unlisted: int = 0  # spans that are open and do not fit. The leader knows them, and the next one finds them again.


_decode_span = msgspec.json.Decoder(Span).decode


def history_of(lease: Object) -> str | None:
    """An index."""
    owner = lease.metadata.labels.get(HISTORY_OF)
    return None if owner is None else f"of:{owner}"


def record_in(lease: Meta) -> Record:
    try:
        text = zlib.decompress(base64.b64decode(lease.annotations[HISTORY]))
        parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        spans = msgspec.json.decode(parts.pop("spans", b"[]"), type=list[msgspec.Raw])
        return replace(msgspec.json.decode(msgspec.json.encode(parts), type=Record), spans=list(map(_shared, spans)))
    except (KeyError, ValueError, zlib.error, msgspec.DecodeError) as error:
        message = f"The history in the Lease {lease.name} cannot be read. A cluster admin can restore or delete it."
        raise Problem(Reason.UNDECODABLE, message) from error


def _shared(encoded: msgspec.Raw) -> Span:
    """The spans of a fan-out repeat nearly all their text, so they are decoded one at a time, and share it."""
    key, *texts = astuple(_decode_span(encoded))
    return Span(Key._make(map(intern, key)), *map(intern, texts))


def packed(record: Record) -> str:
    return base64.b64encode(zlib.compress(msgspec.json.encode(record))).decode()


def time_of(entry: Span | Change) -> str:
    return entry.at if isinstance(entry, Change) else entry.until or entry.since


def fitted(record: Record, oldest: str) -> tuple[Record, str]:
    """Less what ended before `oldest` and what does not fit; and as it is stored."""
    entries = _by_worth([*record.spans, *record.changes])
    kept = [entry for entry in entries if time_of(entry) >= oldest or _is_open(entry)]
    left, room = [entry for entry in entries if time_of(entry) < oldest and not _is_open(entry)], MOST_ENTRIES
    if len(packed(replace(record, spans=(), changes=()))) > LARGEST / _MOST_GRANTS_SHARE:
        record = replace(record, grants={}, versions={})
    while True:
        left = [*left, *kept[room:]]
        kept = kept[:room]
        lost = [time_of(entry) for entry in left if not _is_open(entry)]
        smaller = replace(
            record,
            spans=sorted((entry for entry in kept if isinstance(entry, Span)), key=lambda span: (span.key, span.since)),
            changes=[entry for entry in kept if isinstance(entry, Change)],
            dropped=record.dropped + len(lost),
            dropped_until=max((record.dropped_until, *lost)),
            unlisted=len(left) - len(lost),
        )
        text = packed(smaller)
        if len(text) <= LARGEST:
            return smaller, text
        room = int(len(kept) * LARGEST / len(text) * 0.9)


def _is_open(entry: Span | Change) -> bool:
    return isinstance(entry, Span) and not entry.until


def _by_worth(entries: Iterable[Span | Change]) -> list[Span | Change]:
    """Repeats come last, so that a busy object, or a receiver that comes and goes, pushes out only its own past."""
    newest = sorted(entries, key=time_of, reverse=True)
    newest.sort(key=_is_open, reverse=True)
    by_receiver: defaultdict[object, Counter[str]] = defaultdict(Counter)
    by_source, ranks = Counter[object](), []
    for entry in newest:
        source, receiver = (
            (entry.key[:2], entry.key.receiver) if isinstance(entry, Span) else ((entry.resource, entry.name), "")
        )
        by_receiver[source][receiver] += 1
        by_source[source] += 1
        ranks.append(by_receiver[source][receiver] * len(newest) + by_source[source])  # smaller than a pair of both
    return [newest[position] for position in sorted(range(len(newest)), key=ranks.__getitem__)]


def joined(gaps: Iterable[Gap]) -> list[Gap]:
    """In order. Past the limit the oldest become one, which covers the times between them too."""
    ordered = sorted(set(gaps), key=lambda gap: (gap.until, gap.since))
    if len(ordered) <= MOST_GAPS:
        return ordered
    oldest, rest = ordered[: 1 - MOST_GAPS], ordered[1 - MOST_GAPS :]
    return [Gap(since=min(gap.since for gap in oldest), until=oldest[-1].until), *rest]
