{{- if and .Values.sharing.enabled .Values.sharing.imagePullSecrets }}
{{- range $name := list "hedgerow-operator-accounts" "hedgerow-operator-pull-secrets" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list $ $name) }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [serviceaccounts], operations: [UPDATE]}
  matchConditions:
  {{- include "hedgerow.onlyOperator" $ | nindent 2 }}
  - name: not-a-copy
    expression: {{ include "hedgerow.updatesCopy" $ | printf "!%s" | toJson }}
  variables:
  {{- include "hedgerow.isExcluded" $ | nindent 2 }}
  {{- range $variable, $object := dict "new" "object" "old" "oldObject" }}
  - name: {{ $variable }}
    expression: {{ $object }}.?imagePullSecrets.orValue([]).map(each, each.?name.orValue(''))
  - name: {{ $variable }}Ours
    expression: {{ $object }}.metadata.?annotations[?'hedgerow.dev/pull-secrets'].orValue('').split(',').filter(each, each != '')
  {{- end }}
  {{- if eq $name "hedgerow-operator-accounts" }}
  validations:
  - expression: >-
      [dyn(object), dyn(oldObject)].all(each,
        each.all(key, key in ['metadata', 'imagePullSecrets'] || dyn(object)[?key] == dyn(oldObject)[?key]) &&
        each.metadata.?annotations.orValue({}).all(key, key == 'hedgerow.dev/pull-secrets' ||
          object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key])) &&
      object.metadata.?labels == oldObject.metadata.?labels && object.metadata.?finalizers == oldObject.metadata.?finalizers
    reason: Forbidden
    message: Hedgerow may change only the pull secrets of a ServiceAccount.
  - expression: >-
      variables.old.filter(each, !(each in variables.oldOurs)) == variables.new.filter(each, !(each in variables.newOurs)) &&
      (!variables.isExcluded || variables.new.all(each, each in variables.old))
    reason: Forbidden
    message: Hedgerow may add and remove only its own pull secrets, and add none in an excluded namespace.
  {{- include "hedgerow.setsNoOwner" $ | nindent 2 }}
---
{{ include "hedgerow.denyingBinding" (list $ $name) }}
  {{- else }}
  # A policy cannot look a Secret up, so this one runs for each Secret in the namespace that is not a copy.
  paramKind: {apiVersion: v1, kind: Secret}
  validations:
  - expression: params.metadata.name in variables.old || !(params.metadata.name in variables.new)
    reason: Forbidden
    message: Hedgerow may add only its own copies as pull secrets.
---
{{ include "hedgerow.denyingBinding" (list $ $name) }}
  paramRef:
    parameterNotFoundAction: Allow
    selector:
      matchExpressions: [{key: hedgerow.dev/managed, operator: DoesNotExist}]
  {{- end }}
{{- end }}
{{- end }}
