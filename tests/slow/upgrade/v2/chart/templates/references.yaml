{{- if .Values.references.enabled }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-references") }}
rules:
{{ include "hedgerow.kindRules" (list "referencepolicies" "exports") }}
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get, list, watch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: [hedgerow-references]
  verbs: [list, watch, patch]
# So that a restart does not report a violation twice.
- apiGroups: [""]
  resources: [events]
  verbs: [get]
{{- $read := .Values.references.selectable }}
{{- range .Values.references.presets }}
{{- $preset := $.Files.Get (printf "presets/%s.yaml" .name) | fromYaml }}
{{- $read = concat $read $preset.policy.resources }}
{{- range $preset.parts }}{{ $read = concat $read .resources }}{{ end }}
{{- end }}
{{- if .Values.references.referenceGrants }}{{ $read = append $read "referencegrants.gateway.networking.k8s.io" }}{{ end }}
{{- range uniq $read }}
- {{ include "hedgerow.resource" . | indent 2 | trim }}
  verbs: [list, watch]
{{- end }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-references") }}
---
# Whoever writes a ReferencePolicy adds the right to list its resources here, with a labelled ClusterRole.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-referrers") }}
aggregationRule:
  clusterRoleSelectors:
  - matchLabels: {hedgerow.dev/aggregate-to-references: "true"}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-referrers") }}
---
{{ include "hedgerow.aggregatedRole" (list . "references" "view" (list "exports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "references" "admin" (list "exports")) }}
---
# The operator fills this in, with one webhook for each policy.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow-references") }}
{{- end }}
