- refused: spec.issuerRef
  object:
    apiVersion: acme.cert-manager.io/v1
    kind: Order
    spec: {issuerRef: {kind: ClusterIssuer, name: letsencrypt}}
- object:
    apiVersion: acme.cert-manager.io/v1
    kind: Challenge
    spec: {issuerRef: {group: cert-manager.io, kind: Issuer, name: letsencrypt}}
- object:
    apiVersion: acme.cert-manager.io/v1
    kind: Order
    spec: {issuerRef: {name: letsencrypt}}
