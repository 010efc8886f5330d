"""The commands' work grows no faster than their input, and their indexes give the answers of plain searches."""

import cProfile

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench import growth_inputs as estates
from bench.growth import COMMANDS, written
from hedgerow.analysis.copiers.audience import by_patterns
from hedgerow.analysis.copiers.survey import worth_trying
from hedgerow.analysis.simulate import shape_tree
from hedgerow.api.labels import DEPTH_SUFFIX, NAMESPACE_NAME, PARENT
from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz.namespaces import candidates, selects
from hedgerow.authz.set_index import index_sets, may_select
from hedgerow.kube.objects import Namespace
from hedgerow.model.hierarchy import parent_label
from tests.support.command import hedgerow
from tests.support.memory import TIER, World


def calls(command, files):
    """How often each function of Hedgerow is called."""
    with cProfile.Profile() as profile:
        hedgerow(*(files.get(word, word) for word in COMMANDS[command].split()), expect=None)
    functions = (entry for entry in profile.getstats() if "/hedgerow/" in getattr(entry.code, "co_filename", ""))
    return {entry.code: entry.callcount for entry in functions}


@pytest.mark.parametrize(
    ("estate", "command"),
    [
        (estates.by_label, "map"),
        (estates.importer, "who --subject"),
        (estates.trees, "diff"),
        (estates.vault, "map"),
        (estates.hub, "diff"),
        (estates.grants, "audit"),
        (estates.crowded, "audit"),
        (estates.references, "convert"),
        (estates.tenants, "convert"),
        (estates.patterns, "convert"),
    ],
)
def test_no_function_is_called_for_every_pair_of_objects(tmp_path, estate, command):
    _, few, many = (calls(command, written(tmp_path, estate, size)) for size in (4, 40, 120))
    assert {code: count for code, count in many.items() if count > max(5 * few.get(code, 0), 10 * 120)} == {}


def test_an_index_follows_each_change():
    world = World("a/c a/b x")

    def below(name):
        return [child.metadata.name for child in world.find(Namespace, parent_label, name)]

    assert (below("a"), below("x")) == (["b", "c"], [])
    world.label("b", {PARENT: "x"}).add("Namespace", "", "a1", labels={PARENT: "a"})
    assert (below("a"), below("x")) == (["a1", "c"], ["b"])
    world.delete("Namespace", "", "c")
    assert below("a") == ["a1"]


@pytest.mark.parametrize("room", [1, 4, 7, 9])
def test_namespaces_that_are_asked_for_at_once_fill_a_tree_in_the_order_of_their_names(room):
    world, asked = World("a", tree={"maxNamespaces": room}), [f"a-{number}" for number in range(9)]
    for name in asked:
        world.add("SubNamespace", "a", name, spec={})
    shape_tree(world)
    assert world.names("Namespace") == {"a", *asked[:room]}


@pytest.fixture(scope="module")
def forest():
    """The labels of c still name its deleted parent."""
    world = World("a/b/c/d a/e x/y").label("c", {TIER: "a"}).label("x", {TIER: "x"}).settle()
    return world.delete("Namespace", "", "b")


names = st.lists(st.sampled_from("abcxy"), max_size=2)
keys = st.sampled_from([TIER, PARENT, NAMESPACE_NAME, f"x{DEPTH_SUFFIX}"])
values = st.lists(st.sampled_from("acx1"), min_size=1, max_size=2)
requirements = st.one_of(
    st.fixed_dictionaries({"key": keys, "operator": st.sampled_from(["In", "NotIn"]), "values": values}),
    st.fixed_dictionaries({"key": keys, "operator": st.sampled_from(["Exists", "DoesNotExist"])}),
)
selectors = st.fixed_dictionaries({"matchExpressions": st.lists(requirements, min_size=1, max_size=2)})
sets = st.fixed_dictionaries({}, optional={"names": names, "subtreeOf": names, "selector": selectors})


@given(st.lists(sets, max_size=4))
def test_no_index_leaves_out_a_namespace_that_a_set_selects(forest, written_sets):
    chosen_sets = msgspec.convert(written_sets, list[NamespaceSet])
    index = index_sets(enumerate(chosen_sets))
    for here in (namespace.metadata for namespace in forest.every(Namespace)):
        for position, chosen in enumerate(chosen_sets):
            if not selects(forest, chosen, here).denied:
                assert position in may_select(forest, index, here)
                assert "a" in chosen.subtree_of or here in list(candidates(forest, chosen))


def test_a_parent_label_finds_a_child_whose_parent_was_just_deleted(forest):
    chosen = msgspec.convert({"selector": {"matchLabels": {PARENT: "a"}}}, NamespaceSet)
    assert {here.name for here in candidates(forest, chosen) if selects(forest, chosen, here).allowed} == {"c", "e"}


@pytest.mark.parametrize("pattern", ["dev", "dev.*", "^dev-.*", "devs?", "devs*", "devs|prod", ".*-a"])
def test_the_beginning_of_a_pattern_leaves_out_no_name_that_it_takes(pattern):
    world, audience = World("dev dev-a devs prod prod-a"), by_patterns([pattern], "it")
    taken = set(filter(audience.includes_by_name, world.names("Namespace")))
    assert taken and taken <= set(worth_trying(world, [audience]))
