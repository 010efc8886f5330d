# External Secrets, read at external-secrets/external-secrets@cc5bfbc2. A cluster store's `conditions` are its own consent.
# `api/uses.py` has the fields that name a cluster resource.
groups: [external-secrets.io, generators.external-secrets.io]
clusterResources: [clustergenerators.generators.external-secrets.io]
policy:
  resources:
  - secretstores.external-secrets.io
  - vaultdynamicsecrets.generators.external-secrets.io
  - webhooks.generators.external-secrets.io
  - beyondtrustworkloadcredentialsdynamicsecrets.generators.external-secrets.io
  references:
  - {path: "spec..caProvider[type=ConfigMap]", resource: configmaps}
  forbidden:  # the controller would send its own token, or a file of its own, to the server that the object names
  - "spec.provider.vault.auth.kubernetes[serviceAccountRef=][secretRef=]"
  - "spec.provider.auth.kubernetes[serviceAccountRef=][secretRef=]"
  - spec.provider.infisical.auth.kubernetesAuthCredentials
  - spec.provider.infisical.auth.gcpIamAuthCredentials.serviceAccountKeyFilePath
openToAll:
  clustersecretstores.external-secrets.io:
  - "spec[conditions=]"
  - "spec.conditions[*].namespaceSelector[matchLabels=][matchExpressions=]"
  - "spec.conditions[*].namespaceRegexes[=.*]"
dismissed:
  "secretstores:spec.conditions*": Only a cluster store has conditions that count.
  "secretstores:spec.provider.vault.namespace": Vault's namespace.
  "*:spec.provider.openBao.namespace": OpenBao's namespace.
  "vaultdynamicsecrets:spec.provider.namespace": Vault's namespace.
  "*.auth.namespace": Vault's or OpenBao's namespace.
  "secretstores:spec.provider.kubernetes.remoteNamespace": Read with the store's own credentials, so RBAC decides.
  "*:spec.provider.crd.whitelist.*": Narrows what the store's own credentials read.
  "*[aA]uth*.namespace": &local Only a cluster store's credentials may be in another namespace.
  "*Ref.namespace": *local
  "mfas:spec.secret.namespace": *local
  "*.serviceAccountRef": &account An account of the object's own namespace.
  "*.auth.serviceAccount": *account
  "*.kubernetesServiceAccountToken": *account
  "*.serviceAccount*SecretRef": A Secret of the store's own namespace.
  "*.serviceAccountTokenPath": Is in a field that is forbidden.
  "*.gcpServiceAccountEmail": Google's account.
  "grafanas:spec.serviceAccount": Grafana's account.
