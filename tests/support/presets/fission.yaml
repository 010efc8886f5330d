- advisories: [CVE-2026-49821]
  refused: spec.environment
  object:
    apiVersion: fission.io/v1
    kind: Package
    spec: {environment: {name: python, namespace: theirs}}
- advisories: [CVE-2026-49822]
  refused: spec.namespace
  object:
    apiVersion: fission.io/v1
    kind: KubernetesWatchTrigger
    spec: {namespace: theirs, type: pod}
- advisories: [CVE-2026-49823]
  refused: spec.package.packageref
  object:
    apiVersion: fission.io/v1
    kind: Function
    spec: {package: {packageref: {name: code, namespace: theirs}}}
- advisories: [CVE-2026-49824]
  refused: spec.environment
  object:
    apiVersion: fission.io/v1
    kind: Function
    spec: {environment: {name: python, namespace: theirs}}
- object:
    apiVersion: fission.io/v1
    kind: Function
    spec: {environment: {name: python, namespace: ours}, package: {packageref: {name: code, namespace: ""}}}
