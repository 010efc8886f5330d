# The operator fills in caBundle. Kinds of a disabled feature match too, so none is stored unchecked.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.metadata" (list . "hedgerow") }}
webhooks:
- name: authors.hedgerow.dev
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  timeoutSeconds: 10
  clientConfig:
    {{- if .Values.webhook.url }}
    url: {{ printf "%s/validate" .Values.webhook.url | quote }}
    {{- else }}
    service: {name: hedgerow, namespace: {{ .Release.Namespace | quote }}, path: /validate}
    {{- end }}
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: ["*"]
  matchConditions:
  - name: spec-changes
    expression: request.operation == 'CREATE' || object.spec != oldObject.spec
