- advisories: [CVE-2026-55225]
  refused: spec.entityOperator.userOperator.watchedNamespace
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    spec: {entityOperator: {userOperator: {watchedNamespace: theirs}}}
- object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    spec: {entityOperator: {userOperator: {}, topicOperator: {watchedNamespace: ours}}}
