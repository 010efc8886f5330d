- refused: spec.targetRefs[0].crd
  object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMUser
    spec: {targetRefs: [{crd: {kind: VMCluster/vmselect, name: main, namespace: theirs}}]}
- refused: spec.namespaceSelector.any
  object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMServiceScrape
    spec: {namespaceSelector: {any: true}}
- refused: spec.podMetricsEndpoints[0].basicAuth.password_file
  object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMPodScrape
    spec: {podMetricsEndpoints: [{basicAuth: {password_file: /var/run/secrets/kubernetes.io/serviceaccount/token}}]}
- refused: spec.selectAllByDefault
  object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMAgent
    spec: {selectAllByDefault: true}
- refused: spec.ruleNamespaceSelector
  object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMAlert
    spec: {ruleNamespaceSelector: {}}
- refused: spec.selectAllByDefault
  object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMAlertmanager
    spec: {selectAllByDefault: true}
- refused: spec.unauthorizedUserAccessSpec.targetRefs[0].crd
  object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMAuth
    spec: {unauthorizedUserAccessSpec: {targetRefs: [{crd: {kind: VMSingle, name: main, namespace: theirs}}]}}
- object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMServiceScrape
    spec: {namespaceSelector: {}, endpoints: [{port: http, attach_metadata: {namespace: true}}]}
- object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMAgent
    spec: {serviceScrapeSelector: {}, remoteWrite: [{url: "https://metrics.example.com", tlsConfig: {caFile: /etc/ca.crt}}]}
- object:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMAlert
    spec: {selectAllByDefault: true, ruleNamespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ours}}}
