"""The shapes that every Kubernetes object shares."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple
from urllib.parse import quote

import msgspec

Json = dict[str, Any]
Keys = str | tuple[str, ...] | None  # what an index files an object under

CRDS = "customresourcedefinitions.apiextensions.k8s.io"
MUTATING_WEBHOOKS = "mutatingwebhookconfigurations.admissionregistration.k8s.io"
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


class Ref(NamedTuple):
    """An object's address, or with no name a collection's. `resource` is as in `roles.rbac.authorization.k8s.io`."""

    resource: str
    namespace: str = ""
    name: str = ""

    @property
    def path(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    def __str__(self) -> str:
        where = f" in {self.namespace}" if self.namespace else ""
        return f"{self.resource.partition('.')[0]}/{self.name}{where}"


class Meta(msgspec.Struct, rename="camel", gc=False, omit_defaults=True):
    name: str = ""
    namespace: str = ""
    uid: str = ""
    resource_version: str = ""
    generation: int = 0
    creation_timestamp: str | None = None
    deletion_timestamp: str | None = None
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    finalizers: tuple[str, ...] = ()

    @property
    def revision(self) -> int:
        """Resource versions of one resource are ordered; Kubernetes guarantees it since 1.35, etcd always has."""
        return int(self.resource_version)


class Object(msgspec.Struct, rename="camel", gc=False, kw_only=True):
    """Metadata alone. Subclasses name their resource and add the fields they need."""

    resource: ClassVar[str]
    metadata: Meta

    @property
    def ref(self) -> Ref:
        return Ref(self.resource, self.metadata.namespace, self.metadata.name)

    @property
    def version(self) -> "ObjectVersion":
        return ObjectVersion.of(self.resource, self.metadata)


class Distilled(Object):
    """Keeps of each object only what `distill` returns. Its `resource` is SOURCE/WORD, so it has a cache of its own."""

    @classmethod
    def source(cls) -> str:
        return cls.resource.partition("/")[0]

    @classmethod
    def distill(cls, body: Json) -> Json:
        raise NotImplementedError

    @classmethod
    def kept_of(cls, body: Json) -> Json:
        return {"metadata": body["metadata"], **cls.distill(body)}


class Undecodable(Object):
    """Takes the place of a stored object that does not fit its model, so that it is never taken for absent."""

    error: str = ""
    status: Any = None


decode_object = msgspec.json.Decoder(Object).decode


class Namespace(Object):
    resource = "namespaces"


class _QuotaStatus(msgspec.Struct, gc=False):
    hard: dict[str, str] = {}
    used: dict[str, str] = {}


class ResourceQuota(Object):
    resource = "resourcequotas"

    spec: Json = {}
    status: _QuotaStatus = msgspec.field(default_factory=_QuotaStatus)

    @property
    def is_enforced(self) -> bool:
        """Admission reads the status, which the quota controller fills in a moment after creation."""
        return bool(self.status.hard) or not self.spec.get("hard")


@dataclass(frozen=True, slots=True)
class Resource:
    """A resource as the API server serves it."""

    api_version: str
    plural: str
    kind: str
    namespaced: bool

    def url_path(self, namespace: str = "", name: str = "", subresource: str = "") -> str:
        parts = ["/apis" if "/" in self.api_version else "/api", self.api_version]
        if namespace:
            parts += ["namespaces", _segment(namespace)]
        parts.append(self.plural)
        if name:
            parts.append(_segment(name))
        if subresource:
            parts.append(subresource)
        return "/".join(parts)


class Served(NamedTuple):
    resource: str
    namespaced: bool
    listable: bool
    aliases: tuple[str, ...]

    def is_called(self, typed: str) -> bool:
        """As kubectl understands it: secret, Secret, cm, stack.pulumi.com."""
        word, _, group = typed.lower().partition(".")
        return word in self.aliases and group in ("", self.resource.partition(".")[2])


@lru_cache(maxsize=64)
def _segment(name: str) -> str:
    if name in (".", ".."):
        raise ValueError(f"{name!r} is not a name")
    return quote(name, safe="")


def timestamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC).isoformat()[:19]}Z"


def meta_of(body: Json) -> Meta:
    return msgspec.convert(body["metadata"], Meta)


class ObjectVersion(NamedTuple):
    """The parts of an object that a decision can depend on. Without a UID it stands for the object's absence."""

    ref: Ref
    uid: str = ""
    generation: int = 0
    deleting: bool = False
    labels: dict[str, str] | None = None  # of a Namespace, whose labels give its place and match selectors
    members: frozenset[str] | None = None  # of a collection: the UIDs of the objects in it that are not copies

    @classmethod
    def of(cls, resource: str, meta: Meta) -> "ObjectVersion":
        ref, labels = Ref(resource, meta.namespace, meta.name), meta.labels if resource == Namespace.resource else None
        return cls(ref, meta.uid, meta.generation, meta.deletion_timestamp is not None, labels)

    def matches(self, live: Meta | None) -> bool:
        if not self.uid:
            return live is None or live.deletion_timestamp is not None
        return (
            live is not None
            and (self.uid, self.generation, self.deleting)
            == (live.uid, live.generation, live.deletion_timestamp is not None)
            and (self.labels is None or self.labels == live.labels)
        )


class WebhookConfiguration(Object):
    resource = "validatingwebhookconfigurations.admissionregistration.k8s.io"

    webhooks: list[Json] = []
