"""AppProject lists follow the namespaces that match."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hedgerow.lab.lab import NAMESPACE
from tests.support.api import eventually
from tests.support.argocd import SERVER, Project, both, ensure_argocd_namespace, install_argocd_crds, is_held
from tests.support.cluster import refusal, rule, unique
from tests.support.family import DEPTH, LIMIT_RANGE, Family

TIER = "example.com/tier"


@pytest.fixture(scope="module", autouse=True)
def argocd(cluster, upstream):
    install_argocd_crds(cluster, upstream)
    ensure_argocd_namespace(cluster)


@pytest.fixture
def family(cluster):
    return Family(cluster)


def labelled(value):
    return {"selector": {"matchLabels": {TIER: value}}}


def test_both_styles_follow_creation_a_move_and_deletion_and_ignore_a_lookalike(cluster, family):
    a, b = family.child("a"), family.child("b")
    cluster.admin.create("Namespace", "", f"{a}-lookalike")
    by_label = {"selector": {"matchExpressions": [{"key": b + DEPTH, "operator": "Exists"}]}}
    project = Project(cluster, sourceNamespaces={"subtreeOf": [a]}, destinations=[{"namespaces": by_label}])
    assert project.spec()["destinations"] == [{"server": SERVER, "namespace": b}]
    child = family.child("x", a)
    project.await_lists([a, child], [b])
    family.owner.create("SubNamespace", b, child, spec={"deletionPolicy": "Delete"})
    family.owner.create("Handover", family.root, "h", spec={"namespace": child, "to": b})
    project.await_lists([a], [child, b])
    status = eventually(lambda: (found := project.reason("Listed")["status"])["destinations"]["listed"] == 2 and found)
    assert status["sourceNamespaces"]["matches"] == [{"namespace": a, "matchedBy": f"sourceNamespaces.subtreeOf: {a}"}]
    assert status["destinations"]["matches"][0]["matchedBy"] == "destinations[0].namespaces.selector"
    cluster.reason("SubNamespace", b, child, "Placed")
    family.owner.delete("SubNamespace", b, child)
    project.await_lists([a], [b])
    cluster.gone("Namespace", "", child)


def test_a_protected_label_grants_and_withdraws_but_not_through_a_deputy(cluster, deputy):
    here, value = cluster.namespace(), unique("tier")
    project = Project(cluster, **both(labelled(value)))
    assert "it is a deputy" in refusal(lambda: deputy.label(here, {TIER: value}))
    assert (project.lists(), is_held(cluster, here)) == (([], []), False)
    cluster.admin.label(here, {TIER: value})
    project.await_lists([here], [here])
    assert is_held(cluster, here)
    cluster.admin.label(here, {TIER: None})
    project.await_lists([], [])
    eventually(lambda: not is_held(cluster, here))


def test_only_the_named_lists_are_touched_and_deletion_leaves_the_extras(cluster):
    a, b = sorted([cluster.namespace(), cluster.namespace()])
    theirs = {
        "description": "theirs",
        "sourceRepos": ["*"],
        "sourceNamespaces": ["by-hand"],
        "destinations": [{"name": "*"}],
    }
    remote = {"name": "remote", "namespace": "team-*"}
    account = {"server": "*", "namespace": "*", "defaultServiceAccount": "nobody"}
    project = Project(
        cluster,
        theirs,
        destinations=[
            {"namespaces": {"names": [b]}, "serviceAccount": f"{a}:deployer"},
            {"namespaces": {"names": [a, b]}},
        ],
        extraDestinations=[remote, {"server": SERVER, "namespace": a}],
        extraDestinationServiceAccounts=[account],
    )
    extras = [remote, {"server": SERVER, "namespace": a}]
    assert project.spec() == {
        **theirs,
        "destinations": [{"server": SERVER, "namespace": b}, *extras],
        "destinationServiceAccounts": [
            {"server": SERVER, "namespace": b, "defaultServiceAccount": f"{a}:deployer"},
            account,
        ],
    }
    with cluster.operator_stopped():
        cluster.admin.delete("ArgoProject", "argocd", project.name)
    eventually(lambda: project.spec() == {**theirs, "destinations": extras, "destinationServiceAccounts": [account]})
    eventually(lambda: not is_held(cluster, b))
    assert "annotations" not in cluster.admin.get("AppProject", "argocd", project.name)["metadata"]


def test_a_child_is_listed_only_once_its_restrictions_have_landed(cluster, family):
    cluster.admin.create("LimitRange", family.root, "l", spec=LIMIT_RANGE)
    project, child = Project(cluster, **both({"subtreeOf": [family.root]})), cluster.namespace("zzz")
    with cluster.policy(
        child,
        "limitranges",
        ["CREATE"],
        "'no'",
        lambda: cluster.admin.dry_run("LimitRange", child, "x", spec=LIMIT_RANGE),
    ):
        cluster.admin.create("Handover", child, "h", spec={"namespace": child, "to": family.root})
        cluster.admin.create("SubNamespace", family.root, child)
        eventually(
            lambda: (
                "restrictions" in project.reason("Listed")["status"]["destinations"]["matches"][0].get("withheld", "")
            )
        )
        assert project.lists() == ([family.root], [family.root])
    project.await_lists([family.root, child], [family.root, child])


def test_a_name_cannot_be_reused_until_it_is_off_every_list_even_with_the_operator_down(cluster, deputy):
    value = unique("tier")
    here, tenant = cluster.team(role="cluster-admin", labels={TIER: value})
    projects = [Project(cluster, **both(labelled(value))) for _ in range(2)]
    cluster.idle()
    with cluster.writes("argocd", here) as writes, cluster.operator_stopped():
        pass
    assert writes == []
    with cluster.operator_stopped():
        for author in (tenant, deputy):
            assert "may not remove the finalizer" in refusal(
                lambda a=author: a.patch("Namespace", "", here, metadata={"finalizers": None})
            )
        cluster.admin.delete("Namespace", "", here)
        eventually(lambda: not cluster.admin.get("Namespace", "", here)["spec"].get("finalizers"))
        assert "already exists" in refusal(lambda: cluster.admin.create("Namespace", "", here))
    eventually(lambda: cluster.admin.create("Namespace", "", here))
    assert [project.lists() for project in projects] == [([], [])] * 2


def test_a_stuck_namespace_leaves_destinations_but_stays_a_source_until_its_applications_are_gone(cluster, family):
    top = family.child("top", cascade=True)
    stuck = family.child("x", top)
    project = Project(cluster, **both({"subtreeOf": [top]}))
    spec = {"project": project.name, "destination": {}}
    cluster.admin.create("Application", stuck, "app", spec=spec, finalizers=["resources-finalizer.argocd.argoproj.io"])
    cluster.idle()
    family.owner.delete("SubNamespace", family.root, top)
    project.await_lists([stuck], [])
    cluster.admin.patch("Application", stuck, "app", metadata={"finalizers": None})
    project.await_lists([], [])
    cluster.gone("Namespace", "", stuck)


def test_two_hundred_new_namespaces_cost_a_handful_of_writes(cluster):
    value = unique("burst")
    project = Project(cluster, **both(labelled(value)))
    names = [f"{value}-{number:03}" for number in range(200)]
    with cluster.writes("argocd") as writes:
        began = time.monotonic()
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda name: cluster.admin.create("Namespace", "", name, labels={TIER: value}), names))
        project.await_lists(names, names)
        batches = max(10, 2 * (time.monotonic() - began))  # a pause ends a batch, and a busy machine makes pauses
    assert 1 <= writes.count(("patch", "appprojects", 200)) <= batches
    assert len(writes) <= 2.5 * batches
    assert len(project.reason("Listed")["status"]["destinations"]["matches"]) == 100


def test_a_list_that_keeps_being_reverted_is_a_conflict_without_a_loop_and_removals_still_go_through(cluster):
    a, b = cluster.namespace("a"), cluster.namespace("b")
    project = Project(cluster, sourceNamespaces={"names": [a, b]})

    def revert_until_reported():
        cluster.admin.patch("AppProject", "argocd", project.name, spec={"sourceNamespaces": [a, b, "from-git"]})
        return (
            cluster.admin.get("ArgoProject", "argocd", project.name)["status"]["conditions"][0]["reason"] == "Conflict"
        )

    with cluster.writes("argocd") as writes:
        eventually(revert_until_reported)
    assert "ignore differences" in project.reason("Conflict")["ready"]["message"]
    assert writes.count(("patch", "appprojects", 200)) <= 8
    cluster.admin.patch("ArgoProject", "argocd", project.name, spec={"sourceNamespaces": {"names": [a]}})
    project.await_lists([a], [])
    project.reason("Listed")


def test_the_author_must_be_able_to_update_that_app_project(cluster):
    user = cluster.grant(
        cluster.user(),
        "argocd",
        rule("create", "argoprojects.hedgerow.dev"),
        rule("update", "appprojects.argoproj.io", "mine"),
    )
    assert user.dry_run("ArgoProject", "argocd", "mine", spec=both({"all": True}))
    assert "may not update appprojects.argoproj.io/theirs" in refusal(
        lambda: user.dry_run("ArgoProject", "argocd", "theirs")
    )
    _, admin_of_one = team = cluster.team()
    assert not admin_of_one.can("create", "argoprojects.hedgerow.dev", team[0])


@pytest.mark.parametrize(
    ("namespace", "spec", "cause"),
    [
        ("default", {}, "only in argocd"),
        ("argocd", both({"selector": {"matchLabels": {"env": "prod"}}}), "protectedLabels"),
        ("argocd", both({"names": ["argocd"]}), "never listed"),
        ("argocd", {"extraDestinations": [{"name": "x"}]}, "needs destinations"),
        ("argocd", {"destinations": [{"namespaces": {}, "serviceAccount": "*"}]}, "serviceAccount"),
    ],
)
def test_a_bad_project_is_refused(cluster, namespace, spec, cause):
    assert cause in refusal(lambda: cluster.admin.dry_run("ArgoProject", namespace, "x", spec=spec))


def test_the_operator_changes_app_projects_only_in_argo_cds_namespace(cluster):
    operator = cluster.operator()
    for namespace in ("argocd", "default"):
        cluster.admin.create("AppProject", namespace, "guarded", spec={})
    assert operator.patch("AppProject", "argocd", "guarded", spec={"sourceNamespaces": ["x"]})
    assert "only in Argo CD's" in refusal(
        lambda: operator.patch("AppProject", "default", "guarded", spec={"sourceNamespaces": ["x"]})
    )


def test_a_namesake_of_a_named_namespace_waits_for_a_renewal_unless_its_old_tree_made_it(cluster, family):
    top, child = cluster.namespace("top"), family.child()
    project = Project(cluster, sourceNamespaces={"subtreeOf": [top], "names": [child]})
    uid = cluster.admin.get("Namespace", "", child)["metadata"]["uid"]
    eventually(lambda: all(cluster.admin.get("Lease", NAMESPACE, f"name.{name}") for name in (top, child)))
    project.await_lists(sorted([child, top]), [])
    with cluster.operator_stopped():
        for name in (top, child):
            cluster.admin.delete("Namespace", "", name)
    eventually(lambda: cluster.admin.create("Namespace", "", top))
    eventually(
        lambda: (cluster.admin.get("Namespace", "", child) or {"metadata": {"uid": uid}})["metadata"]["uid"] != uid
    )
    eventually(lambda: f"does not apply to {top}" in str(project.reason("Listed")["status"]))
    project.await_lists([child], [])
    cluster.admin.patch("ArgoProject", "argocd", project.name, metadata={"annotations": {"hedgerow.dev/renewed": "1"}})
    project.await_lists(sorted([child, top]), [])
