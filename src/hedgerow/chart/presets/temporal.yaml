# Temporal operator, read at alexandrevilain/temporal-operator@0b07bcd4.
groups: [temporal.io]
policy:
  resources: [temporalclusterclients.temporal.io, temporalnamespaces.temporal.io, temporalschedules.temporal.io]
  references:  # the operator issues a client's certificate there, or changes the server as its administrator
  - {path: spec.clusterRef, resource: temporalclusters.temporal.io, writes: true}
  - {path: spec.namespaceRef, resource: temporalnamespaces.temporal.io, writes: true}
parts:
  metrics:
    resources: [temporalclusters.temporal.io]
    namespaces:  # go into a ServiceMonitor
    - spec.metrics.prometheus.scrapeConfig.serviceMonitor.override.namespaceSelector.any
    - spec.metrics.prometheus.scrapeConfig.serviceMonitor.override.namespaceSelector.matchNames[*]
dismissed:
  "temporalclusters:*.constraints.namespace*": &temporal Temporal's namespace.
  "temporalnamespaces:spec.isGlobalNamespace": *temporal
  "temporalclusters:*.gcpServiceAccount": Google's account.
