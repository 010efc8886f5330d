{{- $argocd := .Values.argocd }}
{{- if $argocd.enabled }}
# The operator has a ClusterRole, as Argo CD's namespace may not exist yet. This confines its writes.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
{{ include "hedgerow.metadata" (list . "hedgerow-operator-argocd") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - {apiGroups: [argoproj.io], apiVersions: ["*"], resources: [appprojects], operations: [UPDATE]}
    - {apiGroups: [apps], apiVersions: ["*"], resources: [deployments, statefulsets], operations: [UPDATE]}
    - apiGroups: [""]
      apiVersions: [v1]
      resources: [configmaps, secrets]
      resourceNames: {{ list "argocd-cmd-params-cm" $argocd.clusterSecret.name | compact | toJson }}
      operations: [UPDATE]
  matchConditions:
  {{- include "hedgerow.onlyOperator" . | nindent 2 }}
  - name: not-a-copy
    expression: "!oldObject.metadata.?labels[?'hedgerow.dev/managed'].hasValue() && !object.metadata.?labels[?'hedgerow.dev/managed'].hasValue()"
  validations:
  # Elsewhere, hedgerow-operator-workloads confines what restartWorkloads does.
  - expression: request.namespace == {{ toJson $argocd.namespace }}{{ if include "hedgerow.restartsWorkloads" . }} || request.resource.group == 'apps'{{ end }}
    reason: Forbidden
    message: Hedgerow may change Argo CD's objects only in Argo CD's namespace.
  - expression: >-
      request.resource.group != 'apps' ||
      (object.spec.template.spec == oldObject.spec.template.spec && object.spec.?replicas == oldObject.spec.?replicas)
    reason: Forbidden
    message: Hedgerow may restart Argo CD's workloads, but not change them.
---
{{ include "hedgerow.denyingBinding" (list . "hedgerow-operator-argocd") }}
{{- else if include "hedgerow.hasFinalizersToRelease" . }}
# The feature is off, but namespaces still hold its finalizer. The next upgrade drops this.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-argocd") }}
rules:
- {apiGroups: [""], resources: [namespaces], verbs: [patch]}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-argocd") }}
{{- end }}
