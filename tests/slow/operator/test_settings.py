"""Changing the chart's values, and leaving, destroy nothing."""

from functools import partial

import pytest

from hedgerow.lab.lab import EVERYTHING_ON
from tests.support.api import eventually
from tests.support.cluster import refusal
from tests.support.pair import Pair
from tests.support.widgets import WIDGETS, install_widgets
from tests.support.workloads import await_unmarked, restarts, workload


@pytest.fixture
def pair(own_cluster):
    return Pair(own_cluster)


def test_with_sharing_off_the_operator_holds_no_secret_and_copies_stay(own_cluster, pair):
    copy = pair.share()
    own_cluster.lab.upgrade({feature: {"enabled": False} for feature in EVERYTHING_ON})
    assert not own_cluster.operator().can("get", "secrets", pair.home)
    assert not pair.owner.can("create", "exports.hedgerow.dev", pair.home)
    assert "turned off" in refusal(lambda: own_cluster.admin.create("Export", pair.home, "x", spec={"name": "x"}))
    own_cluster.lab.upgrade({})
    own_cluster.idle()
    assert pair.copy() == copy


def test_a_dropped_resource_keeps_its_copies_and_a_new_one_is_served_as_its_crd_comes_and_goes(own_cluster, pair):
    admin, copy = own_cluster.admin, pair.share()
    own_cluster.lab.upgrade({"sharing": {"resources": ["configmaps", WIDGETS]}})
    assert pair.imported("Forbidden")["stalled"]
    assert pair.copy() == copy
    spec = {"resource": WIDGETS, "name": "w", "to": {"all": True}}
    assert "Is its CRD installed?" in refusal(lambda: admin.create("Export", pair.home, "w", spec=spec))
    for size in (1, 2):
        install_widgets(admin)
        admin.create("Widget", pair.home, "w", spec={"size": size}, status={"mine": True})
        if size == 1:
            eventually(lambda: admin.create("Export", pair.home, "w", spec=spec))
            admin.create("Import", pair.there, "w", spec={"from": pair.home, "resource": WIDGETS})
        widget = eventually(lambda: admin.get("Widget", pair.there, "w"))
        assert (widget["spec"], "status" in widget) == ({"size": size}, False)
        admin.delete("CustomResourceDefinition", "", WIDGETS)
        own_cluster.gone("CustomResourceDefinition", "", WIDGETS)
        own_cluster.reason("Export", pair.home, "w", "SourceNotFound")
    own_cluster.lab.upgrade({})


def test_where_accounts_and_workloads_are_copied_too_a_receivers_own_are_edited_and_copies_are_not(own_cluster, pair):
    own_cluster.lab.upgrade({"sharing": {"resources": ["secrets", "serviceaccounts", "deployments.apps"]}})
    owner, tenant, here = pair.owner, pair.tenant, pair.there
    owner.secret(pair.home, "db", {".dockerconfigjson": "{}"}, type="kubernetes.io/dockerconfigjson")
    owner.create("ServiceAccount", pair.home, "runner")
    owner.post(workload("Deployment", pair.home, "agent", replicas=0))
    tenant.post(workload("Deployment", here, "web", replicas=0))
    for name, resource in (("runner", "serviceaccounts"), ("agent", "deployments.apps")):
        pair.export(name, resource=resource)
        pair.accept(name, resource=resource)
        pair.imported("Placed", name)
    pair.export()
    pair.accept(restartWorkloads=True, imagePullSecretFor=["runner", "default"])
    pair.imported("Forbidden")
    eventually(lambda: tenant.get("ServiceAccount", here, "default").get("imagePullSecrets"))
    owner.rotate(pair.home, "db", **{".dockerconfigjson": '{"auths": {}}'})
    eventually(lambda: restarts(own_cluster, here, "web") == 1)
    await_unmarked(own_cluster, here)
    assert restarts(own_cluster, here, "agent") == 0
    assert "imagePullSecrets" not in tenant.get("ServiceAccount", here, "runner")
    owner.patch("Deployment", pair.home, "agent", spec={"minReadySeconds": 3})
    eventually(lambda: tenant.get("Deployment", here, "agent")["spec"].get("minReadySeconds") == 3)
    token, as_copy = own_cluster.operator(), {"labels": {"hedgerow.dev/managed": "sharing"}}
    for kind, name, change in (
        ("Deployment", "web", {"spec": {"replicas": 1}}),
        ("ServiceAccount", "default", {"automountServiceAccountToken": True}),
    ):
        for patch in (change, {**change, "metadata": as_copy}):
            assert "Hedgerow may" in refusal(partial(token.patch, kind, here, name, **patch))


def test_a_label_that_is_no_longer_protected_grants_nothing_new_and_takes_nothing_away(own_cluster, pair):
    own_cluster.lab.upgrade({"protectedLabels": ["tier"]})
    own_cluster.admin.label(pair.there, {"tier": "gold"})
    pair.share(to={"selector": {"matchLabels": {"tier": "gold"}}})
    own_cluster.lab.upgrade({})
    assert "protectedLabels" in pair.exported("Forbidden")["ready"]["message"]
    there, intruder = own_cluster.team(labels={"tier": "gold"})
    intruder.create("Import", there, "db", spec={"from": pair.home})
    own_cluster.reason("Import", there, "db", "Forbidden")
    assert (intruder.names("Secret", there), pair.values()) == (set(), {"password": "first"})


def test_the_most_protected_labels_can_all_be_changed_in_one_request(own_cluster):
    keys = [f"example.com/key{number}" for number in range(24)]
    awkward = 'it\'s "quoted" \\ <and> 🌳'
    own_cluster.lab.upgrade({"protectedLabels": keys, "restorers": [awkward], "deputies": [{"user": awkward}]})
    there, user = own_cluster.team(role="cluster-admin")
    assert "protected label" in refusal(lambda: user.label(there, {keys[-1]: "x"}))
    own_cluster.bind(user, "cluster-admin")
    assert user.label(there, dict.fromkeys(keys, "x"))
    own_cluster.lab.upgrade({})


def test_observe_only_writes_only_status_and_guards_warn(own_cluster, pair):
    pair.share()
    own_cluster.lab.upgrade({"observeOnly": True})
    with own_cluster.writes(pair.home, pair.there) as writes:
        pair.owner.secret(pair.home, "new")
        pair.export("new")
        pair.accept("new")
        assert "would create" in pair.imported("ObserveOnly", "new")["ready"]["message"]
        pair.owner.delete("Export", pair.home, "db")
        pair.tenant.rotate(pair.there, "db", password="x")
        assert "read-only copy" in pair.tenant.warnings
    assert {resource for _, resource, _ in writes} == {"imports/status", "exports/status"}
    own_cluster.lab.upgrade({})
    eventually(lambda: pair.tenant.names("Secret", pair.there) == {"new"})


def test_deleting_a_crd_deletes_no_copy_even_across_a_restart(own_cluster, pair):
    copy, lab = pair.share(), own_cluster.lab
    own_cluster.admin.delete("CustomResourceDefinition", "", "imports.hedgerow.dev")
    own_cluster.gone("CustomResourceDefinition", "", "imports.hedgerow.dev")
    eventually(lambda: own_cluster.metric("hedgerow_cache_synced", resource="imports.hedgerow.dev") == 0)
    with own_cluster.operator_stopped():
        assert pair.copy() == copy
    eventually(lambda: own_cluster.metric("hedgerow_queue_depth", queue="copies") == 0)
    assert pair.copy() == copy
    lab.upgrade({})
