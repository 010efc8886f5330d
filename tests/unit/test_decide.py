from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Meta, Ref
from hedgerow.placement.decide import Present, Step, decide, outcome_of
from hedgerow.rules.claims import PENDING, PLACED, Claim, Content, Outcome, Provenance, digest_of

TARGET = Ref("secrets", "here", "db")
provenances = st.builds(Provenance, st.just("sharing"), st.sampled_from(["a/db", "b/db"]), st.sampled_from(["1", "2"]))


def content(provenance):
    return Content.build(provenance, {"data": {"key": provenance.origin + provenance.terms}}, {}, {})


@st.composite
def claim_lists(draw):
    problems = st.sampled_from([None, None, PENDING, Outcome(Reason.SOURCE_NOT_FOUND)])
    return [
        Claim(
            TARGET,
            (Ref("imports", "here", str(number)),),
            provenance,
            None if problem else content(provenance),
            problem,
        )
        for number, (provenance, problem) in enumerate(draw(st.lists(st.tuples(provenances, problems), max_size=4)))
    ]


def ours(provenance, digest):
    return Present(Meta(), provenance, digest)


presents = st.none() | st.builds(ours, provenances, st.sampled_from([None, b"drifted"]))


def settle(claims, present):
    steps = []
    while (decision := decide(claims, present)).step is not Step.REST:
        steps.append(decision.step)
        assert len(steps) <= 2
        if decision.step is Step.INSPECT:
            present = present._replace(digest=b"drifted")
        else:
            present = decision.winner and ours(decision.winner.provenance, decision.winner.content.digest)
    return steps, present, decision


@given(claim_lists())
def test_what_is_not_ours_is_never_written(claims):
    decision = decide(claims, Present(Meta(), None, None))
    assert decision.step is Step.YIELD
    assert {outcome_of(claim, decision, PLACED).reason for claim in claims if claim.content} <= {Reason.CONFLICT}


@given(claim_lists(), presents)
def test_it_comes_to_rest_on_a_claimed_copy_or_none_and_only_that_copy_is_called_placed(claims, present):
    _, final, decision = settle(claims, present)
    assert final is None or any(claim.provenance.same_origin(final.provenance) for claim in claims)
    for claim in claims:
        if outcome_of(claim, decision, PLACED) == PLACED:
            assert final.digest == claim.content.digest


@given(claim_lists(), presents, st.randoms())
def test_the_order_of_claims_does_not_matter(claims, present, random):
    assert decide(random.sample(claims, len(claims)), present) == decide(claims, present)


@given(claim_lists(), provenances)
def test_a_current_copy_is_displaced_by_nothing(claims, held):
    incumbent = Claim(TARGET, (Ref("imports", "here", "z"),), held, content(held))
    assert settle([*claims, incumbent], ours(held, content(held).digest))[0] == []


def test_the_digest_ignores_what_the_server_adds_and_content_never_prints():
    made = content(Provenance("sharing", "a/db"))
    served = {**made.body, "kind": "Secret", "binaryData": {}, "metadata": {**made.body["metadata"], "uid": "1"}}
    assert digest_of(served) == made.digest
    assert digest_of({**served, "data": {"key": "other"}}) != made.digest
    assert "a/db" not in repr(made)
