"""The policies in force: the presets that the settings name, and the ReferencePolicies."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.labels import GROUP
from hedgerow.api.presets import Preset, cluster_resources, preset
from hedgerow.api.references import ANNOTATED, Action, ReferencePolicy, ReferencePolicySpec
from hedgerow.api.settings import AUTO, PresetChoice, Settings
from hedgerow.api.uses import HOSTNAMES, POD_SPECS
from hedgerow.kube.objects import CRDS, Meta, Ref
from hedgerow.model.kinds import is_among, may_be_built_in
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.snapshot import Cluster

_PRESET = "preset:"  # no object's name has a colon


class Policy(NamedTuple):
    name: str
    spec: ReferencePolicySpec
    part: str = ""  # a preset's parts share its name, and cover different resources
    cluster_resources: tuple[str, ...] = ()  # a reference to one of these needs a ClusterExport

    @property
    def preset(self) -> Preset:
        """An empty one for a ReferencePolicy."""
        return preset(self.name.removeprefix(_PRESET)) if self.name.startswith(_PRESET) else Preset()

    @property
    def key(self) -> str:
        return f"{self.name}:{self.part}" if self.part else self.name

    def __str__(self) -> str:
        is_preset = self.name.startswith(_PRESET)
        return f"the preset {self.name.removeprefix(_PRESET)}" if is_preset else f"ReferencePolicy {self.name}"

    def action(self, settings: Settings) -> Action:
        lenient = settings.observe_only or settings.isolation_waived
        return "Warn" if lenient and self.spec.action == "Deny" else self.spec.action


def policy_of(settings: Settings, name: str, spec: ReferencePolicySpec, part: str = "") -> Policy:
    hosts = (HOSTNAMES,) if settings.hostnames.enabled else ()
    return Policy(name, spec, part, (*cluster_resources(settings), *hosts))


def all_policies(cluster: Cluster) -> list[Policy]:
    """Call it through `derive`."""
    settings, known = cluster.settings, cluster.derive(_definitions)
    is_unknown = isinstance(cluster, MemorySnapshot) and not cluster.may_read(Ref(CRDS))
    presets = (
        policy
        for name, choice in settings.references.choices.items()
        for policy in _preset_policies(settings, name, choice)
        if choice.name != AUTO or _is_installed(policy, known) or (is_unknown and policy.spec.is_for_built_ins)
    )
    own = sorted(cluster.all(ReferencePolicy), key=lambda stored: stored.metadata.name)
    return [*presets, *(policy_of(settings, stored.metadata.name, stored.spec) for stored in own)]


def exempt_by(name: str, choice: PresetChoice) -> tuple[str, ...]:
    """The list of `auto` is for all presets, and so adds to each one's own."""
    usual, given = preset(name).exempt_namespaces, choice.exempt_namespaces
    return tuple(dict.fromkeys((*usual, *(given or ())))) if given is None or choice.name == AUTO else given


def _preset_policies(settings: Settings, name: str, choice: PresetChoice) -> Iterator[Policy]:
    exempt = exempt_by(name, choice)
    for part, written in preset(name).enforced.items():
        yield policy_of(
            settings, _PRESET + name, replace(written, action=choice.action, exempt_namespaces=exempt), part
        )


def _definitions(cluster: Cluster) -> dict[str, Meta | None]:
    """By custom resource, its CRD. Files often hold the objects alone."""
    held = cluster.resources() if isinstance(cluster, MemorySnapshot) else ()
    custom = dict.fromkeys(resource for resource in held if not may_be_built_in(resource))
    return custom | {crd.name: Meta(name=crd.name, labels=crd.labels) for crd in cluster.metas(CRDS, "")}


def _is_installed(policy: Policy, known: Mapping[str, Meta | None]) -> bool:
    """A built-in kind tells of no operator, so there any CRD of the preset counts. ingress-nginx has none."""
    if policy.spec.is_for_built_ins:
        return not policy.preset.groups or any(map(policy.preset.covers_group_of, known))
    return any(resource in known for resource in _covered(policy.spec, known))


def covers(spec: ReferencePolicySpec, resource: str, crd: Meta | None) -> bool:
    """A named resource is covered before its CRD arrives, so that no object slips in first."""
    if resource.endswith(f".{GROUP}"):
        return False
    if resource in POD_SPECS:
        return "pods" in spec.resources
    if is_among(resource, spec.resources):
        return crd is not None or resource in ANNOTATED or not may_be_built_in(resource)
    return crd is not None and spec.crd_selector is not None and spec.crd_selector.matches(crd.labels)


def resources_of(cluster: Cluster, spec: ReferencePolicySpec) -> list[str]:
    return _covered(spec, cluster.derive(_definitions))


def _covered(spec: ReferencePolicySpec, known: Mapping[str, Meta | None]) -> list[str]:
    named = {resource for resource in spec.resources if not resource.startswith("*")}
    others: Collection[str] = known if spec.crd_selector or len(named) < len(spec.resources) else ()
    candidates = named.union(others, POD_SPECS)
    return sorted(resource for resource in candidates if covers(spec, resource, known.get(resource)))


def coverage(cluster: Cluster) -> Mapping[str, list[Policy]]:
    """The policies that cover each resource."""
    found: dict[str, list[Policy]] = {}
    for policy in cluster.derive(all_policies):
        for resource in resources_of(cluster, policy.spec):
            found.setdefault(resource, []).append(policy)
    return found
