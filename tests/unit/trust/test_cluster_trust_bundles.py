"""ClusterTrustBundles as sources and targets: what is planned, and what admission refuses."""

import pytest

from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES
from hedgerow.certstore.stores import pem
from hedgerow.features.trust.bundles import global_output
from hedgerow.features.trust.plan import plan_cluster
from tests.support.certificates import canonical, fixed_authority, text
from tests.support.cluster import rule
from tests.support.memory import World, answered_with
from tests.support.oddities import LOADED_BY_ALL, pem_of

A, B, C = map(fixed_authority, "ABC")
SIGNER = "example.com/a"
ON = {"sources": True, "targets": True, "signerNames": [SIGNER]}
IN_LINE = {"inLine": text(C)}
OURS = {"labels": {"hedgerow.dev/managed": "trust"}, "annotations": {"hedgerow.dev/origin": "GlobalBundle/org"}}


def world_with(**allowed):
    world = World("team hedgerow-system", trust={"clusterTrustBundles": ON | allowed})
    for name, pair, metadata in [
        ("plain", A, {}),
        ("example.com:a:old", A, {}),
        ("example.com:a:new", B, {"labels": {"live": "yes"}}),
        ("example.com:a:ours", C, OURS),
        ("example.com:ab:other", C, {}),
    ]:
        world.add("ClusterTrustBundle", "", name, spec={"trustBundle": text(pair)}, **metadata)
    return world


def spec_of(source, target=None):
    source = source if "inLine" in source else {"clusterTrustBundle": source}
    return {"sources": [source], "target": None if target is None else {"clusterTrustBundle": target}}


@pytest.mark.parametrize(
    ("source", "expected", "published"),
    [
        ({"name": "plain"}, "Placed", [A]),
        ({"signerName": SIGNER}, "Placed", [A, B]),
        ({"signerName": SIGNER, "selector": {"matchLabels": {"live": "yes"}}}, "Placed", [B]),
        ({"signerName": "example.com/none"}, "SourceNotFound", []),
        ({"name": "absent"}, "SourceNotFound", []),
        ({"name": "example.com:a:ours"}, "InvalidSource", []),
    ],
)
def test_what_a_source_gives(source, expected, published):
    world = world_with().add("GlobalBundle", "", "org", spec=spec_of(source)).settle()
    assert world.ready("GlobalBundle", "", "org").reason == expected
    assert pem(global_output(world, "org").contents.certificates) == canonical(*published)


@pytest.mark.parametrize(
    ("allowed", "is_served", "expected"),
    [({}, True, "Placed"), ({"sources": False}, True, "Forbidden"), ({}, False, "Unsupported")],
)
def test_optional_skips_a_missing_source_but_not_one_that_cannot_be_read(allowed, is_served, expected):
    world = world_with(**allowed)
    world.unserved = set() if is_served else {CLUSTER_TRUST_BUNDLES}
    sources = [IN_LINE, {"clusterTrustBundle": {"name": "absent"}, "optional": True}]
    world.add("GlobalBundle", "", "org", spec={"sources": sources}).settle()
    assert world.ready("GlobalBundle", "", "org").reason == expected


@pytest.mark.parametrize(
    ("allowed", "source", "expected"),
    [
        ({"signerNames": []}, IN_LINE, "Forbidden"),
        ({}, {"name": "absent"}, "SourceNotFound"),
        ({}, {"inLine": pem_of(LOADED_BY_ALL["version 1"])}, "InvalidSource"),
    ],
)
def test_an_old_target_stays_while_nothing_can_replace_it(allowed, source, expected):
    world = world_with(**allowed).add("GlobalBundle", "", "org", spec=spec_of(source, {"signerName": SIGNER}))
    planned = {each.target.name: (each.content, each.problem.reason) for each in plan_cluster(world)}
    assert planned == dict.fromkeys(["example.com:a:org", "example.com:a:ours"], (None, expected))


@pytest.mark.parametrize(
    ("allowed", "source", "target", "cause"),
    [
        ({}, {"name": "plain"}, {"signerName": SIGNER}, ""),
        ({"sources": False}, {"name": "plain"}, None, "trust.clusterTrustBundles.sources"),
        ({"targets": False}, IN_LINE, {}, "trust.clusterTrustBundles.targets"),
        ({}, IN_LINE, {"signerName": "example.com/b"}, "trust.clusterTrustBundles.signerNames"),
        ({}, {"name": "org"}, {}, "own target"),
        ({}, {"name": "example.com:a:org"}, {"signerName": SIGNER}, "own target"),
        ({}, {"signerName": SIGNER}, {"signerName": SIGNER}, ""),
        ({}, IN_LINE, {"metadata": {"labels": {"hedgerow.dev/managed": "x"}}}, "reserved"),
    ],
)
def test_admission(allowed, source, target, cause):
    refusal = world_with(**allowed).refusal("admin", "GlobalBundle", "", "org", spec=spec_of(source, target))
    assert answered_with(refusal, cause)


@pytest.mark.parametrize(
    ("verbs", "signer", "source", "lacks"),
    [
        ("get create", SIGNER, {"name": "plain"}, ""),
        ("get create", "example.com/*", {"name": "plain"}, ""),
        ("get create", "example.org/*", {"name": "plain"}, "attest"),
        ("get create", "example.com/b", {"name": "plain"}, "attest"),
        ("get", SIGNER, {"name": "plain"}, "create clustertrustbundles"),
        ("create", SIGNER, {"name": "plain"}, "get clustertrustbundles"),
        ("get create", SIGNER, {"signerName": SIGNER}, "list clustertrustbundles"),
    ],
)
def test_what_the_author_needs(verbs, signer, source, lacks):
    rules = rule(verbs, CLUSTER_TRUST_BUNDLES), rule("attest", "signers.certificates.k8s.io", signer)
    world = world_with().grant("alice", "", *rules)
    refusal = world.refusal("alice", "GlobalBundle", "", "org", spec=spec_of(source, {"signerName": SIGNER}))
    assert answered_with(refusal, lacks and f"alice may not {lacks}")
