- refused: spec.push.secret
  object:
    apiVersion: secrets.infisical.com/v1alpha1
    kind: InfisicalPushSecret
    spec: {push: {secret: {secretName: db, secretNamespace: theirs}}}
- refused: spec.authentication.kubernetesAuth.serviceAccountRef.namespace
  object:
    apiVersion: secrets.infisical.com/v1alpha1
    kind: InfisicalSecret
    spec: {authentication: {kubernetesAuth: {serviceAccountRef: {name: deployer, namespace: theirs}}}}
- refused: spec.targets[0]
  object:
    apiVersion: secrets.infisical.com/v1beta1
    kind: InfisicalStaticSecret
    spec: {targets: [{kind: Secret, name: db, namespace: theirs}]}
- object:
    apiVersion: secrets.infisical.com/v1alpha1
    kind: InfisicalSecret
    spec:
      authentication:
        universalAuth: {credentialsRef: {secretName: login, secretNamespace: ours}}
        # The operator's own updates add the methods that are not used, with empty fields.
        gcpIamAuth: {identityId: "", serviceAccountKeyFilePath: ""}
        kubernetesAuth: {serviceAccountRef: {name: "", namespace: ""}}
      managedKubeSecretReferences: [{secretName: db, secretNamespace: ours}]
