"""From a source object to the content of its copy, or of its read-only proxy."""

import copy
from collections.abc import Iterable, Mapping

from hedgerow.api.kind import Reason
from hedgerow.api.labels import ENFORCED_KEYS, OWNER_ID
from hedgerow.api.paths import Steps, put_at, steps_of, value_at
from hedgerow.api.settings import StandIn
from hedgerow.api.sharing import ExportSpec, Key
from hedgerow.authz.exports import may_pass_on
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.model.desired import Content, Origin, fields_of
from hedgerow.model.problem import Outcome

_DATA_FIELDS = ("data", "binaryData")

# A Secret of each type is valid with any one of these sets of keys.
_TYPE_NEEDS: Mapping[str, tuple[set[str], ...]] = {
    "kubernetes.io/tls": ({"tls.crt", "tls.key"},),
    "kubernetes.io/dockerconfigjson": ({".dockerconfigjson"},),
    "kubernetes.io/dockercfg": ({".dockercfg"},),
    "kubernetes.io/ssh-auth": ({"ssh-privatekey"},),
    "kubernetes.io/basic-auth": ({"username"}, {"password"}),
}


def copy_of(source: Ref, body: Json, spec: ExportSpec, origin: Origin, shape: StandIn | None) -> Content | Outcome:
    if (decision := may_pass_on(source, meta_of(body), body)).denied:
        return decision.outcome
    if shape:
        return proxy_of(body, shape, origin)
    fields = fields_of(body)
    if spec.keys:
        present = {key for field in _DATA_FIELDS for key in fields.get(field, ())}
        if missing := [key.key for key in spec.keys if key.key not in present]:
            message = f"{source} has no key {', '.join(missing)}. Add it there, or take it off the Export's keys."
            return Outcome(Reason.KEY_NOT_FOUND, message)
        fields = _narrowed(fields, spec.keys)
    metadata = body["metadata"]
    labels = _only(spec.copy_labels, metadata.get("labels", {}))
    return Content.build(origin, fields, labels, _only(spec.copy_annotations, metadata.get("annotations", {})))


def _narrowed(fields: Json, keys: tuple[Key, ...]) -> Json:
    narrowed = dict(fields)
    for field in _DATA_FIELDS:
        data = fields.get(field, {})
        narrowed[field] = {key.target: data[key.key] for key in keys if key.key in data}
    kept = {key.key for key in keys if key.target == key.key}
    needs = _TYPE_NEEDS.get(fields.get("type", ""))
    if needs and not any(need <= kept for need in needs):
        narrowed["type"] = "Opaque"
    return narrowed


def _only(keys: Iterable[str], values: Mapping[str, str]) -> dict[str, str]:
    return {key: values[key] for key in keys if key in values}


def proxy_of(body: Json, shape: StandIn, origin: Origin) -> Content:
    fields: Json = {}
    for steps in (_located(path, body) for path in (*shape.fields, *filter(None, [shape.name_field]))):
        if (value := value_at(body, steps)) is not None:
            put_at(fields, steps, copy.deepcopy(value))
    # An Import may rename the proxy, which must still point at the same external resource.
    if shape.name_field and value_at(fields, steps := _located(shape.name_field, body)) is None:
        put_at(fields, steps, body["metadata"]["name"])
    owner_id = next(filter(None, (value_at(body, steps_of(path)) for path in shape.id_fields)), None)
    identity = {OWNER_ID: owner_id} if isinstance(owner_id, str) else {}
    annotations = {**shape.annotations, ENFORCED_KEYS: ",".join(sorted(shape.annotations)), **(identity)}
    return Content.build(origin, fields, {}, annotations)


def _located(path: str, body: Json) -> Steps:
    """A path starts at the object's root, or else in its spec."""
    steps = steps_of(path)
    return steps if steps[0] in body or steps[0] == "spec" else ("spec", *steps)
