"""Finds the fields of one object that a policy applies to. It needs no cluster state."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice
from typing import Any, NamedTuple

from hedgerow.api.paths import At, Steps, found_at, is_blank, spelled, steps_of, value_at
from hedgerow.api.references import Reference, ReferencePolicySpec
from hedgerow.authz.referents import ANY_GROUP, EVERY_NAME, is_named_by
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.kinds import plural_of

MOST_FIELDS = 256
_LONGEST_TEXT = 2048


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

    @property
    def path(self) -> str:
        return spelled(self.at)


def field_matches(
    spec: ReferencePolicySpec, ref: Ref, body: Json, cluster_resources: tuple[str, ...] = ()
) -> tuple[FieldMatch, ...]:
    """`webhooks.match_condition` tests in CEL whether there are any."""
    if ref.namespace in spec.exempt_namespaces:
        return ()
    of_cluster = list(islice(_cluster_fields(spec, body, cluster_resources), MOST_FIELDS + 1))
    places = {field.at for field in of_cluster}
    others = (
        field for field in _matches(spec, ref, body) if field.type is not FieldType.REFERENCE or field.at not in places
    )
    found = tuple(islice(chain(of_cluster, others), MOST_FIELDS + 1))
    return found if len(found) <= MOST_FIELDS else (FieldMatch(FieldType.TOO_MANY, ("spec",)),)


def kind_steps(reference: Reference) -> Steps:
    """From the reference to its kind. A path from the object's root is understood too."""
    own, steps = steps_of(reference.path), steps_of(reference.kind_path or "")
    return steps[len(own) :] if steps[: len(own)] == own else steps


def _matches(spec: ReferencePolicySpec, ref: Ref, body: Json) -> Iterator[FieldMatch]:
    yield from _cross_namespace_fields(spec, ref, body)
    for account in spec.service_accounts:
        steps = steps_of(account.path)
        elsewhere = value_at(body, steps_of(account.namespace_path)) if account.namespace_path else None
        for at, name in found_at(body, steps):
            for namespace in dict.fromkeys((ref.namespace, _text(elsewhere) or ref.namespace)):
                yield FieldMatch(FieldType.ACCOUNT, at, Ref("serviceaccounts", namespace, _text(name)))
        if account.required:
            yield from (FieldMatch(FieldType.NO_ACCOUNT, at) for at in _gaps(body, steps))
    yield from (
        FieldMatch(FieldType.FORBIDDEN, at) for path in spec.forbidden for at, _ in found_at(body, steps_of(path))
    )
    yield from (FieldMatch(FieldType.MISSING, at) for path in spec.required for at in _gaps(body, steps_of(path)))
    for path in spec.owner_ids:
        yield from (
            FieldMatch(FieldType.OWNER, at, Ref("", "", _text(id_))) for at, id_ in found_at(body, steps_of(path))
        )


def _cluster_fields(spec: ReferencePolicySpec, body: Json, resources: tuple[str, ...]) -> Iterator[FieldMatch]:
    """Such a reference is a name, or holds one. One that holds none may select any."""
    for reference in spec.references if resources else ():
        for at, held in found_at(body, steps_of(reference.path)):
            is_whole = isinstance(held, dict)
            by_kind = _by_kind(reference, held) if reference.kind_path and is_whole else ""
            target = Ref(reference.resource or by_kind, "", _text(held.get("name") if is_whole else held) or EVERY_NAME)
            named = (target._replace(resource=resource) for resource in resources if is_named_by(target, resource))
            yield from (FieldMatch(FieldType.CLUSTER, at, found) for found in named)


def _cross_namespace_fields(spec: ReferencePolicySpec, ref: Ref, body: Json) -> Iterator[FieldMatch]:
    for reference in spec.references:
        for at, held in found_at(body, steps_of(reference.path)):
            if (namespace := value_at(held, ("namespace",))) not in (None, ref.namespace):
                resource = reference.resource or (_by_kind(reference, held) if reference.kind_path else ref.resource)
                target = Ref(resource, _text(namespace), _text(held.get("name")))
                yield FieldMatch(FieldType.REFERENCE, at, target, reference.writes)
    for path in spec.local_names:
        yield from (
            FieldMatch(FieldType.QUALIFIED, at)
            for at, name in found_at(body, steps_of(path))
            if isinstance(name, str) and "/" in name
        )
    for path in spec.namespaces:
        for at, namespace in found_at(body, steps_of(path)):
            if namespace != ref.namespace:
                yield FieldMatch(FieldType.NAMESPACE, at, Ref("", _text(namespace)))


def split_at_last_each(steps: Steps) -> tuple[Steps, Steps]:
    """Splits after the last [*]. The rest of a required path is required of each item."""
    cut = max((index + 1 for index, step in enumerate(steps) if step == "*"), default=0)
    return steps[:cut], steps[cut:]


def _gaps(body: Json, steps: Steps) -> Iterator[At]:
    items, rest = split_at_last_each(steps)
    return ((*at, *rest) for at, item in found_at(body, items) if value_at(item, rest) is None)


def _by_kind(reference: Reference, held: Json) -> str:
    kind = _text(value_at(held, kind_steps(reference)))
    version, named = _text(held.get("apiVersion")), held.get("apiGroup", held.get("group"))
    group = reference.group or (version.rpartition("/")[0] if version else named)
    suffix = ANY_GROUP if group is None else f".{_text(group)}" if group else ""
    return plural_of(kind) + suffix if kind else ""


def _text(value: Any) -> str:
    """The value as text. One that is too long is cut and marked, so that it matches no name."""
    text = "" if is_blank(value) else "?(no text)" if isinstance(value, dict | list) else str(value)
    return text if len(text) <= _LONGEST_TEXT else text[:64] + "?(too long)"
