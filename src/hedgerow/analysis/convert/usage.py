"""The consents that today's objects need, so that each could be written again once its use is guarded."""

import json
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from hedgerow.analysis.audit.references import known_violations
from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.files import TEMPLATE
from hedgerow.analysis.offline import assume_namespaces
from hedgerow.api.cluster_exports import MOST_NAMES, ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.presets import cluster_resources, every_preset
from hedgerow.api.sharing import Export
from hedgerow.api.uses import CLUSTER_RESOURCES, EVERY, EXTERNAL_IPS, HOSTNAMES, VOLUMES, users_of
from hedgerow.authz.cluster_exports import is_exempt
from hedgerow.authz.hostnames import assignments_of, hold_on
from hedgerow.authz.uses import may_use
from hedgerow.features.references.fields import FieldType
from hedgerow.features.references.plan import consent_for
from hedgerow.features.uses.crossings import TARGETS, stored_uses
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.hierarchy import tenant_of
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.uses import DEFAULTED, Use

RESOURCES = (*users_of(*TARGETS), VOLUMES, *DEFAULTED)


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    listed = snapshot.settings.cluster_resources
    of_presets = (resource for known in every_preset() for resource in known.cluster_resources)
    snapshot.settings = replace(snapshot.settings, cluster_resources=tuple({*listed, *CLUSTER_RESOURCES, *of_presets}))
    if not snapshot.stored:
        assume_namespaces(snapshot)
    snapshot.forget_results()
    needed: dict[tuple[str, str], dict[str, Ref]] = {}  # by tree and resource: each name, and an object that uses it
    sharing: dict[str, dict[str, Ref]] = {}  # by host: each tree, likewise
    for ref, use in (*stored_uses(snapshot), *_of_references(snapshot, result)):
        decision, tenant = may_use(snapshot, ref.namespace, use), tenant_of(snapshot, ref.namespace)
        hold = hold_on(snapshot, use.name) if use.resource == HOSTNAMES else None
        if decision.allowed:
            continue
        if use.name != EVERY and ("." in use.resource or use.resource == EXTERNAL_IPS):
            needed.setdefault((tenant, use.resource), {}).setdefault(use.name, ref)
        elif hold and decision.reason is Reason.CONFLICT and not assignments_of(snapshot, use.name):
            sharing.setdefault(use.name, {hold.tenant: ref}).setdefault(tenant, ref)
        else:
            result.fail(ref, f"it keeps working, but could not be created again. {decision}")
    for (tenant, resource), names in sorted(needed.items()):
        add_offer(result, next(iter(names.values())), tenant, resource, sorted(names), [tenant])
    for host, trees in sorted(sharing.items()):
        about, tenants = list(trees.values())[-1], sorted(trees)
        add_offer(result, about, host.replace(EVERY, "any").replace("_", "-"), HOSTNAMES, [host], tenants)
        result.note(about, f"{' and '.join(tenants)} use {host}, so each gets it. If that is a mistake, leave it out.")
    snapshot.settings = replace(snapshot.settings, cluster_resources=listed)
    note_unlisted(result, {resource for _, resource in needed})


def _of_references(snapshot: MemorySnapshot, result: Conversion) -> list[tuple[Ref, Use]]:
    """Adds the consents that references lack, but returns the uses of cluster resources, which are offered by tree."""
    uses: list[tuple[Ref, Use]] = []
    receivers: dict[tuple[str, str], dict[str, Ref]] = {}  # by a consent's namespace, and its spec without `to`
    for ref, _, violation in known_violations(snapshot):
        field, consent = violation.field, consent_for(snapshot, violation.field, ref)
        if field.type is FieldType.CLUSTER:
            uses.append((ref, Use(field.target.resource, field.target.name)))
        elif consent is None or TEMPLATE.search(field.target.path) or is_exempt(snapshot, ref.namespace):
            result.fail(ref, f"it keeps working, but could not be created again. {violation}")
        else:
            terms = json.dumps({key: value for key, value in consent.spec.items() if key != "to"})
            receivers.setdefault((consent.namespace, terms), {}).setdefault(ref.namespace, ref)
    for (home, terms), referrers in sorted(receivers.items()):
        spec, about = {**json.loads(terms), "to": {"names": sorted(referrers)}}, next(iter(referrers.values()))
        kind = Export if home else ClusterExport
        stem = spec["name"] if home else f"{spec['resource']}-for-{about.resource.partition('.')[0]}"
        if result.add(about, kind, home, result.free_name(kind, home, stem, spec), spec):
            result.notes.append("Nobody agreed to these references. Have the owner of each Export read it.")
    return uses


def add_offer(result: Conversion, about: Ref, stem: str, resource: str, names: Sequence[str], tops: list[str]) -> bool:
    is_added = True
    for start in range(0, len(names), MOST_NAMES):
        spec: Json = {"resource": resource, "names": list(names[start : start + MOST_NAMES]), "to": {"subtreeOf": tops}}
        name = result.free_name(ClusterExport, "", f"{stem}-{resource.partition('.')[0]}", spec)
        is_added &= result.add(about, ClusterExport, "", name, spec)
    return is_added


def note_unlisted(result: Conversion, resources: Collection[str]) -> None:
    if HOSTNAMES in resources and not result.settings.hostnames.enabled:
        result.notes.append("Set the chart's hostnames.enabled.")
    if unlisted := sorted(name for name in resources if "." in name and name not in cluster_resources(result.settings)):
        result.notes.append(f"Add to the chart's clusterResources: {', '.join(unlisted)}.")
