"""When the result of the last run still holds."""

import asyncio
import math

import pytest

from hedgerow.api.kind import Reason
from hedgerow.authz.rbac import account_rules
from hedgerow.features.install.settled import Settled, recording
from hedgerow.kube.objects import Ref, Resource
from hedgerow.model.problem import Outcome
from tests.support.api import manifest
from tests.support.cluster import role_ref, rule
from tests.support.memory import World

CONFIG_MAPS = Resource("v1", "configmaps", "ConfigMap", True)
VERSIONS = {**{str(number): "7" for number in range(20)}, "expired": None}


class Account:
    def __init__(self, versions):
        self._versions = VERSIONS | versions

    async def get(self, ref, *, metadata_only, resource):
        version = self._versions[ref.name]
        return version and {"metadata": {"resourceVersion": version}}


def holds(world, answers, given="same", versions=None, until=math.inf):
    objects = [(Ref("configmaps", "a", name), CONFIG_MAPS, version) for name, version in VERSIONS.items()]
    settled = Settled("same", answers, objects, until, "", None, Outcome(Reason.INSTALLED))
    return asyncio.run(settled.holds(given, world, Account(versions or {})))


@pytest.mark.parametrize(
    "change",
    [{"given": "other"}, {"until": 0}, *({"versions": each} for each in ({"19": "8"}, {"0": None}, {"expired": "1"}))],
    ids=["other inputs", "too old", "edited", "deleted", "made"],
)
def test_it_holds_only_while_nothing_has_changed(change):
    assert holds(World("a"), {})
    assert not holds(World("a"), {}, **change)


def test_it_depends_on_what_the_plan_read_of_the_cluster_and_on_nothing_else():
    def bind(account):
        subjects = [{"kind": "ServiceAccount", "name": account, "namespace": "a"}]
        body = manifest("RoleBinding", "a", account, roleRef=role_ref("Role", "reader"), subjects=subjects)
        world.put(Ref("rolebindings.rbac.authorization.k8s.io", "a", account), body)

    world, answers = World("a"), {}
    role = manifest("Role", "a", "reader", rules=[rule("get", "secrets")])
    world.put(Ref("roles.rbac.authorization.k8s.io", "a", "reader"), role)
    assert recording(world, answers).derive(account_rules, "a", "app") == account_rules(world, "a", "app")
    bind("another")
    assert holds(world, answers)
    bind("app")
    assert not holds(world, answers)
