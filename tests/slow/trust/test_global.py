"""Cluster-wide bundles under other settings."""

from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES
from tests.support.api import eventually
from tests.support.certificates import A, B, C, canonical, text
from tests.support.cluster import refusal
from tests.support.doctor import checks


def test_status_says_when_cluster_trust_bundles_are_not_served_and_recovers(own_cluster):
    admin, here, api = own_cluster.admin, own_cluster.namespace(), own_cluster.lab.control_plane.api
    serving = api.process().cmdline()

    def restart(command):
        api.stop(grace_seconds=0)
        api.start(command, {})
        eventually(lambda: not refusal(lambda: admin.dry_run("GlobalBundle", "", "x", spec=reading)), 60, OSError)

    def published(name):
        return admin.get("ConfigMap", here, name)["data"]["k"]

    reading = {"sources": [{"clusterTrustBundle": {"name": "theirs"}, "optional": True}, {"inLine": text(B)}]}
    target = {"configMap": {"key": "k"}}
    admin.create("ClusterTrustBundle", "", "theirs", spec={"trustBundle": text(A)})
    admin.create("GlobalBundle", "", "reads", spec={**reading, "target": target})
    admin.create(
        "GlobalBundle",
        "",
        "writes",
        spec={"sources": [{"inLine": text(A)}], "target": {**target, "clusterTrustBundle": {}}},
    )
    for name in ("reads", "writes"):
        own_cluster.reason("GlobalBundle", "", name, "Placed")
    restart([each for each in serving if not each.startswith(("--feature-gates", "--runtime-config"))])
    admin.patch("GlobalBundle", "", "writes", spec={"sources": [{"inLine": text(C)}]})
    assert "does not serve ClusterTrustBundles" in admin.warnings
    for name in ("reads", "writes"):
        assert "feature gate" in own_cluster.reason("GlobalBundle", "", name, "Unsupported")["ready"]["message"]
    assert (published("reads"), published("writes")) == (canonical(A, B), text(C))
    assert checks(own_cluster, expect=1)["cluster-trust-bundles"]["result"] == "warning"  # its metrics are open
    restart(serving)
    for name in ("reads", "writes"):
        own_cluster.reason("GlobalBundle", "", name, "Placed")
    assert admin.get("ClusterTrustBundle", "", "writes")["spec"]["trustBundle"] == text(C)


def test_without_secret_targets_no_secret_is_written_or_deleted(own_cluster):
    admin, here = own_cluster.admin, own_cluster.namespace()
    spec = {"sources": [{"inLine": text(A)}], "target": {"secret": {"key": "k"}}}
    admin.create("NamespacedBundle", here, "ca", spec=spec)
    own_cluster.reason("NamespacedBundle", here, "ca", "Placed")
    own_cluster.lab.upgrade(
        {"sharing": {"enabled": False}, "trust": {"secretTargets": False, "clusterTrustBundles": {"targets": False}}}
    )
    own_cluster.reason("NamespacedBundle", here, "ca", "Forbidden")
    assert admin.values(here, "ca") == {"k": text(A)}
    assert "trust.secretTargets" in refusal(lambda: admin.create("NamespacedBundle", here, "new", spec=spec))
    assert not own_cluster.operator().can("create", "secrets", here)
    assert not own_cluster.operator().can("create", CLUSTER_TRUST_BUNDLES)
