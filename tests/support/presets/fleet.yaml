- advisories: [CVE-2026-44935]
  refused: spec.helm.valuesFrom[0].secretKeyRef
  object:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: Bundle
    spec: {helm: {valuesFrom: [{secretKeyRef: {name: db, namespace: theirs, key: values.yaml}}]}}
- refused: namespaceSelector
  object:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: BundleNamespaceMapping
    bundleSelector: {matchLabels: {team: shop}}
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: theirs}}
- object:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: Bundle
    spec: {defaultNamespace: shop, helm: {valuesFrom: [{secretKeyRef: {name: db, key: values.yaml}}]}}
- object:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    spec: {kubeConfigSecret: edge}
