"""The labels and annotations that Hedgerow stores on objects. Their meaning may never change."""

import re

GROUP = "hedgerow.dev"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"
PREFIX = f"{GROUP}/"

MANAGED = f"{PREFIX}managed"  # label on a copy: the feature that wrote it
ORIGIN = f"{PREFIX}origin"  # annotation on a copy: namespace/name of what it was made from
SPEC_HASH = f"{PREFIX}terms"  # annotation on a copy: the Export's name and a hash of its spec

BUNDLE_TARGET = "trust"  # the value of the managed label on what a bundle renders from several sources
PROXY = "stand-in"  # the value of the managed label on a read-only proxy
CONNECTION = "connection"  # and on a NetworkPolicy or an ExternalName Service for an Export with mode Connect
ISOLATION_OPENING = "always-allow"  # and on the NetworkPolicy that admits network.alwaysAllow to a team's namespace
ENFORCED_KEYS = f"{PREFIX}pinned"  # annotation on a proxy: the annotation keys that Hedgerow enforces
OWNER_ID = f"{PREFIX}owner-id"  # annotation on a proxy: the ID that its source reports

PARENT = f"{PREFIX}parent"  # label on a child namespace
TEAM = f"{PREFIX}team"  # label on a team's namespaces, and on what `team create` makes in its root
HIERARCHY = f"{PREFIX}bond"  # annotation on a namespace: `api.tree.HierarchyState`
IDENTITY = f"{PREFIX}identity"  # annotation on a root: its first UID, which a restore keeps
ARRIVING = f"{PREFIX}arriving"  # label on a namespace that changed tenants, until the giver's access is gone
SUSPENDED_SUBJECTS = f"{PREFIX}suspended-subjects"  # annotation on a RoleBinding that the giver left in it
HELD_BY = f"{PREFIX}held-by"  # annotation on a Lease: `model.holders.Holding`
VACANT = f"{PREFIX}vacant"  # label on that Lease, while there is no such namespace
NAMED_BY = f"{PREFIX}named-by"  # and an annotation then: the first of the objects that still name it
MOVED = f"{PREFIX}moved"  # annotation on a SubNamespace whose namespace was handed over
INHERITED_LABELS = f"{PREFIX}inherited-labels"  # annotations on a child: the keys that the policy protects
INHERITED_ANNOTATIONS = f"{PREFIX}inherited-annotations"

USABLE_HOSTS = f"{PREFIX}hostnames"  # annotation on a namespace: each HOST or HOST/PATH that it may use, with spaces
USABLE_OBJECTS = f"{PREFIX}cluster-exports"  # and likewise each RESOURCE/NAME
ASKED = f"{PREFIX}asked"  # annotation on an object that uses something else; a new value sends it to the webhook
HOSTNAME = f"{PREFIX}hostname"  # annotations on a Lease: `model.hostnames.Hold`
TENANT = f"{PREFIX}tenant"
USED_IN = f"{PREFIX}used-in"
UNUSED_SINCE = f"{PREFIX}unused-since"
VOLUME = f"{PREFIX}volume"  # annotation on a Lease, with used-in and held-by: `model.volumes.LastBinding`

HISTORY_OF = f"{PREFIX}history-of"  # label on a Lease: the namespace whose sharing it records; empty for the gaps
HISTORY = f"{PREFIX}history"  # annotation on it: `features.exchange.record.Record`
BUDGET = f"{PREFIX}budget"  # label on a ResourceQuota that counts for budgets
BUDGETS = f"{PREFIX}budgets"  # annotation on it: a list of `api.quota.Budget`
SHARE = f"{PREFIX}share"  # and how far its use may grow unchecked, as RESOURCE=AMOUNT with commas
CHECKED = f"{PREFIX}checked"  # and the resourceVersion on which the webhook last admitted growth
RESERVATION_PREFIX = f"reservation.{PREFIX}"  # annotations on the budgets' Lease
SEEN_PREFIX = f"seen.{PREFIX}"

CHANGED = f"{PREFIX}changed"  # annotation on a copy, until its workloads have rolled: when its content changed
CHANGED_KEYS = f"{PREFIX}changed-keys"  # annotation beside it, where that is known: when which keys changed
RESTARTED_FOR = f"{PREFIX}restarted-for"  # annotation on a Pod template: those times, of the copies that it uses
PULL_SECRETS = f"{PREFIX}pull-secrets"  # annotation on a ServiceAccount: the imagePullSecrets that Hedgerow added

REMOVED = f"{PREFIX}removed"  # annotation on a bundle's target: when each retained certificate left its sources

ARGOCD_FINALIZER = f"{PREFIX}argocd"  # on a namespace that Argo CD lists
ARGOCD_EXTRAS = f"{PREFIX}extras"  # annotation on an AppProject: the static entries of each managed list
ARGOCD_DELETED = f"{PREFIX}retired"  # annotation on an AppProject: `argocd.matching.DeletedNamespaces`
ARGOCD_RESTART = f"{PREFIX}application-namespaces"  # annotation on a Pod template: a hash of that setting

INSTALL = f"{PREFIX}install"  # annotation on an installed object: namespace/name of its ScopedInstall
HOOK_RUN = f"{PREFIX}hook-run"  # annotation on a chart's hook: the revision and event that it was created for
REVISION_TYPE = f"{PREFIX}revision"  # the type of a Secret that stores a rendered bundle
DEPLOYED_FOR = f"{PREFIX}deployed-for"  # annotation on what `deploy` makes for an install: its namespace/name
DEPLOYED_WITH = f"{PREFIX}deployed-with"  # and on its account: the others, as JSON
INSTALL_FINALIZER = f"{PREFIX}install"
INVENTORY = f"{PREFIX}inventory"  # annotation on a ScopedInstall: `model.inventory.Inventory`

AUTHOR = f"{PREFIX}author"  # annotation on a consent: who last wrote its spec, or renewed it
AUTHOR_GROUPS = f"{PREFIX}author-groups"  # and their groups, as a JSON list
RENEWED = f"{PREFIX}renewed"  # annotation on a consent: whoever sets it to a new value becomes the author
MAY_APPROVE = f"{PREFIX}may-approve"  # annotation on an Approval: whether they held the verb
VERB_ONLY = "only"  # its value if they held the verb, and could not use the install's account
MEANT_FOR = f"{PREFIX}meant-for"  # annotation on a consent: by name, the holders that it was written or renewed for

# As Helm spells them.
HELM_HOOK = "helm.sh/hook"
HELM_HOOK_WEIGHT = "helm.sh/hook-weight"
HELM_HOOK_DELETION = "helm.sh/hook-delete-policy"
HELM_RESOURCE_POLICY = "helm.sh/resource-policy"
HELM_RELEASE_NAME = "meta.helm.sh/release-name"
HELM_RELEASE_NAMESPACE = "meta.helm.sh/release-namespace"

# As the Hierarchical Namespace Controller spells them.
DEPTH_SUFFIX = ".tree.hnc.x-k8s.io/depth"
PROPAGATE_PREFIX = "propagate.hnc.x-k8s.io/"
# Keys that were probably meant to have that prefix.
LIKE_PROPAGATE = re.compile(
    r"(?i)^prop\w*\W+hnc|^prop[ao]g\w*[./].*k8s|(hnc|hedgerow).*/(none|all|select|tree-?select|propagate)$"
)
HNC_INHERITED_FROM = "hnc.x-k8s.io/inherited-from"

REFLECTOR_PREFIX = "reflector.v1.k8s.emberstack.com/"
REFLECTS = f"{REFLECTOR_PREFIX}reflects"

SKIPS_WEBHOOKS = {"control-plane": "true", "kubernetes.azure.com/managedby": "aks"}  # Namespace labels, on AKS

OPERATOR_VERSION = f"{PREFIX}version"  # annotations on the Lease: the leader's version, and a hash of its CRDs
OPERATOR_SCHEMA = f"{PREFIX}schema"

AUDIT_IGNORE = f"audit.{PREFIX}ignore"  # annotation by users: a line `RULE: REASON` for each finding to ignore

# Annotations that name the ServiceAccount whose token a Secret holds. OpenShift's pull secrets have either.
TOKEN_ACCOUNTS = ("kubernetes.io/service-account.name", "openshift.io/internal-registry-auth-token.service-account")
ADMIN_ACCESS = "resource.kubernetes.io/admin-access"  # with it, a namespace's claims reach devices that others use
NAMESPACE_NAME = "kubernetes.io/metadata.name"
