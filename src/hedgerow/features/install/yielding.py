"""The fields of an installed object that are rightly another controller's, or that the spec leaves to others."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from hedgerow.api.install import IgnoredDrift
from hedgerow.api.paths import EACH, Steps, steps_of, value_at
from hedgerow.features.install.drift import by_name
from hedgerow.kube.changes import FIELD_MANAGER
from hedgerow.kube.objects import Json
from hedgerow.model.manifests import BundleObject

AUTOSCALERS = ("horizontalpodautoscalers.autoscaling", "scaledobjects.keda.sh")
_BLANKS = (None, "", "Cg==")  # the last is a line end, which kubebuilder ships as a caBundle
_REPLICAS = ("spec", "replicas")


def autoscaled(items: Iterable[BundleObject]) -> set[tuple[str, str, str]]:
    """The kind, namespace and name of each object that an autoscaler among them scales."""
    targets = (
        (item.ref.namespace, value_at(item.body, ("spec", "scaleTargetRef")))
        for item in items
        if item.ref.resource in AUTOSCALERS
    )
    return {
        (str(target.get("kind", "Deployment")), namespace, str(target.get("name")))
        for namespace, target in targets
        if isinstance(target, dict)
    }


def yielding(
    item: BundleObject, live: Json, ignored: Sequence[IgnoredDrift], *, is_autoscaled: bool, is_repair: bool
) -> BundleObject:
    """The item with the live values of those fields. To leave them out would remove those that only we have set."""
    body, others = item.body, [field for field in live["metadata"].get("managedFields", ()) if _is_anothers(field)]
    for other in others:
        body = _filled(other.get("fieldsV1", {}), body, live, by_hand=_is_by_hand(other))
    is_scaled = any(other.get("subresource") == "scale" and not _is_by_hand(other) for other in others)
    if (is_autoscaled and value_at(live, _REPLICAS)) or (is_scaled and (is_autoscaled or is_repair)):
        body = _as_live(_REPLICAS, body, live)
    for entry in ignored:
        for path in entry.paths if entry.resource == item.ref.resource and entry.name in ("", item.ref.name) else ():
            body = _as_live(steps_of(path), body, live)
    address = {key: value for key, value in item.body["metadata"].items() if key in ("name", "namespace")}
    return item._replace(body={**body, "metadata": {**body["metadata"], **address}})


def _is_anothers(entry: Json) -> bool:
    return entry.get("manager") != FIELD_MANAGER and entry.get("subresource") != "status"


def _is_by_hand(entry: Json) -> bool:
    return str(entry.get("manager")).startswith(("kubectl", "helm", "before-first-apply"))


def _filled(owned: Json, wanted: Any, live: Any, *, by_hand: bool, field: str = "") -> Any:
    """With each blank that the bundle ships, and that the owner of these managed fields has filled."""
    if isinstance(wanted, dict) and isinstance(live, dict):
        theirs = (key for key in wanted if f"f:{key}" in owned)
        return wanted | {
            key: _filled(owned[f"f:{key}"], wanted[key], live.get(key), by_hand=by_hand, field=key) for key in theirs
        }
    if isinstance(wanted, list) and isinstance(live, list):
        for keys, inner in ((json.loads(key[2:]), inner) for key, inner in owned.items() if key.startswith("k:")):
            present = next((each for each in live if _has(each, keys)), None)
            wanted = [_filled(inner, each, present, by_hand=by_hand) if _has(each, keys) else each for each in wanted]
        return wanted
    return live if wanted in _BLANKS and isinstance(live, str) and (field == "caBundle" or not by_hand) else wanted


def _has(entry: Any, keys: Json) -> bool:
    """The server may have defaulted a key, as it does a port's protocol."""
    return isinstance(entry, dict) and all(entry.get(key, value) == value for key, value in keys.items())


def _as_live(steps: Steps, wanted: Any, live: Any) -> Any:
    if not steps:
        return live
    if isinstance(wanted, dict) and isinstance(live, dict):
        chosen = {key: _as_live(steps[1:], wanted[key], live.get(key)) for key in wanted if steps[0] in (EACH, key)}
        return {key: value for key, value in (wanted | chosen).items() if value is not None or key not in chosen}
    if isinstance(wanted, list) and isinstance(live, list) and steps[0] == EACH:
        present = by_name(live)
        return (
            live
            if not steps[1:]
            else [_as_live(steps[1:], each, present.get(key)) for key, each in by_name(wanted).items()]
        )
    return wanted
