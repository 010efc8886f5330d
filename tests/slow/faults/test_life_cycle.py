"""Promise 10 through the life of an install, with real helm. The tests run in order on one lab."""

import shutil

import pytest

from hedgerow.api.generate import CHART
from hedgerow.lab.lab import EVERYTHING_ON, NAMESPACE
from tests.slow.faults.estate import Estate
from tests.support.api import User, eventually
from tests.support.argocd import install_argocd_crds
from tests.support.cluster import refusal, running_cluster
from tests.support.command import as_admin
from tests.support.replicas import two_replicas

pytestmark = pytest.mark.timeout(600)


def pytest_generate_tests(metafunc):
    if "features" in metafunc.fixturenames:
        singly = [[each] for each in EVERYTHING_ON] if metafunc.config.getoption("--all-faults") else []
        metafunc.parametrize("features", [list(EVERYTHING_ON), *singly], ids="+".join)


@pytest.fixture(scope="module")
def estate(own_cluster, upstream):
    install_argocd_crds(own_cluster, upstream)
    return Estate(own_cluster)


@pytest.fixture
def intact(estate):
    """Nothing is deleted or made anew, and afterwards every feature works."""
    before = estate.uids()
    yield
    estate.require_working()
    assert estate.uids() == before


def test_a_killed_leader_is_replaced_and_admission_never_stops(own_cluster, estate, intact):
    pair = estate.pair

    def is_admitted_and_checked():
        spec = {"name": "db", "to": {"all": True}}
        assert pair.owner.dry_run("Export", pair.home, "x", spec=spec)
        return "may not" in refusal(lambda: estate.intern.dry_run("Export", pair.home, "x", spec=spec))

    with two_replicas(own_cluster) as (leader, _):
        assert is_admitted_and_checked()
        leader.stop()
        pair.owner.rotate(pair.home, "db", password="after the kill")
        answers = []
        eventually(
            lambda: (
                answers.append(refusal(is_admitted_and_checked) or is_admitted_and_checked())
                or pair.values() == {"password": "after the kill"}
            ),
            60,
        )
        assert set(answers) == {True}
        assert own_cluster.admin.get("Lease", NAMESPACE, "hedgerow")["spec"]["holderIdentity"] == "hedgerow-1"


@pytest.mark.all_faults
def test_its_token_is_replaced_without_a_restart(own_cluster, estate, intact):
    lab, admin = own_cluster.lab, own_cluster.admin
    admin.secret(NAMESPACE, "anchor")
    create = "kubectl", "create", "token", "hedgerow", "-n", NAMESPACE
    first = lab.admin.run(*create, "--bound-object-kind=Secret", "--bound-object-name=anchor").strip()
    lab.stop_operator()
    command = lab.operator_command()
    (lab.folder / "pod" / "token").write_text(first)
    lab.operator.start(*command)
    lab.start_operator()
    process, old = lab.operator.process().pid, User(lab, "old", token=first)
    (lab.folder / "pod" / "token").write_text(lab.admin.run(*create))
    admin.delete("Secret", NAMESPACE, "anchor")
    eventually(lambda: "Unauthorized" in refusal(lambda: old.list("Namespace", limit=1)))
    estate.require_working()
    assert lab.operator.process().pid == process


@pytest.mark.all_faults
def test_an_upgrade_upgrades_the_crds(own_cluster, estate, intact, tmp_path):
    lab, pair = own_cluster.lab, estate.pair
    older = shutil.copytree(CHART, tmp_path / "chart")
    definition = older / "definitions" / "exports.hedgerow.dev.yaml"
    definition.write_text(definition.read_text().replace("- Reference\n", "- Nothing\n"))
    lab.admin.run("helm", "upgrade", "hedgerow", older, "-n", NAMESPACE, "--reuse-values")

    def write():
        return pair.owner.dry_run("Export", pair.home, "x", spec={"name": "db", "mode": "Reference"})

    eventually(lambda: "Unsupported value" in refusal(write))
    lab.upgrade({})
    assert eventually(write)


def test_features_are_switched_off_and_on(own_cluster, estate, intact, features):
    before = estate.uids()
    own_cluster.lab.upgrade({feature: {"enabled": False} for feature in features})
    eventually(lambda: not estate.finalizers() & {f"hedgerow.dev/{feature}" for feature in features})
    assert estate.uids() == before
    own_cluster.lab.upgrade({})


def test_it_is_uninstalled_and_installed_again(own_cluster, estate, intact):
    lab, before = own_cluster.lab, estate.uids()
    lab.admin.run("helm", "uninstall", "hedgerow", "--namespace", NAMESPACE)
    lab.stop_operator()
    assert estate.finalizers() == {"hedgerow.dev/argocd", "hedgerow.dev/install"}
    eventually(lambda: as_admin(own_cluster, "release", "--yes"))  # as the chart's Job does
    assert (estate.uids(), estate.finalizers()) == (before, set())
    assert own_cluster.admin.names("ValidatingWebhookConfiguration") == set()
    eventually(lambda: estate.pair.tenant.delete("Secret", estate.pair.there, "db", dryRun="All"))
    lab.upgrade({})


def test_the_operator_may_mark_a_subnamespace_but_not_change_its_terms(own_cluster, estate):
    at, operator = ("SubNamespace", estate.family.root, estate.gone), own_cluster.operator()
    assert operator.get(*at)["metadata"]["annotations"]["hedgerow.dev/moved"] == "true"
    assert "not change" in refusal(lambda: operator.patch(*at, spec={"cascade": True}))


@pytest.mark.all_faults
def test_a_backup_is_restored_into_another_cluster(own_cluster, estate, upstream, tmp_path):
    backup, values = estate.objects(), {"restorers": ["restorer"]}
    with running_cluster(tmp_path, {**values, "observeOnly": True}) as other:
        install_argocd_crds(other, upstream)
        restorer = other.bind(other.user("restorer"), "cluster-admin")
        for body in backup:  # as Velero does: namespaces, built-in kinds, then custom ones; no UID and no status
            kept = ("name", "namespace", "labels", "annotations", "finalizers")
            restorer.post(
                {
                    **body,
                    "metadata": {key: body["metadata"][key] for key in kept if key in body["metadata"]},
                    "status": None,
                }
            )
        restored = estate.moved_to(other)
        before = restored.uids()
        with other.writes() as writes:
            other.lab.upgrade({"observeOnly": False})
            restored.require_working()
        assert restored.uids() == before and set(before) == set(estate.uids())
        assert [write for write in writes if write[0] in ("create", "delete") and write[1] != "events"] == []
        other.reason("SubNamespace", estate.family.root, estate.gone, "Moved")
        assert other.admin.get("Namespace", "", estate.gone) is None
        other.admin.delete("ScopedInstall", estate.apps.here, "app")
        other.gone("ConfigMap", estate.apps.here, "settings")
