"""The two answers of `hedgerow who`, with what each could not take into account."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from hedgerow.analysis.who.holders import Entry, Holders
from hedgerow.analysis.who.moves import Moves
from hedgerow.analysis.who.paths import Attains, Path
from hedgerow.analysis.who.search import Backward, forward
from hedgerow.analysis.who.subjects import GROUP, USER, Subject
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.rbac import ClusterRoleBinding
from hedgerow.model.memory import MemorySnapshot

_OF_KUBERNETES = ("kubernetes.io/bootstrapping", "rbac-defaults")
_FILES_ONLY = "This covers only the files. A cluster has bindings of its own, for its admins and controllers."


@dataclass(kw_only=True)
class AccessAnswer:
    namespaces: set[str]  # those whose bindings bear on it
    in_files: bool = False
    unread: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def bears(self, binding: Ref) -> bool:
        return not binding.namespace or binding.namespace in self.namespaces

    def as_json(self) -> Json:
        source = "files" if self.in_files else "cluster"
        return {"source": source, "complete": not self.unread, "unread": self.unread, "notes": self.all_notes}

    @property
    def all_notes(self) -> list[str]:
        return [*self.notes, *[_FILES_ONLY] * self.in_files]


@dataclass(kw_only=True)
class Readers(AccessAnswer):
    """Who can reach the value of one object."""

    asked: Ref
    exists: bool | None
    entries: list[Entry]
    subjects: dict[Subject, list[Path]]
    built_in: set[Subject]  # those that only Kubernetes' own cluster-wide bindings lead from

    @property
    def copies(self) -> list[Entry]:
        return [entry for entry in self.entries[1:] if entry.goal.attains is Attains.OBJECT]

    @property
    def offers(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.goal.attains is not Attains.OBJECT]

    def as_json(self) -> Json:
        subjects = [
            {**each._asdict(), "builtIn": each in self.built_in, "paths": [path.as_json() for path in paths]}
            for each, paths in self.subjects.items()
        ]
        lists = {"copies": self.copies, "offers": self.offers}
        holders = {key: [each.as_json() for each in some] for key, some in lists.items()}
        about = {"object": self.asked._asdict(), "exists": self.exists}
        return {**about, **super().as_json(), **holders, "subjects": subjects}


@dataclass(kw_only=True)
class Reached(AccessAnswer):
    """The Secrets that one caller can reach."""

    caller: Sequence[Subject]
    secrets: dict[Ref, list[Path]]
    bindings: set[Ref]  # of all that it is or can become

    def bears(self, binding: Ref) -> bool:
        return binding in self.bindings

    def as_json(self) -> Json:
        secrets = [
            {"object": ref._asdict(), "paths": [path.as_json() for path in paths]}
            for ref, paths in self.secrets.items()
        ]
        return {"subjects": [each._asdict() for each in self.caller], **super().as_json(), "secrets": secrets}


def readers(snapshot: MemorySnapshot, moves: Moves, asked: Ref) -> Readers:
    entries = Holders(snapshot).entries(asked)
    found = Backward(moves).subjects(entries)
    built_in = built_in_among(snapshot, found)
    namespaces = {*(entry.goal.namespace for entry in entries), *(each.home for each in found)} - {""}
    exists = True if snapshot.raw(asked) else False if snapshot.may_read(asked) else None
    subjects = in_order(found, built_in)
    return Readers(
        namespaces=namespaces, asked=asked, exists=exists, entries=entries, subjects=subjects, built_in=built_in
    )


def built_in_among(snapshot: MemorySnapshot, found: dict[Subject, list[Path]]) -> set[Subject]:
    """Anyone who may write a binding can label it, or add a subject to one of Kubernetes' own. So names count too."""

    def is_built_in(binding: Ref | None) -> bool:
        meta = snapshot.meta(binding) if binding and binding.resource == ClusterRoleBinding.resource else None
        return meta is not None and _OF_KUBERNETES in meta.labels.items()

    return {
        subject
        for subject, paths in found.items()
        if (subject.namespace == "kube-system" or (subject.kind == USER and subject.name.startswith("system:kube-")))
        and all(is_built_in(path.binding) for path in paths)
    }


def in_order(found: dict[Subject, list[Path]], built_in: Collection[Subject]) -> dict[Subject, list[Path]]:
    """Those with more of the value first, and of them those with the shortest path."""

    def rank(subject: Subject) -> tuple[object, ...]:
        best = found[subject][0]
        return subject in built_in, best.part.certificates_only, bool(best.part.keys), len(best.steps), subject

    return {each: found[each] for each in sorted(found, key=rank)}


def reached(snapshot: MemorySnapshot, moves: Moves, caller: Sequence[Subject]) -> Reached:
    secrets, subjects = forward(moves, Holders(snapshot), caller)
    grants = [grant for subject in subjects for some in moves.grants.of.get(subject, {}).values() for grant in some]
    namespaces = {*(secret.namespace for secret in secrets), *(subject.home for subject in subjects)} - {""}
    answer = Reached(
        namespaces=namespaces, caller=caller, secrets=secrets, bindings={grant.binding for grant in grants}
    )
    if caller[0].kind == USER and all(each.kind != GROUP for each in caller):
        answer.notes.append("Kubernetes cannot be asked for a user's groups. Add each with --subject group:NAME.")
    return answer
