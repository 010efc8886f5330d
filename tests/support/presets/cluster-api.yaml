- refused: spec.topology.classRef
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    spec: {topology: {classRef: {name: standard, namespace: theirs}}}
- refused: spec.topology
  object:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    spec: {topology: {class: standard, classNamespace: theirs}}
- object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    spec: {topology: {classRef: {name: standard}}}
