{{- if include "hedgerow.writesClusterTrustBundles" . }}
# Confines the operator's token to the ClusterTrustBundles that it wrote for a GlobalBundle.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-operator-trust") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [certificates.k8s.io]
      apiVersions: ["*"]
      resources: [clustertrustbundles]
      operations: [CREATE, UPDATE, DELETE]
  matchConditions:
  {{- include "hedgerow.onlyOperator" . | nindent 2 }}
  validations:
  # One that lost its label in an emergency still names its origin.
  - expression: >-
      (object == null || object.metadata.?labels[?'hedgerow.dev/managed'].orValue('') == 'trust') &&
      [object, oldObject].all(each, each == null ||
        each.metadata.?annotations[?'hedgerow.dev/origin'].orValue('').startsWith('GlobalBundle/'))
    reason: Forbidden
    message: Hedgerow may write only its own ClusterTrustBundles.
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-operator-trust") }}
{{- end }}
