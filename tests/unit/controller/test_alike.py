"""Readers that share a record are woken exactly as if each had its own."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hedgerow.controller.alike import GroupedDependencies, PerNamespace
from hedgerow.controller.dependencies import Dependencies
from hedgerow.controller.derived import Derived
from hedgerow.kube.objects import Ref

names = st.sampled_from(["", "a", "b"])
facts = st.one_of(
    st.builds(Ref, st.just("secrets"), names, names),
    st.tuples(st.sampled_from(["secrets", "roles"]), names, names),
    st.tuples(st.just(len), names),
    st.builds(Derived, st.just(len), st.tuples(names)),
)
reads = st.tuples(st.integers(0, 1), st.lists(names, min_size=1), st.sets(facts, max_size=4))


def play(kind, script):
    told, forgotten = set(), set()
    dependencies = kind(lambda fact: forgotten.add(fact) if type(fact) is Derived else None)
    sinks = [PerNamespace(lambda name, lane, number=number: told.add((number, name))) for number in range(2)]
    for (number, namespaces, read), changed in script:
        derived = set()
        for name in namespaces:
            dependencies.record((sinks[number], name), set(read))
            derived |= {(name, fact) for fact in dependencies.read_by((sinks[number], name)) if type(fact) is Derived}
        dependencies.changed(changed, None)
        yield set(told), set(forgotten), derived
        told.clear()
        forgotten.clear()


@settings(max_examples=300)
@given(st.lists(st.tuples(reads, facts), max_size=12))
def test_the_same_readers_are_woken_and_the_same_values_forgotten(script):
    assert list(play(GroupedDependencies, script)) == list(play(Dependencies, script))


def test_namespaces_that_read_alike_share_one_record_until_the_last_is_gone():
    dependencies, sink = GroupedDependencies(lambda fact: None), PerNamespace(print)
    for name in "abc":
        dependencies.record((sink, name), {Ref("namespaces", "", name), (len, name), Derived(len, ())})
    assert len(sink.groups) == 1
    for name in "abc":
        dependencies.record((sink, name), set())
    assert not (sink.groups or sink.group_of or dependencies.is_read(Derived(len, ())))
