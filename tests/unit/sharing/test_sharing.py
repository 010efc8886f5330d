"""Exports and Imports: their decisions, what is planned for them, and what admission refuses."""

import json

import msgspec
import pytest

from hedgerow.api.sharing import ExportSpec
from hedgerow.authz import exports
from hedgerow.authz.exports import Route
from hedgerow.authz.review import Review
from hedgerow.kube.objects import Meta, Ref
from tests.support.cluster import rule
from tests.support.family import DEPTH
from tests.support.memory import FUTURE, PAST, TENANT, TIER, World, answered_with, decided_as, labelled, merged

POOLS = "pools.example.com"
STAND_INS = {"standIns": [{"resource": POOLS, "from": ["home"]}]}
TOKEN = {"type": "kubernetes.io/service-account-token", "annotations": {"kubernetes.io/service-account.name": "robot"}}
SHARED = {"name": None, **labelled("share", "yes")}
REFERENCE = {"mode": "Reference"}


class Sharing(World):
    """`home` exports to `there`."""

    def __init__(self, tree="home/child there third kube-system", /, **settings):
        super().__init__(tree, **settings)

    def export(self, called="db", **spec):
        return self.add("Export", "home", called, spec=merged({"name": called, "to": {"names": ["there"]}}, spec))

    def accept(self, called="db", **spec):
        return self.add("Import", "there", called, spec=merged({"from": "home", "export": called}, spec))

    def imported(self, name="db"):
        return self.settle().ready("Import", "there", name)

    def exported(self, name="db"):
        return self.settle().ready("Export", "home", name)


@pytest.fixture
def world():
    return Sharing()


@pytest.mark.parametrize(
    ("settings", "namespace", "spec", "expected"),
    [
        ({}, "home", {}, "Allow"),
        ({}, "home", {"resource": "pods"}, "Deny: Use one of: secrets, configmaps;"),
        ({"sharing": {"enabled": False}}, "home", {}, "Deny: Copies are turned off"),
        ({"sharing": {"enabled": False}}, "home", REFERENCE, "Allow"),
        ({"sharing": STAND_INS}, "home", {"resource": POOLS}, "Allow"),
        ({"sharing": STAND_INS}, "there", {"resource": POOLS}, "Deny: only from home"),
        ({"references": {"enabled": False}}, "home", REFERENCE, "Deny: References are turned off"),
        ({}, "home", {**REFERENCE, "resource": "pods"}, "Allow"),
        ({}, "home", {**REFERENCE, **SHARED, "resource": "pods"}, "Deny: references.selectable"),
        ({"references": {"selectable": ["pods"]}}, "home", {**REFERENCE, **SHARED, "resource": "pods"}, "Allow"),
    ],
)
def test_what_the_settings_let_an_owner_export(settings, namespace, spec, expected):
    spec = msgspec.convert({"name": "db", **spec}, ExportSpec)
    assert decided_as(exports.may_export(World(**settings).settings, namespace, spec), expected)


@pytest.mark.parametrize(
    ("resource", "feature", "annotations", "body", "expected"),
    [
        ("secrets", None, {}, {"type": "Opaque"}, "Allow"),
        ("secrets", None, {}, TOKEN, "Deny: service-account token"),
        ("secrets", None, TOKEN["annotations"], None, "Deny: service-account token"),
        ("configmaps", None, TOKEN["annotations"], None, "Allow"),
        ("secrets", "sharing", {"hedgerow.dev/origin": "other/db"}, None, "Deny: itself a copy"),
        ("configmaps", "trust", {"hedgerow.dev/origin": "home/ca"}, None, "Allow"),
        ("configmaps", "trust", {"hedgerow.dev/origin": "GlobalBundle/ca"}, None, "Deny: itself a copy"),
    ],
)
def test_what_may_be_passed_on(resource, feature, annotations, body, expected):
    meta = Meta("db", "home", labels={"hedgerow.dev/managed": feature} if feature else {}, annotations=annotations)
    assert decided_as(exports.may_pass_on(Ref(resource, "home", "db"), meta, body), expected)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda world: world.export(expiresAt=FUTURE), "Allow"),
        (lambda world: world, "Deny: There is no Export home/db"),
        (lambda world: world.export().terminate("Export", "home", "db"), "Deny: There is no Export home/db"),
        (lambda world: world.export(expiresAt=PAST), "Deny: expired at 2020-01-01"),
        (lambda world: world.export(resource="pods"), "Deny: cannot be shared"),
    ],
)
def test_when_an_export_is_in_force(world, change, expected):
    assert decided_as(exports.export_state(change(world), "home", "db").decision, expected)


@pytest.mark.parametrize(
    ("spec", "receiver", "routes"),
    [
        ({}, "there", [Route.IMPORT]),
        ({}, "third", []),
        ({"expiresAt": PAST}, "there", []),
        ({"to": {"all": True}}, "kube-system", []),
        ({"to": {"all": True}}, "child", [Route.IMPORT]),
        ({"toDescendants": True}, "child", [Route.DESCENT]),
        ({"toDescendants": True}, "third", []),
        ({"toDescendants": True, "to": {"except": ["child"]}}, "child", []),
        (REFERENCE, "there", [Route.REFERENCE]),
        (REFERENCE, "child", []),
        ({**REFERENCE, "toDescendants": True}, "child", [Route.REFERENCE]),
    ],
)
def test_by_which_routes_an_export_reaches_a_namespace(world, spec, receiver, routes):
    export = world.export(**spec).model("Export", "home", "db").ref
    effects = {route: exports.export_reaches(world, export, world.ns(receiver), route).verdict for route in Route}
    assert effects == {route: "Allow" if route in routes else "Deny" for route in Route}


@pytest.mark.parametrize(
    ("receiver", "namespaces", "deleting", "expected"),
    [
        ("there", None, False, "Allow"),
        ("there", None, True, "Deny"),
        ("there", {"names": ["there"]}, False, "Allow"),
        ("third", {"names": ["there"]}, False, "Deny"),
        ("home", {"all": True}, False, "Deny"),
        ("kube-system", {"all": True}, False, "Deny: excluded"),
    ],
)
def test_for_whom_an_import_accepts(world, receiver, namespaces, deleting, expected):
    at = ("ClusterImport", "", "i") if namespaces else ("Import", receiver, "i")
    world.add(*at, spec=merged({"from": "home"}, {"namespaces": namespaces}))
    state = exports.import_state(world, type((world.terminate(*at) if deleting else world).model(*at)), *at[1:])
    assert decided_as(exports.import_accepts(world, state, world.ns(receiver)), expected)


@pytest.mark.parametrize("order", ["export-source-import", "import-source-export", "import-export-source"])
def test_the_copy_appears_with_the_last_of_three(world, order):
    steps = {"source": lambda: world.secret("home", "db"), "export": world.export, "import": world.accept}
    for step in order.split("-"):
        assert world.settle().values("there", "db") is None
        steps[step]()
    assert (world.imported().reason, world.imported().status) == ("Placed", "True")
    assert world.values("there", "db") == {"password": "first"}
    metadata = world.read("Secret", "there", "db")["metadata"]
    assert metadata["labels"] == {"hedgerow.dev/managed": "sharing"}
    assert metadata["annotations"]["hedgerow.dev/origin"] == "home/db"


def test_a_label_that_is_not_protected_keeps_a_copy_as_it_is_and_grants_no_new_one(world):
    world.label("there", {"env": "prod"}).secret("home", "db").export().accept().settle()
    world.export(to={"names": None, **labelled("env", "prod")}).secret("home", "db", {"password": "second"})
    assert (world.imported().reason, world.values("there", "db")) == ("Forbidden", {"password": "first"})
    assert world.delete("Secret", "there", "db").settle().values("there", "db") is None


def test_labels_and_annotations_on_a_namespace_are_not_consent(world):
    world.patch("Namespace", "", "there", metadata={"annotations": {"import": "home/db"}, "labels": {TIER: "gold"}})
    world.secret("home", "db").export(to={"all": True, **labelled(TIER, "gold")})
    assert world.exported().reason == "Exported"
    assert msgspec.to_builtins(world.status("Export", "home", "db").counts) == {"placed": 0, "failed": 0}
    assert world.values("there", "db") is None


def test_without_consent_status_does_not_reveal_what_exists(world):
    def said(name):
        assert world.accept(name).imported(name).reason == "NotExported"
        status = world.status("Import", "there", name)
        return [each.message.replace(name, "NAME") for each in (*status.conditions, *status.copies)]

    world.secret("home", "real").export("lapsed", name="real", expiresAt=PAST)
    world.export("real", to={"names": ["someone-else"]}).export("hollow", to={"names": ["someone-else"]})
    assert said("real") == said("hollow") == said("lapsed") == said("imagined")


def test_a_cluster_import_is_not_the_owners_consent(world):
    world.secret("home", "db").export(to={"names": ["someone-else"]})
    world.add("ClusterImport", "", "i", spec={"from": "home", "namespaces": {"names": ["there"]}}).settle()
    assert (world.ready("ClusterImport", "", "i").reason, world.values("there", "db")) == ("NotExported", None)


def test_subtree_of_and_tree_selectors_need_an_import_and_ignore_lookalikes():
    world = Sharing("home root/dev root-lookalike")
    by_label = {"selector": {"matchExpressions": [{"key": "root" + DEPTH, "operator": "Exists"}]}}
    for name, to in (("a", {"subtreeOf": ["root"]}), ("b", by_label)):
        world.secret("home", name).export(name, to={"names": None, **to})
    for there in ("dev", "root-lookalike"):
        world.add("Import", there, "all", spec={"from": "home"})
    assert world.settle().names("Secret", "dev") == {"a", "b"}
    assert world.ready("Import", "root-lookalike", "all").reason == "NotExported"
    assert world.names("Secret", "root") == set()


def test_metadata_is_copied_only_by_key(world):
    labels = {"app.kubernetes.io/instance": "a", "kustomize.toolkit.fluxcd.io/name": "a", "wanted": "yes"}
    annotations = {
        "argocd.argoproj.io/tracking-id": "a",
        "kubectl.kubernetes.io/last-applied-configuration": json.dumps({"stringData": {"root": "hidden"}}),
        "note": "yes",
    }
    world.secret("home", "db", labels=labels, annotations=annotations, finalizers=["example.com/hold"])
    assert (
        world.export(copyLabels=["wanted", "absent"], copyAnnotations=["note"]).accept().imported().reason == "Placed"
    )
    metadata = world.read("Secret", "there", "db")["metadata"]
    assert metadata["labels"] == {"hedgerow.dev/managed": "sharing", "wanted": "yes"}
    assert set(metadata["annotations"]) == {"hedgerow.dev/origin", "hedgerow.dev/terms", "note"}
    assert "finalizers" not in metadata


def test_keys_narrow_and_rename_and_as_renames_the_copy(world):
    world.secret("home", "db", {"clientId": "id", "root": "hidden"})
    world.export(keys=[{"key": "clientId", "as": "AZURE_CLIENT_ID"}]).accept(**{"as": "credential"})
    assert world.imported().reason == "Placed"
    assert world.names("Secret", "there") == {"credential"}
    assert world.values("there", "credential") == {"AZURE_CLIENT_ID": "id"}


def test_a_missing_key_is_named(world):
    world.secret("home", "db").export(keys=[{"key": "password"}, {"key": "token"}]).accept()
    assert world.exported().reason == world.imported().reason == "KeyNotFound"
    assert "token" in world.exported().message
    assert world.values("there", "db") is None


def test_as_with_several_objects_keeps_the_one_that_is_there_and_guesses_none(world):
    world.secret("home", "m", {"from": "m"}, labels={"share": "yes"}).export(**SHARED).accept(**{"as": "first"})
    assert world.imported().reason == "Placed"
    assert world.secret("home", "a", {"from": "a"}, labels={"share": "yes"}).imported().reason == "Ambiguous"
    assert world.accept("second", export="db", **{"as": "second"}).imported("second").reason == "Ambiguous"
    assert (world.values("there", "first"), world.values("there", "second")) == ({"from": "m"}, None)


def test_a_source_that_turns_out_to_be_a_token_or_a_copy_is_not_shared(world):
    world.export("token").accept("token").secret("home", "token", **TOKEN)
    assert world.exported("token").reason == world.imported("token").reason == "Forbidden"
    assert "service-account token" in world.exported("token").message
    assert world.values("there", "token") is None

    to = {"to": {"names": ["third"]}}
    world.add("Export", "there", "onward", spec={"name": "db", **to})
    world.add("Export", "there", "by-label", spec={**labelled("hedgerow.dev/managed", "sharing"), **to})
    world.add("Import", "third", "all", spec={"from": "there"})
    assert world.secret("home", "db").export().accept().imported().reason == "Placed"
    assert world.ready("Export", "there", "onward").reason == "Forbidden"
    assert world.names("Secret", "third") == set()


@pytest.mark.parametrize(
    ("rules", "spec", "cause"),
    [
        ([rule("get", "secrets", "db")], {}, ""),
        ([rule("get", "secrets", "other")], {}, "alice may not get secrets/db in home"),
        ([rule("list", "secrets")], SHARED, ""),
        ([rule("get", "secrets")], SHARED, "may not list secrets"),
        ([rule("get create", "secrets")], {"toDescendants": True}, ""),
        ([rule("get", "secrets")], {"toDescendants": True}, "may not create secrets"),
        ([rule("get", "secrets")], {"toDescendants": True, **REFERENCE}, ""),
        (TENANT, {"name": "token"}, "service-account token"),
        (TENANT, {"name": "token", **REFERENCE}, "service-account token"),
        (TENANT, {"resource": "pods"}, "cannot be shared"),
        (TENANT, {"keys": [{"key": "a", "as": "b"}, {"key": "b", "as": "a"}]}, ""),
        (TENANT, {"keys": [{"key": "a", "as": "c"}, {"key": "b", "as": "c"}]}, "two keys the name c"),
        (TENANT, {"to": {"subtreeOf": ["kube-system"]}}, "excluded namespace"),
        (
            TENANT,
            {"to": {"selector": {"matchExpressions": [{"key": "env", "operator": "DoesNotExist"}]}}},
            "protectedLabels",
        ),
    ],
)
def test_admission_of_an_export(world, rules, spec, cause):
    world.grant("alice", "home", *rules).secret("home", "db").secret("home", "token", **TOKEN)
    spec = merged({"name": "db", "to": {"names": ["there"]}}, spec)
    assert answered_with(world.refusal("alice", "Export", "home", "x", spec=spec), cause)


class NothingServed(Review):
    async def is_served(self, resource):
        return False


class NothingNamespaced(Review):
    async def is_namespaced(self, resource):
        return False


@pytest.mark.parametrize(
    ("kind", "spec", "review", "warning"),
    [
        ("Export", {"name": "db", "toDescendants": True, "copyLabels": ["a"]}, Review, ""),
        ("Export", {"name": "db"}, Review, "reaches nobody"),
        ("Export", {"name": "db", "copyLabels": ["a"], **REFERENCE}, Review, "have no effect"),
        ("Export", {"name": "db", **REFERENCE}, NothingServed, "does not serve secrets"),
        ("ClusterImport", {"from": "home", "namespaces": {"all": True}}, Review, ""),
        ("ClusterImport", {"from": "home", "namespaces": {}}, Review, "does nothing"),
    ],
)
def test_what_is_admitted_with_a_warning(world, kind, spec, review, warning):
    assert world.refusal("admin", kind, "home" if kind == "Export" else "", "x", review=review, spec=spec) == ""
    assert answered_with(" ".join(world.warnings), warning)


@pytest.mark.parametrize(("kind", "spec"), [("Export", {"name": "db"}), ("Import", {"from": "there"})])
def test_a_cluster_scoped_resource_is_not_shared(world, kind, spec):
    assert "cluster-scoped" in world.refusal("admin", kind, "home", "x", review=NothingNamespaced, spec=spec)


@pytest.mark.parametrize(
    ("where", "rules", "namespace", "spec", "cause"),
    [
        ("there", TENANT, "there", {}, ""),
        ("there", [rule("create", "secrets")], "there", {}, "may not get secrets in there,"),
        ("there", [rule("get", "secrets")], "there", {}, "may not create secrets in there,"),
        ("there", [rule("get", POOLS)], "there", {"resource": POOLS}, ""),
        ("there", TENANT, "there", {"resource": POOLS}, f"may not get {POOLS} in there,"),
        ("", TENANT, "there", {"resource": "pods"}, "cannot be shared"),
        ("", TENANT, "there", {"from": "kube-system"}, "excluded"),
        ("", TENANT, "kube-system", {}, "excluded"),
        ("", TENANT, "home", {}, "own namespace"),
        ("", TENANT, "", {"namespaces": {"names": ["there"]}}, ""),
        ("there", TENANT, "", {"namespaces": {"names": ["there"]}}, "cluster-wide"),
        ("", TENANT, "", {"namespaces": {"names": ["kube-system"]}}, "excluded"),
    ],
)
def test_admission_of_an_import(where, rules, namespace, spec, cause):
    world, kind = Sharing(sharing=STAND_INS).grant("alice", where, *rules), "Import" if namespace else "ClusterImport"
    assert answered_with(world.refusal("alice", kind, namespace, "x", spec={"from": "home", **spec}), cause)


def test_a_refusal_does_not_tell_the_unauthorised_what_the_source_is(world):
    def export(by, name):
        return world.refusal(by, "Export", "there", "x", spec={"name": name, "to": {"names": ["elsewhere"]}})

    world.grant("tenant", "there", *TENANT).secret("home", "db").export().accept().settle()
    assert "cannot be passed on" in export("tenant", "db")
    assert export("stranger", "db") == export("stranger", "absent").replace("absent", "db")
