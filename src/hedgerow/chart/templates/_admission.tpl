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

{{/* As authz/deputies.py decides it. A messageExpression can ask no authorizer, so it uses deputyHint alone. */}}
{{- define "hedgerow.isDeputy" -}}
{{- $users := list }}
{{- range .Values.deputies }}{{ $users = append $users .user }}{{ end -}}
- name: isDeputyIfAlmighty
  expression: {{ concat .Values.trustedAccounts .Values.restorers (list (include "hedgerow.user" .)) | toJson | printf "request.userInfo.username.startsWith('system:serviceaccount:') && !request.userInfo.username.startsWith('system:serviceaccount:kube-system:') && !(request.userInfo.username in %s)" | toJson }}
- name: isListedDeputy
  expression: {{ toJson $users | printf "request.userInfo.username in %s" | toJson }}
- name: deputy
  expression: variables.isListedDeputy || (variables.isDeputyIfAlmighty && authorizer.group('*').resource('*').check('*').allowed())
- name: deputyHint
  expression: >-
    variables.isListedDeputy ? ' It is a deputy.' : !variables.isDeputyIfAlmighty ? '' :
    " A ServiceAccount that holds * on * is a deputy, unless the chart lists it in trustedAccounts or restorers."
- name: overrides
  expression: "!variables.deputy && authorizer.group('hedgerow.dev').resource('copies').check('override').allowed()"
{{- end }}

{{/* CEL: whether the user is a deputy whose entry has one of those values in that field: (list $ FIELD VALUES) */}}
{{- define "hedgerow.deputyHas" -}}
{{- $users := list }}
{{- range $deputy := (first .).Values.deputies }}
{{- range index $ 2 }}{{ if has . (get $deputy (index $ 1) | default list) }}{{ $users = append $users $deputy.user }}{{ end }}{{ end }}
{{- end -}}
request.userInfo.username in {{ toJson $users }}
{{- end }}

{{/* What all webhooks have in common: (list $ CONFIGURATION-KIND CONFIGURATION NAME FAILURE-POLICY).
The operator fills in caBundle and the path. It cannot own half of a URL, so an upgrade leaves that as it is. */}}
{{- define "hedgerow.webhook" -}}
{{- $root := first . }}
{{- $name := printf "%s.hedgerow.dev" (index . 3) -}}
name: {{ $name }}
admissionReviewVersions: [v1]
failurePolicy: {{ index . 4 }}
clientConfig:
  {{- with $url := $root.Values.webhook.url }}
  {{- range (lookup "admissionregistration.k8s.io/v1" (printf "%sWebhookConfiguration" (index $ 1)) "" (index $ 2)).webhooks }}
  {{- $live := .clientConfig.url | default "" }}
  {{- if and (hasPrefix (print $root.Values.webhook.url "/") $live) (hasSuffix (print "/" $name) $live) }}{{ $url = $live }}{{ end }}
  {{- end }}
  url: {{ quote $url }}
  {{- else }}
  service: {name: hedgerow, namespace: {{ $root.Release.Namespace | quote }}}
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
{{- range include "hedgerow.copied" . | fromJson }}{{ $copied = concat $copied . | uniq }}{{ end -}}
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

{{/* CEL: whether a write takes all subjects from a RoleBinding that is no copy, and leaves its labels alone */}}
{{- define "hedgerow.suspendsBinding" -}}
(request.operation == 'UPDATE' && request.resource.resource == 'rolebindings' && size(dyn(object).?subjects.orValue([])) == 0 && 'hedgerow.dev/suspended-subjects' in object.metadata.?annotations.orValue({}) && !('hedgerow.dev/managed' in object.metadata.?labels.orValue({})) && object.metadata.?labels == oldObject.metadata.?labels && object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences)
{{- end }}
