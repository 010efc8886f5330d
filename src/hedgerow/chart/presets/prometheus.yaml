# Prometheus operator: prometheus-operator/prometheus-operator at 6adcebc5.
groups: [monitoring.coreos.com]
severity: medium
parts:
  monitors:
    resources:
    - servicemonitors.monitoring.coreos.com
    - podmonitors.monitoring.coreos.com
    - probes.monitoring.coreos.com
    - scrapeconfigs.monitoring.coreos.com
    namespaces:
    - spec.namespaceSelector.any
    - "spec.namespaceSelector.matchNames[*]"
    - spec.targets.ingress.namespaceSelector.any
    - "spec.targets.ingress.namespaceSelector.matchNames[*]"
    # With an apiServer it brings its own credentials. With no namespace it discovers all.
    - "spec.kubernetesSDConfigs[apiServer=].namespaces.names[*]"
    - "spec.kubernetesSDConfigs[apiServer=][namespaces=]"
    - "spec.kubernetesSDConfigs[apiServer=].namespaces[names=][ownNamespace=]"
    - "spec.kubernetesSDConfigs[apiServer=].namespaces[names=][ownNamespace=false]"
    forbidden: ["spec.endpoints[*].bearerTokenFile", "spec.endpoints[*].tlsConfig.*File"]  # the scraper's own files
  servers:
    resources:
    - prometheuses.monitoring.coreos.com
    - prometheusagents.monitoring.coreos.com
    - alertmanagers.monitoring.coreos.com
    - thanosrulers.monitoring.coreos.com
    namespaces: ["spec.*NamespaceSelector"]  # the operator copies in what it selects there, with the Secrets that those name
delegated:
- resources: [prometheuses.monitoring.coreos.com]  # its own account must be allowed to list the endpoints there
  references: [{path: "spec.alerting.alertmanagers[*]", resource: services}]
dismissed:
  "*:spec.serviceAccountName": Runs Pods in the object's own namespace.
  "*:spec.enforcedNamespaceLabel": The name of a label.
  "*:spec.ignoreNamespaceSelectors": A switch that only narrows.
  "*FromEnforce*amespace": Names selected objects that get no namespace label.
  "scrapeconfigs:*.ownNamespace": A switch that adds the object's own.
  "scrapeconfigs:spec.consulSDConfigs*.namespace": Consul's.
  "scrapeconfigs:spec.nomadSDConfigs*.namespace": Nomad's.
