"""All that a planner may know. The operator implements it over its caches and tracks what was read."""

from collections.abc import Callable, Collection, Hashable
from datetime import datetime
from typing import Concatenate, ParamSpec, Protocol, Self, TypeVar

from hedgerow.api.settings import Settings
from hedgerow.kube.objects import Json, Keys, Meta, Object, Ref
from hedgerow.model.desired import CopyState
from hedgerow.model.problem import Outcome

T = TypeVar("T", bound=Object)
R = TypeVar("R")
P = ParamSpec("P")


F = TypeVar("F", bound=Callable[..., object])

USUAL_VALUES: dict[object, object] = {}  # by function


def usually(value: object) -> Callable[[F], F]:
    """For a function that is derived for every namespace, and quickly gives `value` for most. That is then not kept."""

    def note(function: F) -> F:
        USUAL_VALUES[function] = value
        return function

    return note


class Cluster(Protocol):
    """`get` and `all` raise `UndecodableError` rather than leave an object out. Metadata can always be read."""

    @property
    def settings(self) -> Settings: ...

    def has(self, resource: str) -> bool:
        """Whether that resource can be asked for. The operator watches only those of the features that are on."""

    def get(self, kind: type[T], namespace: str, name: str) -> T | None: ...

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        """In one namespace, or for a cluster-scoped kind in none."""

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        """The objects for which `index` gives `key`. It skips undecodable ones, so use it only for grants."""

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        """`function(self, *args)`, computed once for all who ask. They are run again only if it changes."""

    def passed(self, moment: datetime) -> bool: ...

    def meta(self, ref: Ref) -> Meta | None: ...

    def metas(self, resource: str, namespace: str) -> Collection[Meta]: ...


class AsyncCluster(Cluster, Protocol):
    """For code that may await."""

    async def in_thread(self, job: Callable[[Cluster], R]) -> R:
        """`job(cluster)`, away from the operator's event loop. The cluster may change while it runs."""


class Snapshot(Cluster, Protocol):
    def body(self, ref: Ref) -> Json | Outcome:
        """An existing object in full; or `PENDING` while it is being read, or why it cannot be."""

    def size(self, ref: Ref) -> int:
        """What its body counts toward its tenant's `sourceBytes`; 0 until it has been read."""

    def derive_soon(
        self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R | Outcome:
        """Like `derive`, but `PENDING` if this run has held the event loop for long enough. It is then run again."""

    def compute(self, namespace: str, key: Hashable, job: Callable[[], R]) -> R | Outcome:
        """`job()` from a worker thread, or `PENDING` until then. `key` stands for all that the result depends on."""

    def claim(self, namespace: str, count: int) -> Outcome | None:
        """Counts objects that a derived value keeps in memory against that tenant. Says why, if there is no room."""

    def first_asked(self, key: Hashable) -> datetime:
        """When planners began to ask this. It is forgotten when none does, so store it soon."""

    def result(self, kind: type[R], key: Hashable) -> R | None:
        """The latest outcome of that type that a reconciler returned for that key."""

    def crd_uid(self, kind: type[Object]) -> str: ...

    def is_served(self, resource: str) -> bool:
        """A resource that the cluster does not serve reads as empty, which says nothing about its objects."""

    def copies(self, consent: Hashable) -> Collection[CopyState] | None:
        """The state of each copy under that consent, or None while any is pending. New content is no change."""
