{{- if not .Values.confinedNamespaces }}
# Kinds of a disabled feature match too, so none is stored unchecked.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow") }}
webhooks:
- {{ include "hedgerow.webhook" (list . "Validating" "hedgerow" "authors" "Fail") | indent 2 | trim }}
  sideEffects: None
  matchConditions:
  - name: is-authored
    expression: {{ include "hedgerow.isAuthored" . | toJson }}
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: ["*"]
{{- if and .Values.references.enabled .Values.references.referenceGrants }}
- {{ include "hedgerow.webhook" (list . "Validating" "hedgerow" "grants" "Fail") | indent 2 | trim }}
  sideEffects: None
  matchConditions:
  - name: is-authored
    expression: request.operation == 'CREATE' || object.spec != oldObject.spec
  rules:
  - {apiGroups: [gateway.networking.k8s.io], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [referencegrants]}
{{- end }}
{{- $amended := include "hedgerow.consents" . | fromJsonArray }}
{{- if $amended }}
---
# Records what only admission knows: who the author is, and what they may do.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow") }}
webhooks:
- {{ include "hedgerow.webhook" (list . "Mutating" "hedgerow" "stamps" "Fail") | indent 2 | trim }}
  sideEffects: None
  matchConditions:
  - name: is-authored-or-replaced
    expression: >-
      {{ include "hedgerow.isAuthored" . }} ||
      (['hedgerow.dev/author', 'hedgerow.dev/author-groups', 'hedgerow.dev/may-approve', 'hedgerow.dev/meant-for'].exists(key,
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
    resources: {{ concat $amended (and .Values.tree.enabled .Values.tree.quotas | ternary (list "treequotas") list) | toJson }}
{{- if .Values.tree.enabled }}
# It fails open, so that no error shows its address. The validating webhook refuses a review that has no answer.
- {{ include "hedgerow.webhook" (list . "Mutating" "hedgerow" "reviews" "Ignore") | indent 2 | trim }}
  sideEffects: None
  rules:
  - {apiGroups: [hedgerow.dev], apiVersions: ["*"], operations: [CREATE], resources: [namespacereviews]}
{{- end }}
{{- end }}
{{- end }}
