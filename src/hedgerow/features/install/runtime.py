"""What the leader runs for installs."""

from hedgerow.features.install.reconcile import FinalizerRemover, InstallReconciler
from hedgerow.features.runtime import Runtime

INSTALLS = Runtime(lambda leader: (InstallReconciler(leader.ctx), FinalizerRemover(leader.ctx)))
INSTALLS_OFF = Runtime(lambda leader: [FinalizerRemover(leader.ctx)])
