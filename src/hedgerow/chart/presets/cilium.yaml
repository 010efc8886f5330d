# Cilium: cilium/cilium, single files at 025acf23 (policies), 038fd454 (redirects) and 17f9372b (Envoy).
groups: [cilium.io]
clusterScoped:
- ciliumbgpadvertisements.cilium.io
- ciliumbgpclusterconfigs.cilium.io
- ciliumbgpnodeconfigoverrides.cilium.io
- ciliumbgpnodeconfigs.cilium.io
- ciliumbgppeerconfigs.cilium.io
- ciliumbgppeeringpolicies.cilium.io
- ciliumcidrgroups.cilium.io
- ciliumclusterwideenvoyconfigs.cilium.io
- ciliumclusterwidenetworkpolicies.cilium.io
- ciliumegressgatewaypolicies.cilium.io
- ciliumendpointslices.cilium.io
- ciliumexternalworkloads.cilium.io
- ciliumidentities.cilium.io
- ciliuml2announcementpolicies.cilium.io
- ciliumloadbalancerippools.cilium.io
- ciliumnodes.cilium.io
- ciliumpodippools.cilium.io
policy:
  resources: [ciliumnetworkpolicies.cilium.io, ciliumlocalredirectpolicies.cilium.io, ciliumenvoyconfigs.cilium.io]
  references:
  - {path: "spec[*][*].toPorts[*].*TLS.secret", resource: secrets}
  - {path: "specs[*][*][*].toPorts[*].*TLS.secret", resource: secrets}
  - {path: "spec[*][*].toPorts[*].rules.http[*].headerMatches[*].secret", resource: secrets}
  - {path: "specs[*][*][*].toPorts[*].rules.http[*].headerMatches[*].secret", resource: secrets}
  - {path: "spec.services[*]", resource: services, writes: true}  # takes over that Service's traffic
  namespaces:
  - spec.redirectFrontend.addressMatcher  # takes what any Pod sends to that address
  # Before 1.14.2, a policy that selected by this label applied in every namespace.
  - "spec.endpointSelector.matchExpressions[key=reserved:init]"
  - "spec.endpointSelector.matchExpressions[key=reserved.init]"
  - "specs[*].endpointSelector.matchExpressions[key=reserved:init]"
  - "specs[*].endpointSelector.matchExpressions[key=reserved.init]"
dismissed:
  "ciliumnetworkpolicies:*.toServices*": Says where Pods here may connect. The other side's policy still holds.
  "ciliumlocalredirectpolicies:*.serviceMatcher.namespace": Cilium refuses any but the object's own.
  "ciliumenvoyconfigs:spec.backendServices*": Only sends traffic there. Cilium itself lists the backends of each route that a Gateway admits.
