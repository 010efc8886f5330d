"""Today's chart and operator, rolled out over what a release stored. The tests run in order, on one lab for each."""

import json
from dataclasses import dataclass

import pytest
import yaml

from hedgerow.api.generate import CHART
from hedgerow.lab.lab import NAMESPACE
from tests.slow.upgrade import state, surface
from tests.slow.upgrade.compare import lost, lost_output
from tests.slow.upgrade.surface import RELEASES, V1, V2, recorded
from tests.support.api import eventually
from tests.support.budgets import await_use, run_pod
from tests.support.certificates import fixed_authority, text
from tests.support.cluster import author_condition, refusal, running_cluster
from tests.support.command import as_admin, as_user
from tests.support.family import DEPTH, await_line, is_leaving

_HOUSEKEEPING = ("events", "validatingwebhookconfigurations", "mutatingwebhookconfigurations")
_BUDGET = "hedgerow-budget"  # these ResourceQuotas gain a share, and are counted again
_FROZEN = [("Export", "vault", "left"), ("Import", "web", "left")]


@dataclass
class Upgrade:
    release: object
    cluster: object
    stored: dict  # as recorded, with this lab's UIDs
    found: dict  # as today's operator found them
    audit_offset: int
    foretold: list  # by `hedgerow audit`, while the release was still installed


def upgrade_findings(cluster):
    report = json.loads(as_admin(cluster, "audit", "-o", "json", expect=1).stdout)
    return [finding for finding in report["findings"] if finding["rule"] == "changed-by-upgrade"]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda each: each.name)
def upgrade(request, tmp_path_factory, upstream):
    release = request.param
    objects, values = (
        yaml.load_all((release / "objects.yaml").read_text(), yaml.CSafeLoader),
        recorded(release, "values.json"),
    )
    with running_cluster(tmp_path_factory.mktemp(release.name), in_order=True) as cluster:
        state.install_other_crds(cluster, upstream)
        stored = state.load(cluster, release / "chart", values, list(objects), recorded(release, "chart-uids.json"))
        foretold = upgrade_findings(cluster)
        state.upgrade_chart(cluster, CHART, values)
        eventually(lambda: "NewReplicaSetAvailable" in str(cluster.admin.get("Deployment", "apps", "app")))
        eventually(lambda: all(each["status"].get("used") for each in cluster.admin.list("ResourceQuota")))
        found, offset = state.read(cluster), (cluster.lab.folder / "audit.log").stat().st_size
        cluster.lab.start_operator()
        state.settle(cluster)
        yield Upgrade(release, cluster, stored, found, offset, foretold)


@pytest.fixture
def cluster(upgrade):
    return upgrade.cluster


@pytest.fixture
def since_v2(upgrade):
    if upgrade.release == V1:
        pytest.skip("format 1 did not store this")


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
        is_upkeep = (
            at[0] in _HOUSEKEEPING
            or at[2].startswith(_BUDGET)
            or at[1:] == (NAMESPACE, "hedgerow-webhook-tls")
            or "barrier" in at
        )
        if not (is_own or is_upkeep or target.get("subresource") == "status" or "dryRun=" in entry["requestURI"]):
            found.add((entry["verb"], *at))
    return found


def migration_writes(upgrade):
    """Format 1 stored no revision, so each install's first is stored now, once. Each root is given its identity."""
    installs = ("apps", "app"), ("web", "greeter"), ("web", "manual")
    stored = {("patch", "secrets", namespace, f"hedgerow.{name}.0") for namespace, name in installs}
    identified = {("patch", "namespaces", name, name) for name in roots(upgrade)}
    return identified | stored if upgrade.release == V1 else identified


def roots(upgrade):
    labels = {at[2]: body["metadata"]["labels"] for at, body in upgrade.stored.items() if at[0] == "Namespace"}
    return {name for name, own in labels.items() if name + DEPTH in own and "hedgerow.dev/parent" not in own}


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
        managers = [field for field in body["metadata"]["managedFields"] if not field.get("subresource")]
        return {**body, "metadata": {**body["metadata"], "managedFields": sorted(managers, key=str)}}

    assert {at[0] for at in upgrade.stored} >= set(state.OWN_KINDS) - {"TreeQuota" if upgrade.release == V1 else ""}
    for at, body in upgrade.stored.items():
        old, new = comparable(body), comparable(upgrade.found[at])
        assert new["metadata"] == old["metadata"], at
        assert list(lost(old, new)) == [], at  # today's CRDs may add defaults


def test_every_object_is_ready_or_in_the_state_that_it_was_left_in(cluster, upgrade):
    expected = {at: state.ready(body) for at, body in upgrade.stored.items() if at[0] in state.OWN_KINDS}

    expected |= {at: ("False", "Frozen") for at in _FROZEN if at in expected}

    def agrees():
        assert {at: state.ready(body) for at, body in state.read(cluster, state.OWN_KINDS).items()} == expected
        return True

    assert eventually(agrees)


def test_the_audit_foretells_only_what_changes_and_only_before_the_upgrade(cluster, upgrade):
    foretold = {(each["object"]["resource"].partition(".")[0], each["severity"]) for each in upgrade.foretold}
    of_v2 = {("exports", "high"), ("clusterrolebindings", "medium"), ("namespaces", "medium")}
    assert foretold == {("deployments", "low"), *(of_v2 if upgrade.release == V2 else ())}
    assert upgrade_findings(cluster) == []


def test_a_consent_without_a_recorded_author_is_unknown_until_it_is_renewed(cluster, upgrade, alice):
    author_condition(cluster, "Export", "vault", "api", "Unknown" if upgrade.release == V1 else "True")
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


def test_each_command_on_the_cluster_prints_what_it_did(cluster, upgrade):
    for line, before in recorded(upgrade.release, "output-cluster.json").items():
        assert list(lost_output(before, surface.output(line, upgrade.release, cluster.lab.admin.kubeconfig))) == [], (
            line
        )


def test_nothing_is_created_rewritten_or_deleted(cluster, upgrade):
    state.settle(cluster)
    assert writes(cluster, upgrade) == migration_writes(upgrade)
    now, identified = state.read(cluster), [("Namespace", "", name) for name in roots(upgrade)]
    for at in identified:
        old = upgrade.found[at]
        assert marks(now[at]) == marks(old) | {"hedgerow.dev/identity": old["metadata"]["uid"]}

    def versions(objects):
        untouched = (at for at in upgrade.stored if at not in identified)
        others = (objects[at] for at in untouched if at[0] not in state.OWN_KINDS and _BUDGET not in at[2])
        return {
            state.address(other): (other["metadata"]["uid"], other["metadata"]["resourceVersion"]) for other in others
        }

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
    assert eventually(lambda: {write[1:] for write in writes(cluster, upgrade) - migration_writes(upgrade)} == expected)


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


def test_an_unspent_approval_counts_as_one_of_two(cluster, alice):
    assert alice.get("ConfigMap", "apps", "held") is None
    cluster.user("bob").delete("Approval", "apps", "held-deny")
    eventually(lambda: "other than bob" in str(cluster.reason("ScopedInstall", "apps", "held", "AwaitingApproval")))
    digest = alice.get("ScopedInstall", "apps", "held")["status"]["plan"]["digest"]
    as_user(cluster, alice, "approve", "held", "-n", "apps", "--digest", digest)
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
    installed = [at for at in installed if not at[2].startswith("hedgerow.")]  # its history goes by the collector
    assert len(installed) == 6 and [at for at in installed if cluster.admin.get(*at)] == []


def test_a_reference_still_needs_its_export(cluster):
    def refer_to(name):
        spec = {"secretRef": {"namespace": "vault", "name": name}}
        return refusal(lambda: cluster.admin.dry_run("Widget", "web", "new", spec=spec))

    assert "Export" in eventually(lambda: refer_to("db"))
    assert refer_to("referred") == ""


def test_a_budget_holds_and_each_namespace_gets_a_share_for_what_it_had(cluster, alice, since_v2):
    quotas = [cluster.admin.get("ResourceQuota", each, _BUDGET) for each in ("games", "games-pr")]
    assert [quota["metadata"]["annotations"]["hedgerow.dev/share"] for quota in quotas] == ["pods=1"] * 2
    assert [bool(run_pod(alice, each)) for each in ("games", "games-pr", "games")] == [False, False, True]
    await_use(cluster, "games", {"pods": "4"})


def test_a_stored_revision_is_rolled_back_to(cluster, alice, since_v2):
    as_user(cluster, alice, "rollback", "store", "-n", "web")
    eventually(lambda: alice.get("ConfigMap", "web", "store")["data"] == {"word": "one"})


def test_a_team_is_labelled_by_running_its_command_again_and_gains_no_new_default(cluster, since_v2):
    as_admin(cluster, "team", "create", "games", "--owner=user:alice")
    eventually(lambda: cluster.labels("games-pr").get("hedgerow.dev/team") == "games")
    assert "pod-security.kubernetes.io/enforce" not in cluster.labels("games")
    assert "DoesNotExist" not in str(cluster.admin.get("NetworkPolicy", "games", "isolation")["spec"])


def test_every_metric_keeps_its_labels_and_every_queue_its_name(cluster, upgrade, alice):
    alice.rotate("vault", "api", password="second")  # the counter of writes appears with the first
    eventually(lambda: cluster.metric("hedgerow_copy_writes_total"))
    assert list(lost(recorded(upgrade.release, "metrics.json"), surface.metrics(cluster))) == []


def test_what_a_departed_author_shared_stays_and_follows_again_once_it_is_renewed(cluster, alice, since_v2):
    alice.rotate("vault", "left", password="second")
    state.settle(cluster)
    assert alice.values("web", "left") == {"password": "first"}
    as_user(cluster, alice, "renew", "export/left", "-n", "vault")
    eventually(lambda: alice.values("web", "left") == {"password": "second"})
