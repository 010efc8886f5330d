"""`convert --from crds` drafts a policy for each shape of reference, and none for what only looks like one."""

import asyncio

import msgspec
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.convert.discovery import discover, without_preset
from hedgerow.analysis.convert.run import convert, inputs_of
from hedgerow.features.references.schemas import lacking_paths
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import CRDS, Ref
from tests.support.api import manifest
from tests.support.command import hedgerow
from tests.support.gadgets import GADGETS, write
from tests.support.memory import World

FAMILY = "*.example.com"


def text(description="", **more):
    return {"type": "string", "description": description, **more}


def switch(description=""):
    return {"type": "boolean", "description": description}


def holding(description="", /, **fields):
    return {"type": "object", "description": description, "properties": fields}


def listing(items, description=""):
    return {"type": "array", "items": items, "description": description}


def nested(levels, fields):
    for _ in range(levels):
        fields = {"inner": holding(**fields)}
    return fields


PAIR = holding(name=text(), namespace=text())
SELECTOR = holding(matchLabels={"type": "object", "additionalProperties": text()})


def crd(fields, kind="Gadget", group="example.com", **more):
    schema = holding(spec=holding(**fields), status=holding(secretRef=PAIR), metadata=PAIR)
    versions = [{"name": "v1", "served": True, "schema": {"openAPIV3Schema": schema}}]
    names = {"kind": kind, "plural": f"{kind.lower()}s"}
    spec = {"group": group, "scope": "Namespaced", "names": names, "versions": versions, **more}
    return manifest("CustomResourceDefinition", "", f"{names['plural']}.{group}", spec=spec)


def drafted(fields):
    """Each entry for a Gadget, in a group that also has MysqlClusters."""
    crds = [crd(fields), crd({}, "MysqlCluster")]
    policies = discover(crds).policies
    assert not any(lacking_paths(policy, crds[:1]) for policy in policies)
    return [msgspec.to_builtins(entry) for policy in policies for entry in (*policy.references, *policy.namespaces)]


def entry(path, resource, **more):
    return {"path": f"spec.{path}" if path else "spec", "resource": resource, **more}


def applied(*crds):
    """A world in which the drafts for those CRDs have passed admission, and their names."""
    world = World("home there")
    for definition in crds:
        world.put(Ref(CRDS, "", definition["metadata"]["name"]), definition)
    result = convert(world.copy(), ["crds"])
    assert result.untranslated == []
    policies = {ref.name: body["spec"] for ref, body in result.manifests.items() if body["kind"] == "ReferencePolicy"}
    for name, spec in policies.items():
        assert world.refusal("admin", "ReferencePolicy", "", name, spec=spec) == ""
        assert world.warnings == []
        world.add("ReferencePolicy", "", name, spec=spec)
    return world, list(policies)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"secretRef": PAIR}, entry("secretRef", "secrets")),
        ({"configMaps": listing(PAIR)}, entry("configMaps[*]", "configmaps")),
        ({"secrets": {"additionalProperties": PAIR}}, entry("secrets[*]", "secrets")),
        ({"a.io/secret": PAIR}, {"path": 'spec["a.io/secret"]', "resource": "secrets"}),
        ({"serviceAccountSecretRef": PAIR}, entry("serviceAccountSecretRef", "secrets")),
        ({"vault": holding(tokenSecret=PAIR)}, entry("vault.tokenSecret", "secrets")),
        ({"clusterRef": PAIR}, entry("clusterRef", "mysqlclusters.example.com")),
        ({"ca": PAIR | {"description": "The Gadget reads this ConfigMap."}}, entry("ca", "configmaps")),
        ({"peer": PAIR}, entry("peer", FAMILY)),
        ({"writeSecretTo": PAIR}, entry("writeSecretTo", "secrets", writes=True)),
        ({"to": holding(kind=text(), name=text(), namespace=text())}, entry("to", FAMILY, kindPath="kind")),
        (
            {"to": holding(kind=text(enum=["Service"]), name=text(), namespace=text())},
            entry("to", "services", kindPath="kind"),
        ),
        (
            {"secretName": text(), "secretNamespace": text()},
            entry("", "secrets", namePath="secretName", namespacePath="secretNamespace"),
        ),
        (
            {"pvc": text(), "pvc_namespace": text()},
            entry("", "persistentvolumeclaims", namePath="pvc", namespacePath="pvc_namespace"),
        ),
        ({"tls": text("A Secret, as <namespace>/<name>.")}, entry("tls", "secrets")),
        ({"peers": listing(text(), "Each is namespace/name.")}, entry("peers[*]", FAMILY)),
        ({"host": text("As name.namespace.svc.")}, entry("host", "services", format="DNS")),
        ({"service": text("As <name>.<namespace>.")}, entry("service", "services", format="Dot")),
        ({"targetNamespace": text()}, "spec.targetNamespace"),
        ({"name": text(), "namespace": text()}, "spec.namespace"),
        ({"watchNamespaces": listing(text())}, "spec.watchNamespaces[*]"),
        ({"namespaceSelector": SELECTOR}, "spec.namespaceSelector"),
        ({"namespaceSelector": holding(any=switch())}, "spec.namespaceSelector.any"),
        ({"namespaceSelector": holding(matchNames=listing(text()))}, "spec.namespaceSelector.matchNames[*]"),
        ({"allowCrossNamespaceImport": switch()}, "spec.allowCrossNamespaceImport"),
        ({"global": switch("Reads Pods in all namespaces.")}, "spec.global"),
    ],
)
def test_each_shape_is_drafted(fields, expected):
    assert drafted(fields) == [expected]


@pytest.mark.parametrize(
    "fields",
    [
        {"vault": holding(namespace=text(), path=text())},
        {"namespace": text("The Vault Enterprise namespace.")},
        {"consul": holding(name=text(), namespace=text(), server=text())},
        {"bucket": text(), "namespace": text()},
        {"cloudWatchNamespace": text()},
        {"namespace": text("A prefix for all metrics.")},
        {"bind": holding(name=text(), namespace=text(), **{f"option{number}": text() for number in range(20)})},
        {"affinity": holding(podAntiAffinity=holding(namespaces=listing(text()), namespaceSelector=SELECTOR))},
        {"shareProcessNamespace": switch(), "storageos": holding(volumeName=text(), volumeNamespace=text())},
        {"volumeClaimTemplate": holding(metadata=PAIR, spec=holding(dataSourceRef=PAIR))},
        {"template": holding(metadata=holding(name=text(), namespace=text(), labels={}))},
        {"secretRef": holding(name=text(), namespace=text("Ignored if referent is not cluster-scoped."))},
        {"namespace": text("Deprecated: this field is ignored.")},
        {"namespace": text("Where it is installed in the managed cluster.")},
        {"patches": listing(holding(target=PAIR))},
        {"allowedNamespaces": listing(text()), "excludedNamespaces": listing(text())},
        {"from": listing(holding(ipBlock={}, namespaceSelector=SELECTOR))},
        {"createNamespace": switch(), "secretName": text("A Secret in the same namespace.")},
        {"url": text("Such as oci://example.com/namespace/name.")},
    ],
)
def test_what_only_looks_like_a_namespace_is_left_out(fields):
    assert drafted(fields) == []


def test_a_field_that_is_ignored_only_at_times_is_drafted():
    assert drafted({"namespace": text("Ignored if a selector is set.")}) == ["spec.namespace"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"peer": PAIR}, f"spec.peer: the schema does not say what it refers to, so the draft has {FAMILY}."),
        ({"vault": holding(namespace=text())}, "spec.vault.namespace: it seems to be another system's"),
        ({"credential": text('As "namespace:name".')}, "spec.credential: it speaks of namespaces in no known way"),
        ({"two words": PAIR}, "no path of a policy can lead to it"),
        (nested(25, {"secretRef": PAIR}), "no path of a policy can lead to it"),
        (nested(5000, {"secretRef": PAIR}), "too long or too deep"),
        ({"a" * 2000: holding(secretRef=PAIR, peer=PAIR)}, "too long or too deep"),
    ],
)
def test_a_doubt_is_noted(fields, words):
    ((resource, doubt),) = discover([crd(fields)]).doubts
    assert resource == GADGETS and words in doubt


def test_cluster_scoped_kinds_unserved_versions_and_hedgerows_own_get_no_draft():
    fields, unserved = {"secretRef": PAIR}, crd({"secretRef": PAIR})
    unserved["spec"]["versions"][0]["served"] = False
    assert discover([crd(fields, scope="Cluster"), crd(fields, group="hedgerow.dev"), unserved]).policies == []


def test_kinds_with_the_same_paths_share_a_policy_of_up_to_64():
    alike = [crd({"secretRef": PAIR}, f"Kind{number}") for number in range(70)]
    policies = discover([*alike, crd({"configMapRef": PAIR})]).policies
    assert [len(policy.resources) for policy in policies] == [64, 6, 1]


@pytest.mark.parametrize("levels", [0, 10, 11, 18])
def test_a_draft_is_admitted_warns_of_a_crossing_and_refuses_it_once_it_denies(levels):
    def secret_in(namespace):
        spec = {"secretRef": {"name": "db", "namespace": namespace}}
        for _ in range(levels):
            spec = {"inner": spec}
        return spec

    world, (name,) = applied(crd(nested(levels, {"secretRef": PAIR})))
    refusal, review = write(world, name, "Gadget", secret_in("home"))
    assert refusal == "" and "secrets/db in home" in review.warnings[0]
    world.patch("ReferencePolicy", "", name, spec={"action": "Deny"})
    assert "secrets/db in home" in write(world, name, "Gadget", secret_in("home"))[0]
    assert write(world, name, "Gadget", secret_in("there"))[0] == ""
    world.add(
        "Export", "home", "db", spec={"mode": "Reference", "resource": "secrets", "name": "db", "to": {"all": True}}
    )
    assert write(world.secret("home", "db"), name, "Gadget", secret_in("home"))[0] == ""


@pytest.mark.parametrize(("count", "levels"), [(150, 0), (40, 13)])
def test_too_many_entries_or_too_long_a_condition_make_several_policies(count, levels):
    fields = {f"part{number}": holding(**nested(levels, {f"secret{number}": PAIR})) for number in range(count)}
    world, names = applied(crd(fields))
    assert len(names) > 1
    assert sum(len(world.read("ReferencePolicy", "", name)["spec"]["references"]) for name in names) == count


KEYS = st.sampled_from(
    [
        "properties",
        "items",
        "additionalProperties",
        "type",
        "description",
        "enum",
        "default",
        "name",
        "namespace",
        "kind",
    ]
)
JUNK = st.recursive(
    st.sampled_from([None, True, 1, "", "string", "boolean", "namespace/name", PAIR, text()]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(KEYS | st.sampled_from([1, "*", ""]), inner, max_size=4)
    ),
)


@given(JUNK)
def test_no_malformed_crd_raises(junk):
    broken = [crd({"secretRef": junk}), crd({}, versions=[{"served": True, "schema": junk}]), crd({}, names=junk)]
    assert len(discover([*broken, {"spec": junk}]).malformed) == 2


def test_the_command_prints_policies_and_their_role_only_if_it_is_named(tmp_path):
    crds = [crd({"peer": PAIR}), crd({"secretRef": PAIR}, "Alert", "notification.toolkit.fluxcd.io")]
    (tmp_path / "crds.yaml").write_text(yaml.safe_dump_all(crds))
    result = hedgerow("convert", "--from", "crds", tmp_path)
    policy, role = yaml.safe_load_all(result.stdout)
    assert policy["spec"] == {"resources": [GADGETS], "action": "Warn", "references": [entry("peer", FAMILY)]}
    assert role["metadata"]["labels"] == {"hedgerow.dev/aggregate-to-references": "true"}
    assert role["rules"] == [{"apiGroups": ["example.com"], "resources": ["gadgets"], "verbs": ["list", "watch"]}]
    assert "notification.toolkit.fluxcd.io is skipped, as the preset flux covers it" in result.stderr
    assert f"note: {GADGETS}: spec.peer: " in result.stderr
    assert "There is nothing to convert" in hedgerow("convert", tmp_path).stderr


def test_the_command_names_a_malformed_crd_and_drafts_the_rest(tmp_path):
    (tmp_path / "crds.yaml").write_text(yaml.safe_dump_all([crd({"secretRef": PAIR}), crd({}, "Odd", versions=3)]))
    result = hedgerow("convert", "--from", "crds", tmp_path, expect=1)
    assert GADGETS in result.stdout and "odds.example.com" in result.stderr


def test_a_cluster_is_asked_for_each_schema_that_no_preset_covers():
    crds = [crd({"secretRef": PAIR}), crd({}, "Hidden"), crd({}, "Stack", "pulumi.com")]
    asked = []

    class Server:
        async def items(self, ref, metadata_only):
            for definition in crds if ref.resource == CRDS else ():
                yield {"metadata": definition["metadata"]}

        async def get(self, ref):
            asked.append(ref.name)
            if ref.name != GADGETS:
                raise ApiError(403, "Forbidden", "no")
            return crds[0]

    async def read(reader):
        await reader.read(inputs_of(["crds"], reader.snapshot.settings))
        await reader.answer(without_preset, explore=False)
        return convert(reader.snapshot, ["crds"])

    result = asyncio.run(read(Reader(Server())))
    assert sorted(asked) == [GADGETS, "hiddens.example.com"]
    assert [body["kind"] for body in result.manifests.values()] == ["ReferencePolicy", "ClusterRole"]
    assert "its schema could not be read" in result.untranslated[0]
