"""The author check: what a write needs its writer to hold, and how a refusal reads."""

from datetime import datetime
from typing import Any, NamedTuple, Protocol

from hedgerow.api.labels import GROUP
from hedgerow.errors import HedgerowError
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.snapshot import Cluster

_NEVER_DELEGATED = ("label", "override", "approve")


class Denied(HedgerowError):
    """The write is not allowed. The message completes `Export "db" refused: `."""


class Need(NamedTuple):
    """A verb on an object; with no name, on all of them; with no namespace, cluster-wide."""

    verb: str
    on: Ref

    def __str__(self) -> str:
        name = f"/{self.on.name}" if self.on.name else ""
        where = f"in {self.on.namespace}" if self.on.namespace else "cluster-wide"
        return f"{self.verb} {self.on.resource}{name} {where}"


class Review(Protocol):
    """One write under review."""

    @property
    def cluster(self) -> Cluster: ...

    @property
    def previous(self) -> Any:
        """The object before an update; None for a create."""

    @property
    def now(self) -> datetime: ...

    @property
    def author(self) -> str: ...

    async def require_account(self, namespace: str, name: str) -> None:
        """Raises a `Denied` unless the writer holds all that the ServiceAccount does, or may impersonate it."""

    async def catch_up(self, *namespaces: str) -> None:
        """Makes `cluster` know these namespaces as they are now, however new."""

    async def until_current(self, *resources: str) -> None:
        """Waits for those caches of `cluster`."""

    async def catch_up_on(self, *collections: Ref) -> None:
        """Makes `cluster` know the objects that these hold now."""

    async def may(self, need: Need) -> bool: ...

    async def require(self, *needs: Need, to: str) -> None:
        """Raises a `Denied` that lists every need the writer lacks. `to` completes "may not"."""

    async def fetch(self, ref: Ref) -> Json | None:
        """The object as it is now. Only for what the writer was shown to be allowed to read."""

    async def is_namespaced(self, resource: str) -> bool: ...

    async def is_served(self, resource: str) -> bool: ...

    def warn(self, message: str) -> None: ...

    def audit(self, key: str, message: str) -> None:
        """Annotates the request in the API server's audit log."""


def label_need(key: str) -> Need:
    return Need("label", Ref(f"namespacelabels.{GROUP}", "", key))


def deputy_holds(cluster: Cluster, deputy: str, need: Need, home: str) -> bool:
    """A deputy writes for whoever controls `home`: it holds everything there and below, and nothing elsewhere."""
    if need.verb in _NEVER_DELEGATED:
        return need == label_need(need.on.name) and cluster.settings.gitops_may_set(deputy, need.on.name)
    if need.on.namespace == home:
        return True
    if need.on.resource == Namespace.resource:  # or a tenant could make a child a root, and so shed its limits
        return False
    namespace = cluster.get(Namespace, "", need.on.namespace)
    return namespace is not None and home in ancestry(cluster, namespace.metadata).names


def lacking(author: str, missing: list[Need], to: str, kind: str, *, deputy: bool) -> Denied:
    what = " or ".join(map(str, missing))
    if deputy:
        return Denied(
            f"{author} is a deputy, which holds nothing outside the {kind}'s own namespace and below. "
            f"It may not {what}, and so may not {to}. Have someone who holds that apply the {kind}."
        )
    return Denied(
        f"{author} may not {what}, and so may not {to}. "
        f"Ask for that permission, or have someone who holds it create the {kind}."
    )
