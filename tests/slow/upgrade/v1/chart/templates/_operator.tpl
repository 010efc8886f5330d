{{/* One operator, in .Release.Namespace: its account, settings and Deployment. */}}
{{- define "hedgerow.operator" -}}
apiVersion: v1
kind: ServiceAccount
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
---
apiVersion: v1
kind: ConfigMap
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
data:
  settings.json: |
    {{- include "hedgerow.settings" . | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
spec:
  replicas: {{ if .Values.confinedNamespaces }}{{ min 1 .Values.replicas }}{{ else }}{{ .Values.replicas }}{{ end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "hedgerow.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "hedgerow.labels" . | nindent 8 }}
      annotations:
        hedgerow.dev/settings: {{ include "hedgerow.settings" . | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: hedgerow
      {{- include "hedgerow.pod" . | nindent 6 }}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            {{- include "hedgerow.selector" . | nindent 12 }}
      containers:
      - name: operator
        {{- include "hedgerow.container" . | nindent 8 }}
        args:
        - operator
        - --settings=/etc/hedgerow/settings.json
        - --webhook-port={{ int .Values.webhook.port }}
        - --metrics-port={{ int .Values.metricsPort }}
        - --certificate-seconds={{ int .Values.webhook.certificateSeconds }}
        - --watch-seconds={{ int .Values.watchSeconds }}
        - --log-level={{ .Values.logLevel }}
        env:
        - name: POD_NAME
          valueFrom: {fieldRef: {fieldPath: metadata.name}}
        {{- if .Values.confinedNamespaces }}
        - {name: WATCH_NAMESPACE, value: {{ .Release.Namespace | quote }}}
        {{- else if .Values.watchNamespaces }}
        - {name: WATCH_NAMESPACE, value: "{{ join "," .Values.watchNamespaces }},"}  # without a comma, one name confines
        {{- end }}
        ports:
        - {name: webhook, containerPort: {{ int .Values.webhook.port }}}
        - {name: metrics, containerPort: {{ int .Values.metricsPort }}}
        startupProbe:
          httpGet: {path: /healthz, port: metrics}
          periodSeconds: 2
          failureThreshold: 30
        livenessProbe:
          httpGet: {path: /healthz, port: metrics}
          timeoutSeconds: 5
          failureThreshold: 6
        readinessProbe:
          httpGet: {path: /readyz, port: metrics}
          periodSeconds: 5
          timeoutSeconds: 5
        lifecycle:
          preStop: {sleep: {seconds: 5}}  # the API server calls a Pod for a moment after it leaves the Service
        volumeMounts:
        - {name: settings, mountPath: /etc/hedgerow, readOnly: true}
        - {name: tmp, mountPath: /tmp}
      volumes:
      - {name: settings, configMap: {name: hedgerow}}
      - {name: tmp, emptyDir: {sizeLimit: 2Gi}}
{{- end }}

{{- define "hedgerow.pod" -}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
{{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}

{{- define "hedgerow.container" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources: {{ toJson .Values.resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}
