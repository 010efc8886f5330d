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
{{- if and .Values.network.enabled .Values.tree.enabled (not .Values.observeOnly) }}
# Only a child's policy that names something new outside its namespace waits for the operator.
- {{ include "hedgerow.webhook" (list . "Validating" "hedgerow" "openings" "Fail") | indent 2 | trim }}
  sideEffects: None
  namespaceSelector:
    matchExpressions: [{key: hedgerow.dev/parent, operator: Exists}]
  matchConditions:
  {{- include "hedgerow.unlessTrusted" . | nindent 2 }}
  - name: opens-something-new
    expression: >-
      {{- range $rules, $peers := dict "ingress" "from" "egress" "to" }}
      ('{{ title $rules }}' in object.spec.policyTypes && object.spec.?{{ $rules }}.orValue([]).exists(rule,
        [oldObject != null && oldObject.spec.podSelector == object.spec.podSelector && '{{ title $rules }}' in oldObject.spec.policyTypes
          ? oldObject.spec.?{{ $rules }}.orValue([]) : []].all(before, !(rule in before) &&
          (size(rule.?{{ $peers }}.orValue([])) == 0 || rule.{{ $peers }}.exists(peer,
            (has(peer.ipBlock) || has(peer.namespaceSelector)) &&
            peer.?namespaceSelector.?matchLabels[?'kubernetes.io/metadata.name'].orValue('') != request.namespace &&
            !before.exists(old, old.?ports == rule.?ports && (size(old.?{{ $peers }}.orValue([])) == 0 || peer in old.{{ $peers }}))))))) ||
      {{- end }}
      false
  rules:
  - {apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [networkpolicies]}
{{- end }}
{{- $asked := include "hedgerow.askedUses" . | fromJson }}
{{- if $asked }}
# It decides on what asks.hedgerow.dev has found to be new, and records the first use of a host.
- {{ include "hedgerow.webhook" (list . "Validating" "hedgerow" "uses" "Fail") | indent 2 | trim }}
  sideEffects: NoneOnDryRun
  matchConditions:
  {{- include "hedgerow.isChecked" . | nindent 2 }}
  - name: asks
    expression: {{ include "hedgerow.asks" . | toJson }}
  rules:
  {{- include "hedgerow.useRules" $asked | trim | nindent 2 }}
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
{{- if $asked }}
# It fails open. The policy hedgerow-uses then admits only what the namespace lists.
- {{ include "hedgerow.webhook" (list . "Mutating" "hedgerow" "asks" "Ignore") | indent 2 | trim }}
  sideEffects: None
  timeoutSeconds: 3
  reinvocationPolicy: IfNeeded
  matchConditions:
  {{- include "hedgerow.isChecked" . | nindent 2 }}
  {{- include "hedgerow.usesSomethingElse" $asked | trim | nindent 2 }}
  rules:
  {{- include "hedgerow.useRules" $asked | trim | nindent 2 }}
{{- end }}
{{- with include "hedgerow.reviews" . | fromJsonArray }}
# It fails open, so that no error shows its address. The validating webhook refuses a review that has no answer.
- {{ include "hedgerow.webhook" (list $ "Mutating" "hedgerow" "reviews" "Ignore") | indent 2 | trim }}
  sideEffects: None
  rules:
  - {apiGroups: [hedgerow.dev], apiVersions: ["*"], operations: [CREATE], resources: {{ toJson . }}}
{{- end }}
{{- end }}
{{- end }}
