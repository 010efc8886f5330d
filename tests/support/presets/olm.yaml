- refused: spec.targetNamespaces[0]
  object:
    apiVersion: operators.coreos.com/v1
    kind: OperatorGroup
    spec: {targetNamespaces: [theirs]}
- refused: spec
  object:
    apiVersion: operators.coreos.com/v1
    kind: OperatorGroup
    spec: {upgradeStrategy: Default}
- object:
    apiVersion: operators.coreos.com/v1
    kind: OperatorGroup
    spec: {targetNamespaces: [ours], upgradeStrategy: Default}
- object:
    apiVersion: operators.coreos.com/v1alpha1
    kind: Subscription
    spec: {name: etcd, source: operatorhubio-catalog, sourceNamespace: olm}
