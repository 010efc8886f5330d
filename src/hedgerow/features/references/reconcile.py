"""Keeps the webhook configuration equal to the policies, and checks each policy against its CRDs."""

from collections.abc import Iterable, Mapping

import structlog

from hedgerow.api.kind import Reason
from hedgerow.api.references import MOST_RESOURCES, ReferencePolicy, ReferencePolicySpec
from hedgerow.authz.policies import Policy, coverage, resources_of
from hedgerow.controller.runner import Reconciler, Result
from hedgerow.features.references.schemas import lacking_paths
from hedgerow.features.references.status import Published, SchemaCheck
from hedgerow.features.references.webhooks import MainWebhooks, ReferenceWebhooks, webhooks
from hedgerow.kube.changes import Patch
from hedgerow.kube.client_configs import with_path
from hedgerow.kube.objects import CRDS, Json, Object, ObjectVersion, Ref
from hedgerow.model.decision import Housekeeping
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot

log = structlog.get_logger()

_STARTUP_CHECK = "the webhooks of the reference policies are not written yet"


class WebhookReconciler(Reconciler[str, Mapping[str, list[Policy]]]):
    name, outcome_type = "references/webhooks", Published
    follows = inputs = (MainWebhooks.resource, ReferenceWebhooks.resource)
    _last: tuple[list[Json], list[Json]] | None = None  # what was sent, and what was stored for it

    def start(self) -> None:
        self.ctx.startup_checks.add(_STARTUP_CHECK)
        self.runner.add("")

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[str]:
        return [""]

    def can_plan(self, key: str) -> bool:
        return self.ctx.cache.is_current([CRDS, ReferencePolicy.resource]) and super().can_plan(key)

    def plan(self, view: Snapshot, key: str) -> Mapping[str, list[Policy]]:
        return view.derive(coverage)

    async def apply(self, key: str, covered: Mapping[str, list[Policy]]) -> Result:
        cache, problem = self.ctx.cache, None
        main, present = cache.get(MainWebhooks, "", "hedgerow"), cache.get(ReferenceWebhooks, "", "hedgerow-references")
        if main and present and main.webhooks:
            await self._publish(webhooks(covered, self.ctx.settings, main.webhooks[0]["clientConfig"]), present)
        else:
            problem = Outcome(Reason.NOT_INSTALLED, "A webhook configuration is missing. Reinstall the chart.")
        self.ctx.startup_checks.discard(_STARTUP_CHECK)
        return Result(Published(covered, problem))

    def failed(self, key: str, covered: Mapping[str, list[Policy]] | None, problem: Outcome) -> Published:
        if covered is None:  # a policy cannot be decoded, so the webhooks stay as they are
            self.ctx.startup_checks.discard(_STARTUP_CHECK)
        return Published(covered or {}, problem)

    async def _publish(self, wanted: list[Json], present: ReferenceWebhooks) -> None:
        """Some clouds add a namespaceSelector to every webhook, which must not cause a write loop."""
        sent, stored = _uncertified(wanted), _uncertified(present.webhooks)
        if sent == stored or self._last == (sent, stored):
            return
        if self._last and self._last[0] == sent:
            self.ctx.writer.back_off(present.ref)
        reply = await self.ctx.writer.write(
            Patch(present.ref, {"webhooks": wanted}, present.metadata), Housekeeping.WEBHOOKS
        )
        self._last = sent, _uncertified((reply or {}).get("webhooks", []))
        log.info("reference webhooks written", count=len(wanted))


def _uncertified(webhooks: list[Json]) -> list[Json]:
    """The webhooks without caBundle and path, which every replica maintains."""
    return [
        {**webhook, "clientConfig": {**with_path(webhook["clientConfig"], ""), "caBundle": ""}} for webhook in webhooks
    ]


class SchemaReconciler(Reconciler[Ref, tuple[ReferencePolicySpec, dict[str, ObjectVersion]] | None]):
    """A policy's CRDs may arrive or change after it was admitted."""

    name, follows, outcome_type = "references/paths", (ReferencePolicy.resource,), SchemaCheck

    def keys(self, ref: Ref, old: Object | None, new: Object | None) -> Iterable[Ref]:
        return [] if old and new and old.metadata.generation == new.metadata.generation else [ref]

    def plan(self, view: Snapshot, ref: Ref) -> tuple[ReferencePolicySpec, dict[str, ObjectVersion]] | None:
        policy = self.ctx.cache.get(ReferencePolicy, "", ref.name)
        return (policy.spec, view.derive(_crd_versions, ref.name)) if policy else None

    async def apply(self, ref: Ref, planned: tuple[ReferencePolicySpec, dict[str, ObjectVersion]] | None) -> Result:
        if planned is None:
            return Result()
        spec, versions = planned
        named = {resource for resource in spec.resources if not resource.startswith("*")}
        whole = versions and named <= set(versions) and len(versions) <= MOST_RESOURCES
        crds = [await self.ctx.client.get(version.ref) for version in versions.values()] if whole else [None]
        return Result(SchemaCheck(spec, [] if None in crds else lacking_paths(spec, list(filter(None, crds)))))


def _crd_versions(view: Snapshot, name: str) -> dict[str, ObjectVersion]:
    policy = view.get(ReferencePolicy, "", name)
    metas = (view.meta(Ref(CRDS, "", each)) for each in (resources_of(view, policy.spec) if policy else ()))
    return {meta.name: ObjectVersion.of(CRDS, meta) for meta in metas if meta}
