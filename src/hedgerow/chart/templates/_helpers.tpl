{{- define "hedgerow.selector" -}}
app.kubernetes.io/name: hedgerow
{{- end }}

{{- define "hedgerow.labels" -}}
{{ include "hedgerow.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Metadata of a cluster-scoped object: (list $ NAME) */}}
{{- define "hedgerow.metadata" -}}
metadata:
  name: {{ index . 1 }}
  labels:
    {{- include "hedgerow.labels" (first .) | nindent 4 }}
{{- end }}

{{/* Metadata of an object in Hedgerow's namespace: (list $ NAME) */}}
{{- define "hedgerow.localMetadata" -}}
{{ include "hedgerow.metadata" . }}
  namespace: {{ (first .).Release.Namespace | quote }}
{{- end }}

{{- define "hedgerow.user" -}}
system:serviceaccount:{{ .Release.Namespace }}:hedgerow
{{- end }}

{{/* sharing.standIns as a JSON object by resource, with presets filled in */}}
{{- define "hedgerow.standIns" -}}
{{- $all := dict }}
{{- range .Values.sharing.enabled | ternary .Values.sharing.standIns list }}
{{- $each := deepCopy . }}
{{- if .preset }}{{ $each = merge $each ($.Files.Get (printf "presets/%s.yaml" .preset) | fromYaml).standIn }}{{ end }}
{{- if not $each.resource }}{{ fail "sharing.standIns: give each entry a resource or a preset." }}{{ end }}
{{- if not $each.from }}{{ fail (printf "sharing.standIns: list under `from` the namespaces that may create %s." $each.resource) }}{{ end }}
{{- if hasKey $all $each.resource }}{{ fail (printf "sharing.standIns lists %s twice. Merge the entries." $each.resource) }}{{ end }}
{{- if and $.Values.tree.enabled (has $each.resource $.Values.tree.inherit) }}
{{- fail (printf "%s is in sharing.standIns, so it is never copied whole. Take it off tree.inherit." $each.resource) }}
{{- end }}
{{- $_ := set $all $each.resource $each }}
{{- end }}
{{- toJson $all }}
{{- end }}

{{/* Always empty under `helm template`, which sees no cluster. */}}
{{- define "hedgerow.hasFinalizersToRelease" -}}
{{- if and .Release.IsUpgrade (not .Values.observeOnly) }}
{{- range (lookup "v1" "Namespace" "" "").items }}
{{- if has "hedgerow.dev/argocd" (.metadata.finalizers | default list) }}yes{{ break }}{{ end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "hedgerow.writesClusterTrustBundles" -}}
{{- if and .Values.trust.enabled .Values.trust.clusterTrustBundles.targets (not .Values.confinedNamespaces) }}yes{{ end }}
{{- end }}

{{/* The resources that each feature writes copies of, as JSON lists */}}
{{- define "hedgerow.sharedResources" -}}
{{ toJson .Values.sharing.resources }}
{{- end }}

{{- define "hedgerow.standInResources" -}}
{{ include "hedgerow.standIns" . | fromJson | keys | sortAlpha | toJson }}
{{- end }}

{{- define "hedgerow.trustResources" -}}
{{ .Values.trust.secretTargets | ternary (list "configmaps" "secrets") (list "configmaps") | toJson }}
{{- end }}

{{- define "hedgerow.treeResources" -}}
{{ concat .Values.tree.inherit (.Values.tree.quotas | ternary (list "resourcequotas") list) | uniq | toJson }}
{{- end }}

{{/* Not empty if the operator may restart workloads */}}
{{- define "hedgerow.restartsWorkloads" -}}
{{- $asked := or (and .Values.sharing.enabled .Values.sharing.restartWorkloads) (and .Values.trust.enabled .Values.trust.restartWorkloads) }}
{{- if and $asked (not .Values.confinedNamespaces) }}true{{ end }}
{{- end }}

{{/* The presets that references.presets chooses, as a JSON object. Each is its file, with its action. */}}
{{- define "hedgerow.presets" -}}
{{- $given := .Values.references.enabled | ternary .Values.references.presets list }}
{{- $actions := dict }}
{{- range kindIs "string" $given | ternary (list (dict "name" "auto")) $given }}{{ $_ := set $actions .name (.action | default "Deny") }}{{ end }}
{{- $all := dict }}
{{- range $path, $_ := .Files.Glob "presets/*.yaml" }}
{{- $name := base $path | trimSuffix ".yaml" }}
{{- with get $actions $name | default (get $actions "auto") }}{{ $_ := set $all $name (set ($.Files.Get $path | fromYaml) "action" .) }}{{ end }}
{{- end }}
{{- toJson $all }}
{{- end }}

{{/* clusterResources and those of the presets, as a JSON list */}}
{{- define "hedgerow.clusterResources" -}}
{{- $all := .Values.clusterResources }}
{{- range include "hedgerow.presets" . | fromJson }}{{ if eq .action "Deny" }}{{ $all = concat $all (.clusterResources | default list) }}{{ end }}{{ end }}
{{- uniq $all | toJson }}
{{- end }}
