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
  annotations:
    reflector.v1.k8s.emberstack.com/reflection-allowed: 'true'
  name: db
  namespace: vault
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    reflector.v1.k8s.emberstack.com/reflects: vault/db
  name: db
  namespace: web
---
apiVersion: trust.cert-manager.io/v1alpha1
kind: Bundle
metadata:
  name: company
spec:
  sources:
  - configMap:
      key: ca.crt
      name: roots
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
    git:
      ref:
        tag: v1
      repository: https://git.example/app
    type: git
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
  envRefs:
    DB:
      secret:
        key: password
        name: db
        namespace: vault
      type: Secret
  stack: dev
