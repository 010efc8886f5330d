"""OLM's registry+v1 bundles, rendered to the objects and permissions that OLM v1 gives them."""

import re
from collections.abc import Iterator
from pathlib import Path

from hedgerow.api.fields import DNS_LABEL
from hedgerow.kube.objects import Json
from hedgerow.kube.rbac import role_and_binding
from hedgerow.model.desired import fingerprint
from hedgerow.model.problem import invalid, unsupported
from hedgerow.render.worker.manifests import documents
from hedgerow.render.worker.olm_webhooks import with_webhooks

_READ_NAMESPACES = {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["get", "list", "watch"]}


def render(folder: Path, manifests: list[Json], namespace: str, values: Json) -> list[Json]:
    versions = [each for each in manifests if each["kind"] == "ClusterServiceVersion"]
    if len(versions) != 1:
        message = f"A registry+v1 bundle has one ClusterServiceVersion in manifests/, and this has {len(versions)}."
        raise invalid(message)
    others = [each for each in manifests if each is not versions[0]]
    for each in others:  # whatever namespace it was written for, it is installed in this one
        each["metadata"].pop("namespace", None)
    try:
        _refuse_unsupported(folder, versions[0]["spec"])
        watched = _watched(versions[0]["spec"], namespace, values)
        objects = [*others, *_generated(versions[0], others, namespace, watched)]
        return objects + list(
            with_webhooks(versions[0]["spec"].get("webhookdefinitions") or [], objects, namespace, watched)
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise invalid(f"The ClusterServiceVersion lacks a field or has one of the wrong type: {error}.") from None


def _refuse_unsupported(folder: Path, spec: Json) -> None:
    dependencies = folder / "metadata" / "dependencies.yaml"
    declared = documents(dependencies.read_bytes(), "metadata/dependencies.yaml") if dependencies.exists() else []
    features = {
        "apiservicedefinitions": any((spec.get("apiservicedefinitions") or {}).values()),
        "customresourcedefinitions.required": (spec.get("customresourcedefinitions") or {}).get("required"),
        "metadata/dependencies.yaml": any(each.get("dependencies") for each in declared),
    }
    if used := [name for name, present in features.items() if present]:
        message = f"The OLM bundle uses {', '.join(used)}, which Hedgerow does not install. Use the operator's chart."
        raise unsupported(message)


def _watched(spec: Json, namespace: str, values: Json) -> str:
    watched = values.get("watchNamespace") or ""
    if set(values) - {"watchNamespace"} or not (isinstance(watched, str) and re.fullmatch(f"({DNS_LABEL})?", watched)):
        raise unsupported("A RegistryV1 bundle takes one value, watchNamespace, which is one namespace's name.")
    mode = "OwnNamespace" if watched == namespace else "SingleNamespace" if watched else "AllNamespaces"
    supported = [each["type"] for each in spec["installModes"] if each["supported"]]
    if mode not in supported:
        raise unsupported(
            f"The OLM bundle supports {', '.join(supported) or 'no mode'}, not {mode}. Change values.watchNamespace."
        )
    return watched


def _generated(version: Json, others: list[Json], namespace: str, watched: str) -> Iterator[Json]:
    strategy = version["spec"]["install"]["spec"]
    operator = version["metadata"]["name"].partition(".")[0]  # without the version, so that upgrades keep the names
    accounts = set()
    for field in ("permissions", "clusterPermissions"):
        for index, entry in enumerate(strategy.get(field) or ()):
            account, rules = entry.get("serviceAccountName") or "default", entry.get("rules") or []
            accounts.add(account)
            where = watched if field == "permissions" else ""
            rules = [*rules, _READ_NAMESPACES] if field == "permissions" and not watched else rules
            name = f"{operator}-{fingerprint((namespace, account, field, index))}"
            yield from role_and_binding(name, where, rules, account, namespace)
    shipped = {each["metadata"]["name"] for each in others if each["kind"] == "ServiceAccount"}
    for account in sorted(accounts - shipped - {"default"}):
        yield {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": account}}
    olm_annotations = {"olm.targetNamespaces": watched, "olm.operatorNamespace": namespace}
    annotations = (version["metadata"].get("annotations") or {}) | olm_annotations
    for entry in strategy.get("deployments") or ():
        spec = {**entry["spec"], "revisionHistoryLimit": 1}
        pod = spec["template"].setdefault("metadata", {})
        pod["annotations"] = annotations | (pod.get("annotations") or {}) | olm_annotations
        metadata = {"name": entry["name"], **({"labels": entry["label"]} if entry.get("label") else {})}
        yield {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec}
