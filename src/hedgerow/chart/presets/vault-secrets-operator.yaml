# Vault Secrets Operator, read at hashicorp/vault-secrets-operator@9b840a5a.
groups: [secrets.hashicorp.com]
severity: medium
parts:  # a connection and a transformation have no allowedNamespaces
  connections:
    resources: [vaultauths.secrets.hashicorp.com, vaultauthglobals.secrets.hashicorp.com]
    references:
    - {path: spec.vaultConnectionRef, resource: vaultconnections.secrets.hashicorp.com}
  transformations:
    resources: &secrets
    - vaultstaticsecrets.secrets.hashicorp.com
    - vaultdynamicsecrets.secrets.hashicorp.com
    - vaultpkisecrets.secrets.hashicorp.com
    - hcpvaultsecretsapps.secrets.hashicorp.com
    - csisecrets.secrets.hashicorp.com
    references:
    - {path: "spec..transformationRefs[*]", resource: secrettransformations.secrets.hashicorp.com}
delegated:
- resources: *secrets
  references:
  - {path: spec.vaultAuthRef, resource: vaultauths.secrets.hashicorp.com}
  - {path: spec.hcpAuthRef, resource: hcpauths.secrets.hashicorp.com}
- resources: [vaultauths.secrets.hashicorp.com]
  references: [{path: spec.vaultAuthGlobalRef, resource: vaultauthglobals.secrets.hashicorp.com}]
openToAll:
  vaultauths.secrets.hashicorp.com: &open ["spec.allowedNamespaces[=*]"]
  vaultauthglobals.secrets.hashicorp.com: *open
  hcpauths.secrets.hashicorp.com: *open
dismissed:
  "*spec.allowedNamespaces": &who Says who may use this object, and reaches nothing.
  "csisecrets:spec.accessControl.*": *who
  "*spec.namespace": &vault Vault's namespace.
  "vaultauthglobals:spec.*.namespace": *vault
  "vaultauthglobals:spec.defaultVaultNamespace": *vault
  "csisecrets:spec.vaultAuthRef.trustNamespace": A switch for where the credentials of an admitted VaultAuth are looked up.
  "vaultauth*[sS]erviceAccount": An account of the namespace that asks for the secret.
