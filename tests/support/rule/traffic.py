"""A closed namespace's Pods are reached, and reach out, only by the word of someone who could open them."""

from itertools import permutations

from tests.support.rule.manifests import source_of
from tests.support.rule.record import DIRECTIONS, is_closing, peers_in, require
from tests.support.rule.state import DEPUTY, Key
from tests.support.rule.values import Values

OPEN = ("create", "networkpolicies")


def _selects(selector, labels):
    def is_met(key, operator, values=None):
        has_it = key in labels if values is None else labels.get(key) in values
        return has_it == (operator in ("In", "Exists"))

    has_labels = selector.get("matchLabels", {}).items() <= labels.items()
    return has_labels and all(is_met(**term) for term in selector.get("matchExpressions", ()))


def _policies(state, namespace, direction):
    return [
        (key, body) for key, body in state.of("NetworkPolicy", namespace) if direction in body["spec"]["policyTypes"]
    ]


def _opened(state, policy, direction):
    """The namespaces that a policy has for peers. All Pods of a namespace are alike here."""
    selectors = [peer["namespaceSelector"] for peer in peers_in(policy["spec"], [direction])]
    namespaces = state.of("Namespace") if selectors else ()
    return {key.name for key, body in namespaces for one in selectors if _selects(one, body["metadata"]["labels"])}


def _peers(state, namespace, direction):
    policies = _policies(state, namespace, direction)
    return set().union(*(_opened(state, body, direction) for _, body in policies)) if policies else set(state.parents)


def _is_the_operators(key):
    return key.name.startswith("hedgerow-")


def _connection(client, server):
    return Key("Service", client, source_of(server)), "open"


def _may_open(state, author, written_in, closed_in):
    """The deputy stands for the owner of the namespace that it writes to, and for nobody above."""
    return state.holds(author, closed_in, OPEN) and (author != DEPUTY or written_in == closed_in)


def _closed_above(state, record, namespace, direction):
    """The ancestors in which someone has closed that direction."""
    return {
        above
        for above in state.line(namespace)[1:]
        for _, body in _policies(state, above, direction)
        if is_closing(body) and record.author_of(body)
    }


class Connections(Values):
    """The operator's policies are to a Service what copies are to a Secret."""

    mode, leaked = "Connect", "can be reached, which both sides did not agree on"

    def sources(self, step):
        return {(key, "open") for key, body in step.now.of("Service") if step.record.author_of(body)}

    def copies(self, step):
        written = [(key.namespace, body) for key, body in step.now.of("NetworkPolicy") if _is_the_operators(key)]
        inward = {_connection(peer, here) for here, body in written for peer in _opened(step.now, body, "Ingress")}
        return inward | {
            _connection(here, peer) for here, body in written for peer in _opened(step.now, body, "Egress")
        }

    def usable(self, step, copies):
        peers = {(name, side): _peers(step.now, name, side) for name in step.now.parents for side in DIRECTIONS}
        return {
            _connection(client, server)
            for client, server in permutations(step.now.parents, 2)
            if client in peers[server, "Ingress"] and server in peers[client, "Egress"]
        }

    def terms(self, state):
        return super().terms(state), [key for key, _ in state.of("NetworkPolicy") if not _is_the_operators(key)]

    def needs(self, key, body):
        return [*super().needs(key, body), OPEN]

    def is_unhindered(self, step, key, body):
        """Whether its author could open all that is closed above it. A deleted ancestor's policy may stay."""
        state, author = step.now, step.record.author_of(body)
        inherited = {key.name for key, _ in state.of("NetworkPolicy", key.namespace) if not _is_the_operators(key)}
        sources = {key.name: key.namespace for key, body in state.of("NetworkPolicy") if step.record.author_of(body)}
        return all(name in sources and _may_open(state, author, key.namespace, sources[name]) for name in inherited)

    def keeps(self, step, name):
        """A policy admits by name, so also a namespace that its tree has made again in one step."""
        return step.survives(name) or step.now.tree(name) == step.last.tree(name)

    def check(self, step):
        if not (step.now.of("NetworkPolicy") or step.now.of("Service") or self._copies):
            return 0
        for name in step.now.parents:
            for direction in DIRECTIONS:
                self._check_isolation(step, name, direction)
        return super().check(step)

    def _check_isolation(self, step, name, direction):
        now, record = step.now, step.record
        policies = _policies(now, name, direction)
        is_closed = any(not _is_the_operators(key) for key, _ in policies)
        require(is_closed or not policies, f"the {direction} of {name} was open, and a consent has closed it")
        closers = _closed_above(now, record, name, direction)
        require(is_closed or not closers, f"the {direction} of {name} is open below {closers}")
        if not step.survives(name) or step.moved or now.parents != step.last.parents:
            return
        for peer in _peers(now, name, direction) - _peers(step.last, name, direction):
            for above in closers:
                could = any(self._could_open(step, above, *opener) for opener in _openers(step, name, peer, direction))
                require(could, f"the {direction} that {above} has closed is open between {name} and {peer}")

    def _could_open(self, step, above, key, body, peer):
        """Everyone may open their own subtree to itself, and what they have closed."""
        state, author = step.asked, step.record.author_of(body)
        is_checked = key.kind == "NetworkPolicy" or self._on_lost_access != "Report"
        is_their_own = key.namespace in (*state.line(peer), *state.line(above))
        return not is_checked or is_their_own or _may_open(state, author, key.namespace, above)


def _openers(step, name, peer, direction):
    """The policies and consents that may have opened `name` to `peer`."""
    now, line = step.now, step.now.line(name)
    for key, body in now.of("NetworkPolicy"):
        if key.namespace in line and step.record.author_of(body) and peer in _opened(now, body, direction):
            yield key, body, peer
    server = name if direction == "Ingress" else peer
    for key, body in now.of("Export", server):
        if body["spec"]["mode"] == "Connect" and (server == name or (body["spec"]["toDescendants"] and server in line)):
            yield key, body, peer
    for key, body in now.of("Import", name) if direction == "Egress" else ():
        if (body["spec"]["resource"], body["spec"]["from"]) == ("services", peer):
            yield key, body, peer
