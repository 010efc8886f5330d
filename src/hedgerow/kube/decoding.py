"""JSON from the API server, which stores objects nested ten times deeper than Python can follow."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

DEEPEST = 128
_TOKEN = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}]')

JSON = "application/json"


def decoded(decode: Callable[[Any], T], payload: Any) -> T:
    """Truncates too deep an object, so that it cannot stop a watch. Do not write the result back."""
    try:
        return decode(payload)
    except RecursionError:
        return decode(shallow(bytes(payload)))


def shallow(payload: bytes) -> bytes:
    """With null for whatever lies deeper than `DEEPEST`."""
    kept, start, depth = [], 0, 0
    for token in _TOKEN.finditer(payload):
        if token[0] in (b"[", b"{"):
            depth += 1
            if depth == DEEPEST + 1:
                kept += [payload[start : token.start()], b"null"]
        elif token[0] in (b"]", b"}"):
            if depth == DEEPEST + 1:
                start = token.end()
            depth -= 1
    return b"".join([*kept, payload[start:]])
