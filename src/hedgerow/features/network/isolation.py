"""The NetworkPolicy that lets `network.alwaysAllow` through a team's isolation, in each of its namespaces."""

from hedgerow.api.labels import ISOLATION_OPENING, TEAM
from hedgerow.api.network import NetworkPolicy
from hedgerow.authz.isolation import always_allowed, is_team_isolation, may_always_allow
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.hierarchy import ancestry, outlived, subnamespace_of
from hedgerow.model.matching import EVERYTHING
from hedgerow.model.problem import PLACED
from hedgerow.model.snapshot import Snapshot
from hedgerow.model.teams import ISOLATION
from hedgerow.model.traffic import Direction, peer_json, policy_spec

ALWAYS_ALLOW = "hedgerow-always-allow"


def plan_isolation(view: Snapshot, namespace: Namespace) -> list[DesiredObject]:
    """Only where the team's policy is in place, as this one would otherwise isolate the namespace from its own tree."""
    here = namespace.metadata
    if TEAM not in here.labels:
        return []
    source = Ref(NetworkPolicy.resource, here.labels[TEAM], ISOLATION)
    copies = (Origin.of(policy) for policy in view.metas(NetworkPolicy.resource, here.name))
    if source.namespace != here.name and not any(origin and origin[:2] == ("tree", source.path) for origin in copies):
        return []
    line, origin, isolation = ancestry(view, here), Origin(ISOLATION_OPENING, source.path), view.meta(source)
    target = Ref(NetworkPolicy.resource, here.name, ALWAYS_ALLOW)
    consents = (subnamespace_of(here.name, line),) if line.names else ()
    if not line.whole or source.namespace in outlived(view, here):
        return [DesiredObject(target, (), origin, problem=PLACED)]
    content = view.derive(_content, origin) if isolation and is_team_isolation(isolation) else None
    if not (isolation and content):
        return []
    return [DesiredObject(target, consents, origin, content, because=may_always_allow(view, isolation, here))]


def _content(view: Snapshot, origin: Origin) -> Content | None:
    peers = list(map(peer_json, always_allowed(view)))
    spec = policy_spec(Direction.INGRESS, EVERYTHING, peers, ())
    return Content.build(origin, {"spec": spec}, {}, {}) if peers else None
