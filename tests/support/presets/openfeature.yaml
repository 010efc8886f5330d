- advisories: [CVE-2026-54495]
  refused: metadata.annotations["openfeature.dev/featureflagsource"]
  object:
    apiVersion: v1
    kind: Pod
    metadata: {annotations: {openfeature.dev/enabled: "true", openfeature.dev/featureflagsource: theirs/flags}}
- object:
    apiVersion: v1
    kind: Pod
    metadata: {annotations: {openfeature.dev/enabled: "true", openfeature.dev/featureflagsource: "flags, ours/more"}}
- refused: spec.sources[0].source
  object:
    apiVersion: core.openfeature.dev/v1beta1
    kind: FeatureFlagSource
    spec: {sources: [{source: theirs/flags}]}
- object:
    apiVersion: core.openfeature.dev/v1beta1
    kind: FeatureFlagSource
    spec: {sources: [{provider: kubernetes, source: ours/flags}, {provider: http, source: "https://flags.example.com/all"}]}
