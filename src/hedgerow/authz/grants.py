"""Gateway API's ReferenceGrant as consent to a reference."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from hedgerow.api.gateway import GrantTo, ReferenceGrant
from hedgerow.api.kind import Reason
from hedgerow.api.presets import granted_natively, proxy_resources
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.exports import may_pass_on
from hedgerow.authz.namespaces import is_included
from hedgerow.authz.rbac import Permission
from hedgerow.authz.referents import ANY_GROUP, EVERY_NAME, is_named_by, referents_watched
from hedgerow.kube.objects import Namespace, ObjectVersion, Ref
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.kinds import plural_of, resource_of
from hedgerow.model.problem import UndecodableError
from hedgerow.model.snapshot import Cluster

MOST_GRANTS = 1000  # in one namespace; they do not count against a tenant's limits

_NOT_GRANTED = deny("No ReferenceGrant allows it.", reason=Reason.NOT_EXPORTED)


class Opening(NamedTuple):
    """One pair of a grant's `from` and `to`."""

    referrers: Ref  # a resource in a namespace
    target: Ref  # named EVERY_NAME if the grant names no object


def openings(cluster: Cluster, grant: ReferenceGrant) -> Iterator[Opening]:
    """What it allows between namespaces that take part."""
    there = grant.metadata.namespace
    for source in () if grant.metadata.deletion_timestamp else grant.spec.from_:
        if source.namespace != there and _take_part(cluster, source.namespace, there).allowed:
            referrers = Ref(resource_of(source.group, source.kind), source.namespace)
            for target in _targets(grant):
                yield Opening(referrers, Ref(resource_of(target.group, target.kind), there, target.name or EVERY_NAME))


def grant_needs(grant: ReferenceGrant) -> list[Permission]:
    """What its author must hold."""
    targets = (
        Ref(resource_of(target.group, target.kind), grant.metadata.namespace, target.name or "")
        for target in _targets(grant)
    )
    return [Permission.on("get" if target.name else "list", target) for target in dict.fromkeys(targets)]


def granted_to_each(cluster: Cluster, there: str, targets: Collection[Ref], referrer: Ref) -> dict[Ref, Decision]:
    """For targets in the namespace `there`. An Allow depends first on the ReferenceGrant that gives it."""
    is_native = referrer.resource in granted_natively(cluster.settings.references)  # it opens what Gateway API says
    if not (targets and (is_native or cluster.settings.references.reference_grants)):
        return dict.fromkeys(targets, _NOT_GRANTED)
    readable, opened = cluster.derive(_opened, there, referrer.resource, referrer.namespace)
    in_force = readable if is_native else _take_part(cluster, referrer.namespace, there) & readable
    decisions = dict.fromkeys(targets, _NOT_GRANTED if in_force.allowed else in_force)
    for target in (each for each in targets if each.name and in_force.allowed):
        if grant := opened.get((target.resource, target.name)) or opened.get((target.resource, None)):
            decisions[target] = allow(grant) & _may_be_granted(cluster, target, is_native)
    return decisions


def _targets(grant: ReferenceGrant) -> Iterator[GrantTo]:
    """Gateway API has no globs, so these names match nothing."""
    return (each for each in grant.spec.to if each.name not in ("", EVERY_NAME))


def _take_part(cluster: Cluster, here: str, there: str) -> Decision:
    exists = ALLOW if cluster.get(Namespace, "", here) else _NOT_GRANTED
    return exists & is_included(cluster, here) & is_included(cluster, there)


def _opened(
    cluster: Cluster, there: str, resource: str, here: str
) -> tuple[Decision, Mapping[tuple[str, str | None], ObjectVersion]]:
    """The grant that opens each resource and name of `there` to that resource of `here`."""
    readable, by_referrers = cluster.derive(_grants_in, there)
    opened: dict[tuple[str, str | None], ObjectVersion] = {}
    for grant in by_referrers.get(Ref(resource, here), ()):
        version = grant.version
        for target in _targets(grant):
            opened.setdefault((resource_of(target.group, target.kind), target.name), version)
            opened.setdefault((plural_of(target.kind) + ANY_GROUP, target.name), version)
    return readable, opened


def _grants_in(cluster: Cluster, there: str) -> tuple[Decision, Mapping[Ref, list[ReferenceGrant]]]:
    """By each resource in a namespace that they let refer."""
    try:
        grants = cluster.all(ReferenceGrant, there)
    except UndecodableError as error:
        return unknown(str(error), reason=error.reason), {}
    if len(grants) > MOST_GRANTS:
        return unknown(f"{there} has more than {MOST_GRANTS} ReferenceGrants, so none of them is read."), {}
    by_referrers: dict[Ref, list[ReferenceGrant]] = {}
    for grant in sorted(grants, key=lambda each: each.metadata.name):
        for source in () if grant.metadata.deletion_timestamp else grant.spec.from_:
            by_referrers.setdefault(Ref(resource_of(source.group, source.kind), source.namespace), []).append(grant)
    return ALLOW, by_referrers


def _may_be_granted(cluster: Cluster, target: Ref, is_native: bool) -> Decision:
    """Admission has not looked at the objects that a grant opens, so a Secret must be seen to be no token.

    A Gateway is written before its certificate is issued, so there it is enough that it is not seen to be one.
    """
    if is_native:
        return _NOT_GRANTED if is_never_shared(cluster, target) else ALLOW
    watched = referents_watched(cluster.settings)
    if is_named_by(target, "secrets"):
        if "secrets" not in watched:
            fix = "Have secrets added to the chart's references.selectable."
            return unknown(f"Hedgerow may not read Secrets, so {target} may be a service-account token.", fix)
        if cluster.meta(target._replace(resource="secrets")) is None:
            return unknown(f"{target} is not known to exist, so it may be a service-account token.")
    is_whole_kind = target.name == EVERY_NAME and any(is_named_by(target, resource) for resource in watched)
    return _NOT_GRANTED if is_whole_kind or is_never_shared(cluster, target) else ALLOW  # a whole kind has copies


def is_never_shared(cluster: Cluster, target: Ref) -> bool:
    """Whether it is seen to be a token or a copy, or is a cloud owner outside the namespaces that may lend one."""
    for resource in referents_watched(cluster.settings):
        if is_named_by(target, resource):
            source = target._replace(resource=resource)
            shape, meta = proxy_resources(cluster.settings).get(resource), cluster.meta(source)
            if (shape and source.namespace not in shape.from_) or (meta and may_pass_on(source, meta).denied):
                return True
    return False
