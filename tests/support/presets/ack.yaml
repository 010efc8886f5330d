- refused: spec.masterUserPassword
  object:
    apiVersion: rds.services.k8s.aws/v1alpha1
    kind: DBInstance
    spec: {masterUserPassword: {name: db, namespace: theirs, key: password}}
- refused: spec.vpcSecurityGroupRefs[0].from
  object:
    apiVersion: rds.services.k8s.aws/v1alpha1
    kind: DBInstance
    spec: {vpcSecurityGroupRefs: [{from: {name: db, namespace: theirs}}]}
- refused: spec.to
  object:
    apiVersion: services.k8s.aws/v1alpha1
    kind: FieldExport
    spec: {to: {kind: secret, name: db, namespace: theirs}}
- object:
    apiVersion: rds.services.k8s.aws/v1alpha1
    kind: DBInstance
    spec:
      masterUserPassword: {name: db, namespace: ours, key: password}
      tdeCredentialPassword: a/b
      dbSubnetGroupRef: {from: {name: private}}
- object:
    apiVersion: eks.services.k8s.aws/v1alpha1
    kind: FargateProfile
    spec: {clusterRef: {from: {name: main}}, selectors: [{namespace: theirs}]}
