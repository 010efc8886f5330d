{{- $metrics := .Values.metrics }}
{{- define "hedgerow.monitoringLabels" -}}
{{- range $key, $value := . }}
    {{ toJson $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- if and $metrics.auth (not .Values.confinedNamespaces) }}
# Bind this to whoever scrapes. The Prometheus Operator's usual roles hold the same rule already.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-metrics-reader") }}
rules:
- {nonResourceURLs: [/metrics], verbs: [get]}
{{- end }}
{{- if $metrics.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "hedgerow.metadata" (list . "hedgerow") }}
{{- include "hedgerow.monitoringLabels" $metrics.labels }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  selector:
    matchLabels:
      {{- include "hedgerow.selector" . | nindent 6 }}
  endpoints:
  - honorLabels: true  # or the label namespace becomes the operator's own
    {{- if $metrics.auth }}
    port: metrics-auth
    scheme: https
    bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
    tlsConfig:
      serverName: hedgerow.{{ .Release.Namespace }}.svc
      ca: {secret: {name: hedgerow-webhook-tls, key: tls.crt}}
    {{- else }}
    port: metrics
    {{- end }}
{{- end }}
{{- if $metrics.prometheusRule }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "hedgerow.metadata" (list . "hedgerow") }}
{{- include "hedgerow.monitoringLabels" $metrics.labels }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  {{- .Files.Get "monitoring/alerts.yaml" | replace "docs/troubleshooting" (printf "%s/troubleshooting" ($metrics.docsUrl | default "docs" | trimSuffix "/")) | nindent 2 }}
{{- end }}
{{- if $metrics.dashboard }}
---
apiVersion: v1
kind: ConfigMap
{{ include "hedgerow.metadata" (list . "hedgerow-dashboard") }}
{{- include "hedgerow.monitoringLabels" (merge (dict) $metrics.labels (dict "grafana_dashboard" "1")) }}
  namespace: {{ .Release.Namespace | quote }}
data:
  hedgerow.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
