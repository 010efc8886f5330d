- refused: spec.includes[0]
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    spec: {includes: [{name: blog, namespace: theirs}]}
- refused: spec.virtualhost.authorization.extensionRef
  object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    spec: {virtualhost: {authorization: {extensionRef: {name: auth, namespace: theirs}}}}
- object:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    spec: {virtualhost: {fqdn: example.com, tls: {secretName: theirs/wildcard}}, includes: [{name: blog}]}
