- advisories: [CVE-2026-42875]
  refused: spec.provider.vault.caProvider
  object:
    apiVersion: external-secrets.io/v1
    kind: SecretStore
    spec: {provider: {vault: {caProvider: {type: ConfigMap, name: ca, namespace: theirs, key: ca.crt}}}}
- refused: spec.provider.vault.auth.kubernetes
  object:
    apiVersion: external-secrets.io/v1
    kind: SecretStore
    spec: {provider: {vault: {server: "https://vault.example", auth: {kubernetes: {role: app}}}}}
- object:
    apiVersion: external-secrets.io/v1
    kind: SecretStore
    spec:
      provider:
        vault:
          namespace: finance
          caProvider: {type: ConfigMap, name: ca, key: ca.crt}
          auth: {kubernetes: {role: app, serviceAccountRef: {name: app}}}
- object:
    apiVersion: external-secrets.io/v1
    kind: SecretStore
    spec:
      provider:
        kubernetes:
          remoteNamespace: theirs
          server: {caProvider: {type: ConfigMap, name: kube-root-ca.crt, key: ca.crt}}
          auth: {serviceAccount: {name: reader}}
