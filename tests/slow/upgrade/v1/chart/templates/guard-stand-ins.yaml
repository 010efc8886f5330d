{{- $standIns := include "hedgerow.standIns" . | fromJson }}
{{- if $standIns }}
{{- $owners := dict }}
{{- $controllers := dict }}
{{- range $resource, $each := $standIns }}
{{- $_ := set $owners $resource $each.from }}
{{- $_ := set $controllers $resource ($each.controller | default "") }}
{{- end }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-stand-ins") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    {{- range $resource, $_ := $standIns }}
    {{- $parts := splitn "." 2 $resource }}
    - apiGroups: [{{ $parts._1 | default "" | quote }}]
      apiVersions: ["*"]
      resources: [{{ $parts._0 | quote }}, {{ printf "%s/status" $parts._0 | quote }}]
      operations: [CREATE, UPDATE, DELETE]
      scope: Namespaced
    {{- end }}
  variables:
  {{- include "hedgerow.isDeputy" . | nindent 2 }}
  {{- include "hedgerow.isTrusted" . | nindent 2 }}
  - name: resource
    expression: "request.resource.resource + (request.resource.group == '' ? '' : '.' + request.resource.group)"
  - name: owners
    expression: {{ toJson $owners | printf "%s[variables.resource]" | toJson }}
  - name: isController
    expression: {{ toJson $controllers | printf "%s[variables.resource] == request.userInfo.username" | toJson }}
  - name: wasStandIn
    expression: oldObject != null && 'hedgerow.dev/managed' in oldObject.metadata.?labels.orValue({})
  - name: isStandIn
    expression: object != null && 'hedgerow.dev/managed' in object.metadata.?labels.orValue({})
  - name: annotations
    expression: object.metadata.?annotations.orValue({})
  - name: oldAnnotations
    expression: oldObject.metadata.?annotations.orValue({})
  - name: pinned
    expression: >-
      variables.oldAnnotations[?'hedgerow.dev/pinned'].orValue('').split(',') +
      variables.oldAnnotations.filter(key, key.startsWith('hedgerow.dev/')) +
      variables.annotations.filter(key, key.startsWith('hedgerow.dev/'))
  - name: staysInert
    expression: >-
      variables.wasStandIn && variables.isStandIn && !has(object.metadata.ownerReferences) &&
      object.metadata.labels['hedgerow.dev/managed'] == oldObject.metadata.labels['hedgerow.dev/managed'] &&
      variables.pinned.all(key, variables.annotations[?key] == variables.oldAnnotations[?key]) &&
      dyn(object).all(key, key in ['metadata', 'status'] || dyn(object)[?key] == dyn(oldObject)[?key]) &&
      dyn(oldObject).all(key, key == 'status' || key in dyn(object))
  - name: namespaceIsEmptied
    expression: request.operation == 'DELETE' && has(namespaceObject.metadata.deletionTimestamp)
  - name: isCollector
    expression: >-
      request.userInfo.username in
        ['system:serviceaccount:kube-system:generic-garbage-collector', 'system:kube-controller-manager']
  - name: overrides
    expression: "!variables.deputy && authorizer.group('hedgerow.dev').resource('copies').check('override').allowed()"
  validations:
  - expression: request.operation != 'CREATE' || variables.isStandIn || request.namespace in variables.owners || variables.trusted
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + ' may not create ' + variables.resource + ' in ' + request.namespace +
      ': they can be created only in ' + variables.owners.join(', ') + '. Ask for an Export of one, and import it.'
    message: This resource can be created only in the namespaces of its owners. Ask for an Export of one, and import it.
  - expression: >-
      !(variables.wasStandIn || variables.isStandIn) || variables.trusted || variables.namespaceIsEmptied ||
      (request.operation == 'UPDATE' && (variables.isController || variables.isCollector) && variables.staysInert) ||
      variables.overrides
    reason: Forbidden
    message: A stand-in is read-only.
    messageExpression: >-
      variables.wasStandIn
      ? request.userInfo.username + ' may not change or delete this: it is a read-only stand-in for ' +
        variables.oldAnnotations[?'hedgerow.dev/origin'].orValue('another object') +
        '. Change the source, or end the consent that brought it here.'
      : request.userInfo.username + ' may not set the label hedgerow.dev/managed, which marks stand-ins. Leave it out.'
  - expression: >-
      request.operation != 'DELETE' || !variables.wasStandIn || variables.namespaceIsEmptied ||
      request.options.?propagationPolicy.orValue('') == 'Orphan'
    reason: Forbidden
    message: Deleting a stand-in this way would delete all that was built under it. Use --cascade=orphan.
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-stand-ins") }}
{{- end }}
