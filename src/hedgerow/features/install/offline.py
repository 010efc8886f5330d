"""A plan, and the RBAC that it needs, from files alone."""

from collections.abc import Sequence

from hedgerow.api.install import Grant
from hedgerow.api.labels import PROPAGATE_PREFIX
from hedgerow.features.install.plan import OPERATOR
from hedgerow.kube.objects import Json, Ref, Resource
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


def rbac_for(needed: Sequence[Grant], install: Ref, account: str, operator_namespace: str) -> list[Json]:
    """The account, its roles, and the Role by which it opts in to being used by Hedgerow."""
    found: list[Json] = [
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": account, "namespace": install.namespace}}
    ]
    for where in sorted({grant.namespace for grant in needed}):
        rules = [_rule(grant) for grant in needed if grant.namespace == where]
        # Outside its namespace a name is shared with other tenants' installs.
        suffix = "" if where == install.namespace else f"-{fingerprint(install.path)}"
        found += role_and_binding(f"{install.name[:200]}-installer{suffix}", where, rules, account, install.namespace)
    opt_in = _rule(Grant(verbs=("impersonate",), resource="serviceaccounts", names=(account,)))
    opt_in_name = f"hedgerow-uses-{account[:200]}"
    found += role_and_binding(opt_in_name, install.namespace, [opt_in], OPERATOR, operator_namespace)
    for each in found[1:]:  # inherited, they would give the account the same rights in every namespace below
        each["metadata"]["annotations"] = {f"{PROPAGATE_PREFIX}none": "true"}
    return found


def _rule(grant: Grant) -> Json:
    if grant.url:
        return {"nonResourceURLs": [grant.url], "verbs": list(grant.verbs)}
    names = {"resourceNames": list(grant.names)} if grant.names else {}
    return {"apiGroups": [grant.group], "resources": [grant.resource], **names, "verbs": list(grant.verbs)}
