"""Whether a value was only respelled, as happens when a controller reads it into Go types and writes it back."""

import re
from fractions import Fraction
from typing import Any

from hedgerow.model.quantities import amount_of

_NUMBER = r"(?:[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_NANOSECONDS = {"ns": 1, "us": 10**3, "µs": 10**3, "ms": 10**6, "s": 10**9, "m": 60 * 10**9, "h": 3600 * 10**9}
_PART = re.compile(f"({_NUMBER})({'|'.join(_NANOSECONDS)})")
_DURATION = re.compile(f"0|(?:{_PART.pattern}){{1,7}}")
_QUANTITY = re.compile(f"{_NUMBER}(?:[numkMGTPE]|[KMGTPE]i|[eE][-+]?[0-9]{{1,2}})?")


def is_respelled(old: Any, new: Any) -> bool:
    """Zero values may come and go, and a duration or a quantity may be written in other units."""
    if old is None or new is None:
        return _is_zero(old) and _is_zero(new)
    if isinstance(old, dict) and isinstance(new, dict):
        return all(is_respelled(old.get(key), new.get(key)) for key in old.keys() | new.keys())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(is_respelled, old, new))
    return old == new or not _meanings(old).isdisjoint(_meanings(new))


def _is_zero(value: Any) -> bool:
    return all(map(_is_zero, value.values())) if isinstance(value, dict) else not value


def _meanings(value: Any) -> set[tuple[str, Fraction | int]]:
    """There can be two: 5m is five minutes, or five thousandths."""
    text = str(value) if isinstance(value, str | int) else ""
    found: set[tuple[str, Fraction | int]] = set()
    if _DURATION.fullmatch(text):
        found.add(("duration", sum(Fraction(number) * _NANOSECONDS[unit] for number, unit in _PART.findall(text))))
    if _QUANTITY.fullmatch(text):
        found.add(("quantity", amount_of(text)))
    return found
