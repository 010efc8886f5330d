"""No namespace is lost in a restore, or when the guards or the CRD go."""

from tests.support.api import eventually
from tests.support.cluster import refusal
from tests.support.family import Family, is_leaving, line_of


def test_a_backup_restores_the_tree_whole_in_any_order_and_nothing_is_pruned(own_cluster, cluster, restorer):
    """Backed up from one cluster and restored into another, children and copies first."""
    family = Family(own_cluster)
    family.role("r")
    family.role_binding("r", "someone", "r", "Role")
    a, b = family.child("a"), family.child("b")
    moved = family.child("m", a)
    for number, to in enumerate((b, a)):
        refusal(lambda to=to: family.owner.delete("SubNamespace", to, moved))
        family.owner.create("SubNamespace", to, moved)
        family.owner.create("Handover", family.root, f"h{1 - number}", spec={"namespace": moved, "to": to})
        own_cluster.reason("Handover", family.root, f"h{1 - number}", "Spent")
    own_cluster.reason("SubNamespace", a, moved, "Placed")
    names = [moved, b, a, family.root]
    backup = [own_cluster.admin.get("Namespace", "", name) for name in names]
    for kind in ("RoleBinding", "Role", "Handover", "SubNamespace"):
        for name in names:
            backup += [own_cluster.admin.get(kind, name, each) for each in sorted(own_cluster.admin.names(kind, name))]
    with cluster.writes(*names) as writes:
        for body in backup:
            metadata = {
                key: body["metadata"][key]
                for key in ("name", "namespace", "labels", "annotations")
                if key in body["metadata"]
            }
            restorer.post({**body, "metadata": metadata, "status": None})
            cluster.idle()
        restored = cluster.reason("SubNamespace", a, moved, "Placed")
    # A slow restore may get an Event for what is not there yet.
    assert [write for write in writes if write[0] in ("create", "delete") and write[1] != "events"] == []
    assert (line_of(cluster, moved), restored["status"]["deletionPolicy"]) == ([a, family.root], "Keep")
    assert cluster.reason("SubNamespace", family.root, a, "Placed")["status"]["deletionPolicy"] == "Delete"
    cluster.reason("SubNamespace", b, moved, "Moved")
    cluster.admin.delete("Role", family.root, "r")
    cluster.gone("Role", moved, "r")


def test_deleting_the_crd_deletes_no_namespace_and_no_copy_even_once_it_is_back(own_cluster):
    family = Family(own_cluster)
    dev = family.child(cascade=True)
    deep = family.child("x", dev)
    before = own_cluster.admin.list("RoleBinding", deep)
    own_cluster.admin.delete("CustomResourceDefinition", "", "subnamespaces.hedgerow.dev")
    own_cluster.gone("CustomResourceDefinition", "", "subnamespaces.hedgerow.dev")
    eventually(lambda: own_cluster.metric("hedgerow_cache_synced", resource="subnamespaces.hedgerow.dev") == 0)
    for values in ({}, {"tree": {"enabled": False}}, {}):
        own_cluster.lab.upgrade(values)
        own_cluster.idle()
        assert not is_leaving(own_cluster, dev) and not is_leaving(own_cluster, deep)
        assert own_cluster.admin.list("RoleBinding", deep) == before
    assert line_of(own_cluster, deep) == [dev, family.root]


def test_what_is_deleted_or_edited_while_the_guards_are_off_loses_no_namespace(own_cluster):
    family = Family(own_cluster)
    edited, deleted = family.child("edited"), family.child("deleted")
    own_cluster.lab.upgrade({"observeOnly": True})
    family.owner.patch("SubNamespace", family.root, edited, spec={"deletionPolicy": "Keep"})
    assert "not recorded" in refusal(lambda: family.owner.delete("SubNamespace", family.root, edited))
    own_cluster.lab.upgrade({"tree": {"enabled": False}})
    own_cluster.admin.delete("SubNamespace", family.root, deleted)
    own_cluster.lab.upgrade({})
    own_cluster.idle()
    assert not is_leaving(own_cluster, edited) and not is_leaving(own_cluster, deleted)
