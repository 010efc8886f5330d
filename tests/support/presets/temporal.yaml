- refused: spec.clusterRef
  object:
    apiVersion: temporal.io/v1beta1
    kind: TemporalClusterClient
    spec: {clusterRef: {name: prod, namespace: theirs}}
- refused: spec.metrics.prometheus.scrapeConfig.serviceMonitor.override.namespaceSelector.any
  object:
    apiVersion: temporal.io/v1beta1
    kind: TemporalCluster
    spec: {metrics: {prometheus: {scrapeConfig: {serviceMonitor: {override: {namespaceSelector: {any: true}}}}}}}
- object:
    apiVersion: temporal.io/v1beta1
    kind: TemporalNamespace
    spec: {clusterRef: {name: prod}, isGlobalNamespace: true}
