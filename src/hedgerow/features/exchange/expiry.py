"""Both sides see when a consent ends, and are warned before it does."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import EXPIRING, Condition, Kind, Status
from hedgerow.api.sharing import ClusterImport, Export, ExportSpec, Import, ImportStatus
from hedgerow.authz.exports import Route, export_states, import_accepts, import_state
from hedgerow.authz.namespaces import candidates
from hedgerow.features.exchange.offers import route_to
from hedgerow.features.exchange.requests import answers_to, asked_of
from hedgerow.kube.objects import Meta, Ref, timestamp
from hedgerow.model.hierarchy import living
from hedgerow.model.snapshot import Cluster, Snapshot

_EARLIEST_WARNING = timedelta(days=7)


class Ending(NamedTuple):
    at: datetime
    warned_from: datetime

    @classmethod
    def of(cls, consent: Meta, at: datetime) -> "Ending":
        """A consent for a day would otherwise be expiring all its life. One of unknown age counts as old."""
        life = at - datetime.fromisoformat(consent.creation_timestamp) if consent.creation_timestamp else timedelta.max
        return cls(at, at - max(min(life / 4, _EARLIEST_WARNING), timedelta()))


def with_expiry(view: Snapshot, consent: Kind, status: Status) -> Status:
    if isinstance(consent, Export | ClusterExport) and consent.spec.expires_at:
        ending = Ending.of(consent.metadata, consent.spec.expires_at)
        message = f"It expires at {timestamp(ending.at)}. To keep it, change spec.expiresAt."
    elif isinstance(consent, Import | ClusterImport) and isinstance(status, ImportStatus):
        first = min(_endings_for(view, consent), default=None)
        if first is None:
            return status
        ending, export = first
        status = replace(status, expires_at=timestamp(ending.at))
        message = f"Export {export.path} expires at {timestamp(ending.at)}. To keep what it gives, ask its owner."
    else:
        return status
    if view.passed(ending.at) or not view.passed(ending.warned_from):
        return status
    warning = Condition(type=EXPIRING, status="True", reason="ExpiresSoon", message=message)
    return replace(status, conditions=(*status.conditions, warning))


def _endings_for(view: Snapshot, consent: Import | ClusterImport) -> list[tuple[Ending, Ref]]:
    spec = consent.spec
    owner = asked_of(view, spec)
    endings = view.derive(_endings_in, owner) if owner else {}
    if endings and isinstance(consent, Import) and spec.mode:
        return [(endings[ref][0], ref) for ref in answers_to(view, consent) if ref in endings]
    return [
        (ending, ref)
        for ref, (ending, offered) in endings.items()
        if offered.mode != "Reference" and offered.resource == spec.resource and spec.export in (None, ref.name)
        if any(route_to(view, ref, offered, here) for here in _receivers(view, consent, offered))
    ]


def _receivers(view: Snapshot, consent: Import | ClusterImport, offered: ExportSpec) -> Iterable[Meta]:
    """The namespaces that it accepts for. Of a ClusterImport's, only those that the offer may include."""
    if isinstance(consent, Import):
        return filter(None, [living(view, consent.metadata.namespace)])
    state = import_state(view, ClusterImport, "", consent.metadata.name)
    return (here for here in candidates(view, offered.to) if not import_accepts(view, state, here).denied)


def _endings_in(cluster: Cluster, namespace: str) -> dict[Ref, tuple[Ending, ExportSpec]]:
    """Call it through `derive`, so that no Import depends on an Export that does not expire."""
    return {
        ref: (Ending.of(cluster.meta(ref) or Meta(), spec.expires_at), spec)
        for ref, (spec, in_force) in cluster.derive(export_states, namespace).items()
        if spec and spec.expires_at and not in_force.denied
    }


def without_import(cluster: Cluster, export: Export) -> list[str]:
    """The namespaces that it names, and that have it with no Import which could warn them."""
    to = export.spec.to
    named = filter(None, (living(cluster, name) for name in dict.fromkeys((*to.names, *to.subtree_of))))
    routes = ((here.name, route_to(cluster, export.ref, export.spec, here)) for here in named)
    return [name for name, reached in routes if reached and reached[0] is not Route.IMPORT]
