"""Who can reach each Secret that is shared, for `hedgerow map`."""

from dataclasses import dataclass
from itertools import islice

from hedgerow.analysis.who.answers import AccessAnswer, built_in_among, in_order
from hedgerow.analysis.who.holders import Holders
from hedgerow.analysis.who.moves import Moves
from hedgerow.analysis.who.paths import Path, PathStep, shortest_by_binding
from hedgerow.analysis.who.search import Backward
from hedgerow.analysis.who.subjects import Subject
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.memory import MemorySnapshot

MOST_ON_A_PAGE = 50_000  # subjects, over all Secrets
MOST_FOR_ONE = 500
_MOST_RANKED = 500_000  # subjects, over all Secrets, among which those on the page are chosen


@dataclass(kw_only=True)
class SharedSecrets(AccessAnswer):
    secrets: dict[Ref, dict[Subject, list[Path]]]
    cut: set[Ref]  # those that have more subjects

    def for_page(self) -> Json:
        numbers: dict[PathStep, int] = {}

        def shown(paths: list[Path]) -> list[Json]:
            return [
                {
                    "route": path.route,
                    "steps": [numbers.setdefault(step, len(numbers)) for step in path.steps],
                    "also": others,
                    "part": str(path.part),
                }
                for path, others in shortest_by_binding(paths)
            ]

        secrets = [
            {
                "namespace": ref.namespace,
                "name": f"{ref.resource}/{ref.name}",
                "cut": ref in self.cut,
                "subjects": [{"name": str(each), "paths": shown(paths)} for each, paths in subjects.items()],
            }
            for ref, subjects in self.secrets.items()
        ]
        steps = [number.text for number in numbers]
        return {"secrets": secrets, "steps": steps, "unread": self.unread, "notes": self.all_notes}


def shared_secrets(snapshot: MemorySnapshot, moves: Moves) -> SharedSecrets:
    holders, search = Holders(snapshot), Backward(moves)
    sources, answer = holders.shared("secrets"), SharedSecrets(namespaces=set(), secrets={}, cut=set())
    most = min(MOST_FOR_ONE, MOST_ON_A_PAGE // max(len(sources), 1))
    for source in sources:
        entries = holders.entries(source)
        found = search.subjects(entries, _MOST_RANKED // len(sources))
        answer.cut |= {source} if len(found) > most else set()
        found = answer.secrets[source] = dict(islice(in_order(found, built_in_among(snapshot, found)).items(), most))
        answer.namespaces |= {*(entry.goal.namespace for entry in entries), *(each.home for each in found)} - {""}
    return answer
