# AWS Controllers for Kubernetes, read at aws-controllers-k8s/runtime@95428e7b and rds-controller@8b3f5f27.
# One switch, on by default, lets every reference cross.
groups: [services.k8s.aws, "*.services.k8s.aws"]
clusterScoped: [iamroleselectors.services.k8s.aws, "!*.services.k8s.aws"]
policy:
  resources: ["*.services.k8s.aws"]
  references:
  - {path: spec..*Ref.from, resource: "*.services.k8s.aws"}
  - {path: "spec..*Refs[*].from", resource: "*.services.k8s.aws"}
  # Each service names these as AWS does. With namespacePath, a plain text of such a name is no reference.
  - {path: spec..*assword, <<: &secret {resource: secrets, namespacePath: namespace}}
  - {path: "spec..passwords[*]", <<: *secret}
  - {path: spec..*Token, <<: *secret}
  - {path: spec..*Secret, <<: *secret}
  - {path: spec.secretString, <<: *secret}
  - {path: spec.certificate, <<: *secret}
  - {path: spec.certificateChain, <<: *secret}
  - {path: spec.privateKey, <<: *secret}
  - {path: spec.*Output, <<: *secret, writes: true}
  - {path: spec.exportTo, <<: *secret, writes: true}
  - {path: "spec.to[kind=secret]", resource: secrets, writes: true}
  - {path: "spec.to[kind=configmap]", resource: configmaps, writes: true}
  namespaces: [spec.kubernetes.metadata.namespace]  # where an AdoptedResource, of older releases, puts its object
dismissed:
  "accessentries:*.accessScope.namespaces": &eks In the EKS cluster, and AWS decides who may set it.
  "fargateprofiles:spec.selectors*.namespace": *eks
  "podidentityassociations:spec.*": *eks
  "virtualclusters:*.eksInfo.namespace": *eks
  "addons:spec.serviceAccountRole*": An IAM role.
  "addons:spec.podIdentityAssociations*": *eks
  "metricalarms:*.namespace": &metrics CloudWatch's namespace.
  "scalingpolicies:*MetricSpecification.namespace": *metrics
  "scal*:spec.serviceNamespace": The name of an AWS service.
  "brokers:spec.ldapServerMetadata.serviceAccountUsername": An account in LDAP.
  "healthchecks:*.alarmIdentifier": A CloudWatch alarm.
