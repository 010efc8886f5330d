"""Has each install's source fetched and rendered in its tenant's turn, and caches the result."""

from collections import Counter
from collections.abc import Sequence

import msgspec
import structlog

from hedgerow.api.install import ScopedInstall
from hedgerow.authz.rbac import BoundRule, uncovered
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.features.install.renderer import Rendered, Renderer, RenderingAccount
from hedgerow.features.install.sources import SourceInputs, Sources
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.shares import Slots
from hedgerow.model.inventory import Record
from hedgerow.render.sandbox import sandbox_gaps, worker_reply
from hedgerow.render.warm import WarmWorker

log = structlog.get_logger()

_STARTUP_CHECK = "the sandbox for installs is not tested yet"
_AT_ONCE = {"fetch": (12, 3), "render": (3, 1)}  # in all, and for one tenant


class Bundles:
    def __init__(self, ctx: LeaderContext) -> None:
        self.sources = Sources(ctx, self._work)
        self._ctx = ctx
        self._known: dict[Ref, tuple[object, Rendered, str]] = {}  # with its key, and the tenant that is charged
        self._held: Counter[str] = Counter()
        self._slots = {verb: Slots(*limits) for verb, limits in _AT_ONCE.items()}
        self._enforced: bool | None = None
        self._warm = WarmWorker()

    def start(self) -> None:
        self._ctx.startup_checks.add(_STARTUP_CHECK)
        self._ctx.tasks.create_task(self._probe())
        self._ctx.callback(self._warm.close)

    async def _probe(self) -> None:
        """This only reports. Each worker finds out for itself, and refuses if it must."""
        if gaps := await sandbox_gaps():
            required = self._ctx.settings.install.require_sandbox
            effect = "installs are refused" if required else "sources are fetched and rendered all the same"
            log.warning("the install sandbox is not enforced", cause="; ".join(gaps), effect=effect)
        else:
            log.info("the install sandbox is enforced")
        self._enforced = not gaps
        self._ctx.startup_checks.discard(_STARTUP_CHECK)

    def gauges(self) -> list[Gauge]:
        values = {} if self._enforced is None else {(): self._enforced}
        return [Gauge("install_sandbox_enforced", "1 if the kernel confines fetching and rendering.", values)]

    def cached(self, ref: Ref, key: object, rules: Sequence[BoundRule]) -> Rendered | None:
        known_as, known, _ = self._known.get(ref, (None, None, ""))
        is_current = known and known_as == key and len(uncovered(known.unread, rules)) == len(known.unread)
        return known if is_current else None

    def latest(self, ref: Ref) -> Rendered | None:
        return self._known[ref][1] if ref in self._known else None

    def keep(self, ref: Ref, key: object, rendered: Rendered) -> None:
        """What does not fit in the tenant's `sourceBytes` is read or rendered again at each run."""
        self.drop(ref)
        tenant = self._ctx.cache.tenant_of(ref.namespace)
        if self._held[tenant] + len(rendered.packed) <= self._ctx.settings.limits.of(tenant, "sourceBytes")[0]:
            self._known[ref] = key, rendered, tenant
            self._held[tenant] += len(rendered.packed)

    def forget(self, ref: Ref) -> None:
        self.sources.forget(ref)
        self.drop(ref)

    def drop(self, ref: Ref) -> None:
        if known := self._known.pop(ref, None):
            self._held[known[2]] -= len(known[1].packed)

    async def render(
        self,
        install: ScopedInstall,
        account: RenderingAccount,
        inputs: SourceInputs,
        record: Record,
        previous: Sequence[msgspec.Raw],
    ) -> Rendered:
        await self.sources.require_files(install, account.client, inputs, record.revision)
        return await Renderer(self._work, self._ctx.cache.shares.in_thread).render(
            install, account, inputs, record, previous
        )

    async def _work(self, verb: str, install: ScopedInstall, job: Json) -> msgspec.Raw:
        async with self._slots[verb].held(self._ctx.cache.tenant_of(install.metadata.namespace)):
            job = {**job, "requireSandbox": self._ctx.settings.install.require_sandbox}
            return await worker_reply(verb, job, self._warm.run)
