"""Brings a Ledger up to date. A copy counts while it exists, a connection or a reference while it is allowed."""

import hashlib
from collections.abc import Iterator, MutableMapping, Sequence
from functools import lru_cache

import msgspec

from hedgerow.api.exchange import EVERYONE
from hedgerow.api.kind import Reason
from hedgerow.api.labels import AUTHOR, PROXY
from hedgerow.api.sharing import Export, ExportSpec
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.exports import ExportState, Route, export_state, export_states
from hedgerow.features.exchange.ledger import Ledger, terms_of
from hedgerow.features.exchange.offers import acceptance_of, route_to, stands
from hedgerow.features.exchange.record import Change, Key, Span, Way
from hedgerow.kube.objects import Meta, Ref, timestamp
from hedgerow.model.conditions import clipped
from hedgerow.model.desired import Origin, fields_of, fingerprint
from hedgerow.model.hierarchy import living
from hedgerow.model.holders import holding_of
from hedgerow.model.matching import LabelMatch
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Cluster, Snapshot

_WAYS: dict[str, Way] = {"sharing": "copy", PROXY: "copy", "tree": "inherited"}  # by the label hedgerow.dev/managed
_IN_A_GAP = "something, during a gap"


class CopyEvent(msgspec.Struct, gc=False):
    key: Key
    receiver: str
    at: str
    exists: bool


def key_of(resource: str, copy: Meta) -> tuple[str, Key] | None:
    """With its owner. None for any other object."""
    origin = Origin.of(copy)
    return _key_from(resource, origin, copy.name) if origin and origin.feature in _WAYS else None


@lru_cache(maxsize=256)
def _key_from(resource: str, origin: Origin, copy: str) -> tuple[str, Key]:
    """The copies of one source then share it."""
    (owner, _, name), (export, _, version) = origin.source.partition("/"), origin.spec_hash.partition("#")
    return owner, Key(resource, name, _WAYS[origin.feature], export, version, copy)


class Observer:
    def __init__(self, view: Snapshot, cache: Cluster, owner: str, ledger: Ledger, now: str) -> None:
        """What is read from `cache` wakes no plan, so that none depends on each of its receivers."""
        self._view = view
        self._cache = cache
        self._owner = owner
        self._ledger = ledger
        self._now = now
        self._holding = str(holding_of(cache, owner) or "")

    def follow_events(self, events: Sequence[CopyEvent | Export | Ref], digests: MutableMapping[str, bytes]) -> None:
        """A Ref is of a deleted Export. Contents come first, as the last copy may have ended just after a rotation."""
        if digests and events:
            self.follow_contents(digests)
        for event in events:
            if isinstance(event, CopyEvent):
                self._copy_changed(event)
            elif isinstance(event, Export):
                self._ledger.note_author(event)
            else:
                self._ledger.note_deletion(event.name)

    def _copy_changed(self, event: CopyEvent) -> None:
        key, receiver = event.key, event.receiver
        is_open = self._ledger.span_of(key, receiver) is not None
        if event.exists and not is_open:
            self._begin(key, receiver, event.at)
        elif is_open and not event.exists:
            self._ledger.end(key, receiver, event.at, self._ended_by(key, receiver))

    def end_missing_copies(self) -> None:
        """For a record that another leader wrote."""
        for key in [key for key in self._ledger.open if key.copy]:
            is_watched = self._cache.has(key.resource)
            for receiver in list(self._ledger.open[key]):
                found = self._cache.meta(Ref(key.resource, receiver, key.copy)) if is_watched else None
                if found is None or key_of(key.resource, found) != (self._owner, key):
                    self._ledger.end(key, receiver, self._now, _IN_A_GAP)

    def follow_permissions(self) -> None:
        allowed, unsettled = dict[tuple[Key, str], str](), set[str]()
        for ref, state in self._view.derive(export_states, self._owner).items():
            if state.spec is None or (state.spec.mode == "Connect" and self._view.copies(ref) is None):
                unsettled.add(ref.name)
            elif state.spec.mode != "Copy" and stands(state.decision):
                allowed |= self._allowed_by(ref, state.spec)
        ledger = self._ledger
        for key in [key for key in ledger.open if not (key.copy or key.export in unsettled)]:
            for receiver in [name for name in ledger.open[key] if (key, name) not in allowed]:
                ledger.end(key, receiver, self._end_of(key), self._ended_by(key, receiver))
        for (key, receiver), terms in allowed.items():
            if ledger.span_of(key, receiver) is None:
                self._begin(key, receiver, self._now, terms)

    def follow_contents(self, digests: MutableMapping[str, bytes]) -> None:
        """`digests` stay in memory. A resourceVersion is stored instead, which shows a write during a gap."""
        ledger, versions = self._ledger, {}
        for resource, name in {key[:2] for key in ledger.open if key.copy}:
            source, path = Ref(resource, self._owner, name), f"{resource}/{name}"
            found = self._view.derive(_content_of, source) if self._cache.has(resource) else None
            if found is None:
                versions[path] = ledger.versions.get(path, "")
                continue
            versions[path], digest = found
            is_unseen = path not in digests and ledger.versions.get(path, "") not in ("", versions[path])
            if is_unseen or digests.get(path, digest) != digest:
                ledger.changed(Change(resource, name, self._now, self._holding, is_unseen))
            digests[path] = digest
        for path in digests.keys() - versions.keys():
            del digests[path]
        if versions != ledger.versions:
            ledger.versions, ledger.is_stored = versions, False

    def forget_exports(self) -> None:
        """Those that are gone, once nothing is left to end."""
        ledger = self._ledger
        gone = {name for name in ledger.grants if not self._cache.meta(Ref(Export.resource, self._owner, name))}
        for name in gone and gone - {key.export for key in ledger.open}:
            del ledger.grants[name]
            ledger.is_stored = False

    def _allowed_by(self, export: Ref, spec: ExportSpec) -> Iterator[tuple[tuple[Key, str], str]]:
        """With their terms. Only receivers that the owner wrote down, or that accepted, are named."""
        terms, name = terms_of(spec), spec.name or EVERYONE
        if spec.selector:
            terms = _listed(f"objects with {LabelMatch.of(spec.selector)}", terms)
        key = Key(spec.resource, name, "reference", export.name, fingerprint(terms))
        if spec.mode == "Connect":
            receivers = {
                copy.desired.target.namespace for copy in self._view.copies(export) or () if copy.desired.origin
            }
            yield from (((key._replace(way="connection"), there), terms) for there in receivers - {self._owner})
            return
        for there in spec.to.names:
            if self._view.derive(_is_reached, export, there):
                yield (key, there), terms
        if others := _others_in(self._owner, spec):
            yield (key._replace(version=fingerprint((terms, others))), EVERYONE), _listed(others, terms)

    def _begin(self, key: Key, receiver: str, since: str, terms: str | None = None) -> None:
        grants, here = self._ledger.grants.get(key.export), living(self._cache, receiver)
        export, takes_import = Ref(Export.resource, self._owner, key.export), key.way in ("copy", "connection")
        accepted = acceptance_of(self._cache, export, key.resource, here) if here and takes_import else None
        self._ledger.begin(
            Span(
                key,
                since,
                self._holding,
                terms=(grants.terms if grants else "") if terms is None else terms,
                granted_by=grants.by_name.get(receiver, grants.by_name.get(EVERYONE, "")) if grants else "",
                accepted_by=accepted.annotations.get(AUTHOR, "") if accepted else "",
            ),
            receiver,
        )

    def _end_of(self, key: Key) -> str:
        """Admission stops a reference when its Export expires, whether or not a leader is there to see that."""
        spec, in_force = self._view.derive(export_state, self._owner, key.export)
        has_expired = key.way == "reference" and key.resource != HOSTNAMES and in_force.reason is Reason.EXPIRED
        return timestamp(spec.expires_at) if has_expired and spec and spec.expires_at else self._now

    def _ended_by(self, key: Key, receiver: str) -> str:
        cache, here = self._cache, living(self._cache, receiver)
        if here is None and receiver != EVERYONE:
            return "the deletion of the receiver's namespace"
        if living(cache, self._owner) is None:
            return "the deletion of the owner's namespace"
        if key.copy and cache.has(key.resource) and not cache.meta(Ref(key.resource, self._owner, key.name)):
            return "the deletion of the source"
        if key.way == "inherited":
            return "a change of the source, or of the tree"
        export = Ref(Export.resource, self._owner, key.export)
        return self._ended_under(export, self._view.derive(export_state, *export[1:]), key, receiver, here)

    def _ended_under(self, export: Ref, state: ExportState, key: Key, receiver: str, here: Meta | None) -> str:
        (spec, in_force), grants = state, self._ledger.grants.get(key.export)
        span = self._ledger.open[key][receiver]
        if grants and span.granted_by and grants.by_name.keys().isdisjoint((receiver, EVERYONE)):
            return f"{grants.author}, who took it off the Export"
        if spec is None:
            return "the deletion of the Export"
        if in_force.denied:
            causes = {Reason.EXPIRED: "the Export's expiry", Reason.SUSPENDED: "its author's loss of access"}
            return causes.get(in_force.reason, "the cluster's settings")
        reached = route_to(self._cache, export, spec, here) if here else None
        last_author = grants.author if grants else "its author"
        if here and reached is None:
            is_excepted = here.name in spec.to.except_
            return f"{last_author}, who took it off the Export" if is_excepted else "the Export no longer including it"
        if (
            here
            and reached
            and reached[0] is Route.IMPORT
            and not acceptance_of(self._cache, export, key.resource, here)
        ):
            return "the receiver, which withdrew its Import"
        is_same = (spec.resource, spec.name or key.name, terms_of(spec)) == (*key[:2], span.terms)
        return "the copy's removal" if key.copy and is_same else f"{last_author}, who changed the Export"


def _is_reached(cluster: Cluster, export: Ref, name: str) -> bool:
    """Call it through `derive`."""
    spec, here = cluster.derive(export_state, *export[1:]).spec, living(cluster, name)
    return bool(spec and here and route_to(cluster, export, spec, here))


def _content_of(view: Snapshot, source: Ref) -> tuple[str, bytes] | None:
    """Its resourceVersion and a digest. Call it through `derive`."""
    body = view.body(source) if view.meta(source) else None
    if body is None or isinstance(body, Outcome):
        return None
    content = msgspec.json.encode(fields_of(body), order="sorted")
    return body["metadata"]["resourceVersion"], hashlib.sha256(content).digest()


def _others_in(owner: str, spec: ExportSpec) -> str:
    to = spec.to
    below = (*to.subtree_of, *[owner] * spec.to_descendants)
    chosen = _listed(
        "all namespaces" if to.all else "",
        f"the subtrees of {', '.join(below)}" if below else "",
        f"namespaces with {LabelMatch.of(to.selector)}" if to.selector else "",
    )
    return _listed(chosen, f"except {', '.join(to.except_)}" if chosen and to.except_ else "")


def _listed(*parts: str) -> str:
    return clipped("; ".join(filter(None, parts)))
