"""Finds the fields of one object that a policy applies to. It needs no cluster state."""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple

from hedgerow.api.labels import DEPTH_SUFFIX, NAMESPACE_NAME, TEAM
from hedgerow.api.paths import At, is_blank, spelled, steps_of, value_at
from hedgerow.api.policy_paths import Pattern, Where, fixed_start, matching, pattern_of, values_at
from hedgerow.api.references import Reference, ReferencePolicySpec
from hedgerow.api.uses import HOSTNAMES, POD_SPECS
from hedgerow.authz.policies import Policy
from hedgerow.authz.referents import ANY_GROUP, EVERY_NAME, is_named_by
from hedgerow.features.references.formats import FORMATS, OWN_NAMESPACE
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.hostnames import normalized
from hedgerow.model.kinds import plural_of

MOST_FIELDS = 256
_LONGEST_TEXT = 2048
# Where a label selector lists the only namespaces that it can choose.
BY_LABEL: Pattern = ("matchLabels", NAMESPACE_NAME)
BY_EXPRESSION: Pattern = ("matchExpressions", Where("key", NAMESPACE_NAME), Where("operator", "In"), "values")


class FieldType(StrEnum):
    REFERENCE = "reference"
    CLUSTER = "cluster"
    NAMESPACE = "namespace"
    ACCOUNT = "account"
    NO_ACCOUNT = "no-account"
    FORBIDDEN = "forbidden"
    MISSING = "missing"
    QUALIFIED = "qualified"
    OWNER = "owner"
    TOO_MANY = "too-many"


class FieldMatch(NamedTuple):
    """It holds names, and never a value of a forbidden field."""

    type: FieldType
    at: At
    target: Ref = Ref("")
    writes: bool = False
    readings: tuple[Ref, ...] = ()  # if its text can mean several objects: all of them
    among: tuple[Ref, ...] = ()  # the same, once `target` is one of them

    @property
    def path(self) -> str:
        return spelled(self.at)

    @property
    def key(self) -> str:
        """The field's own name. Of an annotation, what follows the slash."""
        return next(step for step in reversed(self.at) if isinstance(step, str)).rpartition("/")[2]


def field_matches(policy: Policy, ref: Ref, body: Json) -> tuple[FieldMatch, ...]:
    """`conditions.match_condition` tests in CEL whether there are any."""
    if ref.namespace in policy.spec.exempt_namespaces:
        return ()
    start = POD_SPECS.get(ref.resource, ("spec",))[:-1]  # of a workload, its Pod template
    found: dict[FieldMatch, None] = {}
    for field in _matches(policy, ref, value_at(body, start) or {}):
        found[field._replace(at=(*start, *field.at))] = None
        if len(found) > MOST_FIELDS:
            return (FieldMatch(FieldType.TOO_MANY, ("spec",)),)
    return tuple(found)


def _matches(policy: Policy, ref: Ref, body: Json) -> Iterator[FieldMatch]:
    spec = policy.spec
    for reference in spec.references:
        for at, held in matching(body, pattern_of(reference.path)):
            of_cluster = _cluster_targets(reference, held, policy.cluster_resources)
            yield from (FieldMatch(FieldType.CLUSTER, at, target) for target in of_cluster)
            yield from () if of_cluster else referred_to(reference, ref, at, held)
    for at, name in _at_each(body, spec.local_names):
        if isinstance(name, str) and "/" in name:
            yield FieldMatch(FieldType.QUALIFIED, at)
    for at, held in _at_each(body, spec.namespaces):
        others = (name for name in _namespaces_in(held, ref.namespace) if name != ref.namespace)
        yield from (FieldMatch(FieldType.NAMESPACE, at, Ref("", name)) for name in others)
    for at, names in _at_each(body, namespace_lists(spec)):
        if isinstance(names, list) and "" in names:
            yield FieldMatch(FieldType.NAMESPACE, at, Ref("", EVERY_NAME))
    yield from _accounts(spec, ref, body)
    yield from (FieldMatch(FieldType.FORBIDDEN, at) for at, _ in _at_each(body, spec.forbidden))
    yield from (FieldMatch(FieldType.MISSING, at) for path in spec.required for at in _gaps(body, pattern_of(path)))
    for at, owner_id in _at_each(body, spec.owner_ids):
        yield FieldMatch(FieldType.OWNER, at, Ref("", "", _text(owner_id)))


def namespace_lists(spec: ReferencePolicySpec) -> tuple[str, ...]:
    """An empty name in one of these is every namespace to Kubernetes' client."""
    return tuple(path.removesuffix("[*]") for path in spec.namespaces if path.endswith("[*]"))


def _at_each(body: Json, paths: tuple[str, ...]) -> Iterator[tuple[At, Any]]:
    return (found for path in paths for found in matching(body, pattern_of(path)))


def _accounts(spec: ReferencePolicySpec, ref: Ref, body: Json) -> Iterator[FieldMatch]:
    for account in spec.service_accounts:
        steps = pattern_of(account.path)
        elsewhere = value_at(body, steps_of(account.namespace_path)) if account.namespace_path else None
        for at, name in matching(body, steps):
            for namespace in dict.fromkeys((ref.namespace, _text(elsewhere) or ref.namespace)):
                yield FieldMatch(FieldType.ACCOUNT, at, Ref("serviceaccounts", namespace, _text(name)))
        if account.required:
            yield from (FieldMatch(FieldType.NO_ACCOUNT, at) for at in _gaps(body, steps))


def _cluster_targets(reference: Reference, held: Any, resources: tuple[str, ...]) -> list[Ref]:
    """Such a reference is a name, or holds one. One that holds none may select any."""
    names = _texts(held, reference.name_steps) if isinstance(held, dict) else [_text(held)]
    return [
        Ref(resource, "", normalized(name) if resource == HOSTNAMES else name or EVERY_NAME)
        for named in _resources(reference, held, "")
        if not named.startswith("*")
        for resource in resources
        if is_named_by(Ref(named), resource)
        for name in names
    ]


def referred_to(reference: Reference, ref: Ref, at: At, held: Any) -> Iterator[FieldMatch]:
    """What one reference names in other namespaces. Where a parameter is repeated, each value counts."""
    resources = _resources(reference, held, ref.resource)
    if isinstance(held, dict) and not reference.format:
        named = (name for name in _texts(held, reference.namespace_steps) if not re.fullmatch(OWN_NAMESPACE, name))
        namespaces = (name for name in named if name not in ("", ref.namespace))
        targets = map(Ref._make, product(resources, namespaces, _texts(held, reference.name_steps)))
        yield from (FieldMatch(FieldType.REFERENCE, at, target, reference.writes) for target in targets)
    elif isinstance(held, str) and not reference.namespace_path:
        for readings in FORMATS[reference.format or "Slash"].read(held, ref.namespace):
            meant = tuple(Ref(resources[0], _text(namespace), _text(name)) for namespace, name in readings)
            if any(target.namespace != ref.namespace for target in meant):
                yield FieldMatch(FieldType.REFERENCE, at, meant[0], reference.writes, meant if meant[1:] else ())


def _resources(reference: Reference, held: Any, own: str) -> list[str]:
    if not (reference.kind_path and isinstance(held, dict)):
        return [reference.resource or own]
    version, named = _text(held.get("apiVersion")), held.get("apiGroup", held.get("group"))
    group = reference.group or (version.rpartition("/")[0] if version else named)
    suffix = ANY_GROUP if group is None else f".{_text(group)}" if group else ""
    usual = reference.resource or ""
    by_kind = (plural_of(kind) + suffix if kind else usual for kind in _texts(held, reference.kind_steps))
    return [usual if resource == usual.partition(".")[0] + ANY_GROUP else resource for resource in by_kind]


def _namespaces_in(held: Any, here: str) -> list[str]:
    """Whatever is no name, no list of names in a selector and no switch that is off stands for every namespace."""
    if not isinstance(held, dict):
        return [] if held is False else [_text(held) if isinstance(held, str) else EVERY_NAME]
    own_tree = ("matchExpressions", Where("key", here + DEPTH_SUFFIX), "operator")
    labels = held.get("matchLabels") if isinstance(held.get("matchLabels"), dict) else {}
    is_own = any(operator in ("Exists", "In") for operator in values_at(held, own_tree))
    if is_own or (labels and (here + DEPTH_SUFFIX in labels or labels.get(TEAM) == here)):  # itself, or below it
        return []
    listed = [[name] for name in values_at(held, BY_LABEL)] + values_at(held, BY_EXPRESSION)
    lists = [names for names in listed if isinstance(names, list) and names]
    return [] if [here] in lists else [_text(name) or EVERY_NAME for name in min(lists, key=len, default=[""])]


def split_at_last_each(steps: Pattern) -> tuple[Pattern, tuple[str, ...]]:
    """Splits off the plain keys at its end. That rest of a required path is required of each item."""
    rest = fixed_start(steps[::-1])[::-1]
    return steps[: len(steps) - len(rest)], rest


def _gaps(body: Json, steps: Pattern) -> Iterator[At]:
    items, rest = split_at_last_each(steps)
    return ((*at, *rest) for at, item in matching(body, items) if value_at(item, rest) is None)


def _texts(held: Json, steps: Pattern) -> list[str]:
    """The empty string if there is none."""
    return list(dict.fromkeys(map(_text, values_at(held, steps))))[: MOST_FIELDS + 2] or [""]


def _text(value: Any) -> str:
    """The value as text. One that is too long is cut and marked, so that it matches no name."""
    text = "" if is_blank(value) else "?(no text)" if isinstance(value, dict | list) else str(value)
    return text if len(text) <= _LONGEST_TEXT else text[:64] + "?(too long)"
