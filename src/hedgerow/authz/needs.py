"""What each kind of consent needs its author to hold."""

from collections.abc import Iterator
from functools import singledispatch

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.install import Approval, ScopedInstall
from hedgerow.api.kind import Kind
from hedgerow.api.labels import MAY_APPROVE
from hedgerow.api.presets import proxy_resources
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES, GlobalBundle, NamespacedBundle
from hedgerow.authz.access import attest_need, label_need
from hedgerow.authz.installs import policies_for
from hedgerow.authz.rbac import Permission, on
from hedgerow.authz.review import Denied
from hedgerow.authz.workloads import workload_needs
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.hierarchy import ancestry, living, outlived
from hedgerow.model.snapshot import Cluster

APPROVE = Permission.on("approve", Ref(ScopedInstall.resource))

Needs = dict[str, list[Permission]]  # by what they are for, which completes "and so may not"


def needs_of(cluster: Cluster, consent: Kind) -> Needs:
    """Besides the right to write the object itself, and the use of its `account_of`."""
    return declared_needs(consent, cluster)


@singledispatch
def declared_needs(consent: Kind, cluster: Cluster) -> Needs:
    """Each kind of consent registers its own, so that a forgotten one is refused instead of needing nothing."""
    if consent.is_consent:
        raise Denied(f"Hedgerow does not know what the author of a {type(consent).__name__} needs. Report this bug.")
    return {}


@declared_needs.register
def _import_needs(consent: Import | ClusterImport, cluster: Cluster) -> Needs:
    """A stand-in is inert, and is meant for those who may not create the real thing."""
    resource = consent.spec.resource
    verbs = ("get",) if resource in proxy_resources(cluster.settings) else ("get", "create")
    return {"import them": on(Ref(resource, consent.metadata.namespace), *verbs)} | workload_needs(consent)


@declared_needs.register
def _subnamespace_needs(subns: SubNamespace, cluster: Cluster) -> Needs:
    keys = (key for key in cluster.settings.protected_labels if key in subns.spec.labels)
    return {"set or remove that protected label": list(map(label_need, keys))}


@declared_needs.register
def _project_needs(project: ArgoProject, cluster: Cluster) -> Needs:
    return {"manage its lists": on(project.ref._replace(resource="appprojects.argoproj.io"), "update")}


@declared_needs.register
def _publishing_needs(bundle: GlobalBundle | NamespacedBundle, cluster: Cluster) -> Needs:
    home = bundle.metadata.namespace or cluster.settings.trust.namespace
    needs = {"publish this bundle": list(dict.fromkeys(_bundle_needs(bundle, home)))}
    return needs | workload_needs(bundle) if isinstance(bundle, NamespacedBundle) else needs


@declared_needs.register
def _install_needs(install: ScopedInstall, cluster: Cluster) -> Needs:
    places = [source.place(install.metadata.namespace)[0] for source in install.spec.values_from]
    return {"read its values": [need for ref in places for need in on(ref, "get")]} if places else {}


@declared_needs.register
def _approval_needs(approval: Approval, cluster: Cluster) -> Needs:
    if approval.spec.decision == "Approve" and _policy_demands(cluster, approval):
        return {"give an approval that an InstallPolicy demands": [APPROVE]}
    return {}


def account_of(cluster: Cluster, consent: Kind) -> str | None:
    """The ServiceAccount of its namespace that the consent puts to use."""
    if isinstance(consent, Approval) and consent.spec.decision == "Approve":
        install = cluster.get(ScopedInstall, consent.metadata.namespace, consent.spec.install)
        return install.spec.service_account_name if install else None
    return consent.spec.service_account_name if isinstance(consent, ScopedInstall) else None


@declared_needs.register
def _export_needs(export: Export, cluster: Cluster) -> Needs:
    spec = export.spec
    source = Ref(spec.resource, export.metadata.namespace, spec.name or "")
    descends = spec.to_descendants and spec.mode == "Copy"
    needs = {"put them into the namespaces below": on(source._replace(name=""), "create")} if descends else {}
    return needs | ({"share it": on(source, "get")} if spec.name else {"share them by selector": on(source, "list")})


@declared_needs.register
def _handover_needs(handover: Handover, cluster: Cluster) -> Needs:
    spec, namespace = handover.spec, living(cluster, handover.spec.namespace)
    needs = {"hand a namespace over": on(Ref(SubNamespace.resource, handover.metadata.namespace), "create")}
    root = living(cluster, (namespace.name, *ancestry(cluster, namespace).names)[-1]) if namespace else None
    if root and outlived(cluster, root):  # nobody is left above it who could agree
        needs["end the limits of a deleted root"] = on(Ref(Namespace.resource), "create")
    # A root has no limits above it, so making one or giving one away takes a right over the Namespace itself.
    if spec.to is None or (namespace and not ancestry(cluster, namespace).names):
        needs["hand over a root" if spec.to else "make it a root"] = on(
            Ref(Namespace.resource, spec.namespace, spec.namespace), "update"
        )
    return needs


def _bundle_needs(bundle: GlobalBundle | NamespacedBundle, home: str) -> Iterator[Permission]:
    for source in bundle.spec.sources:
        if source.objects:
            resource, chosen = source.objects
            yield Permission.on("get" if chosen.name else "list", Ref(resource, home, chosen.name or ""))
        elif name := source.trust_manager_bundle:
            yield Permission.on("get", Ref("configmaps", home, name))
    for resource in bundle.spec.target.objects if bundle.spec.target else ():
        yield Permission.on("create", Ref(resource, bundle.metadata.namespace))
    if isinstance(bundle, GlobalBundle):
        yield from _cluster_trust_bundle_needs(bundle)


def _cluster_trust_bundle_needs(bundle: GlobalBundle) -> Iterator[Permission]:
    for chosen in filter(None, (source.cluster_trust_bundle for source in bundle.spec.sources)):
        yield Permission.on("get" if chosen.name else "list", Ref(CLUSTER_TRUST_BUNDLES, "", chosen.name or ""))
    target = bundle.spec.target and bundle.spec.target.cluster_trust_bundle
    if target:
        yield Permission.on("create", Ref(CLUSTER_TRUST_BUNDLES))
        if target.signer_name:
            yield attest_need(target.signer_name)


def _policy_demands(cluster: Cluster, approval: Approval) -> bool:
    """An Approval that is stamped as holding the verb may satisfy a policy later, whatever the plan says now."""
    install = cluster.get(ScopedInstall, approval.metadata.namespace, approval.spec.install)
    modes = {policy.approval for _, policy in policies_for(cluster, approval.metadata.namespace)}
    claims_verb = approval.metadata.annotations.get(MAY_APPROVE) == "true"
    is_demanded_now = bool(install and install.status.plan and install.status.plan.needs_approve_verb)
    return "Manual" in modes or ("OnEscalation" in modes and claims_verb) or is_demanded_now
