"""The operator's settings. The chart passes its values of the same names on as one JSON file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import fields, replace

from hedgerow.api.fields import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    Duration,
    LabelKey,
    Model,
    NamespaceName,
    ObjectName,
    ResourceName,
    SignerName,
    UserName,
    doc,
)
from hedgerow.api.paths import SinglePath
from hedgerow.api.references import Action
from hedgerow.api.selectors import NamespaceSet

# An admission policy can afford 28 authorizer checks. Each protected label that a write changes takes one.
MOST_PROTECTED_LABELS = 24

_NEVER_SHARED = r"(^|\.)(rbac\.authorization\.k8s\.io|hedgerow\.dev)$|^namespaces$"
SharedResource = Annotated[ResourceName, Meta(extra_json_schema={"not": {"pattern": _NEVER_SHARED}})]


InheritedResource = Annotated[
    ResourceName, Meta(extra_json_schema={"not": {"pattern": r"\.hedgerow\.dev$|^namespaces$|^clusterrole"}})
]
_NOT_OURS = (
    r"^hedgerow\.dev/|\.tree\.hnc\.x-k8s\.io/depth$|^kubernetes\.io/metadata\.name$|/last-applied-configuration$"
)
_Keys = tuple[Annotated[LabelKey, Meta(extra_json_schema={"not": {"pattern": _NOT_OURS}})], ...]


class Deputy(Model, frozen=True):
    user: Annotated[UserName, doc("Its user name, as in system:serviceaccount:NAMESPACE:NAME.")]
    labels: Annotated[
        tuple[LabelKey, ...], doc("Protected labels that it may set all the same.", MOST_PROTECTED_LABELS)
    ] = ()
    may: Annotated[
        tuple[ResourceName, ...],
        doc("Resources that it holds besides those of the role admin, such as treequotas or namespaces.", 64),
    ] = ()


class StandIn(Model, frozen=True):
    from_: Annotated[tuple[NamespaceName, ...], doc("Where it can be created and exported.", 256)] = field(name="from")
    preset: Annotated[Literal["azure-service-operator"] | None, doc("Fills in what is not given here.")] = None
    resource: Annotated[SharedResource | None, doc("A namespaced resource.")] = None
    fields: Annotated[tuple[SinglePath, ...], doc("What a stand-in takes from its source.", 64)] = ()
    name_field: Annotated[SinglePath | None, doc("Likewise, but the source's name if it is not set.")] = None
    id_fields: Annotated[tuple[SinglePath, ...], doc("Where a source reports its ID, for ownerIds.", 8)] = ()
    annotations: Annotated[
        dict[str, Annotated[str, Meta(max_length=4096)]], doc("Enforced on every stand-in, to make it read-only.", 32)
    ] = {}
    controller: Annotated[UserName | None, doc("May write a stand-in's status and other metadata.")] = None


class Sharing(Model, frozen=True):
    enabled: Annotated[bool, doc("Serve Export, Import and ClusterImport.")] = False
    resources: Annotated[
        tuple[SharedResource, ...], doc("Namespaced resources that may be shared; no RBAC or Hedgerow kind.", 32)
    ] = ("secrets", "configmaps")
    stand_ins: Annotated[
        tuple[StandIn, ...], doc("Owners, which are only ever copied as read-only stand-ins.", 16)
    ] = ()
    restart_workloads: Annotated[bool, doc("Serve restartWorkloads in Imports and ClusterImports.")] = False
    image_pull_secrets: Annotated[bool, doc("Serve their imagePullSecretFor.")] = False


class TtlCap(Model, frozen=True):
    below: Annotated[NamespaceSet, doc("It applies to the namespaces below these, and not to these themselves.")]
    ttl: Annotated[Duration, doc("Each must expire within this time of its creation or last renewal.", 40)]


class Tree(Model, frozen=True):
    enabled: Annotated[bool, doc("Serve SubNamespace and Handover.")] = False
    roots: Annotated[NamespaceSet, doc("Who may start a tree. Empty means all.")] = NamespaceSet()
    inherit: Annotated[
        tuple[InheritedResource, ...], doc("Namespaced resources that flow down as read-only copies.", 32)
    ] = (
        "networkpolicies.networking.k8s.io",
        "limitranges",
        "resourcequotas",
        "roles.rbac.authorization.k8s.io",
        "rolebindings.rbac.authorization.k8s.io",
    )
    inherit_labels: Annotated[
        _Keys, doc("Namespace labels that flow down, besides Pod Security's and protected ones.", 64)
    ] = ()
    inherit_annotations: Annotated[_Keys, doc("Namespace annotations that flow down.", 64)] = ()
    allowed_labels: Annotated[_Keys, doc("Labels that a SubNamespace may set.", 64)] = ()
    allowed_annotations: Annotated[_Keys, doc("Annotations that a SubNamespace may set.", 64)] = ()
    require_prefix: Annotated[bool, doc("A new name starts with its parent's and a hyphen.")] = True
    max_depth: Annotated[int, Meta(ge=1, le=32), doc("Levels below a root.")] = 5
    max_namespaces: Annotated[int, Meta(ge=0, le=100_000), doc("Namespaces below a root.")] = 1000
    quotas: Annotated[bool, doc("Serve TreeQuota and a SubNamespace's quota.")] = False
    max_ttl: Annotated[tuple[TtlCap, ...], doc("Where new namespaces must expire, and how soon.", 64)] = ()

    @property
    def who_may_start(self) -> NamespaceSet:
        """The default is empty because Helm merges maps: `all: true` would survive a list of names."""
        only_exceptions = NamespaceSet(except_=self.roots.except_)
        return replace(self.roots, all=True) if self.roots == only_exceptions else self.roots


class Network(Model, frozen=True):
    enabled: Annotated[
        bool, doc("Serve Exports with mode Connect, and keep a child from opening what its parent closed.")
    ] = False
    always_allow: Annotated[
        NamespaceSet | None,
        doc("Who gets through every team's isolation, also if enabled is off. Left out: the namespaces of no team."),
    ] = None
    cluster_domain: Annotated[ObjectName, doc("The cluster's DNS domain, which ExternalName Services end in.")] = (
        "cluster.local"
    )


class Hostnames(Model, frozen=True):
    enabled: Annotated[bool, doc("The first tree to use a host holds it, unless a ClusterExport assigns it.")] = False
    release_after: Annotated[Duration, doc("How long a tree holds a host that nothing uses any longer.", 40)] = "1h"


class ClusterTrustBundles(Model, frozen=True):
    sources: Annotated[bool, doc("Let GlobalBundles read ClusterTrustBundles.")] = False
    targets: Annotated[bool, doc("Let GlobalBundles write ClusterTrustBundles.")] = False
    signer_names: Annotated[tuple[SignerName, ...], doc("The signers that a target may name.", 64)] = ()


class Trust(Model, frozen=True):
    enabled: Annotated[bool, doc("Serve NamespacedBundle and GlobalBundle.")] = False
    namespace: Annotated[NamespaceName, doc("Where GlobalBundles read their sources.")] = "hedgerow-system"
    secret_targets: Annotated[bool, doc("Let trust bundles write Secrets.")] = False
    restart_workloads: Annotated[bool, doc("Serve restartWorkloads in NamespacedBundles.")] = False
    also_write_in: Annotated[
        tuple[NamespaceName, ...], doc("Excluded namespaces that trust bundles may write into.", 64)
    ] = ()
    cluster_trust_bundles: Annotated[ClusterTrustBundles, doc("Kubernetes' own kind, where it is served.")] = (
        ClusterTrustBundles()
    )


class ClusterSecret(Model, frozen=True):
    name: Annotated[ObjectName | None, doc("The Secret, in Argo CD's namespace.")] = None
    namespaces: Annotated[NamespaceSet, doc("What its namespaces key lists.")] = NamespaceSet()


class ArgoCD(Model, frozen=True):
    enabled: Annotated[bool, doc("Serve ArgoProject.")] = False
    namespace: Annotated[NamespaceName, doc("Argo CD's own namespace.")] = "argocd"
    application_namespaces: Annotated[
        NamespaceSet, doc("What application.namespaces lists. Empty: it is not managed.")
    ] = NamespaceSet()
    restart: Annotated[
        tuple[Annotated[str, Meta(max_length=266, pattern=f"^(deployments|statefulsets)/{DNS_SUBDOMAIN}$")], ...],
        doc("The workloads that read application.namespaces at start. Missing ones are skipped.", 16),
    ] = (
        "deployments/argocd-server",
        "deployments/argocd-notifications-controller",
        "deployments/argocd-application-controller",
        "statefulsets/argocd-application-controller",
    )
    restart_after_seconds: Annotated[
        int, Meta(ge=1, le=3600), doc("How long application.namespaces must stay the same first.")
    ] = 10
    cluster_secret: Annotated[ClusterSecret, doc("The cluster Secret of a namespaced install.")] = ClusterSecret()


class Install(Model, frozen=True):
    enabled: Annotated[bool, doc("Serve ScopedInstall, Approval and InstallPolicy.")] = False
    allowed_hosts: Annotated[
        tuple[Annotated[str, Meta(max_length=260, pattern=rf"^(\*\.)?{DNS_SUBDOMAIN}(:[0-9]+)?$")], ...],
        doc("HOST, HOST:PORT or *.DOMAIN. No other is contacted for a source, also after a redirect.", 256),
    ] = ()
    proxy: Annotated[
        str, Meta(pattern=r"^(https?://\S+)?$"), doc("An HTTP proxy for every source but those over SSH.", 2048)
    ] = ""
    no_proxy: Annotated[tuple[UserName, ...], doc("Hosts to reach without it, as in NO_PROXY.", 256)] = ()
    extra_cas: Annotated[str, doc("PEM. Trusted for every source, besides the public CAs.", 1 << 16)] = field(
        default="", name="extraCAs"
    )
    require_sandbox: Annotated[
        bool, doc("Refuse to fetch or render a source where the kernel cannot confine that with Landlock and seccomp.")
    ] = True


PRESETS = Path(__file__).parent.parent / "chart" / "presets"
PRESET_NAMES = tuple(sorted(path.stem for path in PRESETS.glob("*.yaml")))
AUTO = "auto"
if TYPE_CHECKING:
    _PresetName = str
else:
    _PresetName = Literal[(AUTO, *PRESET_NAMES)]


class PresetChoice(Model, frozen=True):
    name: Annotated[_PresetName, doc("The other operator, or auto for all others whose CRDs are installed.")]
    action: Annotated[Action, doc("What admission does with a violation.")] = "Deny"
    exempt_namespaces: Annotated[
        Annotated[tuple[NamespaceName, ...], Meta(max_length=64)] | None,
        doc("Objects there are not checked. Left out: those in the preset's file. With auto, it adds to those."),
    ] = None


class References(Model, frozen=True):
    enabled: Annotated[bool, doc("Serve ReferencePolicy, and Exports with mode Reference.")] = False
    presets: Annotated[
        Literal["auto"] | Annotated[tuple[PresetChoice, ...], Meta(max_length=128)],
        doc("Policies that come with Hedgerow. auto is short for [{name: auto}]."),
    ] = ()
    selectable: Annotated[
        tuple[ResourceName, ...],
        doc("Resources, besides the shared ones, whose labels are read for Exports with a selector.", 32),
    ] = ()
    reference_grants: Annotated[
        bool, doc("Take Gateway API's ReferenceGrants as consent too, and check whoever writes one.")
    ] = False

    @property
    def choices(self) -> dict[str, PresetChoice]:
        """By preset. One that only `auto` chooses has that name."""
        given = (PresetChoice(name=AUTO),) if isinstance(self.presets, str) else self.presets
        named = {choice.name: choice for choice in given}
        automatic = named.pop(AUTO, None)
        return (dict.fromkeys(PRESET_NAMES, automatic) if automatic else {}) | named


class Authors(Model, frozen=True):
    on_lost_access: Annotated[
        Literal["Freeze", "Report", "Suspend"],
        doc(
            "When a consent's author no longer holds what it needs: keep what is in place and let nothing new flow, "
            "only report it, or treat the consent as withdrawn."
        ),
    ] = "Freeze"


_Count = Annotated[int, Meta(ge=0, le=10_000_000)]
_Bytes = Annotated[str, Meta(max_length=16, pattern="^[0-9]{1,12}(Ki|Mi|Gi|k|M|G)?$")]
_OBJECTS = doc("Hedgerow's objects in the tenant's namespaces.")
_COPIES = doc("Copies that the tenant's Imports, tree and NamespacedBundles ask for.")
_SOURCE_BYTES = doc(
    "Memory for the sources that the tenant shares, passes down or puts into trust bundles, such as 64Mi."
)
_HostCount = Annotated[int, Meta(ge=0, le=1000)]
_HOSTNAMES = doc("Hosts that the tenant may take by first use.")
_UNITS = {"": 1, "k": 10**3, "M": 10**6, "G": 10**9, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30}

LimitName = Literal["objects", "copies", "sourceBytes"]


class TenantLimits(Model, frozen=True):
    objects: Annotated[_Count, _OBJECTS] = 2000
    copies: Annotated[_Count, _COPIES] = 20_000
    source_bytes: Annotated[_Bytes, _SOURCE_BYTES] = "64Mi"
    hostnames: Annotated[_HostCount, _HOSTNAMES] = 250


class LimitsOverride(Model, frozen=True):
    namespace: Annotated[NamespaceName, doc("The root of the tenant.")]
    objects: Annotated[_Count | None, _OBJECTS] = None
    copies: Annotated[_Count | None, _COPIES] = None
    source_bytes: Annotated[_Bytes | None, _SOURCE_BYTES] = None
    hostnames: Annotated[_HostCount | None, _HOSTNAMES] = None


class Limits(Model, frozen=True):
    per_tenant: Annotated[TenantLimits, doc("For each root namespace with all below it.")] = TenantLimits()
    overrides: Annotated[
        tuple[LimitsOverride, ...], doc("Other limits for some tenants. What one leaves out is as in perTenant.", 1000)
    ] = ()

    def of(self, tenant: str, name: LimitName | Literal["hostnames"]) -> tuple[int, str]:
        """The limit, and the setting that it comes from."""
        attribute = "source_bytes" if name == "sourceBytes" else name
        value, setting = getattr(self.per_tenant, attribute), f"limits.perTenant.{name}"
        for override in self.overrides:
            if override.namespace == tenant and getattr(override, attribute) is not None:
                value, setting = getattr(override, attribute), f"{name} in limits.overrides"
        digits = str(value).rstrip("KMGki")
        return int(digits) * _UNITS[str(value).removeprefix(digits)], setting


class ChartSettings(Model, frozen=True):
    excluded_namespaces: Annotated[
        tuple[NamespaceName, ...],
        doc("Namespaces that take no part, with all below them, besides Hedgerow's own.", 1000),
    ] = ("kube-system", "kube-public", "kube-node-lease")
    protected_labels: Annotated[
        tuple[LabelKey, ...], doc("Namespace label keys that need the label verb.", MOST_PROTECTED_LABELS)
    ] = ()
    deputies: Annotated[
        tuple[Deputy, ...],
        doc("GitOps controllers that write for tenants, besides the ServiceAccounts that hold * on *.", 32),
    ] = ()
    trusted_accounts: Annotated[
        tuple[UserName, ...], doc("ServiceAccounts that hold * on * and that only admins feed, so are no deputies.", 64)
    ] = ()
    restorers: Annotated[tuple[UserName, ...], doc("Users that may write Hedgerow's labels and copies.", 32)] = ()
    observe_only: Annotated[bool, doc("Plan and report, write only status; admission policies warn.")] = False
    adopt_from: Annotated[
        tuple[Literal["hnc", "reflector", "trust-manager"], ...],
        doc("Take these tools' copies of the same source over in place.", 3),
    ] = ()
    restarts_per_minute: Annotated[
        int, Meta(ge=1, le=60_000), doc("How many workloads the changes of one source may restart in a minute.")
    ] = 60
    authors: Annotated[Authors, doc("Consents whose authors lose their access.")] = Authors()
    limits: Annotated[Limits, doc("How much of the operator one tenant may take.")] = Limits()
    sharing: Annotated[Sharing, doc("Copies between namespaces that both agreed.")] = Sharing()
    tree: Annotated[Tree, doc("Namespaces that teams create below their own.")] = Tree()
    network: Annotated[Network, doc("Traffic between namespaces that both agreed.")] = Network()
    hostnames: Annotated[Hostnames, doc("Host names that belong to one tree each.")] = Hostnames()
    cluster_resources: Annotated[
        tuple[Annotated[str, Meta(max_length=253, pattern=rf"^{DNS_LABEL}\.{DNS_SUBDOMAIN}$")], ...],
        doc("Cluster-scoped resources, as PLURAL.GROUP, whose objects a namespace uses only by a ClusterExport.", 32),
    ] = ()
    trust: Annotated[Trust, doc("Trust bundles.")] = Trust()
    argocd: Annotated[ArgoCD, doc("Argo CD projects that follow labels and subtrees.")] = ArgoCD()
    references: Annotated[References, doc("Namespace isolation for other operators.")] = References()
    install: Annotated[Install, doc("Charts and other manifests, installed with a tenant's permissions.")] = Install()


class Settings(ChartSettings, frozen=True):
    """With what the operator's environment adds."""

    served_namespaces: frozenset[str] = frozenset()  # empty: all
    confined: bool = False  # namespace-scoped: it runs on a Role in the one served namespace
    isolation_waived: bool = False
    home: str = ""  # the operator's namespace; empty where what it records there cannot be read

    def serves(self, namespace: str) -> bool:
        return not self.served_namespaces or namespace in self.served_namespaces

    @property
    def selectable_resources(self) -> tuple[str, ...]:
        return (*(self.sharing.resources if self.sharing.enabled else ()), *self.references.selectable)

    @property
    def restarts_workloads(self) -> bool:
        """Never in a confined operator, whose patches no admission policy confines."""
        return not self.confined and any(each.enabled and each.restart_workloads for each in (self.sharing, self.trust))


# The sections that `enabled` turns on.
SWITCHES = tuple(section.encode_name for section in fields(ChartSettings) if hasattr(section.default, "enabled"))
