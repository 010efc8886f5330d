"""When each key of a copy last changed, as its annotations say. They hold names and times, and nothing of a value."""

from collections.abc import Collection, Mapping
from contextlib import suppress

import msgspec

from hedgerow.api.labels import CHANGED, CHANGED_KEYS

EVERY_KEY = "*"  # no key of a Secret or a ConfigMap can have this name
MOST_KEYS = 64  # that are told apart


def key_changes(annotations: Mapping[str, str]) -> dict[str, str]:
    """By key. A change that names no keys is one of `EVERY_KEY`."""
    if CHANGED not in annotations:
        return {}
    with suppress(KeyError, msgspec.DecodeError):
        times = msgspec.json.decode(annotations[CHANGED_KEYS], type=dict[str, str])
        if annotations[CHANGED] in times.values():
            return times
    return {EVERY_KEY: annotations[CHANGED]}


def as_marks(times: Mapping[str, str]) -> dict[str, str]:
    """The annotations that `key_changes` reads."""
    if not times:
        return {}
    latest = max(times.values())
    if len(times) > MOST_KEYS or times.get(EVERY_KEY) == latest:
        return {CHANGED: latest}
    return {CHANGED: latest, CHANGED_KEYS: msgspec.json.encode(times, order="sorted").decode()}


def last_change(times: Mapping[str, str], keys: Collection[str]) -> str | None:
    """Of those keys, which may be `EVERY_KEY`."""
    read = (time for key, time in times.items() if key == EVERY_KEY or key in keys or EVERY_KEY in keys)
    return max(read, default=None)
