"""Adoption, moves and release."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.api import eventually
from tests.support.cluster import refusal, rule, unique
from tests.support.family import Family, await_line, is_leaving, line_of, origins

ENFORCE = "pod-security.kubernetes.io/enforce"


def hand_over(author, home, namespace, to=None):
    spec = {"namespace": namespace, **({"to": to} if to else {})}
    return author.create("Handover", home, unique("h"), spec=spec)["metadata"]["name"]


def test_adoption_takes_both_consents_and_an_adopted_namespace_is_kept(cluster, family):
    legacy, keeper = cluster.team("legacy")
    family.owner.create("SubNamespace", family.root, legacy)
    cluster.reason("SubNamespace", family.root, legacy, "Conflict")
    assert not family.owner.can("get", "pods", legacy)
    assert "cannot hand" in refusal(lambda: hand_over(family.owner, family.root, legacy, family.root))
    assert f"may not update namespaces/{legacy}" in refusal(lambda: hand_over(keeper, legacy, legacy, family.root))
    cluster.grant(keeper, legacy, rule("update", "namespaces"))
    handover = hand_over(keeper, legacy, legacy, family.root)
    assert cluster.reason("SubNamespace", family.root, legacy, "Placed")["status"]["deletionPolicy"] == "Keep"
    cluster.reason("Handover", legacy, handover, "Spent")
    family.owner.delete("SubNamespace", family.root, legacy)
    cluster.idle()
    assert (line_of(cluster, legacy), is_leaving(cluster, legacy)) == ([family.root], False)
    assert family.owner.can("get", "pods", legacy)


def test_a_handover_alone_moves_nothing_takes_create_subnamespaces_and_cannot_be_edited(cluster, family):
    a, b = family.child("a"), family.child("b")
    clerk = cluster.grant(cluster.user(), family.root, rule("create", "handovers.hedgerow.dev"))
    assert "may not create subnamespaces" in refusal(lambda: hand_over(clerk, family.root, a, b))
    handover = hand_over(family.owner, family.root, a, b)
    assert "has not agreed" in cluster.reason("Handover", family.root, handover, "Waiting")["ready"]["message"]
    assert line_of(cluster, a) == [family.root]
    assert "cannot be edited" in refusal(
        lambda: family.owner.patch("Handover", family.root, handover, spec={"to": "x"})
    )


def test_a_move_takes_the_subtree_and_the_old_anchor_deletes_nothing(cluster, family):
    a, b = family.child("a"), family.child("b")
    moved = family.child("m", a)
    deep = family.child("x", moved)
    for parent in (a, b):
        family.role("same-name", namespace=parent)
    family.owner.create("SubNamespace", b, moved)
    hand_over(family.owner, family.root, moved, b)
    await_line(cluster, deep, moved, b, family.root)
    eventually(lambda: origins(cluster, "Role", deep) == {"same-name": f"{b}/same-name"})
    assert cluster.reason("SubNamespace", a, moved, "Moved")["stalled"]
    family.owner.delete("SubNamespace", a, moved)
    cluster.idle()
    assert not is_leaving(cluster, moved)


def test_a_handover_is_spent_once_used_and_a_moved_anchor_recreates_nothing(cluster, family):
    a, b = family.child("a"), family.child("b")
    moved = family.child("m", a)
    for to in (b, a):
        refusal(lambda to=to: family.owner.delete("SubNamespace", to, moved))
        family.owner.create("SubNamespace", to, moved)
        cluster.reason("Handover", family.root, hand_over(family.owner, family.root, moved, to), "Spent")
    with cluster.operator_stopped():
        for name in cluster.admin.names("Handover", family.root):  # status is not what spends it
            cluster.admin.patch("Handover", family.root, name, "status", status=None)
    cluster.idle()
    assert line_of(cluster, moved) == [a, family.root]
    cluster.reason("SubNamespace", b, moved, "Moved")
    family.owner.delete("SubNamespace", a, moved)
    cluster.admin.delete("Namespace", "", moved)
    cluster.gone("Namespace", "", moved)
    cluster.idle()
    assert cluster.admin.get("Namespace", "", moved) is None


def test_old_grants_and_secrets_go_before_the_new_owners_arrive(cluster, family):
    buyer = Family(cluster)
    family.owner.secret(family.root, "private")
    family.owner.create("Export", family.root, "private", spec={"name": "private", "toDescendants": True})
    sold = family.child()
    deep = family.child("x", sold)
    family.owner.secret(deep, "own")
    with cluster.policy(
        deep, "secrets", ["DELETE"], "'stuck'", lambda: cluster.admin.delete("Secret", deep, "own", dryRun="All")
    ):
        buyer.owner.create("SubNamespace", buyer.root, sold)
        hand_over(family.owner, family.root, sold, buyer.root)
        cluster.reason("SubNamespace", buyer.root, sold, "Placed")
        eventually(lambda: "secrets/private" in str(cluster.admin.get("SubNamespace", sold, deep)["status"]))
        eventually(lambda: cluster.admin.names("RoleBinding", deep) == set())
        assert cluster.admin.get("Secret", deep, "private")
    eventually(lambda: buyer.owner.can("get", "secrets", deep))
    assert buyer.owner.names("Secret", deep) == {"own"}
    assert not family.owner.can("get", "pods", sold)


def test_making_a_root_takes_a_right_over_the_namespace_and_keeps_pod_security(cluster):
    family = Family(cluster, labels={ENFORCE: "restricted", "example.com/tier": "gold"})
    dev = family.child()
    assert "may not make it a root" in refusal(lambda: hand_over(family.owner, family.root, dev))
    hand_over(cluster.admin, family.root, dev)
    await_line(cluster, dev)
    eventually(lambda: cluster.admin.names("RoleBinding", dev) == set())
    assert (cluster.labels(dev)[ENFORCE], cluster.labels(dev).get("example.com/tier")) == ("restricted", None)


def test_a_cycle_is_refused_and_printed(cluster, family):
    a = family.child("a")
    b = family.child("b", a)
    assert f"{a} -> {b} -> {a}" in refusal(lambda: hand_over(family.owner, family.root, a, b))
    assert f"{family.root} -> {a} -> {b} -> {family.root}" in refusal(
        lambda: family.owner.create("SubNamespace", b, family.root)
    )


def test_two_moves_at_once_cannot_make_a_cycle(cluster):
    a, b = cluster.namespace(), cluster.namespace()
    for parent, child in ((a, b), (b, a)):
        cluster.admin.create("SubNamespace", parent, child)
    users = [cluster.user(unique("racer"), ["system:masters"]) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda user, me, to: refusal(lambda: hand_over(user, me, me, to)), users, (a, b), (b, a)))
    cluster.idle()
    assert (line_of(cluster, a), line_of(cluster, b)) in (([b], []), ([], [a]))


def test_a_move_removes_no_protected_label_needs_a_target_that_exists_and_a_deputy_makes_no_root(
    cluster, family, deputy
):
    a, name = family.child("a"), f"{family.root}-pci"
    cluster.admin.create("SubNamespace", family.root, name, spec={"labels": {"example.com/tier": "pci", "env": "x"}})
    cluster.reason("SubNamespace", family.root, name, "Placed")
    assert "does not exist" in refusal(lambda: hand_over(family.owner, family.root, name, "mistyped"))
    assert "is a deputy" in refusal(lambda: hand_over(deputy, family.root, name))
    family.owner.create("SubNamespace", a, name)
    hand_over(deputy, family.root, name, a)
    await_line(cluster, name, a, family.root)
    assert {"example.com/tier", "env"} & set(cluster.labels(name)) == {"example.com/tier"}
