"""Whether a tenant has room for one more object."""

from collections.abc import Hashable
from typing import NamedTuple

from hedgerow.api.install import Approval, ScopedInstall
from hedgerow.api.kind import CopiesStatus, Kind, Reason, SourcesStatus
from hedgerow.api.settings import LimitName
from hedgerow.api.sharing import Export, Import
from hedgerow.api.tree import SubNamespace
from hedgerow.api.trust import NamespacedBundle
from hedgerow.authz.allow import ALLOW
from hedgerow.model.decision import Decision, deny
from hedgerow.model.desired import fingerprint
from hedgerow.model.limits import how_to_raise, memory_for
from hedgerow.model.snapshot import Cluster

_SMALL_SPEC = 8 << 10  # bytes that the limit of objects accounts for
_EDITABLE_SPEC = 128 << 10  # up to this a spec may always grow, so that a consent can be narrowed with `except`
_ASK_FOR_COPIES = (Import, SubNamespace, NamespacedBundle)


class LimitUse(NamedTuple):
    objects: int = 0
    copies: int = 0
    source_bytes: int = 0
    held_back: int = 0  # objects that report copies which the limit keeps from being made

    def plus(self, other: "LimitUse", sign: int = 1) -> "LimitUse":
        return LimitUse(*(mine + sign * theirs for mine, theirs in zip(self, other, strict=True)))

    @property
    def by_limit(self) -> dict[LimitName, int]:
        return {"objects": self.objects, "copies": self.copies, "sourceBytes": self.source_bytes}


def spec_bytes(stored: Kind) -> int:
    return max(memory_for(getattr(stored, "spec", None)) - _SMALL_SPEC, 0)


def reported_use(stored: Kind) -> LimitUse:
    """From its status, which every replica can read. It leaves out the bytes, which several objects may share."""
    status = stored.status
    if not (isinstance(stored, _ASK_FOR_COPIES) and isinstance(status, CopiesStatus) and status.counts):
        return LimitUse(1)
    held_back = any(
        copy.reason == Reason.LIMIT_EXCEEDED and not copy.name and "copies" in copy.message for copy in status.copies
    )
    return LimitUse(1, status.counts.placed + status.counts.failed, 0, held_back)


def sources_of(stored: Kind) -> tuple[Hashable, int] | None:
    """What stands for the sources that it reads, and their size as it reports that."""
    if isinstance(stored, Export) and stored.spec.mode == "Copy":
        read: object = stored.spec.resource, stored.spec.name, stored.spec.selector
    elif isinstance(stored, NamespacedBundle):
        read = [source.objects for source in stored.spec.sources if source.objects]
    else:
        return None
    assert isinstance(stored.status, SourcesStatus)
    return fingerprint(read), stored.status.source_bytes


def has_room(
    cluster: Cluster, tenant: str, use: LimitUse, written: Kind, previous: Kind | None, new_sources: int
) -> Decision:
    """`new_sources` is the size of what it reads and no other object does, as far as that is known."""
    settings, size = cluster.settings, spec_bytes(written)
    if previous:
        growth = size - spec_bytes(previous)
        asked: dict[LimitName, int] = {"sourceBytes": growth} if growth > 0 and size > _EDITABLE_SPEC else {}
    elif _is_first_denial(cluster, written):
        asked = {}
    else:
        asked = {"objects": 1}
        if isinstance(written, _ASK_FOR_COPIES) or (isinstance(written, Export) and written.spec.to_descendants):
            asked["copies"] = settings.limits.of(tenant, "copies")[0] + 1 if use.held_back else 1
        if size or sources_of(written):
            asked["sourceBytes"] = size + new_sources
    for name, more in asked.items():
        if use.by_limit[name] + more > settings.limits.of(tenant, name)[0]:
            return deny(f"this tenant would pass {how_to_raise(settings, tenant, name)}", reason=Reason.LIMIT_EXCEEDED)
    return ALLOW


def _is_first_denial(cluster: Cluster, written: Kind) -> bool:
    """Denying an install's present plan is a withdrawal, which no limit may stop."""
    if not isinstance(written, Approval) or written.spec.decision != "Deny":
        return False
    home, spec = written.metadata.namespace, written.spec
    install = cluster.get(ScopedInstall, home, spec.install)
    is_present = bool(install and install.status.plan and install.status.plan.digest == spec.plan_digest)
    return is_present and all(approval.spec != spec for approval in cluster.all(Approval, home))
