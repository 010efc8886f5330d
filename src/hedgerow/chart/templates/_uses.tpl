{{/* The CEL of uses.json for some of its targets, as a JSON object by the resource that uses them: (list $ TARGETS) */}}
{{- define "hedgerow.usesOf" -}}
{{- $root := first . }}
{{- $all := dict }}
{{- range $target, $users := ($root.Files.Get "uses.json" | replace "CLUSTER_DOMAIN" (replace "." "[.]" $root.Values.network.clusterDomain) | fromJson).targets }}
{{- if has $target (index $ 1) }}
{{- range $user, $fields := $users }}{{ $_ := set $all $user (concat (get $all $user | default list) $fields) }}{{ end }}
{{- end }}
{{- end }}
{{- toJson $all }}
{{- end }}

{{/* What only the webhook can decide when it is new, as hedgerow.usesOf gives it */}}
{{- define "hedgerow.askedUses" -}}
{{- $targets := concat (.Values.hostnames.enabled | ternary (list "hostnames") list) (.Values.tree.enabled | ternary (list "services" "persistentvolumes") list) }}
{{- include "hedgerow.usesOf" (list . (or .Values.observeOnly .Values.confinedNamespaces | empty | ternary $targets list)) }}
{{- end }}

{{/*
CEL for one resource's fields: the names that the object uses, and those that the old one did, with spaces between them.
Each resource gets an expression of its own, as the time to compile one grows with the square of its length.
*/}}
{{- define "hedgerow.usedNowAndBefore" -}}
[dyn(object), dyn(oldObject)].map(it, it == null ? '' : ({{ join " + ' ' + " . }}).trim())
{{- end }}

{{/* CEL: whether the request is for that resource */}}
{{- define "hedgerow.isFor" -}}
{{- $parts := splitn "." 2 . -}}
request.resource.resource == '{{ $parts._0 }}' && request.resource.group == '{{ $parts._1 | default "" }}'
{{- end }}

{{/* Match conditions for USES: the object uses something, and not just what it did before */}}
{{- define "hedgerow.usesSomethingElse" -}}
{{- range $user, $fields := . }}
- name: {{ $user }}
  expression: {{ printf "!(%s) || [%s].all(used, used[0] != '' && used[0] != used[1])" (include "hedgerow.isFor" $user) (include "hedgerow.usedNowAndBefore" $fields) | toJson }}
{{- end }}
{{- end }}

{{/* The variables `used` and `usedBefore` of an admission policy, for USES */}}
{{- define "hedgerow.usedVariables" -}}
{{- $cases := "" }}
{{- range $number, $user := keys . | sortAlpha }}
{{- $cases = printf "%s%s ? variables.of%d : " $cases (include "hedgerow.isFor" $user) $number }}
- name: of{{ $number }}
  expression: {{ include "hedgerow.usedNowAndBefore" (get $ $user) | toJson }}
{{- end }}
- name: both
  expression: {{ printf "%s['', '']" $cases | toJson }}
- name: used
  expression: variables.both[0]
- name: usedBefore
  expression: variables.both[1]
{{- end }}

{{/* Admission rules for USES. The fields of a Pod never change. */}}
{{- define "hedgerow.useRules" -}}
{{- range $user, $_ := . }}
- {{ include "hedgerow.resource" $user | indent 2 | trim }}
  apiVersions: ["*"]
  operations: [CREATE{{ if ne $user "pods" }}, UPDATE{{ end }}]
{{- end }}
{{- end }}

{{/* CEL: whether the user is one of Kubernetes' own controllers */}}
{{- define "hedgerow.isController" -}}
(request.userInfo.username.startsWith('system:serviceaccount:kube-system:') || request.userInfo.username == 'system:kube-controller-manager')
{{- end }}

{{/* Match conditions for all that checks a use. cert-manager's own requests are for Certificates that were checked. */}}
{{- define "hedgerow.isChecked" -}}
- name: takes-part
  expression: {{ printf "!(request.namespace in %s) && !(request.userInfo.username in %s)%s" (append .Values.excludedNamespaces .Release.Namespace | toJson) (toJson .Values.restorers) (.Values.watchNamespaces | empty | ternary "" (printf " && request.namespace in %s" (toJson .Values.watchNamespaces))) | toJson }}
- name: is-no-controllers-own
  expression: >-
    !(request.resource.resource == 'services' && request.userInfo.username == {{ include "hedgerow.user" . | toJson }} &&
      object.metadata.?labels[?'hedgerow.dev/managed'].orValue('') == 'connection') &&
    !(request.resource.resource == 'persistentvolumeclaims' && request.operation == 'UPDATE' && {{ include "hedgerow.isController" . }}) &&
    !(request.resource.resource == 'certificaterequests' &&
      authorizer.group('cert-manager.io').resource('certificaterequests').subresource('status').check('update').allowed() &&
      !authorizer.group('*').resource('*').check('*').allowed())
{{- end }}

{{/* CEL: whether the write has a new hedgerow.dev/asked, and so waits for the webhook */}}
{{- define "hedgerow.asks" -}}
!(object.metadata.?annotations[?'hedgerow.dev/asked'].orValue('') in ['', oldObject == null ? '' : oldObject.metadata.?annotations[?'hedgerow.dev/asked'].orValue('')])
{{- end }}

{{- define "hedgerow.defaultClassRules" -}}
{{- range list "storageclasses.storage.k8s.io" "ingressclasses.networking.k8s.io" "priorityclasses.scheduling.k8s.io" }}
{{- if has . $.Values.clusterResources }}
- {{ include "hedgerow.resource" . | indent 2 | trim }}
  verbs: [list, watch]
{{- end }}
{{- end }}
{{- end }}

{{/* The default classes as RESOURCE/NAME, with spaces. Always empty under `helm template`, which sees no cluster. */}}
{{- define "hedgerow.defaultClasses" -}}
{{- range $resource, $kind := dict "storageclasses.storage.k8s.io" "StorageClass" "ingressclasses.networking.k8s.io" "IngressClass" "priorityclasses.scheduling.k8s.io" "PriorityClass" }}
{{- if has $resource $.Values.clusterResources }}
{{- range (lookup (printf "%s/v1" (splitn "." 2 $resource)._1) $kind "" "").items }}
{{- if or .globalDefault (eq "true" (dig "annotations" (printf "%s.kubernetes.io/is-default-class" (lower $kind)) "" .metadata)) }}{{ $resource }}/{{ .metadata.name }} {{ end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
