"""Gateway API's ReferenceGrant. Its versions v1alpha2, v1beta1 and v1 have the same fields."""

import msgspec

from hedgerow.kube.objects import Object


class GrantFrom(msgspec.Struct, frozen=True, gc=False):
    group: str  # empty: the core group
    kind: str
    namespace: str


class GrantTo(msgspec.Struct, frozen=True, gc=False):
    group: str
    kind: str
    name: str | None = None  # None: every object of the kind


class GrantSpec(msgspec.Struct, frozen=True, gc=False):
    """Each entry of `from_` may refer to each entry of `to`."""

    from_: tuple[GrantFrom, ...] = msgspec.field(name="from")
    to: tuple[GrantTo, ...]


class ReferenceGrant(Object, kw_only=True):
    resource = "referencegrants.gateway.networking.k8s.io"

    spec: GrantSpec
