- advisories: [CVE-2026-11769]
  refused: spec.jsonnetLib
  object:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: GrafanaDashboard
    spec: {jsonnetLib: {fileName: ../../token, gzipJsonnetProject: e30=}}
- refused: spec.allowCrossNamespaceImport
  object:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: GrafanaDatasource
    spec: {allowCrossNamespaceImport: true, instanceSelector: {}}
- refused: spec.client.tls.certSecretRef
  object:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: Grafana
    spec: {client: {tls: {certSecretRef: {name: tls, namespace: theirs}}}}
- object:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: GrafanaDashboard
    spec: {allowCrossNamespaceImport: false, instanceSelector: {matchLabels: {dashboards: grafana}}, json: "{}"}
- object:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: Grafana
    spec: {external: {url: "https://grafana.example.com", tenantNamespace: default, tls: {certSecretRef: {name: tls}}}}
