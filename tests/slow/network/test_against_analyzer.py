"""The model behind `who service/NAME`, against network-config-analyzer, on seeded random policies."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hedgerow.analysis.who.connections import clients_of
from hedgerow.kube.documents import as_yaml
from hedgerow.kube.objects import Ref
from tests.support.api import manifest
from tests.support.memory import snapshot_of
from tests.support.traffic import NAME

ANALYZER = Path(sys.prefix, "analyzer", "bin", "python")  # it pins another PyYAML, so it has an environment of its own
ANALYZE = """
import sys
from nca.nca_cli import nca_main
for path in sys.argv[1:]:
    output = ["-o", "txt_no_fw_rules", "--output_endpoints", "pods", "-f", path + ".out"]
    assert not nca_main(["--connectivity", "-r", path, *output])
"""
NAMESPACES = {"x": {"env": "prod"}, "y": {"env": "dev", "tier": "a"}, "z": {}}
PODS = {"a": {"app": "a", "role": "one"}, "b": {"app": "b", "role": "one"}, "c": {"app": "c"}}
WEB = {"a": 80, "b": 81, "c": 80}  # the number of each Pod's port of that name
PORTS = [(80, "TCP"), (81, "TCP"), (90, "TCP"), (80, "UDP")]


def selector(chance, values, operators=("=", "=", "In", "NotIn", "Exists", "DoesNotExist")):
    keys = chance.sample(sorted(values), chance.choice([0, 1, 1, 1, 2]))
    found = {"matchLabels": {}, "matchExpressions": []}
    for key in keys:
        operator = chance.choice(operators)
        if operator == "=":
            found["matchLabels"][key] = chance.choice(values[key])
        else:
            listed = {"values": chance.sample(values[key], chance.randint(1, 2))} if "In" in operator else {}
            found["matchExpressions"].append({"key": key, "operator": operator, **listed})
    return {field: value for field, value in found.items() if value}


def pod_selector(chance, *operators):
    return selector(chance, {"app": ["a", "b", "c"], "role": ["one", "two"]}, *operators)


def rule(chance, peers_field):
    def peer():
        namespaces = selector(chance, {"env": ["prod", "dev"], "tier": ["a", "b"], NAME: list(NAMESPACES)})
        # For Exists, the analyzer looks only at the Pods of the policy's own namespace, whatever the peer's are.
        both = [("namespaceSelector", namespaces), ("podSelector", pod_selector(chance, ("=", "In", "NotIn")))]
        return dict(chance.sample(both, chance.randint(1, 2)))

    ports = [
        {"port": 80},
        {"port": 81},
        {"port": 80, "protocol": "UDP"},
        {"protocol": "UDP"},
        {"port": 81, "endPort": 95},
    ]
    ports += [{"port": "web"}] if peers_field == "from" else []
    found = {
        peers_field: [peer() for _ in range(chance.randint(0, 2))],
        "ports": chance.sample(ports, chance.randint(0, 2)),
    }
    return {field: value for field, value in found.items() if value}


def cluster_of(seed):
    chance, documents = random.Random(seed), []
    for namespace, labels in NAMESPACES.items():
        documents.append(manifest("Namespace", "", namespace, labels={**labels, NAME: namespace}))
        for name, own in PODS.items():
            ports = [{"name": "web", "containerPort": WEB[name], "protocol": "TCP"}]
            documents.append(
                manifest("Pod", namespace, name, labels=own, spec={"containers": [{"name": "c", "ports": ports}]})
            )
    for number in range(chance.randint(1, 6)):
        spec = {"podSelector": pod_selector(chance)}
        for field, peers_field in chance.sample([("ingress", "from"), ("egress", "to")], chance.randint(0, 2)):
            spec[field] = [rule(chance, peers_field) for _ in range(chance.randint(1, 2))]
        types = [name for name in ("Ingress", "Egress") if name.lower() in spec or chance.random() < 0.3]
        if types and chance.random() < 0.7:  # the analyzer refuses rules of a type that is not listed
            spec["policyTypes"] = types
        documents.append(manifest("NetworkPolicy", chance.choice(list(NAMESPACES)), f"p{number}", spec=spec))
    return documents


def by_hedgerow(documents):
    ports = [{"port": port, "protocol": protocol} for port, protocol in PORTS]
    services = [
        manifest("Service", namespace, name, spec={"selector": {"app": name}, "ports": ports})
        for namespace in NAMESPACES
        for name in PODS
    ]
    snapshot, found = snapshot_of(*documents, *services), set()
    for server in (Ref("services", namespace, name) for namespace in NAMESPACES for name in PODS):
        for clients in clients_of(snapshot, server).pods.values():
            found |= {
                (client.path, server.path, port)
                for client, ports in clients.items()
                for port in ports
                if client.path != server.path
            }
    return found


def includes(connections, port, protocol):
    """`connections` is as in `All connections`, or `All but {protocols:TCP,dst_ports:80,90-95},{protocols:UDP}`."""

    def is_in(cube):
        protocols, _, ranges = cube.removeprefix("protocols:").partition(",dst_ports:")
        bounds = [list(map(int, part.split("-"))) for part in (ranges or "1-65535").split(",")]
        has_protocol = (protocol in protocols) != protocols.startswith("all but")
        return has_protocol and any(part[0] <= port <= part[-1] for part in bounds)

    return any(map(is_in, re.findall(r"\{(.*?)\}", connections))) != connections.startswith("All")


def by_analyzer(report):
    lines = re.findall(r"(?m)^(\w+/\w+) => (\w+/\w+) : (.*)$", report)
    return {
        (client, server, f"{port}/{protocol}")
        for client, server, connections in lines
        for port, protocol in PORTS
        if client != server and includes(connections, port, protocol)
    }


@pytest.mark.skipif(not ANALYZER.exists(), reason=".ci/run installs network-config-analyzer")
def test_the_same_pods_connect_on_the_same_ports(tmp_path, request):
    seeds = range(3000 if request.config.getoption("--soak") else 150)
    clusters = {tmp_path / f"{seed}.yaml": cluster_of(seed) for seed in seeds}
    for path, documents in clusters.items():
        path.write_text(as_yaml(*documents))
    subprocess.run([ANALYZER, "-c", ANALYZE, *clusters], check=True, capture_output=True)
    sizes = set()
    for path, documents in clusters.items():
        expected = by_analyzer(Path(f"{path}.out").read_text())
        assert by_hedgerow(documents) == expected, json.dumps(documents[len(NAMESPACES) * (1 + len(PODS)) :])
        sizes.add(len(expected))
    assert len(sizes) > 30, "the policies hardly differ"
