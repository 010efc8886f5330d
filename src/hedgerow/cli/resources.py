"""Reads the objects that a command line names, as kubectl does: secret/db, secret db, cm/app."""

import re
from collections.abc import Sequence

from hedgerow.api.labels import GROUP
from hedgerow.errors import UsageError, printable
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Served
from hedgerow.model.known_kinds import known_kinds


def kinds_and_names(words: Sequence[str]) -> list[tuple[str, str]]:
    """Of KIND/NAME..., or of KIND NAME..."""
    kind, *names = words
    pairs = (
        [(kind, name) for name in names] if names and "/" not in kind else [word.partition("/")[::2] for word in words]
    )
    for kind, name in pairs:
        if not (kind and name) or len(kind + name) > 512 or name in (".", "..") or {"/", "%"} & set(name):
            typed = printable(" ".join(words)[:80])
            raise UsageError(f"{typed} is not KIND/NAME or KIND NAME. Write it like secret/db or export db.")
    return pairs


def known_resource(typed: str) -> Served | None:
    """Needs no cluster, and so knows only Hedgerow's kinds and Kubernetes' usual ones."""
    return _called(typed, list(known_kinds().values()))


async def served_resource(client: Client, typed: str) -> Served:
    served = _called(typed, await client.discovery.everything())
    if served is None:
        raise UsageError(f"The cluster has no kind {printable(typed[:80])}. See `kubectl api-resources`.")
    return served


def name_in(typed: str, *resources: str) -> str:
    """For a command about one kind, which also takes what `-o name` prints."""
    kind, _, name = typed.partition("/")
    known = known_resource(kind)
    return name if name and known and known.resource in resources else typed


def _called(typed: str, candidates: Sequence[Served]) -> Served | None:
    """Hedgerow's own kind wins over a namesake. A version, as in deployments.v1.apps, makes no difference."""
    spellings = typed, re.sub(r"^([^.]+)\.v\d+[a-z0-9]*(?=\.)", r"\1", typed)
    found = [served for spelling in spellings for served in candidates if served.is_called(spelling)]
    return min(found, key=lambda served: not served.resource.endswith(f".{GROUP}"), default=None)
