{{- /* Templates, not crds/, so that they upgrade. All of them always, so that turning a feature off loses nothing. */}}
{{- range $path, $_ := .Files.Glob "definitions/*.yaml" }}
---
{{ $.Files.Get $path }}
{{- end }}
