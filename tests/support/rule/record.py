"""What the oracle remembers: who wrote what, what they could do then, and who held each name."""

from collections import defaultdict
from typing import NamedTuple

from tests.support.rule.state import State, account

CONSENTS = ("Export", "Import", "SubNamespace", "Handover", "ScopedInstall", "Approval")
APP, SOURCE, ACCOUNT = "app", "source", "installer"  # an install and its objects, its ConfigMap, its ServiceAccount
CHART, VALUES = "chart", "values"  # the ConfigMaps with the rest of its chart, and with its values
TREE_SELECT = "propagate.hnc.x-k8s.io/treeSelect"
NAME = "kubernetes.io/metadata.name"
DIRECTIONS = {"Ingress": "from", "Egress": "to"}


class Violation(AssertionError):
    """The cluster broke the rule, or did not do what was agreed."""


def require(condition, message):
    if not condition:
        raise Violation(message)


def uid(body):
    return body["metadata"]["uid"]


def is_installed(body):
    return "hedgerow.dev/install" in body["metadata"].get("annotations", {})


def flows(body, line):
    """Whether an ancestor's Role or RoleBinding is meant for the first namespace of `line`."""
    meta = body["metadata"]
    marks = {key: value for key, value in meta.get("annotations", {}).items() if key.startswith("propagate")}
    if marks:
        return all(key == TREE_SELECT and value.removeprefix("!") not in line for key, value in marks.items())
    return not (is_installed(body) or "Helm" in meta.get("labels", {}).values() or meta["name"].startswith("system:"))


def names_in(body):
    """The other namespaces that an object gives to, or takes from."""
    spec = body.get("spec", {})
    to, homes = spec.get("to"), (subject.get("namespace") for subject in body.get("subjects") or ())
    granted = [*to["names"], *to["subtreeOf"]] if isinstance(to, dict) else []
    peers = (peer["namespaceSelector"].get("matchLabels", {}).get(NAME) for peer in peers_in(spec))
    return {*granted, spec.get("from"), *homes, *peers} - {None, body["metadata"].get("namespace")}


def peers_in(policy, directions=DIRECTIONS):
    """Of a NetworkPolicy's spec."""
    return [peer for side in directions for rule in policy.get(side.lower(), ()) for peer in rule[DIRECTIONS[side]]]


def is_closing(policy):
    return not peers_in(policy["spec"])


class Tenure(NamedTuple):
    """Who holds a namespace."""

    tree: str  # its root's UID
    namespace: str  # its own UID
    handovers: int = 0  # to other tenants, who did not keep its access

    def continues(self, earlier):
        return self.tree == earlier.tree or self[1:] == earlier[1:]


class Write(NamedTuple):
    user: str
    before: State
    body: dict
    tenure: Tenure | None  # of its namespace


class Record:
    def __init__(self):
        self.writes = defaultdict(list)  # by UID, oldest first
        self.tenures = {}  # by name; the last, if the namespace is gone
        self.earlier = defaultdict(list)  # by name: every tenure that it has had
        self.meant = defaultdict(dict)  # by UID and name: the tenures that its writer may have had in mind
        self.changed_hands = set()

    def author_of(self, body):
        """None for a copy."""
        if is_installed(body):
            return account(body["metadata"]["namespace"], ACCOUNT)
        return writes[-1].user if (writes := self.writes.get(uid(body))) else None

    def wrote(self, user, before, body, is_renewal):
        tenure, meant = self.tenures.get(body["metadata"].get("namespace")), self.meant[uid(body)]
        self.writes[uid(body)].append(Write(user, before, body, tenure))
        names = names_in(body)
        for name in set(meant) - names:
            del meant[name]
        for name in names if is_renewal else names - set(meant):
            is_there = name in before.parents
            meant[name] = [self.tenures[name]] if is_there else [*self.earlier[name], None]  # None: the next holder

    def saw(self, now, handed_over):
        for name in now.parents:
            last, own = self.tenures.get(name), now.uid("Namespace", "", name)
            handovers = last.handovers + (name in handed_over) if last and last.namespace == own else 0
            tenure = self.tenures[name] = Tenure(now.tree(name), own, handovers)
            if tenure == last:
                continue
            self.earlier[name].append(tenure)
            if last and not tenure.continues(last):
                self.changed_hands.add(name)
            for meant in (names[name] for names in self.meant.values() if name in names):
                if any(earlier is None or tenure.continues(earlier) for earlier in meant):
                    meant[:] = [*filter(None, meant), tenure]

    def means(self, body, name):
        """Whether its writer had the present holder of that name in mind."""
        meant = self.meant[uid(body)].get(name)
        return meant is None or name not in self.tenures or self.tenures[name] in meant

    def is_the_givers(self, body):
        """Whether its namespace has gone to other tenants since it was written."""
        writes, now = self.writes.get(uid(body)), self.tenures.get(body["metadata"].get("namespace"))
        return bool(writes and now and writes[-1].tenure) and writes[-1].tenure.handovers != now.handovers
