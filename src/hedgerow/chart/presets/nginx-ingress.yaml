# F5's NGINX Ingress Controller: nginx/kubernetes-ingress at 0eb3072d.
groups: [k8s.nginx.org, appprotect.f5.com, appprotectdos.f5.com]
parts:
  servers:
    resources:
    - virtualservers.k8s.nginx.org
    - virtualserverroutes.k8s.nginx.org
    - transportservers.k8s.nginx.org
    - policies.k8s.nginx.org
    - dosprotectedresources.appprotectdos.f5.com
    references:
    - {path: "spec..policies[*]", resource: &policies policies.k8s.nginx.org}  # each is used with its Secrets
    - {path: "spec.upstreams[*].service", resource: services}
    - {path: spec.externalAuth.authServiceName, resource: services}
    - {path: spec.externalAuth.trustedCertSecret, resource: secrets}
    - {path: spec.waf.apPolicy, resource: &firewalls appolicies.appprotect.f5.com}
    - {path: spec.waf..apLogConf, resource: &logs aplogconfs.appprotect.f5.com}
    - {path: spec..dos, resource: &protected dosprotectedresources.appprotectdos.f5.com}
    - {path: spec.apDosPolicy, resource: apdospolicies.appprotectdos.f5.com}
    - {path: spec.dosSecurityLog.apDosLogConf, resource: apdoslogconfs.appprotectdos.f5.com}
    forbidden: ["spec..*snippets", "spec..*Snippets"]  # a snippet can read the controller's token and every key that it serves
  annotations:
    resources: [ingresses.networking.k8s.io]
    references:
    - {path: 'metadata.annotations["nginx.org/policies"]', resource: *policies}
    - {path: 'metadata.annotations["nginx.com/policies"]', resource: *policies}
    - {path: 'metadata.annotations["appprotect.f5.com/app-protect-policy"]', resource: *firewalls}
    - {path: 'metadata.annotations["appprotect.f5.com/app-protect-security-log"]', resource: *logs}
    - {path: 'metadata.annotations["appprotectdos.f5.com/app-protect-dos-resource"]', resource: *protected}
    forbidden:
    - 'metadata.annotations["nginx.org/location-snippets"]'
    - 'metadata.annotations["nginx.org/server-snippets"]'
delegated:
- resources: [virtualservers.k8s.nginx.org]  # the route must name this server's host
  references: [{path: "spec.routes[*].route", resource: virtualserverroutes.k8s.nginx.org}]
dismissed:
  "*:spec.waf.*BundleSource.namespace": A tenant of F5's management service.
  "appolicies:*.maximumNamespaceLength": Of XML.
