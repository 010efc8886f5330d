# KubeVirt: kubevirt/kubevirt at d923fdb8, and kubevirt/containerized-data-importer at c07cdb6f.
groups: [kubevirt.io, cdi.kubevirt.io]
severity: medium
clusterScoped: [cdis.cdi.kubevirt.io, cdiconfigs.cdi.kubevirt.io, objecttransfers.cdi.kubevirt.io, storageprofiles.cdi.kubevirt.io]
policy:
  resources:
  - virtualmachines.kubevirt.io
  - virtualmachineinstances.kubevirt.io
  - virtualmachineinstancereplicasets.kubevirt.io
  - virtualmachinepools.pool.kubevirt.io
  references:
  - {path: "spec..networks[*].multus.networkName", resource: network-attachment-definitions.k8s.cni.cncf.io}
delegated:
# Before a clone, CDI checks the RBAC of the writer, or of the machine's account, in the source's namespace.
- resources:
  - virtualmachines.kubevirt.io
  - virtualmachinepools.pool.kubevirt.io
  - datavolumes.cdi.kubevirt.io
  - datasources.cdi.kubevirt.io
  - dataimportcrons.cdi.kubevirt.io
  references:
  - {path: spec..source.pvc, resource: persistentvolumeclaims}
  - {path: spec..source.snapshot, resource: volumesnapshots.snapshot.storage.k8s.io}
  - {path: spec..sourceRef, resource: datasources.cdi.kubevirt.io}
dismissed:
  "datasources:spec.source.dataSource.namespace": CDI refuses any but the object's own.
  "*:spec*.serviceAccount*": An account of the object's own namespace, which any Pod there could use.
  "kubevirts:*": Configures KubeVirt itself, which reads it only in its own namespace.
