"""When a SubNamespace expires, and how long it may ask to live."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise

from hedgerow.api.fields import seconds_of
from hedgerow.api.labels import RENEWED
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.namespaces import restricts
from hedgerow.kube.objects import Meta
from hedgerow.model.decision import ALLOW, Decision, deny
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.snapshot import Cluster

_EARLIEST_WARNING = timedelta(days=1)


def _start_of(subns: SubNamespace) -> datetime | None:
    """Where there is a ttl, admission writes the time of each renewal. None for a manifest that is not stored yet."""
    for text in (
        subns.metadata.annotations.get(RENEWED) if subns.spec.ttl else None,
        subns.metadata.creation_timestamp,
    ):
        with suppress(ValueError):
            if (moment := datetime.fromisoformat(text or "")).tzinfo and moment.year < 9000:
                return moment
    return None


def expiry_of(subns: SubNamespace) -> datetime | None:
    spec = subns.spec
    start = _start_of(subns) if spec.ttl else None
    by_ttl = start + timedelta(seconds=seconds_of(spec.ttl)) if start and spec.ttl else None
    return min(filter(None, (spec.expires_at, by_ttl)), default=None)


def has_expired(cluster: Cluster, subns: SubNamespace) -> bool:
    return (expiry := expiry_of(subns)) is not None and cluster.passed(expiry)


def expires_soon(cluster: Cluster, subns: SubNamespace) -> bool:
    expiry, start = expiry_of(subns), _start_of(subns)
    if expiry is None or start is None or cluster.passed(expiry):
        return False
    return cluster.passed(expiry - min((expiry - start) / 4, _EARLIEST_WARNING))


def may_live(cluster: Cluster, subns: SubNamespace, parent: Meta, now: datetime, *, deletes: bool) -> Decision:
    """Applies the shortest cap above it. `deletes` is whether its expiry would delete the namespace."""
    caps = [
        (each.ttl, "the chart's tree.maxTtl")
        for each in cluster.settings.tree.max_ttl
        if restricts(cluster, each.below, parent)
    ]
    line = (parent.name, *ancestry(cluster, parent).names)
    for name, above in pairwise(line):
        if (holder := cluster.get(SubNamespace, above, name)) and holder.spec.max_ttl:
            caps.append((holder.spec.max_ttl, f"the maxTtl of {name}"))
    if not caps:
        return ALLOW
    (cap, setting), spec = min(caps, key=lambda each: seconds_of(each[0])), subns.spec
    asked = (
        seconds_of(spec.ttl) if spec.ttl else None,
        (spec.expires_at - now).total_seconds() if spec.expires_at else None,
    )
    rule = f"a namespace below {parent.name} must expire within {cap} ({setting})."
    if not any(each is not None and each <= seconds_of(cap) for each in asked):
        return deny(rule, f"Set spec.ttl to {cap} or less; `hedgerow ns renew` restarts it.")
    return ALLOW if deletes else deny(rule, "Set spec.deletionPolicy to Delete.")
