"""All that a planner may know. The operator implements it over its caches and notes what was read."""

from collections.abc import Callable, Collection, Hashable
from datetime import datetime
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar

from hedgerow.api.settings import Settings
from hedgerow.kube.objects import Json, Keys, Meta, Object, Ref
from hedgerow.model.desired import CopyState, Outcome

T = TypeVar("T", bound=Object)
R = TypeVar("R")
P = ParamSpec("P")


class Cluster(Protocol):
    @property
    def settings(self) -> Settings: ...

    def get(self, kind: type[T], namespace: str, name: str) -> T | None: ...

    def all(self, kind: type[T], namespace: str = "") -> Collection[T]:
        """In one namespace, or for a cluster-scoped kind in none."""

    def find(self, kind: type[T], index: Callable[[T], Keys], key: str) -> Collection[T]:
        """The objects, in any namespace, for which `index` gives `key`."""

    def derive(self, function: Callable[Concatenate[Self, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        """`function(self, *args)`, computed once for all who ask. They are run again only if it changes."""

    def meta(self, ref: Ref) -> Meta | None: ...

    def metas(self, resource: str, namespace: str) -> Collection[Meta]: ...


class Snapshot(Cluster, Protocol):
    def body(self, ref: Ref) -> Json | Outcome:
        """An existing object in full; or `PENDING` while it is being read, or why it cannot be."""

    def passed(self, moment: datetime) -> bool: ...

    def first_asked(self, key: Hashable) -> datetime:
        """When planners began to ask this. It is forgotten when none does, so store it soon."""

    def note(self, key: Hashable) -> Any:
        """What a controller has noted under that key, such as a refused write; None if nothing."""

    def copies(self, consent: Hashable) -> Collection[CopyState] | None:
        """What became of the claims under that consent, or None while any is pending."""
