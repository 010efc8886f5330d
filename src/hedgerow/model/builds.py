"""A folder of a user's repository to be built as Flux or Argo CD would, and what the renderer answers."""

import re
from typing import Literal

import msgspec

from hedgerow.kube.objects import Json


class Release(msgspec.Struct, omit_defaults=True):
    name: str
    namespace: str
    value_files: list[str] = []
    values: Json = {}
    flags: list[tuple[Literal["set", "set-string"], str]] = []


class Build(msgspec.Struct, omit_defaults=True):
    folder: str
    edits: Json = {}  # fields for its kustomization: lists and maps are added to, and the rest is replaced
    release: Release | None = None  # for a chart, to whose output the edits then apply


class Built(msgspec.Struct, omit_defaults=True):
    objects: list[tuple[Json, str]] = []  # each with the file or template that it came from, if that is known
    left_out: list[tuple[str, str]] = []  # a file, and what it names that cannot be had offline
    failure: str = ""


def without_credentials(address: str) -> str:
    """No user, password or query. A password may hold a slash, so after a colon all up to the last @ is dropped."""
    scheme = match[0] if (match := re.match(r"[\w+.:-]*://", address)) else ""
    rest = address[len(scheme) :]
    host = rest.partition("/")[0]
    if "@" in host or ":" in host:
        before_query = rest.partition("?")[0]
        rest = (before_query if "@" in before_query else rest).rpartition("@")[2]
    return scheme + rest.partition("?")[0]
