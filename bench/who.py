"""How long `hedgerow who` takes for a Secret that is copied into every namespace of a large cluster."""

import json
import os
import time
from statistics import median

from bench.tools import ROUNDS, Figure, send
from tests.support.api import encoded, eventually, manifest
from tests.support.cluster import role_ref, rule, subjects
from tests.support.command import as_admin

TEAMS = 3000


def team(name):
    """Three bindings: a group reads the copy, an account reads it, and a user may run Pods as that account."""
    yield manifest("Role", name, "app", rules=[rule("get", "secrets", "pull", name)])
    for role, holders in (
        (role_ref("ClusterRole", "admin"), [{"kind": "Group", "name": name}]),
        (role_ref("Role", "app"), [{"kind": "ServiceAccount", "name": "app"}]),
        (role_ref("ClusterRole", "deployer"), subjects(f"{name}-ci")),
    ):
        yield manifest("RoleBinding", name, role["name"], roleRef=role, subjects=holders)


def sharing():
    yield manifest("ClusterRole", "", "deployer", rules=[rule("create patch", "deployments.apps")])
    yield manifest("Secret", "vault", "pull", data=encoded({"password": "x"}))
    yield manifest("Export", "vault", "pull", spec={"name": "pull", "to": {"all": True}})
    yield manifest("ClusterImport", "", "pull", spec={"from": "vault", "namespaces": {"all": True}})


def measure(cluster):
    names = [f"team-{number}" for number in range(TEAMS)]
    send(cluster, "POST", [manifest("Namespace", "", name) for name in ("vault", *names)])
    send(cluster, "POST", [each for name in names for each in team(name)])
    for each in sharing():
        cluster.admin.post(each)
    eventually(
        lambda: (
            cluster.admin.get("Export", "vault", "pull").get("status", {}).get("counts", {}).get("placed", 0) > TEAMS
        ),
        900,
    )

    for title, arguments, key, least in (
        ("who secret/pull", ("secret/pull", "-n", "vault"), "subjects", 3 * TEAMS),
        ("who --subject", ("--subject", "user:team-7-ci"), "secrets", 2),
    ):
        runs = []
        for _ in range(ROUNDS):
            started, before = time.perf_counter(), sum(os.times()[2:4])
            printed = as_admin(cluster, "who", *arguments, "-o", "json", process=True).stdout
            runs.append((time.perf_counter() - started, sum(os.times()[2:4]) - before))
            assert len(json.loads(printed)[key]) >= least
        yield Figure(f"{title}, {TEAMS:,} namespaces, {3 * TEAMS:,} bindings", median(each for each, _ in runs), "s")
        yield Figure(f"{title}, its own processor time", median(each for _, each in runs), "s", 10)
