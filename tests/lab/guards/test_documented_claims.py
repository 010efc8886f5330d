"""Statements of the pages on security, the tree and authors that need the chart or an API server."""

import pytest

from hedgerow.lab.lab import EVERYTHING_ON, NAMESPACE
from tests.support.api import eventually, path_of
from tests.support.cluster import refusal, rule
from tests.support.command import as_admin, as_user
from tests.support.family import Family
from tests.support.installs import Tenant, config_map
from tests.support.templates import rendered

AUTHOR, RENEWED = "hedgerow.dev/author", "hedgerow.dev/renewed"
COPIED = "create update delete"
REVIEWS = {"sharingreviews": "create"}
ALWAYS = {
    "events": "create",
    "subjectaccessreviews": "create",
    "tokenreviews": "create",
    "validatingwebhookconfigurations": "patch",
    "mutatingwebhookconfigurations": "patch",
    "scopedinstalls": "patch",
}


def cluster_wide_writes(values):
    """What the operator's ClusterRoles allow besides reading and updating a status."""
    manifests = rendered(values)
    bound = {manifest["roleRef"]["name"] for manifest in manifests if manifest["kind"] == "ClusterRoleBinding"}
    roles = [
        manifest
        for manifest in manifests
        if manifest["kind"] == "ClusterRole" and manifest["metadata"]["name"] in bound
    ]
    return {
        (resource, verb)
        for role in roles
        for each in role.get("rules", ())
        for resource in each.get("resources", ())
        for verb in set(each["verbs"]) - {"get", "list", "watch"}
        if not resource.endswith("/status")
    }


@pytest.mark.parametrize(
    ("values", "added"),
    [
        ({}, {}),
        ({"sharing": {"enabled": True}}, {"secrets": COPIED, "configmaps": COPIED, **REVIEWS}),
        ({"sharing": {"enabled": True}, "observeOnly": True}, REVIEWS),
        (
            {"tree": {"enabled": True}},
            {
                **dict.fromkeys(("networkpolicies", "limitranges", "resourcequotas"), COPIED),
                "rolebindings": f"{COPIED} patch",
                "roles": f"{COPIED} escalate bind",
                "clusterroles": "bind",
                "namespaces": "create patch delete",
                "subnamespaces": "patch",
                "namespacereviews": "create",
            },
        ),
        ({"network": {"enabled": True}}, {"networkpolicies": COPIED, "services": COPIED, **REVIEWS}),
        ({"trust": {"enabled": True}}, {"configmaps": COPIED}),
        ({"trust": {"enabled": True, "secretTargets": True}}, {"configmaps": COPIED, "secrets": COPIED}),
        ({"install": {"enabled": True}}, {}),
        ({"references": {"enabled": True}}, {"namespaces": "patch", **REVIEWS}),
        ({"argocd": {"enabled": True}}, {"appprojects": "patch", "namespaces": "patch"}),
    ],
    ids=str,
)
def test_each_feature_adds_only_the_documented_writes(values, added):
    documented = {(resource, verb) for resource, verbs in (ALWAYS | added).items() for verb in verbs.split()}
    assert cluster_wide_writes({"releaseOnUninstall": False, **values}) == documented


def test_the_policies_that_confine_the_operator_deny_under_observe_only_too():
    bindings = rendered({**EVERYTHING_ON, "observeOnly": True}, "ValidatingAdmissionPolicyBinding")
    actions = {binding["metadata"]["name"]: binding["spec"]["validationActions"] for binding in bindings}
    assert {tuple(each) for name, each in actions.items() if name.startswith("hedgerow-operator-")} == {("Deny",)}
    assert "Deny" not in actions["hedgerow-namespace-labels"]


@pytest.mark.parametrize(
    ("namespace", "name", "feature", "allowed"),
    [
        ("kube-system", "ca", "trust", True),  # in trust.alsoWriteIn
        ("kube-system", "ca", "sharing", False),
        ("kube-public", "ca", "trust", False),
        ("kube-public", "hedgerow-bundle-ca", "trust", False),
        (NAMESPACE, "hedgerow-bundle-ca", "trust", True),
        (NAMESPACE, "ca", "trust", False),
    ],
)
def test_what_the_operators_token_can_create_in_an_excluded_namespace(cluster, namespace, name, feature, allowed):
    labels = {"hedgerow.dev/managed": feature}
    answer = refusal(lambda: cluster.operator().dry_run("ConfigMap", namespace, name, labels=labels))
    assert answer == "" if allowed else "excluded namespace" in answer


def test_the_verb_override_counts_only_cluster_wide(cluster, pair):
    pair.share()
    cluster.grant(pair.tenant, pair.there, rule("override", "copies.hedgerow.dev"))
    assert "read-only copy" in refusal(lambda: pair.tenant.rotate(pair.there, "db", password="x"))


def test_only_a_new_value_of_the_annotation_renews(cluster, pair):
    pair.export()
    colleague = cluster.bind(cluster.user(), "admin", pair.home)

    def author_after(user, value):
        patched = user.patch("Export", pair.home, "db", metadata={"annotations": {RENEWED: value, "by": user.name}})
        return patched["metadata"]["annotations"][AUTHOR]

    assert author_after(colleague, "1") == colleague.name
    assert author_after(pair.owner, "1") == author_after(pair.owner, None) == colleague.name
    assert author_after(pair.owner, "2") == pair.owner.name


def test_renewing_an_approval_is_approving(cluster):
    tenant = Tenant(cluster).account()
    policy = {"namespaces": {"names": [tenant.here]}, "approval": "Manual"}
    stored = cluster.admin.create("InstallPolicy", "", tenant.here, spec=policy)
    assert AUTHOR not in stored["metadata"].get("annotations", {}), "a policy is no consent"
    cluster.reason("InstallPolicy", "", tenant.here, "Recorded")
    tenant.install(tenant.source("v1", config_map("settings")))
    decision = {"install": "app", "planDigest": "sha256:" + "0" * 64, "decision": "Approve"}
    cluster.admin.create("Approval", tenant.here, "go", spec=decision)
    cluster.grant(tenant.user, tenant.here, rule("patch", "approvals.hedgerow.dev"))
    assert (
        "may not approve" in as_user(cluster, tenant.user, "renew", "approval/go", "-n", tenant.here, expect=1).stderr
    )


def test_server_side_apply_keeps_the_author_until_the_spec_changes(cluster, pair):
    written = pair.export()
    colleague = cluster.bind(cluster.user(), "admin", pair.home)

    def author_after(spec):
        body = {**written, "metadata": {"name": "db"}, "spec": spec, "status": None}
        path, options = path_of("Export", pair.home, "db"), {"fieldManager": "gitops", "force": "true"}
        applied = colleague.request("PATCH", path, body, "application/apply-patch+yaml", **options)
        return applied["metadata"]["annotations"][AUTHOR]

    assert author_after(written["spec"]) == pair.owner.name
    assert author_after({**written["spec"], "to": {"all": True}}) == colleague.name


@pytest.mark.parametrize("field", ["labels", "annotations"])
def test_a_subnamespace_sets_at_most_64_keys(cluster, field):
    spec = {field: {f"key{number}": "x" for number in range(65)}}
    assert "64" in refusal(lambda: cluster.admin.dry_run("SubNamespace", "default", "default-x", spec=spec))


def test_a_tenants_tree_does_not_show_a_kept_namespace(cluster):
    family = Family(cluster)
    kept = family.child(deletionPolicy="Keep")
    family.owner.delete("SubNamespace", family.root, kept)
    assert kept in as_admin(cluster, "tree", family.root).stdout
    assert kept not in as_user(cluster, family.owner, "tree", family.root).stdout


def test_a_terminating_namespace_says_why_its_inherited_bindings_stay(cluster):
    family = Family(cluster)
    child = family.child()
    family.owner.create("ConfigMap", child, "stuck", finalizers=["example.com/hold"])
    family.owner.delete("SubNamespace", family.root, child)

    def failure():
        conditions = cluster.admin.get("Namespace", "", child)["status"].get("conditions", [])
        found = (condition for condition in conditions if condition["type"] == "NamespaceDeletionContentFailure")
        return next((each["message"] for each in found if each["status"] == "True"), "")

    assert "last" in eventually(failure)
    family.owner.patch("ConfigMap", child, "stuck", metadata={"finalizers": None})
