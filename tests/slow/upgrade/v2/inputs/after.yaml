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
apiVersion: v1
kind: Secret
metadata:
  name: new
  namespace: vault
stringData:
  a: '1'
  b: '2'
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  name: new
  namespace: vault
spec:
  name: new
  to:
    names:
    - web
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: new
  namespace: web
spec:
  from: vault
  export: new
---
apiVersion: v1
kind: Secret
metadata:
  name: narrowed
  namespace: vault
stringData:
  a: '1'
  b: '2'
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  name: narrowed
  namespace: vault
spec:
  name: narrowed
  to:
    names:
    - web
  keys:
  - key: a
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: narrowed
  namespace: web
spec:
  from: vault
  export: narrowed
---
apiVersion: v1
kind: Secret
metadata:
  name: one
  namespace: vault
stringData:
  a: '1'
  b: '2'
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  name: one
  namespace: vault
spec:
  name: one
  to:
    names:
    - web
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: one
  namespace: web
spec:
  from: vault
  export: one
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: rival
  namespace: web
spec:
  from: vault
  export: new
  as: one
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
  resourceNames: []
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  name: shop-dev
  namespace: shop
spec: {}
