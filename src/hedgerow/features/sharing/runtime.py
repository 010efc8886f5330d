"""What the leader runs for pull secrets. Copies need nothing of their own."""

from typing import Any

from hedgerow.controller.runner import Reconciler
from hedgerow.features.runtime import Leader, Runtime
from hedgerow.features.sharing.feature import serves_pull_secrets
from hedgerow.features.sharing.reconcile import PullSecretReconciler


def _reconcilers(leader: Leader) -> list[Reconciler[Any, Any]]:
    return [PullSecretReconciler(leader.ctx)] if serves_pull_secrets(leader.ctx.settings) else []


PULL_SECRETS = Runtime(_reconcilers)
