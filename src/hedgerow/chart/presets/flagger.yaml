# Flagger: fluxcd/flagger at 15bd6ad5. Its own guard is one switch for the whole cluster.
groups: [flagger.app]
policy:
  resources: &canaries [canaries.flagger.app]
  references:
  - {path: "spec.analysis.metrics[*].templateRef", resource: metrictemplates.flagger.app}  # each is used with its Secret
  - {path: "spec.analysis.alerts[*].providerRef", resource: alertproviders.flagger.app}
  - {path: spec.upstreamRef, resource: upstreams.gloo.solo.io}
delegated:
- resources: *canaries
  references: [{path: "spec.service.gatewayRefs[*]", resource: gateways.gateway.networking.k8s.io, kindPath: kind}]
dismissed:
  "canaries:*.sourceNamespace": Chooses the callers to which a route applies.
  "canaries:spec.service.mirror*": Becomes part of an HTTPRoute, which is checked when Flagger writes it.
