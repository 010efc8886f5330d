"""ReferencePolicy objects, on CRDs made for the test."""

import json
from contextlib import contextmanager

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hedgerow.api.references import ReferencePolicySpec
from hedgerow.authz.policies import Policy
from hedgerow.features.references.fields import field_matches
from hedgerow.kube.objects import Ref
from tests.support.api import eventually
from tests.support.cluster import refusal, rule, unique
from tests.support.widgets import install_crd

GADGETS = "gadgets.example.com"
SOURCE = {"references": [{"path": "spec.source", "resource": "secrets"}]}
TEXT = {"type": "string"}


def shaped(**fields):
    return {"type": "object", "properties": fields}


@pytest.fixture(scope="module")
def home(cluster):
    install_crd(cluster.admin, "Gadget")
    return cluster.namespace()


@contextmanager
def policy(cluster, reason="Enforced", **spec):
    name = unique("policy")
    cluster.admin.create("ReferencePolicy", "", name, spec={"resources": [GADGETS], **spec})
    try:
        cluster.reason("ReferencePolicy", "", name, reason)
        yield name
    finally:
        cluster.admin.delete("ReferencePolicy", "", name)
        eventually(lambda: f"{name}-" not in str(configuration(cluster)))


def configuration(cluster):
    return cluster.admin.get("ValidatingWebhookConfiguration", "", "hedgerow-references")["webhooks"]


def foreign_reviews(cluster):
    """Not those of consents and quotas, which what other tests left in the lab may cause at any time."""
    return cluster.metric("hedgerow_admissions_total", kind="other")


def crossing(cluster, home, **more):
    return cluster.admin.dry_run("Gadget", home, "g", spec={"source": {"namespace": "default", "name": "db"}, **more})


def test_a_policy_binds_once_ready_two_speak_in_one_refusal_and_none_after_deletion(cluster, home):
    with policy(cluster, **SOURCE) as first, policy(cluster, forbidden=["spec.host"]) as second:
        message = eventually(lambda: refusal(lambda: crossing(cluster, home, host="x")))
        assert all(each in message for each in (first, second, "spec.source refers", "spec.host is forbidden"))
    assert eventually(lambda: crossing(cluster, home, host="x"))


@pytest.mark.parametrize("action", ["Warn", "Audit"])
def test_warn_and_audit_admit_and_ignore_a_failing_webhook(cluster, home, action):
    with policy(cluster, action=action, **SOURCE) as name:
        before = foreign_reviews(cluster)
        eventually(lambda: crossing(cluster, home) and foreign_reviews(cluster) > before)
        assert ("without consent" in cluster.admin.warnings) == (action == "Warn")
        assert [each["failurePolicy"] for each in configuration(cluster) if f"{name}-" in each["name"]] == ["Ignore"]


def test_audit_tells_the_audit_log_and_not_the_writer(cluster, home):
    writer = cluster.grant(cluster.user("audited"), home, rule("create", GADGETS))

    def annotations():
        writer.dry_run("Gadget", home, "g", spec={"source": {"namespace": "default", "name": "db"}})
        lines = (cluster.lab.folder / "audit.log").read_text().splitlines(keepends=True)
        entries = (json.loads(line) for line in lines if '"username":"audited"' in line and line.endswith("\n"))
        return [
            value for entry in entries for key, value in entry["annotations"].items() if key.endswith("/violations")
        ]

    with policy(cluster, action="Audit", **SOURCE) as name:
        assert eventually(annotations)[0].startswith(f"ReferencePolicy {name}: spec.source refers to secrets/db in")
        assert writer.warnings == ""


def test_stored_violations_are_found_once_the_operator_may_list_them(cluster, home):
    admin, other = cluster.admin, cluster.namespace()
    admin.create("Gadget", home, "old", spec={"source": {"namespace": other, "name": "db"}, "password": "hunter2"})
    admin.create("Gadget", home, "fine", spec={"source": {"name": "db"}})
    with policy(cluster, **SOURCE) as name:

        def status():
            return admin.get("ReferencePolicy", "", name)["status"]

        assert status()["unread"] == [GADGETS] and "aggregate-to-references" in status()["conditions"][0]["message"]
        assert cluster.metric("hedgerow_reference_resources_unread", resource=GADGETS) == 1
        labels = {"hedgerow.dev/aggregate-to-references": "true"}
        admin.create("ClusterRole", "", "gadgets", labels=labels, rules=[rule("list watch", GADGETS)])
        (found,) = eventually(lambda: status().get("violations"))
        assert (found["name"], "unread" in status(), "hunter2" in str(status())) == ("old", False, False)
        eventually(lambda: cluster.events(home, "ReferenceViolation"))
        admin.create("Export", other, "db", spec={"mode": "Reference", "name": "db", "to": {"names": [home]}})
        eventually(lambda: status()["violationCount"] == 0)
        admin.delete("Export", other, "db")
        eventually(lambda: status()["violationCount"] == 1 and len(cluster.events(home, "ReferenceViolation")) == 2)
    eventually(lambda: cluster.metric("hedgerow_reference_violations", policy=name) == 0)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"resources": ["pods"], "forbidden": ["spec.hostNetwork"]}, "only metadata.annotations"),
        ({"resources": ["deployments.apps"]}, "built in"),
        ({"resources": ["networkpolicies.networking.k8s.io"]}, "built in"),
        ({"resources": ["exports.hedgerow.dev"]}, "Hedgerow's own"),
        ({"resources": ["*"]}, "should match"),
        ({}, "give resources"),
        ({"resources": [GADGETS], "forbidden": ["spec.a') || true || ('"]}, "should match"),
        ({"resources": [GADGETS], "forbidden": ["spec" + ".a" * 12]}, "should match"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_policy_is_refused(cluster, home, spec, words):
    assert words in refusal(lambda: cluster.admin.dry_run("ReferencePolicy", "", "bad", spec=spec))


def test_the_author_must_be_able_to_list_what_the_status_would_name(cluster, home):
    author = cluster.grant(cluster.user(), "", rule("create", "referencepolicies.hedgerow.dev"))

    def write():
        return author.dry_run("ReferencePolicy", "", "p", spec={"resources": [GADGETS], **SOURCE})

    assert f"may not list {GADGETS}" in refusal(write)
    cluster.grant(author, "", rule("list", GADGETS))
    assert write()


def test_a_path_that_the_crd_lacks_is_refused_or_reported_when_the_crd_comes_later(cluster):
    admin, spec = cluster.admin, {"resources": ["gizmos.example.com"], "namespaces": ["spec.target", "spec.tagret"]}
    with policy(cluster, **spec) as name:
        assert "not checked yet" in admin.warnings or "no CRD" in str(admin.get("ReferencePolicy", "", name))
        install_crd(admin, "Gizmo", shaped(spec=shaped(target=TEXT)))
        found = cluster.reason("ReferencePolicy", "", name, "PathNotFound")
        assert found["stalled"] and "has spec.tagret." in found["ready"]["message"]
    assert "has spec.tagret." in refusal(lambda: admin.dry_run("ReferencePolicy", "", "p", spec=spec))
    assert admin.dry_run("ReferencePolicy", "", "p", spec={**spec, "namespaces": ["spec.target"]})
    install_crd(admin, "Planet", scope="Cluster")
    assert "cluster-scoped" in refusal(
        lambda: admin.dry_run("ReferencePolicy", "", "p", spec={"resources": ["planets.example.com"]})
    )


def test_a_preset_covers_crds_that_arrive_later_with_its_label_and_a_removed_webhook_returns(cluster):
    install_crd(cluster.admin, "Vault", labels={"app.kubernetes.io/name": "azure-service-operator"})
    body = {"apiVersion": "example.com/v1", "kind": "Vault", "metadata": {"name": "v"}}

    def write():
        return cluster.admin.request("POST", "/apis/example.com/v1/namespaces/default/vaults", body, dryRun="All")

    eventually(lambda: "credential-from" in refusal(write))
    before = configuration(cluster)
    cluster.admin.patch("ValidatingWebhookConfiguration", "", "hedgerow-references", webhooks=before[:1])
    eventually(lambda: configuration(cluster) == before)


def test_the_api_server_calls_the_webhook_exactly_for_objects_with_a_site(cluster, home):
    """The CEL condition and `field_matches` are two spellings of one rule, also for fields of any type."""
    spec = {
        "references": [{"path": "spec.a[*].b", "resource": "secrets"}, {"path": "spec.b", "kindPath": "a"}],
        "namespaces": ["spec.namespace[*]"],
        "required": ['spec.a[*]["a"]'],
        "forbidden": ["spec.b.b[*][*]"],
        "localNames": ["spec.b.a"],
    }
    model = msgspec.convert({"resources": [GADGETS], **spec}, ReferencePolicySpec)
    values = st.recursive(
        st.sampled_from([None, "", home, "a/b", 0, False]),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["a", "b", "namespace"]), inner),
        max_leaves=8,
    )
    seen = set()

    @settings(max_examples=200)
    @given(st.dictionaries(st.sampled_from(["a", "b", "namespace"]), values))
    def agrees(fields):
        message = refusal(lambda: cluster.admin.dry_run("Gadget", home, "g", spec=fields))
        seen.add(bool(message))
        assert bool(message) == bool(field_matches(Policy("p", model), Ref(GADGETS, home, "g"), {"spec": fields})), (
            message
        )
        assert not message or "may not write it" in message

    with policy(cluster, **spec):
        eventually(lambda: refusal(lambda: cluster.admin.dry_run("Gadget", home, "g", spec={"namespace": ["x"]})))
        agrees()
        before = foreign_reviews(cluster)
        cluster.admin.dry_run("Gadget", home, "g", spec={"b": {"namespace": home}})
        assert foreign_reviews(cluster) == before
        many = {"namespace": [f"n{number}" for number in range(300)]}
        assert "more than 256 fields" in refusal(lambda: cluster.admin.dry_run("Gadget", home, "g", spec=many))
    assert seen == {True, False}


KEYS = ["a", "aRef", "namespace", "matchLabels", "kubernetes.io/metadata.name"]
FORMATS = {"a": "Slash", "aRef": "DNS", "namespace": "Dot", "matchLabels": "Dash"}


@pytest.mark.parametrize(
    "spec",
    [
        {
            "references": [{"path": "spec..*Ref"}],
            "forbidden": ["spec.a[a=true].namespace", "spec.a[*][=x]", 'spec.a["aref"i].a'],
        },
        {"references": [{"path": "spec.a", "namespacePath": "a[namespace=].aRef"}], "namespaces": ["spec.namespace"]},
        {"references": [{"path": f"spec.{key}", "format": name} for key, name in FORMATS.items()]},
    ],
    ids=["steps", "selectors", "formats"],
)
def test_the_condition_misses_nothing_that_python_finds(cluster, home, spec):
    """Nothing here has consent, so a field is found if it is refused."""
    pieces = [
        home,
        "x",
        "/",
        ",",
        " ",
        ".",
        "svc",
        ":",
        "-",
        "@kubernetescrd",
        '"namespace":',
        '"x"',
        f'"{home}"',
        "\\",
    ]
    texts = st.lists(st.sampled_from(pieces), max_size=6).map("".join)
    values = st.recursive(
        st.sampled_from([None, "", home, "x", "x/y", True, False]),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
        max_leaves=6,
    )
    model, seen = Policy("p", msgspec.convert({"resources": [GADGETS], **spec}, ReferencePolicySpec)), set()

    @settings(max_examples=150)
    @given(st.dictionaries(st.sampled_from(KEYS[:4]), texts if "format" in str(spec) else values, max_size=2))
    def agrees(fields):
        message = refusal(lambda: cluster.admin.dry_run("Gadget", home, "g", spec=fields))
        found = field_matches(model, Ref(GADGETS, home, "g"), {"spec": fields})
        seen.add(bool(message))
        assert bool(message) == bool(found) or any(field.readings for field in found), (fields, message)
        assert not message or "may not write it" in message

    crossing = {"aRef": "db.x.svc/y", "namespace": "x.y"}
    with policy(cluster, **spec):
        eventually(lambda: refusal(lambda: cluster.admin.dry_run("Gadget", home, "g", spec=crossing)))
        agrees()
    assert seen == {True, False}


def test_a_key_may_be_a_word_of_cel(cluster, home):
    words = ["in", "null", "true", "if", "package", "map", "type", "item", "request", "a-b", "_a__b", "$a"]
    with policy(cluster, forbidden=[f"spec.k{number}.{word}.at{number}" for number, word in enumerate(words)]):
        for number, word in enumerate(words):
            spec = {f"k{number}": {word: {f"at{number}": "x"}}}
            said = eventually(lambda spec=spec: refusal(lambda: cluster.admin.dry_run("Gadget", home, "g", spec=spec)))
            assert "may not write it" in said and word in said
        assert cluster.admin.dry_run("Gadget", home, "g", spec={"k0": ["in"], "k3": {"if": None}})
