"""The policies in force: the presets that the settings name, and the ReferencePolicies."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.labels import GROUP
from hedgerow.api.presets import preset
from hedgerow.api.references import Action, ReferencePolicy, ReferencePolicySpec
from hedgerow.api.settings import PresetChoice, Settings
from hedgerow.kube.objects import CRDS, Meta
from hedgerow.model.kinds import may_be_built_in
from hedgerow.model.snapshot import Cluster

_PRESET = "preset:"  # no object's name has a colon


class Policy(NamedTuple):
    name: str
    spec: ReferencePolicySpec
    copy_first: bool = False
    part: str = ""  # a preset's parts share its name, and cover different resources
    cluster_resources: tuple[str, ...] = ()  # a reference to one of these needs a ClusterExport

    @property
    def key(self) -> str:
        return f"{self.name}:{self.part}" if self.part else self.name

    def __str__(self) -> str:
        is_preset = self.name.startswith(_PRESET)
        return f"the preset {self.name.removeprefix(_PRESET)}" if is_preset else f"ReferencePolicy {self.name}"

    def action(self, settings: Settings) -> Action:
        lenient = settings.observe_only or settings.isolation_waived
        return "Warn" if lenient and self.spec.action == "Deny" else self.spec.action


def preset_policies(choice: PresetChoice) -> Iterator[Policy]:
    known = preset(choice.name)
    exempt = known.policy.exempt_namespaces if choice.exempt_namespaces is None else choice.exempt_namespaces
    for part, written in {"": known.policy, **known.parts}.items():
        spec = replace(written, action=choice.action, exempt_namespaces=exempt)
        yield Policy(_PRESET + choice.name, spec, known.copy_first, part)


def all_policies(cluster: Cluster) -> list[Policy]:
    own = (Policy(each.metadata.name, each.spec) for each in cluster.all(ReferencePolicy))
    presets = {each.name: each for each in cluster.settings.references.presets}
    built_in = (policy for each in presets.values() for policy in preset_policies(each))
    policies = (*built_in, *sorted(own, key=lambda each: each.name))
    return [policy._replace(cluster_resources=cluster.settings.cluster_resources) for policy in policies]


def covers(spec: ReferencePolicySpec, resource: str, crd: Meta | None) -> bool:
    """A named resource is covered before its CRD arrives, so that no object slips in first."""
    if resource.endswith(f".{GROUP}"):
        return False
    if resource in spec.resources:
        return crd is not None or not may_be_built_in(resource)
    return crd is not None and spec.crd_selector is not None and spec.crd_selector.matches(crd.labels)


def resources_of(cluster: Cluster, spec: ReferencePolicySpec) -> list[str]:
    crds = {each.name: each for each in cluster.metas(CRDS, "")}
    return sorted(each for each in {*crds, *spec.resources} if covers(spec, each, crds.get(each)))


def coverage(cluster: Cluster) -> Mapping[str, list[Policy]]:
    """The policies that cover each resource."""
    found: dict[str, list[Policy]] = {}
    for policy in all_policies(cluster):
        for resource in resources_of(cluster, policy.spec):
            found.setdefault(resource, []).append(policy)
    return found
