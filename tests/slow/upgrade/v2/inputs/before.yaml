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
  name: old
  namespace: vault
stringData:
  a: '1'
  b: '2'
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  name: old
  namespace: vault
spec:
  name: old
  to:
    names:
    - web
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: old
  namespace: web
spec:
  from: vault
  export: old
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
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  name: narrowed
  namespace: web
spec:
  from: vault
  export: narrowed
