# Tofu controller, read at flux-iac/tofu-controller@4cb9876f. One switch, off by default, lets every reference cross.
groups: [infra.contrib.fluxcd.io]
exemptNamespaces: [kube-system, flux-system]
policy:
  resources: [terraforms.infra.contrib.fluxcd.io]
  references:
  - {path: spec.sourceRef, kindPath: kind, group: source.toolkit.fluxcd.io}
  - {path: "spec.dependsOn[*]", writes: true}  # it gets a finalizer, and cannot be deleted first
  - {path: spec.cliConfigSecretRef, resource: secrets}
dismissed:
  "terraforms:spec.serviceAccountName": Runs the runner's Pod in the object's own namespace.
