"""How a live object differs from what is applied."""

import json
import re
from collections.abc import Iterator
from typing import Any

from hedgerow.api.uses import POD_SPECS
from hedgerow.kube.changes import FIELD_MANAGER
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.conditions import some_of
from hedgerow.model.manifests import BundleObject, is_crd

# What the role `view` can read, like the plan itself.
_VIEWABLE = (
    *POD_SPECS,
    "configmaps",
    "services",
    "persistentvolumeclaims",
    "serviceaccounts",
    "ingresses.networking.k8s.io",
    "horizontalpodautoscalers.autoscaling",
    "poddisruptionbudgets.policy",
)
_LONGEST_VALUE = 80


def substance(body: Json) -> Json:
    ignored = ("managedFields", "resourceVersion", "generation")
    return {
        **body,
        "metadata": {key: value for key, value in body["metadata"].items() if key not in ignored},
        "status": None,
    }


def is_viewable(ref: Ref, namespace: str | None) -> bool:
    """Whether those who may view that namespace may read it anyway."""
    return ref.namespace == namespace and ref.resource in _VIEWABLE


def changed_fields(ref: Ref, live: Json, after: Json, is_whole: bool, shown_in: str | None) -> Iterator[str]:
    """Unless `after` is whole, it says nothing about the fields that it lacks. Values are shown in one namespace."""
    shows_values = is_viewable(ref, shown_in)
    for path, old, new in _differences(substance(live), substance(after), "", is_whole):
        change = "added" if old is None else "removed" if new is None else "changed"
        yield f"{ref}: {path[1:300]}: " + (f"{_short(old)} -> {_short(new)}" if shows_values else change)


def _differences(old: Any, new: Any, path: str, is_whole: bool) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**new, **old} if is_whole else new:
            yield from _differences(old.get(key), new.get(key), f"{path}.{key}", is_whole)
    elif isinstance(old, list) and isinstance(new, list) and old != new:
        olds, news = by_name(old), by_name(new)
        for key in {**news, **olds}:
            yield from _differences(olds.get(key), news.get(key), f"{path}[{key}]", is_whole)
    elif old != new:
        yield path, old, new


def by_name(entries: list[Any]) -> dict[object, Any]:
    named: dict[object, Any] = {
        str(entry["name"]): entry for entry in entries if isinstance(entry, dict) and "name" in entry
    }
    return named if len(named) == len(entries) else dict(enumerate(entries))


def _short(value: object) -> str:
    text = "(none)" if value is None else json.dumps(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}..."


def is_plainly_intact(live: Json, wanted: Json) -> bool:
    """A quick check. False may only mean that the server normalised a value, or that someone added a field."""
    writers = {
        field.get("manager") for field in live["metadata"].get("managedFields", ()) if not field.get("subresource")
    }
    return writers <= {FIELD_MANAGER} and _contains(live, wanted)


def hand_edits(live: Json) -> str:
    """Who else has set which fields. Kubernetes' own controllers are left out, and so is every value."""
    edits = [
        f"{entry['manager'][:64]} set {some_of(fields, 3)}"
        for entry in live["metadata"].get("managedFields", ())
        if not (entry.get("subresource") or re.fullmatch(f"{FIELD_MANAGER}|kube-.*", entry.get("manager", "kube-")))
        if (fields := list(dict.fromkeys(_fields_in(entry.get("fieldsV1", {}), ""))))
    ]
    return "; ".join(edits[-3:])


def _fields_in(owned: Json, path: str) -> Iterator[str]:
    inner = {key: value for key, value in owned.items() if key != "."}
    if path and not inner:
        yield path[1:120]
    for key, value in inner.items():
        yield from _fields_in(value, f"{path}.{key[2:]}" if key.startswith("f:") else f"{path}[]")


def _contains(live: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        found = {} if live is None else live
        return isinstance(found, dict) and all(_contains(found.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        items = live or []
        return isinstance(items, list) and len(items) == len(wanted) and all(map(_contains, items, wanted))
    return wanted is None or bool(live == wanted) or (live is None and wanted == "")


def crd_upgrade_problem(item: BundleObject, live: Json) -> str | None:
    """Why this upgrade of a CRD would leave stored objects unreadable."""
    if not is_crd(item.body):
        return None
    served = {version["name"] for version in item.body["spec"]["versions"]}
    if lost := [version for version in live.get("status", {}).get("storedVersions", ()) if version not in served]:
        return (
            f"{item.ref} drops {', '.join(lost)}, in which objects may be stored. "
            "Migrate them and trim status.storedVersions first."
        )
    if item.body["spec"]["scope"] != live["spec"]["scope"]:
        return f"{item.ref} changes its scope, which its stored objects cannot."
    return None
