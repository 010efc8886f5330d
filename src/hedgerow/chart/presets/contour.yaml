# Contour: projectcontour/contour at 31c4bb38.
groups: [projectcontour.io]
severity: medium
policy:
  resources: [httpproxies.projectcontour.io]
  references:
  - {path: "spec.includes[*]"}  # the included proxy is not asked
  - {path: spec.tcpproxy.include}
  - {path: spec.tcpproxy.includes}
  - {path: spec.virtualhost.authorization.extensionRef, resource: extensionservices.projectcontour.io}
delegated:
- resources: [httpproxies.projectcontour.io, extensionservices.projectcontour.io]  # by a TLSCertificateDelegation
  references:
  - {path: spec.virtualhost.tls.secretName, resource: secrets}
  - {path: spec.virtualhost.tls.clientValidation.crlSecret, resource: secrets}
  - {path: spec..caSecret, resource: secrets}
dismissed:
  "tlscertificatedelegations:*": Says who may refer to Secrets here, and reaches nothing.
  "contourconfigurations:*": Read only by a Contour that runs in the same namespace, with its own account.
  "contourdeployments:*": Counts only once a GatewayClass names it.
