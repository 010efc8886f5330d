"""After `convert`, a namespace gets the keys that its Pulumi Stacks read from other namespaces, and no others."""

from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.api import encoded, manifest
from tests.support.conversions import Migration, examples, namespace

NAMES, KEYS = ("a", "b", "vault", "safe"), ("user", "password")
REFUSED = {
    "conditions": [{"type": "Stalled", "message": "resolving env variable: cross-namespace refs are not allowed"}]
}
stacks = st.tuples(
    st.sampled_from(NAMES[:2]),
    st.sampled_from([*NAMES[2:], "a"]),
    st.sampled_from([*KEYS, *KEYS, None]),
    st.sampled_from(["Secret", "Secret", "Literal"]),
    st.sampled_from([{}, {}, REFUSED]),
)


def secret(where, name="db"):
    return manifest("Secret", where, name, type="Opaque", data=encoded({key: f"{where} {key}" for key in KEYS}))


@examples
@given(st.lists(stacks, max_size=4), st.sets(st.sampled_from(["db", "vault-db"])))
@example([("b", "vault", "user", "Secret", {}), ("b", "safe", "user", "Secret", {})], {"db", "vault-db"})
@example([("b", "vault", "user", "Literal", {}), ("a", "vault", "user", "Secret", REFUSED)], set())
def test_a_namespace_gets_the_values_that_its_stacks_read_and_any_other_reference_is_named(references, taken):
    given = [*map(namespace, NAMES), *map(secret, ("a", "vault", "safe")), *(secret("b", name) for name in taken)]
    before, unread = set(), set()
    for index, (here, there, key, kind, status) in enumerate(references):
        reference = {"type": kind, "secret": {"namespace": there, "name": "db", **({"key": key} if key else {})}}
        given.append(manifest("Stack", here, f"s{index}", spec={"envRefs": {"DB": reference}}, status=status))
        if here != there and key and kind == "Secret" and not status:
            before.add((here, f"{there} {key}"))
        elif here != there:
            unread.add(index)
    world = Migration("pulumi", given).settle()
    copies = (receiver for there in NAMES for receiver in world.receivers("secrets", f"{there}/db"))
    assert {(here, value) for here, name in copies for value in world.values(here, name).values()} == before
    assert {index for index in range(len(references)) if world.refuses(f"stacks/s{index} in")} == unread
