{{- if not .Values.confinedNamespaces }}
# Applies with the feature off too, because annotations stored then are trusted once it is on.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-installs") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [hedgerow.dev], apiVersions: ["*"], resources: [scopedinstalls], operations: [CREATE, UPDATE]}
  variables:
  {{- include "hedgerow.isTrusted" . | nindent 2 }}
  {{- include "hedgerow.isDeputy" . | nindent 2 }}
  - name: inventoryChanges
    expression: >-
      object.metadata.?annotations[?'hedgerow.dev/inventory'].orValue('') !=
      (oldObject == null ? '' : oldObject.metadata.?annotations[?'hedgerow.dev/inventory'].orValue(''))
  - name: isHedgerow
    expression: {{ include "hedgerow.user" . | toJson | printf "request.userInfo.username == %s" | toJson }}
  validations:
  - expression: >-
      !variables.inventoryChanges || (variables.trusted{{ if not .Values.install.enabled }} && !variables.isHedgerow{{ end }}) ||
      (oldObject == null && variables.overrides)
    reason: Forbidden
    messageExpression: >-
      'Only Hedgerow writes the annotation hedgerow.dev/inventory, and only while installs are on. Leave it as it is.' +
      variables.deputyHint
  # The garbage collector tries again. Hedgerow needs the finalizer to see that the objects are to stay.
  - expression: >-
      oldObject == null || !('orphan' in oldObject.metadata.?finalizers.orValue([])) ||
      'orphan' in object.metadata.?finalizers.orValue([]) || !('hedgerow.dev/install' in object.metadata.?finalizers.orValue([]))
    reason: Forbidden
    message: The finalizer orphan goes after hedgerow.dev/install.
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-installs") }}
{{- end }}
