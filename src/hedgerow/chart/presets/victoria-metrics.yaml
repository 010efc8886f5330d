# VictoriaMetrics operator: VictoriaMetrics/operator at d0d258c8.
# A server gets copies of what it selects, with the Secrets that those name. With no selector, selectAllByDefault takes all.
groups: [operator.victoriametrics.com]
parts:
  selected:
    resources:
    - vmservicescrapes.operator.victoriametrics.com
    - vmpodscrapes.operator.victoriametrics.com
    - vmnodescrapes.operator.victoriametrics.com
    - vmstaticscrapes.operator.victoriametrics.com
    - vmprobes.operator.victoriametrics.com
    - vmscrapeconfigs.operator.victoriametrics.com
    - vmalertmanagerconfigs.operator.victoriametrics.com
    - vmusers.operator.victoriametrics.com
    references:
    # A kind such as VMCluster/vmselect has no plural.
    - {path: "spec.targetRefs[*].crd", resource: &servers "*.operator.victoriametrics.com"}
    - {path: "spec.targetRefs[*].crd.objects[*]", resource: *servers}
    namespaces:
    - spec..namespaceSelector.any
    - "spec..namespaceSelector.matchNames[*]"
    - "spec.kubernetesSDConfigs[apiServer=].namespaces.names[*]"
    - "spec.kubernetesSDConfigs[apiServer=][namespaces=]"
    - "spec.kubernetesSDConfigs[apiServer=].namespaces[names=][ownNamespace=]"
    - "spec.kubernetesSDConfigs[apiServer=].namespaces[names=][ownNamespace=false]"
    # The files of the server that selects it.
    forbidden: [spec..bearerTokenFile, spec..credentialsFile, spec..caFile, spec..certFile, spec..keyFile, "spec..*_file"]
  agents:
    resources: [vmagents.operator.victoriametrics.com, vmsingles.operator.victoriametrics.com]
    namespaces:
    - "spec.*NamespaceSelector"
    - "spec[serviceScrapeSelector=][serviceScrapeNamespaceSelector=].selectAllByDefault"
    - "spec[podScrapeSelector=][podScrapeNamespaceSelector=].selectAllByDefault"
    - "spec[nodeScrapeSelector=][nodeScrapeNamespaceSelector=].selectAllByDefault"
    - "spec[staticScrapeSelector=][staticScrapeNamespaceSelector=].selectAllByDefault"
    - "spec[scrapeConfigSelector=][scrapeConfigNamespaceSelector=].selectAllByDefault"
    - "spec[probeSelector=][probeNamespaceSelector=].selectAllByDefault"
  rules:
    resources: [vmalerts.operator.victoriametrics.com]
    namespaces:
    - spec.ruleNamespaceSelector
    - "spec[ruleSelector=][ruleNamespaceSelector=].selectAllByDefault"
    - spec.notifier.selector.namespaceSelector.any
    - "spec.notifier.selector.namespaceSelector.matchNames[*]"
    - "spec.notifier.selector[namespaceSelector=]"
    - "spec.notifiers[*].selector.namespaceSelector.any"
    - "spec.notifiers[*].selector.namespaceSelector.matchNames[*]"
    - "spec.notifiers[*].selector[namespaceSelector=]"
  configs:
    resources: [vmalertmanagers.operator.victoriametrics.com, vmanomalies.operator.victoriametrics.com]
    namespaces: [spec.configNamespaceSelector, "spec[configSelector=][configNamespaceSelector=].selectAllByDefault"]
  proxies:
    resources: [vmauths.operator.victoriametrics.com]
    references:
    - {path: spec..crd, resource: *servers}
    - {path: "spec..crd.objects[*]", resource: *servers}
    namespaces: [spec.userNamespaceSelector, "spec[userSelector=][userNamespaceSelector=].selectAllByDefault"]
dismissed:
  "*distributed:spec.vmauth.*": Becomes a VMAuth, which is checked when the operator writes it.
  "*.serviceAccountName": Runs Pods in the object's own namespace.
  "*.disableAutomountServiceAccountToken": A switch for its own Pods.
  "*:*.networkPolicy.*": Becomes a NetworkPolicy for its own Pods.
  "*:spec.httpRoute.parentRefs*": Becomes an HTTPRoute, which the Gateway must admit.
  "*:*.attach*etadata.namespace": A switch that adds labels to the targets.
  "*:spec.enforcedNamespaceLabel": The name of a label.
  "*:spec.ignoreNamespaceSelectors": A switch that only narrows.
  "vmalertmanagers:spec.disableNamespaceMatcher": Says which of its own alerts a selected config gets.
  "vmscrapeconfigs:*.ownNamespace": A switch that adds the object's own.
  "vmscrapeconfigs:spec.consul*.namespace": Consul's.
  "*:spec.nomadSDConfigs*.namespace": Nomad's.
