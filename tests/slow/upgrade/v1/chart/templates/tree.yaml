{{- if .Values.tree.enabled }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-tree") }}
rules:
{{ include "hedgerow.kindRules" (list "subnamespaces" "handovers") }}
{{- include "hedgerow.copyRules" (list . .Values.tree.inherit) }}
{{- if not .Values.observeOnly }}
# The hedgerow-operator-* policies confine all of these.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [create, patch, delete]
- apiGroups: [hedgerow.dev]
  resources: [subnamespaces]
  verbs: [patch]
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
{{- end }}
