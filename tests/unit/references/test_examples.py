"""Each preset's examples, among them one for each advisory: refused without consent, and admitted with it."""

import pytest

from hedgerow.api.presets import preset
from hedgerow.api.settings import PRESET_NAMES
from hedgerow.authz.policies import coverage
from hedgerow.features.references.conditions import LONGEST_CONDITION, match_condition
from hedgerow.features.references.fields import FieldType, field_matches
from hedgerow.features.references.plan import consent_for, violations
from tests.support.examples import EXAMPLES
from tests.support.memory import World
from tests.support.paths import DOCS

REFUSED = [example for example in EXAMPLES if example.refused]


def world_of(example):
    world = World("ours theirs kube-system", references={"presets": [{"name": example.preset}]})
    world.put(example.ref, example.body)
    return world


def broken(world, example):
    return [
        violation
        for policy in coverage(world)[example.ref.resource]
        for violation in violations(world, policy, example.ref, field_matches(policy, example.ref, example.body))
    ]


@pytest.mark.parametrize("example", REFUSED, ids=str)
def test_it_is_refused_until_the_consent_that_the_refusal_names_is_written(example):
    world = world_of(example)
    found = broken(world, example)
    assert example.refused in [violation.field.path for violation in found]
    for number, violation in enumerate(found):
        consent = consent_for(world, violation.field, example.ref)
        assert violation.field.type is FieldType.CLUSTER or str(consent) in violation.fix
        kind = "Export" if consent.namespace else "ClusterExport"
        world.add(kind, consent.namespace, f"consent-{number}", spec=consent.spec)
    assert broken(world, example) == []


@pytest.mark.parametrize("example", [example for example in EXAMPLES if not example.refused], ids=str)
def test_what_crosses_nothing_has_no_field_to_check(example):
    policies = coverage(world_of(example)).get(example.ref.resource, ())
    assert [field for policy in policies for field in field_matches(policy, example.ref, example.body)] == []


@pytest.mark.parametrize("name", sorted(set(PRESET_NAMES) - {"pulumi", "flux", "azure-service-operator"}))
def test_each_part_of_a_preset_has_an_example_that_is_refused_and_fits_in_a_condition(name):
    """Those three have tests of their own."""
    worlds = [(world_of(example), example) for example in REFUSED if example.preset == name]
    tried = {policy.part: policy for world, example in worlds for policy in coverage(world)[example.ref.resource]}
    assert set(tried) == set(preset(name).enforced)
    assert all(len(match_condition(policy)) <= LONGEST_CONDITION for policy in tried.values())
    assert not tried or any(example.preset == name and not example.refused for example in EXAMPLES)


def test_the_docs_list_each_preset_and_count_the_advisories():
    page = (DOCS / "reference/presets.md").read_text()
    advisories = {advisory for example in REFUSED for advisory in example.advisories}
    assert f"**{len(advisories)} advisories**" in page and f"**{len(PRESET_NAMES)} presets**" in page
    assert [name for name in (*advisories, *(f"`{name}`" for name in PRESET_NAMES)) if name not in page] == []
