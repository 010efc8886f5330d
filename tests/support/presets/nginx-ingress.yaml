- refused: spec.routes[0].policies[0]
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServer
    spec: {routes: [{path: /, policies: [{name: mtls, namespace: theirs}]}]}
- refused: spec.upstreams[0].service
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServer
    spec: {upstreams: [{name: db, service: theirs/db, port: 80}]}
- refused: spec.server-snippets
  object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServer
    spec: {server-snippets: "return 200;"}
- object:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServer
    spec:
      policies: [{name: limit}]
      upstreams: [{name: web, service: web, port: 80}]
      routes: [{path: /, action: {pass: web}}, {path: /blog, route: theirs/blog}]
- refused: metadata.annotations["nginx.org/policies"]
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {nginx.org/policies: "limit, theirs/mtls"}}
- object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {nginx.org/policies: "limit, ours/mtls"}}
