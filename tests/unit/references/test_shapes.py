"""Each way in which a value names what is in another namespace, and the consents to more than one object."""

import asyncio

import msgspec
import pytest

from hedgerow.api.references import ReferencePolicySpec
from hedgerow.authz.policies import Policy, coverage
from hedgerow.authz.references import may_refer
from hedgerow.authz.review import Review
from hedgerow.features.references.fields import field_matches
from hedgerow.features.references.validate import validate_referrer
from hedgerow.kube.objects import CRDS, Ref
from tests.support.api import manifest
from tests.support.cluster import rule
from tests.support.gadgets import GADGETS, with_policy, write
from tests.support.memory import ADMIN, World, answered_with, problem_of, ref_of
from tests.support.operators import webhook_of

NAME = "kubernetes.io/metadata.name"
PARAMETERS = {"namePath": "params[name=name].value", "namespacePath": "params[name=namespace].value"}
POOLS = "pools.example.com"


def found(value, **spec):
    policy = Policy("p", msgspec.convert({"resources": [GADGETS], **spec}, ReferencePolicySpec), "", (POOLS,))
    fields = field_matches(policy, Ref(GADGETS, "here", "it"), {"spec": {"x": value}})
    return [target for field in fields for target in field.readings or [field.target]]


def parameters(*pairs):
    return {"params": [dict(zip(("name", "value"), pair.split("="), strict=True)) for pair in pairs]}


@pytest.mark.parametrize(
    ("reference", "value", "expected"),
    [
        ({"namePath": "db", "namespacePath": "dbIn"}, {"db": "a", "dbIn": "b", "namespace": "c"}, "b/a"),
        ({"namespacePath": "dbIn"}, "b/a", ""),
        (PARAMETERS, parameters("name=a", "namespace=b"), "b/a"),
        (PARAMETERS, parameters("name=a", "namespace=here", "namespace=b"), "b/a"),
        (PARAMETERS, parameters("name=a", "other=b"), ""),
        ({}, "a", ""),
        ({}, "here/a, ./b, /c", ""),
        ({}, "here/a, b/c@eth1,d/e", "b/c d/e"),
        ({}, '[{"name": "a"}, {"name": "b", "namespace": "here"}]', ""),
        ({}, '[{"name": "a", "Namespace": "b"}]', "b/a"),
        ({}, '[{"name": "a", "namespace": "b", "namespace": "here"}]', "*/"),
        ({}, r'[{"name": "a", "n\u0061mespace": "b"}]', "*/"),
        ({}, '[{"name": "a", "name\N{LATIN SMALL LETTER LONG S}pace": "b"}]', "*/"),
        ({"format": "DNS"}, "db.b.svc.cluster.local", "b/db"),
        ({"format": "DNS"}, "db-0.DB.B.SVC", "b/db"),
        ({"format": "DNS"}, "*.svc.cluster.local", "*/*"),
        ({"format": "DNS"}, "db.here.svc.cluster.local", ""),
        ({"format": "DNS"}, "example.com", ""),
        ({"format": "DNS"}, "db.b.svc:80", "b/db"),
        ({"format": "DNS"}, "http://me@db.b.svc/x.here.svc", "b/db"),
        ({"format": "DNS"}, {"name": "a", "namespace": "b"}, ""),
        ({"format": "APIPath"}, "/apis/apps/v1/namespaces/b/deployments/a", "b/"),
        ({"format": "APIPath"}, "/api/v1/namespaces/here/../b/secrets", "*/"),
        ({"format": "APIPath"}, "/api/v1/secrets", "*/"),
        ({"format": "Dot"}, "a.b", "b/a"),
        ({"format": "Dot"}, "b/a.c", ""),
        ({"format": "Dash"}, "here-a@kubernetescrd, b-c@file", ""),
        ({"format": "Dash"}, "-a._b.c@kubernetescrd", "a/b.c a-b/c"),
        ({"path": 'spec.x["a.io/to"i]'}, {"a.io/To": "b/a", "a.io/too": "c/d"}, "b/a"),
        ({}, {"name": "a", "namespace": "$(context.taskRun.namespace)"}, ""),
        ({"format": "Dash"}, "a-b-c@kubernetescrd", "a/b-c a-b/c"),
        (
            {"path": "spec.x[kind=Secret]"},
            [{"kind": kind, "namespace": kind, "name": "a"} for kind in ("b", "Secret")],
            "Secret/a",
        ),
        ({"path": "spec.x[on=true].to"}, {"on": True, "to": "b/a"}, "b/a"),
        ({"path": "spec.x[on=true].to"}, {"on": 1, "to": "b/a"}, ""),
        ({"path": "spec.x[url=].to"}, {"url": "", "to": "b/a"}, "b/a"),
        ({"path": "spec..*Ref"}, {"aRef": "b/a", "list": [{"cRef": "d/c", "Refs": "e/f"}]}, "b/a d/c"),
    ],
)
def test_the_objects_that_a_value_names(reference, value, expected):
    targets = found(value, references=[{"path": "spec.x", "resource": "secrets", **reference}])
    assert [f"{target.namespace}/{target.name}" for target in targets] == expected.split()


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({}, "services"),
        ({"kind": "Service"}, "services"),
        ({"kind": "Service", "group": "example.com"}, "services.example.com"),
        ({"kind": "Gateway"}, "gateways.*"),
        ({"kind": "Pool"}, POOLS),
    ],
)
def test_a_resource_beside_a_kind_is_its_default(value, expected):
    reference = {"path": "spec.x", "resource": "services", "kindPath": "kind"}
    assert [target.resource for target in found({"name": "a", "namespace": "b", **value}, references=[reference])] == [
        expected
    ]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (False, ""),
        (True, "*"),
        ("team-*", "team-*"),
        ({}, "*"),
        ({"matchLabels": {"env": "prod"}}, "*"),
        ({"matchLabels": {NAME: "here", "env": "prod"}}, ""),
        ({"matchLabels": {"hedgerow.dev/team": "here"}}, ""),
        ({"matchLabels": {"hedgerow.dev/team": "other"}}, "*"),
        ({"matchExpressions": [{"key": "here.tree.hnc.x-k8s.io/depth", "operator": "Exists"}]}, ""),
        ({"matchExpressions": [{"key": "here.tree.hnc.x-k8s.io/depth", "operator": "DoesNotExist"}]}, "*"),
        ({"matchExpressions": [{"key": NAME, "operator": "In", "values": ["here", "a", "b"]}]}, "a b"),
        ({"matchExpressions": [{"key": NAME, "operator": "NotIn", "values": ["here"]}]}, "*"),
    ],
)
def test_the_namespaces_that_a_value_reaches(value, expected):
    assert [target.namespace for target in found(value, namespaces=["spec.x"])] == expected.split()


def opened(home="home", **spec):
    return {"mode": "Reference", "resource": "namespaces", "name": home, "to": {"names": ["there"]}, **spec}


def offered(resource, *names, referrers=(GADGETS,)):
    return {"resource": resource, "names": list(names), "referrers": list(referrers), "to": {"names": ["there"]}}


@pytest.mark.parametrize(
    ("kind", "spec", "admitted"),
    [
        ("Export", opened(referrers=[GADGETS]), ["home"]),
        ("Export", opened(referrers=["*.example.com"]), ["home"]),
        ("Export", opened(referrers=["widgets.example.com"]), []),
        ("Export", opened(), []),
        ("Export", opened("third", referrers=[GADGETS]), []),
        ("Export", opened(referrers=[GADGETS], to={"names": ["third"]}), []),
        ("ClusterExport", offered("namespaces", "kube-system"), ["kube-system"]),
        ("ClusterExport", offered("namespaces", "*"), ["home", "third", "kube-system", True]),
        ("ClusterExport", offered("namespaces", "*", referrers=["widgets.example.com"]), []),
        ("ClusterExport", offered("fields", "*"), []),
    ],
)
def test_consent_to_a_whole_namespace_is_for_named_resources(kind, spec, admitted):
    world = with_policy(World("home there third kube-system"), namespaces=["spec.x"])
    world.add(kind, "home" if kind == "Export" else "", "open", spec=spec)
    assert [
        value for value in ("home", "third", "kube-system", True) if not write(world, "p", "Gadget", {"x": value})[0]
    ] == admitted


def test_it_covers_each_object_there_but_a_token():
    world = World("home there").add("Export", "home", "open", spec=opened(referrers=[GADGETS]))
    world.secret("home", "token", annotations={"kubernetes.io/service-account.name": "a"})
    allowed = [
        may_refer(world, Ref("secrets", "home", name), Ref(GADGETS, "there"), writes=True).allowed
        for name in ("db", "token")
    ]
    assert allowed == [True, False]


def test_a_field_of_a_family_is_covered_by_an_export_of_that_family_alone():
    world, target = World("home there"), Ref("*.example.com", "home", "db")
    for resource, is_allowed in (("secrets", False), ("databases.sql.example.com", True)):
        world.add("Export", "home", "db", spec=opened("db", resource=resource))
        assert may_refer(world, target, Ref(GADGETS, "there")).allowed == is_allowed


@pytest.mark.parametrize(
    ("user", "kind", "spec", "words"),
    [
        ("owner", "Export", opened(referrers=[GADGETS]), ""),
        ("reader", "Export", opened(referrers=[GADGETS]), "may not give a reach into all of home"),
        ("owner", "Export", opened(), "only to named resources"),
        ("owner", "Export", opened("there", referrers=[GADGETS]), "only its own namespace"),
        ("owner", "ClusterExport", offered("namespaces", "home"), ""),
        ("owner", "ClusterExport", offered("namespaces", "*"), "a reach into all of the cluster"),
        ("owner", "ClusterExport", offered("fields", "file"), "may not lift"),
        ("admin", "ClusterExport", offered("fields", "file"), ""),
    ],
)
def test_who_may_give_such_a_consent(user, kind, spec, words):
    class WithNamespaces(Review):
        async def is_namespaced(self, resource):
            return resource != "namespaces"

    world = World("home there").grant("owner", "home", *ADMIN).grant("reader", "", rule("get", "namespaces"))
    said = world.refusal(user, kind, "home" if kind == "Export" else "", "it", review=WithNamespaces, spec=spec)
    assert answered_with(said, words)


@pytest.mark.parametrize(
    ("tree", "text", "words"),
    [
        ("there", "there-basic-auth", ""),
        ("there/there-basic", "there-basic-auth", ""),
        ("there there-basic", "there-basic-auth", "auth in there-basic without consent"),
        ("there edge-proxy", "edge-proxy-auth", "auth in edge-proxy without consent"),
        ("there", "not-yet-auth", "without consent"),
    ],
)
def test_a_name_of_traefiks_takes_the_consent_of_each_other_tree_that_it_may_mean(tree, text, words):
    world = with_policy(World(tree), references=[{"path": "spec.x", "format": "Dash"}])
    assert answered_with(write(world, "p", "Gadget", {"x": f"{text}@kubernetescrd"})[0], words)


def test_a_policy_can_name_a_host():
    world = with_policy(World("home there"), references=[{"path": "spec.x", "resource": "hostnames"}])
    world.add("Ingress", "home", "web", spec={"rules": [{"host": "home.test"}]})
    assert "held elsewhere" in write(world, "p", "Gadget", {"x": "Home.Test"})[0]
    assert write(world, "p", "Gadget", {"x": "free.test"})[0] == ""


def test_a_policy_for_pods_checks_their_templates_and_only_annotations():
    world, annotated = World("home there"), {"metadata": {"annotations": {"a.io/net": "home/fast"}}}
    spec = {"resources": ["pods"], "references": [{"path": 'metadata.annotations["a.io/net"]', "resource": POOLS}]}
    assert "only metadata.annotations" in world.refusal(
        "admin", "ReferencePolicy", "", "p", spec=spec | {"forbidden": ["spec.a"]}
    )
    world.write("admin", "ReferencePolicy", "", "p", spec=spec)

    def said(body):
        review = Review(world.author("alice", "there"))
        return problem_of(asyncio.run, validate_referrer(webhook_of(world, "p"), ref_of(body), body, review))

    assert "spec.template.metadata" in said(manifest("Deployment", "there", "app", spec={"template": annotated}))
    assert said(manifest("Deployment", "there", "app", annotations=annotated["metadata"]["annotations"])) == ""


def test_auto_follows_the_crds_and_a_named_preset_overrides_it():
    def actions(world):
        return {policy.name: policy.spec.action for found in coverage(world).values() for policy in found}

    chosen = [{"name": "auto", "action": "Warn", "exemptNamespaces": ["ops"]}, {"name": "pulumi"}]
    world, resource = World(references={"presets": chosen}), "helmreleases.helm.toolkit.fluxcd.io"
    assert "preset:flux" not in actions(world) and actions(world)["preset:pulumi"] == "Deny"
    world.put(Ref(CRDS, "", resource), manifest("CustomResourceDefinition", "", resource))
    assert actions(world)["preset:flux"] == "Warn"
    assert {"flux-system", "ops"} <= set(coverage(world)[resource][0].spec.exempt_namespaces)


def test_the_refusal_of_such_a_name_does_not_say_which_namespaces_exist():
    worlds = (
        with_policy(World(tree), references=[{"path": "spec.x", "format": "Dash"}])
        for tree in ("there a", "there a a-b")
    )
    (said,) = {write(world, "p", "Gadget", {"x": "a-b-c@kubernetescrd"})[0] for world in worlds}
    assert "without consent" in said
