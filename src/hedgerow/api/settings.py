"""The operator's settings. The chart passes its values of the same names on as one JSON file."""

from typing import Annotated

from msgspec import Meta

from hedgerow.api.fields import LabelKey, Model, NamespaceName, ResourceName, UserName, doc

# An admission policy can afford 28 authorizer checks, and each protected label takes one.
MOST_PROTECTED_LABELS = 24

_NEVER_SHARED = r"(^|\.)(rbac\.authorization\.k8s\.io|hedgerow\.dev)$|^namespaces$"
SharedResource = Annotated[ResourceName, Meta(extra_json_schema={"not": {"pattern": _NEVER_SHARED}})]


class Deputy(Model, frozen=True):
    user: Annotated[UserName, doc("Its user name, as in system:serviceaccount:NAMESPACE:NAME.")]
    labels: Annotated[
        tuple[LabelKey, ...], doc("Protected labels that it may set all the same.", MOST_PROTECTED_LABELS)
    ] = ()


class Sharing(Model, frozen=True):
    enabled: Annotated[bool, doc("Serve Export, Import and ClusterImport.")] = False
    resources: Annotated[
        tuple[SharedResource, ...], doc("Namespaced resources that may be shared; no RBAC or Hedgerow kind.", 32)
    ] = ("secrets", "configmaps")


class Settings(Model, frozen=True):
    excluded_namespaces: Annotated[
        tuple[NamespaceName, ...], doc("Namespaces that take no part, besides Hedgerow's own.", 1000)
    ] = ("kube-system", "kube-public", "kube-node-lease")
    protected_labels: Annotated[
        tuple[LabelKey, ...], doc("Namespace label keys that need the label verb.", MOST_PROTECTED_LABELS)
    ] = ()
    deputies: Annotated[tuple[Deputy, ...], doc("GitOps controllers that write for tenants.", 32)] = ()
    restorers: Annotated[tuple[UserName, ...], doc("Users that may write Hedgerow's labels and copies.", 32)] = ()
    observe_only: Annotated[bool, doc("Plan and report, write only status; admission policies warn.")] = False
    sharing: Annotated[Sharing, doc("Copies between namespaces that both agreed.")] = Sharing()

    def is_deputy(self, user: str) -> bool:
        return any(deputy.user == user for deputy in self.deputies)
