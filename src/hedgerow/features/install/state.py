"""The states of an install. `state_of` is the whole table, and the first row that fits decides."""

from enum import Enum, auto
from typing import NamedTuple

from hedgerow.api.install import ScopedInstall
from hedgerow.api.labels import INSTALL_FINALIZER
from hedgerow.authz.retention import deletes_its_objects
from hedgerow.features.install.plan import Surroundings


class State(Enum):
    # It was deleted.
    RELEASED = auto()  # it waits only for someone else's finalizer
    ABANDONING = auto()  # its objects stay, and the finalizer comes off
    UNINSTALLING = auto()
    # Nothing is applied.
    GOING_WITH_NAMESPACE = auto()
    UNDECODABLE = auto()
    SUSPENDED = auto()
    HELD_BY_AUTHOR = auto()  # frozen or suspended, as its author has lost access
    WITHOUT_ACCOUNT = auto()
    # It is fetched and planned. A plan that lacks rights or an approval leaves it here.
    DUE = auto()
    # An accepted revision is rolled out.
    PROGRESSING = auto()
    DEPLOYED = auto()
    ROLLED_BACK = auto()  # deployed, in place of one that failed
    DEGRADED = auto()  # it has been deployed once, so nothing is rolled back
    FAILED = auto()  # it may still become healthy
    HALTED = auto()  # a hook failed, and only an edit tries again


class Seen(Enum):
    """What a rollout came to."""

    WAITING = auto()  # for a hook, a workload, or a write that was refused
    UNHEALTHY = auto()
    HOOK_FAILED = auto()
    HEALTHY = auto()


class Facts(NamedTuple):
    is_deleted: bool = False
    holds_finalizer: bool = False
    deletes_objects: bool = True
    namespace_is_leaving: bool = False
    inventory_is_readable: bool = True
    is_suspended: bool = False
    is_in_force: bool = True
    has_account: bool = True
    # Of the latest revision, once it has been rolled out in this run.
    seen: Seen | None = None
    was_deployed: bool = False
    undoes_a_failure: bool = False
    is_late: bool = False

    @classmethod
    def of(cls, install: ScopedInstall, now: Surroundings) -> "Facts":
        return cls(
            is_deleted=now.leaving,
            holds_finalizer=INSTALL_FINALIZER in install.metadata.finalizers,
            deletes_objects=deletes_its_objects(install),
            namespace_is_leaving=now.namespace_is_leaving,
            inventory_is_readable=now.inventory_is_readable,
            is_suspended=now.spec.suspend,
            is_in_force=now.in_force.allowed,
            has_account=not now.unusable,
        )


def state_of(facts: Facts) -> State:
    seen = facts.seen
    table = (
        (facts.is_deleted and not facts.holds_finalizer,  State.RELEASED),
        (facts.is_deleted and not facts.deletes_objects,  State.ABANDONING),
        (facts.is_deleted,                                State.UNINSTALLING),
        (facts.namespace_is_leaving,                      State.GOING_WITH_NAMESPACE),
        (not facts.inventory_is_readable,                 State.UNDECODABLE),
        (facts.is_suspended,                              State.SUSPENDED),
        (not facts.is_in_force,                           State.HELD_BY_AUTHOR),
        (not facts.has_account,                           State.WITHOUT_ACCOUNT),
        (seen is None,                                    State.DUE),
        (seen is Seen.HEALTHY and facts.undoes_a_failure, State.ROLLED_BACK),
        (seen is Seen.HEALTHY,                            State.DEPLOYED),
        (facts.was_deployed,                              State.DEGRADED),
        (seen is Seen.HOOK_FAILED,                        State.HALTED),
        (seen is Seen.UNHEALTHY or facts.is_late,         State.FAILED),
        (True,                                            State.PROGRESSING),
    )  # fmt: skip
    return next(state for fits, state in table if fits)
