from hypothesis import given
from hypothesis import strategies as st

from hedgerow.kube.objects import Meta, Object
from hedgerow.kube.store import Store


def version(revision, uid="u", name="a"):
    return Object(metadata=Meta(name=name, namespace="ns", uid=uid, resource_version=str(revision)))


def test_a_relist_is_swapped_in_before_anyone_hears_of_it():
    store, heard = Store(), []
    store.replace([version(1, name="kept"), version(2, name="dropped")], 2)
    store.listeners.append(lambda old, new: heard.append(((old or new).metadata.name, len(list(store)))))
    store.replace([version(1, name="kept"), version(3, name="x"), version(4, name="y")], 4)
    assert heard == [("x", 3), ("y", 3), ("dropped", 3)]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.booleans()), max_size=12))
def test_a_namespace_holds_what_was_seen_whether_that_is_one_object_or_several(events):
    store, truth = Store(), {}
    for revision, (name, exists) in enumerate(events, start=1):
        if exists:
            store.saw(seen := version(revision, name=name))
            truth[name] = seen
        else:
            store.saw_deletion(version(revision, name=name).metadata)
            truth.pop(name, None)
        assert list(store) == list(store.within("ns")) == list(truth.values())
        assert [store.get("ns", each) for each in "abc"] == [truth.get(each) for each in "abc"]


def test_a_late_reply_does_not_bring_back_what_the_watch_saw_deleted():
    store = Store()
    store.saw(version(5))
    store.saw_deletion(version(6).metadata)
    store.assume(version(5))
    assert list(store) == []


@given(st.lists(st.sampled_from(["write", "write", "delete", "watch", "watch"]), max_size=30))
def test_our_own_writes_are_never_undone_by_a_lagging_watch(operations):
    store, unheard, truth = Store(), [], None
    for revision, operation in enumerate([*operations, *["watch"] * 30], start=1):
        if operation == "write":
            truth = version(revision, truth.metadata.uid if truth else f"uid{revision}")
            unheard.append((store.saw, truth))
            store.assume(truth)
        elif operation == "delete" and truth:
            unheard.append((store.saw_deletion, version(revision, truth.metadata.uid).metadata))
            store.assume_deleted(truth.metadata)
            truth = None
        elif operation == "watch" and unheard:
            hear, event = unheard.pop(0)
            hear(event)
        assert store.get("ns", "a") == truth
