"""Wires restarts into the operator."""

from hedgerow.features.contract import Feature
from hedgerow.features.restarts.reconcile import RestartReconciler
from hedgerow.model.workloads import WORKLOADS

RESTARTS = Feature(
    watches={each.resource: each for each in WORKLOADS},
    reconcilers=(RestartReconciler,),
    policies=("hedgerow-operator-workloads",),
)
