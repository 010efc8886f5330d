"""The work of `hedgerow team create`: applies a team's objects as the caller, and overwrites nobody else's."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import suppress

import typer

from hedgerow.analysis.cluster import Reader
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INSTALL, PARENT, TEAM
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.presets import cluster_resources
from hedgerow.api.quota import TreeQuota
from hedgerow.api.uses import CLUSTER_RESOURCES, EVERY, HOSTNAMES
from hedgerow.authz.namespaces import not_excluded
from hedgerow.cli.manifests import namespace_name, object_name
from hedgerow.cli.resources import known_resource
from hedgerow.cli.waiting import until_ready
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.kube.changes import FIELD_MANAGER, Apply, Delete, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, meta_of
from hedgerow.kube.rbac import RBAC, RoleBinding
from hedgerow.kube.writes import send
from hedgerow.model.conditions import some_of
from hedgerow.model.hostnames import is_wildcard, normalized
from hedgerow.model.kinds import plural_of
from hedgerow.model.manifests import ref_in
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.teams import (
    BUDGET,
    EGRESS_ISOLATION,
    ISOLATION,
    OWNERS,
    POD_SECURITY,
    Team,
    is_team,
    manifests_of,
    marks_of,
)

_POLICIES = NetworkPolicy.resource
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


def offers(domains: Sequence[str], classes: Sequence[str]) -> dict[str, list[str]]:
    """By resource. `*.DOMAIN` leaves the domain's own host out."""
    found: dict[str, list[str]] = {}
    for typed in domains:
        host = normalized(typed)
        if "." not in host.removeprefix("*."):
            raise UsageError(f"--domain {typed[:80]} is no domain. Write it like shop.example.com.")
        found.setdefault(HOSTNAMES, []).extend([host] if is_wildcard(host) else [host, f"*.{host}"])
    for typed in classes:
        kind, _, name = typed.partition("/")
        usual = known_resource(kind)
        word = usual.resource if usual and usual.resource in CLUSTER_RESOURCES else kind.lower()
        known = (resource for resource in CLUSTER_RESOURCES if resource.partition(".")[0] in (word, plural_of(word)))
        resource = next(known, word if "." in word else "")
        if not (resource and name):
            raise UsageError(f"--class {typed[:80]} is not KIND/NAME, such as storageclass/fast, or PLURAL.GROUP/NAME.")
        found.setdefault(object_name(resource), []).append(name if name == EVERY else object_name(name))
    return {resource: list(dict.fromkeys(names)) for resource, names in found.items()}


async def create_team(
    client: Client, team: Team, operator_namespace: str, seconds: float, lifted: Sequence[str]
) -> AsyncIterator[tuple[Ref, str]]:
    """Yields each object with what became of it. Owners are bound once the budget is in force."""
    reader, home, policies = Reader(client), Ref(Namespace.resource, "", team.name), Ref(_POLICIES, team.name)
    await reader.read_settings(operator_namespace, None)
    await reader.read([home, policies, *marks_of(team.name)])
    root, choices = reader.snapshot.meta(home), {ISOLATION: team.isolate, EGRESS_ISOLATION: team.isolate_egress}
    has_owners = reader.snapshot.meta(Ref(RoleBinding.resource, team.name, OWNERS)) is not None  # which come last
    exists = root is not None and has_owners and is_team(reader.snapshot, root)
    would_widen = not exists and team.isolate is None and bool(reader.snapshot.metas(_POLICIES, team.name))
    team = _fitted(team, reader.snapshot, root, exists=exists, would_widen=would_widen)
    _check(reader.snapshot, team, root)
    budget = Ref(TreeQuota.resource, team.name, BUDGET)
    counted = (await client.get(budget) or {}).get("spec", {}).get("hard", {}) if root else {}
    team = team._replace(quota=_budget(counted, team.quota, lifted))  # the defaults follow what it counts
    bodies = list(manifests_of(team))
    served = await client.discovery.kinds({body["apiVersion"] for body in bodies})
    missing = [body["kind"] for body in bodies if (body["apiVersion"], body["kind"]) not in served]
    if missing:
        raise HedgerowError(f"Nothing is created: the cluster does not serve {missing[0]}. Install its CRD first.")
    planned = []
    for body in bodies:
        resource = served[body["apiVersion"], body["kind"]]
        ref = ref_in(resource, body["metadata"].get("namespace", ""), body["metadata"]["name"])
        planned.append(Apply(ref, body, resource))
    is_unmarked = exists and root is not None and TEAM not in root.labels
    for wanted in (
        change for change in planned if change.ref != home and not (is_unmarked and change.ref.namespace == team.name)
    ):
        await _require_own(client, wanted, team.name)
    if would_widen:
        yield policies._replace(name=ISOLATION), "skipped"
    for ended in (policies._replace(name=name) for name, isolates in choices.items() if isolates is False):
        present = await client.get(ended)
        if present and (is_unmarked or _is_ours(present, team.name)):
            await send(client, Delete(ended, meta_of(present)))
            yield ended, "deleted"
    for change in planned:
        if client.dry_run and root is None and change.ref.namespace == team.name:
            yield change.ref, "unchecked"  # the API server takes nothing for a namespace that does not exist
            continue
        try:
            result = await _apply(client, change)
        except ApiError as error:
            raise HedgerowError(f"The team is not finished: {error}. Mend that, and run this again.") from None
        yield change.ref, result
        if seconds and not client.dry_run:
            await _until_in_force(client, change.ref, seconds)


async def _until_in_force(client: Client, ref: Ref, seconds: float) -> None:
    if ref.resource == TreeQuota.resource:
        await until_ready(client, TreeQuota, ref, seconds, enough=Reason.LIMIT_EXCEEDED)
    if ref.resource == ClusterExport.resource:
        await until_ready(client, ClusterExport, ref, seconds, enough=Reason.OBSERVE_ONLY)


def _budget(present: Mapping[str, str], given: Mapping[str, str], lifted: Sequence[str]) -> dict[str, str]:
    if absent := [key for key in lifted if key not in present]:
        typer.echo(printable(f"note: the budget has no {absent[0][:80]} to lift."), err=True)
    budget = {key: amount for key, amount in present.items() if key not in lifted} | {**given}
    if present and not budget:
        raise HedgerowError(f"Nothing is written, as the budget would be empty. Delete the TreeQuota {BUDGET} instead.")
    return budget


def _fitted(team: Team, snapshot: MemorySnapshot, root: Meta | None, *, exists: bool, would_widen: bool) -> Team:
    """Defaults are for a new team, and loosen nothing that its namespace has."""
    if root and team.pod_security is None and (exists or POD_SECURITY in root.labels):
        team = team._replace(pod_security="")
    if would_widen or (exists and team.isolate is None):  # NetworkPolicies add up, so one more admits more
        team = team._replace(isolate=False)
    if team.argocd_namespace and snapshot.settings_are_known:
        team = team._replace(argocd_namespace=snapshot.settings.argocd.namespace)
    return team


def _check(snapshot: MemorySnapshot, team: Team, root: Meta | None) -> None:
    settings = snapshot.settings
    not_excluded(settings, team.name).require()
    if root and root.deletion_timestamp:
        raise HedgerowError(f"{team.name} is being deleted. Wait until it is gone.")
    if root and (parent := root.labels.get(PARENT)):
        raise HedgerowError(
            f"{team.name} is below {parent}, and a team is a root. Run `hedgerow ns move --root` first."
        )
    is_isolated = team.isolate is not False or team.isolate_egress
    needs = {
        f"{_POLICIES} in tree.inherit": _POLICIES in settings.tree.inherit or not is_isolated,
        "tree.enabled": settings.tree.enabled,
        "tree.quotas": settings.tree.quotas or not team.quota,
        "hostnames.enabled": settings.hostnames.enabled or HOSTNAMES not in team.offers,
        **{
            f"{name} in clusterResources": name in cluster_resources(settings)
            for name in team.offers
            if name != HOSTNAMES
        },
        "argocd.enabled": settings.argocd.enabled or not team.argocd_namespace,
    }
    if snapshot.settings_are_known and (off := [value for value, is_on in needs.items() if not is_on]):
        raise HedgerowError(f"Nothing is created: this team needs the chart's {' and '.join(off)}. Turn that on first.")


def _is_ours(present: Json, team: str) -> bool:
    """Format 2 set no label, but is named as the manager."""
    meta, managers = meta_of(present), present["metadata"].get("managedFields", ())
    applied = any((manager["manager"], manager["operation"]) == (FIELD_MANAGER, "Apply") for manager in managers)
    return meta.labels.get(TEAM) == team or (applied and INSTALL not in meta.annotations)


async def _require_own(client: Client, change: Apply, team: str) -> None:
    present = await client.get(change.ref)
    if present is None or _is_ours(present, team):
        return
    with suppress(ApiError):  # such as another roleRef
        if _content(await send(client, change, dry_run=True) or {}) == _content(present):
            return
    raise HedgerowError(
        f"Nothing is written: {change.ref} exists, and is not this team's. "
        f"Rename or delete it, or label it {TEAM}={team} to have it overwritten."
    )


async def _apply(client: Client, wanted: Apply) -> str:
    present = await client.get(wanted.ref)
    if present is None:
        await send(client, wanted)
        return "created"
    # A patch, as leaving --pod-security out must not take the label off.
    change = Patch(wanted.ref, wanted.body, Meta()) if wanted.ref.resource == Namespace.resource else wanted
    after = await send(client, change, dry_run=True) or {}
    if (_content(after), meta_of(after).labels) == (_content(present), meta_of(present).labels):
        return "unchanged"
    await send(client, change)
    if dropped := list(_dropped(_content(present), _content(after), "")):
        typer.echo(printable(f"note: this takes from {wanted.ref}: {some_of(dropped, 20)}."), err=True)
    return "configured"


def _dropped(old: object, new: object, path: str) -> Iterator[str]:
    """The fields, and the owners, domains, classes and repositories in lists, that `new` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from _dropped(value, new[key], key) if key in new else [f"{path} {key}".strip()]
    elif isinstance(old, list) and isinstance(new, list):
        for index, entry in enumerate(old):
            if isinstance(entry, dict) and "name" not in entry:
                yield from _dropped(entry, new[index], path) if new[index:] else [f"{path}[{index}]"]
            elif entry not in new:
                yield f"{path} {entry['name'] if isinstance(entry, dict) else entry}"


def _content(body: Json) -> Json:
    return {**body, "metadata": None, "status": None}
