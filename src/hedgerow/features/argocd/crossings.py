"""The namespaces that an Argo CD project may deploy into, or take Applications from."""

from collections.abc import Iterator

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.kind import Reason
from hedgerow.authz.names import as_meant
from hedgerow.authz.projects import may_list
from hedgerow.features.argocd.matching import Listing, matches
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.decision import unknown
from hedgerow.model.memory import MemorySnapshot

LISTING = Way(
    name="argocd",
    noun="Argo CD listing",
    plural="Argo CD listings",
    carries_value=False,
    breaks_receiver=False,
    is_ours=True,
)

_AT_REST = Listing((), lambda view, name: True, finalizes=False, hosts_applications=False)


def listings(snapshot: MemorySnapshot) -> Iterator[Crossing]:
    for project in snapshot.all(ArgoProject, snapshot.settings.argocd.namespace):
        sets = [("destination", destination.namespaces) for destination in project.spec.destinations or ()]
        if project.spec.source_namespaces:
            sets.append(("source", project.spec.source_namespaces))
        for role, chosen in sets:
            for match in matches(snapshot, as_meant(snapshot, project, chosen), role, _AT_REST):
                target, decision = whole_namespace(match.namespace), may_list(snapshot, [match.namespace], project)
                crossing = Crossing(LISTING, project.ref, target, (project.ref,), decision, detail=role)
                if match.withheld:
                    waits = unknown(f"Withheld: {match.withheld}.", reason=Reason.WAITING)
                    crossing = crossing._replace(because=waits, outcome=waits.outcome, is_active=False)
                yield crossing
