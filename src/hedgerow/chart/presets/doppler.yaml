# Doppler, read at DopplerHQ/kubernetes-operator@bdec485f. It follows these only for an object in its own namespace.
groups: [secrets.doppler.com]
exemptNamespaces: [kube-system, doppler-operator-system]  # admins write DopplerSecrets for the whole cluster there
policy:
  resources: [dopplersecrets.secrets.doppler.com]
  references:
  - {path: spec.tokenSecret, resource: secrets}
  - {path: spec.managedSecret, resource: secrets, writes: true}
