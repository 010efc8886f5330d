- refused: spec.targetNamespace
  object:
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    spec: {chart: web, targetNamespace: theirs}
- object:
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    spec: {chart: web, targetNamespace: ours, createNamespace: true}
