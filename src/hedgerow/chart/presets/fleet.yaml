# Rancher Fleet, read at rancher/fleet@3b2c622c.
groups: [fleet.cattle.io]
exemptNamespaces: [kube-system, fleet-local, fleet-default]  # the admins' workspaces, in which Rancher writes Bundles too
clusterScoped: [contents.fleet.cattle.io, "!*.fleet.cattle.io"]
policy:
  resources: [bundles.fleet.cattle.io, helmops.fleet.cattle.io]
  references:  # in the cluster that is deployed to, where older agents read them as themselves
  - {path: "spec.helm.valuesFrom[*].secretKeyRef", resource: secrets}
  - {path: "spec.helm.valuesFrom[*].configMapKeyRef", resource: configmaps}
  - {path: "spec.targets[*].helm.valuesFrom[*].secretKeyRef", resource: secrets}
  - {path: "spec.targets[*].helm.valuesFrom[*].configMapKeyRef", resource: configmaps}
parts:
  clusters:
    resources: [clusters.fleet.cattle.io, bundlenamespacemappings.fleet.cattle.io]
    references:
    - {path: spec, resource: secrets, namePath: kubeConfigSecret, namespacePath: kubeConfigSecretNamespace}
    namespaces: [namespaceSelector]  # Bundles go to the Clusters there
dismissed:
  "bundles:*": &downstream In the cluster that is deployed to. A GitRepoRestriction or Policy limits it.
  "helmops:*": *downstream
  "gitrepos:*": *downstream
  "clusters:spec.agentNamespace": In the cluster that is imported.
  "bundledeployments:*": Fleet writes it, from a Bundle.
  "gitreporestrictions:*": &limits Limits the objects beside it, and reaches nothing.
  "policies:*": *limits
