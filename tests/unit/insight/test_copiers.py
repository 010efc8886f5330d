"""What kubernetes-replicator, ClusterSecret, Kyverno and ClusterExternalSecret copy, as findings and as crossings."""

import copy

import pytest
import yaml

from hedgerow.analysis.audit.copiers import copier_findings
from hedgerow.analysis.convert.run import convert
from hedgerow.analysis.copiers import survey
from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.files import Found, Written, checked
from hedgerow.analysis.foreign import FOREIGN_COPY
from hedgerow.analysis.offline import snapshot_of
from tests.support.command import hedgerow
from tests.support.conversions import NAME, namespace
from tests.support.copiers import (
    allowing,
    certificate,
    cloning,
    cluster_secret,
    findings,
    namespaces_with,
    rated,
    replicated,
)
from tests.support.repository import audit, line_at, resource, write

NAMESPACES = [namespace("dev", {"env": "dev"}), *map(namespace, ("dev-2", "my-dev", "prod", "vault"))]
ALL = "dev dev-2 my-dev prod"
DEV = {"matchLabels": {"env": "dev"}}
OPEN, WIDE, LABEL = ("copier-open", "high"), ("copier-open", "medium"), ("unprotected-label", "high")
UNASKED, TAKEN = ("copy-without-consent", "medium"), ("copy-without-consent", "low")
LIST = {"clone": None, "cloneList": {"namespace": "vault", "kinds": ["v1/Secret"]}}


def external(**spec):
    return resource("external-secrets.io/v1", "ClusterExternalSecret", "db", **spec)


def snapshot(*bodies):
    manifests = (checked(Found(body, Written("", 1, "")), "default", {}, []) for body in bodies)
    return snapshot_of(filter(None, manifests), "hedgerow-system", None)


def receivers(*bodies):
    copies = crossings(snapshot(*NAMESPACES, *bodies), lambda way: way is FOREIGN_COPY)
    return " ".join(sorted(crossing.target.namespace for crossing in copies))


@pytest.mark.parametrize(
    ("body", "copied_to", "found"),
    [
        (replicated(replicate_to=".*"), ALL, [OPEN]),
        (replicated(replicate_to="*"), ALL, [OPEN]),
        (replicated(kind="ConfigMap", replicate_to=".*"), ALL, [WIDE]),
        (replicated(replicate_to="dev, ^prod$"), "dev prod", [UNASKED]),
        (replicated(kind="RoleBinding", replicate_to="dev"), "dev", [("copy-without-consent", "high")]),
        (replicated(kind="ServiceAccount", replicate_to="dev"), "dev", [UNASKED]),
        (replicated(replicate_to="dev-[0-9]+"), "dev-2", [WIDE]),
        (replicated(replicate_to="pro|dev"), "dev my-dev prod", [WIDE]),
        (replicated(replicate_to="(dev|dev-2)"), "dev dev-2", [WIDE]),
        (replicated(replicate_to="(?!dev).*"), "", []),
        (replicated(replicate_to=""), "", []),
        (replicated(replicate_to="vault"), "", []),
        (replicated(replicate_to="(dev"), "", [WIDE]),
        (replicated(replicate_to="a," * 9000), "", [WIDE]),
        (replicated(replicate_to="gone"), "gone", [UNASKED, ("missing-namespace", "medium")]),
        (replicated(replicate_to=".*", replicate_from="vault/other"), "", []),
        (replicated(replicate_to_matching="env=dev"), "dev", [LABEL]),
        (replicated(replicate_to_matching=""), ALL, [OPEN]),
        (replicated(replicate_to_matching=f"{NAME} in (prod)"), "prod", [UNASKED]),
        (replicated(replicate_to_matching=f"{NAME}!=prod"), "dev dev-2 my-dev", [OPEN]),
        (allowing(".*"), "", [OPEN]),
        (allowing("dev-.*"), "", [WIDE]),
        (allowing("dev"), "", []),
        (replicated(replication_allowed="true"), "", []),
        (replicated(replication_allowed="yes", replication_allowed_namespaces=".*"), "", []),
        (cluster_secret(), ALL, [OPEN]),
        (cluster_secret(data={"a": "Yg=="}), f"{ALL} vault", [OPEN]),
        (cluster_secret(avoidNamespaces=["dev"]), "my-dev prod", [OPEN]),
        (cluster_secret(matchNamespace=["dev"]), "dev dev-2", [WIDE]),
        (cluster_secret(matchNamespace=["^dev$"]), "dev", [TAKEN]),
        (cluster_secret(matchNamespace=["dev$"], data={"a": "Yg=="}), "dev", []),
        (cluster_secret(matchNamespace=[]), "", []),
        (cluster_secret(matchNamespace="dev"), "", [WIDE]),
        (cloning(), ALL, [OPEN]),
        (cloning(LIST), "", [WIDE]),
        (cloning(exclude=namespaces_with(namespaces=["dev*"])), "my-dev prod", [OPEN]),
        (cloning(match=namespaces_with(names=["*dev"])), "dev my-dev", [WIDE]),
        (cloning(match=namespaces_with(names=["prod"])), "prod", [TAKEN]),
        (cloning(match=namespaces_with(selector=DEV)), "dev", [LABEL]),
        (cloning(match=namespaces_with(selector=DEV, names=["dev", "prod"])), "dev", [TAKEN]),
        (cloning(preconditions={"all": [{"key": "a"}]}), "", [WIDE]),
        (cloning({"namespace": "{{request.namespace}}"}, match={"resources": {"kinds": ["Pod"]}}), "", [WIDE]),
        (cloning({"namespace": "prod"}), "prod", [TAKEN]),
        (cloning({"namespace": "vault"}), "", []),
        (cloning({"clone": {"namespace": "{{request.object.metadata.labels.from}}", "name": "db"}}), "", [WIDE]),
        (cloning({"clone": None, "data": {"type": "Opaque"}}), "", []),
        (external(namespaceSelectors=[{}]), f"{ALL} vault", [OPEN]),
        (external(namespaceSelector=DEV), "dev", [LABEL]),
        (external(namespaces=["prod"]), "prod", []),
        (external(), "", []),
    ],
)
def test_a_rule_copies_where_its_tool_does_and_is_rated_by_who_can_get_it(body, copied_to, found):
    assert receivers(body) == copied_to
    ours = {OPEN[0], LABEL[0], TAKEN[0], "missing-namespace"}
    assert [rating for rating in rated(*NAMESPACES, body) if rating[0] in ours] == found


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (allowing("dev"), None),
        (replicated(name="unrelated"), None),
        (allowing("prod"), "if it has --allow-all"),
        (replicated(kind="ConfigMap"), "checks no ConfigMap"),
    ],
)
def test_a_pull_is_a_finding_if_its_source_is_known_not_to_allow_it(source, words):
    asking = replicated("dev", kind=source["kind"], replicate_from="vault/db")
    assert [words in finding["message"] for finding in findings(source, asking)] == ([True] if words else [])
    assert receivers(source, asking) == "dev"


def test_findings_of_one_cause_are_shown_as_one_and_point_at_their_field(tmp_path):
    secrets = tuple(replicated(name=name, replicate_to=".*") for name in "abc")
    write(
        tmp_path, {"secrets.yaml": secrets, "policy.yaml": cloning(), "all.yaml": cluster_secret(matchNamespace=["a"])}
    )
    assert hedgerow("audit", tmp_path, expect=1).stdout.count("copies it into every namespace") == 2
    fields = {line_at(finding).strip(" -").partition(":")[0] for finding in audit(tmp_path)["findings"]}
    assert fields == {"replicator.v1.mittwald.de/replicate-to", "resources", "matchNamespace"}


def test_who_follows_a_copy():
    binding = replicated("dev", "readers", "RoleBinding")
    binding |= {"roleRef": {"kind": "ClusterRole", "name": "admin"}, "subjects": [{"kind": "User", "name": "dana"}]}
    for rule, is_reader in ((cloning(), True), (cloning(match=namespaces_with(names=["prod"])), False)):
        files = yaml.safe_dump_all([*NAMESPACES, replicated(), binding, rule])
        assert ("dana" in hedgerow("who", "secret/db", "-n", "vault", "-", stdin=files).stdout) == is_reader


def test_rules_times_namespaces_have_a_limit(monkeypatch):
    monkeypatch.setattr(survey, "MOST_TRIES", 7)
    sources = [replicated(name=name, replicate_to=".*dev") for name in "ab"]
    assert "the limit" in convert(snapshot(*NAMESPACES, *sources), ["replicator"]).untranslated[0]


def test_clone_lists_have_a_limit(monkeypatch):
    monkeypatch.setattr(survey, "MOST_LISTED", 1)
    assert rated(replicated(), cloning(LIST)) == [OPEN]
    assert "the limit" in findings(replicated(), replicated(name="other"), cloning(LIST))[0]["message"]


def spoiled(value, junk):
    """Each copy of it in which one field is junk."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for inner in (junk, *spoiled(value[key], junk)):
            changed = copy.copy(value)
            changed[key] = inner
            yield changed


@pytest.mark.parametrize("junk", [None, 7, True, "", "(", [], [[7]], {}, {"a": [None]}])
def test_a_malformed_object_gives_no_traceback(junk):
    filters = namespaces_with(names=["d*"], selector=DEV, operations=["CREATE"])
    bodies = [cloning(match=filters, exclude=filters), cloning(LIST), cloning({"foreach": [LIST]})]
    bodies += [cluster_secret(keys=["a"], matchNamespace=["a"], avoidNamespaces=["b"]), certificate({"a": "b"})]
    bodies += [external(namespaces=["a"], namespaceSelectors=[DEV], externalSecretName="a")]
    for body in (changed for whole in bodies for changed in spoiled(whole, junk)):
        world = snapshot(NAMESPACES[0], body)
        list(copier_findings(world, lambda name: True))
        crossings(world, lambda way: way is FOREIGN_COPY)
        convert(world, ["replicator", "clustersecret", "kyverno"])
