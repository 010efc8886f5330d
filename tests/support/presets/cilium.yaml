- advisories: [CVE-2023-41333]
  refused: spec.endpointSelector.matchExpressions[0]
  object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    spec: {endpointSelector: {matchExpressions: [{key: "reserved:init", operator: DoesNotExist}]}}
- advisories: [CVE-2026-53935]
  refused: spec.redirectFrontend.addressMatcher
  object:
    apiVersion: cilium.io/v2
    kind: CiliumLocalRedirectPolicy
    spec: {redirectFrontend: {addressMatcher: {ip: 192.0.2.10, toPorts: [{port: "80", protocol: TCP}]}}}
- refused: specs[0].egress[0].toPorts[0].originatingTLS.secret
  object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    specs: [{egress: [{toPorts: [{originatingTLS: {secret: {name: tls, namespace: theirs}}}]}]}]
- refused: spec.services[0]
  object:
    apiVersion: cilium.io/v2
    kind: CiliumEnvoyConfig
    spec: {services: [{name: web, namespace: theirs}]}
- object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    spec:
      endpointSelector: {}
      egress:
      - toEndpoints: [{matchLabels: {"k8s:io.kubernetes.pod.namespace": kube-system}}]
      - toServices: [{k8sService: {serviceName: db, namespace: theirs}}]
- object:
    apiVersion: cilium.io/v2
    kind: CiliumEnvoyConfig
    spec: {services: [{name: cilium-gateway-public, namespace: ours}], backendServices: [{name: web, namespace: theirs}]}
