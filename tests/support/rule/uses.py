"""A namespace uses a class, or another's host, Secret, Service or volume, only by the word of who could."""

from collections import Counter, defaultdict

from tests.support.rule.manifests import CLASSES
from tests.support.rule.record import require
from tests.support.rule.state import ADMIN, Key
from tests.support.rule.values import as_meant, includes, receivers
from tests.support.uses import HOSTS, OBJECTS

HOST_NAMES = ("www", "api")  # below one domain. The wildcard of that covers both, and one that nobody names.
_NEEDS = {
    "hostnames": ("create", "ingresses"),
    "secrets": ("get", "secrets"),
    "services": ("create", "networkpolicies"),
}


def _covered(host):
    first, _, domain = host.partition(".")
    return [f"{name}.{domain}" for name in (*HOST_NAMES, "other")] if first == "*" else [host]


def _host_of(ingress):
    return ingress["spec"]["rules"][0]["host"]


def _new(step, kind):
    return [(key, body) for key, body in step.now.of(kind) if not step.last.get(*key)]


def _new_by_tenants(step, kind):
    return [(key, body) for key, body in _new(step, kind) if step.record.author_of(body) not in (ADMIN, None)]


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
        self._last_bound = {}  # by volume: the name of a namespace, and who held that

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
        done.update(aliases=self._check_aliases(step), volumes=self._check_claims(step))
        self._follow_holders(step)
        for name in now.parents:
            for host in (host for entry in _listed(now, name, HOSTS) for host in _covered(entry)):
                self._require_host(now, record, name, host)
            for entry in _listed(now, name, OBJECTS):
                offers = _assignments(now, CLASSES, entry.partition("/")[2])
                require(_is_assigned(now, record, offers, name), f"{name} may use {entry}, which is not offered to it")
                done["classes"] += 1
        return done

    def _check_aliases(self, step):
        aliases = [(key, body) for key, body in _new_by_tenants(step, "Service") if "externalName" in body["spec"]]
        for key, alias in aliases:
            name, home, *_ = alias["spec"]["externalName"].split(".")
            is_own = step.last.tree(home) == step.last.tree(key.namespace)
            is_lent = self._is_lent(step.last, step.record, Key("Service", home, name), key.namespace)
            require(is_own or is_lent, f"{key} is an alias of a Service in {home}, unasked")
        return len(aliases)

    def _check_claims(self, step):
        """A volume stays with the tree that it was bound in, or goes with its namespace."""
        claims, tenures = _new_by_tenants(step, "PersistentVolumeClaim"), step.record.tenures
        for key, volume in _new(step, "PersistentVolume"):
            home = volume["spec"]["claimRef"]["namespace"]
            self._last_bound[key.name] = home, tenures[home]
        for key, claim in claims:
            home, then = self._last_bound[claim["spec"]["volumeName"]]
            trees = {then.tree, tenures[home].tree if tenures[home].continues(then) else None}
            require(step.last.tree(key.namespace) in trees, f"{key} names a volume of another tree")
        return len(claims)

    def _is_lent(self, state, record, source, namespace):
        def counts(key, body):
            could = state.holds(record.author_of(body), key.namespace, _NEEDS[source.resource])
            return (could or self._on_lost_access == "Report") and not record.is_the_givers(body)

        mode = "Connect" if source.kind == "Service" else "Reference"
        return namespace in receivers(state, source, mode, counts, record.means, needs_import=False)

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
        self._routed = {host for key, ingress in now.of("Ingress") for host in self._kept_by(now, key, ingress)}

    def _kept_by(self, state, key, ingress):
        """A wildcard keeps its hosts from others only while all that are not assigned are one tree's."""
        hosts = [host for host in _covered(_host_of(ingress)) if not _assignments(state, "hostnames", host)]
        holders = set().union(*(self._holders[host] for host in hosts))
        is_whole = len(holders) == 1 or hosts == [_host_of(ingress)]
        return hosts if is_whole and state.tree(key.namespace) in holders else []
