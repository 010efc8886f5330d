"""Export, Import and ClusterImport."""

from collections import Counter
from datetime import datetime
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from hedgerow.api.fields import (
    DNS_SUBDOMAIN,
    DataKey,
    LabelKey,
    Model,
    NamespaceName,
    ObjectName,
    ResourceName,
    ResourcePattern,
    Rule,
    doc,
)
from hedgerow.api.kind import Column, CopiesStatus, Kind, SourcesStatus
from hedgerow.api.labels import GROUP, PREFIX
from hedgerow.api.selectors import NamespaceSet, NonEmptySelector, Selector
from hedgerow.api.uses import PLAIN_PATH
from hedgerow.api.workloads import OfWorkloads, RestartWorkloads
from hedgerow.kube.objects import LAST_APPLIED

MOST_OBJECTS_PER_EXPORT = 256
LONGEST_NOTE = 512

_NameOrWildcard = Annotated[str, Meta(max_length=253, pattern=rf"^{DNS_SUBDOMAIN}$|^\*\.{DNS_SUBDOMAIN}$")]

_PLACED = Column("Copies", ".status.counts.placed", "integer")
_FAILED = Column("Failed", ".status.counts.failed", "integer")


class Key(Model, frozen=True):
    key: Annotated[DataKey, doc("A key of the source.")]
    as_: Annotated[DataKey | None, doc("Its name in the copy, if another.")] = field(default=None, name="as")

    @property
    def target(self) -> str:
        return self.as_ or self.key


class ExportSpec(Model, frozen=True):
    rules = (
        Rule("has(self.name) != has(self.selector)", "give either name or selector", ("name", "selector"), True),
        Rule("!has(self.keys) || self.resource in ['secrets', 'configmaps']", "only secrets and configmaps have keys"),
        Rule(
            "self.mode == 'Copy' || !has(self.keys)",
            "a reference reaches the whole object: leave keys out, or share a copy with mode: Copy",
        ),
        Rule("self.mode == 'Reference' || !has(self.referrers)", "referrers needs mode: Reference"),
        Rule(
            "self.resource == 'hostnames' || !(has(self.paths) || has(self.name) && self.name.startsWith('*'))",
            "paths, and a wildcard in name, need resource: hostnames",
        ),
        Rule(
            "!has(self.paths) || size(self.paths) > 0",
            "paths is empty: list the paths to lend, or leave it out to lend the whole host",
        ),
        Rule("self.mode == 'Connect' || !has(self.ports)", "ports needs mode: Connect"),
        Rule(
            "self.mode != 'Connect' || (self.resource == 'services' && has(self.name))",
            "mode Connect is for one Service: set resource: services, and give its name",
        ),
        Rule(
            "self.mode != 'Connect' || self.onSourceMissing == 'Delete'",
            "nothing stays open without its Service: leave onSourceMissing out",
        ),
        Rule(
            "!has(self.ports) || size(self.ports) > 0",
            "ports is empty: list the Service's ports to open, or leave it out to open them all",
        ),
        Rule(
            "!has(self.referrers) || size(self.referrers) > 0",
            "referrers is empty: list the resources that may refer to it, or leave it out",
        ),
        Rule(
            "!has(self.keys) || size(self.keys) > 0",
            "keys is empty: list the keys to share, or leave it out to share them all",
        ),
        Rule(
            f"!has(self.copyLabels) || self.copyLabels.all(key, !key.startsWith('{PREFIX}'))",
            f"copyLabels cannot name {PREFIX} labels, which Hedgerow sets itself",
        ),
        Rule(
            f"!has(self.copyAnnotations) || self.copyAnnotations.all(key, !key.startsWith('{PREFIX}'))",
            f"copyAnnotations cannot name {PREFIX} annotations, which Hedgerow sets itself",
        ),
        Rule(
            f"!has(self.copyAnnotations) || !('{LAST_APPLIED}' in self.copyAnnotations)",
            f"copyAnnotations cannot name {LAST_APPLIED}, which holds the whole source",
        ),
    )

    resource: Annotated[
        ResourceName,
        doc(
            "One of the chart's sharing.resources or standIns. "
            "For mode Reference any, hostnames, or namespaces for this whole one; for Connect, services."
        ),
    ] = "secrets"
    name: Annotated[_NameOrWildcard | None, doc("The object to share, in this namespace; or a host, or *.DOMAIN.")] = (
        None
    )
    selector: Annotated[
        NonEmptySelector | None, doc(f"Share the objects with these labels instead, at most {MOST_OBJECTS_PER_EXPORT}.")
    ] = None
    keys: Annotated[tuple[Key, ...], doc("Share only these keys. Left out: all of them.", 256)] = ()
    copy_labels: Annotated[tuple[LabelKey, ...], doc("Labels of the source to copy. No others are.", 64)] = ()
    copy_annotations: Annotated[tuple[LabelKey, ...], doc("Annotations of the source to copy. No others are.", 64)] = ()
    to: Annotated[NamespaceSet, doc("Who may receive it. Each needs an Import or a ClusterImport too.")] = (
        NamespaceSet()
    )
    to_descendants: Annotated[
        bool, doc("Also copy it to every namespace below this one, less to.except. They need no Import.")
    ] = False
    mode: Annotated[
        Literal["Copy", "Reference", "Connect"],
        doc(
            "Copy: receivers get a read-only copy. Reference: their objects may refer to it, with no Import. "
            "Connect: their Pods may connect to the Service."
        ),
    ] = "Copy"
    ports: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=65535)], ...],
        doc("With mode Connect: only these of the Service's ports, in each of their protocols.", 64),
    ] = ()
    paths: Annotated[
        tuple[Annotated[str, Meta(max_length=256, pattern=f"^{PLAIN_PATH}$")], ...],
        doc("With hostnames: only these paths of the host, and all below them.", 16),
    ] = ()
    referrers: Annotated[
        tuple[ResourcePattern, ...],
        doc("With mode Reference: only objects of these resources may refer to it. Left out: any that only reads.", 16),
    ] = ()
    on_source_missing: Annotated[
        Literal["Delete", "Keep"], doc("What becomes of copies while the source, or a listed key, is missing.")
    ] = "Delete"
    expires_at: Annotated[Annotated[datetime, Meta(tz=True)] | None, doc("When consent ends and the copies go.")] = None
    description: Annotated[str, doc("What it is, for those whom it is offered to.", LONGEST_NOTE)] = ""
    contact: Annotated[str, doc("Where they can ask about it.", 256)] = ""

    @property
    def repeated_key(self) -> str | None:
        counts = Counter(key.target for key in self.keys)
        return next((name for name, count in counts.items() if count > 1), None)


class ExportStatus(SourcesStatus, frozen=True):
    open_to_all: Annotated[
        bool, doc("With mode Connect: Pods of the Service may be open to every namespace, whatever this says.")
    ] = False


class Export(Kind, kw_only=True):
    """An owner's consent that other namespaces may have a copy of, refer to, or connect to an object in this one."""

    resource = f"exports.{GROUP}"
    columns = (
        Column("Resource", ".spec.resource"),
        Column("Source", ".spec.name"),
        _PLACED,
        _FAILED,
        Column("Mode", ".spec.mode", wide=True),
        Column("Expires", ".spec.expiresAt", wide=True),
    )

    spec: Annotated[ExportSpec, doc("What is shared, and to whom.")]
    status: Annotated[ExportStatus, doc("The state of the copies.")] = ExportStatus()

    @property
    def namespace_sets(self) -> dict[str, NamespaceSet]:
        to = self.spec.to
        below = replace(to, subtree_of=(*to.subtree_of, self.metadata.namespace))
        return {"spec.to": below if self.spec.to_descendants else to}


class ImportSpec(Model, frozen=True):
    rules: ClassVar[tuple[Rule, ...]] = (
        Rule("!has(self.podSelector) || self.resource == 'services'", "podSelector needs resource: services"),
        Rule(
            "has(self.from) || (has(self.mode) && self.resource == 'hostnames')",
            "from is required: name the namespace that exports it",
        ),
        Rule("has(self.mode) == has(self.name)", "give name with mode: Reference, and only then"),
        Rule("has(self.mode) || self.resource != 'hostnames'", "a host is asked for with mode: Reference and its name"),
        Rule(
            "!has(self.mode) || !(has(self.export) || has(self.__as__) || has(self.podSelector) || "
            "has(self.restartWorkloads) || has(self.imagePullSecretFor))",
            "mode Reference brings no copy: give only from, resource, name and reason",
        ),
    )

    from_: Annotated[NamespaceName, doc("The namespace that exports it. Left out for a host: whoever holds it.")] = (
        field(default="", name="from")
    )
    resource: Annotated[
        ResourceName, doc("One of the chart's sharing.resources or standIns, or services. With mode Reference, any.")
    ] = "secrets"
    mode: Annotated[
        Literal["Reference"] | None,
        doc("Reference: only ask the owner to let this namespace refer to it, or use a host."),
    ] = None
    name: Annotated[_NameOrWildcard | None, doc("With mode Reference: the object or the host that is asked for.")] = (
        None
    )
    reason: Annotated[str, doc("Why it is needed. Its owner sees this in `hedgerow requests`.", LONGEST_NOTE)] = ""
    export: Annotated[
        ObjectName | None, doc("The Export's name. Left out: all of that resource that is exported to here.")
    ] = None
    as_: Annotated[ObjectName | None, doc("Another name for the copy, when there is a single object.")] = field(
        default=None, name="as"
    )
    pod_selector: Annotated[Selector | None, doc("With services: the Pods that may connect. Left out: all.")] = None
    restart_workloads: RestartWorkloads = False
    image_pull_secret_for: Annotated[
        tuple[ObjectName, ...],
        doc("ServiceAccounts in the receiving namespace that get the copy as a pull secret.", 64),
    ] = ()


class ImportStatus(CopiesStatus, frozen=True):
    workloads: OfWorkloads = None
    expires_at: Annotated[str, doc("When the first of the Exports that it takes up expires.", 64)] = ""


_Status = Annotated[ImportStatus, doc("The state of the copies.")]
_IMPORT_COLUMNS = (
    Column("From", ".spec.from"),
    Column("Export", ".spec.export"),
    Column("Resource", ".spec.resource", wide=True),
    _PLACED,
    Column("Expires", ".status.expiresAt", wide=True),
)


class Import(Kind, kw_only=True):
    """A receiver's consent to a read-only copy of, or a connection to, what another namespace exports to this one."""

    resource = f"imports.{GROUP}"
    columns = _IMPORT_COLUMNS

    spec: Annotated[ImportSpec, doc("What is accepted, and from whom.")]
    status: _Status = ImportStatus()

    @property
    def namespace_sets(self) -> dict[str, NamespaceSet]:
        return {"spec.from": NamespaceSet(names=(self.spec.from_,))} if self.spec.from_ else {}


class ClusterImportSpec(ImportSpec, frozen=True, kw_only=True):
    rules = (*ImportSpec.rules, Rule("!has(self.mode)", "mode is for an Import"))

    namespaces: Annotated[NamespaceSet, doc("The receivers. The Export must include them too.")]


class ClusterImport(Kind, kw_only=True):
    """A cluster admin's consent, on behalf of many namespaces, to copies of what a namespace exports."""

    resource = f"clusterimports.{GROUP}"
    namespaced = False
    columns = (*_IMPORT_COLUMNS, _FAILED)

    spec: Annotated[ClusterImportSpec, doc("What is accepted, from whom and for whom.")]
    status: _Status = ImportStatus()

    @property
    def namespace_sets(self) -> dict[str, NamespaceSet]:
        return {"spec.from": NamespaceSet(names=(self.spec.from_,)), "spec.namespaces": self.spec.namespaces}
