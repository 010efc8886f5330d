# RabbitMQ's topology operator, read at rabbitmq/messaging-topology-operator@e736e2df. An annotation on the target is its consent.
groups: [rabbitmq.com]
delegated:
- resources:
  - bindings.rabbitmq.com
  - exchanges.rabbitmq.com
  - federations.rabbitmq.com
  - operatorpolicies.rabbitmq.com
  - permissions.rabbitmq.com
  - policies.rabbitmq.com
  - queues.rabbitmq.com
  - schemareplications.rabbitmq.com
  - shovels.rabbitmq.com
  - superstreams.rabbitmq.com
  - topicpermissions.rabbitmq.com
  - users.rabbitmq.com
  - vhosts.rabbitmq.com
  references:
  - {path: "spec.rabbitmqClusterReference[connectionSecret=]", resource: rabbitmqclusters.rabbitmq.com, writes: true}
  - {path: "spec.rabbitmqClusterReference[name=]", resource: secrets, namePath: connectionSecret.name}
openToAll:
  rabbitmqclusters.rabbitmq.com: ['metadata.annotations["rabbitmq.com/topology-allowed-namespaces"][=*]']
dismissed:
  "rabbitmqclusters:spec.override.*": Changes objects that are made beside the cluster.
