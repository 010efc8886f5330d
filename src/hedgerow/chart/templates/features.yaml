{{- /* Written by `make generate`, from features/registry.py. */}}
{{- if .Values.sharing.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-sharing") }}
rules:
{{ include "hedgerow.kindRules" (list "exports" "imports" "clusterimports") }}
{{ include "hedgerow.copyRules" (list . (include "hedgerow.sharedResources" . | fromJsonArray)) }}
{{ include "hedgerow.copyRules" (list . (include "hedgerow.standInResources" . | fromJsonArray)) }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-sharing") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "sharing" "view" (list "exports" "imports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "sharing" "edit" (list "imports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "sharing" "admin" (list "exports")) }}
{{- end }}
{{- if (and .Values.sharing.enabled .Values.sharing.imagePullSecrets) }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-pull-secrets") }}
rules:
- {"apiGroups": [""], "resources": ["serviceaccounts"], "verbs": ["list", "watch"]}
{{- if not .Values.observeOnly }}
- {"apiGroups": [""], "resources": ["serviceaccounts"], "verbs": ["patch"]}
{{- end }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-pull-secrets") }}
{{- end }}
{{- end }}
{{- if .Values.tree.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-tree") }}
rules:
{{ include "hedgerow.kindRules" (list "subnamespaces" "handovers") }}
{{ include "hedgerow.copyRules" (list . (include "hedgerow.treeResources" . | fromJsonArray)) }}
# The hedgerow-operator-* policies confine these.
{{- if not .Values.observeOnly }}
- {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["create", "patch", "delete"]}
{{- end }}
{{- if not .Values.observeOnly }}
- {"apiGroups": ["hedgerow.dev"], "resources": ["subnamespaces"], "verbs": ["patch"]}
{{- end }}
{{ include "hedgerow.treeRules" . }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-tree") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "tree" "view" (list "subnamespaces" "handovers")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "tree" "admin" (list "subnamespaces" "handovers")) }}
{{- end }}
{{- if (and .Values.tree.enabled .Values.tree.quotas) }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-budgets") }}
rules:
{{ include "hedgerow.kindRules" (list "treequotas") }}
- {"apiGroups": ["admissionregistration.k8s.io"], "resources": ["mutatingwebhookconfigurations"], "resourceNames": ["hedgerow-budgets"], "verbs": ["list", "watch", "patch"]}
# The policy hedgerow-budgets confines it.
{{- if not .Values.observeOnly }}
- {"apiGroups": [""], "resources": ["resourcequotas/status"], "verbs": ["patch"]}
{{- end }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-budgets") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "budgets" "view" (list "treequotas")) }}
{{- end }}
{{- if .Values.tree.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-isolation") }}
rules:
{{ include "hedgerow.copyRules" (list . (list "networkpolicies.networking.k8s.io")) }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-isolation") }}
{{- end }}
{{- end }}
{{- if .Values.network.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-network") }}
rules:
{{ include "hedgerow.kindRules" (list "exports" "imports" "clusterimports") }}
{{ include "hedgerow.copyRules" (list . (list "networkpolicies.networking.k8s.io" "services")) }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-network") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "network" "view" (list "exports" "imports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "network" "edit" (list "imports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "network" "admin" (list "exports")) }}
{{- end }}
{{- if (or .Values.hostnames.enabled .Values.clusterResources .Values.tree.enabled .Values.references.enabled) }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-cluster-exports") }}
rules:
{{ include "hedgerow.kindRules" (list "clusterexports") }}
# The policy hedgerow-operator-namespaces confines it.
{{- if not .Values.observeOnly }}
- {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["patch"]}
{{- end }}
{{ include "hedgerow.defaultClassRules" . }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-cluster-exports") }}
{{- end }}
{{- end }}
{{- if .Values.hostnames.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-hostnames") }}
rules:
{{ include "hedgerow.kindRules" (list "exports") }}
- {"apiGroups": ["apiextensions.k8s.io"], "resources": ["customresourcedefinitions"], "verbs": ["list", "watch"]}
- {"apiGroups": ["networking.k8s.io"], "resources": ["ingresses"], "verbs": ["list", "watch"]}
- {"apiGroups": ["gateway.networking.k8s.io"], "resources": ["gateways"], "verbs": ["list", "watch"]}
- {"apiGroups": ["gateway.networking.k8s.io"], "resources": ["listenersets"], "verbs": ["list", "watch"]}
- {"apiGroups": ["gateway.networking.k8s.io"], "resources": ["httproutes"], "verbs": ["list", "watch"]}
- {"apiGroups": ["gateway.networking.k8s.io"], "resources": ["grpcroutes"], "verbs": ["list", "watch"]}
- {"apiGroups": ["gateway.networking.k8s.io"], "resources": ["tlsroutes"], "verbs": ["list", "watch"]}
- {"apiGroups": ["route.openshift.io"], "resources": ["routes"], "verbs": ["list", "watch"]}
- {"apiGroups": ["cert-manager.io"], "resources": ["certificates"], "verbs": ["list", "watch"]}
- {"apiGroups": ["cert-manager.io"], "resources": ["certificaterequests"], "verbs": ["list", "watch"]}
- {"apiGroups": ["networking.istio.io"], "resources": ["virtualservices"], "verbs": ["list", "watch"]}
- {"apiGroups": ["networking.istio.io"], "resources": ["serviceentries"], "verbs": ["list", "watch"]}
- {"apiGroups": ["networking.istio.io"], "resources": ["destinationrules"], "verbs": ["list", "watch"]}
- {"apiGroups": ["networking.istio.io"], "resources": ["gateways"], "verbs": ["list", "watch"]}
- {"apiGroups": ["traefik.io"], "resources": ["ingressroutes"], "verbs": ["list", "watch"]}
- {"apiGroups": ["traefik.io"], "resources": ["ingressroutetcps"], "verbs": ["list", "watch"]}
- {"apiGroups": ["projectcontour.io"], "resources": ["httpproxies"], "verbs": ["list", "watch"]}
- {"apiGroups": ["k8s.nginx.org"], "resources": ["virtualservers"], "verbs": ["list", "watch"]}
- {"apiGroups": ["k8s.nginx.org"], "resources": ["transportservers"], "verbs": ["list", "watch"]}
- {"apiGroups": ["apisix.apache.org"], "resources": ["apisixroutes"], "verbs": ["list", "watch"]}
- {"apiGroups": ["externaldns.k8s.io"], "resources": ["dnsendpoints"], "verbs": ["list", "watch"]}
- {"apiGroups": [""], "resources": ["services"], "verbs": ["list", "watch"]}
# So that a restart does not report a collision twice.
- {"apiGroups": [""], "resources": ["events"], "verbs": ["get"]}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-hostnames") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "hostnames" "view" (list "exports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "hostnames" "admin" (list "exports")) }}
{{- end }}
{{- if .Values.tree.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-volumes") }}
rules:
- {"apiGroups": [""], "resources": ["persistentvolumes"], "verbs": ["list", "watch"]}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-volumes") }}
{{- end }}
{{- end }}
{{- if (or .Values.sharing.enabled .Values.network.enabled .Values.references.enabled .Values.hostnames.enabled) }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-exchange") }}
rules:
{{ include "hedgerow.kindRules" (list "imports") }}
# So that an owner hears of a request once.
- {"apiGroups": [""], "resources": ["events"], "verbs": ["get"]}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-exchange") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "exchange" "view" (list "imports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "exchange" "edit" (list "imports")) }}
{{- end }}
{{- if .Values.trust.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-trust") }}
rules:
{{ include "hedgerow.kindRules" (list "namespacedbundles" "globalbundles") }}
{{ include "hedgerow.copyRules" (list . (include "hedgerow.trustResources" . | fromJsonArray)) }}
- {"apiGroups": [""], "resources": ["secrets"], "verbs": ["get", "list", "watch"]}
{{ include "hedgerow.clusterTrustBundleRules" . }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-trust") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "trust" "view" (list "namespacedbundles")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "trust" "edit" (list "namespacedbundles")) }}
{{- end }}
{{- if (or (and .Values.sharing.enabled .Values.sharing.restartWorkloads) (and .Values.trust.enabled .Values.trust.restartWorkloads)) }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-restarts") }}
rules:
- {"apiGroups": ["apps"], "resources": ["deployments"], "verbs": ["list", "watch"]}
{{- if not .Values.observeOnly }}
- {"apiGroups": ["apps"], "resources": ["deployments"], "verbs": ["patch"]}
{{- end }}
- {"apiGroups": ["apps"], "resources": ["statefulsets"], "verbs": ["list", "watch"]}
{{- if not .Values.observeOnly }}
- {"apiGroups": ["apps"], "resources": ["statefulsets"], "verbs": ["patch"]}
{{- end }}
- {"apiGroups": ["apps"], "resources": ["daemonsets"], "verbs": ["list", "watch"]}
{{- if not .Values.observeOnly }}
- {"apiGroups": ["apps"], "resources": ["daemonsets"], "verbs": ["patch"]}
{{- end }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-restarts") }}
{{- end }}
{{- end }}
{{- if .Values.references.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-references") }}
rules:
{{ include "hedgerow.kindRules" (list "referencepolicies" "exports") }}
- {"apiGroups": ["apiextensions.k8s.io"], "resources": ["customresourcedefinitions"], "verbs": ["get", "list", "watch"]}
- {"apiGroups": ["admissionregistration.k8s.io"], "resources": ["validatingwebhookconfigurations"], "resourceNames": ["hedgerow-references"], "verbs": ["list", "watch", "patch"]}
# So that a restart does not report a violation twice.
- {"apiGroups": [""], "resources": ["events"], "verbs": ["get"]}
{{ include "hedgerow.referenceRules" . }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-references") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "references" "view" (list "exports")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "references" "admin" (list "exports")) }}
{{- end }}
{{- if .Values.install.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-install") }}
rules:
{{ include "hedgerow.kindRules" (list "scopedinstalls" "approvals" "installpolicies") }}
# No impersonate: each account opts in with a Role.
- {"apiGroups": [""], "resources": ["serviceaccounts"], "verbs": ["list", "watch"]}
- {"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list", "watch"]}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-install") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "install" "view" (list "scopedinstalls" "approvals")) }}
---
{{ include "hedgerow.aggregatedRole" (list . "install" "admin" (list "scopedinstalls")) }}
- {apiGroups: [hedgerow.dev], resources: ["approvals"], verbs: [create]}
{{- end }}
{{- if .Values.argocd.enabled }}
{{- if not .Values.confinedNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "hedgerow.metadata" (list . "hedgerow-argocd") }}
rules:
{{ include "hedgerow.kindRules" (list "argoprojects") }}
# The policy hedgerow-operator-argocd confines it.
- {"apiGroups": ["argoproj.io"], "resources": ["appprojects"], "verbs": ["list", "watch"]}
{{- if not .Values.observeOnly }}
- {"apiGroups": ["argoproj.io"], "resources": ["appprojects"], "verbs": ["patch"]}
{{- end }}
- {"apiGroups": ["argoproj.io"], "resources": ["applications"], "verbs": ["list", "watch"]}
- {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["get"]}
{{- if not .Values.observeOnly }}
- {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["patch"]}
{{- end }}
{{ include "hedgerow.argocdRules" . }}
---
{{ include "hedgerow.clusterRoleBinding" (list . "hedgerow-argocd") }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "argocd" "view" (list "argoprojects")) }}
{{- end }}
---
{{ include "hedgerow.aggregatedRole" (list . "kinds" "view" (list "approvals" "argoprojects" "exports" "handovers" "imports" "namespacedbundles" "scopedinstalls" "subnamespaces" "treequotas")) }}
