"""What the guards on hosts and classes add to ordinary writes, with 10,000 hosts held by 1,000 teams."""

import tempfile
import time
from pathlib import Path
from statistics import median

import msgspec
import uvloop

from bench.tools import Figure, peak_mebibytes, quiet, send, session_for
from hedgerow.api.uses import CLUSTER_RESOURCES
from hedgerow.lab import readiness
from tests.support.api import manifest, path_of
from tests.support.cluster import running_cluster
from tests.support.uses import CONTAINERS, ingress, listed, route, why_not

TEAMS, HOSTS_EACH, LIMIT, SAMPLES = 1000, 10, 250, 500


def hosts_of(team, count=HOSTS_EACH):
    return [f"app-{number}.{team}.example.com" for number in range(count)]


def fill(cluster):
    teams = [f"team-{number}" for number in range(TEAMS)]
    send(cluster, "POST", [manifest("Namespace", "", team) for team in teams])
    routes = [
        manifest("Ingress", team, host.partition(".")[0], spec=ingress(host))
        for team in teams
        for host in hosts_of(team)
    ]
    return send(cluster, "POST", routes)


async def medians(labs, body_of):
    """Each create goes to both labs in turn, so that whatever else the machine does falls on both alike."""
    sessions, times = [session_for(lab, user.name) for lab, user in labs], ([], [])
    for number in range(SAMPLES):
        body = body_of(number)
        address = body["kind"], body["metadata"]["namespace"]
        for side in (0, 1) if number % 2 else (1, 0):
            started = time.perf_counter()
            async with sessions[side].post(path_of(*address), data=msgspec.json.encode(body)) as response:
                assert response.ok, await response.read()
                await response.read()
            times[side].append(1000 * (time.perf_counter() - started))
            async with sessions[side].delete(path_of(*address, body["metadata"]["name"])) as response:
                assert response.ok, await response.read()
    for session in sessions:
        await session.close()
    return map(median, times)


def compared(labs, what, body_of, at_most=None):
    for lab, _ in labs:
        quiet(lab)
    guarded, bare = uvloop.run(medians(labs, body_of))
    return Figure(f"{what}: {guarded:.2f} ms, without Hedgerow {bare:.2f}", guarded / bare, "x", at_most)


def measure(cluster):
    cluster.lab.upgrade({"clusterResources": list(CLUSTER_RESOURCES)})
    readiness.await_policies(cluster.lab.admin)
    with tempfile.TemporaryDirectory() as folder, running_cluster(Path(folder), audit=False) as bare:
        bare.lab.stop_operator()
        for kind in ("ValidatingAdmissionPolicy", "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"):
            bare.admin.delete(kind, "")
        yield Figure("10,000 first uses, 12 at a time", fill(cluster), "s")
        yield Figure("the same Ingresses without Hedgerow", fill(bare), "s")
        labs = [(lab, lab.bind(lab.user(), "admin", "team-0")) for lab in (cluster, bare)]

        def held(number):
            return manifest("Ingress", "team-0", f"more-{number}", spec=ingress(f"{hosts_of('team-0')[0]}/{number}"))

        def pod(number):
            return manifest("Pod", "team-0", f"app-{number}", spec=CONTAINERS)

        yield compared(labs, "an Ingress for a held host", held, 1.2)
        yield compared(labs, "a Pod with no class", pod, 1.05)
        yield Figure("memory", peak_mebibytes(cluster), "MiB")
        yield from past_the_limit(*labs[0])


def past_the_limit(cluster, user):
    hosts = hosts_of("team-0", LIMIT)
    route(user, "team-0", *hosts)
    quiet(cluster)
    assert f"more than {LIMIT} hosts" in why_not(user, "team-0", "one-more.example.com")
    yield Figure("hosts that a team has lost at its limit", len(set(hosts) - listed(cluster, "team-0")), "", 0)
