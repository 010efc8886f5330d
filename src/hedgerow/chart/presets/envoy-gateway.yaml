# Envoy Gateway: envoyproxy/gateway at d32f2829. It asks for no ReferenceGrant for telemetry, or for a Backend's host.
groups: [gateway.envoyproxy.io]
referenceGrants: true
severity: medium
policy:
  resources:
  - securitypolicies.gateway.envoyproxy.io
  - clienttrafficpolicies.gateway.envoyproxy.io
  - envoyextensionpolicies.gateway.envoyproxy.io
  - httproutefilters.gateway.envoyproxy.io
  - envoyproxies.gateway.envoyproxy.io
  - backends.gateway.envoyproxy.io
  references:
  - {path: spec..backendRef, resource: services, kindPath: kind}
  - {path: "spec..backendRefs[*]", resource: services, kindPath: kind}
  - {path: "spec.endpoints[*].fqdn.hostname", resource: services, format: DNS}
  - {path: "spec.apiKeyAuth.credentialRefs[*]", resource: secrets}
  - {path: spec.basicAuth.users, resource: secrets}
  - {path: spec.oidc.clientIDRef, resource: secrets}
  - {path: spec.oidc.clientSecret, resource: secrets}
  - {path: spec.credentialInjection.credential.valueRef, resource: secrets}
  - {path: "spec.wasm[*].code.image.pullSecretRef", resource: secrets}
  - {path: "spec.wasm[*].code[*].tls.caCertificateRef", resource: secrets, kindPath: kind}
  - {path: "spec.tls.clientValidation.caCertificateRefs[*]", resource: secrets, kindPath: kind}
  - {path: "spec.tls.clientValidation.crl.refs[*]", resource: secrets, kindPath: kind}
dismissed:
  "*.clientCertificateRef.namespace": Envoy Gateway refuses any but the object's own.
  "*:spec.targetSelectors*.namespaces": Selects only targets whose namespace has a ReferenceGrant for the policy.
  "backendtrafficpolicies:spec.rateLimit.*etadata.namespace": A namespace of Envoy's metadata.
  "envoyextensionpolicies:*.metadata.*Namespaces": Namespaces of Envoy's metadata.
  "envoyproxies:*.envoyServiceAccount": Names the account that is made for the proxy's Pods.
