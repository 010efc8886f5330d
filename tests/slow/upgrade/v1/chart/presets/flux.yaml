# Flux's Kustomization and HelmRelease.
policy:
  resources: [kustomizations.kustomize.toolkit.fluxcd.io, helmreleases.helm.toolkit.fluxcd.io]
  exemptNamespaces: [flux-system]  # Flux installs itself from there, with no account
  references:
  - {path: spec.sourceRef, kindPath: kind, group: source.toolkit.fluxcd.io}
  - {path: spec.chartRef, kindPath: kind, group: source.toolkit.fluxcd.io}
  - {path: spec.chart.spec.sourceRef, kindPath: kind, group: source.toolkit.fluxcd.io}
  - {path: "spec.dependsOn[*]"}
  - {path: "spec.healthChecks[*]", kindPath: kind}
  namespaces: [spec.targetNamespace, spec.storageNamespace]
  serviceAccounts:
  - {path: spec.serviceAccountName, required: true}  # with none, Flux acts as its own cluster-admin controller
  - {path: spec.decryption.serviceAccountName}
  forbidden: [spec.kubeConfig.configMapRef]  # names an account out of admission's sight, or else uses the controller's
dismissed:
  "*.target.namespace": Selects among the objects that the account applies.
  spec.install.createNamespace: A switch; the account creates the namespace, if it may.
