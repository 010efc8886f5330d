# values.schema.json describes every value.

excludedNamespaces: [kube-system, kube-public, kube-node-lease]  # and Hedgerow's own
protectedLabels: []  # Namespace label keys that need the `label` verb
deputies: []         # [{user: "system:serviceaccount:argocd:argocd-application-controller", labels: []}]
restorers: []        # users that may write Hedgerow's labels and copies, such as Velero's account
observeOnly: false   # plan and report, write only status; admission policies warn
adoptFrom: []        # hnc, reflector, trust-manager: take their copies of the same source over in place

sharing:
  enabled: false
  resources: [secrets, configmaps]
  standIns: []  # [{preset: azure-service-operator, from: [manager]}]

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

trust:
  enabled: false
  namespace: hedgerow-system  # where GlobalBundles read their sources
  secretTargets: false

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
  presets: []     # [{name: pulumi | flux | azure-service-operator, action: Deny | Warn | Audit}]
  selectable: []  # resources, besides the shared ones, that an Export with mode Reference may choose by label

install:
  enabled: false
  allowedHosts: []  # HOST, HOST:PORT or *.DOMAIN

watchNamespaces: []     # serve only these; empty means all
confinedNamespaces: []  # instead of one operator, a confined one in each of these

image:
  repository: hedgerow
  tag: ""
  pullPolicy: IfNotPresent
replicas: 2
webhook:
  port: 9443
  url: ""
  certificateSeconds: 7776000
releaseOnUninstall: true
metricsPort: 8080
logLevel: info
watchSeconds: 60
resources:
  requests: {cpu: 100m, memory: 128Mi}
  limits: {memory: 1Gi}
imagePullSecrets: []
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
