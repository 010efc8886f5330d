"""Today's chart and operator, rolled out over what format 1 stored. The tests run in order on one lab."""

import json
from dataclasses import dataclass

import pytest
import yaml

from hedgerow.api.generate import CHART
from hedgerow.lab.lab import NAMESPACE
from tests.support.api import eventually
from tests.support.certificates import fixed_authority, text
from tests.support.cluster import author_condition, refusal
from tests.support.command import as_admin, as_user
from tests.support.family import await_line, is_leaving
from tests.upgrade import state, surface
from tests.upgrade.compare import lost, lost_output
from tests.upgrade.surface import V1, recorded

_HOUSEKEEPING = ("events", "validatingwebhookconfigurations", "mutatingwebhookconfigurations")


@dataclass
class Upgrade:
    stored: dict  # as recorded, with this lab's UIDs
    found: dict  # as today's operator found them
    audit_offset: int
    foretold: list  # by `hedgerow audit`, while the release was still installed


def upgrade_findings(cluster):
    report = json.loads(as_admin(cluster, "audit", "-o", "json", expect=1).stdout)
    return [each for each in report["findings"] if each["rule"] == "changed-by-upgrade"]


@pytest.fixture(scope="module")
def upgrade(own_cluster, upstream):
    objects, values = yaml.load_all((V1 / "objects.yaml").read_text(), yaml.CSafeLoader), recorded("values.json")
    state.install_other_crds(own_cluster, upstream)
    stored = state.load(own_cluster, V1 / "chart", values, list(objects), recorded("chart-uids.json"))
    foretold = upgrade_findings(own_cluster)
    state.upgrade_chart(own_cluster, CHART, values)
    eventually(lambda: "NewReplicaSetAvailable" in str(own_cluster.admin.get("Deployment", "apps", "app")))
    eventually(lambda: all(each["status"].get("used") for each in own_cluster.admin.list("ResourceQuota")))
    result = Upgrade(stored, state.read(own_cluster), (own_cluster.lab.folder / "audit.log").stat().st_size, foretold)
    own_cluster.lab.start_operator()
    state.settle(own_cluster)
    return result


@pytest.fixture
def cluster(own_cluster, upgrade):
    return own_cluster


@pytest.fixture
def alice(cluster):
    return cluster.user("alice")


def writes(cluster, upgrade):
    """The operator's writes since the upgrade, also as an install's account, to all but its own objects and status."""
    found = set()
    log = (cluster.lab.folder / "audit.log").read_bytes()[upgrade.audit_offset :]
    for entry in map(json.loads, log.split(b"\n")[:-1]):
        target = entry["objectRef"]
        at = target["resource"], target.get("namespace", ""), target.get("name", "")
        is_own = target.get("apiGroup") == "hedgerow.dev" and entry["verb"] in ("update", "patch")
        is_upkeep = at[0] in _HOUSEKEEPING or at[1:] == (NAMESPACE, "hedgerow-webhook-tls") or "barrier" in at
        if not (is_own or is_upkeep or target.get("subresource") == "status" or "dryRun=" in entry["requestURI"]):
            found.add((entry["verb"], *at))
    return found


def marks(body):
    """A mark that holds a JSON object may gain keys."""
    metadata = body["metadata"]
    annotations = {
        key: json.loads(value) if value.startswith("{") else value
        for key, value in metadata.get("annotations", {}).items()
    }
    return {**{key: metadata.get(key) for key in ("uid", "labels", "finalizers") if key in metadata}, **annotations}


def test_the_operator_finds_exactly_what_was_recorded(upgrade):
    def comparable(body):
        body = state.portable(body)
        managers = [each for each in body["metadata"]["managedFields"] if not each.get("subresource")]
        return {**body, "metadata": {**body["metadata"], "managedFields": sorted(managers, key=str)}}

    assert {at[0] for at in upgrade.stored} >= set(state.OWN_KINDS)
    for at, body in upgrade.stored.items():
        old, new = comparable(body), comparable(upgrade.found[at])
        assert new["metadata"] == old["metadata"], at
        assert list(lost(old, new)) == [], at  # today's CRDs may add defaults


def test_every_object_is_ready_or_in_the_state_that_it_was_left_in(cluster, upgrade):
    expected = {at: state.ready(body) for at, body in upgrade.stored.items() if at[0] in state.OWN_KINDS}

    def agrees():
        assert {at: state.ready(body) for at, body in state.read(cluster, state.OWN_KINDS).items()} == expected
        return True

    assert eventually(agrees)


def test_the_audit_foretells_only_what_changes_and_only_before_the_upgrade(cluster, upgrade):
    assert [(each["severity"], each["object"]["name"]) for each in upgrade.foretold] == [("low", "shop-moved")]
    assert upgrade_findings(cluster) == []


def test_a_consent_without_a_recorded_author_is_unknown_until_it_is_renewed(cluster, alice):
    assert author_condition(cluster, "Export", "vault", "api", "Unknown")["reason"] == "NotChecked"
    as_user(cluster, alice, "renew", "export/api", "-n", "vault")
    author_condition(cluster, "Export", "vault", "api", "True")


def test_every_plan_keeps_its_digest(cluster, upgrade):
    def digests(objects):
        statuses = {at: body["status"] for at, body in objects.items() if at[0] == "ScopedInstall"}
        return {at: (each["plan"]["digest"], each.get("appliedDigest")) for at, each in statuses.items()}

    now = digests(state.read(cluster, ["ScopedInstall"]))
    assert now == digests(upgrade.stored)
    for approval in cluster.admin.list("Approval"):
        at = "ScopedInstall", approval["metadata"]["namespace"], approval["spec"]["install"]
        assert approval["spec"]["planDigest"] == now[at][0]


@pytest.mark.parametrize("line", recorded("output-cluster.json"))
def test_a_command_on_the_cluster_prints_what_it_did(cluster, line):
    printed = surface.output(line, V1, cluster.lab.admin.kubeconfig)
    assert list(lost_output(recorded("output-cluster.json")[line], printed)) == []


def test_nothing_is_created_rewritten_or_deleted(cluster, upgrade):
    state.settle(cluster)
    assert writes(cluster, upgrade) == set()
    now = state.read(cluster)

    def versions(objects):
        others = (objects[at] for at in upgrade.stored if at[0] not in state.OWN_KINDS)
        return {state.address(each): (each["metadata"]["uid"], each["metadata"]["resourceVersion"]) for each in others}

    assert versions(now) == versions(upgrade.found)


def test_hedgerows_own_objects_keep_their_marks(cluster, upgrade):
    now = state.read(cluster, state.OWN_KINDS)
    own = {at: body for at, body in upgrade.stored.items() if at[0] in state.OWN_KINDS}
    assert [(at, each) for at, body in own.items() for each in lost(marks(body), marks(now[at]))] == []


def test_a_rotation_arrives_and_a_withdrawal_deletes(cluster, upgrade, alice):
    alice.rotate("vault", "db", password="second")
    alice.delete("Export", "vault", "withdrawn")
    eventually(lambda: alice.values("web", "db") == {"password": "second"})
    cluster.gone("Secret", "web", "withdrawn")
    expected = {("secrets", "web", "db"), ("secrets", "web", "withdrawn")}
    assert eventually(lambda: {each[1:] for each in writes(cluster, upgrade)} == expected)


def test_a_bundle_follows_its_source_and_still_retains_what_was_removed(alice):
    alice.rotate("web", "root", **{"ca.crt": text(fixed_authority("Latest"))})
    eventually(lambda: text(fixed_authority("Latest")) in alice.get("ConfigMap", "web", "ca")["data"]["ca.crt"])
    bundle = alice.get("ConfigMap", "web", "ca")["data"]["ca.crt"]
    assert [name for name in ("Old", "New", "Own", "Next") if text(fixed_authority(name)) not in bundle] == []


def test_deleting_a_subnamespace_does_what_its_bond_says(cluster, alice):
    for name in ("shop-tmp", "shop-kept", "shop-moved", "legacy"):
        alice.delete("SubNamespace", "shop", name)
    eventually(lambda: is_leaving(cluster, "shop-tmp"))
    state.settle(cluster)
    assert [name for name in ("shop-kept", "shop-moved", "legacy") if is_leaving(cluster, name)] == []
    await_line(cluster, "shop-moved", "shop-dev", "shop")


def test_an_unspent_handover_acts_and_argo_cd_follows_but_never_lists_a_retired_name(cluster, alice):
    def sources():
        return cluster.admin.get("AppProject", "argocd", "shop")["spec"]["sourceNamespaces"]

    alice.create("SubNamespace", "shop", "spare", spec={})
    await_line(cluster, "spare", "shop")
    eventually(lambda: "spare" in sources())
    assert "elsewhere" in sources() and "retired" not in sources()


def test_an_unspent_approval_acts(cluster, alice):
    assert alice.get("ConfigMap", "apps", "held") is None
    cluster.user("bob").delete("Approval", "apps", "held-deny")
    cluster.reason("ScopedInstall", "apps", "held", "Installed")
    assert alice.get("ConfigMap", "apps", "held")["data"] == {"a": "b"}


def test_drift_is_repaired_without_a_new_approval(cluster, alice):
    alice.patch("ConfigMap", "apps", "settings", data={"a": "drift"})
    assert eventually(lambda: alice.get("ConfigMap", "apps", "settings")["data"] == {"a": "b"})
    cluster.reason("ScopedInstall", "apps", "app", "Installed")


def test_uninstalling_prunes_the_inventory(cluster, upgrade, alice):
    installed = [at for at, body in upgrade.stored.items() if marks(body).get("hedgerow.dev/install") == "apps/app"]
    alice.delete("ScopedInstall", "apps", "app")
    cluster.gone("ScopedInstall", "apps", "app")
    assert len(installed) == 6 and [at for at in installed if cluster.admin.get(*at)] == []


def test_a_reference_still_needs_its_export(cluster):
    def refer_to(name):
        spec = {"secretRef": {"namespace": "vault", "name": name}}
        return refusal(lambda: cluster.admin.dry_run("Widget", "web", "new", spec=spec))

    assert "Export" in eventually(lambda: refer_to("db"))
    assert refer_to("referred") == ""


def test_every_webhook_route_is_still_there(cluster):
    assert list(lost(recorded("routes.json"), surface.routes(cluster))) == []


def test_every_metric_keeps_its_labels_and_every_queue_its_name(cluster, alice):
    alice.rotate("vault", "api", password="second")  # the counter of writes appears with the first
    eventually(lambda: cluster.metric("hedgerow_copy_writes_total"))
    assert list(lost(recorded("metrics.json"), surface.metrics(cluster))) == []
