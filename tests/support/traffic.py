"""NetworkPolicies, Services and Pods as tests write them."""

from hedgerow.analysis.who.connections import clients_of
from hedgerow.kube.objects import Ref
from hedgerow.model.teams import Team, manifests_of
from tests.support.api import eventually

NAME = "kubernetes.io/metadata.name"
CLOSED = {"podSelector": {}}
NO_EGRESS = {"podSelector": {}, "policyTypes": ["Egress"]}
DATABASE = {"selector": {"app": "db"}, "ports": [{"port": 5432}]}
POLICIES = "networkpolicies.networking.k8s.io"


def pods(**labels):
    return {"matchLabels": labels}


def named(namespace):
    return {"namespaceSelector": {"matchLabels": {NAME: namespace}}}


def subtree(top):
    return {
        "namespaceSelector": {"matchExpressions": [{"key": f"{top}.tree.hnc.x-k8s.io/depth", "operator": "Exists"}]}
    }


def admitting(*peers, **rule):
    return {"podSelector": {}, "ingress": [{"from": list(peers), **rule}]}


def letting_out(*peers, **rule):
    return {**NO_EGRESS, "egress": [{"to": list(peers), **rule}]}


def offer(**spec):
    return {"mode": "Connect", "resource": "services", "name": "db", **spec}


def request(owner, **spec):
    return {"from": owner, "resource": "services", **spec}


def make_team(world, name, **options):
    """The NetworkPolicies and the label of `team create`, in a World."""
    for body in manifests_of(Team(name, [], **options)):
        if body["kind"] == "NetworkPolicy":
            world.add(
                "NetworkPolicy", name, body["metadata"]["name"], labels=body["metadata"]["labels"], spec=body["spec"]
            )
    return world.label(name, {"hedgerow.dev/team": name})


def clients(world, namespace="data", service="db"):
    """By namespace: the selectors of the Pods that can connect, with the ports."""
    routes = clients_of(world, Ref("services", namespace, service)).routes
    return {
        name: {f"{route.pods} {' '.join(ports)}".strip() for route, ports in found.items()}
        for name, found in routes.items()
    }


def written(user, namespace, kind="NetworkPolicy"):
    """The specs of what Hedgerow wrote there for connections, by name."""
    found = user.list(kind, namespace, labelSelector="hedgerow.dev/managed=connection")
    return {body["metadata"]["name"]: body["spec"] for body in found}


def admitted(user, namespace):
    """The namespaces that Hedgerow's policies there admit."""
    peers = (
        peer for spec in written(user, namespace).values() for rule in spec.get("ingress", ()) for peer in rule["from"]
    )
    selectors = [peer["namespaceSelector"] for peer in peers]
    listed = (term["values"] for selector in selectors for term in selector.get("matchExpressions", ()))
    return {
        *(selector["matchLabels"][NAME] for selector in selectors if "matchLabels" in selector),
        *(name for names in listed for name in names),
    }


def await_admitted(user, namespace, *expected):
    eventually(lambda: admitted(user, namespace) == set(expected))
