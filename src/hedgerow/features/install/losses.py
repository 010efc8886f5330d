"""What a plan would delete, and which of that holds data."""

from collections.abc import Sequence

from hedgerow.api.labels import HOOK_RUN
from hedgerow.authz.retention import DATA, Retention, dooms_data, holders_of, is_owned, takes_data
from hedgerow.features.install.applier import Applier
from hedgerow.features.install.plan import Changes, InstallPlan
from hedgerow.kube.errors import ApiError, NotServed
from hedgerow.kube.objects import CRDS, Json, Ref
from hedgerow.model.conditions import counted
from hedgerow.model.inventory import Inventory, Record
from hedgerow.model.manifests import BundleObject, asks_to_be_kept


def by_inventory(
    items: Sequence[BundleObject], drafted: InstallPlan, record: Record, inventory: Inventory, retention: Retention
) -> Changes:
    """Before any object is read."""
    recorded, hashes = inventory.hashes, drafted.hashes
    leaving = [ref for ref in recorded if ref not in hashes]
    spared = set(inventory.adopted if record.event == "rollback" else ())
    spared |= holders_of(spared, leaving) | set(filter(retention.keeps, leaving))
    removed = [ref for ref in leaving if ref not in spared]
    hooks = (item for item in items if item.role == "hook" and record.state != "Deployed")
    running = (hook.ref for hook in hooks if any(one.endswith(record.event) for one in hook.events))
    return Changes(
        added=[ref for ref in hashes if ref not in recorded],
        changed=[ref for ref in hashes if recorded.get(ref, hashes[ref]) != hashes[ref]],
        removed=removed,
        retained=[ref for ref in leaving if ref in spared],
        transient=[ref for ref in running if ref.resource != CRDS and not retention.keeps(ref)],
        destroys={ref: "" for ref in removed if ref.resource in DATA and ref.resource != "statefulsets.apps"},
    )


async def with_losses(changes: Changes, applier: Applier, install: Ref, record: Record) -> Changes:
    """By the live objects. Undoing a failure is nobody's decision, so it leaves what holds data behind."""
    destroys, kept = dict[Ref, str](), set[Ref]()
    for ref in (each for each in (*changes.removed, *changes.recreated, *changes.transient) if each.resource in DATA):
        try:
            live = await applier.account.get(ref)
        except NotServed:
            continue
        except ApiError as error:
            if error.code != 403:
                raise
            destroys[ref] = str(ref)  # what cannot be read may hold data
            continue
        if live and ref in changes.removed and asks_to_be_kept(live):
            kept.add(ref)
        elif live and takes_data(ref, live) and _is_deleted(ref, live, changes, install, record):
            destroys[ref] = live["metadata"]["uid"]
    for ref in (each for each in changes.changed if each.resource in DATA):
        if (live := applier.live[ref]) and dooms_data(ref, live, applier.yielding[ref].body):
            destroys[ref] = live["metadata"]["uid"]
    kept |= destroys.keys() & changes.removed if record.undoes_a_failure else set()
    kept |= holders_of(kept, changes.removed).intersection(changes.removed)
    return changes._replace(
        removed=[ref for ref in changes.removed if ref not in kept],
        retained=[*changes.retained, *(ref for ref in changes.removed if ref in kept)],
        destroys={ref: uid for ref, uid in destroys.items() if ref not in kept},
    )


def _is_deleted(ref: Ref, live: Json, changes: Changes, install: Ref, record: Record) -> bool:
    """What a hook of this very revision made is its own to clean up."""
    if ref in changes.transient:
        return not live["metadata"].get("annotations", {}).get(HOOK_RUN, "").startswith(f"{record.number} ")
    return ref in changes.recreated or is_owned(live, install)


def why_it_waits(changes: Changes, is_rendered_again: bool) -> str:
    """In every mode of approval; empty if it need not."""
    if is_rendered_again and changes.removed:
        gone = counted(len(changes.removed), "object")
        return f"the same source now renders without {gone}, such as {changes.removed[0]}; an API may be away"
    first, *others = changes.destroys or [None]
    return f"it destroys data: {first}{f' and {len(others)} more' if others else ''}" if first else ""
