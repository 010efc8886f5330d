{{- if .Values.trust.enabled }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-trust") }}
rules:
{{ include "hedgerow.kindRules" (list "namespacedbundles" "globalbundles") }}
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch]
{{- include "hedgerow.copyRules" (list . (.Values.trust.secretTargets | ternary (list "configmaps" "secrets") (list "configmaps"))) }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-trust") }}
---
{{ include "hedgerow.aggregatedRole" (list . "trust" "view" (list "namespacedbundles")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "trust" "edit" (list "namespacedbundles")) }}
{{- end }}
