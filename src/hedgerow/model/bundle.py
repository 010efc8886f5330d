"""A rendered bundle: what the renderer returns, the operator caches, and a revision's Secret stores."""

import base64
import hashlib
import zlib
from typing import NamedTuple

import msgspec

from hedgerow.api.install import Grant
from hedgerow.kube.objects import Json

SECRET_KEY = "bundle"


class Lookup(NamedTuple):
    """The arguments of Helm's function."""

    api_version: str
    kind: str
    namespace: str
    name: str


class Bundle(msgspec.Struct, omit_defaults=True, rename="camel"):
    manifests: list[msgspec.Raw] = []
    crds: list[str] | None = None  # the `crd_key` of all in a chart's crds/; None for other formats
    notes: str = ""
    generates: bool = False  # rendering it again would give something else
    asks: Lookup | None = None  # the renderer cannot go on without this
    compares: list[Lookup] = []  # the objects whose values it would keep, and was not given
    reads: list[Grant] = []  # what its lookups took
    salt: str = ""  # set if it may hold a Secret's values, which then cannot be guessed from its digest
    address: str = ""
    values: list[str] | None = None  # in base64: those in the Secret that `deploy` made, if any, and those of the spec

    def decoded(self) -> list[Json]:
        """One at a time, as other threads wait meanwhile."""
        return [msgspec.json.decode(each, type=Json) for each in self.manifests]

    def packed(self) -> bytes:
        return zlib.compress(msgspec.json.encode(self))


def unpacked(packed: bytes) -> Bundle:
    """Only for bytes that are our own, or that match a checksum of ours."""
    return msgspec.json.decode(zlib.decompress(packed), type=Bundle)


def checksum_of(packed: bytes) -> str:
    return hashlib.sha256(packed).hexdigest()


def verified(secret: Json | None, checksum: str) -> bytes | None:
    """What a revision's Secret stores, unless someone has changed it."""
    packed = base64.b64decode((secret or {}).get("data", {}).get(SECRET_KEY, ""))
    return packed if checksum_of(packed) == checksum else None
