"""Argo CD's lists: who is on them, who is withheld, and what admission refuses."""

import base64

import pytest

from hedgerow.api.argocd_types import PARAMETERS_NAME, AppProject, ArgoClusterSecret, Parameters
from hedgerow.features.argocd.plan import NO_NAMESPACE, plan_list
from hedgerow.features.argocd.status import ListResult
from hedgerow.features.tree.plan import limits_are_enforced
from hedgerow.kube.objects import Ref
from tests.support.api import encoded, manifest
from tests.support.argocd import FINALIZER, SERVER, both
from tests.support.cluster import rule
from tests.support.family import LIMIT_RANGE
from tests.support.memory import TIER, World, answered_with, labelled
from tests.support.projects import PROJECT, held_world, lists, project, reconcile


@pytest.mark.parametrize(
    ("chosen", "listed"),
    [
        ({}, []),
        ({"names": ["x", "absent"]}, ["x"]),
        ({"subtreeOf": ["a"]}, ["a", "b"]),
        (labelled(TIER, "gold"), ["x"]),
        ({"all": True, "except": ["x"]}, ["a", "b"]),
    ],
)
def test_who_is_listed(chosen, listed):
    assert lists(project(both(chosen))) == (listed, listed)


def test_argo_cds_own_and_excluded_namespaces_are_never_listed():
    values = ["x", "argocd", "kube-system", "hedgerow-system"]
    named = {"key": "kubernetes.io/metadata.name", "operator": "In", "values": values}
    assert lists(project(both({"selector": {"matchExpressions": [named]}}))) == (["x"], ["x"])


@pytest.mark.parametrize(
    ("chosen", "settings", "why"),
    [
        ({"names": ["fresh"]}, {}, "finalizer is not set"),
        ({"names": ["x"]}, {"servedNamespaces": ["a", "argocd"]}, "WATCH_NAMESPACE"),
        (labelled("env", "x"), {}, "not protected"),
        ({"names": ["b"]}, {}, "restrictions are not in force"),
    ],
)
def test_why_a_match_is_withheld(chosen, settings, why):
    world = project(both(chosen), **settings).add("LimitRange", "a", "not-yet-inherited", spec=LIMIT_RANGE)
    planned = reconcile(world)
    (match,) = planned.destinations.matches
    assert (why in match.withheld, lists(world)) == (True, ([], []))
    assert planned.needs_finalizer == {match.namespace} & {"fresh"}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda world: world.add("LimitRange", "a", "later", spec=LIMIT_RANGE), (["b"], ["b"])),
        (lambda world: world.terminate("Namespace", "", "b"), ([], [])),
        (lambda world: world.add("Application", "b", "app").terminate("Namespace", "", "b"), (["b"], [])),
        (lambda world: world.delete("ArgoProject", "argocd", "p"), ([], [])),
        (lambda world: world.patch(*PROJECT, spec={"sourceNamespaces": ["x"]}), (["b"], ["b"])),
    ],
    ids=["a later limit", "terminating", "terminating with Applications", "project deleted", "edited by hand"],
)
def test_what_takes_a_namespace_off(change, expected):
    world = project(both({"names": ["b"]}))
    assert lists(world) == (["b"], ["b"])
    assert lists(change(world)) == expected


@pytest.mark.parametrize(("parent", "listed"), [("a", ["b"]), ("x", []), (None, [])])
def test_a_recreated_namespace_is_listed_only_in_its_old_tree(parent, listed):
    world = project(both({"names": ["b"]}), home="hedgerow-system").settle().delete("Namespace", "", "b").settle()
    world.add("Namespace", "", "b", finalizers=[FINALIZER], labels=parent and {"hedgerow.dev/parent": parent})
    assert lists(world.settle()) == (listed, listed)


def test_the_first_destination_that_matches_names_the_account():
    destinations = [{"namespaces": {"names": names}, "serviceAccount": names[0]} for names in (["x"], ["a", "x"])]
    assert reconcile(project({"destinations": destinations})).patch["spec"]["destinationServiceAccounts"] == [
        {"server": SERVER, "namespace": name, "defaultServiceAccount": name} for name in "ax"
    ]


@pytest.mark.parametrize(
    ("names", "parameter", "secret"), [(["x", "a", "fresh"], "a,fresh,x", "a,x"), (["absent"], "", NO_NAMESPACE)]
)
def test_the_lists_of_the_whole_installation(names, parameter, secret):
    chosen = {"names": names}
    world = held_world(argocd={"applicationNamespaces": chosen, "clusterSecret": {"name": "c", "namespaces": chosen}})
    refs = Ref(Parameters.resource, "argocd", PARAMETERS_NAME), Ref(ArgoClusterSecret.resource, "argocd", "c")
    world.put(refs[0], manifest("ConfigMap", *refs[0][1:], data={"application.namespaces": "old"}))
    world.put(refs[1], manifest("Secret", *refs[1][1:], data=encoded({"namespaces": "old"})))
    first, second = (plan_list(world, ref, limits_are_enforced) for ref in refs)
    assert first.patch == {"data": {"application.namespaces": parameter}}
    assert base64.b64decode(second.patch["data"]["namespaces"]).decode() == secret
    assert first.removes and second.removes


@pytest.mark.parametrize(
    ("namespace", "name", "spec", "cause"),
    [
        ("argocd", "mine", both(labelled(TIER, "gold")), ""),
        ("argocd", "theirs", {}, "may not manage its lists"),
        ("a", "mine", {}, "only in argocd"),
        ("argocd", "mine", {"sourceNamespaces": {"names": ["kube-system"]}}, "excluded"),
        (
            "argocd",
            "mine",
            {"destinations": [{"namespaces": labelled("env", "x")}]},
            "destinations[0].namespaces.selector",
        ),
        ("argocd", "mine", {"destinations": [{"namespaces": {"names": ["argocd"]}}]}, "never listed"),
    ],
)
def test_admission_of_a_project(namespace, name, spec, cause):
    world = World("a argocd").grant("alice", "", rule("update", AppProject.resource, "mine"))
    assert answered_with(world.refusal("alice", "ArgoProject", namespace, name, spec=spec), cause)


def test_a_project_is_listed_only_once_every_match_has_its_finalizer():
    def ready():
        result = ListResult(reconcile(world), None)
        world.result = lambda kind, key: result
        condition = world.ready("ArgoProject", "argocd", "p")
        return condition.status, condition.reason

    world = project(both({"names": ["x", "fresh"]}))
    assert ready() == ("False", "Progressing")
    world.patch("Namespace", "", "fresh", metadata={"finalizers": [FINALIZER]})
    assert ready() == ("True", "Listed")
