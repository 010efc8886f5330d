{{- if .Values.install.enabled }}
# No impersonate: each account opts in with a Role in its own namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-install") }}
rules:
{{ include "hedgerow.kindRules" (list "scopedinstalls" "approvals" "installpolicies") }}
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings, clusterroles, clusterrolebindings]
  verbs: [list, watch]
- apiGroups: [""]
  resources: [serviceaccounts, configmaps]
  verbs: [list, watch]
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-install") }}
---
{{ include "hedgerow.aggregatedRole" (list . "install" "view" (list "scopedinstalls" "approvals")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "install" "admin" (list "scopedinstalls")) }}
---
{{- end }}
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
  - name: trusted
    expression: {{ prepend .Values.restorers (include "hedgerow.user" .) | toJson | printf "request.userInfo.username in %s" | toJson }}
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
