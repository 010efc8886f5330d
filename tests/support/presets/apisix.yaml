- refused: spec.secret
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixTls
    spec: {hosts: [example.com], secret: {name: tls, namespace: theirs}}
- refused: spec.http[0]
  object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    spec: {http: [{name: web, plugin_config_name: auth, plugin_config_namespace: theirs}]}
- object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixTls
    spec: {hosts: [example.com], secret: {name: tls, namespace: ours}}
- object:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    spec: {http: [{name: web, plugin_config_name: auth, backends: [{serviceName: web, servicePort: 80}]}]}
- refused: spec.gatewayRef
  object:
    apiVersion: apisix.apache.org/v1alpha1
    kind: Consumer
    spec: {gatewayRef: {name: shared, namespace: theirs}}
- refused: metadata.annotations["k8s.apisix.apache.org/svc-namespace"]
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {k8s.apisix.apache.org/svc-namespace: theirs}}
