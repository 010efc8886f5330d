"""Every copier's rules in a snapshot, and the copies that follow from them."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from hedgerow.analysis.copiers import cluster_secrets, kyverno, reflector, replicator
from hedgerow.analysis.copiers.audience import Audience
from hedgerow.analysis.copiers.described import expected_metas
from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.api.fields import is_namespace_name
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.selection import LabelIndex, beginning_with

POLICIES = (cluster_secrets.CLUSTER_SECRETS, cluster_secrets.CLUSTER_EXTERNAL_SECRETS, kyverno.CLUSTER_POLICIES)
RESOURCES = (*replicator.RESOURCES, *POLICIES)

MOST_TRIES = 500_000  # of one rule on one namespace
MOST_LISTED = 20_000  # objects, for all of Kyverno's cloneLists


class Pull(NamedTuple):
    """An object that asks kubernetes-replicator to fill it from another namespace."""

    source: Ref
    target: Ref
    is_allowed: bool | None  # None if the source, or whom it allows, was not read


def metas(snapshot: MemorySnapshot) -> dict[Ref, Meta]:
    return snapshot.derive(expected_metas, *replicator.RESOURCES)


def known_namespaces(snapshot: MemorySnapshot) -> set[str]:
    """Files need not declare the namespaces of their objects."""
    holders = {ref.namespace for ref in metas(snapshot)}
    return holders | {namespace.metadata.name for namespace in snapshot.every(Namespace)}


def worth_trying(snapshot: MemorySnapshot, audiences: Iterable[Audience]) -> Collection[str]:
    """Of the known namespaces, at least those that are in all these audiences, or of which that cannot be told."""
    names, labelled, undeclared = snapshot.derive(_namespace_index)
    options: list[Collection[str]] = [names]
    for audience in (audience for audience in audiences if not audience.is_everyone):
        found = set(audience.names).intersection(snapshot.derive(known_namespaces))
        for pattern, beginning in zip(audience.patterns, audience.beginnings, strict=True):
            found.update(() if is_namespace_name(pattern) else beginning_with(names, beginning))
        options.append(found.union(labelled.select(audience.selector), undeclared) if audience.selector else found)
    return min(options, key=len)


def _namespace_index(snapshot: MemorySnapshot) -> tuple[list[str], LabelIndex, set[str]]:
    known = snapshot.derive(known_namespaces)
    labelled = LabelIndex.of(namespace.metadata for namespace in snapshot.every(Namespace))
    return sorted(known), labelled, known - labelled.names


def copy_rules(snapshot: MemorySnapshot) -> list[CopyRule]:
    found: list[CopyRule] = []
    collections: dict[tuple[str, str], list[Meta]] = {}
    listed = 0

    def listing(resource: str, namespace: str) -> list[Meta]:
        nonlocal listed
        listed += len(objects := collections.get((resource, namespace), []))
        if objects and listed > MOST_LISTED:
            raise ValueError(f"the cloneLists go through more than {MOST_LISTED:,} objects, the limit")
        return objects

    for ref, meta in metas(snapshot).items():
        collections.setdefault(ref[:2], []).append(meta)
        if meta.annotations:
            found += reflector.rules(ref, meta) if ref.resource in reflector.RESOURCES else ()
            found += replicator.rules(ref, meta)
    for ref, body in snapshot.everything(cluster_secrets.CLUSTER_SECRETS):
        found += cluster_secrets.rules(ref, body)
    for ref, body in snapshot.everything(cluster_secrets.CLUSTER_EXTERNAL_SECRETS):
        found += cluster_secrets.external_rules(ref, body)
    for ref, body in snapshot.everything(kyverno.CLUSTER_POLICIES):
        found += kyverno.rules(ref, body, listing)
    return found


def pushes(snapshot: MemorySnapshot, tool: Copier) -> Iterator[tuple[CopyRule, list[Ref]]]:
    """Each rule that copies unasked, with its copies. If those cannot be listed, the rule says why."""
    tries = 0
    for rule in (rule for rule in snapshot.derive(copy_rules) if rule.tool is tool and rule.is_pushed):
        if rule.unclear or rule.condition:
            yield rule, []
            continue
        named = {name for audience in rule.all_of for name in audience.names}
        others = () if rule.narrowest.is_exact else worth_trying(snapshot, rule.all_of)
        tries += len(others)
        try:
            if others and tries > MOST_TRIES:
                raise ValueError(f"this tool's rules times the namespaces are more than {MOST_TRIES:,}, the limit")
            receivers = [
                name for name in sorted(named.union(others) - {rule.source.namespace}) if rule.reaches(snapshot, name)
            ]
        except ValueError as error:
            yield rule._replace(condition=str(error)), []
        else:
            yield rule, [rule.copy._replace(namespace=name) for name in receivers]


def pulls(snapshot: MemorySnapshot) -> Iterator[Pull]:
    rules, objects = snapshot.derive(copy_rules), metas(snapshot)
    permits = {rule.source: rule for rule in rules if rule.tool is Copier.REPLICATOR and not rule.is_pushed}
    for target, meta in objects.items():
        source = replicator.source_of(target, meta)
        if source and source.namespace != target.namespace:
            is_allowed = _allows(snapshot, permits.get(source), target.namespace) if source in objects else None
            yield Pull(source, target, is_allowed)


def _allows(snapshot: MemorySnapshot, permit: CopyRule | None, namespace: str) -> bool | None:
    if permit is None:
        return False
    try:
        return None if permit.unclear else permit.reaches(snapshot, namespace)
    except ValueError:
        return None
