- refused: spec.vaultConnectionRef
  object:
    apiVersion: secrets.hashicorp.com/v1beta1
    kind: VaultAuth
    spec: {vaultConnectionRef: theirs/vault}
- refused: spec.destination.transformation.transformationRefs[0]
  object:
    apiVersion: secrets.hashicorp.com/v1beta1
    kind: VaultStaticSecret
    spec: {destination: {transformation: {transformationRefs: [{name: urls, namespace: theirs}]}}}
- object:
    apiVersion: secrets.hashicorp.com/v1beta1
    kind: VaultAuth
    spec: {vaultConnectionRef: vault, namespace: finance, kubernetes: {role: app, serviceAccount: default}}
- object:
    apiVersion: secrets.hashicorp.com/v1beta1
    kind: VaultStaticSecret
    spec: {vaultAuthRef: theirs/shared, namespace: finance, path: apps/web, destination: {name: web, create: true}}
