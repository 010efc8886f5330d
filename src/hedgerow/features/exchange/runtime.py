"""What the leader runs for requests and history."""

from typing import Any

from hedgerow.controller.runner import Reconciler
from hedgerow.features.exchange.history import HistoryReconciler
from hedgerow.features.exchange.notices import Notices, request_gauges
from hedgerow.features.runtime import Leader, Runtime


def _reconcilers(leader: Leader) -> list[Reconciler[Any, Any]]:
    if leader.ctx.settings.observe_only:
        return []
    Notices(leader.ctx)
    return [HistoryReconciler(leader.ctx, leader.copies)]


EXCHANGE = Runtime(_reconcilers, gauges=request_gauges)
