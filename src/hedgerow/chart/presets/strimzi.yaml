# Strimzi, read at strimzi/strimzi-kafka-operator@8541da1e.
groups: [kafka.strimzi.io, core.strimzi.io]
policy:
  resources: [kafkas.kafka.strimzi.io]
  namespaces:  # an account beside the Kafka gets a Role there, which covers Secrets
  - spec.entityOperator.userOperator.watchedNamespace
  - spec.entityOperator.topicOperator.watchedNamespace
dismissed:
  "*.template.*erviceAccount": Labels and annotations for an account that is made beside the object.
  "*.networkPolicyPeers*.namespaceSelector": Says who may connect, and reaches nothing.
  "*:*.configuration.parentRefs*.namespace": Goes into a route, which that Gateway admits or not.
  "kafkatopiccontrolaclses:*": Not a kind of Strimzi's. A catalogue of schemas files this Gatekeeper constraint under its group.
