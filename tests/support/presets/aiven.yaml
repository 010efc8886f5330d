- advisories: [CVE-2026-39961]
  refused: spec.connInfoSecretSource
  object:
    apiVersion: aiven.io/v1alpha1
    kind: ClickhouseUser
    spec: {connInfoSecretSource: {name: db, namespace: theirs, passwordKey: password}}
- object:
    apiVersion: aiven.io/v1alpha1
    kind: PostgreSQL
    spec: {authSecretRef: {name: aiven, key: token}, projectVPCRef: {name: main}}
