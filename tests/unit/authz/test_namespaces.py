"""Which namespaces take part, and which ones a NamespaceSet selects."""

import msgspec
import pytest

from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz import namespaces
from tests.support.family import DEPTH
from tests.support.memory import TIER, World, decided_as, labelled

UNDER_A = {"selector": {"matchExpressions": [{"key": "a" + DEPTH, "operator": "Exists"}]}}
NO_TIER = {"selector": {"matchExpressions": [{"key": TIER, "operator": "DoesNotExist"}]}}


def chosen(fields):
    return msgspec.convert(fields, NamespaceSet)


@pytest.fixture
def world():
    """The parent of `orphan` is missing, and x claims by a depth label to be below a."""
    world = World("a/b/c x gone/orphan").delete("Namespace", "", "gone")
    return world.label("x", {TIER: "gold", "env": "prod", "a" + DEPTH: "1"})


@pytest.mark.parametrize(
    ("guard", "names", "expected"),
    [
        (namespaces.not_excluded, ["a", "x"], "Allow"),
        (namespaces.not_excluded, ["a", "kube-system"], "Deny: kube-system is an excluded namespace"),
        (namespaces.is_served, ["a", "kube-system"], "Allow"),
        (namespaces.is_served, ["a", "x"], "Deny: does not serve x"),
        (namespaces.takes_part, ["a"], "Allow"),
        (namespaces.takes_part, ["x"], "Deny: WATCH_NAMESPACE"),
        (namespaces.takes_part, ["kube-system"], "Deny: excludedNamespaces"),
    ],
)
def test_who_takes_part(guard, names, expected):
    assert decided_as(guard(World(servedNamespaces=["a", "kube-system"]).settings, *names), expected)


@pytest.mark.parametrize(
    ("key", "tree", "protected"),
    [
        (TIER, False, True),
        ("env", True, False),
        ("kubernetes.io/metadata.name", False, True),
        ("hedgerow.dev/parent", False, True),
        ("a" + DEPTH, True, True),
        ("a" + DEPTH, False, False),
    ],
)
def test_a_set_is_reliable_only_by_protected_labels(key, tree, protected):
    settings, by_key = World(tree={"enabled": tree}).settings, chosen(labelled(key, "x"))
    assert namespaces.is_protected(key, settings) == protected
    assert namespaces.unprotected_keys(by_key, settings) == ([] if protected else [key])
    expected = "Allow" if protected else f"Deny: to.selector uses {key}"
    assert decided_as(namespaces.is_reliable(settings, by_key, "to"), expected)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"names": ["a"], "subtreeOf": ["x"], "except": ["kube-system"]}, "Allow"),
        ({"names": ["kube-system"]}, "Deny: excluded"),
        ({"subtreeOf": ["kube-system"]}, "Deny: excluded"),
        (labelled("env", "prod"), "Deny: protectedLabels"),
        ({**labelled("env", "prod"), "allowUnprotectedLabels": True}, "Allow"),
    ],
)
def test_what_may_be_granted_to(world, fields, expected):
    assert decided_as(namespaces.may_grant_to(world.settings, chosen(fields), "to"), expected)


@pytest.mark.parametrize(
    ("fields", "allowed", "unknown"),
    [
        ({}, "", ""),
        ({"names": ["c", "x"]}, "c x", ""),
        ({"all": True}, "a b c x orphan", ""),
        ({"all": True, "names": ["x"], "except": ["x"]}, "a b c", "orphan"),
        ({"subtreeOf": ["b"]}, "b c", ""),
        ({"subtreeOf": ["a"], "except": ["c"]}, "a b", ""),
        ({"subtreeOf": ["gone"]}, "", "orphan"),
        (labelled(TIER, "gold"), "x", ""),
        (labelled(TIER, "tin"), "", ""),
        (NO_TIER, "a b c orphan", ""),
        (labelled("env", "prod"), "", "x"),
        ({**labelled("env", "prod"), "allowUnprotectedLabels": True}, "x", ""),
        (UNDER_A, "a b c", ""),
        (labelled("a" + DEPTH, "1"), "b", ""),
        (labelled("gone" + DEPTH, "1"), "", "orphan"),
    ],
)
def test_what_a_set_selects(world, fields, allowed, unknown):
    decisions = {name: namespaces.selects(world, chosen(fields), world.ns(name)) for name in world.names("Namespace")}
    assert {name for name, each in decisions.items() if each.allowed} == set(allowed.split())
    assert {name for name, each in decisions.items() if each.verdict == "Unknown"} == set(unknown.split())
    assert {candidate.name for candidate in namespaces.candidates(world, chosen(fields))} >= set(allowed.split())


def test_a_choice_by_ancestry_depends_on_every_namespace_of_the_line(world):
    decision = namespaces.selects(world, chosen({"subtreeOf": ["b"]}), world.ns("c"))
    assert [each.ref.name for each in decision.depends_on] == ["c", "b", "a"]


@pytest.mark.parametrize(
    ("name", "top", "below", "within"),
    [
        ("c", "a", "Allow", "Allow"),
        ("a", "a", "Deny", "Allow"),
        ("a", "c", "Deny", "Deny"),
        ("x", "a", "Deny", "Deny"),
        ("absent", "a", "Deny", "Deny"),
        ("orphan", "gone", "Unknown", "Unknown"),
    ],
)
def test_what_is_below_and_within(world, name, top, below, within):
    assert decided_as(namespaces.is_below(world, name, top), below)
    assert decided_as(namespaces.is_within(world, name, top), within)


@pytest.mark.parametrize(
    ("fields", "selected"),
    [
        ({"subtreeOf": ["a"]}, True),
        ({"subtreeOf": ["b"]}, False),
        ({"names": ["x"]}, True),
        (labelled(TIER, "gold"), True),
        (labelled(TIER, "tin"), False),
        ({"all": True}, True),
        ({"all": True, "except": ["x"]}, False),
    ],
)
def test_a_terminating_namespace_is_selected_by_the_labels_it_has(world, fields, selected):
    assert namespaces.last_selected(chosen(fields), world.ns("x")) == selected
