"""The markers that other copiers leave, for `adoptFrom`.

Anyone can write one, so a marker is no consent. It only lets the object be overwritten by a desired copy of
the same source.
"""

from hedgerow.api.labels import DEPTH_SUFFIX, HIERARCHY, HNC_INHERITED_FROM, MANAGED, PARENT, REFLECTS
from hedgerow.api.settings import Settings
from hedgerow.api.trust import GLOBAL_ORIGIN, TRUST_MANAGER
from hedgerow.kube.objects import Meta


def marked_origin(meta: Meta, settings: Settings) -> str | None:
    """What another tool says this is a copy of, spelled like `hedgerow.dev/origin`."""
    tools, labels = settings.adopt_from, meta.labels
    if not (tools and meta.namespace) or MANAGED in labels or meta.deletion_timestamp:
        return None
    if "hnc" in tools and (ancestor := labels.get(HNC_INHERITED_FROM)):
        return f"{ancestor}/{meta.name}"
    if "trust-manager" in tools and (bundle := labels.get(f"{TRUST_MANAGER}/bundle")):
        return f"{GLOBAL_ORIGIN}/{bundle}"
    return meta.annotations.get(REFLECTS, "").strip() or None if "reflector" in tools else None


def is_hnc_copy(meta: Meta, settings: Settings) -> bool:
    return "hnc" in settings.adopt_from and HNC_INHERITED_FROM in meta.labels


def is_still_in_hnc_tree(namespace: Meta, settings: Settings) -> bool:
    """It has ancestors by HNC's labels, and none by Hedgerow's."""
    if "hnc" not in settings.adopt_from or PARENT in namespace.labels or HIERARCHY in namespace.annotations:
        return False
    return any(key.endswith(DEPTH_SUFFIX) and depth != "0" for key, depth in namespace.labels.items())
