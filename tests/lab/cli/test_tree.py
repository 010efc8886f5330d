import json

import yaml

from tests.support.api import eventually
from tests.support.budgets import give_budget
from tests.support.command import as_admin, as_user, counted_requests, hedgerow
from tests.support.family import Family, await_line, is_leaving, line_of


def test_a_tenant_creates_moves_draws_and_deletes(cluster):
    family = Family(cluster)
    root, a, b = family.root, f"{family.root}-a", f"{family.root}-b"

    def run(*arguments, expect=0):
        return as_user(cluster, family.owner, *arguments, expect=expect)

    assert "is ready" in run("ns", "create", a, "-n", root, "--label", "env=test", "--max-namespaces", "0").stdout
    family.owner.secret(a, "at-once")
    family.child("b")
    theirs = cluster.namespace("theirs")
    assert "Conflict" in run("ns", "create", theirs, "-n", root, expect=1).stderr
    run("ns", "move", a, "--to", b)
    assert line_of(cluster, a) == [b, root]
    assert family.owner.get("SubNamespace", b, a)["spec"]["maxNamespaces"] == 0
    cluster.reason("SubNamespace", root, a, "Moved")
    cluster.idle()  # the drawings that are compared show the statuses

    drawn = [line.split()[:3] for line in run("tree", root).stdout.splitlines()]
    assert drawn == [[root], ["├──", a, "Moved"], ["├──", b, "Ready"], ["│", "└──", a], ["└──", theirs, "Conflict"]]
    everything = json.loads(hedgerow("tree", "-o", "json", KUBECONFIG=cluster.lab.admin.kubeconfig).stdout)
    assert json.loads(run("tree", "-n", root, "-o", "json").stdout)[0] in everything
    assert run("tree").stdout == run("-n", theirs, "tree", "-A").stdout == run("tree", f"ns/{root}").stdout
    names = [f"namespace/{name}" for name in (root, b, a)]
    assert run("tree", "-o", "name").stdout.split() == names
    assert run("ns", "list", "-o", "name").stdout.split() == sorted(names)
    assert all("CHILDREN" in run(*listing, "-o", "wide").stdout for listing in (["tree"], ["ns", "list"]))
    assert "Name one of yours" in run("tree", theirs, expect=1).stderr

    family.owner.patch("SubNamespace", b, a, spec={"maxNamespaces": 7})
    for parent in (root, b):  # back, past the SubNamespace that it left behind, and there again
        run("ns", "move", a, "--to", parent)
        assert family.owner.get("SubNamespace", parent, a)["spec"]["maxNamespaces"] == 7
    cluster.idle()  # or that count could be the one from before the moves
    eventually(lambda: family.owner.get("SubNamespace", root, b)["status"]["children"] == 1)
    assert "has children" in run("ns", "delete", b, expect=1).stderr
    assert run("ns", "delete", b, "--cascade").stdout == f"Deleted {b}.\n"
    assert is_leaving(cluster, a) and is_leaving(cluster, b)


def test_a_tenant_makes_no_request_for_a_namespace_with_nothing_to_show(cluster):
    family = Family(cluster)

    def requests_to_draw(*top):
        with counted_requests() as requests:
            drawn = as_user(cluster, family.owner, "tree", *top).stdout
        assert drawn == as_admin(cluster, "tree", family.root).stdout
        return len(requests)

    limited = family.child("limited")
    give_budget(cluster, limited, {"pods": 5})
    eventually(lambda: "pods: 0/5" in as_admin(cluster, "tree", limited).stdout)
    before = eventually(lambda: [requests_to_draw(), requests_to_draw(family.root)])
    for suffix in "abc":
        family.child(suffix)
    eventually(lambda: [requests_to_draw(), requests_to_draw(family.root)] == before)


def test_a_move_to_another_owner_prints_what_they_must_apply(cluster):
    seller, buyer = Family(cluster), Family(cluster)
    sold = seller.child()
    result = as_user(cluster, seller.owner, "ns", "move", sold, "--to", buyer.root, expect=1)
    buyer.owner.post(yaml.safe_load(result.stdout))
    await_line(cluster, sold, buyer.root)
    cluster.reason("SubNamespace", buyer.root, sold, "Placed")
    assert "and no namespace" in as_user(cluster, buyer.owner, "ns", "delete", sold, "--keep").stdout
    admin = {"KUBECONFIG": cluster.lab.admin.kubeconfig}
    assert "Kept" in hedgerow("tree", buyer.root, **admin).stdout
    assert hedgerow("ns", "move", sold, "--root", **admin).stdout == f"{sold} is a root.\n"


def test_usage_errors_need_no_cluster():
    assert "not a namespace name" in hedgerow("ns", "create", "a.b", expect=2).stderr
    assert "KEY=VALUE" in hedgerow("ns", "create", "a", "--label", "x", expect=2).stderr
    assert "either --to" in hedgerow("ns", "move", "a", expect=2).stderr
    assert yaml.safe_load(hedgerow("ns", "create", "a-b", "-n", "a", "--dry-run").stdout)["kind"] == "SubNamespace"
