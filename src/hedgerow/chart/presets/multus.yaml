# Multus: k8snetworkplumbingwg/multus-cni at 95a09323. Its own guard is one switch for the whole cluster.
groups: [k8s.cni.cncf.io]
severity: medium
policy:
  resources: [pods]
  references:
  - {path: 'metadata.annotations["k8s.v1.cni.cncf.io/networks"]', resource: &networks network-attachment-definitions.k8s.cni.cncf.io}
  - {path: 'metadata.annotations["v1.multus-cni.io/default-network"]', resource: *networks}
