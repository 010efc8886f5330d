"""A tenant's owners and additional bindings, as RoleBindings."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hedgerow.analysis.convert.capsule.limits import NOT_INHERITED
from hedgerow.analysis.convert.capsule.objects import DELETER, PROVISIONER, Binding, CapsuleObject, Owner, TenantOwner
from hedgerow.analysis.convert.capsule.trees import TenantTree
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.paths import At, found_at, spelled, steps_of, value_at
from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Json
from hedgerow.kube.rbac import RBAC
from hedgerow.model.desired import fingerprint

_OWNER_OF = "projectcapsule.dev/tenant"  # a label on a TenantOwner
_ON_NAMESPACES = (DELETER, PROVISIONER)  # SubNamespaces replace them, and they could relabel the home


def add_access(result: Conversion, tree: TenantTree, shared_owners: Sequence[CapsuleObject[TenantOwner]]) -> None:
    tenant = tree.tenant
    if tenant.spec.cordoned:
        result.fail(tenant.ref, "it is cordoned, so it gets no RoleBindings. Uncordon it, and convert again.")
        return
    _add_owners(result, tree, list(_owners(tree, shared_owners)))
    for index, binding in enumerate(tenant.spec.additional_role_bindings):
        if tenant.is_understood("additionalRoleBindings", index):
            _add_binding(result, tree, ("additionalRoleBindings", index), binding, Selector())
    for index, rule in enumerate(tenant.spec.rules):
        for position, binding in enumerate(rule.permissions.bindings if tenant.is_understood("rules", index) else ()):
            _add_binding(
                result, tree, ("rules", index, "permissions", "bindings", position), binding, rule.namespace_selector
            )


def _owners(tree: TenantTree, shared_owners: Sequence[CapsuleObject[TenantOwner]]) -> Iterator[Owner]:
    tenant = tree.tenant
    yield from (each for index, each in enumerate(tenant.spec.owners) if tenant.is_understood("owners", index))
    selectors = [Selector(match_labels={_OWNER_OF: tree.name})]
    selectors += tenant.spec.permissions.match_owners if tenant.is_understood("permissions") else ()
    for owner in shared_owners:
        if owner.is_understood() and any(selector.matches(owner.meta.labels) for selector in selectors):
            yield owner.spec


def _add_owners(result: Conversion, tree: TenantTree, owners: Sequence[Owner]) -> None:
    about, by_role = tree.tenant.ref, dict[str, list[Json]]()
    for owner in owners:
        if (subject := _subject(owner)) is None:
            result.fail(about, f"its owner {owner.name} is not written as system:serviceaccount:NAMESPACE:NAME.")
            continue
        for role in owner.cluster_roles:
            if role in _ON_NAMESPACES:
                result.note(about, f"{role} is left out. Owners create and delete SubNamespaces in {tree.home}.")
            elif subject not in by_role.setdefault(role, []):
                by_role[role].append(subject)
    for role, subjects in by_role.items():
        result.add_inherited(about, tree.home, _role_binding(f"tenant-owners-{role}", role, subjects))
    known = [(owner.kind, owner.name) for owner in owners]
    for _, each in found_at(tree.tenant.body, steps_of("status.owners[*]")):
        if (who := (value_at(each, ("kind",)), value_at(each, ("name",)))) not in known:
            why = "as an administrator, by promotion or by a TenantOwner that was not read"
            result.fail(about, f"{who[0]} {who[1]} owns it {why}. Bind them in {tree.home} if they need access.")


def _subject(owner: Owner) -> Json | None:
    if owner.kind != "ServiceAccount":
        return {"apiGroup": RBAC, "kind": owner.kind, "name": owner.name}
    found = re.fullmatch("system:serviceaccount:([^:]+):([^:]+)", owner.name)
    return {"kind": owner.kind, "namespace": found[1], "name": found[2]} if found else None


def _add_binding(result: Conversion, tree: TenantTree, at: At, binding: Binding, selector: Selector) -> None:
    about, role, where = tree.tenant.ref, binding.cluster_role_name, spelled(("spec", *at))
    body = _role_binding(f"tenant-{role}-{fingerprint(repr(binding.subjects))}", role, binding.subjects)
    if role in _ON_NAMESPACES:
        result.fail(about, f"{where} binds {role}, which goes with Capsule. Grant access to SubNamespaces instead.")
    elif why := tree.why_undecided(selector):
        result.fail(about, f"{where} {why}")
    elif selector != Selector():
        body["metadata"]["annotations"] = dict(NOT_INHERITED)
        for name in tree.selected(selector):
            result.add_plain(about, name, body)
        result.note(about, f"{where} is bound in the namespaces that it selects today, and in no later ones.")
    elif names_a_local_account(body):
        result.fail(about, f"{where} names each namespace's own ServiceAccount. Bind it in each namespace.")
    else:
        result.add_inherited(about, tree.home, body)


def names_a_local_account(binding: Json) -> bool:
    """In an inherited RoleBinding, such a subject would mean one account with access to the whole tree."""
    subjects = (each for _, each in found_at(binding, ("subjects", "*")))
    return any(
        value_at(subject, ("kind",)) == "ServiceAccount" and not subject.get("namespace") for subject in subjects
    )


def _role_binding(name: str, role: str, subjects: Iterable[Json]) -> Json:
    return {
        "apiVersion": f"{RBAC}/v1",
        "kind": "RoleBinding",
        "metadata": {"name": name},
        "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": role},
        "subjects": list(subjects),
    }
