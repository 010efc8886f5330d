# Metal3, read at metal3-io/baremetal-operator@02aa5059 and cluster-api-provider-metal3@2f6d76b8.
# New releases refuse most of these themselves.
groups: [metal3.io]
parts:
  hosts:
    resources: [baremetalhosts.metal3.io, hostclaims.metal3.io, bmceventsubscriptions.metal3.io, baremetalswitches.metal3.io]
    references:
    - {path: spec.*Data, resource: secrets}
    - {path: spec.httpHeadersRef, resource: secrets}
    - {path: spec.credentials, resource: secrets}
  machines:
    resources:
    - metal3machines.infrastructure.cluster.x-k8s.io
    - metal3machinetemplates.infrastructure.cluster.x-k8s.io
    - metal3dataclaims.infrastructure.cluster.x-k8s.io
    - metal3datas.infrastructure.cluster.x-k8s.io
    references:
    - {path: spec..*Data, resource: secrets}
    - {path: spec..dataTemplate, resource: &templates metal3datatemplates.infrastructure.cluster.x-k8s.io}
    - {path: spec.template, resource: *templates}
    - {path: spec.claim, resource: metal3dataclaims.infrastructure.cluster.x-k8s.io}
    - {path: 'metadata.annotations["metal3.io/BareMetalHost"]', resource: baremetalhosts.metal3.io, writes: true}
dismissed:
  "*spec.consumerRef.namespace": Records who uses the host.
  "*:*.hostNetworkAttachment.namespace": The operator's webhook refuses another.
  "hostclaims:spec.hostSelector.inNamespace": Counts only if a HostDeployPolicy there admits the claim.
  "hostdeploypolicies:spec.hostClaimNamespaces": Says who may claim hosts here, and reaches nothing.
