# Gateway API: kubernetes-sigs/gateway-api at 4564255a, with the experimental channel.
# Its implementations must ask for a ReferenceGrant, and several have failed to.
groups: [gateway.networking.k8s.io, gateway.networking.x-k8s.io]
referenceGrants: true
severity: medium
clusterScoped: [gatewayclasses.gateway.networking.k8s.io, xmeshes.gateway.networking.x-k8s.io]
parts:
  routes:
    resources: &routes
    - httproutes.gateway.networking.k8s.io
    - grpcroutes.gateway.networking.k8s.io
    - tlsroutes.gateway.networking.k8s.io
    - tcproutes.gateway.networking.k8s.io
    - udproutes.gateway.networking.k8s.io
    references:
    - {path: "spec.rules[*].backendRefs[*]", resource: services, kindPath: kind}
    - {path: "spec.rules[*].filters[*][*].backendRef", resource: services, kindPath: kind}
    - {path: "spec.rules[*].backendRefs[*].filters[*][*].backendRef", resource: services, kindPath: kind}
  listeners:
    resources:
    - gateways.gateway.networking.k8s.io
    - listenersets.gateway.networking.k8s.io
    - xlistenersets.gateway.networking.x-k8s.io  # its name in earlier releases
    - xbackends.gateway.networking.x-k8s.io
    references:
    - {path: "spec.listeners[*].tls.certificateRefs[*]", resource: secrets, kindPath: kind}
    - {path: spec.tls..clientCertificateRef, resource: secrets, kindPath: kind}
    - {path: "spec.tls.frontend..caCertificateRefs[*]", resource: configmaps, kindPath: kind}
delegated:
- resources: *routes
  references: [{path: "spec.parentRefs[*]", resource: &gateways gateways.gateway.networking.k8s.io, kindPath: kind}]
- resources: [listenersets.gateway.networking.k8s.io, xlistenersets.gateway.networking.x-k8s.io]
  references: [{path: spec.parentRef, resource: *gateways, kindPath: kind}]
openToAll:
  gateways.gateway.networking.k8s.io: &open
  - "spec.listeners[name=$sectionName].allowedRoutes.namespaces[from=All]"
  - "spec.listeners[name=$sectionName].allowedRoutes.namespaces[from=Selector].selector[matchLabels=][matchExpressions=]"
  - "spec.allowedListeners.namespaces[from=All]"
  - "spec.allowedListeners.namespaces[from=Selector].selector[matchLabels=][matchExpressions=]"
  listenersets.gateway.networking.k8s.io: *open
  xlistenersets.gateway.networking.x-k8s.io: *open
dismissed:
  "*.allowed*.namespaces": Says who may refer to this object, and reaches nothing.
  "referencegrants:*": Says who may refer to objects here, and reaches nothing.
