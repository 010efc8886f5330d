# Istio: istio/istio at 86c9f01f. `api/uses.py` has the hosts that its objects claim.
groups: [networking.istio.io, security.istio.io, telemetry.istio.io, extensions.istio.io]
severity: medium
policy:
  resources: &routes [virtualservices.networking.istio.io]
  references:
  # A Gateway admits every namespace unless each of its hosts has a prefix, so its silence is no consent.
  - {path: "spec.gateways[*]", resource: &gateways gateways.networking.istio.io, writes: true}
  - {path: "spec.gateways[*]", resource: *gateways, writes: true, format: Dot}
  - {path: "spec[*][*].match[*].gateways[*]", resource: *gateways, writes: true}
  - {path: "spec[*][*].match[*].gateways[*]", resource: *gateways, writes: true, format: Dot}
  - {path: "spec[*][*].route[*].destination.host", resource: services, format: DNS}
  - {path: "spec.http[*].mirrors[*].destination.host", resource: services, format: DNS}
  - {path: "spec.http[*].mirror.host", resource: services, format: DNS}
delegated:
- resources: *routes
  references: [{path: "spec.http[*].delegate"}]
openToAll:
  virtualservices.networking.istio.io: ["spec[exportTo=]", "spec.exportTo[=*]"]
dismissed:
  "virtualservices:*.sourceNamespace": Chooses the callers to which a route applies.
  "authorizationpolicies:*.source.*": Says who may call Pods here, and reaches nothing.
  "*:spec.targetRef*.namespace": Istio attaches a policy only within its namespace.
  "*.serviceAccount": The identity that an endpoint has in the object's own namespace.
