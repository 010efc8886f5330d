- refused: spec.dataSource.postgresCluster
  object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    spec: {dataSource: {postgresCluster: {clusterName: db, clusterNamespace: theirs, repoName: repo1}}}
- object:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    spec: {dataSource: {postgresCluster: {clusterName: db, repoName: repo1}}}
