# Config Connector, read at GoogleCloudPlatform/k8s-config-connector@cdb85ecf.
# A reference yields the target's ID in the cloud. What may be done there is for Google's IAM to say, as with `external`.
groups: ["*.cnrm.cloud.google.com"]
severity: medium
clusterScoped:
- configconnectors.core.cnrm.cloud.google.com
- controllerreconcilers.customize.core.cnrm.cloud.google.com
- controllerresources.customize.core.cnrm.cloud.google.com
- mutatingwebhookconfigurationcustomizations.customize.core.cnrm.cloud.google.com
- validatingwebhookconfigurationcustomizations.customize.core.cnrm.cloud.google.com
policy:
  resources: ["*.cnrm.cloud.google.com"]
  references:  # with namespacePath, a plain text such as projects/ID is no reference
  - {path: spec..*Ref, <<: &any {resource: "*.cnrm.cloud.google.com", namespacePath: namespace}}
  - {path: "spec..*Refs[*]", <<: *any}
  # Deeper than .. goes.
  - {path: "spec.nodeConfig.containerdConfig.registryHosts[*].hosts[*].client[*][*].secretRef", <<: *any}
  - {path: "spec.deidentifyConfig.recordTransformations.fieldTransformations[*]..cryptoKeyRef", <<: *any}
  # References whose names do not say so.
  - {path: spec.keyProject, <<: *any}
  - {path: "spec[*].sqlInstance", <<: *any}
  - {path: "spec[*].accessLevels[*]", <<: *any}
  - {path: "spec.basic.conditions[*].requiredAccessLevels[*]", <<: *any}
  - {path: "spec.ipsecInternalAddresses[*]", <<: *any}
  - {path: "spec.*Certificates[*]", <<: *any}
  - {path: "spec.notificationChannels[*]", <<: *any}
  - {path: "spec.allUpdatesRule.monitoringNotificationChannels[*]", <<: *any}
  - {path: "spec.*ServiceAccounts[*]", <<: *any}
  - {path: "spec.relatedProjects[*]", <<: *any}
  - {path: "spec[*].*rojects[*]", <<: *any}
  - {path: "spec.targetResources[*]", <<: *any}
  - {path: "spec.target.resources[*]", <<: *any}
  - {path: "spec.*Layout[*][*].logsPanel.resourceNames[*]", <<: *any}
  - {path: "spec.*Layout[*][*].widget.logsPanel.resourceNames[*]", <<: *any}
  - {path: "spec.*Layout[*][*].widgets[*].logsPanel.resourceNames[*]", <<: *any}
  - {path: "spec.relatedNoteNames[*]", <<: *any}
  - {path: "spec.instances[*]", <<: *any}
  - {path: "spec.assignment.instances[*]", <<: *any}
  - {path: "spec.template.volumes[*].cloudSqlInstance.instances[*]", <<: *any}
  - {path: "spec.resourcePolicies[*]", <<: *any}
  - {path: "spec.disk[*].resourcePolicies[*]", <<: *any}
  - {path: "spec.defaultAdmissionRule.requireAttestationsBy[*]", <<: *any}
  - {path: "spec.*AdmissionRules[*].requireAttestationsBy[*]", <<: *any}
  - {path: "spec.*Lists[*]", <<: *any}
  - {path: "spec.*atIps[*]", <<: *any}
  - {path: "spec.natSubnets[*]", <<: *any}
  - {path: "spec.gateways[*]", <<: *any}
  - {path: "spec.meshes[*]", <<: *any}
  - {path: "spec.targetPools[*]", <<: *any}
  - {path: "spec.reservedPeeringRanges[*]", <<: *any}
  - {path: "spec.serviceDirectoryRegistrations[*]", <<: *any}
  - {path: "spec[*].uris[*]", <<: *any}
  - {path: "spec.budgetFilter.subaccounts[*]", <<: *any}
  - {path: "spec.gcpConfig.secretPaths[*]", <<: *any}
  - {path: "spec.*Rules[*].from[*][*].resources[*].tagValueIDSet.tagValues[*]", <<: *any}
  namespaces: [spec.managerNamespace]  # where a ConfigConnectorContext has its controller run
dismissed:
  "*:*[sS]erviceAccount*": Google's account.
  "*:*.kubernetes*amespace": &remote In a cluster that Google runs, and its IAM decides who may set it.
  "gke*:*amespace*": *remote
  "eventarctriggers:spec.destination.gke.namespace": *remote
  "cloudidentity*:spec.*Key.namespace": &cloud A name or setting in Google's cloud.
  "containerclusters:*.identityNamespace": *cloud
  "dlp*:*.namespacedValue": *cloud
  "dlp*:*.namespaceId": *cloud
  "dnsmanagedzones:spec.serviceDirectoryConfig.*": *cloud
  "grafeasnotes:*.publisherNamespace": *cloud
  "hypercomputeclusterclusters:spec.storageResources*": *cloud
