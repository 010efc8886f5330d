{{- if .Values.tree.enabled }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-tree") }}
rules:
{{ include "hedgerow.kindRules" (list "subnamespaces" "handovers") }}
{{- include "hedgerow.copyRules" (list . .Values.tree.inherit) }}
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations]
  resourceNames: [hedgerow]
  verbs: [list, watch, patch]
{{- if not .Values.observeOnly }}
# The hedgerow-operator-* policies confine all of these.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [create, patch, delete]
{{- if has "roles.rbac.authorization.k8s.io" .Values.tree.inherit }}
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles]
  verbs: [escalate]
{{- end }}
{{- if has "rolebindings.rbac.authorization.k8s.io" .Values.tree.inherit }}
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, clusterroles]
  verbs: [bind]
{{- end }}
{{- end }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-tree") }}
---
{{ include "hedgerow.aggregatedRole" (list . "tree" "view" (list "subnamespaces" "handovers")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "tree" "admin" (list "subnamespaces" "handovers")) }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
{{ include "hedgerow.metadata" (list . "hedgerow") }}
webhooks:
- name: names.hedgerow.dev
  {{- include "hedgerow.webhook" (list . "/amend") | nindent 2 }}
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: [subnamespaces]
{{- end }}
