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
  - name: inventoryChanges
    expression: >-
      object.metadata.?annotations[?'hedgerow.dev/inventory'].orValue('') !=
      (oldObject == null ? '' : oldObject.metadata.?annotations[?'hedgerow.dev/inventory'].orValue(''))
  - name: isHedgerow
    expression: {{ include "hedgerow.user" . | toJson | printf "request.userInfo.username == %s" | toJson }}
  validations:
  - expression: "!variables.inventoryChanges || (variables.trusted{{ if not .Values.install.enabled }} && !variables.isHedgerow{{ end }})"
    reason: Forbidden
    message: Only Hedgerow writes the annotation hedgerow.dev/inventory, and only while installs are on. Leave it as it is.
  - expression: "!variables.isHedgerow || object.spec == oldObject.spec"
    reason: Forbidden
    message: Hedgerow may not change the spec of an install.
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-installs") }}
{{- end }}
