# KubeVirt's Containerized Data Importer, read at kubevirt/containerized-data-importer@c07cdb6f.
# It asks whether the writer, or a DataImportCron's account, may clone from the source's namespace.
groups: [cdi.kubevirt.io]
clusterScoped: [cdis.cdi.kubevirt.io, cdiconfigs.cdi.kubevirt.io, objecttransfers.cdi.kubevirt.io, storageprofiles.cdi.kubevirt.io]
delegated:
- resources: [datavolumes.cdi.kubevirt.io, dataimportcrons.cdi.kubevirt.io, datasources.cdi.kubevirt.io]
  references:
  - {path: spec..source.pvc, resource: persistentvolumeclaims}
  - {path: spec..source.snapshot, resource: volumesnapshots.snapshot.storage.k8s.io}
  - {path: spec..sourceRef, resource: datasources.cdi.kubevirt.io}
dismissed:
  "datasources:spec.source.dataSource.namespace": The operator refuses another.
  "*:spec.serviceAccountName": The account of its own namespace whose RBAC the operator asks about.
