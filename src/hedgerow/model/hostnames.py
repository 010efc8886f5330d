"""Host names: how they are spelled, which covers which, and the Lease that records a first use."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from hedgerow.api.labels import HELD_BY, HOSTNAME, TENANT, UNUSED_SINCE, USED_IN
from hedgerow.api.uses import EVERY, HOST
from hedgerow.kube.objects import Keys, Meta, Object, Ref
from hedgerow.model.hierarchy import tenant_of
from hedgerow.model.holders import NameLease, holding_of
from hedgerow.model.snapshot import Cluster

_LONGEST = 253
_DOMAIN_VARIABLE = re.compile(r"(?<=[.])\$\{\w+\}")  # in files, the same one stands for the same domain
_PREFIX, _BELOW = "host.", "below "


def normalized(text: str) -> str:
    """What is no host name may be a pattern to some proxy, and so counts as every host."""
    host = text.lower().removesuffix(".")
    is_host = len(host) <= _LONGEST and text.isascii() and re.fullmatch(HOST, _DOMAIN_VARIABLE.sub("a", host))
    return host if is_host else EVERY


def is_wildcard(host: str) -> bool:
    return host.startswith(EVERY)


def covering(host: str) -> list[str]:
    """Itself, and then each wildcard above it but `*`. A wildcard covers any depth, as in DNS and the Gateway API."""
    labels = host.split(".")
    return list(dict.fromkeys((host, *(".".join((EVERY, *labels[start:])) for start in range(1, len(labels))))))


def below(wildcard: str) -> str:
    """The key under which `filed` puts all that it covers, but itself."""
    return _BELOW + wildcard


def filed(hosts: Iterable[str]) -> tuple[str, ...]:
    """The keys of an index."""
    return tuple(key for host in hosts for key in (host, *map(below, covering(host)[1:])))


def entries_for(host: str, path: str = "") -> Iterator[str]:
    """Each HOST or HOST/PATH that lets a namespace use that path of that host."""
    steps = path.rstrip("/").split("/")
    yield EVERY
    for pattern in covering(host):
        yield from (pattern + "/".join(steps[:end]) for end in range(1, len(steps) + 1))


def is_covered(host: str, path: str, entries: Collection[str]) -> bool:
    return any(entry in entries for entry in entries_for(host, path))


def service_named(host: str, cluster_domain: str) -> Ref | None:
    """None for a name that the cluster's DNS does not answer. A part that it does not give is `*`."""
    stem = host.removesuffix(f".{cluster_domain}")
    *_, name, namespace, last = (EVERY, EVERY, *stem.split("."))
    if last in ("svc", "pod") and "." in stem:
        return Ref("services", namespace, name if last == "svc" else EVERY)
    return Ref("services", EVERY, EVERY) if stem != host else None


class Hold(NamedTuple):
    """A tree's first use of a host."""

    host: str
    tenant: str
    namespace: str  # this one and its ancestors may lend the host
    tree: str = ""  # tells its tenant from a later one of the same name
    unused_since: datetime | None = None

    @classmethod
    def by(cls, cluster: Cluster, namespace: str, host: str) -> "Hold":
        holding = holding_of(cluster, namespace)
        return cls(host, tenant_of(cluster, namespace), namespace, holding.tree if holding else "")

    @classmethod
    def recorded_in(cls, lease: Meta) -> "Hold | None":
        notes, since = lease.annotations, None
        with suppress(KeyError, ValueError):
            since = datetime.fromisoformat(notes[UNUSED_SINCE]).astimezone()
        is_one, tree = lease.name.startswith(_PREFIX) and HOSTNAME in notes, notes.get(HELD_BY, "")
        return cls(notes[HOSTNAME], notes.get(TENANT, ""), notes.get(USED_IN, ""), tree, since) if is_one else None

    @property
    def annotations(self) -> dict[str, str]:
        since = {UNUSED_SINCE: self.unused_since.isoformat()} if self.unused_since else {}
        return {HOSTNAME: self.host, TENANT: self.tenant, USED_IN: self.namespace, HELD_BY: self.tree, **since}


def host_lease(cluster: Cluster, host: str) -> Ref:
    """A host may be longer than a Lease's name, and hold what that may not."""
    return Ref(NameLease.resource, cluster.settings.home, _PREFIX + hashlib.sha256(host.encode()).hexdigest()[:32])


def revision_of(cluster: Cluster, hold: Hold) -> int:
    """Orders Leases that are new, which nothing changes for a while. 0 if there is none."""
    lease = cluster.meta(host_lease(cluster, hold.host))
    return int(lease.resource_version or 0) if lease else 0


def _keys_of(lease: Object) -> tuple[str, ...]:
    hold = Hold.recorded_in(lease.metadata)
    return tuple(filed([hold.host])) if hold else ()


def _holder_of(lease: Object) -> str | None:
    hold = Hold.recorded_in(lease.metadata)
    return hold.tenant if hold else None


def recorded_holds(cluster: Cluster, key: str) -> list[Hold]:
    """By a host, or by `below` a wildcard."""
    return _holds(cluster, _keys_of, key)


def holds_of(cluster: Cluster, tenant: str) -> list[Hold]:
    return _holds(cluster, _holder_of, tenant)


def _holds(cluster: Cluster, index: Callable[[Object], Keys], key: str) -> list[Hold]:
    leases = (lease.metadata for lease in (cluster.find(NameLease, index, key) if cluster.settings.home else ()))
    return list(filter(None, (Hold.recorded_in(meta) for meta in leases if meta.namespace == cluster.settings.home)))
