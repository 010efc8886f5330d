{{- $resources := list }}
{{- if .Values.sharing.enabled }}{{ $resources = concat $resources .Values.sharing.resources }}{{ end }}
{{- if .Values.tree.enabled }}{{ $resources = concat $resources .Values.tree.inherit }}{{ end }}
{{- if .Values.trust.enabled }}{{ $resources = append $resources "configmaps" }}{{ end }}
{{- if and .Values.trust.enabled .Values.trust.secretTargets }}{{ $resources = append $resources "secrets" }}{{ end }}
{{- range include "hedgerow.standIns" . | fromJson | keys }}{{ $resources = without $resources . }}{{ end }}
{{- if and $resources (not .Values.confinedNamespaces) }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-copies") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    objectSelector:  # matches the old or the new object, so it also stops labelling and unlabelling
      matchExpressions: [{key: hedgerow.dev/managed, operator: Exists}]
    resourceRules:
    {{- range uniq $resources }}
    {{- $parts := splitn "." 2 . }}
    - apiGroups: [{{ $parts._1 | default "" | quote }}]
      apiVersions: ["*"]
      resources: [{{ $parts._0 | quote }}, {{ printf "%s/status" $parts._0 | quote }}]
      operations: [CREATE, UPDATE, DELETE]
      scope: Namespaced
    {{- end }}
  matchConditions:
  {{- include "hedgerow.unlessTrusted" . | nindent 2 }}
  variables:
  {{- include "hedgerow.isDeputy" . | nindent 2 }}
  - name: copy
    expression: "oldObject != null ? oldObject : object"
  - name: statusOnly
    expression: >-
      request.?subResource.orValue('') == 'status' &&
      object.metadata.?labels == oldObject.metadata.?labels &&
      object.metadata.?annotations == oldObject.metadata.?annotations &&
      object.metadata.?finalizers == oldObject.metadata.?finalizers &&
      object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences
  - name: namespaceIsEmptied
    expression: request.operation == 'DELETE' && has(namespaceObject.metadata.deletionTimestamp)
  # Inherited access outlasts everything with a finalizer, so that tenants can clear what is stuck.
  - name: accessIsStillNeeded
    expression: >-
      variables.namespaceIsEmptied && request.resource.group == 'rbac.authorization.k8s.io' &&
      !namespaceObject.status.?conditions.orValue([]).exists(each,
        each.type == 'NamespaceFinalizersRemaining' && each.status == 'False')
  - name: deletionIsFinished
    expression: >-
      oldObject != null && has(oldObject.metadata.deletionTimestamp) &&
      request.userInfo.username in
        ['system:serviceaccount:kube-system:generic-garbage-collector', 'system:kube-controller-manager']
  - name: overrides
    expression: "!variables.deputy && authorizer.group('hedgerow.dev').resource('copies').check('override').allowed()"
  validations:
  - expression: "!variables.accessIsStillNeeded || variables.overrides"
    reason: Forbidden
    message: Inherited access is removed last, once nothing else in the namespace waits for a finalizer.
  - expression: variables.statusOnly || variables.namespaceIsEmptied || variables.deletionIsFinished || variables.overrides
    reason: Forbidden
    message: Hedgerow's copies are read-only.
    messageExpression: >-
      'hedgerow.dev/managed' in variables.copy.metadata.?labels.orValue({}) && oldObject != null
      ? request.userInfo.username + ' may not change or delete this: it is a read-only copy of ' +
        variables.copy.metadata.?annotations[?'hedgerow.dev/origin'].orValue('another object') +
        '. Change the source, or end the consent that brought it here.'
      : request.userInfo.username + ' may not set the label hedgerow.dev/managed, which marks read-only copies. Leave it out.'
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-copies") }}
{{- end }}
