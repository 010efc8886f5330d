{{- if include "hedgerow.restartsWorkloads" . }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-operator-workloads") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [apps], apiVersions: ["*"], resources: [deployments, statefulsets, daemonsets], operations: [UPDATE]}
  matchConditions:
  {{- include "hedgerow.onlyOperator" . | nindent 2 }}
  - name: not-a-copy
    expression: {{ include "hedgerow.updatesCopy" $ | printf "!%s" | toJson }}
  variables:
  {{- include "hedgerow.isExcluded" . | nindent 2 }}
  - name: isArgoCD
    expression: >-
      {{ .Values.argocd.enabled }} && request.namespace == {{ toJson .Values.argocd.namespace }} &&
      request.resource.resource + '/' + request.name in {{ toJson .Values.argocd.restart }}
  - name: keys
    expression: >-
      (variables.isExcluded && !{{ .Values.trust.alsoWriteIn | toJson }}.exists(each, each == request.namespace)
        ? [] : ['hedgerow.dev/restarted-for']) + (variables.isArgoCD ? ['hedgerow.dev/application-namespaces'] : [])
  - name: both
    expression: "[dyn(object), dyn(oldObject)]"
  validations:
  # The API server itself counts up an annotation of a DaemonSet.
  - expression: >-
      variables.both.all(each,
        each.spec.all(key, key == 'template' || dyn(object).spec[?key] == dyn(oldObject).spec[?key]) &&
        each.metadata.?annotations.orValue({}).all(key, key == 'deprecated.daemonset.template.generation' ||
          object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key]) &&
        each.spec.template.metadata.all(key, key == 'annotations' ||
          dyn(object).spec.template.metadata[?key] == dyn(oldObject).spec.template.metadata[?key]) &&
        each.spec.template.metadata.?annotations.orValue({}).all(key, key in variables.keys ||
          object.spec.template.metadata.?annotations[?key] == oldObject.spec.template.metadata.?annotations[?key])) &&
      object.spec.template.spec == oldObject.spec.template.spec &&
      object.metadata.?labels == oldObject.metadata.?labels && object.metadata.?finalizers == oldObject.metadata.?finalizers
    reason: Forbidden
    message: Hedgerow may restart a workload outside the excluded namespaces, but not change it.
  {{- include "hedgerow.setsNoOwner" . | nindent 2 }}
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-operator-workloads") }}
{{- end }}
