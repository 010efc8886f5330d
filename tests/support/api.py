"""A plain, synchronous client for tests. It shares no code with the operator's."""

import base64
import time

import requests

from tests.support.order import WriteOrder

_VERSIONS = {
    "hedgerow.dev": "v1alpha1",
    "argoproj.io": "v1alpha1",
    "trust.cert-manager.io": "v1alpha1",
    "certificates.k8s.io": "v1alpha1",  # the one that every tested release serves
    "hnc.x-k8s.io": "v1alpha2",
    "core.rukpak.io": "v1alpha2",
    "helm.toolkit.fluxcd.io": "v2",
    "notification.toolkit.fluxcd.io": "v1beta3",
    "gateway.networking.k8s.io": "v1beta1",
    "resources.azure.com": "v1api20200601",
    "managedidentity.azure.com": "v1api20230131",
}
_RBAC = "rbac.authorization.k8s.io"
_ADMISSION = "admissionregistration.k8s.io"
_GROUPS = {
    **dict.fromkeys(
        [
            "Export",
            "Import",
            "ClusterImport",
            "ClusterExport",
            "SubNamespace",
            "Handover",
            "TreeQuota",
            "NamespaceReview",
            "SharingReview",
            "ArgoProject",
            "NamespacedBundle",
            "GlobalBundle",
            "ScopedInstall",
            "Approval",
            "InstallPolicy",
            "ReferencePolicy",
        ],
        "hedgerow.dev",
    ),
    **dict.fromkeys(["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"], _RBAC),
    **dict.fromkeys(["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"], _ADMISSION),
    "ValidatingWebhookConfiguration": _ADMISSION,
    "MutatingWebhookConfiguration": _ADMISSION,
    "CustomResourceDefinition": "apiextensions.k8s.io",
    **dict.fromkeys(["AppProject", "Application", "ApplicationSet"], "argoproj.io"),
    **dict.fromkeys(["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"], "apps"),
    "ClusterTrustBundle": "certificates.k8s.io",
    "Job": "batch",
    "HorizontalPodAutoscaler": "autoscaling",
    "Lease": "coordination.k8s.io",
    **dict.fromkeys(["NetworkPolicy", "Ingress", "IngressClass"], "networking.k8s.io"),
    "StorageClass": "storage.k8s.io",
    "PriorityClass": "scheduling.k8s.io",
    "RuntimeClass": "node.k8s.io",
    **dict.fromkeys(["SelfSubjectAccessReview", "SubjectAccessReview"], "authorization.k8s.io"),
    **dict.fromkeys(["Widget", "Gadget", "Pool", "Latecomer"], "example.com"),
    "Bundle": "trust.cert-manager.io",
    "Certificate": "cert-manager.io",
    "BundleDeployment": "core.rukpak.io",
    **dict.fromkeys(
        ["HierarchyConfiguration", "SubnamespaceAnchor", "HNCConfiguration", "HierarchicalResourceQuota"],
        "hnc.x-k8s.io",
    ),
    "Stack": "pulumi.com",
    "Kustomization": "kustomize.toolkit.fluxcd.io",
    "HelmRelease": "helm.toolkit.fluxcd.io",
    **dict.fromkeys(["Alert", "Receiver"], "notification.toolkit.fluxcd.io"),
    **dict.fromkeys(["ImagePolicy", "ImageUpdateAutomation"], "image.toolkit.fluxcd.io"),
    "ArtifactGenerator": "source.extensions.fluxcd.io",
    "GitRepository": "source.toolkit.fluxcd.io",
    "ReferenceGrant": "gateway.networking.k8s.io",
    "ResourceGroup": "resources.azure.com",
    "UserAssignedIdentity": "managedidentity.azure.com",
}


class Refused(Exception):
    def __init__(self, response):
        self.code = response.status_code
        is_json = "json" in response.headers.get("Content-Type", "")
        super().__init__(response.json().get("message") if is_json else response.text)


def api_version(kind):
    group = _GROUPS.get(kind)
    return f"{group}/{_VERSIONS.get(group, 'v1')}" if group else "v1"


def path_of(kind, namespace="", name="", subresource=""):
    plural = kind.lower()[:-1] + "ies" if kind.endswith("y") else kind.lower() + ("es" if kind.endswith("ss") else "s")
    root = f"/apis/{api_version(kind)}" if kind in _GROUPS else "/api/v1"
    return "/".join(filter(None, [root, namespace and f"namespaces/{namespace}", plural, name, subresource]))


def manifest(kind, namespace, name, /, labels=None, annotations=None, finalizers=None, **fields):
    metadata = {"name": name, "namespace": namespace, "labels": labels, "annotations": annotations}
    metadata = {key: value for key, value in {**metadata, "finalizers": finalizers}.items() if value}
    return {"apiVersion": api_version(kind), "kind": kind, "metadata": metadata, **fields}


def encoded(data):
    return {
        key: base64.b64encode(value if isinstance(value, bytes) else value.encode()).decode()
        for key, value in data.items()
    }


def eventually(probe, seconds=60, *tolerated):
    """Returns the probe's first true result. A failed assertion or a refusal counts as not yet.

    It waits longer than the operator's longest pause between two attempts, which is 30 s.
    """
    began = time.monotonic()
    deadline = began + seconds
    while True:
        started = time.monotonic()
        try:
            result = probe()
            assert result, f"still {result!r} after {seconds} s"
            return result
        except (AssertionError, Refused, *tolerated):
            if time.monotonic() > deadline:
                raise
        # Probes compete with the lab for the processor, so a costly one, or a long wait, is repeated less often.
        now = time.monotonic()
        time.sleep(min(max(2 * (now - started), (now - began) / 4, 0.02), 0.3))


class User:
    def __init__(self, lab, name, groups=(), token=None, order=None):
        plane = lab.control_plane
        self.name = name
        self.warnings = ""
        self._order = order or WriteOrder()
        self._server = plane.server
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.verify = str(plane.authority)
        if token:
            self._session.headers["Authorization"] = f"Bearer {token}"
        else:
            path = lab.folder / "users" / f"{name}.pem"
            path.write_bytes(b"".join(plane.credentials(name, groups)))
            self._session.cert = str(path)

    def request(self, method, path, body=None, content_type="application/json", headers=(), **query):
        headers = {"Content-Type": content_type, **dict(headers)}
        if method != "GET":
            self._order.before(path)
        response = self._session.request(method, self._server + path, json=body, params=query, headers=headers)
        self.warnings = response.headers.get("Warning", "")
        if not response.ok:
            raise Refused(response)
        reply = response.json()
        if "dryRun" not in query:
            self._order.after(path, reply)
        return reply

    def watch(self, path, **query):
        return self._session.get(
            self._server + path, params={"resourceVersion": "0", **query, "watch": "true"}, stream=True, timeout=60
        )

    def post(self, body, **query):
        return self.request("POST", path_of(body["kind"], body["metadata"].get("namespace", "")), body, **query)

    def create(self, kind, namespace, name, /, **fields):
        return self.post(manifest(kind, namespace, name, **fields), fieldValidation="Strict")

    def dry_run(self, kind, namespace, name, /, **fields):
        return self.post(manifest(kind, namespace, name, **fields), fieldValidation="Strict", dryRun="All")

    def get(self, kind, namespace, name):
        try:
            return self.request("GET", path_of(kind, namespace, name))
        except Refused as error:
            if error.code != 404:
                raise
            return None

    def list(self, kind, namespace="", **query):
        return self.request("GET", path_of(kind, namespace), **query).get("items", [])

    def names(self, kind, namespace="", **query):
        return {each["metadata"]["name"] for each in self.list(kind, namespace, **query)}

    def patch(self, kind, namespace, name, /, subresource="", **patch):
        path = path_of(kind, namespace, name, subresource)
        return self.request("PATCH", path, patch, "application/merge-patch+json")

    def delete(self, kind, namespace, name="", **query):
        return self.request("DELETE", path_of(kind, namespace, name), **query)

    def label(self, namespace, labels, subresource=""):
        if subresource != "finalize":
            return self.patch("Namespace", "", namespace, subresource, metadata={"labels": labels})
        body = self.get("Namespace", "", namespace)
        merged = {**body["metadata"]["labels"], **labels}
        body["metadata"]["labels"] = {key: value for key, value in merged.items() if value is not None}
        try:
            return self.request("PUT", path_of("Namespace", "", namespace, "finalize"), body)
        except Refused as error:
            if error.code != 409:  # the operator labels a new namespace
                raise
            return self.label(namespace, labels, subresource)

    def can(self, verb, resource, namespace="", name="", subresource=""):
        plural, _, group = resource.partition(".")
        attributes = {"verb": verb, "group": group, "resource": plural, "namespace": namespace, "name": name}
        spec = {"resourceAttributes": {**attributes, "subresource": subresource}}
        return self.create("SelfSubjectAccessReview", "", "", spec=spec)["status"]["allowed"]

    def secret(self, namespace, name, data=None, **fields):
        return self.create("Secret", namespace, name, data=encoded(data or {"password": "first"}), **fields)

    def rotate(self, namespace, name, **data):
        return self.patch("Secret", namespace, name, data=encoded(data))

    def values(self, namespace, name):
        found = self.get("Secret", namespace, name)
        return found and {key: base64.b64decode(value).decode() for key, value in found.get("data", {}).items()}
