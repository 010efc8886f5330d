# OpenFeature operator: open-feature/open-feature-operator at 90d373fd.
groups: [core.openfeature.dev]
parts:
  pods:
    resources: [pods]
    references:
    - {path: 'metadata.annotations["openfeature.dev/featureflagsource"]', resource: featureflagsources.core.openfeature.dev}
    - {path: 'metadata.annotations["openfeature.dev/inprocessconfiguration"]', resource: inprocessconfigurations.core.openfeature.dev}
  sources:  # for the other providers, a source is a URL
    resources: [featureflagsources.core.openfeature.dev]
    references:
    - {path: "spec.sources[provider=kubernetes].source", resource: &flags featureflags.core.openfeature.dev}
    - {path: "spec.sources[provider=file].source", resource: *flags}
    - {path: "spec.sources[provider=flagd-proxy].source", resource: *flags}
    - {path: "spec[defaultSyncProvider=].sources[provider=].source", resource: *flags}
    - {path: "spec[defaultSyncProvider=kubernetes].sources[provider=].source", resource: *flags}
    - {path: "spec[defaultSyncProvider=file].sources[provider=].source", resource: *flags}
    - {path: "spec[defaultSyncProvider=flagd-proxy].sources[provider=].source", resource: *flags}
dismissed:
  "flagds:spec.serviceAccountName": Runs Pods in the object's own namespace.
  "flagds:spec.gatewayApiRoutes.parentRefs*": Becomes an HTTPRoute, which the Gateway must admit.
  "featureflagconfigurations:*.credentials.namespace": The operator does not read it.
