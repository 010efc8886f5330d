"""ReferencePolicy."""

from typing import Annotated, Literal

from hedgerow.api.fields import Model, NamespaceName, ObjectName, ResourceName, ResourcePattern, Rule, doc
from hedgerow.api.kind import MOST_LISTED, Column, Kind, Status
from hedgerow.api.labels import GROUP
from hedgerow.api.paths import SinglePath
from hedgerow.api.policy_paths import Pattern, PolicyPath, pattern_of
from hedgerow.api.selectors import NonEmptySelector

MOST_RESOURCES = 64
_MOST_PATHS = 64

Action = Literal["Deny", "Warn", "Audit"]
NameFormat = Literal["Slash", "Dash", "Dot", "DNS", "APIPath"]
_Paths = tuple[PolicyPath, ...]

# What a ClusterExport can offer to the objects of some resources. An Export can offer its own namespace.
NAMESPACES, FIELDS = "namespaces", "fields"
# The built-in resources whose annotations a policy may check. With pods come the workloads' Pod templates.
ANNOTATED = ("ingresses.networking.k8s.io", "services", "secrets", "configmaps", "pods")


class Reference(Model, frozen=True):
    path: Annotated[PolicyPath, doc("Holds a name and a namespace, or is text that has both. [*] is each item.")]
    resource: Annotated[
        ResourcePattern | None,
        doc("What it refers to, unless it names a kind; *.GROUP if any of those. Left out: the object's own resource."),
    ] = None
    kind_path: Annotated[PolicyPath | None, doc("Where the reference names its kind, such as kind.")] = None
    group: Annotated[
        ObjectName | None, doc("With kindPath: the kind's API group. Left out: as the reference says.")
    ] = None
    name_path: Annotated[PolicyPath | None, doc("Where the reference has the name. Left out: name.")] = None
    namespace_path: Annotated[PolicyPath | None, doc("Where it has the namespace. Left out: namespace.")] = None
    format: Annotated[
        NameFormat | None,
        doc(
            "For text. Slash, the default: NAMESPACE/NAME. Dash: NAMESPACE-NAME@kubernetescrd. Dot: NAME.NAMESPACE. "
            "DNS: NAME.NAMESPACE.svc. APIPath: /api/v1/namespaces/NAMESPACE/pods."
        ),
    ] = None
    writes: Annotated[
        bool, doc("The operator writes through it, so a consent counts only if it names the referring resource.")
    ] = False

    @property
    def name_steps(self) -> Pattern:
        return pattern_of(self.name_path or "name")

    @property
    def namespace_steps(self) -> Pattern:
        return pattern_of(self.namespace_path or "namespace")

    @property
    def kind_steps(self) -> Pattern:
        """From the reference to its kind. A path from the object's root is understood too."""
        own, steps = pattern_of(self.path), pattern_of(self.kind_path or "")
        return steps[len(own) :] if steps[: len(own)] == own else steps


class Account(Model, frozen=True):
    path: Annotated[PolicyPath, doc("Holds the name of a ServiceAccount.")]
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
        tuple[ResourcePattern, ...],
        doc("Namespaced custom resources, as PLURAL.GROUP or *.GROUP. For annotations, some built-in.", MOST_RESOURCES),
    ] = ()
    crd_selector: Annotated[NonEmptySelector | None, doc("Also the resources whose CRDs have these labels.")] = None
    action: Annotated[Action, doc("What admission does with a violation. All are reported.")] = "Deny"
    exempt_namespaces: Annotated[tuple[NamespaceName, ...], doc("Objects there are not checked.", 64)] = ()
    references: Annotated[
        tuple[Reference, ...], doc("Each needs an Export with mode Reference to name another namespace.", _MOST_PATHS)
    ] = ()
    namespaces: Annotated[
        _Paths, doc("Names, selectors or switches. Any but its own namespace or one below needs consent.", _MOST_PATHS)
    ] = ()
    service_accounts: Annotated[
        tuple[Account, ...], doc("The writer must hold all that each does, or may impersonate it.", _MOST_PATHS)
    ] = ()
    forbidden: Annotated[_Paths, doc("Paths that only a ClusterExport lets an object set.", _MOST_PATHS)] = ()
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

    @property
    def is_for_built_ins(self) -> bool:
        return any(resource in ANNOTATED for resource in self.resources)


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
