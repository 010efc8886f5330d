from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.kind import Reason
from hedgerow.api.sharing import MOST_OBJECTS_PER_EXPORT
from hedgerow.features.sharing.plan import plan
from hedgerow.kube.objects import Namespace
from tests.support.api import manifest
from tests.support.memory import snapshot_of

NAMES = ["a", "b", "c", "kube-system"]
names = st.sampled_from(NAMES)
some = st.lists(names, unique=True, max_size=2)
sets = st.fixed_dictionaries(
    {"names": some, "except": some, "all": st.booleans()},
    optional={"selector": st.just({"matchLabels": {"tier": "gold"}})},
)


def claims_in(snapshot, namespace):
    return list(plan(snapshot, snapshot.get(Namespace, "", namespace)))


@given(
    exports=st.dictionaries(names, st.tuples(sets, st.booleans())),
    imports=st.sets(st.tuples(names, names)),
    cluster_imports=st.dictionaries(names, sets, max_size=2),
    gold=some,
)
def test_a_copy_is_claimed_exactly_where_both_sides_agreed(exports, imports, cluster_imports, gold):
    def chosen(namespaces, name):
        matched = namespaces["all"] or name in namespaces["names"] or ("selector" in namespaces and name in gold)
        return matched and name not in namespaces["except"]

    def spec(owner, to, expired):
        return {"name": owner, "to": to, "expiresAt": f"{2020 if expired else 2040}-01-01T00:00:00Z"}

    imports = {(here, owner) for here, owner in imports if here != owner}
    snapshot = snapshot_of(
        *(manifest("Namespace", "", name, labels={"tier": "gold" if name in gold else "tin"}) for name in NAMES),
        *(manifest("Secret", name, name, data={"owner": name}) for name in NAMES),
        *(manifest("Export", owner, "e", spec=spec(owner, *terms)) for owner, terms in exports.items()),
        *(manifest("Import", here, owner, spec={"from": owner}) for here, owner in imports),
        *(manifest("ClusterImport", "", k, spec={"from": k, "namespaces": v}) for k, v in cluster_imports.items()),
        protectedLabels=["tier"],
    )
    planned = {
        (here, desired.content.body["data"]["owner"])
        for here in NAMES
        for desired in claims_in(snapshot, here)
        if desired.content
    }
    assert planned == {
        (here, owner)
        for here in NAMES
        for owner, (to, expired) in exports.items()
        if here != owner and "kube-system" not in (here, owner) and not expired and chosen(to, here)
        if (here, owner) in imports or (owner in cluster_imports and chosen(cluster_imports[owner], here))
    }


def test_a_selector_past_the_limit_writes_nothing_and_keeps_what_is_there():
    def sources(count):
        return [manifest("Secret", "a", f"s{number}", labels={"x": "y"}) for number in range(count)]

    consents = [
        manifest("Namespace", "", "b"),
        manifest("Export", "a", "e", spec={"selector": {"matchLabels": {"x": "y"}}, "to": {"all": True}}),
        manifest("Import", "b", "i", spec={"from": "a"}),
    ]
    full = claims_in(snapshot_of(*consents, *sources(MOST_OBJECTS_PER_EXPORT)), "b")
    assert all(desired.content for desired in full)
    copy = manifest("Secret", "b", "s0", **full[0].content.body["metadata"])
    kept, report = claims_in(snapshot_of(*consents, *sources(MOST_OBJECTS_PER_EXPORT + 1), copy), "b")
    assert (kept.origin, kept.content) == (full[0].origin, None)
    assert report.problem.reason is Reason.TOO_LARGE


def test_the_marks_stored_on_a_copy_do_not_change_between_releases():
    snapshot = snapshot_of(
        manifest("Namespace", "", "b"),
        manifest("Secret", "a", "db", data={"k": "dg=="}),
        manifest("Export", "a", "e", spec={"name": "db", "keys": [{"key": "k"}], "to": {"all": True}}),
        manifest("Import", "b", "i", spec={"from": "a"}),
    )
    assert claims_in(snapshot, "b")[0].content.body["metadata"] == {
        "labels": {"hedgerow.dev/managed": "sharing"},
        "annotations": {"hedgerow.dev/origin": "a/db", "hedgerow.dev/terms": "e#bc7d96b8d3"},
    }
