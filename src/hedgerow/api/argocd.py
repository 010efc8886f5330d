"""ArgoProject."""

from typing import Annotated

from msgspec import Meta

from hedgerow.api.fields import DNS_LABEL, DNS_SUBDOMAIN, Model, Rule, doc
from hedgerow.api.kind import Column, Kind, Status
from hedgerow.api.labels import GROUP
from hedgerow.api.selectors import NamespaceSet

MOST_MATCHES_LISTED = 100

_Text = Annotated[str, Meta(max_length=253)]


class Destination(Model, frozen=True):
    namespaces: Annotated[NamespaceSet, doc("Namespaces of this cluster that Applications may deploy to.")]
    service_account: Annotated[
        Annotated[str, Meta(max_length=317, pattern=f"^({DNS_LABEL}:)?{DNS_SUBDOMAIN}$")] | None,
        doc("NAMESPACE:NAME, or a NAME in each destination, that Argo CD impersonates there."),
    ] = None


class ExtraDestination(Model, frozen=True):
    server: Annotated[_Text, doc("As in an AppProject.")] = ""
    name: Annotated[_Text, doc("As in an AppProject.")] = ""
    namespace: Annotated[_Text, doc("As in an AppProject.")] = ""


class ExtraAccount(Model, frozen=True, kw_only=True):
    server: Annotated[_Text, doc("As in an AppProject.")]
    namespace: Annotated[_Text, doc("As in an AppProject.")] = ""
    default_service_account: Annotated[_Text, doc("As in an AppProject.")]


def _needs(extra: str, main: str, empty: str) -> Rule:
    message = f"{extra} needs {main}, or that list is not managed; {main}: {empty} matches no namespace"
    return Rule(f"has(self.{main}) || !has(self.{extra}) || size(self.{extra}) == 0", message)


class ArgoProjectSpec(Model, frozen=True):
    rules = (
        _needs("extraSourceNamespaces", "sourceNamespaces", "{}"),
        _needs("extraDestinations", "destinations", "[]"),
    )

    source_namespaces: Annotated[
        NamespaceSet | None, doc("Where the project's Applications may live. Left out: not managed.")
    ] = None
    destinations: Annotated[
        Annotated[tuple[Destination, ...], Meta(max_length=32)] | None,
        doc("Where they may deploy. The first match names the account. Left out: not managed."),
    ] = None
    extra_source_namespaces: Annotated[tuple[_Text, ...], doc("Kept as written, after the matches.", 64)] = ()
    extra_destinations: Annotated[tuple[ExtraDestination, ...], doc("Kept as written, after the matches.", 64)] = ()
    extra_destination_service_accounts: Annotated[
        tuple[ExtraAccount, ...], doc("Kept as written, after the matches.", 64)
    ] = ()


class Match(Model, frozen=True, kw_only=True):
    namespace: Annotated[str, doc("A namespace that matches.", 63)]
    matched_by: Annotated[str, doc("The field that it matches, and how.", 256)]
    withheld: Annotated[str, doc("Why it is not listed, if it is not.", 256)] = ""


class Matches(Model, frozen=True):
    listed: Annotated[int, doc("Namespaces on the AppProject's list.")]
    withheld: Annotated[int, doc("Namespaces that match but are not on it.")]
    matches: Annotated[tuple[Match, ...], doc("The first matches, withheld ones first.", MOST_MATCHES_LISTED)] = ()


class ArgoProjectStatus(Status, frozen=True):
    source_namespaces: Annotated[Matches | None, doc("Which namespaces match sourceNamespaces, and why.")] = None
    destinations: Annotated[Matches | None, doc("Which namespaces match destinations, and why.")] = None


class ArgoProject(Kind, kw_only=True):
    """Keeps the namespace lists of the AppProject of the same name equal to the namespaces that match."""

    resource = f"argoprojects.{GROUP}"
    columns = (
        Column("Sources", ".status.sourceNamespaces.listed", "integer"),
        Column("Destinations", ".status.destinations.listed", "integer"),
    )

    spec: Annotated[ArgoProjectSpec, doc("Which namespaces belong to the project.")] = ArgoProjectSpec()
    status: Annotated[ArgoProjectStatus, doc("Ready while the AppProject agrees.")] = ArgoProjectStatus()

    @property
    def namespace_sets(self) -> dict[str, NamespaceSet]:
        spec = self.spec
        destinations = enumerate(spec.destinations or ())
        sets = {f"spec.destinations[{index}].namespaces": destination.namespaces for index, destination in destinations}
        return {"spec.sourceNamespaces": spec.source_namespaces, **sets} if spec.source_namespaces else sets
