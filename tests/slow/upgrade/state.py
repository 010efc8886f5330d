"""Reads a cluster's stored state, and puts it into another cluster as if it had always been there."""

import json
import re
from functools import partial

import yaml

from hedgerow.api.generate import CHART
from hedgerow.lab import readiness
from hedgerow.lab.lab import NAMESPACE
from tests.support.api import api_version, eventually
from tests.support.argocd import install_argocd_crds
from tests.support.operators import GROUPS, real_crd
from tests.support.widgets import install_crd

UID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
OWN_KINDS = (
    *("Export", "Import", "ClusterImport", "SubNamespace", "Handover", "ArgoProject", "NamespacedBundle"),
    *("GlobalBundle", "InstallPolicy", "ScopedInstall", "Approval", "ReferencePolicy", "TreeQuota"),
)
KINDS = (
    *("Namespace", "ClusterRole", "ClusterRoleBinding", "ServiceAccount", "Role", "RoleBinding", "Secret", "ConfigMap"),
    *("Pod", "PersistentVolumeClaim", "LimitRange", "ResourceQuota", "NetworkPolicy", "Deployment", "StatefulSet"),
    "ClusterTrustBundle",
    *("AppProject", "ResourceGroup", "Widget", *OWN_KINDS),
)
CHART_KINDS = ("CustomResourceDefinition", "ValidatingAdmissionPolicy")  # a bond's era holds UIDs of these
WEBHOOK_KINDS = ("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration")
_STATUS_BY_KUBERNETES = ("Namespace", "Pod", "ResourceQuota", "Deployment", "StatefulSet")


def address(body):
    return body["kind"], body["metadata"].get("namespace", ""), body["metadata"]["name"]


def read(cluster, kinds=KINDS):
    listed = (
        {"apiVersion": api_version(kind), "kind": kind, **each} for kind in kinds for each in cluster.admin.list(kind)
    )
    return {address(each): each for each in listed}


def portable(body):
    """Less what another API server, or its controllers, would write afresh."""
    metadata = {
        key: value
        for key, value in body["metadata"].items()
        if key not in ("resourceVersion", "creationTimestamp", "generation")
    }
    metadata["managedFields"] = [
        {key: value for key, value in field.items() if key != "time"} for field in metadata.get("managedFields", ())
    ]
    dropped = "status" if body["kind"] in _STATUS_BY_KUBERNETES else None
    return {key: value for key, value in {**body, "metadata": metadata}.items() if key != dropped}


def install_other_crds(cluster, upstream):
    install_argocd_crds(cluster, upstream)
    cluster.admin.post(real_crd(upstream, GROUPS))
    for kind in ("Widget", "Gadget"):
        install_crd(cluster.admin, kind)
    eventually(lambda: cluster.admin.list("ResourceGroup") == [])


def upgrade_chart(cluster, chart, values):
    """With these values alone: the lab's own may switch on features that a release did not have."""
    lab = cluster.lab
    webhook = {"port": lab.ports.webhook, "url": f"https://127.0.0.1:{lab.ports.webhook}"}
    metrics = {"metrics": {"auth": False}} if chart == CHART else {}
    wired = yaml.safe_dump({**values, **metrics, "webhook": webhook, "metricsPort": lab.ports.metrics})
    going_back = ["--force-conflicts"] * (chart != CHART)  # today's operator owns the webhooks' paths
    lab.admin.run(
        "helm", "upgrade", "hedgerow", chart, "-n", NAMESPACE, "--reset-values", "--values=-", *going_back, stdin=wired
    )
    readiness.await_policies(lab.admin)
    readiness.await_aggregated_roles(lab.admin)


def load(cluster, chart, values, recorded, chart_uids):
    """Leaves the release's own chart installed and the operator stopped. Returns the objects with their new UIDs."""
    admin = cluster.admin
    cluster.lab.stop_operator()
    upgrade_chart(cluster, chart, {**values, "observeOnly": True})  # so that the guards only warn
    for kind in WEBHOOK_KINDS:
        admin.delete(kind, "")
    eventually(lambda: admin.dry_run("SubNamespace", "default", "probe", spec={}))

    uids = {uid: admin.get(kind, "", name)["metadata"]["uid"] for uid, (kind, name) in chart_uids.items()}
    for body in recorded:
        later = ("uid", "managedFields", "ownerReferences")
        new = {**body, "metadata": {key: value for key, value in body["metadata"].items() if key not in later}}
        uids[body["metadata"]["uid"]] = eventually(partial(admin.post, new))["metadata"]["uid"]  # a Pod needs `default`
    loaded = json.loads(UID.sub(lambda found: uids[found[0]], json.dumps(recorded)))
    for body in loaded:
        at, metadata = address(body), body["metadata"]
        if "status" in body:
            admin.patch(*at, "status", status=body["status"])
        if linked := {
            key: metadata[key] for key in ("annotations", "ownerReferences") if UID.search(str(metadata.get(key)))
        }:
            admin.patch(*at, metadata=linked)
        # Last and alone, as any other write would make this client the manager of what it changes.
        admin.patch(*at, metadata={"managedFields": metadata["managedFields"]})
    return {address(body): body for body in loaded}


def settle(cluster):
    """Waits until the operator has nothing left to do."""
    cluster.idle()
    cluster.idle("NamespacedBundle")


def ready(body):
    conditions = {condition["type"]: condition for condition in body.get("status", {}).get("conditions", ())}
    return tuple(conditions.get("Ready", {}).get(key) for key in ("status", "reason"))
