"""From a model to a schema: structural for a CRD, closed for the chart's values."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import inspect as types

from hedgerow.api.fields import Rule
from hedgerow.api.kind import Kind
from hedgerow.kube.objects import Json


def unknown_fields(kind: type[Kind], spec: Json) -> list[str]:
    """What the API server would drop from that spec, or refuse."""

    def walk(value: Any, schema: Json, path: str) -> Iterator[str]:
        if isinstance(value, list) and "items" in schema:
            for index, item in enumerate(value):
                yield from walk(item, schema["items"], f"{path}[{index}]")
        for key in value if isinstance(value, dict) and "properties" in schema else ():
            known = schema["properties"].get(key)
            yield from walk(value[key], known, f"{path}.{key}") if known else [f"{path}.{key}"]

    return list(walk(spec, _spec_schema(kind), "spec"))


@cache
def _spec_schema(kind: type[Kind]) -> Json:
    return dict(schema_of(types.type_info(kind), for_crd=True)["properties"]["spec"])


def schema_of(type_: types.Type, *, for_crd: bool) -> Json:
    match type_:
        case types.Metadata(type=inner, extra_json_schema=extra):
            return schema_of(inner, for_crd=for_crd) | (extra or {})
        case types.UnionType(types=(types.IntType(), types.StrType() as text)):
            either = {"x-kubernetes-int-or-string": True, "anyOf": [{"type": "integer"}, {"type": "string"}]}
            return either | {"pattern": text.pattern, "maxLength": text.max_length}
        case types.UnionType(types=(types.LiteralType(values=(word,)), listed)) if not isinstance(
            listed, types.NoneType
        ):
            return schema_of(listed, for_crd=for_crd) | {"type": ["array", "string"], "pattern": f"^{word}$"}
        case types.UnionType(types=options):
            (inner,) = (option for option in options if not isinstance(option, types.NoneType))
            return schema_of(inner, for_crd=for_crd)
        case types.StructType():
            return _struct(type_, for_crd)
        case types.VarTupleType(item_type=item, min_length=least, max_length=most):
            return without_none(type="array", minItems=least, maxItems=most, items=schema_of(item, for_crd=for_crd))
        case types.DictType(value_type=types.AnyType()):
            return {"type": "object", **({"x-kubernetes-preserve-unknown-fields": True} if for_crd else {})}
        case types.DictType(value_type=value, max_length=most):
            values = schema_of(value, for_crd=for_crd)
            return without_none(type="object", maxProperties=most, additionalProperties=values)
    return _scalar(type_)


def _scalar(type_: types.Type) -> Json:
    match type_:
        case types.StrType():
            return without_none(
                type="string", minLength=type_.min_length, maxLength=type_.max_length, pattern=type_.pattern
            )
        case types.LiteralType(values=values):
            return {"type": "string", "enum": list(values)}
        case types.IntType():
            return without_none(type="integer", minimum=type_.ge, maximum=type_.le)
        case types.BoolType():
            return {"type": "boolean"}
        case types.DateTimeType():
            return {"type": "string", "format": "date-time", "maxLength": 64}
    raise TypeError(f"no schema for {type_}")


def _struct(struct: types.StructType, for_crd: bool) -> Json:
    properties = {}
    for field in struct.fields:
        properties[field.encode_name] = schema = schema_of(field.type, for_crd=for_crd)
        if for_crd and isinstance(field.default, str | int) and field.default:
            schema["default"] = field.default
    required = [field.encode_name for field in struct.fields if field.required] or None
    schema = without_none(type="object", required=required, properties=properties)
    if not for_crd:
        return schema | {"additionalProperties": False}
    rules: Iterable[Rule] = getattr(struct.cls, "rules", ())
    validations = {"x-kubernetes-validations": [{"rule": each.rule, "message": each.message} for each in rules] or None}
    return schema | without_none(**validations)


def without_none(**entries: Any) -> Json:
    return {key: value for key, value in entries.items() if value is not None}
