"""Builds the read-only proxy of an owner, such as a cloud resource group."""

import copy

from hedgerow.api.labels import ENFORCED_KEYS, OWNER_ID
from hedgerow.api.paths import Steps, put_at, steps_of, value_at
from hedgerow.api.settings import StandIn
from hedgerow.kube.objects import Json
from hedgerow.model.desired import Content, Origin


def proxy_of(body: Json, shape: StandIn, origin: Origin) -> Content:
    fields: Json = {}
    for steps in (_located(path, body) for path in (*shape.fields, *filter(None, [shape.name_field]))):
        if (value := value_at(body, steps)) is not None:
            put_at(fields, steps, copy.deepcopy(value))
    # An Import may rename the proxy, which must still point at the same external resource.
    if shape.name_field and value_at(fields, steps := _located(shape.name_field, body)) is None:
        put_at(fields, steps, body["metadata"]["name"])
    owner_id = next(filter(None, (value_at(body, steps_of(path)) for path in shape.id_fields)), None)
    annotations = {
        **shape.annotations,
        ENFORCED_KEYS: ",".join(sorted(shape.annotations)),
        **({OWNER_ID: owner_id} if isinstance(owner_id, str) else {}),
    }
    return Content.build(origin, fields, {}, annotations)


def _located(path: str, body: Json) -> Steps:
    """A path starts at the object's root, or else in its spec."""
    steps = steps_of(path)
    return steps if steps[0] in body or steps[0] == "spec" else ("spec", *steps)
