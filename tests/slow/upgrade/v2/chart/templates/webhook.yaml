{{- if not .Values.confinedNamespaces }}
# Kinds of a disabled feature match too, so none is stored unchecked.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow") }}
webhooks:
- name: authors.hedgerow.dev
  {{- include "hedgerow.webhook" (list . "/validate") | nindent 2 }}
  matchConditions:
  - name: is-authored
    expression: {{ include "hedgerow.isAuthored" . | toJson }}
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: ["*"]
{{- $amended := include "hedgerow.consents" . | fromJsonArray }}
{{- if $amended }}
---
# Records what only admission knows: who the author is, and what they may do.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow") }}
webhooks:
- name: stamps.hedgerow.dev
  {{- include "hedgerow.webhook" (list . "/amend") | nindent 2 }}
  matchConditions:
  - name: is-authored-or-replaced
    expression: >-
      {{ include "hedgerow.isAuthored" . }} ||
      (['hedgerow.dev/author', 'hedgerow.dev/author-groups', 'hedgerow.dev/may-approve'].exists(key,
        object.metadata.?annotations[?key] != oldObject.metadata.?annotations[?key]) ||
        'hedgerow.dev/inventory' in oldObject.metadata.?annotations.orValue({}) &&
        !('hedgerow.dev/inventory' in object.metadata.?annotations.orValue({})) ||
        has(dyn(object).spec.ttl) &&
        object.metadata.?annotations[?'hedgerow.dev/renewed'] != oldObject.metadata.?annotations[?'hedgerow.dev/renewed']) &&
      !(request.userInfo.username in {{ toJson .Values.restorers }})
  reinvocationPolicy: IfNeeded
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: {{ concat $amended (.Values.tree.enabled | ternary (list "namespacereviews") list) | toJson }}
{{- end }}
{{- end }}
