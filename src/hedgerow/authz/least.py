"""The fewest rules that meet an install's needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from hedgerow.api.install import Grant
from hedgerow.authz.escalation import NeededRule
from hedgerow.authz.rbac import Permission, covering, grouped, held_by


@dataclass(eq=False, slots=True)
class _Way:
    """One way to meet a need. It is closed once one of its permissions has no rule left."""

    alternatives: list["_Way"]
    is_open: bool = True


def least(needs: Sequence[NeededRule]) -> list[Grant]:
    """Rules that meet the needs, and of which none can be left out. Its time is linear in the permissions."""
    grants = grouped(each for need in needs for each in need.least)
    ways_by_holders = _ways_by_holders(needs, grants)
    left = {holders: len(holders) for holders in ways_by_holders}
    part_of: list[list[frozenset[int]]] = [[] for _ in grants]
    for holders in ways_by_holders:
        for number in holders:
            part_of[number].append(holders)
    kept = []
    for grant, sets in zip(grants, part_of, strict=True):
        closing = {way for holders in sets if left[holders] == 1 for way in ways_by_holders[holders]}
        if all(any(other.is_open and other not in closing for other in way.alternatives) for way in closing):
            for way in closing:
                way.is_open = False
            for holders in sets:
                left[holders] -= 1
        else:
            kept.append(grant)
    return kept


def _ways_by_holders(needs: Sequence[NeededRule], grants: Sequence[Grant]) -> dict[frozenset[int], list[_Way]]:
    """By the rules that cover a permission, the ways that need such a permission."""
    bound_rules = list(map(held_by, grants))
    exactly = {permission: number for number, held in enumerate(bound_rules) for permission in held.permissions()}
    by_prefix = [
        (number, held) for number, held in enumerate(bound_rules) if any(url.endswith("*") for url in held.rule.urls)
    ]

    @cache
    def holders_of(wanted: Permission) -> frozenset[int]:
        wider = (wanted, wanted._replace(verb="*")) if wanted.url else covering(wanted)
        found = [exactly[each] for each in wider if each in exactly]
        return frozenset([*found, *(number for number, held in by_prefix if wanted.url and held.covers(wanted))])

    found: dict[frozenset[int], list[_Way]] = {}
    for need in needs:
        alternatives: list[_Way] = []
        for permissions in (need.least, need.instead) if need.instead else (need.least,):
            sets = set(map(holders_of, permissions))
            alternatives.append(way := _Way(alternatives, is_open=frozenset() not in sets))
            for holders in sets:
                found.setdefault(holders, []).append(way)
    return found
