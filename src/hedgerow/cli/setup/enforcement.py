"""Whether the cluster enforces NetworkPolicy: by the CNI that it runs, or on request by two Pods that try it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from secrets import token_hex

from hedgerow.api.network import NetworkPolicy
from hedgerow.api.paths import value_at
from hedgerow.cli.setup.checks import Check, Result
from hedgerow.cli.setup.installation import ClusterFacts, Installation
from hedgerow.cli.waiting import wait
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, Delete
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.kube.writes import send

_ID = "network-policies"
_TRY = "`hedgerow doctor --probe` tries it with two Pods."
_GET_ONE = "Install a CNI that does, such as Calico or Cilium, or turn on your platform's support for it."
# By the name of a container of its DaemonSet: the enforcer, and the argument that turns it off.
_ENFORCERS = {
    "calico-node": ("Calico", ""),
    "cilium-agent": ("Cilium", "--enable-policy=never"),
    "antrea-agent": ("Antrea", ""),
    "kube-router": ("kube-router", "--run-firewall=false"),
    "ovnkube-controller": ("OVN-Kubernetes", ""),
    "azure-npm": ("Azure's network policy manager", ""),
    "aws-eks-nodeagent": ("the VPC CNI's network policy agent", "--enable-network-policy=false"),
    "kube-network-policies": ("kube-network-policies", ""),
    "weave-npc": ("Weave Net", ""),
}
_WITHOUT_ENFORCEMENT = {"kube-flannel": "Flannel", "aws-node": "the VPC CNI"}

_OPEN, _CLOSED, _SECONDS = 8081, 8082, 90
_SERVER = f"""
import socket, time
both = {{"family": socket.AF_INET6, "dualstack_ipv6": True}} if socket.has_dualstack_ipv6() else {{}}
held = [socket.create_server(("", port), **both) for port in ({_OPEN}, {_CLOSED})]
time.sleep({2 * _SECONDS})
"""
# The open port shows that it is the policy, and nothing else, that keeps it from the other.
_CLIENT = f"""
import socket, sys, time
def connects(port):
    try:
        socket.create_connection((sys.argv[1], port), 2).close()
    except OSError:
        return False
    return True
for _ in range(15):
    found = connects({_OPEN}), connects({_CLOSED})
    if found == (True, False):
        sys.exit(0)
    time.sleep(1)
sys.exit(3 if found == (True, True) else 4)
"""


async def enforcement_checks(
    client: Client, found: Installation, facts: ClusterFacts, probe: bool
) -> AsyncIterator[Check]:
    """It is a failure only where Hedgerow promises something of traffic."""
    unenforced: Result = "failed" if found.settings.network.enabled else "warning"
    if facts.nodes == []:
        yield Check(_ID, "skipped", "It cannot be told whether NetworkPolicies are enforced, as there is no node.")
    elif probe:
        yield await _probed(client, found, unenforced)
    else:
        yield by_daemon_sets([body async for body in client.items(Ref("daemonsets.apps"))], unenforced)


def by_daemon_sets(daemon_sets: list[Json], unenforced: Result) -> Check:
    running = {
        container["name"]: (*container.get("command", ()), *container.get("args", ()))
        for body in daemon_sets
        for container in value_at(body, ("spec", "template", "spec", "containers"))
        if value_at(body, ("status", "numberReady"))
    }
    for container, (enforcer, turned_off) in _ENFORCERS.items():
        if container in running and turned_off not in running[container]:
            return Check(_ID, "ok", f"The cluster runs {enforcer}, which enforces NetworkPolicies. {_TRY}")
    for container, cni in _WITHOUT_ENFORCEMENT.items():
        if container in running:
            message = f"The cluster runs {cni} and no enforcer of NetworkPolicies, so every Pod can reach every other."
            return Check(_ID, unenforced, message, f"{_GET_ONE} If it has one, {_TRY}")
    message = "It cannot be told whether NetworkPolicies are enforced: no DaemonSet is of a CNI that Hedgerow knows."
    return Check(_ID, "warning", message, _TRY)


async def _probed(client: Client, found: Installation, unenforced: Result) -> Check:
    try:
        code = await _try_with_pods(client, found)
    except HedgerowError as error:
        return Check(_ID, "warning", f"It cannot be told whether NetworkPolicies are enforced: {error}")
    if code == 0:
        return Check(_ID, "ok", "NetworkPolicies are enforced: a Pod reached an admitted port, and not a closed one.")
    if code == 3:
        return Check(
            _ID, unenforced, "NetworkPolicies are not enforced: a Pod reached a port that one closes.", _GET_ONE
        )
    message = "It cannot be told whether NetworkPolicies are enforced: one Pod did not reach the other at all."
    return Check(_ID, "warning", message, f"Look for a policy that closes the egress of {found.namespace}.")


async def _try_with_pods(client: Client, found: Installation) -> int:
    """The client's exit code. They run the operator's image in its namespace, and are deleted in any case."""
    name = f"hedgerow-doctor-{token_hex(4)}"
    server, visitor = (Ref("pods", found.namespace, f"{name}-{role}") for role in ("server", "client"))
    rules = [{"ports": [{"port": _OPEN}]}]
    policy = {"spec": {"podSelector": {"matchLabels": {"hedgerow-doctor": server.name}}, "ingress": rules}}
    async with AsyncExitStack() as cleanup:

        async def create(ref: Ref, body: Json) -> None:
            await send(client, Create(ref, body))
            cleanup.push_async_callback(send, client, Delete(ref, Meta()))

        await create(Ref(NetworkPolicy.resource, found.namespace, name), policy)
        await create(server, _pod(found, server.name, _SERVER))
        running = await _status_once(client, server, "Running")
        await create(visitor, _pod(found, visitor.name, _CLIENT, running["podIP"]))
        ended = await _status_once(client, visitor, "Succeeded", "Failed")
    statuses = ended.get("containerStatuses") or [{}]
    code: int = statuses[0].get("state", {}).get("terminated", {}).get("exitCode", -1)
    return code


def _pod(found: Installation, name: str, program: str, *arguments: str) -> Json:
    operator, placement = (
        found.pod["containers"][0],
        ("securityContext", "imagePullSecrets", "nodeSelector", "tolerations"),
    )
    container = {field: operator[field] for field in ("image", "imagePullPolicy", "securityContext", "resources")}
    spec = {
        **{field: found.pod[field] for field in placement if field in found.pod},
        "containers": [{**container, "name": "probe", "command": ["python3", "-c", program, *arguments]}],
        "automountServiceAccountToken": False,
        "restartPolicy": "Never",
        "terminationGracePeriodSeconds": 0,
    }
    return {"metadata": {"labels": {"hedgerow-doctor": name}}, "spec": spec}


async def _status_once(client: Client, pod: Ref, *phases: str) -> Json:
    status: Json = {}

    async def why_not() -> str | None:
        status.update((await client.get(pod) or {}).get("status", {}))
        return None if status.get("phase") in phases else f"{pod} is {status.get('phase', 'missing')}."

    await wait(why_not, _SECONDS)
    return status
