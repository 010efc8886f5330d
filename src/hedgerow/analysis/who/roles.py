"""The ClusterRoles that a cluster has and files do not: Kubernetes' own, and what aggregation adds."""

from contextlib import suppress

import msgspec

from hedgerow.api.labels import GROUP
from hedgerow.api.paths import value_at
from hedgerow.api.selectors import Selector
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.rbac import RBAC, ClusterRole
from hedgerow.model.memory import MemorySnapshot

_READ, _WRITE = "get list watch", "create update patch delete deletecollection"


def _rule(verbs: str, group: str, resources: str) -> Json:
    return {"verbs": verbs.split(), "apiGroups": [group], "resources": resources.split()}


def _aggregating(name: str, into: str, *rules: Json) -> Json:
    labels = {f"{RBAC}/aggregate-to-{into}": "true"} if into else {}
    selectors = [{"matchLabels": {f"{RBAC}/aggregate-to-{name}": "true"}}]
    return {"labels": labels, "rules": list(rules), "aggregationRule": {"clusterRoleSelectors": selectors}}


# Only the rules that can lead to a value, with those that the chart adds. A test compares them with a real cluster's.
_BUILT_IN: dict[str, Json] = {
    "cluster-admin": {"rules": [_rule("*", "*", "*")]},
    "admin": _aggregating(
        "admin",
        "",
        _rule(f"{_READ} {_WRITE}", RBAC, "roles rolebindings"),
        _rule(_WRITE, GROUP, "exports scopedinstalls subnamespaces"),
    ),
    "edit": _aggregating(
        "edit",
        "admin",
        _rule(f"{_READ} {_WRITE}", "", "secrets configmaps pods pods/exec pods/attach replicationcontrollers"),
        _rule(_WRITE, "apps", "deployments statefulsets daemonsets replicasets"),
        _rule(_WRITE, "batch", "jobs cronjobs"),
        _rule("impersonate", "", "serviceaccounts"),
        _rule("create", "", "serviceaccounts/token"),
        _rule(_WRITE, GROUP, "imports"),
    ),
    "view": _aggregating("view", "edit", _rule(_READ, "", "configmaps")),
    "system:auth-delegator": {"rules": []},
}


def assume_cluster_roles(snapshot: MemorySnapshot) -> list[str]:
    """Adds the built-in roles that are missing, and returns their names. Then aggregates, as the controller would."""
    missing = [name for name in _BUILT_IN if snapshot.raw(Ref(ClusterRole.resource, "", name)) is None]
    for name in missing:
        metadata = {"name": name, "labels": _BUILT_IN[name].get("labels", {})}
        snapshot.put(Ref(ClusterRole.resource, "", name), {**_BUILT_IN[name], "metadata": metadata})
    roles = {each.ref: each for each in snapshot.every(ClusterRole)}
    bodies = {ref: body for ref, body in snapshot.everything(ClusterRole.resource) if ref in roles}
    parts = {
        ref: [other for other, role in roles.items() if any(each.matches(role.metadata.labels) for each in selectors)]
        for ref, body in bodies.items()
        if ref not in snapshot.stored and (selectors := _selectors(snapshot, ref, body))
    }
    for ref in parts:
        included, pending = {ref}, [ref]
        while pending:
            more = set(parts.get(pending.pop(), ())) - included
            included |= more
            pending += more
        rules = [rule for each in sorted(included) for rule in bodies[each].get("rules") or ()]
        snapshot.put(ref, {**bodies[ref], "rules": rules})
    return missing


def _selectors(snapshot: MemorySnapshot, ref: Ref, body: Json) -> list[Selector]:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(value_at(body, ("aggregationRule", "clusterRoleSelectors")) or [], list[Selector])
    snapshot.invalid[ref] = "its aggregationRule holds no list of label selectors"
    return []
