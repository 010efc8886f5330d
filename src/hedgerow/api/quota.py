"""TreeQuota, and what Hedgerow records on the ResourceQuotas that enforce it."""

from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from hedgerow.api.fields import LABEL_KEY, Model, Rule, doc
from hedgerow.api.kind import Column, Kind, Status
from hedgerow.api.labels import GROUP

QUANTITY = r"\+?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?"
MOST_NAMESPACES_LISTED = 100

Scope = Literal[
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "PriorityClass",
    "CrossNamespacePodAffinity",
    "VolumeAttributesClass",
]
_ResourceName = Annotated[str, Meta(max_length=128, pattern=f"^{LABEL_KEY}$")]
_Quantity = Annotated[int, Meta(ge=0)] | Annotated[str, Meta(max_length=40, pattern=f"^{QUANTITY}$")]
Hard = Annotated[dict[_ResourceName, _Quantity], Meta(max_length=64)]


class ScopeRequirement(Model, frozen=True, kw_only=True):
    scope_name: Annotated[Scope, doc("As in a ResourceQuota.")]
    operator: Annotated[Literal["In", "NotIn", "Exists", "DoesNotExist"], doc("As in a ResourceQuota.")]
    values: Annotated[tuple[Annotated[str, Meta(max_length=253)], ...], doc("As in a ResourceQuota.", 64)] = ()


class ScopeSelector(Model, frozen=True):
    match_expressions: Annotated[tuple[ScopeRequirement, ...], doc("All must match.", 16)] = ()


class TreeQuotaSpec(Model, frozen=True):
    rules = (
        Rule(
            " && ".join(
                f"(has(self.{each}) ? has(oldSelf.{each}) && self.{each} == oldSelf.{each} : !has(oldSelf.{each}))"
                for each in ("scopes", "scopeSelector")
            ),
            "scopes and scopeSelector cannot change: create another TreeQuota, then delete this one",
        ),
    )

    hard: Annotated[Hard, doc("As in a ResourceQuota, but for this namespace and all below it together.")]
    scopes: Annotated[tuple[Scope, ...], doc("As in a ResourceQuota.", 8)] = ()
    scope_selector: Annotated[ScopeSelector | None, doc("As in a ResourceQuota.")] = None
    when_unavailable: Annotated[
        Literal["Allow", "Deny"],
        doc("While the webhook is down: let each namespace use its standing share, or refuse all growth."),
    ] = "Allow"


class NamespaceUse(Model, frozen=True):
    name: Annotated[str, doc("A namespace under the budget.", 63)]
    used: Annotated[dict[str, str], doc("What it uses, where that is not zero.", 64)] = {}


class BudgetStatus(Model, frozen=True):
    hard: Annotated[dict[str, str], doc("The limits.", 64)] = {}
    used: Annotated[dict[str, str], doc("What the namespaces use together.", 64)] = {}
    summary: Annotated[str, doc("Both in one line, for kubectl get.", 4096)] = ""


class TreeQuotaStatus(Status, frozen=True):
    hard: Annotated[dict[str, str], doc("The limits.", 64)] = {}
    used: Annotated[dict[str, str], doc("What the namespaces use together.", 64)] = {}
    summary: Annotated[str, doc("Both in one line, for kubectl get.", 4096)] = ""
    namespaces: Annotated[
        tuple[NamespaceUse, ...], doc("The namespaces that use the most, first.", MOST_NAMESPACES_LISTED)
    ] = ()


class TreeQuota(Kind, kw_only=True):
    """One budget for this namespace and all below it together."""

    resource = f"treequotas.{GROUP}"
    short_names = ("tq",)
    is_consent = False
    columns = (Column("Used", ".status.summary"), Column("When-Unavailable", ".spec.whenUnavailable", wide=True))

    spec: Annotated[TreeQuotaSpec, doc("What is counted, and how much of it there may be.")]
    status: Annotated[TreeQuotaStatus, doc("Ready while it is in force everywhere, and not exceeded.")] = (
        TreeQuotaStatus()
    )


class Budget(Model, frozen=True):
    """A TreeQuota or a SubNamespace's quota, as the annotation `hedgerow.dev/budgets` lists it."""

    namespace: str  # the top of its subtree
    uid: str  # of that namespace, so that a later one of the same name has another budget
    name: str = ""  # the TreeQuota's; empty for a SubNamespace's quota
    hard: dict[str, str] = {}
    denies_when_unavailable: bool = False

    @property
    def key(self) -> str:
        return f"{self.namespace}/{self.uid}/{self.name}"

    def __str__(self) -> str:
        if self.name:
            return f"{self.name} (a TreeQuota for {self.namespace} and all below it)"
        return f"{self.namespace} (its SubNamespace's quota, for it and all below it)"


@lru_cache(maxsize=1024)
def decode_budgets(text: str) -> tuple[Budget, ...] | None:
    """None if it cannot be decoded."""
    try:
        return msgspec.json.decode(text or "[]", type=tuple[Budget, ...])
    except msgspec.DecodeError:
        return None
