- refused: spec.providerConfigRef
  object:
    apiVersion: s3.aws.m.upbound.io/v1beta1
    kind: Bucket
    spec: {providerConfigRef: {kind: ClusterProviderConfig, name: default}}
- refused: spec.forProvider.vpcSecurityGroupIdRefs[0]
  object:
    apiVersion: rds.aws.m.upbound.io/v1beta1
    kind: Cluster
    spec: {forProvider: {vpcSecurityGroupIdRefs: [{name: db, namespace: theirs}]}}
- refused: spec.credentials
  object:
    apiVersion: aws.m.upbound.io/v1beta1
    kind: ProviderConfig
    spec: {credentials: {source: IRSA}}
- refused: spec.forProvider.resourceGroupNameSelector.namespace
  object:
    apiVersion: storage.azure.m.upbound.io/v1beta1
    kind: Account
    spec: {forProvider: {resourceGroupNameSelector: {namespace: theirs}}}
- refused: spec.initProvider.networkRef
  object:
    apiVersion: compute.gcp.m.upbound.io/v1beta1
    kind: Subnetwork
    spec: {initProvider: {networkRef: {name: main, namespace: theirs}}}
- refused: spec.references[0].patchesFrom
  object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    spec: {references: [{patchesFrom: {apiVersion: v1, kind: Secret, name: db, namespace: theirs, fieldPath: data}}]}
- refused: spec.credentials
  object:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    spec: {credentials: {source: InjectedIdentity}}
- refused: spec.of
  object:
    apiVersion: protection.crossplane.io/v1beta1
    kind: Usage
    spec: {of: {apiVersion: v1, kind: ConfigMap, resourceRef: {name: settings, namespace: theirs}}}
- object:
    apiVersion: eks.aws.m.upbound.io/v1beta1
    kind: FargateProfile
    spec:
      providerConfigRef: {kind: ProviderConfig, name: team}
      forProvider:
        clusterNameRef: {name: main, namespace: ours}
        subnetIdSelector: {matchLabels: {tier: private}}
        selector: [{namespace: theirs}]
- object:
    apiVersion: aws.m.upbound.io/v1beta1
    kind: ProviderConfig
    spec: {credentials: {source: Secret, secretRef: {name: aws, namespace: ours, key: credentials}}}
