# Infisical, read at Infisical/kubernetes-operator@8a8a6c7b.
groups: [secrets.infisical.com]
parts:  # the operator makes a token for the account, so that takes more than the right to read it: its whole namespace
  v1alpha1:
    resources:
    - infisicalsecrets.secrets.infisical.com
    - infisicalpushsecrets.secrets.infisical.com
    - infisicaldynamicsecrets.secrets.infisical.com
    references:
    - {path: spec.push.secret, <<: &secret {resource: secrets, namePath: secretName, namespacePath: secretNamespace}}
    - {path: "spec.authentication[*].credentialsRef", <<: *secret}
    - {path: "spec.authentication[*].*SecretReference", <<: *secret}
    - {path: spec.tokenSecretReference, <<: *secret}
    - {path: spec.tls.caRef, <<: *secret}
    - {path: spec.managedSecretReference, <<: *secret, writes: true}
    - {path: "spec.managedKubeSecretReferences[*]", <<: *secret, writes: true}
    - path: spec.managedKubeConfigMapReferences[*]
      resource: configmaps
      namePath: configMapName
      namespacePath: configMapNamespace
      writes: true
    namespaces: [spec.authentication.kubernetesAuth.serviceAccountRef.namespace]
    forbidden: [spec.authentication.gcpIamAuth.serviceAccountKeyFilePath]
  v1beta1:
    resources:
    - infisicalauths.secrets.infisical.com
    - infisicalconnections.secrets.infisical.com
    - infisicalstaticsecrets.secrets.infisical.com
    references:
    - {path: spec.infisicalAuthRef, resource: infisicalauths.secrets.infisical.com}
    - {path: spec.infisicalConnectionRef, resource: infisicalconnections.secrets.infisical.com}
    - {path: "spec[*].identityIdRef", resource: secrets}
    - {path: spec.universal.*Ref, resource: secrets}
    - {path: spec.ldap.usernameRef, resource: secrets}
    - {path: spec.ldap.passwordRef, resource: secrets}
    - {path: spec.tls.caCertificate, resource: secrets}
    - {path: "spec.targets[kind=Secret]", resource: secrets, writes: true}
    - {path: "spec.targets[kind=ConfigMap]", resource: configmaps, writes: true}
    namespaces: [spec.kubernetes.serviceAccountRef.namespace]
    forbidden: [spec.gcpIam.serviceAccountKeyFilePath]
dismissed:
  "*.autoCreateServiceAccountToken": &token Says how the token of the account is got, whose namespace is checked.
  "*.serviceAccountTokenAudiences": *token
