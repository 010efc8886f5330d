{{- if .Values.tree.enabled }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-tree") }}
rules:
{{ include "hedgerow.kindRules" (list "subnamespaces" "handovers") }}
{{- include "hedgerow.copyRules" (list . (include "hedgerow.treeResources" . | fromJsonArray)) }}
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
---
# Like a SelfSubjectRulesReview, it tells callers only of themselves, and is never stored.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-namespace-reviews") }}
rules:
- {apiGroups: [hedgerow.dev], resources: [namespacereviews], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ include "hedgerow.metadata" (list . "hedgerow-namespace-reviews") }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: hedgerow-namespace-reviews}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
{{- end }}
