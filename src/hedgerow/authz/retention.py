"""Which objects an install may not delete, which hold data, and which it may take over."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from hedgerow.api.fields import seconds_of
from hedgerow.api.install import ScopedInstall, ScopedInstallSpec
from hedgerow.api.labels import (
    DEPLOYED_FOR,
    DEPLOYED_WITH,
    GROUP,
    HELM_RELEASE_NAME,
    HELM_RELEASE_NAMESPACE,
    INSTALL,
    MANAGED,
)
from hedgerow.api.paths import steps_of, value_at
from hedgerow.api.tree import SubNamespace, SubNamespaceSpec
from hedgerow.authz.installs import Policies
from hedgerow.authz.rbac import BoundRule, on, uncovered
from hedgerow.kube.objects import CRDS, Json, Meta, Namespace, Ref
from hedgerow.kube.rbac import ClusterRole, Role
from hedgerow.model.inventory import Inventory
from hedgerow.model.snapshot import Cluster

# What goes with an object of each resource.
DATA = {
    CRDS: "and with it every stored object of that kind",
    Namespace.resource: "and with it everything in that namespace",
    SubNamespace.resource: "and with it that namespace and everything in it",
    ScopedInstall.resource: "and with it all that it installed",
    "persistentvolumeclaims": "and with it perhaps the data on its volume",
    "persistentvolumes": "and with it perhaps its data",
    "statefulsets.apps": "and with it its volume claims",
    "volumesnapshots.snapshot.storage.k8s.io": "and with it perhaps the snapshot",
    "volumesnapshotcontents.snapshot.storage.k8s.io": "and with it perhaps the snapshot",
}
_RECLAIMED_BY = {
    "persistentvolumes": "persistentVolumeReclaimPolicy",
    "volumesnapshotcontents.snapshot.storage.k8s.io": "deletionPolicy",
}
_WHEN_SCALED = steps_of("persistentVolumeClaimRetentionPolicy.whenScaled")


def takes_data(ref: Ref, live: Json) -> bool:
    """Whether deleting it would destroy data."""
    if ref.resource == "statefulsets.apps":
        return bool(value_at(live, steps_of("spec.persistentVolumeClaimRetentionPolicy.whenDeleted")) == "Delete")
    is_kept = ref.resource.endswith(GROUP) and value_at(live, ("spec", "deletionPolicy")) == "Keep"
    return ref.resource in DATA and not (is_kept or live["metadata"].get("deletionTimestamp"))


def dooms_data(ref: Ref, live: Json, wanted: Json) -> bool:
    """Whether changing it so would have a controller destroy data, or do that sooner."""
    old, new = live.get("spec") or {}, wanted.get("spec") or {}
    owners = wanted["metadata"].get("ownerReferences") or ()
    if any(owner not in live["metadata"].get("ownerReferences", ()) for owner in owners) and takes_data(ref, live):
        return True
    try:
        if ref.resource == SubNamespace.resource:
            return ends_sooner(*(msgspec.convert(each, SubNamespaceSpec) for each in (old, new)))
        if ref.resource == "statefulsets.apps" and value_at(new, _WHEN_SCALED) == "Delete":
            return bool(new.get("replicas") is not None and new["replicas"] < old["replicas"])
    except (msgspec.ValidationError, TypeError):
        return True
    return ref.resource in _RECLAIMED_BY and new.get(field := _RECLAIMED_BY[ref.resource]) == "Delete" != old.get(field)


def ends_sooner(old: SubNamespaceSpec, new: SubNamespaceSpec) -> bool:
    if new.deletion_policy == "Keep" or not (new.expires_at or new.ttl):
        return False
    return bool(
        new.deletion_policy != old.deletion_policy
        or new.cascade > old.cascade
        or (new.expires_at and not (old.expires_at and old.expires_at <= new.expires_at))
        or (new.ttl and not (old.ttl and seconds_of(old.ttl) <= seconds_of(new.ttl)))
    )


def deletes_its_objects(install: ScopedInstall) -> bool:
    """`kubectl delete --cascade=orphan` sets that finalizer."""
    return install.spec.deletion_policy == "Delete" and "orphan" not in install.metadata.finalizers


class Retention(NamedTuple):
    resources: Collection[str]
    objects: Collection[Ref]

    @classmethod
    def of(cls, spec: ScopedInstallSpec, policies: Policies, inventory: Inventory) -> "Retention":
        resources = {*spec.retain, *(each for _, policy in policies for each in policy.retain)}
        kept = set(inventory.kept)
        return cls(resources, kept | holders_of(kept, inventory.hashes))

    def keeps(self, ref: Ref) -> bool:
        """Deleting a namespace or a CRD would delete what is retained in it."""
        holds_some = (
            bool(self.resources)
            if ref.resource in (Namespace.resource, SubNamespace.resource)
            else ref.resource == CRDS and ref.name in self.resources
        )
        return holds_some or ref.resource in self.resources or ref in self.objects


def holders_of(refs: Collection[Ref], among: Collection[Ref]) -> set[Ref]:
    """The namespaces and CRDs whose deletion would delete them, and the SubNamespaces `among` those that would."""
    holders, homes = {Ref(CRDS, "", ref.resource) for ref in refs}, {ref.namespace for ref in refs}
    while above := {each for each in among if each.resource == SubNamespace.resource and each.name in homes} - holders:
        holders |= above
        homes |= {each.namespace for each in above}
    return holders | {Ref(Namespace.resource, "", home) for home in homes}


def is_owned(live: Json, install: Ref) -> bool:
    return bool(live["metadata"].get("annotations", {}).get(INSTALL) == install.path)


def release_name(install: Ref, spec_name: str) -> str:
    return spec_name or install.name[:53].rstrip("-.")


def may_manage(live: Json, install: ScopedInstall) -> bool:
    """`adopt` takes nothing from another install, another Helm release or a controller."""
    if is_owned(live, install.ref):
        return True
    meta, ours = live["metadata"], (release_name(install.ref, install.spec.release_name), install.ref.namespace)
    notes = meta.get("annotations", {})
    is_controlled = MANAGED in meta.get("labels", ()) or any(
        reference.get("controller") for reference in meta.get("ownerReferences", ())
    )
    release = notes.get(HELM_RELEASE_NAME), notes.get(HELM_RELEASE_NAMESPACE)
    return install.spec.adopt and not is_controlled and INSTALL not in notes and release in (ours, (None, None))


def is_deployed_for(meta: Meta, install: Ref) -> bool:
    return meta.annotations.get(DEPLOYED_FOR) == install.path


def deployed_with(account: Meta) -> list[Ref]:
    """What `deploy` made beside that account. The namespace's editors can change the list, so it gives no right."""
    try:
        return msgspec.json.decode(account.annotations.get(DEPLOYED_WITH, "[]"), type=list[Ref])
    except msgspec.DecodeError:
        return []


def going_with(cluster: Cluster, install: ScopedInstall, rules: Sequence[BoundRule]) -> list[Ref]:
    """What the account that `deploy` made deletes once its install has gone: its role in each other place, and itself.

    Each owns the rest of what `deploy` made there. An owner reference to the install would not do: none can leave the
    namespace, and a foreground deletion would take the account before it had uninstalled anything.
    """
    home = install.ref.namespace
    account = Ref("serviceaccounts", home, install.spec.service_account_name)
    meta = cluster.meta(account)
    users = [other for other in cluster.all(ScopedInstall, home) if other.spec.service_account_name == account.name]
    is_shared = any(other.ref != install.ref for other in users)
    if meta is None or not is_deployed_for(meta, install.ref) or is_shared or "orphan" in install.metadata.finalizers:
        return []
    roles = [ref for ref in deployed_with(meta) if ref.resource in (Role.resource, ClusterRole.resource)]
    wanted = [*(role for role in roles if role.namespace != home), account]
    return [ref for ref in wanted if not uncovered(on(ref, "delete"), rules)]
