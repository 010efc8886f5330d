"""Packets between real Pods, under a real enforcer, with Hedgerow under its chart's own NetworkPolicy."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from hedgerow.kube.objects import timestamp
from hedgerow.lab.lab import NAMESPACE
from hedgerow.lab.node.image import IMAGE
from tests.support.api import eventually
from tests.support.command import as_admin, as_user
from tests.support.doctor import checks
from tests.support.pods import operator_pods, pod_spec
from tests.support.teams import results
from tests.support.traffic import pods, request

# The team shop is isolated in both directions, data and games in one, and ingress is of no team.
PODS = ("data/db", "data-a/api", "shop/api", "shop-prod/api", "shop-prod/job", "games/api", "ingress/api")
SERVED, OTHER = 5432, 9090
SERVER = f"httpd -p {OTHER} -h /bin; exec httpd -f -p 5433 -h /bin"
# busybox speaks UDP only as a client of DNS, so this answers each question with "no such name".
DNS_SERVER = """
import socket
server = socket.socket(type=socket.SOCK_DGRAM)
server.bind(("", 5300))
while True:
    question, client = server.recvfrom(512)
    server.sendto(question[:2] + bytes([0x81, 0x83]) + question[4:], client)
"""
# Tries all at once, as a closed port takes a second to tell.
PROBE = 'for at in "$@"; do (nc -w 1 ${at%:*} ${at#*:} </dev/null 2>/dev/null && echo $at) & done; wait'


@pytest.fixture(scope="module")
def owners(cluster):
    """Each Pod has a Service of its name, whose first port has a name and another number in the Pod."""
    users = {team: cluster.user() for team in ("data", "shop", "games")}
    for team, user in users.items():
        results(cluster, team, "--owner", f"user:{user.name}", *["--isolate-egress"] * (team == "shop"))
    for parent, child in (("data", "data-a"), ("shop", "shop-prod")):
        eventually(lambda parent=parent, child=child: users[parent].create("SubNamespace", parent, child))
        cluster.reason("SubNamespace", parent, child, "Placed")
    cluster.namespace_once("ingress")
    ports = [{"name": "sql", "port": SERVED, "targetPort": "sql"}, {"name": "other", "port": OTHER}]
    spec = pod_spec(command=["sh", "-c", SERVER], ports=[{"name": "sql", "containerPort": 5433}])
    for namespace, name in (path.split("/") for path in PODS):
        eventually(lambda at=(namespace, name): cluster.admin.create("Pod", *at, labels={"app": at[1]}, spec=spec))
        cluster.admin.create("Service", namespace, name, spec={"selector": {"app": name}, "ports": ports})
    eventually(
        lambda: all(cluster.admin.get("Pod", *path.split("/"))["status"]["phase"] == "Running" for path in PODS), 90
    )
    return users


def run_in(cluster, path, *command):
    namespace, name = path.split("/")
    return cluster.lab.admin.attempt("kubectl", "exec", name, "-n", namespace, "--", *command).stdout


def reached_from(cluster, client, *addresses):
    return set(run_in(cluster, client, "sh", "-c", PROBE, "probe", *addresses).split())


def probed(cluster):
    """Each connection that works, between two Pods, through DNS and the Service."""
    addresses = {
        f"{'.'.join(reversed(path.split('/')))}.svc.cluster.local.:{port}": (path, port)
        for path in PODS
        for port in (SERVED, OTHER)
    }
    with ThreadPoolExecutor(len(PODS)) as pool:
        reached = pool.map(lambda client: reached_from(cluster, client, *addresses), PODS)
    found = {(client, *addresses[address]) for client, some in zip(PODS, reached, strict=True) for address in some}
    return {(client, server, port) for client, server, port in found if client != server}


def by_who(cluster):
    found = set()
    for server in PODS:
        namespace, name = server.split("/")
        answer = json.loads(as_admin(cluster, "who", f"service/{name}", "-n", namespace, "-o", "json").stdout)
        for pod in (pod for reaching in answer["namespaces"] for pod in reaching["pods"]):
            client = "{namespace}/{name}".format(**pod["object"])
            found |= {(client, server, int(port.partition("/")[0])) for port in pod["ports"] if client in PODS}
    return {(client, server, port) for client, server, port in found if client != server}


def require_connections(cluster, expected):
    def agree(found):
        assert found(cluster) == expected
        return True

    for source in (by_who, probed):
        eventually(lambda source=source: agree(source), 60)
    assert "Aborting sync" not in cluster.lab.node.daemons["kube-router"].log.read_text(), "its rules are stale"


def at_rest():
    def is_open(client, server):
        teams = [path.partition("/")[0].partition("-")[0] for path in (client, server)]
        return teams[0] == teams[1] or (teams[0] != "shop" and "ingress" in teams)

    pairs = ((client, server) for client in PODS for server in PODS if client != server and is_open(client, server))
    return {(*pair, port) for pair in pairs for port in (SERVED, OTHER)}


def test_every_pair_connects_as_who_says_before_consent_with_it_and_after_it(cluster, owners):
    require_connections(cluster, at_rest())
    owners["data"].secret("data", "password")
    share = ("share", "secret/password", "service/db", "-n", "data", "--to", "shop-prod", "--expires", "30d")
    imports = as_user(cluster, owners["data"], *share, "--port", SERVED, "--pods", "app=api", expect=1).stdout
    owners["games"].create("Import", "games", "db", spec=request("data"))
    cluster.reason("Import", "games", "db", "NotExported")
    require_connections(cluster, at_rest())

    cluster.lab.user(owners["shop"].name).run("kubectl", "apply", "-f-", stdin=imports)
    require_connections(cluster, at_rest() | {("shop-prod/api", "data/db", SERVED)})
    eventually(lambda: reached_from(cluster, "shop-prod/api", f"db:{SERVED}", f"db:{OTHER}") == {f"db:{SERVED}"})
    assert owners["shop"].values("shop-prod", "password") == {"password": "first"}

    owners["data"].patch("Export", "data", "db", spec={"to": {"names": ["shop-prod", "games"]}, "ports": None})
    owners["shop"].delete("Import", "shop-prod", "db")
    require_connections(cluster, at_rest() | {("games/api", "data/db", port) for port in (SERVED, OTHER)})

    owners["data"].patch(
        "Export", "data", "db", spec={"expiresAt": timestamp(datetime.now(UTC) + timedelta(seconds=1))}
    )
    require_connections(cluster, at_rest())


def test_a_udp_port_is_opened_to_the_importer_alone(cluster, owners):
    owners["data"].create(
        "Pod",
        "data",
        "names",
        labels={"app": "names"},
        spec=pod_spec(image=IMAGE, command=["python3", "-c", DNS_SERVER]),
    )
    spec = {"selector": {"app": "names"}, "ports": [{"port": 5353, "targetPort": 5300, "protocol": "UDP"}]}
    address = owners["data"].create("Service", "data", "names", spec=spec)["spec"]["clusterIP"]

    def answered():
        ask = ("nslookup", "-type=a", "-timeout=1", "-retry=1", "it.example.", f"{address}:5353")
        return [
            client for client in ("data/db", "shop/api", "games/api") if "NXDOMAIN" in run_in(cluster, client, *ask)
        ]

    eventually(lambda: answered() == ["data/db"])
    as_admin(cluster, "share", "service/names", "-n", "data", "--to", "shop")
    eventually(lambda: answered() == ["data/db", "shop/api"])


def test_a_headless_service_is_reached_under_its_imported_name(cluster, owners):
    spec = {"clusterIP": "None", "selector": {"app": "db"}, "ports": [{"port": OTHER}]}
    owners["data"].create("Service", "data", "headless", spec=spec)
    as_admin(cluster, "share", "service/headless", "-n", "data", "--to", "shop", "--rename", "peers")
    eventually(lambda: reached_from(cluster, "shop/api", f"peers:{OTHER}", "peers:5433") == {f"peers:{OTHER}"})


def test_no_pod_reaches_the_operator_under_its_charts_policy_and_the_api_server_does(cluster, owners):
    addresses = [
        f"{pod['status']['podIP']}:{port}" for pod in operator_pods(cluster).values() for port in (9443, 8080, 8443)
    ]
    assert reached_from(cluster, "ingress/api", *addresses) == set() and checks(cluster)["webhook"]["result"] == "ok"
    scraper = {"from": [{"namespaceSelector": {}, "podSelector": pods(app="api")}], "ports": [{"port": "metrics-auth"}]}
    cluster.admin.create("NetworkPolicy", NAMESPACE, "scrapers", spec={"podSelector": {}, "ingress": [scraper]})
    eventually(
        lambda: reached_from(cluster, "ingress/api", *addresses) == {at for at in addresses if at.endswith("8443")}
    )


def test_doctor_finds_out_with_pods_when_nothing_enforces(cluster):
    assert "cannot be told" in checks(cluster)["network-policies"]["message"]
    (enforcer,) = cluster.lab.node.daemons["kube-router"].process().children()
    enforcer.kill()
    assert "are not enforced" in checks(cluster, "--probe", expect=1)["network-policies"]["message"]
    assert cluster.admin.names("Pod", NAMESPACE, labelSelector="hedgerow-doctor") == set()
