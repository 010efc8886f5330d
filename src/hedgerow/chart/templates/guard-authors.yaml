{{- if not .Values.confinedNamespaces }}
# It also applies to a feature that is off, because what is stored then is trusted later.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-authors") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [hedgerow.dev], apiVersions: ["*"], resources: ["*"], operations: [UPDATE]}
  variables:
  # The webhook has then just written the stamps.
  - name: isAuthored
    expression: {{ include "hedgerow.isAuthored" . | toJson }}
  validations:
  - expression: >-
      variables.isAuthored || request.userInfo.username in {{ toJson .Values.restorers }} ||
      ['hedgerow.dev/author', 'hedgerow.dev/author-groups', 'hedgerow.dev/may-approve', 'hedgerow.dev/meant-for'].all(key,
        object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key])
    reason: Forbidden
    message: Only Hedgerow writes the annotations hedgerow.dev/author, author-groups, may-approve and meant-for. Leave them as they are.
  - expression: {{ include "hedgerow.user" . | toJson | printf "request.userInfo.username != %s || !variables.isAuthored" | toJson }}
    reason: Forbidden
    message: Hedgerow may not change the spec of one of its objects, or renew it.
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-authors") }}
{{- end }}
