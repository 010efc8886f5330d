# ingress-nginx: kubernetes/ingress-nginx at dbb11b92. Its own guard is one switch for the whole cluster.
policy:
  resources: [ingresses.networking.k8s.io]
  references:
  - {path: 'metadata.annotations["nginx.ingress.kubernetes.io/auth-secret"]', resource: secrets}
  - {path: 'metadata.annotations["nginx.ingress.kubernetes.io/auth-tls-secret"]', resource: secrets}
  - {path: 'metadata.annotations["nginx.ingress.kubernetes.io/proxy-ssl-secret"]', resource: secrets}
  - {path: 'metadata.annotations["nginx.ingress.kubernetes.io/auth-proxy-set-headers"]', resource: configmaps}
  - {path: 'metadata.annotations["nginx.ingress.kubernetes.io/custom-headers"]', resource: configmaps}
  - {path: 'metadata.annotations["nginx.ingress.kubernetes.io/fastcgi-params-configmap"]', resource: configmaps}
  forbidden:  # a snippet can read the controller's token, and so every Secret
  - 'metadata.annotations["nginx.ingress.kubernetes.io/auth-snippet"]'
  - 'metadata.annotations["nginx.ingress.kubernetes.io/configuration-snippet"]'
  - 'metadata.annotations["nginx.ingress.kubernetes.io/modsecurity-snippet"]'
  - 'metadata.annotations["nginx.ingress.kubernetes.io/server-snippet"]'
  - 'metadata.annotations["nginx.ingress.kubernetes.io/stream-snippet"]'
