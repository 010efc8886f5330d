# cert-manager, read at cert-manager/cert-manager@2d0d7f7f. `api/uses.py` has the other fields that name a ClusterIssuer.
groups: [cert-manager.io, acme.cert-manager.io]
clusterResources: [clusterissuers.cert-manager.io]
writtenByOperator: {"": orders.acme.cert-manager.io}  # to renew a Certificate that is stored
policy:  # whoever may write one of these gets that issuer's credentials used, with no Certificate
  resources: [orders.acme.cert-manager.io, challenges.acme.cert-manager.io]
  references:
  - {path: spec.issuerRef, kindPath: kind, group: cert-manager.io}
dismissed:
  "issuers:spec.vault.namespace": Vault's namespace.
  "*.serviceAccountRef": An account of the issuer's own namespace.
  "*.serviceAccountSecretRef": A Secret of the issuer's own namespace.
  "*.podTemplate.spec.serviceAccountName": Runs the solver's Pod beside the Challenge.
  "*.gatewayHTTPRoute.parentRefs*.namespace": Goes into an HTTPRoute, which that Gateway admits or not.
