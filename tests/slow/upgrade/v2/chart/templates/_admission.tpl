{{/* Puts an admission policy in force: (list $ NAME) */}}
{{- define "hedgerow.policyBinding" -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ include "hedgerow.metadata" . }}
spec:
  policyName: {{ index . 1 }}
  validationActions: {{ (first .).Values.observeOnly | ternary "[Warn, Audit]" "[Deny]" }}
{{- end }}

{{/* A match condition that exempts the operator and the restorers. JSON strings are valid CEL strings. */}}
{{- define "hedgerow.unlessTrusted" -}}
- name: not-hedgerow-or-a-restorer
  expression: {{ prepend .Values.restorers (include "hedgerow.user" .) | toJson | printf "!(request.userInfo.username in %s)" | toJson }}
{{- end }}

{{- define "hedgerow.isTrusted" -}}
- name: trusted
  expression: {{ prepend .Values.restorers (include "hedgerow.user" .) | toJson | printf "request.userInfo.username in %s" | toJson }}
{{- end }}

{{- define "hedgerow.isExcluded" -}}
{{- $excluded := append .Values.excludedNamespaces .Release.Namespace | toJson -}}
- name: isExcluded
  expression: >-
    request.namespace in {{ $excluded }} ||
    ('hedgerow.dev/parent' in namespaceObject.metadata.?labels.orValue({}) &&
      {{ $excluded }}.exists(each, each + '.tree.hnc.x-k8s.io/depth' in namespaceObject.metadata.labels))
{{- end }}

{{- define "hedgerow.isDeputy" -}}
{{- $users := list }}
{{- range .Values.deputies }}{{ $users = append $users .user }}{{ end -}}
- name: deputy
  expression: {{ toJson $users | printf "request.userInfo.username in %s" | toJson }}
{{- end }}

{{/* What all webhooks have in common: (list $ PATH). The operator fills in caBundle. */}}
{{- define "hedgerow.webhook" -}}
admissionReviewVersions: [v1]
sideEffects: None
failurePolicy: Fail
timeoutSeconds: 10
{{ include "hedgerow.clientConfig" . }}
{{- end }}

{{- define "hedgerow.clientConfig" -}}
{{- $root := first . -}}
clientConfig:
  {{- if $root.Values.webhook.url }}
  url: {{ printf "%s%s" $root.Values.webhook.url (index . 1) | quote }}
  {{- else }}
  service: {name: hedgerow, namespace: {{ $root.Release.Namespace | quote }}, path: {{ index . 1 }}}
  {{- end }}
{{- end }}

{{/* CEL: whether a write makes its user the object's author */}}
{{- define "hedgerow.isAuthored" -}}
request.operation == 'CREATE' || object.spec != oldObject.spec || !(object.metadata.?annotations[?'hedgerow.dev/renewed'].orValue('') in ['', oldObject.metadata.?annotations[?'hedgerow.dev/renewed'].orValue('')])
{{- end }}

{{/* A binding that denies under observeOnly too: (list $ NAME) */}}
{{- define "hedgerow.denyingBinding" -}}
{{ include "hedgerow.policyBinding" (list (merge (dict "Values" (dict "observeOnly" false)) (omit (first .) "Values")) (index . 1)) }}
{{- end }}

{{- define "hedgerow.onlyOperator" -}}
- name: is-hedgerow
  expression: {{ include "hedgerow.user" . | toJson | printf "request.userInfo.username == %s" | toJson }}
{{- end }}

{{/* An expression for an update of a workload or a ServiceAccount. hedgerow-operator-copies judges it if this is true, and else that feature's own policy. */}}
{{- define "hedgerow.updatesCopy" -}}
{{- $copied := list }}
{{- if .Values.sharing.enabled }}{{ $copied = concat $copied .Values.sharing.resources }}{{ end }}
{{- if .Values.tree.enabled }}{{ $copied = concat $copied .Values.tree.inherit }}{{ end -}}
(request.resource.resource + (request.resource.group == '' ? '' : '.' + request.resource.group) in {{ toJson $copied }} && [object, oldObject].exists(each, each.metadata.?labels[?'hedgerow.dev/managed'].hasValue()))
{{- end }}

{{- define "hedgerow.setsNoOwner" -}}
- expression: >-
    request.operation != 'UPDATE' || !has(object.metadata.ownerReferences) ||
    object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences ||
    (request.namespace == {{ toJson .Release.Namespace }} && request.name == 'hedgerow-webhook-tls')
  reason: Forbidden
  message: Hedgerow may not set an owner, by which the garbage collector would delete the object.
{{- end }}

{{/* Metadata of a webhook configuration: (list $ NAME). AKS otherwise adds a selector that skips some namespaces. */}}
{{- define "hedgerow.webhookMetadata" -}}
{{ include "hedgerow.metadata" . }}
    admissions.enforcer/disabled: "true"
  annotations: {admissions.enforcer/disabled: "true"}
{{- end }}
