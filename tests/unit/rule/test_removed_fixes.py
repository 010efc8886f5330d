"""With a fix taken out, the search finds the fault. It is told nothing about which one to look for."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from hedgerow.authz.allow import ALLOW
from hedgerow.authz.effects import Deed, Effect
from hedgerow.authz.inheritance import belongs_to_one_namespace
from hedgerow.authz.namespaces import selects
from hedgerow.features.install.steps import pinned
from hedgerow.model.volumes import Volume
from tests.support.rule.in_memory import InMemory
from tests.support.rule.machine import Tenants
from tests.support.rule.neighbours import Neighbours
from tests.support.rule.record import Violation
from tests.support.rule.search import search

MOST_EXAMPLES = 1500
HARMLESS = Effect(Deed.DESTROYS, "nothing", "", ())
LEAKED, UNGRANTED, UNAPPROVED = "did not agree on", "that nobody granted", "installed without approval"
UNLENT = "has not lent to it"


def always(result):
    return lambda *_, **__: result


def pins_everything(inventory, terms, revision, values, parts):
    """As if each edit of the spec replaced every part."""
    return pinned(
        inventory if inventory.terms == terms else replace(inventory, seen={}), terms, revision, values, parts
    )


def deleted_with_its_claim(distill):
    return lambda body: distill(body) | {"outlivesClaim": False}


def flows_down_if(is_missed):
    faulty = lambda resource, meta: belongs_to_one_namespace(resource, meta) and not is_missed(meta)  # noqa: E731
    return {"authz.inheritance.belongs_to_one_namespace": faulty}


# The fault: what stands in for the fix, and the words of the violation.
AMONG_TENANTS = {
    "a child escapes an except": (
        {"authz.namespaces.not_below": always(ALLOW), "authz.exports.not_below": always(ALLOW)},
        LEAKED,
    ),
    "a child escapes an InstallPolicy": (
        {"authz.installs.restricts": lambda *each: selects(*each).allowed},
        f"{UNAPPROVED}|shed InstallPolicy",
    ),
    "a Moved SubNamespace is consent": ({"authz.tree.is_moved": always(False)}, "moved to .* without its consent"),
    "a Handover outlives its author's access": ({"authz.tree.acts_once": always(ALLOW)}, "without its owner's consent"),
    "an inherited Role arms a local binding": ({"features.tree.plan.may_inherit_role": always(ALLOW)}, UNGRANTED),
    "Helm's RBAC flows down": (flows_down_if(lambda meta: "Helm" in meta.labels.values()), UNGRANTED),
    "system:image-pullers flows down": (flows_down_if(lambda meta: meta.name.startswith("system:")), UNGRANTED),
    "a misspelt annotation is ignored": ({"authz.inheritance.check_spelling": always(None)}, UNGRANTED),
    "an Export is no escalation": ({"authz.escalation._exported": always(())}, UNAPPROVED),
    "a token Secret is no escalation": ({"authz.escalation._token_accounts": always(())}, UNAPPROVED),
    "a removed author gets the new value": ({"authz.exports.is_in_force": always(ALLOW)}, LEAKED),
    "an install uses more than its author holds": ({"features.install.plan.is_in_force": always(ALLOW)}, UNAPPROVED),
    "an unlisted deputy passes every check": (
        {"authz.access.is_deputy_if_almighty": always(False)},
        f"became a root|mover|{UNAPPROVED}",
    ),
    "a clerk takes a namespace": (
        {"authz.tree_acts.subtree_given_away": always(()), "authz.tree_acts.roles_given": always(())},
        "its mover did not hold",
    ),
    "a clerk destroys a kept namespace": ({"authz.tree_acts.destroys_namespace": always(HARMLESS)}, "was destroyed"),
    "a tenant takes a deleted root's name": (
        {"authz.tree.is_free_for": always(ALLOW), "authz.authors.is_free_for": always(ALLOW)},
        "was for another",
    ),
    "a new team gets what an old one was promised": ({"authz.names._is_meant": always(True)}, LEAKED),
    "a move sheds a restriction": ({"authz.tree_acts.lifted": always(())}, "could not lift"),
    "the giver's binding comes along": (
        {"features.tree.namespaces.leaves_access_behind": always(False)},
        f"{UNGRANTED}|{LEAKED}|is missing",
    ),
    "a guest outlives a preview": ({"authz.tree_acts._expiries_outlived": always(())}, "outlived the preview"),
    "an edit approves a changed source": ({"features.install.run.pinned": pins_everything}, UNAPPROVED),
    "an old Approval applies again": ({"authz.installs.ApprovalRecord.is_spent": always(False)}, UNAPPROVED),
    "changed values need no approval": ({"features.install.sources._hash": always("")}, UNAPPROVED),
    "one person is a separate approver": ({"authz.installs._PEOPLE": 1}, UNAPPROVED),
}
AMONG_NEIGHBOURS = {
    "a child opens what its parent closed": ({"features.network.validate.reopened_by": always([])}, "is open between"),
    "a NetworkPolicy keeps no name": ({"authz.names.only_opens": always(True)}, "NetworkPolicy .* was for another"),
    "a host is lent by who does not hold it": (
        {"authz.hostnames.may_lend": always(ALLOW), "features.uses.validate.may_lend": always(ALLOW)},
        UNLENT,
    ),
    "a wildcard takes in an assigned host": ({"authz.hostnames._takes_in_assigned": always(False)}, UNLENT),
    "a host stays with a deleted root": ({"authz.hostnames._survivors": always([])}, UNLENT),
    "an alias needs no Export": ({"authz.uses._may_alias": always(ALLOW)}, "is an alias"),
    "a volume goes with a name": (
        {"authz.volumes.Volume.distill": deleted_with_its_claim(Volume.distill)},
        "volume of another tree",
    ),
    "a ClusterExport reaches a new holder": (
        {"authz.cluster_exports.as_meant": lambda *each: each[-1]},
        f"{UNLENT}|not offered",
    ),
}
FAULTS = AMONG_TENANTS | AMONG_NEIGHBOURS


@pytest.mark.soak
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("fault", FAULTS)
def test_the_search_finds(fault, monkeypatch, report):
    (stand_ins, words), tally = FAULTS[fault], Counter()
    for name, faulty in stand_ins.items():
        monkeypatch.setattr(f"hedgerow.{name}", faulty)
    with pytest.raises(Violation) as found:
        search(
            Tenants if fault in AMONG_TENANTS else Neighbours,
            lambda: InMemory("Freeze"),
            MOST_EXAMPLES,
            seed_value=0,
            tally=tally,
        )
    report(f"{fault}: found within {tally['examples']} examples: {found.value}")
    if not re.search(words, str(found.value)):
        raise found.value  # another fault, with its history


def test_each_fix_is_still_where_it_is_taken_out(monkeypatch):
    """The search runs seldom, and a rename must not wait for it."""
    for stand_ins, _ in FAULTS.values():
        for name, faulty in stand_ins.items():
            monkeypatch.setattr(f"hedgerow.{name}", faulty, raising=True)
