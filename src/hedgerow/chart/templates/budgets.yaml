{{- if and .Values.tree.enabled .Values.tree.quotas }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "hedgerow.localMetadata" (list . "hedgerow-budgets") }}
rules:
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [hedgerow-budgets]
  verbs: [patch, delete]  # OpenShift asks for delete of whoever gives an object an owner
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
{{ include "hedgerow.localMetadata" (list . "hedgerow-budgets") }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: hedgerow-budgets}
subjects:
- {kind: ServiceAccount, name: hedgerow, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-tree-quotas") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [hedgerow.dev], apiVersions: ["*"], resources: [treequotas], operations: [CREATE, UPDATE, DELETE]}
  variables:
  {{- include "hedgerow.isDeputy" . | nindent 2 }}
  - name: changesNothing
    expression: >-
      has(namespaceObject.metadata.deletionTimestamp) || (request.operation == 'UPDATE' && object.spec == oldObject.spec &&
        object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences)
  validations:
  - expression: {{ include "hedgerow.deputyHas" (list . "may" (list "treequotas" "treequotas.hedgerow.dev")) | printf "variables.changesNothing || %s || !variables.deputy" | toJson }}
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + " is a deputy, which holds what the role admin holds, and so may not write a TreeQuota. " +
      "If only admins feed it, have it listed in the chart's trustedAccounts, or treequotas added to its may in deputies."
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-tree-quotas") }}
{{- if not .Values.observeOnly }}
{{- $beyond := `object.status.?used.orValue({}).exists(key, object.status.used[key] != oldObject.status.?used[?key].orValue('0') && !oldObject.metadata.?annotations[?'hedgerow.dev/share'].orValue('').split(',').exists(each, each.startsWith(key + '=') && !quantity(object.status.used[key])%s.isGreaterThan(quantity(each.substring(size(key) + 1)))))` }}
{{- $beyondShare := printf $beyond "" }}
{{- /* The share is enlarged one step early, so that a rolling update finds room for one more Pod like the last. */}}
{{- $nearShare := printf $beyond ".add(quantity(object.status.used[key])).sub(quantity(oldObject.status.?used[?key].orValue('0')))" }}
---
# It sees only what the API server's own quota admission writes to Hedgerow's ResourceQuotas, which is always growth.
# The quota controller's counts are facts, and pass.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
{{ include "hedgerow.webhookMetadata" (list . "hedgerow-budgets") }}
webhooks:
- {{ include "hedgerow.webhook" (list . "Mutating" "hedgerow-budgets" "budgets" "Ignore") | indent 2 | trim }}
  sideEffects: NoneOnDryRun
  timeoutSeconds: 3
  objectSelector:
    matchLabels: {hedgerow.dev/budget: "true", hedgerow.dev/managed: tree}
  matchConditions:
  - name: nears-its-share-or-conflicts
    expression: {{ printf "request.userInfo.username == 'system:apiserver' && (object.metadata.resourceVersion != oldObject.metadata.resourceVersion || %s)" $nearShare | toJson }}
  rules:
  - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [resourcequotas/status]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-budgets") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [resourcequotas/status], operations: [UPDATE]}
  variables:
  - name: isForBudgets
    expression: >-
      oldObject.metadata.?labels[?'hedgerow.dev/managed'].orValue('') == 'tree' && 'hedgerow.dev/budget' in oldObject.metadata.labels
  # One of format 2 is charged as it was then, until the operator has given it a share.
  - name: isCharged
    expression: >-
      request.userInfo.username == 'system:apiserver' && variables.isForBudgets && oldObject.metadata.labels['hedgerow.dev/budget'] == 'true' &&
      ['hedgerow.dev/share', 'hedgerow.dev/deny-when-unavailable'].exists(key, key in oldObject.metadata.annotations)
  validations:
  - expression: {{ printf "!variables.isCharged || object.metadata.annotations[?'hedgerow.dev/checked'].orValue('') == oldObject.metadata.resourceVersion || !%s" $beyondShare | toJson }}
    reason: Forbidden
    messageExpression: >-
      'exceeded quota: ' + request.name + ' cannot be checked while Hedgerow is unavailable, and this is more than the ' +
      "namespace's standing share of its budget. Try again later."
  - expression: >-
      request.userInfo.username != {{ include "hedgerow.user" . | toJson }} || (variables.isForBudgets &&
        object.status.?used == oldObject.status.?used && object.metadata.labels == oldObject.metadata.labels &&
        object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences)
    reason: Forbidden
    message: Hedgerow may write only the share and the limits of its own ResourceQuotas, and no count.
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-budgets") }}
{{- end }}
{{- end }}
