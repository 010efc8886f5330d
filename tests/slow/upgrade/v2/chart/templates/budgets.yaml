{{- if and .Values.tree.enabled .Values.tree.quotas }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-budgets") }}
rules:
{{ include "hedgerow.kindRules" (list "treequotas") }}
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: [hedgerow-budgets]
  verbs: [list, watch, patch]
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-budgets") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "hedgerow.localMetadata" (list . "hedgerow-budgets") }}
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [hedgerow-budgets]
  verbs: [patch, delete]  # OpenShift asks for delete of whoever gives an object an owner
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
{{ include "hedgerow.localMetadata" (list . "hedgerow-budgets") }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: hedgerow-budgets}
subjects:
- {kind: ServiceAccount, name: hedgerow, namespace: {{ .Release.Namespace | quote }}}
---
# No built-in role writes a TreeQuota.
{{ include "hedgerow.aggregatedRole" (list . "budgets" "view" (list "treequotas")) }}
{{- if not .Values.observeOnly }}
---
# It sees only what the API server's own quota admission writes to Hedgerow's ResourceQuotas, which is always growth.
# The quota controller's counts are facts, and pass.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow-budgets") }}
webhooks:
{{- range $name, $policy := dict "budgets" "Ignore" "strict-budgets" "Fail" }}
- name: {{ $name }}.hedgerow.dev
  admissionReviewVersions: [v1]
  sideEffects: NoneOnDryRun
  failurePolicy: {{ $policy }}
  timeoutSeconds: 3
  {{- include "hedgerow.clientConfig" (list $ "/budgets") | nindent 2 }}
  objectSelector:
    matchLabels: {hedgerow.dev/budget: "true", hedgerow.dev/managed: tree}
  matchConditions:
  - name: grows-{{ eq $policy "Fail" | ternary "where" "unless" }}-denied-when-unavailable
    expression: >-
      request.userInfo.username == 'system:apiserver' && {{ if eq $policy "Ignore" }}!{{ end -}}
      object.metadata.annotations[?'hedgerow.dev/deny-when-unavailable'].orValue('').split(',').exists(key,
        object.status.used[?key] != oldObject.status.used[?key])
  rules:
  - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [resourcequotas/status]}
{{- end }}
{{- end }}
{{- end }}
