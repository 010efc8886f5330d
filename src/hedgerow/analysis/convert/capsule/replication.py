"""TenantResources and GlobalTenantResources: Exports for the objects they name, inheritance for those they hold."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from hedgerow.analysis.convert.capsule.access import names_a_local_account
from hedgerow.analysis.convert.capsule.limits import for_trees
from hedgerow.analysis.convert.capsule.objects import (
    CapsuleObject,
    CapsuleReference,
    Configuration,
    GlobalTenantResource,
    TenantResource,
    read,
)
from hedgerow.analysis.convert.capsule.trees import TenantTree
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.labels import PROPAGATE_PREFIX
from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.api.selectors import Selector
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.inheritance import ROLE_BINDINGS, ROLES, belongs_to_one_namespace
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.kinds import resource_of

_POLICIES = "networkpolicies.networking.k8s.io"
_LIMITS = (_POLICIES, "limitranges", "resourcequotas")
_DATA = ("secrets", "configmaps")


def add_replications(
    result: Conversion, trees: Sequence[TenantTree], homes: Mapping[str, str], configurations: Sequence[Configuration]
) -> None:
    def has_default(account: str) -> bool:
        return any(configuration.impersonation.get(account) for configuration in configurations)

    for shared in read(result, GlobalTenantResource):
        selected = [tree for tree in trees if shared.spec.tenant_selector.matches(tree.labels)]
        if shared.spec.scope != "Namespace":
            _fail(result, shared.ref, selected, f"with scope {shared.spec.scope} it copies nothing. Apply its objects.")
        else:
            _replicate(result, shared, selected, homes, has_default("globalDefaultServiceAccount"))
            result.note(shared.ref, "it is translated for the tenants that it selects today, and for no later ones.")
    by_member = {member.name: [tree] for tree in trees for member in tree.members}
    for own in read(result, TenantResource):
        selected = by_member.get(own.ref.namespace, [])
        _replicate(result, own, selected, homes, has_default("tenantDefaultServiceAccount"))
    by_namespace: dict[str, dict[Ref, Json]] = {}
    for ref, body in result.manifests.items():
        by_namespace.setdefault(ref.namespace, {})[ref] = body
    for tree in trees:
        _report_uninherited(result, tree, by_namespace.get(tree.home, {}))


def _report_uninherited(result: Conversion, tree: TenantTree, at_home: dict[Ref, Json]) -> None:
    """Capsule copies any Role or RoleBinding. Hedgerow passes some of them over."""
    for ref, body in at_home.items():
        if ref.resource in (ROLES, ROLE_BINDINGS):
            role = Ref(ROLES, tree.home, str(value_at(body, ("roleRef", "name"))))
            if value_at(body, ("roleRef", "kind")) == "Role" and role not in result.manifests:
                tree.fail(result, f"{ref} is inherited only with its Role. Create the Role {role.name} in {tree.home}.")
            elif belongs_to_one_namespace(ref.resource, Meta(ref.name)):
                body["metadata"]["annotations"] = {f"{PROPAGATE_PREFIX}all": "true"}


def _fail(result: Conversion, about: Ref, trees: Sequence[TenantTree], text: str) -> None:
    result.fail(about, text)
    for tree in trees:
        tree.is_complete = False


def _replicate(
    result: Conversion,
    found: CapsuleObject[Any],
    selected: Sequence[TenantTree],
    homes: Mapping[str, str],
    impersonates: bool,
) -> None:
    about, spec = found.ref, found.spec
    if why := _obstacle(found, selected, impersonates or spec.service_account is not None):
        _fail(result, about, selected, why)
        return
    for tree in selected:
        tree.is_complete &= not found.unhandled
    for index, entry in enumerate(spec.resources):
        for position, item in enumerate(entry.namespaced_items):
            if why := _share(result, about, item, entry.namespace_selector, selected):
                _fail(result, about, selected, f"spec.resources[{index}].namespacedItems[{position}] {why}")
        for position, raw in enumerate(entry.raw_items):
            for tree in selected:
                if why := _inherit(result, about, raw, entry.namespace_selector, tree, homes):
                    tree.fail(result, f"spec.resources[{index}].rawItems[{position}] {why}", about)


def _obstacle(found: CapsuleObject[Any], selected: Sequence[TenantTree], impersonates: bool) -> str | None:
    """An admin applies the output, so it must hold nothing that Capsule would refuse this object's account."""
    conditions = (each for _, each in found_at(found.body, steps_of("status.conditions[*]")))
    ready = next(
        (condition.get("status") for condition in conditions if value_at(condition, ("type",)) == "Ready"), None
    )
    if not selected:
        return "it applies to no tenant that was translated."
    if found.spec.cordoned:
        return "it is cordoned. Uncordon it, and convert again."
    if not found.is_understood():
        return "an unknown field might narrow it, so none of it is translated."
    if ready != "True" and (ready or impersonates):
        return "Capsule does not report it as Ready, so it may ask for more than it is allowed. Make it Ready first."
    return None


def _resource(api_version: object, kind: object) -> str:
    return resource_of(str(api_version).rpartition("/")[0], str(kind))


def _share(
    result: Conversion, about: Ref, item: CapsuleReference, selector: Selector, trees: Sequence[TenantTree]
) -> str | None:
    """Returns why not, if it cannot be shared."""
    resource, source = _resource(item.api_version, item.kind), item.namespace
    if "{{" in repr(item) or not is_namespace_name(source):
        return "has a template, or names no namespace. Write an Export for each source."
    if about.namespace and source not in trees[0].selected(Selector()):
        return f"reads from {source}, which is not the tenant's. Its owner must write the Export."
    if resource in (ROLES, ROLE_BINDINGS):
        return "is RBAC, which is inherited and never shared. Put it in the tenant's home."
    if not item.name and item.selector in (None, Selector()):
        return "takes every object of its kind. Give an Export a name or a selector."
    if not result.takes_part(about, source):
        return "is in an excluded namespace."
    if item.name and not result.may_export(about, Ref(resource, source, item.name)):
        return "cannot be shared."
    if why := next(filter(None, (tree.why_undecided(selector) for tree in trees)), None):
        return why
    own = {about.namespace} - {"", source}  # Capsule takes it for the source's namespace, and so puts no copy there
    names = sorted({name for tree in trees for name in tree.selected(selector)} - {source} - own)
    is_for_all = selector == Selector()
    if not (is_for_all or names):
        return "is copied to no namespace today. Write an Export once one needs it."
    homes = [tree.home for tree in trees]
    to = {"subtreeOf": homes, "except": [*homes, *own]} if is_for_all else {"names": names}
    chosen = {"name": item.name} if item.name else {"selector": json.loads(msgspec.json.encode(item.selector))}
    spec = {"resource": resource, **chosen, "to": to}
    export = result.free_name(Export, source, item.name or about.name, spec)
    if not result.add(about, Export, source, export, spec):
        return "makes no Export."
    accepted = {"from": source, "resource": resource, "export": export}
    if is_for_all:
        spec = {**accepted, "namespaces": to}
        result.add(about, ClusterImport, "", result.free_name(ClusterImport, "", f"{source}-{export}", spec), spec)
    else:
        result.note(about, f"Export {export} names the namespaces that it selects today, and no later ones.")
        for name in names:
            result.add(about, Import, name, result.free_name(Import, name, export, accepted), accepted)
    _note_sharing(result, about, resource)
    return None


def _note_sharing(result: Conversion, about: Ref, resource: str) -> None:
    result.note(
        about, "copies have no labels or annotations but those in their Export's copyLabels and copyAnnotations."
    )
    if resource not in result.settings.sharing.resources:
        result.note(about, f"add {resource} to the chart's sharing.resources.")


def _inherit(
    result: Conversion, about: Ref, raw: Json, selector: Selector, tree: TenantTree, homes: Mapping[str, str]
) -> str | None:
    """Returns why not, if it cannot be passed down. What a tenant wrote stays out of its root."""
    resource = _resource(raw.get("apiVersion"), raw.get("kind"))
    text = tree.rendered(json.dumps(raw, default=str))
    if not all(isinstance(value_at(raw, steps), str) for steps in (("apiVersion",), ("kind",), ("metadata", "name"))):
        return "lacks apiVersion, kind or metadata.name."
    if resource == "secrets":
        return f"is a Secret, whose values are never printed. Create it in {tree.home}, and export it toDescendants."
    if resource not in (*_LIMITS, *_DATA, ROLES, ROLE_BINDINGS):
        return f"is of a kind that is not passed down by default. Create it in {tree.home}, and see tree.inherit."
    if text is None or selector != Selector() or names_a_local_account(raw):
        return "differs from one namespace to another. Create it in each namespace."
    if resource in (ROLES, ROLE_BINDINGS) and (about.namespace or tree.tenant.spec.cordoned):
        return f"grants access for a tenant that wrote it or is cordoned. Have an owner create it in {tree.home}."
    body = json.loads(text)
    body["metadata"] = {"name": (name := body["metadata"]["name"])}
    if resource == _POLICIES and isinstance(body.get("spec"), dict):
        body["spec"] = for_trees(result, tree, about, body["spec"], homes)
    if resource not in _DATA:
        place = tree.root if resource in _LIMITS and not about.namespace else tree.home
        tree.is_complete &= result.add_inherited(about, place, body)
    elif result.add_plain(about, tree.home, body):
        spec = {"resource": resource, "name": name, "toDescendants": True}
        result.add(about, Export, tree.home, result.free_name(Export, tree.home, name, spec), spec)
        _note_sharing(result, about, resource)
    if value_at(raw, ("metadata", "labels")) or value_at(raw, ("metadata", "annotations")):
        result.note(about, f"the copies of {name} lack its labels and annotations.")
    return None
