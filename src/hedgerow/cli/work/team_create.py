"""The work of `hedgerow team create`: applies a team's objects as the caller, and deletes nothing."""

from collections.abc import AsyncIterator

from hedgerow.analysis.cluster import Reader
from hedgerow.api.kind import Reason
from hedgerow.api.labels import PARENT
from hedgerow.api.quota import TreeQuota
from hedgerow.authz.namespaces import not_excluded
from hedgerow.cli.manifests import namespace_name, object_name
from hedgerow.cli.work.waiting import until_ready
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.changes import Apply, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, Resource, meta_of
from hedgerow.kube.rbac import RBAC
from hedgerow.kube.writes import send
from hedgerow.model.manifests import ref_in
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.teams import BUDGET, Team, manifests_of

_OWNER_KINDS = {"user": "User", "group": "Group"}


def owner(typed: str) -> Json:
    """A RoleBinding's subject."""
    kind, _, name = typed.partition(":")
    namespace, _, account = name.replace("/", ":").partition(":")
    if kind.lower() in _OWNER_KINDS and name.strip():
        return {"apiGroup": RBAC, "kind": _OWNER_KINDS[kind.lower()], "name": name}
    if kind.lower() == "serviceaccount" and account:
        return {"kind": "ServiceAccount", "name": object_name(account), "namespace": namespace_name(namespace)}
    raise UsageError(f"--owner {typed[:80]} is not user:NAME, group:NAME or serviceaccount:NAMESPACE:NAME.")


async def create_team(
    client: Client, team: Team, operator_namespace: str, seconds: float
) -> AsyncIterator[tuple[Ref, str]]:
    """Yields each object with `created`, `configured` or `unchanged`. Owners are bound once the budget is in force."""
    reader = Reader(client)
    await reader.read_settings(operator_namespace, None)
    root = await client.get(Ref(Namespace.resource, "", team.name))
    _check(reader.snapshot, team, meta_of(root) if root else None)
    if team.argocd_namespace and reader.snapshot.settings_are_known:
        team = team._replace(argocd_namespace=reader.snapshot.settings.argocd.namespace)
    budget = Ref(TreeQuota.resource, team.name, BUDGET)
    if root and not team.quota and (present := await client.get(budget)):  # the defaults follow what it counts
        team = team._replace(quota=present["spec"]["hard"])
    bodies = list(manifests_of(team))
    served = await client.discovery.kinds({each["apiVersion"] for each in bodies})
    if missing := [each["kind"] for each in bodies if (each["apiVersion"], each["kind"]) not in served]:
        raise HedgerowError(f"Nothing is created: the cluster does not serve {missing[0]}. Install its CRD first.")
    for body in bodies:
        resource = served[body["apiVersion"], body["kind"]]
        ref = ref_in(resource, body["metadata"].get("namespace", ""), body["metadata"]["name"])
        yield ref, await _apply(client, ref, body, resource)
        if ref == budget and seconds:
            await until_ready(client, TreeQuota, ref, seconds, enough=Reason.LIMIT_EXCEEDED)


def _check(snapshot: MemorySnapshot, team: Team, root: Meta | None) -> None:
    settings = snapshot.settings
    not_excluded(settings, team.name).require()
    if root and root.deletion_timestamp:
        raise HedgerowError(f"{team.name} is being deleted. Wait until it is gone.")
    if root and (parent := root.labels.get(PARENT)):
        raise HedgerowError(
            f"{team.name} is below {parent}, and a team is a root. Run `hedgerow ns move --root` first."
        )
    needs = {
        "tree.enabled": settings.tree.enabled,
        "tree.quotas": settings.tree.quotas or not team.quota,
        "argocd.enabled": settings.argocd.enabled or not team.argocd_namespace,
    }
    if snapshot.settings_are_known and (off := [value for value, is_on in needs.items() if not is_on]):
        raise HedgerowError(f"Nothing is created: this team needs the chart's {' and '.join(off)}. Turn that on first.")


async def _apply(client: Client, ref: Ref, body: Json, resource: Resource) -> str:
    if (present := await client.get(ref)) is None:
        await send(client, Apply(ref, body, resource))
        return "created"
    # A patch, as leaving --pod-security out must not take the label off.
    change = Patch(ref, body, Meta()) if ref.resource == Namespace.resource else Apply(ref, body, resource)
    if _comparable(await send(client, change, dry_run=True) or {}) == _comparable(present):
        return "unchanged"
    await send(client, change)
    return "configured"


def _comparable(body: Json) -> Json:
    return {**body, "metadata": body["metadata"].get("labels"), "status": None}
