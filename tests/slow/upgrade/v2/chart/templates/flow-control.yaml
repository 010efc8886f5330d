{{- if and (ne (toString .Values.flowControl) "false") (not .Values.confinedNamespaces) }}
{{- $operator := dict "kind" "ServiceAccount" "serviceAccount" (dict "name" "hedgerow" "namespace" .Release.Namespace) | toJson }}
# Without this the operator would share the level workload-low with every tenant's ServiceAccounts.
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
{{ include "hedgerow.metadata" (list . "hedgerow") }}
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 40
    lendablePercent: 25
    limitResponse:
      type: Queue
      queuing: {queues: 64, handSize: 6, queueLengthLimit: 50}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
{{ include "hedgerow.metadata" (list . "hedgerow-lease") }}
spec:
  matchingPrecedence: 950
  priorityLevelConfiguration: {name: leader-election}
  distinguisherMethod: {type: ByUser}
  rules:
  - subjects: [{{ $operator }}]
    resourceRules:
    - apiGroups: [coordination.k8s.io]
      resources: [leases]
      verbs: [get, create, update, patch]
      namespaces: [{{ .Release.Namespace | quote }}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
{{ include "hedgerow.metadata" (list . "hedgerow") }}
spec:
  matchingPrecedence: 1000
  priorityLevelConfiguration: {name: hedgerow}
  distinguisherMethod: {type: ByNamespace}
  rules:
  - subjects: [{{ $operator }}]
    resourceRules:
    - {apiGroups: ["*"], resources: ["*"], verbs: ["*"], namespaces: ["*"], clusterScope: true}
    nonResourceRules:
    - {nonResourceURLs: ["*"], verbs: ["*"]}
{{- end }}
