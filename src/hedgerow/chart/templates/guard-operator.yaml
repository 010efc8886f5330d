{{- if not .Values.confinedNamespaces }}
{{- /* By resource: the values of hedgerow.dev/managed that the features which are on write. */}}
{{- $copies := dict "secrets" list "configmaps" list }}
{{- range $feature, $resources := include "hedgerow.copied" . | fromJson }}
{{- range $resources }}{{ $_ := set $copies . (append (get $copies . | default list) $feature) }}{{ end }}
{{- end }}
{{- $markers := dict "hnc" "labels[?'hnc.x-k8s.io/inherited-from']" "trust-manager" "labels[?'trust.cert-manager.io/bundle']" "reflector" "annotations[?'reflector.v1.k8s.emberstack.com/reflects']" }}
{{- $argocd := .Values.argocd }}
{{- /* Resources in which the operator also edits objects that are not copies, each under a policy of its own. */}}
{{- $edited := list }}
{{- if include "hedgerow.restartsWorkloads" . }}{{ $edited = list "deployments" "statefulsets" "daemonsets" }}{{ end }}
{{- if and .Values.sharing.enabled .Values.sharing.imagePullSecrets }}{{ $edited = append $edited "serviceaccounts" }}{{ end }}
{{- $excluded := append .Values.excludedNamespaces .Release.Namespace | uniq }}
{{- /* The API server converts the object once for a policy's matchConditions, and three times more if they hold. So a
write that is plainly of a copy ends there. They cannot see the namespace, so selectors send the few copies below an
excluded one to a second policy. */}}
{{- range $name := list "hedgerow-operator-copies" "hedgerow-operator-below-excluded" }}
{{- $isMain := eq $name "hedgerow-operator-copies" }}
{{- with $ }}
# Confines what the operator's token can do to Secrets, ConfigMaps and the other resources that it copies.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . $name) }}
spec:
  failurePolicy: Fail
  matchConstraints:
    {{- if not $isMain }}
    objectSelector:
      matchExpressions: [{key: hedgerow.dev/managed, operator: Exists}]
    {{- end }}
    resourceRules:
    {{- range $resource, $_ := $copies }}
    - {{ include "hedgerow.resource" $resource | indent 6 | trim }}
      apiVersions: ["*"]
      operations: [CREATE, UPDATE, DELETE]
    {{- end }}
  matchConditions:  # one, because all are evaluated
  - name: is-hedgerow-and-needs-judging
    expression: >-
      request.userInfo.username == {{ include "hedgerow.user" . | toJson }}
      {{- if $isMain }} &&
      !(!(request.namespace in {{ toJson $excluded }}) && request.resource.resource != 'services' &&
        [object, oldObject].all(each, each == null || each.metadata.?labels[?'hedgerow.dev/managed'].orValue('') in
          {{ toJson $copies }}[request.resource.resource + (request.resource.group == '' ? '' : '.' + request.resource.group)]) &&
        (object == null || (!has(object.metadata.ownerReferences) &&
          !(dyn(object).?type.orValue('') in ['kubernetes.io/service-account-token', 'bootstrap.kubernetes.io/token']))))
      {{- end }}
      {{- if .Values.tree.enabled }}{{/* hedgerow-operator-rbac judges that */}} &&
      !{{ include "hedgerow.suspendsBinding" . }}
      {{- end }}
      {{- if $edited }} &&
      (request.operation != 'UPDATE' || !(request.resource.group in ['', 'apps'] && request.resource.resource in {{ toJson $edited }}) ||
        {{ include "hedgerow.updatesCopy" . }})
      {{- end }}
  variables:
  - name: resource
    expression: "request.resource.resource + (request.resource.group == '' ? '' : '.' + request.resource.group)"
  - name: feature
    expression: "object == null ? '' : object.metadata.?labels[?'hedgerow.dev/managed'].orValue('')"
  - name: oldFeature
    expression: "oldObject == null ? '' : oldObject.metadata.?labels[?'hedgerow.dev/managed'].orValue('')"
  - name: name
    expression: "(object == null ? oldObject : object).metadata.name"
  {{- if $isMain }}
  - name: features
    expression: {{ toJson $copies | printf "%s[variables.resource]" | toJson }}
  # A copy that lost its label in an emergency still names its origin.
  - name: wasCopy
    expression: >-
      variables.oldFeature in variables.features || oldObject.metadata.?annotations[?'hedgerow.dev/origin'].hasValue()
      {{- range .Values.adoptFrom }} || oldObject.metadata.?{{ get $markers . }}.hasValue(){{ end }}
  - name: isOwnCertificate
    expression: >-
      request.namespace == {{ toJson .Release.Namespace }} && variables.resource == 'secrets' &&
      variables.name == 'hedgerow-webhook-tls' && object != null && object.type == 'kubernetes.io/tls'
  - name: listKey
    expression: "variables.resource == 'secrets' ? 'namespaces' : 'application.namespaces'"
  - name: isArgoList
    expression: >-
      request.operation == 'UPDATE' && request.namespace == {{ toJson $argocd.namespace }} &&
      variables.resource + '/' + variables.name in [
        {{- if and $argocd.enabled $argocd.applicationNamespaces }}'configmaps/argocd-cmd-params-cm', {{ end }}
        {{- if and $argocd.enabled $argocd.clusterSecret.name }}{{ printf "secrets/%s" $argocd.clusterSecret.name | toJson }}, {{ end }}''] &&
      object.metadata.?labels == oldObject.metadata.?labels && object.metadata.?annotations == oldObject.metadata.?annotations &&
      [object, oldObject].all(each, each.?data.orValue({}).all(key,
        key == variables.listKey || object.?data[?key] == oldObject.?data[?key]))
  {{- end }}
  {{- include "hedgerow.isExcluded" . | nindent 2 }}
  - name: isAllowedBundle
    expression: >-
      variables.feature == 'trust' && (variables.oldFeature == 'trust' ||
        request.namespace in {{ .Values.trust.alsoWriteIn | toJson }} ||
        (request.namespace == {{ toJson .Values.trust.namespace }} && variables.resource == 'configmaps' &&
          variables.name.startsWith('hedgerow-bundle-')))
  # A withdrawn copy's finalizers are removed before it is deleted.
  - name: keepsContent
    expression: >-
      oldObject != null && variables.oldFeature == variables.feature &&
      [object, oldObject].all(each, dyn(each).all(key, key == 'metadata' || dyn(object)[?key] == dyn(oldObject)[?key]))
  validations:
  {{- if $isMain }}
  - expression: >-
      ((object == null || variables.feature in variables.features) && (oldObject == null || variables.wasCopy)) ||
      variables.isOwnCertificate || variables.isArgoList
    reason: Forbidden
    message: Hedgerow may write only its own copies, of the features that are on.
  {{- end }}
  - expression: >-
      object == null || !variables.isExcluded || variables.isAllowedBundle || variables.keepsContent
      {{- if $isMain }} || variables.isOwnCertificate || variables.isArgoList{{ end }}
    reason: Forbidden
    message: Hedgerow may not write in an excluded namespace, or below one.
  {{- if $isMain }}
  - expression: >-
      object == null || variables.resource != 'secrets' || !(dyn(object).?type.orValue('') in
        ['kubernetes.io/service-account-token', request.namespace == 'kube-system' ? 'bootstrap.kubernetes.io/token' : '-'])
    reason: Forbidden
    message: Hedgerow may not write a service-account token or a bootstrap token.
  {{- if .Values.network.enabled }}
  # With externalIPs, a Service could take over any address in the cluster.
  - expression: >-
      object == null || variables.resource != 'services' || variables.feature != 'connection' || variables.keepsContent ||
      (dyn(object).spec.type == 'ExternalName' && !has(dyn(object).spec.externalIPs) &&
        dyn(object).spec.externalName.endsWith({{ printf ".svc.%s" .Values.network.clusterDomain | toJson }}))
    reason: Forbidden
    message: Hedgerow may write no Service but a name for another one in this cluster.
  {{- end }}
  {{- include "hedgerow.setsNoOwner" . | nindent 2 }}
---
{{ include "hedgerow.denyingBinding" (list . $name) }}
{{- else }}
{{- range $excluded }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
{{ include "hedgerow.metadata" (list $ (eq . $.Release.Namespace | ternary $name (printf "%s.%s" $name .))) }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchExpressions: [{key: {{ printf "%s.tree.hnc.x-k8s.io/depth" . | quote }}, operator: Exists}]
{{- end }}
{{- end }}
---
{{- end }}
{{- end }}
# Confines the operator's other writes to the fields that it has reason to change.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-operator-others") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [coordination.k8s.io], apiVersions: ["*"], resources: [leases], operations: [CREATE, DELETE]}
    - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [UPDATE]}
    - {apiGroups: [hedgerow.dev], apiVersions: ["*"], resources: [scopedinstalls, subnamespaces], operations: [UPDATE]}
    - {apiGroups: [argoproj.io], apiVersions: ["*"], resources: [appprojects], operations: [UPDATE]}
    - {apiGroups: [apps], apiVersions: ["*"], resources: [deployments, statefulsets], operations: [UPDATE]}
    - apiGroups: [admissionregistration.k8s.io]
      apiVersions: ["*"]
      resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations]
      operations: [UPDATE]
  matchConditions:
  {{- include "hedgerow.onlyOperator" . | nindent 2 }}
  variables:
  - name: resource
    expression: request.resource.resource
  - name: webhooks
    expression: "object == null ? [] : dyn(object).?webhooks.orValue([])"
  - name: oldWebhooks
    expression: dyn(oldObject).?webhooks.orValue([])
  validations:
  - expression: >-
      variables.resource != 'leases' || (object == null ? oldObject : object).metadata.name.matches('^(hedgerow|hedgerow-budgets|(name|host|volume|history)[.].+)$')
    reason: Forbidden
    message: Hedgerow may create and delete only its own Leases.
  {{- include "hedgerow.setsNoOwner" . | nindent 2 }}
  - expression: >-
      variables.resource != 'appprojects' || [object, oldObject].all(each, dyn(each).spec.all(key,
        key in ['sourceNamespaces', 'destinations', 'destinationServiceAccounts'] ||
        dyn(object).spec[?key] == dyn(oldObject).spec[?key]))
    reason: Forbidden
    message: Hedgerow may change only the namespace lists of an AppProject.
  - expression: >-
      !variables.resource.endsWith('webhookconfigurations') || request.name == 'hedgerow-references' ||
      (variables.webhooks.map(each, each.name) == variables.oldWebhooks.map(each, each.name) &&
        variables.webhooks.all(new, variables.oldWebhooks.all(old, old.name != new.name ||
          [new, old].all(each, each.all(key, key == 'clientConfig' || new[?key] == old[?key])))))
    reason: Forbidden
    message: Hedgerow may change only the caBundle and the path of its own webhooks.
  - expression: >-
      variables.webhooks.all(each,
        {{- if .Values.webhook.url }}
        each.clientConfig.?url.orValue('').startsWith({{ printf "%s/" .Values.webhook.url | toJson }}))
        {{- else }}
        each.clientConfig.?service.?name.orValue('') == 'hedgerow' && each.clientConfig.service.port == 443 &&
        each.clientConfig.?service[?'namespace'].orValue('') == {{ toJson .Release.Namespace }})
        {{- end }}
    reason: Forbidden
    message: Hedgerow's webhooks may call only Hedgerow.
  {{- $isATenants := "request.namespace != 'kube-system' && request.userInfo.username != 'system:kube-controller-manager' && !request.userInfo.username.startsWith('system:serviceaccount:kube-system:')" }}
  {{- $annotated := splitList " " "ingresses.networking.k8s.io services. secrets. configmaps. pods. replicationcontrollers. deployments.apps statefulsets.apps daemonsets.apps replicasets.apps jobs.batch cronjobs.batch" }}
  - expression: >-
      request.name != 'hedgerow-references' || variables.webhooks.all(each,
        each.?rules.orValue([]).all(rule,
          each.?matchConditions.orValue([]).exists(condition, condition.expression == {{ $isATenants | toJson }}) &&
            rule.apiGroups.all(group, rule.resources.all(resource, resource + '.' + group in {{ $annotated | toJson }})) ||
          rule.apiGroups.all(group, group.contains('.') && !group.matches(
          '^(admissionregistration|apiextensions|apiregistration|authentication|(rbac[.])?authorization|certificates|coordination|discovery|events|(flowcontrol|internal)[.]apiserver|networking|node|resource|scheduling|storage|storagemigration)[.]k8s[.]io$'))))
    reason: Forbidden
    message: Hedgerow's reference webhooks may be only for custom resources, and for tenants' writes of a few built-in ones.
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-operator-others") }}
{{- end }}
