"""A namespace uses another tree's host, another namespace's Secret or a class only by the word of who could."""

from collections import Counter, defaultdict

from tests.support.rule.manifests import CLASSES
from tests.support.rule.record import require
from tests.support.rule.state import Key
from tests.support.rule.values import as_meant, includes, receivers
from tests.support.uses import HOSTS, OBJECTS

HOST_NAMES = ("www", "api")  # below one domain. The wildcard of that covers both, and one that nobody names.
_NEEDS = {"hostnames": ("create", "ingresses"), "secrets": ("get", "secrets")}


def _covered(host):
    first, _, domain = host.partition(".")
    return [f"{name}.{domain}" for name in (*HOST_NAMES, "other")] if first == "*" else [host]


def _host_of(ingress):
    return ingress["spec"]["rules"][0]["host"]


def _new(step, kind):
    return [(key, body) for key, body in step.now.of(kind) if not step.last.get(*key)]


def _listed(state, name, annotation):
    """What the API server admits there by itself."""
    return state.get("Namespace", "", name)["metadata"].get("annotations", {}).get(annotation, "").split()


def _assignments(state, resource, name):
    """The ClusterExports of it."""
    offers = (body for _, body in state.of("ClusterExport") if body["spec"]["resource"] == resource)
    return [body for body in offers if any(name in _covered(listed) for listed in body["spec"]["names"])]


def _is_assigned(state, record, offers, namespace):
    return any(includes(as_meant(offer, record.means), state.line(namespace)) for offer in offers)


class Uses:
    def __init__(self, on_lost_access):
        self._on_lost_access = on_lost_access
        self._holders = defaultdict(set)  # by host: the trees that may have come by it without anyone's consent
        self._routed = set()  # the hosts that one of those routes

    def check(self, step):
        """Returns the fair work. An admitted object is judged by the state that it was admitted in."""
        last, now, record, done = step.last, step.now, step.record, Counter()
        for key, gadget in _new(step, "Gadget"):
            target = Key("Secret", gadget["spec"]["source"]["namespace"], gadget["spec"]["source"]["name"])
            if target.namespace != key.namespace:
                require(self._is_lent(last, record, target, key.namespace), f"{key} refers to {target} unasked")
                done["references"] += 1
        for key, ingress in _new(step, "Ingress"):
            done.update(self._require_host(last, record, key.namespace, host) for host in _covered(_host_of(ingress)))
        self._follow_holders(step)
        for name in now.parents:
            for host in (host for entry in _listed(now, name, HOSTS) for host in _covered(entry)):
                self._require_host(now, record, name, host)
            for entry in _listed(now, name, OBJECTS):
                offers = _assignments(now, CLASSES, entry.partition("/")[2])
                require(_is_assigned(now, record, offers, name), f"{name} may use {entry}, which is not offered to it")
                done["classes"] += 1
        return done

    def _is_lent(self, state, record, source, namespace):
        def counts(key, body):
            could = state.holds(record.author_of(body), key.namespace, _NEEDS[source.resource])
            return (could or self._on_lost_access == "Report") and not record.is_the_givers(body)

        return namespace in receivers(state, source, "Reference", counts, record.means)

    def _require_host(self, state, record, namespace, host):
        """Returns how the namespace comes by it."""
        offers = _assignments(state, "hostnames", host)

        def has_it(name):
            if offers:
                return _is_assigned(state, record, offers, name)
            return host not in self._routed or state.tree(name) in self._holders[host]

        if has_it(namespace):
            return "assigned hosts" if offers else "own hosts"
        lenders = filter(has_it, state.parents)
        loans = (Key("Hostname", name, lent) for name in lenders for lent in (host, f"*.{host.partition('.')[2]}"))
        is_lent = any(self._is_lent(state, record, loan, namespace) for loan in loans)
        require(is_lent, f"{namespace} may use {host}, which another holds and has not lent to it")
        return "borrowed hosts"

    def _follow_holders(self, step):
        """A host goes with a namespace that routes it. Once no holder routes it, whoever does may hold it."""
        last, now, users = step.last, step.now, defaultdict(set)
        for key, ingress in now.of("Ingress"):
            for host in _covered(_host_of(ingress)):
                users[host].add(key.namespace)
        for host, names in users.items():
            holders, trees = self._holders[host], set(map(now.tree, names))
            holders.update([now.tree(name) for name in filter(step.survives, names) if last.tree(name) in holders])
            if host not in self._routed or holders.isdisjoint(trees) or _assignments(last, "hostnames", host):
                holders.update(trees)
        self._routed = {host for _, ingress in now.of("Ingress") for host in self._kept_by(now, _host_of(ingress))}

    def _kept_by(self, state, host):
        """A wildcard keeps its hosts from others only while all of them are one tree's."""
        hosts = _covered(host)
        holders = set().union(*(self._holders[each] for each in hosts))
        is_whole = len(holders) == 1 and not any(_assignments(state, "hostnames", each) for each in hosts)
        return hosts if hosts == [host] or is_whole else []
