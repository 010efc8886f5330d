"""The parts of a feature that do I/O. Each is handed all that it works with, and looks nothing up."""

from collections import Counter
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from aiohttp.typedefs import Handler

from hedgerow.controller.cache import Cache
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.controller.runner import Reconciler
from hedgerow.features.contract import Gate
from hedgerow.kube.client import Client
from hedgerow.propagation.hooks import CopyHook
from hedgerow.propagation.reconciler import CopyReconciler


class Leader(NamedTuple):
    ctx: LeaderContext
    copies: CopyReconciler
    gates: Sequence[Gate]  # of all features


class Admitter(NamedTuple):
    """What every replica has, leader or not."""

    client: Client
    cache: Cache
    home: str  # the operator's namespace
    decisions: Counter[tuple[str, str]]  # for metrics, by kind and decision


class Webhooks(NamedTuple):
    routes: Mapping[str, Handler]  # by the webhook's name
    run: Callable[[], Coroutine[Any, Any, None]] | None = None  # for as long as they are served


class Runtime(NamedTuple):
    reconcilers: Callable[[Leader], Iterable[Reconciler[Any, Any]]] = lambda leader: ()
    copy_hook: Callable[[LeaderContext], CopyHook] | None = None
    webhooks: Callable[[Admitter], Webhooks] | None = None
    gauges: Callable[[Cache], Iterable[Gauge]] = lambda cache: ()
