"""Who holds a host, who may use and lend it, and when it is freed."""

import pytest

from hedgerow.api.uses import CLAIMS, PRIORITY_CLASSES, STORAGE_CLASSES
from hedgerow.authz.hostnames import may_use_host
from hedgerow.kube.objects import Ref
from hedgerow.model.uses import Use
from tests.support.api import manifest
from tests.support.authors import LOST
from tests.support.cluster import rule
from tests.support.hosts import UsesWorld
from tests.support.memory import PAST, answered_with
from tests.support.uses import OBJECTS, loan, offer

HELD, TAKES_IN, EVERY = "is held elsewhere", "takes in hosts", "stands for every host"
SHARED = {"issuerRef": {"kind": "ClusterIssuer"}}
MAY_LEND = rule("create", "ingresses.networking.k8s.io")


def teams(**settings):
    return UsesWorld("shop/shop-dev/shop-dev-x shop/shop-prod blog/blog-dev games", **settings)


def assigned(world, *hosts, name="offer", ends=None, **to):
    spec = offer("hostnames", *hosts, **to) | ({"expiresAt": ends} if ends else {})
    return world.add("ClusterExport", "", name, spec=spec).settle()


def lent(world, namespace, host, to, **spec):
    return world.add("Export", namespace, "loan", spec=loan(host, to, **spec)).settle()


@pytest.mark.parametrize(
    ("first", "namespace", "address", "words"),
    [
        ("a.shop.test", "shop-prod", "a.shop.test/more", ""),
        ("a.shop.test", "shop", "*.shop.test", ""),
        ("a.shop.test", "blog", "b.shop.test", ""),
        ("a.shop.test", "blog", "x.a.shop.test", ""),
        ("a.shop.test/x", "blog", "a.shop.test/y", HELD),
        ("a.shop.test", "blog", "A.Shop.Test.", HELD),
        ("a.shop.test", "blog", "*.shop.test", TAKES_IN),
        ("x.a.shop.test", "blog", "*.shop.test", TAKES_IN),
        ("*.shop.test", "blog", "x.a.shop.test", HELD),
        ("*.shop.test", "blog", "*.a.shop.test", HELD),
        ("*.shop.test", "blog", "shop.test", ""),
        ("a.shop.test", "blog", "*.other", TAKES_IN),
        ("a.shop.test", "shop", "/login", EVERY),
        ("a.shop.test", "kube-system", "a.shop.test", ""),
        ("a.shop.test", "shop", "db.shop-dev.svc.cluster.local", ""),
        ("a.shop.test", "blog", "db.shop-dev.svc", "Service outside this tree"),
    ],
)
def test_what_a_first_use_keeps_from_whom(first, namespace, address, words):
    said = teams().route("shop-dev", first).why_not(namespace, address)
    assert answered_with(said, words) and "tree of shop" not in said


def test_of_stored_collisions_the_oldest_holds_and_a_plain_host_wins_over_a_wildcard():
    world = teams(hostnames={"enabled": True})
    for namespace, host in (("games", "*.shop.test"), ("shop", "a.shop.test"), ("blog", "a.shop.test")):
        world.wait(minutes=1).add("Ingress", namespace, "web", spec={"rules": [{"host": host}]})
    world.settle()
    assert [world.listed(name) for name in ("games", "shop", "shop-dev", "blog")] == ["", *["a.shop.test"] * 2, ""]
    assert world.why_not("blog", "a.shop.test", "own.test", name="web") == "", "it can be edited"
    assert HELD in world.why_not("blog", "a.shop.test", "a.shop.test/new", name="web")


def test_a_wildcard_certificate_or_open_listener_keeps_no_host_from_others():
    listener = {"hostname": "*.apps.test", "allowedRoutes": {"namespaces": {"from": "All"}}}
    world = teams()
    for resource, spec in (
        ("gateways.gateway.networking.k8s.io", {"listeners": [listener]}),
        ("certificates.cert-manager.io", {"dnsNames": ["*.apps.test"], **SHARED}),
    ):
        world.put(Ref(resource, "games", "it"), {"metadata": {"name": "it", "namespace": "games"}, "spec": spec})
    world.settle().route("shop", "shop.apps.test")
    assert TAKES_IN in certify(world, "blog", "*.apps.test", **SHARED)


def certify(world, namespace, *hosts, **spec):
    return world.asks(Ref("certificates.cert-manager.io", namespace, "it"), {"spec": {"dnsNames": list(hosts), **spec}})


def test_a_certificate_from_an_issuer_of_its_own_takes_no_host_and_is_new_once_a_shared_one_signs_it():
    world, names = teams().route("games", "db.shop", "games.test"), ["ca.webhook.nginx", "*.headless", "db.shop"]
    for namespace in ("shop", "blog"):
        ref = Ref("certificates.cert-manager.io", namespace, "it")
        world.put(ref, {"metadata": {"name": "it", "namespace": namespace}, "spec": {"dnsNames": names[:2]}})
    assert world.settle().listed("shop") + certify(world, "shop", *names) + certify(world, "shop-dev", *names) == ""
    assert HELD in certify(world, "shop", "games.test") and TAKES_IN in certify(world, "shop", *names[:2], **SHARED)


def test_the_short_name_of_a_service_is_its_trees():
    world = teams().add("Service", "shop-dev", "db")
    assert HELD in world.why_not("blog", "db.shop-dev")
    assert world.why_not("shop", "db.shop-dev") + world.why_not("blog", "web.shop-dev") == ""


def test_a_new_team_of_the_same_name_does_not_get_the_old_ones_hosts():
    world = teams().route("games", "games.test").delete("Namespace", "", "games").settle()
    assert HELD in world.why_not("blog", "games.test")
    assert world.add("Namespace", "", "games").settle().listed("games") + world.why_not("blog", "games.test") == ""


@pytest.mark.parametrize(("held", "used"), [("a.b.test",) * 2, ("*.b.test",) * 2, ("*.b.test", "a.b.test")])
def test_a_host_stays_with_a_namespace_that_has_outlived_its_root_and_not_with_an_older_borrower(held, used):
    world = lent(teams().route("shop", held), "shop", "a.b.test", "blog").route("blog", "a.b.test")
    world.route("shop-prod", used).delete("Namespace", "", "shop")
    assert may_use_host(world, "shop-prod", Use("hostnames", used)).allowed, "before its Lease has followed"
    for _ in range(3):
        assert (world.settle().listed("shop-prod"), world.wait(hours=2).listed("blog")) == (used, "")


def test_a_trees_wildcard_is_only_for_those_of_it_whom_each_cluster_export_below_reaches():
    world = assigned(teams().route("shop-prod", "*.shop.test"), "pay.eu.shop.test", names=["shop-prod"])
    assert world.why_not("shop-prod", "pay.eu.shop.test", "*.eu.shop.test") + world.why_not("shop", "a.shop.test") == ""
    assert world.listed("shop-dev") == "" and HELD in world.why_not("shop-dev", "pay.eu.shop.test")
    assert all(TAKES_IN in world.why_not("shop-dev", wildcard) for wildcard in ("*.shop.test", "*.eu.shop.test"))
    assert HELD in world.why_not("blog", "a.shop.test")
    assert lent(world, "shop", "*.shop.test", "blog").listed("blog") == ""
    assert lent(world, "shop-prod", "*.shop.test", "blog").listed("blog") == "*.shop.test"


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_cluster_export_for_another_team_opens_no_other_host_below_a_wildcard(is_recorded):
    world = teams().route("shop", "*.shop.test") if is_recorded else teams()
    assigned(world, "status.shop.test", names=["blog"]).route("blog", "status.shop.test")
    assert TAKES_IN in world.why_not("shop", "*.shop.test")
    assert world.stored_route("shop", "*.shop.test").why_not("shop", "login.shop.test") == ""
    assert all(HELD in world.why_not(name, "login.shop.test") for name in ("blog", "games"))
    assert HELD in world.why_not("shop", "status.shop.test") and world.listed("shop") == ""
    assert world.delete("ClusterExport", "", "offer").settle().listed("shop") == "*.shop.test"


@pytest.mark.parametrize(
    ("held", "host"), [("a.b.test", "a.b.test"), ("a.b.test", "*.b.test"), ("*.b.test", "a.b.test")]
)
def test_an_admin_is_told_which_first_use_a_cluster_export_ends(held, host):
    world = (
        teams()
        .route("shop", held)
        .write("admin", "ClusterExport", "", "it", spec=offer("hostnames", host, names=["blog"]))
    )
    assert "takes a.b.test from shop" in " ".join(world.warnings)


@pytest.mark.parametrize(("to", "losers"), [({"names": ["shop"]}, ["shop-dev"]), ({"subtreeOf": ["shop"]}, [])])
def test_an_admin_is_told_of_each_namespace_of_the_holders_tree_that_loses_a_host(to, losers):
    world = teams().route("shop", "*.b.test").route("shop-dev", "a.b.test")
    world.write("admin", "ClusterExport", "", "it", spec=offer("hostnames", "a.b.test", **to))
    assert [warning.rpartition(" ")[2] for warning in world.warnings] == losers


def test_a_shared_ingress_uses_every_host_and_reserves_none():
    world = assigned(teams(), "*", names=["games"]).route("shop", "shop.test").route("games", "/", "*.wide.test")
    assert world.why_not("games", "shop.test") + world.why_not("blog", "blog.test", "a.wide.test") == ""


def test_cluster_exports_add_up_and_one_that_has_ended_or_reaches_nobody_reserves():
    world = assigned(teams(), "*.shop.test", subtreeOf=["shop"], **{"except": ["shop-dev"]})
    assigned(world, "blog.shop.test", name="second", names=["blog"])
    assigned(world, "old.test", name="ended", ends=PAST, names=["blog"])
    assigned(world, "*.spare.test", name="spare")
    assert world.why_not("shop-prod", "blog.shop.test", "a.shop.test") + world.why_not("blog", "blog.shop.test") == ""
    refused = (
        "shop-dev-x a.shop.test",
        "blog a.shop.test",
        "blog-dev blog.shop.test",
        "blog old.test",
        "blog a.spare.test",
    )
    assert [case for case in refused if HELD not in world.why_not(*case.split())] == []


def test_the_hosts_of_a_deleted_cluster_export_stay_with_those_who_use_them():
    world = assigned(teams(), "*.shop.test", subtreeOf=["shop"]).route("shop-dev", "a.shop.test")
    world.delete("ClusterExport", "", "offer")
    assert HELD in world.why_not("blog", "a.shop.test") and world.why_not("blog", "b.shop.test") == ""
    assert world.settle().listed("shop") == "a.shop.test"


@pytest.mark.parametrize(
    ("lender", "host", "words"),
    [
        ("shop-dev", "a.test", ""),
        ("shop", "a.test", ""),
        ("shop-prod", "a.test", "was first used in shop-dev"),
        ("shop-dev-x", "a.test", "was first used in shop-dev"),
        ("blog", "a.test", "is not blog's to lend"),
        ("games", "a.test", "is not games's to lend"),
    ],
)
def test_who_may_lend_a_host(lender, host, words):
    world = lent(teams().route("shop-dev", "a.test"), "shop-dev", "a.test", "blog").grant("ann", lender, MAY_LEND)
    assert answered_with(world.refusal("ann", "Export", lender, "more", spec=loan(host, "games")), words)


def test_a_loan_of_a_free_host_gives_nothing_and_keeps_nobody_from_it():
    world = lent(teams(), "games", "a.test", "blog")
    assert world.listed("blog") == "" and world.ready("Export", "games", "loan").reason == "SourceNotFound"
    assert HELD in world.route("shop", "a.test").why_not("blog", "a.test")


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/blog", ""),
        ("/blog/2030/", ""),
        *((path, "only /blog") for path in ("/", "/blogger", "/blog/../a", "/blog.*")),
    ],
)
def test_a_loan_of_a_path(address, words):
    world = lent(teams().route("shop", "a.test"), "shop", "a.test", "blog", paths=["/blog/"])
    assert answered_with(world.why_not("blog", f"a.test{address}"), words)


def test_a_loan_whose_author_has_left_allows_no_new_use_and_what_is_stored_is_no_collision():
    world = teams().route("shop", "a.test")
    world.add("Export", "shop", "loan", spec=loan("a.test", "blog") | {"to": {"subtreeOf": ["blog"]}}).settle()
    world.route("blog", "a.test").patch("Export", "shop", "loan", status=LOST).settle()
    assert world.listed("blog") == "" and "is frozen" in world.why_not("blog", "a.test/new")
    assert not may_use_host(world, "blog", Use("hostnames", "a.test")).denied


def test_an_unused_host_is_freed_after_an_hour_unless_a_borrower_uses_it():
    world = lent(teams().route("shop", "a.test", "b.test"), "shop", "b.test", "blog").route("blog", "b.test")
    world.delete("Ingress", "shop", "web").wait(minutes=1).settle().wait(minutes=59).settle()
    assert HELD in world.why_not("games", "a.test")
    world.wait(minutes=2).settle()
    assert world.why_not("games", "a.test") == "" and world.listed("shop") == "b.test"


def test_a_host_is_not_freed_while_the_api_server_still_admits_it_for_its_holder():
    world = teams().route("shop", "a.test").delete("Ingress", "shop", "web").wait(minutes=1).settle().wait(hours=2)
    assert HELD in world.why_not("games", "a.test")


def test_the_limit_counts_a_whole_tree_and_nothing_below_a_wildcard_or_a_cluster_export():
    world = assigned(teams(limits={"perTenant": {"hostnames": 2}}), "*.given.test", subtreeOf=["shop"])
    world.route("shop", "a.test").route("shop-dev", "*.dev.test", "x.dev.test")
    assert world.why_not("shop-prod", "a.test", "y.dev.test", "z.given.test") + world.why_not("blog", "b.test") == ""
    assert "more than 2 hosts" in world.why_not("shop-prod", "b.test")
    assert "more than 1,000 hosts and paths" in world.why_not("shop", *(f"a.test/{n}" for n in range(1001)))


def test_what_others_lend_cannot_push_a_teams_own_hosts_off_its_list():
    world = assigned(teams().route("shop", "zz.test"), "*.games.test", names=["games"])
    for number in range(130):
        paths = [f"/{path}" for path in range(16)]
        world.add("Export", "games", f"loan-{number}", spec=loan(f"{number}.games.test", "shop", paths=paths))
    entries = world.settle().listed("shop").split()
    assert "zz.test" in entries and len(entries) == 2000


def test_a_namespace_lists_its_offers_and_the_default_class():
    world = teams(clusterResources=[STORAGE_CLASSES, PRIORITY_CLASSES])
    world.add("PriorityClass", "", "usual", globalDefault=True).add("PriorityClass", "", "urgent")
    world.add("ClusterExport", "", "fast", spec=offer(STORAGE_CLASSES, "fast", subtreeOf=["shop"])).settle()
    assert world.listed("shop-dev", OBJECTS) == f"{PRIORITY_CLASSES}/usual {STORAGE_CLASSES}/fast"
    assert (world.listed("blog", OBJECTS), world.listed("kube-system", OBJECTS)) == (f"{PRIORITY_CLASSES}/usual", "")


@pytest.mark.parametrize(
    ("resource", "name", "words"),
    [
        ("hostnames", "*.shop.test", ""),
        ("hostnames", "db.shop.svc", "no host outside the cluster"),
        ("externalips", "2001:db8::1", ""),
        ("externalips", "shop.test", "no IP address"),
        (STORAGE_CLASSES, "*", ""),
        (STORAGE_CLASSES, "*.fast", "only hostnames have"),
        ("secrets", "db", "live in a namespace"),
    ],
)
def test_the_names_of_a_cluster_export(resource, name, words):
    world = teams(clusterResources=[STORAGE_CLASSES])
    assert answered_with(world.refusal("admin", "ClusterExport", "", "it", spec=offer(resource, name, all=True)), words)


def volume(world, name, claimed_in, phase):
    claim = {"claimRef": {"namespace": claimed_in, "name": "data", "uid": "1"}} if claimed_in else {}
    return world.add("PersistentVolume", "", name, labels={"pool": "a"}, spec=claim, status={"phase": phase}).settle()


def claim_refusal(world, namespace, **spec):
    return world.asks(Ref(CLAIMS, namespace, "data"), manifest("PersistentVolumeClaim", namespace, "data", spec=spec))


@pytest.mark.parametrize(
    ("volumes", "words"),
    [
        ([], ""),
        ([("blog-dev", "Released")], ""),
        ([("shop", "Bound")], "last bound in another tree"),
        ([("shop", "Bound"), ("", "Available")], ""),
        ([("shop", "Released"), ("", "Available")], "last bound in another tree"),
    ],
)
def test_a_claim_that_selects_from_a_pool(volumes, words):
    world = teams()
    for number, state in enumerate(volumes):
        volume(world, f"disk-{number}", *state)
    assert answered_with(claim_refusal(world, "blog", selector={"matchLabels": {"pool": "a"}}), words)


def test_a_new_team_of_the_same_name_does_not_get_the_old_ones_volume():
    world = volume(teams(), "disk", "games", "Bound").patch(
        "PersistentVolume", "", "disk", status={"phase": "Released"}
    )
    assert claim_refusal(world, "games", volumeName="disk") == ""
    world.delete("Namespace", "", "games").settle().add("Namespace", "", "games").settle()
    assert "last bound in another tree" in claim_refusal(world, "games", volumeName="disk")
