"""What the map shows, as JSON. It holds names, dates and messages, and neither a value nor a hash of one."""

from datetime import datetime

import msgspec

from hedgerow.analysis.audit import formats
from hedgerow.analysis.audit.report import Report
from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.states import CrossingState, state_of
from hedgerow.analysis.unmet import unmet
from hedgerow.analysis.who.answers import built_in_among
from hedgerow.analysis.who.paths import Path
from hedgerow.analysis.who.shared import SharedSecrets
from hedgerow.analysis.who.subjects import Subject
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.labels import AUTHOR, DEPTH_SUFFIX, NAMESPACE_NAME, PARENT, RENEWED
from hedgerow.api.paths import value_at
from hedgerow.api.sharing import Export
from hedgerow.features.exchange.expiry import Ending
from hedgerow.features.tree.crossings import CHILD
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, timestamp
from hedgerow.model.crossing import Crossing, namespace_of
from hedgerow.model.hierarchy import tenant_of
from hedgerow.model.memory import MemorySnapshot

_SIDES = ("other-team", "own-team", "cluster", "built-in")  # the order of a Secret's readers
_CONSENT_FIELDS = {
    "author": ("metadata", "annotations", AUTHOR),
    "renewed": ("metadata", "annotations", RENEWED),
    "description": ("spec", "description"),
    "contact": ("spec", "contact"),
    "reason": ("spec", "reason"),
}


def map_data(snapshot: MemorySnapshot, report: Report, access: SharedSecrets) -> Json:
    found = crossings(snapshot)
    places = {crossing.target.name: crossing for crossing in found if crossing.way is CHILD}
    lines = [crossing for crossing in found if crossing.way is not CHILD]
    lines += unmet(snapshot, lines)
    exports: list[Export | ClusterExport] = [*snapshot.every(Export), *snapshot.every(ClusterExport)]
    endings = {
        export.ref: Ending.of(export.metadata if export.ref in snapshot.stored else Meta(), export.spec.expires_at)
        for export in exports
        if export.spec.expires_at
    }
    consents = {consent for crossing in (*places.values(), *lines) for consent in crossing.consents}
    metas = [namespace.metadata for namespace in snapshot.every(Namespace)]
    return {
        "time": timestamp(snapshot.now),
        "source": "files" if access.in_files else "cluster",
        "complete": not (report.problems or report.elsewhere or report.not_understood or access.unread),
        "audit": formats.as_json(report),
        "namespaces": [_namespace(snapshot, meta, places.get(meta.name)) for meta in metas],
        "ways": {line.way.name: line.way.plural[0].upper() + line.way.plural[1:] for line in lines},
        "crossings": [_crossing(line, endings, snapshot.now) for line in lines],
        "consents": [_consent(snapshot, consent) for consent in sorted(consents)],
        "access": _access(snapshot, access),
    }


def _namespace(snapshot: MemorySnapshot, meta: Meta, place: Crossing | None) -> Json:
    own = (key for key in sorted(meta.labels) if key not in (NAMESPACE_NAME, PARENT) and not key.endswith(DEPTH_SUFFIX))
    return {
        "name": meta.name,
        "team": snapshot.derive(tenant_of, meta.name),
        "parent": place.source.name if place else "",
        "consents": [consent._asdict() for consent in place.consents] if place else [],
        "labels": [f"{key}={meta.labels[key]}" for key in own],
    }


def _crossing(crossing: Crossing, endings: dict[Ref, Ending], now: datetime) -> Json:
    state = state_of(crossing, [endings[consent] for consent in crossing.consents if consent in endings], now)
    return crossing.as_json() | {
        "from": namespace_of(crossing.source),
        "to": namespace_of(crossing.target),
        "state": state.value,
        "active": crossing.is_active or state is CrossingState.NO_CONSENT,  # an operator follows what is stored
        "outdated": crossing.is_outdated,
        "problem": f"{crossing.outcome.reason}: {crossing.outcome.message}" if crossing.outcome.message else "",
    }


def _consent(snapshot: MemorySnapshot, ref: Ref) -> Json:
    """What a consent does not say is left out. One from a file has no creation time."""
    body = snapshot.raw(ref) or {}
    texts = {key: value_at(body, steps) for key, steps in _CONSENT_FIELDS.items()}
    texts["expires"] = value_at(body, ("status", "expiresAt")) or value_at(body, ("spec", "expiresAt"))
    texts["created"] = value_at(body, ("metadata", "creationTimestamp")) if ref in snapshot.stored else None
    shown: Json = {key: text for key, text in texts.items() if text and isinstance(text, str)}
    export = snapshot.get(Export, *ref[1:]) if ref.resource == Export.resource and ref not in snapshot.invalid else None
    if export and export.spec.resource in ("secrets", "configmaps"):
        shown["keys"] = [f"{key.key} as {key.as_}" if key.as_ else key.key for key in export.spec.keys]
    return {"object": ref._asdict(), "title": str(ref), **shown}


def _access(snapshot: MemorySnapshot, access: SharedSecrets) -> Json:
    shown: Json = msgspec.to_builtins(access.for_page())
    for secret, (ref, readers) in zip(shown["secrets"], access.secrets.items(), strict=True):
        built_in, owner = built_in_among(snapshot, readers), snapshot.derive(tenant_of, ref.namespace)
        for reader, (subject, paths) in zip(secret["subjects"], readers.items(), strict=True):
            teams = _teams_of(snapshot, subject, paths)
            side = "own-team" if owner in teams else "other-team" if teams else "cluster"
            reader |= {"teams": teams, "side": "built-in" if subject in built_in else side}
        secret["subjects"].sort(key=lambda reader: _SIDES.index(reader["side"]))
    return shown


def _teams_of(snapshot: MemorySnapshot, subject: Subject, paths: list[Path]) -> list[str]:
    """A user or a group has no namespace, so it belongs to the teams whose bindings lead it to the value."""
    homes = [subject.home] if subject.home else [path.binding.namespace for path in paths if path.binding]
    of_no_team = ("", *snapshot.settings.excluded_namespaces)
    return sorted({snapshot.derive(tenant_of, home) for home in homes if home not in of_no_team})
