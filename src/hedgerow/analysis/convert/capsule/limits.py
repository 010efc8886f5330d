"""What restricts a tenant: its namespaces' metadata, quotas, LimitRanges and NetworkPolicies. All go in its root."""

import copy
import json
from collections.abc import Mapping, Sequence

from hedgerow.analysis.convert.capsule.objects import (
    GROUP,
    TENANT_LABEL,
    CapsuleMetadata,
    GlobalResourceQuota,
    ResourcePool,
    owning_tenant,
    read,
)
from hedgerow.analysis.convert.capsule.trees import TenantTree
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.labels import DEPTH_SUFFIX, PROPAGATE_PREFIX
from hedgerow.api.paths import found_at, steps_of
from hedgerow.api.quota import TreeQuota
from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Json, Ref

_NODE_SELECTOR = "scheduler.alpha.kubernetes.io/node-selector"
_POD_SECURITY = "pod-security.kubernetes.io/"
_CORDONED = "projectcapsule.dev/cordoned"
_PEERS = (steps_of("ingress[*].from[*].namespaceSelector"), steps_of("egress[*].to[*].namespaceSelector"))
NOT_INHERITED = {f"{PROPAGATE_PREFIX}none": "true"}
_NO_WORKLOADS = {
    "apiVersion": "v1",
    "kind": "ResourceQuota",
    "metadata": {"name": "no-workloads", "annotations": NOT_INHERITED},
    "spec": {"hard": {"pods": "0", "persistentvolumeclaims": "0", "services": "0"}},
}


def add_namespaces(result: Conversion, tree: TenantTree) -> None:
    """The home runs nothing, or the tenant would have one namespace more than Capsule allows it."""
    for name, metadata in ((tree.root, _metadata(result, tree)), (tree.home, {})):
        body = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, **metadata}}
        result.add_plain(tree.tenant.ref, "", body)
    result.add_plain(tree.tenant.ref, tree.home, copy.deepcopy(_NO_WORKLOADS))


def _metadata(result: Conversion, tree: TenantTree) -> Json:
    spec, settings = tree.tenant.spec, result.settings
    entries = [spec.namespace_options.additional_metadata]
    if nodes := ",".join(sorted(f"{key}={value}" for key, value in spec.node_selector.items())):
        entries.append(CapsuleMetadata(annotations={_NODE_SELECTOR: nodes}))
    for index, entry in enumerate(spec.namespace_options.additional_metadata_list):
        if entry.namespace_selector == Selector():
            entries.append(entry)
        else:
            where = f"spec.namespaceOptions.additionalMetadataList[{index}]"
            tree.fail(result, f"{where} selects namespaces. Today's keep their metadata; set it on later ones.")
    metadata: dict[str, dict[str, str]] = {"labels": {}, "annotations": {}}
    inherited = {
        "labels": (*settings.tree.inherit_labels, *settings.protected_labels),
        "annotations": settings.tree.inherit_annotations,
    }
    for part, pairs in metadata.items():
        for key, template in (pair for entry in entries for pair in getattr(entry, part).items()):
            if (value := tree.rendered(template)) is None or pairs.setdefault(key, value) != value:
                tree.fail(result, f"its namespaces have no single value for {key}. Set it on each.")
            elif key not in inherited[part] and not (part == "labels" and key.startswith(_POD_SECURITY)):
                result.note(tree.tenant.ref, f"add {key} to the chart's tree.inherit{part.title()}.")
    return metadata


def add_limits(result: Conversion, tree: TenantTree, homes: Mapping[str, str]) -> None:
    spec, about = tree.tenant.spec, tree.tenant.ref

    def inherit(api_version: str, kind: str, index: int, item: Json) -> None:
        body = {"apiVersion": api_version, "kind": kind, "metadata": {"name": f"tenant-{index}"}, "spec": item}
        result.add_inherited(about, tree.root, body)

    for index, item in enumerate(spec.resource_quotas.items):
        if spec.resource_quotas.scope == "Tenant":
            _budget(result, tree, about, f"tenant-{index}", item)
        else:
            inherit("v1", "ResourceQuota", index, item)
    for index, item in enumerate(spec.limit_ranges.items):
        inherit("v1", "LimitRange", index, item)
    for index, item in enumerate(spec.network_policies.items):
        inherit("networking.k8s.io/v1", "NetworkPolicy", index, for_trees(result, tree, about, item, homes))
    for index, rule in enumerate(spec.rules):
        for position, item in enumerate(rule.quota):
            if rule.namespace_selector == Selector():
                quota = {key: value for key, value in item.items() if key != "name"}
                _budget(result, tree, about, f"rule-{index}-{position}", quota)
            else:
                where = f"spec.rules[{index}].quota[{position}]"
                tree.fail(result, f"{where} covers only some namespaces. Give them a common parent with a TreeQuota.")
    _report_restrictions(result, tree)


def _report_restrictions(result: Conversion, tree: TenantTree) -> None:
    for key in tree.tenant.meta.annotations:
        if key.startswith(f"quota.resources.{GROUP}/"):
            tree.fail(result, f"the annotation {key} is not read. Limit count/RESOURCE.GROUP in a TreeQuota.")
        elif f"{GROUP}/" in key and not key.startswith("used.resources."):
            tree.fail(result, f"the annotation {key} has no equivalent. Enforce it with a ValidatingAdmissionPolicy.")
    for member in tree.members:
        if member.labels.get(_CORDONED) == "true" and not tree.tenant.spec.cordoned:
            tree.fail(result, f"its namespace {member.name} is cordoned, and will be writable once Capsule is gone.")


def for_trees(result: Conversion, tree: TenantTree, about: Ref, policy: Json, homes: Mapping[str, str]) -> Json:
    """A NetworkPolicy's spec with trees in place of the tenant label, which new namespaces will not have."""
    policy = copy.deepcopy(policy)
    for selector in (each for steps in _PEERS for _, each in found_at(policy, steps) if isinstance(each, dict)):
        labels, expressions = selector.get("matchLabels"), selector.get("matchExpressions", [])
        if isinstance(labels, dict) and isinstance(expressions, list) and str(labels.get(TENANT_LABEL)) in homes:
            in_tree = {"key": homes[str(labels.pop(TENANT_LABEL))] + DEPTH_SUFFIX, "operator": "Exists"}
            selector["matchExpressions"] = [*expressions, in_tree]
            if not labels:
                del selector["matchLabels"]
    if TENANT_LABEL in json.dumps(policy, default=str):
        fix = f"Select on NAMESPACE{DEPTH_SUFFIX} instead."
        tree.fail(result, f"a NetworkPolicy selects on {TENANT_LABEL}, which new namespaces lack. {fix}", about)
    return policy


def _budget(result: Conversion, tree: TenantTree, about: Ref, name: str, quota: Json) -> None:
    """With `Allow`, a tenant could pass its budget while the webhook is down."""
    tree.is_complete &= result.add(about, TreeQuota, tree.root, name, {"hard": {}, **quota, "whenUnavailable": "Deny"})


def add_shared_quotas(result: Conversion, trees: Sequence[TenantTree]) -> None:
    for quota in read(result, GlobalResourceQuota):
        if owning_tenant(quota.body) is None:  # otherwise Capsule made it from one of that Tenant's rules
            selectors = quota.spec.namespace_selectors
            _shared(result, trees, quota.ref, selectors, quota.spec.quota, is_complete=not quota.unhandled)
    for pool in read(result, ResourcePool):
        _shared(result, trees, pool.ref, pool.spec.selectors, pool.spec.quota, is_complete=not pool.unhandled)
    for tree in trees:
        names = {member.name for member in tree.members}
        for ref, _ in result.snapshot.everything(f"customquotas.{GROUP}", f"resourcepoolclaims.{GROUP}"):
            tree.is_complete &= ref.namespace not in names
    for _, body in result.snapshot.everything(f"globalcustomquotas.{GROUP}"):
        covered = [name for _, name in found_at(body, steps_of("status.namespaces[*]"))]
        for tree in trees:
            tree.is_complete &= bool(covered) and not any(member.name in covered for member in tree.members)


def _shared(
    result: Conversion,
    trees: Sequence[TenantTree],
    about: Ref,
    selectors: Sequence[Selector],
    quota: Json,
    is_complete: bool,
) -> None:
    """One TreeQuota for each of several tenants would multiply the budget, so only a single tenant's is translated."""
    for tree in trees:
        if _is_all_of(tree, selectors):
            _budget(result, tree, about, f"{about.resource.partition('.')[0].removesuffix('s')}-{about.name}", quota)
            tree.is_complete &= is_complete
            return
    result.fail(about, "it does not select exactly one tenant. Give its namespaces a common parent with a TreeQuota.")
    for tree in trees:
        if not selectors or any(
            tree.selected(selector) or selector.matches({TENANT_LABEL: tree.name}) for selector in selectors
        ):
            tree.is_complete = False


def _is_all_of(tree: TenantTree, selectors: Sequence[Selector]) -> bool:
    def names_it(selector: Selector) -> bool:
        listed = [expression.values for expression in selector.match_expressions if expression.operator == "In"]
        is_exact = (tree.name,) in listed or TENANT_LABEL in selector.match_labels
        return selector.keys == {TENANT_LABEL} and is_exact and selector.matches({TENANT_LABEL: tree.name})

    return bool(selectors) and all(map(names_it, selectors))
