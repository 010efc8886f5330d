- refused: metadata.annotations["k8s.v1.cni.cncf.io/networks"]
  object:
    apiVersion: v1
    kind: Pod
    metadata: {annotations: {k8s.v1.cni.cncf.io/networks: "storage, theirs/vlan@eth1"}}
- object:
    apiVersion: v1
    kind: Pod
    metadata: {annotations: {k8s.v1.cni.cncf.io/networks: '[{"name": "vlan", "namespace": "ours", "ips": ["192.0.2.10/24"]}]'}}
- refused: spec.template.metadata.annotations["k8s.v1.cni.cncf.io/networks"]
  object:
    apiVersion: apps/v1
    kind: Deployment
    spec: {template: {metadata: {annotations: {k8s.v1.cni.cncf.io/networks: '[{"name": "vlan", "namespace": "theirs"}]'}}}}
