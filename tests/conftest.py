import inspect
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from hedgerow.lab.lab import Lab
from tests.support.cluster import running_cluster
from tests.support.family import Family
from tests.support.pair import Pair

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

SHARED_VALUES = {
    "excludedNamespaces": ["kube-system", "kube-public", "kube-node-lease", "off-limits"],
    "protectedLabels": ["example.com/tier", "cost-centre"],
    "deputies": [{"user": "deputy", "labels": ["cost-centre"]}, {"user": "platform-deputy", "may": ["treequotas"]}],
    "trustedAccounts": ["system:serviceaccount:gitops:admins"],
    "restorers": ["restorer"],
    "limits": {
        "overrides": [
            {"namespace": "few-objects", "objects": 4},
            {"namespace": "few-at-once", "objects": 5},
            {"namespace": "few-copies", "copies": 4},
            {"namespace": "few-bytes", "sourceBytes": "100Ki"},
        ]
    },
    "trust": {
        "alsoWriteIn": ["kube-system"],
        "clusterTrustBundles": {"signerNames": ["example.com/a", "example.com/b"]},
    },
    "sharing": {
        "standIns": [
            {"preset": "azure-service-operator", "from": ["azure"], "controller": "aso"},
            {
                "resource": "pools.example.com",
                "from": ["azure"],
                "fields": ["size"],
                "annotations": {"example.com/inert": "yes"},
                "controller": "aso",
            },
        ]
    },
    "tree": {
        "roots": {"except": ["rootless"]},
        "inheritLabels": ["team"],
        "inheritAnnotations": ["example.com/owner"],
        "allowedLabels": ["env", "team", "example.com/tier", "cost-centre"],
        "allowedAnnotations": ["example.com/note"],
        "maxDepth": 3,
        "maxNamespaces": 25,
        "maxTtl": [{"below": {"names": ["short-lived"]}, "ttl": "3d"}],
    },
}


# Code that uses one of these names starts a lab, or runs another program.
LAB_NAMES = {"running_cluster", "Lab"}
TOOL_NAMES = {"find_programs", "from_conda_forge", "which", "sync_playwright", "run_worker"}
TOOL_FIXTURES = {"web"}  # it serves git repositories


def pytest_addoption(parser):
    parser.addoption("--all-faults", action="store_true", help="Every fault for every scenario, as `make faults` does.")
    parser.addoption("--node", action="store_true", help="The tests on a real node too, as `make test-node` does.")
    parser.addoption("--write-docs", action="store_true", help="Write the tables that tests generate into the docs.")


@cache
def names_used_by(function):
    """The names in its code, and in that of the test helpers that it calls."""
    function = inspect.unwrap(function)
    names, pending = set(), [(function.__code__, function.__globals__)]
    while pending:
        code, scope = pending.pop()
        pending += [(each, scope) for each in code.co_consts if inspect.iscode(each)]
        for name in set(code.co_names) - names:
            if inspect.isfunction(scope.get(name)) and scope[name].__module__.startswith("tests."):
                helper = inspect.unwrap(scope[name])
                pending.append((helper.__code__, helper.__globals__))
        names.update(code.co_names)
    return names


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(config, items):
    for mark in ("all_faults", "node"):
        if not config.getoption(mark):
            items[:] = [each for each in items if not each.get_closest_marker(mark)]
    for item in items:
        fixtures = (each.func for overrides in item._fixtureinfo.name2fixturedefs.values() for each in overrides)
        by_fixtures = set().union(*map(names_used_by, fixtures))
        if by_fixtures & LAB_NAMES:
            item.add_marker("lab")
        if (by_fixtures | names_used_by(item.function)) & TOOL_NAMES or TOOL_FIXTURES.intersection(item.fixturenames):
            item.add_marker("tools")


@contextmanager
def held_to_its_marks(item):
    """Only a `lab` test can start a lab. With neither mark, not even a child process finds the lab's programs."""
    with pytest.MonkeyPatch.context() as patch:
        if not item.get_closest_marker("lab"):
            patch.setattr(Lab, "up", lambda *_, **__: pytest.fail("This test starts a lab. Give it the mark `lab`."))
            if not item.get_closest_marker("tools"):
                patch.setenv("KUBEBUILDER_ASSETS", "/this-test-needs-the-mark-lab-or-tools")
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    with held_to_its_marks(item):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    with held_to_its_marks(item):
        return (yield)


@pytest.fixture(autouse=True, scope="session")
def no_ambient_cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBECONFIG", os.devnull)
        patch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
        yield


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """One lab for all tests that leave its settings alone. Each test makes its own namespaces."""
    with running_cluster(tmp_path_factory.mktemp("shared"), SHARED_VALUES, audited=["audited"]) as running:
        yield running


@pytest.fixture(scope="module")
def own_cluster(tmp_path_factory):
    """A lab for one module, whose tests may upgrade or break it."""
    with running_cluster(tmp_path_factory.mktemp("own")) as running:
        yield running


@pytest.fixture
def pair(cluster):
    return Pair(cluster)


@pytest.fixture
def family(cluster):
    return Family(cluster)


@pytest.fixture(scope="session")
def deputy(cluster):
    return cluster.bind(cluster.user("deputy"), "cluster-admin")


@pytest.fixture(scope="session")
def restorer(cluster):
    return cluster.bind(cluster.user("restorer"), "cluster-admin")


@pytest.fixture(scope="session")
def upstream():
    if "HEDGEROW_UPSTREAM" not in os.environ:
        pytest.skip("HEDGEROW_UPSTREAM does not name a folder of other projects' CRDs")
    return Path(os.environ["HEDGEROW_UPSTREAM"])
