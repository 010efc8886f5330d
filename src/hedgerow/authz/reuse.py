"""Tells whoever may make any namespace what still names one that another tree held."""

from itertools import islice

from hedgerow.api.kind import Kind
from hedgerow.authz.names import naming
from hedgerow.authz.rbac import Permission
from hedgerow.authz.review import Review
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.holders import recorded_holding, tree_of

_MOST_NAMED = 12  # the API server passes on 4 KiB of warnings
_LISTS_ALL = Permission("list", "*", "*")


async def warn_of_reuse(webhook: str, ref: Ref, body: Json, review: Review) -> None:
    """For a new Namespace. It refuses nothing, and is silent about one that is restored."""
    cluster, new = review.cluster, meta_of(body)
    recorded = recorded_holding(cluster, new.name)
    if recorded and ancestry(cluster, new).whole and recorded.tree != tree_of(cluster, new):
        await tell_what_names(new.name, review)


async def tell_what_names(name: str, review: Review) -> None:
    found = list(islice(naming(review.cluster, name), _MOST_NAMED + 1))
    if found:
        review.warn(f"{name} was another tree's name. Consents to it wait until they are renewed, but bindings apply")
    for naming_it in found[:_MOST_NAMED] if await review.may(_LISTS_ALL) else ():
        waits = isinstance(naming_it, Kind) and naming_it.is_consent
        review.warn(f"{naming_it.ref} still names {name}, and {'waits' if waits else 'applies at once'}")
    if found[_MOST_NAMED:]:
        review.warn(f"more objects name {name}")
