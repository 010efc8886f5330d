- refused: spec.mariaDbRef
  object:
    apiVersion: k8s.mariadb.com/v1alpha1
    kind: Grant
    spec: {mariaDbRef: {name: db, namespace: theirs}, privileges: [ALL PRIVILEGES]}
- refused: spec.mariaDbRef
  object:
    apiVersion: k8s.mariadb.com/v1alpha1
    kind: Connection
    spec: {mariaDbRef: {kind: ExternalMariaDB, name: db, namespace: theirs}}
- object:
    apiVersion: k8s.mariadb.com/v1alpha1
    kind: User
    spec: {mariaDbRef: {name: db, namespace: ours, waitForIt: true}}
