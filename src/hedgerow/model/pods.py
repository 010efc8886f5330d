"""Pod specs with a repeated list key, which kubectl accepts and server-side apply refuses."""

import copy
from typing import Any

from hedgerow.api.paths import value_at
from hedgerow.api.uses import POD_SPECS
from hedgerow.kube.objects import Json


def without_repeats(resource: str, body: Json) -> Json:
    """The last entry counts, as it does for the kubelet."""
    if resource not in POD_SPECS or not isinstance(value_at(body, POD_SPECS[resource]), dict):
        return body
    pod = value_at(body := copy.deepcopy(body), POD_SPECS[resource])
    for container in (*_entries(pod, "initContainers"), *_entries(pod, "containers")):
        _keep_last(container, "env", "name")
        _keep_last(container, "ports", "containerPort", "protocol", "name", "hostPort")
    _keep_last(pod, "imagePullSecrets", "name")
    return body


def _entries(holder: Json, field: str) -> list[Json]:
    found = holder.get(field)
    return found if isinstance(found, list) and all(isinstance(each, dict) for each in found) else []


def _keep_last(holder: Any, field: str, *keys: str) -> None:
    if entries := _entries(holder, field):
        last = {str([each.get(key) for key in keys]): position for position, each in enumerate(entries)}
        holder[field] = [entries[position] for position in sorted(last.values())]
