apiVersion: v1
kind: Namespace
metadata:
  name: apps
  uid: e90fff72-ab87-4358-9ae6-b54394d96073
  labels:
    apps.tree.hnc.x-k8s.io/depth: '0'
    kubernetes.io/metadata.name: apps
  annotations:
    example.com/owner: apps
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:apps.tree.hnc.x-k8s.io/depth': {}}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}}, 'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: argocd
  uid: 285e8388-a88b-43b3-a574-d759a95ad098
  labels:
    argocd.tree.hnc.x-k8s.io/depth: '0'
    kubernetes.io/metadata.name: argocd
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:argocd.tree.hnc.x-k8s.io/depth': {}}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: legacy
  uid: 2e07d3a6-3cb9-4153-86e5-a9997b302226
  labels:
    example.com/tier: gold
    hedgerow.dev/parent: shop
    kubernetes.io/metadata.name: legacy
    legacy.tree.hnc.x-k8s.io/depth: '0'
    pod-security.kubernetes.io/enforce: baseline
    shop.tree.hnc.x-k8s.io/depth: '1'
    team: shop
  annotations:
    example.com/owner: shop
    hedgerow.dev/bond: '{"ancestors":[["shop","a17bdccc-2f93-46b5-8e7b-e4eb1c523713"]],"anchor":"49bf40bb-3c73-4c29-8ab3-e86caa8dfcb3","annotations":{"shadowed":{"example.com/owner":"legacy"}},"era":"ac56e41f-e1ff-4f4b-a0ea-d56f81fea095/203dacac-b2bd-45fb-91c2-7b8b9450c3cc","labels":{"shadowed":{"team":"legacy"}},"spent":{"legacy/adopt":"3a02543d-00d1-4ef1-94c9-dc50e251186f"},"uid":"2e07d3a6-3cb9-4153-86e5-a9997b302226"}'
    hedgerow.dev/inherited-annotations: example.com/owner
    hedgerow.dev/inherited-labels: example.com/tier,pod-security.kubernetes.io/enforce,pod-security.kubernetes.io/enforce-version,team
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {}, 'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:example.com/owner': {}, 'f:hedgerow.dev/bond': {}, 'f:hedgerow.dev/inherited-annotations': {}, 'f:hedgerow.dev/inherited-labels': {}}, 'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {'f:example.com/tier': {}, 'f:hedgerow.dev/parent': {}, 'f:legacy.tree.hnc.x-k8s.io/depth': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:shop.tree.hnc.x-k8s.io/depth': {}, 'f:team': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: retired
  uid: ca6d93bf-c687-48ae-9a2c-27e24c764d8e
  labels:
    kubernetes.io/metadata.name: retired
    retired.tree.hnc.x-k8s.io/depth: '0'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:retired.tree.hnc.x-k8s.io/depth': {}}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  uid: a17bdccc-2f93-46b5-8e7b-e4eb1c523713
  labels:
    example.com/tier: gold
    kubernetes.io/metadata.name: shop
    pod-security.kubernetes.io/enforce: baseline
    shop.tree.hnc.x-k8s.io/depth: '0'
    team: shop
  annotations:
    example.com/owner: shop
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}}, 'f:labels': {.: {}, 'f:example.com/tier': {}, 'f:kubernetes.io/metadata.name': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:team': {}}}}}
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {'f:shop.tree.hnc.x-k8s.io/depth': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-dev
  uid: 9c8aaf4c-79cd-4220-95fe-73ac1503b0f8
  labels:
    env: dev
    example.com/tier: gold
    hedgerow.dev/parent: shop
    kubernetes.io/metadata.name: shop-dev
    pod-security.kubernetes.io/enforce: baseline
    shop-dev.tree.hnc.x-k8s.io/depth: '0'
    shop.tree.hnc.x-k8s.io/depth: '1'
    team: shop
  annotations:
    example.com/note: for tests
    example.com/owner: shop
    hedgerow.dev/bond: '{"ancestors":[["shop","a17bdccc-2f93-46b5-8e7b-e4eb1c523713"]],"anchor":"64873cde-d54d-4fde-93ce-3ff593a043b4","annotations":{"given":["example.com/note"]},"cascade":true,"created":true,"era":"ac56e41f-e1ff-4f4b-a0ea-d56f81fea095/203dacac-b2bd-45fb-91c2-7b8b9450c3cc","labels":{"given":["env"]},"maxNamespaces":5,"uid":"9c8aaf4c-79cd-4220-95fe-73ac1503b0f8"}'
    hedgerow.dev/inherited-annotations: example.com/owner
    hedgerow.dev/inherited-labels: example.com/tier,pod-security.kubernetes.io/enforce,pod-security.kubernetes.io/enforce-version,team
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/note': {}, 'f:example.com/owner': {}, 'f:hedgerow.dev/bond': {}, 'f:hedgerow.dev/inherited-annotations': {}, 'f:hedgerow.dev/inherited-labels': {}}, 'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {.: {}, 'f:env': {}, 'f:example.com/tier': {}, 'f:hedgerow.dev/parent': {}, 'f:kubernetes.io/metadata.name': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:shop-dev.tree.hnc.x-k8s.io/depth': {}, 'f:shop.tree.hnc.x-k8s.io/depth': {}, 'f:team': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-dev-a
  uid: 19ac14d6-f882-40bc-ae63-dadef72f2617
  labels:
    example.com/tier: gold
    hedgerow.dev/parent: shop-dev
    kubernetes.io/metadata.name: shop-dev-a
    pod-security.kubernetes.io/enforce: baseline
    shop-dev-a.tree.hnc.x-k8s.io/depth: '0'
    shop-dev.tree.hnc.x-k8s.io/depth: '1'
    shop.tree.hnc.x-k8s.io/depth: '2'
    team: shop
  annotations:
    example.com/owner: shop
    hedgerow.dev/bond: '{"ancestors":[["shop-dev","9c8aaf4c-79cd-4220-95fe-73ac1503b0f8"],["shop","a17bdccc-2f93-46b5-8e7b-e4eb1c523713"]],"anchor":"cb62c6ee-1c2e-4f02-bacc-012620cb3bac","annotations":{},"created":true,"era":"ac56e41f-e1ff-4f4b-a0ea-d56f81fea095/203dacac-b2bd-45fb-91c2-7b8b9450c3cc","labels":{},"uid":"19ac14d6-f882-40bc-ae63-dadef72f2617"}'
    hedgerow.dev/inherited-annotations: example.com/owner
    hedgerow.dev/inherited-labels: example.com/tier,pod-security.kubernetes.io/enforce,pod-security.kubernetes.io/enforce-version,team
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}, 'f:hedgerow.dev/bond': {}, 'f:hedgerow.dev/inherited-annotations': {}, 'f:hedgerow.dev/inherited-labels': {}}, 'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {.: {}, 'f:example.com/tier': {}, 'f:hedgerow.dev/parent': {}, 'f:kubernetes.io/metadata.name': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:shop-dev-a.tree.hnc.x-k8s.io/depth': {}, 'f:shop-dev.tree.hnc.x-k8s.io/depth': {}, 'f:shop.tree.hnc.x-k8s.io/depth': {}, 'f:team': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-kept
  uid: d9a5da84-eef8-4ce5-a7dd-f486158553f3
  labels:
    example.com/tier: gold
    hedgerow.dev/parent: shop
    kubernetes.io/metadata.name: shop-kept
    pod-security.kubernetes.io/enforce: baseline
    shop-kept.tree.hnc.x-k8s.io/depth: '0'
    shop.tree.hnc.x-k8s.io/depth: '1'
    team: shop
  annotations:
    example.com/owner: shop
    hedgerow.dev/bond: '{"ancestors":[["shop","a17bdccc-2f93-46b5-8e7b-e4eb1c523713"]],"anchor":"ce134073-ddc1-45ab-847f-82d0cc610c84","annotations":{},"created":true,"deletionPolicy":"Keep","era":"ac56e41f-e1ff-4f4b-a0ea-d56f81fea095/203dacac-b2bd-45fb-91c2-7b8b9450c3cc","labels":{},"uid":"d9a5da84-eef8-4ce5-a7dd-f486158553f3"}'
    hedgerow.dev/inherited-annotations: example.com/owner
    hedgerow.dev/inherited-labels: example.com/tier,pod-security.kubernetes.io/enforce,pod-security.kubernetes.io/enforce-version,team
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}, 'f:hedgerow.dev/bond': {}, 'f:hedgerow.dev/inherited-annotations': {}, 'f:hedgerow.dev/inherited-labels': {}}, 'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {.: {}, 'f:example.com/tier': {}, 'f:hedgerow.dev/parent': {}, 'f:kubernetes.io/metadata.name': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:shop-kept.tree.hnc.x-k8s.io/depth': {}, 'f:shop.tree.hnc.x-k8s.io/depth': {}, 'f:team': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-moved
  uid: 1adc997a-17a7-4401-94c4-b37bd10abf59
  labels:
    example.com/tier: gold
    hedgerow.dev/parent: shop-dev
    kubernetes.io/metadata.name: shop-moved
    pod-security.kubernetes.io/enforce: baseline
    shop-dev.tree.hnc.x-k8s.io/depth: '1'
    shop-moved.tree.hnc.x-k8s.io/depth: '0'
    shop.tree.hnc.x-k8s.io/depth: '2'
    team: shop
  annotations:
    example.com/owner: shop
    hedgerow.dev/bond: '{"ancestors":[["shop-dev","9c8aaf4c-79cd-4220-95fe-73ac1503b0f8"],["shop","a17bdccc-2f93-46b5-8e7b-e4eb1c523713"]],"anchor":"fe5e8145-629f-4059-99b3-4a75dbc6d55f","annotations":{},"era":"ac56e41f-e1ff-4f4b-a0ea-d56f81fea095/203dacac-b2bd-45fb-91c2-7b8b9450c3cc","labels":{},"left":["shop"],"spent":{"shop/move":"17c9f5aa-9346-44d1-a993-1a26f673b1d2"},"uid":"1adc997a-17a7-4401-94c4-b37bd10abf59"}'
    hedgerow.dev/inherited-annotations: example.com/owner
    hedgerow.dev/inherited-labels: example.com/tier,pod-security.kubernetes.io/enforce,pod-security.kubernetes.io/enforce-version,team
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}, 'f:hedgerow.dev/bond': {}, 'f:hedgerow.dev/inherited-annotations': {}, 'f:hedgerow.dev/inherited-labels': {}}, 'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {.: {}, 'f:example.com/tier': {}, 'f:hedgerow.dev/parent': {}, 'f:kubernetes.io/metadata.name': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:shop-dev.tree.hnc.x-k8s.io/depth': {}, 'f:shop-moved.tree.hnc.x-k8s.io/depth': {}, 'f:shop.tree.hnc.x-k8s.io/depth': {}, 'f:team': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-tmp
  uid: 099a4f69-5aa9-41a5-9228-9ed00651bc8e
  labels:
    example.com/tier: gold
    hedgerow.dev/parent: shop
    kubernetes.io/metadata.name: shop-tmp
    pod-security.kubernetes.io/enforce: baseline
    shop-tmp.tree.hnc.x-k8s.io/depth: '0'
    shop.tree.hnc.x-k8s.io/depth: '1'
    team: shop
  annotations:
    example.com/owner: shop
    hedgerow.dev/bond: '{"ancestors":[["shop","a17bdccc-2f93-46b5-8e7b-e4eb1c523713"]],"anchor":"b77105fa-5b2e-4767-a444-82fb9c06dc3e","annotations":{},"created":true,"era":"ac56e41f-e1ff-4f4b-a0ea-d56f81fea095/203dacac-b2bd-45fb-91c2-7b8b9450c3cc","labels":{},"uid":"099a4f69-5aa9-41a5-9228-9ed00651bc8e"}'
    hedgerow.dev/inherited-annotations: example.com/owner
    hedgerow.dev/inherited-labels: example.com/tier,pod-security.kubernetes.io/enforce,pod-security.kubernetes.io/enforce-version,team
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}, 'f:hedgerow.dev/bond': {}, 'f:hedgerow.dev/inherited-annotations': {}, 'f:hedgerow.dev/inherited-labels': {}}, 'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {.: {}, 'f:example.com/tier': {}, 'f:hedgerow.dev/parent': {}, 'f:kubernetes.io/metadata.name': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:shop-tmp.tree.hnc.x-k8s.io/depth': {}, 'f:shop.tree.hnc.x-k8s.io/depth': {}, 'f:team': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: spare
  uid: 580d0608-4a1d-4765-9550-1448972bebf5
  labels:
    kubernetes.io/metadata.name: spare
    spare.tree.hnc.x-k8s.io/depth: '0'
  annotations:
    example.com/owner: spare
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:spare.tree.hnc.x-k8s.io/depth': {}}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}}, 'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: vault
  uid: 80416249-0961-4518-a85b-e344bf8a325a
  labels:
    kubernetes.io/metadata.name: vault
    vault.tree.hnc.x-k8s.io/depth: '0'
  annotations:
    example.com/owner: vault
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {'f:vault.tree.hnc.x-k8s.io/depth': {}}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}}, 'f:labels': {.: {}, 'f:kubernetes.io/metadata.name': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: web
  uid: 7cf9a0ee-ba7a-4848-a89b-d40631dda272
  labels:
    example.com/tier: gold
    kubernetes.io/metadata.name: web
    web.tree.hnc.x-k8s.io/depth: '0'
  annotations:
    example.com/owner: web
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}}, 'f:labels': {.: {}, 'f:example.com/tier': {}, 'f:kubernetes.io/metadata.name': {}}}}}
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {'f:web.tree.hnc.x-k8s.io/depth': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: role10
  uid: 5787833f-ba7c-4eb6-a50d-d14484550d8e
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - get
  - create
  - delete
  apiGroups:
  - hedgerow.dev
  resources:
  - approvals
- verbs:
  - approve
  apiGroups:
  - hedgerow.dev
  resources:
  - scopedinstalls
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: role12
  uid: 915db700-c827-43b6-9068-93ff0481d536
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - get
  - list
  - create
  - update
  - patch
  - delete
  apiGroups:
  - resources.azure.com
  resources:
  - resourcegroups
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: role8
  uid: aa5d1978-358e-4465-bd05-e44efc949437
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - get
  - create
  - delete
  apiGroups:
  - hedgerow.dev
  resources:
  - approvals
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: widgets
  uid: 3dfb9057-ece8-4f28-a292-e8f88ca137ee
  labels:
    hedgerow.dev/aggregate-to-references: 'true'
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:hedgerow.dev/aggregate-to-references': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - list
  - watch
  apiGroups:
  - example.com
  resources:
  - widgets
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: b11
  uid: af7d5c2d-85d1-43d9-98bc-d6c106656258
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: bob
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: role10
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: b13
  uid: ff7b8ad4-45f2-4215-9831-31f5a03c7c0c
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: role12
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: app
  namespace: apps
  uid: 6eaf441a-3621-4268-a09e-6177c79578b7
  annotations:
    hedgerow.dev/install: apps/app
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}}}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: installer
  namespace: apps
  uid: e070cfe9-cb7d-4f79-8c69-2ff76aec6008
  managedFields: []
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: installer
  namespace: web
  uid: c88017ab-2cbb-4248-a880-9a70b52f464f
  managedFields: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: app
  namespace: apps
  uid: 8fb1287f-bea5-4457-8047-03ef1c10c287
  annotations:
    hedgerow.dev/install: apps/app
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - configmaps
  resourceNames:
  - settings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: installer
  namespace: apps
  uid: abbcf2a3-00c2-4a9f-b42d-ac2bbf244b44
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - ''
  resources:
  - configmaps
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - ''
  resources:
  - secrets
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - ''
  resources:
  - serviceaccounts
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - apps
  resources:
  - deployments
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - roles
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: opt-in
  namespace: apps
  uid: 6d410417-8a49-497a-98f8-32559f89fca6
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - impersonate
  apiGroups:
  - ''
  resources:
  - serviceaccounts
  resourceNames:
  - installer
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: legacy
  uid: 862d0857-429d-479e-8949-ab5f85dc61a5
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/reader
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop-dev-a
  uid: dffdf07c-800e-41a5-9f17-1fa735af8a6f
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/reader
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop-dev
  uid: a751ce1e-db08-4253-a643-2d5d0278e14e
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/reader
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop-kept
  uid: 3606773a-4cde-4334-a3d8-0251c3fe1de2
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/reader
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop-moved
  uid: 4ad23ddb-ee9a-42e8-997f-bbbd544dc771
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/reader
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop-tmp
  uid: aa8a6c1f-deb4-48f0-bac0-fae127c05191
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/reader
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop
  uid: f67c86eb-cada-478d-8a59-59757a72ee36
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - get
  apiGroups:
  - ''
  resources:
  - pods
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: installer
  namespace: web
  uid: 3d914d6d-63a9-439b-b854-6770daed1c3e
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - ''
  resources:
  - configmaps
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - ''
  resources:
  - secrets
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - ''
  resources:
  - serviceaccounts
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - apps
  resources:
  - deployments
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - roles
- verbs:
  - get
  - create
  - patch
  - delete
  apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: opt-in
  namespace: web
  uid: da330f66-85e8-412c-994c-f23ac9222d43
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:rules': {}}}
rules:
- verbs:
  - impersonate
  apiGroups:
  - ''
  resources:
  - serviceaccounts
  resourceNames:
  - installer
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: app
  namespace: apps
  uid: cdfe23e5-6448-4912-a226-8ea0c942504a
  annotations:
    hedgerow.dev/install: apps/app
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: ServiceAccount
  name: app
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: app
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b3
  namespace: apps
  uid: 54acd684-719e-4a0a-864b-d230a65bb727
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b7
  namespace: apps
  uid: 374ffe1b-1317-486f-9440-74758167657e
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: bob
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: installer
  namespace: apps
  uid: 21c69bc5-3aa5-4bcb-8db4-cd541236643c
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: ServiceAccount
  name: installer
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: installer
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: opt-in
  namespace: apps
  uid: 80c7cd0b-1bb3-4d13-a6a0-8c7701dbdbbd
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: system:serviceaccount:hedgerow-system:hedgerow
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: opt-in
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b4
  namespace: legacy
  uid: 271149b9-2f5d-465f-866b-d2dfb1b00488
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/b4
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b5
  namespace: legacy
  uid: 693e6ecf-d53b-4a9c-9236-048acb32c2b7
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: readers
  namespace: legacy
  uid: 4bbb2535-e860-431c-b67a-6b9aec1d33bb
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/readers
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: carol
- kind: ServiceAccount
  name: ci
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b4
  namespace: shop-dev-a
  uid: a88fae38-8f7e-4f89-9528-bc8274a1af5e
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/b4
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: readers
  namespace: shop-dev-a
  uid: 5d8ec6d3-59b8-40f5-b13e-73a10fc3ce65
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/readers
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: carol
- kind: ServiceAccount
  name: ci
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b4
  namespace: shop-dev
  uid: 35c2d71f-9c34-4ceb-91c9-941a729fba9b
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/b4
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: readers
  namespace: shop-dev
  uid: a5db3400-cd3f-4a58-aaeb-cfd3e4ad2484
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/readers
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: carol
- kind: ServiceAccount
  name: ci
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b4
  namespace: shop-kept
  uid: a3191c42-0a52-4aca-b058-80e9c8b0e081
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/b4
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: readers
  namespace: shop-kept
  uid: a4793797-e53a-4e2d-975f-80a710600c07
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/readers
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: carol
- kind: ServiceAccount
  name: ci
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b4
  namespace: shop-moved
  uid: 73a47b0c-b6f1-491d-bc9f-ae9bf8ed2c87
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/b4
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: readers
  namespace: shop-moved
  uid: fbd7d1aa-c759-4ab6-a5af-f02939aa4119
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/readers
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: carol
- kind: ServiceAccount
  name: ci
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b4
  namespace: shop-tmp
  uid: 11693846-43ab-44fe-b00f-7c2f5350d719
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/b4
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: readers
  namespace: shop-tmp
  uid: ddc64463-86d4-443a-a1bf-5a1cc76336b6
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/readers
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: carol
- kind: ServiceAccount
  name: ci
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b4
  namespace: shop
  uid: ef32eeb9-e197-4917-8aae-4d73bcee9a49
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: readers
  namespace: shop
  uid: 2e0127b1-0ff5-46cd-8ca3-ace9cdde7600
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: carol
- kind: ServiceAccount
  name: ci
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b6
  namespace: spare
  uid: 798d6bc9-22b3-47ab-80c7-af624ae82b2a
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b1
  namespace: vault
  uid: e7597941-45dd-4ee4-a447-992ed543a9a9
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b2
  namespace: web
  uid: b0b9ec6d-0073-4801-afd7-c519297abd36
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: b9
  namespace: web
  uid: e88f4463-a439-4c4b-8dc6-e3e4d4b3b105
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: alice
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: role8
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: installer
  namespace: web
  uid: 373d9516-7edd-40ba-98ce-006fa2cabc76
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: ServiceAccount
  name: installer
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: installer
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: opt-in
  namespace: web
  uid: 822e9b0f-78b8-49da-a7d1-9d82b7ce8cef
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: system:serviceaccount:hedgerow-system:hedgerow
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: opt-in
---
apiVersion: v1
kind: Secret
metadata:
  name: token
  namespace: apps
  uid: 2b6939fa-ed2a-47ce-8eec-dccc6f04c637
  annotations:
    hedgerow.dev/install: apps/app
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:token': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}}}
data:
  token: ZXhhbXBsZQ==
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: in-cluster
  namespace: argocd
  uid: c563c464-ec7b-46ea-859d-0372e1d11caf
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:namespaces': {}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:server': {}}, 'f:type': {}}}
data:
  namespaces: d2Vi
  server: aHR0cHM6Ly9rdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: family
  namespace: legacy
  uid: b7545b2d-063c-4c78-a7b1-c4646033901a
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: shop/family
    hedgerow.dev/terms: family#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: family
  namespace: shop-dev-a
  uid: ed4fb808-9bc2-43ce-9994-223c33915a8a
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: shop/family
    hedgerow.dev/terms: family#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: shop-dev-a
  uid: 8c8b5452-6f22-4505-b189-f278fde0a06e
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/pull
    hedgerow.dev/terms: pull#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: family
  namespace: shop-dev
  uid: 29cf65d4-41b5-4bd9-ba79-333cec9b97b7
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: shop/family
    hedgerow.dev/terms: family#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: shop-dev
  uid: 5117d95f-9bfd-4977-86bd-de5cbd9b5848
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/pull
    hedgerow.dev/terms: pull#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: shop-kept
  uid: 0f42c657-14c6-4930-994f-f1697f7b61fa
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/pull
    hedgerow.dev/terms: pull#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: family
  namespace: shop-moved
  uid: 8e43678a-f294-462b-8f24-1e0e8767bdbe
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: shop/family
    hedgerow.dev/terms: family#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: shop-moved
  uid: 63fae74c-8572-4dae-92b2-8dc9b96e827d
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/pull
    hedgerow.dev/terms: pull#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: family
  namespace: shop-tmp
  uid: 5b2814d6-6e78-48fe-a92a-252550fb2f83
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: shop/family
    hedgerow.dev/terms: family#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: shop-tmp
  uid: 77adebcd-a751-43fe-99d1-4562e343d7b0
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/pull
    hedgerow.dev/terms: pull#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: family
  namespace: shop
  uid: 33374379-a678-4fed-be67-2b438cfa0a73
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: shop
  uid: 181e705f-1a6c-45d4-b43a-518ee24f24c3
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/pull
    hedgerow.dev/terms: pull#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: api
  namespace: vault
  uid: 6fa18832-dfe1-44af-984f-4f662401a748
  labels:
    a: '1'
    b: '2'
  annotations:
    a: '1'
    b: '2'
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}, 'f:root': {}, 'f:user': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:a': {}, 'f:b': {}}, 'f:labels': {.: {}, 'f:a': {}, 'f:b': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
  root: bm90IHNoYXJlZA==
  user: YXBw
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: vault
  uid: e415bc9a-89b6-44c3-8130-c9c45159f5b3
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: vault
  uid: 34c85449-77ac-42f5-a87a-185263e74472
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: referred
  namespace: vault
  uid: 1043212e-615c-4bd1-a6dd-1f6a9e18a0ad
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: withdrawn
  namespace: vault
  uid: 16e5caa9-7886-4d20-9b1c-c9098e52be55
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: ca
  namespace: web
  uid: 43c5b16f-00d7-450e-87fa-b0d567782bad
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: web/ca
    hedgerow.dev/removed: '{"6fb2c7291814cecd":"2026-12-26T07:15:51.587106Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:ca.crt': {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJUekNCOXFBREFnRUNBaEFmOVhvcDE4blJHOTlod2JnUEt5aWJNQW9HQ0NxR1NNNDlCQU1DTUE4eERUQUwKQmdOVkJBTU1CRTVsZUhRd0lCY05NakF3TVRBeE1EQXdNREF3V2hnUE1qRXlNREF4TURFd01EQXdNREJhTUE4eApEVEFMQmdOVkJBTU1CRTVsZUhRd1dUQVRCZ2NxaGtqT1BRSUJCZ2dxaGtqT1BRTUJCd05DQUFRckZTYmxjVXJwCm5CbjJqOExZa1ZQenpEOW5WbjdPRWp1dHhFRmNqaVNSV0pOdzlkNUpJV3M5YTdkVjNQZkk2dEsxTW5hNTVuV3kKTFlSNkVSUTE0RjRRb3pJd01EQVBCZ05WSFJNQkFmOEVCVEFEQVFIL01CMEdBMVVkRGdRV0JCU01odEtsaHF0Wgp1QkR2SzhiVGlNRFkxVEdLNnpBS0JnZ3Foa2pPUFFRREFnTklBREJGQWlFQTdIQ2VKcnB1UUJXdnVEVUJieUk2CkdzWFQ5KzgwL1FsWmpOVkgwSG1NQWs0Q0lGUjRkQTRVL3k1cXpLcGphWnhMeGJVTU5GT2QwenRwUExKMXl5VEUKRGFBYgotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlCVGpDQjlLQURBZ0VDQWhBWS9kVkpzdTAyZXNESFRMN0JJVVpFTUFvR0NDcUdTTTQ5QkFNQ01BNHhEREFLCkJnTlZCQU1NQTA1bGR6QWdGdzB5TURBeE1ERXdNREF3TURCYUdBOHlNVEl3TURFd01UQXdNREF3TUZvd0RqRU0KTUFvR0ExVUVBd3dEVG1WM01Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEUWdBRU1rczJua05KNVl6MgpTeGp6UUlRRVFOUmQrVStkcTdaeVlFaEdSSk1mdGpmVUZoZHNNTGdsSExSUFBZV3Nrdjdra0pZWHoyYWpxTFFNCmZaZDRYL3VSd2FNeU1EQXdEd1lEVlIwVEFRSC9CQVV3QXdFQi96QWRCZ05WSFE0RUZnUVVObGpEL1Q3K0RSVzQKcmM2RzBKdkx0dGNyb093d0NnWUlLb1pJemowRUF3SURTUUF3UmdJaEFOUEJkVjFRNG96dkYxUkFyZnZ2SmxHZgoydmxnenVhTVd1bTR5cXJyKzhVTUFpRUEwUCtsZTNmWG1GNVNEY3lxZlZOb3l3YnNWcnljeHVMREJkbjB0TXRYCklJWT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQotLS0tLUJFR0lOIENFUlRJRklDQVRFLS0tLS0KTUlJQlRUQ0I5YUFEQWdFQ0FoRUFnYk5OdWoxZEI5M2x0T3FTQmJ0YzF6QUtCZ2dxaGtqT1BRUURBakFPTVF3dwpDZ1lEVlFRRERBTlBkMjR3SUJjTk1qQXdNVEF4TURBd01EQXdXaGdQTWpFeU1EQXhNREV3TURBd01EQmFNQTR4CkREQUtCZ05WQkFNTUEwOTNiakJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEEwSUFCSytOb0VMODd4aTAKSWhNaThEdWxoSU5rbm80eHVoblFaU3VkYytxdGxmUWozamtxbnJhM2JpRFA4b1BQakZ0MmlKb1lGUFJWaFlHcApuR3JTU0htV3p3dWpNakF3TUE4R0ExVWRFd0VCL3dRRk1BTUJBZjh3SFFZRFZSME9CQllFRkxId2U5ckZsamg3ClJ1Y1VQOGxyU05QSTY5ZThNQW9HQ0NxR1NNNDlCQU1DQTBjQU1FUUNJRDZ6MXlOYldkVlh4OS9adXQvRWRrVVoKNWtWSHE1TFJ4WVVIVVpCaDVBVURBaUJkckp4ZTJhc05MUkZ3cGk0b2llWFk2bDNIanNjcFNCSFYybVdGa3VnWApQUT09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0KLS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJUekNCOWFBREFnRUNBaEVBdktseFlQVGhJUi9tV1RPTkNwY0ZwekFLQmdncWhrak9QUVFEQWpBT01Rd3cKQ2dZRFZRUUREQU5QYkdRd0lCY05NakF3TVRBeE1EQXdNREF3V2hnUE1qRXlNREF4TURFd01EQXdNREJhTUE0eApEREFLQmdOVkJBTU1BMDlzWkRCWk1CTUdCeXFHU000OUFnRUdDQ3FHU000OUF3RUhBMElBQkJTa2VuN0F3V2FRCk02MVhrTjFWTU9xdHhVQVBjYzRFZnRqRnFHOGMrR2VMTkhNVmp3ZGQ5UUJMeHNRRHFkUm5zZjFLZ0pBN3dNbDkKYnB5eks3Q1E5MjZqTWpBd01BOEdBMVVkRXdFQi93UUZNQU1CQWY4d0hRWURWUjBPQkJZRUZId3FFbUVBa1NWRQoydWI1TXBQTGx2M2hNTnRLTUFvR0NDcUdTTTQ5QkFNQ0Ewa0FNRVlDSVFDM0M1VFN5ZTFQdEFPaUo2NUR4MGxuCkgvd040YVc1K1FtM29QcjZ0bWx3T0FJaEFKN09qQjFIV0YvLytnSUplcHlvL2tVaVIwWUdQUm1RNHYrdXJvRkwKdzhYeQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  ca.jks: /u3+7QAAAAIAAAAEAAAAAgAQMDY5MTVkMDh8Y249bmV4dAAAAW9eZugAAAVYLjUwOQAAAVMwggFPMIH2oAMCAQICEB/1einXydEb32HBuA8rKJswCgYIKoZIzj0EAwIwDzENMAsGA1UEAwwETmV4dDAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDzENMAsGA1UEAwwETmV4dDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABCsVJuVxSumcGfaPwtiRU/PMP2dWfs4SO63EQVyOJJFYk3D13kkhaz1rt1Xc98jq0rUydrnmdbIthHoRFDXgXhCjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFIyG0qWGq1m4EO8rxtOIwNjVMYrrMAoGCCqGSM49BAMCA0gAMEUCIQDscJ4mum5AFa+4NQFvIjoaxdP37zT9CVmM1UfQeYwCTgIgVHh0DhT/LmrMqmNpnEvFtQw0U53TO2k8snXLJMQNoBsAAAACAA8zZmVjNDBlNnxjbj1uZXcAAAFvXmboAAAFWC41MDkAAAFSMIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAKBgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEMMAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQMfZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtXIIYAAAACAA82ZmIyYzcyOXxjbj1vd24AAAFvXmboAAAFWC41MDkAAAFRMIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGpnGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugXPQAAAAIAD2E3NDU3YmMzfGNuPW9sZAAAAW9eZugAAAVYLjUwOQAAAVMwggFPMIH1oAMCAQICEQC8qXFg9OEhH+ZZM40KlwWnMAoGCCqGSM49BAMCMA4xDDAKBgNVBAMMA09sZDAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEMMAoGA1UEAwwDT2xkMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEFKR6fsDBZpAzrVeQ3VUw6q3FQA9xzgR+2MWobxz4Z4s0cxWPB131AEvGxAOp1Gex/UqAkDvAyX1unLMrsJD3bqMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUfCoSYQCRJUTa5vkyk8uW/eEw20owCgYIKoZIzj0EAwIDSQAwRgIhALcLlNLJ7U+0A6InrkPHSWcf/A3hpbn5Cbeg+vq2aXA4AiEAns6MHUdYX//6Agl6nKj+RSJHRgY9GZDi/66ugUvDxfIRs82bqye44eGme9mfFZX5aEgfcw==
  ca.p12: MIIHXAIBAzCCB1UGCSqGSIb3DQEHAaCCB0YEggdCMIIHPjCCBzoGCSqGSIb3DQEHAaCCBysEggcnMIIHIzCCAccGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfagAwIBAgIQH/V6KdfJ0RvfYcG4DysomzAKBggqhkjOPQQDAjAPMQ0wCwYDVQQDDAROZXh0MCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAPMQ0wCwYDVQQDDAROZXh0MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEKxUm5XFK6ZwZ9o/C2JFT88w/Z1Z+zhI7rcRBXI4kkViTcPXeSSFrPWu3Vdz3yOrStTJ2ueZ1si2EehEUNeBeEKMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUjIbSpYarWbgQ7yvG04jA2NUxiuswCgYIKoZIzj0EAwIDSAAwRQIhAOxwnia6bkAVr7g1AW8iOhrF0/fvNP0JWYzVR9B5jAJOAiBUeHQOFP8uasyqY2mcS8W1DDRTndM7aTyydcskxA2gGzFJMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC8GCSqGSIb3DQEJFDEiHiAAMAA2ADkAMQA1AGQAMAA4AHwAQwBOAD0ATgBlAHgAdDCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcMGCyqGSIb3DQEMCgEDoIIBaTCCAWUGCiqGSIb3DQEJFgGgggFVBIIBUTCCAU0wgfWgAwIBAgIRAIGzTbo9XQfd5bTqkgW7XNcwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT3duMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPd24wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASvjaBC/O8YtCITIvA7pYSDZJ6OMboZ0GUrnXPqrZX0I945Kp62t24gz/KDz4xbdoiaGBT0VYWBqZxq0kh5ls8LozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBSx8HvaxZY4e0bnFD/Ja0jTyOvXvDAKBggqhkjOPQQDAgNHADBEAiA+s9cjW1nVV8ff2brfxHZFGeZFR6uS0cWFB1GQYeQFAwIgXaycXtmrDS0RcKYuKInl2Opdx47HKUgR1dplhZLoFz0xRzAWBgxghkgBhvlmrcp7AQExBgYEVR0lADAtBgkqhkiG9w0BCRQxIB4eADYAZgBiADIAYwA3ADIAOQB8AEMATgA9AE8AdwBuMIIBxQYLKoZIhvcNAQwKAQOgggFrMIIBZwYKKoZIhvcNAQkWAaCCAVcEggFTMIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQM61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0lnH/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFLw8XyMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgBhADcANAA1ADcAYgBjADMAfABDAE4APQBPAGwAZA==
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: web
  uid: 448493de-6817-4f53-9c62-fa3909233f19
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/db
    hedgerow.dev/terms: db#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: kept
  namespace: web
  uid: 35fb2cf4-bf6d-4f60-8b27-3834bf7d76c6
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/kept
    hedgerow.dev/terms: kept#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: web
  uid: 4fb6c7c2-5e54-4f9e-a66f-6c05c013b81b
  labels:
    a: '1'
    b: '2'
    hedgerow.dev/managed: sharing
  annotations:
    a: '1'
    hedgerow.dev/origin: vault/api
    hedgerow.dev/terms: api#c60e5b28b8
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:PASSWORD': {}, 'f:user': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:a': {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:a': {}, 'f:b': {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  PASSWORD: Zmlyc3Q=
  user: YXBw
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: pull
  namespace: web
  uid: 20b39810-8382-4e7f-a732-5e49d9201e47
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/pull
    hedgerow.dev/terms: pull#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: root
  namespace: web
  uid: 5e6d0f79-fc3e-4b7a-8903-37a533b38f20
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:ca.crt': {}}, 'f:type': {}}}
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJUekNCOXFBREFnRUNBaEFmOVhvcDE4blJHOTlod2JnUEt5aWJNQW9HQ0NxR1NNNDlCQU1DTUE4eERUQUwKQmdOVkJBTU1CRTVsZUhRd0lCY05NakF3TVRBeE1EQXdNREF3V2hnUE1qRXlNREF4TURFd01EQXdNREJhTUE4eApEVEFMQmdOVkJBTU1CRTVsZUhRd1dUQVRCZ2NxaGtqT1BRSUJCZ2dxaGtqT1BRTUJCd05DQUFRckZTYmxjVXJwCm5CbjJqOExZa1ZQenpEOW5WbjdPRWp1dHhFRmNqaVNSV0pOdzlkNUpJV3M5YTdkVjNQZkk2dEsxTW5hNTVuV3kKTFlSNkVSUTE0RjRRb3pJd01EQVBCZ05WSFJNQkFmOEVCVEFEQVFIL01CMEdBMVVkRGdRV0JCU01odEtsaHF0Wgp1QkR2SzhiVGlNRFkxVEdLNnpBS0JnZ3Foa2pPUFFRREFnTklBREJGQWlFQTdIQ2VKcnB1UUJXdnVEVUJieUk2CkdzWFQ5KzgwL1FsWmpOVkgwSG1NQWs0Q0lGUjRkQTRVL3k1cXpLcGphWnhMeGJVTU5GT2QwenRwUExKMXl5VEUKRGFBYgotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: withdrawn
  namespace: web
  uid: cdfd4c34-d9dd-460e-b263-53b7c093dd46
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/withdrawn
    hedgerow.dev/terms: withdrawn#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: app-source
  namespace: apps
  uid: 707d9315-5657-461a-aaf3-5abffed2486a
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: settings\n---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: token\nstringData:\n  token: example\n---\napiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: app\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata:\n  name: app\nrules:\n- apiGroups:\n  - ''\n  resourceNames:\n  - settings\n  resources:\n  - configmaps\n  verbs:\n  - get\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata:\n  name: app\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: Role\n  name: app\nsubjects:\n- kind: ServiceAccount\n  name: app\n---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: app\nspec:\n  replicas: 0\n  selector:\n    matchLabels:\n      app: app\n  template:\n    metadata:\n      labels:\n        app: app\n    spec:\n      containers:\n      - image: example\n        name: main\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: held-source
  namespace: apps
  uid: 572137c6-3409-4202-ad07-3991c5ae444e
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: held\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: apps
  uid: a7d8e984-3e2e-405e-b7ae-58bdde905e94
  annotations:
    hedgerow.dev/install: apps/app
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}}}
data:
  a: b
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: waiting-source
  namespace: apps
  uid: c5fd82d5-2b9e-499f-ac36-a8b075ecd6d1
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: waiting\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cmd-params-cm
  namespace: argocd
  uid: a79a8935-8aba-4524-8648-0268da49d49c
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:application.namespaces': {}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:server.insecure': {}}}}
data:
  application.namespaces: legacy,shop,shop-dev,shop-dev-a,shop-kept,shop-moved,shop-tmp
  server.insecure: 'false'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hedgerow-bundle-company-7e749627a9
  namespace: hedgerow-system
  uid: 6e2b47a8-a73a-4ede-ada9-302cd7e23452
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:published.pem': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  published.pem: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: roots
  namespace: hedgerow-system
  uid: 77432047-141b-4f0d-aa37-2364ab4acd4b
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:ca.crt': {}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    '
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: legacy
  uid: 5aca8dfe-3412-4e90-af56-30a6da8addfe
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: shop-dev-a
  uid: bef3809c-ab41-4d11-9996-175a4de216a8
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: shop-dev
  uid: 7311ce9f-b219-4505-a873-56e2c9634553
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: shop-kept
  uid: eed63b61-07a9-4e9d-94f5-f774bf81d335
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: shop-moved
  uid: e3161215-aee9-443f-974e-351efad7e859
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: shop-tmp
  uid: 1f359f1d-6174-4572-9439-01de49ff8628
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: shop
  uid: 79960c4b-61a9-4e89-9e0f-5a7708673ea1
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: flags
  namespace: vault
  uid: 761d2d08-d7fe-42a7-8903-e857c10f1b67
  labels:
    kind: flags
    shared: 'yes'
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:a': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:kind': {}, 'f:shared': {}}}}}
data:
  a: flags
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hosts
  namespace: vault
  uid: 93f52fb7-b55a-4282-8a2f-03706323f7f1
  labels:
    kind: hosts
    shared: 'yes'
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:a': {}}, 'f:metadata': {'f:labels': {.: {}, 'f:kind': {}, 'f:shared': {}}}}}
data:
  a: hosts
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: ca
  namespace: web
  uid: 8621dd38-079a-4fbd-b457-c75403901b3f
  labels:
    a: '1'
    hedgerow.dev/managed: trust
  annotations:
    b: '2'
    hedgerow.dev/origin: web/ca
    hedgerow.dev/removed: '{"6fb2c7291814cecd":"2026-12-26T07:15:51.587106Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:b': {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:a': {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTzCB9qADAgECAhAf9Xop18nRG99hwbgPKyibMAoGCCqGSM49BAMCMA8xDTAL

    BgNVBAMMBE5leHQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA8x

    DTALBgNVBAMMBE5leHQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQrFSblcUrp

    nBn2j8LYkVPzzD9nVn7OEjutxEFcjiSRWJNw9d5JIWs9a7dV3PfI6tK1Mna55nWy

    LYR6ERQ14F4QozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBSMhtKlhqtZ

    uBDvK8bTiMDY1TGK6zAKBggqhkjOPQQDAgNIADBFAiEA7HCeJrpuQBWvuDUBbyI6

    GsXT9+80/QlZjNVH0HmMAk4CIFR4dA4U/y5qzKpjaZxLxbUMNFOd0ztpPLJ1yyTE

    DaAb

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0

    IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGp

    nGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7

    RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ

    5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugX

    PQ==

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAAEAAAAAgAQMDY5MTVkMDh8Y249bmV4dAAAAW9eZugAAAVYLjUwOQAAAVMwggFPMIH2oAMCAQICEB/1einXydEb32HBuA8rKJswCgYIKoZIzj0EAwIwDzENMAsGA1UEAwwETmV4dDAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDzENMAsGA1UEAwwETmV4dDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABCsVJuVxSumcGfaPwtiRU/PMP2dWfs4SO63EQVyOJJFYk3D13kkhaz1rt1Xc98jq0rUydrnmdbIthHoRFDXgXhCjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFIyG0qWGq1m4EO8rxtOIwNjVMYrrMAoGCCqGSM49BAMCA0gAMEUCIQDscJ4mum5AFa+4NQFvIjoaxdP37zT9CVmM1UfQeYwCTgIgVHh0DhT/LmrMqmNpnEvFtQw0U53TO2k8snXLJMQNoBsAAAACAA8zZmVjNDBlNnxjbj1uZXcAAAFvXmboAAAFWC41MDkAAAFSMIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAKBgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEMMAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQMfZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtXIIYAAAACAA82ZmIyYzcyOXxjbj1vd24AAAFvXmboAAAFWC41MDkAAAFRMIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGpnGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugXPQAAAAIAD2E3NDU3YmMzfGNuPW9sZAAAAW9eZugAAAVYLjUwOQAAAVMwggFPMIH1oAMCAQICEQC8qXFg9OEhH+ZZM40KlwWnMAoGCCqGSM49BAMCMA4xDDAKBgNVBAMMA09sZDAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEMMAoGA1UEAwwDT2xkMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEFKR6fsDBZpAzrVeQ3VUw6q3FQA9xzgR+2MWobxz4Z4s0cxWPB131AEvGxAOp1Gex/UqAkDvAyX1unLMrsJD3bqMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUfCoSYQCRJUTa5vkyk8uW/eEw20owCgYIKoZIzj0EAwIDSQAwRgIhALcLlNLJ7U+0A6InrkPHSWcf/A3hpbn5Cbeg+vq2aXA4AiEAns6MHUdYX//6Agl6nKj+RSJHRgY9GZDi/66ugUvDxfIRs82bqye44eGme9mfFZX5aEgfcw==
  ca.p12: MIIHXAIBAzCCB1UGCSqGSIb3DQEHAaCCB0YEggdCMIIHPjCCBzoGCSqGSIb3DQEHAaCCBysEggcnMIIHIzCCAccGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfagAwIBAgIQH/V6KdfJ0RvfYcG4DysomzAKBggqhkjOPQQDAjAPMQ0wCwYDVQQDDAROZXh0MCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAPMQ0wCwYDVQQDDAROZXh0MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEKxUm5XFK6ZwZ9o/C2JFT88w/Z1Z+zhI7rcRBXI4kkViTcPXeSSFrPWu3Vdz3yOrStTJ2ueZ1si2EehEUNeBeEKMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUjIbSpYarWbgQ7yvG04jA2NUxiuswCgYIKoZIzj0EAwIDSAAwRQIhAOxwnia6bkAVr7g1AW8iOhrF0/fvNP0JWYzVR9B5jAJOAiBUeHQOFP8uasyqY2mcS8W1DDRTndM7aTyydcskxA2gGzFJMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC8GCSqGSIb3DQEJFDEiHiAAMAA2ADkAMQA1AGQAMAA4AHwAQwBOAD0ATgBlAHgAdDCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcMGCyqGSIb3DQEMCgEDoIIBaTCCAWUGCiqGSIb3DQEJFgGgggFVBIIBUTCCAU0wgfWgAwIBAgIRAIGzTbo9XQfd5bTqkgW7XNcwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT3duMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPd24wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASvjaBC/O8YtCITIvA7pYSDZJ6OMboZ0GUrnXPqrZX0I945Kp62t24gz/KDz4xbdoiaGBT0VYWBqZxq0kh5ls8LozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBSx8HvaxZY4e0bnFD/Ja0jTyOvXvDAKBggqhkjOPQQDAgNHADBEAiA+s9cjW1nVV8ff2brfxHZFGeZFR6uS0cWFB1GQYeQFAwIgXaycXtmrDS0RcKYuKInl2Opdx47HKUgR1dplhZLoFz0xRzAWBgxghkgBhvlmrcp7AQExBgYEVR0lADAtBgkqhkiG9w0BCRQxIB4eADYAZgBiADIAYwA3ADIAOQB8AEMATgA9AE8AdwBuMIIBxQYLKoZIhvcNAQwKAQOgggFrMIIBZwYKKoZIhvcNAQkWAaCCAVcEggFTMIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQM61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0lnH/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFLw8XyMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgBhADcANAA1ADcAYgBjADMAfABDAE4APQBPAGwAZA==
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: chart
  namespace: web
  uid: 4b6bda9d-2de4-4882-a50e-41b938e18cc5
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:Chart.yaml': {}, 'f:values.yaml': {}}}}
data:
  Chart.yaml: 'apiVersion: v2

    name: greeter

    version: 1.0.0

    '
  values.yaml: 'word: hello

    '
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: company
  namespace: web
  uid: b045ce85-1f9a-4fd5-8a87-e3b6593192ce
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-26T07:15:51.037251Z"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/removed': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTjCB9KADAgECAhAY/dVJsu02esDHTL7BIUZEMAoGCCqGSM49BAMCMA4xDDAK

    BgNVBAMMA05ldzAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowDjEM

    MAoGA1UEAwwDTmV3MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEMks2nkNJ5Yz2

    SxjzQIQEQNRd+U+dq7ZyYEhGRJMftjfUFhdsMLglHLRPPYWskv7kkJYXz2ajqLQM

    fZd4X/uRwaMyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQUNljD/T7+DRW4

    rc6G0JvLttcroOwwCgYIKoZIzj0EAwIDSQAwRgIhANPBdV1Q4ozvF1RArfvvJlGf

    2vlgzuaMWum4yqrr+8UMAiEA0P+le3fXmF5SDcyqfVNoywbsVrycxuLDBdn0tMtX

    IIY=

    -----END CERTIFICATE-----

    -----BEGIN CERTIFICATE-----

    MIIBTzCB9aADAgECAhEAvKlxYPThIR/mWTONCpcFpzAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPbGQwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA09sZDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABBSken7AwWaQ

    M61XkN1VMOqtxUAPcc4EftjFqG8c+GeLNHMVjwdd9QBLxsQDqdRnsf1KgJA7wMl9

    bpyzK7CQ926jMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFHwqEmEAkSVE

    2ub5MpPLlv3hMNtKMAoGCCqGSM49BAMCA0kAMEYCIQC3C5TSye1PtAOiJ65Dx0ln

    H/wN4aW5+Qm3oPr6tmlwOAIhAJ7OjB1HWF//+gIJepyo/kUiR0YGPRmQ4v+uroFL

    w8Xy

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAACAAAAAgAPM2ZlYzQwZTZ8Y249bmV3AAABb15m6AAABVguNTA5AAABUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGAAAAAgAPYTc0NTdiYzN8Y249b2xkAAABb15m6AAABVguNTA5AAABUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8sIAbvyRX/CFi9g1Ky3X/4Ku8Fif
  ca.p12: MIIDygIBAzCCA8MGCSqGSIb3DQEHAaCCA7QEggOwMIIDrDCCA6gGCSqGSIb3DQEHAaCCA5kEggOVMIIDkTCCAcQGCyqGSIb3DQEMCgEDoIIBajCCAWYGCiqGSIb3DQEJFgGgggFWBIIBUjCCAU4wgfSgAwIBAgIQGP3VSbLtNnrAx0y+wSFGRDAKBggqhkjOPQQDAjAOMQwwCgYDVQQDDANOZXcwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4xDDAKBgNVBAMMA05ldzBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABDJLNp5DSeWM9ksY80CEBEDUXflPnau2cmBIRkSTH7Y31BYXbDC4JRy0Tz2FrJL+5JCWF89mo6i0DH2XeF/7kcGjMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFDZYw/0+/g0VuK3OhtCby7bXK6DsMAoGCCqGSM49BAMCA0kAMEYCIQDTwXVdUOKM7xdUQK377yZRn9r5YM7mjFrpuMqq6/vFDAIhAND/pXt315heUg3Mqn1TaMsG7Fa8nMbiwwXZ9LTLVyCGMUcwFgYMYIZIAYb5Zq3KewEBMQYGBFUdJQAwLQYJKoZIhvcNAQkUMSAeHgAzAGYAZQBjADQAMABlADYAfABDAE4APQBOAGUAdzCCAcUGCyqGSIb3DQEMCgEDoIIBazCCAWcGCiqGSIb3DQEJFgGgggFXBIIBUzCCAU8wgfWgAwIBAgIRALypcWD04SEf5lkzjQqXBacwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT2xkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPbGQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQUpHp+wMFmkDOtV5DdVTDqrcVAD3HOBH7YxahvHPhnizRzFY8HXfUAS8bEA6nUZ7H9SoCQO8DJfW6csyuwkPduozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBR8KhJhAJElRNrm+TKTy5b94TDbSjAKBggqhkjOPQQDAgNJADBGAiEAtwuU0sntT7QDoieuQ8dJZx/8DeGlufkJt6D6+rZpcDgCIQCezowdR1hf//oCCXqcqP5FIkdGBj0ZkOL/rq6BS8PF8jFHMBYGDGCGSAGG+WatynsBATEGBgRVHSUAMC0GCSqGSIb3DQEJFDEgHh4AYQA3ADQANQA3AGIAYwAzAHwAQwBOAD0ATwBsAGQ=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: flags
  namespace: web
  uid: 3c762d48-3c0d-4aa2-9129-e155620311f3
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/flags
    hedgerow.dev/terms: chosen#adf4f9b6f2
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:a': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  a: flags
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: greeter
  namespace: web
  uid: 6268a9ac-adb5-4806-a3c6-e6bb7a793691
  annotations:
    hedgerow.dev/install: web/greeter
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:word': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}}}
data:
  word: welcome
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hosts
  namespace: web
  uid: 0aa72756-6286-4650-91c4-d5ab2da7b07d
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/hosts
    hedgerow.dev/terms: chosen#adf4f9b6f2
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:a': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  a: hosts
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: legacydes
  namespace: web
  uid: 122ca6ee-dff5-4fd2-9b85-e787a27f7d87
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: web/legacydes
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0

    IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGp

    nGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7

    RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ

    5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugX

    PQ==

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAABAAAAAgAPNmZiMmM3Mjl8Y249b3duAAABb15m6AAABVguNTA5AAABUTCCAU0wgfWgAwIBAgIRAIGzTbo9XQfd5bTqkgW7XNcwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT3duMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPd24wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASvjaBC/O8YtCITIvA7pYSDZJ6OMboZ0GUrnXPqrZX0I945Kp62t24gz/KDz4xbdoiaGBT0VYWBqZxq0kh5ls8LozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBSx8HvaxZY4e0bnFD/Ja0jTyOvXvDAKBggqhkjOPQQDAgNHADBEAiA+s9cjW1nVV8ff2brfxHZFGeZFR6uS0cWFB1GQYeQFAwIgXaycXtmrDS0RcKYuKInl2Opdx47HKUgR1dplhZLoFz2QiuotWmSuqtgqM01NJxGtV/17HQ==
  ca.p12: MIICdAIBAzCCAjIGCSqGSIb3DQEHAaCCAiMEggIfMIICGzCCAhcGCSqGSIb3DQEHBqCCAggwggIEAgEAMIIB/QYJKoZIhvcNAQcBMBwGCiqGSIb3DQEMAQMwDgQIe/1+ngffm80CAggAgIIB0EBYc6GdCp971cxD0oD9yWH6+Gmre1V63sZdBSwf6DaumodpYfG3fLoc9nKAorIwrwjwNEvRvDIFDrxRPL+WwJn99yovuiCORoZr+QxDOQphYujPy3Vz5bspGCgN8qxPsd5r+pFuC3pkKgwTKGtv1Qv7mFAP3LfnyIVtqO7RhfvAXgdR0S9LATCvbLmTvLfB5dv9nttTxbzGDF/rT5c8oGeB1/Nqt4WpfoJRgJ7FY7qUL/R+4owMZQvqBxlGxrdTshiv7ig18wORg2XPR3nH9GrFWARmdex+yGgjgm1Y3qjZNv+6yyT49PGn3wzyktN4UYg8prPZZU6heTUvHYUhsqkKupq/5b5F5ZWTOhoI+b8NvbjCbUycBjNaM2JNXeUb1ZGEguvFebUUNSA/OLNWD5KaQQERSGiELdaek8oKYjckLg5189AeJgStOcbtdG5G2AYHIyt0HlRLmMUp2LcmZnu3EKWDRvffuWYjez5FAJBJv+3rNhWgUsDKl0NbzTnsSISjiHGl9h2nZdMXE3FBM2eitnRC+MIdSzA1LXcerts9yZAFmSJJ805/8hiMa8ypRkXXcFN4nX3IA+ADDAy1rGDv65wgG1j9Krt+5/LK79N5MDkwITAJBgUrDgMCGgUABBQrQidHr/9ZUiW6Nicd5uxYe/KyOgQQp/3XcL2N+taa4WgFhI9uPAICCAA=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: legacyrc2
  namespace: web
  uid: 880b36c8-16f8-4c3e-801a-5a716c876465
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: web/legacyrc2
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0

    IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGp

    nGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7

    RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ

    5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugX

    PQ==

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAABAAAAAgAPNmZiMmM3Mjl8Y249b3duAAABb15m6AAABVguNTA5AAABUTCCAU0wgfWgAwIBAgIRAIGzTbo9XQfd5bTqkgW7XNcwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT3duMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPd24wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASvjaBC/O8YtCITIvA7pYSDZJ6OMboZ0GUrnXPqrZX0I945Kp62t24gz/KDz4xbdoiaGBT0VYWBqZxq0kh5ls8LozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBSx8HvaxZY4e0bnFD/Ja0jTyOvXvDAKBggqhkjOPQQDAgNHADBEAiA+s9cjW1nVV8ff2brfxHZFGeZFR6uS0cWFB1GQYeQFAwIgXaycXtmrDS0RcKYuKInl2Opdx47HKUgR1dplhZLoFz2QiuotWmSuqtgqM01NJxGtV/17HQ==
  ca.p12: MIICdAIBAzCCAjIGCSqGSIb3DQEHAaCCAiMEggIfMIICGzCCAhcGCSqGSIb3DQEHBqCCAggwggIEAgEAMIIB/QYJKoZIhvcNAQcBMBwGCiqGSIb3DQEMAQYwDgQIe/1+ngffm80CAggAgIIB0FBXmCXpX6HtIubhiLba+cn4GpghZhxwqFjC1//iVv/fNdUVK0PKVWkJxbO+1W/DP2HwWhTjmVMekjGdc4CA5GUltNrphB2Z2haYX5cGFLiwzNSAPuCtCFMBnqANzrCoR0ogZatS0fDBal/lgZGoED57sqbHm+B3vlZB2V3IljpdKuWObetpiTPIl9/nOM9z+hOBqxi50d9wjyl69WamD13VuVDmeZ+OB8xwT45t/nqicg++ExJjKrRdw0JQ4iNWSYJKexfCnXbMyTIiH26gIb/dXnObrqNBx/BPqugYI5TeqoVlU9GXTOgKRVVpLilAnRErOP3/CCEFiuFam7Z+xPW7sIaUp1b+b1dkJ1raYKoFppsoMa9P/5jNPv3fvgMYjI90DQKFxAk171xVu+Ql5+1PX0IB8wHyIXzRq2uNAyVAAMJxSbaL2Qne6bEHH4WmeXYyV6UaITMs0im7/QY4+VlO+76NLTjPBD6zr0BMzkgJNTWFJmaemp99EhgCr9GFsrTUM2i8rWfJrgJLMcbeMdrtBGbPNRa1eL7F9YC/EFD2Vv8q2073ZNofaaIcLXyc/Gz8x4FXtn4WceHTmcqKFUYXdnx0hIu9IJsASuoDi91AMDkwITAJBgUrDgMCGgUABBThq7EEM3L2/L4MNsff1O3Uzo12LwQQp/3XcL2N+taa4WgFhI9uPAICCAA=
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: manual
  namespace: web
  uid: 5058a132-6ee2-4045-b3d3-c5738c9b53a1
  annotations:
    hedgerow.dev/install: web/manual
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}}}
data:
  a: b
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: manual-source
  namespace: web
  uid: eb7dbb44-991f-45c9-b50c-ca9d75101e2b
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: manual\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: modern2023
  namespace: web
  uid: f7e652d4-b994-416c-bbe7-9f3368374680
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: web/modern2023
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:binaryData': {.: {}, 'f:ca.jks': {}, 'f:ca.p12': {}}, 'f:data': {.: {}, 'f:ca.crt': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  ca.crt: '-----BEGIN CERTIFICATE-----

    MIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQww

    CgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

    DDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0

    IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGp

    nGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7

    RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ

    5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugX

    PQ==

    -----END CERTIFICATE-----

    '
binaryData:
  ca.jks: /u3+7QAAAAIAAAABAAAAAgAPNmZiMmM3Mjl8Y249b3duAAABb15m6AAABVguNTA5AAABUTCCAU0wgfWgAwIBAgIRAIGzTbo9XQfd5bTqkgW7XNcwCgYIKoZIzj0EAwIwDjEMMAoGA1UEAwwDT3duMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAwWjAOMQwwCgYDVQQDDANPd24wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASvjaBC/O8YtCITIvA7pYSDZJ6OMboZ0GUrnXPqrZX0I945Kp62t24gz/KDz4xbdoiaGBT0VYWBqZxq0kh5ls8LozIwMDAPBgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBSx8HvaxZY4e0bnFD/Ja0jTyOvXvDAKBggqhkjOPQQDAgNHADBEAiA+s9cjW1nVV8ff2brfxHZFGeZFR6uS0cWFB1GQYeQFAwIgXaycXtmrDS0RcKYuKInl2Opdx47HKUgR1dplhZLoFz2QiuotWmSuqtgqM01NJxGtV/17HQ==
  ca.p12: MIICxwIBAzCCAnUGCSqGSIb3DQEHAaCCAmYEggJiMIICXjCCAloGCSqGSIb3DQEHBqCCAkswggJHAgEAMIICQAYJKoZIhvcNAQcBMF8GCSqGSIb3DQEFDTBSMDEGCSqGSIb3DQEFDDAkBBB7/X6eB9+bzcTRLGphf2zpAgIIADAMBggqhkiG9w0CCQUAMB0GCWCGSAFlAwQBKgQQkl+UM14R2wdC9CosEdTecICCAdB6gOsW+4tfjxHFLQ41FNEiMaJsR++KcHpza9IDrXAcEghKlY0/pCipAe1hj2iha/X8WmdJDARo9HSk0Xw1oHqiC7wfPLARAD+qX1tWVzwPRf06gpXZauEB/kQBgopTlOc5cQ3P7ZsMxwdFiYJGkKYHHEUfsXlPDsqZ1uhdRllIaNtzFeck6+V0ysl1SvmkuT5xTTMyAzUOYdBKFBAek/cc9QyNMprz/1VjL0spHNadlLWilFv9NX+lRNqelHt2Fqny0PDbaaAST/KkSeoOmOko0cKKMq3ThkXfeBLoxMWa8ok17lwq9g/zFcwChl9wX7m5GxVZNQ1MEKiMJvDCnUI9GF95bGcBDiueiSDacy/VwIo/q3cyopmI2z3o/z2VZsxKNVgMjiOtljmBBcY6NbyhrS6Vu4ToOCTJMB5M2+F0hmV+xYdz+U9+rPimUHmdGuEnp3CwKj0Gz+EKMGYs+w0aVUtMWkz8JJN1+PUmbXtsPnEuzPdEsngA3DRPxhUSs5jROe89Kb3dU5vByJydKwX5ld283Z2rEDsD4pxH7fMjEgoGnVIiGNdfSkvm8AWWoJ5I7xhz0YWvsn/20F6d5l4VaYlqqXzlu2x1HayB/uzb+jBJMDEwDQYJYIZIAWUDBAIBBQAEIO+TMh2HKvqf8+fG/SApvC5Z046F6kKNbRu3wqoT2dpeBBCn/ddwvY361prhaAWEj248AgIIAA==
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: templates
  namespace: web
  uid: 6f3cf8d9-cdd1-4e20-8056-c1c90f5b5234
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:greeting.yaml': {}}}}
data:
  greeting.yaml: "apiVersion: v1\ndata:\n  word: '{{ .Values.word }}'\nkind: ConfigMap\nmetadata:\n  name: '{{ .Release.Name }}'\n"
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: legacy
  uid: bacf224a-10f4-4b31-bc80-3311ebdb8295
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '1'
    default:
      cpu: '1'
    defaultRequest:
      cpu: '1'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits-5df90c58fc
  namespace: legacy
  uid: 8ecba827-6a87-4cc1-929c-32c036403ade
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/limits
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '2'
    default:
      cpu: '2'
    defaultRequest:
      cpu: '2'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: shop-dev-a
  uid: 44beeac3-2719-41d0-91b0-065827c249de
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/limits
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '2'
    default:
      cpu: '2'
    defaultRequest:
      cpu: '2'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: shop-dev
  uid: 2f6ab6a5-8791-4c98-8ef0-7cd6f6cd613f
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/limits
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '2'
    default:
      cpu: '2'
    defaultRequest:
      cpu: '2'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: shop-kept
  uid: 2055e732-6337-4869-b81a-8ced22438149
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/limits
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '2'
    default:
      cpu: '2'
    defaultRequest:
      cpu: '2'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: shop-moved
  uid: 3b8eded1-6a77-4dd2-a9df-beb2df9b2727
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/limits
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '2'
    default:
      cpu: '2'
    defaultRequest:
      cpu: '2'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: shop-tmp
  uid: 2659ca7d-c1ad-41d9-b2b5-b72bd1aa9d27
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/limits
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '2'
    default:
      cpu: '2'
    defaultRequest:
      cpu: '2'
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: shop
  uid: 128bb347-2ece-4448-a979-78b701884786
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    max:
      cpu: '2'
    default:
      cpu: '2'
    defaultRequest:
      cpu: '2'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: legacy
  uid: 9e071e91-47d1-4d59-b8e7-69fd810b9cad
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/pods
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '10'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: shop-dev-a
  uid: 07f48936-cc33-4ca6-8544-264d5336e1d3
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/pods
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '10'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: shop-dev
  uid: f4266ac4-c157-4e5f-af62-87c6e8ad9781
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/pods
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '10'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: shop-kept
  uid: 950d2072-7902-4f29-870a-fc826becf47a
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/pods
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '10'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: shop-moved
  uid: a031b1d4-ea54-402b-a60f-91d48336af37
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/pods
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '10'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: shop-tmp
  uid: 235b5048-65c5-42b1-8222-2b5f9bdaab34
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/pods
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '10'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: shop
  uid: 689935bf-80ea-4743-a3b9-ebfb32a7ed5f
  managedFields:
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:hard': {.: {}, 'f:pods': {}}}}}
spec:
  hard:
    pods: '10'
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: legacy
  uid: 077bd125-09c7-47d3-af2d-094e366a4567
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/closed
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:policyTypes': {}}}}
spec:
  podSelector: {}
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: shop-dev-a
  uid: 094e2d05-136b-4df9-85f8-df045ee4b430
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/closed
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:policyTypes': {}}}}
spec:
  podSelector: {}
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: shop-dev
  uid: 9af6490e-225c-4d4f-ba08-d2abc7bfdf2f
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/closed
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:policyTypes': {}}}}
spec:
  podSelector: {}
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: shop-kept
  uid: d14bcf69-a211-482f-96b3-a0837c8a1ce4
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/closed
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:policyTypes': {}}}}
spec:
  podSelector: {}
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: shop-moved
  uid: 733fd554-e475-45cd-b831-84aa77863490
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/closed
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:policyTypes': {}}}}
spec:
  podSelector: {}
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: shop-tmp
  uid: 895d635f-6a63-4af5-859f-5e6c0b9bef08
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: shop/closed
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:policyTypes': {}}}}
spec:
  podSelector: {}
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: shop
  uid: e254844d-65da-4e84-8020-698584448442
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:policyTypes': {}}}}
spec:
  podSelector: {}
  policyTypes:
  - Ingress
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  namespace: apps
  uid: b17c2db1-4f67-4f35-801a-a84b07ac3de1
  annotations:
    deployment.kubernetes.io/revision: '1'
    hedgerow.dev/install: apps/app
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: apps/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: apps/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:deployment.kubernetes.io/revision': {}}}, 'f:status': {'f:conditions': {.: {}, 'k:{"type":"Available"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Progressing"}': {.: {}, 'f:lastTransitionTime': {}, 'f:lastUpdateTime': {}, 'f:message': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}}}, subresource: status}
spec:
  replicas: 0
  selector:
    matchLabels:
      app: app
  template:
    metadata:
      labels:
        app: app
    spec:
      containers:
      - name: main
        image: example
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: Always
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 25%
      maxSurge: 25%
  revisionHistoryLimit: 10
  progressDeadlineSeconds: 600
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: argocd-application-controller
  namespace: argocd
  uid: b05e171d-2453-4cd9-9b37-b1e5ed1200a4
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: apps/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:persistentVolumeClaimRetentionPolicy': {.: {}, 'f:whenDeleted': {}, 'f:whenScaled': {}}, 'f:podManagementPolicy': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}, 'f:updateStrategy': {'f:rollingUpdate': {.: {}, 'f:partition': {}}, 'f:type': {}}}}}
  - {manager: hedgerow, operation: Update, apiVersion: apps/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/application-namespaces': {}}}}}}}
spec:
  replicas: 0
  selector:
    matchLabels:
      app: argocd-application-controller
  template:
    metadata:
      labels:
        app: argocd-application-controller
      annotations:
        hedgerow.dev/application-namespaces: 348a055fd1
    spec:
      containers:
      - name: main
        image: example
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: Always
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
  serviceName: ''
  podManagementPolicy: OrderedReady
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      partition: 0
  revisionHistoryLimit: 10
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  annotations:
    hedgerow.dev/extras: '{"destinationServiceAccounts":[{"defaultServiceAccount":"far","server":"https://far.example"}],"destinations":[{"namespace":"shop","server":"https://far.example"}],"sourceNamespaces":["elsewhere"]}'
    hedgerow.dev/retired: '{"parents":{"retired":""},"spec":"f0a2f0a78c"}'
  managedFields:
  - {apiVersion: argoproj.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/extras': {}, 'f:hedgerow.dev/retired': {}}}, 'f:spec': {'f:destinationServiceAccounts': {}, 'f:destinations': {}, 'f:sourceNamespaces': {}}}, manager: hedgerow, operation: Update}
  - {apiVersion: argoproj.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:sourceRepos': {}}}, manager: python-requests, operation: Update}
  name: shop
  namespace: argocd
  uid: 54ebfbbd-e9bf-46a4-958e-0cd2e83f817e
spec:
  destinationServiceAccounts:
  - defaultServiceAccount: deployer
    namespace: legacy
    server: https://kubernetes.default.svc
  - defaultServiceAccount: deployer
    namespace: shop
    server: https://kubernetes.default.svc
  - defaultServiceAccount: deployer
    namespace: shop-dev
    server: https://kubernetes.default.svc
  - defaultServiceAccount: deployer
    namespace: shop-dev-a
    server: https://kubernetes.default.svc
  - defaultServiceAccount: deployer
    namespace: shop-kept
    server: https://kubernetes.default.svc
  - defaultServiceAccount: deployer
    namespace: shop-moved
    server: https://kubernetes.default.svc
  - defaultServiceAccount: deployer
    namespace: shop-tmp
    server: https://kubernetes.default.svc
  - defaultServiceAccount: deployer
    namespace: web
    server: https://kubernetes.default.svc
  - defaultServiceAccount: far
    server: https://far.example
  destinations:
  - namespace: legacy
    server: https://kubernetes.default.svc
  - namespace: shop
    server: https://kubernetes.default.svc
  - namespace: shop-dev
    server: https://kubernetes.default.svc
  - namespace: shop-dev-a
    server: https://kubernetes.default.svc
  - namespace: shop-kept
    server: https://kubernetes.default.svc
  - namespace: shop-moved
    server: https://kubernetes.default.svc
  - namespace: shop-tmp
    server: https://kubernetes.default.svc
  - namespace: web
    server: https://kubernetes.default.svc
  - namespace: shop
    server: https://far.example
  sourceNamespaces:
  - legacy
  - shop
  - shop-dev
  - shop-dev-a
  - shop-kept
  - shop-moved
  - shop-tmp
  - elsewhere
  sourceRepos:
  - '*'
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    serviceoperator.azure.com/credential-from: aso-credential
  managedFields:
  - {apiVersion: resources.azure.com/v1api20200601, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:serviceoperator.azure.com/credential-from': {}}}, 'f:spec': {.: {}, 'f:location': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: resources.azure.com/v1api20200601, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:id': {}}}, manager: python-requests, operation: Update, subresource: status}
  name: group
  namespace: vault
  uid: 1b05c8f2-22e4-4158-af9e-48e535932d8b
spec:
  location: westeurope
status:
  id: /subscriptions/0/resourceGroups/g
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  annotations:
    hedgerow.dev/origin: vault/group
    hedgerow.dev/owner-id: /subscriptions/0/resourceGroups/g
    hedgerow.dev/pinned: serviceoperator.azure.com/credential-from,serviceoperator.azure.com/reconcile-policy
    hedgerow.dev/terms: group#039027fdfb
    serviceoperator.azure.com/credential-from: aso-credential
    serviceoperator.azure.com/reconcile-policy: skip
  labels:
    hedgerow.dev/managed: stand-in
  managedFields:
  - {apiVersion: resources.azure.com/v1api20200601, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/owner-id': {}, 'f:hedgerow.dev/pinned': {}, 'f:hedgerow.dev/terms': {}, 'f:serviceoperator.azure.com/credential-from': {}, 'f:serviceoperator.azure.com/reconcile-policy': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {.: {}, 'f:azureName': {}, 'f:location': {}}}, manager: hedgerow, operation: Update}
  name: group
  namespace: web
  uid: 559bbbc1-530c-4acc-87a6-579a795e98f5
spec:
  azureName: group
  location: westeurope
---
apiVersion: example.com/v1
kind: Widget
metadata:
  managedFields:
  - {apiVersion: example.com/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:secretRef': {.: {}, 'f:name': {}, 'f:namespace': {}}}}, manager: python-requests, operation: Update}
  name: db
  namespace: web
  uid: d381f512-3f45-473b-a139-696f93930bb1
spec:
  secretRef:
    name: db
    namespace: vault
---
apiVersion: example.com/v1
kind: Widget
metadata:
  managedFields:
  - {apiVersion: example.com/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:secretRef': {.: {}, 'f:name': {}, 'f:namespace': {}}}}, manager: python-requests, operation: Update}
  name: referred
  namespace: web
  uid: 764a12a0-7cc1-4b2c-8840-3acabeab6d7b
spec:
  secretRef:
    name: referred
    namespace: vault
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:except': {}}, 'f:toDescendants': {}}}, manager: python-requests, operation: Update}
  name: family
  namespace: shop
  uid: bf168637-fbea-40d7-921c-0343a3a0f94b
spec:
  mode: Copy
  name: family
  onSourceMissing: Delete
  resource: secrets
  to:
    except:
    - shop-kept
  toDescendants: true
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:50Z'
    message: Received by 5 namespaces.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  copies:
  - name: family
    namespace: legacy
    reason: Placed
    resource: secrets
  - name: family
    namespace: shop-dev
    reason: Placed
    resource: secrets
  - name: family
    namespace: shop-dev-a
    reason: Placed
    resource: secrets
  - name: family
    namespace: shop-moved
    reason: Placed
    resource: secrets
  - name: family
    namespace: shop-tmp
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 5
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:copyAnnotations': {}, 'f:copyLabels': {}, 'f:keys': {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: api
  namespace: vault
  uid: cc847c4c-76d6-44a7-832d-e8a57ff29917
spec:
  copyAnnotations:
  - a
  copyLabels:
  - b
  - a
  keys:
  - key: user
  - as: PASSWORD
    key: password
  mode: Copy
  name: api
  onSourceMissing: Delete
  resource: secrets
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  copies:
  - name: login
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:selector': {.: {}, 'f:matchExpressions': {}, 'f:matchLabels': {.: {}, 'f:shared': {}}}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: chosen
  namespace: vault
  uid: c706df57-6324-415b-949c-ce37bc6c68b1
spec:
  mode: Copy
  onSourceMissing: Delete
  resource: configmaps
  selector:
    matchExpressions:
    - key: kind
      operator: In
      values:
      - hosts
      - flags
    matchLabels:
      shared: 'yes'
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  copies:
  - name: flags
    namespace: web
    reason: Placed
    resource: configmaps
  - name: hosts
    namespace: web
    reason: Placed
    resource: configmaps
  counts:
    failed: 0
    placed: 2
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:expiresAt': {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: db
  namespace: vault
  uid: 67005971-af54-490c-9563-598f4e2ba76e
spec:
  expiresAt: '2120-01-01T00:00:00Z'
  mode: Copy
  name: db
  onSourceMissing: Delete
  resource: secrets
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  copies:
  - name: db
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: group
  namespace: vault
  uid: 5f9a754f-0e84-4afa-a82c-f96aaf686b32
spec:
  mode: Copy
  name: group
  onSourceMissing: Delete
  resource: resourcegroups.resources.azure.com
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:50Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  copies:
  - name: group
    namespace: web
    reason: Placed
    resource: resourcegroups.resources.azure.com
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: kept
  namespace: vault
  uid: aeb6101a-481a-432e-a527-3ee677d8fb82
spec:
  mode: Copy
  name: kept
  onSourceMissing: Keep
  resource: secrets
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: secrets/kept in vault does not exist. It is copied once its owner creates it.
    observedGeneration: 1
    reason: SourceNotFound
    status: 'False'
    type: Ready
  copies:
  - message: secrets/kept in vault does not exist. It is copied once its owner creates it.
    name: kept
    namespace: web
    reason: SourceNotFound
    resource: secrets
  counts:
    failed: 1
    placed: 0
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:all': {}}}}, manager: python-requests, operation: Update}
  name: pull
  namespace: vault
  uid: 273f82d2-63a2-4ab9-bdb4-5ed180d42efd
spec:
  mode: Copy
  name: pull
  onSourceMissing: Delete
  resource: secrets
  to:
    all: true
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:50Z'
    message: Received by 7 namespaces.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  copies:
  - name: pull
    namespace: shop
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-dev
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-dev-a
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-kept
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-moved
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-tmp
    reason: Placed
    resource: secrets
  - name: pull
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 7
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: referred
  namespace: vault
  uid: 77b647b8-e36e-4940-bb0a-79f9dcbb62c4
spec:
  mode: Reference
  name: referred
  onSourceMissing: Delete
  resource: secrets
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:02Z'
    message: Objects in the chosen namespaces may refer to it.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  counts:
    failed: 0
    placed: 0
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: withdrawn
  namespace: vault
  uid: 6de2d7a5-5973-43ba-bfd9-71366941558b
spec:
  mode: Copy
  name: withdrawn
  onSourceMissing: Delete
  resource: secrets
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  copies:
  - name: withdrawn
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:as': {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: api
  namespace: web
  uid: bc8e55b1-e25a-4e2c-bf70-b231a5366060
spec:
  as: login
  export: api
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: login
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: chosen
  namespace: web
  uid: 1ce498ba-ebec-431e-93b9-1d7d4d137cdb
spec:
  export: chosen
  from: vault
  resource: configmaps
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:50Z'
    message: 2 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: flags
    namespace: web
    reason: Placed
    resource: configmaps
  - name: hosts
    namespace: web
    reason: Placed
    resource: configmaps
  counts:
    failed: 0
    placed: 2
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: db
  namespace: web
  uid: 02e08ec9-2b6d-420e-8c2b-7f0a900843f7
spec:
  export: db
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: db
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: group
  namespace: web
  uid: 8010b1c4-8f45-49da-82e9-fed93a84da76
spec:
  export: group
  from: vault
  resource: resourcegroups.resources.azure.com
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:50Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: group
    namespace: web
    reason: Placed
    resource: resourcegroups.resources.azure.com
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: kept
  namespace: web
  uid: 8667b536-929e-46b8-82c9-a50951cb84b5
spec:
  export: kept
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: secrets/kept in vault does not exist. It is copied once its owner creates it.
    observedGeneration: 1
    reason: SourceNotFound
    status: 'False'
    type: Ready
  copies:
  - message: secrets/kept in vault does not exist. It is copied once its owner creates it.
    name: kept
    namespace: web
    reason: SourceNotFound
    resource: secrets
  counts:
    failed: 1
    placed: 0
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: withdrawn
  namespace: web
  uid: c8129844-aef8-4e9f-ba40-4e1a4d9c975b
spec:
  export: withdrawn
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: withdrawn
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: ClusterImport
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:namespaces': {.: {}, 'f:except': {}, 'f:selector': {.: {}, 'f:matchLabels': {.: {}, 'f:example.com/tier': {}}}}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: pull
  uid: 9d167ba5-e575-4875-b68e-c84a4f7043c2
spec:
  export: pull
  from: vault
  namespaces:
    except:
    - legacy
    selector:
      matchLabels:
        example.com/tier: gold
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:50Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: pull
    namespace: shop
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-dev
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-dev-a
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-kept
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-moved
    reason: Placed
    resource: secrets
  - name: pull
    namespace: shop-tmp
    reason: Placed
    resource: secrets
  - name: pull
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 7
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:expiresAt': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-dev-a
  namespace: shop-dev
  uid: cb62c6ee-1c2e-4f02-bacc-012620cb3bac
spec:
  expiresAt: '2120-01-01T00:00:00Z'
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:48Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: limits
    namespace: shop-dev-a
    reason: Placed
    resource: limitranges
  - name: closed
    namespace: shop-dev-a
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: pods
    namespace: shop-dev-a
    reason: Placed
    resource: resourcequotas
  - name: b4
    namespace: shop-dev-a
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: readers
    namespace: shop-dev-a
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: reader
    namespace: shop-dev-a
    reason: Placed
    resource: roles.rbac.authorization.k8s.io
  - name: family
    namespace: shop-dev-a
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 7
  deletionPolicy: Delete
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:adopted': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-moved
  namespace: shop-dev
  uid: fe5e8145-629f-4059-99b3-4a75dbc6d55f
spec:
  adoptOnly: true
status:
  adopted: true
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: limits
    namespace: shop-moved
    reason: Placed
    resource: limitranges
  - name: closed
    namespace: shop-moved
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: pods
    namespace: shop-moved
    reason: Placed
    resource: resourcequotas
  - name: b4
    namespace: shop-moved
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: readers
    namespace: shop-moved
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: reader
    namespace: shop-moved
    reason: Placed
    resource: roles.rbac.authorization.k8s.io
  - name: family
    namespace: shop-moved
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 7
  deletionPolicy: Keep
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:adopted': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: legacy
  namespace: shop
  uid: 49bf40bb-3c73-4c29-8ab3-e86caa8dfcb3
spec:
  adoptOnly: true
status:
  adopted: true
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: limits-5df90c58fc
    namespace: legacy
    reason: Placed
    resource: limitranges
  - name: closed
    namespace: legacy
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: pods
    namespace: legacy
    reason: Placed
    resource: resourcequotas
  - name: b4
    namespace: legacy
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: readers
    namespace: legacy
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: reader
    namespace: legacy
    reason: Placed
    resource: roles.rbac.authorization.k8s.io
  - name: family
    namespace: legacy
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 7
  deletionPolicy: Keep
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:annotations': {.: {}, 'f:example.com/note': {}}, 'f:cascade': {}, 'f:labels': {.: {}, 'f:env': {}}, 'f:maxNamespaces': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:children': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-dev
  namespace: shop
  uid: 64873cde-d54d-4fde-93ce-3ff593a043b4
spec:
  annotations:
    example.com/note: for tests
  cascade: true
  labels:
    env: dev
  maxNamespaces: 5
status:
  children: 2
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:48Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: limits
    namespace: shop-dev
    reason: Placed
    resource: limitranges
  - name: closed
    namespace: shop-dev
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: pods
    namespace: shop-dev
    reason: Placed
    resource: resourcequotas
  - name: b4
    namespace: shop-dev
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: readers
    namespace: shop-dev
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: reader
    namespace: shop-dev
    reason: Placed
    resource: roles.rbac.authorization.k8s.io
  - name: family
    namespace: shop-dev
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 7
  deletionPolicy: Delete
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:deletionPolicy': {}}}, manager: python-requests, operation: Update}
  name: shop-kept
  namespace: shop
  uid: ce134073-ddc1-45ab-847f-82d0cc610c84
spec:
  deletionPolicy: Keep
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: 6 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: limits
    namespace: shop-kept
    reason: Placed
    resource: limitranges
  - name: closed
    namespace: shop-kept
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: pods
    namespace: shop-kept
    reason: Placed
    resource: resourcequotas
  - name: b4
    namespace: shop-kept
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: readers
    namespace: shop-kept
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: reader
    namespace: shop-kept
    reason: Placed
    resource: roles.rbac.authorization.k8s.io
  counts:
    failed: 0
    placed: 6
  deletionPolicy: Keep
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  annotations:
    hedgerow.dev/moved: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/moved': {}}}}, manager: hedgerow, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  name: shop-moved
  namespace: shop
  uid: 3b6eaece-865b-43d2-9209-26f547b46cc0
spec: {}
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: shop-moved was moved away. This deletes nothing and can be removed; only a Handover brings it back.
    observedGeneration: 1
    reason: Moved
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: shop-moved was moved away. This deletes nothing and can be removed; only a Handover brings it back.
    observedGeneration: 1
    reason: Moved
    status: 'True'
    type: Stalled
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-tmp
  namespace: shop
  uid: b77105fa-5b2e-4767-a444-82fb9c06dc3e
spec: {}
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: limits
    namespace: shop-tmp
    reason: Placed
    resource: limitranges
  - name: closed
    namespace: shop-tmp
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: pods
    namespace: shop-tmp
    reason: Placed
    resource: resourcequotas
  - name: b4
    namespace: shop-tmp
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: readers
    namespace: shop-tmp
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: reader
    namespace: shop-tmp
    reason: Placed
    resource: roles.rbac.authorization.k8s.io
  - name: family
    namespace: shop-tmp
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 7
  deletionPolicy: Delete
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Handover
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:namespace': {}, 'f:to': {}}}, manager: python-requests, operation: Update}
  name: adopt
  namespace: legacy
  uid: 3a02543d-00d1-4ef1-94c9-dc50e251186f
spec:
  namespace: legacy
  to: shop
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: legacy was put under shop. This is spent and can be deleted.
    observedGeneration: 1
    reason: Spent
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Handover
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:namespace': {}, 'f:to': {}}}, manager: python-requests, operation: Update}
  name: move
  namespace: shop
  uid: 17c9f5aa-9346-44d1-a993-1a26f673b1d2
spec:
  namespace: shop-moved
  to: shop-dev
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: shop-moved was put under shop-dev. This is spent and can be deleted.
    observedGeneration: 1
    reason: Spent
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Handover
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:namespace': {}, 'f:to': {}}}, manager: python-requests, operation: Update}
  name: adopt
  namespace: spare
  uid: b8285a70-7140-4a21-9c53-48352f04f095
spec:
  namespace: spare
  to: shop
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:49Z'
    message: shop has not agreed. It needs a SubNamespace named spare.
    observedGeneration: 1
    reason: Waiting
    status: 'False'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: ArgoProject
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:destinations': {}, 'f:extraDestinationServiceAccounts': {}, 'f:extraDestinations': {}, 'f:extraSourceNamespaces': {}, 'f:sourceNamespaces': {.: {}, 'f:names': {}, 'f:subtreeOf': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:destinations': {.: {}, 'f:listed': {}, 'f:matches': {}, 'f:withheld': {}}, 'f:observedGeneration': {}, 'f:sourceNamespaces': {.: {}, 'f:listed': {}, 'f:matches': {}, 'f:withheld': {}}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop
  namespace: argocd
  uid: 897f4321-36ac-4d90-8e35-b200a14f9df4
spec:
  destinations:
  - namespaces:
      selector:
        matchLabels:
          example.com/tier: gold
    serviceAccount: deployer
  extraDestinationServiceAccounts:
  - defaultServiceAccount: far
    server: https://far.example
  extraDestinations:
  - namespace: shop
    server: https://far.example
  extraSourceNamespaces:
  - elsewhere
  sourceNamespaces:
    names:
    - retired
    subtreeOf:
    - shop
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:52Z'
    message: 'The AppProject lists 7 source namespaces and 8 destinations. 1 more match but are withheld: see the matches in status.'
    observedGeneration: 1
    reason: Listed
    status: 'True'
    type: Ready
  destinations:
    listed: 8
    matches:
    - matchedBy: destinations[0].namespaces.selector
      namespace: legacy
    - matchedBy: destinations[0].namespaces.selector
      namespace: shop
    - matchedBy: destinations[0].namespaces.selector
      namespace: shop-dev
    - matchedBy: destinations[0].namespaces.selector
      namespace: shop-dev-a
    - matchedBy: destinations[0].namespaces.selector
      namespace: shop-kept
    - matchedBy: destinations[0].namespaces.selector
      namespace: shop-moved
    - matchedBy: destinations[0].namespaces.selector
      namespace: shop-tmp
    - matchedBy: destinations[0].namespaces.selector
      namespace: web
    withheld: 0
  observedGeneration: 1
  sourceNamespaces:
    listed: 7
    matches:
    - matchedBy: sourceNamespaces.names
      namespace: retired
      withheld: retired was deleted, and this is a namesake; edit the ArgoProject to accept it
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: legacy
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: shop
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: shop-dev
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: shop-dev-a
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: shop-kept
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: shop-moved
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: shop-tmp
    withheld: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: NamespacedBundle
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:noticeCount': {}, 'f:notices': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}}}, 'f:configMap': {.: {}, 'f:key': {}, 'f:metadata': {.: {}, 'f:annotations': {.: {}, 'f:b': {}}, 'f:labels': {.: {}, 'f:a': {}}}}, 'f:secret': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  name: ca
  namespace: web
  uid: 45fe9e51-d226-4e51-8d91-8a12b8c69c06
spec:
  retainRemovedFor: 876000h
  sources:
  - secret:
      key: ca.crt
      name: root
  - bundleRef:
      group: hedgerow.dev
      name: company
  target:
    additionalFormats:
      jks:
        key: ca.jks
        password: changeit
      pkcs12:
        key: ca.p12
    configMap:
      key: ca.crt
      metadata:
        annotations:
          b: '2'
        labels:
          a: '1'
    secret:
      key: ca.crt
status:
  certificateCount: 4
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:51Z'
    message: 4 certificates; 2 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: ca
    namespace: web
    reason: Placed
    resource: configmaps
  - name: ca
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 2
  earliestExpiry: '2120-01-01T00:00:00Z'
  noticeCount: 1
  notices:
  - sha256: 6fb2c7291814cecdc91f66f623ef7a422b7513c0a47aaa372deac91556489921
    state: Retained
    subject: CN=Own
    time: '2126-12-02T07:15:51Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: NamespacedBundle
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}, 'f:password': {}, 'f:profile': {}}}, 'f:configMap': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  name: legacydes
  namespace: web
  uid: 36dc0d67-57a0-4890-99a6-493c7f714bab
spec:
  retainRemovedFor: 0s
  sources:
  - inLine: '-----BEGIN CERTIFICATE-----

      MIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQww

      CgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

      DDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0

      IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGp

      nGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7

      RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ

      5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugX

      PQ==

      -----END CERTIFICATE-----

      '
  target:
    additionalFormats:
      jks:
        key: ca.jks
        password: example
      pkcs12:
        key: ca.p12
        password: example
        profile: LegacyDES
    configMap:
      key: ca.crt
status:
  certificateCount: 1
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:52Z'
    message: 1 certificate; 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: legacydes
    namespace: web
    reason: Placed
    resource: configmaps
  counts:
    failed: 0
    placed: 1
  earliestExpiry: '2120-01-01T00:00:00Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: NamespacedBundle
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}, 'f:password': {}, 'f:profile': {}}}, 'f:configMap': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: legacyrc2
  namespace: web
  uid: a4acffc5-44d1-4f1b-99f0-0a42560a76b6
spec:
  retainRemovedFor: 0s
  sources:
  - inLine: '-----BEGIN CERTIFICATE-----

      MIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQww

      CgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

      DDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0

      IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGp

      nGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7

      RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ

      5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugX

      PQ==

      -----END CERTIFICATE-----

      '
  target:
    additionalFormats:
      jks:
        key: ca.jks
        password: example
      pkcs12:
        key: ca.p12
        password: example
        profile: LegacyRC2
    configMap:
      key: ca.crt
status:
  certificateCount: 1
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:51Z'
    message: 1 certificate; 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: legacyrc2
    namespace: web
    reason: Placed
    resource: configmaps
  counts:
    failed: 0
    placed: 1
  earliestExpiry: '2120-01-01T00:00:00Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: NamespacedBundle
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}, 'f:password': {}, 'f:profile': {}}}, 'f:configMap': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  name: modern2023
  namespace: web
  uid: fa589509-d1ea-44c8-bc43-51662ff4623c
spec:
  retainRemovedFor: 0s
  sources:
  - inLine: '-----BEGIN CERTIFICATE-----

      MIIBTTCB9aADAgECAhEAgbNNuj1dB93ltOqSBbtc1zAKBggqhkjOPQQDAjAOMQww

      CgYDVQQDDANPd24wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMA4x

      DDAKBgNVBAMMA093bjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABK+NoEL87xi0

      IhMi8DulhINkno4xuhnQZSudc+qtlfQj3jkqnra3biDP8oPPjFt2iJoYFPRVhYGp

      nGrSSHmWzwujMjAwMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFLHwe9rFljh7

      RucUP8lrSNPI69e8MAoGCCqGSM49BAMCA0cAMEQCID6z1yNbWdVXx9/Zut/EdkUZ

      5kVHq5LRxYUHUZBh5AUDAiBdrJxe2asNLRFwpi4oieXY6l3HjscpSBHV2mWFkugX

      PQ==

      -----END CERTIFICATE-----

      '
  target:
    additionalFormats:
      jks:
        key: ca.jks
        password: example
      pkcs12:
        key: ca.p12
        password: example
        profile: Modern2023
    configMap:
      key: ca.crt
status:
  certificateCount: 1
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:52Z'
    message: 1 certificate; 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: modern2023
    namespace: web
    reason: Placed
    resource: configmaps
  counts:
    failed: 0
    placed: 1
  earliestExpiry: '2120-01-01T00:00:00Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: GlobalBundle
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}}}, 'f:configMap': {.: {}, 'f:key': {}}, 'f:namespaceSelector': {.: {}, 'f:matchLabels': {.: {}, 'f:example.com/tier': {}}}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:noticeCount': {}, 'f:notices': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: company
  uid: b814a86c-1f63-4660-8c19-9bc4807e5171
spec:
  retainRemovedFor: 876000h
  sources:
  - configMap:
      key: ca.crt
      name: roots
  target:
    additionalFormats:
      jks:
        key: ca.jks
        password: changeit
      pkcs12:
        key: ca.p12
    configMap:
      key: ca.crt
    namespaceSelector:
      matchLabels:
        example.com/tier: gold
status:
  certificateCount: 2
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:50Z'
    message: 2 certificates; 8 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  copies:
  - name: company
    namespace: legacy
    reason: Placed
    resource: configmaps
  - name: company
    namespace: shop
    reason: Placed
    resource: configmaps
  - name: company
    namespace: shop-dev
    reason: Placed
    resource: configmaps
  - name: company
    namespace: shop-dev-a
    reason: Placed
    resource: configmaps
  - name: company
    namespace: shop-kept
    reason: Placed
    resource: configmaps
  - name: company
    namespace: shop-moved
    reason: Placed
    resource: configmaps
  - name: company
    namespace: shop-tmp
    reason: Placed
    resource: configmaps
  - name: company
    namespace: web
    reason: Placed
    resource: configmaps
  counts:
    failed: 0
    placed: 8
  earliestExpiry: '2120-01-01T00:00:00Z'
  noticeCount: 1
  notices:
  - sha256: a7457bc39129163fe721bb19a156497185c3de5955cb14e628e7a4e8fe53f076
    state: Retained
    subject: CN=Old
    time: '2126-12-02T07:15:51Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: InstallPolicy
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:allowedSources': {}, 'f:approval': {}, 'f:namespaces': {.: {}, 'f:names': {}}, 'f:separateApprover': {}}}, manager: python-requests, operation: Update}
  name: reviewed
  uid: 2bc8517c-1eb4-4b82-833c-455891aa00c6
spec:
  allowedSources:
  - configMaps
  approval: Manual
  namespaces:
    names:
    - apps
  separateApprover: true
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:58Z'
    message: It limits the installs of its namespaces.
    observedGeneration: 1
    reason: Recorded
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/inventory: '{"objects":[["serviceaccounts","apps","app","0f1d68c07d"],["roles.rbac.authorization.k8s.io","apps","app","7b48aad370"],["rolebindings.rbac.authorization.k8s.io","apps","app","c13a740269"],["secrets","apps","token","ad42955aa3"],["configmaps","apps","settings","6175a2fb83"],["deployments.apps","apps","app","1facf53053"]],"terms":"7ab09b4f67","revision":"sha256:bd45da51a7a17af776ae1a9b526257cf0350dbc4bcc2cd34837b709fc6d842df","digest":"sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b","content":"sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b","needed":[{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"configmaps"},{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["app-source","settings"]},{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"secrets"},{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"serviceaccounts"},{"verbs":["create","delete","get","patch"],"namespace":"apps","group":"apps","resource":"deployments"},{"verbs":["create","delete","get","patch"],"namespace":"apps","group":"rbac.authorization.k8s.io","resource":"rolebindings"},{"verbs":["create","delete","get","patch"],"namespace":"apps","group":"rbac.authorization.k8s.io","resource":"roles"}],"granted":[{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["settings"]}],"recipients":["ServiceAccount apps/app gets Role app in apps"]}'
  finalizers:
  - hedgerow.dev/install
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:interval': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:appliedDigest': {}, 'f:conditions': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:digest': {}, 'f:granted': {}, 'f:needed': {}, 'f:recipients': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: app
  namespace: apps
  uid: b33e4ffb-d668-4977-a186-024c20f81f90
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  interval: 2s
  serviceAccountName: installer
  source:
    configMaps:
    - name: app-source
status:
  appliedDigest: sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:00Z'
    message: 6 objects installed.
    observedGeneration: 1
    reason: Installed
    status: 'True'
    type: Ready
  observedGeneration: 1
  plan:
    digest: sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b
    granted:
    - names:
      - settings
      namespace: apps
      resource: configmaps
      verbs:
      - get
    needed:
    - names:
      - settings
      namespace: apps
      resource: configmaps
      verbs:
      - create
      - delete
      - get
      - patch
    - names:
      - app-source
      namespace: apps
      resource: configmaps
      verbs:
      - get
    - names:
      - token
      namespace: apps
      resource: secrets
      verbs:
      - create
      - delete
      - get
      - patch
    - names:
      - app
      namespace: apps
      resource: serviceaccounts
      verbs:
      - create
      - delete
      - get
      - patch
    - group: apps
      names:
      - app
      namespace: apps
      resource: deployments
      verbs:
      - create
      - delete
      - get
      - patch
    - group: rbac.authorization.k8s.io
      names:
      - app
      namespace: apps
      resource: rolebindings
      verbs:
      - create
      - delete
      - get
      - patch
    - group: rbac.authorization.k8s.io
      names:
      - app
      namespace: apps
      resource: roles
      verbs:
      - create
      - delete
      - get
      - patch
    recipients:
    - ServiceAccount apps/app gets Role app in apps
    summary: 0 to add, 0 to change, 0 to remove; 7 rules needed, 1 granted
  revision: sha256:bd45da51a7a17af776ae1a9b526257cf0350dbc4bcc2cd34837b709fc6d842df
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/inventory: '{"terms":"87e9346bf1","revision":"sha256:df6f640525feff824d3d7c5c505174c94d6475b68bd967a2ab48d56ef3a3e8e1","needed":[{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"configmaps"},{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["held-source"]}]}'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:interval': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:added': {}, 'f:digest': {}, 'f:needed': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: held
  namespace: apps
  uid: 1c811829-2253-438e-a2e7-7f7de3a13c0d
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  interval: 2s
  serviceAccountName: installer
  source:
    configMaps:
    - name: held-source
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:00Z'
    message: bob denied this plan. Change the source, or delete the Approval held-deny.
    observedGeneration: 1
    reason: Denied
    status: 'False'
    type: Ready
  observedGeneration: 1
  plan:
    added:
    - configmaps/held in apps
    digest: sha256:f5ebfb3b27e40a9ce058b7ccfeec58352da91ae2f869113c4229159412962a33
    needed:
    - names:
      - held
      namespace: apps
      resource: configmaps
      verbs:
      - create
      - delete
      - get
      - patch
    - names:
      - held-source
      namespace: apps
      resource: configmaps
      verbs:
      - get
    summary: 1 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:df6f640525feff824d3d7c5c505174c94d6475b68bd967a2ab48d56ef3a3e8e1
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/inventory: '{"terms":"57f4d530de","revision":"sha256:aa388947573adfaddfa2a8751e6a8cc35dec38832535cb72986152d8780e064c","needed":[{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"configmaps"},{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["waiting-source"]}]}'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:added': {}, 'f:digest': {}, 'f:needed': {}, 'f:needsApproveVerb': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:interval': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}}}, manager: python-requests, operation: Update}
  name: waiting
  namespace: apps
  uid: c0ba4b30-2ba5-423f-8451-42aa90fbd174
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  interval: 2s
  serviceAccountName: installer
  source:
    configMaps:
    - name: waiting-source
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:00Z'
    message: The plan waits for an Approval by someone who holds the verb approve, as approval is Manual (InstallPolicy reviewed). Run `hedgerow approve waiting -n apps`.
    observedGeneration: 1
    reason: AwaitingApproval
    status: 'False'
    type: Ready
  observedGeneration: 1
  plan:
    added:
    - configmaps/waiting in apps
    digest: sha256:747adafb2a844a2baf7a451acc45ff6ca7b466aec07e030e1e3a17dbc2080623
    needed:
    - names:
      - waiting
      namespace: apps
      resource: configmaps
      verbs:
      - create
      - delete
      - get
      - patch
    - names:
      - waiting-source
      namespace: apps
      resource: configmaps
      verbs:
      - get
    needsApproveVerb: true
    summary: 1 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:aa388947573adfaddfa2a8751e6a8cc35dec38832535cb72986152d8780e064c
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/inventory: '{"objects":[["configmaps","web","greeter","e676773cf1"]],"terms":"19760f477a","revision":"sha256:9d4291cdea7d79ccb57107550500f680b6a35d01b38debe759f164fb6ed0efc9","digest":"sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf","content":"sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf","needed":[{"verbs":["create","delete","get","patch"],"namespace":"web","resource":"configmaps"},{"verbs":["get"],"namespace":"web","resource":"configmaps","names":["chart","templates"]}]}'
  finalizers:
  - hedgerow.dev/install
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:appliedDigest': {}, 'f:conditions': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:digest': {}, 'f:needed': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:interval': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}, 'f:values': {.: {}, 'f:word': {}}}}, manager: python-requests, operation: Update}
  name: greeter
  namespace: web
  uid: 2b696e95-87a1-4457-a3ea-7f92fe7eaffa
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  interval: 1m
  serviceAccountName: installer
  source:
    configMaps:
    - name: chart
    - name: templates
      path: templates
  values:
    word: welcome
status:
  appliedDigest: sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:01Z'
    message: 1 object installed.
    observedGeneration: 1
    reason: Installed
    status: 'True'
    type: Ready
  observedGeneration: 1
  plan:
    digest: sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf
    needed:
    - names:
      - greeter
      namespace: web
      resource: configmaps
      verbs:
      - create
      - delete
      - get
      - patch
    - names:
      - chart
      - templates
      namespace: web
      resource: configmaps
      verbs:
      - get
    summary: 0 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:9d4291cdea7d79ccb57107550500f680b6a35d01b38debe759f164fb6ed0efc9
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/inventory: '{"objects":[["configmaps","web","manual","d64c29da72"]],"terms":"9109843147","revision":"sha256:78931603bd32fd936393161625606b51ac71c980db4338165525421901fa982e","digest":"sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40","content":"sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40","needed":[{"verbs":["create","delete","get","patch"],"namespace":"web","resource":"configmaps"},{"verbs":["get"],"namespace":"web","resource":"configmaps","names":["manual-source"]}]}'
  finalizers:
  - hedgerow.dev/install
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:interval': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:appliedDigest': {}, 'f:conditions': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:digest': {}, 'f:needed': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: manual
  namespace: web
  uid: 48b32c7d-8854-45e0-b777-2f5de5b87c5b
spec:
  approval: Manual
  deletionPolicy: Delete
  format: Auto
  interval: 2s
  serviceAccountName: installer
  source:
    configMaps:
    - name: manual-source
status:
  appliedDigest: sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:00Z'
    message: 1 object installed.
    observedGeneration: 1
    reason: Installed
    status: 'True'
    type: Ready
  observedGeneration: 1
  plan:
    digest: sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40
    needed:
    - names:
      - manual
      namespace: web
      resource: configmaps
      verbs:
      - create
      - delete
      - get
      - patch
    - names:
      - manual-source
      namespace: web
      resource: configmaps
      verbs:
      - get
    summary: 0 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:78931603bd32fd936393161625606b51ac71c980db4338165525421901fa982e
---
apiVersion: hedgerow.dev/v1alpha1
kind: Approval
metadata:
  annotations:
    hedgerow.dev/author: bob
    hedgerow.dev/may-approve: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: app-approve
  namespace: apps
  uid: 0dc3976f-05ef-47c6-885d-7e89059589b3
spec:
  decision: Approve
  install: app
  planDigest: sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:15:59Z'
    message: It is about the present plan of app.
    observedGeneration: 1
    reason: Recorded
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Approval
metadata:
  annotations:
    hedgerow.dev/author: bob
    hedgerow.dev/may-approve: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: held-approve
  namespace: apps
  uid: b817512e-f0e1-4878-98a5-32d3e50acf69
spec:
  decision: Approve
  install: held
  planDigest: sha256:f5ebfb3b27e40a9ce058b7ccfeec58352da91ae2f869113c4229159412962a33
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:01Z'
    message: It is about the present plan of held.
    observedGeneration: 1
    reason: Recorded
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Approval
metadata:
  annotations:
    hedgerow.dev/author: bob
    hedgerow.dev/may-approve: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: held-deny
  namespace: apps
  uid: f2d4c516-873f-41db-9a7a-ebc75c2d1d5f
spec:
  decision: Deny
  install: held
  planDigest: sha256:f5ebfb3b27e40a9ce058b7ccfeec58352da91ae2f869113c4229159412962a33
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:01Z'
    message: It is about the present plan of held.
    observedGeneration: 1
    reason: Recorded
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Approval
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/may-approve: 'false'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: manual-approve
  namespace: web
  uid: 23a0f912-a040-4e13-9417-0d479f6b1b8f
spec:
  decision: Approve
  install: manual
  planDigest: sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:00Z'
    message: It is about the present plan of manual.
    observedGeneration: 1
    reason: Recorded
    status: 'True'
    type: Ready
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: ReferencePolicy
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:action': {}, 'f:references': {}, 'f:resources': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}, 'f:unread': {}, 'f:violationCount': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: gadgets
  uid: d7a49482-91e5-461d-a2e0-255db0558e91
spec:
  action: Deny
  references:
  - path: spec.secretRef
    resource: secrets
  resources:
  - gadgets.example.com
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:06Z'
    message: 'In force, with action Deny; 0 violating objects. Stored gadgets.example.com are not checked, as Hedgerow may not read them: allow list and watch in a ClusterRole labelled hedgerow.dev/aggregate-to-references: "true".'
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: Ready
  observedGeneration: 1
  unread:
  - gadgets.example.com
  violationCount: 0
---
apiVersion: hedgerow.dev/v1alpha1
kind: ReferencePolicy
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:action': {}, 'f:references': {}, 'f:resources': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}, 'f:violationCount': {}, 'f:violations': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: widgets
  uid: 1ede266f-c7f3-412e-94ca-68980abf91ca
spec:
  action: Deny
  references:
  - path: spec.secretRef
    resource: secrets
  resources:
  - widgets.example.com
status:
  conditions:
  - lastTransitionTime: '2026-12-26T07:16:04Z'
    message: In force, with action Deny; 1 violating object.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: Ready
  observedGeneration: 1
  violationCount: 1
  violations:
  - message: 'spec.secretRef refers to secrets/db in vault without consent. Ask its owner for an Export in vault with spec {mode: Reference, resource: secrets, name: db, to: {names: [web]}}.'
    name: db
    namespace: web
    resource: widgets.example.com
