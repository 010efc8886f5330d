"""ScopedInstall, Approval and InstallPolicy."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from hedgerow.api.fields import DNS_SUBDOMAIN, DataKey, Duration, Model, ObjectName, ResourceName, Rule, doc, one_of
from hedgerow.api.kind import Column, Kind, Status
from hedgerow.api.labels import GROUP
from hedgerow.api.paths import FieldPath
from hedgerow.api.selectors import NamespaceSet
from hedgerow.kube.objects import Ref

MOST_OBJECTS = 1000
MOST_PLAN_LINES = 200
HISTORY_LIMIT, MOST_REVISIONS = 5, 20

Format = Literal["Auto", "Plain", "Kustomize", "Helm", "RegistryV1"]
Mode = Literal["Automatic", "OnEscalation", "Manual"]
_HOST_AND_PATH = r"[^/@\s\\?#]+(/[^\s\\]*)?"
_Url = Annotated[str, Meta(max_length=2048, pattern=f"^https?://{_HOST_AND_PATH}$")]
_Directory = Annotated[str, Meta(pattern=r"^([^/\s].*)?$"), doc("The folder in it to install. Left out: its top.", 512)]
_Words = tuple[Annotated[str, Meta(max_length=512)], ...]
_Text = Annotated[str, Meta(max_length=1024)]


class Named(Model, frozen=True):
    name: Annotated[ObjectName, doc("In this namespace.")]


class ConfigMapSource(Named, frozen=True):
    path: Annotated[str, doc("The folder that its keys become files in.", 512)] = ""


class GitSource(Model, frozen=True):
    repository: Annotated[
        str,
        Meta(pattern=rf"^https?://{_HOST_AND_PATH}$|^ssh://[\w.-]+@{_HOST_AND_PATH}$"),
        doc("An http or https URL without credentials, or ssh://USER@HOST/PATH.", 2048),
    ]
    ref: Annotated[str, doc("A branch, a tag or a full commit. Left out: the default branch.", 256)] = ""
    directory: _Directory = ""


class HttpSource(Model, frozen=True):
    url: Annotated[_Url, doc("A tar, tar.gz or zip archive, or one manifest file.")]
    sha256: Annotated[str, Meta(pattern="^([0-9a-f]{64})?$"), doc("Its checksum. Left out: it is polled.", 64)] = ""
    directory: _Directory = ""


class ImageSource(Model, frozen=True):
    ref: Annotated[
        str,
        Meta(pattern=r"^[a-z0-9.-]+(:[0-9]+)?(/[a-z0-9][a-z0-9._-]*)+(:\w[\w.-]*)?(@sha256:[0-9a-f]{64})?$"),
        doc("An OCI image or artifact: HOST/REPOSITORY, then :TAG or @DIGEST.", 512),
    ]
    directory: _Directory = ""


class HelmSource(Model, frozen=True):
    repository: Annotated[
        str, Meta(pattern=f"^(https?|oci)://{_HOST_AND_PATH}$"), doc("An http, https or oci URL.", 2048)
    ]
    chart: Annotated[str, Meta(pattern=r"^[A-Za-z0-9][\w.-]*$"), doc("Its name there.", 250)]
    version: Annotated[str, doc("A version or a range, as in Helm. Left out: the newest release.", 128)] = ""


class Source(Model, frozen=True):
    rules = (one_of("configMaps", "git", "http", "image", "helm"),)

    config_maps: Annotated[
        tuple[ConfigMapSource, ...], Meta(min_length=1), doc("Each key is a file; a lone *.tgz is unpacked.", 32)
    ] = ()
    git: Annotated[GitSource | None, doc("A git repository.")] = None
    http: Annotated[HttpSource | None, doc("A download.")] = None
    image: Annotated[ImageSource | None, doc("An OCI registry.")] = None
    helm: Annotated[HelmSource | None, doc("A chart repository.")] = None
    secret_ref: Annotated[
        Named | None,
        doc("A Secret with username and password, token, .dockerconfigjson, or identity and known_hosts; and ca.crt."),
    ] = None

    @property
    def address(self) -> str:
        """Empty for ConfigMaps."""
        if self.helm:
            place = self.helm.repository.partition("?")[0].partition("#")[0]
            return f"{place.rstrip('/')}/{self.helm.chart}"
        return self.git.repository if self.git else self.http.url if self.http else self.image.ref if self.image else ""

    @property
    def directory(self) -> str:
        return remote.directory if (remote := self.git or self.http or self.image) else ""


class ValuesKey(Named, frozen=True):
    key: Annotated[DataKey, doc("The key that holds the values, as YAML.")] = "values.yaml"


class ValuesSource(Model, frozen=True):
    rules = (one_of("secret", "configMap"),)

    secret: Annotated[ValuesKey | None, doc("A Secret, whose values status and logs never show.")] = None
    config_map: Annotated[ValuesKey | None, doc("A ConfigMap.")] = None
    optional: Annotated[bool, doc("Go on without it if the object or the key is missing.")] = False

    def place(self, namespace: str) -> tuple[Ref, str]:
        """The object, and the key in it."""
        named = self.secret or self.config_map
        assert named
        return Ref("secrets" if self.secret else "configmaps", namespace, named.name), named.key


class IgnoredDrift(Model, frozen=True, kw_only=True):
    resource: Annotated[ResourceName, doc("Such as deployments.apps.")]
    name: Annotated[str, doc("Left out: every object of that resource.", 253)] = ""
    paths: Annotated[tuple[FieldPath, ...], Meta(min_length=1), doc("Such as spec.replicas; [*] is each item.", 32)]


class ScopedInstallSpec(Model, frozen=True):
    service_account_name: Annotated[ObjectName, doc("Everything is read, applied and pruned as this account.")]
    source: Annotated[Source, doc("Where the chart or the other manifests are.")]
    format: Annotated[
        Format, doc("Auto detects it from Chart.yaml, kustomization.yaml and metadata/annotations.yaml.")
    ] = "Auto"
    values: Annotated[dict[str, Any], doc("Helm values, or watchNamespace for RegistryV1.")] = {}
    approval: Annotated[Mode, doc("Which plans wait for an Approval, besides those that destroy data.")] = (
        "OnEscalation"
    )
    deletion_policy: Annotated[Literal["Delete", "Keep"], doc("What deleting this does to the objects.")] = "Delete"
    interval: Annotated[Duration, doc("How often the source is polled and drift repaired; 2s at least.", 40)] = "1m"
    values_from: Annotated[tuple[ValuesSource, ...], doc("Helm values, merged in order and before values.", 16)] = ()
    release_name: Annotated[
        str, Meta(pattern=f"^({DNS_SUBDOMAIN})?$"), doc("Helm's .Release.Name. Left out: this install's name.", 53)
    ] = ""
    upgrade_crds: Annotated[bool, doc("Also update the CRDs of a chart's crds/, which Helm only creates.")] = field(
        default=False, name="upgradeCRDs"
    )
    adopt: Annotated[bool, doc("Take over this Helm release, or unowned objects of the same names, in place.")] = False
    recreate: Annotated[
        tuple[ResourceName, ...], doc("Resources to delete and create again when an immutable field changes.", 64)
    ] = ()
    retain: Annotated[tuple[ResourceName, ...], doc("Resources that are never pruned or deleted.", 64)] = ()
    on_failure: Annotated[Literal["Wait", "Rollback"], doc("What to do about a revision that fails.")] = "Wait"
    timeout: Annotated[Duration, doc("How long a revision may take to become healthy, with its hooks.", 40)] = "10m"
    suspend: Annotated[bool, doc("Fetch, apply and repair nothing.")] = False
    history_limit: Annotated[int, Meta(ge=2, le=MOST_REVISIONS), doc("How many revisions are remembered.")] = (
        HISTORY_LIMIT
    )
    rollback_to: Annotated[
        int, Meta(ge=0, le=(1 << 31) - 1), doc("Install this number of status.history, and ignore the source.")
    ] = 0
    ignore_drift: Annotated[
        tuple[IgnoredDrift, ...], doc("Fields that are set when their object is created, and then left to others.", 64)
    ] = ()

    @property
    def named_resources(self) -> tuple[str, ...]:
        return (*self.retain, *self.recreate, *(each.resource for each in self.ignore_drift))


class Grant(Model, frozen=True):
    """An RBAC rule, and where it holds."""

    verbs: Annotated[_Words, doc("As in a Role.", 64)]
    namespace: Annotated[str, doc("Empty: cluster-wide.", 63)] = ""
    group: Annotated[str, doc("The API group.", 512)] = ""
    resource: Annotated[str, doc("The resource, perhaps with a subresource.", 512)] = ""
    names: Annotated[_Words, doc("Empty: all.", MOST_OBJECTS)] = ()
    url: Annotated[str, doc("A non-resource URL.", 512)] = ""


class Plan(Model, frozen=True, kw_only=True):
    digest: Annotated[str, doc("What an Approval names.", 71)]
    summary: Annotated[str, doc("The full counts; the lists below are capped.", 256)]
    destroys: Annotated[
        tuple[_Text, ...], doc("Deletions that take data with them, and so wait for an Approval.", MOST_PLAN_LINES)
    ] = ()
    added: Annotated[tuple[_Text, ...], doc("Objects to create.", MOST_PLAN_LINES)] = ()
    changed: Annotated[tuple[_Text, ...], doc("Objects to update.", MOST_PLAN_LINES)] = ()
    removed: Annotated[tuple[_Text, ...], doc("Objects to prune.", MOST_PLAN_LINES)] = ()
    recreated: Annotated[tuple[_Text, ...], doc("Changed objects to delete and create again.", MOST_PLAN_LINES)] = ()
    retained: Annotated[tuple[_Text, ...], doc("Objects that leave the manifests, and stay.", MOST_PLAN_LINES)] = ()
    hooks: Annotated[tuple[_Text, ...], doc("The chart's hooks, with their events.", MOST_PLAN_LINES)] = ()
    diff: Annotated[tuple[_Text, ...], doc("The fields that change.", MOST_PLAN_LINES)] = ()
    needed: Annotated[tuple[Grant, ...], doc("The least that the account needs.", MOST_PLAN_LINES)] = ()
    optional: Annotated[
        tuple[Grant, ...], doc("What it also needs for rollbacks and Pods' reasons.", MOST_PLAN_LINES)
    ] = ()
    missing: Annotated[tuple[Grant, ...], doc("What it lacks of that.", MOST_PLAN_LINES)] = ()
    granted: Annotated[tuple[Grant, ...], doc("What the manifests' bindings and workloads get.", MOST_PLAN_LINES)] = ()
    recipients: Annotated[
        tuple[_Text, ...], doc("Who gets which role, Export, token or other access from the install.", MOST_PLAN_LINES)
    ] = ()
    needs_approve_verb: Annotated[bool, doc("An InstallPolicy demands the approval.")] = False


class Revision(Model, frozen=True, kw_only=True):
    number: Annotated[int, doc("Counts from 1, like Helm's .Release.Revision.")]
    revision: Annotated[str, doc("The commit, version or digest of the source.", 128)] = ""
    state: Annotated[str, doc("Progressing, Deployed, Failed or Superseded.", 16)] = ""
    started_at: Annotated[str, doc("When its plan was accepted.", 32)] = ""
    description: Annotated[_Text, doc("What was done, and why it failed.")] = ""
    secret: Annotated[str, doc("The Secret that stores it. Without one, it cannot be rolled back to.", 253)] = ""


class ScopedInstallStatus(Status, frozen=True):
    revision: Annotated[str, doc("The commit or digest that was planned.", 128)] = ""
    applied_digest: Annotated[str, doc("The plan that was last applied.", 71)] = ""
    plan: Annotated[Plan | None, doc("What the present revision does and needs.")] = None
    history: Annotated[tuple[Revision, ...], doc("The accepted revisions, oldest first.", MOST_REVISIONS)] = ()


class ScopedInstall(Kind, kw_only=True):
    """Installs a chart or other manifests with the permissions of a ServiceAccount that its author may use."""

    resource = f"scopedinstalls.{GROUP}"
    columns = (
        Column("Account", ".spec.serviceAccountName"),
        Column("Revision", ".status.revision", wide=True),
        Column("Digest", ".status.plan.digest", wide=True),
    )

    spec: Annotated[ScopedInstallSpec, doc("What to install, and as whom.")]
    status: Annotated[ScopedInstallStatus, doc("The plan, and how far it has got.")] = ScopedInstallStatus()


class ApprovalSpec(Model, frozen=True):
    rules = (Rule("self == oldSelf", "an Approval cannot be edited: delete it and create another"),)

    install: Annotated[ObjectName, doc("A ScopedInstall in this namespace.")]
    plan_digest: Annotated[str, Meta(pattern="^sha256:[0-9a-f]{64}$"), doc("Its status.plan.digest.", 71)]
    decision: Annotated[Literal["Approve", "Deny"], doc("A denial wins over any approval.")]


class Approval(Kind, kw_only=True):
    """A decision on one plan of a ScopedInstall."""

    resource = f"approvals.{GROUP}"
    columns = (Column("Install", ".spec.install"), Column("Decision", ".spec.decision"))

    spec: Annotated[ApprovalSpec, doc("The decision.")]
    status: Annotated[Status, doc("Whether it is about the present plan, or spent.")] = Status()


class InstallPolicySpec(Model, frozen=True):
    namespaces: Annotated[NamespaceSet, doc("It restricts the installs of these namespaces and of all below them.")]
    allowed_resources: Annotated[
        Annotated[tuple[ResourceName, ...], Meta(max_length=256)] | None,
        doc("Such as deployments.apps. Left out: any."),
    ] = None
    allowed_sources: Annotated[
        Annotated[_Words, Meta(max_length=64)] | None,
        doc("configMaps, or the beginning of a URL or an image, up to a slash. Left out: any."),
    ] = None
    approval: Annotated[Mode, doc("Which plans wait for someone who holds the verb approve.")] = "Automatic"
    retain: Annotated[tuple[ResourceName, ...], doc("Resources that these installs never prune or delete.", 64)] = ()
    separate_approver: Annotated[bool, doc("A plan that waits takes the Approvals of two people.")] = False


class InstallPolicy(Kind, kw_only=True):
    """Restrictions on the ScopedInstalls of some namespaces. Every policy that matches applies."""

    resource = f"installpolicies.{GROUP}"
    is_consent = False
    namespaced = False
    columns = (Column("Approval", ".spec.approval"),)

    spec: Annotated[InstallPolicySpec, doc("The restrictions.")]
    status: Annotated[Status, doc("Ready while it is in force.")] = Status()

    @property
    def namespace_sets(self) -> dict[str, NamespaceSet]:
        return {"spec.namespaces": self.spec.namespaces}
