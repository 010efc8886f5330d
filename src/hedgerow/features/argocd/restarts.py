"""Restarts the workloads that read `application.namespaces` at start, once it has stopped changing."""

from collections.abc import Iterable

import structlog

from hedgerow.api.argocd_types import PARAMETERS_NAME, Parameters
from hedgerow.api.labels import ARGOCD_RESTART
from hedgerow.authz.projects import may_restart_argocd
from hedgerow.controller.runner import Reconciler
from hedgerow.kube.changes import Patch
from hedgerow.kube.objects import Ref, meta_of
from hedgerow.model.desired import fingerprint
from hedgerow.model.snapshot import Snapshot

log = structlog.get_logger()

_MOST_POSTPONEMENTS = 10


class ArgoRestartReconciler(Reconciler[str, Parameters | None]):
    """A Pod template carries a hash of the value, so a restart is neither lost nor repeated after a crash."""

    name = "argocd/restarts"
    follows = inputs = (Parameters.resource,)

    def keys(self, ref: Ref, old: Parameters | None, new: Parameters | None) -> Iterable[str]:
        if new is None or (old and old.data == new.data):
            return ()
        own = self.ctx.settings.argocd
        for workload in own.restart:
            self.runner.debounce(workload, own.restart_after_seconds, _MOST_POSTPONEMENTS * own.restart_after_seconds)
        return own.restart

    def plan(self, view: Snapshot, workload: str) -> Parameters | None:
        return self.ctx.cache.get(Parameters, view.settings.argocd.namespace, PARAMETERS_NAME)

    async def apply(self, workload: str, parameters: Parameters | None) -> None:
        plural, _, name = workload.partition("/")
        ref = Ref(f"{plural}.apps", self.ctx.settings.argocd.namespace, name)
        if parameters and (body := await self.ctx.client.get(ref)):
            stamp = {ARGOCD_RESTART: fingerprint(parameters.data.namespaces)}
            if not stamp.items() <= body["spec"]["template"]["metadata"].get("annotations", {}).items():
                patch = {"spec": {"template": {"metadata": {"annotations": stamp}}}}
                because = may_restart_argocd(self.ctx.settings, workload)
                await self.ctx.writer.write(Patch(ref, patch, meta_of(body)), because)
                log.info("Argo CD workload restarted", object=str(ref))
