"""A bad object is refused when it is applied."""

import pytest

from tests.support.cluster import refusal

GOOD = {"name": "db", "to": {"names": ["team-a"]}}
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def selecting(**selector):
    return {"to": {"selector": selector}}


BAD_EXPORTS = [
    ({"name": None}, "either name or selector"),
    ({"selector": {"matchLabels": {"a": "b"}}}, "either name or selector"),
    ({"name": None, "selector": {}}, "empty selector"),
    ({"name": "../x"}, "spec.name"),
    ({"resource": "roles.rbac.authorization.k8s.io"}, "cannot be shared in this cluster"),
    ({"resource": "Secret"}, "spec.resource"),
    ({"keys": []}, "keys is empty"),
    ({"keys": [{"key": "a", "as": "b"}, {"key": "b"}]}, "two keys the name b"),
    ({"keys": [{"key": "a", "as": ".."}]}, "spec.keys[0].as"),
    ({"keys": [{"key": f"k{n}"} for n in range(257)]}, "at most 256"),
    ({"copyLabels": ["hedgerow.dev/managed"]}, "Hedgerow sets itself"),
    ({"copyAnnotations": ["hedgerow.dev/origin"]}, "Hedgerow sets itself"),
    ({"copyAnnotations": [LAST_APPLIED]}, "holds the whole source"),
    ({"to": {"names": ["team-*"]}}, "spec.to.names[0]"),
    ({"to": {"names": ["kube-system"]}}, "excluded namespace"),
    ({"to": {"names": [f"n{n}" for n in range(1001)]}}, "at most 1000"),
    (selecting(), "empty selector"),
    (selecting(matchLabels={"env": "prod"}), "protectedLabels"),
    (selecting(matchExpressions=[{"key": "cost-centre", "operator": "In"}]), "need values"),
    (selecting(matchLabels={"not a key": "x"}), "matchLabels"),
    ({"expiresAt": "tomorrow"}, "date-time"),
    ({"onSourceMissing": "Ignore"}, "Unsupported value"),
    ({"too": {}}, "unknown field"),
]


@pytest.fixture(scope="module")
def team(cluster):
    return cluster.team()


@pytest.mark.parametrize(("change", "cause"), BAD_EXPORTS, ids=[cause for _, cause in BAD_EXPORTS])
def test_a_bad_export_is_refused_with_its_cause(team, change, cause):
    home, user = team
    spec = {key: value for key, value in {**GOOD, **change}.items() if value is not None}
    assert cause in refusal(lambda: user.dry_run("Export", home, "x", spec=spec))


@pytest.mark.parametrize(
    "change",
    [
        {},
        selecting(matchLabels={"example.com/tier": "a", "kubernetes.io/metadata.name": "b"}),
        {"to": {"selector": {"matchLabels": {"env": "prod"}}, "allowUnprotectedLabels": True}},
        {"keys": [{"key": ".dockerconfigjson"}, {"key": "a", "as": "b"}, {"key": "a", "as": "c"}], "mode": "Copy"},
    ],
)
def test_a_good_export_is_admitted_with_its_defaults(team, change):
    home, user = team
    admitted = user.dry_run("Export", home, "x", spec={**GOOD, **change})
    assert (admitted["spec"]["resource"], admitted["spec"]["onSourceMissing"]) == ("secrets", "Delete")


def test_an_export_to_nobody_is_admitted_with_a_warning(team):
    home, user = team
    user.dry_run("Export", home, "x", spec={"name": "db"})
    assert "reaches nobody" in user.warnings


def test_bad_imports_are_refused(cluster, team):
    home, user = team
    assert "own namespace" in refusal(lambda: user.dry_run("Import", home, "x", spec={"from": home}))
    assert "from is required" in refusal(lambda: user.dry_run("Import", home, "x", spec={"export": "db"}))
    for excluded in ("kube-system", "hedgerow-system"):
        spec = {"from": excluded}
        assert "excluded" in refusal(lambda spec=spec: user.dry_run("Import", home, "x", spec=spec))
    assert "excluded" in refusal(lambda: cluster.admin.dry_run("Import", "kube-system", "x", spec={"from": home}))
    spec = {"from": home, "namespaces": {"selector": {"matchLabels": {"env": "prod"}}}}
    assert "protectedLabels" in refusal(lambda: cluster.admin.dry_run("ClusterImport", "", "x", spec=spec))


def test_kubectl_explains_fields_and_prints_columns(cluster, pair):
    pair.share()
    kubectl = cluster.lab.user(pair.tenant.name)
    assert "When consent ends" in kubectl.run("kubectl", "explain", "export.spec.expiresAt")
    header, row = kubectl.run("kubectl", "get", "imports", "-n", pair.there).splitlines()
    assert header.split() == ["NAME", "FROM", "EXPORT", "COPIES", "READY", "REASON", "AGE"]
    assert row.split()[:-1] == ["db", pair.home, "db", "1", "True", "Placed"]
    assert "import.hedgerow.dev/db" in cluster.lab.admin.run("kubectl", "get", "hedgerow", "-n", pair.there, "-oname")
