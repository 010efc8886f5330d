# Knative Eventing: knative/eventing at 8cf4c4b6.
groups: [eventing.knative.dev, messaging.knative.dev, flows.knative.dev, sources.knative.dev, sinks.knative.dev]
severity: medium
policy:
  resources: ["*.eventing.knative.dev", "*.messaging.knative.dev", "*.flows.knative.dev", "*.sources.knative.dev"]
  references:
  - {path: spec.sink.ref, kindPath: kind}
  - {path: spec.subscriber.ref, kindPath: kind}
  - {path: spec.reply.ref, kindPath: kind}
  - {path: spec.delivery.deadLetterSink.ref, kindPath: kind}
  - {path: "spec.steps[*]..ref", kindPath: kind}
  - {path: "spec.branches[*]..ref", kindPath: kind}
delegated:
- resources: [triggers.eventing.knative.dev, subscriptions.messaging.knative.dev]  # Knative checks the writer's RBAC there
  references:
  - {path: spec.brokerRef, resource: brokers.eventing.knative.dev}
  - {path: spec.channel, kindPath: kind}
dismissed:
  "brokers:spec.config.namespace": Knative fills in a ConfigMap of its own namespace for each Broker that names none.
  "*channels:spec.subscribers*": Knative copies these from Subscriptions, which are checked.
  "eventpolicies:spec.from*": Says who may send events here, and reaches nothing.
  "eventtypes:spec.reference.namespace": Records where such events are found. Nothing is delivered by it.
  "sinkbindings:spec.subject.namespace": Knative refuses any but the object's own.
  "apiserversources:spec.namespaceSelector": The source's own account must be allowed to watch there.
  "*:spec*.serviceAccountName": Runs Pods in the object's own namespace.
