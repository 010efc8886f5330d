"""What each step of a run records in the inventory, and what it says in status."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.authz.retention import release_name
from hedgerow.features.install.plan import Changes, InstallPlan
from hedgerow.features.install.state import State
from hedgerow.kube.objects import Ref
from hedgerow.model.history import ignores_an_edit, with_record
from hedgerow.model.inventory import VALUES_PART, Inventory, Record, rows_of
from hedgerow.model.problem import Outcome

_LONGEST_FAILURE = 500


def pinned(inventory: Inventory, terms: str, revision: str, values: str, parts: Mapping[str, str]) -> Inventory:
    """A part counts as checked by its author as it is first read. An edit of the spec answers for no other part."""
    if inventory.terms == terms and not inventory.seen:  # format 2 recorded only the whole
        is_same = {False: inventory.revision == revision, True: inventory.values == values}
        return replace(inventory, seen={key: part if is_same[_is_values(key)] else "" for key, part in parts.items()})
    if inventory.terms == terms:
        return inventory
    edited = replace(inventory, terms=terms, seen={key: inventory.seen.get(key, part) for key, part in parts.items()})
    source_moved, values_moved = moved_since(edited, parts)
    if not source_moved:
        edited = replace(edited, revision=revision)
    if not values_moved:
        edited = replace(edited, values=values)
    return edited if source_moved or values_moved else replace(edited, needed=(), granted=(), recipients=())


def moved_since(inventory: Inventory, parts: Mapping[str, str]) -> tuple[bool, bool]:
    """Whether the source, and whether valuesFrom, has changed with nobody answering for it."""
    moved = {_is_values(key) for key, part in parts.items() if inventory.seen.get(key) != part}
    return False in moved, True in moved


def _is_values(part: str) -> bool:
    return part.startswith(VALUES_PART)


def with_baseline(inventory: Inventory, drafted: InstallPlan) -> Inventory:
    """With the permissions that later revisions are compared with."""
    needed, granted = tuple(drafted.kinds_of_need), tuple(drafted.granted)
    return replace(inventory, needed=needed, granted=granted, recipients=tuple(drafted.recipients))


def with_deletions(inventory: Inventory, drafted: InstallPlan, changes: Changes, adopted: Sequence[Ref]) -> Inventory:
    """With what a newly accepted plan may delete, and what it and a rollback leave."""
    before = inventory if inventory.content == drafted.digest else Inventory()
    if not inventory.history:
        adopted = ()  # there is nothing to roll back to
    elif inventory.history[-1].state != "Deployed":
        adopted = (*inventory.adopted, *adopted)
    return replace(
        inventory,
        recreated=tuple(dict.fromkeys((*changes.recreated, *before.recreated))),
        destroys=tuple(dict.fromkeys((*before.destroys, *changes.destroys.values()))),
        retained=tuple(dict.fromkeys((*before.retained, *changes.retained))),
        adopted=tuple(dict.fromkeys(adopted)),
    )


def with_objects_due(inventory: Inventory, drafted: InstallPlan, kept: Iterable[Ref], changes: Changes) -> Inventory:
    """Until it is applied an object keeps its old hash, so that a crash leaves it tracked and due."""
    former = (ref for ref in dict.fromkeys((*inventory.kept, *changes.retained)) if ref not in drafted.hashes)
    objects = rows_of(dict.fromkeys(drafted.hashes, "") | inventory.hashes)
    return replace(inventory, objects=objects, content=drafted.digest, kept=(*kept, *former))


def partly_applied(inventory: Inventory, drafted: InstallPlan, applied: Iterable[Ref]) -> Inventory:
    """Without this, a Job that has a TTL would run again."""
    return replace(inventory, objects=rows_of(inventory.hashes | {ref: drafted.hashes[ref] for ref in applied}))


def fully_applied(inventory: Inventory, drafted: InstallPlan, unpruned: Iterable[Ref]) -> Inventory:
    recorded = inventory.hashes
    return replace(inventory, objects=rows_of(drafted.hashes | {ref: recorded[ref] for ref in unpruned}), recreated=())


def with_verdict(
    inventory: Inventory, install: ScopedInstall, state: State, seen: Outcome
) -> tuple[Inventory, Outcome]:
    """Records the state of the latest revision. A failure keeps its first cause, unless a hook then halts it."""
    record, spec = inventory.history[-1], install.spec
    if state is State.FAILED and seen.reason is Reason.PROGRESSING:
        seen = Outcome(Reason.UNHEALTHY, f"Not ready after {spec.timeout}: {seen.message}")
    failed = replace(record, state="Failed", failure=seen.message[:_LONGEST_FAILURE], halted=False)
    match state:
        case State.DEPLOYED | State.ROLLED_BACK:
            record = replace(record, state="Deployed")
        case State.FAILED if record.state != "Failed":
            record = failed
        case State.HALTED if not (record.state == "Failed" and record.halted):
            record = replace(failed, halted=True, generation=install.metadata.generation)
    history = with_record(inventory.history, record, spec.history_limit)
    inventory = replace(inventory, history=history)
    if state is State.DEPLOYED and spec.rollback_to:
        seen = _held(install, inventory, seen)
    return inventory, _said_of(record, state, seen)


def _held(install: ScopedInstall, inventory: Inventory, seen: Outcome) -> Outcome:
    held = f"spec.rollbackTo holds it at revision {install.spec.rollback_to}"
    resume = f"To follow the spec again, run `hedgerow resume {install.ref.name} -n {install.ref.namespace}`."
    if ignores_an_edit(install, inventory):
        return Outcome(Reason.HELD, f"The spec was edited, and that is not applied, as {held}. {resume}")
    return Outcome(seen.reason, f"{seen.message} Its source is ignored, as {held}. {resume}")


def with_helms_record(install: ScopedInstall, inventory: Inventory, seen: Outcome) -> Outcome:
    """Helm's Secrets hold the way back, so they are their owner's to delete. The account need not even see them."""
    if inventory.history[-1].event != "adopt":
        return seen
    name, namespace = release_name(install.ref, install.spec.release_name), install.ref.namespace
    return Outcome(
        seen.reason,
        f"{seen.message} If `helm list` still shows {name}, `helm uninstall` would delete them. "
        f"To make Helm forget it, run `kubectl delete secret -n {namespace} -l owner=helm,name={name}`.",
    )


def _said_of(record: Record, state: State, seen: Outcome) -> Outcome:
    if record.halted:
        return Outcome(seen.reason, f"{seen.message} Any edit of the spec, or `hedgerow resume`, tries again.")
    if state is State.ROLLED_BACK:
        message = f"Revision {record.rollback_to} runs again, as a later one failed. {record.failure}"
        return Outcome(Reason.ROLLED_BACK, message)
    return seen
