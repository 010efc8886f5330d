{{- if .Values.tree.enabled }}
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
