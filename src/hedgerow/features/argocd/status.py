"""The status of an ArgoProject. It follows the list writes, and so is batched like them."""

from typing import NamedTuple

from hedgerow.api.argocd import ArgoProject, ArgoProjectStatus
from hedgerow.api.argocd_types import AppProject
from hedgerow.api.kind import Reason, Status
from hedgerow.authz.namespaces import is_reliable
from hedgerow.features.argocd.plan import NamespaceList
from hedgerow.kube.objects import Ref
from hedgerow.model.conditions import ReadyCondition, counted
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Snapshot


class ListResult(NamedTuple):
    """The reconciler's outcome, under the AppProject's address."""

    planned: NamespaceList | None  # None: it could not be planned
    problem: Outcome | None


def project_status(view: Snapshot, project: ArgoProject) -> Status | None:
    meta, home = project.metadata, view.settings.argocd.namespace
    if meta.namespace != home:
        conditions = ReadyCondition(Reason.FORBIDDEN, misplaced(home), stalled=True).conditions()
        return ArgoProjectStatus(conditions=conditions)
    result = view.result(ListResult, Ref(AppProject.resource, meta.namespace, meta.name))
    if result is None or (result.planned and result.planned.generation != meta.generation):
        return None
    planned = result.planned or NamespaceList()
    faults = (is_reliable(view.settings, chosen, field) for field, chosen in project.namespace_sets.items())
    if result.problem:
        condition = ReadyCondition(*result.problem)
    elif denials := [each for each in faults if each.denied]:
        condition = ReadyCondition(*denials[0].outcome, stalled=True)
    elif planned.needs_finalizer:
        waiting = counted(len(planned.needs_finalizer), "namespace")
        condition = ReadyCondition(Reason.PROGRESSING, f"The finalizer is being set on {waiting}, to be listed next.")
    else:
        lists = ((planned.sources, "source namespace"), (planned.destinations, "destination"))
        summary = " and ".join(counted(each.listed, noun) for each, noun in lists if each) or "no namespace for it"
        withheld = sum(each.withheld for each, _ in lists if each)
        more = f" {withheld} more match but are withheld: see the matches in status." if withheld else ""
        condition = ReadyCondition(Reason.LISTED, f"The AppProject lists {summary}.{more}", ready=True)
    return ArgoProjectStatus(
        conditions=condition.conditions(), source_namespaces=planned.sources, destinations=planned.destinations
    )


def misplaced(home: str) -> str:
    return f"Argo CD reads AppProjects only in {home}. Create the ArgoProject there, or correct argocd.namespace."
