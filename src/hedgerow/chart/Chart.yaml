apiVersion: v2
name: hedgerow
description: Nothing crosses a namespace boundary unless both sides agreed.
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.30.0-0"
keywords: [multi-tenancy, namespaces, secrets, quota, network-policy, rbac]
annotations:
  artifacthub.io/category: security
  artifacthub.io/license: Apache-2.0
  artifacthub.io/operator: "true"
