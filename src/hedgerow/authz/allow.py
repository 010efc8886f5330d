"""The Decision that allows. An import contract keeps this module to `authz`."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import ObjectVersion, Ref
from hedgerow.model.decision import Decision, Verdict


class _Allow(Decision, frozen=True, gc=False):
    verdict, allowed = Verdict.ALLOW, True

    def __and__(self, other: Decision) -> Decision:
        if not other.allowed:
            return other
        if not (other.depends_on or other.acting_once):
            return self
        depends_on, acting_once = self.depends_on + other.depends_on, self.acting_once + other.acting_once
        return _Allow(self.reason, self.message, self.fix, depends_on, acting_once)


def allow(*depends_on: ObjectVersion, message: str = "", acting_once: tuple[Ref, ...] = ()) -> Decision:
    return _Allow(Reason.ALLOWED, message, "", depends_on, acting_once)


def all_of(decisions: Sequence[Decision]) -> Decision:
    """As `&`, in linear time."""
    refusals = [decision for decision in decisions if not decision.allowed]
    if refusals:
        return reduce(and_, refusals)
    versions = {version.ref: version for decision in decisions for version in decision.depends_on}
    return allow(*versions.values(), acting_once=tuple(ref for decision in decisions for ref in decision.acting_once))


ALLOW = allow()
