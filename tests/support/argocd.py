"""Argo CD's real CRDs, and a project with both of its objects."""

from tests.support.api import eventually
from tests.support.cluster import unique
from tests.support.widgets import await_served

FINALIZER = "hedgerow.dev/argocd"
SERVER = "https://kubernetes.default.svc"
_CRDS = (
    "crds/argocd-appproject-crd.yaml",
    "crds/argocd-application-crd.yaml",
    "bundles/registryv1-argocd-operator.v0.6.0/manifests/argoproj.io_applicationsets.yaml",
)


def install_argocd_crds(cluster, upstream):
    cluster.lab.admin.run("kubectl", "apply", "--server-side", *(f"-f{upstream / name}" for name in _CRDS))
    for resource in ("appprojects", "applications"):
        await_served(cluster.admin, "argoproj.io", "v1alpha1", resource)
        if not cluster.lab.has_node:  # whose operator's metrics are out of reach
            eventually(lambda r=resource: cluster.metric("hedgerow_cache_synced", resource=f"{r}.argoproj.io") == 1)


def ensure_argocd_namespace(cluster):
    if cluster.admin.get("Namespace", "", "argocd") is None:
        cluster.admin.create("Namespace", "", "argocd")


def is_held(cluster, name):
    return FINALIZER in cluster.admin.get("Namespace", "", name)["metadata"].get("finalizers", ())


class Project:
    def __init__(self, cluster, theirs=None, **spec):
        self.cluster, self.name = cluster, unique("project")
        cluster.admin.create("AppProject", "argocd", self.name, spec=theirs or {})
        cluster.admin.create("ArgoProject", "argocd", self.name, spec=spec)
        self.reason("Listed")

    def reason(self, expected):
        return self.cluster.reason("ArgoProject", "argocd", self.name, expected)

    def spec(self):
        return self.cluster.admin.get("AppProject", "argocd", self.name)["spec"]

    def lists(self):
        spec = self.spec()
        return spec.get("sourceNamespaces", []), [each["namespace"] for each in spec.get("destinations", [])]

    def await_lists(self, sources, destinations):
        def agrees():
            assert self.lists() == (sources, destinations)
            return True

        eventually(agrees)


def both(namespaces):
    return {"sourceNamespaces": namespaces, "destinations": [{"namespaces": namespaces}]}
