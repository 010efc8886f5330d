"""Writes the chart's CRDs, values schema, roles and lists from the models and the features: `make generate`."""

import inspect
import json
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from msgspec import Meta, field
from msgspec.inspect import type_info

from hedgerow.api.fields import LabelKey, LabelValue, Model, NamespaceName, UserName, doc
from hedgerow.api.generate import CHART, KINDS, REVIEWS
from hedgerow.api.kind import Column, Kind
from hedgerow.api.labels import GROUP, VERSION
from hedgerow.api.schema import schema_of, without_none
from hedgerow.api.settings import ChartSettings
from hedgerow.features.registry import FEATURES
from hedgerow.kube.objects import Json
from tools.generate_features import feature_templates
from tools.generate_uses import use_templates

_Port = Annotated[int, Meta(ge=1, le=65535)]
_Object = dict[str, Any]
_READY = '.status.conditions[?(@.type=="Ready")]'
_LAST_COLUMNS = (
    Column("Ready", f"{_READY}.status"),
    Column("Reason", f"{_READY}.reason"),
    Column("Message", f"{_READY}.message", wide=True),
    Column("Age", ".metadata.creationTimestamp", "date"),
)


class Image(Model, frozen=True):
    repository: Annotated[str, doc("Where the image is. A release's chart names its own.", 512)] = "hedgerow"
    tag: Annotated[str, doc("Empty: the chart's appVersion.", 128)] = ""
    digest: Annotated[str, Meta(pattern="^(sha256:[0-9a-f]{64})?$"), doc("Pins the image, whatever its tag.", 71)] = ""
    pull_policy: Annotated[Literal["Always", "IfNotPresent", "Never"], doc("As in a Pod.")] = "IfNotPresent"


class Webhook(Model, frozen=True):
    port: Annotated[_Port, doc("The port that the operator serves the webhook on.")] = 9443
    url: Annotated[
        str,
        Meta(pattern="^(https://[^/?#@ ]+)?$"),
        doc("https://HOST:PORT of an operator that runs outside the cluster. Empty: the Service.", 512),
    ] = ""
    certificate_seconds: Annotated[
        int, Meta(ge=20, le=10 * 365 * 86400), doc("Life of a serving certificate; it is replaced half-way.")
    ] = 90 * 86400
    client_ca: Annotated[
        str, doc("PEM. If set, the webhook answers only a client certificate that it signed.", 1 << 16)
    ] = field(default="", name="clientCA")
    client_names: Annotated[
        tuple[UserName, ...], doc("With clientCA: the common names of the API server's certificate.", 16)
    ] = ()


class Metrics(Model, frozen=True):
    auth: Annotated[bool, doc("Serve /metrics only over TLS on authPort, to tokens that may get that URL.")] = True
    auth_port: Annotated[_Port, doc("Serves /metrics if auth is set.")] = 8443
    service_monitor: Annotated[bool, doc("Install a ServiceMonitor for the Prometheus Operator.")] = False
    prometheus_rule: Annotated[bool, doc("Install the alerts as a PrometheusRule.")] = False
    dashboard: Annotated[
        bool, doc("Install the Grafana dashboard as a ConfigMap with the label grafana_dashboard.")
    ] = False
    docs_url: Annotated[
        str,
        Meta(pattern="^(https?://[-A-Za-z0-9._~:/%@]+)?$"),
        doc("Where your teams read these docs. Each alert's runbook_url begins with it.", 512),
    ] = ""
    labels: Annotated[
        dict[LabelKey, LabelValue], doc("Added to those three, for the selectors that find them.", 32)
    ] = {}


class NetworkPolicy(Model, frozen=True):
    enabled: Annotated[bool, doc("Admit to the operator's Pods only the peers below.")] = False
    api_server: Annotated[tuple[_Object, ...], doc("NetworkPolicy peers that may reach the webhook.", 32)] = ()
    scrapers: Annotated[tuple[_Object, ...], doc("NetworkPolicy peers that may reach the metrics.", 32)] = ()


class Values(ChartSettings, frozen=True):
    watch_namespaces: Annotated[tuple[NamespaceName, ...], doc("Serve only these. Empty: all.", 1000)] = ()
    confined_namespaces: Annotated[
        tuple[NamespaceName, ...], doc("Instead of one operator, a confined one in each of these.", 200)
    ] = ()
    image: Annotated[Image, doc("The operator's image.")] = Image()
    replicas: Annotated[int, Meta(ge=0, le=9), doc("All serve the webhook; one leads.")] = 2
    webhook: Annotated[Webhook, doc("The admission webhook for Hedgerow's own kinds.")] = Webhook()
    metrics: Annotated[Metrics, doc("Who may read the metrics, and what is installed to use them.")] = Metrics()
    network_policy: Annotated[NetworkPolicy, doc("Who may connect to the operator.")] = NetworkPolicy()
    host_network: Annotated[bool, doc("Run in the node's network, where the control plane cannot reach Pods.")] = False
    rancher: Annotated[bool, doc("Hold the rights that Rancher's webhook demands for child namespaces.")] = False
    release_on_uninstall: Annotated[bool, doc("Run a Job after an uninstall that removes the finalizers.")] = True
    metrics_port: Annotated[_Port, doc("Serves /metrics, /healthz and /readyz.")] = 8080
    log_level: Annotated[Literal["debug", "info", "warning", "error"], doc("The least that is logged.")] = "info"
    watch_seconds: Annotated[
        int, Meta(ge=1, le=600), doc("Longest life of a watch, and so about how long a silent one goes unnoticed.")
    ] = 60
    lease_seconds: Annotated[
        int, Meta(ge=3, le=600), doc("How soon a killed leader is replaced. It survives an API outage of half as long.")
    ] = 12
    flow_control: Annotated[bool, doc("Install FlowSchemas and a PriorityLevelConfiguration for the operator.")] = True
    resources: Annotated[_Object, doc("The container's requests and limits.")] = {}
    image_pull_secrets: Annotated[tuple[_Object, ...], doc("As in a Pod.", 32)] = ()
    pod_annotations: Annotated[dict[str, str], doc("Added to the Pods.", 64)] = {}
    pod_security_context: Annotated[
        _Object, doc("Merged over runAsNonRoot and the RuntimeDefault seccomp profile.")
    ] = {}
    node_selector: Annotated[dict[str, str], doc("As in a Pod.", 64)] = {}
    tolerations: Annotated[tuple[_Object, ...], doc("As in a Pod.", 64)] = ()
    affinity: Annotated[_Object, doc("As in a Pod.")] = {}
    priority_class_name: Annotated[str, doc("As in a Pod.", 253)] = ""
    global_: Annotated[_Object, doc("Set by Helm in a subchart; unused.")] = field(default={}, name="global")


def crd(kind: type[Kind]) -> Json:
    schema = schema_of(type_info(kind), for_crd=True)
    schema["description"] = inspect.getdoc(kind)
    schema["properties"] |= {
        "apiVersion": {"type": "string", "description": "The version of this schema."},
        "kind": {"type": "string", "description": "The kind of this object."},
        "metadata": {"type": "object"},
    }
    schema["required"].remove("metadata")
    schema["properties"]["status"]["default"] = {"observedGeneration": -1}
    if "spec" not in schema["required"]:
        del schema["required"]
        schema["properties"]["spec"]["default"] = {}
    columns = [
        without_none(name=column.name, type=column.type, jsonPath=column.path, priority=1 if column.wide else None)
        for column in (*kind.columns, *_LAST_COLUMNS)
    ]
    version = {
        "name": VERSION,
        "served": True,
        "storage": True,
        **({"subresources": {"status": {}}} if kind.is_stored else {}),
        "additionalPrinterColumns": columns,
        "schema": {"openAPIV3Schema": schema},
    }
    names = without_none(
        kind=kind.__name__,
        listKind=f"{kind.__name__}List",
        plural=kind.resource.partition(".")[0],
        singular=kind.__name__.lower(),
        shortNames=list(kind.short_names) or None,
        categories=["hedgerow" if kind.namespaced else "hedgerow-cluster"] if kind.is_stored else None,
    )
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": kind.resource,
            "annotations": {
                "helm.sh/resource-policy": "keep",
                "argocd.argoproj.io/sync-options": "Delete=false,Prune=false",
                "kustomize.toolkit.fluxcd.io/prune": "disabled",
            },
        },
        "spec": {
            "group": GROUP,
            "scope": "Namespaced" if kind.namespaced else "Cluster",
            "names": names,
            "versions": [version],
        },
    }


def _with_defaults_required(schema: Json, defaults: Json) -> Json:
    """Helm drops a default when a values file has a bare `key:`, and `--reuse-values` brings no new ones.

    Requiring the key makes the error name it.
    """
    properties = schema["properties"]
    for key, default in defaults.items():
        if "properties" in properties[key] and "names" not in properties[key]["properties"]:
            properties[key] = _with_defaults_required(properties[key], default)
    needed = [key for key in defaults if properties[key]["type"] != "object" or "properties" in properties[key]]
    return {**schema, "required": needed}


def generated_files() -> dict[Path, str]:
    defaults = yaml.safe_load((CHART / "values.yaml").read_text())
    schema = _with_defaults_required(schema_of(type_info(Values), for_crd=False), defaults)
    values = {"$schema": "http://json-schema.org/draft-07/schema#", **schema}
    files = {CHART / "values.schema.json": json.dumps(values, indent=2) + "\n"}
    for kind in (*KINDS, *REVIEWS):
        text = yaml.safe_dump(crd(kind), sort_keys=False, width=110)
        files[CHART / "definitions" / f"{kind.resource}.yaml"] = f"# Written by `make generate`.\n{text}"
    return files | feature_templates(FEATURES) | use_templates()


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
