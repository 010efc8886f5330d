"""The rule where features meet, tried by users who are each `admin` of their own namespace and nothing more."""

import json

import pytest

from tests.support.api import eventually, manifest
from tests.support.cluster import role_ref, rule, subjects
from tests.support.family import Family, await_line, line_of, origins
from tests.support.installs import Tenant, config_map, dumped
from tests.support.pair import Pair
from tests.support.remotes import serving

PROPAGATE = "propagate.hnc.x-k8s.io/"
TOKEN = {
    "type": "kubernetes.io/service-account-token",
    "annotations": {"kubernetes.io/service-account.name": "default"},
}


def export(name, to):
    return manifest("Export", "", name, spec={"name": "db", "to": to})


@pytest.fixture
def family(cluster):
    return Family(cluster)


def test_a_child_does_not_escape_an_exception(cluster, family):
    left_out, member = family.child("out"), family.child("in")
    family.owner.secret(family.root, "db")
    to = {"subtreeOf": [family.root], "except": [left_out]}
    family.owner.create("Export", family.root, "db", spec={"name": "db", "to": to})
    for parent, reason in ((member, "Placed"), (left_out, "NotExported")):
        child = family.child("x", parent)
        family.owner.create("Import", child, "db", spec={"from": family.root, "export": "db"})
        cluster.reason("Import", child, "db", reason)
        assert bool(family.owner.get("Secret", child, "db")) == (reason == "Placed")


def test_a_child_does_not_escape_an_install_policy_or_its_separate_approver(cluster, family):
    tenant = Tenant(cluster)
    tenant.here, tenant.user = family.child(), family.owner
    spec = {"namespaces": {"names": [family.root]}, "approval": "Manual", "separateApprover": True}
    cluster.admin.create("InstallPolicy", "", family.root, spec=spec)
    cluster.reason("InstallPolicy", "", family.root, "Recorded")
    tenant.account().install(tenant.source("v1", config_map("settings")))
    decision = {"install": "app", "planDigest": tenant.reason("AwaitingApproval")["status"]["plan"]["digest"]}
    colleague = cluster.bind(cluster.user(), "admin", tenant.here)
    for user in (tenant.user, colleague):
        cluster.grant(
            user, "", rule("approve", "scopedinstalls.hedgerow.dev"), rule("create", "approvals.hedgerow.dev")
        )
    approval = {"spec": {**decision, "decision": "Approve"}}
    colleague.create("Approval", tenant.here, "theirs", **approval)
    eventually(lambda: "wants two people" in tenant.message("AwaitingApproval"))
    tenant.user.create("Approval", tenant.here, "own", **approval)
    tenant.reason("Installed")


def test_a_moved_subnamespace_is_no_consent(cluster, family):
    child, other = family.child(), Family(cluster)
    family.owner.create("Handover", family.root, "away", spec={"namespace": child, "to": other.root})
    other.owner.create("SubNamespace", other.root, child, spec={})
    cluster.reason("SubNamespace", family.root, child, "Moved")
    cluster.reason("SubNamespace", other.root, child, "Placed")
    other.owner.create("Handover", other.root, "back", spec={"namespace": child, "to": family.root})
    assert "gives no consent" in cluster.reason("Handover", other.root, "back", "Waiting")["ready"]["message"]
    assert line_of(cluster, child) == [other.root]
    family.owner.delete("SubNamespace", family.root, child)
    family.owner.create("SubNamespace", family.root, child, spec={})
    await_line(cluster, child, family.root)


def test_an_inherited_role_does_not_arm_a_binding_that_was_there_first(cluster, family):
    child, lurker = family.child(), cluster.user()
    family.role_binding("early", lurker.name, "later", "Role", child)
    cluster.idle()  # Roles and bindings come by two watches
    family.role("later")
    assert "would gain its rights" in cluster.reason("SubNamespace", family.root, child, "Conflict")["ready"]["message"]
    assert not lurker.can("get", "pods", child)
    family.owner.delete("RoleBinding", child, "early")
    eventually(lambda: "later" in origins(cluster, "Role", child))


def test_an_apps_and_a_platforms_rbac_stay_where_they_are(cluster, family):
    helm = {"labels": {"app.kubernetes.io/managed-by": "Helm"}}
    family.role("app", **helm)
    family.role_binding("app", "robot", "app", "Role", **helm)
    family.role_binding("system:image-pullers", "puller")
    family.role_binding("crb-abcde", "member", labels={"authz.cluster.cattle.io/rtb-owner-updated": "p-x_member"})
    family.role_binding("typo", "someone", annotations={f"{PROPAGATE}treeselect": "elsewhere"})
    family.role_binding("wanted", "someone", annotations={f"{PROPAGATE}all": "true"}, **helm)
    child = f"{family.root}-dev"
    family.owner.create("SubNamespace", family.root, child, spec={})
    assert "treeselect" in cluster.reason("SubNamespace", family.root, child, "InvalidSource")["ready"]["message"]
    eventually(lambda: "wanted" in origins(cluster, "RoleBinding", child))
    cluster.idle()
    assert [name for name in origins(cluster, "RoleBinding", child) if not name.startswith("b")] == ["wanted"]
    assert origins(cluster, "Role", child) == {}


def install_with_printed_rbac(tenant, folder, *bundle):
    (folder / "all.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": bundle}))
    tenant.apply(tenant.rbac_for(folder, "--service-account", "installer"))
    account = tenant.cluster.user(f"system:serviceaccount:{tenant.here}:installer")
    tenant.cluster.grant(account, tenant.here, rule("get", "configmaps", "v1"))
    tenant.install(tenant.source("v1", *bundle))
    tenant.reason("Installed")


def test_the_same_bundle_installs_in_a_parent_and_in_its_child(cluster, family, tmp_path):
    binding = {"roleRef": role_ref("Role", "reader"), "subjects": [{"kind": "ServiceAccount", "name": "default"}]}
    bundle = [
        manifest("Role", "", "reader", rules=[rule("get", "pods")]),
        manifest("RoleBinding", "", "reader", **binding),
    ]
    child = family.child()
    for here in (family.root, child):
        tenant = Tenant(cluster)
        tenant.here, tenant.user = here, family.owner
        install_with_printed_rbac(tenant, tmp_path, *bundle)
    assert origins(cluster, "Role", child) == {}
    assert cluster.reason("SubNamespace", family.root, child, "Placed")


@pytest.mark.parametrize(
    ("addition", "line"),
    [
        (export("out", {"all": True}), "every namespace gets secrets/db"),
        (manifest("Secret", "", "token", **TOKEN), "holds a token of the ServiceAccount default"),
    ],
    ids=["Export", "token"],
)
def test_a_moved_branch_that_hands_out_access_waits(cluster, tmp_path, addition, line):
    """The bundle holds an Export and a Secret already, so neither needs another permission."""
    tenant = Tenant(cluster).account(
        *(rule("get create patch delete", each) for each in ("exports.hedgerow.dev", "secrets"))
    )
    bundle = [export("db", {"names": ["default"]}), manifest("Secret", "", "db")]
    with serving(tmp_path) as web:
        web.commit("repo", {"all.yaml": dumped(*bundle)})
        tenant.install({"git": {"repository": f"{web.url}/repo", "ref": "main"}}, interval="2s")
        tenant.reason("Installed")
        web.commit("repo", {"all.yaml": dumped(*bundle, addition)})
        assert line in tenant.message("AwaitingApproval")
    assert cluster.admin.get(addition["kind"], tenant.here, addition["metadata"]["name"]) is None
    tenant.uninstall()


def test_a_plan_names_nothing_of_another_tenants(cluster):
    tenant, (elsewhere, _) = Tenant(cluster).account(), cluster.team()
    account = [{"kind": "ServiceAccount", "name": "default", "namespace": elsewhere}]
    cluster.admin.create("Role", elsewhere, "private", rules=[rule("get", "secrets", "merger-plans")])
    cluster.admin.create("RoleBinding", elsewhere, "private", roleRef=role_ref("Role", "private"), subjects=account)
    template = {"spec": {"containers": [{"name": "a", "image": "a"}], "restartPolicy": "Never"}}
    bundle = (
        manifest("Job", elsewhere, "probe", spec={"template": template}),
        manifest("RoleBinding", elsewhere, "probe", roleRef=role_ref("Role", "private"), subjects=subjects("me")),
    )
    tenant.install(tenant.source("v1", *bundle))
    status = tenant.reason("MissingPermissions")["status"]
    assert "merger-plans" not in str(status) and status["plan"]["granted"]


def test_a_bundle_may_hold_an_import_and_a_subnamespace(cluster, tmp_path):
    tenant, pair = Tenant(cluster), Pair(cluster)
    pair.there, child = tenant.here, f"{tenant.here}-dev"
    pair.owner.secret(pair.home, "db")
    pair.export()
    bundle = [
        manifest("Import", "", "db", spec={"from": pair.home, "export": "db"}),
        manifest("SubNamespace", "", child, spec={}),
    ]
    install_with_printed_rbac(tenant, tmp_path, *bundle)
    assert tenant.user.values(tenant.here, "db") == {"password": "first"}
    await_line(cluster, child, tenant.here)


def test_a_bundles_subnamespace_is_upgraded_and_its_author_is_the_account(cluster):
    kinds = ("subnamespaces.hedgerow.dev", "imports.hedgerow.dev", "secrets")
    tenant = Tenant(cluster).account(*(rule("get create patch delete", kind) for kind in kinds))
    child = f"{tenant.here}-dev"
    bundle = [manifest("SubNamespace", "", child, spec={}), manifest("Import", "", "db", spec={"from": "default"})]
    tenant.install(tenant.source("v1", *bundle))
    eventually(
        lambda: tenant.user.get("Import", tenant.here, "db") and tenant.user.get("SubNamespace", tenant.here, child)
    )
    cluster.reason("SubNamespace", tenant.here, child, "Placed")
    bundle[0]["spec"] = {"maxNamespaces": 3}
    tenant.edit(source=tenant.source("v2", *bundle, config_map("settings")))
    tenant.await_data("settings", a="b")
    stored = eventually(
        lambda: (found := tenant.user.get("SubNamespace", tenant.here, child))["spec"].get("maxNamespaces") and found
    )
    assert not stored["spec"].get("adoptOnly")
    assert stored["metadata"]["annotations"]["hedgerow.dev/author"].endswith(":installer")


def test_kubectl_replace_works_like_apply(cluster):
    tenant = Tenant(cluster).account()
    source = tenant.source("v1", config_map("settings"))
    written = [
        manifest("Export", tenant.here, "db", spec={"name": "db", "to": {"names": ["default"]}}),
        manifest("SubNamespace", tenant.here, f"{tenant.here}-dev", spec={}),
        manifest("ScopedInstall", tenant.here, "app", spec={"serviceAccountName": "installer", "source": source}),
    ]
    kubectl = cluster.lab.user(tenant.user.name)

    def marks():
        stored = (tenant.user.get(each["kind"], tenant.here, each["metadata"]["name"])["metadata"] for each in written)
        return [(each["annotations"], each.get("finalizers")) for each in stored]

    def run(verb):
        cluster.idle()  # a status that is written between kubectl's read and its write is a conflict
        kubectl.run("kubectl", verb, "-f-", stdin=json.dumps({"apiVersion": "v1", "kind": "List", "items": written}))

    run("create")
    tenant.reason("Installed")
    cluster.reason("SubNamespace", tenant.here, f"{tenant.here}-dev", "Placed")
    before = marks()
    run("replace")
    assert marks() == before
    written[0]["spec"]["to"] = {"all": True}
    written[2]["spec"]["source"] = tenant.source("v2", config_map("other"))
    run("replace")
    tenant.await_data("other", a="b")
    eventually(lambda: tenant.data("settings") is None)
