{{- if not .Values.confinedNamespaces }}
# Kinds of a disabled feature match too, so none is stored unchecked.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.metadata" (list . "hedgerow") }}
webhooks:
- name: authors.hedgerow.dev
  {{- include "hedgerow.webhook" (list . "/validate") | nindent 2 }}
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: ["*"]
{{- $amended := list }}
{{- if .Values.tree.enabled }}{{ $amended = append $amended "subnamespaces" }}{{ end }}
{{- if .Values.install.enabled }}{{ $amended = concat $amended (list "scopedinstalls" "approvals") }}{{ end }}
{{- if $amended }}
---
# Writes down what only admission knows: who the author is, and what they may do.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
{{ include "hedgerow.metadata" (list . "hedgerow") }}
webhooks:
- name: stamps.hedgerow.dev
  {{- include "hedgerow.webhook" (list . "/amend") | nindent 2 }}
  reinvocationPolicy: IfNeeded
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: {{ toJson $amended }}
{{- end }}
{{- end }}
