"""A manager's resource group as a tenant's owner. The test plays Azure Service Operator; the collector is real."""

import json
import re

import pytest

from tests.support.api import eventually, manifest
from tests.support.cluster import refusal, rule, unique
from tests.support.command import as_admin, as_user
from tests.support.operators import CREDENTIAL, GROUPS
from tests.support.widgets import install_crd

POLICY = "serviceoperator.azure.com/reconcile-policy"
SUBSCRIPTION = "/subscriptions/0000"


@pytest.fixture(scope="module")
def manager(cluster, operators):
    cluster.admin.create("Namespace", "", "azure")
    eventually(lambda: cluster.metric("hedgerow_cache_synced", resource=GROUPS) == 1)
    return cluster.bind(cluster.user(), "admin", "azure")


@pytest.fixture(scope="module")
def aso(cluster):
    rules = (rule("get update patch", each) for each in (GROUPS, "pools.example.com"))
    statuses = {**rule("patch", GROUPS), "apiGroups": ["resources.azure.com"], "resources": ["resourcegroups/status"]}
    return cluster.grant(cluster.user("aso"), "", statuses, *rules)


class Lease:
    """A group of the manager's, and its stand-in in a tenant's namespace."""

    def __init__(self, cluster, manager, aso, spec=None, **acceptance):
        self.name, self.cluster = unique("rg"), cluster
        self.there, self.tenant = cluster.team()
        self.called = acceptance.get("as", self.name)
        self.id = f"{SUBSCRIPTION}/resourceGroups/{self.name}"
        spec = {"location": "westeurope", "tags": {"cost": "7"}, **(spec or {})}
        annotations = {**CREDENTIAL, POLICY: "manage"}
        manager.create("ResourceGroup", "azure", self.name, annotations=annotations, spec=spec)
        aso.patch("ResourceGroup", "azure", self.name, "status", status={"id": self.id})
        offer = {"resource": GROUPS, "name": self.name, "to": {"names": [self.there]}, "copyAnnotations": [POLICY]}
        manager.create("Export", "azure", self.name, spec=offer)
        self.tenant.create("Import", self.there, "rg", spec={"from": "azure", "resource": GROUPS, **acceptance})
        cluster.reason("Import", self.there, "rg", "Placed")

    def stand_in(self):
        return self.tenant.get("ResourceGroup", self.there, self.called)

    def child(self, name, /, annotations=CREDENTIAL, **owner):
        spec = {"location": "westeurope", "owner": owner}
        return self.tenant.create("UserAssignedIdentity", self.there, name, annotations=annotations, spec=spec)

    def adopt(self, child, owner):
        """As the other operator does for `owner.name`."""
        reference = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], **owner["metadata"]}
        reference = {key: reference[key] for key in ("apiVersion", "kind", "name", "uid")}
        where = owner["metadata"]["namespace"]
        self.cluster.admin.patch("UserAssignedIdentity", where, child, metadata={"ownerReferences": [reference]})


@pytest.fixture
def lease(cluster, manager, aso):
    return Lease(cluster, manager, aso)


def test_a_stand_in_holds_only_what_is_named_and_pinned_and_renaming_keeps_its_azure_name(cluster, manager, aso):
    lease = Lease(cluster, manager, aso, **{"as": "shared"})
    found = lease.stand_in()
    assert found["spec"] == {"location": "westeurope", "azureName": lease.name}
    assert found["metadata"]["annotations"][POLICY] == "skip"
    assert not {"status", "ownerReferences"} & {*found, *found["metadata"]}
    assert Lease(cluster, manager, aso, {"azureName": "Real"}).stand_in()["spec"]["azureName"] == "Real"


def test_the_tenant_cannot_create_export_unpin_change_or_delete_a_group(cluster, lease):
    tenant, at = lease.tenant, ("ResourceGroup", lease.there, lease.name)
    new = {"annotations": CREDENTIAL, "spec": {"location": "x"}}
    assert "only in azure" in refusal(lambda: tenant.create("ResourceGroup", lease.there, "mine", **new))
    forged = {"hedgerow.dev/managed": "stand-in"}
    assert "may not set" in refusal(lambda: tenant.create("ResourceGroup", lease.there, "mine", labels=forged, **new))
    onward = {"resource": GROUPS, "name": lease.name, "to": {"all": True}}
    assert "only from azure" in refusal(lambda: tenant.create("Export", lease.there, "rg", spec=onward))
    for change in (
        lambda: tenant.patch(*at, metadata={"annotations": {POLICY: None}}),
        lambda: tenant.patch(*at, metadata={"annotations": {POLICY: "manage"}}),
        lambda: tenant.patch(*at, metadata={"labels": {"hedgerow.dev/managed": None}}),
        lambda: tenant.patch(*at, spec={"azureName": "production"}),
        lambda: tenant.delete(*at, propagationPolicy="Orphan"),
        lambda: tenant.request(
            "DELETE",
            f"/apis/resources.azure.com/v1api20200601storage/namespaces/{lease.there}/resourcegroups/{lease.name}",
        ),
    ):
        assert "read-only stand-in" in refusal(change)
    assert "--cascade=orphan" in refusal(lambda: cluster.admin.delete(*at))
    assert cluster.admin.delete(*at, propagationPolicy="Orphan", dryRun="All")


def test_why_diff_and_map_show_a_stand_in_and_a_permission_to_refer(cluster, manager, lease, tmp_path):
    name, there = lease.name, lease.there
    manager.create("Export", "azure", f"{name}-key", spec={"mode": "Reference", "name": name, "to": {"names": [there]}})
    cluster.reason("Export", "azure", f"{name}-key", "Exported")
    told = as_user(cluster, lease.tenant, "why", f"resourcegroup/{name}", "-n", there).stdout
    assert f"azure/{name}" in told and "BROKEN" not in told
    assert f"{there} may refer to it" in as_admin(cluster, "why", f"export/{name}-key", "-n", "azure").stdout
    exports = [manifest("Export", "azure", each, spec={"name": name}) for each in (name, f"{name}-key")]
    foretold = json.loads(
        as_admin(cluster, "diff", "-", "--delete", "-ojson", stdin=json.dumps(exports), expect=1).stdout
    )
    assert foretold["summary"] == "This withdraws 1 permission to refer, 1 stand-in."
    as_admin(cluster, "map", "-o", tmp_path / "map.html")
    drawn = json.loads(re.search(r'application/json"[^>]*>(.*?)</script>', (tmp_path / "map.html").read_text())[1])
    assert {crossing["way"] for crossing in drawn["crossings"] if crossing["to"] == there} == {"stand-in", "may-refer"}


def test_get_is_enough_to_import_one(cluster, lease):
    reader = cluster.grant(cluster.user(), lease.there, rule("create", "imports.hedgerow.dev"))

    def accept():
        return reader.dry_run("Import", lease.there, "again", spec={"from": "azure", "resource": GROUPS})

    assert f"may not get {GROUPS}" in refusal(accept)
    cluster.grant(reader, lease.there, rule("get", GROUPS))
    assert accept()


def test_the_controller_keeps_its_own_metadata_through_updates_but_cannot_unpin(cluster, manager, aso, lease):
    at = "ResourceGroup", lease.there, lease.name
    theirs = {"annotations": {"serviceoperator.azure.com/resource-id": lease.id}, "finalizers": ["azure.com/finalizer"]}
    with cluster.writes(lease.there) as writes:
        aso.patch(*at, metadata={**theirs, "labels": {"serviceoperator.azure.com/owner-name": "x"}})
        aso.patch(*at, "status", status={"id": lease.id})
    assert writes == []
    for patch in (
        {"metadata": {"annotations": {POLICY: "manage"}}},
        {"metadata": {"annotations": {"hedgerow.dev/owner-id": SUBSCRIPTION}}},
        {"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Pod", "name": "p", "uid": "1"}]}},
        {"spec": {"tags": {"a": "b"}}},
        {"spec": None},
    ):
        assert "read-only stand-in" in refusal(lambda patch=patch: aso.patch(*at, **patch))
    manager.patch("ResourceGroup", "azure", lease.name, spec={"location": "northeurope"})
    cluster.admin.patch(*at, metadata={"annotations": {POLICY: "manage"}})
    eventually(
        lambda: (
            (found := lease.stand_in())["spec"]["location"] == "northeurope"
            and found["metadata"]["annotations"][POLICY] == "skip"
        )
    )
    found = lease.stand_in()
    assert theirs["annotations"].items() <= found["metadata"]["annotations"].items()
    assert (found["metadata"]["finalizers"], found["status"]["id"]) == (theirs["finalizers"], lease.id)


def test_an_owner_id_must_be_at_or_under_a_group_that_was_exported_here(cluster, manager, aso, lease):
    assert lease.child("at", armId=lease.id.upper())
    assert lease.child("under", armId=f"{lease.id}/providers/Microsoft.Network/virtualNetworks/a")
    for other in (
        f"{lease.id}-prod",
        lease.id.replace(SUBSCRIPTION, "/subscriptions/1111"),
        SUBSCRIPTION,
        f"{lease.id}/providers/../../../resourceGroups/prod",
        Lease(cluster, manager, aso).id,
    ):
        assert "not at or under a stand-in" in refusal(lambda other=other: lease.child("other", armId=other)), other
    assert "credential-from" in refusal(lambda: lease.child("global", annotations=None, name=lease.name))
    foreign = dict.fromkeys(CREDENTIAL, "azure/manager")
    assert "names a namespace" in refusal(lambda: lease.child("foreign", annotations=foreign, name=lease.name))
    unset = {"annotations": dict.fromkeys(CREDENTIAL)}
    assert "credential-from" in refusal(
        lambda: lease.tenant.patch("UserAssignedIdentity", lease.there, "at", metadata=unset)
    )


def test_the_tenant_builds_in_the_group_and_after_withdrawal_the_collector_leaves_that_alone(
    cluster, manager, aso, lease
):
    manager.secret("azure", lease.name, {"AZURE_CLIENT_ID": "tenant"})
    manager.create("Export", "azure", f"{lease.name}-id", spec={"name": lease.name, "to": {"names": [lease.there]}})
    lease.tenant.create("Import", lease.there, "id", spec={"from": "azure", "as": "aso-credential"})
    eventually(lambda: lease.tenant.values(lease.there, "aso-credential") == {"AZURE_CLIENT_ID": "tenant"})
    lease.child("by-name", name=lease.name)
    lease.child("by-id", armId=lease.id)
    lease.adopt("by-name", lease.stand_in())
    aso.patch("ResourceGroup", lease.there, lease.name, metadata={"finalizers": ["azure.com/finalizer"]})

    def collects():
        """The control: an ordinary deletion does take the child along, so the collector knows both kinds."""
        name, fields = unique("control"), {"annotations": CREDENTIAL, "spec": {"location": "x"}}
        owner = manager.create("ResourceGroup", "azure", name, **fields)
        manager.create(
            "UserAssignedIdentity",
            "azure",
            name,
            annotations=CREDENTIAL,
            spec={"location": "x", "owner": {"name": name}},
        )
        lease.adopt(name, owner)
        manager.delete("ResourceGroup", "azure", name)
        cluster.gone("UserAssignedIdentity", "azure", name)

    collects()
    manager.delete("Export", "azure", lease.name)
    eventually(
        lambda: (
            (meta := lease.stand_in()["metadata"]).get("deletionTimestamp")
            and meta["finalizers"] == ["azure.com/finalizer"]
        )
    )
    assert "not at or under" in refusal(lambda: lease.child("late", armId=lease.id))
    manager.create("Export", "azure", lease.name, spec={"resource": GROUPS, "name": lease.name, "to": {"all": True}})
    assert "azure.com/finalizer" in cluster.reason("Import", lease.there, "rg", "Waiting")["ready"]["message"]
    manager.delete("Export", "azure", lease.name)
    cluster.reason("Import", lease.there, "rg", "NotExported")
    aso.patch("ResourceGroup", lease.there, lease.name, metadata={"finalizers": None})
    assert lease.stand_in() is None
    collects()
    assert "ownerReferences" not in lease.tenant.get("UserAssignedIdentity", lease.there, "by-name")["metadata"]
    assert manager.get("ResourceGroup", "azure", lease.name)
    (event,) = eventually(lambda: cluster.events(lease.there, "ReferenceViolation"))
    assert event["involvedObject"]["name"] == "by-id"


def test_any_resource_can_have_stand_ins_and_the_servers_defaults_are_no_drift(cluster, manager, aso):
    admin, there = cluster.admin, cluster.namespace()
    fields = {"size": {"type": "integer"}, "key": {"type": "string"}, "tier": {"type": "string", "default": "basic"}}
    install_crd(admin, "Pool", {"type": "object", "properties": {"spec": {"type": "object", "properties": fields}}})
    admin.create("Pool", "azure", "p", spec={"size": 0, "key": "private", "tier": "gold"})
    offer = {"resource": "pools.example.com", "name": "p", "to": {"all": True}}
    eventually(lambda: admin.create("Export", "azure", "p", spec=offer))
    admin.create("Import", there, "p", spec={"from": "azure", "resource": "pools.example.com"})
    cluster.reason("Import", there, "p", "Placed")
    with cluster.writes(there) as writes:
        found = aso.patch("Pool", there, "p", metadata={"annotations": {"example.com/seen": "yes"}})
    assert (found["spec"], writes) == ({"size": 0, "tier": "basic"}, [])
    assert found["metadata"]["annotations"]["example.com/inert"] == "yes"
    with cluster.operator_stopped():
        pass
    cluster.idle()
    assert (
        admin.get("Pool", there, "p"),
        cluster.metric("hedgerow_copy_writes_total", resource="pools.example.com"),
    ) == (found, 0)
    admin.delete("Namespace", "", there)
    cluster.gone("Namespace", "", there)


def test_uninstall_refuses_while_there_is_a_stand_in(cluster, lease):
    assert "Nothing is removed while there are stand-ins" in as_admin(cluster, "uninstall", expect=1).stderr
