"""Everything that restricts a namespace, and which of it a change lifts. Each comes with the right to lift it."""

import math
from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import NamedTuple

from hedgerow.api.fields import seconds_of
from hedgerow.api.install import InstallPolicy
from hedgerow.api.labels import TEAM
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.effects import Effect, label_need, lifts, on_namespace
from hedgerow.authz.inheritance import flowing_to, is_limit
from hedgerow.authz.installs import policies_for
from hedgerow.authz.isolation import is_guarded
from hedgerow.authz.names import KINDS_WITH_SETS, named_by
from hedgerow.authz.namespaces import restricts, selects
from hedgerow.authz.rbac import on
from hedgerow.kube.objects import Meta, Namespace, Ref, ResourceQuota
from hedgerow.model.budgets import budgets_over
from hedgerow.model.desired import Origin
from hedgerow.model.hierarchy import ancestry, hierarchy_state, line_of, living, outlived, subtree_of
from hedgerow.model.snapshot import Cluster
from hedgerow.model.teams import POD_SECURITY

_LEVELS = {"privileged": 0, "baseline": 2, "restricted": 3}
_CLUSTERS_LEVEL = 1  # without a label the API server's default applies, which cannot be read
_OF_A_WHOLE_TEAM = (ResourceQuota.resource, "limitranges")


class Restriction(NamedTuple):
    key: Hashable
    lifting: Effect
    strength: tuple[float, ...] = ()  # it is lifted by becoming weaker, too
    # What it counts for a whole team. Another root's limits on the same take its place.
    of_team: frozenset[Hashable] = frozenset()


def lifted(before: Cluster, after: Cluster, top: Meta) -> Iterator[Effect]:
    """What no longer restricts `top`, or a namespace below it."""
    for old in subtree_of(before, top):
        new = living(after, old.name) or old
        kept = {restriction.key: restriction for restriction in restrictions_on(after, new)}
        of_team = {counted for restriction in kept.values() for counted in restriction.of_team}
        for key, lifting, strength, counts in restrictions_on(before, old):
            stays = key in kept and kept[key].strength >= strength
            if not (stays or (counts and counts <= of_team)):
                yield lifting
        yield from _exceptions_left(before, after, old, new)


def restrictions_on(cluster: Cluster, here: Meta) -> Iterator[Restriction]:
    line = line_of(cluster, here)
    for find in (_by_labels, _by_subnamespaces, _by_settings, _by_policies, _by_budgets, _by_inherited_limits):
        yield from find(cluster, line)


def _by_labels(cluster: Cluster, line: list[Meta]) -> Iterator[Restriction]:
    labels = line[0].labels
    level = labels.get(POD_SECURITY)
    minor = labels.get(f"{POD_SECURITY}-version", "").removeprefix("v1.")
    rank = _LEVELS.get(level or "", _CLUSTERS_LEVEL)
    strength = rank, int(minor) if minor.isdecimal() and rank > _CLUSTERS_LEVEL else math.inf
    source = next(member for member in reversed(line) if member.labels.get(POD_SECURITY) == level)
    what = f"the Pod Security level {level} of {source.name}" if level else "the cluster's default Pod Security level"
    yield Restriction(
        POD_SECURITY, lifts(what, on_namespace(source.name if level else line[0].name, "update")), strength
    )
    for key in dict.fromkeys((*cluster.settings.protected_labels, TEAM)):
        if key in labels:
            lifting = lifts(f"the protected label {key}={labels[key]}", [label_need(key)])
            yield Restriction((key, labels[key]), lifting, of_team=frozenset([TEAM] if key == TEAM else []))


def _by_subnamespaces(cluster: Cluster, line: list[Meta]) -> Iterator[Restriction]:
    """A namespace keeps the limits of its SubNamespace when that is deleted."""
    for child, parent in pairwise(line):
        state, ref = hierarchy_state(child), Ref(SubNamespace.resource, parent.name, child.name)
        subns = cluster.get(SubNamespace, parent.name, child.name) if state.deletes else None
        terms = {
            "quota": str(sorted(state.quota.items())) if state.quota else None,
            "maxNamespaces": state.max_namespaces,
            "maxTtl": state.max_ttl,
            "expiry": True if subns and (subns.spec.ttl or subns.spec.expires_at) else None,
        }
        for field, value in terms.items():
            if value is not None:
                yield Restriction((ref, field, value), lifts(f"the {field} of {child.name}", on(ref, "update")))


def _by_settings(cluster: Cluster, line: list[Meta]) -> Iterator[Restriction]:
    """Only someone who may make namespaces can have one that the chart's caps do not cover."""
    caps = [cap.ttl for cap in cluster.settings.tree.max_ttl if line[1:] and restricts(cluster, cap.below, line[1])]
    if caps:
        shortest = min(caps, key=seconds_of)
        lifting = lifts(f"the chart's tree.maxTtl of {shortest}", on(Ref(Namespace.resource), "create"))
        yield Restriction("tree.maxTtl", lifting, (-seconds_of(shortest),))


def _by_policies(cluster: Cluster, line: list[Meta]) -> Iterator[Restriction]:
    for name, _ in policies_for(cluster, line[0].name) if cluster.has(InstallPolicy.resource) else ():
        ref = Ref(InstallPolicy.resource, "", name)
        yield Restriction(ref, lifts(f"InstallPolicy {name}", on(ref, "update")))


def _by_budgets(cluster: Cluster, line: list[Meta]) -> Iterator[Restriction]:
    for scoped in budgets_over(cluster, line[0]):
        if scoped.source:
            counts = [(scoped.quota_name, key) for key in scoped.budget.hard if _is_root(scoped.source, line)]
            lifting = lifts(f"the budget {scoped.source}", on(scoped.source, "update"))
            yield Restriction(scoped.source, lifting, of_team=frozenset(counts))


def _by_inherited_limits(cluster: Cluster, line: list[Meta]) -> Iterator[Restriction]:
    here = line[0]
    for source in flowing_to(cluster, here):
        policy = cluster.meta(source) if source.resource == NetworkPolicy.resource else None
        if policy and is_guarded(policy):
            lifting = lifts(f"the team's {source}", [label_need(TEAM)])
            yield Restriction(source, lifting, of_team=frozenset([(source.resource, source.name)]))
        elif is_limit(source.resource):
            counts = [source.resource] if source.resource in _OF_A_WHOLE_TEAM and _is_root(source, line) else []
            lifting = lifts(f"the restriction {source}", on(source, "update"))
            yield Restriction(source, lifting, of_team=frozenset(counts))
    for deleted in outlived(cluster, here):
        what = f"the restrictions of {deleted}, which is deleted"
        if outlived(cluster, line[-1]):  # nobody is left above it who could agree
            lifting = lifts(what, on(Ref(Namespace.resource), "create"), "end the restrictions of a deleted root")
            yield Restriction(deleted, lifting)
        for resource in filter(is_limit, cluster.settings.tree.inherit):
            origins = map(Origin.of, cluster.metas(resource, here.name))
            if any(origin and origin.namespace == deleted for origin in origins):
                yield Restriction((deleted, resource), lifts(what, on(Ref(resource, line[-1].name), "update")))


def _is_root(source: Ref, line: list[Meta]) -> bool:
    return len(line) > 1 and source.namespace == line[-1].name


def _exceptions_left(before: Cluster, after: Cluster, old: Meta, new: Meta) -> Iterator[Effect]:
    """What was kept from it because of where it was, and would now reach it."""
    above = set(ancestry(before, old).names)
    for source in sorted(set(flowing_to(after, new)).difference(flowing_to(before, old))):
        if source.namespace in above and not is_limit(source.resource):
            yield lifts(f"the annotation that keeps {source} from {old.name}", on(source, "update"))
    left = above.union(outlived(before, old)).difference(ancestry(after, new).names, outlived(after, new))
    kinds = [kind for kind in KINDS_WITH_SETS if kind.is_consent and before.has(kind.resource)]
    for name in sorted(left):
        for consent in (
            each for kind in kinds for each in (*before.find(kind, named_by, name), *before.all(kind, name))
        ):
            sets = (chosen for chosen in consent.namespace_sets.values() if name in chosen.left_out)
            if any(selects(before, chosen, old).denied and not selects(after, chosen, new).denied for chosen in sets):
                what = f"the except by which {_a(type(consent).__name__)} leaves out {name}"
                yield lifts(what, on(consent.ref, "update"))._replace(is_private=True)


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOU" else f"a {noun}"
