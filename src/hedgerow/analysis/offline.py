"""Offline defaults: the settings, namespaces and Secrets that are assumed when only files are read."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from hedgerow.analysis.files import Manifest
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.paths import value_at
from hedgerow.api.settings import SWITCHES, Settings
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.policies import coverage
from hedgerow.errors import UsageError
from hedgerow.features.references.fields import field_matches
from hedgerow.kube.documents import documents, read_bytes
from hedgerow.kube.objects import Json, Namespace, Ref, timestamp
from hedgerow.model.memory import APPLIED, MemorySnapshot

_LARGEST_VALUES = 1 << 20
_EVERYTHING_ON: Json = {
    **{feature: {"enabled": True} for feature in SWITCHES},
    "trust": {"enabled": True, "secretTargets": True},
    "references": {"enabled": True, "presets": [{"name": "auto", "action": "Warn"}], "referenceGrants": True},
}


def settings_ref(operator_namespace: str) -> Ref:
    return Ref("configmaps", operator_namespace, "hedgerow")


def configure(snapshot: MemorySnapshot, operator_namespace: str, values: Path | None) -> None:
    """From a values file, or the chart's ConfigMap. Else every feature is on, and all that is offered is guarded."""
    stored = value_at(snapshot.raw(settings_ref(operator_namespace)), ("data", "settings.json"))
    where = str(values or settings_ref(operator_namespace))
    data = read_bytes(values, _LARGEST_VALUES) if values else str(stored or "").encode()
    given: Any = next(iter(documents(data, where)), {}) if values or stored else _EVERYTHING_ON
    try:
        settings = msgspec.convert(given, Settings)
    except msgspec.ValidationError as error:
        raise UsageError(f"{where} does not hold Hedgerow's chart values: {error}.") from None
    snapshot.settings_are_known = bool(values or stored)
    if not snapshot.settings_are_known:
        offered = {offer.spec.resource for offer in snapshot.every(ClusterExport)}
        settings = replace(settings, cluster_resources=tuple(sorted(name for name in offered if "." in name)))
    snapshot.settings = replace(settings, excluded_namespaces=(*settings.excluded_namespaces, operator_namespace))
    chart = snapshot.meta(settings_ref(operator_namespace))
    snapshot.installed_version = chart.labels.get("app.kubernetes.io/version", "") if chart else ""
    snapshot.forget_results()


def snapshot_of(manifests: Iterable[Manifest], operator_namespace: str, values: Path | None) -> MemorySnapshot:
    snapshot = MemorySnapshot(Settings())
    apply(snapshot, manifests)
    configure(snapshot, operator_namespace, values)
    return snapshot


def apply(snapshot: MemorySnapshot, manifests: Iterable[Manifest]) -> None:
    """As `kubectl apply` would: a field that is left out goes only if it was applied before."""
    for ref, body, _ in manifests:
        old = snapshot.raw(ref) or {
            "metadata": {"uid": f"{ref.resource}/{ref.path}", "creationTimestamp": timestamp(snapshot.now)}
        }
        snapshot.put(ref, {**_merged(old, body, old.get(APPLIED, {})), APPLIED: body}, brief=_is_encrypted(ref, body))


def _is_encrypted(ref: Ref, body: Json) -> bool:
    """Whether SOPS encrypted it. Its values then count as unknown, not invalid."""
    values = body["data"].values() if ref.resource == "secrets" else ()
    return "sops" in body or not all(
        re.fullmatch(r"[A-Za-z0-9+/]*={0,2}", value) and len(value) % 4 == 0 for value in values
    )


def _merged(old: Json, new: Json, applied: Json) -> Json:
    merged = {key: value for key, value in old.items() if key not in applied or isinstance(value, dict)}
    emptied: Json = {key: {} for key in applied if key in merged}
    for key, value in (emptied | new).items():
        if isinstance(value, dict) and isinstance(merged.get(key), dict):
            value = _merged(merged[key], value, inner if isinstance(inner := applied.get(key), dict) else {})
        elif value == applied.get(key) and _only_adds_to(old.get(key), value):
            value = old[key]
        merged[key] = value
        if value == {} and key not in new:
            del merged[key]
    return merged


def _only_adds_to(stored: Any, applied: Any) -> bool:
    """Whether `stored` differs from `applied` only by server defaults and dropped empty values."""
    if isinstance(stored, list) and isinstance(applied, list):
        return len(stored) == len(applied) and all(map(_only_adds_to, stored, applied))
    if isinstance(stored, dict) and isinstance(applied, dict):
        return all(_only_adds_to(stored.get(key, type(value)()), value) for key, value in applied.items())
    return bool(stored == applied) and stored is not None


def namespace_body(snapshot: MemorySnapshot, name: str) -> Json:
    metadata = {"name": name, "uid": f"namespaces/{name}", "creationTimestamp": timestamp(snapshot.now)}
    return {"metadata": {**metadata, "labels": {NAMESPACE_NAME: name}}}


def assume_namespaces(snapshot: MemorySnapshot) -> None:
    """A namespace that holds something, or that a consent names, exists, unless a SubNamespace is to create it."""
    created = {sub_namespace.metadata.name for sub_namespace in snapshot.every(SubNamespace)}
    named = {ref.namespace for ref, _ in snapshot.everything()}
    named |= {name for export in snapshot.every(Export) for name in export.spec.to.names}
    named |= {name for cluster_import in snapshot.every(ClusterImport) for name in cluster_import.spec.namespaces.names}
    named |= {import_.spec.from_ for import_ in snapshot.every(Import)}
    named |= {
        source.namespace for reference_grant in snapshot.every(ReferenceGrant) for source in reference_grant.spec.from_
    }
    for name in (named - created - {""}) | {handover.spec.namespace for handover in snapshot.every(Handover)}:
        if snapshot.raw(ref := Ref(Namespace.resource, "", name)) is None:
            snapshot.put(ref, namespace_body(snapshot, name))


def assume_sources(snapshot: MemorySnapshot, everywhere: bool) -> None:
    """Secrets are rarely kept in Git. A source that an Export names is taken to exist, unless it is known not to."""
    exported = [
        Ref(export.spec.resource, export.ref.namespace, export.spec.name or "") for export in snapshot.every(Export)
    ]
    _assume(snapshot, exported, everywhere)
    assume_granted_secrets(snapshot, everywhere)


def assume_granted_secrets(snapshot: MemorySnapshot, everywhere: bool) -> None:
    """Likewise a Secret that is referred to beside a ReferenceGrant, which covers only Secrets that exist."""
    granting = {ref.namespace for ref, _ in snapshot.everything(ReferenceGrant.resource)}
    targets = [
        field.target
        for resource, policies in (coverage(snapshot) if granting else {}).items()
        for ref, body in snapshot.everything(resource)
        for policy in policies
        for field in field_matches(policy, ref, body)
    ]
    _assume(
        snapshot,
        [target for target in targets if target.resource == "secrets" and target.namespace in granting],
        everywhere,
    )


def _assume(snapshot: MemorySnapshot, sources: Iterable[Ref], everywhere: bool) -> None:
    for source in sources:
        if source.name and snapshot.raw(source) is None and (everywhere or not snapshot.may_read(source)):
            snapshot.put(source, {"metadata": {"name": source.name, "namespace": source.namespace}}, brief=True)
