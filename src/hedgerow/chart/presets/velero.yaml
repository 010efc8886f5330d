# Velero, read at vmware-tanzu/velero@d30d389b. A server acts only on the objects in its own namespace, and on the whole cluster.
groups: [velero.io]
exemptNamespaces: [kube-system, velero, openshift-adp]  # the admins' own server; a refusal there would stop the backups
policy:
  resources: [backups.velero.io, restores.velero.io]
  namespaces: ["spec.includedNamespaces[*]", "spec[includedNamespaces=]", "spec.namespaceMapping[*]"]
parts:
  schedules:
    resources: [schedules.velero.io]
    namespaces: ["spec.template.includedNamespaces[*]", "spec.template[includedNamespaces=]"]
dismissed:
  "*.excludedNamespaces": &narrows Narrows what the included namespaces give.
  "*NamespaceScopedResources": *narrows
  "*.hooks.resources*.includedNamespaces": *narrows
  "podvolume*": &own Velero writes it, as a step of a Backup or Restore.
  "data*loads*": *own
  "backuprepositories:spec.volumeNamespace": *own
