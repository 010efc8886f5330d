"""Pulumi Stacks that name another namespace's Secret: Exports and Imports."""

import re
from itertools import count

from hedgerow.analysis.audit.references import known_violations
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.fields import DNS_LABEL, DNS_SUBDOMAIN
from hedgerow.api.paths import At, found_at, steps_of
from hedgerow.api.sharing import Export
from hedgerow.features.references.fields import FieldMatch, FieldType
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot

STACKS = ("stacks.pulumi.com",)

_REFUSED = "cross-namespace refs are not allowed"  # the operator's own words, in a condition


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    """As copies, since version 2 of Pulumi's operator follows no foreign reference."""
    uses: dict[tuple[Ref, str], list[tuple[Ref, FieldMatch]]] = {}
    for stack, _, violation in known_violations(snapshot):
        field, source = violation.field, violation.field.target
        if stack.resource not in STACKS:
            continue
        named = re.fullmatch(f"{DNS_LABEL}/{DNS_SUBDOMAIN}", source.path)
        if field.type is not FieldType.REFERENCE or source.resource != "secrets" or not named:
            result.fail(stack, str(violation))
        elif why := _why_unread(snapshot, stack, field):
            result.fail(stack, f"{field.path} does not get {source.path} today: {why}")
        elif result.takes_part(stack, stack.namespace, source.namespace) and result.may_export(stack, source):
            uses.setdefault((source, stack.namespace), []).append((stack, field))
    planned: set[Ref] = set()
    for (source, there), fields in sorted(uses.items()):
        keys = sorted({_held(snapshot, stack, field.at)["key"] for stack, field in fields})
        planned.add(copy := _free_address(snapshot, source, there, planned))
        export_spec = {"name": source.name, "keys": [{"key": key} for key in keys], "to": {"names": [there]}}
        export = result.free_name(Export, source.namespace, f"{source.name}-to-{there}", export_spec)
        if result.add(fields[0][0], Export, source.namespace, export, export_spec):
            result.accept(source, there, copy.name, {"from": source.namespace, "export": export})
            for stack, field in fields:
                change = f"set {field.path}.name to {copy.name} and remove its namespace"
                result.note(
                    stack,
                    f"{source.namespace} never agreed to this: have its owner read Export {export}. Then {change}.",
                )


def _why_unread(snapshot: MemorySnapshot, stack: Ref, field: FieldMatch) -> str | None:
    """Naming a Secret must not be enough to be given it."""
    messages = found_at(snapshot.raw(stack), steps_of("status.conditions[*].message"))
    if _held(snapshot, stack, field.at[:-1]).get("type") != "Secret":
        return "its type is not Secret. Remove it, or correct the type."
    if not isinstance(_held(snapshot, stack, field.at).get("key"), str):
        return "it has no key. Add one, and convert again."
    if any(_REFUSED in str(message) for _, message in messages):
        return "Pulumi's operator refuses it. If its owner agrees, they run `hedgerow share`."
    return None


def _free_address(snapshot: MemorySnapshot, source: Ref, there: str, planned: set[Ref]) -> Ref:
    def is_free(ref: Ref) -> bool:
        present = snapshot.meta(ref)
        origin = Origin.of(present) if present else None
        return ref not in planned and (present is None or (origin is not None and origin.source == source.path))

    longer = f"{source.namespace}-{source.name}"[:240].rstrip(".-")
    names = ((source.name, longer)[each] if each < 2 else f"{longer}-{each}" for each in count())
    return next(filter(is_free, (Ref("secrets", there, name) for name in names)))


def _held(snapshot: MemorySnapshot, stack: Ref, at: At) -> Json:
    value = snapshot.raw(stack) or {}
    for step in at:
        value = value[step]  # type: ignore[index]
    return value
