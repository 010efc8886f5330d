{{- /* Nothing here is cluster-scoped, and no Role reaches out of its namespace. */}}
{{- if .Values.confinedNamespaces }}
{{- range $feature := include "hedgerow.clusterWideSwitches" . | fromJsonArray }}
{{- if (index $.Values $feature).enabled }}
{{- fail (printf "confinedNamespaces: a confined operator serves only trust and install. Set %s.enabled=false." $feature) }}
{{- end }}
{{- end }}
{{- if not (or .Values.trust.enabled .Values.install.enabled) }}
{{- fail "confinedNamespaces: a confined operator serves only trust and install. Enable at least one." }}
{{- end }}
{{- if or .Values.metrics.serviceMonitor .Values.hostNetwork .Values.webhook.clientCA }}
{{- fail "confinedNamespaces: a confined operator has no Service and no certificate. Unset metrics.serviceMonitor, hostNetwork and webhook.clientCA." }}
{{- end }}
{{- if .Values.watchNamespaces }}
{{- fail "Give confinedNamespaces or watchNamespaces, not both." }}
{{- end }}
{{- end }}
{{- range $namespace := uniq .Values.confinedNamespaces }}
{{- $here := dict "Values" $.Values "Chart" $.Chart "Release" (dict "Namespace" $namespace "Service" $.Release.Service) }}
---
{{ include "hedgerow.operator" $here }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "hedgerow.localMetadata" (list $here "hedgerow") }}
rules:
{{ include "hedgerow.leaseRules" . }}
- apiGroups: [""]
  resources: [events]
  verbs: [create]
{{- if $.Values.trust.enabled }}
{{ include "hedgerow.objectRules" (list "namespacedbundles") }}
- {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
{{- include "hedgerow.copyRules" (list $ (include "hedgerow.trustResources" $ | fromJsonArray)) }}
{{- end }}
{{- if $.Values.install.enabled }}
{{ include "hedgerow.objectRules" (list "scopedinstalls" "approvals") }}
- apiGroups: [hedgerow.dev]
  resources: [scopedinstalls]
  verbs: [patch]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings]
  verbs: [list, watch]
- apiGroups: [""]
  resources: [serviceaccounts, configmaps]
  verbs: [list, watch]
{{- end }}
---
{{ include "hedgerow.roleBinding" $here }}
{{- end }}
