"""What a move will change, as admission tells it to each side. Neither learns of what the other has not offered it."""

from collections.abc import Iterable, Iterator

import msgspec

from hedgerow.api.generate import KINDS
from hedgerow.api.sharing import Export
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.arrivals import changes_tenants, own_bindings
from hedgerow.authz.budgets import budgets_gained, fits_budgets
from hedgerow.authz.effects import Deed, Effect
from hedgerow.authz.inheritance import flowing_to
from hedgerow.authz.names import places_naming
from hedgerow.authz.rbac import subject_keys
from hedgerow.authz.restrictions import restrictions_on
from hedgerow.authz.tree import is_done, may_hand_over, may_place_below
from hedgerow.authz.tree_acts import after_move
from hedgerow.features.tree.namespaces import subject
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.conditions import some_of
from hedgerow.model.hierarchy import ancestry, hierarchy_state, living, subtree_of
from hedgerow.model.snapshot import Cluster

_MOST_NAMED = 6
_LONGEST_LINE = 700  # the API server passes on 4 KiB of warnings


def is_offered(cluster: Cluster, here: Meta, parent: Meta) -> bool:
    return any(
        handover.spec.to == parent.name
        and not is_done(handover, here)
        and may_hand_over(cluster, handover, here).allowed
        for handover in cluster.find(Handover, subject, here.name)
    )


def for_the_giver(cluster: Cluster, here: Meta, parent: Meta | None, effects: Iterable[Effect]) -> Iterator[str]:
    after, moving = after_move(cluster, here, parent, None), subtree_of(cluster, here)
    new = living(after, here.name) or here
    yield from _line("this moves", (namespace.name for namespace in moving))
    yield from _line("it lifts", (effect.what for effect in effects if effect.deed is Deed.LIFTS))
    lost = sorted(set(flowing_to(cluster, here)).difference(flowing_to(after, new)))
    lost += sorted(_exported_down(cluster, here) - _exported_down(after, new))
    yield from _line(f"{here.name} no longer inherits", map(str, lost))
    if changes_tenants(cluster, here, parent):
        yield from _line("unless the new owner keeps them, these go out of force", _left_behind(cluster, moving))
        line = ancestry(cluster, here).names
        ours = (ref for member in moving for ref in places_naming(cluster, member.name))
        still = (str(ref) for ref in ours if ref.namespace in line)
        yield from _line("these name what moves, so consents will wait and bindings will serve the new owner", still)


def for_the_receiver(cluster: Cluster, here: Meta, parent: Meta, subns: SubNamespace) -> Iterator[str]:
    after, moving = after_move(cluster, here, parent, subns), subtree_of(cluster, here)
    new = living(after, here.name) or here
    yield from _line(f"{parent.name} takes in", (namespace.name for namespace in moving))
    fits = may_place_below(cluster, here.name, parent) & fits_budgets(
        cluster, here, budgets_gained(cluster, here, parent)
    )
    yield from _line("it has to wait", [str(fits)] if fits.denied else [])
    above = ancestry(cluster, here).names
    old = cluster.get(SubNamespace, above[0], here.name) if above else None
    terms = {"quota": subns.spec.quota, "ttl": subns.spec.ttl, "expiresAt": subns.spec.expires_at}
    ended = [term for term in msgspec.to_builtins(old.spec) if term in terms and not terms[term]] if old else []
    if hierarchy_state(here).deletes and subns.spec.deletion_policy != "Delete":
        ended.append("deletionPolicy Delete")
    yield from _line("this SubNamespace lacks these terms of the old one", ended)
    had = {(restriction.key, restriction.strength) for restriction in restrictions_on(cluster, here)}
    gained = (found for found in restrictions_on(after, new) if (found.key, found.strength) not in had)
    yield from _line(f"{here.name} comes under", (restriction.lifting.what for restriction in gained))
    passed = set(flowing_to(after, new)).difference(flowing_to(cluster, here))
    passed |= _exported_down(after, new) - _exported_down(cluster, here)
    yield from _line("it inherits", (str(ref) for ref in sorted(passed) if ref.namespace == parent.name))
    if changes_tenants(cluster, here, parent):
        fate = "stay in force" if subns.spec.keep_access else f"are out of force until `hedgerow ns keep {here.name}`"
        yield from _line(f"these come with it, and {fate}", _left_behind(cluster, moving))


def _exported_down(cluster: Cluster, here: Meta) -> set[Ref]:
    above = ancestry(cluster, here).names if cluster.has(Export.resource) else ()
    return {export.ref for name in above for export in cluster.all(Export, name) if export.spec.to_descendants}


def _left_behind(cluster: Cluster, moving: Iterable[Meta]) -> Iterator[str]:
    kinds = [kind for kind in KINDS if kind.is_consent and kind.namespaced and cluster.has(kind.resource)]
    for namespace in moving:
        for binding in own_bindings(cluster, namespace.name):
            yield f"{binding.ref} (for {some_of(subject_keys(binding), 3)})"
        for kind in (kind for kind in kinds if kind is not Handover):
            yield from (
                str(Ref(kind.resource, namespace.name, meta.name))
                for meta in cluster.metas(kind.resource, namespace.name)
            )


def _line(title: str, items: Iterable[str]) -> Iterator[str]:
    listed = some_of(dict.fromkeys(items), _MOST_NAMED)
    if listed:
        yield "".join(filter(str.isprintable, f"{title}: {listed}"))[:_LONGEST_LINE]
