"""ScopedInstall, Approval and InstallPolicy."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from hedgerow.api.fields import DURATION, Model, ObjectName, ResourceName, Rule, doc, one_of
from hedgerow.api.kind import Column, Kind, Status
from hedgerow.api.labels import GROUP
from hedgerow.api.selectors import NamespaceSet

MOST_OBJECTS = 1000
MOST_PLAN_LINES = 200

Format = Literal["Auto", "Plain", "Kustomize", "Helm", "RegistryV1"]
Mode = Literal["Automatic", "OnEscalation", "Manual"]
_Url = Annotated[str, Meta(max_length=2048, pattern=r"^https?://[^/@\s\\?#]+(/[^\s\\]*)?$")]
_Directory = Annotated[str, Meta(pattern=r"^([^/\s].*)?$"), doc("The folder in it to install. Left out: its top.", 512)]
_Words = tuple[Annotated[str, Meta(max_length=512)], ...]
_Text = Annotated[str, Meta(max_length=1024)]


class Named(Model, frozen=True):
    name: Annotated[ObjectName, doc("In this namespace.")]


class ConfigMapSource(Named, frozen=True):
    path: Annotated[str, doc("The folder that its keys become files in.", 512)] = ""


class GitSource(Model, frozen=True):
    repository: Annotated[_Url, doc("An http or https URL, without credentials.")]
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


class Source(Model, frozen=True):
    rules = (one_of("configMaps", "git", "http", "image"),)

    config_maps: Annotated[tuple[ConfigMapSource, ...], Meta(min_length=1), doc("Each key is a file.", 32)] = ()
    git: Annotated[GitSource | None, doc("A git repository.")] = None
    http: Annotated[HttpSource | None, doc("A download.")] = None
    image: Annotated[ImageSource | None, doc("An OCI registry.")] = None
    secret_ref: Annotated[
        Named | None, doc("A Secret with username and password, token, or .dockerconfigjson; and ca.crt.")
    ] = None

    @property
    def address(self) -> str:
        """Empty for ConfigMaps."""
        return self.git.repository if self.git else self.http.url if self.http else self.image.ref if self.image else ""


class ScopedInstallSpec(Model, frozen=True):
    service_account_name: Annotated[ObjectName, doc("Everything is read, applied and pruned as this account.")]
    source: Annotated[Source, doc("Where the bundle is.")]
    format: Annotated[
        Format, doc("Auto detects it from Chart.yaml, kustomization.yaml and metadata/annotations.yaml.")
    ] = "Auto"
    values: Annotated[dict[str, Any], doc("Helm values, or watchNamespace for RegistryV1.")] = {}
    approval: Annotated[Mode, doc("Which plans wait for an Approval.")] = "OnEscalation"
    deletion_policy: Annotated[Literal["Delete", "Keep"], doc("What deleting this does to the objects.")] = "Delete"
    interval: Annotated[
        str, Meta(pattern=f"^{DURATION}$"), doc("How often the source is polled and drift repaired; 2s at least.", 40)
    ] = "1m"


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
    added: Annotated[tuple[_Text, ...], doc("Objects to create.", MOST_PLAN_LINES)] = ()
    changed: Annotated[tuple[_Text, ...], doc("Objects to update.", MOST_PLAN_LINES)] = ()
    removed: Annotated[tuple[_Text, ...], doc("Objects to prune.", MOST_PLAN_LINES)] = ()
    needed: Annotated[tuple[Grant, ...], doc("The least that the account needs.", MOST_PLAN_LINES)] = ()
    missing: Annotated[tuple[Grant, ...], doc("What it lacks of that.", MOST_PLAN_LINES)] = ()
    granted: Annotated[tuple[Grant, ...], doc("What the bundle's bindings and workloads get.", MOST_PLAN_LINES)] = ()
    recipients: Annotated[
        tuple[_Text, ...], doc("Who gets which role, Export, token or other access from the bundle.", MOST_PLAN_LINES)
    ] = ()
    needs_approve_verb: Annotated[bool, doc("An InstallPolicy demands the approval.")] = False


class ScopedInstallStatus(Status, frozen=True):
    revision: Annotated[str, doc("The commit or digest that was planned.", 128)] = ""
    applied_digest: Annotated[str, doc("The plan that was last applied.", 71)] = ""
    plan: Annotated[Plan | None, doc("What the present revision does and needs.")] = None


class ScopedInstall(Kind, kw_only=True):
    """Installs a bundle with the permissions of a ServiceAccount that its author may use."""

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
    status: Annotated[Status, doc("Whether it is about the present plan.")] = Status()


class InstallPolicySpec(Model, frozen=True):
    namespaces: Annotated[NamespaceSet, doc("It limits the ScopedInstalls of these namespaces and of all below them.")]
    allowed_resources: Annotated[
        Annotated[tuple[ResourceName, ...], Meta(max_length=256)] | None,
        doc("Such as deployments.apps. Left out: any."),
    ] = None
    allowed_sources: Annotated[
        Annotated[_Words, Meta(max_length=64)] | None,
        doc("configMaps, or the beginning of a URL or an image, up to a slash. Left out: any."),
    ] = None
    approval: Annotated[Mode, doc("Which plans wait for someone who holds the verb approve.")] = "Automatic"
    separate_approver: Annotated[bool, doc("Whoever last changed an install's spec cannot approve it.")] = False


class InstallPolicy(Kind, kw_only=True):
    """Limits on the ScopedInstalls of some namespaces. Every policy that matches applies."""

    resource = f"installpolicies.{GROUP}"
    is_consent = False
    namespaced = False
    columns = (Column("Approval", ".spec.approval"),)

    spec: Annotated[InstallPolicySpec, doc("The limits.")]
    status: Annotated[Status, doc("Ready while it is in force.")] = Status()
