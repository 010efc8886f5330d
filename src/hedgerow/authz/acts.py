"""What writing an object brings about. A kind says what it does; `effects` says which right each of those takes.

A consent to copies does the same whoever takes it up, now or later. So its effects are those of its own side of the
crossing, and cost nothing for each receiver.
"""

from collections.abc import Iterator
from functools import singledispatch
from typing import Any

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.argocd_types import AppProject
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.install import Approval, ScopedInstall
from hedgerow.api.kind import Kind
from hedgerow.api.labels import MAY_APPROVE, VERB_ONLY
from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.api.presets import proxy_resources
from hedgerow.api.references import FIELDS, NAMESPACES
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES, GlobalBundle, NamespacedBundle
from hedgerow.api.uses import EVERY, EXTERNAL_IPS, HOSTNAMES, INGRESSES
from hedgerow.authz.closures import reopened_by_export, reopened_by_import
from hedgerow.authz.effects import APPROVE, Deed, Effect, attest_need, creates, edits, gives_away, lifts, reads, uses
from hedgerow.authz.installs import policies_for
from hedgerow.authz.rbac import Permission
from hedgerow.authz.review import Denied
from hedgerow.authz.tree_acts import handover_effects, subnamespace_effects
from hedgerow.authz.workloads import workload_effects
from hedgerow.kube.objects import Ref
from hedgerow.model.snapshot import Cluster

SATISFIES_POLICY = lifts("an InstallPolicy's hold", [APPROVE], "give an approval that an InstallPolicy demands")


def effects_of(cluster: Cluster, written: Kind, previous: Kind | None) -> list[Effect]:
    """Besides the write itself. For what a stored object still does, give it as its own `previous`."""
    distinct: dict[object, Effect] = {}
    for effect in brought_about(written, cluster, previous):
        distinct.setdefault((effect.what, *effect.needs[:1]), effect)
    return list(distinct.values())


@singledispatch
def brought_about(written: Kind, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    """Each kind of consent registers here, so that a forgotten one is refused instead of needing nothing."""
    if written.is_consent:
        raise Denied(f"Hedgerow does not know what a {type(written).__name__} brings about. Report this bug.")
    return iter(())


@brought_about.register
def _offer(export: Export, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    spec = export.spec
    source = Ref(spec.resource, export.metadata.namespace, spec.name or "")
    if spec.resource == HOSTNAMES:
        yield creates(Ref(INGRESSES, source.namespace), "lend a host")
        return
    if spec.resource == NAMESPACES:
        yield from gives_away(cluster, source.namespace, f"a reach into all of {source.namespace}")
        return
    if spec.to_descendants and spec.mode == "Copy":
        below = creates(source._replace(name=""), "put them into the namespaces below")
        yield below._replace(what=f"{spec.resource} below {source.namespace}")
    if spec.mode == "Connect":
        yield creates(Ref(NetworkPolicy.resource, source.namespace), "open the way to it")
        if spec.to_descendants:
            yield creates(source._replace(name=""), "give it a name in the namespaces below")
        yield from reopened_by_export(cluster, export)
    yield reads(source, "share it" if spec.name else "share them by selector")


@brought_about.register
def _assignment(offer: ClusterExport, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    """A host or an address is no object, and is given directly by whoever can use it in any namespace."""
    spec = offer.spec
    if spec.resource in (HOSTNAMES, EXTERNAL_IPS):
        yield creates(Ref(INGRESSES if spec.resource == HOSTNAMES else Service.resource), f"assign {spec.resource}")
        return
    if spec.resource == FIELDS:  # what an operator's own files and credentials are worth is not known
        yield lifts("a reference policy's ban", [Permission("*", "*", "*")])
        return
    for name in ("" if name == EVERY else name for name in spec.names):
        if spec.resource == NAMESPACES:
            yield from gives_away(cluster, name, f"a reach into all of {name or 'the cluster'}")
        else:
            yield edits(Ref(spec.resource, "", name), "offer it", "update")


@brought_about.register
def _intake(consent: Import | ClusterImport, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    if consent.spec.mode:  # it asks, and brings nothing in
        return
    copies = Ref(consent.spec.resource, consent.metadata.namespace)
    yield reads(copies, "import them", "get")
    # A stand-in is inert, and is meant for those who may not create the real thing.
    if copies.resource not in proxy_resources(cluster.settings):
        yield creates(copies, "import them")
    if copies.resource == Service.resource and cluster.settings.network.enabled:
        yield creates(Ref(NetworkPolicy.resource, copies.namespace), "open the way to them")
        yield from reopened_by_import(cluster, consent) if isinstance(consent, Import) else ()
    yield from workload_effects(consent)


@brought_about.register
def _publication(bundle: GlobalBundle | NamespacedBundle, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    home, to = bundle.metadata.namespace or cluster.settings.trust.namespace, "publish this bundle"
    for source in bundle.spec.sources:
        if source.objects:
            resource, chosen = source.objects
            yield reads(Ref(resource, home, chosen.name or ""), to)
        elif source.trust_manager_bundle:
            yield reads(Ref("configmaps", home, source.trust_manager_bundle), to)
    for resource in bundle.spec.target.objects if bundle.spec.target else ():
        yield creates(Ref(resource, bundle.metadata.namespace), to)
    if isinstance(bundle, NamespacedBundle):
        yield from workload_effects(bundle)
        return
    for selected in filter(None, (source.cluster_trust_bundle for source in bundle.spec.sources)):
        yield reads(Ref(CLUSTER_TRUST_BUNDLES, "", selected.name or ""), to)
    target = bundle.spec.target and bundle.spec.target.cluster_trust_bundle
    if target:
        yield creates(Ref(CLUSTER_TRUST_BUNDLES), to)
    if target and target.signer_name:
        yield Effect(Deed.WRITES, f"as the signer {target.signer_name}", to, [attest_need(target.signer_name)])


@brought_about.register
def _listing(project: ArgoProject, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    yield edits(project.ref._replace(resource=AppProject.resource), "manage its lists", "update")


@brought_about.register
def _installation(install: ScopedInstall, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    yield uses(install.metadata.namespace, install.spec.service_account_name)
    for source in install.spec.values_from:
        yield reads(source.place(install.metadata.namespace)[0], "read its values")


@brought_about.register
def _signature(approval: Approval, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    """It does what admission stamped its author as able to: answer for the account, satisfy a policy, or both."""
    home, stamp = approval.metadata.namespace, approval.metadata.annotations.get(MAY_APPROVE)
    if approval.spec.decision == "Deny":
        return
    install = cluster.get(ScopedInstall, home, approval.spec.install)
    if install and stamp != VERB_ONLY:
        yield uses(home, install.spec.service_account_name)
    is_demanded = any(policy.approval != "Automatic" for _, policy in policies_for(cluster, home))
    if stamp == VERB_ONLY or (stamp == "true" and is_demanded):
        yield SATISFIES_POLICY


@brought_about.register
def _move(handover: Handover, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    return handover_effects(cluster, handover)


@brought_about.register
def _place(subns: SubNamespace, cluster: Cluster, previous: Any) -> Iterator[Effect]:
    return subnamespace_effects(cluster, subns, previous)
