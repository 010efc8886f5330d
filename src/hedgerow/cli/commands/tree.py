"""hedgerow tree"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec
import typer

from hedgerow.api.kind import Reason
from hedgerow.api.labels import PARENT
from hedgerow.api.quota import TreeQuota
from hedgerow.api.tree import OwnNamespace, SubNamespace
from hedgerow.authz.lifetimes import expiry_of
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name
from hedgerow.cli.namespaces import own_namespaces
from hedgerow.cli.options import AllNamespaces, SubtreeArgument
from hedgerow.cli.output import ListFormat, ListOutput, print_list, table
from hedgerow.errors import HedgerowError, printable
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotServed
from hedgerow.kube.objects import Json, Namespace, Ref, meta_of
from hedgerow.model.conditions import counted

_READS_AT_ONCE = 16


class TreeNode(msgspec.Struct, omit_defaults=True):
    name: str
    state: str = ""
    message: str = ""
    expires: str = ""
    budgets: list[str] = []
    children: list["TreeNode"] = []


@connected
def command(
    connection: Connection,
    top: SubtreeArgument = None,
    all_namespaces: AllNamespaces = False,
    output: ListOutput = None,
) -> None:
    """Show namespaces below one another, with their state and problems.

    Example: hedgerow tree team-a
    """
    forest, members = with_client(connection, lambda client: read_forest(client, top or connection.namespace))
    text = _wide(forest) if output is ListFormat.WIDE else "\n".join(draw(forest))
    empty = "No namespace has a child yet. Create one with `hedgerow ns create`."
    names = (f"namespace/{name}" for name in members)
    print_list(output, msgspec.json.decode(msgspec.json.encode(forest)), names, text if forest else empty)


class _Seen:
    def __init__(self, client: Client) -> None:
        self.namespaces: dict[str, OwnNamespace] = {}
        self.reviewed: dict[str, OwnNamespace] = {}  # what the operator says of a tenant's, which saves requests
        self.subnamespaces: dict[str, dict[str, SubNamespace]] = defaultdict(dict)  # by parent, then name
        self.budgets: dict[str, list[str]] = defaultdict(list)  # the use of each namespace's TreeQuotas
        self.closed: set[str] = set()  # where SubNamespaces cannot be listed
        self.drawn: list[str] = []
        self._below: dict[str, list[str]] = defaultdict(list)
        self._walked: set[str] = set()
        self._client = client
        self._turns = asyncio.Semaphore(_READS_AT_ONCE)

    async def everything(self) -> bool:
        try:
            self._add_subnamespaces(await self._client.list(Ref(SubNamespace.resource)))
            for body in await self._client.list(Ref(Namespace.resource)):
                self._add_namespace(_as_own(body))
        except ApiError as error:
            if error.code != 403:
                raise
            return False
        await self._read_budgets("")
        return True

    async def _read_budgets(self, namespace: str) -> None:
        """They are an addition: a cluster may have none, or not show them."""
        with suppress(ApiError, NotServed):
            async for body in self._client.items(Ref(TreeQuota.resource, namespace)):
                quota = msgspec.convert(body, TreeQuota)
                if quota.status.summary:
                    self.budgets[quota.metadata.namespace].append(quota.status.summary)

    async def walk(self, name: str) -> None:
        """For a tenant, who can only follow SubNamespaces down."""
        if name in self._walked:
            return
        self._walked.add(name)
        reviewed = self.reviewed.get(name, OwnNamespace(name))
        try:
            async with self._turns:
                if "subnamespaces" not in reviewed.without:
                    self._add_subnamespaces(await self._client.list(Ref(SubNamespace.resource, name)))
                if reviewed.parent:
                    self._add_namespace(reviewed)
                elif body := await self._client.get(Ref(Namespace.resource, "", name)):
                    self._add_namespace(_as_own(body))
                if "treequotas" not in reviewed.without:
                    await self._read_budgets(name)
        except ApiError as error:
            if error.code != 403:
                raise
            self.closed.update(() if name in self.subnamespaces else [name])
        children = self.subnamespaces.get(name, {}).items()
        await asyncio.gather(*(self.walk(child) for child, below in children if below.status.deletion_policy))

    def roots(self) -> list[str]:
        parents = {*self.subnamespaces, *self._below, *self.budgets}
        return sorted(name for name in parents if name not in self.namespaces or not self.namespaces[name].parent)

    def node(self, name: str, line: tuple[str, ...] = ()) -> TreeNode:
        node = self._described(name, line[-1] if line else None)
        found = self.namespaces.get(name)
        subns = self.subnamespaces.get(line[-1], {}).get(name) if line else None
        is_here = not line or (found.parent == line[-1] if found else subns and subns.status.deletion_policy)
        if is_here and name not in line:
            self.drawn.append(name)
            names = sorted({*self.subnamespaces.get(name, ()), *self._below.get(name, ())})
            own = [subns.status.quota.summary] if subns and subns.status.quota else []
            node.budgets = [*own, *self.budgets.get(name, ())]
            node.children = [self.node(child, (*line, name)) for child in names]
            if name in self.closed:
                node.message = f"{node.message} You may not look inside.".strip()
        return node

    def _described(self, name: str, parent: str | None) -> TreeNode:
        found, subns = self.namespaces.get(name), self.subnamespaces.get(parent or "", {}).get(name)
        if found and found.terminating:
            return TreeNode(name, Reason.TERMINATING.value)
        if subns is None:
            return TreeNode(name, "Kept", "It has no SubNamespace.") if parent else TreeNode(name)
        ready = subns.status.condition("Ready")
        expires = f"{expiry:%Y-%m-%dT%H:%M:%S%z}" if (expiry := expiry_of(subns)) else ""
        if ready is None or subns.status.observed_generation != subns.metadata.generation:
            return TreeNode(name, Reason.PENDING.value, "The operator has not answered yet.", expires)
        if ready.status == "True":
            inherited = subns.status.counts.placed if subns.status.counts else 0
            return TreeNode(name, "Ready", f"Inherits {counted(inherited, 'object')}.", expires)
        return TreeNode(name, ready.reason, ready.message, expires)

    def _add_subnamespaces(self, bodies: Iterable[object]) -> None:
        for subns in (msgspec.convert(body, SubNamespace) for body in bodies):
            self.subnamespaces[subns.metadata.namespace][subns.metadata.name] = subns

    def _add_namespace(self, namespace: OwnNamespace) -> None:
        self.namespaces[namespace.name] = namespace
        if namespace.parent:
            self._below[namespace.parent].append(namespace.name)


def _as_own(body: Json) -> OwnNamespace:
    meta = meta_of(body)
    return OwnNamespace(meta.name, meta.labels.get(PARENT, ""), terminating=bool(meta.deletion_timestamp))


async def read_forest(client: Client, top: str | None) -> tuple[list[TreeNode], list[str]]:
    """With the namespaces in it. A SubNamespace that was refused, or whose namespace has moved, stands for none."""
    seen = _Seen(client)
    top = top and namespace_name(top)
    if not await seen.everything():
        seen.reviewed = {namespace.name: namespace for namespace in await _reviewed(client, top)}
        own = {} if top else seen.reviewed
        tops = [name for name, namespace in own.items() if not namespace.parent] or [top or client.home]
        await asyncio.gather(*map(seen.walk, (*tops, *own)))
        if seen.closed.issuperset(tops):
            raise HedgerowError(
                f"You may not list SubNamespaces in {tops[0]}. Name one of yours: hedgerow tree NAMESPACE"
            )
        return [seen.node(name) for name in tops], seen.drawn
    if top and top not in seen.namespaces:
        raise HedgerowError(f"There is no namespace {top}. `hedgerow tree` shows all trees.")
    return [seen.node(name) for name in ([top] if top else seen.roots())], seen.drawn


async def _reviewed(client: Client, top: str | None) -> tuple[OwnNamespace, ...]:
    """The caller's namespaces. Below a `top`, the walk finds the same without them."""
    try:
        own = await own_namespaces(client, top)
    except HedgerowError as error:
        if not top:
            why = printable(str(error))
            typer.echo(f"note: only {client.home} is tried, as your namespaces cannot be listed: {why}", err=True)
        return ()
    if own.incomplete and not top:
        raise HedgerowError("You have too many namespaces to show. Name one: hedgerow tree NAMESPACE")
    return own.namespaces


def _wide(forest: list[TreeNode]) -> str:
    rows = [
        (label, node.state, str(len(node.children)), node.expires, "; ".join(node.budgets), node.message)
        for root in forest
        for label, node in _rows(root, "", "")
    ]
    return table(("NAME", "STATE", "CHILDREN", "EXPIRES", "USES", "MESSAGE"), rows)


def draw(forest: list[TreeNode]) -> list[str]:
    rows = [row for root in forest for row in _rows(root, "", "")]
    name_width = max((len(label) for label, _ in rows), default=0)
    state_width = max((len(node.state) for _, node in rows), default=0)

    def line(label: str, node: TreeNode) -> str:
        expires = f"Expires {node.expires}." if node.expires else ""
        sentences = " ".join(filter(None, (node.message, expires, *(f"Uses {budget}." for budget in node.budgets))))
        return f"{label:<{name_width}}  {node.state:<{state_width}}  {printable(sentences)}".rstrip()

    return [line(*row) for row in rows]


def _rows(node: TreeNode, branch: str, stem: str) -> Iterator[tuple[str, TreeNode]]:
    yield branch + node.name, node
    for child in node.children:
        last = child is node.children[-1]
        yield from _rows(child, stem + ("└── " if last else "├── "), stem + ("    " if last else "│   "))
