"""Reflector's annotations, and Stacks that name another namespace's Secret: Exports and Imports."""

import re
from functools import partial

from hedgerow.analysis import reflector
from hedgerow.analysis.audit.references import known_violations
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.fields import DNS_LABEL, DNS_SUBDOMAIN
from hedgerow.api.labels import REFLECTS
from hedgerow.api.presets import preset
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.features.references.fields import FieldMatch, FieldType
from hedgerow.features.trace import namespace_meta
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.memory import MemorySnapshot

STACKS = preset("pulumi").policy.resources


def convert_reflector(snapshot: MemorySnapshot, result: Conversion) -> None:
    mirrors: dict[Ref, list[Meta]] = {}
    metas = {ref: meta for ref, _ in snapshot.everything(*reflector.RESOURCES) if (meta := snapshot.meta(ref))}
    for ref, meta in metas.items():
        if origin := meta.annotations.get(REFLECTS, "").strip():
            namespace, _, name = origin.partition("/")
            mirrors.setdefault(Ref(ref.resource, namespace, name), []).append(meta)
    for ref, meta in metas.items():
        try:
            allowed, automatic = reflector.allowed(meta), reflector.automatic(meta)
        except ValueError as error:
            result.fail(ref, f"{error}. List the namespaces by name, and convert again.")
            mirrors.pop(ref, None)
            continue
        if allowed and REFLECTS not in meta.annotations:
            own = mirrors.pop(ref, [])
            if result.takes_part(ref, ref.namespace):
                _source(snapshot, result, ref, allowed, automatic, own)
    for source, orphans in mirrors.items():
        for each in orphans:
            why = "is missing, is itself a mirror, or allows no reflection. Its owner must write the Export."
            result.fail(Ref(source.resource, each.namespace, each.name), f"its source {source.path} {why}")


def _source(
    snapshot: MemorySnapshot,
    result: Conversion,
    source: Ref,
    allowed: reflector.Audience,
    automatic: reflector.Audience | None,
    mirrors: list[Meta],
) -> None:
    namespace = partial(namespace_meta, snapshot)
    everywhere = automatic is not None and automatic.is_everyone and allowed.is_everyone
    existing = {each.metadata.name for each in snapshot.every(Namespace)}
    known = existing | {*allowed.names, *(automatic.names if automatic else ())}
    pushed = [name for name in sorted(known) if automatic and not everywhere and automatic.includes(namespace(name))]
    wanted = {(name, source.name) for name in pushed if name != source.namespace and allowed.includes(namespace(name))}
    for mirror in mirrors:
        about = Ref(source.resource, mirror.namespace, mirror.name)
        if mirror.namespace == source.namespace or not allowed.includes(namespace(mirror.namespace)):
            result.fail(about, f"{source} is in the same namespace, or does not allow this one. Its owner decides.")
        elif not (everywhere and mirror.name == source.name and result.takes_part(about, mirror.namespace)):
            wanted.add((mirror.namespace, mirror.name))
    receivers = sorted(each for each in wanted if result.takes_part(source, each[0]))
    barred = {source.namespace, *result.settings.excluded_namespaces}
    names = sorted({*(name for name, _ in receivers), *allowed.names} - barred)
    if not (everywhere or names):
        result.fail(source, "no namespace that is known here reflects it. Write an Export once one does.")
        return
    receiving = {"all": True} if everywhere else {"names": names}
    export_spec = {"resource": source.resource, "name": source.name, "to": receiving}
    export = result.free_name(Export, source.namespace, source.name, export_spec)
    if not result.add(source, Export, source.namespace, export, export_spec):
        return
    import_spec = {"from": source.namespace, "resource": source.resource, "export": export}
    if everywhere:
        spec = {**import_spec, "namespaces": {"all": True}}
        import_name = result.free_name(ClusterImport, "", f"{source.namespace}-{source.name}", spec)
        result.add(source, ClusterImport, "", import_name, spec)
    elif not allowed.is_exact:
        message = "its Export names today's receivers, and no later ones. Use subtreeOf or a protected label for those."
        result.note(source, message)
    for there, name in receivers:
        _accept(result, source, there, name, import_spec)


def _accept(result: Conversion, source: Ref, there: str, name: str, import_spec: Json) -> None:
    spec = {**import_spec, "as": name if name != source.name else None}
    result.add(source, Import, there, result.free_name(Import, there, name, spec), spec)


def convert_stacks(snapshot: MemorySnapshot, result: Conversion) -> None:
    """As copies, since version 2 of Pulumi's operator follows no foreign reference."""
    uses: dict[tuple[Ref, str], list[tuple[Ref, FieldMatch]]] = {}
    for stack, _, violation in known_violations(snapshot):
        field, source = violation.field, violation.field.target
        if stack.resource not in STACKS:
            continue
        named = re.fullmatch(f"{DNS_LABEL}/{DNS_SUBDOMAIN}", source.path)
        if field.type is not FieldType.REFERENCE or source.resource != "secrets" or not named:
            result.fail(stack, str(violation))
        elif result.takes_part(stack, stack.namespace, source.namespace):
            uses.setdefault((source, stack.namespace), []).append((stack, field))
    taken = {ref for ref, _ in snapshot.everything("secrets")}
    for (source, there), fields in sorted(uses.items()):
        keys = sorted({str(_held(snapshot, stack, field).get("key")) for stack, field in fields})
        name = source.name if Ref("secrets", there, source.name) not in taken else f"{source.namespace}-{source.name}"
        taken.add(Ref("secrets", there, name))
        export_spec = {"name": source.name, "keys": [{"key": key} for key in keys], "to": {"names": [there]}}
        export = result.free_name(Export, source.namespace, f"{source.name}-to-{there}", export_spec)
        if result.add(fields[0][0], Export, source.namespace, export, export_spec):
            _accept(result, source, there, name, {"from": source.namespace, "export": export})
            for stack, field in fields:
                change = f"set {field.path}.name to {name} and remove its namespace"
                result.note(
                    stack,
                    f"{source.namespace} never agreed to this: have its owner read Export {export}. Then {change}.",
                )


def _held(snapshot: MemorySnapshot, stack: Ref, field: FieldMatch) -> Json:
    value = snapshot.raw(stack) or {}
    for step in field.at:
        value = value[step]  # type: ignore[index]
    return value
