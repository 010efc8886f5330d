"""The table of an install's states, what each records, and the migration of stored inventories."""

import itertools
import json

import msgspec
import pytest
import yaml

from hedgerow.api.install import ScopedInstall, ScopedInstallSpec
from hedgerow.api.kind import Reason
from hedgerow.api.labels import INVENTORY
from hedgerow.features.install.state import Facts, Seen, State, state_of
from hedgerow.features.install.steps import with_verdict
from hedgerow.kube.objects import CRDS, Meta, Ref
from hedgerow.model.history import wanted_record
from hedgerow.model.inventory import FORMAT, Inventory, Record, migrate
from hedgerow.model.problem import Outcome
from tests.support.paths import ROOT
from tests.support.plans import SPEC

ROWS = {
    State.RELEASED: Facts(is_deleted=True),
    State.ABANDONING: Facts(is_deleted=True, holds_finalizer=True, deletes_objects=False),
    State.UNINSTALLING: Facts(is_deleted=True, holds_finalizer=True, is_suspended=True, has_account=False),
    State.GOING_WITH_NAMESPACE: Facts(namespace_is_leaving=True),
    State.UNDECODABLE: Facts(inventory_is_readable=False, is_suspended=True),
    State.SUSPENDED: Facts(is_suspended=True, is_in_force=False),
    State.HELD_BY_AUTHOR: Facts(is_in_force=False, has_account=False),
    State.WITHOUT_ACCOUNT: Facts(has_account=False),
    State.DUE: Facts(holds_finalizer=True),
    State.PROGRESSING: Facts(seen=Seen.WAITING),
    State.DEPLOYED: Facts(seen=Seen.HEALTHY, is_late=True),
    State.ROLLED_BACK: Facts(seen=Seen.HEALTHY, undoes_a_failure=True),
    State.DEGRADED: Facts(seen=Seen.UNHEALTHY, was_deployed=True, is_late=True),
    State.FAILED: Facts(seen=Seen.WAITING, is_late=True),
    State.HALTED: Facts(seen=Seen.HOOK_FAILED),
}


@pytest.mark.parametrize("state", State)
def test_each_state_is_reached(state):
    assert state_of(ROWS[state]) is state


def test_nothing_is_applied_unless_all_that_it_takes_holds():
    flags = [field for field in Facts._fields if field != "seen"]
    for values in itertools.product((False, True), repeat=len(flags)):
        facts = Facts(**dict(zip(flags, values, strict=True)))
        is_stopped = facts.is_deleted or facts.namespace_is_leaving or facts.is_suspended
        has_all = facts.inventory_is_readable and facts.is_in_force and facts.has_account
        assert (state_of(facts) is State.DUE) == (has_all and not is_stopped)


def test_a_failure_keeps_its_first_cause_until_a_hook_halts_it_and_can_still_be_deployed():
    install = ScopedInstall(metadata=Meta("app", "a", generation=7), spec=msgspec.convert(SPEC, ScopedInstallSpec))
    inventory = Inventory(history=(Record(number=1, inputs="", revision="", event="install", state="Progressing"),))

    def after(state, reason, message):
        nonlocal inventory
        inventory, said = with_verdict(inventory, install, state, Outcome(reason, message))
        record = inventory.history[-1]
        return record.state, record.failure, record.generation, said.reason

    assert after(State.PROGRESSING, Reason.PROGRESSING, "slow") == ("Progressing", "", 0, Reason.PROGRESSING)
    timed_out = ("Failed", f"Not ready after {install.spec.timeout}: slow", 0, Reason.UNHEALTHY)
    assert after(State.FAILED, Reason.PROGRESSING, "slow") == after(State.FAILED, Reason.UNHEALTHY, "x") == timed_out
    assert after(State.HALTED, Reason.UNHEALTHY, "hook") == ("Failed", "hook", 7, Reason.UNHEALTHY)
    assert after(State.DEPLOYED, Reason.INSTALLED, "done")[0] == "Deployed"


def stored_installs(release):
    text = (ROOT / "tests" / "slow" / "upgrade" / release / "objects.yaml").read_text()
    bodies = (body for body in yaml.load_all(text, yaml.CSafeLoader) if body["kind"] == "ScopedInstall")
    return [msgspec.convert(body, ScopedInstall) for body in bodies]


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_a_stored_inventory_keeps_all_that_it_held_and_asks_for_no_new_revision(release):
    applied = [install for install in stored_installs(release) if install.status.reason == Reason.INSTALLED]
    assert applied
    for install in applied:
        stored, inventory = json.loads(install.metadata.annotations[INVENTORY]), Inventory.of(install.metadata)
        written = json.loads(msgspec.json.encode(inventory))
        assert written["format"] == FORMAT and written | stored == written and migrate(inventory) == inventory
        wanted = wanted_record(install, inventory, inventory.revision, inventory.values)
        assert (wanted, wanted.state, wanted.content) == (inventory.history[-1], "Deployed", inventory.content)


def test_every_crd_of_format_1_is_kept():
    refs = Ref(CRDS, "", "widgets.example.com"), Ref("configmaps", "a", "x")
    assert migrate(Inventory(objects=tuple((*ref, "") for ref in refs), content="applied")).kept == refs[:1]


def test_an_inventory_of_a_later_format_is_not_acted_on():
    later = Inventory.of(Meta(annotations={INVENTORY: json.dumps({"format": FORMAT + 1})}))
    assert later.reason is Reason.UNDECODABLE and "later Hedgerow" in later.message
