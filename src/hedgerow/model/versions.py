"""Chart versions and ranges, as Helm reads them. Python's libraries follow npm, which differs on prereleases."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from hedgerow.model.problem import invalid

_SUFFIX = r"(?:-([0-9A-Za-z.-]+))?(?:\+[0-9A-Za-z.-]+)?"
_VERSION = re.compile(rf"v?(\d{{1,18}})(?:\.(\d{{1,18}}))?(?:\.(\d{{1,18}}))?{_SUFFIX}", re.ASCII)
_TERM = re.compile(
    rf"[\s,]*(>=|=>|<=|=<|!=|~>|[=<>~^])?\s*v?((?:\d+|[xX*])(?:\.(?:\d+|[xX*])){{0,2}}){_SUFFIX}", re.ASCII
)
_NUMBER = r"(?:0|[1-9]\d*)"
_PART = rf"(?:{_NUMBER}|\d*[A-Za-z-][0-9A-Za-z-]*)"
_STRICT = re.compile(rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-{_PART}(?:\.{_PART})*)?(?:\+.+)?", re.ASCII)

_Key = tuple[tuple[int, ...], bool, list[Any]]  # the numbers, whether it is a release, and the prerelease's parts


def is_exact(wanted: str) -> bool:
    return (found := _VERSION.fullmatch(wanted)) is not None and found[3] is not None


def newest(versions: Iterable[str], wanted: str) -> str | None:
    alternatives = [_terms(each, wanted) for each in (wanted.strip() or "*").split("||")]
    keys = {
        each: _key([int(n or 0) for n in found.groups()[:3]], found[4])
        for each in versions
        if (found := _VERSION.fullmatch(each))
    }
    if wanted in keys:
        return wanted
    fitting = (each for each, key in keys.items() if any(_meets(key, terms) for terms in alternatives))
    return max(fitting, key=keys.__getitem__, default=None)


def newest_tag(tags: Collection[str], wanted: str) -> str | None:
    """In a registry, a range takes only semantic versions in full, so never a date or a commit's digits.

    Helm leaves out v1.2.3 too. Here it counts where Helm would find nothing.
    """
    if wanted in tags and _VERSION.fullmatch(wanted):
        return wanted
    strict = [tag for tag in tags if _STRICT.fullmatch(tag)]
    return newest(strict, wanted) or newest((tag for tag in tags if _STRICT.fullmatch(tag.removeprefix("v"))), wanted)


def _key(numbers: list[int], prerelease: str | None) -> _Key:
    parts = [(0, int(each), "") if each.isdigit() else (1, 0, each) for each in (prerelease or "").split(".")]
    return tuple([*numbers, 0, 0, 0][:3]), not prerelease, parts


def _terms(text: str, wanted: str) -> list[tuple[str, list[int], str]]:
    text = re.sub(r"(\S+)\s+-\s+(\S+)", r">=\1 <=\2", text).strip()
    if not text or _TERM.sub("", text):
        raise invalid(f"{wanted[:128]!r} is no version or range. Write it like 1.2.3, 1.x or >=1.2 <2.")
    return [
        (sign, [int(each) for each in re.split(r"\.?[xX*]", numbers)[0].split(".") if each], prerelease)
        for sign, numbers, prerelease in _TERM.findall(text)
    ]


def _meets(key: _Key, terms: list[tuple[str, list[int], str]]) -> bool:
    is_eligible = key[1] or any(prerelease for _, _, prerelease in terms)
    return is_eligible and all(_holds(key, *term) for term in terms)


def _holds(key: _Key, sign: str, given: list[int], prerelease: str) -> bool:
    def shares(count: int) -> bool:
        return list(key[0][: min(count, len(given))]) == given[:count]

    least = _key(given, prerelease)
    equal = key == least if len(given) == 3 else key >= least and shares(3)
    if sign in ("~", "~>"):
        return key >= least and shares(2)
    if sign == "^":
        return key >= least and shares(next((place for place, each in enumerate(given) if each), 2) + 1)
    below, above = key < least, key > least and not equal
    return {
        "<": below,
        ">": above,
        "!=": not equal,
        ">=": not below,
        "=>": not below,
        "<=": not above,
        "=<": not above,
    }.get(sign, equal)


def version_numbers(text: str) -> tuple[int, ...]:
    """For comparing releases of Hedgerow, Kubernetes or Linux, whatever a vendor has appended."""
    return tuple(map(int, re.findall(r"[0-9]{1,9}", text)[:3]))
