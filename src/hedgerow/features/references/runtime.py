"""What the leader runs for references."""

from typing import Any

from hedgerow.controller.runner import Reconciler
from hedgerow.features.references.reconcile import SchemaReconciler, WebhookReconciler
from hedgerow.features.references.scanner import ScanReconciler
from hedgerow.features.runtime import Leader, Runtime


def _reconcilers(leader: Leader) -> list[Reconciler[Any, Any]]:
    scans = ScanReconciler(leader.ctx)
    return [WebhookReconciler(leader.ctx), SchemaReconciler(leader.ctx), scans, scans.violations, scans.summaries]


REFERENCES = Runtime(_reconcilers)
