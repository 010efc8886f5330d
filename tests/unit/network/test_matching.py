"""Selectors as sets, against trying every label map."""

from itertools import product

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.network import LabelSelector
from hedgerow.api.selectors import Selector
from hedgerow.model.matching import NOTHING, LabelMatch

KEYS, VALUES = "ab", ("x", "y", "")
LABELS = [
    {key: value for key, value in zip(KEYS, chosen, strict=True) if value is not None}
    for chosen in product((*VALUES, "other", None), repeat=len(KEYS))
]
_keys = st.sampled_from(KEYS)
_with_values = {"operator": st.sampled_from(["In", "NotIn"]), "values": st.lists(st.sampled_from(VALUES), min_size=1)}
_terms = st.fixed_dictionaries({"key": _keys, **_with_values}) | st.fixed_dictionaries(
    {"key": _keys, "operator": st.sampled_from(["Exists", "DoesNotExist"])}
)
selectors = st.fixed_dictionaries(
    {
        "matchLabels": st.dictionaries(_keys, st.sampled_from(VALUES), max_size=1),
        "matchExpressions": st.lists(_terms, max_size=3),
    }
)


def match_of(selector):
    return LabelMatch.of(msgspec.convert(selector, LabelSelector))


def matched(selector):
    plain = msgspec.convert(selector, Selector)
    return {number for number, labels in enumerate(LABELS) if plain.matches(labels)}


@given(selectors, selectors)
def test_intersection_and_implication_are_those_of_the_sets(one, other):
    both = match_of(one) & match_of(other)
    assert {number for number, labels in enumerate(LABELS) if both.matches(labels)} == matched(one) & matched(other)
    assert (both == NOTHING) == (not matched(one) & matched(other))
    assert match_of(one).implies(match_of(other)) == (matched(one) <= matched(other))


@given(selectors)
def test_it_is_written_back_as_a_selector_that_means_the_same(selector):
    match = match_of(selector)
    assert matched(selector) == (set() if match == NOTHING else matched(match.as_selector()))
