- refused: spec.instanceRef
  object:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    spec: {instanceRef: {name: db, namespace: theirs}}
- refused: spec.targetServiceAccounts[0]
  object:
    apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeFirewall
    spec: {targetServiceAccounts: [{name: web, namespace: theirs}]}
- object:
    apiVersion: iam.cnrm.cloud.google.com/v1beta1
    kind: IAMPolicyMember
    spec: {resourceRef: {kind: Project, external: projects/shop}, memberFrom: {serviceAccountRef: {name: web}}}
- object:
    apiVersion: gkebackup.cnrm.cloud.google.com/v1alpha1
    kind: GKEBackupBackupPlan
    spec: {backupConfig: {selectedApplications: {namespacedNames: [{name: web, namespace: theirs}]}}}
