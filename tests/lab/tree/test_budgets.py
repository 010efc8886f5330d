"""One budget over a subtree."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from hedgerow.features.tree.budgets import RECOUNT
from tests.support.api import eventually
from tests.support.budgets import await_use, give_budget, pod, run_claim, run_pod, rush
from tests.support.cluster import refusal, unique
from tests.support.command import as_user
from tests.support.family import Family, await_line, is_leaving, line_of

QUOTA = "hedgerow-budget"


def test_any_namespace_may_use_all_that_is_free_and_freed_use_returns(cluster, family):
    root, owner = family.root, family.owner
    give_budget(cluster, root, {"pods": 3, "requests.cpu": "1"})
    dev, test = family.child("dev"), family.child("test")
    assert [run_pod(owner, dev, cpu="300m") for _ in range(3)] == ["", "", ""]
    refused = run_pod(owner, test, cpu="50m")
    assert f"exceeded quota: budget (a TreeQuota for {root}" in refused and "used: pods=3, limited: pods=3" in refused
    status = await_use(cluster, root, {"pods": "3", "requests.cpu": "900m"})
    assert status["namespaces"][0] == {"name": dev, "used": {"pods": "3", "requests.cpu": "900m"}}
    assert "pods: 3/3" in cluster.lab.user(owner.name).run("kubectl", "get", "treequotas", "-n", root)
    assert "pods: 3/3" in as_user(cluster, owner, "tree", root).stdout
    eventually(lambda: cluster.metric("hedgerow_tree_quota_used", root=root, resource="requests.cpu") == 0.9)
    owner.delete("Pod", dev, min(owner.names("Pod", dev)))
    eventually(lambda: "limited: requests.cpu=1." in run_pod(owner, test, cpu="500m"))
    eventually(lambda: run_pod(owner, test, cpu="400m") == "")
    await_use(cluster, root, {"pods": "3", "requests.cpu": "1"})
    for grown in (dev, test):  # the operator asks for a recount some time after a growth, and that is a write
        eventually(lambda grown=grown: RECOUNT in cluster.admin.get("ResourceQuota", grown, QUOTA)["spec"]["hard"])
    with cluster.writes(root, dev, test) as writes:
        assert run_pod(owner, root, cpu="1m")
    assert writes == []


def test_the_sum_holds_under_concurrent_creates(cluster, family):
    give_budget(cluster, family.root, {"pods": 17})
    assert rush(family.owner, [family.root, *(family.child(f"c{n}") for n in range(5))], 8) == 17


def test_a_tenant_cannot_lift_or_reset_a_budget(cluster, family, deputy):
    root, owner = family.root, family.owner
    give_budget(cluster, root, {"pods": 1})
    dev = family.child()
    assert "forbidden" in refusal(lambda: owner.patch("TreeQuota", root, "budget", spec={"hard": {"pods": 9}}))
    assert run_pod(owner, dev) == ""
    assert "enforces a budget" in refusal(lambda: deputy.delete("ResourceQuota", dev, QUOTA))
    reset = {"status": {"used": {"pods": "0"}}}
    assert "enforces a budget" in refusal(lambda: deputy.patch("ResourceQuota", dev, QUOTA, "status", **reset))
    cluster.admin.delete("TreeQuota", root, "budget")
    cluster.gone("ResourceQuota", dev, QUOTA)
    eventually(lambda: run_pod(owner, dev) == "")


def test_a_forged_quota_cannot_use_up_another_teams_budget(cluster, family, deputy):
    give_budget(cluster, family.root, {"pods": 1})
    real, elsewhere = cluster.admin.get("ResourceQuota", family.root, QUOTA)["metadata"], cluster.namespace()
    forged = {"annotations": real["annotations"], "spec": {"hard": {"pods": "9"}}}
    assert "may not set" in refusal(
        lambda: deputy.create("ResourceQuota", elsewhere, QUOTA, labels=real["labels"], **forged)
    )
    deputy.create("ResourceQuota", elsewhere, QUOTA, labels={"hedgerow.dev/budget": "true"}, **forged)
    eventually(lambda: run_pod(deputy, elsewhere) == "")
    cluster.idle()
    assert run_pod(family.owner, family.root) == ""


def test_nested_budgets_both_bind_and_the_child_cannot_lift_its_own(cluster, family):
    root, owner = family.root, family.owner
    give_budget(cluster, root, {"count/configmaps": 50, "pods": 3})
    dev = family.child(quota={"pods": 2})
    deep, inside = family.child("x", dev), cluster.bind(cluster.user(), "admin", dev)
    assert [run_pod(owner, each) for each in (dev, deep)] == ["", ""]
    assert f"exceeded quota: {dev} (its SubNamespace's quota" in run_pod(owner, deep)
    assert "forbidden" in refusal(lambda: inside.patch("SubNamespace", root, dev, spec={"quota": None}))
    explained = as_user(cluster, inside, "why", f"resourcequota/{QUOTA}", "-n", dev).stdout
    assert "allows pods=2." in explained and "allows count/configmaps=50, pods=3." in explained
    assert run_pod(owner, root) == ""
    owner.patch("SubNamespace", root, dev, spec={"quota": {"pods": 9}})
    eventually(lambda: owner.get("SubNamespace", root, dev)["status"]["quota"]["summary"] == "pods: 2/9")
    eventually(lambda: "a TreeQuota" in run_pod(owner, deep))


def test_scopes_count_apart_and_a_refusal_by_one_leaves_no_charge_on_another(cluster, family):
    root, owner, dev = family.root, family.owner, family.child()
    give_budget(cluster, root, {"pods": 4})
    give_budget(cluster, root, {"pods": 1}, "jobs", scopes=["Terminating"])
    assert run_pod(owner, root, activeDeadlineSeconds=600) == ""
    for _ in range(2):
        assert "exceeded quota: jobs" in run_pod(owner, dev, activeDeadlineSeconds=600)
    await_use(cluster, root, {"pods": "1"})
    for _ in range(3):
        eventually(lambda: not run_pod(owner, dev))
    assert "exceeded quota: budget" in run_pod(owner, dev)
    eventually(lambda: cluster.metric("hedgerow_budgets_full", namespace=root) == 2)
    assert "cannot change" in refusal(lambda: cluster.admin.patch("TreeQuota", root, "jobs", spec={"scopes": None}))


def test_a_move_waits_for_room_and_then_counts_in_the_new_place_alone(cluster, family):
    root, owner = family.root, family.owner
    small, large = family.child("small", quota={"pods": 1}), family.child("large", quota={"pods": 5})
    moving = family.child("m", large)
    assert [run_pod(owner, moving) for _ in range(2)] == ["", ""]
    eventually(lambda: owner.get("SubNamespace", root, large)["status"]["quota"]["summary"] == "pods: 2/5")
    owner.create("SubNamespace", small, moving)
    owner.create("Handover", root, "h", spec={"namespace": moving, "to": small})
    waiting = cluster.reason("SubNamespace", small, moving, "TooLarge")
    assert "requested: pods=2, used: pods=0, limited: pods=1" in waiting["ready"]["message"]
    assert line_of(cluster, moving) == [large, root]
    owner.patch("SubNamespace", root, small, spec={"quota": {"pods": 2}})
    cluster.reason("SubNamespace", small, moving, "Placed")
    assert "exceeded quota" in run_pod(owner, small)
    eventually(lambda: owner.get("SubNamespace", root, large)["status"]["quota"]["summary"] == "pods: 0/5")


def test_what_was_there_before_the_budget_is_reported_and_can_shrink_but_not_grow(cluster, family):
    dev = family.child()
    assert [run_pod(family.owner, each) for each in (family.root, dev)] == ["", ""]
    cluster.admin.create("TreeQuota", family.root, "budget", spec={"hard": {"pods": 1, "secrets": 5}})
    assert "pods: 2/1" in cluster.reason("TreeQuota", family.root, "budget", "LimitExceeded")["ready"]["message"]
    assert "exceeded quota" in run_pod(family.owner, family.child("new"))
    family.owner.secret(dev, "other-resources-still-grow")
    family.owner.delete("Pod", dev)
    cluster.reason("TreeQuota", family.root, "budget", "Enforced")


def test_children_of_a_deleted_root_keep_its_budget_and_policies_until_they_are_given_a_place(cluster, family):
    root = family.root
    give_budget(cluster, root, {"pods": 2})
    cluster.admin.create("NetworkPolicy", root, "closed", spec={"podSelector": {}})
    one, two = family.child("one"), family.child("two", deletionPolicy="Keep")
    cluster.admin.delete("Namespace", "", root)
    cluster.gone("Namespace", "", root)
    await_line(cluster, two)
    cluster.idle()
    assert cluster.admin.names("NetworkPolicy", one) == cluster.admin.names("NetworkPolicy", two) == {"closed"}
    assert [bool(run_pod(cluster.admin, each)) for each in (one, one, two)] == [False, False, True]
    assert "keeps the restrictions" in refusal(lambda: cluster.admin.create("SubNamespace", two, f"{two}-x"))
    as_user(cluster, cluster.bind(cluster.user(), "cluster-admin"), "ns", "move", two, "--root")
    cluster.gone("NetworkPolicy", two, "closed")
    eventually(lambda: run_pod(cluster.admin, two) == "")


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"hard": {}}, "is empty"),
        ({"hard": {"pod": 1}}, "count/RESOURCE.GROUP"),
        ({"hard": {"pods": "many"}}, "should match"),
        ({"hard": {"pods": -1}}, ">= 0"),
        ({"hard": {"requests.memory": "500m"}}, "Mi mebibytes"),
        ({"hard": {"nvidia.com/gpu": 1}}, "Write requests.nvidia.com/gpu"),
        ({"hard": {"requests.cpu": 1.5}}, 'without quotes. Write it like "1.5"'),
        ({"hard": {"secrets": 1}, "scopes": ["BestEffort"]}, "does not apply to secrets"),
    ],
)
def test_a_budget_that_kubernetes_could_not_enforce_is_refused(cluster, spec, words):
    assert words in refusal(lambda: cluster.admin.dry_run("TreeQuota", "default", "budget", spec=spec))


def test_a_key_that_kubernetes_does_not_count_is_not_called_enforced(cluster, family):
    cluster.admin.create("TreeQuota", family.root, "budget", spec={"hard": {"count/deploymints.apps": 1}})
    assert (
        "count/deploymints.apps"
        in cluster.reason("TreeQuota", family.root, "budget", "Unsupported")["ready"]["message"]
    )


def test_a_claim_counts_until_it_is_gone_although_its_namespace_is_being_deleted(cluster, family):
    root, owner = family.root, family.owner
    give_budget(cluster, root, {"requests.storage": "10Gi"})
    dev = family.child()
    assert run_claim(owner, dev, "10Gi", "held", finalizers=["example.com/hold"]) == ""
    owner.delete("SubNamespace", root, dev)
    eventually(lambda: is_leaving(cluster, dev) and cluster.admin.get("Namespace", "", dev)["status"].get("conditions"))
    cluster.idle()
    assert "exceeded quota" in run_claim(owner, root, "1Gi")
    cluster.admin.patch("PersistentVolumeClaim", dev, "held", metadata={"finalizers": None})
    cluster.gone("Namespace", "", dev)
    eventually(lambda: run_claim(owner, root, "10Gi") == "")


def test_pods_that_do_not_fit_keep_out_nothing_that_arrives_with_them(cluster, family):
    def create(number):
        if number % 2:
            return run_pod(owner, dev)
        return refusal(lambda: owner.create("ConfigMap", dev, unique("settings")))

    owner = family.owner
    give_budget(cluster, family.root, {"pods": 3, "count/configmaps": 100})
    dev = family.child()
    assert [run_pod(owner, family.root) for _ in range(3)] == ["", "", ""]
    with ThreadPoolExecutor(10) as threads:
        refusals = list(threads.map(create, range(120)))
    assert set(refusals[::2]) == {""} and all(refusals[1::2])
    owner.delete("Pod", family.root)
    eventually(lambda: run_pod(owner, dev) == "")


@pytest.mark.parametrize("allocated", ["5Gi", "6Gi", "20Gi"])
def test_a_storage_controller_can_write_a_claims_status_whenever_it_could_under_a_plain_quota(cluster, allocated):
    family, plain, hard = Family(cluster), cluster.namespace(), {"requests.storage": "10Gi"}
    give_budget(cluster, family.root, hard)
    cluster.admin.create("ResourceQuota", plain, "plain", spec={"hard": hard})
    is_refused, status = [], {"allocatedResources": {"storage": allocated}}
    for first, second in ((plain, plain), (family.root, family.child())):
        for here, name in ((first, "other"), (second, "data")):
            eventually(lambda here=here, name=name: run_claim(cluster.admin, here, "5Gi", name) == "")
        write = partial(cluster.admin.patch, "PersistentVolumeClaim", second, "data", "status", status=status)
        is_refused.append(bool(refusal(write)))
    assert is_refused[0] == is_refused[1]


def test_a_charge_for_what_was_never_stored_is_freed(cluster, family):
    root, owner = family.root, family.owner
    give_budget(cluster, root, {"pods": 4})
    dev = family.child()
    eventually(lambda: owner.create("Pod", dev, "twice", spec=pod()))
    assert "already exists" in refusal(lambda: owner.create("Pod", dev, "twice", spec=pod()))  # after the charge
    probe = partial(cluster.admin.patch, "ResourceQuota", dev, QUOTA, "status")
    with cluster.policy(dev, "resourcequotas/status", ["UPDATE"], "'later'", probe):
        assert "later" in run_pod(owner, dev)
    for _ in range(3):
        eventually(lambda: run_pod(owner, root) == "", seconds=60)
    assert "exceeded quota" in run_pod(owner, root)
