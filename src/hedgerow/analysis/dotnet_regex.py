"""The common part of .NET's regular expressions, matched against namespace names in a bounded number of steps.

Python's `re` will not do: it reads some patterns differently, and a tenant's pattern can keep it busy for ever. This
backtracks in the same order as .NET, but tries no instruction twice at one position.
"""

import re
import string
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MOST_STEPS = 10_000  # for one name
_DEEPEST = 16
_MOST_INSTRUCTIONS_A_CHARACTER = 64  # {n} repeats instructions

_ANY = frozenset(string.ascii_lowercase + string.digits + "-")  # no other character is in a name
_SHORTHANDS = {"d": frozenset(string.digits), "w": _ANY - {"-"}, "s": frozenset[str]()}
_SHORTHANDS |= {letter.upper(): _ANY - members for letter, members in _SHORTHANDS.items()}
_ANCHORS = {"^": "start", r"\A": "start", "$": "end", r"\z": "end", r"\Z": "end", r"\b": "edge", r"\B": "no edge"}
_TOKEN = re.compile(r"\(\?(?:[:=!]|<[=!])?|(?:[*+?]|\{[0-9]+\})\??|\[\^?(?:\\.|[^\\\]])*\]|\\.|.", re.DOTALL)
_REPEAT = re.compile(r"(?:([*+?])|\{([0-9]+)\})(\?)?")
_IN_CLASS = re.compile(r"([^\\\[-])-([^\\\[-])|(\\.|.)", re.DOTALL)


class _Take(NamedTuple):
    characters: frozenset[str]
    backwards: bool


class _Branch(NamedTuple):
    offsets: tuple[int, ...]  # the preferred one first


class _Look(NamedTuple):
    program: "Program"
    negated: bool


Program = tuple[_Take | _Branch | _Look | str, ...]  # a string is an anchor


class _Part(NamedTuple):
    program: Program
    may_be_empty: bool


def compiled(pattern: str) -> Program:
    """Raises ValueError, with the reason, for a pattern that is invalid or that .NET might read differently."""
    parser = _Parser(pattern)
    whole = parser.alternatives(depth=0, backwards=False)
    if parser.tokens:
        raise ValueError("a ) has no (")
    return whole.program


class _Parser:
    def __init__(self, pattern: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(pattern)[::-1]
        self._spare = _MOST_INSTRUCTIONS_A_CHARACTER * len(pattern)

    def alternatives(self, depth: int, backwards: bool) -> _Part:
        if depth > _DEEPEST:
            raise ValueError(f"its groups are more than {_DEEPEST} deep")
        branches: list[list[_Part]] = [[]]
        while self.tokens and self.tokens[-1] != ")":
            if (token := self.tokens.pop()) == "|":
                branches.append([])
            else:
                branches[-1].append(self._repeated(self._single(token, depth, backwards)))
        return _one_of([_in_turn(parts[::-1] if backwards else parts) for parts in branches])

    def _single(self, token: str, depth: int, backwards: bool) -> _Part:
        if token in _ANCHORS:
            return _Part((_ANCHORS[token],), True)
        if token in ("(?", "[", "\\") or _REPEAT.fullmatch(token):
            raise ValueError(f"its {token} is misplaced, or starts something that is not supported")
        if token[0] != "(":
            return _Part((_Take(_characters(token), backwards),), False)
        looks = token[-1] in "=!"
        inner = self.alternatives(depth + 1, "<" in token if looks else backwards)
        if not self.tokens:
            raise ValueError("a ( has no )")
        self.tokens.pop()
        return _Part((_Look(inner.program, token[-1] == "!"),), True) if looks else inner

    def _repeated(self, part: _Part) -> _Part:
        if not (found := self.tokens and _REPEAT.fullmatch(self.tokens[-1])):
            return part
        self.tokens.pop()
        (sign, count, lazy), size = found.groups(), len(part.program)
        if part.may_be_empty and sign != "?":  # .NET has rules of its own for an empty round
            raise ValueError("it repeats something that can be empty")
        if count:
            self._spare -= size * int(count[:9])
            if self._spare < 0 or len(count) > 9:
                raise ValueError("it repeats something too often")
            return _Part(part.program * int(count), int(count) == 0)
        order = -1 if lazy else 1
        if sign == "?":
            return _Part((_Branch((1, size + 1)[::order]), *part.program), True)
        again = (*part.program, _Branch((-size, 1)[::order]))
        return _Part(again, False) if sign == "+" else _Part((_Branch((1, size + 2)[::order]), *again), True)


def _in_turn(parts: list[_Part]) -> _Part:
    return _Part(tuple(each for part in parts for each in part.program), all(part.may_be_empty for part in parts))


def _one_of(parts: list[_Part]) -> _Part:
    if len(parts) == 1:
        return parts[0]
    end = sum(len(part.program) + 1 for part in parts)
    starts, body = list[int](), list[_Take | _Branch | _Look | str]()
    for part in parts:
        starts.append(len(body) + 1)
        body += part.program
        body.append(_Branch((end - len(body),)))
    return _Part((_Branch(tuple(starts)), *body), any(part.may_be_empty for part in parts))


def _characters(token: str) -> frozenset[str]:
    if token[0] != "[":
        return _ANY if token == "." else _character(token)
    body = token[1:-1].removeprefix("^")
    # A hyphen that is neither first, last nor between two plain characters has special rules, as has [ in a class.
    items = _IN_CLASS.findall(body)
    if not items or "[" in body or any(single == "-" for _, _, single in items[1:-1]) or body.startswith("--"):
        raise ValueError(f"the class {token[:40]} is not supported")
    members: set[str] = set()
    for low, high, single in items:
        if low > high:
            raise ValueError(f"the range {low}-{high} runs backwards")
        members |= _character(single) if single else {each for each in _ANY if low <= each <= high}
    return _ANY - members if token[1] == "^" else frozenset(members)


def _character(text: str) -> frozenset[str]:
    if len(text) == 2 and text[1] in _SHORTHANDS:
        return _SHORTHANDS[text[1]]
    if len(text) == 2 and (text[1] not in string.punctuation or text[1] in "_<'"):
        raise ValueError(f"{text} is not supported")
    return _ANY & {text[-1]}


def matches_every_name(program: Program) -> bool:
    """True only if that is certain: it is `.*` or `.+`, perhaps with anchors, or with a class that is as wide."""
    start = 1 if program[:1] == ("start",) else 0
    return program[start : -1 if program[-1:] == ("end",) else None] in (compiled(".*"), compiled(".+"))


def first_match_is_whole(programs: Iterable[Program], name: str) -> bool:
    """Whether, for one of them, the match that .NET finds first is all of the name. Raises ValueError."""
    steps = iter(range(MOST_STEPS))
    return any(_end_of_match(program, name, 0, steps) == len(name) for program in programs)


def _end_of_match(program: Program, name: str, start: int, steps: Iterator[int]) -> int | None:
    waiting, tried = [(0, start)], set[tuple[int, int]]()
    while waiting:
        index, at = state = waiting.pop()
        if next(steps, None) is None:
            raise ValueError(f"its patterns are too intricate: trying {name} takes over {MOST_STEPS:,} steps")
        if index == len(program):
            return at
        if state in tried:
            continue
        tried.add(state)
        instruction = program[index]
        if isinstance(instruction, _Take):
            read = at - instruction.backwards
            if 0 <= read < len(name) and name[read] in instruction.characters:
                waiting.append((index + 1, read if instruction.backwards else at + 1))
        elif isinstance(instruction, _Branch):
            waiting += ((index + offset, at) for offset in reversed(instruction.offsets))
        elif _holds(instruction, name, at, steps):
            waiting.append((index + 1, at))
    return None


def _holds(condition: _Look | str, name: str, at: int, steps: Iterator[int]) -> bool:
    if isinstance(condition, _Look):
        return (_end_of_match(condition.program, name, at, steps) is None) == condition.negated
    if condition in ("start", "end"):
        return at == (0 if condition == "start" else len(name))
    before, after = (0 <= each < len(name) and name[each] != "-" for each in (at - 1, at))
    return (before != after) == (condition == "edge")
