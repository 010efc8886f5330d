"""A plan, and the RBAC that it needs, from files alone."""

from collections.abc import Sequence

from hedgerow.api.install import Grant
from hedgerow.api.labels import INSTALL, PROPAGATE_PREFIX
from hedgerow.features.install.plan import OPERATOR
from hedgerow.kube.objects import Json, Namespace, Ref, Resource
from hedgerow.kube.rbac import role_and_binding
from hedgerow.model.desired import fingerprint
from hedgerow.model.kinds import plural_of, seems_namespaced
from hedgerow.model.manifests import Kinds


def guessed_kinds(manifests: Sequence[Json]) -> Kinds:
    """Right for Kubernetes' own kinds. For another project's it is a guess, unless the bundle holds the CRD."""
    pairs = {(each["apiVersion"], each["kind"]) for each in manifests}
    return {
        (version, kind): Resource(version, plural_of(kind), kind, seems_namespaced(kind, version.rpartition("/")[0]))
        for version, kind in pairs
    }


def role_name(install: Ref, purpose: str, place: str) -> str:
    """Outside its namespace a name is shared with other tenants' installs."""
    suffix = "" if place == install.namespace else f"-{fingerprint(install.path)}"
    return f"{install.name[:200]}-{purpose}{suffix}"


def rbac_for(
    needed: Sequence[Grant], optional: Sequence[Grant], install: Ref, account: str, operator_namespace: str
) -> list[Json]:
    """The account, its roles, and the Role by which it opts in to being used by Hedgerow."""
    found: list[Json] = [
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": account, "namespace": install.namespace}}
    ]
    for name, grants in (("installer", needed), ("installer-optional", optional)):
        for where in sorted({grant.namespace for grant in grants}):
            rules = [_rule(grant) for grant in grants if grant.namespace == where]
            found += role_and_binding(role_name(install, name, where), where, rules, account, install.namespace)
    opt_in = _rule(Grant(verbs=("impersonate",), resource="serviceaccounts", names=(account,)))
    opt_in_name = f"hedgerow-uses-{account[:200]}"
    found += role_and_binding(opt_in_name, install.namespace, [opt_in], OPERATOR, operator_namespace)
    for each in found[1:]:  # inherited, they would give the account the same rights in every namespace below
        each["metadata"]["annotations"] = {f"{PROPAGATE_PREFIX}none": "true"}
    # A Role needs its namespace, so one that the bundle holds is created now, as the install's own.
    created = {
        name for each in needed if each.resource == Namespace.resource and "create" in each.verbs for name in each.names
    }
    homes = sorted(created & {each.namespace for each in needed})
    marked = ({"name": each, "annotations": {INSTALL: install.path}} for each in homes if each != install.namespace)
    return [*({"apiVersion": "v1", "kind": "Namespace", "metadata": each} for each in marked), *found]


def _rule(grant: Grant) -> Json:
    if grant.url:
        return {"nonResourceURLs": [grant.url], "verbs": list(grant.verbs)}
    names = {"resourceNames": list(grant.names)} if grant.names else {}
    return {"apiGroups": [grant.group], "resources": [grant.resource], **names, "verbs": list(grant.verbs)}
