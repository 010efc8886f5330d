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

{{- define "hedgerow.isDeputy" -}}
{{- $users := list }}
{{- range .Values.deputies }}{{ $users = append $users .user }}{{ end -}}
- name: deputy
  expression: {{ toJson $users | printf "request.userInfo.username in %s" | toJson }}
{{- end }}

{{/* What all webhooks have in common: (list $ PATH). The operator fills in caBundle. */}}
{{- define "hedgerow.webhook" -}}
{{- $root := first . -}}
admissionReviewVersions: [v1]
sideEffects: None
failurePolicy: Fail
timeoutSeconds: 10
clientConfig:
  {{- if $root.Values.webhook.url }}
  url: {{ printf "%s%s" $root.Values.webhook.url (index . 1) | quote }}
  {{- else }}
  service: {name: hedgerow, namespace: {{ $root.Release.Namespace | quote }}, path: {{ index . 1 }}}
  {{- end }}
matchConditions:
- name: spec-changes
  expression: request.operation == 'CREATE' || object.spec != oldObject.spec
{{- end }}

{{- define "hedgerow.onlyOperator" -}}
- name: is-hedgerow
  expression: {{ include "hedgerow.user" . | toJson | printf "request.userInfo.username == %s" | toJson }}
{{- end }}
