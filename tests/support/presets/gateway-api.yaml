- refused: spec.rules[0].backendRefs[0]
  object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    spec: {rules: [{backendRefs: [{name: db, namespace: theirs, port: 80}]}]}
- advisories: [CVE-2026-53718]
  refused: spec.rules[0].backendRefs[1]
  object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    spec: {rules: [{backendRefs: [{name: web}, {group: example.com, kind: Bucket, name: files, namespace: theirs}]}]}
- advisories: [GHSA-m23h-6mwm-39m8]
  refused: spec.listeners[0].tls.certificateRefs[0]
  object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    spec: {listeners: [{tls: {certificateRefs: [{name: tls, namespace: theirs}]}}]}
- refused: spec.tls.backend.clientCertificateRef
  object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    spec: {tls: {backend: {clientCertificateRef: {name: tls, namespace: theirs}}}}
- object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    spec:
      parentRefs: [{name: shared, namespace: theirs}]
      rules: [{backendRefs: [{name: web}, {name: web, namespace: ours}]}]
- refused: spec.tls.clientCertificateRef
  object:
    apiVersion: gateway.networking.x-k8s.io/v1alpha1
    kind: XBackend
    spec: {tls: {mode: ClientAndServer, clientCertificateRef: {name: tls, namespace: theirs}}}
