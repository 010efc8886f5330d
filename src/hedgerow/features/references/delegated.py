"""References for which the other operator asks the target's owner itself. Admission leaves them to it."""

from collections.abc import Iterator

from hedgerow.api.policy_paths import matching, pattern_of
from hedgerow.api.presets import preset
from hedgerow.authz.own_consent import by_own_consent
from hedgerow.authz.policies import resources_of
from hedgerow.features.references.fields import FieldMatch, referred_to
from hedgerow.kube.objects import Ref
from hedgerow.model.decision import Decision
from hedgerow.model.memory import MemorySnapshot


def delegated_references(snapshot: MemorySnapshot) -> Iterator[tuple[Ref, FieldMatch, Decision]]:
    for spec in (spec for name in snapshot.settings.references.choices for spec in preset(name).delegated):
        for ref, body in snapshot.everything(*resources_of(snapshot, spec) or ["none"]):
            for reference in spec.references if ref.namespace else ():
                for at, held in matching(body, pattern_of(reference.path)):
                    for field in referred_to(reference, ref, at, held):
                        yield ref, field, by_own_consent(snapshot, field.target, held)


def delegated_resources(snapshot: MemorySnapshot) -> Iterator[str]:
    """What `delegated_references` reads."""
    for known in map(preset, snapshot.settings.references.choices):
        yield from (resource for spec in known.delegated for resource in resources_of(snapshot, spec))
        yield from known.open_to_all if known.delegated else ()
