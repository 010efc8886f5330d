- refused: spec
  object:
    apiVersion: velero.io/v1
    kind: Backup
    spec: {ttl: 24h0m0s}
- refused: spec.namespaceMapping.ours
  object:
    apiVersion: velero.io/v1
    kind: Restore
    spec: {includedNamespaces: [ours], namespaceMapping: {ours: theirs}}
- refused: spec.template.includedNamespaces[1]
  object:
    apiVersion: velero.io/v1
    kind: Schedule
    spec: {template: {includedNamespaces: [ours, theirs]}}
- object:
    apiVersion: velero.io/v1
    kind: Backup
    spec: {includedNamespaces: [ours]}
