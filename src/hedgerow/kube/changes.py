"""Writes as data. Each that changes an existing object names the version that it was planned on."""

from enum import StrEnum
from typing import NamedTuple

from hedgerow.kube.objects import Json, Meta, Ref, Resource


class DryRun(StrEnum):
    CLIENT = "client"  # the write is not sent
    SERVER = "server"  # the API server checks it, and stores nothing


class Create(NamedTuple):
    ref: Ref
    body: Json


class Update(NamedTuple):
    ref: Ref
    body: Json
    over: Meta
    subresource: str = ""


class Patch(NamedTuple):
    """A JSON merge patch."""

    ref: Ref
    body: Json
    over: Meta
    subresource: str = ""

    @classmethod
    def finalizer(cls, ref: Ref, over: Meta, finalizer: str, held: bool, **metadata: Json) -> "Patch":
        others = [each for each in over.finalizers if each != finalizer]
        return cls(ref, {"metadata": {**metadata, "finalizers": [*others, finalizer] if held else others}}, over)


class Apply(NamedTuple):
    """A server-side apply, in the API version of `resource`. With `over`, only to that object or version."""

    ref: Ref
    body: Json
    resource: Resource
    over: Meta = Meta()


class Delete(NamedTuple):
    ref: Ref
    over: Meta
    orphan: bool = False  # what it owns stays


Change = Create | Update | Patch | Apply | Delete
FIELD_MANAGER = "hedgerow"
