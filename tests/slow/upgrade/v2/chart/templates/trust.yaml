{{- if .Values.trust.enabled }}
{{- if not .Values.confinedNamespaces }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-trust") }}
rules:
{{ include "hedgerow.kindRules" (list "namespacedbundles" "globalbundles") }}
{{ include "hedgerow.trustRules" . }}
{{- $clusterTrustBundles := .Values.trust.clusterTrustBundles | default dict }}
{{- if $clusterTrustBundles.targets }}
{{- include "hedgerow.copyRules" (list . (list "clustertrustbundles.certificates.k8s.io")) }}
{{- if and $clusterTrustBundles.signerNames (not .Values.observeOnly) }}
- apiGroups: [certificates.k8s.io]
  resources: [signers]
  resourceNames: {{ toJson $clusterTrustBundles.signerNames }}
  verbs: [attest]
{{- end }}
{{- else if $clusterTrustBundles.sources }}
- apiGroups: [certificates.k8s.io]
  resources: [clustertrustbundles]
  verbs: [get, list, watch]
{{- end }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-trust") }}
---
{{- end }}
{{ include "hedgerow.aggregatedRole" (list . "trust" "view" (list "namespacedbundles")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "trust" "edit" (list "namespacedbundles")) }}
{{- end }}
