"""Writes docs/reference/api.md and docs/reference/values.md from the chart: `make generate`.

It reads the CRDs, the values schema and the default values as files, and imports nothing of Hedgerow. The pages
therefore describe what is installed, however the source is laid out.
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

ROOT = Path(__file__).parents[1]
CHART = ROOT / "src" / "hedgerow" / "chart"

Schema = dict[str, Any]

# The page that explains each kind, in the order of the reference. A new kind must be added here.
GUIDES = {
    "Export": "[Sharing](../tenants/sharing.md)",
    "Import": "[Sharing](../tenants/sharing.md)",
    "ClusterImport": "[Sharing](../tenants/sharing.md#serve-many-namespaces)",
    "ClusterExport": "[Host names](../tenants/hostnames.md) and [Cluster resources](../admins/cluster-resources.md)",
    "SubNamespace": "[The namespace tree](../tenants/tree.md)",
    "Handover": "[The namespace tree](../tenants/tree.md#adopt-and-move)",
    "TreeQuota": "[Teams](../admins/teams.md#divide-a-budget)",
    "NamespaceReview": "[Teams](../admins/teams.md#list-your-namespaces)",
    "SharingReview": "[Offers, requests and history](../tenants/offers.md)",
    "ArgoProject": "[Argo CD projects](../admins/argocd.md)",
    "NamespacedBundle": "[Trust bundles](../tenants/trust.md)",
    "GlobalBundle": "[Trust bundles](../tenants/trust.md)",
    "ScopedInstall": "[Installs](../tenants/installs.md)",
    "Approval": "[Installs](../tenants/installs.md#approve-a-plan)",
    "InstallPolicy": "[Installs](../tenants/installs.md#restrict-installs-with-a-policy)",
    "ReferencePolicy": "[References](../admins/references.md#write-a-policy)",
}
FEATURE_GUIDES = {
    "sharing": "[Sharing](../tenants/sharing.md), and [Stand-ins](../tenants/stand-ins.md) for `standIns`",
    "tree": "[The namespace tree](../tenants/tree.md)",
    "network": "[Traffic](../tenants/traffic.md)",
    "hostnames": "[Host names](../tenants/hostnames.md)",
    "trust": "[Trust bundles](../tenants/trust.md)",
    "argocd": "[Argo CD projects](../admins/argocd.md)",
    "references": "[References](../admins/references.md)",
    "install": "[Installs](../tenants/installs.md)",
}


class SharedType(NamedTuple):
    """A CRD spells a type out wherever it is used. The reference describes it once, and knows it by its fields."""

    name: str
    fields: str
    description: str


SHARED_TYPES = (
    SharedType(
        "NamespaceSet",
        "names subtreeOf selector all except allowUnprotectedLabels",
        "A choice of namespaces. See [Choosing namespaces](../tenants/sharing.md#choose-namespaces).",
    ),
    SharedType("LabelSelector", "matchLabels matchExpressions", "A Kubernetes label selector."),
    SharedType(
        "Condition",
        "type status reason message observedGeneration lastTransitionTime",
        "A Kubernetes status condition. [Troubleshooting](../troubleshooting.md) explains every reason.",
    ),
    SharedType("CopyStatus", "namespace reason resource name message", "The state of one copy."),
    SharedType("PermissionRule", "verbs namespace group resource names url", "An RBAC rule, and where it applies."),
)

BOUNDS = {
    "minimum": "at least {:,}",
    "maximum": "at most {:,}",
    "maxItems": "up to {:,} items",
    "maxProperties": "up to {:,} keys",
    "maxLength": "up to {:,} characters",
}

API_INTRODUCTION = """\
# API reference

<!-- Written by `make generate` from the chart's CRDs. Do not edit. -->

This page lists every field of Hedgerow's kinds. All have `apiVersion: hedgerow.dev/v1alpha1`. Each kind's guide has
examples, and [Concepts](../start/concepts.md#glossary) explains the terms. In a cluster,
`kubectl explain export.spec` shows
the same descriptions, and `kubectl get hedgerow -A` lists the objects of all namespaced kinds.
`kubectl get hedgerow-cluster` lists the others.

`[]` in a path stands for each item of a list. A field marked *required* must be set whenever the object that holds
it is. The patterns that names must match are in the CRDs (`src/hedgerow/chart/definitions`).
"""

VALUES_INTRODUCTION = """\
# Chart values

<!-- Written by `make generate` from the chart's values.schema.json and values.yaml. Do not edit. -->

This page lists every value of the Helm chart. Every feature is off until you turn it on, for example with this
values file:

```yaml
sharing: {enabled: true}
tree: {enabled: true, maxDepth: 3}
```

Helm refuses a value that is unknown or outside its limits. `[]` in a path stands for each item of a list.
[Operations](../admins/operations.md#settings) explains the values that apply to all features, and
[Concepts](../start/concepts.md#glossary) the terms.
"""


class Field(NamedTuple):
    path: str
    schema: Schema
    required: bool


def element(schema: Schema) -> Schema:
    """The schema of a list's items, or else the schema itself."""
    return schema.get("items", schema)


def shared_type(schema: Schema) -> SharedType | None:
    names = set(schema.get("properties", ()))
    return next((each for each in SHARED_TYPES if set(each.fields.split()) == names), None)


def fields(schema: Schema, prefix: str = "", into_shared: bool = False) -> Iterator[Field]:
    """Every field below an object, each followed by its own."""
    for name, child in schema.get("properties", {}).items():
        path = prefix + name
        yield Field(path, child, name in schema.get("required", ()))
        if into_shared or not shared_type(element(child)):
            yield from fields(element(child), path + ("[]." if "items" in child else "."), into_shared)


def type_of(schema: Schema, types_page: str = "") -> str:
    if shared := shared_type(schema):
        return f"[{shared.name}]({types_page}#{shared.name.lower()})"
    if "items" in schema:
        return f"list of {type_of(schema['items'], types_page)}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"map of {type_of(values, types_page)}"
    if schema.get("x-kubernetes-int-or-string"):
        return "quantity"
    return "time (RFC 3339)" if schema.get("format") == "date-time" else schema["type"]


def literal(value: object) -> str:
    return f"`{value if isinstance(value, str) and value else json.dumps(value)}`"


def constraints(schema: Schema, required: bool) -> list[str]:
    found = ["*required*"] if required else []
    if choices := element(schema).get("enum"):
        found.append(f"{'any' if 'items' in schema else 'one'} of {', '.join(map(literal, choices))}")
    if schema.get("minItems") or schema.get("minLength"):
        found.append("not empty")
    return found + [text.format(schema[key]) for key, text in BOUNDS.items() if key in schema]


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |\n"

    titles = list(header)
    return line(titles) + "|---" * len(titles) + "|\n" + "".join(map(line, rows))


def description(schema: Schema) -> str:
    """Plain text, in which Markdown must not find emphasis or tags."""
    return " ".join(schema.get("description", "").split()).replace("*", r"\*").replace("<", "&lt;")


def field_table(found: Iterable[Field]) -> str:
    def row(field: Field) -> list[str]:
        schema = field.schema
        default = [f"default {literal(schema['default'])}"] if "default" in schema else []
        limits = "; ".join([*default, *constraints(schema, field.required)])
        return [f"`{field.path}`", type_of(schema), description(schema), limits]

    return table(["Field", "Type", "Description", "Default and limits"], map(row, found))


def validation_rules(found: Iterable[Field]) -> Iterator[str]:
    for field in found:
        owners = [(field.path, field.schema)]
        owners += [(f"{field.path}[]", field.schema["items"])] if "items" in field.schema else []
        for path, schema in owners:
            yield from (f"- `{path}`: {rule['message']}\n" for rule in schema.get("x-kubernetes-validations", ()))


def root_schema(crd: Schema) -> Schema:
    (version,) = crd["spec"]["versions"]
    return version["schema"]["openAPIV3Schema"]


def kind_section(crd: Schema) -> Iterator[str]:
    names, root = crd["spec"]["names"], root_schema(crd)
    spec, status = root["properties"]["spec"], root["properties"]["status"]
    scope = "namespaced" if crd["spec"]["scope"] == "Namespaced" else "cluster-scoped"
    short = "".join(f", or `{each}` for short" for each in names.get("shortNames", ()))
    yield f"## {names['kind']}\n"
    yield f"{description(root)}\n"
    yield f"The resource is `{crd['metadata']['name']}`{short}. It is {scope}. Guide: {GUIDES[names['kind']]}.\n"
    yield field_table(fields(spec, "spec."))
    whole = [Field("metadata", root, True), Field("spec", spec, True)]
    if rules := "".join(validation_rules([*whole, *fields(spec, "spec.")])):
        yield f"The API server also checks these rules, and refuses an object with the message shown:\n\n{rules}"
    yield field_table(fields(status, "status."))


def api_page() -> str:
    loaded = (yaml.safe_load(path.read_text()) for path in (CHART / "definitions").glob("*.yaml"))
    crds = sorted(loaded, key=lambda crd: list(GUIDES).index(crd["spec"]["names"]["kind"]))
    kinds = ((crd["spec"]["names"]["kind"], description(root_schema(crd))) for crd in crds)
    index = table(["Kind", "Purpose"], ([f"[{kind}](#{kind.lower()})", purpose] for kind, purpose in kinds))
    parts = [API_INTRODUCTION, index, *(part for crd in crds for part in kind_section(crd)), "## Shared types\n"]
    schemas = [element(each.schema) for crd in crds for each in fields(root_schema(crd), into_shared=True)]
    for shared in SHARED_TYPES:
        schema = next(each for each in schemas if shared_type(each) is shared)
        parts += [f"### {shared.name}\n", f"{shared.description}\n", field_table(fields(schema))]
    return "\n".join(parts)


def value_table(found: Iterable[Field], defaults: Schema) -> str:
    def row(field: Field) -> list[str]:
        value: Any = defaults
        for step in field.path.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        # The schema also marks as required what has a default, which the reader need not set.
        limits = "; ".join(constraints(field.schema, field.required and value is None))
        default = "" if value is None else literal(value)
        return [f"`{field.path}`", type_of(field.schema, "api.md"), default, description(field.schema), limits]

    values = (each for each in found if "properties" not in each.schema or shared_type(each.schema))
    return table(["Value", "Type", "Default", "Description", "Limits"], map(row, values))


def values_page() -> str:
    schema = json.loads((CHART / "values.schema.json").read_text())
    defaults = yaml.safe_load((CHART / "values.yaml").read_text())
    features = {name: each for name, each in schema["properties"].items() if name in FEATURE_GUIDES}
    general = (each for each in fields(schema) if each.path.partition(".")[0] not in features)
    parts = [VALUES_INTRODUCTION, "## General\n", value_table(general, defaults)]
    for name, feature in features.items():
        parts += [f"## {name}\n", f"{description(feature)} Guide: {FEATURE_GUIDES[name]}.\n"]
        parts.append(value_table(fields(feature, f"{name}."), defaults))
    return "\n".join(parts)


def generated_pages() -> dict[Path, str]:
    return {
        ROOT / "docs" / "reference" / "api.md": api_page(),
        ROOT / "docs" / "reference" / "values.md": values_page(),
    }


if __name__ == "__main__":
    for page, content in generated_pages().items():
        page.write_text(content)
