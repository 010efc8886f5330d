"""The little that Hedgerow reads of Argo CD's objects."""

import msgspec

from hedgerow.kube.objects import Json, Object

IN_CLUSTER = "https://kubernetes.default.svc"
APPLICATIONS = "applications.argoproj.io"
PARAMETERS_NAME = "argocd-cmd-params-cm"
APPLICATION_NAMESPACES = "application.namespaces"


class _Lists(msgspec.Struct, gc=False):
    sourceNamespaces: list[str] = []
    destinations: list[Json] = []
    destinationServiceAccounts: list[Json] = []


class AppProject(Object):
    resource = "appprojects.argoproj.io"

    spec: _Lists = msgspec.field(default_factory=_Lists)


class _ParameterData(msgspec.Struct, gc=False):
    namespaces: str = msgspec.field(default="", name=APPLICATION_NAMESPACES)


class Parameters(Object):
    """A cache of one ConfigMap. `resource` is the name of the cache, not of an API resource."""

    resource = f"configmaps/{PARAMETERS_NAME}"

    data: _ParameterData = msgspec.field(default_factory=_ParameterData)


class _ClusterData(msgspec.Struct, gc=False):
    namespaces: bytes = b""  # the credentials beside it are never decoded


class ArgoClusterSecret(Object):
    resource = "secrets/argocd-cluster"

    data: _ClusterData = msgspec.field(default_factory=_ClusterData)
