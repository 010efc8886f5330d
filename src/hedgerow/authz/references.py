"""Whether another operator's object may refer to something outside its own namespace."""

import re
import string

from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED, OWNER_ID, PROXY
from hedgerow.api.presets import proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export, ExportSpec
from hedgerow.authz.exports import Route, export_reaches, export_state, may_pass_on
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.decision import ALLOW, Decision, deny
from hedgerow.model.snapshot import Cluster

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


# Sequences that could make a URL or a path resolve to somewhere else.
_AMBIGUOUS_ID = re.compile(r"(^|/)\.\.?(/|$)|//|[%?#\\\x00-\x1f]")


def referents_watched(settings: Settings) -> tuple[str, ...]:
    inherited = settings.tree.inherit if settings.tree.enabled else ()
    return (*settings.selectable_resources, *proxy_resources(settings), *inherited)


def is_named_by(target: Ref, resource: str) -> bool:
    return target.resource in (resource, resource.partition(".")[0] + ANY_GROUP)


ANY_GROUP = ".*"  # ends the resource of a reference that names a kind and no group


def may_refer(cluster: Cluster, target: Ref, receiver: str) -> Decision:
    """An Allow depends first on the Export that gives it. A Deny does not say what is missing."""
    here, best = cluster.get(Namespace, "", receiver), deny("No Export allows it.", reason=Reason.NOT_EXPORTED)
    for name in sorted(meta.name for meta in cluster.metas(Export.resource, target.namespace)):
        spec, _ = cluster.derive(export_state, target.namespace, name)
        if here and (spec is None or _covers(cluster, spec, target)):
            export = Ref(Export.resource, target.namespace, name)
            decision = export_reaches(cluster, export, here.metadata, Route.REFERENCE)
            if decision.allowed:
                return decision
            best = best if decision.denied else decision
    return best


def _covers(cluster: Cluster, spec: ExportSpec, target: Ref) -> bool:
    if not is_named_by(target, spec.resource) or (spec.selector is None and spec.name != target.name):
        return False
    source = target._replace(resource=spec.resource)
    referent = cluster.meta(source) if spec.resource in referents_watched(cluster.settings) else None
    if referent and may_pass_on(source, referent).denied:
        return False
    return spec.selector is None or (referent is not None and spec.selector.matches(referent.labels))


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
