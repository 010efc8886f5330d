"""A team's first day."""

import json

import pytest
import yaml

from tests.support.api import eventually
from tests.support.budgets import run_pod
from tests.support.cluster import refusal, role_ref, rule, subjects, unique
from tests.support.command import as_admin, as_user, hedgerow
from tests.support.family import is_leaving
from tests.support.teams import results
from tests.support.workloads import workload

TEAM = "hedgerow.dev/team"


def test_create_gives_a_working_team_and_again_changes_only_what_differs(cluster):
    name, dev = unique("shop"), cluster.user(groups=["shop"])
    first = [name, "--owner", "group:shop", "--quota", "pods=2,limits.memory=4Gi", "--isolate"]
    created = results(cluster, *first, "--pod-security", "baseline")
    assert list(created) == ["namespaces", "limitranges", "treequotas", "networkpolicies", "rolebindings"]
    assert set(created.values()) == {"created"}
    eventually(lambda: dev.create("SubNamespace", name, f"{name}-dev"))
    cluster.reason("SubNamespace", name, f"{name}-dev", "Placed")
    assert [bool(run_pod(dev, each)) for each in (name, f"{name}-dev", name)] == [False, False, True]
    assert "PodSecurity" in run_pod(dev, f"{name}-dev", hostPID=True)
    assert set(results(cluster, *first, "--pod-security", "baseline").values()) == {"unchanged"}
    assert set(results(cluster, name, "--owner", "group:shop").values()) == {"unchanged"}
    assert cluster.labels(name)["pod-security.kubernetes.io/enforce"] == "baseline"
    changed = results(cluster, *first, "--quota", "pods=1")  # less than is used
    assert [each for each, result in changed.items() if result != "unchanged"] == ["treequotas"]
    assert (
        "a team is a root" in as_admin(cluster, "team", "create", f"{name}-dev", "--owner", "user:x", expect=1).stderr
    )
    assert "excluded" in as_admin(cluster, "team", "create", "kube-system", "--owner", "user:x", expect=1).stderr
    tenant = cluster.team()[1]
    assert "forbidden" in as_user(cluster, tenant, "team", "create", unique("t"), "--owner", "user:x", expect=1).stderr


def test_with_no_flags_a_team_gets_baseline_and_admits_every_namespace_but_those_of_other_teams(cluster):
    def admitted():
        peers = (peer for policy in owner.list("NetworkPolicy", child) for peer in policy["spec"]["ingress"][0]["from"])
        selectors = (peer["namespaceSelector"]["matchExpressions"] for peer in peers if "namespaceSelector" in peer)
        typed = (f"{'' if each['operator'] == 'Exists' else '!'}{each['key']}" for (each,) in selectors)
        return {name for each in typed for name in cluster.admin.names("Namespace", labelSelector=each)}

    shop, games, ingress, owner = unique("shop"), unique("games"), cluster.namespace(), cluster.user()
    child = f"{shop}-dev"
    for name in (shop, games):
        results(cluster, name, "--owner", f"user:{owner.name}")
        eventually(lambda name=name: owner.create("SubNamespace", name, f"{name}-dev"))
        cluster.reason("SubNamespace", name, f"{name}-dev", "Placed")
    assert "PodSecurity" in run_pod(owner, child, hostPID=True)
    assert admitted() & {shop, child, games, f"{games}-dev", ingress} == {shop, child, ingress}
    cluster.grant(owner, games, rule("patch", "namespaces"))
    for namespace, value in ((games, None), (games, shop), (f"{games}-dev", None)):
        eventually(lambda n=namespace, v=value: TEAM in refusal(lambda: owner.label(n, {TEAM: v})))
    assert results(cluster, shop, "--owner", f"user:{owner.name}", "--no-isolate")["networkpolicies"] == "deleted"
    eventually(lambda: not (owner.names("NetworkPolicy", shop) | owner.names("NetworkPolicy", child)))


def test_running_it_again_finishes_a_team_that_was_half_made(cluster):
    team, bad = [unique("shop"), "--owner", "user:x"], ["--default-request=cpu=4", "--default-limit=cpu=1"]
    assert "run this again" in as_admin(cluster, "team", "create", *team, *bad, expect=1).stderr
    assert results(cluster, *team)["networkpolicies"] == "created"


def test_create_overwrites_nobodys_object_and_widens_no_policy(cluster):
    name, theirs = cluster.namespace(), {"roleRef": role_ref("ClusterRole", "admin"), "subjects": subjects("someone")}
    before = cluster.admin.create("RoleBinding", name, "owners", **theirs)
    said = as_admin(cluster, "team", "create", name, "--owner", "user:x", expect=1).stderr
    assert "rolebindings/owners" in said and cluster.admin.get("RoleBinding", name, "owners") == before
    assert TEAM not in cluster.labels(name)
    cluster.admin.delete("RoleBinding", name, "owners")
    cluster.admin.create("NetworkPolicy", name, "closed", spec={"podSelector": {}})
    assert results(cluster, name, "--owner", "user:x")["networkpolicies"] == "skipped"


def test_delete_shows_all_first_goes_bottom_up_and_can_be_resumed(cluster, family):
    root, owner, (neighbour, _) = family.root, family.owner, cluster.team()
    cluster.admin.create("NetworkPolicy", root, "closed", spec={"podSelector": {}})
    dev = family.child()
    owner.post(workload("Deployment", dev, "web", replicas=0))
    assert "is no team" in as_admin(cluster, "team", "delete", root, "--yes", expect=1).stderr
    cluster.admin.label(root, {TEAM: root})
    deep, kept = family.child("x", dev), family.child("kept", dev, deletionPolicy="Keep")
    below_kept = family.child("y", kept)
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "5Gi"}}, "volumeName": "disk"}
    owner.create("PersistentVolumeClaim", deep, "data", spec=claim, finalizers=["example.com/hold"])
    owner.secret(dev, "db")
    as_admin(cluster, "share", "db", "-n", dev, "--to", neighbour)
    eventually(lambda: cluster.admin.get("Secret", neighbour, "db"))
    shown = json.loads(as_admin(cluster, "team", "delete", root, "--dry-run", "-o", "json").stdout)
    assert (shown["namespaces"], shown["kept"], shown["deleted"]) == ([deep, dev, root], [kept, below_kept], False)
    assert [(volume["claim"]["name"], volume["size"], volume["reclaimPolicy"]) for volume in shown["volumes"]] == [
        ("data", "5Gi", "Unknown")
    ]
    assert [each["name"] for each in shown["workloads"]] == ["web"]
    assert [each["target"]["namespace"] for each in shown["breaks"]] == [neighbour]
    everything = as_admin(cluster, "team", "delete", root, "--dry-run", "--delete-kept", "-o", "json").stdout
    assert json.loads(everything)["namespaces"] == [below_kept, kept, deep, dev, root]
    assert f"secrets/db in {neighbour} loses" in as_admin(cluster, "team", "delete", root, expect=2).stdout
    assert "ns delete" in as_admin(cluster, "team", "delete", dev, "--yes", expect=1).stderr
    assert "list namespaces" in as_user(cluster, owner, "team", "delete", root, "--yes", expect=1).stderr
    assert not is_leaving(cluster, deep)
    stuck = as_admin(cluster, "team", "delete", root, "--yes", "--timeout", "1s", expect=1)
    assert f"{deep} is still terminating" in stuck.stderr and not is_leaving(cluster, dev)
    cluster.admin.patch("PersistentVolumeClaim", deep, "data", metadata={"finalizers": None})
    as_admin(cluster, "team", "delete", root, "--yes")
    assert [cluster.admin.get("Namespace", "", each) for each in (root, dev, deep)] == [None] * 3
    cluster.idle()
    for each in (kept, below_kept):
        assert (cluster.admin.names("NetworkPolicy", each), cluster.admin.names("RoleBinding", each)) == (
            {"closed"},
            set(),
        )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--owner", "shop"], "is not user:NAME"),
        (["--owner", "user:a", "--quota", "pods"], "KEY=VALUE"),
        (["--owner", "user:a", "--quota", "pods=ten"], "is not like pods=10"),
        (["--owner", "user:a", "--quota", "pod=1"], "nothing that a ResourceQuota counts"),
        (["--owner", "user:a", "--repo", "https://a"], "Add --argocd"),
    ],
)
def test_bad_options_are_named(arguments, words):
    assert words in hedgerow("team", "create", "shop", "--dry-run", *arguments, expect=2).stderr


def test_each_resource_that_the_budget_counts_gets_a_default_and_no_request_is_above_its_limit():
    arguments = ["--quota", "limits.memory=8Gi", "--default-request", "memory=1Gi", "--default-limit", "cpu=50m"]
    printed = hedgerow("team", "create", "shop", "--owner", "Group:oidc:shop", "--dry-run", *arguments).stdout
    objects = {each["kind"]: each for each in yaml.safe_load_all(printed)}
    (limits,) = objects["LimitRange"]["spec"]["limits"]
    assert limits["default"] == limits["defaultRequest"] == {"cpu": "50m", "memory": "1Gi"}
    assert objects["RoleBinding"]["subjects"][0]["name"] == "oidc:shop"


def test_a_budget_keeps_the_keys_that_are_not_named_and_whatever_is_dropped_is_said(cluster):
    name = unique("shop")

    def create(*flags, expect=0):
        said = as_admin(cluster, "team", "create", name, "--timeout=0", *flags, expect=expect).stderr
        return said, cluster.admin.get("TreeQuota", name, "budget")["spec"]["hard"]

    create("--owner=user:ann", "--quota=pods=10,requests.cpu=8")
    assert create("--owner=user:ann", "--quota=pods=20") == ("", {"pods": "20", "requests.cpu": "8"})
    said, budget = create("--owner=user:bob", "--quota=requests.cpu-")
    assert "hard requests.cpu" in said and "subjects ann" in said and budget == {"pods": "20"}
    assert "would be empty" in create("--owner=user:bob", "--quota=pods-", expect=1)[0]
