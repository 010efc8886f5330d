"""The work of `hedgerow team list` and `team show`, as the caller. What cannot be read is said to be unknown."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import msgspec

from hedgerow.api.exchange import Offer, Request
from hedgerow.api.labels import TEAM, USABLE_HOSTS
from hedgerow.api.quota import TreeQuota
from hedgerow.api.sharing import Export
from hedgerow.cli.exchange import sharing_review, spelled
from hedgerow.cli.namespaces import own_namespaces
from hedgerow.errors import HedgerowError, printable
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotServed
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, meta_of
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.teams import OWNERS

UNKNOWN = "(you may not read it)"


@dataclass
class TeamView:
    """None stands for what could not be read."""

    name: str
    namespaces: list[str] = field(default_factory=list)
    hosts: list[str] = field(default_factory=list)
    owners: list[str] | None = None
    budget: list[str] | None = None

    @property
    def row(self) -> tuple[str, ...]:
        owners, budget = (UNKNOWN if texts is None else ", ".join(texts) or "-" for texts in (self.owners, self.budget))
        return self.name, owners, str(len(self.namespaces)), budget, ", ".join(self.hosts) or "-"


@dataclass
class Dealings:
    gives: list[Json]
    gets: list[Offer]
    requests: list[Request]
    unread: list[str]


async def read_teams(client: Client, top: str | None) -> list[TeamView]:
    own = await own_namespaces(client, top)
    if own.incomplete:
        raise HedgerowError("There are more namespaces than fit in one answer. Use `hedgerow team show NAME`.")
    parents = {namespace.name: namespace.parent for namespace in own.namespaces}
    roots = [name for name, parent in parents.items() if not parent]
    metas = await _namespaces(client, parents)
    bindings = await _in_each(client, RoleBinding.resource, roots, {"fieldSelector": f"metadata.name={OWNERS}"})
    quotas = await _in_each(client, TreeQuota.resource, roots, {})
    teams: dict[str, TeamView] = {}
    for here in metas:
        root = here.name
        while parents.get(root):
            root = parents[root]
        # A team of format 2 has no label.
        if name := here.labels.get(TEAM) or (root if bindings.get(root) else ""):
            team = teams.setdefault(name, TeamView(name))
            team.namespaces.append(here.name)
            team.hosts = sorted({*team.hosts, *here.annotations.get(USABLE_HOSTS, "").split()})
    for name, team in teams.items():
        if name in bindings:
            subjects = (subject for binding in bindings[name] for subject in binding.get("subjects", ()))
            team.owners = [
                ":".join(filter(None, (who["kind"].lower(), who.get("namespace"), who["name"]))) for who in subjects
            ]
        if name in quotas:
            team.budget = [msgspec.convert(body, TreeQuota).status.summary for body in quotas[name]]
    return sorted(teams.values(), key=lambda team: team.name)


async def _namespaces(client: Client, names: Collection[str]) -> list[Meta]:
    try:
        bodies = await client.list(Ref(Namespace.resource))
    except ApiError as error:
        if error.code != 403:
            raise
        bodies = list(filter(None, [await client.get(Ref(Namespace.resource, "", name)) for name in names]))
    return [meta for meta in map(meta_of, bodies) if meta.name in names]


async def _in_each(
    client: Client, resource: str, namespaces: Collection[str], query: dict[str, str]
) -> dict[str, list[Json]]:
    """Less the namespaces in which the caller may not list it."""

    async def listed(namespace: str) -> list[Json] | None:
        try:
            return await client.list(Ref(resource, namespace), query)
        except NotServed:
            return []
        except ApiError as error:
            if error.code != 403:
                raise
            return None

    everywhere = await listed("")
    if everywhere is None:
        return {name: bodies for name in namespaces if (bodies := await listed(name)) is not None}
    found: dict[str, list[Json]] = {name: [] for name in namespaces}
    for body in everywhere:
        found.get(body["metadata"]["namespace"], []).append(body)
    return found


async def read_dealings(client: Client, team: TeamView) -> Dealings:
    exports = await _in_each(client, Export.resource, team.namespaces, {})
    gives = [_given(msgspec.convert(body, Export)) for bodies in exports.values() for body in bodies]
    unread = [f"Exports in {name}" for name in team.namespaces if name not in exports]
    dealings, top = (
        Dealings(gives, [], [], unread),
        min(team.namespaces, key=lambda name: (name != team.name, len(name))),
    )
    try:
        offered, asked = [await sharing_review(client, show, top, subtree=True) for show in ("Offers", "Requests")]
    except HedgerowError as error:
        dealings.unread.append(f"offers and requests: {error}")
        return dealings
    dealings.gets = [offer for offer in offered.offers if offer.from_ not in team.namespaces]
    dealings.requests = list(asked.requests)
    dealings.unread += ["offers and requests past the limit"] * bool(offered.left_out or asked.left_out)
    return dealings


def _given(export: Export) -> Json:
    spec, to = export.spec, export.spec.to
    audience = [*to.names, *(f"the subtree of {top}" for top in to.subtree_of)]
    audience += ["all"] * to.all + ["by selector"] * bool(to.selector) + ["its descendants"] * spec.to_descendants
    return {
        "export": export.ref._asdict(),
        "what": spelled(spec.resource, [spec.name] if spec.name else []),
        "mode": spec.mode,
        "to": [*audience, *(f"except {name}" for name in to.except_)],
        "state": export.status.reason,
        "expiresAt": msgspec.to_builtins(spec.expires_at) or "",
    }


def lines(team: TeamView, dealings: Dealings) -> Iterator[str]:
    def until(ends: str) -> str:
        return f", until {ends}" if ends else ""

    sections = {
        "Owners": [UNKNOWN] if team.owners is None else team.owners,
        "Namespaces": team.namespaces,
        "Budget": [UNKNOWN] if team.budget is None else team.budget,
        "Host names": team.hosts,
        "Gives": [
            f"{given['what']} in {given['export']['namespace']} to {', '.join(given['to']) or 'nobody'} "
            f"({given['mode']}, {given['state']}{until(given['expiresAt'])})"
            for given in dealings.gives
        ],
        "Gets, or is offered": [
            f"{spelled(offer.resource, offer.names)} from {offer.from_ or 'the cluster'} in {offer.namespace} "
            f"({offer.mode}, {offer.state}{until(offer.expires_at)})"
            for offer in dealings.gets
        ],
        "Is asked for": [
            f"{asked.resource}/{asked.name or asked.export or '(any)'} of {asked.namespace}, by {asked.from_}"
            + (f" (last ended by {asked.ended_by})" if asked.ended_by else "")
            for asked in dealings.requests
        ],
    }
    for title, items in (sections | ({"Not read": dealings.unread} if dealings.unread else {})).items():
        yield from (f"{title}:", *(f"  {printable(item)}" for item in items or ["none"]))
