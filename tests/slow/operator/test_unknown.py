"""What cannot be decoded is unknown, and the Writer's settings bind every reconciler. One lab, in order."""

from contextlib import contextmanager

import pytest

from tests.support.api import eventually, path_of
from tests.support.cluster import refusal, rule
from tests.support.command import as_admin, as_user
from tests.support.installs import Tenant, config_map
from tests.support.pair import Pair


@contextmanager
def undecodable(cluster, kind, namespace, name):
    """A value from a later release, which its CRD lets through."""
    admin, crd = cluster.admin, f"{kind.lower().replace('policy', 'policie')}s.hedgerow.dev"
    versions = admin.get("CustomResourceDefinition", "", crd)["spec"]["versions"]
    spec = versions[0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
    field = next(each for each in spec if "enum" in spec[each])
    spec[field]["enum"].append("FromALaterRelease")
    definition = {**admin.get("CustomResourceDefinition", "", crd), "status": {}}
    definition = {
        **definition,
        "metadata": {"name": crd, **{key: definition["metadata"][key] for key in ("labels", "annotations")}},
    }
    definition["spec"]["versions"] = versions
    path = path_of("CustomResourceDefinition", "", crd)  # as Helm, so that the next upgrade meets no conflict
    admin.request("PATCH", path, definition, "application/apply-patch+yaml", fieldManager="helm", force="true")
    before = admin.get(kind, namespace, name)["spec"][field]
    with without_webhook(cluster):
        eventually(lambda: admin.patch(kind, namespace, name, spec={field: "FromALaterRelease"}))
    assert cluster.reason(kind, namespace, name, "Undecodable")["stalled"]
    yield
    with without_webhook(cluster):
        eventually(lambda: admin.patch(kind, namespace, name, spec={field: before}))


@contextmanager
def without_webhook(cluster):
    def select(selector):
        for kind in ("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"):
            webhooks = cluster.admin.get(kind, "", "hedgerow")["webhooks"]
            cluster.admin.patch(
                kind, "", "hedgerow", webhooks=[{**webhook, "objectSelector": selector} for webhook in webhooks]
            )

    select({"matchLabels": {"no": "object"}})
    yield
    select({})


def test_an_undecodable_export_keeps_its_copy_and_the_receiver_can_still_withdraw(own_cluster):
    pair = Pair(own_cluster)
    copy = pair.share()
    pair.share("other")
    with undecodable(own_cluster, "Export", pair.home, "db"):
        for name in ("db", "other"):
            pair.owner.rotate(pair.home, name, password="second")
        eventually(lambda: pair.values("other") == {"password": "second"})
        pair.imported("Undecodable")
        assert pair.copy() == copy
        pair.tenant.delete("Import", pair.there, "db")
        eventually(lambda: pair.copy() is None)
    pair.exported("Exported")


def test_an_undecodable_policy_stays_in_force(own_cluster):
    tenant = Tenant(own_cluster).account()
    spec = {"namespaces": {"names": [tenant.here]}, "allowedResources": []}
    own_cluster.admin.create("InstallPolicy", "", "none", spec=spec)
    own_cluster.reason("InstallPolicy", "", "none", "Recorded")
    tenant.install(tenant.source("v1", config_map("settings")))
    tenant.reason("PolicyViolation")
    with undecodable(own_cluster, "InstallPolicy", "", "none"):
        tenant.reason("Undecodable")
        assert tenant.data("settings") is None
    own_cluster.admin.delete("InstallPolicy", "", "none")
    tenant.reason("Installed")


def test_a_corrupt_inventory_stops_the_install_and_its_deletion_and_has_a_way_out(own_cluster):
    tenant = Tenant(own_cluster).account()
    source = tenant.source("v1", config_map("old"), config_map("kept"))
    tenant.install(source)
    tenant.reason("Installed")
    corrupt = {"annotations": {"hedgerow.dev/inventory": '{"objects": ['}}
    own_cluster.operator().patch("ScopedInstall", tenant.here, "app", metadata=corrupt)
    assert "deletionPolicy: Keep" in tenant.message("Undecodable")
    with own_cluster.writes(tenant.here) as writes:
        tenant.edit(source=tenant.source("v2", config_map("kept"), config_map("new")))
        tenant.reason("Undecodable")
        tenant.user.delete("ScopedInstall", tenant.here, "app")
        tenant.reason("Undecodable")
    assert {resource for _, resource, _ in writes} <= {"scopedinstalls/status", "events"}
    tenant.edit(deletionPolicy="Keep")
    own_cluster.gone("ScopedInstall", tenant.here, "app")
    tenant.install(source)
    tenant.reason("Installed")
    assert tenant.inventory() == ["kept", "old"]


@pytest.mark.parametrize("setting", ["observeOnly", "watchNamespaces"])
def test_an_installs_finalizer_is_removed_only_where_the_operator_may_write(own_cluster, setting):
    def is_held():
        return tenant.cluster.admin.get("ScopedInstall", tenant.here, "app")["metadata"].get("finalizers")

    tenant, off = Tenant(own_cluster).account(), {"install": {"enabled": False}}
    tenant.install(tenant.source("v1", config_map("settings")))
    tenant.reason("Installed")
    own_cluster.lab.upgrade({**off, setting: True if setting == "observeOnly" else ["barrier", "default"]})
    own_cluster.idle()
    assert is_held()
    own_cluster.lab.upgrade(off)
    eventually(lambda: not is_held())
    own_cluster.lab.upgrade({})


def test_why_agrees_with_the_operator_whether_or_not_the_caller_may_read_the_settings(own_cluster):
    by_label, excluded = Pair(own_cluster), Pair(own_cluster)
    own_cluster.lab.upgrade({"protectedLabels": ["tier"]})
    own_cluster.admin.label(by_label.there, {"tier": "gold"})
    by_label.share(to={"selector": {"matchLabels": {"tier": "gold"}}})
    excluded.share()
    own_cluster.lab.upgrade({"excludedNamespaces": [excluded.home]})
    own_cluster.idle()  # a tenant's answer also rests on the Export's status
    for pair, reason in ((by_label, "Forbidden"), (excluded, "NotExported")):
        pair.imported(reason)
        own_cluster.grant(pair.tenant, pair.home, rule("get list", "exports.hedgerow.dev"))
        assert "forbidden" in refusal(lambda pair=pair: pair.tenant.get("ConfigMap", "hedgerow-system", "hedgerow"))
        question = "why", "secret/db", "-n", pair.there
        for told in (
            as_admin(own_cluster, *question, expect=1),
            as_user(own_cluster, pair.tenant, *question, expect=1),
        ):
            (broken,) = (line for line in told.stdout.splitlines() if "BROKEN" in line)
            assert reason in broken or f"{pair.home} is an excluded namespace" in broken
            assert not [line for line in told.stdout.splitlines() if "ok" in line and "includes" in line]
