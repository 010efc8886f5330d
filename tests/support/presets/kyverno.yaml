- advisories: [CVE-2026-41068]
  refused: spec.rules[0].context[0].configMap
  object:
    apiVersion: kyverno.io/v1
    kind: Policy
    spec: {rules: [{context: [{name: settings, configMap: {name: settings, namespace: theirs}}]}]}
- refused: spec.rules[0].context[0].globalReference
  object:
    apiVersion: kyverno.io/v1
    kind: Policy
    spec: {rules: [{context: [{name: all, globalReference: {name: deployments}}]}]}
- refused: spec.rules[0].validate.cel
  object:
    apiVersion: kyverno.io/v1
    kind: Policy
    spec: {rules: [{validate: {cel: {paramKind: {apiVersion: v1, kind: Secret}, paramRef: {name: db, namespace: theirs}}}}]}
- object:
    apiVersion: kyverno.io/v1
    kind: Policy
    spec:
      rules:
      - match: {any: [{resources: {kinds: [Pod]}}]}
        context:
        - {name: settings, configMap: {name: settings, namespace: ours}}
        - {name: pods, apiCall: {urlPath: "/api/v1/namespaces/{{request.namespace}}/pods"}}
- object:
    apiVersion: kyverno.io/v1
    kind: Policy
    spec: {rules: [{context: [{name: settings, configMap: {name: settings, namespace: "{{ request.namespace }}"}}]}]}
- advisories: [CVE-2024-48921]
  refused: spec.match.any[0].resources
  object:
    apiVersion: kyverno.io/v2
    kind: PolicyException
    spec: {match: {any: [{resources: {kinds: [Pod]}}]}}
- refused: spec.match.any[0].resources.namespaces[0]
  object:
    apiVersion: kyverno.io/v2
    kind: PolicyException
    spec: {match: {any: [{resources: {kinds: [Pod], namespaces: [theirs]}}]}}
- object:
    apiVersion: kyverno.io/v2
    kind: PolicyException
    spec: {match: {any: [{resources: {kinds: [Pod], namespaces: [ours], names: ["tool*"]}}]}}
- advisories: [CVE-2026-22039]
  refused: spec.rules[0].context[0].apiCall.urlPath
  object:
    apiVersion: kyverno.io/v1
    kind: Policy
    spec: {rules: [{context: [{name: read, apiCall: {urlPath: "/api/v1/namespaces/{{request.object.data.ns}}/secrets"}}]}]}
- object:
    apiVersion: kyverno.io/v1
    kind: Policy
    spec:
      rules:
      - context:
        - {name: pods, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/pods"}}
        - {name: apps, apiCall: {urlPath: "/apis/apps/v1/namespaces/ours/deployments?labelSelector=a=b"}}
