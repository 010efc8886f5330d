"""Which namespaces a NamespaceSet means."""

from enum import Enum

from hedgerow.api import marks
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Settings
from hedgerow.kube.objects import Meta
from hedgerow.rules.access import Refusal


class Membership(Enum):
    OUT = "out"
    IN = "in"
    # Matches only by a label that is no longer protected: nothing new is granted, nothing is taken away.
    UNVOUCHED = "unvouched"


def is_protected(key: str, settings: Settings) -> bool:
    return key == marks.NAMESPACE_NAME or key in settings.protected_labels


def unprotected_keys(chosen: NamespaceSet, settings: Settings) -> list[str]:
    """The keys that the set relies on, without saying so, although tenants can set them."""
    if chosen.selector is None or chosen.allow_unprotected_labels:
        return []
    return sorted(key for key in chosen.selector.keys if not is_protected(key, settings))


def membership(chosen: NamespaceSet, namespace: Meta, settings: Settings) -> Membership:
    if namespace.name in chosen.except_:
        return Membership.OUT
    if chosen.all or namespace.name in chosen.names:
        return Membership.IN
    if chosen.selector is None or not chosen.selector.matches(namespace.labels):
        return Membership.OUT
    return Membership.UNVOUCHED if unprotected_keys(chosen, settings) else Membership.IN


def unvouched(chosen: NamespaceSet, field: str, settings: Settings) -> str | None:
    """Why the set cannot be relied on, and the way out."""
    if keys := unprotected_keys(chosen, settings):
        return (
            f"{field}.selector uses {', '.join(keys)}, which tenants may be able to set on their own "
            "namespaces. Have the key added to the chart's protectedLabels, list names instead, "
            f"or accept that with {field}.allowUnprotectedLabels: true."
        )
    return None


def excluded(namespace: str) -> str:
    return f"{namespace} is an excluded namespace. Use another, or have it taken off excludedNamespaces."


def refuse_excluded(settings: Settings, *namespaces: str) -> None:
    for namespace in namespaces:
        if namespace in settings.excluded_namespaces:
            raise Refusal(excluded(namespace))


def check_namespace_set(chosen: NamespaceSet, field: str, settings: Settings) -> None:
    refuse_excluded(settings, *chosen.names)
    if why := unvouched(chosen, field, settings):
        raise Refusal(why)
