"""The objects of one resource as last seen. An older version never replaces a newer one."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Generic, TypeVar

from hedgerow.kube.objects import Keys, Meta, Object, Undecodable

T = TypeVar("T", bound=Object)


def undecodable(found: Object) -> Keys:
    """The only index that has such objects. Its one key is the empty string."""
    return "" if type(found) is Undecodable else None


def keys_of(index: Callable[[T], Keys], found: T | None) -> set[str]:
    keys = index(found) if found and (type(found) is not Undecodable or index is undecodable) else None
    return {keys} if isinstance(keys, str) else set(keys or ())


class Store(Generic[T]):
    def __init__(self) -> None:
        self.listeners: list[Callable[[T | None, T | None], None]] = []  # called with old and new
        self.revision = 0  # how far the list and the watch have come
        # Most namespaces hold one ConfigMap and one ServiceAccount. A dict around each would take more than it does.
        self._namespaces: dict[str, T | dict[str, T]] = {}
        self._deleted_early: set[str] = set()
        self.indexes: dict[Callable[[T], Keys], dict[str, dict[str, T]]] = {}  # by key, then UID

    def get(self, namespace: str, name: str) -> T | None:
        held = self._namespaces.get(namespace)
        if isinstance(held, dict):
            return held.get(name)
        return held if held and held.metadata.name == name else None

    def within(self, namespace: str) -> Collection[T]:
        held = self._namespaces.get(namespace)
        return held.values() if isinstance(held, dict) else (held,) if held else ()

    def find(self, index: Callable[[T], Keys], key: str) -> Collection[T]:
        """An index is built when first asked for, and kept from then on."""
        if index not in self.indexes:
            entries: dict[str, dict[str, T]] = {}
            for each in self:
                _reindex(entries, index, None, each)
            self.indexes[index] = entries  # only now, as a worker thread may look
        return self.indexes[index].get(key, {}).values()

    def __iter__(self) -> Iterator[T]:
        for namespace in self._namespaces:
            yield from self.within(namespace)

    def replace(self, objects: Iterable[T], revision: int) -> None:
        """Swaps in a fresh list at once; listeners hear of the differences afterwards."""
        previous = {(old.metadata.namespace, old.metadata.name): old for old in self}
        namespaces: dict[str, T | dict[str, T]] = {}
        for new in objects:
            _place(namespaces, new)
        self._namespaces = namespaces
        self._deleted_early.clear()
        self.revision = revision
        for new in list(self):
            old = previous.pop((new.metadata.namespace, new.metadata.name), None)
            if old is None or old.metadata.resource_version != new.metadata.resource_version:
                self._notify(old, new)
        for old in previous.values():
            self._notify(old, None)

    def has_seen(self, namespace: str, name: str, resource_version: str) -> bool:
        """Whether the reply to a write brought that version already. If so, the watch has now come that far."""
        stored = self.get(namespace, name)
        if stored is None or stored.metadata.resource_version != resource_version:
            return False
        self.revision = stored.metadata.revision
        return True

    def saw(self, new: T) -> None:
        self.revision = new.metadata.revision
        if new.metadata.uid not in self._deleted_early:
            self._put(new)

    def saw_deletion(self, meta: Meta) -> None:
        self.revision = meta.revision
        self._deleted_early.discard(meta.uid)
        self._remove(meta)

    def assume(self, new: T) -> None:
        """Stores the reply to a request ahead of the watch, so that nobody acts on the version that it replaced."""
        if new.metadata.revision > self.revision and new.metadata.uid not in self._deleted_early:
            self._put(new)

    def assume_deleted(self, meta: Meta) -> None:
        if self._remove(meta):
            self._deleted_early.add(meta.uid)

    def _put(self, new: T) -> None:
        old = self.get(new.metadata.namespace, new.metadata.name)
        if old is None or old.metadata.revision < new.metadata.revision:
            _place(self._namespaces, new)
            self._notify(old, new)

    def _remove(self, meta: Meta) -> bool:
        old = self.get(meta.namespace, meta.name)
        if old is None or old.metadata.uid != meta.uid:
            return False
        held = self._namespaces[meta.namespace]
        if isinstance(held, dict) and len(held) > 1:
            del held[meta.name]
        else:
            del self._namespaces[meta.namespace]
        self._notify(old, None)
        return True

    def _notify(self, old: T | None, new: T | None) -> None:
        for index, entries in self.indexes.items():
            _reindex(entries, index, old, new)
        for listener in self.listeners:
            listener(old, new)


def _place(namespaces: dict[str, T | dict[str, T]], new: T) -> None:
    held, meta = namespaces.get(new.metadata.namespace), new.metadata
    if isinstance(held, dict):
        held[meta.name] = new
    elif held is None or held.metadata.name == meta.name:
        namespaces[meta.namespace] = new
    else:
        namespaces[meta.namespace] = {held.metadata.name: held, meta.name: new}


def _reindex(entries: dict[str, dict[str, T]], index: Callable[[T], Keys], old: T | None, new: T | None) -> None:
    """It adds before it removes, so that a worker thread never misses an object that stays."""
    keys = keys_of(index, new)
    for key in keys:
        assert new
        entries.setdefault(key, {})[new.metadata.uid] = new
    for key in keys_of(index, old):
        assert old
        if not (new and key in keys and new.metadata.uid == old.metadata.uid):
            del entries[key][old.metadata.uid]
            if not entries[key]:
                del entries[key]
