{{- if .Values.sharing.enabled }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-sharing") }}
rules:
{{ include "hedgerow.kindRules" (list "exports" "imports" "clusterimports") }}
{{- include "hedgerow.copyRules" (list . (include "hedgerow.standIns" . | fromJson | keys | sortAlpha | concat .Values.sharing.resources | uniq)) }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-sharing") }}
---
{{ include "hedgerow.aggregatedRole" (list . "sharing" "view" (list "exports" "imports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "sharing" "edit" (list "imports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "sharing" "admin" (list "exports")) }}
{{- end }}
