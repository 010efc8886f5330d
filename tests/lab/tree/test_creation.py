"""Names, labels and limits of new namespaces."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import eventually
from tests.support.cluster import refusal, rule
from tests.support.family import DEPTH, LIMIT_RANGE, Family, await_line, line_of


def test_selectors_written_for_hnc_choose_the_right_namespaces(cluster, family):
    dev, _ = family.child("dev"), cluster.admin.create("Namespace", "", f"{family.root}-lookalike")
    deep = family.child("x", dev)
    assert line_of(cluster, deep) == [dev, family.root]
    peers = {"namespaceSelector": {"matchExpressions": [{"key": family.root + DEPTH, "operator": "Exists"}]}}
    policy = family.owner.create(
        "NetworkPolicy", family.root, "n", spec={"podSelector": {}, "ingress": [{"from": [peers]}]}
    )
    (stored,) = policy["spec"]["ingress"][0]["from"][0]["namespaceSelector"]["matchExpressions"]
    assert cluster.admin.names("Namespace", labelSelector=stored["key"]) == {family.root, dev, deep}
    assert cluster.admin.names("Namespace", labelSelector=f"{family.root}{DEPTH}=1") == {dev}


def test_a_client_can_write_as_soon_as_it_is_ready_and_the_limits_bite(cluster, family):
    cluster.admin.create("ResourceQuota", family.root, "q", spec={"hard": {"secrets": "1"}})
    for number in range(8):
        child = family.child(str(number))
        family.owner.secret(child, "first")
        assert "exceeded quota" in refusal(lambda child=child: family.owner.secret(child, "second"))


@pytest.mark.parametrize(
    ("suffix", "cause"), [("a.b", "no dot"), ("Dev", "lowercase"), ("x" * 60, "up to 63"), (None, "starts with")]
)
def test_a_bad_name_is_refused_at_once(family, suffix, cause):
    name = f"{family.root}-{suffix}" if suffix else "unrelated"
    assert cause in refusal(lambda: family.owner.create("SubNamespace", family.root, name))


def test_whoever_may_create_namespaces_is_exempt_from_the_prefix_but_not_from_exclusion(cluster, family):
    cluster.grant(family.owner, "", rule("create", "namespaces"))
    name = f"free-{family.root}"
    assert "adoptOnly" not in family.owner.create("SubNamespace", family.root, name)["spec"]
    cluster.reason("SubNamespace", family.root, name, "Placed")
    assert "excluded" in refusal(lambda: family.owner.create("SubNamespace", family.root, "off-limits"))
    assert "reserved" in refusal(lambda: family.owner.create("SubNamespace", family.root, "kube-mine"))


def test_asking_to_adopt_is_no_claim_on_the_name_once_the_namespace_is_deleted(cluster, family):
    theirs = cluster.namespace("theirs")
    assert family.owner.create("SubNamespace", family.root, theirs)["spec"] == {"adoptOnly": True}
    cluster.reason("SubNamespace", family.root, theirs, "Conflict")
    await_line(cluster, theirs)
    cluster.admin.delete("Namespace", "", theirs)
    cluster.reason("SubNamespace", family.root, theirs, "SourceNotFound")
    assert family.owner.patch("SubNamespace", family.root, theirs, spec={"adoptOnly": False})["spec"]["adoptOnly"]
    assert cluster.admin.get("Namespace", "", theirs) is None


def test_only_listed_roots_start_a_tree(cluster):
    cluster.admin.create("Namespace", "", "rootless")
    assert "tree.roots" in refusal(lambda: cluster.admin.create("SubNamespace", "rootless", "rootless-a"))
    assert "excluded" in refusal(lambda: cluster.admin.create("SubNamespace", "kube-system", "kube-system-a"))
    cluster.idle()
    assert set(cluster.labels("rootless")) == set(cluster.labels("kube-system")) == {"kubernetes.io/metadata.name"}


def test_counts_hold_under_concurrent_creates(cluster, family):
    capped, free = family.child("capped", maxNamespaces=4), family.child("free")

    def ask(number):
        parent = (capped, free, family.root)[number % 3]
        user = cluster.user(f"racer{number}", ["system:masters"])
        return refusal(lambda: user.create("SubNamespace", parent, f"{parent}-{number}"))

    def below(name):
        return cluster.admin.names("Namespace", labelSelector=name + DEPTH) - {name}

    with ThreadPoolExecutor(24) as pool:
        refusals = list(pool.map(ask, range(48)))
    cluster.idle()
    assert (len(below(family.root)), len(below(capped)) <= 4) == (25, True)
    assert refusals.count("") > 23, "more were admitted than fit, so the operator held the line"
    assert "at most 25" in refusal(lambda: family.child("late"))


def test_one_that_did_not_fit_proceeds_when_there_is_room(cluster, family):
    capped = family.child("capped", maxNamespaces=1)
    name = f"{capped}-later"
    family.owner.create("SubNamespace", capped, name, spec={"expiresAt": "2020-01-01T00:00:00Z"})
    family.child("first", capped)
    family.owner.patch("SubNamespace", capped, name, spec={"expiresAt": None})
    assert "at most 1" in cluster.reason("SubNamespace", capped, name, "TooLarge")["ready"]["message"]
    family.owner.patch("SubNamespace", family.root, capped, spec={"maxNamespaces": 2})
    cluster.reason("SubNamespace", capped, name, "Placed")


def test_of_two_parents_the_loser_proceeds_once_the_winner_and_its_grants_are_gone(cluster, family):
    rival, name = Family(cluster), f"wanted-{family.root}"
    for each, reason in ((family, "Placed"), (rival, "Conflict")):
        cluster.admin.create("SubNamespace", each.root, name)
        cluster.reason("SubNamespace", each.root, name, reason)
    family.owner.delete("SubNamespace", family.root, name)
    cluster.reason("SubNamespace", rival.root, name, "Placed")
    assert (rival.owner.can("get", "pods", name), family.owner.can("get", "pods", name)) == (True, False)


def test_spec_sets_only_allowed_keys_and_protected_ones_take_the_verb(cluster, family, deputy):
    def ask(author=family.owner, **spec):
        return refusal(lambda: author.dry_run("SubNamespace", family.root, f"{family.root}-x", spec=spec))

    assert "tree.allowedLabels" in ask(labels={"pod-security.kubernetes.io/enforce": "privileged"})
    assert "tree.allowedAnnotations" in ask(annotations={"hedgerow.dev/bond": "{}"})
    assert "may not label" in ask(labels={"example.com/tier": "gold"})
    assert "is a deputy" in ask(deputy, labels={"example.com/tier": "gold"})
    assert ask(deputy, labels={"cost-centre": "7"}) == ""
    child = family.child(labels={"env": "test"}, annotations={"example.com/note": "hi"})
    assert cluster.labels(child)["env"] == "test"
    cluster.admin.patch("SubNamespace", family.root, child, spec={"labels": {"env": None, "example.com/tier": "a"}})
    eventually(lambda: {"env", "example.com/tier"} & set(cluster.labels(child)) == {"example.com/tier"})
    assert "may not label" in refusal(
        lambda: family.owner.patch("SubNamespace", family.root, child, spec={"labels": None})
    )


def test_a_refused_namespace_is_reported(cluster, family):
    name = f"{family.root}-x"
    with cluster.policy(
        name, "namespaces", ["CREATE"], "'not today'", lambda: cluster.admin.dry_run("Namespace", "", name)
    ):
        family.owner.create("SubNamespace", family.root, name)
        assert "not today" in cluster.reason("SubNamespace", family.root, name, "WriteRefused")["ready"]["message"]
    cluster.reason("SubNamespace", family.root, name, "Placed")


def test_a_restart_writes_nothing_and_namespaces_can_be_created_meanwhile(cluster, family):
    cluster.admin.create("LimitRange", family.root, "l", spec=LIMIT_RANGE)
    cluster.admin.create("ResourceQuota", family.root, "q", spec={"hard": {"pods": "1"}})
    cluster.admin.label(family.root, {"pod-security.kubernetes.io/enforce": "baseline"})
    family.role("r")
    family.role_binding("r", "someone", "r", "Role")
    dev = family.child(labels={"env": "x"}, expiresAt="2999-01-01T00:00:00Z")
    deep = family.child("x", dev)
    cluster.idle()
    with cluster.writes(family.root, dev, deep) as writes, cluster.operator_stopped():
        meanwhile = cluster.namespace()
    assert writes == []
    await_line(cluster, meanwhile)
