# Cluster API's core, read at kubernetes-sigs/cluster-api@ae7ff047. Its providers' kinds are not covered.
groups: [cluster.x-k8s.io, addons.cluster.x-k8s.io, ipam.cluster.x-k8s.io]
severity: medium
clusterScoped:
- extensionconfigs.runtime.cluster.x-k8s.io
- "!clusters.cluster.x-k8s.io"
- "!clusterclasses.cluster.x-k8s.io"
- "!*.addons.cluster.x-k8s.io"
policy:
  resources: [clusters.cluster.x-k8s.io]
  references:  # the class's templates are copied here
  - {path: spec.topology.classRef, resource: &classes clusterclasses.cluster.x-k8s.io}
  - {path: spec.topology, resource: *classes, namePath: class, namespacePath: classNamespace}
dismissed:
  "*[rR]ef.namespace": &dropped Only v1beta1 has it, and the stored version drops it.
  "*.remediationTemplate.namespace": *dropped
  "machinedrainrules:*.namespaceSelector": In the workload cluster.
