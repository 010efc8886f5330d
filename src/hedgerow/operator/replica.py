"""One operator process. Every replica keeps caches and serves the webhook; the leader also writes."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pkgutil import resolve_name

import structlog
from aiohttp.typedefs import Handler
from msgspec.structs import replace

from hedgerow import __version__
from hedgerow.api.generate import schema_hash
from hedgerow.api.kind import Kind
from hedgerow.api.labels import GROUP, NAMESPACE_NAME, OPERATOR_SCHEMA, OPERATOR_VERSION
from hedgerow.api.settings import Settings
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import LeaderContext
from hedgerow.features.contract import Wiring
from hedgerow.features.registry import enabled_features, handlers_of, watches_of, wirings_of
from hedgerow.features.runtime import Admitter, Runtime
from hedgerow.kube.client import Client
from hedgerow.kube.events import Recorder
from hedgerow.kube.informer import WatchState
from hedgerow.kube.lease import LEASES, Election, Terms
from hedgerow.kube.objects import Meta, Namespace, Object, Ref
from hedgerow.kube.rbac import ClusterRole, ClusterRoleBinding
from hedgerow.model.holders import NameLease
from hedgerow.model.kinds import may_be_built_in
from hedgerow.operator.leader import Leadership, start_reconcilers
from hedgerow.operator.options import Options
from hedgerow.operator.policies import AdmissionPolicies
from hedgerow.webhook.certificate import CONFIGURATION, MUTATING_CONFIGURATION, ServingCertificate
from hedgerow.webhook.keys import REVIEWS
from hedgerow.webhook.live import mutated
from hedgerow.webhook.server import Reviewer, answered
from hedgerow.webhook.turns import Turns
from hedgerow.webhook.usage import Usage

log = structlog.get_logger()

NAME = "hedgerow"


class Admission:
    """The webhook and the admission policies. A confined operator has neither."""

    def __init__(
        self,
        client: Client,
        cache: Cache,
        wirings: Sequence[Wiring],
        runtimes: Sequence[Runtime],
        home: str,
        options: Options,
    ) -> None:
        handlers = handlers_of(wirings)
        mutations = {kind: partial(mutated, own.mutate) for kind, own in handlers.items()}
        self.usage, turns = Usage(cache, handlers), Turns(cache.shares)
        validations = {kind: own.admit for kind, own in handlers.items()}
        reviews = {
            kind: answer for feature in enabled_features(cache.settings) for kind, answer in feature.reviews.items()
        }
        self.reviewer = Reviewer(client, cache, validations | reviews, turns, self.usage)
        admitter = Admitter(client, cache, home, self.reviewer.decisions)
        self.of_features = [runtime.webhooks(admitter) for runtime in runtimes if runtime.webhooks]
        foreign = (pair for wiring in wirings for pair in wiring.foreign_validators.items())
        self.routes: dict[str, Handler] = {
            f"authors.{GROUP}": partial(answered, self.reviewer, None),
            f"stamps.{GROUP}": partial(answered, Reviewer(client, cache, mutations, turns, None), None),
            REVIEWS: partial(answered, Reviewer(client, cache, reviews, turns, None), None),
            **{name: handler for served in self.of_features for name, handler in served.routes.items()},
            **{name: partial(answered, self.reviewer, check) for name, check in foreign},
        }
        configurations = (ref for wiring in wirings for ref in wiring.webhooks)
        webhooks = [CONFIGURATION, *([MUTATING_CONFIGURATION] if mutations else []), *configurations]
        policies = ["hedgerow-namespace-labels", *(name for wiring in wirings for name in wiring.policies)]
        self.policies = AdmissionPolicies(client, policies, webhooks, options.watch_seconds)
        self.certificate = ServingCertificate(
            client, home, webhooks, options.certificate_seconds, options.watch_seconds
        )


class Replica:
    def __init__(self, client: Client, options: Options) -> None:
        home, settings = client.home, options.settings
        if settings.confined:
            (home,) = settings.served_namespaces
        else:
            settings = replace(settings, excluded_namespaces=(*settings.excluded_namespaces, home), home=home)
        self.client = client
        self.options = options
        self.wirings = wirings_of(settings)
        names = (feature.runtime for feature in enabled_features(settings) if feature.runtime)
        self.runtimes: list[Runtime] = list(map(resolve_name, names))
        self.cache = cache_for(client, settings, self.wirings, options.watch_seconds)
        self.admission: Admission | None = None
        if not settings.confined:
            self.admission = Admission(client, self.cache, self.wirings, self.runtimes, home, options)
        about = {OPERATOR_VERSION: __version__, OPERATOR_SCHEMA: schema_hash()}
        self.election = Election(client, Terms(Ref(LEASES, home, NAME), options.identity, options.lease_seconds, about))
        self.recorder = Recorder(client, NAME, lambda ref: self.cache.lane_of(ref).tenant)
        self.leadership: Leadership | None = None

    def why_not_ready(self) -> list[str]:
        # Another project's conversion webhook may be down, which must not take every replica out of the Service.
        sources = (self.cache.informers[name].scope.resource for name in self.cache.in_state(WatchState.STALE))
        stale = [name for name in sources if may_be_built_in(name) or name.endswith(GROUP)]
        reasons = [f"the cache of {name} is not synced" for name in (*self.cache.in_state(WatchState.STARTING), *stale)]
        if self.admission and not ((expires := self.admission.certificate.expires) and expires > datetime.now(UTC)):
            reasons.append("there is no valid webhook certificate")
        return reasons

    def why_not_leading(self) -> list[str]:
        return sorted(self.leadership.ctx.startup_checks) if self.leadership else ["this replica is not leading"]

    async def run_election(self) -> None:
        await self.cache.until(lambda: not self.cache.in_state(WatchState.STARTING))
        await self.election.run(self._lead)

    async def _lead(self) -> None:
        with LeaderContext(self.client, self.cache, self.recorder, self.election.predecessor_seen) as ctx:
            try:
                async with ctx.tasks:
                    leadership = start_reconcilers(ctx, self.wirings, self.runtimes)
                    await leadership.copies.plans.until_all_are_planned()
                    self.leadership = leadership
                    log.info("every namespace is planned")
            finally:
                self.leadership = None


def cache_for(client: Client, settings: Settings, wirings: Sequence[Wiring], watch_seconds: int) -> Cache:
    watches = watches_of(wirings)
    if not settings.confined:
        scopes = {name: scope for wiring in wirings for name, scope in wiring.scopes.items()}
        scopes[NameLease.resource] = Ref(NameLease.resource, settings.home)
        return Cache(client, settings, watches, scopes, watch_seconds, given={})
    # A confined operator sees a cluster of one namespace, with nothing cluster-scoped in it.
    (here,) = settings.served_namespaces
    given: dict[str, Sequence[Object]] = {name: () for name, model in watches.items() if _is_cluster_scoped(model)}
    given[Namespace.resource] = [Namespace(metadata=Meta(here, uid=here, labels={NAMESPACE_NAME: here}))]
    return Cache(client, settings, watches, {name: Ref(name, here) for name in watches}, watch_seconds, given)


def _is_cluster_scoped(model: type[Object]) -> bool:
    return model in (ClusterRole, ClusterRoleBinding) or (issubclass(model, Kind) and not model.namespaced)
