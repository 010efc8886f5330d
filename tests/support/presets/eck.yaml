- refused: spec.elasticsearchRef
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    spec: {elasticsearchRef: {name: logs, namespace: theirs}}
- refused: spec
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    spec: {resourceSelector: {matchLabels: {app: search}}}
- advisories: [CVE-2026-72640]
  refused: metadata.annotations["policy.k8s.elastic.co/secure-settings-secrets"]
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      annotations: {policy.k8s.elastic.co/secure-settings-secrets: '[{"namespace":"theirs","secretName":"db"}]'}
- object:
    apiVersion: v1
    kind: Secret
    metadata:
      annotations: {policy.k8s.elastic.co/secure-settings-secrets: '[{"namespace":"ours","secretName":"db"}]'}
- object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    spec: {elasticsearchRef: {name: logs}, monitoring: {metrics: {elasticsearchRefs: [{secretName: cloud}]}}}
- object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    spec: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ours}}}
