apiVersion: v2
name: hedgerow
description: Nothing crosses a namespace boundary unless both sides agreed.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.30.0-0"
