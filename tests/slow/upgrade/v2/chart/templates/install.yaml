{{- if .Values.install.enabled }}
{{- if not .Values.confinedNamespaces }}
# No impersonate: each account opts in with a Role in its own namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-install") }}
rules:
{{ include "hedgerow.kindRules" (list "scopedinstalls" "approvals" "installpolicies") }}
- apiGroups: [""]
  resources: [serviceaccounts, configmaps]
  verbs: [list, watch]
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-install") }}
---
{{- end }}
{{ include "hedgerow.aggregatedRole" (list . "install" "view" (list "scopedinstalls" "approvals")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "install" "admin" (list "scopedinstalls")) }}
{{- end }}
