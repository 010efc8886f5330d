- advisories: [CVE-2024-43803]
  refused: spec.userData
  object:
    apiVersion: metal3.io/v1alpha1
    kind: BareMetalHost
    spec: {userData: {name: db, namespace: theirs}}
- advisories: [CVE-2025-29781]
  refused: spec.httpHeadersRef
  object:
    apiVersion: metal3.io/v1alpha1
    kind: BMCEventSubscription
    spec: {httpHeadersRef: {name: db, namespace: theirs}}
- advisories: [GHSA-rf84-wr5g-m3rp]
  refused: spec.networkData
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3Machine
    spec: {networkData: {name: db, namespace: theirs}}
- advisories: [GHSA-rf84-wr5g-m3rp]
  refused: metadata.annotations["metal3.io/BareMetalHost"]
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3Machine
    metadata: {annotations: {metal3.io/BareMetalHost: theirs/node-0}}
- advisories: [GHSA-rf84-wr5g-m3rp]
  refused: spec.template
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3DataClaim
    spec: {template: {name: workers, namespace: theirs}}
- object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3Machine
    metadata: {annotations: {metal3.io/BareMetalHost: ours/node-0}}
    spec: {dataTemplate: {name: workers}, userData: {name: node-0, namespace: ours}}
