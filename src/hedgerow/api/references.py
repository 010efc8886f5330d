"""ReferencePolicy."""

from typing import Annotated, Literal

from hedgerow.api.fields import Model, NamespaceName, ObjectName, ResourceName, Rule, doc
from hedgerow.api.kind import MOST_LISTED, Column, Kind, Status
from hedgerow.api.labels import GROUP
from hedgerow.api.paths import FieldPath, SinglePath
from hedgerow.api.selectors import NonEmptySelector

MOST_RESOURCES = 64
_MOST_PATHS = 64

Action = Literal["Deny", "Warn", "Audit"]
_Paths = tuple[FieldPath, ...]


class Reference(Model, frozen=True):
    rules = (Rule("!(has(self.resource) && has(self.kindPath))", "give resource or kindPath, not both"),)

    path: Annotated[FieldPath, doc("Holds name and namespace; for clusterResources, a name will do. [*] is each item.")]
    resource: Annotated[
        ResourceName | None, doc("What it refers to. With neither this nor kindPath: the object's own resource.")
    ] = None
    kind_path: Annotated[FieldPath | None, doc("Where the reference names its kind, such as kind.")] = None
    group: Annotated[
        ObjectName | None, doc("With kindPath: the kind's API group. Left out: as the reference says.")
    ] = None
    writes: Annotated[
        bool, doc("The operator writes through it, so a consent counts only if it names the referring resource.")
    ] = False


class Account(Model, frozen=True):
    path: Annotated[FieldPath, doc("Holds the name of a ServiceAccount.")]
    required: Annotated[bool, doc("Refuse an object that names none.")] = False
    namespace_path: Annotated[
        SinglePath | None, doc("Holds another namespace in which that name may be looked up.")
    ] = None


class ReferencePolicySpec(Model, frozen=True):
    rules = (
        Rule(
            "(has(self.resources) && size(self.resources) > 0) || has(self.crdSelector)",
            "give resources, a crdSelector or both",
        ),
    )

    resources: Annotated[
        tuple[ResourceName, ...], doc("Namespaced custom resources, such as stacks.pulumi.com.", MOST_RESOURCES)
    ] = ()
    crd_selector: Annotated[NonEmptySelector | None, doc("Also the resources whose CRDs have these labels.")] = None
    action: Annotated[Action, doc("What admission does with a violation. All are reported.")] = "Deny"
    exempt_namespaces: Annotated[tuple[NamespaceName, ...], doc("Objects there are not checked.", 64)] = ()
    references: Annotated[
        tuple[Reference, ...], doc("Each needs an Export with mode Reference to name another namespace.", _MOST_PATHS)
    ] = ()
    namespaces: Annotated[_Paths, doc("Each must be the object's own namespace or one below.", _MOST_PATHS)] = ()
    service_accounts: Annotated[
        tuple[Account, ...], doc("The writer must hold all that each does, or may impersonate it.", _MOST_PATHS)
    ] = ()
    forbidden: Annotated[_Paths, doc("Paths that must not be set.", _MOST_PATHS)] = ()
    required: Annotated[_Paths, doc("Paths that must be set.", _MOST_PATHS)] = ()
    local_names: Annotated[_Paths, doc("Each must be a bare name, not NAMESPACE/NAME.", _MOST_PATHS)] = ()
    owner_ids: Annotated[_Paths, doc("Each must be at or under the ID of a stand-in here.", _MOST_PATHS)] = ()

    @property
    def paths(self) -> list[str]:
        return [
            *(each.path for each in self.references),
            *(each.path for each in self.service_accounts),
            *(each.namespace_path for each in self.service_accounts if each.namespace_path),
            *self.namespaces,
            *self.forbidden,
            *self.required,
            *self.local_names,
            *self.owner_ids,
        ]


class Violator(Model, frozen=True):
    resource: Annotated[str, doc("The object's resource.", 253)]
    namespace: Annotated[str, doc("Its namespace.", 63)]
    name: Annotated[str, doc("Its name.", 253)]
    message: Annotated[str, doc("Each offending path, and its fix.", 4096)]


class ReferencePolicyStatus(Status, frozen=True):
    violation_count: Annotated[int | None, doc("Stored objects that break the policy, listed or not.")] = None
    violations: Annotated[tuple[Violator, ...], doc("The first of them.", MOST_LISTED)] = ()
    unread: Annotated[
        tuple[ResourceName, ...], doc("Resources whose stored objects Hedgerow may not list.", MOST_LISTED)
    ] = ()


class ReferencePolicy(Kind, kw_only=True):
    """Lists the fields in which another operator's objects name namespaces and accounts, so that each needs consent."""

    resource = f"referencepolicies.{GROUP}"
    is_consent = False
    namespaced = False
    columns = (Column("Action", ".spec.action"), Column("Violations", ".status.violationCount", "integer"))

    spec: Annotated[ReferencePolicySpec, doc("Which resources, and which of their fields.")]
    status: Annotated[ReferencePolicyStatus, doc("Whether it is in force, and what breaks it.")] = (
        ReferencePolicyStatus()
    )
