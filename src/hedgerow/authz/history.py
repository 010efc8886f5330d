"""Who may keep the history of what is shared, and who may read an entry of it."""

from hedgerow.authz.allow import ALLOW
from hedgerow.model.decision import Decision, deny
from hedgerow.model.holders import Holding, holding_of
from hedgerow.model.snapshot import Cluster


def may_keep_history() -> Decision:
    """It stays in the operator's own namespace, and so takes nobody's consent."""
    return ALLOW


def is_own_past(cluster: Cluster, namespace: str, held_then: str) -> Decision:
    """A team that takes a name, or is handed a namespace, does not learn with whom the last holder shared."""
    holding = holding_of(cluster, namespace)
    is_own = holding is not None and holding.continues(Holding.parsed(held_then))
    return ALLOW if is_own else deny(f"{namespace} had another holder then.")
