"""RBAC objects, as far as they say who may do what."""

from collections.abc import Iterator

import msgspec

from hedgerow.kube.objects import Json, Object

RBAC = "rbac.authorization.k8s.io"


class PolicyRule(msgspec.Struct, rename="camel", frozen=True, gc=False):
    verbs: tuple[str, ...] = ()
    api_groups: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    resource_names: tuple[str, ...] = ()
    urls: tuple[str, ...] = msgspec.field(default=(), name="nonResourceURLs")


class Role(Object):
    resource = f"roles.{RBAC}"

    rules: tuple[PolicyRule, ...] | None = None  # of an aggregated role too, once its controller has run


class ClusterRole(Role):
    resource = f"clusterroles.{RBAC}"


class RbacName(msgspec.Struct, frozen=True, gc=False):
    kind: str = ""
    name: str = ""
    namespace: str = ""


class RoleBinding(Object, kw_only=True):
    resource = f"rolebindings.{RBAC}"

    role_ref: RbacName
    subjects: tuple[RbacName, ...] | None = None


class ClusterRoleBinding(RoleBinding):
    resource = f"clusterrolebindings.{RBAC}"


MODELS: tuple[type[Object], ...] = (Role, ClusterRole, RoleBinding, ClusterRoleBinding)


def role_and_binding(name: str, namespace: str, rules: list[Json], account: str, home: str) -> Iterator[Json]:
    """Manifests that give the account in `home` those rules; with no `namespace`, cluster-wide."""
    kind = "Role" if namespace else "ClusterRole"
    subjects = [{"kind": "ServiceAccount", "name": account, "namespace": home}]
    binding = {"roleRef": {"apiGroup": RBAC, "kind": kind, "name": name}, "subjects": subjects}
    for suffix, fields in (("", {"rules": rules}), ("Binding", binding)):
        metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
        yield {"apiVersion": f"{RBAC}/v1", "kind": kind + suffix, "metadata": metadata, **fields}
