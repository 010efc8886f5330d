{{- if not .Values.confinedNamespaces }}
# What the operator holds with every feature off.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow") }}
rules:
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [events]
  verbs: [create]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
{{- if .Values.metrics.auth }}
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
{{- end }}
{{- if and .Values.rancher .Values.tree.enabled }}
# Rancher's webhook asks for these of whoever sets a namespace's Pod Security labels, or its project.
- apiGroups: [management.cattle.io]
  resources: [projects]
  verbs: [updatepsa{{ if has "field.cattle.io/projectId" .Values.tree.inheritAnnotations }}, manage-namespaces{{ end }}]
{{- end }}
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
  verbs: [list, watch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations]
  resourceNames: [hedgerow]
  verbs: [list, watch, patch]
# For inventories, and to remove finalizers once the feature is off. A policy denies it changes to the spec.
- apiGroups: [hedgerow.dev]
  resources: [scopedinstalls]
  verbs: [list, patch]
{{- if include "hedgerow.consents" . | fromJsonArray }}
# To notice that the author of a consent has lost access.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings, clusterroles, clusterrolebindings]
  verbs: [list, watch]
{{- end }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [create]
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [hedgerow-webhook-tls]
  verbs: [list, watch, patch, delete]  # OpenShift asks for delete of whoever gives an object an owner
{{ include "hedgerow.leaseRules" . }}
{{- if include "hedgerow.consents" . | fromJsonArray }}
# To remember who held a namespace's name.
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, list, watch, patch, delete]}
{{- end }}
---
{{ include "hedgerow.roleBinding" . }}
---
# So that `hedgerow why` can tell anyone whether the operator is alive.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "hedgerow.localMetadata" (list . "hedgerow-pulse") }}
rules:
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [hedgerow], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
{{ include "hedgerow.localMetadata" (list . "hedgerow-pulse") }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: hedgerow-pulse}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
{{- if .Values.install.enabled }}
---
# For the approvals that an InstallPolicy demands. It counts only through a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-approver") }}
rules:
- {apiGroups: [hedgerow.dev], resources: [scopedinstalls], verbs: [get, list, watch, approve]}
- {apiGroups: [hedgerow.dev], resources: [approvals], verbs: [get, list, watch, create]}
{{- end }}
{{- end }}
