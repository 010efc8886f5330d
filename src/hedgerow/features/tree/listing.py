"""Answers a NamespaceReview: which namespaces the caller may get, and no other."""

from functools import partial
from typing import Literal

import msgspec

from hedgerow.api.quota import TreeQuota
from hedgerow.api.tree import MOST_OWN_NAMESPACES, NamespaceReview, OwnNamespace, SubNamespace
from hedgerow.authz.access import UserInfo
from hedgerow.authz.lifetimes import expiry_of
from hedgerow.authz.rbac import namespaces_with
from hedgerow.authz.review import Review
from hedgerow.kube.objects import Json, Meta, Namespace, ResourceQuota, timestamp
from hedgerow.kube.rbac import MODELS
from hedgerow.model.budgets import QUOTA_NAME
from hedgerow.model.hierarchy import ancestry, hierarchy_state
from hedgerow.model.ledger import budgets_of
from hedgerow.model.snapshot import Cluster

_Plural = Literal["subnamespaces", "treequotas"]
_LISTED: dict[_Plural, str] = {"subnamespaces": SubNamespace.resource, "treequotas": TreeQuota.resource}


async def answer_review(asked: NamespaceReview, review: Review) -> Json:
    await review.until_current(*filter(review.cluster.has, _LISTED.values()), *(model.resource for model in MODELS))
    own = await review.cluster.in_thread(partial(own_namespaces, review.author.user, asked.spec.subtree_of))
    listed = msgspec.to_builtins(own[:MOST_OWN_NAMESPACES])
    return {"status": {"namespaces": listed, "incomplete": len(own) > MOST_OWN_NAMESPACES}}


def own_namespaces(user: UserInfo, top: str | None, cluster: Cluster) -> list[OwnNamespace]:
    where = partial(namespaces_with, cluster, user.username, user.groups)
    names, sees_quotas = where("get", Namespace.resource), where("list", ResourceQuota.resource)
    listable = {plural: where("list", resource) for plural, resource in _LISTED.items()}
    found = (
        cluster.all(Namespace) if "" in names else filter(None, (cluster.get(Namespace, "", each) for each in names))
    )
    return [
        _described(cluster, each, names, listable, with_use=not sees_quotas.isdisjoint(("", each.name)))
        for each in sorted((each.metadata for each in found), key=lambda each: each.name)
        if top is None or top in (each.name, *ancestry(cluster, each).names)
    ]


def _described(
    cluster: Cluster, here: Meta, visible: set[str], listable: dict[_Plural, set[str]], with_use: bool
) -> OwnNamespace:
    parent = next(iter(ancestry(cluster, here).names), "")
    subns, state = cluster.get(SubNamespace, parent, here.name) if parent else None, hierarchy_state(here)
    expiry = expiry_of(subns) if subns and state.deletes and subns.metadata.uid == state.subnamespace_uid else None
    quota = cluster.get(ResourceQuota, here.name, QUOTA_NAME) if with_use and cluster.settings.tree.quotas else None
    limited = {key for each in budgets_of(quota) for key in each.hard}
    used = {key: value for key, value in quota.status.used.items() if key in limited} if quota else {}
    shown = "" if visible.isdisjoint(("", parent)) else parent
    without = tuple(
        plural
        for plural, resource in _LISTED.items()
        if not listable[plural].isdisjoint(("", here.name))
        and not (cluster.has(resource) and cluster.metas(resource, here.name))
    )
    expires_at = timestamp(expiry) if expiry else ""
    return OwnNamespace(here.name, shown, expires_at, bool(here.deletion_timestamp), used, without)
