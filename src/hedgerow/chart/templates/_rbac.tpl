{{/* The apiGroups and resources of a rule, from a name such as roles.rbac.authorization.k8s.io */}}
{{- define "hedgerow.resource" -}}
{{- $parts := splitn "." 2 . -}}
apiGroups: [{{ $parts._1 | default "" | quote }}]
resources: [{{ $parts._0 | quote }}]
{{- end }}

{{/* Binds the operator to a ClusterRole: (list $ NAME) */}}
{{- define "hedgerow.clusterRoleBinding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ include "hedgerow.metadata" . }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ index . 1 }}}
subjects:
- {kind: ServiceAccount, name: hedgerow, namespace: {{ (first .).Release.Namespace | quote }}}
{{- end }}

{{/* Rules for serving some of Hedgerow's kinds: a list of plurals */}}
{{- define "hedgerow.objectRules" -}}
- apiGroups: [hedgerow.dev]
  resources: {{ toJson . }}
  verbs: [get, list, watch]
- apiGroups: [hedgerow.dev]
  resources: [{{ range . }}{{ . }}/status, {{ end }}]
  verbs: [update]
{{- end }}

{{/* The same, cluster-wide */}}
{{- define "hedgerow.kindRules" -}}
{{ include "hedgerow.objectRules" . }}
# To distinguish a withdrawn consent from a deleted CRD.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames: [{{ range . }}{{ . }}.hedgerow.dev, {{ end }}]
  verbs: [get]
{{- end }}

{{- define "hedgerow.leaseRules" -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [hedgerow]
  verbs: [get, list, watch, update, patch, delete]  # OpenShift asks for delete of whoever gives an object an owner
{{- end }}

{{- define "hedgerow.roleBinding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: hedgerow}
subjects:
- {kind: ServiceAccount, name: hedgerow, namespace: {{ .Release.Namespace | quote }}}
{{- end }}

{{/* Adds kinds to view, edit or admin: (list $ FEATURE ROLE PLURALS) */}}
{{- define "hedgerow.aggregatedRole" -}}
{{- $role := index . 2 -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list (first .) (printf "hedgerow-%s-%s" (index . 1) $role)) }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
- apiGroups: [hedgerow.dev]
  resources: {{ index . 3 | toJson }}
  verbs: {{ eq $role "view" | ternary "[get, list, watch]" "[create, update, patch, delete, deletecollection]" }}
{{- end }}

{{/* Rules for writing copies: (list $ RESOURCES) */}}
{{- define "hedgerow.copyRules" -}}
{{- $observing := (first .).Values.observeOnly }}
{{- range index . 1 }}
- {{ include "hedgerow.resource" . | indent 2 | trim }}
  verbs: [get, list, watch{{ if not $observing }}, create, update, delete{{ end }}]
{{- end }}
{{- end }}

{{/* The rules of features that depend on values. features.yaml includes them. */}}
{{- define "hedgerow.treeRules" -}}
{{- if not .Values.observeOnly }}
{{- if has "roles.rbac.authorization.k8s.io" .Values.tree.inherit }}
- {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [escalate]}
{{- end }}
# Kubernetes asks for bind even of whoever takes a binding's subjects away, as a Handover to another tree does.
- {apiGroups: [rbac.authorization.k8s.io], resources: [roles, clusterroles], verbs: [bind]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [patch]}
{{- end }}
{{- end }}

{{- define "hedgerow.clusterTrustBundleRules" -}}
{{- $allowed := .Values.trust.clusterTrustBundles }}
{{- if $allowed.targets }}
{{- include "hedgerow.copyRules" (list . (list "clustertrustbundles.certificates.k8s.io")) }}
{{- if and $allowed.signerNames (not .Values.observeOnly) }}
- {apiGroups: [certificates.k8s.io], resources: [signers], resourceNames: {{ toJson $allowed.signerNames }}, verbs: [attest]}
{{- end }}
{{- else if $allowed.sources }}
- {apiGroups: [certificates.k8s.io], resources: [clustertrustbundles], verbs: [get, list, watch]}
{{- end }}
{{- end }}

{{- define "hedgerow.referenceRules" -}}
{{- $read := .Values.references.selectable }}
{{- $takesGrants := .Values.references.referenceGrants }}
{{- range include "hedgerow.presets" . | fromJson }}
{{- $takesGrants = or $takesGrants .referenceGrants }}
{{- range merge (dict "" (.policy | default dict)) (.parts | default dict) }}
{{- range .resources }}{{ if not (or (hasPrefix "*" .) (has . (list "pods" "secrets" "configmaps"))) }}{{ $read = append $read . }}{{ end }}{{ end }}
{{- end }}
{{- end }}
{{- if $takesGrants }}{{ $read = append $read "referencegrants.gateway.networking.k8s.io" }}{{ end }}
{{- range uniq $read }}
- {{ include "hedgerow.resource" . | indent 2 | trim }}
  verbs: [list, watch]
{{- end }}
{{- end }}

{{- define "hedgerow.argocdRules" -}}
{{- $argocd := .Values.argocd }}
{{- $patch := .Values.observeOnly | ternary "" ", patch" }}
{{- if $argocd.applicationNamespaces }}
- {apiGroups: [""], resources: [configmaps], resourceNames: [argocd-cmd-params-cm], verbs: [list, watch{{ $patch }}]}
{{- range $argocd.restart }}
- {apiGroups: [apps], resources: [{{ dir . | quote }}], resourceNames: [{{ base . | quote }}], verbs: [get{{ $patch }}]}
{{- end }}
{{- end }}
{{- with $argocd.clusterSecret.name }}
- {apiGroups: [""], resources: [secrets], resourceNames: [{{ quote . }}], verbs: [list, watch{{ $patch }}]}
{{- end }}
{{- end }}
