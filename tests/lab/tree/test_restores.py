"""Namespaces that a cluster admin brings back from a backup, with no value set for that."""

from datetime import UTC, datetime

import pytest

from tests.support.api import path_of
from tests.support.cluster import backed_up, refusal, rule
from tests.support.family import DEPTH, await_line, is_leaving


@pytest.fixture(scope="module")
def operations(cluster):
    return cluster.bind(cluster.user(), "cluster-admin")


def test_a_namespace_that_never_used_hedgerow_can_be_replaced_and_restored(cluster, operations):
    name, tenant = cluster.team()
    await_line(cluster, name)
    saved, plain = backed_up(cluster, "Namespace", "", name), {"metadata": {"name": name}}
    cluster.grant(tenant, name, rule("get update patch", "namespaces", name))
    assert "only Hedgerow writes it" in refusal(lambda: tenant.label(name, {name + DEPTH: None}))
    assert "only Hedgerow writes it" in refusal(lambda: operations.label(name, {f"another{DEPTH}": "1"}))
    operations.request("PUT", path_of("Namespace", "", name), plain)
    await_line(cluster, name)
    operations.delete("Namespace", "", name)
    cluster.gone("Namespace", "", name)
    assert operations.post(saved)


def test_a_preview_from_a_backup_that_is_older_than_its_ttl_starts_its_time_again(cluster, family, operations):
    root, preview = family.root, family.child("pr", ttl="1h")
    namespace, subns = backed_up(cluster, "Namespace", "", preview), backed_up(cluster, "SubNamespace", root, preview)
    subns["metadata"]["annotations"]["hedgerow.dev/renewed"] = "2020-01-01T00:00:00Z"
    family.owner.delete("SubNamespace", root, preview)
    cluster.gone("Namespace", "", preview)
    creator = cluster.grant(cluster.user(), "", rule("create", "namespaces"))
    assert "only Hedgerow writes it" in refusal(lambda: creator.post(namespace))
    operations.post(namespace)
    assert operations.post(subns)["metadata"]["annotations"]["hedgerow.dev/author"] == family.owner.name
    status = cluster.reason("SubNamespace", root, preview, "Placed")["status"]
    assert datetime.fromisoformat(status["expiresAt"]) > datetime.now(UTC) and not is_leaving(cluster, preview)


def test_orphaning_never_deletes_a_namespace(family):
    root, owner, child = family.root, family.owner, family.child()
    assert "deletionPolicy: Keep" in refusal(
        lambda: owner.delete("SubNamespace", root, child, propagationPolicy="Orphan")
    )
    assert owner.delete("SubNamespace", root, family.child("kept", deletionPolicy="Keep"), propagationPolicy="Orphan")
