"""Writes the chart's CRDs and values schema from the models: `make generate`."""

import json
from pathlib import Path

import yaml
from msgspec.inspect import type_info

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.install import Approval, InstallPolicy, ScopedInstall
from hedgerow.api.kind import Kind
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.schema import crd, schema_of
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.api.trust import GlobalBundle, NamespacedBundle
from hedgerow.api.values import Values
from hedgerow.kube.objects import Json

CHART = Path(__file__).parent.parent / "chart"
KINDS: tuple[type[Kind], ...] = (
    Export,
    Import,
    ClusterImport,
    SubNamespace,
    Handover,
    ArgoProject,
    NamespacedBundle,
    GlobalBundle,
    ScopedInstall,
    Approval,
    InstallPolicy,
    ReferencePolicy,
)


def _with_defaults_required(schema: Json, defaults: Json) -> Json:
    """Helm drops a default when a values file has a bare `key:`. Requiring the key makes the error name it."""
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
    for kind in KINDS:
        text = yaml.safe_dump(crd(kind), sort_keys=False, width=110)
        files[CHART / "definitions" / f"{kind.resource}.yaml"] = f"# Written by `make generate`.\n{text}"
    return files


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
