"""Which ServiceAccounts of a namespace get which copies as pull secrets."""

from collections.abc import Collection, Iterator
from functools import reduce
from itertools import product
from operator import and_
from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.api.labels import PULL_SECRETS
from hedgerow.api.sharing import ClusterImport, Import
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.authz.workloads import ACCOUNTS, may_edit, pull_secrets_are_served, receiver_of
from hedgerow.features.sharing.plan import plan
from hedgerow.kube.objects import Json, Namespace, Object
from hedgerow.model.decision import Decision
from hedgerow.model.desired import CopyState, DesiredObject, Origin
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

_REGISTRY_TYPES = ("kubernetes.io/dockerconfigjson", "kubernetes.io/dockercfg")


class ServiceAccount(Object):
    resource = ACCOUNTS

    image_pull_secrets: list[Json] = []

    @property
    def ours(self) -> set[str]:
        return set(self.metadata.annotations.get(PULL_SECRETS, "").split(",")) - {""}


class AccountChange(NamedTuple):
    account: ServiceAccount
    patch: Json
    because: Decision


class Refusals(NamedTuple):
    """Why accounts in one namespace could not be written, by name."""

    by_account: dict[str, Outcome]


def _asks(view: Snapshot, kind: type[Import | ClusterImport], namespace: str) -> bool:
    return any(each.spec.image_pull_secret_for for each in view.all(kind, namespace))


def _is_for_registries(desired: DesiredObject) -> bool:
    return desired.content is not None and desired.content.type in _REGISTRY_TYPES


def _wanted(view: Snapshot, namespace: Namespace) -> dict[str, dict[str, Decision | None]]:
    """By account and copy. None keeps an entry and adds none, for a copy that is itself only kept."""
    wanted: dict[str, dict[str, Decision | None]] = {}
    asks = view.derive(_asks, ClusterImport, "") or _asks(view, Import, namespace.metadata.name)
    for desired in plan(view, namespace) if asks else ():
        receiver = receiver_of(view, desired.consents) if desired.target.resource == "secrets" else None
        if not (
            desired.origin and isinstance(receiver, Import | ClusterImport) and receiver.spec.image_pull_secret_for
        ):
            continue
        held = Origin.of(meta) if (meta := view.meta(desired.target)) else None
        if held and held.same_source(desired.origin) and (desired.content is None or _is_for_registries(desired)):
            for account in receiver.spec.image_pull_secret_for:
                copies = wanted.setdefault(account, {})
                if copies.get(desired.target.name) is None:
                    copies[desired.target.name] = desired.because if desired.content else None
    return wanted


def plan_accounts(view: Snapshot, namespace: Namespace) -> Iterator[AccountChange]:
    """An entry that was there already is someone else's, and stays when the copy goes."""
    wanted, here = _wanted(view, namespace), namespace.metadata.name
    for name in sorted({*wanted, *(each.metadata.name for each in view.find(ServiceAccount, _annotated_in, here))}):
        if (account := view.get(ServiceAccount, here, name)) is None or may_edit(account).denied:
            continue
        copies, listed = wanted.get(name, {}), {secret.get("name") for secret in account.image_pull_secrets}
        added = {
            copy: because for copy, because in sorted(copies.items()) if because is not None and copy not in listed
        }
        removed = account.ours.difference(copies)
        if added or removed:
            entries = [secret for secret in account.image_pull_secrets if secret.get("name") not in removed]
            ours = ",".join(sorted({*account.ours - removed, *added})) or None
            patch = {
                "metadata": {"annotations": {PULL_SECRETS: ours}},
                "imagePullSecrets": [*entries, *({"name": each} for each in added)],
            }
            because = reduce(and_, added.values()) if added else may_withdraw(view, account.ref)
            yield AccountChange(account, patch, because)


def _annotated_in(account: ServiceAccount) -> str | None:
    return account.metadata.namespace if account.ours else None


def pull_secret_problem(
    view: Snapshot, consent: Import | ClusterImport, copies: Collection[CopyState]
) -> Outcome | None:
    """An account that does not exist yet is none."""
    if (served := pull_secrets_are_served(view.settings, consent)).denied:
        return served.outcome
    targets = sorted(copy.desired.target for copy in copies if _is_for_registries(copy.desired))
    if copies and not targets:
        message = f"imagePullSecretFor needs a Secret of the type {_REGISTRY_TYPES[0]}. Ask its owner for one."
        return Outcome(Reason.INVALID_SOURCE, message)
    for copy, name in product(targets, consent.spec.image_pull_secret_for):
        account = view.get(ServiceAccount, copy.namespace, name)
        if account and {"name": copy.name} not in account.image_pull_secrets:
            if (decision := may_edit(account)).denied:
                return decision.outcome
            refusals = view.result(Refusals, copy.namespace) or Refusals({})
            return refusals.by_account.get(
                name, Outcome(Reason.WAITING, f"{account.ref} does not list {copy.name} yet.")
            )
    return None
