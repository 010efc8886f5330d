"""The part of .NET's regular expressions that the package `regex` reads alike, matched against namespace names.

A pattern is put together again from a short list of allowed tokens, so no syntax that only `regex` knows gets through.
Unlike Python's own `re`, it looks behind at any length, and gives up after a time.
"""

import math
import re
import string
import time
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

MOST_SECONDS = 0.01  # of processor time, for one name
_DEEPEST = 16
_MOST_REPEATS = 4096  # all counts of a pattern multiplied, as `regex` may unroll them

_IN_NAMES = string.ascii_lowercase + string.digits + "-"
_ESCAPE = r"\\(?:[dwsDWS]|[^\w<'\s])"
_TOKEN = re.compile(
    rf"""(?P<group>\((?:\?(?:[:=!]|<[=!])|(?!\?)))
    | (?P<repeat>(?:[*+?]|\{{[0-9]{{1,4}}\}})\??)
    | (?P<anchor>[$^|]|\\[AzZbB])
    | (?P<atom>[.)]|{_ESCAPE}|\[\^?+-?(?:[^-\\\[\]]-[^-\\\[\]]|{_ESCAPE}|[^-\\\[\]])*-?(?<![\[^])\])
    | (?P<literal>[^(\[\\{{])""",
    re.VERBOSE,
)
_EVERYTHING = re.compile(r"(?:\^|\\A)?(\.|\[[^\]]*\])[*+](?:\$|\\[zZ])?")


@lru_cache(maxsize=8192)
def compiled(pattern: str) -> "Pattern[str]":
    """Raises ValueError, with the reason, for a pattern that is invalid or that .NET might read differently."""
    import regex  # slow to import, and most lists hold only names

    tokens = list(_tokens(pattern))
    if math.prod(max(int(token.strip("{}?")), 1) for token in tokens if token[0] == "{") > _MOST_REPEATS:
        raise ValueError("it repeats something too often")
    try:
        return regex.compile("".join(tokens), regex.VERSION0)
    except regex.error as error:
        raise ValueError(str(error)) from None


def _tokens(pattern: str) -> Iterator[str]:
    position, depth, previous = 0, 0, ""
    while position < len(pattern):
        token = _TOKEN.match(pattern, position)
        if token is None or (token.lastgroup == "repeat" and previous not in ("atom", "literal")):
            raise ValueError(f"its {pattern[position : position + 3]} is misplaced, or is not supported")
        depth += (token.lastgroup == "group") - (token[0] == ")")
        if depth > _DEEPEST:
            raise ValueError(f"its groups are more than {_DEEPEST} deep")
        position, previous = token.end(), token.lastgroup or ""
        yield re.escape(token[0]) if previous == "literal" else r"\Z" if token[0] == r"\z" else token[0]


def matches_every_name(pattern: str) -> bool:
    """True only if that is certain: it is `.*` or `.+`, perhaps with anchors, or with a class that is as wide."""
    return bool(_EVERYTHING.fullmatch(pattern)) and first_match_is_whole([pattern], _IN_NAMES)


def first_match_is_whole(patterns: Iterable[str], name: str) -> bool:
    """Whether, for one of them, the match that .NET finds first is all of the name. Raises ValueError."""
    expressions = list(map(compiled, patterns))
    deadline = time.thread_time() + MOST_SECONDS
    for expression in expressions:
        try:
            found = expression.match(name, timeout=max(deadline - time.thread_time(), 1e-6))
        except TimeoutError:
            raise ValueError(f"its patterns are too intricate: trying {name} takes over {MOST_SECONDS} s") from None
        if found and found.end() == len(name):
            return True
    return False
