"""Answers Helm's `lookup` as an install's account."""

import re
from collections.abc import Awaitable, Callable, Sequence

import msgspec

from hedgerow.api.fields import is_namespace_name
from hedgerow.authz.rbac import BoundRule, Permission, on, uncovered
from hedgerow.kube.client import Client
from hedgerow.kube.decoding import decoded
from hedgerow.kube.objects import Json, Ref, Resource
from hedgerow.model.bundle import Bundle, Lookup
from hedgerow.model.manifests import OBJECT_NAME, Kinds, ref_in
from hedgerow.model.problem import too_large

_MOST_LOOKUPS = 32
_LARGEST_LIST = 2 << 20


Answers = list[tuple[Lookup, Json]]


async def until_answered(
    render: Callable[[], Awaitable[Bundle]], answer: Callable[[Lookup], Awaitable[Json]], answers: Answers
) -> Bundle:
    """The renderer has no socket, so it stops at each lookup. This adds to `answers`, which `render` must pass on."""
    bundle = await render()
    while bundle.asks:
        if len(answers) >= _MOST_LOOKUPS:
            raise too_large(f"The chart makes more than {_MOST_LOOKUPS} different lookups.")
        answers.append((bundle.asks, await answer(bundle.asks)))
        bundle = await render()
    return bundle


def address_of(lookup: Lookup, kinds: Kinds) -> tuple[Ref, Resource] | None:
    """None if no such object can exist."""
    if (resource := kinds.get((lookup.api_version, lookup.kind))) is None:
        return None
    ref = ref_in(resource, lookup.namespace, lookup.name)
    is_valid = (not ref.name or re.fullmatch(OBJECT_NAME, ref.name)) and (
        not ref.namespace or is_namespace_name(ref.namespace)
    )
    return (ref, resource) if is_valid and (ref.namespace or not (ref.name and resource.namespaced)) else None


def needs_for(ref: Ref) -> list[Permission]:
    return on(ref, "get" if ref.name else "list")


async def addresses(account: Client, lookups: Sequence[Lookup]) -> list[tuple[Ref, Resource]]:
    kinds = await account.discovery.kinds({lookup.api_version for lookup in lookups})
    return list(filter(None, (address_of(lookup, kinds) for lookup in lookups)))


async def look_up(account: Client, rules: Sequence[BoundRule], lookup: Lookup) -> tuple[Json, list[Permission]]:
    """The answer, and what it takes. It is empty unless the rules allow that."""
    for ref, resource in await addresses(account, [lookup]):
        if uncovered(needs := needs_for(ref), rules):
            return {}, needs
        if ref.name:
            return await account.get(ref, resource=resource) or {}, needs
        size, items, typed = 0, [], {"apiVersion": resource.api_version, "kind": resource.kind}
        async for page in account.pages(ref):
            if (size := size + sum(map(len, page.items or ()))) > _LARGEST_LIST:
                raise too_large(f"The chart looks up more than {_LARGEST_LIST >> 20} MiB of {ref.resource}.")
            items += [typed | decoded(msgspec.json.decode, item) for item in page.items or ()]
        return {**typed, "kind": f"{resource.kind}List", "metadata": {}, "items": items}, needs
    return {}, []
