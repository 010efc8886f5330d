{{- if not .Values.confinedNamespaces }}
{{- $excluded := append .Values.excludedNamespaces .Release.Namespace | toJson }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-operator-namespaces") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [""]
      apiVersions: [v1]
      resources: [namespaces]
      operations: [CREATE, UPDATE, DELETE]
  matchConditions:
  {{- include "hedgerow.onlyOperator" . | nindent 2 }}
  variables:
  - name: subject
    expression: "(oldObject == null ? object : oldObject).metadata"
  validations:
  - expression: >-
      {{ if .Values.tree.enabled }}!(variables.subject.name in {{ $excluded }}) || {{ end }}(request.operation == 'UPDATE' &&
        object.metadata.?labels == oldObject.metadata.?labels && [object, oldObject].all(each, each.metadata.?annotations.orValue({}).all(key,
          {{- if or .Values.hostnames.enabled (include "hedgerow.clusterResources" . | fromJsonArray) }}
          key in ['hedgerow.dev/hostnames', 'hedgerow.dev/cluster-exports'] ||
          {{- end }}
          object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key])))
    reason: Forbidden
    message: Hedgerow may not create, label or delete an excluded namespace, or any while the tree is off.
  - expression: request.operation == 'UPDATE' || 'hedgerow.dev/parent' in variables.subject.?labels.orValue({})
    reason: Forbidden
    message: Hedgerow may create and delete only namespaces that have a parent.
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-operator-namespaces") }}
{{- end }}
