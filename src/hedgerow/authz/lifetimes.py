"""When a SubNamespace expires, and how long it may ask to live."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import zip_longest

from msgspec.structs import replace

from hedgerow.api.fields import seconds_of
from hedgerow.api.kind import Reason
from hedgerow.api.labels import PARENT, RENEWED
from hedgerow.api.tree import SubNamespace, SubNamespaceSpec
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.namespaces import restricts
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import ancestry, hierarchy_state, levels_below, living
from hedgerow.model.snapshot import Cluster

_EARLIEST_WARNING = timedelta(days=1)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)  # a cap can be subtracted from it


def _moment(text: str | None) -> datetime | None:
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(text or "")).tzinfo and moment.year < 9000:
            return moment
    return None


def _renewal_of(subns: SubNamespace) -> datetime | None:
    """Where there is a ttl, admission writes the time of each renewal."""
    return _moment(subns.metadata.annotations.get(RENEWED)) if subns.spec.ttl else None


def _start_of(subns: SubNamespace) -> datetime | None:
    """A restore creates it anew, so its time starts again. None for a manifest that is not stored yet."""
    return max(filter(None, (_renewal_of(subns), _moment(subns.metadata.creation_timestamp))), default=None)


def _expiry_from(start: datetime | None, spec: SubNamespaceSpec) -> datetime | None:
    by_ttl = start + timedelta(seconds=seconds_of(spec.ttl)) if start and spec.ttl else None
    return min(filter(None, (spec.expires_at, by_ttl)), default=None)


def expiry_of(subns: SubNamespace) -> datetime | None:
    return _expiry_from(_start_of(subns), subns.spec)


def has_expired(cluster: Cluster, subns: SubNamespace) -> bool:
    """One that was restored without its namespace goes by its last renewal, as it may have expired long ago."""
    renewal, created = _renewal_of(subns), _moment(subns.metadata.creation_timestamp)
    lapsed = _expiry_from(renewal, subns.spec) if renewal and created else None
    if lapsed and created and lapsed < created and cluster.get(Namespace, "", subns.metadata.name) is None:
        return True
    return (expiry := expiry_of(subns)) is not None and cluster.passed(expiry)


def came_expired(subns: SubNamespace) -> bool:
    """As from a backup. Nobody has decided that what is in its namespace now should go."""
    ends, created = subns.spec.expires_at, _moment(subns.metadata.creation_timestamp)
    return bool(ends and created and ends < created and subns.metadata.generation == 1)


def may_delete_expired(cluster: Cluster, subns: SubNamespace) -> Decision:
    if has_expired(cluster, subns) and not came_expired(subns):
        return allow(subns.version)
    return deny("Its time has not run out since it was written.")


def expires_soon(cluster: Cluster, subns: SubNamespace) -> bool:
    expiry, start = expiry_of(subns), _start_of(subns)
    if expiry is None or start is None or cluster.passed(expiry):
        return False
    return cluster.passed(expiry - min((expiry - start) / 4, _EARLIEST_WARNING))


def _shortest_cap(cluster: Cluster, parent: Meta) -> tuple[str, str] | None:
    """On the lifetimes below it, with where that is set."""
    caps = [
        (each.ttl, "the chart's tree.maxTtl")
        for each in cluster.settings.tree.max_ttl
        if restricts(cluster, each.below, parent)
    ]
    line = (parent.name, *ancestry(cluster, parent).names)
    for name, above in zip_longest(line, line[1:]):
        holder, here = cluster.get(SubNamespace, above, name) if above else None, living(cluster, name)
        if cap := holder.spec.max_ttl if holder else here and hierarchy_state(here).max_ttl:
            caps.append((cap, f"the maxTtl of {name}"))
    return min(caps, key=lambda each: seconds_of(each[0]), default=None)


def may_live(cluster: Cluster, subns: SubNamespace | None, parent: Meta, *, deletes: bool) -> Decision:
    """Somewhere below `parent`. `deletes` is whether its expiry would delete the namespace."""
    if (found := _shortest_cap(cluster, parent)) is None:
        return ALLOW
    (cap, setting), spec = found, subns.spec if subns else SubNamespaceSpec()
    rule = f"a namespace below {parent.name} must expire within {cap} ({setting})."
    by_ttl = spec.ttl and seconds_of(spec.ttl) <= seconds_of(cap)
    ends = spec.expires_at and max(spec.expires_at, _LONG_AGO)
    if not (by_ttl or (ends and cluster.passed(ends - timedelta(seconds=seconds_of(cap))))):
        return deny(rule, f"Set spec.ttl to {cap} or less; `hedgerow ns renew` restarts it.", Reason.TOO_LARGE)
    return ALLOW if deletes else deny(rule, "Set spec.deletionPolicy to Delete.", Reason.TOO_LARGE)


def descendants_may_live(cluster: Cluster, namespace: Meta, parent: Meta) -> Decision:
    """For a move below `parent`. The namespace's own new SubNamespace was checked when it was written."""
    for level in levels_below(cluster, namespace.name) if _shortest_cap(cluster, parent) else ():
        for each in (each for each in level if not each.deletion_timestamp):
            subns = cluster.get(SubNamespace, each.labels[PARENT], each.name)
            if (decision := may_live(cluster, subns, parent, deletes=hierarchy_state(each).deletes)).denied:
                return replace(decision, message=f"One below {namespace.name} lives too long: {decision.message}")
    return ALLOW
