# External Secrets. A store's `conditions` are its own consent. `api/uses.py` has the fields that name a cluster resource.
groups: [external-secrets.io, generators.external-secrets.io]
clusterResources: [clustergenerators.generators.external-secrets.io]
openToAll:
  clustersecretstores.external-secrets.io:
  - "spec[conditions=]"
  - "spec.conditions[*].namespaceSelector[matchLabels=][matchExpressions=]"
  - "spec.conditions[*].namespaceRegexes[=.*]"
