"""References: what counts as consent, what breaks a policy, and what admission does about it."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.authz.references import may_build_under, may_refer
from hedgerow.authz.referents import referents_watched
from hedgerow.authz.review import Review
from hedgerow.features.references.respelling import is_respelled
from hedgerow.features.references.validate import validate_referrer
from hedgerow.kube.objects import CRDS, Ref
from tests.support.api import manifest
from tests.support.cluster import rule
from tests.support.gadgets import GADGETS, with_policy, write
from tests.support.memory import PAST, TENANT, World, answered_with, decided_as, labelled, merged, problem_of, ref_of
from tests.support.operators import GROUPS, stack, webhook_of

TREE = "home/child there/below third"
AZURE = {"standIns": [{"preset": "azure-service-operator", "from": ["home"]}]}
OWNER = "/subscriptions/1/resourceGroups/team"
SOURCE = {"references": [{"path": "spec.x", "resource": "secrets"}]}
ACCOUNT = {"serviceAccounts": [{"path": "spec.x", "required": True}]}
OPEN = {"name": None, **labelled("open", "yes")}


def export(world, called="db", **spec):
    spec = merged({"mode": "Reference", "name": called, "to": {"names": ["there"]}}, spec)
    return world.add("Export", "home", called, spec=spec)


def write_stack(world, spec, namespace="there"):
    return write(world, "preset:pulumi", "Stack", spec, namespace)[0]


@pytest.fixture
def world():
    return World(TREE, references={"presets": [{"name": "pulumi"}]})


@pytest.mark.parametrize(
    ("spec", "resource", "name", "receiver", "expected"),
    [
        ({}, "secrets", "db", "there", "Allow"),
        ({}, "secrets.*", "db", "there", "Allow"),
        ({}, "secrets.example.com", "db", "there", "Deny"),
        ({}, "secrets", "db", "third", "Deny"),
        ({}, "secrets", "db", "absent", "Deny"),
        ({"toDescendants": True}, "secrets", "db", "child", "Allow"),
        (OPEN, "secrets", "db", "there", "Allow"),
        (OPEN, "secrets", "closed", "there", "Deny"),
        (OPEN, "secrets", "absent", "there", "Deny"),
        ({"to": labelled("env", "x")}, "secrets", "db", "third", "Unknown"),
    ],
)
def test_what_a_reference_export_covers(world, spec, resource, name, receiver, expected):
    export(world, **spec).secret("home", "db", labels={"open": "yes"}).secret("home", "closed")
    world.label("third", {"env": "x"})
    assert decided_as(may_refer(world, Ref(resource, "home", name), Ref(GADGETS, receiver)), expected)


@pytest.mark.parametrize(
    ("referrers", "reads", "writes"),
    [(None, "Allow", "Deny"), ([GADGETS], "Allow", "Allow"), (["stacks.pulumi.com"], "Deny", "Deny")],
)
def test_an_export_can_name_its_referrers_and_must_name_one_that_writes(world, referrers, reads, writes):
    arguments = export(world, referrers=referrers), Ref("secrets", "home", "db"), Ref(GADGETS, "there")
    assert decided_as(may_refer(*arguments), reads) and decided_as(may_refer(*arguments, writes=True), writes)


def test_referents_are_watched_if_they_can_be_selected_stood_in_for_or_inherited():
    world = World(sharing=AZURE, references={"selectable": ["pods"]}, tree={"inherit": ["limitranges"]})
    assert set(referents_watched(world.settings)) == {"secrets", "configmaps", "pods", GROUPS, "limitranges"}


@pytest.mark.parametrize(
    ("owner", "namespace", "expected"),
    [
        (OWNER, "there", "Allow"),
        (OWNER.upper() + "/providers/x", "there", "Allow"),
        (OWNER + "-other", "there", "Deny"),
        (OWNER + "/../other", "there", "Deny"),
        (OWNER + "/%2e%2e/other", "there", "Deny"),
        ("/subscriptions/1", "there", "Deny"),
        (OWNER, "third", "Deny: not at or under a stand-in in third"),
        ("/anything", "home", "Allow"),
    ],
)
def test_an_owner_must_be_at_or_under_a_stand_in(owner, namespace, expected):
    world, marked = World(TREE, sharing=AZURE), {"annotations": {"hedgerow.dev/owner-id": OWNER}}
    world.add("ResourceGroup", "there", "g", labels={"hedgerow.dev/managed": "stand-in"}, **marked)
    world.add("ResourceGroup", "third", "no-stand-in", **marked)
    assert decided_as(may_build_under(world, owner, namespace), expected)


@pytest.mark.parametrize(
    ("policy", "good", "bad", "cause"),
    [
        (SOURCE, {"namespace": "home", "name": "db"}, {"namespace": "home", "name": "no"}, "without consent"),
        (SOURCE, {"name": "any"}, {"namespace": "kube-system", "name": "db"}, "kube-system is excluded"),
        (SOURCE, {"namespace": "there"}, {"namespace": "home"}, "Give its kind and name"),
        ({"namespaces": ["spec.x"]}, "below", "home", "neither there nor below it"),
        ({"namespaces": ["spec.x[*]"]}, ["below"] * 256, ["below"] * 257, "more than 256 fields"),
        (ACCOUNT, "weak", None, "its own rights"),
        (ACCOUNT, "weak", "strong", "may not use the account strong"),
        ({"required": ["spec.x"]}, "set", None, "spec.x is required"),
        ({"forbidden": ["spec.x"]}, None, "set", "spec.x is forbidden"),
        ({"localNames": ["spec.x"]}, "db", "home/db", "names a namespace"),
        ({"ownerIds": ["spec.x"]}, None, OWNER, "not at or under a stand-in"),
    ],
)
def test_each_kind_of_path_admits_one_value_and_refuses_another(world, policy, good, bad, cause):
    with_policy(export(world), **policy).grant("system:serviceaccount:there:strong", "there", *TENANT)
    assert write(world, "p", "Gadget", {"x": good})[0] == ""
    assert cause in write(world, "p", "Gadget", {"x": bad})[0]


@pytest.mark.parametrize(
    ("spec", "settings", "refused_warned_audited"),
    [
        ({}, {}, [True, False, False]),
        ({"action": "Warn"}, {}, [False, True, True]),
        ({"action": "Audit"}, {}, [False, False, True]),
        ({"exemptNamespaces": ["there"]}, {}, [False, False, False]),
        ({}, {"observeOnly": True}, [False, True, True]),
        ({}, {"isolationWaived": True}, [False, True, True]),
    ],
)
def test_what_admission_does_with_a_violation(spec, settings, refused_warned_audited):
    world = with_policy(World(TREE, **settings), forbidden=["spec.x"], **spec)
    refusal, review = write(world, "p", "Gadget", {"x": "set"})
    assert list(map(bool, (refusal, review.warnings, review.audited))) == refused_warned_audited


def test_a_refusal_reads_the_same_whether_the_secret_or_its_namespace_exists(world):
    absent = write_stack(world, stack("home"))
    assert write_stack(world.secret("home", "db"), stack("home")) == absent
    assert write_stack(world, stack("nowhere")) == absent.replace("home", "nowhere")
    assert "without consent" in write_stack(world, stack("../kube-system"))


def test_only_a_reference_export_of_that_object_to_that_namespace_is_consent(world):
    export(world, "copy", name="db", mode="Copy")
    export(world, "elsewhere", name="db", to={"names": ["default"]})
    export(world, "other")
    export(world, "map", name="db", resource="configmaps")
    export(world, "ended", name="db", expiresAt=PAST)
    assert "without consent" in write_stack(world, stack("home"))
    assert write_stack(export(world.secret("home", "db")), stack("home")) == ""
    world.add("Import", "there", "db", spec={"from": "home", "export": "db"}).settle()
    assert world.ready("Import", "there", "db").reason == "NotExported"
    status = world.status("Export", "home", "db")
    assert (status.reason, status.counts.placed, world.values("there", "db")) == ("Exported", 0, None)


def test_an_account_elsewhere_is_refused_without_saying_what_it_holds(world):
    world.grant("system:serviceaccount:home:ci", "home", rule("get", "secrets", "plans"))
    spec = stack(None, serviceAccountName="ci", workspaceTemplate={"metadata": {"namespace": "home"}})
    message = write_stack(world, spec)
    assert "Use an account of there" in message and "plans" not in message


def define(world, resource, scope="Namespaced"):
    schema = {"properties": {"spec": {"properties": {"x": {"type": "string"}}}}}
    spec = {"scope": scope, "versions": [{"served": True, "schema": {"openAPIV3Schema": schema}}]}
    world.put(Ref(CRDS, "", resource), manifest("CustomResourceDefinition", "", resource, spec=spec))


class OnlyCrdsServed(Review):
    async def is_served(self, resource):
        return False


@pytest.mark.parametrize(
    ("user", "spec", "cause", "warning"),
    [
        ("admin", {}, "", ""),
        ("alice", {}, f"may not list {GADGETS}", ""),
        ("admin", {"forbidden": []}, "", "checks nothing"),
        ("admin", {"forbidden": ["spec.y"]}, "has spec.y.", ""),
        ("admin", {"resources": ["later.example.com"]}, "", "not checked yet"),
        ("admin", {"resources": ["planets.example.com"]}, "cluster-scoped", ""),
        ("admin", {"resources": ["deployments.apps"]}, "built in", ""),
        ("admin", {"resources": ["imports.hedgerow.dev"]}, "Hedgerow's own", ""),
        ("admin", {"forbidden": ["spec" + f"..field{n}" * 2 for n in range(64)]}, "Split it", ""),
    ],
)
def test_admission_of_a_policy(world, user, spec, cause, warning):
    define(world, GADGETS)
    define(world, "planets.example.com", "Cluster")
    spec = {"resources": [GADGETS], "forbidden": ["spec.x"], **spec}
    assert answered_with(world.refusal(user, "ReferencePolicy", "", "p", review=OnlyCrdsServed, spec=spec), cause)
    assert answered_with(" ".join(world.warnings), warning)


STATUS, PODS = {**rule("update", "stacks.pulumi.com"), "resources": ["stacks/status"]}, rule("create", "pods")
HELD = {"finalizers": ["finalizer.stack.pulumi.com"]}


@pytest.mark.parametrize(
    ("writer", "where", "rules", "change", "refusal"),
    [
        ("pulumi", "", [STATUS, PODS], {"metadata": HELD}, ""),
        ("pulumi", "", [STATUS, PODS], {}, "may not use the account"),
        ("pulumi", "", [STATUS], {"metadata": HELD}, "may not use the account"),
        ("pulumi", "", [PODS], {"metadata": HELD}, "may not use the account"),
        ("pulumi", "there", [STATUS, PODS], {"metadata": HELD}, "may not use the account"),
        ("pulumi", "", [STATUS, PODS], {"metadata": HELD, "spec": stack("home", "other")}, "other in home without"),
        ("pulumi", "", [STATUS, PODS], {"metadata": HELD, "spec": {"serviceAccountName": "b"}}, "without consent"),
        ("deputy", "", [STATUS, PODS], {"metadata": HELD}, ""),
        ("deputy", "", [STATUS, PODS], {"metadata": HELD, "spec": {"stack": "other"}}, "without consent"),
    ],
)
def test_only_a_controller_that_changes_finalizers_and_no_checked_field_is_let_through(
    world, writer, where, rules, change, refusal
):
    world.grant("system:serviceaccount:there:a", "there", *TENANT).grant(writer, where, *rules)
    old = manifest("Stack", "there", "app", spec=stack("home", serviceAccountName="a", refresh=False))
    new = merged(merged(old, {"spec": {"refresh": None}}), change)
    review = Review(world.author(writer, "there", "Stack"), old)
    found = problem_of(asyncio.run, validate_referrer(webhook_of(world, "preset:pulumi"), ref_of(new), new, review))
    assert refusal in found and bool(found) == bool(refusal)


def finalize(world, policy, old, change):
    """The refusal, if someone with every right makes that change."""
    new = merged(old, change)
    review = Review(world.grant("root", "", EVERYTHING).author("root", "there", old["kind"]), old)
    return problem_of(asyncio.run, validate_referrer(webhook_of(world, policy), ref_of(new), new, review))


EVERYTHING = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}
DELETED = {"deletionTimestamp": PAST, **HELD}
OTHER_PROGRAM = {"projectRepo": "https://git.example.com/other"}


@pytest.mark.parametrize(
    ("before", "finalizers", "spec", "is_refused"),
    [
        ({}, ["a"], {"refresh": None}, False),
        ({}, ["a"], OTHER_PROGRAM, True),
        ({}, ["a"], {"envRefs": {"DB": {"secret": {"key": "another"}}}}, True),
        (HELD, [], OTHER_PROGRAM, True),
        (DELETED, ["a"], OTHER_PROGRAM, True),
        (DELETED, [], OTHER_PROGRAM, False),  # the API server stores nothing: it deletes the object
    ],
)
def test_a_finalizer_does_not_carry_an_edit_past_the_check(world, before, finalizers, spec, is_refused):
    """A GitOps controller has every right, and a tenant writes its manifests."""
    old = merged(manifest("Stack", "there", "app", spec=stack("home", refresh=False)), {"metadata": before})
    found = finalize(world, "preset:pulumi", old, {"metadata": {"finalizers": finalizers}, "spec": spec})
    assert answered_with(found, "without consent" if is_refused else "")


@pytest.mark.parametrize(("credential", "refusal"), [("home/a", ""), ("third/b", "names a namespace")])
def test_a_finalizer_does_not_carry_a_checked_annotation_past_the_check(world, credential, refusal):
    spec = {"resources": ["stacks.pulumi.com"], "localNames": ['metadata.annotations["a.io/from"]']}
    world.add("ReferencePolicy", "", "p", spec=spec)
    old = manifest("Stack", "there", "app", annotations={"a.io/from": "home/a"}, spec={})
    change = {"metadata": {**HELD, "annotations": {"a.io/from": credential, "a.io/seen": "now"}}}
    assert answered_with(finalize(world, "p", old, change), refusal)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({"a": False, "b": 0, "c": "", "d": [], "e": {"f": False}, "g": 1}, {"g": 1, "h": {}}, True),
        ([{"every": "1.5h"}], [{"every": "1h30m0s"}], True),
        ("5m", "5m0s", True),
        ("0", "0s", True),
        ("0.5", "500m", True),
        ("1024Mi", "1Gi", True),
        (1, "1", True),
        ("1h", "1h0m1s", False),
        ("1Gi", "1G", False),
        ("1s", "1M", False),
        ("main", "other", False),
        (True, False, False),
        ({"a": True}, {}, False),
        ({}, {"a": {"b": "c"}}, False),
        (["a", "b"], ["b", "a"], False),
        (["a"], ["a", ""], False),
        ({"a": "b"}, "b", False),
        ("9" * 5000, "8" * 5000, False),
    ],
    ids=lambda each: str(each)[:20],
)
def test_what_go_respells(old, new, expected):
    assert is_respelled(old, new) == is_respelled(new, old) == expected


@given(*[st.text("0159.+-eEmsµhnKMi", max_size=8)] * 2)
def test_any_two_texts_compare_the_same_both_ways(old, new):
    assert is_respelled(old, old) and is_respelled(old, new) == is_respelled(new, old)
