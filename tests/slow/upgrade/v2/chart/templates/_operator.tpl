{{/* One operator, in .Release.Namespace: its account, settings and Deployment. */}}
{{- define "hedgerow.operator" -}}
{{- $metrics := .Values.metrics | default dict -}}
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
  {{- with .Values.webhook.clientCA }}
  client-ca.crt: {{ toJson . }}
  {{- end }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "hedgerow.localMetadata" (list . "hedgerow") }}
spec:
  replicas: {{ if .Values.confinedNamespaces }}{{ min 1 .Values.replicas }}{{ else }}{{ .Values.replicas }}{{ end }}
  strategy:
    {{- if .Values.hostNetwork }}
    rollingUpdate: {maxUnavailable: 1, maxSurge: 0}  # a new Pod needs the old one's ports
    {{- else }}
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
    {{- end }}
  selector:
    matchLabels:
      {{- include "hedgerow.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "hedgerow.labels" . | nindent 8 }}
      annotations:
        hedgerow.dev/settings: {{ print (include "hedgerow.settings" .) (.Values.webhook.clientCA | default "") | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: hedgerow
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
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
        - --lease-seconds={{ .Values.leaseSeconds | default 12 | int }}
        - --log-level={{ .Values.logLevel }}
        {{- if $metrics.auth }}
        - --metrics-auth-port={{ $metrics.authPort | default 8443 | int }}
        {{- end }}
        {{- if .Values.webhook.clientCA }}
        - --webhook-client-ca=/etc/hedgerow/client-ca.crt
        {{- range .Values.webhook.clientNames | default nil | required "webhook.clientCA needs webhook.clientNames: that CA may sign users' certificates too." }}
        - {{ printf "--webhook-client-name=%s" . | replace "$" "$$" | toJson }}
        {{- end }}
        {{- end }}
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
        {{- if $metrics.auth }}
        - {name: metrics-auth, containerPort: {{ $metrics.authPort | default 8443 | int }}}
        {{- end }}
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
          periodSeconds: 2
          timeoutSeconds: 5
          failureThreshold: 7
        lifecycle:
          preStop: {sleep: {seconds: 5}}  # the API server calls a Pod for a moment after it leaves the Service
        volumeMounts:
        - {name: settings, mountPath: /etc/hedgerow, readOnly: true}
        - {name: tmp, mountPath: /tmp}
      volumes:
      - {name: settings, configMap: {name: hedgerow}}
      - {name: tmp, emptyDir: {sizeLimit: 2Gi}}
{{- with .Values.networkPolicy }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "hedgerow.localMetadata" (list $ "hedgerow") }}
spec:
  podSelector:
    matchLabels:
      {{- include "hedgerow.selector" $ | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
  {{- if not $.Values.confinedNamespaces }}
  - ports: [{port: webhook}]
    from: {{ .apiServer | default nil | required "networkPolicy.apiServer is empty, so the API server could not reach the webhook. List its peers." | toJson }}
  {{- end }}
  {{- with .scrapers }}
  - ports: [{port: {{ $metrics.auth | default false | ternary "metrics-auth" "metrics" }}}]
    from: {{ toJson . }}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "hedgerow.pod" -}}
enableServiceLinks: false
securityContext: {{ mergeOverwrite (dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault")) (.Values.podSecurityContext | default dict) | toJson }}
{{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}

{{- define "hedgerow.container" -}}
image: {{ printf "%s:%s@%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) (.Values.image.digest | default "") | trimSuffix "@" | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources: {{ toJson .Values.resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}
