# Aiven, read at aiven/aiven-operator@f15ffef0.
groups: [aiven.io]
severity: medium
policy:
  resources: ["*.aiven.io"]
  references:
  - {path: spec.connInfoSecretSource, resource: secrets}  # has had no namespace since 0.37.0
  - {path: spec.projectVPCRef, resource: projectvpcs.aiven.io}
dismissed:
  "serviceintegrationendpoints:spec.externalAWSCloudwatchMetrics.namespace": CloudWatch's namespace.
