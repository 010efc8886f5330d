# values.schema.json describes every value.

excludedNamespaces: [kube-system, kube-public, kube-node-lease]  # and Hedgerow's own
protectedLabels: []  # Namespace label keys that need the `label` verb
# A ServiceAccount that holds * on *, such as Argo CD's or Flux's, is a deputy without being listed.
deputies: []         # [{user: "system:serviceaccount:argocd:argocd-application-controller", labels: [], may: []}]
trustedAccounts: []  # such accounts that only admins feed, and so are no deputies
restorers: []        # users that may write Hedgerow's labels and copies, such as Velero's account
observeOnly: false   # plan and report, write only status; admission policies warn
adoptFrom: []        # hnc, reflector, trust-manager: take their copies of the same source over in place
restartsPerMinute: 60  # for restartWorkloads, from the changes of one source

authors:
  onLostAccess: Freeze  # what is in place stays, and nothing new flows; or Report, or Suspend

limits:  # a tenant is a root namespace and all below it
  perTenant: {objects: 2000, copies: 20000, sourceBytes: 64Mi, hostnames: 250}
  overrides: []  # [{namespace: platform, copies: 200000}]

sharing:
  enabled: false
  resources: [secrets, configmaps]
  standIns: []  # [{preset: azure-service-operator, from: [manager]}]
  restartWorkloads: false  # let an Import roll the workloads that use its copies
  imagePullSecrets: false  # let an Import add its copies to ServiceAccounts

tree:
  enabled: false
  roots: {}  # who may start a tree, such as {names: [team-a]}; empty means {all: true}
  inherit:
  - networkpolicies.networking.k8s.io
  - limitranges
  - resourcequotas
  - roles.rbac.authorization.k8s.io
  - rolebindings.rbac.authorization.k8s.io
  inheritLabels: []  # besides pod-security.kubernetes.io/* and protectedLabels
  inheritAnnotations: []
  allowedLabels: []  # keys that a SubNamespace may set
  allowedAnnotations: []
  requirePrefix: true
  maxDepth: 5
  maxNamespaces: 1000  # below each root
  quotas: false  # serve TreeQuota and SubNamespace.spec.quota
  maxTtl: []     # [{below: {names: [shop-previews]}, ttl: 7d}]

network:
  enabled: false
  # alwaysAllow: {names: [ingress-nginx]}  # who gets through a team's isolation; left out, the namespaces of no team
  clusterDomain: cluster.local

hostnames:
  enabled: false
  releaseAfter: 1h  # how long a tree holds a host that nothing uses any longer

clusterResources: []  # those that take a ClusterExport, such as [storageclasses.storage.k8s.io, clusterissuers.cert-manager.io]

trust:
  enabled: false
  namespace: hedgerow-system  # where GlobalBundles read their sources
  secretTargets: false
  restartWorkloads: false  # let a NamespacedBundle roll the workloads that use it
  alsoWriteIn: []  # excluded namespaces that bundles may write into, such as kube-system
  clusterTrustBundles:
    sources: false
    targets: false
    signerNames: []  # the signers that a target may name, such as example.com/internal

argocd:
  enabled: false
  namespace: argocd
  applicationNamespaces: {}  # a NamespaceSet; empty leaves application.namespaces alone
  restart:
  - deployments/argocd-server
  - deployments/argocd-notifications-controller
  - deployments/argocd-application-controller
  - statefulsets/argocd-application-controller
  restartAfterSeconds: 10
  clusterSecret: {}  # {name: ..., namespaces: a NamespaceSet}

references:
  enabled: false
  presets: []     # auto, or [{name: auto | flux | ..., action: Deny | Warn | Audit}]
  selectable: []  # resources, besides the shared ones, that an Export with mode Reference may choose by label
  referenceGrants: false  # take Gateway API's ReferenceGrants as consent too, and check whoever writes one

install:
  enabled: false
  allowedHosts: []  # HOST, HOST:PORT or *.DOMAIN
  proxy: ""
  noProxy: []
  extraCAs: ""  # PEM
  requireSandbox: true  # refuse to fetch or render where the kernel lacks Landlock or seccomp

watchNamespaces: []     # serve only these; empty means all
confinedNamespaces: []  # instead of one operator, a confined one in each of these

image:
  repository: hedgerow
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
replicas: 2
webhook:
  port: 9443
  url: ""
  certificateSeconds: 7776000
  clientCA: ""     # PEM. If set, only a client certificate that it signed is answered,
  clientNames: []  # and only one with one of these common names
metrics:
  auth: true  # serve /metrics only over TLS on authPort, to tokens that may get it
  authPort: 8443
  serviceMonitor: false  # for the Prometheus Operator, like prometheusRule
  prometheusRule: false
  dashboard: false  # a ConfigMap that Grafana's sidecar loads
  labels: {}        # added to those three
networkPolicy:
  enabled: false
  apiServer: []  # peers that may reach the webhook, such as [{ipBlock: {cidr: 172.16.0.0/28}}]
  scrapers: []   # peers that may reach the metrics
hostNetwork: false  # where the control plane cannot reach Pod addresses, as on EKS with an overlay CNI
rancher: false      # the rights that Rancher's webhook demands for child namespaces
releaseOnUninstall: true
metricsPort: 8080
logLevel: info
watchSeconds: 60
leaseSeconds: 12  # how soon a leader that was killed is replaced
flowControl: true  # a priority level of the API server's for the operator alone
resources:
  requests: {cpu: 100m, memory: 128Mi}
  limits: {memory: 1Gi}
imagePullSecrets: []
podAnnotations: {}
podSecurityContext: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
