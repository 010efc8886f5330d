# Longhorn, read at longhorn/longhorn-manager@5ddaa369. It acts only on the objects in its own namespace.
groups: [longhorn.io]
exemptNamespaces: [kube-system, longhorn-system]  # only admins and Longhorn itself write there
clusterScoped: ["!*.longhorn.io"]
policy:
  resources: [backingimages.longhorn.io]
  references:
  - {path: spec, resource: secrets, namePath: secret, namespacePath: secretNamespace}
