# KEDA, read at kedacore/keda@8b4f083c. `api/uses.py` has the triggers that name a ClusterTriggerAuthentication.
groups: [keda.sh, eventing.keda.sh]
clusterResources: [clustertriggerauthentications.keda.sh]
policy:
  resources: [triggerauthentications.keda.sh]
  forbidden:  # the operator would send a file of its own, by default its token, to the Vault that the object names
  - spec.hashiCorpVault.credential.serviceAccount
  - "spec.hashiCorpVault[authentication=kubernetes][credential=]"
parts:
  events:
    resources: [cloudeventsources.eventing.keda.sh]
    references:
    - {path: spec.authenticationRef, kindPath: kind, group: keda.sh}
dismissed:
  "triggerauthentications:spec.hashiCorpVault.namespace": Vault's namespace.
  "*:spec.hashiCorpVault.credential.serviceAccountName": &own An account of its own namespace.
  "*:spec.boundServiceAccountToken*": *own
  "scaledjobs:spec.jobTargetRef.template.*": The Job and its Pods are made beside the ScaledJob.
