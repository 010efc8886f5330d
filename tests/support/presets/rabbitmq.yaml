- object:
    apiVersion: rabbitmq.com/v1beta1
    kind: Queue
    spec: {rabbitmqClusterReference: {name: broker, namespace: theirs}}
