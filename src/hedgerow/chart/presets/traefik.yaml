# Traefik: traefik/traefik at fd5a576d. Its own guards are switches for the whole cluster.
groups: [traefik.io]
severity: medium
parts:
  http:
    resources: [ingressroutes.traefik.io, traefikservices.traefik.io, middlewares.traefik.io]
    references:
    - {path: "spec.routes[*].services[*]", resource: services, kindPath: kind}
    - {path: "spec[*].services[*]", resource: services, kindPath: kind}
    - {path: "spec.failover[*]", resource: services, kindPath: kind}
    - {path: spec.mirroring, resource: services, kindPath: kind}
    - {path: "spec.mirroring.mirrors[*]", resource: services, kindPath: kind}
    - {path: spec.errors.service, resource: services, kindPath: kind}
    - {path: "spec..middlewares[*]", resource: &middlewares middlewares.traefik.io}
    - {path: spec.tls.options, resource: &options tlsoptions.traefik.io}
    - {path: "spec.parentRefs[*]", writes: true}  # adds routes below that one
    - {path: "spec..middlewares[*].name", resource: *middlewares, format: Dash}
    - {path: spec.tls.options.name, resource: *options, format: Dash}
    - {path: spec..serversTransport, resource: &transports serverstransports.traefik.io, format: Dash}
    - {path: "spec..services[*].name", resource: &services traefikservices.traefik.io, format: Dash}
    - {path: "spec.failover[*].name", resource: *services, format: Dash}
    - {path: spec.mirroring..name, resource: *services, format: Dash}
    - {path: spec.errors.service.name, resource: *services, format: Dash}
    forbidden: ["spec..name[=api@internal]", "spec..name[=rest@internal]"]  # show, or set, every namespace's routes
  streams:
    resources: [ingressroutetcps.traefik.io, ingressrouteudps.traefik.io]
    references:
    - {path: "spec.routes[*].services[*]", resource: services}
    - {path: "spec.routes[*].middlewares[*]", resource: middlewaretcps.traefik.io}
    - {path: spec.tls.options, resource: *options}
    - {path: "spec.routes[*].middlewares[*].name", resource: middlewaretcps.traefik.io, format: Dash}
    - {path: spec.tls.options.name, resource: *options, format: Dash}
    - {path: "spec.routes[*].services[*].serversTransport", resource: serverstransporttcps.traefik.io, format: Dash}
  annotations:
    resources: [ingresses.networking.k8s.io, services]
    references:
    - {path: 'metadata.annotations["traefik.ingress.kubernetes.io/router.middlewares"i]', resource: *middlewares, format: Dash}
    - {path: 'metadata.annotations["traefik.ingress.kubernetes.io/router.tls.options"i]', resource: *options, format: Dash}
    - {path: 'metadata.annotations["traefik.ingress.kubernetes.io/service.middlewares"i]', resource: *middlewares, format: Dash}
    - {path: 'metadata.annotations["traefik.ingress.kubernetes.io/service.serverstransport"i]', resource: *transports, format: Dash}
notInSchemas: [spec.failover, kind of spec.failover]
dismissed:
  "*:spec.tls.store.namespace": Traefik ignores a route's store.
