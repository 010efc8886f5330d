"""What is offered to a namespace, and whether it has taken that up. It learns nothing of the other receivers."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.exchange import Offer
from hedgerow.api.kind import Reason
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.sharing import ClusterImport, Export, ExportSpec, Import
from hedgerow.authz.cluster_exports import offer_reaches
from hedgerow.authz.exports import Route, export_reaches, import_accepts, import_state
from hedgerow.authz.namespaces import candidates
from hedgerow.kube.objects import Meta, Ref, timestamp
from hedgerow.model.decision import Decision
from hedgerow.model.snapshot import Cluster


def stands(decision: Decision) -> bool:
    """Any other Unknown leaves it open whether the owner meant this namespace, which is then told nothing."""
    return decision.allowed or decision.reason is Reason.FROZEN


def route_to(cluster: Cluster, export: Ref, spec: ExportSpec, here: Meta) -> tuple[Route, Decision] | None:
    """By descent if it can, as that takes no Import."""
    for route in (Route.REFERENCE,) if spec.mode == "Reference" else (Route.DESCENT, Route.IMPORT):
        decision = export_reaches(cluster, export, here, route, spec.mode)
        if stands(decision) and here.name != export.namespace:
            return route, decision
    return None


def importing_from(consent: Import | ClusterImport) -> str:
    return f"{consent.metadata.namespace}/{consent.spec.from_}"


def acceptance_of(cluster: Cluster, export: Ref, resource: str, here: Meta) -> Meta | None:
    """The oldest Import in `here`, or else ClusterImport, that takes up that Export."""
    kinds: tuple[tuple[Any, str], ...] = ((Import, here.name), (ClusterImport, ""))
    for kind, place in kinds:
        found = cluster.find(kind, importing_from, f"{place}/{export.namespace}") if cluster.has(kind.resource) else ()
        for consent in sorted(found, key=lambda consent: consent.metadata.creation_timestamp or ""):
            meta: Meta = consent.metadata
            is_for_it = consent.spec.resource == resource and consent.spec.export in (None, export.name)
            if (
                is_for_it
                and not import_accepts(cluster, cluster.derive(import_state, kind, place, meta.name), here).denied
            ):
                return meta
    return None


def offers_to(cluster: Cluster, mine: Mapping[str, Meta]) -> Iterator[Offer]:
    for export in _decodable(cluster, Export):
        for here in _among(cluster, mine, export.namespace_sets["spec.to"]):
            if reached := route_to(cluster, export.ref, export.spec, here):
                yield _offer(cluster, export, here, *reached)
    for assignment in _decodable(cluster, ClusterExport) if cluster.has(ClusterExport.resource) else ():
        spec = assignment.spec
        for here in _among(cluster, mine, spec.to):
            if stands(decision := offer_reaches(cluster, assignment, here)):
                yield Offer(
                    namespace=here.name,
                    from_="",
                    export=assignment.metadata.name,
                    resource=spec.resource,
                    names=spec.names,
                    mode="Reference",
                    state="Usable" if decision.allowed else "Frozen",
                    referrers=spec.referrers,
                    expires_at=timestamp(spec.expires_at) if spec.expires_at else "",
                )


def _any(consent: Export | ClusterExport) -> str:
    return "any"


def _decodable(cluster: Cluster, kind: Any) -> Collection[Any]:
    """One that cannot be decoded offers nothing."""
    return cluster.find(kind, _any, "any")


def _among(cluster: Cluster, mine: Mapping[str, Meta], chosen: NamespaceSet) -> Iterable[Meta]:
    """A superset of those of `mine` that are chosen, from whichever side has fewer."""
    if not (chosen.all or chosen.selector or chosen.subtree_of):
        return [mine[name] for name in dict.fromkeys(chosen.names) if name in mine]
    if len(mine) == 1:
        return mine.values()
    return {here.name: here for here in candidates(cluster, chosen) if here.name in mine}.values()


def _offer(cluster: Cluster, export: Export, here: Meta, route: Route, decision: Decision) -> Offer:
    spec = export.spec
    state: Any = "Frozen" if not decision.allowed else "Usable" if route is Route.REFERENCE else "Accepted"
    if state == "Accepted" and route is Route.IMPORT and not acceptance_of(cluster, export.ref, spec.resource, here):
        state = "Offered"
    return Offer(
        namespace=here.name,
        from_=export.metadata.namespace,
        export=export.metadata.name,
        resource=spec.resource,
        names=(spec.name,) if spec.name else (),
        mode=spec.mode,
        state=state,
        keys=tuple(key.target for key in spec.keys),
        ports=spec.ports,
        paths=spec.paths,
        referrers=spec.referrers,
        expires_at=timestamp(spec.expires_at) if spec.expires_at else "",
        description=spec.description,
        contact=spec.contact,
    )
