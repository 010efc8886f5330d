# APISIX Ingress Controller: apache/apisix-ingress-controller at d510f665. It asks for a ReferenceGrant only for a Consumer's Secret.
groups: [apisix.apache.org]
referenceGrants: true
clusterScoped: [apisixclusterconfigs.apisix.apache.org]
parts:
  objects:
    resources:
    - apisixtlses.apisix.apache.org
    - apisixupstreams.apisix.apache.org
    - apisixroutes.apisix.apache.org
    - consumers.apisix.apache.org
    references:
    - {path: spec.secret, resource: secrets}
    - {path: spec.client.caSecret, resource: secrets}
    - {path: spec.tlsSecret, resource: secrets}
    - {path: "spec.portLevelSettings[*].tlsSecret", resource: secrets}
    - {path: "spec.credentials[*].secretRef", resource: secrets}
    - path: "spec.http[*]"
      resource: apisixpluginconfigs.apisix.apache.org
      namePath: plugin_config_name
      namespacePath: plugin_config_namespace
    # Adds credentials that the Gateway then accepts. Its allowedRoutes are not asked.
    - {path: spec.gatewayRef, resource: gateways.gateway.networking.k8s.io, writes: true}
  annotations:
    resources: [ingresses.networking.k8s.io]
    namespaces: ['metadata.annotations["k8s.apisix.apache.org/svc-namespace"]']  # all its backends are looked up there
