import os
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.cluster import running_cluster
from tests.support.family import Family
from tests.support.pair import Pair
from tests.support.remotes import serving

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


def pytest_addoption(parser):
    parser.addoption("--all-faults", action="store_true", help="Every fault for every scenario, as `make faults` does.")
    parser.addoption("--live-upgrade", action="store_true", help="Also the upgrade from the last release's image.")
    parser.addoption("--write-docs", action="store_true", help="Write the tables that tests generate into the docs.")
    parser.addoption("--soak", action="store_true", help="Also the long searches, as `make soak` does.")
    parser.addoption(
        "--soak-seed", type=int, default=random.SystemRandom().randrange(10**9), help="Default: a new one."
    )
    parser.addoption("--soak-examples", type=int, default=300, help="In memory, for each onLostAccess setting.")
    parser.addoption("--soak-lab-examples", type=int, default=4, help="In the lab, for each onLostAccess setting.")
    parser.addoption("--soak-charts", type=int, default=40, help="Generated charts to compare with Helm.")


def pytest_collection_modifyitems(config, items):
    for mark in ("all_faults", "live_upgrade", "soak"):
        if not config.getoption(mark):
            items[:] = [item for item in items if not item.get_closest_marker(mark)]


@pytest.fixture(autouse=True, scope="session")
def no_ambient_cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBECONFIG", os.devnull)
        patch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
        yield


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """One lab for all tests that leave its settings alone. Each test makes its own namespaces."""
    folder = tmp_path_factory.mktemp("shared")
    with running_cluster(folder, SHARED_VALUES, audited=["audited"], in_order=True) as running:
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
def argo(cluster):
    """Argo CD's account, which no value names."""
    return cluster.bind(cluster.user("system:serviceaccount:gitops:controller"), "cluster-admin")


@pytest.fixture(scope="session")
def restorer(cluster):
    return cluster.bind(cluster.user("restorer"), "cluster-admin")


@pytest.fixture(scope="session")
def upstream():
    if "HEDGEROW_UPSTREAM" not in os.environ:
        pytest.skip("HEDGEROW_UPSTREAM does not name a folder of other projects' CRDs")
    return Path(os.environ["HEDGEROW_UPSTREAM"])


@pytest.fixture
def web(tmp_path):
    with serving(tmp_path) as server:
        yield server


@pytest.fixture
def report(capsys):
    """Prints at once, also for a test that passes or is interrupted."""

    def print_line(text):
        with capsys.disabled():
            print(f"\n{text}", flush=True)

    return print_line


@pytest.fixture
def soak_seed(request, report):
    seed = request.config.getoption("--soak-seed")
    report(f"To repeat this search: make soak ARGS=--soak-seed={seed}")
    return seed
