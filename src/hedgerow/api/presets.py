"""Presets for other operators. The chart and the operator read the same files."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

import msgspec
import yaml
from msgspec.structs import asdict, replace

from hedgerow.api.fields import Model
from hedgerow.api.policy_paths import PolicyPath
from hedgerow.api.references import ReferencePolicySpec
from hedgerow.api.settings import PRESET_NAMES, PRESETS, References, Settings, StandIn


class Preset(Model, frozen=True):
    """CONTRIBUTING.md says how to write one."""

    groups: tuple[str, ...] = ()  # the API groups, or *.GROUP, all of whose kinds it checks or dismisses
    policy: ReferencePolicySpec | None = None
    parts: dict[str, ReferencePolicySpec] = {}  # for resources that need other paths; each is in one place
    # By part: the operator writes such objects itself, and is known by its right to write this resource's status.
    written_by_operator: dict[str, str] = {}
    exempt_namespaces: tuple[str, ...] = ("kube-system",)
    delegated: tuple[ReferencePolicySpec, ...] = ()  # references for which the operator asks the target's owner itself
    open_to_all: dict[str, tuple[PolicyPath, ...]] = {}  # by the resource of such a target: where it admits everyone
    reference_grants: bool = False  # the operator's own consent is a ReferenceGrant
    cluster_resources: tuple[str, ...] = ()  # are added to the chart's, while the action is Deny
    cluster_scoped: tuple[str, ...] = ()  # resources, or *.GROUP, that have no namespace; files do not say so
    severity: Literal["high", "medium"] = "high"  # of a reference that does not write, and names no Secret
    dismissed: dict[str, str] = {}  # fields that need no check, as patterns over PLURAL:PATH, with the reason
    not_in_schemas: tuple[str, ...] = ()  # the starts of paths that only older or newer releases have
    copy_first: bool = False  # the operator never reads a Secret in another namespace, so suggest a copy
    stand_in: StandIn | None = None

    def covers_group_of(self, resource: str) -> bool:
        group = resource.partition(".")[2]
        return any(group.endswith(own[1:]) if own.startswith("*") else group == own for own in self.groups)

    @property
    def enforced(self) -> dict[str, ReferencePolicySpec]:
        return ({"": self.policy} if self.policy else {}) | self.parts


@cache
def preset(name: str) -> Preset:
    return msgspec.convert(yaml.load((PRESETS / f"{name}.yaml").read_bytes(), yaml.CSafeLoader), Preset)


def every_preset() -> Iterator[Preset]:
    return map(preset, PRESET_NAMES)


def cluster_resources(settings: Settings) -> tuple[str, ...]:
    """Those whose objects a namespace uses only by a ClusterExport."""
    return tuple(dict.fromkeys((*settings.cluster_resources, *_guarded_by(settings.references))))


@cache
def _guarded_by(references: References) -> tuple[str, ...]:
    denying = (name for name, choice in references.choices.items() if references.enabled and choice.action == "Deny")
    return tuple(resource for name in denying for resource in preset(name).cluster_resources)


@cache
def granted_natively(references: References) -> frozenset[str]:
    """The resources whose own operator takes a ReferenceGrant as consent."""
    chosen = (known for known in map(preset, references.choices) if known.reference_grants)
    return frozenset(resource for known in chosen for spec in known.enforced.values() for resource in spec.resources)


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
