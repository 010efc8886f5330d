{{- $resources := list }}
{{- range include "hedgerow.copied" . | fromJson }}{{ $resources = concat $resources . }}{{ end }}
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
    {{- if include "hedgerow.writesClusterTrustBundles" . }}
    - apiGroups: [certificates.k8s.io]
      apiVersions: ["*"]
      resources: [clustertrustbundles]
      operations: [CREATE, UPDATE, DELETE]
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
  - name: isCharged
    expression: request.?subResource.orValue('') == 'status' && request.userInfo.username == 'system:apiserver'
  # A quota's status is its count, which whoever holds everything in that namespace could otherwise reset.
  - name: mayCount
    expression: >-
      request.resource.resource != 'resourcequotas' ||
      (!variables.deputy && authorizer.group('').resource('resourcequotas').subresource('status').check('update').allowed())
  - name: namespaceIsEmptied
    expression: request.operation == 'DELETE' && has(request.namespace) && has(namespaceObject.metadata.deletionTimestamp)
  # Inherited access is deleted after every object with a finalizer, so that tenants can clear what is stuck.
  - name: accessIsStillNeeded
    expression: >-
      variables.namespaceIsEmptied && request.resource.group == 'rbac.authorization.k8s.io' &&
      !namespaceObject.status.?conditions.orValue([]).exists(each,
        each.type == 'NamespaceFinalizersRemaining' && each.status == 'False')
  - name: budgetIsStillNeeded
    expression: >-
      variables.namespaceIsEmptied && request.resource.resource == 'resourcequotas' &&
      'hedgerow.dev/budget' in oldObject.metadata.labels && !namespaceObject.status.?conditions.orValue([]).exists(each,
        each.type == 'NamespaceContentRemaining' && each.status == 'False')
  - name: deletionIsFinished
    expression: >-
      oldObject != null && has(oldObject.metadata.deletionTimestamp) &&
      request.userInfo.username in
        ['system:serviceaccount:kube-system:generic-garbage-collector', 'system:kube-controller-manager']
  validations:
  - expression: "!variables.accessIsStillNeeded || variables.overrides"
    reason: Forbidden
    message: Inherited access is removed last, once nothing else in the namespace waits for a finalizer.
  - expression: "!variables.budgetIsStillNeeded || variables.overrides"
    reason: Forbidden
    message: A budget's ResourceQuota is removed last, as it counts what is left in the namespace.
  - expression: >-
      variables.isCharged || (variables.statusOnly && variables.mayCount) || variables.namespaceIsEmptied ||
      variables.deletionIsFinished || variables.overrides
    reason: Forbidden
    message: Hedgerow's copies are read-only.
    messageExpression: >-
      'hedgerow.dev/budget' in variables.copy.metadata.?labels.orValue({}) && oldObject != null
      ? request.userInfo.username + ' may not change or delete this: it enforces a budget. Have the TreeQuota or the SubNamespace changed.'
      : 'hedgerow.dev/managed' in variables.copy.metadata.?labels.orValue({}) && oldObject != null
      ? request.userInfo.username + ' may not change or delete this: it is a read-only copy of ' +
        variables.copy.metadata.?annotations[?'hedgerow.dev/origin'].orValue('another object') +
        '. Change the source, or end the consent that brought it here.'
      : request.userInfo.username + ' may not set the label hedgerow.dev/managed, which marks read-only copies. Leave it out.' + variables.deputyHint
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-copies") }}
{{- end }}
