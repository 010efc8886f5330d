# CloudNativePG, read at cloudnative-pg/cloudnative-pg@a95a534d. No field names another namespace.
groups: [postgresql.cnpg.io]
clusterScoped: ["!clusters.postgresql.cnpg.io"]
dismissed:
  "*spec.serviceAccount*": The account that runs its Pods, in its own namespace.
  "*.serviceAccountToken": Projects the token of the Pod's own account.
