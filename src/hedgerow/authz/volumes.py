"""Whether a claim may name or select a volume: only if that was last bound in its own tree, or never."""

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.api.network import LabelSelector
from hedgerow.api.uses import VOLUMES
from hedgerow.authz.allow import ALLOW
from hedgerow.authz.cluster_exports import may_use_object
from hedgerow.kube.changes import Create, Delete, Patch
from hedgerow.kube.objects import Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import living, tenant_of
from hedgerow.model.holders import Holding, holding_of, tree_of
from hedgerow.model.matching import LabelMatch
from hedgerow.model.snapshot import Cluster
from hedgerow.model.uses import Use
from hedgerow.model.volumes import LastBinding, Volume, recorded_binding, volume_lease

_FIX = "To hand it over, a cluster admin sets its claimRef to this claim's namespace and name, with no uid."


def may_claim(cluster: Cluster, namespace: str, use: Use) -> Decision:
    if not use.selector:
        named = cluster.get(Volume, "", use.name)
        is_refused = named is not None and _is_anothers(cluster, namespace, named)
        return (
            deny(f"The volume {use.name} was last bound in another tree.", _FIX, Reason.NOT_EXPORTED)
            if is_refused
            else ALLOW
        )
    try:
        wanted = LabelMatch.of(msgspec.json.decode(use.selector, type=LabelSelector))
    except msgspec.ValidationError as error:
        return deny(f"It is no label selector: {error}.", "See `kubectl explain pvc.spec.selector`.")
    matching = [volume for volume in cluster.all(Volume) if wanted.matches(volume.metadata.labels)]
    foreign = [volume for volume in matching if _is_anothers(cluster, namespace, volume)]
    # Teams may draw on one pool of volumes, of which others have some in use.
    if foreign and (len(foreign) == len(matching) or not all(volume.is_bound for volume in foreign)):
        message = "It selects a volume that was last bound in another tree."
        return deny(message, f"Narrow the selector. {_FIX}", Reason.NOT_EXPORTED)
    return ALLOW


def _is_anothers(cluster: Cluster, namespace: str, volume: Volume) -> bool:
    here, name = living(cluster, namespace), volume.metadata.name
    if here is None or may_use_object(cluster, namespace, Ref(VOLUMES, "", name)).allowed:
        return False
    last = recorded_binding(cluster, name)
    if last is None or (volume.claimed_in and volume.claim_uid != last.claim_uid):
        return volume.claimed_in != "" and tenant_of(cluster, volume.claimed_in) != tenant_of(cluster, namespace)
    present = holding_of(cluster, last.namespace)
    tree = present.tree if present and present.continues(last.holding) else last.holding.tree
    return tree != tree_of(cluster, here)


def change_of_binding(cluster: Cluster, name: str) -> tuple[Create | Patch | Delete, Decision] | None:
    """A volume that goes with its claim needs no Lease."""
    ref, volume, last = volume_lease(cluster, name), cluster.get(Volume, "", name), recorded_binding(cluster, name)
    lease = cluster.meta(ref)
    if volume is None:
        return (Delete(ref, lease), ALLOW) if lease else None
    if not (volume.claim_uid and (lease or volume.outlives_claim)):
        return None
    present = holding_of(cluster, volume.claimed_in)
    if last and last.claim_uid == volume.claim_uid and not (present and volume.is_bound):
        return None
    due = LastBinding(volume.claimed_in, volume.claim_uid, present or Holding(""))
    body = {"metadata": {"annotations": due.annotations(name)}}
    return None if due == last else (Patch(ref, body, lease) if lease else Create(ref, body), ALLOW)
