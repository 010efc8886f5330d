"""The consent that another operator's objects give by themselves, such as a Gateway's allowedRoutes.

That operator enforces it. Hedgerow only finds where it is given to everyone, which is consent to nobody in particular.
"""

from functools import cache
from typing import Any

from hedgerow.api.kind import Reason
from hedgerow.api.paths import spelled
from hedgerow.api.policy_paths import Where, matching, pattern_of
from hedgerow.api.presets import every_preset
from hedgerow.kube.objects import Ref
from hedgerow.model.decision import Decision, deny, unknown
from hedgerow.model.memory import MemorySnapshot


@cache
def open_paths() -> dict[str, tuple[str, ...]]:
    return {resource: paths for known in every_preset() for resource, paths in known.open_to_all.items()}


def by_own_consent(snapshot: MemorySnapshot, target: Ref, reference: Any = None) -> Decision:
    """In a path, [KEY=$FIELD] takes that field of the reference, or any item if it has none."""
    paths, body = open_paths().get(target.resource, ()), snapshot.raw(target)
    if paths and body is None:
        return unknown(f"{target} was not read, so it is not known whom it admits.", reason=Reason.SOURCE_NOT_FOUND)
    for path in paths:
        steps = tuple(_filled(step, reference) if isinstance(step, Where) else step for step in pattern_of(path))
        for at, _ in matching(body, steps):
            fix = f"Have its owner name the namespaces that may use it, under {spelled(at)}."
            return deny(f"{target} is open to every namespace.", fix, Reason.UNSUPPORTED)
    return unknown(f"Its operator asks whether {target} admits it.")


def _filled(step: Where, reference: Any) -> Where | str:
    if not step.value.startswith("$"):
        return step
    given = reference.get(step.value[1:]) if isinstance(reference, dict) else None
    return Where(step.key, str(given)) if given else "*"
