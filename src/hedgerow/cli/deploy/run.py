"""Shows a deploy's plan, writes it, and follows the install until it is healthy."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
import typer

from hedgerow.api.install import Grant, ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.api.labels import API_VERSION, HELM_RELEASE_NAME, INSTALL
from hedgerow.authz.rbac import Permission, described, grouped
from hedgerow.authz.retention import Retention, may_manage
from hedgerow.cli.deploy.account import Account, Rights, givable
from hedgerow.cli.deploy.draft import Draft, permissions_of
from hedgerow.cli.deploy.present import Present
from hedgerow.cli.installs import NotInstalled, follow
from hedgerow.cli.manifests import edit, patch_spec
from hedgerow.cli.output import confirm
from hedgerow.cli.plans import Planned, plan_lines
from hedgerow.errors import HedgerowError, printable
from hedgerow.features.install.drift import changed_fields
from hedgerow.features.install.plan import Changes, plan_of
from hedgerow.kube.changes import Apply, Create, Delete, Update
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.kube.writes import send
from hedgerow.model.conditions import counted, some_of

_READS_AT_ONCE = 16


def manifest_of(install: ScopedInstall) -> Json:
    metadata = {"name": install.ref.name, "namespace": install.ref.namespace}
    spec = msgspec.json.decode(msgspec.json.encode(install.spec))
    return {"apiVersion": API_VERSION, "kind": ScopedInstall.__name__, "metadata": metadata, "spec": spec}


def tell(lines: Iterable[str]) -> None:
    typer.echo("\n".join(map(printable, lines)), err=True)


def lines_of(draft: Draft, changes: Changes) -> Iterator[str]:
    """With no digest, which is the operator's to give."""
    spec = draft.install.spec
    version = spec.source.helm.version if spec.source.helm else spec.source.git.ref if spec.source.git else ""
    source = f"{spec.source.address} {version}".strip() or f"configmaps/{spec.source.config_maps[0].name}"
    plan = plan_of(draft.plan, "", changes, ())
    yield from plan_lines(Planned(draft.install.ref, spec.service_account_name, plan, None, f"From {source}"))
    for manifest in draft.inputs:
        if manifest["kind"] == "Secret":
            yield f"The values are in secrets/{manifest['metadata']['name']}, as the chart makes a Secret."


class Deployment(NamedTuple):
    client: Client
    draft: Draft
    present: Present
    account: Account
    is_confirmed: bool

    async def run(self, seconds: float) -> Json:
        """Everything is checked before anything is written. Returns the install."""
        client, draft = self.client, self.draft
        rights = await givable(client, draft.needed, draft.optional)
        tell(lines_of(draft, await self._changes()))
        earlier = await self.account.check(client, rights)
        checked = await self._write_install(dry_run=True)
        if client.dry_run:
            return checked
        self._confirm_beyond_home(rights.permissions)
        try:
            await self.account.write(client, rights, earlier)
            written = await self._write_install()
        except BaseException:  # also Ctrl-C
            if not (earlier or self.present.install or await client.get(draft.install.ref)):
                await self.account.remove(client, rights)
                tell(["Nothing is installed, and the account is removed again."])
            raise
        await self.account.prune(client, rights, earlier)
        if not seconds:
            if await self._helms_records(written):
                tell(["Helm still holds the release, so do not run `helm uninstall`. A deploy that waits ends that."])
            return written
        installed = await self._followed(rights, seconds)
        if records := await self._helms_records(installed):
            for record in records:
                await send(client, Delete(Ref("secrets", record.namespace, record.name), record))
            tell([f"Helm has forgotten the release, with its {counted(len(records), 'revision')}."])
        return installed

    async def _helms_records(self, body: Json) -> list[Meta]:
        """Of a release that this install adopts. With them, `helm uninstall` would delete what is now the install's."""
        install = msgspec.convert(body, ScopedInstall)
        if not (self.present.version or any(entry.description.startswith("Adopt") for entry in install.status.history)):
            return []
        selector = {"labelSelector": f"owner=helm,name={install.ref.name}", "fieldSelector": "type=helm.sh/release.v1"}
        found = self.client.items(Ref("secrets", install.ref.namespace), selector, metadata_only=True)
        records, made = [meta_of(record) async for record in found], install.metadata.creation_timestamp or ""
        is_a_later_release = all((record.creation_timestamp or "") > made for record in records)
        return [] if is_a_later_release else records

    async def _changes(self) -> Changes:
        install, inventory, hashes = self.draft.install, self.present.inventory, self.draft.plan.hashes
        objects = [item for item in self.draft.items if item.role != "hook"]
        found: list[Json | None] = []
        for start in range(0, len(objects), _READS_AT_ONCE):
            some = objects[start : start + _READS_AT_ONCE]
            found += await asyncio.gather(*(self.client.get(item.ref, resource=item.resource) for item in some))
        pairs = list(zip(objects, found, strict=True))
        managed = [
            (item, live) for item, live in pairs if live and (item.role == "object" or install.spec.upgrade_crds)
        ]
        if taken := [(item.ref, live) for item, live in managed if not may_manage(live, install)]:
            raise HedgerowError(_conflict(taken, install))
        if install.spec.adopt and not (managed or self.present.version or inventory.history):
            raise HedgerowError(
                f"There is nothing to adopt: {install.ref.namespace} has no Helm release {install.ref.name}, and "
                "none of the chart's objects. Check the name with `helm list`, or leave --adopt out."
            )
        changed, diff, recorded = [], [], inventory.hashes
        shown_in = None if install.spec.values_from else install.ref.namespace
        for item, live in managed:
            is_as_applied = recorded.get(item.ref) == hashes[item.ref] and item.ref.resource != "secrets"
            lines = [] if is_as_applied else list(changed_fields(item.ref, live, item.body, False, shown_in))
            changed += [item.ref] if lines or recorded.get(item.ref) != hashes[item.ref] else []
            diff += [line for line in lines if INSTALL not in line]
        leaving, retention = [ref for ref in recorded if ref not in hashes], Retention.of(install.spec, (), inventory)
        return Changes(
            added=[item.ref for item, live in pairs if not live],
            changed=changed,
            removed=[ref for ref in leaving if not retention.keeps(ref)],
            retained=list(filter(retention.keeps, leaving)),
            diff=diff,
        )

    def _confirm_beyond_home(self, permissions: Iterable[Permission]) -> None:
        """The roles edit and admin may act as any account of their namespace."""
        home = self.draft.install.ref.namespace
        rules = grouped(permission for permission in permissions if permission.namespace != home)
        if rules and not self.is_confirmed:
            tell([f"Whoever may edit {home} can use this account. It gets {counted(len(rules), 'rule')} elsewhere."])
            confirm("Give them these rights?")

    async def _write_install(self, dry_run: bool = False) -> Json:
        """A spec is replaced whole, as a merge patch cannot hold a value that is null."""
        ref, wanted, before = self.draft.install.ref, manifest_of(self.draft.install), self.present.install
        if before is None:
            return await send(self.client, Create(ref, wanted), dry_run=dry_run) or {}
        over, last = before.metadata, self.present.inventory.history[-1:]
        has_failed = any(record.halted or record.undoes_a_failure for record in last)
        if has_failed and before.spec == self.draft.install.spec and not dry_run:  # only an edit tries again
            await patch_spec(self.client, ref, {"suspend": True}, over)
            over = Meta(uid=over.uid, generation=over.generation + 1)

        def replaced(latest: Json) -> Update:
            return Update(ref, latest | {"spec": wanted["spec"]}, meta_of(latest))

        return await edit(self.client, ref, over, replaced, dry_run=dry_run)

    async def _followed(self, rights: Rights, seconds: float) -> Json:
        async def give(missing: Iterable[Grant]) -> bool:
            """The operator's rendering may differ, as when a name is random."""
            nonlocal rights
            if not (more := permissions_of(missing) - rights.permissions - rights.through_roles):
                return False
            tell(["The account also needs:", *(f"    {described(rule)}" for rule in grouped(more))])
            added = await givable(self.client, more)
            self._confirm_beyond_home(more)
            rights = Rights(rights.permissions | added.permissions, rights.through_roles | added.through_roles)
            await self.account.write(self.client, rights, await self.account.check(self.client, rights))
            return True

        try:
            return await follow(self.client, self.draft.install.ref, seconds, give)
        except NotInstalled as failure:
            raise HedgerowError("\n".join([str(failure), *await self._hints(failure)])) from None
        except asyncio.CancelledError:
            tell([f"No longer waiting. The operator goes on with {self.draft.install.ref}."])
            raise

    async def _hints(self, failure: NotInstalled) -> list[str]:
        if "No Role lets" in str(failure):
            return ["Run this again with --operator-namespace, and the namespace in that account's name."]
        if failure.reason in (Reason.POLICY_VIOLATION, Reason.CONFLICT, Reason.MISSING_PERMISSIONS):
            return ["The install stays, and goes on by itself once that is mended. Delete it if you do not want that."]
        if failure.reason == Reason.WRITE_REFUSED and "withheld" in str(failure):
            for item in (item for item in self.draft.items if f"{item.ref}" in str(failure)):
                try:
                    await send(self.client, Apply(item.ref, item.body, item.resource), dry_run=True)
                except ApiError as error:
                    return [f"To you, the API server says: {error}"]
        return []


def _conflict(taken: list[tuple[Ref, Json]], install: ScopedInstall) -> str:
    releases = {meta_of(live).annotations.get(HELM_RELEASE_NAME) for _, live in taken}
    if install.spec.adopt:
        way_out = "They belong to another install, release or controller. Delete them, or choose another NAME."
    elif install.ref.name in releases:
        way_out = f"To take over the Helm release {install.ref.name}, add --adopt."
    else:
        way_out = "Delete them, choose another NAME, or add --adopt to take over those that nothing else manages."
    return f"These exist, and are not this install's: {some_of([str(ref) for ref, _ in taken], 10)}. {way_out}"
