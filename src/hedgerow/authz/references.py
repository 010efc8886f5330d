"""Whether another operator's object may refer to something outside its own namespace."""

import re
import string
from collections.abc import Collection
from itertools import chain

from hedgerow.api.gateway import ReferenceGrant
from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED, OWNER_ID, PROXY
from hedgerow.api.presets import granted_natively, proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export, ExportSpec
from hedgerow.authz.access import Author
from hedgerow.authz.allow import ALLOW, allow
from hedgerow.authz.exports import Route, export_states, exports_for, may_pass_on, reaches
from hedgerow.authz.grants import Opening, granted_to_each, is_never_shared
from hedgerow.authz.rbac import Permission
from hedgerow.authz.reach import may_reach
from hedgerow.authz.referents import EVERY_NAME, is_named_by, referents_watched
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.decision import Decision, deny
from hedgerow.model.kinds import is_among
from hedgerow.model.selection import LabelIndex
from hedgerow.model.snapshot import Cluster

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


# Sequences that could make a URL or a path resolve to somewhere else.
_AMBIGUOUS_ID = re.compile(r"(^|/)\.\.?(/|$)|//|[%?#\\\x00-\x1f]")


def consent_resources(settings: Settings) -> tuple[str, ...]:
    """Those that are in the namespace which is referred to."""
    takes_grants = settings.references.reference_grants or granted_natively(settings.references)
    return (Export.resource, ReferenceGrant.resource) if takes_grants else (Export.resource,)


def may_refer(cluster: Cluster, target: Ref, referrer: Ref, *, writes: bool = False) -> Decision:
    """An Allow depends first on the Export or ReferenceGrant that gives it. A Deny does not say what is missing."""
    return may_refer_to_each(cluster, [target], referrer, writes=writes)[target]


def may_refer_to_each(
    cluster: Cluster, targets: Collection[Ref], referrer: Ref, *, writes: bool = False
) -> dict[Ref, Decision]:
    """Its time grows with the targets plus the consents, and hardly with their product."""
    here = cluster.get(Namespace, "", referrer.namespace)
    decisions = dict.fromkeys(targets, deny("No consent allows it.", reason=Reason.NOT_EXPORTED))
    for namespace in dict.fromkeys(target.namespace for target in targets):
        referents = _Referents(cluster, [each for each in decisions if each.namespace == namespace])
        for export, state in exports_for(cluster, here.metadata, export_states, namespace) if here else ():
            if here and _admits(state.spec, referrer, writes) and (covered := referents.covered_by(state.spec)):
                decision = reaches(cluster, export, state, here.metadata, Route.REFERENCE)
                decisions |= {} if decision.denied else dict.fromkeys(covered, decision)
                referents.undecided -= covered if decision.allowed else set()
        granted = granted_to_each(cluster, namespace, referents.undecided, referrer)
        decisions |= {target: decision for target, decision in granted.items() if not decision.denied}
        undecided = [target for target in referents.undecided if not decisions[target].allowed]
        if undecided and not (whole := may_reach(cluster, namespace, referrer)).denied:
            decisions |= {target: whole for target in undecided if not is_never_shared(cluster, target)}
    return decisions


def is_opened(cluster: Cluster, grant: ReferenceGrant, opening: Opening) -> Decision:
    """A grant that names no object stands as a whole, although some objects of that kind can never be referred to."""
    if opening.target.name == EVERY_NAME:
        return allow(grant.version)
    return may_refer(cluster, opening.target, opening.referrers)


def _admits(spec: ExportSpec | None, referrer: Ref, writes: bool) -> bool:
    """An Export that names no referrers was written for readers."""
    return spec is None or (is_among(referrer.resource, spec.referrers) if spec.referrers else not writes)


class _Referents:
    """The targets in one namespace."""

    def __init__(self, cluster: Cluster, targets: Collection[Ref]) -> None:
        self.undecided = set(targets)
        self._cluster = cluster
        self._by_resource: dict[str, tuple[dict[str, set[Ref]], LabelIndex]] = {}

    def covered_by(self, spec: ExportSpec | None) -> set[Ref]:
        if spec is None or not self.undecided:
            return set(self.undecided)
        if spec.resource not in self._by_resource:
            self._by_resource[spec.resource] = self._shareable(spec.resource)
        by_name, labels = self._by_resource[spec.resource]
        names = labels.select(spec.selector) if spec.selector else {spec.name or ""}
        return self.undecided.intersection(chain.from_iterable(map(by_name.__getitem__, by_name.keys() & names)))

    def _shareable(self, resource: str) -> tuple[dict[str, set[Ref]], LabelIndex]:
        by_name: dict[str, set[Ref]] = {}
        metas, is_watched = [], resource in referents_watched(self._cluster.settings)
        for target in (each for each in self.undecided if is_named_by(each, resource)):
            source = target._replace(resource=resource)
            referent = self._cluster.meta(source) if is_watched else None
            if not (referent and may_pass_on(source, referent).denied):
                by_name.setdefault(target.name, set()).add(target)
                metas += [referent] if referent else []
        return by_name, LabelIndex.of(metas)


async def is_controller_of(author: Author, resource: str, accounts: Collection[Ref]) -> Decision:
    """Its controller writes a resource's status everywhere. If it creates Pods, it can act as those accounts anyway."""
    plural, _, group = resource.partition(".")
    pods = (Permission.on("create", Ref("pods", each)) for each in sorted({account.namespace for account in accounts}))
    as_itself = author._replace(home="")  # it writes this for no tenant, even if it is a deputy
    return await as_itself.holds(Permission("update", group, f"{plural}/status"), *pods)


def may_build_under(cluster: Cluster, owner_id: str, namespace: str) -> Decision:
    """A cloud resource's owner must be at or under the ID of a proxy in its namespace."""

    def folded(text: str) -> str:
        return text.translate(_ASCII_LOWER).removesuffix("/") + "/"

    shapes = {resource: shape for resource, shape in proxy_resources(cluster.settings).items() if shape.id_fields}
    if any(namespace in shape.from_ for shape in shapes.values()):  # it may create any owner anyway
        return ALLOW
    held = (
        meta.annotations.get(OWNER_ID)
        for resource in shapes
        for meta in cluster.metas(resource, namespace)
        if meta.labels.get(MANAGED) == PROXY and not meta.deletion_timestamp
    )
    if not _AMBIGUOUS_ID.search(owner_id) and any(folded(owner_id).startswith(folded(each)) for each in held if each):
        return ALLOW
    fix = "Import the owner and refer to it by name. Its ID works too, once its source has reported one."
    return deny(f"is {owner_id}, which is not at or under a stand-in in {namespace}", fix)
