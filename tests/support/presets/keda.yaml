- advisories: [CVE-2025-68476]
  refused: spec.hashiCorpVault.credential.serviceAccount
  object:
    apiVersion: keda.sh/v1alpha1
    kind: TriggerAuthentication
    spec: {hashiCorpVault: {authentication: kubernetes, credential: {serviceAccount: /certs/tls.key}}}
- refused: spec.hashiCorpVault
  object:
    apiVersion: keda.sh/v1alpha1
    kind: TriggerAuthentication
    spec: {hashiCorpVault: {authentication: kubernetes, role: app}}
- refused: spec.authenticationRef
  object:
    apiVersion: eventing.keda.sh/v1alpha1
    kind: CloudEventSource
    spec: {authenticationRef: {kind: ClusterTriggerAuthentication, name: azure}}
- object:
    apiVersion: keda.sh/v1alpha1
    kind: TriggerAuthentication
    spec:
      secretTargetRef: [{parameter: host, name: queue, key: host}]
      hashiCorpVault: {authentication: kubernetes, namespace: finance, credential: {serviceAccountName: app}}
