"""How Flux itself is set up, as far as that changes what its objects can do."""

import re

from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.model.memory import MemorySnapshot

INSTANCES = "fluxinstances.fluxcd.controlplane.io"
_CONTROLLERS = ("kustomize", "helm")


def flux_accounts_default(snapshot: MemorySnapshot) -> set[str]:
    """The API groups whose controller gives an object without an account one of that object's namespace."""
    if any(value_at(body, steps_of("spec.cluster.multitenant")) is True for _, body in snapshot.everything(INSTANCES)):
        return {f"{each}.toolkit.fluxcd.io" for each in _CONTROLLERS}
    found: dict[str, bool] = {}
    for _, body in snapshot.everything("deployments.apps"):
        for _, container in found_at(body, steps_of("spec.template.spec.containers[*]")):
            if controller := re.search(f"/({'|'.join(_CONTROLLERS)})-controller", str(value_at(container, ("image",)))):
                flags = (str(flag) for _, flag in found_at(container, ("args", "*")))
                is_set = any(re.match("--default-service-account(=.|$)", each) for each in flags)
                found[controller[1]] = found.get(controller[1], True) and is_set
    return {f"{name}.toolkit.fluxcd.io" for name, is_set in found.items() if is_set}
