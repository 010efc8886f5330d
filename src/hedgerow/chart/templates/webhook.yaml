# Kinds of a disabled feature match too, so none is stored unchecked.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "hedgerow.metadata" (list . "hedgerow") }}
webhooks:
- name: authors.hedgerow.dev
  {{- include "hedgerow.webhook" (list . "/validate") | nindent 2 }}
  rules:
  - apiGroups: [hedgerow.dev]
    apiVersions: ["*"]
    operations: [CREATE, UPDATE]
    resources: ["*"]
