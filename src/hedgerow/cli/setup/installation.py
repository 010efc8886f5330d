"""What is known of a cluster, and of the Hedgerow in it."""

from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hedgerow.api.paths import value_at
from hedgerow.api.settings import Settings
from hedgerow.errors import HedgerowError
from hedgerow.kube.client import Client
from hedgerow.kube.decoding import decoded
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import Json, Ref

NAME = "hedgerow"
OUR_LABEL = {"labelSelector": f"app.kubernetes.io/name={NAME}"}


class Platform(StrEnum):
    AKS = "AKS"
    EKS = "EKS"
    GKE = "GKE"
    OPENSHIFT = "OpenShift"
    RANCHER = "Rancher"


# Words in the server's version, a node's provider ID, or the names of the API groups.
_SIGNS = {
    Platform.AKS: ("azure://",),
    Platform.EKS: ("-eks-", "aws://"),
    Platform.GKE: ("-gke.", "gce://"),
    Platform.OPENSHIFT: (" security.openshift.io/",),
    Platform.RANCHER: (" management.cattle.io/",),
}


class ClusterFacts(NamedTuple):
    version: str
    nodes: list[Json] | None  # the first few; None if they may not be listed
    platforms: list[Platform]


async def cluster_facts(client: Client) -> ClusterFacts:
    (version, groups), nodes = await client.discovery.capabilities(), None
    with suppress(ApiError):
        page = await anext(client.pages(Ref("nodes")))
        nodes = [decoded(msgspec.json.decode, item) for item in page.items or ()]
    words = " ".join((version, *groups, *(node["spec"].get("providerID", "") for node in nodes or ())))
    return ClusterFacts(
        version, nodes, [each for each, signs in _SIGNS.items() if any(sign in words for sign in signs)]
    )


class Installation(NamedTuple):
    namespace: str
    settings: Settings
    deployment: Json

    @property
    def user(self) -> str:
        return f"system:serviceaccount:{self.namespace}:{NAME}"

    @property
    def pod(self) -> Json:
        return dict(self.deployment["spec"]["template"]["spec"])

    @property
    def is_confined(self) -> bool:
        return {"name": "WATCH_NAMESPACE", "value": self.namespace} in self.pod["containers"][0].get("env", ())

    def flag(self, name: str) -> str:
        """The value of one of the operator's flags, or the empty string."""
        words = self.pod["containers"][0].get("args", ())
        return next((word.partition("=")[2] for word in words if word.startswith(f"--{name}=")), "")


async def find_installation(client: Client, namespace: str) -> Installation | None:
    deployment, stored = [await client.get(Ref(each, namespace, NAME)) for each in ("deployments.apps", "configmaps")]
    if deployment is None or stored is None:
        return None
    try:
        settings = msgspec.json.decode(value_at(stored, ("data", "settings.json")) or "", type=Settings)
    except msgspec.DecodeError as error:
        raise HedgerowError(
            f"Cannot read the settings in the ConfigMap {namespace}/{NAME}: {error}. "
            "Use the command line of the installed version, or run `hedgerow install` again."
        ) from None
    found = Installation(namespace, settings, deployment)
    watched = (each["value"] for each in found.pod["containers"][0].get("env", ()) if each["name"] == "WATCH_NAMESPACE")
    return found._replace(settings=replace(settings, served_namespaces=frozenset(",".join(watched).split(",")) - {""}))


async def installed_in(client: Client) -> str | None:
    """The namespace of the cluster-wide operator, however it was installed."""
    binding = await client.get(Ref("clusterrolebindings.rbac.authorization.k8s.io", "", NAME))
    return next((subject.get("namespace") for subject in (binding or {}).get("subjects") or ()), None)
