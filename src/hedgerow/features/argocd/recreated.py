"""Keeps a recreated namespace from getting the access that a spec gave to the deleted one."""

from collections.abc import Mapping

import msgspec

from hedgerow.api.argocd import ArgoProjectSpec
from hedgerow.api.kind import Reason
from hedgerow.api.labels import ARGOCD_DELETED, DEPTH_SUFFIX, PARENT
from hedgerow.kube.objects import Meta, Namespace
from hedgerow.model.desired import fingerprint
from hedgerow.model.hierarchy import ancestry, living
from hedgerow.model.problem import Problem
from hedgerow.model.snapshot import Snapshot


class DeletedNamespaces(msgspec.Struct):
    """Named namespaces that were deleted, each with the parent it had. An edit of the spec forgets them."""

    spec: str
    parents: dict[str, str]

    def encode(self) -> str | None:
        return msgspec.json.encode(self, order="sorted").decode() if self.parents else None


def deleted_namespaces(view: Snapshot, spec: ArgoProjectSpec, project: Meta | None) -> DeletedNamespaces:
    deleted = DeletedNamespaces(fingerprint(spec), {})
    if project and ARGOCD_DELETED in project.annotations:
        try:
            stored = msgspec.json.decode(project.annotations[ARGOCD_DELETED], type=DeletedNamespaces)
        except msgspec.DecodeError:
            message = (
                f"The AppProject's annotation {ARGOCD_DELETED} cannot be decoded, so its lists are left as they are."
            )
            raise Problem(Reason.UNDECODABLE, f"{message} Restore the annotation, or remove it.") from None
        deleted = stored if stored.spec == deleted.spec else deleted
    for chosen in filter(None, (spec.source_namespaces, *(each.namespaces for each in spec.destinations or ()))):
        keys = chosen.selector.required_keys if chosen.selector else ()
        tops = (key.removesuffix(DEPTH_SUFFIX) for key in keys if key.endswith(DEPTH_SUFFIX))
        for name in (*chosen.names, *chosen.subtree_of, *tops):
            found = view.get(Namespace, "", name)
            if found and found.metadata.deletion_timestamp:
                deleted.parents.setdefault(name, found.metadata.labels.get(PARENT, ""))
    return deleted


def recreated_above(view: Snapshot, here: Meta, parents: Mapping[str, str]) -> str | None:
    """The nearest of `here` and its ancestors that was recreated under a different parent."""
    for name in (here.name, *ancestry(view, here).names) if parents else ():
        found = living(view, name) if name in parents else None
        if found and found.labels.get(PARENT) != parents[name]:
            return name
    return None
