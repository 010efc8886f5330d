"""One operator process. Every replica keeps caches and serves the webhook; the leader also writes."""

import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime

import structlog
from msgspec.structs import replace

from hedgerow.admission.certificate import AMENDING_CONFIGURATION, CONFIGURATION, ServingCertificate
from hedgerow.admission.review import Reviewer
from hedgerow.api.settings import Settings
from hedgerow.argocd.feature import argocd, argocd_turned_off
from hedgerow.feature import Feature
from hedgerow.install.feature import install, install_turned_off
from hedgerow.kube.client import Client
from hedgerow.kube.events import Recorder
from hedgerow.kube.informer import State
from hedgerow.kube.lease import Election
from hedgerow.kube.objects import Namespace, Object
from hedgerow.operator.guards import Guards
from hedgerow.operator.options import Options
from hedgerow.placement.engine import Engine
from hedgerow.runtime.cache import Cache
from hedgerow.runtime.term import Term
from hedgerow.sharing.feature import sharing
from hedgerow.tree.feature import tree
from hedgerow.tree.planner import limits_have_landed
from hedgerow.trust.feature import trust

log = structlog.get_logger()

NAME = "hedgerow"


def enabled_features(settings: Settings) -> Iterator[Feature]:
    if settings.sharing.enabled:
        yield sharing(settings)
    if settings.tree.enabled:
        yield tree(settings)
    if settings.trust.enabled:
        yield trust(settings)
    yield install() if settings.install.enabled else install_turned_off()
    if not settings.argocd.enabled:
        yield argocd_turned_off()
    elif settings.tree.enabled:
        yield argocd(settings, limits_have_landed, tree(settings).watches)
    else:
        yield argocd(settings, lambda view, name: True, ())


class Replica:
    def __init__(self, client: Client, options: Options) -> None:
        home = client.transport.login.latest.namespace
        settings = replace(options.settings, excluded_namespaces=(*options.settings.excluded_namespaces, home))
        self.client = client
        self.options = options
        self.features = features = list(enabled_features(settings))
        watches: dict[str, type[Object]] = {Namespace.resource: Namespace}
        for feature in features:
            # Where two features watch one resource, the model that keeps more wins.
            watches |= {name: model for name, model in feature.watches.items() if watches.get(name, Object) is Object}
        scopes = {name: scope for feature in features for name, scope in feature.scopes.items()}
        self.cache = Cache(client, settings, watches, scopes, options.watch_seconds)
        checks = {kind: check for feature in features for kind, check in feature.checks.items()}
        self.reviewer = Reviewer(client, self.cache, checks)
        policies = ["hedgerow-namespace-labels", *(name for feature in features for name in feature.guards)]
        amendments = {kind: amend for feature in features for kind, amend in feature.amendments.items()}
        self.amender = Reviewer(client, self.cache, amendments)
        webhooks = [CONFIGURATION, AMENDING_CONFIGURATION] if amendments else [CONFIGURATION]
        self.guards = Guards(client, policies, webhooks, options.watch_seconds)
        self.certificate = ServingCertificate(
            client, home, webhooks, options.certificate_seconds, options.watch_seconds
        )
        self.election = Election(client, home, NAME, options.identity)
        self.recorder = Recorder(client, NAME)
        self.term: Term | None = None
        self.engine: Engine | None = None

    def why_not_ready(self) -> list[str]:
        reasons = [f"the cache of {name} is not synced" for name in self.cache.in_state(State.STARTING, State.STALE)]
        if self.certificate.expires is None or self.certificate.expires <= datetime.now(UTC):
            reasons.append("there is no valid webhook certificate")
        return reasons

    async def campaign(self) -> None:
        await self.cache.until(lambda: not self.cache.in_state(State.STARTING))
        await self.election.run(self._lead)

    async def _lead(self) -> None:
        with Term(self.client, self.cache, self.recorder) as term:
            engine = Engine(term, [feature.supplier for feature in self.features if feature.supplier])
            for feature in self.features:
                feature.start(term, engine.plans)
            await engine.survey()
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(term.run())
                    await engine.plans.current()
                    self.term, self.engine = term, engine
                    log.info("every namespace is planned")
            finally:
                self.term = self.engine = None
