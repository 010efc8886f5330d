"""When a consent lets the operator touch the receiver's workloads and ServiceAccounts."""

from collections.abc import Iterable, Iterator

from hedgerow.api.settings import Settings
from hedgerow.api.sharing import ClusterImport, Import
from hedgerow.api.trust import NamespacedBundle
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.effects import Effect, edits, reads
from hedgerow.kube.objects import Object, Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.desired import Origin
from hedgerow.model.snapshot import Cluster
from hedgerow.model.workloads import USABLE, WORKLOADS

Receiving = Import | ClusterImport | NamespacedBundle
ACCOUNTS = "serviceaccounts"
_KINDS: dict[str, type[Receiving]] = {each.resource: each for each in (Import, ClusterImport, NamespacedBundle)}


def workload_effects(consent: Receiving) -> Iterator[Effect]:
    home = consent.metadata.namespace
    for kind in WORKLOADS if consent.spec.restart_workloads else ():
        yield reads(Ref(kind.resource, home), "have them restarted")  # the consent's status names them
        yield edits(Ref(kind.resource, home), "have them restarted")
    for name in () if isinstance(consent, NamespacedBundle) else consent.spec.image_pull_secret_for:
        yield edits(Ref(ACCOUNTS, home, name), "give it a pull secret")


def restarts_are_served(settings: Settings, consent: Receiving) -> Decision:
    name, feature = (
        ("trust", settings.trust) if isinstance(consent, NamespacedBundle) else ("sharing", settings.sharing)
    )
    if not (settings.restarts_workloads and feature.restart_workloads):
        return deny(
            "restartWorkloads is off in this cluster.", f"Ask an admin for the chart's {name}.restartWorkloads."
        )
    if not isinstance(consent, NamespacedBundle) and consent.spec.resource not in USABLE:
        return deny(f"no workload uses {consent.spec.resource}.", "Leave restartWorkloads out.")
    return ALLOW


def pull_secrets_are_served(settings: Settings, consent: Import | ClusterImport) -> Decision:
    if not settings.sharing.image_pull_secrets:
        return deny(
            "imagePullSecretFor is off in this cluster.", "Ask an admin for the chart's sharing.imagePullSecrets."
        )
    if consent.spec.resource != "secrets":
        return deny(f"{consent.spec.resource} cannot be pull secrets.", "Leave imagePullSecretFor out.")
    return ALLOW


def may_edit(receiver: Object) -> Decision:
    """For a workload or a ServiceAccount. The right to patch does not cover a copy, which is read-only for everyone."""
    if held := Origin.of(receiver.metadata):
        return deny(f"{receiver.ref} is a read-only copy of {held.source}.", "Have its source changed instead.")
    return ALLOW


def receiver_of(cluster: Cluster, consents: Iterable[Ref]) -> Receiving | None:
    """Among the consents to one copy."""
    found = (cluster.get(kind, *consent[1:]) for consent in consents if (kind := _KINDS.get(consent.resource)))
    return next(found, None)


def may_restart_for(cluster: Cluster, consents: Iterable[Ref]) -> Decision:
    receiver = receiver_of(cluster, consents) if cluster.settings.restarts_workloads else None
    if receiver is None or not receiver.spec.restart_workloads:
        return deny("the receiver does not ask for restarts")
    return restarts_are_served(cluster.settings, receiver) & allow(receiver.version)


def may_restart_for_any(cluster: Cluster, all_consents: Iterable[Iterable[Ref]]) -> Decision:
    """Several Imports may bring one copy, and any of them may ask for restarts."""
    decisions = (may_restart_for(cluster, consents) for consents in all_consents)
    return next((decision for decision in decisions if decision.allowed), deny("no consent asks for restarts"))
