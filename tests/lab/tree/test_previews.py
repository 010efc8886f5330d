"""Namespaces with a ttl, and how a tenant finds its own."""

import json

import yaml

from tests.support.api import eventually, manifest
from tests.support.budgets import give_budget, run_pod
from tests.support.cluster import refusal, rule, unique
from tests.support.command import as_user
from tests.support.family import Family, is_leaving

RENEWED = "hedgerow.dev/renewed"


def started(cluster, parent, name):
    return cluster.admin.get("SubNamespace", parent, name)["metadata"]["annotations"][RENEWED]


def test_a_preview_warns_expires_and_comes_back_when_it_is_renewed(cluster, family):
    preview = family.child("pr", ttl="16s")  # it warns only during the last quarter
    assert "ns renew" in eventually(lambda: cluster.events(family.root, "Expiring"))[0]["message"]
    eventually(lambda: is_leaving(cluster, preview))
    cluster.reason("SubNamespace", family.root, preview, "Expired")
    renewed = as_user(cluster, family.owner, "ns", "renew", preview, "-n", family.root, "--ttl", "1h")
    status = cluster.reason("SubNamespace", family.root, preview, "Placed")["status"]
    assert renewed.stdout == f"{preview} expires at {status['expiresAt']}.\n"
    assert not is_leaving(cluster, preview) and "expiresSoon" not in status


def test_a_job_renews_by_applying_the_same_manifest_or_repeating_the_command_and_cannot_postdate(cluster, family):
    root, name, tools = family.root, f"{family.root}-pr", cluster.lab.user(family.owner.name)
    pushed = yaml.safe_dump(manifest("SubNamespace", root, name, annotations={RENEWED: "now"}, spec={"ttl": "72h"}))
    times = []
    for push in (
        lambda: tools.run("kubectl", "apply", "-f-", stdin=pushed),
        lambda: tools.run("kubectl", "apply", "-f-", stdin=pushed),
        lambda: as_user(cluster, family.owner, "ns", "create", name, "-n", root, "--ttl", "72h"),
        lambda: as_user(cluster, family.owner, "ns", "renew", name),
    ):
        push()
        times.append(started(cluster, root, name))
    assert times == sorted(set(times))
    family.owner.patch("SubNamespace", root, name, spec={"labels": {"env": "dev"}})
    family.owner.patch("SubNamespace", root, name, metadata={"annotations": {RENEWED: None}})
    assert started(cluster, root, name) == times[-1]
    family.owner.patch("SubNamespace", root, name, metadata={"annotations": {RENEWED: "2999-01-01T00:00:00Z"}})
    assert times[-1] < started(cluster, root, name) < "2999"
    assert "has no ttl" in as_user(cluster, family.owner, "ns", "renew", family.child(), expect=1).stderr


def test_the_admins_cap_and_a_parents_bind_all_below_them(cluster):
    cluster.namespace_once(root := "short-lived")
    owner = cluster.bind(cluster.user(), "admin", root)

    def refused(parent, **spec):
        return refusal(lambda: owner.dry_run("SubNamespace", parent, f"{parent}-x", spec=spec))

    for spec in ({}, {"ttl": "4d"}, {"expiresAt": "2999-01-01T00:00:00Z"}, {"ttl": "1h", "deletionPolicy": "Keep"}):
        assert "must expire within 3d (the chart's tree.maxTtl)" in refused(root, **spec)
    child = unique(f"{root}-c")
    as_user(cluster, owner, "ns", "create", child, "-n", root, "--ttl", "3d", "--max-ttl", "2h")
    assert f"within 2h (the maxTtl of {child})" in eventually(lambda: refused(child, ttl="3h"))
    assert refused(child, ttl="2h") == ""
    assert "must expire" in refusal(lambda: owner.patch("SubNamespace", root, child, spec={"ttl": None}))


def test_a_tenant_lists_its_own_namespaces_and_learns_of_no_other(cluster, family):
    root, other = family.root, Family(cluster)
    give_budget(cluster, root, {"pods": 5})
    preview, kept = family.child("pr", ttl="1h"), family.child("kept", deletionPolicy="Keep")
    family.owner.delete("SubNamespace", root, kept)
    assert run_pod(family.owner, preview) == ""

    def listed(user, *arguments):
        found = json.loads(as_user(cluster, user, "ns", "list", *arguments, "-o", "json").stdout)
        return {each.pop("name"): each for each in found}

    assert not family.owner.can("list", "namespaces")
    expiry = cluster.admin.get("SubNamespace", root, preview)["status"]["expiresAt"]
    eventually(lambda: listed(family.owner)[preview] == {"parent": root, "expiresAt": expiry, "used": {"pods": "1"}})
    assert list(listed(family.owner)) == [root, kept, preview]
    assert listed(family.owner, other.root) == listed(family.owner, "no-such") == listed(cluster.user()) == {}
    assert f"{preview} {root} Active {expiry} pods=1" in " ".join(
        as_user(cluster, family.owner, "ns", "list").stdout.split()
    )
    guest = cluster.grant(cluster.user(), preview, rule("get", "namespaces", preview))
    eventually(lambda: listed(guest) == {preview: {"expiresAt": expiry}})
    assert "never stored" in refusal(lambda: guest.create("NamespaceReview", "", "mine"))
