{{- range include "hedgerow.reviews" . | fromJsonArray }}
{{- $name := printf "hedgerow-%s-reviews" (trimSuffix "reviews" .) }}
---
# Like a SelfSubjectRulesReview, it tells callers only of themselves, and is never stored.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list $ $name) }}
rules:
- {apiGroups: [hedgerow.dev], resources: [{{ . }}], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ include "hedgerow.metadata" (list $ $name) }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
{{- end }}
