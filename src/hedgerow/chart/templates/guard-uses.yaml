{{- if and .Values.confinedNamespaces .Values.clusterResources }}
{{- fail "A confined operator cannot serve clusterResources. Leave it empty, or leave confinedNamespaces out." }}
{{- end }}
{{- $asked := include "hedgerow.askedUses" . | fromJson }}
{{- if $asked }}
# Admits the hosts that a namespace lists with no operator. Anything else that is new must be on its way to the webhook.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-uses") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    {{- include "hedgerow.useRules" $asked | trim | nindent 4 }}
  matchConditions:
  {{- include "hedgerow.isChecked" . | nindent 2 }}
  variables:
  {{- include "hedgerow.isExcluded" . | nindent 2 }}
  {{- include "hedgerow.usedVariables" $asked | trim | nindent 2 }}
  - name: before
    expression: variables.usedBefore.split(' ')
  - name: listed
    expression: namespaceObject.metadata.?annotations[?'hedgerow.dev/hostnames'].orValue('').split(' ')
  - name: patterns
    expression: variables.listed.filter(entry, entry.startsWith('*.') || entry.contains('/'))
  - name: unlisted
    expression: >-
      variables.used.split(' ').filter(use, use != '' && (use.startsWith('?') || ![use.split('/')[0]].all(host,
        host.matches({{ (.Files.Get "uses.json" | fromJson).host }}) &&
          (host in variables.listed ||
          ['.svc', '.svc.{{ .Values.network.clusterDomain }}', '.pod', '.pod.{{ .Values.network.clusterDomain }}'].exists(end,
            ('.' + host).endsWith('.' + request.namespace + end)) ||
          variables.patterns.exists(entry, [entry.split('/')[0]].all(pattern,
            (host == pattern || pattern.startsWith('*.') && host.endsWith(pattern.substring(1))) &&
            (use.substring(size(host)) + '/').startsWith(entry.substring(size(pattern)) + '/')))) ||
        '*' in variables.listed)) && !(use in variables.before))
  validations:
  - expression: >-
      variables.used == '' || {{ include "hedgerow.asks" . }} || variables.used == variables.usedBefore ||
      size(variables.unlisted) == 0 || variables.isExcluded
    reason: Forbidden
    messageExpression: >-
      variables.unlisted[0].split('/')[0].replace('?', '').find('^[!-~]{0,253}') +
      " may be another tree's, and that cannot be checked while Hedgerow is unavailable. Try again later." +
      (variables.unlisted[0].startsWith('?') ? '' : " The namespace's annotation hedgerow.dev/hostnames lists the hosts that need no check.")
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-uses") }}
{{- end }}
{{- $targets := concat (include "hedgerow.clusterResources" . | fromJsonArray) (.Values.tree.enabled | ternary (list "externalips") list) }}
{{- $named := include "hedgerow.usesOf" (list . $targets) | fromJson }}
{{- if and $named (not .Values.observeOnly) (not .Values.confinedNamespaces) }}
---
# Kubernetes' own controllers copy from templates that were checked, or were stored before, so a Pod is always replaced.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-cluster-exports") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    {{- include "hedgerow.useRules" $named | trim | nindent 4 }}
  matchConditions:
  {{- include "hedgerow.isChecked" . | nindent 2 }}
  # The API server converts the object anew for each later step, so most Pods should end here.
  {{- include "hedgerow.usesSomethingElse" $named | trim | nindent 2 }}
  variables:
  {{- include "hedgerow.isExcluded" . | nindent 2 }}
  {{- include "hedgerow.isDeputy" . | nindent 2 }}
  {{- include "hedgerow.usedVariables" $named | trim | nindent 2 }}
  - name: before
    expression: variables.usedBefore.split(' ')
  # A namespace that the operator has not seen yet gets the default classes of when the chart was last applied.
  - name: listed
    expression: {{ include "hedgerow.defaultClasses" . | toJson | printf "namespaceObject.metadata.?annotations[?'hedgerow.dev/cluster-exports'].orValue(%s).split(' ')" | toJson }}
  - name: unlisted
    expression: >-
      variables.used.split(' ').filter(use, use != '' &&
        !(use in variables.listed || use.split('/')[0] + '/*' in variables.listed || use in variables.before))
  validations:
  - expression: >-
      size(variables.unlisted) == 0 || variables.isExcluded ||
      (request.resource.resource in ['pods', 'replicasets', 'jobs', 'persistentvolumeclaims', 'resourceclaims'] &&
        {{ include "hedgerow.isController" . }}) ||
      (variables.unlisted.all(use, use.startsWith('externalips/')) && !variables.deputy &&
        authorizer.group('hedgerow.dev').resource('clusterexports').check('create').allowed())
    reason: Forbidden
    messageExpression: >-
      'No ClusterExport lets ' + request.namespace + ' use ' + variables.unlisted[0].find('^[!-~]{0,512}') +
      (variables.unlisted[0].startsWith('externalips/') ? ", and externalIPs can take over any address's traffic" : '') +
      ". Leave it out, or ask a cluster admin for one. The namespace's annotation hedgerow.dev/cluster-exports lists what it may use."
---
{{ include "hedgerow.policyBinding" (list . "hedgerow-cluster-exports") }}
{{- end }}
