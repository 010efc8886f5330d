# Operator Lifecycle Manager v0: operator-framework/operator-lifecycle-manager at 992bb097.
groups: [operators.coreos.com]
clusterScoped: [olmconfigs.operators.coreos.com, operators.operators.coreos.com]
policy:
  resources: [operatorgroups.operators.coreos.com]
  namespaces:  # its operators get their Roles in each; with neither list nor selector, in all
  - "spec.targetNamespaces[*]"
  - "spec[targetNamespaces=].selector"
  - "spec[targetNamespaces=][selector=]"
dismissed:
  "*:spec.sourceNamespace": OLM resolves only from the object's own namespace and from its global one.
  "operatorgroups:spec.serviceAccountName": Only narrows what OLM would install with its own rights.
  "clusterserviceversions:*.serviceAccount*": Accounts of the object's own namespace.
  "operatorconditions:spec.serviceAccounts": Accounts of the object's own namespace, which may update it.
