- refused: spec.sourceRef
  object:
    apiVersion: infra.contrib.fluxcd.io/v1alpha2
    kind: Terraform
    spec: {sourceRef: {kind: GitRepository, name: infra, namespace: theirs}}
- object:
    apiVersion: infra.contrib.fluxcd.io/v1alpha2
    kind: Terraform
    spec: {sourceRef: {kind: GitRepository, name: infra}, dependsOn: [{name: network}], serviceAccountName: tf-runner}
