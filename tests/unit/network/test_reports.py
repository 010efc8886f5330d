"""What `who`, `audit`, `diff`, `map`, `share` and `doctor` say of traffic, from files."""

import json
import re

import pytest
import yaml

from hedgerow.cli.setup.enforcement import by_daemon_sets
from hedgerow.kube.documents import as_yaml
from tests.support.api import manifest
from tests.support.command import hedgerow
from tests.support.docs import examples, undocumented_keys
from tests.support.paths import DOCS
from tests.support.traffic import CLOSED, DATABASE, NO_EGRESS, admitting, letting_out, named, offer, pods, request

SERVICE = manifest("Service", "data", "db", spec=DATABASE)
ANY_NAME = {"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "Exists"}]}
PRIVATE = {"ipBlock": {"cidr": "0.0.0.0/0", "except": ["10.0.0.0/8"]}}


def policy(spec, namespace="data", name="own"):
    return manifest("NetworkPolicy", namespace, name, spec=spec)


def pod(namespace, name, address="", **labels):
    return manifest("Pod", namespace, name, labels=labels, spec={"containers": []}, status={"podIP": address})


def run(command, *documents, expect=0):
    return hedgerow(*command.split(), "-o", "json", stdin=as_yaml(*documents), expect=expect).stdout


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        ([], "api db job"),
        ([policy(CLOSED)], ""),
        ([policy({"podSelector": None, "ingress": [None]})], "api db job"),
        ([policy({"podSelector": pods(app="db", role="primary")})], "api db job"),
        ([policy(admitting({"podSelector": {}}))], "db"),
        ([policy(admitting({**named("shop"), "podSelector": pods(app="api")}))], "api"),
        ([policy(admitting(named("shop"), ports=[{"port": 5432, "protocol": "UDP"}]))], ""),
        ([policy(admitting({"ipBlock": {"cidr": "10.1.0.0/24"}}))], "api"),
        ([policy(admitting({"ipBlock": {"cidr": "0.0.0.0/0"}}))], "api db job"),
        ([policy(admitting(PRIVATE))], ""),
        ([policy({**NO_EGRESS, "podSelector": pods(app="job")}, "shop")], "api db"),
        ([policy(letting_out(PRIVATE), "shop")], "db"),
        ([policy(letting_out({"ipBlock": {"cidr": "10.2.0.0/24"}}), "shop")], "api db job"),
        (
            [
                policy(NO_EGRESS, "shop"),
                policy({**letting_out(named("data")), "podSelector": pods(app="api")}, "shop", "b"),
            ],
            "api db",
        ),
    ],
    ids=lambda value: str(value)[-90:],
)
def test_who_lists_the_pods_that_both_sides_let_through(documents, expected):
    running = (
        pod("data", "db", "10.2.0.1", app="db"),
        pod("shop", "api", "10.1.0.1", app="api"),
        pod("shop", "job", app="job"),
    )
    printed = run("who service/db - -n data", SERVICE, *running, *documents)
    found = (pod["object"]["name"] for namespace in json.loads(printed)["namespaces"] for pod in namespace["pods"])
    assert sorted(found) == expected.split()
    assert undocumented_keys("who", printed) - {"app", "cidr"} == set()


@pytest.mark.parametrize(
    ("spec", "words"),
    [(None, "is not in the files"), ({"ports": [{"port": 1}]}, "no selector"), ({"ports": "x"}, "is not valid")],
    ids=str,
)
def test_who_says_why_it_cannot_answer(spec, words):
    documents = as_yaml(policy(CLOSED), *([manifest("Service", "data", "db", spec=spec)] if spec else []))
    assert words in hedgerow("who", "svc/db", "-", "-n", "data", stdin=documents, expect=1).stderr


@pytest.mark.parametrize(
    "spec",
    [{"policyTypes": ["ingress"]}, admitting({"ipBlock": {"cidr": "nonsense"}}), admitting(ports=[{"port": "5432"}])],
    ids=str,
)
def test_a_policy_that_the_api_server_would_refuse_makes_the_answer_incomplete(spec):
    assert "is not valid" in run("who service/db - -n data", SERVICE, policy(spec), expect=1)


@pytest.mark.parametrize(
    ("service", "has_pod", "ports", "words"),
    [
        ({"ports": [{"port": 80, "targetPort": "sql"}]}, True, ["80/TCP"], ""),
        ({"ports": [{"port": 80, "targetPort": "sql"}], "clusterIP": "None"}, True, ["5432/TCP"], ""),
        ({"ports": [{"port": 80, "targetPort": "typo"}]}, True, [], "has no port typo/TCP"),
        ({"ports": [{"port": 80, "targetPort": 5432}]}, True, ["80/TCP"], ""),
        ({"ports": [{"port": 80, "targetPort": 5432}]}, False, [], "not known whether 5432/TCP is among sql/TCP"),
    ],
    ids=str,
)
def test_who_gives_the_port_that_a_client_dials_and_says_what_only_a_pod_can_tell(service, has_pod, ports, words):
    server = {
        **pod("data", "db", app="db"),
        "spec": {"containers": [{"ports": [{"name": "sql", "containerPort": 5432}]}]},
    }
    documents = (
        manifest("Service", "data", "db", spec=DATABASE | service),
        policy(admitting(named("shop"), ports=[{"port": "sql"}])),
    )
    printed = run("who service/db - -n data", *documents, *[server] * has_pod, expect=int(not has_pod))
    assert [port for found in json.loads(printed)["namespaces"] for port in found["routes"][0]["ports"]] == ports
    assert words in printed


def test_the_page_shows_what_who_prints():
    page = DOCS / "tenants/traffic.md"
    ((command, shown),) = re.findall(
        r"```sh\nhedgerow (who .*)\n```\n\n```text\n((?:(?!\.\.\.).*\n)*)", page.read_text()
    )
    printed = hedgerow(*command.replace("db.yaml", "-").split(), stdin="---\n".join(examples(page)[1:3])).stdout
    assert re.sub("[0-9a-f]{10}", "HASH", printed).startswith(shown)


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        ([], ["open-to-all low"]),
        ([policy(CLOSED)], []),
        ([policy(NO_EGRESS)], ["open-to-all low"]),
        ([policy({"podSelector": pods(role="primary")}), pod("data", "db", app="db", role="primary")], []),
        ([policy(admitting())], ["open-to-all medium"]),
        ([policy(admitting({"namespaceSelector": {}}))], ["open-to-all medium"]),
        ([policy(admitting({"namespaceSelector": ANY_NAME}, ports=[{"protocol": "TCP"}]))], ["open-to-all medium"]),
        ([policy(admitting(ports=[{"port": 443}]))], []),
        ([policy(admitting({"ipBlock": {"cidr": "192.0.2.0/24"}}, PRIVATE))], []),
        ([policy(admitting({"namespaceSelector": pods(name="shop")}))], ["unprotected-label high"]),
        ([policy(admitting({"namespaceSelector": pods(**{"name": "shop", "hedgerow.dev/team": "shop"})}))], []),
        ([policy(admitting({"namespaceSelector": {}, "podSelector": pods(app="api")}))], ["unprotected-label high"]),
        ([policy(admitting(named("shop"), {"podSelector": pods(app="api")}))], ["split-peer medium"]),
        ([policy(admitting({"podSelector": pods(app="api")}, named("shop")))], ["split-peer medium"]),
        ([policy(admitting({**named("shop"), "podSelector": pods(app="api")}))], []),
        ([policy(admitting(named("shop"), {"podSelector": {}}))], []),
        ([policy(admitting(named("shop"), {"podSelector": pods(app="api")})), pod("data", "api", app="api")], []),
    ],
    ids=lambda value: str(value)[-90:],
)
def test_audit_finds_what_admits_more_than_was_meant(documents, expected):
    findings = json.loads(run("audit -", SERVICE, *documents, expect=int(bool(expected))))["findings"]
    assert [f"{finding['rule']} {finding['severity']}" for finding in findings] == expected


def test_audit_finds_nothing_in_a_new_team_or_below_it():
    team = hedgerow("team", "create", "data", "--owner", "user:a", "--isolate-egress", "--dry-run").stdout
    child = manifest("SubNamespace", "data", "data-a", spec={}), manifest("Service", "data-a", "db", spec=DATABASE)
    assert json.loads(run("audit -", *yaml.safe_load_all(team), SERVICE, *child))["findings"] == []


def difference(tmp_path, before, after):
    for name, documents in (("before", before), ("after", after)):
        (tmp_path / f"{name}.yaml").write_text(as_yaml(*documents))
    return hedgerow("diff", tmp_path / "after.yaml", "--base", tmp_path / "before.yaml", "--offline", expect=1).stdout


def test_diff_shows_a_connection_an_opening_and_the_end_of_isolation(tmp_path):
    base = [SERVICE, policy(CLOSED)]
    consents = (
        manifest("Export", "data", "db", spec=offer(to={"names": ["shop"]})),
        manifest("Import", "shop", "db", spec=request("data")),
    )
    assert "+ 1 connection (on 5432/TCP): services/db in data -> shop" in difference(tmp_path, base, [*base, *consents])
    opened = difference(tmp_path, base, [SERVICE, policy(admitting(named("games")))])
    assert "+ 1 opening in a NetworkPolicy (on all ports): networkpolicies/own in data -> games" in opened
    assert "lifts the ingress isolation of data" in difference(tmp_path, base, [SERVICE])


def test_the_map_has_each_opening_to_another_tree_and_the_problem_that_audit_finds():
    spec = admitting(named("games"), named("data"), {"podSelector": {}}, {"namespaceSelector": pods(env="prod")})
    page = hedgerow("map", "-", "-o", "-", stdin=as_yaml(policy(spec), pod("games", "a"))).stdout
    rows = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])["crossings"]
    assert [(row["way"], row["to"], "by env" in row["problem"]) for row in rows] == [
        ("opening", "*", True),
        ("opening", "games", False),
    ]


def test_share_writes_a_pair_for_each_object_with_names_of_their_own():
    typed = "share secret/db svc/db -n data --to shop --key password --port 5432 --pods app=api --expires 30d --dry-run"
    objects = {
        (found["kind"], found["metadata"]["name"]): found["spec"]
        for found in yaml.safe_load_all(hedgerow(*typed.split()).stdout)
    }
    assert list(objects) == [(kind, name) for kind in ("Export", "Import") for name in ("db", "db-service")]
    secret, service = objects["Export", "db"], objects["Export", "db-service"]
    assert (secret["keys"], service["mode"], service["ports"]) == ([{"key": "password"}], "Connect", [5432])
    assert secret["expiresAt"] == service["expiresAt"] and "keys" not in service and "ports" not in secret
    assert objects["Import", "db-service"] == request("data", export="db-service", podSelector=pods(app="api"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("secret/db --port 1", "are for a Service"),
        ("service/db --key a", "--key is for one"),
        ("secret/db service/db --rename x", "--rename names one"),
        ("service/db --pods a=b=c", "not a label selector"),
        ("service/db --pods a=b,a=c", "contradicts"),
    ],
)
def test_share_names_a_flag_that_does_not_fit(typed, words):
    assert words in hedgerow("share", *typed.split(), "-n", "a", "--to", "b", "--dry-run", expect=2).stderr


@pytest.mark.parametrize(
    ("containers", "ready", "result", "words"),
    [
        ({"calico-node": [], "kube-flannel": []}, 1, "ok", "Calico"),
        ({"calico-node": []}, 0, "warning", "cannot be told"),
        ({"kube-flannel": []}, 1, "failed", "every Pod can reach"),
        ({"aws-node": [], "aws-eks-nodeagent": ["--enable-network-policy=false"]}, 1, "failed", "VPC CNI"),
        ({"aws-node": [], "aws-eks-nodeagent": ["--enable-network-policy=true"]}, 1, "ok", "VPC CNI"),
        ({"kube-proxy": []}, 1, "warning", "cannot be told"),
    ],
    ids=str,
)
def test_doctor_goes_by_the_running_cni_and_says_when_it_cannot_tell(containers, ready, result, words):
    pod_spec = {"containers": [{"name": name, "args": arguments} for name, arguments in containers.items()]}
    check = by_daemon_sets([{"spec": {"template": {"spec": pod_spec}}, "status": {"numberReady": ready}}], "failed")
    assert (check.result, words in check.message) == (result, True)
