"""Checks that a policy's paths exist in the CRDs. A misspelt path would silently check nothing."""

from collections.abc import Iterator, Sequence

from hedgerow.api.policy_paths import AnyCase, Below, Ending, Pattern, Where, pattern_of
from hedgerow.api.references import ReferencePolicySpec
from hedgerow.kube.objects import Json

_ANY = "[*]"
_FREE: Json = {"x-kubernetes-preserve-unknown-fields": True}
_STRINGS: Json = {"additionalProperties": {"type": "string"}}
_METADATA: Json = {"properties": {"labels": _STRINGS, "annotations": _STRINGS}}


def served_schemas(crd: Json) -> Iterator[Json]:
    for version in crd["spec"]["versions"]:
        if version["served"]:
            schema = version["schema"]["openAPIV3Schema"]
            yield {**schema, "properties": {**schema.get("properties", {}), "metadata": _METADATA}}


def lacking_paths(spec: ReferencePolicySpec, crds: Sequence[Json]) -> list[str]:
    """Those that no served version of any of the CRDs has."""
    wanted = {path: pattern_of(path) for path in spec.paths}
    schemas = [schema for crd in crds for schema in served_schemas(crd)]
    for reference in spec.references:
        path, at = reference.path, pattern_of(reference.path)
        is_text = any(found.get("type") == "string" for schema in schemas for _, found in places(schema, at))
        if not (is_text or reference.format):
            inner = [
                reference.name_path or "name",
                *([] if reference.kind_path else [reference.namespace_path or "namespace"]),
            ]
            wanted.pop(path, None)
            wanted |= {f"{path}.{field}": (*at, *pattern_of(field)) for field in inner}
        if reference.kind_path:
            wanted[f"{reference.kind_path} of {path}"] = (*at, *reference.kind_steps)
    return [path for path, steps in wanted.items() if not any(has(schema, steps) for schema in schemas)]


def has(schema: Json, steps: Pattern) -> bool:
    return next(places(schema, steps), None) is not None


def places(schema: Json, steps: Pattern, path: str = "") -> Iterator[tuple[str, Json]]:
    """Each part of a schema that the steps can lead to, and its plain path."""
    if not steps:
        yield path.lstrip("."), schema
        return
    step, rest, members = steps[0], steps[1:], _members(schema)
    match step:
        case Below(levels):
            yield from places(schema, rest, path)
            chosen, rest = (list(members) if levels else []), (Below(levels - 1), *rest)
        case Where() if "items" not in schema:
            yield from places(schema, rest, path) if not step.key or has(schema, (step.key,)) else ()
            return
        case Where():
            chosen, rest = [_ANY], steps
        case Ending(suffix):
            chosen = [key for key in members if key.endswith(suffix) or (key == _ANY and "items" not in schema)]
        case "*" | AnyCase():
            chosen = list(members)
        case _:
            chosen = [f".{step}"] if f".{step}" in members else [_ANY] * (_ANY in members and "items" not in schema)
    for key in chosen:
        yield from places(members[key], rest, path + key)


def _members(schema: Json) -> dict[str, Json]:
    values = schema.get("items") or schema.get("additionalProperties")
    free = _FREE if values is True or schema.get("x-kubernetes-preserve-unknown-fields") else None
    others = values if isinstance(values, dict) else free
    named = {f".{name}": field for name, field in schema.get("properties", {}).items()}
    return named if others is None else {**named, _ANY: others}


def no_such_paths(paths: Sequence[str], resources: Sequence[str]) -> str:
    return (
        f"no served version of {', '.join(resources)} has {', '.join(paths)}. "
        f"See `kubectl explain {resources[0]} --recursive`; [*] stands for each item of a list or map."
    )
