{{- if and (not .Values.confinedNamespaces) (include "hedgerow.consents" . | fromJsonArray) }}
# Tells whoever makes a root what still names one that is gone. It refuses nothing, and needs no operator.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-names") }}
spec:
  failurePolicy: Ignore
  paramKind: {apiVersion: coordination.k8s.io/v1, kind: Lease}
  matchConstraints:
    objectSelector:
      matchExpressions: [{key: hedgerow.dev/parent, operator: DoesNotExist}]
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [CREATE]}
  matchConditions:
  - name: reuses-the-name-and-is-no-restore
    expression: params.metadata.name == 'name.' + object.metadata.name && !('hedgerow.dev/identity' in object.metadata.?annotations.orValue({}))
  validations:
  - expression: "false"
    messageExpression: >-
      object.metadata.name + " was another tree's name. Consents to it wait until they are renewed, but bindings and policies apply at once."
  - expression: "!authorizer.group('*').resource('*').check('list').allowed()"
    messageExpression: "'These still name it: ' + params.metadata.annotations['hedgerow.dev/named-by']"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ include "hedgerow.metadata" (list . "hedgerow-names") }}
spec:
  policyName: hedgerow-names
  validationActions: [Warn]
  paramRef:
    namespace: {{ .Release.Namespace | quote }}
    selector: {matchLabels: {hedgerow.dev/vacant: "true"}}
    parameterNotFoundAction: Allow
{{- end }}
