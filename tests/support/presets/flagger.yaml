- refused: spec.analysis.metrics[0].templateRef
  object:
    apiVersion: flagger.app/v1beta1
    kind: Canary
    spec: {analysis: {metrics: [{name: errors, templateRef: {name: errors, namespace: theirs}}]}}
- object:
    apiVersion: flagger.app/v1beta1
    kind: Canary
    spec:
      service: {gatewayRefs: [{name: shared, namespace: theirs}]}
      analysis: {metrics: [{name: errors, templateRef: {name: errors}}], alerts: [{providerRef: {name: chat, namespace: ours}}]}
