"""The guards that come with the tree: on addresses, aliases, volumes, devices and bindings."""

from hedgerow.api.labels import USABLE_OBJECTS
from tests.support.api import eventually, path_of
from tests.support.cluster import refusal, role_ref, subjects, unique
from tests.support.family import origins
from tests.support.uses import CLAIM, offered


def test_external_ips_take_a_cluster_export_or_a_cluster_admin(cluster, deputy):
    here, user = cluster.team()

    def said(writer):
        return refusal(
            lambda: writer.dry_run("Service", here, "db", spec={"ports": [{"port": 1}], "externalIPs": ["192.0.2.7"]})
        )

    assert "externalips/192.0.2.7" in said(user) and "externalips/192.0.2.7" in said(deputy) and not said(cluster.admin)
    offered(cluster, "externalips", "192.0.2.7", names=[here])
    eventually(lambda: not said(user))


def test_a_child_is_ready_only_once_it_can_use_what_its_tree_was_given(cluster, family):
    admin, root, child = cluster.admin, family.root, f"{family.root}-dev"
    rules = [{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["namespaces"], "operations": ["UPDATE"]}]
    unlisted = f"!object.metadata.?annotations[?'{USABLE_OBJECTS}'].orValue('').contains('192.0.2.8')"
    probe = f"request.name == '{root}' && request.dryRun"
    validations = [{"expression": f"!({probe}) && (request.name != '{child}' || {unlisted})"}]
    spec = {"matchConstraints": {"resourceRules": rules}, "validations": validations}
    admin.create("ValidatingAdmissionPolicy", "", root, spec=spec)
    admin.create("ValidatingAdmissionPolicyBinding", "", root, spec={"policyName": root, "validationActions": ["Deny"]})
    path, merge = path_of("Namespace", "", root), "application/merge-patch+json"
    eventually(lambda: refusal(lambda: admin.request("PATCH", path, {}, merge, dryRun="All")))
    offered(cluster, "externalips", "192.0.2.8", subtreeOf=[root])
    family.owner.create("SubNamespace", root, child, spec={})
    assert root in cluster.reason("SubNamespace", root, child, "WriteRefused")["ready"]["message"]
    admin.delete("ValidatingAdmissionPolicyBinding", "", root)
    admin.delete("ValidatingAdmissionPolicy", "", root)
    cluster.reason("SubNamespace", root, child, "Placed")
    assert "192.0.2.8" in admin.get("Namespace", "", child)["metadata"]["annotations"][USABLE_OBJECTS]


def test_an_external_name_for_another_trees_service_takes_its_export(cluster, family):
    child, (data, owner) = family.child(), cluster.team("data")

    def said(name, writer=family.owner):
        return refusal(
            lambda: writer.dry_run("Service", child, "db", spec={"type": "ExternalName", "externalName": name})
        )

    theirs = [f"db.{data}", f"db.{data}.svc", f"db-0.db.{data}.svc.cluster.local."]
    assert all("no Export of that Service" in said(name) for name in theirs)
    assert not said(f"db.{family.root}.svc.cluster.local") + said("example.com") + said(theirs[0], cluster.admin)
    owner.create(
        "Export", data, "db", spec={"mode": "Connect", "resource": "services", "name": "db", "to": {"names": [child]}}
    )
    eventually(lambda: not any(map(said, theirs)))
    assert "no Export of that Service" in said(f"10-0-0-1.{data}.pod.cluster.local")


def test_a_volume_stays_its_last_trees_after_its_claim_ref_is_cleared(cluster, family):
    name, child, (other, stranger) = unique("disk"), family.child(), cluster.team()
    disk = {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"], "hostPath": {"path": "/disk"}}
    bound = {"namespace": family.root, "name": "data", "uid": "00000000-0000-0000-0000-000000000001"}
    cluster.admin.create("PersistentVolume", "", name, labels={"disk": name}, spec={**disk, "claimRef": bound})

    def said(user, namespace):
        ways = ({"volumeName": name}, {"selector": {"matchLabels": {"disk": name}}})
        return [
            refusal(lambda way=way: user.dry_run("PersistentVolumeClaim", namespace, "data", spec=CLAIM | way))
            for way in ways
        ]

    def is_recorded():
        return any(
            name in lease["metadata"].get("annotations", {}).values()
            for lease in cluster.admin.list("Lease", "hedgerow-system")
        )

    eventually(is_recorded)
    cluster.admin.patch("PersistentVolume", "", name, spec={"claimRef": None})
    cluster.idle()
    assert all("last bound in another tree" in words for words in said(stranger, other))
    assert said(family.owner, child) == ["", ""]
    cluster.admin.patch("PersistentVolume", "", name, spec={"claimRef": {"namespace": other, "name": "data"}})
    eventually(lambda: said(stranger, other) == ["", ""])
    cluster.admin.delete("PersistentVolume", "", name)


def test_the_label_for_admin_access_to_devices_is_always_protected(cluster):
    (here, user), label = cluster.team(role="cluster-admin"), {"resource.kubernetes.io/admin-access": "true"}
    assert "protected label resource.kubernetes.io/admin-access" in refusal(lambda: user.label(here, label))
    cluster.admin.label(here, label)


def test_a_subject_outside_the_tree_flows_down_only_when_asked(cluster, family):
    child, outsider = family.child(), {"kind": "ServiceAccount", "namespace": cluster.namespace(), "name": "ci"}
    family.owner.create(
        "RoleBinding",
        family.root,
        "mixed",
        roleRef=role_ref("ClusterRole", "view"),
        subjects=[outsider, *subjects("ann")],
    )
    eventually(lambda: "mixed" in origins(cluster, "RoleBinding", child))
    assert cluster.admin.get("RoleBinding", child, "mixed")["subjects"] == subjects("ann")
    family.owner.patch(
        "RoleBinding", family.root, "mixed", metadata={"annotations": {"propagate.hnc.x-k8s.io/all": "true"}}
    )
    eventually(lambda: outsider in cluster.admin.get("RoleBinding", child, "mixed")["subjects"])
