apiVersion: v1
kind: Namespace
metadata:
  name: apps
  uid: f0f16119-9844-45c1-9cd1-4911f7e28226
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
  uid: 02543382-7e9f-412a-8b4d-b46f46b9300f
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
  name: games
  uid: d5cf79ff-0c56-45f9-af5c-ad0465e188af
  labels:
    games.tree.hnc.x-k8s.io/depth: '0'
    kubernetes.io/metadata.name: games
  managedFields: []
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: games-pr
  uid: 4cd3bbc0-fe97-49c0-a00d-6a3ca276f49f
  labels:
    games-pr.tree.hnc.x-k8s.io/depth: '0'
    games.tree.hnc.x-k8s.io/depth: '1'
    hedgerow.dev/parent: games
    kubernetes.io/metadata.name: games-pr
  annotations:
    hedgerow.dev/bond: '{"ancestors":[["games","d5cf79ff-0c56-45f9-af5c-ad0465e188af"]],"anchor":"7b8fa646-c83c-409a-bd8a-deaa38f41747","annotations":{},"created":true,"era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{},"maxTtl":"7d","quota":{"pods":3},"uid":"4cd3bbc0-fe97-49c0-a00d-6a3ca276f49f"}'
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/bond': {}}, 'f:labels': {.: {}, 'f:games-pr.tree.hnc.x-k8s.io/depth': {}, 'f:games.tree.hnc.x-k8s.io/depth': {}, 'f:hedgerow.dev/parent': {}, 'f:kubernetes.io/metadata.name': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: legacy
  uid: a4cae96c-98c2-4601-9eac-bdab07e4adbb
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
    hedgerow.dev/bond: '{"ancestors":[["shop","340b0c71-76df-49a7-9a0e-a68d2f8278be"]],"anchor":"a8d833bf-1503-4b67-bcfa-6f026e0be523","annotations":{"shadowed":{"example.com/owner":"legacy"}},"era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{"shadowed":{"team":"legacy"}},"spent":{"legacy/adopt":"e5bb732b-6bd9-423f-8281-b8aafcc7ce8a"},"uid":"a4cae96c-98c2-4601-9eac-bdab07e4adbb"}'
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
  uid: 108b84fe-0606-49b7-b31e-de6ce4bb548b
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
  uid: 340b0c71-76df-49a7-9a0e-a68d2f8278be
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
  uid: caea0887-cd09-4f80-9fc5-0c7bae2720cb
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
    hedgerow.dev/bond: '{"ancestors":[["shop","340b0c71-76df-49a7-9a0e-a68d2f8278be"]],"anchor":"5b72b4cc-a800-4fc7-8a4f-adae499149df","annotations":{"given":["example.com/note"]},"cascade":true,"created":true,"era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{"given":["env"]},"maxNamespaces":5,"uid":"caea0887-cd09-4f80-9fc5-0c7bae2720cb"}'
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
  uid: 363db140-a834-436e-bb39-62831a908e9c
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
    hedgerow.dev/bond: '{"ancestors":[["shop-dev","caea0887-cd09-4f80-9fc5-0c7bae2720cb"],["shop","340b0c71-76df-49a7-9a0e-a68d2f8278be"]],"anchor":"451da376-0090-4f21-980a-4180759b058e","annotations":{},"created":true,"era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{},"uid":"363db140-a834-436e-bb39-62831a908e9c"}'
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
  uid: 855d2189-1d35-4754-b0fc-3d0b6827da74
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
    hedgerow.dev/bond: '{"ancestors":[["shop","340b0c71-76df-49a7-9a0e-a68d2f8278be"]],"anchor":"862f51e9-9e1a-4b00-a2b5-59143f8c21cc","annotations":{},"created":true,"deletionPolicy":"Keep","era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{},"uid":"855d2189-1d35-4754-b0fc-3d0b6827da74"}'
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
  uid: a814d33e-edca-4dfb-94d7-df701bddf036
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
    hedgerow.dev/bond: '{"ancestors":[["shop-dev","caea0887-cd09-4f80-9fc5-0c7bae2720cb"],["shop","340b0c71-76df-49a7-9a0e-a68d2f8278be"]],"anchor":"312f1c51-aa44-48b0-aa1a-5d2f5d18ba1b","annotations":{},"era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{},"moved":["0b093a21-fbed-4e9c-aafc-ab93dcfa4894"],"spent":{"shop/move":"1b9bdf79-f5fd-45d8-b8c8-6a10ce860ed2"},"uid":"a814d33e-edca-4dfb-94d7-df701bddf036"}'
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
  name: shop-synced
  uid: 76501bb6-8e2f-4a22-b463-0f7c2d52a6d1
  labels:
    example.com/tier: gold
    hedgerow.dev/parent: shop
    kubernetes.io/metadata.name: shop-synced
    pod-security.kubernetes.io/enforce: baseline
    shop-synced.tree.hnc.x-k8s.io/depth: '0'
    shop.tree.hnc.x-k8s.io/depth: '1'
    team: shop
  annotations:
    example.com/owner: shop
    hedgerow.dev/bond: '{"ancestors":[["shop","340b0c71-76df-49a7-9a0e-a68d2f8278be"]],"anchor":"df20d440-bdcd-4a89-b27c-1fe12998cf2d","annotations":{},"created":true,"era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{},"uid":"76501bb6-8e2f-4a22-b463-0f7c2d52a6d1"}'
    hedgerow.dev/inherited-annotations: example.com/owner
    hedgerow.dev/inherited-labels: example.com/tier,pod-security.kubernetes.io/enforce,pod-security.kubernetes.io/enforce-version,team
  finalizers:
  - hedgerow.dev/argocd
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:example.com/owner': {}, 'f:hedgerow.dev/bond': {}, 'f:hedgerow.dev/inherited-annotations': {}, 'f:hedgerow.dev/inherited-labels': {}}, 'f:finalizers': {.: {}, 'v:"hedgerow.dev/argocd"': {}}, 'f:labels': {.: {}, 'f:example.com/tier': {}, 'f:hedgerow.dev/parent': {}, 'f:kubernetes.io/metadata.name': {}, 'f:pod-security.kubernetes.io/enforce': {}, 'f:shop-synced.tree.hnc.x-k8s.io/depth': {}, 'f:shop.tree.hnc.x-k8s.io/depth': {}, 'f:team': {}}}}}
spec:
  finalizers:
  - kubernetes
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop-tmp
  uid: 2567e233-eb44-4ca8-9e11-3cca853cfafa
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
    hedgerow.dev/bond: '{"ancestors":[["shop","340b0c71-76df-49a7-9a0e-a68d2f8278be"]],"anchor":"45ea401b-7337-4a78-9b76-8751660ddb15","annotations":{},"created":true,"era":"74b67386-ba06-4b2e-977f-2a0dd49f071d/2c218a6c-c9d1-4951-a746-1e7b3561229f","labels":{},"uid":"2567e233-eb44-4ca8-9e11-3cca853cfafa"}'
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
  uid: cfb8deac-b972-482e-be96-452cdd648e75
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
  uid: 832a3d7c-08d3-4703-a98c-152b490c2e56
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
  uid: 5583eb7c-02e1-4ff1-97eb-bf31b80df91e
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
  uid: 2ecbe356-94a2-4c2d-8a67-a7a4219f2d91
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
  uid: aaa500e1-7b0e-4f93-8e90-8789236176e0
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
  uid: 0862e4b4-46fc-4b02-a5c3-5dcee233c9be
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
  uid: cba5a85d-a4a1-401c-bb45-d8cdfed2c1e3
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
  uid: 3dd56a98-15fc-4042-a6cb-e54068843288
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
  uid: 759b23a6-000d-4e34-b8aa-4bb8e55d4657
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
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: b15
  uid: f0eaf634-af43-41f6-8117-6de1fd7b1a03
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: User
  apiGroup: rbac.authorization.k8s.io
  name: system:serviceaccount:argocd:argocd-application-controller
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-admin
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: app
  namespace: apps
  uid: b378ae67-97f4-45b9-9ac3-5c2b6796843a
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
  uid: 4a9cb236-9f85-47fe-b6a2-790295682168
  managedFields: []
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: installer
  namespace: web
  uid: 32f3bd91-11a6-481e-8c9f-eee6f943a1c5
  managedFields: []
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: puller
  namespace: web
  uid: 54c33d1b-4657-493d-af5f-5e1a1a1b8acd
  annotations:
    hedgerow.dev/pull-secrets: registry
  managedFields: []
imagePullSecrets:
- name: registry
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: app
  namespace: apps
  uid: 52ed7a69-62a3-43ed-8a31-227d739c2e1c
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
  uid: cf73ac8b-5dd8-4c12-aa7e-6861b6568a70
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
  uid: bcada972-d21c-4571-af62-162566eafd58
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
  uid: b3605ad0-f97d-482a-9491-1b721b0d50ac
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
  uid: 1cfc2c53-b335-4e12-9f59-fd38ca2064f8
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
  uid: 4f6d177c-d4ce-4341-a6b9-1d56555f5e70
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
  uid: a4b5f1dc-4f53-4d02-bdd6-484c4abfaeea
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
  uid: 30e6c668-7261-499e-a228-7f0b13136dd8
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
  namespace: shop-synced
  uid: 947dcab6-c3df-4de6-9ae8-6fc1f5830722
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
  uid: 9a102834-204f-48fd-b4f5-204f2c4247e3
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
  uid: 2a45aed8-0052-4304-9934-89642a1f41e1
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
  name: claims
  namespace: web
  uid: 228a8d45-d5f2-4410-9616-ccca6ab2edfc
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
  - persistentvolumeclaims
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: installer
  namespace: web
  uid: 80121e00-9230-46b5-b8cd-94245cc57a3e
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
  uid: 6a3facfb-2f01-4b9c-8359-4fda5bd14189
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
  uid: 040fc4d4-f69c-4188-b7f4-12e09eb84048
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
  uid: bf395985-814d-46ec-8c0c-fc54debe9f77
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
  uid: 12c2c02a-f468-4580-8e80-86262301d4b4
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
  uid: 875fb1b9-4c03-4aef-816b-f14c8c547a45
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
  uid: 044e0772-150a-478a-ba44-e0631002be7e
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
  name: owners
  namespace: games-pr
  uid: d6f02504-8c3a-49ae-acaa-7e5572b12290
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: games/owners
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
  name: owners
  namespace: games
  uid: f889c683-4e92-4f34-8be8-b466b72fa82c
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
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
  name: b4
  namespace: legacy
  uid: 6e91352a-a373-44b1-b687-e99172a1e890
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
  uid: 74abe942-6075-4b3e-9019-9738182beb08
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
  uid: dc5bc436-7ccb-4f3c-b91d-2c11241e1597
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
  uid: 9c634a3c-1667-4c2e-b9af-ee4a70170b8a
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
  uid: 43ba9557-ff5e-4e7c-958e-9d4acbfaaa8c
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
  uid: 31203dc2-ffb6-4dae-9e2b-79b15a75022f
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
  uid: fb5dc393-8b12-46a2-a113-c668e09d08db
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
  uid: 4a1271f7-a7b0-4c34-949a-4464ca7c1864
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
  uid: 8d01e219-3976-4e65-a508-f64442ad4181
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
  uid: baa88ca5-02f1-4cf6-b739-7a1ba7abc68e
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
  uid: 3e575641-a534-4167-84d7-92b6608845cb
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
  namespace: shop-synced
  uid: 9d3156e4-b4a3-41d9-9e07-0915239fe05a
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
  namespace: shop-synced
  uid: 84d04cbb-e931-40d5-a0b7-5c0e29c6f82d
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
  uid: e54482f8-c0d2-4396-a8b0-b016122f7f24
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
  uid: 768410b5-9de5-455b-a6dd-18d52358b810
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
  uid: 7a24395b-33eb-4a8e-8598-6bf9844cb2e9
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
  uid: 199062ca-aa6e-4d8c-9471-783df596cf2f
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
  uid: ef19f434-061b-468d-8411-d4cc2f1105b6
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
  uid: e076385a-cc23-45c1-bd08-bb11e340c476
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
  uid: 020acefe-b23e-4363-bbe2-82859301ec0b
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
  uid: 7f9b2974-c2f5-49cb-88eb-e6f9016a0aa5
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
  name: claims
  namespace: web
  uid: cdea1d15-2dd7-42f4-8365-d38839d63836
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: rbac.authorization.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:roleRef': {}, 'f:subjects': {}}}
subjects:
- kind: ServiceAccount
  name: installer
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: claims
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: installer
  namespace: web
  uid: d8ee8ca4-1549-40d7-acb6-fdd00ba298a6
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
  uid: 05c29130-2cc9-4a81-a573-57f3703b1d4d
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
  name: hedgerow.app.0
  namespace: apps
  uid: 465ce8c4-80ea-4655-a0dd-0bea7ebb4dfd
  annotations:
    hedgerow.dev/install: apps/app
    propagate.hnc.x-k8s.io/none: 'true'
  ownerReferences:
  - apiVersion: hedgerow.dev/v1alpha1
    kind: ScopedInstall
    name: app
    uid: 52dc5547-e513-47cf-980b-8170f0bd88de
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:bundle': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}, 'f:propagate.hnc.x-k8s.io/none': {}}, 'f:ownerReferences': {'k:{"uid":"52dc5547-e513-47cf-980b-8170f0bd88de"}': {}}}, 'f:type': {}}}
data:
  bundle: eJylUrtOw0AQ/JetrQAdcgdEogGKINEgF+vLxjnie+huHQGR/531xQFHiU2RFNZpZjMz+9iBQatXFDlC/r4D9PqNQtTOQg7bG8hgo+1S3g/OrnT1jF4gQ4xLZIR8BxYNCR2JWdsqQpvBgZIPlNC22YTsK6lAfF6T3YZsJxg5iPa8Z/dwDvSJxtf0r0HYakV3SrnGjhih92dUQolqhg2vXdDfyALONrdxpt3VUH/hJMK4agahqWk/2y2FsntBJR0XWef2GFzjE9YBgaJrgkrloNLADQo9oF5EO9G/Ay/a4oLo9/IUmekOpG5Bq7TSPvKUx8lsjtViU36Q6s9tbEnDv5y2J3A86mROvnZfhiYXLNaeVIcGKdcKJcK1gFRLHBc6wiCr9ROWVMd9t/7vOoBJzg2ZUuHAox6pP7jJIhm1lfSp5T6SEUjCaoMVDY+5aOVXtD+DKjc9
type: hedgerow.dev/revision
---
apiVersion: v1
kind: Secret
metadata:
  name: token
  namespace: apps
  uid: 8964b596-721b-4f86-9935-395ea3a5de12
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
  uid: 3f6a6bdc-dbe8-4fba-8992-24418d113f4f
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
  uid: b0142b72-3985-4449-ba09-0e42cdf5098e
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
  uid: adead744-7523-46cb-8bdb-1bcc00948113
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
  uid: 221458f5-f8bc-4db6-b04d-c6d314c529a9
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
  uid: 40c0a4fb-e236-4987-a8a4-a8142b7f066b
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
  uid: 6cc12f2c-588e-4602-8e7d-786ec6fa101c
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
  uid: c6169452-adf7-4be6-a1af-aba6a6b101fb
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
  uid: 3e59b6bf-7a74-4983-8e94-d2acb1bab12e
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
  uid: 66283b06-dbe1-49b1-80dd-a3a99ae91154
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
  namespace: shop-synced
  uid: cf1e8e7c-b4c0-43e8-8450-f1b1a7c10a1d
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
  namespace: shop-synced
  uid: a47ba2e0-8681-4fe5-a1c2-042186233b78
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
  uid: 9b816a8d-bd12-477d-95a2-142698b0bf2e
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
  uid: a4c5ffb6-34ae-480b-8b5e-4ef1fad360a3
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
  uid: 376c60b4-4544-45d9-bb3f-a3909bf7d3ea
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
  uid: aae52a45-c15d-4d8f-b43f-dda8c5f58c1a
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
  uid: f5c50368-8b3c-43bc-8a60-e0d656d4cf29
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
  uid: f0ed7340-d12e-47c6-bc8c-a572f7b25c4a
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: left
  namespace: vault
  uid: e35c0252-1d66-43c9-abd4-6eca1854f0f8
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
  uid: 802d661f-76d7-472a-ae09-1849975276f8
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
  uid: 2daa8e8a-f77a-43d8-8fa3-c8c1bf39b1aa
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}}
data:
  password: Zmlyc3Q=
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  name: registry
  namespace: vault
  uid: a6d2b166-ca51-4707-bde6-361c2487bee0
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:.dockerconfigjson': {}}, 'f:type': {}}}
data:
  .dockerconfigjson: e30=
type: kubernetes.io/dockerconfigjson
---
apiVersion: v1
kind: Secret
metadata:
  name: withdrawn
  namespace: vault
  uid: b1b71bda-060a-4d5c-9df4-888cad47eb42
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
  uid: 01d42cb8-e987-4b66-a236-f35fed77b62d
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: web/ca
    hedgerow.dev/removed: '{"6fb2c7291814cecd":"2026-12-31T06:44:52.590995Z"}'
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
  uid: 3b65e03e-3886-48ab-affc-11cd2e6a5b8d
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
  name: hedgerow.greeter.0
  namespace: web
  uid: 1606c368-8d45-4414-aa79-d74c48ef5c0e
  annotations:
    hedgerow.dev/install: web/greeter
    propagate.hnc.x-k8s.io/none: 'true'
  ownerReferences:
  - apiVersion: hedgerow.dev/v1alpha1
    kind: ScopedInstall
    name: greeter
    uid: 1715146d-e569-4995-901a-19004544de07
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:bundle': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}, 'f:propagate.hnc.x-k8s.io/none': {}}, 'f:ownerReferences': {'k:{"uid":"1715146d-e569-4995-901a-19004544de07"}': {}}}, 'f:type': {}}}
data:
  bundle: eJw1jSEOhTAQRO8yugZbi8ZiCGJDF7L5dEu2DYimd6eI7ybz3mQqIqnsnEuGXyrokpktS1J43AMcfqKh5zHpLsdEV68iFwpUCL5CKXLHhzEXNjSHP3mSfcOHzy11p7XVYbPw/aztBZX6KGo=
type: hedgerow.dev/revision
---
apiVersion: v1
kind: Secret
metadata:
  name: hedgerow.manual.0
  namespace: web
  uid: bfc17347-df95-45d9-add2-2a606d8e1008
  annotations:
    hedgerow.dev/install: web/manual
    propagate.hnc.x-k8s.io/none: 'true'
  ownerReferences:
  - apiVersion: hedgerow.dev/v1alpha1
    kind: ScopedInstall
    name: manual
    uid: 7b3d31e4-c437-415a-bfeb-34d5377f425c
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:bundle': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}, 'f:propagate.hnc.x-k8s.io/none': {}}, 'f:ownerReferences': {'k:{"uid":"7b3d31e4-c437-415a-bfeb-34d5377f425c"}': {}}}, 'f:type': {}}}
data:
  bundle: eJw1jCEOgDAQBP+yugZbi8ZiCOJID3KBXhtaME3/zhnMZjKTbEMklZ1LLfBLA2WZ+S6SFB7vAIdTNBiPSXc5JsqmIlcKVAm+QSmyZXt56EJ3+IMNNvS+9g+nqyEH
type: hedgerow.dev/revision
---
apiVersion: v1
kind: Secret
metadata:
  name: hedgerow.store.0
  namespace: web
  uid: d4a22cfa-5651-46ce-917c-267dff11561c
  annotations:
    hedgerow.dev/install: web/store
    propagate.hnc.x-k8s.io/none: 'true'
  ownerReferences:
  - apiVersion: hedgerow.dev/v1alpha1
    kind: ScopedInstall
    name: store
    uid: e6a76ad6-0abe-4285-b91e-f0a606fe5e20
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:bundle': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}, 'f:propagate.hnc.x-k8s.io/none': {}}, 'f:ownerReferences': {'k:{"uid":"e6a76ad6-0abe-4285-b91e-f0a606fe5e20"}': {}}}, 'f:type': {}}}
data:
  bundle: eJyFj7EOwjAMRP/Fc5euXTswVSCGMqAOVuJWFk1c4hSGKP9OAmKFzX5nn88JHHqeSaNCd02AG48UlMVDB48WGrixt6Xuxc+8DLgV5CiixYjQJfDoqMgaJRDkBr78KaGuiS80Nz+MT5VqJB9HWXdH/Yrs/hzRjUzlaAypDmKppoczob0EjnT0hmBqIJDKHkxVU2nu++fP9HbCpXq2By4Bcy7TJthqM+UX50Rehg==
type: hedgerow.dev/revision
---
apiVersion: v1
kind: Secret
metadata:
  name: hedgerow.store.1
  namespace: web
  uid: 0aec853f-540a-44e2-958b-c1581335a445
  annotations:
    hedgerow.dev/install: web/store
    propagate.hnc.x-k8s.io/none: 'true'
  ownerReferences:
  - apiVersion: hedgerow.dev/v1alpha1
    kind: ScopedInstall
    name: store
    uid: e6a76ad6-0abe-4285-b91e-f0a606fe5e20
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:bundle': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}, 'f:propagate.hnc.x-k8s.io/none': {}}, 'f:ownerReferences': {'k:{"uid":"e6a76ad6-0abe-4285-b91e-f0a606fe5e20"}': {}}}, 'f:type': {}}}
data:
  bundle: eJyFj7EOwjAMRP/FcxfWrh2YKhBDGVAHK3EriyYucUqHKP9OAmKFzb6zn88JHHqeSKNCe0uAKw8UlMVDC88DNHBnb0vdiZ947nEtkqOIFiNCm8Cjo2JrlECQG/jqu4S6FneBnJsf4HNVNZKPgyybo25Bdn+O6Eqm6mgMqfZiqaaHC6G9Bo508oZgbCCQyhZMdVNpHtvnz/Qm4VyZhyOXgDmXaRNsxYz5BfgfXp4=
type: hedgerow.dev/revision
---
apiVersion: v1
kind: Secret
metadata:
  name: kept
  namespace: web
  uid: ef7adbb6-6480-4d1c-b952-d038c4909700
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
  name: left
  namespace: web
  uid: 32cce8ed-7bcb-4e97-b280-8bc90b13779e
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/left
    hedgerow.dev/terms: left#039027fdfb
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
  uid: a6e5e2ec-1dc3-448c-8c97-c20a2a91c57b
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
  uid: 4390ee3c-1e24-42b1-93f8-2b976cd76a7f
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
  name: registry
  namespace: web
  uid: 452ddf25-8058-453b-b5ca-c2823f23ad13
  labels:
    hedgerow.dev/managed: sharing
  annotations:
    hedgerow.dev/origin: vault/registry
    hedgerow.dev/terms: registry#039027fdfb
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:.dockerconfigjson': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}, 'f:hedgerow.dev/terms': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:type': {}}}
data:
  .dockerconfigjson: e30=
type: kubernetes.io/dockerconfigjson
---
apiVersion: v1
kind: Secret
metadata:
  name: root
  namespace: web
  uid: dfc65f47-b973-4355-84e5-99b0e7bc00a8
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
  uid: ab5b718e-6e3f-4ec8-8636-511f1b19f9fa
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
  uid: e1d8bcc1-e145-435f-a026-5a11af5f3b9f
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  a: b\n---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: token\nstringData:\n  token: example\n---\napiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: app\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata:\n  name: app\nrules:\n- verbs:\n  - get\n  apiGroups:\n  - ''\n  resources:\n  - configmaps\n  resourceNames:\n  - settings\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata:\n  name: app\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: Role\n  name: app\nsubjects:\n- kind: ServiceAccount\n  name: app\n---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: app\nspec:\n  replicas: 0\n  selector:\n    matchLabels:\n      app: app\n  template:\n    metadata:\n      labels:\n        app: app\n    spec:\n      containers:\n      - name: main\n        image: example\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: held-source
  namespace: apps
  uid: 74c6c05c-fec6-4af1-926c-99bf1518e490
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: held\ndata:\n  a: b\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: apps
  uid: fd10ac38-9516-46d9-9f1b-55aac1efe0bf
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
  uid: f960eba0-3071-4091-a775-dfe7b76c8532
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: waiting\ndata:\n  a: b\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cmd-params-cm
  namespace: argocd
  uid: 2d9d941f-da9f-463e-bb64-8c2beb41cf3b
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:server.insecure': {}}}}
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:application.namespaces': {}}}}
data:
  application.namespaces: legacy,shop,shop-dev,shop-dev-a,shop-kept,shop-moved,shop-synced,shop-tmp
  server.insecure: 'false'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hedgerow-bundle-company-7e749627a9
  namespace: hedgerow-system
  uid: bb96625c-7981-4257-a191-d44a55c6e21b
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  name: hedgerow-bundle-mounted-95391a6ceb
  namespace: hedgerow-system
  uid: 46bccf2c-92c1-45a0-a6ff-2cab8a5335be
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/mounted
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:published.pem': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
data:
  published.pem: '-----BEGIN CERTIFICATE-----

    MIIBVzCB/aADAgECAhEAgfOetYs7iPHLDz+y/8jZxzAKBggqhkjOPQQDAjASMRAw

    DgYDVQQDDAdNb3VudGVkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAw

    WjASMRAwDgYDVQQDDAdNb3VudGVkMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE

    IIpnu7BDxoXEbj3wGfa5XzpZsqEzmAQFQPcpd44AfZ+N6a9As+d1zq5RtYQWDDJW

    U+buyORbWOM2abntQuv8Y6MyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQU

    M+8VZ4zPpkoYKUqt/Gfr2k6KZaUwCgYIKoZIzj0EAwIDSQAwRgIhAJoW7X+OjoK8

    bNMLxIqM3T5YMav/cnyl333n8ZYfjMJGAiEA9o3Qrw/HMMfQn2rn09x+7wr9uSsm

    JKCrJGZC0Nvdmco=

    -----END CERTIFICATE-----

    '
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hedgerow-bundle-synced-bed425acae
  namespace: hedgerow-system
  uid: 644eac5e-0814-46ae-af69-4cd1f83604e7
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/synced
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:published.pem': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}}}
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

    '
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: roots
  namespace: hedgerow-system
  uid: 5f3376a5-b309-4a51-a2c9-c6f4317e547b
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
  uid: ea67dde1-013f-4c73-b76f-7913e315ab10
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: b14c2ce6-9297-4199-9a6b-3cab159a184b
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: b53bc305-3fc6-4a29-9e87-742468b96d21
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: 07b244a8-0e6c-4c66-9a8a-5c1b4d8e10cf
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: 840e3c36-99ec-49d9-9a7b-8d6f92fb31e6
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  namespace: shop-synced
  uid: dd847aff-f3e3-4264-acad-2e72716c30bc
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: 310b6c6e-cf7e-4991-b597-96655f847f41
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: ce05d0be-3d95-43a6-851d-c8d9ebb9e9aa
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: 95d7ae94-9528-44a8-adf1-8ab210d46758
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
  uid: b34a9a8a-c0f3-453b-b5b0-79836f07407f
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
  uid: 0361ad30-f265-4f9a-b4fe-15aeb45531c2
  labels:
    a: '1'
    hedgerow.dev/managed: trust
  annotations:
    b: '2'
    hedgerow.dev/origin: web/ca
    hedgerow.dev/removed: '{"6fb2c7291814cecd":"2026-12-31T06:44:52.590995Z"}'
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
  uid: 100be827-4de1-4fd8-b230-9f54b48eeacb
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
  uid: 98eeb22e-5603-4c7e-997f-86bca0aceda7
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/company
    hedgerow.dev/removed: '{"a7457bc39129163f":"2026-12-31T06:44:52.237785Z"}'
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
  uid: 05112e0c-d620-41e6-a926-293bcbf4bd4e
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
  uid: b64e2447-3700-4da8-8419-dde9b4c6b5ae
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
  uid: 1bc53a1c-6616-4b5f-bc28-a1bbdfa7d54d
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
  uid: 0bc84d31-8c1b-45f4-b95a-e5975e7d3246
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
  uid: f32e9d05-b72f-4fe3-af90-2a284a278c63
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
  uid: fd1fc6a9-ad28-4b0c-9b63-3cf5f3cbb99b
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
  uid: 0bf9d9e5-a996-4a4a-b102-7c0f42ef00f3
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: manual\ndata:\n  a: b\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: modern2023
  namespace: web
  uid: c83a3e52-def1-4588-8b3f-8d08393c9b19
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
  name: store
  namespace: web
  uid: ffbc95ab-c79e-4321-9b5e-cb0c2296e605
  annotations:
    hedgerow.dev/install: web/store
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {'f:word': {}}, 'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}}}
data:
  word: two
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: store-templates
  namespace: web
  uid: 156feb22-78a4-4079-b2c4-c67ede260d87
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:all.yaml': {}}}}
data:
  all.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: store\ndata:\n  word: '{{ .Values.word }}'\n---\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: store\nspec:\n  accessModes:\n  - ReadWriteOnce\n  resources:\n    requests:\n      storage: 1Gi\n"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: store-values
  namespace: web
  uid: c84ff306-9ab2-4670-9f74-579097986244
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:values.yaml': {}}}}
data:
  values.yaml: 'word: two'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: templates
  namespace: web
  uid: 7802302b-a0c7-4a39-b5cc-b475456104d2
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:data': {.: {}, 'f:greeting.yaml': {}}}}
data:
  greeting.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: '{{ .Release.Name }}'\ndata:\n  word: '{{ .Values.word }}'\n"
---
apiVersion: v1
kind: Pod
metadata:
  name: server
  namespace: games-pr
  uid: e87554f6-1d44-41a3-85ba-a8e56e1cb2f7
  annotations:
    kubernetes.io/limit-ranger: 'LimitRanger plugin set: cpu, memory request for container main'
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
spec:
  volumes:
  - name: kube-api-access-tpgpc
    projected:
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          name: kube-root-ca.crt
          items:
          - key: ca.crt
            path: ca.crt
      - downwardAPI:
          items:
          - path: namespace
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
      defaultMode: 420
  containers:
  - name: main
    image: none
    resources:
      requests:
        cpu: 100m
        memory: 128Mi
    volumeMounts:
    - name: kube-api-access-tpgpc
      readOnly: true
      mountPath: /var/run/secrets/kubernetes.io/serviceaccount
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    imagePullPolicy: Always
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  dnsPolicy: ClusterFirst
  serviceAccountName: default
  serviceAccount: default
  securityContext: {}
  schedulerName: default-scheduler
  tolerations:
  - key: node.kubernetes.io/not-ready
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  - key: node.kubernetes.io/unreachable
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: PreemptLowerPriority
---
apiVersion: v1
kind: Pod
metadata:
  name: server
  namespace: games
  uid: 28748db2-7d42-485c-8d32-2b7bd6a2cbb4
  annotations:
    kubernetes.io/limit-ranger: 'LimitRanger plugin set: cpu, memory request for container main'
  managedFields:
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:containers': {'k:{"name":"main"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}
spec:
  volumes:
  - name: kube-api-access-c5dfb
    projected:
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          name: kube-root-ca.crt
          items:
          - key: ca.crt
            path: ca.crt
      - downwardAPI:
          items:
          - path: namespace
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
      defaultMode: 420
  containers:
  - name: main
    image: none
    resources:
      requests:
        cpu: 100m
        memory: 128Mi
    volumeMounts:
    - name: kube-api-access-c5dfb
      readOnly: true
      mountPath: /var/run/secrets/kubernetes.io/serviceaccount
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    imagePullPolicy: Always
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  dnsPolicy: ClusterFirst
  serviceAccountName: default
  serviceAccount: default
  securityContext: {}
  schedulerName: default-scheduler
  tolerations:
  - key: node.kubernetes.io/not-ready
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  - key: node.kubernetes.io/unreachable
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: PreemptLowerPriority
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: store
  namespace: web
  uid: c552b1b4-e342-4f92-8fce-abe08b73475f
  annotations:
    hedgerow.dev/install: web/store
  finalizers:
  - kubernetes.io/pvc-protection
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:hedgerow.dev/install': {}}}, 'f:spec': {'f:accessModes': {}, 'f:resources': {'f:requests': {'f:storage': {}}}}}}
  - {manager: python-requests, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:phase': {}}}, subresource: status}
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
  volumeMode: Filesystem
status:
  phase: Bound
---
apiVersion: v1
kind: LimitRange
metadata:
  name: defaults
  namespace: games-pr
  uid: 60e759c7-8100-4af5-9358-9fd81b2799c5
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: games/defaults
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    defaultRequest:
      cpu: 100m
      memory: 128Mi
---
apiVersion: v1
kind: LimitRange
metadata:
  name: defaults
  namespace: games
  uid: f5293ab2-ccce-44df-a3ab-08a4b83e2134
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:limits': {}}}}
spec:
  limits:
  - type: Container
    defaultRequest:
      cpu: 100m
      memory: 128Mi
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: legacy
  uid: b2a53fe0-a110-4447-8533-ad31aa6430d5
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
  uid: b4df8eaa-853b-4be1-8004-0ca08270e66b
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
  uid: c0b26e68-0e2e-44cd-94b8-204fff66a115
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
  uid: 59d0eeae-0813-452a-b4b2-2756fbd156f3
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
  uid: 1d38c087-d2d5-4a27-975d-0e673d8dcc92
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
  uid: 68f537e8-4237-4be6-b23d-875804c722a5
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
  namespace: shop-synced
  uid: 9e81cd82-940d-4241-abd0-9cc1a6e0aee9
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
  uid: f97facb4-ef35-435b-984d-868dacd659f1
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
  uid: 6aaa73cd-3dc6-4788-bb48-8c24874a3abc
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
  name: hedgerow-budget
  namespace: games-pr
  uid: eb463e99-2f5a-4059-80fc-552039f3a87d
  labels:
    hedgerow.dev/budget: 'true'
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/budgets: '[{"hard":{"pods":"3"},"namespace":"games-pr","uid":"4cd3bbc0-fe97-49c0-a00d-6a3ca276f49f"},{"hard":{"pods":"4"},"name":"budget","namespace":"games","uid":"d5cf79ff-0c56-45f9-af5c-ad0465e188af"}]'
    hedgerow.dev/origin: games-pr/hedgerow-budget
  managedFields:
  - {manager: kube-apiserver, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:used': {'f:pods': {}}}}, subresource: status}
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/budgets': {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/budget': {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:count/recounts.hedgerow.dev': {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:count/recounts.hedgerow.dev': {}, 'f:pods': {}}, 'f:used': {}}}, subresource: status}
spec:
  hard:
    count/recounts.hedgerow.dev: '1'
    pods: '3'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: hedgerow-budget-e26518f03c
  namespace: games-pr
  uid: 381dd5f1-c868-4702-9eb5-a0f59ccebe0f
  labels:
    hedgerow.dev/budget: 'true'
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/budgets: '[{"hard":{"pods":"1"},"name":"jobs","namespace":"games","uid":"d5cf79ff-0c56-45f9-af5c-ad0465e188af"}]'
    hedgerow.dev/origin: games-pr/hedgerow-budget-e26518f03c
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/budgets': {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/budget': {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}, 'f:scopes': {}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '1'
  scopes:
  - Terminating
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: hedgerow-budget
  namespace: games
  uid: 7261b722-df77-45c6-aadc-d021fb2b02e4
  labels:
    hedgerow.dev/budget: 'true'
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/budgets: '[{"hard":{"pods":"4"},"name":"budget","namespace":"games","uid":"d5cf79ff-0c56-45f9-af5c-ad0465e188af"}]'
    hedgerow.dev/origin: games/hedgerow-budget
  managedFields:
  - {manager: kube-apiserver, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:used': {'f:pods': {}}}}, subresource: status}
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/budgets': {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/budget': {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:count/recounts.hedgerow.dev': {}, 'f:pods': {}}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:count/recounts.hedgerow.dev': {}, 'f:pods': {}}, 'f:used': {}}}, subresource: status}
spec:
  hard:
    count/recounts.hedgerow.dev: '1'
    pods: '4'
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: hedgerow-budget-e26518f03c
  namespace: games
  uid: ca159aac-1f6e-4fee-86dc-8c53db0c5cd3
  labels:
    hedgerow.dev/budget: 'true'
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/budgets: '[{"hard":{"pods":"1"},"name":"jobs","namespace":"games","uid":"d5cf79ff-0c56-45f9-af5c-ad0465e188af"}]'
    hedgerow.dev/origin: games/hedgerow-budget-e26518f03c
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/budgets': {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/budget': {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:hard': {.: {}, 'f:pods': {}}, 'f:scopes': {}}}}
  - {manager: kube-controller-manager, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:hard': {.: {}, 'f:pods': {}}, 'f:used': {.: {}, 'f:pods': {}}}}, subresource: status}
spec:
  hard:
    pods: '1'
  scopes:
  - Terminating
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: legacy
  uid: bdb5daf2-45fa-40d3-bd82-66dc8651b801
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
  uid: 278c28e8-51ec-4b97-8bf2-bc0843d285ef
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
  uid: 57e8c916-1b7a-40b9-b840-a6cd4f5adbe1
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
  uid: ea9482a5-f9bc-4904-b30c-36aecac330c3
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
  uid: 5c717e30-735e-4d26-bde5-2474e1e958c2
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
  namespace: shop-synced
  uid: 40f545ec-d379-4a44-8e12-b0aa9b57ac3e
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
  uid: 8177da45-897c-4958-b366-b62d1baace1f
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
  uid: 3fe5f910-3e9e-4c39-b54e-ed4e546c8f88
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
  name: isolation
  namespace: games-pr
  uid: fe10c21a-a8b3-47ea-8141-e503bd44f9ea
  labels:
    hedgerow.dev/managed: tree
  annotations:
    hedgerow.dev/origin: games/isolation
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:ingress': {}, 'f:policyTypes': {}}}}
spec:
  podSelector: {}
  ingress:
  - from:
    - podSelector: {}
    - namespaceSelector:
        matchExpressions:
        - key: games.tree.hnc.x-k8s.io/depth
          operator: Exists
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: isolation
  namespace: games
  uid: a19a54aa-ab79-418e-be20-6783ac4f0a68
  managedFields:
  - {manager: hedgerow, operation: Apply, apiVersion: networking.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:ingress': {}, 'f:podSelector': {}, 'f:policyTypes': {}}}}
spec:
  podSelector: {}
  ingress:
  - from:
    - podSelector: {}
    - namespaceSelector:
        matchExpressions:
        - key: games.tree.hnc.x-k8s.io/depth
          operator: Exists
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
  namespace: legacy
  uid: b96f9c0f-408b-4359-9767-8d2c74aa77d3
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
  uid: c40291b5-cb79-445a-abb4-80b64614df2e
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
  uid: f182b35c-24e0-4941-96ab-aaff8eacc8bd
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
  uid: 53dc53c3-75cd-42dc-9ba7-d2f655b7452d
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
  uid: cb701d55-392e-4fd2-b4d7-264ac6dd2b9b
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
  namespace: shop-synced
  uid: d9c37769-6190-4975-b101-60cded9589d9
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
  uid: 7df5f5b2-08a6-4235-8c42-1977cef70b1f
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
  uid: 659f2ab4-fc9f-439a-85d0-35d161765ec3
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
  uid: 28b01de3-160b-4f8b-a2c7-8b096d555231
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
  uid: 0418b9d7-b52f-48d2-8dba-3e4a86d1a6a6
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
        hedgerow.dev/application-namespaces: cc45c45981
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
apiVersion: certificates.k8s.io/v1alpha1
kind: ClusterTrustBundle
metadata:
  name: mounted
  uid: f94f5a3f-0aec-4267-b3f2-486304096807
  labels:
    hedgerow.dev/managed: trust
  annotations:
    hedgerow.dev/origin: GlobalBundle/mounted
  managedFields:
  - {manager: hedgerow, operation: Update, apiVersion: certificates.k8s.io/v1beta1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/origin': {}}, 'f:labels': {.: {}, 'f:hedgerow.dev/managed': {}}}, 'f:spec': {'f:trustBundle': {}}}}
spec:
  trustBundle: '-----BEGIN CERTIFICATE-----

    MIIBVzCB/aADAgECAhEAgfOetYs7iPHLDz+y/8jZxzAKBggqhkjOPQQDAjASMRAw

    DgYDVQQDDAdNb3VudGVkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAw

    WjASMRAwDgYDVQQDDAdNb3VudGVkMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE

    IIpnu7BDxoXEbj3wGfa5XzpZsqEzmAQFQPcpd44AfZ+N6a9As+d1zq5RtYQWDDJW

    U+buyORbWOM2abntQuv8Y6MyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQU

    M+8VZ4zPpkoYKUqt/Gfr2k6KZaUwCgYIKoZIzj0EAwIDSQAwRgIhAJoW7X+OjoK8

    bNMLxIqM3T5YMav/cnyl333n8ZYfjMJGAiEA9o3Qrw/HMMfQn2rn09x+7wr9uSsm

    JKCrJGZC0Nvdmco=

    -----END CERTIFICATE-----

    '
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  annotations:
    hedgerow.dev/extras: '{"destinationServiceAccounts":[{"defaultServiceAccount":"far","server":"https://far.example"}],"destinations":[{"namespace":"shop","server":"https://far.example"}],"sourceNamespaces":["elsewhere"]}'
    hedgerow.dev/retired: '{"parents":{"retired":""},"spec":"f0a2f0a78c"}'
  managedFields:
  - {apiVersion: argoproj.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:sourceRepos': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: argoproj.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/extras': {}, 'f:hedgerow.dev/retired': {}}}, 'f:spec': {'f:destinationServiceAccounts': {}, 'f:destinations': {}, 'f:sourceNamespaces': {}}}, manager: hedgerow, operation: Update}
  name: shop
  namespace: argocd
  uid: 2a6391ce-4135-4ff8-a58f-3daab06f417f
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
    namespace: shop-synced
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
  - namespace: shop-synced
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
  - shop-synced
  - shop-tmp
  - elsewhere
  sourceRepos:
  - '*'
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  annotations:
    hedgerow.dev/extras: '{"sourceNamespaces":[]}'
  managedFields:
  - {apiVersion: argoproj.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  - {apiVersion: argoproj.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:hedgerow.dev/extras': {}}}, 'f:spec': {'f:sourceNamespaces': {}}}, manager: hedgerow, operation: Update}
  name: synced
  namespace: argocd
  uid: 122ceef7-0745-4877-88a0-efcb3bc4a52c
spec:
  sourceNamespaces:
  - web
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
  uid: ca2a9efd-459d-4f5a-92d7-87fa6e9ede61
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
  uid: 0056525c-165d-401a-aec6-3d2ec3cec396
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
  uid: 766d1387-73fa-430d-bc89-d48a5cac032f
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
  uid: e9974503-7014-4bc6-ac31-135598f4814a
spec:
  secretRef:
    name: referred
    namespace: vault
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:except': {}}, 'f:toDescendants': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: family
  namespace: shop
  uid: 14b18d6b-00b7-4757-8278-60581d3f8ff2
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
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: Received by 6 namespaces.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    namespace: shop-synced
    reason: Placed
    resource: secrets
  - name: family
    namespace: shop-tmp
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 6
  observedGeneration: 1
  sourceBytes: 2048
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:copyAnnotations': {}, 'f:copyLabels': {}, 'f:keys': {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: api
  namespace: vault
  uid: fc85e388-9aa1-4476-9cbe-a788ce2bd2aa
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
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: login
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
  sourceBytes: 3072
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:selector': {.: {}, 'f:matchExpressions': {}, 'f:matchLabels': {.: {}, 'f:shared': {}}}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: chosen
  namespace: vault
  uid: bbcf3c18-10ef-4037-9c19-63c0512e9e00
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
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  sourceBytes: 4096
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:expiresAt': {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: db
  namespace: vault
  uid: 7ab56782-7d1a-413b-a2fd-c38b2f3987d5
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
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: db
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
  sourceBytes: 2048
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: group
  namespace: vault
  uid: b2d953b4-f3be-4491-b955-21af0f47194f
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
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: group
    namespace: web
    reason: Placed
    resource: resourcegroups.resources.azure.com
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
  sourceBytes: 3072
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: kept
  namespace: vault
  uid: a8e6f060-c4c1-4c90-8603-a3b9e6fe04ae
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
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: secrets/kept in vault does not exist. It is copied once its owner creates it.
    observedGeneration: 1
    reason: SourceNotFound
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: dave
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: left
  namespace: vault
  uid: eafdb23b-5182-4db0-9d05-60397a1f741d
spec:
  mode: Copy
  name: left
  onSourceMissing: Delete
  resource: secrets
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: dave may no longer write this Export. Someone entitled can run `hedgerow renew export/left -n vault`.
    observedGeneration: 1
    reason: AccessLost
    status: 'False'
    type: AuthorAuthorized
  copies:
  - name: left
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
  sourceBytes: 2048
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:all': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: pull
  namespace: vault
  uid: a49fdddf-c0ff-4779-aca9-885c7adde323
spec:
  mode: Copy
  name: pull
  onSourceMissing: Delete
  resource: secrets
  to:
    all: true
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: Received by 8 namespaces.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    namespace: shop-synced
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
    placed: 8
  observedGeneration: 1
  sourceBytes: 2048
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: referred
  namespace: vault
  uid: db35d7c4-bd59-45e0-bbf1-e5d4c6160729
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
  - lastTransitionTime: '2026-12-31T06:45:05Z'
    message: Objects in the chosen namespaces may refer to it.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:05Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  counts:
    failed: 0
    placed: 0
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: registry
  namespace: vault
  uid: c3cda769-b633-4fc4-b5b6-62dbdf8179ab
spec:
  mode: Copy
  name: registry
  onSourceMissing: Delete
  resource: secrets
  to:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:17Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:17Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: registry
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
  sourceBytes: 2048
---
apiVersion: hedgerow.dev/v1alpha1
kind: Export
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:name': {}, 'f:onSourceMissing': {}, 'f:resource': {}, 'f:to': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: withdrawn
  namespace: vault
  uid: 09b6f8eb-e882-4a13-8d19-7dadcc8a20c8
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
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: Received by 1 namespace.
    observedGeneration: 1
    reason: Exported
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: withdrawn
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
  sourceBytes: 2048
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:as': {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: api
  namespace: web
  uid: 809e3f64-3d38-4659-a002-83f9ab220482
spec:
  as: login
  export: api
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: chosen
  namespace: web
  uid: 762c00a2-739d-40f7-9ac8-b5d125ce1cb0
spec:
  export: chosen
  from: vault
  resource: configmaps
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: 2 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: db
  namespace: web
  uid: f6bc0d2e-a7dd-417d-8a47-e29cdfac2300
spec:
  export: db
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: group
  namespace: web
  uid: 3218a47b-400f-48f0-87d8-b4a6e4a3987d
spec:
  export: group
  from: vault
  resource: resourcegroups.resources.azure.com
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: kept
  namespace: web
  uid: 98cfeb66-78cc-4f06-ba85-6aa21397dcff
spec:
  export: kept
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: secrets/kept in vault does not exist. It is copied once its owner creates it.
    observedGeneration: 1
    reason: SourceNotFound
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: left
  namespace: web
  uid: fad55fd1-df7a-4bd9-8801-d41e43624d47
spec:
  export: left
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: left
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}, 'f:workloads': {.: {}, 'f:outdated': {}}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:imagePullSecretFor': {}, 'f:resource': {}, 'f:restartWorkloads': {}}}, manager: python-requests, operation: Update}
  name: registry
  namespace: web
  uid: f677eda3-90a5-4656-80ee-6dc5eaa70a56
spec:
  export: registry
  from: vault
  imagePullSecretFor:
  - puller
  resource: secrets
  restartWorkloads: true
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:17Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:17Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: registry
    namespace: web
    reason: Placed
    resource: secrets
  counts:
    failed: 0
    placed: 1
  observedGeneration: 1
  workloads:
    outdated: 0
---
apiVersion: hedgerow.dev/v1alpha1
kind: Import
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  name: withdrawn
  namespace: web
  uid: 19ca7bdc-bed7-4be8-a7fc-1391b71b7174
spec:
  export: withdrawn
  from: vault
  resource: secrets
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: admin
    hedgerow.dev/author-groups: '["system:authenticated","system:masters"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:export': {}, 'f:from': {}, 'f:namespaces': {.: {}, 'f:except': {}, 'f:selector': {.: {}, 'f:matchLabels': {.: {}, 'f:example.com/tier': {}}}}, 'f:resource': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: pull
  uid: 5e2043a4-7baa-42b6-bb0d-22b41707179f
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
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: 8 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:51Z'
    message: admin holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    namespace: shop-synced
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
    placed: 8
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/renewed: '2026-12-31T06:45:16.207782Z'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:maxTtl': {}, 'f:quota': {.: {}, 'f:pods': {}}, 'f:ttl': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:expiresAt': {}, 'f:observedGeneration': {}, 'f:quota': {.: {}, 'f:hard': {.: {}, 'f:pods': {}}, 'f:summary': {}, 'f:used': {.: {}, 'f:pods': {}}}}}, manager: hedgerow, operation: Update, subresource: status}
  name: games-pr
  namespace: games
  uid: 7b8fa646-c83c-409a-bd8a-deaa38f41747
spec:
  maxTtl: 7d
  quota:
    pods: 3
  ttl: 876000h
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:16Z'
    message: 5 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:16Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: defaults
    namespace: games-pr
    reason: Placed
    resource: limitranges
  - name: isolation
    namespace: games-pr
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: hedgerow-budget
    namespace: games-pr
    reason: Placed
    resource: resourcequotas
  - name: hedgerow-budget-e26518f03c
    namespace: games-pr
    reason: Placed
    resource: resourcequotas
  - name: owners
    namespace: games-pr
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  counts:
    failed: 0
    placed: 5
  deletionPolicy: Delete
  expiresAt: '2126-12-07T06:45:16Z'
  observedGeneration: 1
  quota:
    hard:
      pods: '3'
    summary: 'pods: 1/3'
    used:
      pods: '1'
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:expiresAt': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:expiresAt': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-dev-a
  namespace: shop-dev
  uid: 451da376-0090-4f21-980a-4180759b058e
spec:
  expiresAt: '2120-01-01T00:00:00Z'
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:48Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:48Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  expiresAt: '2120-01-01T00:00:00Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:adopted': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-moved
  namespace: shop-dev
  uid: 312f1c51-aa44-48b0-aa1a-5d2f5d18ba1b
spec:
  adoptOnly: true
status:
  adopted: true
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:49Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:49Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:adopted': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: legacy
  namespace: shop
  uid: a8d833bf-1503-4b67-bcfa-6f026e0be523
spec:
  adoptOnly: true
status:
  adopted: true
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:49Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:annotations': {.: {}, 'f:example.com/note': {}}, 'f:cascade': {}, 'f:labels': {.: {}, 'f:env': {}}, 'f:maxNamespaces': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:children': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-dev
  namespace: shop
  uid: 5b72b4cc-a800-4fc7-8a4f-adae499149df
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
  - lastTransitionTime: '2026-12-31T06:44:48Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:48Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:deletionPolicy': {}}}, manager: python-requests, operation: Update}
  name: shop-kept
  namespace: shop
  uid: 862f51e9-9e1a-4b00-a2b5-59143f8c21cc
spec:
  deletionPolicy: Keep
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:49Z'
    message: 6 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:49Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/moved: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {'f:hedgerow.dev/moved': {}}}}, manager: hedgerow, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  name: shop-moved
  namespace: shop
  uid: 0b093a21-fbed-4e9c-aafc-ab93dcfa4894
spec: {}
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:49Z'
    message: shop-moved was moved away. This counts for nothing now. To take the namespace back, create it anew.
    observedGeneration: 1
    reason: Moved
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:49Z'
    message: shop-moved was moved away. This counts for nothing now. To take the namespace back, create it anew.
    observedGeneration: 1
    reason: Moved
    status: 'True'
    type: Stalled
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: SubNamespace
metadata:
  annotations:
    hedgerow.dev/author: system:serviceaccount:argocd:argocd-application-controller
    hedgerow.dev/author-groups: '["system:authenticated","system:serviceaccounts","system:serviceaccounts:argocd"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  name: shop-synced
  namespace: shop
  uid: df20d440-bdcd-4a89-b27c-1fe12998cf2d
spec: {}
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: system:serviceaccount:argocd:argocd-application-controller holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: limits
    namespace: shop-synced
    reason: Placed
    resource: limitranges
  - name: closed
    namespace: shop-synced
    reason: Placed
    resource: networkpolicies.networking.k8s.io
  - name: pods
    namespace: shop-synced
    reason: Placed
    resource: resourcequotas
  - name: b4
    namespace: shop-synced
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: readers
    namespace: shop-synced
    reason: Placed
    resource: rolebindings.rbac.authorization.k8s.io
  - name: reader
    namespace: shop-synced
    reason: Placed
    resource: roles.rbac.authorization.k8s.io
  - name: family
    namespace: shop-synced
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:deletionPolicy': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop-tmp
  namespace: shop
  uid: 45ea401b-7337-4a78-9b76-8751660ddb15
spec: {}
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:48Z'
    message: 7 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:48Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: admin
    hedgerow.dev/author-groups: '["system:authenticated","system:masters"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:namespace': {}, 'f:to': {}}}, manager: python-requests, operation: Update}
  name: adopt
  namespace: legacy
  uid: e5bb732b-6bd9-423f-8281-b8aafcc7ce8a
spec:
  namespace: legacy
  to: shop
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:49Z'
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:namespace': {}, 'f:to': {}}}, manager: python-requests, operation: Update}
  name: move
  namespace: shop
  uid: 1b9bdf79-f5fd-45d8-b8c8-6a10ce860ed2
spec:
  namespace: shop-moved
  to: shop-dev
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:49Z'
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
  annotations:
    hedgerow.dev/author: admin
    hedgerow.dev/author-groups: '["system:authenticated","system:masters"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:namespace': {}, 'f:to': {}}}, manager: python-requests, operation: Update}
  name: adopt
  namespace: spare
  uid: c7c4336f-295c-4e5b-bd57-3e1747907f90
spec:
  namespace: spare
  to: shop
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: shop has not agreed. It needs a SubNamespace named spare.
    observedGeneration: 1
    reason: Waiting
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:50Z'
    message: admin holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: ArgoProject
metadata:
  annotations:
    hedgerow.dev/author: admin
    hedgerow.dev/author-groups: '["system:authenticated","system:masters"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:destinations': {}, 'f:extraDestinationServiceAccounts': {}, 'f:extraDestinations': {}, 'f:extraSourceNamespaces': {}, 'f:sourceNamespaces': {.: {}, 'f:names': {}, 'f:subtreeOf': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:destinations': {.: {}, 'f:listed': {}, 'f:matches': {}, 'f:withheld': {}}, 'f:observedGeneration': {}, 'f:sourceNamespaces': {.: {}, 'f:listed': {}, 'f:matches': {}, 'f:withheld': {}}}}, manager: hedgerow, operation: Update, subresource: status}
  name: shop
  namespace: argocd
  uid: de22d640-1b77-4ed9-a615-541a7dcbc6af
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
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: 'The AppProject lists 8 source namespaces and 9 destinations. 1 more match but are withheld: see the matches in status.'
    observedGeneration: 1
    reason: Listed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: admin holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  destinations:
    listed: 9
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
      namespace: shop-synced
    - matchedBy: destinations[0].namespaces.selector
      namespace: shop-tmp
    - matchedBy: destinations[0].namespaces.selector
      namespace: web
    withheld: 0
  observedGeneration: 1
  sourceNamespaces:
    listed: 8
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
      namespace: shop-synced
    - matchedBy: 'sourceNamespaces.subtreeOf: shop'
      namespace: shop-tmp
    withheld: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: ArgoProject
metadata:
  annotations:
    hedgerow.dev/author: system:serviceaccount:argocd:argocd-application-controller
    hedgerow.dev/author-groups: '["system:authenticated","system:serviceaccounts","system:serviceaccounts:argocd"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}, 'f:sourceNamespaces': {.: {}, 'f:listed': {}, 'f:matches': {}, 'f:withheld': {}}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:sourceNamespaces': {.: {}, 'f:names': {}}}}, manager: python-requests, operation: Update}
  name: synced
  namespace: argocd
  uid: e0eaec8f-0260-48c9-95c0-b6d63f815434
spec:
  sourceNamespaces:
    names:
    - web
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:22Z'
    message: The AppProject lists 1 source namespace.
    observedGeneration: 1
    reason: Listed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:22Z'
    message: system:serviceaccount:argocd:argocd-application-controller holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  observedGeneration: 1
  sourceNamespaces:
    listed: 1
    matches:
    - matchedBy: sourceNamespaces.names
      namespace: web
    withheld: 0
---
apiVersion: hedgerow.dev/v1alpha1
kind: NamespacedBundle
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:noticeCount': {}, 'f:notices': {}, 'f:observedGeneration': {}, 'f:sourceBytes': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}}}, 'f:configMap': {.: {}, 'f:key': {}, 'f:metadata': {.: {}, 'f:annotations': {.: {}, 'f:b': {}}, 'f:labels': {.: {}, 'f:a': {}}}}, 'f:secret': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  name: ca
  namespace: web
  uid: 440b0c9b-41d9-4d44-9a24-09f1aa9dc31b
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
  - lastTransitionTime: '2026-12-31T06:44:52Z'
    message: 4 certificates; 2 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:52Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    time: '2126-12-07T06:44:52Z'
  observedGeneration: 1
  sourceBytes: 3072
---
apiVersion: hedgerow.dev/v1alpha1
kind: NamespacedBundle
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}, 'f:password': {}, 'f:profile': {}}}, 'f:configMap': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  name: legacydes
  namespace: web
  uid: 61eadddf-5477-40ee-99da-748257491b08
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
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: 1 certificate; 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}, 'f:password': {}, 'f:profile': {}}}, 'f:configMap': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: legacyrc2
  namespace: web
  uid: cd68a496-dbbb-48ad-9bc9-3840ec8b6627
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
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: 1 certificate; 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}, 'f:password': {}, 'f:profile': {}}}, 'f:configMap': {.: {}, 'f:key': {}}}}}, manager: python-requests, operation: Update}
  name: modern2023
  namespace: web
  uid: 7544b77e-29c8-457e-bb40-fe3039975037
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
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: 1 certificate; 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:53Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
  annotations:
    hedgerow.dev/author: admin
    hedgerow.dev/author-groups: '["system:authenticated","system:masters"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:additionalFormats': {.: {}, 'f:jks': {.: {}, 'f:key': {}, 'f:password': {}}, 'f:pkcs12': {.: {}, 'f:key': {}}}, 'f:configMap': {.: {}, 'f:key': {}}, 'f:namespaceSelector': {.: {}, 'f:matchLabels': {.: {}, 'f:example.com/tier': {}}}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:noticeCount': {}, 'f:notices': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: company
  uid: 08dfdae8-3556-4ac6-b95d-1eb18eed4dd4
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
  - lastTransitionTime: '2026-12-31T06:44:52Z'
    message: 2 certificates; 9 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:44:52Z'
    message: admin holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    namespace: shop-synced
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
    placed: 9
  earliestExpiry: '2120-01-01T00:00:00Z'
  noticeCount: 1
  notices:
  - sha256: a7457bc39129163fe721bb19a156497185c3de5955cb14e628e7a4e8fe53f076
    state: Retained
    subject: CN=Old
    time: '2126-12-07T06:44:52Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: GlobalBundle
metadata:
  annotations:
    hedgerow.dev/author: admin
    hedgerow.dev/author-groups: '["system:authenticated","system:masters"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:copies': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}, 'f:target': {.: {}, 'f:clusterTrustBundle': {}}}}, manager: python-requests, operation: Update}
  name: mounted
  uid: 696b0ecf-852d-4bec-b3ae-03d08be25b42
spec:
  retainRemovedFor: 0s
  sources:
  - inLine: '-----BEGIN CERTIFICATE-----

      MIIBVzCB/aADAgECAhEAgfOetYs7iPHLDz+y/8jZxzAKBggqhkjOPQQDAjASMRAw

      DgYDVQQDDAdNb3VudGVkMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjAwMTAxMDAwMDAw

      WjASMRAwDgYDVQQDDAdNb3VudGVkMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE

      IIpnu7BDxoXEbj3wGfa5XzpZsqEzmAQFQPcpd44AfZ+N6a9As+d1zq5RtYQWDDJW

      U+buyORbWOM2abntQuv8Y6MyMDAwDwYDVR0TAQH/BAUwAwEB/zAdBgNVHQ4EFgQU

      M+8VZ4zPpkoYKUqt/Gfr2k6KZaUwCgYIKoZIzj0EAwIDSQAwRgIhAJoW7X+OjoK8

      bNMLxIqM3T5YMav/cnyl333n8ZYfjMJGAiEA9o3Qrw/HMMfQn2rn09x+7wr9uSsm

      JKCrJGZC0Nvdmco=

      -----END CERTIFICATE-----

      '
  target:
    clusterTrustBundle: {}
status:
  certificateCount: 1
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:17Z'
    message: 1 certificate; 1 copy in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:17Z'
    message: admin holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  copies:
  - name: mounted
    namespace: ''
    reason: Placed
    resource: clustertrustbundles.certificates.k8s.io
  counts:
    failed: 0
    placed: 1
  earliestExpiry: '2120-01-01T00:00:00Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: GlobalBundle
metadata:
  annotations:
    hedgerow.dev/author: system:serviceaccount:argocd:argocd-application-controller
    hedgerow.dev/author-groups: '["system:authenticated","system:serviceaccounts","system:serviceaccounts:argocd"]'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:certificateCount': {}, 'f:conditions': {}, 'f:counts': {.: {}, 'f:failed': {}, 'f:placed': {}}, 'f:earliestExpiry': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:retainRemovedFor': {}, 'f:sources': {}}}, manager: python-requests, operation: Update}
  name: synced
  uid: 9796b997-32be-48a2-9da4-0c21ae45f7d9
spec:
  retainRemovedFor: 0s
  sources:
  - configMap:
      key: ca.crt
      name: roots
status:
  certificateCount: 1
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: 1 certificate; 0 copies in place.
    observedGeneration: 1
    reason: Placed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:21Z'
    message: system:serviceaccount:argocd:argocd-application-controller holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  counts:
    failed: 0
    placed: 0
  earliestExpiry: '2120-01-01T00:00:00Z'
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: InstallPolicy
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:allowedSources': {}, 'f:approval': {}, 'f:namespaces': {.: {}, 'f:names': {}}, 'f:separateApprover': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: reviewed
  uid: b2bb0627-7041-40b7-91e6-089f5edf8ec5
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
  - lastTransitionTime: '2026-12-31T06:45:00Z'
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
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/inventory: '{"objects":[["serviceaccounts","apps","app","0f1d68c07d"],["roles.rbac.authorization.k8s.io","apps","app","7b48aad370"],["rolebindings.rbac.authorization.k8s.io","apps","app","c13a740269"],["secrets","apps","token","ad42955aa3"],["configmaps","apps","settings","6175a2fb83"],["deployments.apps","apps","app","1facf53053"]],"terms":"7ab09b4f67","revision":"sha256:8a0f4cfdf4bec95ec0efef40dd7e7eea1b26eb2c34cde25935b6e13115317d02","digest":"sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b","content":"sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b","needed":[{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"configmaps"},{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["app-source","settings"]},{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"secrets"},{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"serviceaccounts"},{"verbs":["create","delete","get","patch"],"namespace":"apps","group":"apps","resource":"deployments"},{"verbs":["create","delete","get","patch"],"namespace":"apps","group":"rbac.authorization.k8s.io","resource":"rolebindings"},{"verbs":["create","delete","get","patch"],"namespace":"apps","group":"rbac.authorization.k8s.io","resource":"roles"}],"granted":[{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["settings"]}],"recipients":["ServiceAccount apps/app gets Role app in apps"],"installed":true,"history":[{"number":1,"inputs":"7bc5d15c1d","revision":"sha256:8a0f4cfdf4bec95ec0efef40dd7e7eea1b26eb2c34cde25935b6e13115317d02","event":"install","state":"Deployed","content":"sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b","account":"installer","startedAt":"2026-12-31T06:45:01Z","slot":0,"checksum":"aad85b2c9fdb15da7d540388bed4e758e37193b8965059e4e32bbf225e1d4389"}]}'
  finalizers:
  - hedgerow.dev/install
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:historyLimit': {}, 'f:interval': {}, 'f:onFailure': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}, 'f:timeout': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:appliedDigest': {}, 'f:conditions': {}, 'f:history': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:digest': {}, 'f:granted': {}, 'f:needed': {}, 'f:optional': {}, 'f:recipients': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: app
  namespace: apps
  uid: 52dc5547-e513-47cf-980b-8170f0bd88de
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  historyLimit: 5
  interval: 2s
  onFailure: Wait
  serviceAccountName: installer
  source:
    configMaps:
    - name: app-source
  timeout: 10m
status:
  appliedDigest: sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:02Z'
    message: 6 objects installed.
    observedGeneration: 1
    reason: Installed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:00Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  history:
  - description: Install
    number: 1
    revision: sha256:8a0f4cfdf4bec95ec0efef40dd7e7eea1b26eb2c34cde25935b6e13115317d02
    secret: hedgerow.app.0
    startedAt: '2026-12-31T06:45:01Z'
    state: Deployed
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
    optional:
    - namespace: apps
      resource: pods
      verbs:
      - list
    - names:
      - hedgerow.app.0
      - hedgerow.app.1
      - hedgerow.app.2
      - hedgerow.app.3
      - hedgerow.app.4
      - hedgerow.app.5
      namespace: apps
      resource: secrets
      verbs:
      - create
      - get
      - patch
    recipients:
    - ServiceAccount apps/app gets Role app in apps
    summary: 0 to add, 0 to change, 0 to remove; 7 rules needed, 1 granted
  revision: sha256:8a0f4cfdf4bec95ec0efef40dd7e7eea1b26eb2c34cde25935b6e13115317d02
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/inventory: '{"terms":"87e9346bf1","revision":"sha256:d831dc75783e45ac9a734b62b2348cec7558e2d24ae3d515b209cdfb46bf24e0","needed":[{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"configmaps"},{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["held-source"]}]}'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:historyLimit': {}, 'f:interval': {}, 'f:onFailure': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}, 'f:timeout': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:added': {}, 'f:digest': {}, 'f:needed': {}, 'f:optional': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: held
  namespace: apps
  uid: 058bbe1a-77cb-4321-b1e6-3ac8f3c5ced1
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  historyLimit: 5
  interval: 2s
  onFailure: Wait
  serviceAccountName: installer
  source:
    configMaps:
    - name: held-source
  timeout: 10m
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:04Z'
    message: bob denied this plan. Change the source, or delete the Approval held-deny.
    observedGeneration: 1
    reason: Denied
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:04Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    optional:
    - names:
      - hedgerow.held.0
      - hedgerow.held.1
      - hedgerow.held.2
      - hedgerow.held.3
      - hedgerow.held.4
      - hedgerow.held.5
      namespace: apps
      resource: secrets
      verbs:
      - create
      - get
      - patch
    summary: 1 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:d831dc75783e45ac9a734b62b2348cec7558e2d24ae3d515b209cdfb46bf24e0
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/inventory: '{"terms":"57f4d530de","revision":"sha256:0113bb67cd95065e6afcb7d8262d0374eadf4865112410ebf4e793f0e58274fd","needed":[{"verbs":["create","delete","get","patch"],"namespace":"apps","resource":"configmaps"},{"verbs":["get"],"namespace":"apps","resource":"configmaps","names":["waiting-source"]}]}'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:historyLimit': {}, 'f:interval': {}, 'f:onFailure': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}, 'f:timeout': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:added': {}, 'f:digest': {}, 'f:needed': {}, 'f:needsApproveVerb': {}, 'f:optional': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: waiting
  namespace: apps
  uid: b1e03d9a-d3c8-412d-992e-9d0c56c3aeae
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  historyLimit: 5
  interval: 2s
  onFailure: Wait
  serviceAccountName: installer
  source:
    configMaps:
    - name: waiting-source
  timeout: 10m
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:03Z'
    message: The plan waits for an Approval by someone who holds the verb approve, as approval is Manual (InstallPolicy reviewed). Run `hedgerow approve waiting -n apps`.
    observedGeneration: 1
    reason: AwaitingApproval
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:03Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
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
    optional:
    - names:
      - hedgerow.waiting.0
      - hedgerow.waiting.1
      - hedgerow.waiting.2
      - hedgerow.waiting.3
      - hedgerow.waiting.4
      - hedgerow.waiting.5
      namespace: apps
      resource: secrets
      verbs:
      - create
      - get
      - patch
    summary: 1 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:0113bb67cd95065e6afcb7d8262d0374eadf4865112410ebf4e793f0e58274fd
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/inventory: '{"objects":[["configmaps","web","greeter","e676773cf1"]],"terms":"19760f477a","revision":"sha256:66545ba69f8a36102293f282da5058d817d533566b3f42353d1d89af098fc711","digest":"sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf","content":"sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf","needed":[{"verbs":["create","delete","get","patch"],"namespace":"web","resource":"configmaps"},{"verbs":["get"],"namespace":"web","resource":"configmaps","names":["chart","templates"]}],"installed":true,"history":[{"number":1,"inputs":"c08b230d33","revision":"sha256:66545ba69f8a36102293f282da5058d817d533566b3f42353d1d89af098fc711","event":"install","state":"Deployed","content":"sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf","account":"installer","startedAt":"2026-12-31T06:45:05Z","slot":0,"checksum":"a0c43af8dab356d8293798b95789fe8c2a218460ad3761a6737cc219ed795f43"}]}'
  finalizers:
  - hedgerow.dev/install
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:historyLimit': {}, 'f:interval': {}, 'f:onFailure': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}, 'f:timeout': {}, 'f:values': {.: {}, 'f:word': {}}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:appliedDigest': {}, 'f:conditions': {}, 'f:history': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:digest': {}, 'f:needed': {}, 'f:optional': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: greeter
  namespace: web
  uid: 1715146d-e569-4995-901a-19004544de07
spec:
  approval: OnEscalation
  deletionPolicy: Delete
  format: Auto
  historyLimit: 5
  interval: 1m
  onFailure: Wait
  serviceAccountName: installer
  source:
    configMaps:
    - name: chart
    - name: templates
      path: templates
  timeout: 10m
  values:
    word: welcome
status:
  appliedDigest: sha256:db76b61d33ea965146d11ee5da0a6a01372e832ac6e993937afb4fbb6152baaf
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:05Z'
    message: 1 object installed.
    observedGeneration: 1
    reason: Installed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:05Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  history:
  - description: Install
    number: 1
    revision: sha256:66545ba69f8a36102293f282da5058d817d533566b3f42353d1d89af098fc711
    secret: hedgerow.greeter.0
    startedAt: '2026-12-31T06:45:05Z'
    state: Deployed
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
    optional:
    - names:
      - hedgerow.greeter.0
      - hedgerow.greeter.1
      - hedgerow.greeter.2
      - hedgerow.greeter.3
      - hedgerow.greeter.4
      - hedgerow.greeter.5
      namespace: web
      resource: secrets
      verbs:
      - create
      - get
      - patch
    summary: 0 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:66545ba69f8a36102293f282da5058d817d533566b3f42353d1d89af098fc711
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/inventory: '{"objects":[["configmaps","web","manual","d64c29da72"]],"terms":"9109843147","revision":"sha256:7f59b3d3e10b45f02cbec2040aea3d18f461c0fc8cf6c783388fba153dbf028c","digest":"sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40","content":"sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40","needed":[{"verbs":["create","delete","get","patch"],"namespace":"web","resource":"configmaps"},{"verbs":["get"],"namespace":"web","resource":"configmaps","names":["manual-source"]}],"installed":true,"history":[{"number":1,"inputs":"2a6585ed44","revision":"sha256:7f59b3d3e10b45f02cbec2040aea3d18f461c0fc8cf6c783388fba153dbf028c","event":"install","state":"Deployed","content":"sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40","account":"installer","startedAt":"2026-12-31T06:45:02Z","slot":0,"checksum":"66afe2aac588a847e260f298965491ff8900cd790d29bafe9689bbcdb3f92853"}]}'
  finalizers:
  - hedgerow.dev/install
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:historyLimit': {}, 'f:interval': {}, 'f:onFailure': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}, 'f:timeout': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:appliedDigest': {}, 'f:conditions': {}, 'f:history': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:digest': {}, 'f:needed': {}, 'f:optional': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: manual
  namespace: web
  uid: 7b3d31e4-c437-415a-bfeb-34d5377f425c
spec:
  approval: Manual
  deletionPolicy: Delete
  format: Auto
  historyLimit: 5
  interval: 2s
  onFailure: Wait
  serviceAccountName: installer
  source:
    configMaps:
    - name: manual-source
  timeout: 10m
status:
  appliedDigest: sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:02Z'
    message: 1 object installed.
    observedGeneration: 1
    reason: Installed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:02Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  history:
  - description: Install
    number: 1
    revision: sha256:7f59b3d3e10b45f02cbec2040aea3d18f461c0fc8cf6c783388fba153dbf028c
    secret: hedgerow.manual.0
    startedAt: '2026-12-31T06:45:02Z'
    state: Deployed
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
    optional:
    - names:
      - hedgerow.manual.0
      - hedgerow.manual.1
      - hedgerow.manual.2
      - hedgerow.manual.3
      - hedgerow.manual.4
      - hedgerow.manual.5
      namespace: web
      resource: secrets
      verbs:
      - create
      - get
      - patch
    summary: 0 to add, 0 to change, 0 to remove; 2 rules needed, 0 granted
  revision: sha256:7f59b3d3e10b45f02cbec2040aea3d18f461c0fc8cf6c783388fba153dbf028c
---
apiVersion: hedgerow.dev/v1alpha1
kind: ScopedInstall
metadata:
  annotations:
    hedgerow.dev/author: alice
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/inventory: '{"objects":[["configmaps","web","store","e3d0487655"],["persistentvolumeclaims","web","store","a9b510cf3f"]],"terms":"c62c2daf92","revision":"sha256:b46ed516e672a7c57a7e57bcb41dbf191ba8237c57d851535d156485c6285818","digest":"sha256:c3b871a630549249f06b4b9f6ea36eac1d259d28890c889ae260f9a0f2ca9350","content":"sha256:c3b871a630549249f06b4b9f6ea36eac1d259d28890c889ae260f9a0f2ca9350","needed":[{"verbs":["create","delete","get","patch"],"namespace":"web","resource":"configmaps"},{"verbs":["get"],"namespace":"web","resource":"configmaps","names":["chart","store-templates","store-values"]},{"verbs":["create","delete","get","patch"],"namespace":"web","resource":"persistentvolumeclaims"}],"values":"79d29cc4f3","installed":true,"history":[{"number":1,"inputs":"57c8828a91","revision":"sha256:b46ed516e672a7c57a7e57bcb41dbf191ba8237c57d851535d156485c6285818","event":"install","state":"Superseded","content":"sha256:d3aac0ab5475c3e0d62b31446667b3df2987e96d415789a7228f0d23254cc1f9","account":"installer","startedAt":"2026-12-31T06:45:18Z","slot":0,"checksum":"53276f97ef19f8a47e2f81e4d5941bdb7808d7ba2ae4f448b57344318a066989"},{"number":2,"inputs":"054a1a9a3e","revision":"sha256:b46ed516e672a7c57a7e57bcb41dbf191ba8237c57d851535d156485c6285818","event":"upgrade","state":"Deployed","renderedAs":2,"isUpgrade":true,"content":"sha256:c3b871a630549249f06b4b9f6ea36eac1d259d28890c889ae260f9a0f2ca9350","account":"installer","startedAt":"2026-12-31T06:45:20Z","slot":1,"checksum":"9111bb7b24950ffefb8d28921b7fd95d5f4e25f2a4da1f8329cba6859f6e8776"}]}'
  finalizers:
  - hedgerow.dev/install
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:approval': {}, 'f:deletionPolicy': {}, 'f:format': {}, 'f:historyLimit': {}, 'f:interval': {}, 'f:onFailure': {}, 'f:serviceAccountName': {}, 'f:source': {.: {}, 'f:configMaps': {}}, 'f:timeout': {}, 'f:valuesFrom': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:appliedDigest': {}, 'f:conditions': {}, 'f:history': {}, 'f:observedGeneration': {}, 'f:plan': {.: {}, 'f:digest': {}, 'f:needed': {}, 'f:optional': {}, 'f:summary': {}}, 'f:revision': {}}}, manager: hedgerow, operation: Update, subresource: status}
  name: store
  namespace: web
  uid: e6a76ad6-0abe-4285-b91e-f0a606fe5e20
spec:
  approval: Automatic
  deletionPolicy: Delete
  format: Auto
  historyLimit: 5
  interval: 1m
  onFailure: Wait
  serviceAccountName: installer
  source:
    configMaps:
    - name: chart
    - name: store-templates
      path: templates
  timeout: 876000h
  valuesFrom:
  - configMap:
      key: values.yaml
      name: store-values
status:
  appliedDigest: sha256:c3b871a630549249f06b4b9f6ea36eac1d259d28890c889ae260f9a0f2ca9350
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:19Z'
    message: 2 objects installed.
    observedGeneration: 1
    reason: Installed
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:18Z'
    message: alice holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  history:
  - description: Install
    number: 1
    revision: sha256:b46ed516e672a7c57a7e57bcb41dbf191ba8237c57d851535d156485c6285818
    secret: hedgerow.store.0
    startedAt: '2026-12-31T06:45:18Z'
    state: Superseded
  - description: Upgrade
    number: 2
    revision: sha256:b46ed516e672a7c57a7e57bcb41dbf191ba8237c57d851535d156485c6285818
    secret: hedgerow.store.1
    startedAt: '2026-12-31T06:45:20Z'
    state: Deployed
  observedGeneration: 1
  plan:
    digest: sha256:c3b871a630549249f06b4b9f6ea36eac1d259d28890c889ae260f9a0f2ca9350
    needed:
    - names:
      - store
      namespace: web
      resource: configmaps
      verbs:
      - create
      - delete
      - get
      - patch
    - names:
      - chart
      - store-templates
      - store-values
      namespace: web
      resource: configmaps
      verbs:
      - get
    - names:
      - store
      namespace: web
      resource: persistentvolumeclaims
      verbs:
      - create
      - delete
      - get
      - patch
    optional:
    - names:
      - hedgerow.store.0
      - hedgerow.store.1
      - hedgerow.store.2
      - hedgerow.store.3
      - hedgerow.store.4
      - hedgerow.store.5
      namespace: web
      resource: secrets
      verbs:
      - create
      - get
      - patch
    summary: 0 to add, 0 to change, 0 to remove; 3 rules needed, 0 granted
  revision: sha256:b46ed516e672a7c57a7e57bcb41dbf191ba8237c57d851535d156485c6285818
---
apiVersion: hedgerow.dev/v1alpha1
kind: Approval
metadata:
  annotations:
    hedgerow.dev/author: bob
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/may-approve: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: app-approve
  namespace: apps
  uid: 4f4fb8c7-abe1-49eb-b685-bc6ab78a57b0
spec:
  decision: Approve
  install: app
  planDigest: sha256:ab2500fa995c79ed202c72ea39c9cff2d8d455c2cc7b6870b8ba9286f9cd0d9b
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:01Z'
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
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/may-approve: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: held-approve
  namespace: apps
  uid: 06ba13a0-dd7b-4ac9-8475-6c3aa9583a70
spec:
  decision: Approve
  install: held
  planDigest: sha256:f5ebfb3b27e40a9ce058b7ccfeec58352da91ae2f869113c4229159412962a33
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:04Z'
    message: It is about the present plan of held.
    observedGeneration: 1
    reason: Recorded
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-31T06:45:04Z'
    message: bob holds what this needs.
    observedGeneration: 1
    reason: Authorized
    status: 'True'
    type: AuthorAuthorized
  observedGeneration: 1
---
apiVersion: hedgerow.dev/v1alpha1
kind: Approval
metadata:
  annotations:
    hedgerow.dev/author: bob
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/may-approve: 'true'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: held-deny
  namespace: apps
  uid: 6fc6c2f4-8ea8-4a00-a7c5-8ba33f43c6c0
spec:
  decision: Deny
  install: held
  planDigest: sha256:f5ebfb3b27e40a9ce058b7ccfeec58352da91ae2f869113c4229159412962a33
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:04Z'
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
    hedgerow.dev/author-groups: '["system:authenticated"]'
    hedgerow.dev/may-approve: 'false'
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:observedGeneration': {}}}, manager: hedgerow, operation: Update, subresource: status}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:decision': {}, 'f:install': {}, 'f:planDigest': {}}}, manager: python-requests, operation: Update}
  name: manual-approve
  namespace: web
  uid: 5c53c8ee-811b-41c4-8128-2de4ecdfed41
spec:
  decision: Approve
  install: manual
  planDigest: sha256:992f4081c35ab1bc65054d61e9be667dcdf8a43565be16a7ca0b210b73a6bf40
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:02Z'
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
  uid: 1541628c-e52e-4bfc-ab9f-c0347bb12d26
spec:
  action: Deny
  references:
  - path: spec.secretRef
    resource: secrets
  resources:
  - gadgets.example.com
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:13Z'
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
  uid: f74bb098-5a12-4f1c-ae87-ca239f9b4c2c
spec:
  action: Deny
  references:
  - path: spec.secretRef
    resource: secrets
  resources:
  - widgets.example.com
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:09Z'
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
---
apiVersion: hedgerow.dev/v1alpha1
kind: TreeQuota
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:hard': {'f:pods': {}}}}, manager: hedgerow, operation: Apply}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:hard': {.: {}, 'f:pods': {}}, 'f:namespaces': {}, 'f:observedGeneration': {}, 'f:summary': {}, 'f:used': {.: {}, 'f:pods': {}}}}, manager: hedgerow, operation: Update, subresource: status}
  name: budget
  namespace: games
  uid: c2c6c6d0-cae2-4385-afa6-6cd067bf2538
spec:
  hard:
    pods: '4'
  whenUnavailable: Allow
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:15Z'
    message: In force in 2 namespaces.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: Ready
  hard:
    pods: '4'
  namespaces:
  - name: games
    used:
      pods: '1'
  - name: games-pr
    used:
      pods: '1'
  observedGeneration: 1
  summary: 'pods: 2/4'
  used:
    pods: '2'
---
apiVersion: hedgerow.dev/v1alpha1
kind: TreeQuota
metadata:
  managedFields:
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:hard': {.: {}, 'f:pods': {}}, 'f:scopes': {}, 'f:whenUnavailable': {}}}, manager: python-requests, operation: Update}
  - {apiVersion: hedgerow.dev/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {}, 'f:hard': {.: {}, 'f:pods': {}}, 'f:namespaces': {}, 'f:observedGeneration': {}, 'f:summary': {}, 'f:used': {.: {}, 'f:pods': {}}}}, manager: hedgerow, operation: Update, subresource: status}
  name: jobs
  namespace: games
  uid: f889c41b-4bb2-4807-b75e-fde6e677e4a6
spec:
  hard:
    pods: 1
  scopes:
  - Terminating
  whenUnavailable: Allow
status:
  conditions:
  - lastTransitionTime: '2026-12-31T06:45:16Z'
    message: In force in 2 namespaces.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: Ready
  hard:
    pods: '1'
  namespaces:
  - name: games
  - name: games-pr
  observedGeneration: 1
  summary: 'pods: 0/1'
  used:
    pods: '0'
