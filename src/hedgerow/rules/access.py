"""The author check: what a write needs its writer to hold, and how a refusal reads."""

from typing import NamedTuple, Protocol

from hedgerow.errors import HedgerowError
from hedgerow.kube.objects import Json, Ref
from hedgerow.rules.snapshot import Cluster

_NEVER_DELEGATED = ("label", "override", "approve")


class Refusal(HedgerowError):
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

    async def may(self, need: Need) -> bool: ...

    async def require(self, *needs: Need, to: str) -> None:
        """Raises a `Refusal` that lists every need the writer lacks. `to` completes "may not"."""

    async def fetch(self, ref: Ref) -> Json | None:
        """The object as it is now. Only for what the writer was shown to be allowed to read."""

    async def is_namespaced(self, resource: str) -> bool: ...

    def warn(self, message: str) -> None: ...


def deputy_holds(need: Need, home: str) -> bool:
    """A deputy writes for whoever controls `home`: it holds everything there and nothing elsewhere."""
    return need.verb not in _NEVER_DELEGATED and need.on.namespace == home


def lacking(author: str, missing: list[Need], to: str, kind: str, *, deputy: bool) -> Refusal:
    what = " or ".join(map(str, missing))
    if deputy:
        return Refusal(
            f"{author} is a deputy, which holds nothing outside the {kind}'s own namespace and below. "
            f"It may not {what}, and so may not {to}. Have someone who holds that apply the {kind}."
        )
    return Refusal(
        f"{author} may not {what}, and so may not {to}. "
        f"Ask for that permission, or have someone who holds it create the {kind}."
    )
