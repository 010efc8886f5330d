"""Restrictions cover descendants, inheritance grants nothing by accident, and escalation is counted whole."""

import asyncio

import msgspec
import pytest

from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz import escalation, installs, namespaces
from hedgerow.authz.access import RbacAuthorizer, UserInfo
from hedgerow.authz.authors import still_authorized
from hedgerow.features.install.offline import guessed_kinds
from hedgerow.kube.objects import Ref
from hedgerow.model.inventory import Inventory
from hedgerow.model.manifests import addressed
from tests.support.api import manifest
from tests.support.cluster import role_ref, rule, subjects
from tests.support.command import hedgerow
from tests.support.family import DEPTH, LIMIT_RANGE
from tests.support.memory import TENANT, TIER, World, answered_with, decided_as, labelled

PROPAGATE = "propagate.hnc.x-k8s.io/"
VIEWER = {"roleRef": role_ref("ClusterRole", "view"), "subjects": subjects("someone")}
INSTALL = {"serviceAccountName": "installer", "source": {"configMaps": [{"name": "v1"}]}}

GIVES_AWAY = [
    rule("create", "rolebindings.rbac.authorization.k8s.io"),
    rule("bind", "clusterroles.rbac.authorization.k8s.io", "admin"),
]


def expressions(*requirements):
    return {
        "selector": {
            "matchExpressions": [
                dict(zip(("key", "operator", "values"), requirement, strict=False)) for requirement in requirements
            ]
        }
    }


@pytest.mark.parametrize(
    ("fields", "granted", "restricted"),
    [
        ({"names": ["b"]}, "b", "b c d"),
        ({"names": ["b"], "except": ["c"]}, "b", "b d"),
        ({"subtreeOf": ["a"], "except": ["b"]}, "a e", "a c d e"),
        ({"subtreeOf": ["a"], "except": ["a"]}, "b c d e", "b c d e"),
        ({"subtreeOf": ["a"], "except": ["b"], "names": ["c"]}, "a c e", "a c d e"),
        ({"subtreeOf": ["a", "c"], "except": ["b"]}, "a c d e", "a c d e"),
        ({"all": True, "except": ["a"]}, "x", "b c d e x"),
        (labelled(TIER, "gold"), "b", "b c d"),
        (expressions(("kubernetes.io/metadata.name", "NotIn", ["b"])), "a e x", "a b c d e x"),
        (expressions(("a" + DEPTH, "Exists")) | {"except": ["b"]}, "a e", "a c d e"),
    ],
)
def test_a_child_gains_no_grant_and_escapes_no_restriction(fields, granted, restricted):
    world, chosen = World("a/b/c/d a/e x").label("b", {TIER: "gold"}), msgspec.convert(fields, NamespaceSet)
    everyone = [world.ns(name) for name in sorted(world.names("Namespace"))]
    assert [each.name for each in everyone if namespaces.selects(world, chosen, each).allowed] == granted.split()
    assert [each.name for each in everyone if namespaces.restricts(world, chosen, each)] == restricted.split()


@pytest.mark.parametrize(("left_out", "holders"), [("b", "e"), ("a", "b c e"), ("c", "b e")])
def test_an_exception_to_descendants_covers_its_own(left_out, holders):
    spec = {"name": "db", "toDescendants": True, "to": {"except": [left_out]}}
    world = World("a/b/c a/e").secret("a", "db").add("Export", "a", "db", spec=spec).settle()
    assert [name for name in "bce" if world.values(name, "db")] == holders.split()


@pytest.mark.parametrize(("home", "there", "copied"), [("x", "y", True), ("below", "y", False), ("x", "below", False)])
def test_nothing_crosses_to_or_from_below_an_excluded_namespace(home, there, copied):
    world = (
        World("kube-system/below x y")
        .secret(home, "db")
        .add("Export", home, "db", spec={"name": "db", "to": {"all": True}})
    )
    world.add("Import", there, "db", spec={"from": home, "export": "db"}).settle()
    assert bool(world.values(there, "db")) == copied


@pytest.mark.parametrize(
    ("name", "cause"), [("a-free", ""), ("a-exempt", "treat specially"), ("a-argocd", "treat specially")]
)
def test_a_tenant_cannot_create_a_namespace_that_a_policy_or_a_setting_favours(name, cause):
    world = World("a", argocd={"namespace": "a-argocd"}).grant("alice", "a", *TENANT)
    spec = {
        "resource": "widgets.example.com",
        "exemptNamespaces": ["a-exempt"],
        "references": [{"path": "spec.ref", "resource": "secrets"}],
    }
    world.add("ReferencePolicy", "", "p", spec=spec)
    assert answered_with(world.refusal("alice", "SubNamespace", "a", name, spec={}), cause)
    assert world.refusal("admin", "SubNamespace", "a", name, spec={}) == ""


@pytest.mark.parametrize(
    ("kind", "select", "holders"),
    [
        ("LimitRange", "env=prod", "b c"),
        ("RoleBinding", "env=prod", "b"),
        ("LimitRange", "env!=prod", "c e"),
        ("RoleBinding", "env!=prod", "e"),
    ],
)
def test_a_new_child_sheds_no_limit_and_gains_no_access_by_having_no_labels(kind, select, holders):
    fields = {"spec": LIMIT_RANGE} if kind == "LimitRange" else VIEWER
    world = (
        World("a/b/c a/e")
        .label("b", {"env": "prod"})
        .add(kind, "a", "x", annotations={f"{PROPAGATE}select": select}, **fields)
    )
    assert [name for name in "bce" if world.settle().origins(kind, name)] == holders.split()


@pytest.mark.parametrize(
    ("name", "metadata", "flows"),
    [
        ("x", {}, True),
        ("x", {"annotations": {"hedgerow.dev/install": "a/app"}}, False),
        ("x", {"labels": {"app.kubernetes.io/managed-by": "Helm"}}, False),
        ("x", {"labels": {"app.kubernetes.io/managed-by": "Helm"}, "annotations": {f"{PROPAGATE}all": "true"}}, True),
        (
            "x",
            {"labels": {"app.kubernetes.io/managed-by": "Helm"}, "annotations": {f"{PROPAGATE}treeSelect": "b"}},
            True,
        ),
        ("x", {"labels": {"olm.owner": "etcd.v1"}}, False),
        ("x", {"labels": {"cattle.io/creator": "norman"}}, False),
        ("system:image-pullers", {}, False),
        ("x", {"annotations": {f"{PROPAGATE}treeselect": "b"}}, False),
        ("x", {"annotations": {f"{PROPAGATE}None": "true"}}, False),
        ("x", {"annotations": {"propagate.hnc.k8s.io/none": "true"}}, False),
        ("x", {"labels": {f"{PROPAGATE}none": "true"}}, False),
        ("x", {"annotations": {"example.com/note": "propagate"}}, True),
    ],
)
def test_which_bindings_flow_down(name, metadata, flows):
    world = World("a/b").add("RoleBinding", "a", name, **VIEWER, **metadata).settle()
    assert bool(world.origins("RoleBinding", "b")) == flows


@pytest.mark.parametrize(
    "metadata", [{"annotations": {f"{PROPAGATE}non": "true"}}, {"labels": {"app.kubernetes.io/managed-by": "Helm"}}]
)
def test_a_limit_flows_down_all_the_same(metadata):
    assert World("a/b").add("LimitRange", "a", "x", spec=LIMIT_RANGE, **metadata).settle().origins("LimitRange", "b")


def test_an_object_that_is_held_back_is_named_only_to_those_beside_it():
    world = World("a").add("RoleBinding", "a", "private", annotations={f"{PROPAGATE}None": "true"}, **VIEWER)
    world.child("a", "b").child("b", "c")
    near, far = world.status("SubNamespace", "a", "b"), world.status("SubNamespace", "b", "c")
    assert (near.reason, "private" in str(near), far.reason, "private" in str(far)) == (
        "InvalidSource",
        True,
        "InvalidSource",
        False,
    )


def lines(*manifests):
    return escalation.recipients(addressed(list(manifests), guessed_kinds(list(manifests)), Ref("", "a", "app")))


def export(**spec):
    return manifest(
        "Export",
        "",
        "db",
        spec={"name": "db", "to": {"names": ["x", "y"], "except": ["z"]}, "keys": [{"key": "a"}], **spec},
    )


@pytest.mark.parametrize(
    ("after", "escalates"),
    [
        ([export()], False),
        ([], False),
        ([export(to={"names": ["x"], "except": ["z"]})], False),
        ([export(to={"names": ["x", "y", "w"], "except": ["z"]})], True),
        ([export(to={"names": ["x", "y"]})], True),
        ([export(toDescendants=True)], True),
        ([export(name="other")], True),
        ([export(keys=[])], True),
        ([manifest("Secret", "", "s", data={})], False),
        ([manifest("Secret", "", "s", type="kubernetes.io/service-account-token")], True),
        (
            [manifest("Secret", "", "s", annotations={"reflector.v1.k8s.emberstack.com/reflection-allowed": "true"})],
            True,
        ),
        ([manifest("Role", "", "r", annotations={f"{PROPAGATE}all": "true"})], True),
        ([manifest("Role", "", "r", annotations={f"{PROPAGATE}none": "true"})], False),
        ([manifest("Handover", "", "h", spec={"namespace": "a-dev", "to": "x"})], True),
        ([manifest("MutatingWebhookConfiguration", "", "w", webhooks=[])], True),
    ],
)
def test_what_counts_as_handing_out_more(after, escalates):
    last = Inventory(recipients=tuple(lines(export())))
    assert bool(installs.escalation(last, [], [], lines(*after))) == escalates


@pytest.mark.parametrize(
    ("kind", "spec", "rules"),
    [
        ("Export", {"name": "db"}, [rule("get", "secrets", "db")]),
        ("Export", {"name": "db", "toDescendants": True}, [rule("get", "secrets", "db"), rule("create", "secrets")]),
        ("Import", {"from": "x"}, [rule("get", "secrets"), rule("create", "secrets")]),
        ("SubNamespace", {}, []),
        ("Handover", {"namespace": "b", "to": "x"}, [rule("create", "subnamespaces.hedgerow.dev"), *GIVES_AWAY]),
        (
            "Handover",
            {"namespace": "b"},
            [rule("create", "subnamespaces.hedgerow.dev"), rule("update", "namespaces", "b"), *GIVES_AWAY],
        ),
        ("ArgoProject", {}, [rule("update", "appprojects.argoproj.io", "c")]),
        (
            "NamespacedBundle",
            {"sources": [{"secret": {"name": "ca", "key": "a"}}], "target": {"configMap": {"key": "a"}}},
            [rule("get", "secrets", "ca"), rule("create", "configmaps")],
        ),
        ("ScopedInstall", INSTALL, [rule("get", "pods")]),
    ],
)
def test_an_author_stays_authorized_by_exactly_these_rules(kind, spec, rules):
    def verdict(held):
        world = World("a/b x").add(kind, "a", "c", spec=spec).grant("alice", "", *held)
        world.grant("system:serviceaccount:a:installer", "a", rule("get", "pods"))
        return asyncio.run(
            still_authorized(world, RbacAuthorizer(world), world.model(kind, "a", "c"), UserInfo("alice"))
        )

    rules = [rule("patch", f"{kind.lower()}s.hedgerow.dev"), *rules]
    assert decided_as(verdict(rules), "Allow")
    for index in range(len(rules)):
        assert decided_as(verdict(rules[:index] + rules[index + 1 :]), "Deny: hedgerow renew")


@pytest.mark.parametrize(
    ("mode", "stamped", "expected"),
    [
        ("OnEscalation", "true", "Deny: approve"),
        ("OnEscalation", "false", "Allow"),
        ("Automatic", "true", "Allow"),
        ("Manual", "false", "Allow"),
        ("Automatic", "only", "Deny: approve"),
    ],
)
def test_an_approver_must_keep_the_verb_that_a_policy_could_rely_on(mode, stamped, expected):
    world = World("a").add("InstallPolicy", "", "p", spec={"namespaces": {"all": True}, "approval": mode})
    spec = {"install": "app", "planDigest": "sha256:" + "0" * 64, "decision": "Approve"}
    world.add("Approval", "a", "x", annotations={"hedgerow.dev/may-approve": stamped}, spec=spec)
    world.grant("bob", "a", rule("create", "approvals.hedgerow.dev"))
    verdict = still_authorized(world, RbacAuthorizer(world), world.model("Approval", "a", "x"), UserInfo("bob"))
    assert decided_as(asyncio.run(verdict), expected)


@pytest.mark.parametrize("text", ["db", "secret/db", "installpolicy/p", "export/", "export/a/b"])
def test_renew_takes_only_the_kind_and_name_of_a_consent(text):
    assert "is not KIND/NAME" in hedgerow("renew", text, "-n", "a", expect=2).stderr


@pytest.mark.parametrize(
    ("kind", "name", "account", "flows"),
    [
        ("Secret", "builder-dockercfg-x", "kubernetes.io/service-account.name", False),
        ("Secret", "builder-dockercfg-x", "openshift.io/internal-registry-auth-token.service-account", False),
        ("Secret", "registry", "example.com/note", True),
        ("ConfigMap", "openshift-service-ca.crt", "example.com/note", False),
        ("ConfigMap", "settings", "example.com/note", True),
    ],
)
def test_what_openshift_puts_into_each_namespace_is_not_inherited(kind, name, account, flows):
    world = World("a/b", tree={"inherit": ["secrets", "configmaps"]})
    fields = {"type": "kubernetes.io/dockercfg"} if kind == "Secret" else {}
    world.add(kind, "a", name, annotations={account: "builder"}, data={}, **fields)
    assert bool(world.settle().origins(kind, "b")) == flows
