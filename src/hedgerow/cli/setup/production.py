"""What works today and would hurt in production: objects that nothing serves, and settings that break a promise."""

import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from functools import partial

from hedgerow.analysis.cluster import Reader
from hedgerow.api.generate import KINDS
from hedgerow.api.kind import AUTHOR_AUTHORIZED, Kind, Reason
from hedgerow.api.paths import value_at
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Import
from hedgerow.authz.deputies import almighty_accounts
from hedgerow.cli.setup.checks import Check, Result
from hedgerow.cli.setup.installation import ClusterFacts, Installation
from hedgerow.features.exchange.feature import EXCHANGE
from hedgerow.features.registry import enabled_features, handlers_of
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound, NotServed
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.rbac import ClusterRole, ClusterRoleBinding
from hedgerow.model.conditions import some_of
from hedgerow.model.versions import version_numbers

_some = partial(some_of, most=10)
_BACKUP_TOOLS = re.compile(r"\b(velero|kasten|k10|openshift-adp|trilio|px-backup|kubestash)\b")
_FIRST_LANDLOCK = (5, 13)


def served_kinds(settings: Settings) -> list[type[Kind]]:
    """An Import that is served only as a request gets no copy, and withdraws none."""
    return list(
        handlers_of([feature.wiring(settings) for feature in enabled_features(settings) if feature is not EXCHANGE])
    )


async def stored(client: Client, kind: type[Kind]) -> list[Json]:
    with suppress(NotServed, NotFound):
        return await client.list(Ref(kind.resource))
    return []


async def deputies_under(client: Client, settings: Settings) -> list[str]:
    reader = Reader(client)
    reader.snapshot.settings = settings
    await reader.read(Ref(each.resource) for each in (ClusterRole, ClusterRoleBinding))
    unread = ["(and any in the ClusterRoleBindings, which you may not read)"] * bool(reader.unread())
    return [*sorted({*almighty_accounts(reader.snapshot), *(deputy.user for deputy in settings.deputies)}), *unread]


def deputies_check(deputies: Sequence[str]) -> Check:
    if not deputies:
        return Check("deputies", "ok", "No ServiceAccount outside kube-system holds * on *, so none is a deputy.")
    message = f"These are deputies, and hold only what admin holds where they write: {', '.join(deputies)}."
    return Check("deputies", "ok", f"{message} List one that only admins feed in trustedAccounts.")


async def production_checks(client: Client, found: Installation, facts: ClusterFacts) -> AsyncIterator[Check]:
    settings, objects = found.settings, {kind: await stored(client, kind) for kind in KINDS}
    for check in _object_checks(settings, objects):
        yield check
    deputies = await deputies_under(client, settings)
    yield deputies_check(deputies)
    if backups := list(filter(_BACKUP_TOOLS.search, deputies)):
        message = f"A restore by {backups[0]} would be refused its namespaces, copies and installs."
        yield Check("restorers", "failed", message, f"Add {backups[0]} to restorers.")
    served = {api.resource for api in await client.discovery.everything()}
    named = (*settings.sharing.resources * settings.sharing.enabled, *settings.tree.inherit * settings.tree.enabled)
    if unknown := [each for each in named if each not in served]:
        message = f"The values share or inherit {_some(unknown)}, which the cluster does not serve."
        yield Check("resources", "failed", message, "Write each as `kubectl api-resources -o name` does.")
    if found.deployment["spec"]["replicas"] == 1 and len(facts.nodes or ()) > 1:
        message = "There is one replica. While its node drains, no consent can be written and no budget can grow."
        yield Check("replicas", "failed", message, "Set replicas=2.")
    for each in _setting_checks(settings, facts):
        yield each


def _object_checks(settings: Settings, objects: dict[type[Kind], list[Json]]) -> Iterator[Check]:
    unserved, frozen, authorless, served = [], [], [], served_kinds(settings)
    for kind, body in ((kind, each) for kind, some in objects.items() for each in some):
        ref = Ref(kind.resource, body["metadata"].get("namespace", ""), body["metadata"]["name"])
        reasons = {each["type"]: each["reason"] for each in value_at(body, ("status", "conditions")) or ()}
        only_asks = kind is Import and "mode" in body["spec"] and EXCHANGE.is_on(settings)
        if not (kind in served or only_asks) or (ref.namespace and not settings.serves(ref.namespace)):
            unserved.append(str(ref))
        elif reasons.get("Ready") == Reason.FROZEN and reasons.get(AUTHOR_AUTHORIZED) == "AccessLost":
            frozen.append(str(ref))
        elif reasons.get(AUTHOR_AUTHORIZED) == "NotChecked":
            authorless.append(str(ref))
    if unserved:
        message = f"Nothing serves {_some(unserved)}. Their status is stale, and deleting one withdraws nothing."
        yield Check("served", "failed", message, "Turn their feature on again. To leave it, delete them first.")
    else:
        yield Check("served", "ok", "Each of Hedgerow's objects is served.")
    renew = "Have someone entitled run `hedgerow renew` on each."
    if frozen:
        yield Check(
            "authors", "failed", f"Nothing new flows through {_some(frozen)}: the author has lost access.", renew
        )
    if authorless:
        yield Check("authors", "warning", f"No author can be checked for {_some(authorless)}.", renew)


def _setting_checks(settings: Settings, facts: ClusterFacts) -> Iterator[Check]:
    if settings.authors.on_lost_access == "Report":
        message = "Someone who was removed still gets new values through the consents that they wrote."
        yield Check("authors", "warning", message, "Set authors.onLostAccess=Freeze.")
    if not settings.install.enabled:
        return
    kernels = {
        node["metadata"]["name"]: value_at(node, ("status", "nodeInfo", "kernelVersion")) for node in facts.nodes or ()
    }
    if not settings.install.require_sandbox:
        message = "Where the kernel lacks Landlock, tenants' charts are rendered beside the operator's token."
        yield Check("sandbox", "warning", message, "Set install.requireSandbox=true.")
    elif old := [name for name, kernel in kernels.items() if kernel and version_numbers(kernel) < _FIRST_LANDLOCK]:
        message = f"The kernel of {_some(old)} has no Landlock, so an operator there refuses every install."
        result: Result = "failed" if len(old) == len(kernels) else "warning"
        yield Check("sandbox", result, message, "Run the operator on Linux 5.13 or later, with nodeSelector.")
