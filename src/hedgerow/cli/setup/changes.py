"""What `hedgerow install` is about to change in a cluster."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from hedgerow.api.settings import Settings
from hedgerow.cli.setup.checks import Check
from hedgerow.cli.setup.production import deputies_check, deputies_under, served_kinds, stored
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json
from hedgerow.model.conditions import counted

_LONGEST_VALUE = 200
_UNSHOWN = ("install.proxy",)  # it may hold a password


def merged(defaults: Json, given: Json) -> Json:
    """As Helm merges values."""
    both = {key: merged(defaults[key], value) for key, value in given.items() if _are_maps(defaults.get(key), value)}
    return {key: value for key, value in (defaults | given | both).items() if value is not None}


def _are_maps(*values: object) -> bool:
    return all(isinstance(each, dict) for each in values)


def _differences(old: Any, new: Any, path: str) -> Iterator[str]:
    if _are_maps(old, new):
        for key in new | old:
            yield from _differences(old.get(key), new.get(key), f"{path}.{key}".lstrip("."))
    elif old != new and (old is not None or new):  # a new value that is off or empty changes nothing
        before, after = (json.dumps(each)[:_LONGEST_VALUE] for each in (old, new))
        yield f"{path} changes." if path in _UNSHOWN else f"{path}: {before} -> {after}"


async def change_checks(client: Client, before: Json, after: Json) -> list[Check]:
    """Between two complete sets of values. A check `turns-off` needs the user's confirmation."""
    old, new = (msgspec.convert(each, Settings) for each in (before, after))
    checks = [Check("change", "ok", each) for each in _differences(before, after, "")]
    checks = checks or [Check("change", "ok", "No value changes.")]
    in_use = [
        counted(count, kind.__name__)
        for kind in served_kinds(old)
        if kind not in served_kinds(new) and (count := len(await stored(client, kind)))
    ]
    if old.references.enabled and not new.references.enabled:
        in_use += dict.fromkeys(f"the preset {choice.name}" for choice in old.references.choices.values())
    if in_use:
        off = [
            f"{name}.{switch}"
            for name, switch in (*((each, "enabled") for each in after), ("tree", "quotas"))
            if _are_maps(before.get(name), after[name]) and before[name].get(switch) and not after[name].get(switch)
        ]
        message = (
            f"This turns off {', '.join(off)}. Nothing would serve {', '.join(in_use)}: "
            "their copies would stay after a withdrawal, and their restrictions would not be enforced."
        )
        checks.append(Check("turns-off", "warning", message, "--features names all that are to be on. Add these."))
    return [*checks, deputies_check(await deputies_under(client, new))]
