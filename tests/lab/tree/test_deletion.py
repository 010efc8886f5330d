"""Deleting, expiring and restoring."""

from datetime import UTC, datetime, timedelta

from tests.support.api import eventually
from tests.support.cluster import refusal
from tests.support.family import LIMIT_RANGE, Family, await_line, is_leaving, line_of, origins


def test_children_block_deletion_unless_it_cascades_and_a_cascade_spares_the_kept(cluster, family):
    dev = family.child()
    goes, kept = family.child("goes", dev), family.child("kept", dev, deletionPolicy="Keep")
    below_kept = family.child("x", kept)
    eventually(lambda: cluster.admin.get("SubNamespace", family.root, dev)["status"].get("children") == 2)
    with cluster.operator_stopped():
        assert "has children" in refusal(lambda: family.owner.delete("SubNamespace", family.root, dev))
    family.owner.patch("SubNamespace", family.root, dev, spec={"cascade": True})
    family.owner.delete("SubNamespace", family.root, dev)
    eventually(lambda: is_leaving(cluster, dev) and is_leaving(cluster, goes))
    await_line(cluster, below_kept, kept, family.root)
    assert not is_leaving(cluster, kept)


def test_deleting_while_the_operator_is_down_needs_no_operator_and_takes_effect_later(cluster, family):
    goes, kept = family.child("goes"), family.child("kept", deletionPolicy="Keep")
    with cluster.operator_stopped():
        for name in (goes, kept):
            family.owner.delete("SubNamespace", family.root, name)
            assert family.owner.get("SubNamespace", family.root, name) is None
    eventually(lambda: is_leaving(cluster, goes))
    cluster.idle()
    assert (is_leaving(cluster, kept), line_of(cluster, kept)) == (False, [family.root])


def test_an_edit_to_keep_that_the_operator_has_not_recorded_blocks_deletion(cluster, family):
    dev = family.child(deletionPolicy="Keep")
    with cluster.operator_stopped():
        cluster.admin.patch("SubNamespace", family.root, dev, "status", status={"deletionPolicy": "Delete"})
        assert "not recorded" in refusal(lambda: family.owner.delete("SubNamespace", family.root, dev))
    eventually(lambda: family.owner.delete("SubNamespace", family.root, dev))


def test_children_of_a_deleted_namespace_stay_under_the_next_ancestor_and_not_under_a_namesake(cluster, family):
    cluster.admin.create("LimitRange", family.root, "l", spec=LIMIT_RANGE)
    middle = family.child("middle")
    orphan = family.child("x", middle)
    lone = Family(cluster)
    waif = lone.child()
    family.child("y", orphan)
    with cluster.operator_stopped():
        for name in (middle, lone.root):
            cluster.admin.delete("Namespace", "", name)
        for name in (middle, lone.root):
            cluster.gone("Namespace", "", name)  # with no operator
        cluster.admin.create("Namespace", "", lone.root)
        lone.role_binding("newcomer", "newcomer", "admin")
    await_line(cluster, orphan, family.root)
    await_line(cluster, waif)
    cluster.idle()
    assert not is_leaving(cluster, orphan) and not is_leaving(cluster, waif)
    assert origins(cluster, "LimitRange", orphan) == {"l": f"{family.root}/l"}
    assert cluster.admin.names("RoleBinding", waif) == set()


def test_children_stay_when_the_running_operator_sees_their_parent_go(cluster, family):
    dev = family.child()
    cluster.admin.delete("Namespace", "", family.root)
    cluster.gone("Namespace", "", family.root)
    assert (is_leaving(cluster, dev), line_of(cluster, dev)) == (False, [])


def test_tenants_keep_their_access_while_their_namespace_terminates(cluster, family):
    dev = family.child()
    family.owner.create("ConfigMap", dev, "stuck", finalizers=["example.com/hold"])
    family.owner.delete("SubNamespace", family.root, dev)

    def swept():
        conditions = cluster.admin.get("Namespace", "", dev)["status"].get("conditions", [])
        return any(
            condition["type"] == "NamespaceFinalizersRemaining" and condition["status"] == "True"
            for condition in conditions
        )

    eventually(swept)
    with cluster.operator_stopped():
        family.owner.patch("ConfigMap", dev, "stuck", metadata={"finalizers": None})
        cluster.gone("Namespace", "", dev)


def test_a_namespace_expires_on_time_but_not_from_under_its_children(cluster, family):
    parent = family.child("parent")
    preview, _ = family.child("preview"), family.child("x", parent)
    soon = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
    for name in (preview, parent):
        family.owner.patch("SubNamespace", family.root, name, spec={"expiresAt": soon})
    eventually(lambda: is_leaving(cluster, preview))
    assert datetime.now(UTC).isoformat() >= soon
    assert cluster.reason("SubNamespace", family.root, preview, "Expired")["stalled"]
    assert "has children" in cluster.reason("SubNamespace", family.root, parent, "Expired")["ready"]["message"]
    assert not is_leaving(cluster, parent)


def test_one_that_outlives_its_parent_keeps_pod_security_gets_no_children_and_ignores_its_old_anchor(cluster, family):
    enforce = "pod-security.kubernetes.io/enforce"
    middle, kept = family.child("middle", cascade=True), family.child("kept", deletionPolicy="Delete")
    cluster.admin.label(middle, {enforce: "restricted"})
    family.owner.create("SubNamespace", middle, kept, spec={"deletionPolicy": "Keep"})
    family.owner.create("Handover", family.root, "h", spec={"namespace": kept, "to": middle})
    cluster.reason("SubNamespace", middle, kept, "Placed")
    family.owner.patch("SubNamespace", family.root, kept, spec={"expiresAt": "2020-01-01T00:00:00Z"})
    family.owner.delete("SubNamespace", family.root, middle)
    await_line(cluster, kept, family.root)
    cluster.reason("SubNamespace", family.root, kept, "Moved")
    family.owner.delete("SubNamespace", family.root, kept)
    cluster.idle()
    assert (is_leaving(cluster, kept), cluster.labels(kept)[enforce]) == (False, "restricted")
    assert "outlived its parent" in refusal(lambda: family.child("x", kept))
