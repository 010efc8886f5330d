"""A team's isolation, and who gets through it all the same."""

from hedgerow.api.labels import DEPTH_SUFFIX, MANAGED, NAMESPACE_NAME, TEAM
from hedgerow.api.selectors import NamespaceSet
from hedgerow.authz.allow import allow
from hedgerow.authz.namespaces import unprotected_keys
from hedgerow.kube.objects import Meta
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import ancestry, living, position
from hedgerow.model.matching import EVERYTHING, NOTHING, LabelMatch
from hedgerow.model.snapshot import Cluster
from hedgerow.model.teams import EGRESS_ISOLATION, ISOLATION


def is_guarded(policy: Meta) -> bool:
    """Whether the admission policy hedgerow-isolation keeps the team from changing this NetworkPolicy."""
    return policy.name in (ISOLATION, EGRESS_ISOLATION) and TEAM in policy.labels


def is_team_isolation(policy: Meta) -> bool:
    """One of format 2 has no label, and admits only what it lists."""
    is_the_roots = policy.labels.get(TEAM) == policy.namespace and MANAGED not in policy.labels
    return policy.name == ISOLATION and is_the_roots


def may_always_allow(cluster: Cluster, isolation: Meta, here: Meta) -> Decision:
    """The admin who made the team has agreed to `network.alwaysAllow`. Nobody has for any other policy."""
    return allow(*position(cluster, here)) if is_team_isolation(isolation) else deny("It is no team's isolation.")


def always_allowed(cluster: Cluster) -> list[LabelMatch]:
    chosen = cluster.settings.network.always_allow
    if chosen is None:
        return [LabelMatch.requiring((TEAM, "DoesNotExist", ()))]
    return selectors_for(cluster, chosen)


def selectors_for(cluster: Cluster, chosen: NamespaceSet) -> list[LabelMatch]:
    """The set as namespaceSelectors, which follow new namespaces with no write."""

    def not_excepted(above: tuple[str, ...] = ()) -> LabelMatch:
        subtrees = ((name + DEPTH_SUFFIX, "DoesNotExist", ()) for name in chosen.except_ if name not in above)
        return LabelMatch.requiring((NAMESPACE_NAME, "NotIn", chosen.except_), *subtrees)

    found = [LabelMatch.of_namespaces(*set(chosen.names).difference(chosen.except_))]
    for name in chosen.subtree_of:
        top = living(cluster, name)
        above = ancestry(cluster, top).names if top else ()
        found.append(LabelMatch.requiring((name + DEPTH_SUFFIX, "Exists", ())) & not_excepted(above))
    if chosen.selector and not unprotected_keys(chosen, cluster.settings):
        found.append(LabelMatch.of(chosen.selector) & not_excepted())
    if chosen.all:
        found.append(EVERYTHING & not_excepted())
    return [namespaces for namespaces in found if namespaces != NOTHING]
