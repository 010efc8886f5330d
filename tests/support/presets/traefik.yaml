- advisories: [CVE-2026-41174]
  refused: spec.chain.middlewares[0]
  object:
    apiVersion: traefik.io/v1alpha1
    kind: Middleware
    spec: {chain: {middlewares: [{name: auth, namespace: theirs}]}}
- advisories: [CVE-2026-71325]
  refused: spec.routes[0].services[0].name
  object:
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    spec: {routes: [{services: [{kind: TraefikService, name: theirs-db@kubernetescrd}]}]}
- advisories: [CVE-2026-65602]
  refused: spec.routes[0].services[0].serversTransport
  object:
    apiVersion: traefik.io/v1alpha1
    kind: IngressRouteTCP
    spec: {routes: [{services: [{name: db, port: 5432, serversTransport: theirs-mtls@kubernetescrd}]}]}
- refused: spec.routes[0].services[0]
  object:
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    spec: {routes: [{services: [{name: db, namespace: theirs, port: 80}]}]}
- refused: spec.routes[0].services[0].name
  object:
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    spec: {routes: [{services: [{kind: TraefikService, name: api@internal}]}]}
- refused: spec.weighted.services[0]
  object:
    apiVersion: traefik.io/v1alpha1
    kind: TraefikService
    spec: {weighted: {services: [{kind: TraefikService, name: db, namespace: theirs}]}}
- object:
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    spec:
      routes:
      - middlewares: [{name: strip-prefix}, {name: auth, namespace: ours}, {name: secure-headers@file}]
        services: [{name: my-web-app, port: 80, serversTransport: skip-verify}, {kind: TraefikService, name: noop@internal}]
      tls: {options: {name: modern}, store: {name: default, namespace: theirs}}
- refused: metadata.annotations["traefik.ingress.kubernetes.io/router.middlewares"]
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {traefik.ingress.kubernetes.io/router.middlewares: "ours-strip@kubernetescrd,theirs-auth@kubernetescrd"}}
- object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {traefik.ingress.kubernetes.io/router.middlewares: "ours-strip@kubernetescrd,secure-headers@file"}}
- refused: metadata.annotations["traefik.ingress.kubernetes.io/service.serverstransport"]
  object:
    apiVersion: v1
    kind: Service
    metadata: {annotations: {traefik.ingress.kubernetes.io/service.serverstransport: theirs-mtls@kubernetescrd}}
