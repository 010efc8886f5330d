{{- if not .Values.confinedNamespaces }}
# Also with the feature off: what is stored then is believed later.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-installs") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [hedgerow.dev], apiVersions: ["*"], resources: [scopedinstalls, approvals], operations: [CREATE, UPDATE]}
  variables:
  - name: specChanges
    expression: oldObject == null || object.spec != oldObject.spec
  {{- include "hedgerow.isTrusted" . | nindent 2 }}
  # When the spec changes, the webhook has just written the author's two stamps.
  - name: guarded
    expression: >-
      variables.specChanges ? ['hedgerow.dev/inventory'] : ['hedgerow.dev/inventory', 'hedgerow.dev/author', 'hedgerow.dev/may-approve']
  validations:
  - expression: >-
      variables.trusted || variables.guarded.all(key, object.metadata.?annotations[?key].orValue('') ==
        (oldObject == null ? '' : oldObject.metadata.?annotations[?key].orValue('')))
    reason: Forbidden
    message: Only Hedgerow writes the annotations hedgerow.dev/inventory, author and may-approve. Leave them as they are.
  - expression: {{ include "hedgerow.user" . | toJson | printf "request.userInfo.username != %s || !variables.specChanges" | toJson }}
    reason: Forbidden
    message: Hedgerow may not change the spec of an install.
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-installs") }}
{{- end }}
