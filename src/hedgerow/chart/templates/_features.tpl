{{- /* Written by `make generate`, from features/registry.py. */}}

{{/* The values that the operator reads */}}
{{- define "hedgerow.settings" }}
{{- pick .Values "excludedNamespaces" "protectedLabels" "deputies" "trustedAccounts" "restorers" "observeOnly" "adoptFrom" "restartsPerMinute" "authors" "limits" "sharing" "tree" "network" "hostnames" "clusterResources" "trust" "argocd" "references" "install" | toPrettyJson }}
{{- end }}

{{/* The plurals of the kinds that are consents and whose features are on, as a JSON list */}}
{{- define "hedgerow.consents" }}
{{- $all := list }}
{{- if .Values.sharing.enabled }}{{- $all = concat $all (list "exports" "imports" "clusterimports") }}{{- end }}
{{- if (and .Values.references.enabled (not .Values.sharing.enabled)) }}{{- $all = concat $all (list "exports") }}{{- end }}
{{- if .Values.tree.enabled }}{{- $all = concat $all (list "subnamespaces" "handovers") }}{{- end }}
{{- if .Values.network.enabled }}{{- $all = concat $all (list "exports" "imports" "clusterimports") }}{{- end }}
{{- if (or .Values.hostnames.enabled .Values.clusterResources .Values.tree.enabled .Values.references.enabled) }}{{- $all = concat $all (list "clusterexports") }}{{- end }}
{{- if .Values.hostnames.enabled }}{{- $all = concat $all (list "exports") }}{{- end }}
{{- if (or .Values.sharing.enabled .Values.network.enabled .Values.references.enabled .Values.hostnames.enabled) }}{{- $all = concat $all (list "imports") }}{{- end }}
{{- if .Values.trust.enabled }}{{- $all = concat $all (list "namespacedbundles" "globalbundles") }}{{- end }}
{{- if .Values.install.enabled }}{{- $all = concat $all (list "scopedinstalls" "approvals") }}{{- end }}
{{- if .Values.argocd.enabled }}{{- $all = concat $all (list "argoprojects") }}{{- end }}
{{- uniq $all | toJson }}
{{- end }}

{{/* Likewise of the kinds that admission answers */}}
{{- define "hedgerow.reviews" }}
{{- $all := list }}
{{- if .Values.tree.enabled }}{{- $all = concat $all (list "namespacereviews") }}{{- end }}
{{- if (or .Values.sharing.enabled .Values.network.enabled .Values.references.enabled .Values.hostnames.enabled) }}{{- $all = concat $all (list "sharingreviews") }}{{- end }}
{{- toJson $all }}
{{- end }}

{{/* By the value of hedgerow.dev/managed: the resources that copies are written to, as a JSON object */}}
{{- define "hedgerow.copied" }}
{{- $all := dict }}
{{- if .Values.sharing.enabled }}{{- $_ := set $all "sharing" (include "hedgerow.sharedResources" . | fromJsonArray) }}{{- end }}
{{- if .Values.sharing.enabled }}{{- $_ := set $all "stand-in" (include "hedgerow.standInResources" . | fromJsonArray) }}{{- end }}
{{- if .Values.tree.enabled }}{{- $_ := set $all "tree" (include "hedgerow.treeResources" . | fromJsonArray) }}{{- end }}
{{- if .Values.tree.enabled }}{{- $_ := set $all "always-allow" (list "networkpolicies.networking.k8s.io") }}{{- end }}
{{- if .Values.network.enabled }}{{- $_ := set $all "connection" (list "networkpolicies.networking.k8s.io" "services") }}{{- end }}
{{- if .Values.trust.enabled }}{{- $_ := set $all "trust" (include "hedgerow.trustResources" . | fromJsonArray) }}{{- end }}
{{- toJson $all }}
{{- end }}

{{/* The sections of the values that a confined operator cannot serve, as a JSON list */}}
{{- define "hedgerow.clusterWideSwitches" }}
{{- toJson (list "sharing" "tree" "network" "hostnames" "argocd" "references") }}
{{- end }}
