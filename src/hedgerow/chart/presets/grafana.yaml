# Grafana operator: grafana/grafana-operator at 60d3ebd2.
groups: [grafana.integreatly.org]
policy:
  resources: ["*.grafana.integreatly.org"]
  references:
  - {path: spec.client.tls.certSecretRef, resource: secrets}
  - {path: spec.external.tls.certSecretRef, resource: secrets}
  namespaces: [spec.allowCrossNamespaceImport]  # writes into each Grafana, anywhere, that has the labels
  forbidden: [spec.jsonnetLib]  # before 5.24 its file name and imports could be any file of the operator's
dismissed:
  "grafanas:spec.deployment.*.serviceAccount*": Runs Pods in the object's own namespace.
  "grafanas:spec.serviceAccount*": Describes the account that is made in the object's own namespace.
  "grafanas:spec.httpRoute.*": Becomes an HTTPRoute, which is checked when the operator writes it.
  "grafanas:spec.external.tenantNamespace": A namespace of Grafana's own API.
  "grafanamanifests:spec.template.metadata.namespace": A namespace of Grafana's own API.
