# Flux's kinds that can name another namespace or an account.
groups: ["*.toolkit.fluxcd.io", source.extensions.fluxcd.io]
exemptNamespaces: [flux-system]  # Flux installs itself from there, with no account
policy:
  resources: [kustomizations.kustomize.toolkit.fluxcd.io, helmreleases.helm.toolkit.fluxcd.io]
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
parts:
  notifications:
    resources: [alerts.notification.toolkit.fluxcd.io, receivers.notification.toolkit.fluxcd.io]
    references:
    - {path: "spec.eventSources[*]", kindPath: kind}
    # The controller annotates each of these, which makes Flux reconcile it.
    - {path: "spec.resources[*]", kindPath: kind, writes: true}
  images:
    resources: [imagepolicies.image.toolkit.fluxcd.io, imageupdateautomations.image.toolkit.fluxcd.io]
    references:
    - {path: spec.imageRepositoryRef, resource: imagerepositories.image.toolkit.fluxcd.io}
    # The controller pushes commits, with the credentials of that GitRepository.
    - {path: spec.sourceRef, resource: gitrepositories.source.toolkit.fluxcd.io, writes: true}
  artifacts:
    resources: [artifactgenerators.source.extensions.fluxcd.io]
    references:
    - {path: "spec.sources[*]", kindPath: kind, group: source.toolkit.fluxcd.io}
  identities:  # the account lends its pull secrets, or its identity in a cloud
    resources:
    - gitrepositories.source.toolkit.fluxcd.io
    - ocirepositories.source.toolkit.fluxcd.io
    - buckets.source.toolkit.fluxcd.io
    - imagerepositories.image.toolkit.fluxcd.io
    - providers.notification.toolkit.fluxcd.io
    serviceAccounts:
    - {path: spec.serviceAccountName}
dismissed:
  "kustomizations:*.target.namespace": Selects among the objects that the account applies.
  "helmreleases:*.target.namespace": Selects among the objects that the account applies.
  "helmreleases:spec.install.createNamespace": A switch; the account creates the namespace, if it may.
  "helmrepositories:spec.accessFrom.namespaceSelectors": Says who may refer to this object, and reaches nothing.
  "imagerepositories:spec.accessFrom.namespaceSelectors": Says who may refer to this object, and reaches nothing.
  "externalartifacts:spec.sourceRef.namespace": Records what produced the artifact. No consumer follows it.
