"""An edit answers only for what it changes, and an Approval counts once."""

import pytest

from hedgerow.authz.allow import ALLOW
from hedgerow.authz.installs import ApprovalRecord
from hedgerow.features.install.sources import SourceInputs
from hedgerow.features.install.steps import moved_since, pinned
from hedgerow.kube.objects import Meta
from hedgerow.model.inventory import Inventory, Record

EARLY, LATE = "2030-01-01T00:00:00Z", "2030-01-02T00:00:00Z"
SEEN = {"a": "1", "values:v": "1"}
ACCEPTED = Inventory(terms="old", revision="r1", values="v1", seen=SEEN, recipients=("someone",))


@pytest.mark.parametrize(
    ("parts", "moved"),
    [
        (SEEN, (False, False)),
        (SEEN | {"a": "2"}, (True, False)),
        (SEEN | {"values:v": "2"}, (False, True)),
        (SEEN | {"b": "1", "values:w": "1"}, (False, False)),
        (SEEN | {"a": "2", "b": "1"}, (True, False)),
        ({"b": "1"}, (False, False)),
    ],
)
def test_an_edit_of_the_spec_answers_only_for_the_parts_that_it_adds(parts, moved):
    edited = pinned(ACCEPTED, "new", "r2", "v2", parts)
    assert moved_since(edited, parts) == moved
    assert bool(edited.recipients) == any(moved), "what has moved is still compared with the last accepted plan"


@pytest.mark.parametrize(("revision", "moved"), [("r1", False), ("r2", True)])
def test_an_inventory_of_format_2_learns_its_parts_and_what_waited_still_waits(revision, moved):
    learnt = pinned(Inventory(terms="old", revision="r1", values="v1"), "old", revision, "v1", SEEN)
    assert moved_since(pinned(learnt, "new", revision, "v1", SEEN), SEEN) == (moved, False)


def approval(**fields):
    return ApprovalRecord("x", "digest", True, "bob", False, ALLOW, created=EARLY)._replace(**fields)


FORMAT_2 = Inventory(history=(Record(number=1, inputs="", revision="", event="install", started_at=EARLY),))


@pytest.mark.parametrize(
    ("record", "installed", "inventory", "is_spent"),
    [
        (approval(), EARLY, Inventory(spent=()), False),
        (approval(), EARLY, Inventory(spent=(approval().key,)), True),
        (approval(created=LATE), LATE, Inventory(spent=(approval().key,)), True),  # after a restore
        (approval(renewal="1"), EARLY, Inventory(spent=(approval().key,)), False),
        (approval(approves=False), LATE, Inventory(spent=(approval().key,)), False),
        (approval(), LATE, Inventory(), True),  # the install was made again
        (approval(), EARLY, FORMAT_2, True),
        (approval(created=LATE), EARLY, FORMAT_2, False),
    ],
)
def test_when_an_approval_is_spent(record, installed, inventory, is_spent):
    assert record.is_spent(Meta(creation_timestamp=installed), inventory) == is_spent


@pytest.mark.parametrize(("content", "is_same"), [("a", True), ("b", False)])
def test_values_under_an_earlier_salt_are_the_same_only_if_their_content_is(content, is_same):
    first = SourceInputs("", values=[("secret", "a"), ("map", "m")], uids=["uid-1", ""]).salted("uid-1")
    again = SourceInputs("", values=[("secret", content), ("map", "m")], uids=["uid-2", ""])
    assert again.salted("uid-2").values_version != first.values_version
    earlier = again.salted(first.salt + "of-lookups")
    assert ((earlier.values_version, earlier.parts) == (first.values_version, first.parts)) == is_same
