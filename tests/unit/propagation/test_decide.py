import pytest
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.copies import Observed, Operation, decide, outcome_of
from hedgerow.model.desired import Content, DesiredObject, Origin, digest_of
from hedgerow.model.problem import PENDING, PLACED, Outcome

TARGET = Ref("secrets", "here", "db")
origins = st.builds(Origin, st.just("sharing"), st.sampled_from(["a/db", "b/db"]), st.sampled_from(["1", "2"]))


def content(origin):
    return Content.build(origin, {"data": {"key": origin.source + origin.spec_hash}}, {}, {})


@st.composite
def claim_lists(draw):
    problems = st.sampled_from([None, None, PENDING, Outcome(Reason.SOURCE_NOT_FOUND)])
    return [
        DesiredObject(
            TARGET, (Ref("imports", "here", str(number)),), origin, None if problem else content(origin), problem
        )
        for number, (origin, problem) in enumerate(draw(st.lists(st.tuples(origins, problems), max_size=4)))
    ]


def ours(origin, digest):
    return Observed(Meta(), origin, digest)


presents = st.none() | st.builds(ours, origins, st.sampled_from([None, b"drifted"]))


def settle(objects, present):
    operations = []
    while (action := decide(objects, present)).operation is not Operation.REST:
        operations.append(action.operation)
        assert len(operations) <= 2
        if action.operation is Operation.INSPECT:
            present = present._replace(digest=b"drifted")
        else:
            present = action.winner and ours(action.winner.origin, action.winner.content.digest)
    return operations, present, action


@given(claim_lists())
def test_what_is_not_ours_is_never_written(objects):
    action = decide(objects, Observed(Meta(), None, None))
    assert action.operation is Operation.YIELD
    assert {outcome_of(desired, action, PLACED).reason for desired in objects if desired.content} <= {Reason.CONFLICT}


@given(claim_lists(), presents)
def test_it_comes_to_rest_on_a_claimed_copy_or_none_and_only_that_copy_is_called_placed(objects, present):
    _, final, action = settle(objects, present)
    assert final is None or any(desired.origin.same_source(final.origin) for desired in objects)
    for desired in objects:
        if outcome_of(desired, action, PLACED) == PLACED:
            assert final.digest == desired.content.digest


@given(claim_lists(), presents, st.randoms())
def test_the_order_of_claims_does_not_matter(objects, present, random):
    assert decide(random.sample(objects, len(objects)), present) == decide(objects, present)


@given(claim_lists(), origins)
def test_a_current_copy_is_displaced_by_nothing(objects, held):
    incumbent = DesiredObject(TARGET, (Ref("imports", "here", "z"),), held, content(held))
    assert settle([*objects, incumbent], ours(held, content(held).digest))[0] == []


def test_the_digest_ignores_what_the_server_adds_and_content_never_prints():
    made = content(Origin("sharing", "a/db"))
    served = {**made.body, "kind": "Secret", "binaryData": {}, "metadata": {**made.body["metadata"], "uid": "1"}}
    assert digest_of(served) == made.digest
    assert digest_of({**served, "data": {"key": "other"}}) != made.digest
    assert "a/db" not in repr(made)


@pytest.mark.parametrize(("terms", "takes_over"), [("other#1", True), ("other#2", False)])
def test_a_frozen_copy_is_kept_current_by_another_export_of_the_same_terms(terms, takes_over):
    held, other = Origin("sharing", "a/db", "first#1"), Origin("sharing", "a/db", terms)
    frozen = DesiredObject(TARGET, (), held, problem=Outcome(Reason.FROZEN))
    action = decide([frozen, DesiredObject(TARGET, (), other, content(other))], ours(held, content(held).digest))
    assert action.operation is (Operation.UPDATE if takes_over else Operation.REST)
