{{- if not .Values.confinedNamespaces }}
{{ include "hedgerow.operator" . }}
---
apiVersion: v1
kind: Service
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
spec:
  selector:
    {{- include "hedgerow.selector" . | nindent 4 }}
  ports:
  - {name: webhook, port: 443, targetPort: webhook}
  - {name: metrics, port: 8080, targetPort: metrics}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "hedgerow.selector" . | nindent 6 }}
{{- end }}
