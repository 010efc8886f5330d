{{- if .Values.tree.enabled }}
{{- $excluded := append .Values.excludedNamespaces .Release.Namespace | toJson }}
# Confines the operator's own bind and escalate.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-operator-rbac") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [rbac.authorization.k8s.io]
      apiVersions: ["*"]
      resources: [roles, rolebindings]
      operations: [CREATE, UPDATE, DELETE]
  matchConditions:
  {{- include "hedgerow.onlyOperator" . | nindent 2 }}
  validations:
  - expression: >-
      ({{ include "hedgerow.suspendsBinding" . }} && 'hedgerow.dev/arriving' in namespaceObject.metadata.labels) ||
      [object, oldObject].all(each, each == null || each.metadata.?labels[?'hedgerow.dev/managed'].orValue('') == 'tree'
        {{- if has "hnc" .Values.adoptFrom }} ||
        (each == oldObject && each != object && 'hnc.x-k8s.io/inherited-from' in each.metadata.?labels.orValue({}) &&
          'hedgerow.dev/parent' in namespaceObject.metadata.?labels.orValue({}))
        {{- end }})
    reason: Forbidden
    message: Hedgerow may write no Role or RoleBinding but its own inherited copies, and those that a giver left in an arriving namespace.
  - expression: >-
      request.operation == 'DELETE' ||
      ('hedgerow.dev/parent' in namespaceObject.metadata.?labels.orValue({}) && !(request.namespace in {{ $excluded }}))
    reason: Forbidden
    message: Hedgerow may write Roles and RoleBindings only in a namespace that has a parent.
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-operator-rbac") }}
---
# The giver's last moments of access must not be enough to leave a binding behind.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-arrivals") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [rbac.authorization.k8s.io], apiVersions: ["*"], resources: [rolebindings], operations: [CREATE, UPDATE]}
  matchConditions:
  {{- include "hedgerow.unlessTrusted" . | nindent 2 }}
  validations:
  - expression: >-
      !('hedgerow.dev/arriving' in namespaceObject.metadata.?labels.orValue({})) || size(object.?subjects.orValue([])) == 0
    reason: Forbidden
    message: This namespace is changing tenants, so nobody can be bound in it. Try again in a moment.
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-arrivals") }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-subnamespace-deletion") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [hedgerow.dev]
      apiVersions: ["*"]
      resources: [subnamespaces]
      operations: [DELETE]
  variables:
  - name: parentIsGoing
    expression: has(namespaceObject.metadata.deletionTimestamp)
  - name: subject
    expression: "'SubNamespace \"' + oldObject.metadata.name + '\" '"
  validations:
  - expression: >-
      variables.parentIsGoing || oldObject.status.?children.orValue(0) == 0 || oldObject.spec.?cascade.orValue(false)
    reason: Forbidden
    messageExpression: >-
      variables.subject + 'is not deleted: its namespace has children. Delete or move them first, or set spec.cascade: true.'
  - expression: >-
      variables.parentIsGoing || oldObject.status.?deletionPolicy.orValue('') != 'Delete' ||
      (request.options.?propagationPolicy.orValue('') != 'Orphan' && !request.options.?orphanDependents.orValue(false))
    reason: Forbidden
    messageExpression: >-
      variables.subject + 'is not deleted: its namespace would go, in spite of --cascade=orphan. Set spec.deletionPolicy: Keep first.'
  # The operator acts on the policy that it has recorded, so an edit to keep the namespace must have arrived.
  - expression: >-
      variables.parentIsGoing || oldObject.status.?deletionPolicy.orValue('') != 'Delete' ||
      oldObject.spec.?deletionPolicy.orValue(oldObject.status.?adopted.orValue(false) ? 'Keep' : 'Delete') == 'Delete'
    reason: Forbidden
    messageExpression: >-
      variables.subject + 'is not deleted yet: Hedgerow has not recorded that its namespace is to be kept. Try again in a moment.'
---
# It denies under observeOnly too: what is deleted then is acted on later.
{{ include "hedgerow.denyingBinding" (list . "hedgerow-subnamespace-deletion") }}
{{- end }}
