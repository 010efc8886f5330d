apiVersion: v1
kind: Namespace
metadata:
  name: vault
---
apiVersion: v1
kind: Namespace
metadata:
  name: web
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: hnc.x-k8s.io/v1alpha2
kind: HierarchyConfiguration
metadata:
  name: hierarchy
  namespace: web
spec:
  parent: shop
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: vault
  annotations:
    reflector.v1.k8s.emberstack.com/reflection-allowed: 'true'
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: web
  annotations:
    reflector.v1.k8s.emberstack.com/reflects: vault/db
---
apiVersion: trust.cert-manager.io/v1alpha1
kind: Bundle
metadata:
  name: company
spec:
  sources:
  - configMap:
      name: roots
      key: ca.crt
  target:
    configMap:
      key: ca
---
apiVersion: core.rukpak.io/v1alpha2
kind: BundleDeployment
metadata:
  name: app
spec:
  installNamespace: web
  provisionerClassName: core-rukpak-io-plain
  source:
    type: git
    git:
      repository: https://git.example/app
      ref:
        tag: v1
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: shop
  namespace: argocd
spec:
  sourceNamespaces:
  - sho*
---
apiVersion: pulumi.com/v1
kind: Stack
metadata:
  name: app
  namespace: shop
spec:
  stack: dev
  envRefs:
    DB:
      type: Secret
      secret:
        name: db
        key: password
        namespace: vault
