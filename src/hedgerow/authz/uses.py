"""Whether a namespace may use what does not belong to it, and how the API server is told."""

from collections.abc import Mapping

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.labels import USABLE_HOSTS, USABLE_OBJECTS
from hedgerow.api.sharing import Export
from hedgerow.api.uses import HOSTNAMES, SERVICES, VOLUMES
from hedgerow.authz.allow import ALLOW, all_of
from hedgerow.authz.cluster_exports import is_exempt, listed_in, may_use_object, object_grants
from hedgerow.authz.exports import Route, export_states, exports_for, reaches
from hedgerow.authz.hostnames import host_grants, may_use_host
from hedgerow.authz.rbac import Permission
from hedgerow.authz.volumes import may_claim
from hedgerow.kube.changes import Patch
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import living, tenant_of
from hedgerow.model.hostnames import is_covered, service_named
from hedgerow.model.snapshot import Cluster
from hedgerow.model.uses import DEFAULTED, Use

# Whoever holds this is no tenant, and passes the guards that come with the tree.
MAY_OFFER = Permission.on("create", Ref(ClusterExport.resource))
MOST_LISTED, _LONGEST_LIST = 2000, 96 << 10  # of each annotation; all of a namespace's together may have 256 KiB


def may_use(cluster: Cluster, namespace: str, use: Use) -> Decision:
    if is_exempt(cluster, namespace):
        return ALLOW
    if use.resource == HOSTNAMES:
        return may_use_host(cluster, namespace, use)
    if use.resource == SERVICES:
        return _may_alias(cluster, namespace, use.name)
    return (
        may_claim(cluster, namespace, use)
        if use.resource == VOLUMES
        else may_use_object(cluster, namespace, use.target)
    )


def aliased(cluster: Cluster, external_name: str) -> Ref | None:
    """A proxy in the cluster resolves SERVICE.NAMESPACE too, by its search path."""
    name = external_name.lower()
    is_short = name.count(".") == 1 and living(cluster, name.partition(".")[2])
    return service_named(f"{name}.svc" if is_short else name.removesuffix("."), cluster.settings.network.cluster_domain)


def _may_alias(cluster: Cluster, namespace: str, external_name: str) -> Decision:
    """The same words whether the namespace, the Service or only the consent is missing."""
    service, here = aliased(cluster, external_name), living(cluster, namespace)
    if service is None or tenant_of(cluster, service.namespace) == tenant_of(cluster, namespace):
        return ALLOW
    is_known = cluster.has(Export.resource)
    for export, state in exports_for(cluster, here, export_states, service.namespace) if here and is_known else ():
        spec = state.spec
        if here and spec and (spec.resource, spec.name) == (SERVICES, service.name):
            route = Route.REFERENCE if spec.mode == "Reference" else Route.IMPORT
            decision = reaches(cluster, export, state, here, route, "Connect")
            if decision.allowed:
                return decision
    share = f"hedgerow share service/{service.name} -n {service.namespace} --to {namespace}"
    fix = f"Ask its owner for one: `{share}`" + ("." if cluster.settings.network.enabled else ", with network.enabled.")
    return deny(
        f"{external_name} is outside this tree, and no Export of that Service includes {namespace}.",
        fix,
        Reason.NOT_EXPORTED,
    )


def is_listed(cluster: Cluster, here: Meta, hosts: set[str], use: Use) -> bool:
    """Whether the admission policy admits it by the namespace alone. `hosts` is what that lists."""
    service = service_named(use.name, cluster.settings.network.cluster_domain)
    is_admitted = service.namespace == here.name if service else is_covered(use.name, use.path, hosts)
    return use.resource == HOSTNAMES and is_admitted


def listing(cluster: Cluster, namespace: str) -> dict[str, dict[str, Decision]]:
    """By annotation: what it is to list. Call it through `derive`."""
    grants = host_grants(cluster, namespace) if cluster.settings.hostnames.enabled else {}
    hosts = {entry: decision for entry, decision in grants.items() if decision.allowed}
    return {USABLE_HOSTS: _fitting(hosts), USABLE_OBJECTS: _fitting(object_grants(cluster, namespace))}


def _fitting(grants: Mapping[str, Decision]) -> dict[str, Decision]:
    fitting: dict[str, Decision] = {}
    length = 0
    for entry, decision in grants.items():
        length += len(entry) + 1
        if length > _LONGEST_LIST or len(fitting) == MOST_LISTED:
            break
        fitting[entry] = decision
    return fitting


def change_of_listing(cluster: Cluster, namespace: str) -> tuple[Patch, Decision] | None:
    """Only what it adds has to be confirmed."""
    here = living(cluster, namespace)
    if here is None or is_exempt(cluster, namespace):
        return None
    # Until it is there, the policy goes by the default classes of when the chart was installed.
    is_awaited = {USABLE_OBJECTS: not DEFAULTED.keys().isdisjoint(cluster.settings.cluster_resources)}
    changes: dict[str, str | None] = {}
    added: list[Decision] = []
    for annotation, grants in listing(cluster, namespace).items():
        text = " ".join(sorted(grants)) if grants or is_awaited.get(annotation) else None
        if text != here.annotations.get(annotation):
            changes[annotation] = text
            added += (grants[entry] for entry in grants.keys() - listed_in(here, annotation))
    patch = Patch(Ref(Namespace.resource, "", namespace), {"metadata": {"annotations": changes}}, Meta(uid=here.uid))
    return (patch, all_of(added)) if changes else None
