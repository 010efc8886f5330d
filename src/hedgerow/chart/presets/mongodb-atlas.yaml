# MongoDB Atlas operator, read at mongodb/mongodb-atlas-kubernetes@3fb4fa5d.
groups: [atlas.mongodb.com, atlas.generated.mongodb.com]
clusterScoped: ["!clusters.atlas.generated.mongodb.com"]
policy:
  resources: ["*.atlas.mongodb.com"]
  references:
  # The operator changes that project, with the project's API key.
  - {path: spec.projectRef, resource: atlasprojects.atlas.mongodb.com, writes: true}
  - {path: "spec.teams[*].teamRef", resource: atlasteams.atlas.mongodb.com, writes: true}
  - {path: spec.backupRef, resource: atlasbackupschedules.atlas.mongodb.com}
  - {path: spec.policy, resource: atlasbackuppolicies.atlas.mongodb.com}
  - {path: spec.backupCompliancePolicyRef, resource: atlasbackupcompliancepolicies.atlas.mongodb.com}
  - {path: "spec.connectionRegistry[*]", resource: atlasstreamconnections.atlas.mongodb.com}
  - path: spec.deploymentSpec.searchIndexes[*].search.searchConfigurationRef
    resource: atlassearchindexconfigs.atlas.mongodb.com
  - {path: spec.connectionSecretRef, resource: secrets}
  - {path: spec.x509CertRef, resource: secrets}
  - {path: "spec.encryptionAtRest[*].secretRef", resource: secrets}
  - {path: "spec.integrations[*].*Ref", resource: secrets}
  - {path: "spec.alertConfigurations[*].notifications[*].*Ref", resource: secrets}
  - {path: spec.kafkaConfig.authentication.credentials, resource: secrets}
  - {path: spec.kafkaConfig.security.certificate, resource: secrets}
dismissed:
  "atlasdeployments:*.managedNamespaces": MongoDB's collections.
  "atlasorgsettings*:spec.maxServiceAccountSecretValidityInHours": About Atlas's accounts.
