# Fission: fission/fission at 920a4df0. It refuses these itself now, and followed several in earlier releases.
groups: [fission.io]
clusterScoped: [fissiontenants.fission.io]
policy:
  resources: [functions.fission.io, functionversions.fission.io, packages.fission.io, kuberneteswatchtriggers.fission.io]
  references:
  - {path: spec.environment, resource: environments.fission.io}
  - {path: spec.package.packageref, resource: packages.fission.io}
  - {path: "spec.secrets[*]", resource: secrets}
  - {path: "spec.configmaps[*]", resource: configmaps}
  - {path: spec.snapshot.environment, resource: environments.fission.io}
  - {path: spec.snapshot.package.packageref, resource: packages.fission.io}
  - {path: "spec.snapshot.secrets[*]", resource: secrets}
  - {path: "spec.snapshot.configmaps[*]", resource: configmaps}
  namespaces: [spec.namespace]
dismissed:
  "*.podspec.serviceAccount*": An account for the object's own Pods.
  "httptriggers:*.parentRefs*": Becomes an HTTPRoute, which the Gateway must admit.
