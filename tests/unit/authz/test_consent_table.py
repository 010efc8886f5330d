"""One table of "does this Export reach that namespace?", run through everything that asks."""

import asyncio
import contextlib
from itertools import pairwise
from typing import NamedTuple

import pytest

from hedgerow.analysis.audit.references import reference_findings
from hedgerow.analysis.diff import difference
from hedgerow.analysis.simulate import settle
from hedgerow.analysis.why import explain
from hedgerow.authz.access import Author, RbacAuthorizer, UserInfo
from hedgerow.authz.exports import Route, export_reaches
from hedgerow.authz.review import Review
from hedgerow.features.references.validate import validate_referrer
from hedgerow.features.sharing.plan import plan
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.problem import Problem
from tests.support.api import manifest
from tests.support.memory import ref_of, snapshot_of
from tests.support.operators import stack, webhook_of

ALLOW, DENY, UNKNOWN = "Allow", "Deny", "Unknown"
EXPORT, COPY = Ref("exports.hedgerow.dev", "vault", "db"), Ref("secrets", "here", "db")
GOLD = {"selector": {"matchLabels": {"tier": "gold"}}}


class Case(NamedTuple):
    effect: str
    spec: dict
    line: str = "here"  # the receiver and its ancestors; one in parentheses does not exist
    settings: dict = {}


CASES = {
    "named": Case(ALLOW, {"to": {"names": ["here"]}}),
    "not named": Case(DENY, {"to": {"names": ["other"]}}),
    "all": Case(ALLOW, {"to": {"all": True}}),
    "excepted": Case(DENY, {"to": {"all": True, "except": ["here"]}}),
    "protected label": Case(ALLOW, {"to": GOLD}, settings={"protectedLabels": ["tier"]}),
    "label no longer protected": Case(UNKNOWN, {"to": GOLD}),
    "unprotected label accepted": Case(ALLOW, {"to": {**GOLD, "allowUnprotectedLabels": True}}),
    "other label": Case(DENY, {"to": {"selector": {"matchLabels": {"tier": "tin"}}}}),
    "in the subtree": Case(ALLOW, {"to": {"subtreeOf": ["top"]}}, "here mid top"),
    "in another subtree": Case(DENY, {"to": {"subtreeOf": ["other"]}}, "here top"),
    "subtree with an ancestor missing": Case(UNKNOWN, {"to": {"subtreeOf": ["mid"]}}, "here mid (top)"),
    "descendant": Case(ALLOW, {"toDescendants": True}, "here mid vault"),
    "descendant excepted": Case(DENY, {"toDescendants": True, "to": {"except": ["here"]}}, "here vault"),
    "descendant with an ancestor missing": Case(UNKNOWN, {"toDescendants": True}, "here vault (top)"),
    "expired": Case(DENY, {"to": {"all": True}, "expiresAt": "2020-01-01T00:00:00Z"}),
    "not yet expired": Case(ALLOW, {"to": {"all": True}, "expiresAt": "2040-01-01T00:00:00Z"}),
    "owner excluded": Case(DENY, {"to": {"all": True}}, settings={"excludedNamespaces": ["vault"]}),
    "receiver excluded": Case(DENY, {"to": {"all": True}}, settings={"excludedNamespaces": ["here"]}),
    "not exportable from there": Case(
        DENY,
        {"to": {"all": True}},
        settings={"sharing": {"enabled": True, "standIns": [{"resource": "secrets", "from": ["x"]}]}},
    ),
    "undecodable": Case(UNKNOWN, {"to": {"all": True}, "onSourceMissing": "FromALaterRelease"}),
}
pytestmark = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def cluster_of(case, mode, exported=True):
    line = [each.strip("()") for each in case.line.split()]
    parents = dict(pairwise(line))
    names = {"vault", *(each for each in case.line.split() if "(" not in each)}
    labels = {
        name: {"tier": "gold"} | ({"hedgerow.dev/parent": parents[name]} if name in parents else {}) for name in names
    }
    objects = [
        *(manifest("Namespace", "", name, labels=labels[name]) for name in names),
        manifest("Secret", "vault", "db", data={"password": "eA=="}),
        *([manifest("Export", "vault", "db", spec={"name": "db", "mode": mode, **case.spec})] if exported else []),
        *([manifest("Import", "here", "db", spec={"from": "vault"})] if route_of(case, mode) is Route.IMPORT else []),
        *([manifest("Stack", "here", "app", spec=stack("vault"))] if mode == "Reference" else []),
    ]
    on = {"tree": {"enabled": True}, "references": {"enabled": True, "presets": [{"name": "pulumi"}]}}
    snapshot = snapshot_of(*objects, **on | case.settings)
    snapshot.settings_are_known, snapshot.stored = True, set(map(ref_of, objects))
    return snapshot


def route_of(case, mode):
    return Route.REFERENCE if mode == "Reference" else Route.DESCENT if "toDescendants" in case.spec else Route.IMPORT


@pytest.mark.parametrize("mode", ["Copy", "Reference"])
def test_authz(case, mode):
    snapshot = cluster_of(case, mode)
    here = snapshot.get(Namespace, "", "here").metadata
    assert export_reaches(snapshot, EXPORT, here, route_of(case, mode)).verdict == case.effect


def test_the_operator_writes_keeps_or_deletes_the_copy(case):
    def desired(snapshot):
        return [each for each in plan(snapshot, snapshot.get(Namespace, "", "here")) if each.origin]

    snapshot = cluster_of(case, "Copy")
    assert bool(desired(snapshot)) == (case.effect == ALLOW), "only an Allow creates one"
    (earlier,) = desired(cluster_of(CASES["all"], "Copy"))
    snapshot.put(COPY, manifest("Secret", "here", "db", **earlier.content.body["metadata"]))
    expected = {ALLOW: ["written"], UNKNOWN: ["kept"], DENY: []}[case.effect]
    assert ["written" if each.content else "kept" for each in desired(snapshot)] == expected


def test_the_webhook_admits_a_reference(case):
    snapshot, ref = cluster_of(case, "Reference"), Ref("stacks.pulumi.com", "here", "app")
    review = Review(Author(UserInfo("tom"), "Stack", "here", snapshot, RbacAuthorizer(snapshot)))
    with contextlib.nullcontext() if case.effect == ALLOW else pytest.raises(Problem, match="without consent"):
        asyncio.run(validate_referrer(webhook_of(snapshot, "preset:pulumi"), ref, snapshot.raw(ref), review))


def test_why(case):
    steps = [step for trace in explain(cluster_of(case, "Copy"), COPY, "here").traces for step in trace.steps]
    about_consent = [
        step for step in steps if not step.text.startswith(("here is below", "mid is below", "Import here/db accepts"))
    ]
    assert about_consent[0].ok is {ALLOW: True, UNKNOWN: None, DENY: False}[case.effect], steps


@pytest.mark.parametrize("mode", ["Copy", "Reference"])
def test_diff(case, mode):
    before, after = cluster_of(case, mode, exported=False), cluster_of(case, mode)
    for each in (before, after):
        settle(each)
    granted = [grant for grant in difference(before, after).grants if "here" in grant.target[1:]]
    assert bool(granted) == (case.effect == ALLOW)


def test_audit(case):
    findings = [finding.rule.slug for finding in reference_findings(cluster_of(case, "Reference"))]
    assert findings == ([] if case.effect == ALLOW else ["reference-without-consent"])
