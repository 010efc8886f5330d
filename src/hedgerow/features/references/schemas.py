"""Checks that a policy's paths exist in the CRDs. A misspelt path would silently check nothing."""

from collections.abc import Iterator, Sequence

from hedgerow.api.paths import EACH, Steps, steps_of
from hedgerow.api.references import ReferencePolicySpec
from hedgerow.features.references.fields import kind_steps
from hedgerow.kube.objects import Json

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
    wanted = {path: steps_of(path) for path in spec.paths}
    for each in spec.references:
        at = wanted.pop(each.path, steps_of(each.path))
        wanted |= {f"{each.path}.{field}": (*at, field) for field in ("name", "namespace")}
        if each.kind_path:
            wanted[f"{each.kind_path} of {each.path}"] = (*at, *kind_steps(each))
    schemas = [schema for crd in crds for schema in served_schemas(crd)]
    return [path for path, steps in wanted.items() if not any(_has(schema, steps) for schema in schemas)]


def _has(schema: Json, steps: Steps) -> bool:
    if not steps:
        return True
    named = None if steps[0] == EACH else schema.get("properties", {}).get(steps[0])
    items = schema.get("items") if steps[0] == EACH else None
    values = schema.get("additionalProperties")
    free = _FREE if values is True or schema.get("x-kubernetes-preserve-unknown-fields") else None
    inner = named or items or (values if isinstance(values, dict) else free)
    return inner is not None and _has(inner, steps[1:])


def no_such_paths(paths: Sequence[str], resources: Sequence[str]) -> str:
    return (
        f"no served version of {', '.join(resources)} has {', '.join(paths)}. "
        f"See `kubectl explain {resources[0]} --recursive`; [*] stands for each item of a list or map."
    )
