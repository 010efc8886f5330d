"""Capsule's replicas and RoleBindings reach the same namespaces after `convert`. The model follows its source."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.api import encoded, manifest
from tests.support.cluster import role_ref, subjects
from tests.support.conversions import NAME, Migration, env_labels, examples, is_selected, label_selectors, namespace

VERSION, LABEL, BINDINGS = (
    "capsule.clastix.io/v1beta2",
    "capsule.clastix.io/tenant",
    "rolebindings.rbac.authorization.k8s.io",
)
TENANTS = ("shop", "bank")
NOT_PROD = {"matchExpressions": [{"key": "env", "operator": "NotIn", "values": ["prod"]}]}


def capsule(kind, name, where="", labels=None, **spec):
    return {**manifest(kind, where, name, labels, spec=spec), "apiVersion": VERSION}


def member(name, tenant, labels=None):
    body = namespace(name, {LABEL: tenant, **(labels or {})})
    body["metadata"]["ownerReferences"] = [{"apiVersion": VERSION, "kind": "Tenant", "name": tenant, "uid": "1"}]
    return body


def tenant(name, selector, labels=None, **spec):
    rule = {
        "namespaceSelector": selector,
        "permissions": {"bindings": [{"clusterRoleName": "view", "subjects": subjects("bob")}]},
    }
    return capsule("Tenant", name, labels=labels, owners=[{"kind": "User", "name": name}], rules=[rule], **spec)


def copying(where, selector):
    item = {"apiVersion": "v1", "kind": "Secret", "namespace": where, "name": "db"}
    return [{"namespaceSelector": selector, "namespacedItems": [item]}]


def grants(world, names):
    bindings = ((ref, body) for ref, body in world.everything(BINDINGS) if ref.namespace in names)
    return {
        (ref.namespace, body["roleRef"]["name"], subject["name"])
        for ref, body in bindings
        for subject in body["subjects"]
    }


@examples
@given(
    st.fixed_dictionaries({name: st.tuples(st.sampled_from([*TENANTS, None]), env_labels) for name in "abc"}),
    st.fixed_dictionaries(dict.fromkeys(TENANTS, env_labels)),
    st.sampled_from([None, {}, {"matchLabels": {"env": "dev"}}, {"matchLabels": {NAME: "bank"}}, NOT_PROD]),
    label_selectors,
    label_selectors,
)
@example({"a": ("shop", {}), "b": ("shop", {"env": "prod"}), "c": (None, {})}, {"shop": {}, "bank": {}}, {}, {}, {})
@example({"a": ("shop", {}), "b": ("shop", {"env": "prod"})}, {"shop": {}, "bank": {}}, None, NOT_PROD, {})
@example({"a": ("shop", {}), "b": ("shop", {})}, {"shop": {}, "bank": {}}, None, {}, {})
def test_replicas_and_access_reach_the_same_namespaces(members, tenants, of_tenants, copied_to, bound_in):
    """Without a selector `of_tenants`, the replication is a TenantResource of shop, from its namespace vault."""
    members = {**members, "vault": ("shop" if of_tenants is None else None, {"env": "prod"})}
    given = [
        member(name, owner, labels) if owner else namespace(name, labels) for name, (owner, labels) in members.items()
    ]
    given += [tenant(name, bound_in, labels) for name, labels in tenants.items()]
    given.append(manifest("Secret", "vault", "db", type="Opaque", data=encoded({"a": "b"})))
    own = None
    if of_tenants is None:
        own = min(name for name, (owner, _) in members.items() if owner == "shop")
        given.append(capsule("TenantResource", "copies", own, resources=copying("vault", copied_to)))
        chosen = {"shop"}
    else:
        given.append(
            capsule("GlobalTenantResource", "copies", tenantSelector=of_tenants, resources=copying("vault", copied_to))
        )
        chosen = {name for name, labels in tenants.items() if is_selected(of_tenants, {**labels, NAME: name})}

    def selected(selector, owners):
        return {
            name
            for name, (owner, labels) in members.items()
            if owner in owners and is_selected(selector, {**labels, NAME: name})
        }

    # Capsule never copies into a TenantResource's own namespace.
    before = {(name, "db") for name in selected(copied_to, chosen) - {"vault", own}}
    access = {(name, "admin", owner) for name, (owner, _) in members.items() if owner}
    access |= {(name, "view", "bob") for name in selected(bound_in, TENANTS)}
    world = Migration("capsule", given).settle()
    assert world.receivers("secrets", "vault/db") == before
    assert grants(world, members) == access
    assert not (before and world.result.untranslated)


def replicating(*raw):
    return capsule("GlobalTenantResource", "copies", resources=[{"rawItems": list(raw)}])


@pytest.mark.parametrize(
    ("manifests", "cause"),
    [
        ([{**tenant("shop", NOT_PROD), "status": {"namespaces": ["a"]}}], "the files do not show for a"),
        (
            [
                member("a", "shop"),
                tenant("shop", NOT_PROD, namespaceOptions={"additionalMetadata": {"labels": {"env": "prod"}}}),
            ],
            "the files do not show for a",
        ),
        (
            [member("a", "shop"), tenant("shop", {"matchExpressions": [{"key": "env", "operator": "NotIn"}]})],
            "do not suit",
        ),
        ([member("a", "shop"), namespace("b", {"hedgerow.dev/parent": "a"}), tenant("shop", {})], "b is below it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_binding_whose_reach_is_not_certain_is_refused(manifests, cause):
    world = Migration("capsule", manifests)
    assert world.refuses(cause) and not any(who == "bob" for _, _, who in grants(world.settle(), "ab"))


def test_raw_rbac_is_inherited_whatever_its_name_or_else_named():
    given = member("a", "shop"), capsule("Tenant", "shop")
    binding = manifest("RoleBinding", "", "system:readers", roleRef=role_ref("Role", "r"), subjects=subjects("bob"))
    world = Migration("capsule", [*given, replicating(binding, manifest("Role", "", "r", rules=[]))]).settle()
    assert grants(world, "a") == {("a", "r", "bob")} and not world.result.untranslated
    assert Migration("capsule", [*given, replicating(binding)]).refuses("system:readers", "only with its Role")
