"""What every feature must declare, so that nothing about it is silently missing."""

import json
import re
from pkgutil import resolve_name

import msgspec
import pytest

from hedgerow.analysis.crossings import crossings
from hedgerow.api.generate import KINDS
from hedgerow.api.kind import Kind
from hedgerow.api.settings import Settings
from hedgerow.authz.acts import brought_about, effects_of
from hedgerow.authz.review import Denied
from hedgerow.features.registry import FEATURES, kinds_by_resource
from hedgerow.features.runtime import Runtime
from hedgerow.kube.objects import Meta
from hedgerow.lab.lab import EVERYTHING_ON
from hedgerow.model.crossing import namespace_of
from hedgerow.model.desired import Origin
from tests.support.certificates import A, text
from tests.support.cluster import rule
from tests.support.command import hedgerow
from tests.support.memory import World
from tests.support.paths import RISKY

ALL_ON = msgspec.convert(EVERYTHING_ON, Settings)


@pytest.mark.parametrize("feature", FEATURES, ids=lambda feature: feature.name)
def test_a_feature_handles_its_kinds_and_declares_the_crossings_of_its_planners(feature):
    wiring = feature.wiring(ALL_ON)
    assert set(wiring.handlers) == set(feature.kinds)
    assert {planner.name for planner in wiring.planners} == {copies.label for copies in feature.copies}
    assert not feature.runtime or isinstance(resolve_name(feature.runtime), Runtime)


def test_every_kind_has_a_feature():
    assert set(kinds_by_resource().values()) == set(KINDS)


def test_a_consent_that_declares_no_effects_is_refused_and_none_of_ours_is_one():
    class Forgotten(Kind):
        resource = "forgottens.hedgerow.dev"

    with pytest.raises(Denied, match="what a Forgotten brings about"):
        effects_of(World(), Forgotten(metadata=Meta("x")), None)
    undeclared = brought_about.dispatch(Forgotten)
    assert [kind for kind in KINDS if kind.is_consent and brought_about.dispatch(kind) is undeclared] == []


def test_every_write_across_a_boundary_is_a_crossing_that_was_allowed():
    world = World("a/b c").secret("a", "db").add("Role", "a", "reader", rules=[rule("get", "pods")])
    world.add("Export", "a", "db", spec={"name": "db", "to": {"names": ["c"]}, "toDescendants": True})
    world.add("Import", "c", "db", spec={"from": "a"}).add("Namespace", "", "hedgerow-system")
    bundle = {"sources": [{"inLine": text(A)}], "target": {"configMap": {"key": "ca.crt"}}}
    before = {ref for ref, _ in world.add("GlobalBundle", "", "org", spec=bundle).everything()}
    written = {ref for ref, _ in world.settle().everything()} - before
    from_elsewhere = {
        ref
        for ref in written
        if ref.namespace != "hedgerow-system" and Origin.of(world.meta(ref)).namespace != ref.namespace
    }
    copies = [crossing for crossing in crossings(world) if crossing.target.namespace]
    assert {crossing.way.name for crossing in copies} == {"copy", "inherited", "bundle"}
    assert {crossing.target for crossing in copies if crossing.because.allowed} == from_elsewhere
    assert all(namespace_of(crossing.source) != crossing.target.namespace for crossing in copies)


def test_the_map_has_a_problem_for_each_crossing_that_audit_finds_without_consent():
    findings = json.loads(hedgerow("audit", RISKY, "-o", "json", expect=1).stdout)["findings"]
    found = [finding for finding in findings if finding["rule"] in ("reflector-open", "reference-without-consent")]
    page = hedgerow("map", RISKY, "-o", "-").stdout
    rows = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])["crossings"]
    problems = " ".join(row["problem"] for row in rows)
    assert len({finding["rule"] for finding in found}) == 2
    assert [finding["message"] for finding in found if finding["message"] not in problems] == []
