- refused: spec.kafkaRestClassRef
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaTopic
    spec: {kafkaRestClassRef: {name: default, namespace: theirs}}
- object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connect
    spec: {dependencies: {kafka: {bootstrapEndpoint: "kafka.theirs.svc:9071"}}}
