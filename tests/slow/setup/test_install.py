"""`hedgerow install` and `uninstall`, as far as no Pod is needed. tests/node has the rest."""

import json
from functools import partial
from pathlib import Path

import pytest
import yaml

from hedgerow.lab.binaries import find_programs
from hedgerow.lab.lab import NAMESPACE
from tests.support.command import as_admin, as_user, hedgerow
from tests.support.docs import undocumented_keys
from tests.support.exchange import await_holders
from tests.support.pair import Pair

DIGEST = f"sha256:{'a' * 64}"


@pytest.fixture
def printed(monkeypatch):
    monkeypatch.setenv("PATH", str(find_programs()["helm"].parent), prepend=":")

    def run(*flags):
        text = hedgerow("install", "--dry-run", *flags).stdout
        return {(each["kind"], each["metadata"]["name"]): each for each in yaml.safe_load_all(text)}

    return run


def features_on(manifests):
    settings = json.loads(manifests["ConfigMap", "hedgerow"]["data"]["settings.json"])
    return {name for name, each in settings.items() if isinstance(each, dict) and each.get("enabled")}


def test_a_dry_run_needs_no_cluster_and_prints_the_namespace_and_crds_but_no_hook(printed):
    manifests = printed("--features", "Sharing, tree", "-n", "platform")
    assert {("Namespace", "platform"), ("CustomResourceDefinition", "exports.hedgerow.dev")} <= set(manifests)
    assert "Job" not in {kind for kind, _ in manifests}
    assert features_on(manifests) == {"sharing", "tree"}


@pytest.mark.parametrize("image", ["registry.example:5000/a/b:1.2", f"registry.example/b:1@{DIGEST}"])
def test_the_image_is_the_one_that_was_named(printed, image):
    assert (
        printed("--image", image)["Deployment", "hedgerow"]["spec"]["template"]["spec"]["containers"][0]["image"]
        == image
    )


@pytest.mark.usefixtures("printed")
def test_a_dry_run_warns_if_no_image_is_named():
    assert "name it with --image" in hedgerow("install", "--dry-run").stderr


def test_a_values_file_as_windows_saves_it_counts_and_flags_win_over_it(printed, tmp_path):
    (path := tmp_path / 'my, "values".yaml').write_bytes(b"\xef\xbb\xbfreplicas: 3\r\ntrust:\r\n  enabled: true\r\n")
    assert features_on(printed("-f", path)) == {"trust"}
    manifests = printed("-f", path, "--features=tree", "--set=logLevel=debug")
    assert (features_on(manifests), manifests["Deployment", "hedgerow"]["spec"]["replicas"]) == ({"tree"}, 3)
    assert "--log-level=debug" in str(manifests["Deployment", "hedgerow"])


@pytest.mark.parametrize(
    ("flag", "code", "words"),
    [
        ("--features=shareing", 2, "There is no feature shareing"),
        ("--image=a,replicas=0", 2, "is not an image"),
        ("--set=replica=1", 1, "replica"),
        ("--set=networkPolicy.enabled=true", 1, "networkPolicy.apiServer is empty"),
        ("--set=webhook.clientCA=x", 1, "needs webhook.clientNames"),
    ],
)
@pytest.mark.usefixtures("printed")
def test_bad_choices_are_named(flag, code, words):
    assert words in hedgerow("install", "--dry-run", flag, expect=code).stderr


def test_the_network_policy_admits_each_peer_to_its_own_port_alone(printed, tmp_path):
    control_plane, scraper = {"ipBlock": {"cidr": "172.16.0.0/28"}}, {"podSelector": {}}
    values = {"networkPolicy": {"enabled": True, "apiServer": [control_plane], "scrapers": [scraper]}}
    (tmp_path / "values.json").write_text(json.dumps(values))
    assert printed("-f", tmp_path / "values.json")["NetworkPolicy", "hedgerow"]["spec"]["ingress"] == [
        {"ports": [{"port": "webhook"}], "from": [control_plane]},
        {"ports": [{"port": "metrics-auth"}], "from": [scraper]},
    ]


def revision(cluster):
    return json.loads(cluster.lab.admin.run("helm", "status", "hedgerow", "-n", NAMESPACE, "-ojson"))["version"]


def test_the_checks_stop_an_install_before_anything_is_changed(own_cluster):
    before = revision(own_cluster)
    assert "Run this as a cluster admin" in as_user(own_cluster, own_cluster.team()[1], "install", expect=1).stderr
    assert f"Pass -n {NAMESPACE}" in as_admin(own_cluster, "install", "-n", "second", expect=1).stderr
    assert "name it with --image" in as_admin(own_cluster, "install", "--reset-values", expect=1).stderr
    assert "(server dry run)" in as_admin(own_cluster, "install", "--dry-run=server").stdout
    assert revision(own_cluster) == before and own_cluster.admin.get("Namespace", "", "second") is None


def test_a_release_that_helm_made_is_upgraded_and_keeps_its_values(own_cluster):
    before = revision(own_cluster)
    result = as_admin(own_cluster, "install", "--set=logLevel=debug", "-o", "json")
    values = json.loads(own_cluster.lab.admin.run("helm", "get", "values", "hedgerow", "-n", NAMESPACE, "-ojson"))
    assert (revision(own_cluster), values["logLevel"], values["tree"]["enabled"]) == (before + 1, "debug", True)
    assert undocumented_keys("install", result.stdout) == set()
    assert 'logLevel: "info" -> "debug"' in result.stderr


def test_install_names_the_deputies_and_asks_before_it_turns_off_what_is_in_use(own_cluster):
    argo = own_cluster.bind(own_cluster.user("system:serviceaccount:argocd:controller"), "cluster-admin")
    pair, before = Pair(own_cluster), revision(own_cluster)
    pair.export()
    said = as_admin(own_cluster, "install", "--features=trust", expect=2).stderr
    assert "This turns off sharing.enabled" in said and "1 Export" in said and argo.name in said
    assert revision(own_cluster) == before
    pair.owner.delete("Export", pair.home, "db")


def test_uninstall_shows_what_stays_asks_first_and_can_be_repeated(own_cluster):
    pair = Pair(own_cluster)
    pair.share()
    await_holders(pair.owner, pair.home, [(pair.there, pair.owner.name, None)])
    own_cluster.idle()  # for the Leases of names
    shown = json.loads(as_admin(own_cluster, "uninstall", "--dry-run", "-o", "json").stdout)
    assert shown["stays"].items() >= {"copies of secrets": 1, "Export objects": 1}.items() and not shown["uninstalled"]
    assert shown["goes"].items() >= {"Deployment": 1, "Lease": 1, "Secret": 1}.items()
    assert "repeat this with --yes" in as_admin(own_cluster, "uninstall", expect=2).stderr
    assert f"Pass -n {NAMESPACE}" in as_admin(own_cluster, "uninstall", "-n", "default", "--yes", expect=1).stderr
    assert "(server dry run)" in as_admin(own_cluster, "uninstall", "--dry-run=server").stdout
    assert own_cluster.admin.get("Deployment", NAMESPACE, "hedgerow")
    own_cluster.lab.stop_operator()
    for _ in range(2):
        as_admin(own_cluster, "uninstall", "--yes")
    left = own_cluster.admin.names("Secret", NAMESPACE) | own_cluster.admin.names("Lease", NAMESPACE)
    assert f"name.{pair.home}" in left and all(name.startswith(("name.", "history.")) for name in left)
    assert shown["stays"]["Leases of names"] == sum(name.startswith("name.") for name in left)
    assert shown["stays"]["Leases of history"]
    assert own_cluster.admin.names("ValidatingAdmissionPolicy") == set()
    assert pair.values() == {"password": "first"} and own_cluster.admin.get("Export", pair.home, "db")


def test_an_upgrade_from_the_first_release_warns_and_does_not_keep_its_image(own_cluster):
    helm, first = partial(own_cluster.lab.admin.run, "helm"), Path(__file__).parents[1] / "upgrade" / "v1" / "chart"
    helm("install", "hedgerow", first, "-n", NAMESPACE, "--set=image.repository=registry.example/h,image.tag=0.1.0")
    said = as_admin(own_cluster, "install", expect=1).stderr
    assert "This upgrades 0.1.0" in said and "still name the image of 0.1.0" in said
    said = as_admin(own_cluster, "install", "--image=registry.example/h:new", "--timeout=1s", expect=1).stderr
    assert "Upgrading the Helm release hedgerow" in said and "0 of 2 Pods are ready" in said
    helm("uninstall", "hedgerow", "-n", NAMESPACE, "--no-hooks")


def test_what_a_dry_run_prints_can_be_applied_and_is_then_left_to_whoever_applied_it(own_cluster):
    manifests = as_admin(own_cluster, "install", "--dry-run", "--features=all").stdout
    own_cluster.lab.admin.run("kubectl", "apply", "--server-side", "--force-conflicts", "-f-", stdin=manifests)
    assert "not by Helm" in as_admin(own_cluster, "install", expect=1).stderr
