"""What Hedgerow knows of the objects that references name."""

from hedgerow.api.presets import proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.kube.objects import Ref
from hedgerow.model.kinds import is_among

ANY_GROUP = ".*"  # ends the resource of a reference that names a kind and no group
EVERY_NAME = "*"  # as the name in a reference: every object of the kind


def referents_watched(settings: Settings) -> tuple[str, ...]:
    inherited = settings.tree.inherit if settings.tree.enabled else ()
    return (*settings.selectable_resources, *proxy_resources(settings), *inherited)


def is_named_by(target: Ref, resource: str) -> bool:
    is_of_family = target.resource.startswith("*.") and is_among(resource, [target.resource])
    return is_of_family or target.resource in (resource, resource.partition(".")[0] + ANY_GROUP)
