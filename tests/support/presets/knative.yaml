- refused: spec.subscriber.ref
  object:
    apiVersion: eventing.knative.dev/v1
    kind: Trigger
    spec: {broker: default, subscriber: {ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: web, namespace: theirs}}}
- object:
    apiVersion: eventing.knative.dev/v1
    kind: Broker
    spec:
      config: {apiVersion: v1, kind: ConfigMap, name: config-br-default-channel, namespace: knative-eventing}
      delivery: {deadLetterSink: {ref: {apiVersion: v1, kind: Service, name: dead, namespace: ours}}}
- refused: spec.sink.ref
  object:
    apiVersion: sources.knative.dev/v1
    kind: PingSource
    spec: {sink: {ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: default, namespace: theirs}}}
- refused: spec.steps[0].ref
  object:
    apiVersion: flows.knative.dev/v1
    kind: Sequence
    spec: {steps: [{ref: {apiVersion: v1, kind: Service, name: web, namespace: theirs}}]}
