"""Declares the restarts of workloads whose copies change."""

from hedgerow.features.contract import Feature, OperatorRule, Rbac, Wiring
from hedgerow.model.workloads import WORKLOADS

RESTARTS = Feature(
    name="restarts",
    on_when=("sharing.enabled sharing.restartWorkloads", "trust.enabled trust.restartWorkloads"),
    kinds=(),
    crossings=(),
    rbac=Rbac([OperatorRule(model.resource, "list watch", "patch") for model in WORKLOADS]),
    wiring=lambda settings: Wiring(
        watches={model.resource: model for model in WORKLOADS}, policies=["hedgerow-operator-workloads"]
    ),
    runtime="hedgerow.features.restarts.runtime:RESTARTS",
)
