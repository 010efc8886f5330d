"""Bundles: what is published where, and what admission refuses."""

import pytest

from hedgerow.api.selectors import Selector
from hedgerow.api.trust import GlobalTarget
from hedgerow.authz.bundles import bundle_reaches
from hedgerow.kube.objects import Meta
from tests.support.certificates import canonical, fixed_authority, text
from tests.support.memory import TENANT, World, answered_with, decided_as
from tests.support.oddities import LOADED_BY_ALL, REFUSED_BY_JAVA, pem_of

A, B = fixed_authority("A"), fixed_authority("B")
TARGET = {"configMap": {"key": "ca.crt"}}
OWN = {"secret": {"name": "own", "key": "ca.crt"}}
IN_LINE = {"inLine": text(B)}
BY_LABEL = {"selector": {"matchLabels": {"a": "b"}}, "key": "k"}


def bundle(world, *sources, name="ca", **spec):
    spec = {"sources": list(sources), "target": TARGET, **spec}
    return world.add("NamespacedBundle", "team", name, spec=spec).settle()


def output(world, name="ca", namespace="team"):
    found = world.settle().read("ConfigMap", namespace, name)
    return found and found["data"]["ca.crt"]


def reason(world, name="ca"):
    return world.ready("NamespacedBundle", "team", name).reason


@pytest.fixture
def world():
    return World("team other hedgerow-system").secret("team", "own", {"ca.crt": text(A)})


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (None, "Allow"),
        (GlobalTarget(), "Allow"),
        (GlobalTarget(namespace_selector=Selector(match_labels={"env": "test"})), "Allow"),
        (GlobalTarget(namespace_selector=Selector(match_labels={"env": "prod"})), "Deny: does not select team"),
    ],
)
def test_whom_a_global_bundle_reaches(target, expected):
    assert decided_as(bundle_reaches(target, Meta("team", labels={"env": "test"})), expected)


@pytest.mark.parametrize(
    ("sources", "expected", "published"),
    [
        ([OWN, IN_LINE, OWN], "Placed", [A, B]),
        ([IN_LINE, {"secret": {"name": "absent", "key": "k"}}], "SourceNotFound", []),
        ([IN_LINE, {"secret": {"name": "absent", "key": "k"}, "optional": True}], "Placed", [B]),
        ([IN_LINE, {"secret": {"name": "own", "key": "absent"}}], "KeyNotFound", []),
        ([IN_LINE, {"secret": {"name": "junk", "key": "password"}, "optional": True}], "InvalidSource", []),
        ([{"secret": {"name": "elsewhere", "key": "ca.crt"}}], "SourceNotFound", []),
        ([{"secret": BY_LABEL}], "SourceNotFound", []),
        ([{"bundleRef": {"name": "open"}}], "Placed", [A]),
        ([{"bundleRef": {"name": "closed"}}], "Forbidden", []),
        ([IN_LINE, {"bundleRef": {"name": "closed"}}], "Forbidden", [B]),
        ([IN_LINE, {"bundleRef": {"name": "closed"}, "optional": True}], "Placed", [B]),
    ],
)
def test_what_a_namespaced_bundle_publishes(world, sources, expected, published):
    world.secret("team", "junk").secret("other", "elsewhere", {"ca.crt": text(A)})
    closed = {**TARGET, "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "other"}}}
    world.add("GlobalBundle", "", "open", spec={"sources": [{"inLine": text(A)}]})
    world.add("GlobalBundle", "", "closed", spec={"sources": [{"inLine": text(A)}], "target": closed})
    assert (reason(bundle(world, *sources)), output(world) or "") == (expected, canonical(*published))
    assert [output(world, "closed", each) for each in ("team", "other")] == [None, text(A)]


@pytest.mark.parametrize(
    ("change", "published"),
    [
        (lambda world: world.secret("team", "own", {"ca.crt": text(B)}), [B]),
        (lambda world: world.secret("team", "own", {"ca.crt": "junk"}), [A]),
        (lambda world: world.delete("Secret", "team", "own"), [A]),
        (lambda world: world.terminate("NamespacedBundle", "team", "ca"), []),
    ],
    ids=["rotated", "broken", "source deleted", "bundle deleted"],
)
def test_the_last_good_output_stays_while_the_bundle_does(world, change, published):
    assert (output(change(bundle(world, OWN))) or "") == canonical(*published)


def test_a_removed_certificate_is_retained_for_that_long(world):
    bundle(world, OWN, retainRemovedFor="1h").secret("team", "own", {"ca.crt": text(B)})
    assert output(world) == output(world.wait(minutes=59)) == canonical(A, B)
    assert output(world.wait(minutes=1)) == canonical(B)


def test_someone_elses_config_map_is_a_conflict(world):
    theirs = world.add("ConfigMap", "team", "ca", data={"ca.crt": "theirs"}).read("ConfigMap", "team", "ca")
    assert reason(bundle(world, IN_LINE)) == "Conflict"
    assert world.read("ConfigMap", "team", "ca") == theirs


def test_another_namespaced_bundle_is_no_source(world):
    bundle(bundle(world, IN_LINE), {"configMap": {"name": "ca", "key": "ca.crt"}}, name="chained")
    assert reason(world, "chained") == "InvalidSource"


def test_what_trust_manager_wrote_here_can_be_included(world):
    world.add("ConfigMap", "team", "theirs", data={"roots.pem": text(A)}, binaryData={"jks": "/u3+7Q=="})
    assert (
        reason(bundle(world, {"bundleRef": {"name": "theirs", "group": "trust.cert-manager.io"}})) == "SourceNotFound"
    )
    world.patch("ConfigMap", "team", "theirs", metadata={"labels": {"trust.cert-manager.io/bundle": "theirs"}})
    assert output(world) == canonical(A)


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        (IN_LINE, {}, ""),
        ({"inLine": "junk"}, {}, "spec.sources[0].inLine"),
        ({"configMap": {"name": "ca", "key": "k"}}, {"configMap": {"key": "k", "name": "renamed"}}, ""),
        ({"configMap": {"name": "renamed", "key": "k"}}, {"configMap": {"key": "k", "name": "renamed"}}, "own target"),
        ({"secret": {"name": "ca", "key": "k"}}, {}, ""),
        ({"configMap": BY_LABEL}, {}, ""),
        ({"configMap": BY_LABEL}, {"configMap": {"key": "k", "metadata": {"labels": {"a": "b"}}}}, "own target"),
        ({"bundleRef": {"name": "ca"}}, {}, ""),
        ({"bundleRef": {"name": "ca", "group": "trust.cert-manager.io"}}, {}, "own target"),
        (IN_LINE, {"secret": {"key": "k"}}, "trust.secretTargets"),
        (IN_LINE, {"additionalFormats": {"jks": {"key": "a"}, "pkcs12": {"key": "b"}}}, ""),
        (IN_LINE, {"additionalFormats": {"jks": {"key": "a"}, "pkcs12": {"key": "a"}}}, "same key"),
        (
            IN_LINE,
            {"configMap": {"key": "k", "metadata": {"annotations": {"trust.cert-manager.io/a": ""}}}},
            "reserved",
        ),
    ],
)
def test_admission_of_a_bundle(world, source, target, cause):
    spec = {"sources": [source], "target": {**TARGET, **target}}
    assert answered_with(world.refusal("admin", "NamespacedBundle", "team", "ca", spec=spec), cause)


@pytest.mark.parametrize(
    ("namespace", "source", "target", "lacks"),
    [
        ("team", OWN, {"secret": {"key": "k"}}, "get secrets/own in team or create secrets in team,"),
        ("team", {"secret": BY_LABEL}, TARGET, "list secrets in team or"),
        ("team", {"bundleRef": {"name": "x", "group": "trust.cert-manager.io"}}, TARGET, "get configmaps/x in team or"),
        ("", OWN, None, "get secrets/own in hedgerow-system,"),
        ("", IN_LINE, TARGET, "create configmaps cluster-wide,"),
    ],
)
def test_what_the_author_of_a_bundle_needs(namespace, source, target, lacks):
    world = World("team", trust={"secretTargets": True}).grant("alice", namespace, *TENANT)
    at, spec = (
        ("NamespacedBundle" if namespace else "GlobalBundle", namespace, "ca"),
        {"sources": [source], "target": target},
    )
    assert f"bob may not {lacks}" in world.refusal("bob", *at, spec=spec)
    assert world.refusal("alice", *at, spec=spec) == ""


@pytest.mark.parametrize(
    "empty",
    [
        {"configMap": {"name": "mixed", "includeAllKeys": True}},
        {"configMap": {"name": "mixed", "key": "empty"}},
        {"configMap": {"name": "bare", "includeAllKeys": True}},
        {"secret": {"name": "blank", "key": "k"}},
        {"secret": {"selector": {}, "includeAllKeys": True}},
        {"inLine": "\n"},
        {"inLine": "# The team's CAs go here.\n"},
    ],
)
def test_an_empty_source_adds_nothing(world, empty):
    world.add("ConfigMap", "team", "mixed", data={"good": text(A), "empty": ""}).add("ConfigMap", "team", "bare")
    world.secret("team", "blank", {"k": "\ufeff \r\n"})
    assert world.refusal("admin", "NamespacedBundle", "team", "ca", spec={"sources": [empty], "target": TARGET}) == ""
    assert (reason(bundle(world, OWN, empty)), output(world)) == ("Placed", canonical(A))


def test_the_last_good_output_stays_when_every_source_is_empty(world):
    bundle(world, OWN).secret("team", "own", {"ca.crt": ""})
    assert (output(world), reason(world)) == (canonical(A), "SourceNotFound")


@pytest.mark.parametrize("formats", [None, {"jks": {"key": "ca.jks"}}])
def test_what_java_refuses_is_in_the_pem_and_is_reported_if_there_is_a_key_store(world, formats):
    odd = pem_of(REFUSED_BY_JAVA["an empty issuer"], LOADED_BY_ALL["critical: FALSE"])
    bundle(world, OWN, {"inLine": odd}, target={**TARGET, "additionalFormats": formats})
    assert (reason(world), output(world).count("BEGIN")) == ("Placed", 3)
    notices = [(notice.state, notice.cause) for notice in world.status("NamespacedBundle", "team", "ca").notices]
    assert notices == ([("NotInKeyStores", "has an empty issuer name")] if formats else [])


@pytest.mark.parametrize(("first", "second"), [("configMap", "secret"), ("secret", "configMap")])
@pytest.mark.parametrize("source", [text(B), "junk"], ids=["rotated", "broken"])
def test_a_change_of_the_targets_kind_keeps_what_was_published(first, second, source):
    def published(field):
        world.settle()
        return output(world) if field == "configMap" else (world.values("team", "ca") or {}).get("ca.crt")

    world = World("team", trust={"secretTargets": True}).secret("team", "own", {"ca.crt": text(A)})
    bundle(world, OWN, retainRemovedFor="1h", target={first: {"key": "ca.crt"}})
    world.secret("team", "own", {"ca.crt": source}).settle().wait(minutes=59)
    before, kind = published(first), second[0].upper() + second[1:]
    assert text(A) in before
    world.add(kind, "team", "ca")
    world.patch("NamespacedBundle", "team", "ca", spec={"target": {first: None, second: {"key": "ca.crt"}}})
    assert published(first) == before, "while the new name is taken"
    assert reason(world) == ("InvalidSource" if source == "junk" else "Conflict")
    world.delete(kind, "team", "ca")
    assert (published(second), published(first)) == (before, None)
    world.wait(minutes=1)
    assert published(second) == canonical(A if source == "junk" else B)


def test_a_global_bundle_retains_through_a_change_of_its_targets_kind():
    world = World("team hedgerow-system", trust={"secretTargets": True})
    spec = {"sources": [{"inLine": text(A)}], "target": TARGET, "retainRemovedFor": "1h"}
    world.add("GlobalBundle", "", "ca", spec=spec).settle()
    world.patch(
        "GlobalBundle", "", "ca", spec={"sources": [IN_LINE], "target": {"configMap": None, "secret": {"key": "k"}}}
    )
    assert (output(world), world.values("team", "ca")) == (None, {"k": canonical(A, B)})


def test_a_global_bundle_may_be_named_like_its_source_which_it_leaves_alone():
    world = World("team roots", trust={"namespace": "roots"}).add("ConfigMap", "roots", "org", data={"in": text(A)})
    spec = {"sources": [{"configMap": {"name": "org", "key": "in", "optional": True}}, IN_LINE], "target": TARGET}
    assert world.refusal("admin", "GlobalBundle", "", "org", spec=spec) == ""
    assert output(world.add("GlobalBundle", "", "org", spec=spec), "org") == canonical(A, B)
    assert world.read("ConfigMap", "roots", "org")["data"] == {"in": text(A)}
    assert world.ready("GlobalBundle", "", "org").reason == "Placed"
    world.delete("ConfigMap", "roots", "org")
    assert (output(world, "org"), output(world, "org", "roots")) == (canonical(B), None)


def with_metadata(**metadata):
    return {"configMap": {"key": "k", "metadata": metadata}}


NO_DEFAULTS = {"useDefaultCAs": False}
AS_IN_TRUST_MANAGER = [
    ([NO_DEFAULTS], TARGET, "no source but useDefaultCAs: false"),
    ([NO_DEFAULTS, IN_LINE], TARGET, ""),
    ([NO_DEFAULTS, {"useDefaultCAs": True}], TARGET, "more than one"),
    ([{"configMap": {"name": "ca", "key": "ca.crt"}}], TARGET, "own target"),
    ([{"configMap": {"name": "ca", "key": "other"}}], TARGET, ""),
    ([{"configMap": {"name": "ca", "includeAllKeys": True}}], TARGET, ""),
    ([{"configMap": BY_LABEL}], with_metadata(labels={"a": "b"}), ""),
    ([IN_LINE], with_metadata(labels={"trust-manager.io/a": ""}), "reserved"),
    ([IN_LINE], with_metadata(annotations={"trust-manager.io/a": ""}), "reserved"),
    ([IN_LINE], with_metadata(annotations={"Example.com/long": "x" * 10_000}), ""),
    ([IN_LINE], with_metadata(annotations=dict.fromkeys("ab", "x" * 140_000)), "bytes together"),
    ([IN_LINE], with_metadata(labels={f"{'a.' * 130}a/b": ""}), "is not a key"),
    ([IN_LINE], {**TARGET, "namespaceSelector": {"matchLabels": {"a\n": ""}}}, "is not a key"),
]


@pytest.mark.parametrize(("sources", "target", "cause"), AS_IN_TRUST_MANAGER)
def test_a_global_bundle_is_admitted_as_by_trust_manager_and_a_stored_one_can_be_edited(world, sources, target, cause):
    def answer(**changes):
        return world.refusal("admin", "GlobalBundle", "", "ca", spec={"sources": sources, "target": target, **changes})

    assert answered_with(answer(), cause)
    world.add("GlobalBundle", "", "ca", spec={"sources": sources, "target": target})
    assert answer(filterExpired=True) == answer(sources=[OWN, *sources]) == ""
    assert "sets hedgerow.dev/a" in answer(target=with_metadata(labels={"hedgerow.dev/a": ""}), sources=[IN_LINE])


def test_a_stored_bundle_that_would_now_be_refused_is_still_published(world):
    target = {"configMap": {"key": "ca.crt", "metadata": {"labels": {"trust-manager.io/a": "b"}}}}
    assert output(bundle(world, NO_DEFAULTS, NO_DEFAULTS, OWN, target=target)) == canonical(A)
