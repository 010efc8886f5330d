{{- if not .Values.confinedNamespaces }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-namespace-labels") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [""]
      apiVersions: [v1]
      resources: [namespaces, namespaces/status, namespaces/finalize]  # each of them can change labels
      operations: [CREATE, UPDATE]
  matchConditions:
  {{- include "hedgerow.unlessTrusted" . | nindent 2 }}
  variables:
  {{- include "hedgerow.isDeputy" . | nindent 2 }}
  - name: labels
    expression: object.metadata.?labels.orValue({})
  - name: oldLabels
    expression: "oldObject == null ? {} : oldObject.metadata.?labels.orValue({})"
  - name: changed
    expression: >-
      variables.labels.filter(key, !(key in variables.oldLabels) || variables.labels[key] != variables.oldLabels[key]) +
      variables.oldLabels.filter(key, !(key in variables.labels))
  - name: annotations
    expression: object.metadata.?annotations.orValue({})
  - name: oldAnnotations
    expression: "oldObject == null ? {} : oldObject.metadata.?annotations.orValue({})"
  - name: changedAnnotations
    expression: >-
      variables.annotations.filter(key, !(key in variables.oldAnnotations) || variables.annotations[key] != variables.oldAnnotations[key]) +
      variables.oldAnnotations.filter(key, !(key in variables.annotations))
  - name: ownDepth
    expression: object.metadata.name + '.tree.hnc.x-k8s.io/depth'
  # The operator writes these again, so anyone may leave them out, and a backup may bring them along.
  - name: lists
    expression: "['hedgerow.dev/hostnames', 'hedgerow.dev/cluster-exports']"
  - name: reserved
    expression: >-
      (variables.changed.filter(key, key != 'hedgerow.dev/team' && !(key == variables.ownDepth && variables.labels[?key].orValue('') == '0')) +
        variables.changedAnnotations.filter(key, !(key in ['hedgerow.dev/install', 'hedgerow.dev/hook-run']) &&
          !(key == 'hedgerow.dev/identity' && (oldObject == null || !(key in variables.annotations))) &&
          !(key in variables.lists && (!(key in variables.annotations) || oldObject == null)))).filter(key,
        key.startsWith('hedgerow.dev/'){{ if .Values.tree.enabled }} || key.endsWith('.tree.hnc.x-k8s.io/depth'){{ end }})
  # From a backup: with its bond, or a root under another name.
  - name: isRestored
    expression: >-
      oldObject == null && ('hedgerow.dev/bond' in variables.annotations ||
        variables.reserved.all(key, key.endsWith('/depth') && variables.labels[?key].orValue('') == '0')) && variables.overrides
  # By a manifest that lacks the label, which Hedgerow then puts back.
  - name: isReplaced
    expression: >-
      variables.reserved == [variables.ownDepth] && !(variables.ownDepth in variables.labels) &&
      !('hedgerow.dev/parent' in variables.oldLabels) && authorizer.group('').resource('namespaces').check('update').allowed()
  {{- if .Values.tree.enabled }}
  - name: inherited
    expression: >-
      variables.oldAnnotations[?'hedgerow.dev/inherited-labels'].orValue('').split(',').filter(key, key in variables.changed) +
      variables.oldAnnotations[?'hedgerow.dev/inherited-annotations'].orValue('').split(',').filter(key, key in variables.changedAnnotations)
  {{- end }}
  validations:
  {{- if .Values.tree.enabled }}
  - expression: size(variables.inherited) == 0
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + ' may not set, change or remove ' + variables.inherited[0] +
      ' here: this namespace inherits it. Change it on the ancestor that it comes from.'
  {{- end }}
  - expression: size(variables.reserved) == 0 || variables.isRestored || variables.isReplaced
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + ' may not set, change or remove ' + variables.reserved[0] +
      ' on a namespace: only Hedgerow writes it. Leave it as it is.' + variables.deputyHint
  - expression: oldObject != null || !variables.lists.exists(key, key in variables.annotations) || variables.overrides
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + ' may not set hedgerow.dev/hostnames or hedgerow.dev/cluster-exports on a namespace: ' +
      'only Hedgerow writes them. Leave them out.' + variables.deputyHint
  {{- if .Values.argocd.enabled }}
  - expression: >-
      oldObject == null || !('hedgerow.dev/argocd' in oldObject.metadata.?finalizers.orValue([])) ||
      'hedgerow.dev/argocd' in object.metadata.?finalizers.orValue([]) || variables.overrides
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + ' may not remove the finalizer hedgerow.dev/argocd: Argo CD still lists this ' +
      'namespace. Hedgerow removes it once the namespace is off every list.'
  {{- end }}
  {{- /* AKS makes webhooks skip a namespace with one of these, unless their opt-out is honoured. */}}
  {{- range $key, $value := dict "control-plane" "true" "kubernetes.azure.com/managedby" "aks" }}
  {{- if not (has $key $.Values.protectedLabels) }}
  - expression: >-
      !('{{ $key }}' in variables.changed) || variables.labels[?'{{ $key }}'].orValue('') != '{{ $value }}' ||
      (!variables.deputy && authorizer.group('hedgerow.dev').resource('namespacelabels').name('{{ $key }}').check('label').allowed())
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + ' may not set {{ $key }}={{ $value }}: on AKS, webhooks skip such a namespace. ' +
      'That takes the verb label on namespacelabels.hedgerow.dev/{{ $key }}, cluster-wide.' + variables.deputyHint
  {{- end }}
  {{- end }}
  {{- $given := list }}
  {{- range $deputy := .Values.deputies }}{{ range .labels }}{{ $given = append $given (print . " " $deputy.user) }}{{ end }}{{ end }}
  - expression: {{ toJson $given | printf "!('hedgerow.dev/team' in variables.oldLabels) || variables.changed.all(key, !key.startsWith('pod-security.kubernetes.io/') || key + ' ' + request.userInfo.username in %s) || !variables.deputy" | toJson }}
    reason: Forbidden
    messageExpression: >-
      request.userInfo.username + " may not change a team's Pod Security labels: it is a deputy. If only admins feed it, " +
      "have it listed in the chart's trustedAccounts, or the keys added to its labels in deputies."
  {{- /* One validation a key: an expression can afford only two authorizer checks. */}}
  {{- range $key := concat .Values.protectedLabels (list "hedgerow.dev/team" "resource.kubernetes.io/admin-access") | uniq }}
  {{- $quoted := toJson $key }}
  {{- /* To become a team of its own name gains a namespace nothing. */}}
  {{- $founds := eq $key "hedgerow.dev/team" | ternary (printf "(!(%s in variables.oldLabels) && variables.labels[%s] == object.metadata.name) || " $quoted $quoted) "" }}
  - expression: {{ printf "!(%s in variables.changed) || %s(variables.deputy ? %s : authorizer.group('hedgerow.dev').resource('namespacelabels').name(%s).check('label').allowed())" $quoted $founds (include "hedgerow.deputyHas" (list $ "labels" (list $key))) $quoted | toJson }}
    reason: Forbidden
    messageExpression: {{ printf "request.userInfo.username + ' may not set, change or remove the protected label ' + %s + (variables.isListedDeputy ? ': it is a deputy. Have the key added to its labels in the chart.' : '. That takes the verb label on namespacelabels.hedgerow.dev/' + %s + ', cluster-wide: ask for it, or have someone who holds it do this.' + variables.deputyHint)" $quoted $quoted | toJson }}
  {{- end }}
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-namespace-labels") }}
{{- end }}
