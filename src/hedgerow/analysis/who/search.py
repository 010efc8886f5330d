"""Follows moves backward from a value, or forward from a subject. Both go breadth first, so paths are shortest."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hedgerow.analysis.who.holders import Entry, Holders
from hedgerow.analysis.who.moves import ACCOUNTS, GROUPS, USERS, Moves
from hedgerow.analysis.who.paths import WHOLE, AccessRoute, Attains, Goal, Move, Part, Path, PathStep, best_first
from hedgerow.analysis.who.subjects import ACCOUNT, ALL_ACCOUNTS, GROUP, INSTALL, MASTERS, USER, Subject
from hedgerow.api.install import ScopedInstall
from hedgerow.kube.objects import Ref

_RESOURCES = {USER: USERS, GROUP: GROUPS, ACCOUNT: ACCOUNTS, INSTALL: ScopedInstall.resource}
_SOME_ACCOUNT = "some account"  # as a goal's resource; without a namespace, one of some name in every namespace
_ANYWHERE = Goal("some account anywhere")


def _goals_of(move: Move) -> tuple[Goal, ...]:
    """Whoever becomes any account is in the groups of accounts."""
    goal = move.goal
    return (goal, Goal(_SOME_ACCOUNT, goal.namespace), _ANYWHERE) if goal.resource == ACCOUNTS else (goal,)


def _ways_in(subject: Subject) -> list[Goal]:
    """The goals that make one that subject, or a member of it."""
    own = Goal(_RESOURCES[subject.kind], subject.namespace, subject.name).and_wider()
    if subject.kind == GROUP and subject.home:
        return [*own, *Goal(_SOME_ACCOUNT, subject.home).and_wider()]
    return [*own, _ANYWHERE] if subject == (GROUP, "", ALL_ACCOUNTS) else own


def _becoming(subject: Subject) -> tuple[PathStep, ...]:
    words = f"As a member of {subject}" if subject.kind == GROUP else f"As {subject}"
    return (PathStep(AccessRoute.AS, words, subject=subject),)


def _can_become(move: Move, subject: Subject) -> bool:
    """The API server refuses to sign a client certificate for system:masters."""
    return move.subject != subject and not (subject == MASTERS and move.steps[-1].route is AccessRoute.CERTIFICATE)


class _Open(NamedTuple):
    """Goals whose moves are still to be followed."""

    goals: list[Goal]
    steps: tuple[PathStep, ...]
    through: tuple[Subject, ...] = ()  # those that the steps are taken as, the next one first
    is_read_only: bool = False


class Backward:
    def __init__(self, moves: Moves) -> None:
        self._moves: dict[Goal, list[Move]] = {}
        for move in (each for some in moves.of.values() for each in some):
            for goal in _goals_of(move):
                self._moves.setdefault(goal, []).append(move)

    def subjects(self, entries: Sequence[Entry], most: int | None = None) -> dict[Subject, list[Path]]:
        """For each subject, the shortest path of each binding and route. It stops when it has more than `most`."""
        found: dict[Subject, dict[tuple[Ref | None, AccessRoute, Part], Path]] = {}
        for part, some in groupby(sorted(entries, key=lambda each: each.part), lambda each: each.part):
            for move, steps in self._toward(list(some)):
                paths, route = found.setdefault(move.subject, {}), move.steps[0].route
                if (move.binding, route, WHOLE) not in paths:
                    paths.setdefault((move.binding, route, part), Path(move.binding, steps, part))
                if most is not None and len(found) > most:
                    return {subject: best_first(paths.values()) for subject, paths in found.items()}
        return {subject: best_first(paths.values()) for subject, paths in found.items()}

    def _toward(self, entries: list[Entry]) -> Iterator[tuple[Move, tuple[PathStep, ...]]]:
        """Each move is followed once, so the time does not grow with copies times cluster-wide bindings."""
        queue = deque(_Open(entry.goal.and_wider(), entry.steps, (), entry.is_read_only) for entry in entries)
        left: dict[Goal, list[Move]] = {}
        reached: set[Subject] = set()
        while queue:
            goals, steps, through, is_read_only = queue.popleft()
            for goal in goals:
                moves = left[goal] if goal in left else self._moves.get(goal, [])
                left[goal] = []
                for move in moves:
                    is_circle = through and (move.subject in through or not _can_become(move, through[0]))
                    if is_circle or (is_read_only and move.is_write):
                        left[goal].append(move)
                        continue
                    yield move, (path := move.steps + steps)
                    if (subject := move.subject) not in reached:
                        reached.add(subject)
                        queue.append(_Open(_ways_in(subject), _becoming(subject) + path, (subject, *through)))


class Reach(NamedTuple):
    secrets: dict[Ref, list[Path]]  # an empty namespace or name stands for all
    subjects: list[Subject]  # all that the caller is, or can become


def forward(moves: Moves, holders: Holders, caller: Sequence[Subject]) -> Reach:
    """An object that a wider one includes is left out."""
    attained, subjects = _attained(moves, caller)
    direct = {goal: each for goal, each in attained.items() if goal.attains is Attains.OBJECT}
    found = {
        Ref(*goal[:3]): best_first(path for path, _ in paths)
        for goal, paths in direct.items()
        if goal.resource == "secrets" and not any(each in direct for each in goal.and_wider()[1:])
    }
    namespaces = {goal.namespace for goal in attained if goal.attains is not Attains.OBJECT}
    for source in holders.shared("secrets"):
        if any(each in direct for each in Goal(*source).and_wider()):
            continue
        paths: dict[tuple[Ref | None, AccessRoute, Part], Path] = {}
        for entry in holders.entries(source, None if "" in namespaces else namespaces):
            for path, is_write in (each for goal in entry.goal.and_wider() for each in attained.get(goal, ())):
                if not (is_write and entry.is_read_only):
                    whole = Path(path.binding, path.steps + entry.steps, entry.part)
                    paths.setdefault((path.binding, path.route, entry.part), whole)
        found |= {source: best_first(paths.values())} if paths else {}
    return Reach(dict(sorted(found.items())), subjects)


def _attained(moves: Moves, caller: Sequence[Subject]) -> tuple[dict[Goal, list[tuple[Path, bool]]], list[Subject]]:
    entered: dict[Goal, list[Subject]] = {}
    for subject in moves.of:
        for goal in _ways_in(subject):
            entered.setdefault(goal, []).append(subject)
    groups = dict.fromkeys(group for each in caller for group in each.groups if group not in caller)
    queue = deque([(caller[0], Path(None, ())), *((group, Path(None, _becoming(group))) for group in groups)])
    reached, attained = dict.fromkeys((*caller, *groups)), dict[Goal, list[tuple[Path, bool]]]()
    while queue:
        subject, before = queue.popleft()
        for move in moves.of.get(subject, ()):
            is_first = all(step.route is AccessRoute.AS for step in before.steps)
            path = Path(move.binding if is_first else before.binding, before.steps + move.steps)
            known = attained.setdefault(move.goal, [])
            if is_first or all(is_write > move.is_write for _, is_write in known):
                known.append((path, move.is_write))
            for goal in _goals_of(move):
                others = [each for each in entered.pop(goal, ()) if each not in reached]
                entered[goal] = [each for each in others if not _can_become(move, each)]
                for other in (each for each in others if _can_become(move, each)):
                    reached[other] = None
                    queue.append((other, path._replace(steps=path.steps + _becoming(other))))
    return attained, list(reached)
