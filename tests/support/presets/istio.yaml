- advisories: [CVE-2026-47237]
  refused: spec.gateways[0]
  object:
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    spec: {gateways: [theirs/public]}
- refused: spec.http[0].match[0].gateways[0]
  object:
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    spec: {http: [{match: [{gateways: [public.theirs.svc.cluster.local]}]}]}
- refused: spec.tcp[0].route[0].destination.host
  object:
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    spec: {tcp: [{route: [{destination: {host: db.theirs.svc.cluster.local}}]}]}
- object:
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    spec:
      hosts: [web]
      gateways: [mesh, public, ./public, ours/public]
      http:
      - match: [{sourceNamespace: theirs}]
        route: [{destination: {host: web}}, {destination: {host: web.ours.svc.cluster.local}}, {destination: {host: api.example.com}}]
      - delegate: {name: api, namespace: theirs}
