# Crunchy Postgres, read at CrunchyData/postgres-operator@0fbac306.
groups: [postgres-operator.crunchydata.com]
policy:
  resources: [postgresclusters.postgres-operator.crunchydata.com]
  references:  # that cluster's data is restored here, and the credentials for its backups are copied
  - {path: spec.dataSource.postgresCluster, namePath: clusterName, namespacePath: clusterNamespace}
  - {path: spec.backups.pgbackrest.restore, namePath: clusterName, namespacePath: clusterNamespace}
dismissed:
  "*.serviceAccountToken": Projects the token of the Pod's own account.
