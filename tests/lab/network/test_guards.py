"""A team's isolation, and what a child may open."""

import pytest

from tests.support.api import eventually, path_of
from tests.support.cluster import refusal, unique
from tests.support.teams import results
from tests.support.traffic import admitting, named


@pytest.fixture(scope="module")
def team(cluster):
    """Its root, a child, its owner, and a guest who is admin of the child."""
    root, owner = unique("shop"), cluster.user()
    results(cluster, root, "--owner", f"user:{owner.name}", "--isolate-egress")
    eventually(lambda: owner.create("SubNamespace", root, f"{root}-dev"))
    cluster.reason("SubNamespace", root, f"{root}-dev", "Placed")
    return root, f"{root}-dev", owner, cluster.bind(cluster.user(), "admin", f"{root}-dev")


@pytest.mark.parametrize("name", ["isolation", "egress-isolation"])
def test_only_a_cluster_admin_changes_a_teams_isolation(cluster, deputy, team, name):
    root, child, owner, _ = team
    path, merge = path_of("NetworkPolicy", root, name), "application/merge-patch+json"
    changes = (
        {"spec": {"podSelector": {"matchLabels": {"no": "pod"}}}},
        {"metadata": {"labels": None}},
        {"metadata": {"annotations": {"propagate.hnc.x-k8s.io/none": "true"}}},
        {"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "ConfigMap", "name": "a", "uid": "gone"}]}},
    )
    attempts = [
        *(lambda user, change=change: user.request("PATCH", path, change, merge, dryRun="All") for change in changes),
        lambda user: user.delete("NetworkPolicy", root, name, dryRun="All"),
        lambda user: user.delete("NetworkPolicy", root, dryRun="All", fieldSelector=f"metadata.name={name}"),
    ]
    for attempt in attempts:
        assert all("the team's isolation" in refusal(lambda a=attempt, u=user: a(u)) for user in (owner, deputy))
        assert refusal(lambda a=attempt: a(cluster.admin)) == ""
    assert deputy.patch("NetworkPolicy", root, name, metadata={"annotations": {"argocd.argoproj.io/tracking-id": "a"}})
    assert "read-only copy" in refusal(lambda: owner.delete("NetworkPolicy", child, name))


def test_a_guest_and_a_deputy_open_nothing_in_a_child_that_its_owner_may(cluster, deputy, team):
    root, child, owner, guest = team
    elsewhere = admitting({"namespaceSelector": {}})
    for user in (guest, deputy):
        assert f"inherits from {root}" in refusal(
            lambda u=user: u.create("NetworkPolicy", child, "open", spec=elsewhere)
        )
        assert user.dry_run("NetworkPolicy", child, "open", spec=admitting(named(root)))
    assert owner.dry_run("NetworkPolicy", child, "open", spec=elsewhere)
    assert deputy.dry_run("NetworkPolicy", root, "open", spec=elsewhere)
