{{- if .Values.references.enabled }}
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
# The operator fills this in, with one webhook for each policy.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow-references") }}
{{- end }}
