{{- if and .Values.network.enabled .Values.sharing.enabled (has "services" .Values.sharing.resources) }}
{{- fail "With network.enabled, an Import of services asks for a connection. Take services off sharing.resources." }}
{{- end }}
{{- with $chosen := .Values.network.alwaysAllow }}
{{- $keys := keys (dig "selector" "matchLabels" dict $chosen) }}
{{- range dig "selector" "matchExpressions" list $chosen }}{{ $keys = append $keys .key }}{{ end }}
{{- range $chosen.allowUnprotectedLabels | default false | ternary list $keys }}
{{- $guarded := concat $.Values.protectedLabels (list "kubernetes.io/metadata.name" "hedgerow.dev/parent" "hedgerow.dev/team") }}
{{- if not (or (has . $guarded) (hasSuffix ".tree.hnc.x-k8s.io/depth" .)) }}
{{- fail (printf "network.alwaysAllow.selector uses %s, which tenants may be able to set. Add it to protectedLabels, or list names." .) }}
{{- end }}
{{- end }}
{{- end }}
{{- if .Values.tree.enabled }}
# Keeps a team from changing or deleting its isolation. It names no resourceNames, which a deletecollection would not match.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-isolation") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    objectSelector:
      matchExpressions: [{key: hedgerow.dev/team, operator: Exists}]
    resourceRules:
    - {apiGroups: [networking.k8s.io], apiVersions: ["*"], resources: [networkpolicies], operations: [UPDATE, DELETE]}
  matchConditions:
  {{- include "hedgerow.unlessTrusted" . | nindent 2 }}
  - name: is-isolation
    expression: oldObject.metadata.name in ['isolation', 'egress-isolation']
  variables:
  {{- include "hedgerow.isDeputy" . | nindent 2 }}
  - name: keepsItsEffect
    expression: >-
      object != null && object.spec == oldObject.spec && object.metadata.?labels == oldObject.metadata.?labels &&
      object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences &&
      [object, oldObject].all(each, each.metadata.?annotations.orValue({}).all(key,
        !key.startsWith('propagate.hnc.x-k8s.io/') || object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key]))
  validations:
  - expression: >-
      variables.keepsItsEffect || (object == null && has(namespaceObject.metadata.deletionTimestamp)) ||
      (variables.deputy ? {{ include "hedgerow.deputyHas" (list . "labels" (list "hedgerow.dev/team")) }} :
        authorizer.group('hedgerow.dev').resource('namespacelabels').name('hedgerow.dev/team').check('label').allowed())
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + " may not change or delete this: it is the team's isolation. To let another team in, " +
      'write an Export with mode Connect, or a NetworkPolicy of your own. A cluster admin changes it with `hedgerow team create`.' +
      variables.deputyHint
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-isolation") }}
{{- end }}
