# Zalando's Postgres operator, read at zalando/postgres-operator@a7aaad0a.
# The switch enable_cross_namespace_secret also makes a key of spec.users, NAMESPACE.NAME, cross. No path leads to a key.
groups: [acid.zalan.do]
policy:
  resources: [postgresqls.acid.zalan.do]
  namespaces: ["spec.preparedDatabases[*].secretNamespace"]  # the operator writes Secrets there
dismissed:
  "operatorconfigurations:*": The operator reads only the one that its Deployment names.
