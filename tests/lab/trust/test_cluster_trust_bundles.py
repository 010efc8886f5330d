"""Kubernetes' ClusterTrustBundles, as the sources and the target of a GlobalBundle."""

import pytest

from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES
from hedgerow.certstore.scanner import scan
from hedgerow.features.trust.sources import public_roots
from tests.support.api import eventually
from tests.support.certificates import authority, canonical, text
from tests.support.cluster import author_condition, refusal, rule, unique
from tests.support.oddities import LOADED_BY_ALL, REFUSED_BY_JAVA, pem_of

A, B, C = (authority(name) for name in "ABC")
KIND = "ClusterTrustBundle"


def anchors(cluster, name):
    found = cluster.admin.get(KIND, "", name)
    return found and found["spec"]["trustBundle"]


@pytest.fixture
def name(cluster):
    yield (chosen := unique("anchors"))
    if cluster.admin.get("GlobalBundle", "", chosen):
        cluster.admin.delete("GlobalBundle", "", chosen)


def test_a_target_follows_its_sources_is_read_only_and_goes_with_its_bundle(cluster, name):
    admin, signed = cluster.admin, f"example.com:a:{name}"
    admin.create(KIND, "", f"{name}-source", spec={"trustBundle": text(A)})
    target = {"clusterTrustBundle": {"metadata": {"labels": {"a": "b"}}}}
    sources = [{"clusterTrustBundle": {"name": f"{name}-source"}}]
    admin.create("GlobalBundle", "", name, spec={"sources": sources, "target": target, "retainRemovedFor": "1h"})
    assert cluster.reason("GlobalBundle", "", name, "Placed")["status"]["counts"]["placed"] == 1
    assert (anchors(cluster, name), admin.get(KIND, "", name)["metadata"]["labels"]["a"]) == (text(A), "b")
    editor = cluster.grant(cluster.user(), "", rule("patch delete", CLUSTER_TRUST_BUNDLES))
    assert "read-only copy of GlobalBundle/" in refusal(lambda: editor.delete(KIND, "", name))
    assert "read-only copy" in refusal(lambda: editor.patch(KIND, "", name, spec={"trustBundle": text(C)}))
    editor.patch(KIND, "", f"{name}-source", spec={"trustBundle": text(B)})
    eventually(lambda: anchors(cluster, name) == canonical(A, B))
    admin.patch(KIND, "", name, spec={"trustBundle": text(C)})
    eventually(lambda: anchors(cluster, name) == canonical(A, B))
    with cluster.writes(name) as writes, cluster.operator_stopped():
        pass
    assert writes == []
    editor.delete(KIND, "", f"{name}-source")
    admin.patch("GlobalBundle", "", name, spec={"target": {"clusterTrustBundle": {"signerName": "example.com/a"}}})
    cluster.reason("GlobalBundle", "", name, "SourceNotFound")
    eventually(lambda: anchors(cluster, signed) == canonical(A, B))
    cluster.gone(KIND, "", name)
    admin.delete("GlobalBundle", "", name)
    cluster.gone(KIND, "", signed)


def test_a_signers_bundles_reach_a_team_and_someone_elses_is_never_overwritten(cluster, team, name):
    def attest(suffix, pair):
        spec = {"signerName": f"example.org/{name}", "trustBundle": text(pair)}
        cluster.admin.create(KIND, "", f"example.org:{name}:{suffix}", spec=spec)

    attest("first", A)
    cluster.admin.create(KIND, "", name, spec={"trustBundle": text(C)})
    sources = [{"clusterTrustBundle": {"signerName": f"example.org/{name}"}}]
    cluster.admin.create("GlobalBundle", "", name, spec={"sources": sources, "target": {"clusterTrustBundle": {}}})
    team.bundle({"bundleRef": {"name": name}})
    team.await_output(A)
    attest("second", B)
    team.await_output(A, B)
    cluster.reason("GlobalBundle", "", name, "Conflict")
    assert anchors(cluster, name) == text(C)
    cluster.admin.delete(KIND, "", name)
    eventually(lambda: anchors(cluster, name) == canonical(A, B))


def test_the_author_must_be_allowed_what_the_api_server_would_ask_of_them(cluster, name):
    user = cluster.grant(cluster.user(), "", rule("create", "globalbundles.hedgerow.dev"))
    spec = {"sources": [{"inLine": text(A)}], "target": {"clusterTrustBundle": {"signerName": "example.com/b"}}}

    def answers():
        direct = {"signerName": "example.com/b", "trustBundle": text(A)}
        by_api_server = refusal(lambda: user.dry_run(KIND, "", f"example.com:b:{name}", spec=direct))
        return refusal(lambda: user.dry_run("GlobalBundle", "", name, spec=spec)), bool(by_api_server)

    def grant_attest(signer):
        cluster.grant(user, "", rule("attest", "signers.certificates.k8s.io", signer))

    assert "may not create clustertrustbundles" in answers()[0]
    cluster.grant(user, "", rule("create", CLUSTER_TRUST_BUNDLES))
    grant_attest("example.com/a")
    ours, is_refused_directly = answers()
    assert ("may not attest" in ours, is_refused_directly) == (True, True)
    grant_attest("example.com/*")
    assert answers() == ("", False)
    user.create("GlobalBundle", "", name, spec=spec)
    author_condition(cluster, "GlobalBundle", "", name, "True")
    for each in cluster.admin.list("ClusterRole"):
        if [one.get("resourceNames") for one in each.get("rules") or ()] == [["example.com/*"]]:
            cluster.admin.delete("ClusterRole", "", each["metadata"]["name"])
    assert "may not attest" in author_condition(cluster, "GlobalBundle", "", name, "False")["message"]


def test_it_holds_exactly_the_certificates_that_the_api_server_takes(cluster, name):
    odd = scan(pem_of(*LOADED_BY_ALL.values(), *REFUSED_BY_JAVA.values()).encode())
    taken = {
        each
        for each in odd
        if not refusal(lambda one=each: cluster.admin.dry_run(KIND, "", name, spec={"trustBundle": pem_of(one.der)}))
    }
    sources = [{"inLine": pem_of(*(each.der for each in odd))}, {"useDefaultCAs": True}]
    cluster.admin.create("GlobalBundle", "", name, spec={"sources": sources, "target": {"clusterTrustBundle": {}}})
    status = cluster.reason("GlobalBundle", "", name, "Placed")["status"]
    held = set(scan(anchors(cluster, name).encode()))
    assert held - set(public_roots()) == taken
    assert held >= set(public_roots())
    assert any(notice["state"] == "NotInClusterTrustBundle" and notice["cause"] for notice in status["notices"])
