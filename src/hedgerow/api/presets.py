"""Presets for other operators. The chart and the operator read the same files."""

from functools import cache
from pathlib import Path

import msgspec
import yaml
from msgspec.structs import asdict, replace

from hedgerow.api.fields import Model
from hedgerow.api.references import ReferencePolicySpec
from hedgerow.api.settings import Settings, StandIn

_FOLDER = Path(__file__).parent.parent / "chart" / "presets"


class Preset(Model, frozen=True):
    policy: ReferencePolicySpec
    # For resources that need other paths. Each resource is in one place, and `policy` has the exempt namespaces.
    parts: dict[str, ReferencePolicySpec] = {}
    dismissed: dict[str, str] = {}  # fields that need no check, as patterns over PLURAL:PATH, with the reason
    copy_first: bool = False  # the operator never reads a Secret in another namespace, so suggest a copy
    stand_in: StandIn | None = None


@cache
def preset(name: str) -> Preset:
    return msgspec.convert(yaml.safe_load((_FOLDER / f"{name}.yaml").read_bytes()), Preset)


def proxy_resources(settings: Settings) -> dict[str, StandIn]:
    """By resource, with presets filled in."""
    resolved = map(_resolved, settings.sharing.stand_ins if settings.sharing.enabled else ())
    return {each.resource: each for each in resolved if each.resource}


def _resolved(given: StandIn) -> StandIn:
    base = preset(given.preset).stand_in if given.preset else None
    if base is None:
        return given
    chosen = {field: value for field, value in asdict(given).items() if value}
    return replace(base, **{**chosen, "annotations": base.annotations | given.annotations})
