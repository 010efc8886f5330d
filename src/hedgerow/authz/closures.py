"""A child cannot open what an ancestor's NetworkPolicy closed, unless its writer could do that in the ancestor."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hedgerow.api.labels import DEPTH_SUFFIX, MANAGED, NAMESPACE_NAME, TEAM
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.sharing import Export, Import
from hedgerow.authz.effects import Effect, lifts
from hedgerow.authz.inheritance import labels_down_to, propagates_to, reach_of
from hedgerow.authz.isolation import always_allowed, is_team_isolation, selectors_for
from hedgerow.authz.rbac import on
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.desired import Origin
from hedgerow.model.hierarchy import ancestry, living, outlived, subtree_of, with_tree_labels
from hedgerow.model.matching import EVERYTHING, NOTHING, LabelMatch
from hedgerow.model.snapshot import Cluster
from hedgerow.model.traffic import Direction, Opening, isolates, openings_of, selected_by

_MOST_COMPARISONS = 50_000  # past that, a policy is taken to open something


class Closer(NamedTuple):
    policy: NetworkPolicy
    rights_in: str  # where it takes the right to open it; empty for cluster-wide
    is_inherited_here: bool = True  # else only further below, where the child's policies flow too


def closers_of(cluster: Cluster, namespace: str, direction: Direction) -> list[Closer]:
    """By their sources, which are there before any copy."""
    here = living(cluster, namespace)
    if here is None or not cluster.settings.tree.enabled:
        return []
    above, deleted = ancestry(cluster, here).names, outlived(cluster, here)
    found = [closer for ancestor in reversed(above) for closer in _passed_down(cluster, ancestor, here)]
    for policy in cluster.all(NetworkPolicy, namespace) if deleted else ():
        origin = Origin.of(policy.metadata)
        if origin and origin.namespace in deleted:
            found.append(Closer(policy, above[-1] if above else ""))
    return [closer for closer in found if isolates(closer.policy, direction)]


def _passed_down(cluster: Cluster, ancestor: str, here: Meta) -> Iterator[Closer]:
    is_inherited = NetworkPolicy.resource in cluster.settings.tree.inherit
    for policy in cluster.all(NetworkPolicy, ancestor) if is_inherited else ():
        reach, _ = reach_of(policy.ref, policy.metadata)
        if reach is None or MANAGED in policy.metadata.labels:
            continue
        if propagates_to(reach, partial(labels_down_to, cluster, here, ancestor), is_limit=True):
            yield Closer(policy, ancestor)
            continue
        lines = (partial(labels_down_to, cluster, below, ancestor) for below in subtree_of(cluster, here))
        if any(propagates_to(reach, line, is_limit=True) for line in lines):
            yield Closer(policy, ancestor, is_inherited_here=False)


def reopened_by(cluster: Cluster, written: NetworkPolicy, previous: NetworkPolicy | None) -> list[Effect]:
    """What a hand-written policy lifts."""
    effects: list[Effect] = []
    for direction in Direction:
        kept = list(openings_of(previous, direction)) if previous else []
        effects += _reopened(cluster, written.metadata.namespace, direction, openings_of(written, direction), kept)
    return effects


def reopened_by_export(cluster: Cluster, export: Export) -> Iterator[Effect]:
    """For any Pod and port, since whoever writes the Service chooses those."""
    home = export.metadata.namespace
    yield from _reopened(cluster, home, Direction.INGRESS, _for_all_of(cluster, export.ref, export.spec.to), ())
    if export.spec.to_descendants:  # its whole subtree is its own, so only an ancestor's egress can be in the way
        from_below = [Opening(export.ref, EVERYTHING, LabelMatch.of_namespaces(home))]
        yield from _reopened(cluster, home, Direction.EGRESS, from_below, ())


def reopened_by_import(cluster: Cluster, consent: Import) -> Iterator[Effect]:
    pods, owner = LabelMatch.of(consent.spec.pod_selector), LabelMatch.of_namespaces(consent.spec.from_)
    return _reopened(cluster, consent.metadata.namespace, Direction.EGRESS, [Opening(consent.ref, pods, owner)], ())


def _for_all_of(cluster: Cluster, consent: Ref, chosen: NamespaceSet) -> list[Opening]:
    return [Opening(consent, EVERYTHING, namespaces) for namespaces in selectors_for(cluster, chosen)]


def _reopened(
    cluster: Cluster, home: str, direction: Direction, wanted: Iterable[Opening], kept: Sequence[Opening]
) -> Iterator[Effect]:
    """What is open already is no news, and neither is traffic within `home` and below it."""
    closers = closers_of(cluster, home, direction) if cluster.settings.network.enabled else []
    if not closers:
        return
    inherited = [closer.policy for closer in closers if closer.is_inherited_here]
    subtree = LabelMatch.requiring((home + DEPTH_SUFFIX, "Exists", ()))
    granted = [Opening(Ref(NetworkPolicy.resource), EVERYTHING, subtree), *kept]
    granted += (opening for policy in inherited for opening in openings_of(policy, direction, home))
    if direction is Direction.INGRESS and any(is_team_isolation(policy.metadata) for policy in inherited):
        granted += (Opening(Ref(NetworkPolicy.resource), EVERYTHING, peer) for peer in always_allowed(cluster))
    selected = set(_not_granted(cluster, wanted, granted))
    fix = "Admit only what the inherited policies do, or have someone who holds that write this."
    for policy, rights_in, _ in closers:
        if any(selected_by(policy).overlaps(pods) for pods in selected):
            what = f"the {direction.lower()} isolation that {home} inherits from {rights_in or 'a deleted ancestor'}"
            yield lifts(what, on(Ref(NetworkPolicy.resource, rights_in), "create"), f"open {what}", fix)


def _not_granted(cluster: Cluster, wanted: Iterable[Opening], granted: Sequence[Opening]) -> Iterator[LabelMatch]:
    """The Pods for which something new is opened."""
    comparisons = 0
    for opening in wanted:
        for namespaces in _as_they_are(cluster, opening.namespaces):
            part = opening._replace(namespaces=namespaces)
            comparisons += len(granted) * len(part.ports)
            if comparisons > _MOST_COMPARISONS:
                yield EVERYTHING
                return
            wider = [known for known in granted if known.includes(part)]
            if not all(any(known.has_port(port) for known in wider) for port in part.ports):
                yield part.selected
                break


def _as_they_are(cluster: Cluster, namespaces: LabelMatch) -> Iterator[LabelMatch]:
    """With what else is known of them: all of a named one's labels, and the place of a subtree."""
    names = namespaces.namespaces
    for name in names or ():
        named = living(cluster, name)
        yield _exactly(cluster, named) if named else namespaces & LabelMatch.of_namespaces(name)
    if names is None:
        tops = (key.removesuffix(DEPTH_SUFFIX) for key in namespaces.required_keys if key.endswith(DEPTH_SUFFIX))
        above = [name for top in tops if (meta := living(cluster, top)) for name in ancestry(cluster, meta).names]
        teams = (values for key, operator, values in namespaces.requirements if (key, operator) == (TEAM, "In"))
        above += (names[0] for names in teams if len(names) == 1)  # a team is named after its root
        yield namespaces & LabelMatch.requiring(*((name + DEPTH_SUFFIX, "Exists", ()) for name in above))
    elif not names:
        yield NOTHING  # an ipBlock


def _exactly(cluster: Cluster, namespace: Meta) -> LabelMatch:
    labels = with_tree_labels(namespace.labels, namespace.name, ancestry(cluster, namespace).names)
    of_no_team = LabelMatch.requiring((TEAM, "DoesNotExist", ())) if TEAM not in labels else EVERYTHING
    return LabelMatch.of_labels({**labels, NAMESPACE_NAME: namespace.name}) & of_no_team
