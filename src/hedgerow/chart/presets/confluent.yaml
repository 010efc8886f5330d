# Confluent for Kubernetes. Its source is closed, so this goes by the schemas in datreeio/CRDs-catalog@7b1e26ef, and
# takes each reference to be followed.
groups: [platform.confluent.io]
policy:
  resources: ["*.platform.confluent.io"]
  references:  # where it writes, the operator administers that server
  - {path: spec..kafkaRestClassRef, resource: kafkarestclasses.platform.confluent.io, writes: true}
  - {path: spec.*afkaClusterRef, resource: kafkas.platform.confluent.io, writes: true}
  - {path: spec.connectClusterRef, resource: connects.platform.confluent.io, writes: true}
  - {path: spec..schemaRegistryClusterRef, resource: schemaregistries.platform.confluent.io, writes: true}
  - {path: spec.cmfRestClassRef, resource: cmfrestclasses.platform.confluent.io, writes: true}
  - {path: spec.dependencies.kafka, resource: kafkas.platform.confluent.io, writes: true}
  - {path: spec.dependencies.zookeeper, resource: zookeepers.platform.confluent.io, writes: true}
  - {path: spec.dependencies.kRaftController, resource: &controllers kraftcontrollers.platform.confluent.io, writes: true}
  - {path: spec.dependencies.kRaftController.clusterRef, resource: *controllers}
  - {path: spec..discovery, resource: "*.platform.confluent.io"}
  namespaces: [spec.kubernetesNamespace]  # where a FlinkEnvironment's applications run
dismissed:
  "*:*.serviceAccount*": Runs the object's own Pods.
  "flink*:*.metadata.namespace": In a template for the object's own parts.
