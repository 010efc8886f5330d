"""A history stays within its size, and says what it has dropped."""

import random

import msgspec
import pytest

from hedgerow.api.exchange import Gap
from hedgerow.api.sharing import Export
from hedgerow.features.exchange.ledger import Ledger
from hedgerow.features.exchange.record import LARGEST, MOST_GAPS, Change, Key, Record, Span, fitted, joined, record_in
from hedgerow.kube.objects import Meta
from hedgerow.model.problem import Problem

NOW, LONG_AGO = "2030-06-01T00:00:00Z", "2029-01-01T00:00:00Z"
# As format 1 of the record wrote it.
STORED = (
    "eJxNjcEKAjEMRP8l5ypZvfU7PCk5ZGvc9WBa2qAs4r+b7iIYHmGYMJM33HJ9sEEcAowysUKEAx4RArzq"
    "3Uz+jFZYG8SLDzRJVay5ex19pVyWn35ugsKa2+HgnBDjytmPVkX22rMOq26iQ8Gb51yAyONpZp2kf6TP"
    "F602Low="
)


def span(receivers, name="db", since="2030-01-01T00:00:00Z", until=""):
    key = Key("secrets", name, "copy", name, "v", name)
    return Span(key, since, "tree.ns", granted_by="ann", until=until), receivers.split()


def counted(record):
    return sum(len(receivers) for _, receivers in record.spans)


def stored(text):
    return record_in(Meta("history.a", annotations={"hedgerow.dev/history": text}))


def test_a_fan_out_to_ten_thousand_fits_whole():
    names = random.Random(1)
    spans = [span(" ".join(f"team-{names.getrandbits(32):x}-prod" for _ in range(10_000)))]
    record, text = fitted(Record(1, NOW, NOW, spans), LONG_AGO)
    assert (counted(stored(text)), record.dropped, record.unlisted) == (10_000, 0, 0)


def test_a_flood_pushes_out_only_its_own_entries_and_is_counted():
    names, quiet = random.Random(1), span("shop", until="2030-01-02T00:00:00Z")
    flood = span(" ".join(f"{names.getrandbits(250):x}" for _ in range(8000)), "decoy", until=NOW)
    record, text = fitted(Record(1, NOW, NOW, [quiet, flood]), LONG_AGO)
    assert len(text) <= LARGEST and quiet in stored(text).spans
    assert (record.dropped, record.dropped_until) == (8001 - counted(record), NOW) and record.dropped


def test_a_receiver_that_comes_and_goes_pushes_out_only_its_own_past(monkeypatch):
    monkeypatch.setattr("hedgerow.features.exchange.record.MOST_ENTRIES", 4)
    visits = [span("busy", since=f"2030-02-0{day}", until=f"2030-02-0{day}") for day in range(1, 6)]
    first = span("busy shop", until="2030-01-02")
    record, _ = fitted(Record(1, NOW, NOW, [first, *visits, span("blog")]), LONG_AGO)
    assert record.spans == [span("blog"), span("shop", until="2030-01-02"), *visits[-2:]]
    assert (record.dropped, record.dropped_until, record.unlisted) == (4, "2030-02-03", 0)


def test_what_ended_too_long_ago_goes_and_what_is_open_stays():
    old = "2020-01-01T00:00:00Z"
    entries = [span("a", since=old), span("b", since=old, until=old)]
    record, _ = fitted(Record(1, old, NOW, entries, [Change("secrets", "db", old, "tree.ns")]), LONG_AGO)
    assert (record.spans, record.changes, record.dropped, record.dropped_until) == (entries[:1], [], 2, old)


def test_many_gaps_become_fewer_that_cover_them_all():
    gaps = [Gap(since=f"{number:04}a", until=f"{number:04}b") for number in range(MOST_GAPS + 50)]
    fewer = joined(gaps)
    assert len(fewer) == MOST_GAPS
    assert all(any(kept.since <= gap.since and gap.until <= kept.until for kept in fewer) for gap in gaps)


@pytest.mark.parametrize("step", [1, -1])
def test_a_backup_and_a_later_record_merge_in_either_order(step):
    backup = Record(1, "2030-01", "2030-02", [span("shop", since="2030-01"), span("gone", since="2030-01")])
    later = Record(
        1, "2030-03", "2030-04", [span("shop", since="2030-03"), span("gone", since="2030-01", until="2030-04")]
    )
    ledger = Ledger("9999")
    for record in (backup, later)[::step]:
        ledger.absorb(record)
    assert ledger.spans() == [span("shop", since="2030-01"), later.spans[1]]
    assert ledger.gaps == {Gap(since="2030-02", until="2030-03")}


def test_the_stored_format_opens_and_a_damaged_one_is_not_taken_for_empty():
    assert list(stored(STORED).spans) == [span("shop")]
    with pytest.raises(Problem, match="cannot be read"):
        stored(STORED[:-8])


def test_news_of_many_receivers_are_one_unless_that_would_put_them_out_of_order():
    ledger, (held, _) = Ledger(NOW), span("", since=NOW)
    for receiver in ("a", "b"):
        ledger.begin(held, receiver)
    ledger.end(held.key, "b", NOW, "someone")
    ledger.begin(held, "b")
    told = [(bool(entry.until), receivers) for (_, entry), receivers in ledger.news.items()]
    assert told == [(False, ["a", "b"]), (True, ["b"]), (False, ["b"])]


def written_by(author, *names, **spec):
    metadata = {"name": "db", "annotations": {"hedgerow.dev/author": author}}
    return msgspec.convert({"metadata": metadata, "spec": {"name": "db", "to": {"names": names}, **spec}}, Export)


def test_a_receiver_is_granted_by_whoever_added_it_changed_what_is_shared_or_wrote_the_export_anew():
    ledger = Ledger(NOW)
    ledger.note_author(written_by("ann", "shop"))
    ledger.note_author(written_by("bob", "shop", "blog", description="Orders"))
    assert ledger.grants["db"].by_name == {"shop": "ann", "blog": "bob"}
    ledger.note_author(written_by("cy", "shop", keys=[{"key": "a"}]))
    assert ledger.grants["db"].by_name == {"shop": "cy"}
    for author, left_out, expected in (("ed", ["a"], "ed"), ("flo", ["a", "b"], "ed"), ("gus", ["b"], "gus")):
        ledger.note_author(written_by(author, to={"all": True, "except": left_out}))
        assert ledger.grants["db"].by_name == {"*": expected}
    ledger.note_author(written_by("cy", "shop", keys=[{"key": "a"}]))
    ledger.note_deletion("db")
    ledger.note_author(written_by("di", "shop", keys=[{"key": "a"}]))
    assert ledger.grants["db"].by_name == {"shop": "di"}
