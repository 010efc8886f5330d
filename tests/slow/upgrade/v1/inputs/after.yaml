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
  export: new
  from: vault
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
  keys:
  - key: a
  name: narrowed
  to:
    names:
    - web
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: narrowed
  namespace: web
spec:
  export: narrowed
  from: vault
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
  export: one
  from: vault
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: rival
  namespace: web
spec:
  as: one
  export: new
  from: vault
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop
rules:
- apiGroups:
  - ''
  resourceNames: []
  resources:
  - pods
  verbs:
  - get
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  name: shop-dev
  namespace: shop
spec: {}
