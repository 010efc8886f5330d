# The Pulumi Kubernetes Operator's Stack, v1 and v1alpha1.
groups: [pulumi.com, auto.pulumi.com]
exemptNamespaces: []
copyFirst: true
policy:
  resources: [stacks.pulumi.com]
  references:
  - {path: "spec.envRefs[*].secret", resource: secrets}
  - {path: "spec.secretsRef[*].secret", resource: secrets}
  - {path: spec.gitAuth.accessToken.secret, resource: secrets}
  - {path: spec.gitAuth.sshAuth.sshPrivateKey.secret, resource: secrets}
  - {path: spec.gitAuth.sshAuth.password.secret, resource: secrets}
  - {path: spec.gitAuth.basicAuth.userName.secret, resource: secrets}
  - {path: spec.gitAuth.basicAuth.password.secret, resource: secrets}
  - {path: spec.gitAuth.githubApp.appID.secret, resource: secrets}
  - {path: spec.gitAuth.githubApp.installationID.secret, resource: secrets}
  - {path: spec.gitAuth.githubApp.privateKey.secret, resource: secrets}
  - {path: "spec.workspaceTemplate.spec.podTemplate.spec.volumes[*].ephemeral.volumeClaimTemplate.spec.dataSourceRef",
     kindPath: kind}
  namespaces: [spec.workspaceTemplate.metadata.namespace, spec.updateTemplate.metadata.namespace]
  serviceAccounts:
  - {path: spec.serviceAccountName, namespacePath: &workspace spec.workspaceTemplate.metadata.namespace}
  - {path: spec.workspaceTemplate.spec.serviceAccountName, namespacePath: *workspace}
  - {path: spec.workspaceTemplate.spec.podTemplate.spec.serviceAccountName, namespacePath: *workspace}
  - {path: spec.workspaceTemplate.spec.podTemplate.spec.serviceAccount, namespacePath: *workspace}
  # These read the operator's own environment and files.
  forbidden:
  - "spec.envRefs[*].env"
  - "spec.envRefs[*].filesystem"
  - "spec.secretsRef[*].env"
  - "spec.secretsRef[*].filesystem"
  - spec.gitAuth.accessToken.env
  - spec.gitAuth.accessToken.filesystem
  - spec.gitAuth.sshAuth.sshPrivateKey.env
  - spec.gitAuth.sshAuth.sshPrivateKey.filesystem
  - spec.gitAuth.sshAuth.password.env
  - spec.gitAuth.sshAuth.password.filesystem
  - spec.gitAuth.basicAuth.userName.env
  - spec.gitAuth.basicAuth.userName.filesystem
  - spec.gitAuth.basicAuth.password.env
  - spec.gitAuth.basicAuth.password.filesystem
  - spec.gitAuth.githubApp.appID.env
  - spec.gitAuth.githubApp.appID.filesystem
  - spec.gitAuth.githubApp.installationID.env
  - spec.gitAuth.githubApp.installationID.filesystem
  - spec.gitAuth.githubApp.privateKey.env
  - spec.gitAuth.githubApp.privateKey.filesystem
dismissed:
  # A Workspace is a Pod in its own namespace. The operator writes one for each Stack, and would fail the author check.
  "workspaces:spec.serviceAccountName": &pod As much as any author of a Pod in that namespace may name.
  "workspaces:spec.podTemplate.spec.serviceAccount*": *pod
