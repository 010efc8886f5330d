{{- if .Values.trust.enabled }}
{{- if not .Values.confinedNamespaces }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-trust") }}
rules:
{{ include "hedgerow.kindRules" (list "namespacedbundles" "globalbundles") }}
{{ include "hedgerow.trustRules" . }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-trust") }}
---
{{- end }}
{{ include "hedgerow.aggregatedRole" (list . "trust" "view" (list "namespacedbundles")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "trust" "edit" (list "namespacedbundles")) }}
{{- end }}
