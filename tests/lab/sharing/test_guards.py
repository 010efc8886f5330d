"""The admission policies hold by themselves: every test here runs with the operator up, and down."""

import contextlib

import pytest

from tests.support.api import Refused, eventually
from tests.support.cluster import refusal, rule
from tests.support.pair import Pair

MANAGED = {"hedgerow.dev/managed": "sharing"}
TIER = "example.com/tier"


@pytest.fixture(scope="module", params=["operator up", "operator down"])
def shared(request, cluster):
    """Copies to try things on; the tenant holds even cluster-admin inside their namespace."""
    pairs = [Pair(cluster) for _ in range(4)]
    for pair in pairs:
        pair.share()
        cluster.bind(pair.tenant, "cluster-admin", pair.there)
    with cluster.operator_stopped() if request.param == "operator down" else contextlib.nullcontext():
        yield pairs


def tampering(user, there):
    return [
        lambda: user.rotate(there, "db", password="x"),
        lambda: user.patch("Secret", there, "db", metadata={"labels": None}),
        lambda: user.patch("Secret", there, "db", metadata={"finalizers": ["example.com/keep"]}),
        lambda: user.delete("Secret", there, "db"),
        lambda: user.delete("Secret", there),
    ]


def test_a_copy_is_read_only_for_its_tenant_and_for_a_deputy(shared, deputy):
    pair = shared[0]
    before = pair.copy()
    for attempt in (*tampering(pair.tenant, pair.there), *tampering(deputy, pair.there)):
        with pytest.raises(Refused, match=f"read-only copy of {pair.home}/db") as refused:
            attempt()
        assert refused.value.code == 403
    assert pair.copy() == before


def test_the_label_cannot_be_forged_and_other_objects_are_free(shared):
    tenant, there = shared[0].tenant, shared[0].there
    assert "may not set the label" in refusal(lambda: tenant.secret(there, "forged", labels=MANAGED))
    assert "may not set the label" in refusal(lambda: tenant.create("ConfigMap", there, "forged", labels=MANAGED))
    tenant.secret(there, "own")
    assert "may not set the label" in refusal(
        lambda: tenant.patch("Secret", there, "own", metadata={"labels": MANAGED})
    )
    tenant.rotate(there, "own", password="x")
    tenant.delete("Secret", there, "own")


def test_a_restorer_and_an_override_holder_may_write_copies(cluster, shared, restorer):
    pair = shared[1]
    assert restorer.dry_run("Secret", pair.there, "restored", labels=MANAGED)
    cluster.grant(pair.tenant, "", rule("override", "copies.hedgerow.dev"))
    assert pair.tenant.rotate(pair.there, "db", password="x")


def test_the_garbage_collector_can_finish_a_foreground_deletion(cluster, shared):
    pair = shared[2]
    uid = pair.copy()["metadata"]["uid"]
    cluster.admin.delete("Secret", pair.there, "db", propagationPolicy="Foreground")
    eventually(lambda: (pair.copy() or {"metadata": {}})["metadata"].get("uid") != uid)


def test_a_namespace_with_copies_and_imports_can_be_deleted(cluster, shared):
    cluster.admin.delete("Namespace", "", shared[3].there)
    cluster.gone("Namespace", "", shared[3].there)


@pytest.mark.parametrize("path", ["", "status", "finalize"])
def test_a_protected_label_takes_the_label_verb_cluster_wide_on_every_path(cluster, shared, path):
    there, user = cluster.team(role="cluster-admin", labels={TIER: "bronze"})
    for labels in ({TIER: "gold"}, {TIER: None}, {"cost-centre": "7"}):
        with pytest.raises(Refused, match=r"protected label .* namespacelabels\.hedgerow\.dev"):
            user.label(there, labels, path)
    user.label(there, {"free": "yes"}, path)
    cluster.grant(user, "", rule("label", "namespacelabels.hedgerow.dev", TIER))
    assert user.label(there, {TIER: "gold"}, path)["metadata"]["labels"][TIER] == "gold"
    assert "protected label cost-centre" in refusal(lambda: user.label(there, {"cost-centre": "7"}, path))


def test_a_new_namespace_cannot_be_born_with_a_protected_label(cluster, shared):
    user = cluster.grant(cluster.user(), "", rule("create", "namespaces"))
    assert "protected label" in refusal(lambda: user.dry_run("Namespace", "", "new", labels={TIER: "gold"}))
    assert user.dry_run("Namespace", "", "new", labels={"free": "yes"})


def test_a_deputy_sets_only_the_protected_labels_listed_for_it(cluster, shared, deputy, restorer):
    there = cluster.namespace()
    assert "it is a deputy" in refusal(lambda: deputy.label(there, {TIER: "gold"}))
    assert deputy.label(there, {"cost-centre": "7"})
    assert restorer.label(there, {TIER: "gold"})


def test_hedgerows_own_namespace_labels_are_reserved_even_from_cluster_admins(cluster, shared, restorer):
    there = cluster.namespace()
    for field in ("labels", "annotations"):
        patch = {field: {"hedgerow.dev/anything": "x"}}
        assert "only Hedgerow" in refusal(lambda p=patch: cluster.admin.patch("Namespace", "", there, metadata=p))
        assert restorer.patch("Namespace", "", there, metadata=patch)
