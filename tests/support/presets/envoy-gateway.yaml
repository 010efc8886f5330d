- refused: spec.oidc.clientSecret
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    spec: {oidc: {clientSecret: {name: oidc, namespace: theirs}}}
- refused: spec.extAuth.http.backendRefs[0]
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    spec: {extAuth: {http: {backendRefs: [{name: auth, namespace: theirs, port: 80}]}}}
- refused: spec.telemetry.accessLog.settings[0].sinks[0].openTelemetry.backendRefs[0]
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    spec: {telemetry: {accessLog: {settings: [{sinks: [{openTelemetry: {backendRefs: [{name: otel, namespace: theirs}]}}]}]}}}
- refused: spec.endpoints[0].fqdn.hostname
  object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    spec: {endpoints: [{fqdn: {hostname: db.theirs.svc.cluster.local, port: 80}}]}
- object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    spec: {basicAuth: {users: {group: "", kind: Secret, name: users}}, extAuth: {grpc: {backendRefs: [{name: auth, port: 9002}]}}}
- object:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    spec: {endpoints: [{fqdn: {hostname: api.example.com, port: 443}}]}
