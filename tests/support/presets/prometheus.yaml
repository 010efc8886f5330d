- advisories: [CVE-2026-47701]
  refused: spec.endpoints[0].bearerTokenFile
  object:
    apiVersion: monitoring.coreos.com/v1
    kind: ServiceMonitor
    spec: {endpoints: [{port: web, bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token}]}
- refused: spec.namespaceSelector.matchNames[1]
  object:
    apiVersion: monitoring.coreos.com/v1
    kind: ServiceMonitor
    spec: {namespaceSelector: {matchNames: [ours, theirs]}}
# To Prometheus, the empty name is every namespace.
- refused: spec.namespaceSelector.matchNames
  object:
    apiVersion: monitoring.coreos.com/v1
    kind: ServiceMonitor
    spec: {namespaceSelector: {matchNames: [""]}}
- refused: spec.namespaceSelector.any
  object:
    apiVersion: monitoring.coreos.com/v1
    kind: PodMonitor
    spec: {namespaceSelector: {any: true}}
- refused: spec.serviceMonitorNamespaceSelector
  object:
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    spec: {serviceMonitorSelector: {}, serviceMonitorNamespaceSelector: {}}
- object:
    apiVersion: monitoring.coreos.com/v1
    kind: ServiceMonitor
    spec:
      namespaceSelector: {any: false, matchNames: [ours]}
      endpoints: [{port: web, tlsConfig: {ca: {secret: {name: ca, key: ca.crt}}}}]
- object:
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    spec:
      serviceAccountName: prometheus
      ignoreNamespaceSelectors: true
      ruleNamespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ours}}
      alerting: {alertmanagers: [{name: main, namespace: ours, port: web}]}
      remoteWrite: [{url: "https://metrics.example.com", bearerTokenFile: /etc/prometheus/secrets/remote/token}]
- refused: spec.kubernetesSDConfigs[0]
  object:
    apiVersion: monitoring.coreos.com/v1alpha1
    kind: ScrapeConfig
    spec: {kubernetesSDConfigs: [{role: Pod}]}
- refused: spec.kubernetesSDConfigs[0].namespaces
  object:
    apiVersion: monitoring.coreos.com/v1alpha1
    kind: ScrapeConfig
    spec: {kubernetesSDConfigs: [{role: Pod, namespaces: {ownNamespace: false}}]}
- object:
    apiVersion: monitoring.coreos.com/v1alpha1
    kind: ScrapeConfig
    spec:
      consulSDConfigs: [{server: consul, namespace: theirs}]
      kubernetesSDConfigs:
      - {role: Pod, namespaces: {ownNamespace: true}}
      - {role: Pod, namespaces: {names: [ours]}}
      - {role: Pod, apiServer: "https://other.example.com"}
