"""The account that `deploy` makes for an install, and everything that goes when it does."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from hedgerow.api.labels import DEPLOYED_FOR, DEPLOYED_WITH, PROPAGATE_PREFIX
from hedgerow.authz.access import UserInfo
from hedgerow.authz.rbac import Permission, described, grouped, on
from hedgerow.authz.retention import deployed_with, is_deployed_for
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.errors import HedgerowError
from hedgerow.features.install.offline import guessed_kinds, rbac_for, role_name
from hedgerow.kube.changes import Apply, Delete
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import CRDS, Json, Meta, Namespace, Ref, Resource, meta_of
from hedgerow.kube.rbac import RBAC, ClusterRole, Role, RoleBinding, role_and_binding
from hedgerow.kube.writes import send
from hedgerow.model.desired import fingerprint
from hedgerow.model.manifests import ref_in

_SHOWN_RULES = 20


def account_of(install: Ref) -> Ref:
    return Ref("serviceaccounts", install.namespace, f"{install.name}-installer")


class Rights(NamedTuple):
    permissions: frozenset[Permission]
    # `bind` on roles that the user holds, but may not let others bind. An account that holds one can bind it too.
    through_roles: frozenset[Permission] = frozenset()


async def lacked(client: Client, permissions: Iterable[Permission]) -> set[Permission]:
    """By the user. Most are held for every name, which takes far fewer questions."""
    wanted, ask, me = set(permissions), LiveAuthorizer(client).missing, UserInfo()
    kinds = set(await ask(me, list({permission._replace(name="") for permission in wanted})))
    return set(await ask(me, [permission for permission in wanted if permission._replace(name="") in kinds]))


async def require_admin(client: Client, namespace: str) -> None:
    needs = [
        need for kind in (Role, RoleBinding) for need in on(Ref(kind.resource, namespace), "get", "create", "patch")
    ]
    if missing := await lacked(client, needs):
        raise HedgerowError(f"You may not {min(missing)}. To deploy, ask for the role admin there, or use --dry-run.")


async def givable(client: Client, needed: Collection[Permission], optional: Collection[Permission] = ()) -> Rights:
    """Kubernetes lets nobody give a right that they lack."""
    missing = await lacked(client, [*needed, *optional])
    binds = {need for need in missing.intersection(needed) if need.verb == "bind" and need.name and need.namespace}
    if rules := grouped(missing.intersection(needed) - binds):
        has_crds = any(rule.resource == CRDS.partition(".")[0] for rule in rules)
        more = [f"  and {len(rules) - _SHOWN_RULES} more"] if len(rules) > _SHOWN_RULES else []
        lines = [
            "The install's account needs rights that you do not hold, so you cannot give them. You may not:",
            *(f"  {described(rule)}" for rule in rules[:_SHOWN_RULES]),
            *more,
            "Turn those parts off in the chart's values, or have someone who holds these rights run this.",
            *(["The CRDs of its crds/ need only exist, so a cluster admin can apply them first."] if has_crds else []),
        ]
        raise HedgerowError("\n".join(lines))
    return Rights(frozenset({*needed, *optional} - missing), frozenset(binds))


class Account(NamedTuple):
    install: Ref
    operator_namespace: str
    inputs: Sequence[Json]  # the ConfigMap of its source and the Secret of its values, if it has them

    def manifests(self, rights: Rights, *, deletes_itself: bool) -> list[Json]:
        """Without `deletes_itself` they are for git, whose controller prunes them."""
        account, permissions = account_of(self.install), set(rights.permissions)
        if deletes_itself:
            places = {permission.namespace for permission in permissions | rights.through_roles}
            permissions.update(
                need for place in {*places, account.namespace} for need in on(self._owner(place), "delete")
            )
        found = rbac_for(grouped(permissions), (), self.install, account.name, self.operator_namespace)
        found += [*map(self._binding, sorted(rights.through_roles)), *self.inputs]
        marks = {DEPLOYED_FOR: self.install.path, f"{PROPAGATE_PREFIX}none": "true"}
        own = [manifest for manifest in found if manifest["kind"] != "Namespace"]
        for manifest in own:
            manifest["metadata"]["annotations"] = dict(marks)
        own[0]["metadata"]["annotations"][DEPLOYED_WITH] = json.dumps([_address(other)[0] for other in own[1:]])
        return found

    def _owner(self, place: str) -> Ref:
        if place == self.install.namespace:
            return account_of(self.install)
        return Ref(Role.resource if place else ClusterRole.resource, place, role_name(self.install, "installer", place))

    def _binding(self, bind: Permission) -> Json:
        name = f"{self.install.name}-installer-{fingerprint((self.install.path, bind))}"
        _, binding = role_and_binding(name, bind.namespace, [], account_of(self.install).name, self.install.namespace)
        kind = "ClusterRole" if bind.resource == "clusterroles" else "Role"
        return binding | {"roleRef": {"apiGroup": RBAC, "kind": kind, "name": bind.name}}

    async def check(self, client: Client, rights: Rights) -> list[Ref]:
        """Raises unless all of it can be written. Returns what an earlier run made."""
        manifests = self.manifests(rights, deletes_itself=True)
        names = {manifest["metadata"]["name"] for manifest in manifests}
        new_homes = {manifest["metadata"]["name"] for manifest in manifests if manifest["kind"] == "Namespace"}
        for manifest in manifests:
            ref, resource = _address(manifest)
            live = await client.get(ref, metadata_only=True)
            if live and ref.resource != Namespace.resource and not is_deployed_for(meta_of(live), self.install):
                raise HedgerowError(f"{ref} exists, and deploy did not make it. Delete it, or choose another NAME.")
            awaits_another = manifest.get("roleRef", {}).get("name") in names or ref.namespace in new_homes
            if not awaits_another:
                await _apply(client, ref, manifest, resource, dry_run=True)
        account = await client.get(account_of(self.install), metadata_only=True)
        return deployed_with(meta_of(account)) if account else []

    async def write(self, client: Client, rights: Rights, earlier: Sequence[Ref]) -> None:
        """The account lists the `earlier` ones until they are pruned, so that an interrupted run forgets none."""
        owners: dict[str, Json] = {}
        for manifest in self.manifests(rights, deletes_itself=True):
            ref, resource = _address(manifest)
            metadata = dict(manifest["metadata"])
            if ref == account_of(self.install):
                listed = [*earlier, *deployed_with(meta_of(manifest))]
                metadata["annotations"] |= {DEPLOYED_WITH: json.dumps(list(dict.fromkeys(listed)))}
            elif ref.namespace in owners:
                metadata["ownerReferences"] = [owners[ref.namespace]]
            if ref.resource == Namespace.resource and await client.get(ref, metadata_only=True):
                continue
            uid = meta_of(await _apply(client, ref, manifest | {"metadata": metadata}, resource)).uid
            if ref == self._owner(ref.namespace):
                owners[ref.namespace] = {
                    "apiVersion": resource.api_version,
                    "kind": resource.kind,
                    "name": ref.name,
                    "uid": uid,
                }

    async def remove(self, client: Client, rights: Rights) -> None:
        """For a first run that ends before it has written the install."""
        for place in {permission.namespace for permission in rights.permissions | rights.through_roles}:
            await send(client, Delete(self._owner(place), Meta()))

    async def prune(self, client: Client, rights: Rights, earlier: Sequence[Ref]) -> None:
        """Deletes what only earlier runs needed. What the user may not delete stays listed."""
        left = []
        wanted = {_address(manifest)[0] for manifest in self.manifests(rights, deletes_itself=True)}
        stale = [ref for ref in earlier if ref not in wanted]
        for ref in stale:
            try:
                live = await client.get(ref, metadata_only=True)
                if live and is_deployed_for(meta_of(live), self.install):
                    await send(client, Delete(ref, Meta(uid=meta_of(live).uid)))
            except ApiError:
                left.append(ref)
        if stale:
            await self.write(client, rights, left)


def _address(manifest: Json) -> tuple[Ref, Resource]:
    [resource] = guessed_kinds([manifest]).values()
    return ref_in(resource, manifest["metadata"].get("namespace", ""), manifest["metadata"]["name"]), resource


async def _apply(client: Client, ref: Ref, manifest: Json, resource: Resource, dry_run: bool = False) -> Json:
    try:
        return await send(client, Apply(ref, manifest, resource), dry_run=dry_run) or {}
    except ApiError as error:
        role = manifest.get("roleRef", {})
        if error.code == 403 and "attempting to grant" in str(error) and role:
            raise HedgerowError(
                f"The chart binds the {role['kind']} {role['name']} in {ref.namespace}, and you do not hold all of its "
                "rights there. Turn that off in the chart's values, or have someone who holds them run this."
            ) from None
        raise HedgerowError(f"Cannot write {ref}: {error}") from None
