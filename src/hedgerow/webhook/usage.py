"""What each tenant uses, kept current from the caches so that every replica admits alike."""

import asyncio
from collections.abc import Hashable, Iterable
from functools import partial

from hedgerow.api.kind import Kind
from hedgerow.authz.limits import LimitUse, has_room, reported_use, sources_of, spec_bytes
from hedgerow.controller.cache import Cache
from hedgerow.kube.objects import Object, Ref
from hedgerow.model.decision import Decision

_RESERVED_SECONDS = 3  # an admitted object counts until the watch shows it, or for this long


class Usage:
    def __init__(self, cache: Cache, kinds: Iterable[type[Kind]]) -> None:
        self.by_tenant: dict[str, LimitUse] = {}
        self._cache = cache
        self._by_namespace: dict[str, tuple[str, LimitUse]] = {}  # with the tenant that it is counted under
        self._large_specs: dict[str, int] = {}  # by UID
        self._readers: dict[tuple[str, Hashable], dict[str, int]] = {}  # of the same sources: each one's size, by UID
        self._reserved: dict[Ref, tuple[LimitUse, asyncio.TimerHandle]] = {}
        cache.tenant_listeners.append(self._moved)
        for kind in (kind for kind in kinds if kind.namespaced):
            cache.informers[kind.resource].store.listeners.append(partial(self._changed, kind.resource))

    def admits(self, written: Kind, previous: Kind | None, source_bytes: int = 0) -> Decision:
        """`source_bytes` is the size of its sources, where admission has read them."""
        tenant = self._cache.tenant_of(written.metadata.namespace)
        use = self.by_tenant.get(tenant, LimitUse())
        if reserved := self._reserved.get(written.ref):  # the same request, tried again
            use = use.plus(reserved[0], -1)
        return has_room(self._cache, tenant, use, written, previous, self._not_counted(written, source_bytes))

    def reserve(self, written: Kind, source_bytes: int) -> None:
        """Counts a new object at once, so that the next request cannot overtake the watch."""
        self._release(ref := written.ref)
        if self._cache.meta(ref) is None:
            use = LimitUse(1, source_bytes=spec_bytes(written) + self._not_counted(written, source_bytes))
            self._reserved[ref] = use, asyncio.get_running_loop().call_later(_RESERVED_SECONDS, self._release, ref)
            self._add(ref.namespace, use)

    def _not_counted(self, written: Kind, source_bytes: int) -> int:
        sources = sources_of(written)
        return 0 if sources and (written.metadata.namespace, sources[0]) in self._readers else source_bytes

    def _release(self, ref: Ref) -> None:
        if reserved := self._reserved.pop(ref, None):
            reserved[1].cancel()
            self._add(ref.namespace, reserved[0], -1)

    def _changed(self, resource: str, old: Object | None, new: Object | None) -> None:
        same_spec = isinstance(old, Kind) and isinstance(new, Kind) and old.version == new.version
        size = 0
        if old:
            size = self._large_specs.pop(old.metadata.uid, 0)
            self._count(old, size, -1)
        if new:
            self._release(Ref(resource, new.metadata.namespace, new.metadata.name))
            if size := size if same_spec else spec_bytes(new) if isinstance(new, Kind) else 0:
                self._large_specs[new.metadata.uid] = size
            self._count(new, size, +1)

    def _count(self, stored: Object, size: int, sign: int) -> None:
        meta = stored.metadata
        self._add(
            meta.namespace,
            (reported_use(stored) if isinstance(stored, Kind) else LimitUse(1))._replace(source_bytes=size),
            sign,
        )
        if isinstance(stored, Kind) and (sources := sources_of(stored)):
            readers = self._readers.setdefault(key := (meta.namespace, sources[0]), {})
            before = max(readers.values(), default=0)
            if sign > 0:
                readers[meta.uid] = sources[1]
            else:
                del readers[meta.uid]
            self._add(meta.namespace, LimitUse(source_bytes=max(readers.values(), default=0) - before))
            if not readers:
                del self._readers[key]

    def _add(self, namespace: str, use: LimitUse, sign: int = 1) -> None:
        tenant, before = self._by_namespace.pop(namespace, (self._cache.tenant_of(namespace), LimitUse()))
        if any(after := before.plus(use, sign)):
            self._by_namespace[namespace] = tenant, after
        if any(total := self.by_tenant.pop(tenant, LimitUse()).plus(use, sign)):
            self.by_tenant[tenant] = total

    def _moved(self, namespaces: set[str]) -> None:
        for name in filter(self._by_namespace.__contains__, namespaces):
            tenant, use = self._by_namespace[name]
            if tenant != self._cache.tenant_of(name):
                self._add(name, use, -1)
                self._add(name, use)
