# Elastic Cloud on Kubernetes, read at elastic/cloud-on-k8s@7b93383d. Its own check is one switch, which is off by default.
groups: ["*.k8s.elastic.co"]
exemptNamespaces: [kube-system, elastic-system]  # a policy beside the operator is meant for the whole cluster
writtenByOperator: {secure-settings: elasticsearches.elasticsearch.k8s.elastic.co}
policy:
  resources:
  - elasticsearches.elasticsearch.k8s.elastic.co
  - kibanas.kibana.k8s.elastic.co
  - apmservers.apm.k8s.elastic.co
  - beats.beat.k8s.elastic.co
  - agents.agent.k8s.elastic.co
  - logstashes.logstash.k8s.elastic.co
  - enterprisesearches.enterprisesearch.k8s.elastic.co
  - elasticmapsservers.maps.k8s.elastic.co
  references:  # where it writes, the operator gives the referrer a user, a token or trust there
  - {path: spec.elasticsearchRef, resource: &search elasticsearches.elasticsearch.k8s.elastic.co, writes: true}
  - {path: "spec.elasticsearchRefs[*]", resource: *search, writes: true}
  - {path: "spec.monitoring[*].elasticsearchRefs[*]", resource: *search, writes: true}
  - {path: "spec.remoteClusters[*].elasticsearchRef", resource: *search, writes: true}
  - {path: spec.kibanaRef, resource: kibanas.kibana.k8s.elastic.co, writes: true}
  - {path: spec.fleetServerRef, resource: agents.agent.k8s.elastic.co, writes: true}
  - {path: spec.enterpriseSearchRef, resource: enterprisesearches.enterprisesearch.k8s.elastic.co}
  - {path: spec.packageRegistryRef, resource: packageregistries.packageregistry.k8s.elastic.co}
parts:
  autoops:  # it gets an API key for each Elasticsearch that it selects
    resources: [autoopsagentpolicies.autoops.k8s.elastic.co]
    namespaces: [spec.namespaceSelector, "spec[namespaceSelector=]"]
  secure-settings:  # the operator copies the Secrets that this lists, and older releases trusted the list
    resources: [secrets]
    references:
    - {path: 'metadata.annotations["policy.k8s.elastic.co/secure-settings-secrets"]', resource: secrets}
dismissed:
  "*spec.serviceAccountName": The account of its own namespace whose RBAC the operator's own check asks about.
  "*.metadata.namespace": In a template for an object that is made beside this one.
  "stackconfigpolicies:spec.variablesFrom*.namespace": The operator refuses another, except for a policy beside itself.
