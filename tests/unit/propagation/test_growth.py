"""The indexed searches give the answers of the plain ones, and what a tenant asks for is planned within bounds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.kind import Reason
from hedgerow.api.selectors import Requirement as LabelRequirement
from hedgerow.api.selectors import Selector
from hedgerow.api.settings import Limits, LimitsOverride
from hedgerow.authz.escalation import NeededRule
from hedgerow.authz.least import least
from hedgerow.authz.limits import LimitUse, has_room
from hedgerow.authz.rbac import BoundRule, Permission, held_by, uncovered
from hedgerow.features.install.plan import Changes, lists_every_need, plan_of
from hedgerow.features.sharing import plan as sharing
from hedgerow.features.tree import inherited
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.kube.rbac import PolicyRule
from hedgerow.model.hierarchy import tenant_of
from hedgerow.model.selection import LabelIndex
from tests.support.api import manifest
from tests.support.cluster import rule
from tests.support.memory import World, decided_as
from tests.support.plans import drafted

FIELDS = (["get", "list", "*"], ["", "apps", "*"], ["pods", "pods/log", "*/log", "*"], ["", "x", "y", "*"])
NAMESPACES, URLS = st.sampled_from(["", "a", "b"]), st.sampled_from(["/a", "/a/b", "/a*", "*"])
permissions = st.one_of(
    st.builds(Permission, *map(st.sampled_from, FIELDS), NAMESPACES, st.just("")),
    st.builds(lambda verb, url: Permission(verb, url=url), st.sampled_from(FIELDS[0]), URLS),
)
fields = (st.lists(each, max_size=2).map(tuple) for each in (*map(st.sampled_from, FIELDS), URLS))
rules = st.builds(BoundRule, NAMESPACES, st.builds(PolicyRule, *fields))


def plainly_uncovered(wanted, held):
    return [each for each in wanted if not any(one.covers(each) for one in held)]


@given(st.lists(permissions, min_size=9, max_size=30), st.lists(rules, max_size=12))
def test_the_rule_index_agrees_with_each_rule(wanted, held):
    assert uncovered(wanted, held) == plainly_uncovered(wanted, held)


@given(
    st.lists(st.builds(NeededRule, st.lists(permissions, max_size=5), st.lists(permissions, max_size=2)), max_size=6)
)
def test_the_least_rules_meet_every_need_and_none_is_spare(needs):
    def meet(held):
        return all(
            not plainly_uncovered(need.least, held) or (need.instead and not plainly_uncovered(need.instead, held))
            for need in needs
        )

    held = list(map(held_by, least(needs)))
    assert meet(held) and not any(meet(held[:index] + held[index + 1 :]) for index in range(len(held)))


words = st.sampled_from("abc")
labels = st.dictionaries(words, words)
requirements = st.one_of(
    st.builds(LabelRequirement, key=words, operator=st.sampled_from(["Exists", "DoesNotExist"]), values=st.just(())),
    st.builds(
        LabelRequirement,
        key=words,
        operator=st.sampled_from(["In", "NotIn"]),
        values=st.lists(words, min_size=1).map(tuple),
    ),
)


@given(st.lists(labels, max_size=8), labels, st.lists(requirements, max_size=3))
def test_the_label_index_agrees_with_the_selector(objects, match_labels, expressions):
    metas, selector = (
        [Meta(str(name), labels=each) for name, each in enumerate(objects)],
        Selector(match_labels=match_labels, match_expressions=tuple(expressions)),
    )
    assert LabelIndex.of(metas).select(selector) == {meta.name for meta in metas if selector.matches(meta.labels)}


def sharing_world(exports, imports, sources):
    world = World("vault other team")
    for number in range(sources):
        world.secret("vault", f"s{number}", labels={"shared": "yes"})
    for number in range(exports):
        world.add(
            "Export", "vault", f"e{number}", spec={"selector": {"matchLabels": {"shared": "yes"}}, "to": {"all": True}}
        )
    for number in range(imports):
        world.add("Import", "team", f"i{number}", spec={"from": "vault"})
    return world


def test_equal_imports_are_planned_once():
    world = sharing_world(40, 40, 10)
    assert len(sharing.plan(world, world.get(Namespace, "", "team"))) == 400


def test_a_namespace_that_accepts_too_much_keeps_its_copies_current_and_still_loses_withdrawn_ones(monkeypatch):
    monkeypatch.setattr(sharing, "MOST_OFFERS", 4)
    world = sharing_world(1, 1, 3).add("Import", "team", "renamed", spec={"from": "other", "as": "mine"})
    world.secret("other", "db").add("Export", "other", "db", spec={"name": "db", "to": {"all": True}}).settle()
    for name in ("s3", "s4"):
        world.secret("vault", name, labels={"shared": "yes"})
    world.secret("vault", "s0", {"password": "second"}, labels={"shared": "yes"}).delete(
        "Secret", "vault", "s1"
    ).secret("vault", "s5", labels={"shared": "yes"}).settle()
    assert world.names("Secret", "team") == {"s0", "s2", "mine"} and world.values("team", "s0") == {
        "password": "second"
    }
    assert [world.ready("Import", "team", each).reason for each in ("i0", "renamed")] == ["TooLarge", "Placed"]
    assert world.delete("Export", "vault", "e0").settle().names("Secret", "team") == {"mine"}


def test_copies_of_what_no_longer_fits_stay_until_their_source_goes(monkeypatch):
    world = World("a").child("a", "a-b")
    for name in "wxyz":
        world.add("Role", "a", name, rules=[])
    world.settle()
    monkeypatch.setattr(inherited, "MOST_INHERITED", 1)
    assert world.add("Role", "a", "zz", rules=[]).delete("Role", "a", "y").settle().names("Role", "a-b") == set("wxz")
    assert world.ready("SubNamespace", "a", "a-b").reason == "TooLarge"


def test_a_plan_in_status_fits_its_schema_and_says_when_it_is_cut():
    def listed(count):
        role = manifest("Role", "", "r", rules=[rule("get", "secrets", *map(str, range(count)))])
        return plan_of(drafted(role), "digest", Changes(), ())

    assert lists_every_need(listed(1000)) and not lists_every_need(listed(1001))
    assert all(len(each.names) <= 1000 for each in listed(1001).needed)


def test_a_tenant_is_a_root_and_all_below_it():
    world = World("a/b/c x")
    assert [tenant_of(world, each) for each in ("c", "a", "x", "absent", "")] == ["a", "a", "x", "absent", ""]


@pytest.mark.parametrize(
    ("written", "number"), [("64Mi", 64 << 20), ("1G", 10**9), ("5k", 5000), ("0", 0), ("100", 100)]
)
def test_an_override_replaces_only_what_it_names(written, number):
    limits = Limits(overrides=(LimitsOverride(namespace="a", source_bytes=written),))
    assert [limits.of("a", "sourceBytes")[0], limits.of("a", "copies")[0], limits.of("b", "sourceBytes")[0]] == [
        number,
        20_000,
        64 << 20,
    ]


FULL = LimitUse(objects=2000, copies=20_000, source_bytes=65 << 20)
DIGEST = "sha256:" + "0" * 64


@pytest.mark.parametrize(
    ("digest", "decision", "stored", "expected"),
    [
        (DIGEST, "Deny", False, "Allow"),
        (DIGEST, "Deny", True, "Deny: 2,000 objects"),
        (DIGEST, "Approve", False, "Deny: 2,000 objects"),
        (DIGEST[:-1] + "1", "Deny", False, "Deny: 2,000 objects"),
    ],
)
def test_a_full_tenant_can_still_deny_the_present_plan(digest, decision, stored, expected):
    install = {"serviceAccountName": "s", "source": {"configMaps": [{"name": "c"}]}}
    world = World("a").add(
        "ScopedInstall", "a", "app", spec=install, status={"plan": {"digest": DIGEST, "summary": ""}}
    )
    spec = {"install": "app", "planDigest": digest, "decision": decision}
    written = world.add("Approval", "a", "new", spec=spec).model("Approval", "a", "new")
    if not stored:
        world.delete("Approval", "a", "new")
    assert decided_as(has_room(world, "a", FULL, written, None, 0), expected)


def test_a_full_tenant_can_narrow_an_export_but_not_grow_a_large_spec():
    world = World("a")

    def edit(kind, before, after):
        previous, written = (world.add(kind, "a", "x", spec=each).model(kind, "a", "x") for each in (before, after))
        return has_room(world, "a", FULL, written, previous, 0)

    def bundle(size):
        return {"sources": [{"inLine": "x" * size}], "target": {"configMap": {"key": "a"}}}

    narrowed = {"all": True, "except": [f"n{number}" for number in range(1000)]}
    assert edit("Export", {"name": "db", "to": {"all": True}}, {"name": "db", "to": narrowed}).allowed
    assert edit("NamespacedBundle", bundle(500_000), bundle(400_000)).allowed
    assert edit("NamespacedBundle", bundle(400_000), bundle(500_000)).reason is Reason.LIMIT_EXCEEDED
