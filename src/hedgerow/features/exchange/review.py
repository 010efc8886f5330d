"""Answers a SharingReview, with no more than the caller's own namespaces were told or have given."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from itertools import islice, starmap
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from hedgerow.api.exchange import (
    MOST_ROWS,
    Gap,
    History,
    Holder,
    Request,
    Rotation,
    SharingReview,
    SharingReviewSpec,
    SharingReviewStatus,
)
from hedgerow.api.sharing import Export, Import
from hedgerow.authz.access import UserInfo
from hedgerow.authz.history import is_own_past
from hedgerow.authz.rbac import Permission, namespaces_with
from hedgerow.authz.review import Denied, Review
from hedgerow.features.exchange.ledger import Ledger
from hedgerow.features.exchange.offers import offers_to
from hedgerow.features.exchange.record import LONGEST_WAIT, QUIET_SECONDS, Span, history_of, joined, record_in, time_of
from hedgerow.features.exchange.requests import requests_to
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, timestamp
from hedgerow.kube.rbac import MODELS
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.holders import NameLease
from hedgerow.model.snapshot import Cluster

_LARGEST_ANSWER = 2 << 20  # the API server takes 3 MiB
_LATEST = "9999"

Row = TypeVar("Row")


async def answer_review(asked: SharingReview, review: Review) -> Json:
    spec = asked.spec
    needed = Import.resource if spec.show == "Offers" else Export.resource
    await review.until_current(
        Export.resource, Import.resource, NameLease.resource, *(kind.resource for kind in MODELS)
    )
    if spec.namespace and not await review.may(Permission.on("list", Ref(needed, spec.namespace))):
        what = f"{needed} in {spec.namespace}, and so may not see its {spec.show.lower()}"
        raise Denied(f"{review.username} may not list {what}. Choose a namespace in which you hold view.")
    if spec.show == "History":
        status = await _history(spec, review)
    else:
        status = await review.cluster.in_thread(partial(_addressed, spec, review.author.user, needed))
    return {"status": {"leftOut": 0, **msgspec.to_builtins(status)}}  # an empty one would look unanswered


def _addressed(spec: SharingReviewSpec, user: UserInfo, needed: str, cluster: Cluster) -> SharingReviewStatus:
    mine = _own_namespaces(cluster, spec, user, needed)
    if spec.show == "Offers":
        offers, left_out = _fitting(offers_to(cluster, mine))
        offers.sort(key=lambda offer: (offer.namespace, offer.from_, offer.export))
        return SharingReviewStatus(offers=tuple(offers), left_out=left_out)
    waiting, hidden = requests_to(cluster, mine)
    endings = cache(partial(_last_endings, cluster))
    requests, left_out = _fitting(_with_past(request, endings(request.namespace)) for request in waiting)
    return SharingReviewStatus(requests=tuple(requests), left_out=hidden + left_out)


def _last_endings(cluster: Cluster, owner: str) -> dict[tuple[str, str, str], str]:
    """By receiver, resource, and the name of the Export, of the object, or none."""
    is_own = cache(lambda holding: is_own_past(cluster, owner, holding).allowed)
    ended = _stored(cluster, owner)[0].ended
    spans = sorted((span for span in ended if is_own(span.holding)), key=time_of)
    return {
        (receiver, span.key.resource, name): span.ended_by
        for span in spans
        for receiver in ended[span]
        for name in (span.key.export, span.key.name, "")
        if span.key.export
    }


def _with_past(request: Request, endings: dict[tuple[str, str, str], str]) -> Request:
    """An Import waits again once its Export is withdrawn, and must not be taken for a new request."""
    return replace(request, ended_by=endings.get((request.from_, request.resource, request.name or request.export), ""))


def _own_namespaces(cluster: Cluster, spec: SharingReviewSpec, user: UserInfo, needed: str) -> dict[str, Meta]:
    names = set(filter(None, [spec.namespace]))
    if spec.subtree or not spec.namespace:
        names |= namespaces_with(cluster, user.username, user.groups, "list", needed)
    found = (
        cluster.all(Namespace) if "" in names else filter(None, (cluster.get(Namespace, "", name) for name in names))
    )
    return {
        here.name: here
        for here in (namespace.metadata for namespace in found)
        if spec.namespace in (None, here.name) or spec.namespace in ancestry(cluster, here).names
    }


def _fitting(rows: Iterable[Row]) -> tuple[list[Row], int]:
    """And how many more there are, at least."""
    found, size = list(islice(rows, MOST_ROWS + 1)), 0
    for count, row in enumerate(found):
        size += len(msgspec.json.encode(row))
        if size > _LARGEST_ANSWER or count == MOST_ROWS:
            return found[:count], len(found) - count
    return found, 0


async def _history(spec: SharingReviewSpec, review: Review) -> SharingReviewStatus:
    if not (spec.namespace and spec.resource and spec.name):
        raise Denied("History needs spec.namespace, spec.resource and spec.name.")
    if review.cluster.settings.observe_only:
        raise Denied("observeOnly is set, so Hedgerow keeps no history.")
    source = Ref(spec.resource, spec.namespace, spec.name)
    sees_all = await review.may(Permission.on("list", Ref(Export.resource)))
    sees_source = await review.may(Permission.on("list", source._replace(name="")))
    return await review.cluster.in_thread(partial(history_for, source, sees_all, sees_source))


def history_for(source: Ref, sees_all: bool, sees_source: bool, cluster: Cluster) -> SharingReviewStatus:
    """No Export names an inherited object, so its entries are for those who may list its resource."""
    ledger, unlisted = _stored(cluster, source.namespace)
    is_visible = cache(lambda holding: sees_all or is_own_past(cluster, source.namespace, holding).allowed)
    spans = [(span, receivers) for span, receivers in ledger.spans() if span.key[:2] in _keys_for(source)]
    named = [(span, receivers) for span, receivers in spans if sees_all or sees_source or span.key.way != "inherited"]
    shown = [(span, receivers) for span, receivers in named if not span.until or is_visible(span.holding)]
    rows = [(span, receiver) for span, receivers in shown for receiver in receivers]
    rows.sort(key=lambda row: (not row[0].until, time_of(row[0]), row[0].key[:2], row[1], row[0].key), reverse=True)
    changes = [change for change in ledger.changes if (change.resource, change.name) == (source.resource, source.name)]
    rotations = [
        Rotation(at=change.at, uncertain=change.uncertain) for change in changes if named and is_visible(change.holding)
    ]
    holders, left_out = _fitting(starmap(_holder, rows))
    history = History(
        as_of=timestamp(datetime.now(UTC) - timedelta(seconds=LONGEST_WAIT + QUIET_SECONDS)),
        holders=tuple(holders),
        rotations=tuple(sorted(rotations, key=lambda rotation: rotation.at, reverse=True)[:MOST_ROWS]),
        gaps=_gaps(cluster, ledger),
        dropped=ledger.dropped,
        dropped_until=ledger.dropped_until,
        withheld=len(shown) < len(named),
    )
    return SharingReviewStatus(history=history, left_out=left_out + unlisted + len(rotations[MOST_ROWS:]))


def _keys_for(source: Ref) -> tuple[tuple[str, str], ...]:
    """A permission to refer to what a selector chooses may have covered it."""
    return (source.resource, source.name), (source.resource, "*")


def _stored(cluster: Cluster, owner: str) -> tuple[Ledger, int]:
    ledger = Ledger(_LATEST)
    records = [record_in(lease.metadata) for lease in cluster.find(NameLease, history_of, f"of:{owner}")]
    for record in records:
        ledger.absorb(record)
    return ledger, sum(record.unlisted for record in records)


def _gaps(cluster: Cluster, ledger: Ledger) -> tuple[Gap, ...]:
    """A first leader after a restore knew of nothing before it. The backup's records say what they lack."""
    of_leaders = joined(_stored(cluster, "")[0].gaps)
    return tuple(joined([*ledger.gaps, *(gap for gap in of_leaders if gap.since or gap.until <= ledger.began)]))


def _holder(span: Span, receiver: str) -> Holder:
    return Holder(
        receiver=receiver,
        way=span.key.way,
        export=span.key.export,
        terms=span.terms,
        since=span.since,
        granted_by=span.granted_by,
        accepted_by=span.accepted_by,
        until=span.until,
        ended_by=span.ended_by,
    )
