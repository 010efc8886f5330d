# Each line that ends in a rule's name gives a finding of that rule there. Nothing else gives one.
apiVersion: v1  # open-to-all
kind: Namespace
metadata: {name: vault}
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata: {name: agreed, namespace: vault}
spec:
  mode: Reference
  name: agreed
  to:
    names:
    - team
    - ghost  # missing-namespace
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata: {name: by-label, namespace: vault}
spec:
  name: db
  to:
    selector: {matchLabels: {tier: gold, kubernetes.io/metadata.name: team}}  # unprotected-label
---
apiVersion: pulumi.com/v1
kind: Stack
metadata: {name: app, namespace: team}
spec:
  stack: dev
  envRefs:
    AGREED: {type: Secret, secret: {namespace: vault, name: agreed, key: k}}
    OWN: {type: Secret, secret: {namespace: team, name: db, key: k}}
    TAKEN:
      type: Secret
      secret: {namespace: vault, name: db, key: k}  # reference-without-consent
    TOKEN:
      type: FS
      filesystem: {path: /var/run/token}  # operator-credentials
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: w, namespace: team}
spec:
  selector: {matchLabels: {namespace: vault, name: db}}
  agreed: {name: agreed, namespace: vault}
  own: {name: db, namespace: team}
  secretRef: {name: db, namespace: vault}  # likely-reference
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: bare, namespace: team}
spec:  # installer-without-account
  interval: 5m
  prune: true
  sourceRef: {kind: GitRepository, name: apps}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: mighty, namespace: team}
spec:
  interval: 5m
  prune: true
  sourceRef: {kind: GitRepository, name: apps}
  serviceAccountName: mighty  # wildcard-account
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: modest, namespace: team}
spec: {interval: 5m, prune: true, sourceRef: {kind: GitRepository, name: apps}, serviceAccountName: modest}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: mighty}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects:
- {kind: ServiceAccount, name: mighty, namespace: team}
- {kind: ServiceAccount, name: ci, namespace: ghost}  # missing-namespace
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operators, namespace: vault}
spec:
  replicas: 0
  selector: {matchLabels: {app: operators}}
  template:
    metadata: {labels: {app: operators}}
    spec:
      containers:
      - name: open
        image: open
        env:
        - {name: WATCH_NAMESPACE, value: "a,b"}  # watches-many-namespaces
        - {name: INSECURE_NO_NAMESPACE_ISOLATION, value: "1"}  # isolation-waived
      - name: confined
        image: pulumi/pulumi-kubernetes-operator
        env: [{name: WATCH_NAMESPACE, value: vault}]
      - name: flux
        image: fluxcd/kustomize-controller
        args: [--watch-all-namespaces=true]  # watches-many-namespaces
      - name: defaults
        image: fluxcd/kustomize-controller  # watches-many-namespaces
      - name: locked
        image: fluxcd/helm-controller
        args: [--watch-all-namespaces=true, --no-cross-namespace-refs=true]
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: team, namespace: vault}
spec:
  destinations:
  - {server: "https://kubernetes.default.svc", namespace: team}
  - {name: in-cluster, namespace: vault}  # project-controls-argocd
  - {server: "https://kubernetes.default.svc", namespace: team-*}  # overlapping-globs squattable-glob
  - {server: "https://kubernetes.default.svc", namespace: shop-*}  # squattable-glob
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: team-b, namespace: vault}
spec:
  sourceNamespaces: [team-b-*]  # overlapping-globs squattable-glob
  destinations:
  - {server: "https://elsewhere.example", namespace: shop-far}
---
apiVersion: v1
kind: Secret
metadata:
  name: open
  namespace: vault
  annotations:
    reflector.v1.k8s.emberstack.com/reflection-allowed: "true"  # reflector-open
stringData: {password: hunter2}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: replicated
  namespace: vault
  annotations:
    replicator.v1.mittwald.de/replicate-to: default  # copy-without-consent
    replicator.v1.mittwald.de/replication-allowed: "true"
    replicator.v1.mittwald.de/replication-allowed-namespaces: team-.*  # copier-open
---
apiVersion: v1
kind: Secret
metadata:
  name: named
  namespace: vault
  annotations:
    reflector.v1.k8s.emberstack.com/reflection-allowed: "true"
    reflector.v1.k8s.emberstack.com/reflection-allowed-namespaces: team
stringData: {password: hunter2}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: from-team, namespace: vault}
spec:
  podSelector: {matchLabels: {app: api}}
  ingress:
  - from:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: team}}  # split-peer
    - podSelector: {matchLabels: {app: web}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: team}
spec:
  rules: [{host: team.example.com}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: login
  namespace: vault
  annotations:
    cert-manager.io/cluster-issuer: acme  # open-cluster-resource
spec:
  rules:
  - host: team.example.com  # host-collision
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: everyone, namespace: vault}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin}
subjects:
- {kind: Group, name: "system:authenticated"}  # access-from-outside
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, namespace: vault}
spec:
  listeners: [{name: web, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: team}
spec:
  hostnames: [team.example.com]
  parentRefs:
  - {name: shared, namespace: vault}  # open-target
