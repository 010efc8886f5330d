"""NamespacedBundle and GlobalBundle. A GlobalBundle takes the spec of trust-manager's Bundle unchanged."""

from typing import Annotated, Literal

from msgspec import Meta, field

from hedgerow.api.fields import (
    DNS_SUBDOMAIN,
    DURATION,
    LABEL_WORD,
    DataKey,
    LabelKey,
    LabelValue,
    Model,
    ObjectName,
    Rule,
    SignerName,
    doc,
    one_of,
)
from hedgerow.api.kind import MOST_LISTED, Column, Kind, SourcesStatus
from hedgerow.api.labels import GROUP
from hedgerow.api.selectors import Selector
from hedgerow.api.workloads import OfWorkloads, RestartWorkloads
from hedgerow.certstore import Profile
from hedgerow.kube.objects import Ref

TRUST_MANAGER = "trust.cert-manager.io"
GLOBAL_ORIGIN = "GlobalBundle"  # where a copy's origin has its namespace; no namespace has capitals
MOST_OBJECTS_PER_SOURCE = 256
CLUSTER_TRUST_BUNDLES = "clustertrustbundles.certificates.k8s.io"
LONGEST_ANNOTATIONS = 256 << 10  # bytes; what the API server allows on one object

NoticeState = Literal[
    "Expiring", "Expired", "DroppedExpired", "DroppedNonCA", "Retained", "NotInKeyStores", "NotInClusterTrustBundle"
]
_Short = Annotated[str, Meta(max_length=64)]
# Unlike a label's, its prefix may have capitals.
_AnnotationKey = Annotated[str, Meta(max_length=317, pattern=f"^((?i:{DNS_SUBDOMAIN})/)?{LABEL_WORD}$")]
_Optional = Annotated[bool, doc("If it is missing, go on without it.")]


class ObjectSource(Model, frozen=True):
    rules = (
        one_of("name", "selector"),
        Rule(
            "has(self.key) != (has(self.includeAllKeys) && self.includeAllKeys)",
            "give either key or includeAllKeys: true",
        ),
    )

    name: Annotated[ObjectName | None, doc("The object's name.")] = None
    selector: Annotated[Selector | None, doc(f"All objects with these labels, at most {MOST_OBJECTS_PER_SOURCE}.")] = (
        None
    )
    key: Annotated[DataKey | None, doc("The key that holds certificates.")] = None
    include_all_keys: Annotated[bool, doc("Every key holds certificates.")] = False
    optional: _Optional = False


class BundleRef(Model, frozen=True):
    name: Annotated[ObjectName, doc("A GlobalBundle that selects this namespace, or has no target.")]
    group: Annotated[
        Literal["hedgerow.dev", "trust.cert-manager.io"],
        doc(f"{TRUST_MANAGER}: the ConfigMap that a trust-manager Bundle wrote into this namespace."),
    ] = "hedgerow.dev"
    optional: _Optional = False


class ClusterTrustBundleSource(Model, frozen=True):
    rules = (
        one_of("name", "signerName"),
        Rule("!has(self.selector) || has(self.signerName)", "a selector chooses among one signer's: give signerName"),
    )

    name: Annotated[
        Annotated[str, Meta(max_length=825, pattern="^[a-z0-9][-.:a-z0-9]*$")] | None, doc("The object's whole name.")
    ] = None
    signer_name: Annotated[
        SignerName | None, doc(f"All of this signer's that Hedgerow did not write, at most {MOST_OBJECTS_PER_SOURCE}.")
    ] = None
    selector: Annotated[Selector | None, doc("Only those of the signer's with these labels.")] = None
    optional: _Optional = False


class BundleSource(Model, frozen=True):
    config_map: Annotated[ObjectSource | None, doc("Certificates in ConfigMaps.")] = None
    secret: Annotated[ObjectSource | None, doc("Certificates in Secrets.")] = None
    in_line: Annotated[Annotated[str, Meta(min_length=1, max_length=1 << 20)] | None, doc("Certificates as text.")] = (
        None
    )
    use_default_cas: Annotated[bool | None, doc("The public roots that Hedgerow ships with.")] = field(
        default=None, name="useDefaultCAs"
    )
    optional: _Optional = False

    @property
    def objects(self) -> tuple[str, ObjectSource] | None:
        """The resource that it reads, and which of them."""
        if self.config_map:
            return "configmaps", self.config_map
        return ("secrets", self.secret) if self.secret else None

    @property
    def trust_manager_bundle(self) -> str | None:
        reference = getattr(self, "bundle_ref", None)
        return reference.name if reference and reference.group == TRUST_MANAGER else None


class GlobalSource(BundleSource, frozen=True):
    rules = (one_of("configMap", "secret", "inLine", "useDefaultCAs", "clusterTrustBundle"),)

    cluster_trust_bundle: Annotated[
        ClusterTrustBundleSource | None,
        doc("Certificates in ClusterTrustBundles. Needs the chart's trust.clusterTrustBundles.sources."),
    ] = None


class NamespacedSource(BundleSource, frozen=True):
    rules = (one_of("bundleRef", "configMap", "secret", "inLine", "useDefaultCAs"),)

    bundle_ref: Annotated[BundleRef | None, doc("The certificates of a cluster-wide bundle.")] = None


class TargetMetadata(Model, frozen=True):
    labels: Annotated[dict[LabelKey, LabelValue], doc("Labels for the target.", 64)] = {}
    annotations: Annotated[
        dict[_AnnotationKey, Annotated[str, Meta(max_length=LONGEST_ANNOTATIONS)]],
        doc("Annotations for the target.", 64),
    ] = {}


class TargetObject(Model, frozen=True):
    key: Annotated[DataKey, doc("The key for the PEM bundle.")]
    name: Annotated[ObjectName | None, doc("Left out: the bundle's name.")] = None
    metadata: Annotated[TargetMetadata, doc("Added to the target.")] = TargetMetadata()


class ClusterTrustBundleTarget(Model, frozen=True):
    name: Annotated[ObjectName | None, doc("Left out: the bundle's name. A signer's prefix is put before it.")] = None
    signer_name: Annotated[
        SignerName | None, doc("One of the chart's trust.clusterTrustBundles.signerNames. Left out: no signer.")
    ] = None
    metadata: Annotated[TargetMetadata, doc("Added to the target.")] = TargetMetadata()

    def ref(self, bundle: str) -> Ref:
        prefix = signer_prefix(self.signer_name) if self.signer_name else ""
        return Ref(CLUSTER_TRUST_BUNDLES, "", prefix + (self.name or bundle))


def signer_prefix(signer: str) -> str:
    """The API server sees to it that the names of a signer's ClusterTrustBundles, and no others, begin with this."""
    return f"{signer.replace('/', ':')}:"


class Jks(Model, frozen=True):
    key: Annotated[DataKey, doc("The key for the JKS store.")]
    password: Annotated[str, Meta(min_length=1), doc("Its password, which is no secret.", 128)] = "changeit"


class Pkcs12(Model, frozen=True):
    key: Annotated[DataKey, doc("The key for the PKCS#12 store.")]
    password: Annotated[str, doc("Its password, which is no secret. Empty: no encryption and no MAC.", 128)] = ""
    profile: Annotated[Profile | None, doc("The algorithms used with a password. Left out: LegacyDES.")] = None


class Formats(Model, frozen=True):
    rules = (Rule("has(self.jks) || has(self.pkcs12)", "give jks, pkcs12 or both"),)

    jks: Annotated[Jks | None, doc("A Java key store.")] = None
    pkcs12: Annotated[Pkcs12 | None, doc("A PKCS#12 store that Java trusts.")] = None


class Target(Model, frozen=True):
    rules = (
        Rule("has(self.configMap) || has(self.secret)", "give configMap, secret or both", ("configMap", "secret")),
    )

    config_map: Annotated[TargetObject | None, doc("Write a ConfigMap.")] = None
    secret: Annotated[TargetObject | None, doc("Write a Secret. Needs the chart's trust.secretTargets.")] = None
    additional_formats: Annotated[Formats | None, doc("Binary stores beside the PEM bundle.")] = None

    @property
    def objects(self) -> dict[str, TargetObject]:
        """The target objects, by resource."""
        both = {"configmaps": self.config_map, "secrets": self.secret}
        return {resource: each for resource, each in both.items() if each}


class GlobalTarget(Target, frozen=True):
    rules = (
        Rule(
            "has(self.configMap) || has(self.secret) || has(self.clusterTrustBundle)",
            "give at least one of configMap, secret and clusterTrustBundle",
            ("configMap", "secret", "clusterTrustBundle"),
        ),
    )

    cluster_trust_bundle: Annotated[
        ClusterTrustBundleTarget | None,
        doc("Write one ClusterTrustBundle. Needs the chart's trust.clusterTrustBundles.targets."),
    ] = None
    namespace_selector: Annotated[Selector | None, doc("Where it is written, by any label. Left out: everywhere.")] = (
        None
    )


class BundleOptions(Model, frozen=True):
    filter_expired: Annotated[bool, doc("Drop each certificate when it expires.")] = False
    filter_non_ca: Annotated[bool, doc("Drop certificates that are not marked as a CA.")] = field(
        default=False, name="filterNonCA"
    )
    retain_removed_for: Annotated[
        str,
        Meta(pattern=f"^{DURATION}$"),
        doc("How long a certificate stays after it left the sources, such as 24h.", 40),
    ] = "0s"


class GlobalBundleSpec(BundleOptions, frozen=True, kw_only=True):
    sources: Annotated[tuple[GlobalSource, ...], Meta(min_length=1), doc("Read in the chart's trust.namespace.", 100)]
    target: Annotated[GlobalTarget | None, doc("Left out: nothing is written, and anyone may include it.")] = None


class NamespacedBundleSpec(BundleOptions, frozen=True, kw_only=True):
    sources: Annotated[tuple[NamespacedSource, ...], Meta(min_length=1), doc("Read in this namespace.", 100)]
    target: Annotated[Target, doc("Written in this namespace.")]
    restart_workloads: RestartWorkloads = False


class Notice(Model, frozen=True):
    subject: Annotated[str, doc("The certificate's subject.", 256)]
    sha256: Annotated[str, doc("The hash of its DER.", 64)]
    state: Annotated[NoticeState, doc("Why it is listed.")]
    time: Annotated[str, doc("When it expires; if Retained, when it is dropped.", 64)]
    cause: Annotated[str, doc("Why a key store or the ClusterTrustBundle lacks it.", 256)] = ""


class BundleStatus(SourcesStatus, frozen=True):
    certificate_count: Annotated[int | None, doc("Certificates in the bundle.")] = None
    earliest_expiry: Annotated[_Short | None, doc("When the first of them expires.")] = None
    notices: Annotated[
        tuple[Notice, ...], doc("Certificates that expire soon, are left out or are retained.", MOST_LISTED)
    ] = ()
    notice_count: Annotated[int, doc("How many notices there are, listed or not.")] = 0
    default_ca_version: Annotated[_Short | None, doc("The release of the public roots, if used.")] = field(
        default=None, name="defaultCAVersion"
    )
    workloads: OfWorkloads = None


_COLUMNS = (
    Column("Certificates", ".status.certificateCount", "integer"),
    Column("Earliest-Expiry", ".status.earliestExpiry"),
)
_Status = Annotated[BundleStatus, doc("What the bundle holds, and what became of its targets.")]


class NamespacedBundle(Kind, kw_only=True):
    """A team's trust bundle. It reads and writes only in its own namespace, and can include cluster-wide ones."""

    resource = f"namespacedbundles.{GROUP}"
    columns = _COLUMNS

    spec: Annotated[NamespacedBundleSpec, doc("Which certificates go where.")]
    status: _Status = BundleStatus()


class GlobalBundle(Kind, kw_only=True):
    """A cluster-wide trust bundle, written into many namespaces or included by NamespacedBundles."""

    resource = f"globalbundles.{GROUP}"
    namespaced = False
    columns = (*_COLUMNS, Column("Targets", ".status.counts.placed", "integer"))

    spec: Annotated[GlobalBundleSpec, doc("Which certificates go where.")]
    status: _Status = BundleStatus()
