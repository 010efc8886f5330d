"""Budgets with the operator down, and under two replicas."""

import signal

from tests.support.api import eventually
from tests.support.budgets import await_use, give_budget, pod, run_claim, run_pod, rush
from tests.support.cluster import metric_at
from tests.support.family import Family
from tests.support.replicas import two_replicas


def test_with_the_operator_down_the_sum_holds_and_a_pod_can_be_replaced(own_cluster):
    lenient, strict, free, roomy = (Family(own_cluster) for _ in range(4))
    give_budget(own_cluster, roomy.root, {"pods": 100})
    assert [run_pod(roomy.owner, roomy.root) for _ in range(2)] == ["", ""]
    give_budget(own_cluster, lenient.root, {"pods": 2, "requests.storage": "10Gi"})
    give_budget(own_cluster, strict.root, {"pods": 2}, whenUnavailable="Deny")
    owner, names = lenient.owner, [lenient.root, lenient.child("dev"), lenient.child("test")]
    assert [run_pod(owner, name) for name in names[:2]] == ["", ""] and run_pod(strict.owner, strict.root) == ""
    assert run_claim(owner, names[0], "10Gi", "data") == ""
    calls = own_cluster.metric("hedgerow_admissions_total", kind="ResourceQuota")
    own_cluster.admin.create("ResourceQuota", free.root, "plain", spec={"hard": {"pods": "5"}})
    eventually(lambda: run_pod(free.owner, free.root) == "")
    assert own_cluster.metric("hedgerow_admissions_total", kind="ResourceQuota") == calls > 0
    with own_cluster.operator_stopped():
        assert all("exceeded quota" in run_claim(owner, name, "10Gi") for name in names)
        assert rush(owner, names, 3) == 2
        owner.delete("Pod", names[1])  # Kubernetes counts again, and can miss a Pod there that is just being created
        assert rush(owner, names[::2], 3) == 1, "the freed room stays with its namespace"
        eventually(lambda: run_pod(owner, names[1]) == "")
        assert run_pod(roomy.owner, roomy.root) == "", "a rolling update starts with one more"
        assert "while Hedgerow is unavailable" in run_pod(strict.owner, strict.root)
        assert run_pod(free.owner, free.root) == ""
        strict.owner.delete("Pod", strict.root)
    await_use(own_cluster, strict.root, {"pods": "0"})


def test_nothing_that_fits_is_refused_while_a_replica_stops(own_cluster):
    family = Family(own_cluster)
    give_budget(own_cluster, family.root, {"pods": 100})
    names = [family.root, *(family.child(f"c{n}") for n in range(4))]
    with two_replicas(own_cluster, alternate=True) as replicas:
        leader = replicas.leader.process()
        assert rush(family.owner, names, 20, lambda number: number == 15 and leader.terminate()) == 100


def test_the_sum_holds_across_two_replicas_and_when_one_is_killed(own_cluster):
    whole, cut = Family(own_cluster), Family(own_cluster)
    names = {}
    for family in (whole, cut):
        give_budget(own_cluster, family.root, {"pods": 20}, whenUnavailable="Deny")
        names[family] = [family.root, *(family.child(f"c{n}") for n in range(4))]
    with two_replicas(own_cluster, alternate=True) as replicas:
        eventually(lambda: whole.owner.dry_run("Pod", whole.root, "p", spec=pod()))
        assert rush(whole.owner, names[whole], 10) == 20
        assert all(
            metric_at(port, "hedgerow_admissions_total", kind="ResourceQuota") for port in replicas.metrics_ports
        )
        victim = replicas.leader.process()
        created = rush(cut.owner, names[cut], 10, lambda number: number == 15 and victim.send_signal(signal.SIGKILL))
        assert 10 <= created <= 20
