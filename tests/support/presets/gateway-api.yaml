- advisories: [CVE-2026-53718, CVE-2026-65601, GHSA-m23h-6mwm-39m8]
  refused: spec.rules[0].backendRefs[0]
  object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    spec: {rules: [{backendRefs: [{name: db, namespace: theirs, port: 80}]}]}
- refused: spec.listeners[0].tls.certificateRefs[0]
  object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    spec: {listeners: [{tls: {certificateRefs: [{name: tls, namespace: theirs}]}}]}
- object:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    spec:
      parentRefs: [{name: shared, namespace: theirs}]
      rules: [{backendRefs: [{name: web}, {name: web, namespace: ours}]}]
