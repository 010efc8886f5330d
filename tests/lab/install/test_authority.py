"""Who may name an account, and who may let a plan through."""

import random

import pytest

from hedgerow.authz.rbac import BoundRule, Permission, expanded, uncovered
from hedgerow.kube.rbac import PolicyRule
from tests.support.api import eventually, manifest
from tests.support.cluster import RBAC, refusal, role_ref, rule, subjects, unique
from tests.support.command import as_user
from tests.support.installs import config_map, dumped

SOURCE = {"configMaps": [{"name": "v1"}]}
CREATE = rule("create", "scopedinstalls.hedgerow.dev")


def naming(user, here):
    return refusal(
        lambda: user.dry_run("ScopedInstall", here, "x", spec={"serviceAccountName": "installer", "source": SOURCE})
    )


def give_account(cluster, here, where, role, subject=None):
    subject = subject or {"kind": "ServiceAccount", "name": "installer", "namespace": here}
    kind = "RoleBinding" if where else "ClusterRoleBinding"
    cluster.admin.create(kind, where, unique("b"), roleRef=role_ref("ClusterRole", role), subjects=[subject])


def cluster_role(cluster, *rules, **fields):
    return cluster.admin.create("ClusterRole", "", unique("role"), rules=list(rules), **fields)["metadata"]["name"]


def test_the_author_must_hold_all_that_the_account_does_everywhere_and_through_its_groups(cluster):
    here, elsewhere = cluster.namespace(), cluster.namespace()
    user, label = cluster.grant(cluster.user(), here, CREATE), {unique("part"): "yes"}
    assert naming(user, here) == ""
    cluster_role(cluster, rule("get", "pods/log"), labels=label)
    aggregated = cluster_role(cluster, aggregationRule={"clusterRoleSelectors": [{"matchLabels": label}]})
    give_account(cluster, here, elsewhere, aggregated)
    group = {"apiGroup": RBAC, "kind": "Group", "name": f"system:serviceaccounts:{here}"}
    give_account(cluster, here, here, cluster_role(cluster, rule("*", "secrets", "one")), group)
    give_account(cluster, here, "", cluster_role(cluster, {"verbs": ["get"], "nonResourceURLs": ["/metrics"]}))
    lacks = (f"get pods/log in {elsewhere}", f"* secrets named one in {here}", "get /metrics cluster-wide")
    eventually(lambda: all(lack in naming(user, here) for lack in lacks))
    cluster.grant(user, elsewhere, rule("get", "pods/log"))
    cluster.grant(user, "", {"verbs": ["get"], "nonResourceURLs": ["/met*"]}, rule("get", "nodes"))
    cluster.grant(user, here, rule("get list watch create update patch delete", "secrets"))
    assert [lack in naming(user, here) for lack in lacks] == [False, True, False], "every verb is not `*`"
    cluster.grant(user, here, rule("*", "secrets"))
    assert naming(user, here) == ""
    other = cluster.grant(cluster.user(), here, CREATE, rule("impersonate", "serviceaccounts", "installer"))
    assert naming(other, here) == ""


def test_the_comparison_agrees_with_the_api_servers_own(cluster):
    """The API server lets a user create a ClusterRole only if they hold all of it: the same question."""
    chance, verdicts = random.Random(6), []

    def some(*choices):
        return tuple(chance.sample(choices, chance.choice([1, 1, 2])))

    def random_rule():
        verbs = some("get", "list", "*")
        if chance.random() < 0.2:
            return PolicyRule(verbs, urls=some("/a", "/a/*", "/a/b", "/ab", "*"))
        names = chance.choice([(), (), some("x", "y")])
        return PolicyRule(verbs, some("", "apps", "*"), some("pods", "pods/log", "*/log", "deployments", "*"), names)

    def as_json(each):
        fields = ("verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs")
        return dict(
            zip(fields, (each.verbs, each.api_groups, each.resources, each.resource_names, each.urls), strict=True)
        )

    for _ in range(30):
        held = [random_rule() for _ in range(chance.randint(2, 6))]
        # Whoever may escalate is not asked the question.
        held = [each for each in held if not BoundRule("", each).covers(Permission("escalate", RBAC, "clusterroles"))]
        user = cluster.grant(cluster.user(), "", *map(as_json, held), rule("create", f"clusterroles.{RBAC}"))
        for wanted in (random_rule() for _ in range(20)):
            theirs = refusal(lambda u=user, w=wanted: u.dry_run("ClusterRole", "", "x", rules=[as_json(w)])) == ""
            ours = not uncovered(expanded([BoundRule("", wanted)]), [BoundRule("", each) for each in held])
            assert ours == theirs, (held, wanted)
            verdicts.append(ours)
    assert 100 < sum(verdicts) < 500


@pytest.fixture
def approver(cluster, tenant):
    user = cluster.bind(cluster.user(), "admin", tenant.here)
    return cluster.grant(user, tenant.here, rule("create", "approvals.hedgerow.dev"))


def digest_of(tenant):
    return tenant.reason("AwaitingApproval")["status"]["plan"]["digest"]


def decide(user, tenant, digest, decision="Approve"):
    spec = {"install": "app", "planDigest": digest, "decision": decision}
    return user.create("Approval", tenant.here, unique("a"), spec=spec)["metadata"]["name"]


def test_manual_waits_for_that_digest_approving_takes_the_author_check_and_a_denial_wins(cluster, tenant, approver):
    tenant.account().install(tenant.source("v1", config_map("x")), approval="Manual")
    digest = digest_of(tenant)
    clerk = cluster.grant(cluster.user(), tenant.here, rule("create", "approvals.hedgerow.dev"))
    editor = cluster.bind(cluster.user(), "edit", tenant.here)
    assert "cannot create" in refusal(lambda: decide(editor, tenant, digest))
    assert "may not use the account" in refusal(lambda: decide(clerk, tenant, digest))
    decide(approver, tenant, "sha256:" + "0" * 64)
    denial = decide(clerk, tenant, digest, "Deny")
    decide(approver, tenant, digest)
    assert clerk.name in tenant.message("Denied")
    cluster.idle()
    assert tenant.data("x") is None
    cluster.admin.delete("Approval", tenant.here, denial)
    assert tenant.reason("Installed")["status"]["appliedDigest"] == digest


def test_swapped_config_map_content_always_waits_and_the_cli_shows_the_plan(cluster, tenant, approver):
    tenant.account().install(tenant.source("v1", config_map("x", v="1")), approval="Automatic")
    tenant.reason("Installed")
    tenant.source("v1", config_map("x", v="2"))
    tenant.edit(interval="9s")
    with cluster.operator_stopped():
        pass
    digest, where = digest_of(tenant), ("app", "-n", tenant.here)
    unasked = as_user(cluster, approver, "approve", *where, expect=2)
    assert "~ configmaps/x" in unasked.stdout and digest in unasked.stderr
    assert "has changed" in as_user(cluster, approver, "approve", *where, "--digest", "sha256:old", expect=1).stderr
    assert tenant.data("x") == {"v": "1"}
    as_user(cluster, approver, "approve", *where, "--digest", digest)
    tenant.await_data("x", v="2")
    tenant.reason("Installed")  # or the next digest could be read from the status of the last plan
    tenant.source("v1", config_map("x", v="3"))
    as_user(cluster, approver, "deny", *where, "--digest", digest_of(tenant))
    tenant.reason("Denied")


def test_a_moved_branch_waits_only_if_it_needs_or_grants_more(cluster, tenant, approver, web):
    def push(*manifests):
        return web.commit("repo", {"deploy/all.yaml": dumped(*manifests), "README.md": "not read"})

    first = push(config_map("x", v="1"))
    tenant.account(rule("get create patch delete", f"rolebindings.{RBAC}"), rule("bind", f"clusterroles.{RBAC}"))
    tenant.install({"git": {"repository": f"{web.url}/repo", "ref": "main", "directory": "deploy"}}, interval="2s")
    assert tenant.reason("Installed")["status"]["revision"] == first
    push(config_map("x", v="2"), config_map("y"))
    tenant.await_data("x", v="2")
    for role, why in (("view", "needs more"), ("edit", "more than the last")):
        push(
            config_map("x", v=role),
            manifest("RoleBinding", "", role, roleRef=role_ref("ClusterRole", role), subjects=subjects("someone")),
        )
        assert why in tenant.message("AwaitingApproval")
        assert tenant.data("x") != {"v": role}
        decide(approver, tenant, digest_of(tenant))
        tenant.await_data("x", v=role)
        tenant.reason("Installed")


def test_a_policy_limits_sources_and_resources_and_demands_a_separate_approver_with_the_verb(
    cluster, tenant, approver, deputy
):
    def policy(**spec):
        cluster.admin.patch("InstallPolicy", "", tenant.here, spec=spec)

    tenant.account().install(tenant.source("v1", config_map("x")), approval="Manual")
    digest = digest_of(tenant)
    limits = {
        "namespaces": {"names": [tenant.here]},
        "allowedSources": ["https://git.example.com/org"],
        "allowedResources": [],
    }
    cluster.admin.create("InstallPolicy", "", tenant.here, spec=limits)
    assert "as sources only" in tenant.message("PolicyViolation")
    decide(approver, tenant, digest)  # before the policy demanded one
    policy(allowedSources=["configMaps"], approval="Manual", separateApprover=True)
    eventually(lambda: "does not allow configmaps" in tenant.message("PolicyViolation"))
    policy(allowedResources=["configmaps"])
    assert "holds the verb approve" in tenant.message("AwaitingApproval")
    assert "is no person" in refusal(lambda: decide(deputy, tenant, digest))
    cluster.grant(tenant.user, tenant.here, rule("create", "approvals.hedgerow.dev"))
    for user in (tenant.user, approver):
        cluster.grant(user, "", rule("approve", "scopedinstalls.hedgerow.dev"))
    decide(tenant.user, tenant, digest)
    cluster.idle()
    eventually(lambda: "did not write the install" in tenant.message("AwaitingApproval"))
    assert tenant.data("x") is None
    decide(approver, tenant, digest)
    tenant.reason("Installed")
    loose = {"namespaces": {"selector": {"matchLabels": {"env": "prod"}}}}
    assert "protectedLabels" in refusal(lambda: cluster.admin.dry_run("InstallPolicy", "", "x", spec=loose))


def test_a_source_is_pinned_when_first_read_even_if_it_is_broken(tenant):
    tenant.account().install(tenant.source("v1", {"not": "a manifest"}))
    tenant.reason("InvalidSource")
    tenant.source("v1", config_map("x"))
    assert "changed under the same spec" in tenant.message("AwaitingApproval")


def test_the_same_role_for_someone_else_is_an_escalation(tenant, web):
    def offer(*users):
        binding = manifest("RoleBinding", "", "b", roleRef=role_ref("ClusterRole", "view"), subjects=subjects(*users))
        web.files["/a"] = dumped(binding).encode()

    offer("one")
    tenant.account(rule("get create patch delete", f"rolebindings.{RBAC}"), rule("bind", f"clusterroles.{RBAC}"))
    tenant.install({"http": {"url": f"{web.url}/a"}}, interval="2s")
    tenant.reason("Installed")
    offer("one", "two")
    assert f"User two gets ClusterRole view in {tenant.here}" in tenant.message("AwaitingApproval")


def test_an_old_approval_does_not_cover_what_going_back_would_delete(tenant, approver):
    def approve_and_await():
        digest = digest_of(tenant)
        decide(approver, tenant, digest)
        status = tenant.reason("Installed")["status"]
        assert status["appliedDigest"] == status["plan"]["digest"] == digest

    tenant.account().install(tenant.source("v1", config_map("x")), approval="Manual")
    approve_and_await()
    tenant.source("v1", config_map("x"), config_map("data"))
    approve_and_await()
    tenant.source("v1", config_map("x"))
    assert tenant.reason("AwaitingApproval")["status"]["plan"]["removed"] == [f"configmaps/data in {tenant.here}"]
    approve_and_await()
    assert tenant.data("data") is None
