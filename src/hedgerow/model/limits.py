"""What counts toward a tenant's limits, and which copies are held back past them."""

from collections.abc import Callable, Iterable, Sequence

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.api.settings import LimitName, Settings
from hedgerow.api.sharing import Export
from hedgerow.kube.objects import LAST_APPLIED, Json, Ref
from hedgerow.model.desired import DesiredObject, Origin
from hedgerow.model.problem import Outcome

_BYTES_A_FIELD = 80  # what Python spends on a string or a map beside its text
_ONLY_ADMINS_WRITE = ("resourcequotas", "limitranges")


def memory_for(value: object) -> int:
    """About what it takes once it is decoded: its JSON, and a fixed amount for each field."""
    encoded = msgspec.json.encode(value)
    return len(encoded) + _BYTES_A_FIELD * (encoded.count(b'",') + encoded.count(b'":') + encoded.count(b"},"))


def as_source(body: Json) -> Json:
    """Without the metadata that no planner reads."""
    metadata = {key: value for key, value in body["metadata"].items() if key != "managedFields"}
    if LAST_APPLIED in (annotations := metadata.get("annotations", {})):
        metadata["annotations"] = {key: value for key, value in annotations.items() if key != LAST_APPLIED}
    return {**body, "metadata": metadata}


def whole_kibibytes(size: int) -> int:
    """Rounded up, so that status does not give away the length of a password."""
    return -(-size // 1024) * 1024


def how_to_raise(settings: Settings, tenant: str, name: LimitName) -> str:
    """It leaves out the tenant's root and its use, which a reader in one of its namespaces may not know."""
    most, setting = settings.limits.of(tenant, name)
    return (
        f"its limit of {most:,} {name} ({setting}). Use less, or ask a cluster admin for an entry in limits.overrides."
    )


def exceeded(settings: Settings, tenant: str, name: LimitName, consequence: str) -> Outcome:
    return Outcome(
        Reason.LIMIT_EXCEEDED, f"{consequence}: this tenant has reached {how_to_raise(settings, tenant, name)}"
    )


def is_counted(desired: DesiredObject) -> bool:
    """A copy, or the report of why there is none, counts against the receiver unless a cluster admin consented."""
    return bool(desired.consents and desired.consents[0].namespace)


def held_to(
    objects: Sequence[DesiredObject], room: int, held_at: Callable[[Ref], Origin | None], why: Outcome
) -> list[DesiredObject]:
    """Leaves out the new copies that do not fit in `room`. Existing ones and inherited quotas always stay."""
    kept: list[DesiredObject] = []
    new: list[DesiredObject] = []
    existing: dict[Ref, list[DesiredObject]] = {}
    for each in objects:
        if not is_counted(each) or (each.origin and each.target.resource in _ONLY_ADMINS_WRITE):
            kept.append(each)
        elif each.origin and (held := held_at(each.target)) and held.same_source(each.origin):
            existing.setdefault(each.target, []).append(each)
        else:
            new.append(each)
    for target, some in existing.items():  # one consent is enough to keep a copy current
        some.sort(key=lambda each: (each.origin != held_at(target), not each.content, each.consents))
        kept.append(some[0])
        new += some[1:]
    new.sort(key=lambda each: each.origin is None)
    room = max(room - sum(map(is_counted, kept)), 0)
    return [*kept, *new[:room], *_reports(new[room:], why)]


def _reports(left_out: Iterable[DesiredObject], why: Outcome) -> Iterable[DesiredObject]:
    """One for each of the receiver's own consents, so that its status still says something true."""
    firsts: dict[Ref, DesiredObject] = {}
    for each in left_out:
        if each.consents[0].resource == Export.resource and each.consents[0].namespace != each.target.namespace:
            continue
        report = DesiredObject(each.target._replace(name=""), each.consents[:1], problem=why) if each.origin else each
        firsts.setdefault(each.consents[0], report)
    return firsts.values()
