"""The health check, run by Lua 5.1 (the dialect of Argo CD's interpreter) with only the libraries that it opens."""

import json
import subprocess

import pytest
import yaml

from hedgerow.api.generate import KINDS
from hedgerow.lab.binaries import from_conda_forge
from tests.support.command import hedgerow
from tests.support.family import Family

SANDBOX = "getmetatable('').__index = nil; string, math, io, debug, os = nil"


def lua(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{lua(key)}] = {lua(each)}" for key, each in value.items() if each is not None) + "}"
    if isinstance(value, list):
        return "{" + ", ".join(map(lua, value)) + "}"
    return (
        '"' + "".join(f"\\{byte:03}" for byte in value.encode()) + '"' if isinstance(value, str) else json.dumps(value)
    )


@pytest.fixture(scope="module")
def health():
    scripts, interpreter = (
        yaml.safe_load(hedgerow("argocd", "health").stdout)["data"],
        from_conda_forge("lua==5.1.5") / "lua",
    )

    def run(found):
        script = scripts[f"resource.customizations.health.hedgerow.dev_{found['kind']}"]
        program = (
            f"{SANDBOX}\nobj = {lua(found)}\nlocal hs = (function()\n{script}\nend)()\nprint(hs.status, hs.message)"
        )
        output = subprocess.run([interpreter, "-"], input=program, capture_output=True, text=True, check=True).stdout
        return tuple(output.strip().split("\t"))

    return run


@pytest.mark.parametrize("kind", [kind.__name__ for kind in KINDS])
def test_every_kind_has_a_health_for_every_state(health, kind):
    def state(status, reason, observed=2):
        conditions = [{"type": "Stalled"}, {"type": "Ready", "status": status, "reason": reason, "message": "m"}]
        return health(
            {
                "kind": kind,
                "metadata": {"generation": 2},
                "status": {"observedGeneration": observed, "conditions": conditions},
            }
        )

    assert state("True", "Placed") == ("Healthy", "Placed: m")
    assert state("True", "Placed", observed=1)[0] == "Progressing"
    assert state("False", "Waiting")[0] == "Progressing"
    assert state("False", "ObserveOnly")[0] == "Suspended"
    assert state("False", "Conflict")[0] == "Degraded"
    assert health({"kind": kind, "metadata": {"generation": 1}})[0] == "Progressing"


def test_real_objects_have_the_health_that_their_status_says(health, cluster, pair):
    assert health(pair.accept())[0] == "Progressing"
    assert health(pair.imported("NotExported"))[0] == "Degraded"
    family = Family(cluster)
    assert health(cluster.admin.get("SubNamespace", family.root, family.child()))[0] == "Healthy"
