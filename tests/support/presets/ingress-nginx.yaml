- refused: metadata.annotations["nginx.ingress.kubernetes.io/auth-secret"]
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {nginx.ingress.kubernetes.io/auth-secret: theirs/users}}
- refused: metadata.annotations["nginx.ingress.kubernetes.io/custom-headers"]
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {nginx.ingress.kubernetes.io/custom-headers: theirs/headers}}
- refused: metadata.annotations["nginx.ingress.kubernetes.io/configuration-snippet"]
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {annotations: {nginx.ingress.kubernetes.io/configuration-snippet: "return 200;"}}
- object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        nginx.ingress.kubernetes.io/auth-secret: users
        nginx.ingress.kubernetes.io/auth-tls-secret: ours/ca
        nginx.ingress.kubernetes.io/rewrite-target: /$2
