{{- if and .Values.releaseOnUninstall (not .Values.confinedNamespaces) (or .Values.argocd.enabled .Values.install.enabled) }}
{{- /* After an uninstall, takes the finalizers off namespaces and installs. Its rights last only while it runs. */}}
{{- $hook := dict "helm.sh/hook" "post-delete" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
apiVersion: v1
kind: ServiceAccount
{{ include "hedgerow.localMetadata" (list . "hedgerow-release") }}
  annotations: {{ toJson $hook }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-release") }}
  annotations: {{ toJson $hook }}
rules:
- {apiGroups: [""], resources: [namespaces], verbs: [list, patch]}
- {apiGroups: [hedgerow.dev], resources: [scopedinstalls], verbs: [list, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ include "hedgerow.metadata" (list . "hedgerow-release") }}
  annotations: {{ toJson $hook }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: hedgerow-release}
subjects:
- {kind: ServiceAccount, name: hedgerow-release, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: batch/v1
kind: Job
{{ include "hedgerow.localMetadata" (list . "hedgerow-release") }}
  annotations: {{ merge (dict "helm.sh/hook-weight" "1") $hook | toJson }}
spec:
  template:
    spec:
      serviceAccountName: hedgerow-release
      restartPolicy: OnFailure
      {{- include "hedgerow.pod" . | nindent 6 }}
      containers:
      - name: release
        {{- include "hedgerow.container" . | nindent 8 }}
        args: [release]
{{- end }}
