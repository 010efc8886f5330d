"""Which revision an install should be at, and how its history changes."""

from msgspec.structs import replace

from hedgerow.api.install import Revision, ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Ref
from hedgerow.model.conditions import clipped
from hedgerow.model.desired import fingerprint
from hedgerow.model.inventory import Inventory, Record, inputs_hash, spec_hash
from hedgerow.model.problem import Problem


def secret_of(install: Ref, slot: int) -> Ref:
    name = install.name if len(install.name) < 200 else fingerprint(install.name)
    return Ref("secrets", install.namespace, f"hedgerow.{name}.{slot}")


def secrets_of(install: Ref, history_limit: int) -> list[Ref]:
    """The names are fixed, so that a Role can list them. The extra one is for a plan that waits."""
    return [secret_of(install, slot) for slot in range(history_limit + 1)]


def wanted_record(install: ScopedInstall, inventory: Inventory, revision: str, values: str) -> Record:
    """The latest record while nothing has changed, or else one that is Pending."""
    spec, generation = install.spec, install.metadata.generation
    inputs = inputs_hash(spec_hash(spec), revision, values, spec.rollback_to)
    last = inventory.history[-1] if inventory.history else None
    number = last.number + 1 if last else 1
    stored = [record for record in inventory.history if record.slot >= 0]
    if last and last.inputs == inputs:
        good = next((record for record in stored if record.state == "Deployed"), None)
        if good and last.state == "Failed" and spec.on_failure == "Rollback" and not last.rollback_to:
            return replace(_again(good, number, inputs), failure=last.failure, generation=generation)
        if last.generation == generation or not (last.halted or last.undoes_a_failure):
            return last
    if last and _is_held(install, last):
        return last  # with the inputs of the rollback, by which a later edit is known
    if spec.rollback_to:
        earlier = next((record for record in stored if record.number == spec.rollback_to), None)
        if earlier:
            return _again(earlier, number, inputs)
        message = f"Revision {spec.rollback_to} is not stored. Choose one that `hedgerow history` lists with a Secret."
        raise Problem(Reason.SOURCE_NOT_FOUND, message)
    if inventory.staged and (inventory.staged.inputs, inventory.staged.number) == (inputs, number):
        return inventory.staged
    new = Record(number=number, inputs=inputs, revision=revision, event="upgrade" if inventory.installed else "install")
    return replace(new, rendered_as=number, is_upgrade=inventory.installed)


def _is_held(install: ScopedInstall, record: Record) -> bool:
    spec = install.spec
    is_asked_for = bool(spec.rollback_to) and record.rollback_to == spec.rollback_to and not record.generation
    return is_asked_for and record.state == "Deployed" and record.account == spec.service_account_name


def ignores_an_edit(install: ScopedInstall, inventory: Inventory) -> bool:
    """Whether what the spec installs was edited after the rollback that holds it."""
    last, spec = inventory.history[-1], install.spec
    inputs = inputs_hash(spec_hash(spec), inventory.revision, inventory.values, spec.rollback_to)
    return _is_held(install, last) and last.inputs != inputs


def _again(earlier: Record, number: int, inputs: str) -> Record:
    fresh = replace(earlier, state="Pending", failure="", halted=False, generation=0)
    return replace(fresh, number=number, inputs=inputs, event="rollback", rollback_to=earlier.number)


def accepted(history: tuple[Record, ...], record: Record, content: str, account: str, now: str) -> Record:
    """A change of the source that changes no object is no new revision, and runs no hook."""
    last = history[-1] if history else None
    if last and last.content == content and record.state != "Pending":
        return record
    if last and last.content == content and not last.halted:
        cleared = replace(last, rollback_to=record.rollback_to, generation=record.generation)
        return replace(cleared, inputs=record.inputs, revision=record.revision)
    if last and record.state != "Pending":  # it was rendered again, and the cluster had changed
        record = replace(record, number=last.number + 1, event="upgrade", failure="", halted=False, generation=0)
    return replace(record, state="Progressing", content=content, account=account, started_at=now)


def with_record(history: tuple[Record, ...], record: Record, limit: int) -> tuple[Record, ...]:
    """The revision that was last Deployed is never forgotten, as a failure rolls back to it."""
    ended = ("Progressing", "Deployed") if record.state == "Deployed" else ("Progressing",)
    earlier = [
        replace(each, state="Superseded") if each.state in ended else each
        for each in history
        if each.number != record.number
    ]
    kept = sorted(earlier, key=lambda each: (each.state == "Deployed", each.number))[1 - limit :]
    return (*sorted(kept, key=lambda each: each.number), record)


def listed(install: Ref, history: tuple[Record, ...]) -> tuple[Revision, ...]:
    return tuple(
        Revision(
            number=record.number,
            revision=record.revision,
            state=record.state,
            started_at=record.started_at,
            description=_description(record),
            secret=secret_of(install, record.slot).name if record.slot >= 0 else "",
        )
        for record in history
    )


def _description(record: Record) -> str:
    done = (
        f"Rollback to {record.rollback_to}"
        if record.event == "rollback" and record.rollback_to
        else record.event.title()
    )
    return clipped(f"{done}: {record.failure}") if record.state == "Failed" else done
