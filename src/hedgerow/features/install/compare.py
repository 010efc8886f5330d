"""What applying a revision would change, by the live objects."""

from collections.abc import Sequence
from itertools import islice

from hedgerow.api.install import MOST_PLAN_LINES, ScopedInstall
from hedgerow.authz.retention import Retention
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.drift import changed_fields
from hedgerow.features.install.plan import Changes, InstallPlan, check_live
from hedgerow.features.install.yielding import AUTOSCALERS, autoscaled, yielding
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import Ref
from hedgerow.model.inventory import Inventory
from hedgerow.model.manifests import BundleObject, asks_to_be_kept


async def against_live(
    install: ScopedInstall,
    applier: Applier,
    items: Sequence[BundleObject],
    drafted: InstallPlan,
    inventory: Inventory,
    retention: Retention,
) -> Changes:
    """Reads the objects into `applier`. Raises `Problem` if one of them may not be touched."""
    await applier.read(objects := [each for each in items if each.role != "hook"])
    # Like Helm, it leaves a CRD of crds/ alone once it exists, whoever made it.
    managed = [
        each for each in objects if each.role != "crd" or install.spec.upgrade_crds or not applier.live[each.ref]
    ]
    check_live(managed, applier.live, install)
    # An interrupted plan resumes where it stopped, or an operator that keeps crashing would never finish it.
    resuming, recorded = inventory.content == drafted.digest, inventory.hashes
    added: list[Ref] = []
    changed: list[BundleObject] = []
    scaled = autoscaled(managed)
    drops_an_autoscaler = any(ref.resource in AUTOSCALERS and ref not in drafted.hashes for ref in recorded)
    for whole in managed:
        ref, was_applied = whole.ref, recorded.get(whole.ref) == drafted.hashes[whole.ref]
        if (present := applier.live[ref]) is None:
            added += [] if whole.expires and was_applied else [ref]
            continue
        is_autoscaled, is_repair = (whole.resource.kind, *ref[1:]) in scaled, was_applied and not drops_an_autoscaler
        item = yielding(whole, present, install.spec.ignore_drift, is_autoscaled=is_autoscaled, is_repair=is_repair)
        applier.yielding[ref] = item
        if was_applied:
            changed += [item] if await applier.differs(item, drafted.digest) else []
        elif not resuming or await applier.would_change(item):
            changed.append(item)
    recreated: list[Ref] = []
    diff: list[str] = []
    for item in changed:
        live = applier.live[item.ref] or {}
        may_recreate = item.ref.resource in install.spec.recreate and not (
            retention.keeps(item.ref) or asks_to_be_kept(live)
        )
        if may_recreate or (not resuming and len(diff) < MOST_PLAN_LINES):
            after = await applier.tried(item)
            recreated += [item.ref] if may_recreate and isinstance(after, ApiError) and after.immutable else []
            result, is_whole = (after, True) if isinstance(after, dict) else (item.body, False)
            shown_in = None if applier.is_confidential else install.ref.namespace
            diff += islice(changed_fields(item.ref, live, result, is_whole, shown_in), MOST_PLAN_LINES)
    return Changes(added, [each.ref for each in changed], recreated=recreated, diff=diff)
