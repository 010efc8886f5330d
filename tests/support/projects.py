"""Argo CD's lists, planned in memory."""

from hedgerow.api.argocd_types import AppProject
from hedgerow.features.argocd.plan import plan_list
from hedgerow.features.tree.plan import limits_are_enforced
from hedgerow.kube.objects import Ref
from tests.support.argocd import FINALIZER
from tests.support.memory import TIER, World

PROJECT = ("AppProject", "argocd", "p")


def held_world(**settings):
    """Every namespace but `fresh` holds the finalizer."""
    world = World("a/b x fresh argocd kube-system hedgerow-system", **settings).label("x", {TIER: "gold", "env": "x"})
    for name in world.names("Namespace") - {"fresh"}:
        world.patch("Namespace", "", name, metadata={"finalizers": [FINALIZER]})
    return world.settle()


def project(spec, **settings):
    return held_world(**settings).add(*PROJECT, spec={}).add("ArgoProject", "argocd", "p", spec=spec)


def reconcile(world):
    planned = plan_list(world, Ref(AppProject.resource, "argocd", "p"), limits_are_enforced)
    world.patch(*PROJECT, **planned.patch or {})
    return planned


def lists(world):
    reconcile(world)
    assert reconcile(world).patch is None, "it comes to rest"
    spec = world.read(*PROJECT)["spec"]
    return spec.get("sourceNamespaces", []), [destination["namespace"] for destination in spec.get("destinations", [])]
