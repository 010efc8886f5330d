"""What the leader runs for restarts."""

from hedgerow.features.restarts.marks import ChangeMarks
from hedgerow.features.restarts.reconcile import RestartReconciler
from hedgerow.features.runtime import Runtime

RESTARTS = Runtime(lambda leader: [RestartReconciler(leader.ctx, leader.copies)], ChangeMarks)
