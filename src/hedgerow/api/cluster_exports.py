"""ClusterExport."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from hedgerow.api.fields import Model, ResourceName, ResourcePattern, Rule, doc
from hedgerow.api.kind import Column, Kind, Status
from hedgerow.api.labels import GROUP
from hedgerow.api.selectors import NamespaceSet

MOST_NAMES = 256

_Name = Annotated[str, Meta(max_length=254, pattern=r"^(\*|(\*\.)?[-A-Za-z0-9_:]+(\.[-A-Za-z0-9_:]+)*\.?)$")]


class ClusterExportSpec(Model, frozen=True):
    rules = (
        Rule("size(self.names) > 0", "names is empty: list what the namespaces may use"),
        Rule(
            "(has(self.referrers) && size(self.referrers) > 0) == (self.resource in ['namespaces', 'fields'])",
            "give referrers if the resource is namespaces or fields, and only then",
        ),
    )

    resource: Annotated[
        ResourceName,
        doc("hostnames, externalips, persistentvolumes, one of clusterResources; for referrers, namespaces or fields."),
    ]
    names: Annotated[
        tuple[_Name, ...], doc("What they may use. * is all, and *.DOMAIN is every host below DOMAIN.", MOST_NAMES)
    ]
    referrers: Annotated[
        tuple[ResourcePattern, ...],
        doc("The resources whose objects may reach those namespaces, or set those fields.", 16),
    ] = ()
    to: Annotated[NamespaceSet, doc("Who may use it. Their own objects are their consent.")] = NamespaceSet()
    expires_at: Annotated[
        Annotated[datetime, Meta(tz=True)] | None, doc("When the offer ends. Its host names then stay reserved.")
    ] = None


class ClusterExport(Kind, kw_only=True):
    """A cluster admin's consent that some namespaces may use host names, or objects that belong to no namespace."""

    resource = f"clusterexports.{GROUP}"
    namespaced = False
    columns = (
        Column("Resource", ".spec.resource"),
        Column("Names", ".spec.names"),
        Column("Expires", ".spec.expiresAt", wide=True),
    )

    spec: Annotated[ClusterExportSpec, doc("What may be used, and by whom.")]
    status: Annotated[Status, doc("Whether it is in force.")] = Status()

    @property
    def namespace_sets(self) -> dict[str, NamespaceSet]:
        return {"spec.to": self.spec.to}
