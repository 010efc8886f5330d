"""Keeps the pull secrets of each namespace's ServiceAccounts."""

from collections.abc import Iterable

from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.controller.runner import EveryNamespace, Result
from hedgerow.controller.writer import Refused, Skipped
from hedgerow.features.sharing.pull_secrets import AccountChange, Refusals, ServiceAccount, plan_accounts
from hedgerow.kube.changes import Patch
from hedgerow.kube.errors import Requeue
from hedgerow.kube.objects import Namespace, Object, Ref
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

_RETRY_SECONDS = 30


class PullSecretReconciler(EveryNamespace[list[AccountChange]]):
    name, workers, tenant_workers, outcome_type = "pull-secrets", 16, 4, Refusals
    follows = (Namespace.resource,)
    inputs = (
        Namespace.resource,
        ServiceAccount.resource,
        "secrets",
        Export.resource,
        Import.resource,
        ClusterImport.resource,
    )

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[str]:
        return () if old else (ref.name,)

    def plan(self, view: Snapshot, name: str) -> list[AccountChange]:
        here = self.ctx.cache.get(Namespace, "", name) and view.get(Namespace, "", name)
        return list(plan_accounts(view, here)) if here and not here.metadata.deletion_timestamp else []

    async def apply(self, name: str, changes: list[AccountChange]) -> Result:
        """An account that is refused, or that someone keeps resetting, holds up no other."""
        refusals: dict[str, Outcome] = {}
        pauses: list[float] = []
        for account, patch, because in changes:
            try:
                self.ctx.writer.back_off((account.ref, account.metadata.uid, str(patch)))
            except Requeue as requeue:
                pauses.append(requeue.after or 0)
                continue
            try:
                await self.ctx.writer.write(Patch(account.ref, patch, account.metadata), because)
            except (Refused, Skipped) as error:
                refusals[account.metadata.name] = error.outcome
        if pauses:
            raise Requeue(min(pauses))
        return Result(Refusals(refusals), _RETRY_SECONDS) if refusals else Result()
