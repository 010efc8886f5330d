"""Checks that the chart's admission policies are installed. Without them labels and consents can be forged."""

import asyncio
from collections.abc import Iterable, Sequence

import structlog

from hedgerow.errors import HedgerowError
from hedgerow.kube.client import Client
from hedgerow.kube.informer import Informer, WatchState
from hedgerow.kube.objects import Object, Ref

log = structlog.get_logger()

_POLICIES = "validatingadmissionpolicies.admissionregistration.k8s.io"
_BINDINGS = "validatingadmissionpolicybindings.admissionregistration.k8s.io"
_PATIENCE_SECONDS = 5  # Helm creates the Deployment before the policies


class AdmissionPolicies:
    def __init__(self, client: Client, policies: Iterable[str], webhooks: Sequence[Ref], watch_seconds: int) -> None:
        named = (Ref(resource, "", name) for name in sorted(set(policies)) for resource in (_POLICIES, _BINDINGS))
        self._expected = [*webhooks, *named]
        self._informers = {
            Ref(resource): Informer(
                client, Ref(resource), Object, labels="app.kubernetes.io/name=hedgerow", watch_seconds=watch_seconds
            )
            for resource in (_POLICIES, _BINDINGS)
        }
        for ref in webhooks:
            self._informers[ref] = Informer(client, ref, Object, watch_seconds=watch_seconds)

    def missing(self) -> list[Ref]:
        return [ref for ref in self._expected if self._informer_of(ref).store.get("", ref.name) is None]

    def _informer_of(self, ref: Ref) -> Informer[Object]:
        return self._informers.get(ref) or self._informers[Ref(ref.resource)]

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for informer in self._informers.values():
                informer.store.listeners.append(self._changed)
                tasks.create_task(informer.run())

    async def require(self) -> None:
        deadline = asyncio.get_running_loop().time() + _PATIENCE_SECONDS
        while missing := self.missing():
            if asyncio.get_running_loop().time() > deadline:
                if any(
                    informer.state in (WatchState.STARTING, WatchState.STALE) for informer in self._informers.values()
                ):
                    raise HedgerowError(
                        "Cannot read the admission guards; the lines above say why. Check that the API server "
                        "is reachable and that the operator runs as the chart's ServiceAccount. "
                        "To run on a Role alone, set WATCH_NAMESPACE to one name."
                    )
                raise HedgerowError(
                    f"The admission guards are not installed: {', '.join(map(str, missing))}. Install the whole "
                    "chart on Kubernetes 1.30 or later, confine the operator with WATCH_NAMESPACE set to one name, "
                    "or waive this with INSECURE_NO_NAMESPACE_ISOLATION=1."
                )
            await asyncio.sleep(0.02)

    def _changed(self, old: Object | None, new: Object | None) -> None:
        if old and new is None and (missing := self.missing()):
            log.error("admission guards were removed; reinstall the chart", missing=[str(ref) for ref in missing])
