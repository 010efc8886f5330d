# Kyverno: kyverno/kyverno at 111e07bb. The kinds of policies.kyverno.io say what they reach in CEL, which no path can read.
groups: [kyverno.io]
exemptNamespaces: [kube-system, kyverno]  # admins keep the whole cluster's exceptions there
clusterResources: [&entries globalcontextentries.kyverno.io]  # each holds what Kyverno read, in any namespace
clusterScoped:
- *entries
- deletingpolicies.policies.kyverno.io
- generatingpolicies.policies.kyverno.io
- imagevalidatingpolicies.policies.kyverno.io
- mutatingpolicies.policies.kyverno.io
- validatingpolicies.policies.kyverno.io
parts:
  policies:
    resources: [policies.kyverno.io, cleanuppolicies.kyverno.io]
    references:
    - {path: "spec..context[*].configMap", resource: configmaps}
    - {path: "spec..context[*].apiCall.urlPath", resource: objects, format: APIPath}
    - {path: "spec..context[*].globalReference", resource: *entries}
    - {path: "spec..imageRegistryCredentials.secrets[*]", resource: secrets}
    - {path: "spec.rules[*]..entries[*].keys.secret", resource: secrets}
    - {path: "spec.rules[*].validate.cel", kindPath: paramKind.kind, namePath: paramRef.name, namespacePath: paramRef.namespace}
  exceptions:  # one that names no namespace lifts a policy in all
    resources: [policyexceptions.kyverno.io]
    namespaces:
    - "spec.match[*][*].resources.namespaces[*]"
    - "spec.match[*][*].resources[namespaces=].namespaceSelector"
    - "spec.match[*][*].resources[namespaces=][namespaceSelector=]"
    - "spec.match[*][resources=]"
dismissed:
  "*.subjects*.namespace": Chooses the requests to which it applies.
  "*policies:*.resources.namespace*": Chooses among the objects of the policy's own namespace.
  "policies:*ailureActionOverrides*": Chooses among the objects of the policy's own namespace.
  "policies:*.ignoreFields*": Chooses among the objects of the policy's own namespace.
  "policies:*.generate.*namespace": Kyverno refuses any but the policy's own.
  "policies:*.mutate.targets*.namespace": Kyverno looks only in the policy's own.
  "policies:*.dryRun.namespace": A dry run stores nothing.
  "updaterequests:*": Kyverno's own queue, which it reads only in its own namespace.
  "generaterequests:*": Kyverno's own queue, in earlier releases.
  "*report*:*": Records what a result is about.
