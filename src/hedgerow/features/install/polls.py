"""When a source is polled. Installs that would send the very same request share one.

All that they share is the time at which the source was found unchanged. Each downloads a new revision for itself, and
none waits for another: whoever polled last is run a little early, and the others poll if it has not by their time.
"""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hedgerow.api.install import Source
from hedgerow.kube.objects import Ref
from hedgerow.model.problem import Problem

_LEAD = 0.05  # of an interval


@dataclass
class Unchanged:
    """The latest poll that found a source at the revision which was known."""

    at: float = float("-inf")
    by: Ref | None = None


def request_key(source: Source, secret: dict[str, str], known: str) -> bytes:
    """Equal for polls that must get the same answer. Neither the folder nor the Secret's name is sent."""
    remote = source.git or source.http or source.image
    asked = replace(remote, directory="") if remote else source.helm
    return hashlib.sha256(msgspec.json.encode((asked, secret, known), order="sorted")).digest()


def is_recent(at: float, interval: float, now: float) -> bool:
    return now < at + interval * (1 - 2 * _LEAD)


class Poll(NamedTuple):
    """What one install knows of its source."""

    spec_hash: str
    revision: str
    at: float
    validators: dict[str, str] = {}  # for a conditional request
    unchanged: Unchanged | None = None
    problem: Problem | None = None  # the host has asked not to be called for its `retry_after`

    def next_at(self, install: Ref, interval: float) -> float:
        leads = self.unchanged and self.unchanged.by == install
        return self.at + interval * (1 - _LEAD if leads else 1)
