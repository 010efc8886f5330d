# MariaDB operator, read at mariadb-operator/mariadb-operator@8970edf8.
groups: [k8s.mariadb.com]
policy:
  resources:
  - users.k8s.mariadb.com
  - grants.k8s.mariadb.com
  - databases.k8s.mariadb.com
  - sqljobs.k8s.mariadb.com
  - backups.k8s.mariadb.com
  - physicalbackups.k8s.mariadb.com
  - restores.k8s.mariadb.com
  - maxscales.k8s.mariadb.com
  - mariadbs.k8s.mariadb.com
  references:  # the operator acts there as the database's administrator
  - {path: spec.mariaDbRef, resource: mariadbs.k8s.mariadb.com, kindPath: kind, group: k8s.mariadb.com, writes: true}
  - {path: spec.maxScaleRef, resource: maxscales.k8s.mariadb.com, writes: true}
  - {path: "spec.multiCluster.members[*].externalMariaDbRef", resource: externalmariadbs.k8s.mariadb.com, writes: true}
parts:
  connections:  # a Connection brings its own user and password
    resources: [connections.k8s.mariadb.com]
    references:
    - {path: spec.mariaDbRef, resource: mariadbs.k8s.mariadb.com, kindPath: kind, group: k8s.mariadb.com}
    - {path: spec.maxScaleRef, resource: maxscales.k8s.mariadb.com}
notInSchemas: [spec.multiCluster]
dismissed:
  "*spec.serviceAccountName": Runs Pods in the object's own namespace.
