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
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
  verbs: [list, watch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations]
  resourceNames: [hedgerow]
  verbs: [list, watch, patch]
# For inventories, and to release finalizers once the feature is off. A policy keeps it from the spec.
- apiGroups: [hedgerow.dev]
  resources: [scopedinstalls]
  verbs: [list, patch]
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
  verbs: [list, watch, patch]
{{ include "hedgerow.leaseRules" . }}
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
{{- end }}
