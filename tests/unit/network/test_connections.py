"""What is written for a connection, and who can then connect."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hedgerow.analysis.who.connections import clients_of
from hedgerow.features.network import ingress, plan
from hedgerow.kube.objects import Namespace, Ref
from tests.support.authors import LOST
from tests.support.memory import FUTURE, PAST, World
from tests.support.traffic import (
    CLOSED,
    DATABASE,
    NO_EGRESS,
    POLICIES,
    admitting,
    clients,
    make_team,
    offer,
    pods,
    request,
)

ALL = {"5432/TCP"}


def database(tree="data shop/shop-dev/shop-dev-x games", service=DATABASE, /, **settings):
    world = World(tree, **settings).add("NetworkPolicy", "data", "closed", spec=CLOSED)
    return world.add("Service", "data", "db", spec=service)


def shared(world=None, **spec):
    world = (world or database()).add("Export", "data", "db", spec=offer(**{"to": {"all": True}, **spec}))
    return world.add("Import", "shop", "db", spec=request("data")).settle()


def policies(world, namespace):
    ours = (name for name, origin in world.origins("NetworkPolicy", namespace).items() if origin == "data/db")
    return [world.read("NetworkPolicy", namespace, name)["spec"] for name in sorted(ours)]


def test_it_takes_both_sides_and_ends_with_either():
    for kind, namespace in (("Export", "data"), ("Import", "shop")):
        world = shared()
        assert clients(world) == {"shop": ALL} and world.origins("Service", "shop") == {"db": "data/db"}
        assert world.read("Service", "shop", "db")["spec"]["externalName"] == "db.data.svc.cluster.local"
        world.delete(kind, namespace, "db").settle()
        assert (clients(world), world.names("Service", "shop"), policies(world, "data")) == ({}, set(), [])


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({"to": {"names": ["shop"]}}, "shop"),
        ({"to": {"subtreeOf": ["shop"]}}, "shop shop-dev shop-dev-x"),
        ({"to": {"all": True, "except": ["shop-dev"]}}, "games shop"),
        ({"to": {"all": True}, "expiresAt": FUTURE}, "games shop shop-dev shop-dev-x"),
        ({"to": {"all": True}, "expiresAt": PAST}, ""),
        ({"to": {"all": True}, "mode": "Reference"}, ""),
        ({"to": {"selector": pods(anyone="can-set")}}, ""),
    ],
    ids=str,
)
def test_the_export_chooses_receivers_as_for_a_copy(spec, expected):
    world = database().label("games", {"anyone": "can-set"}).add("Export", "data", "db", spec=offer(**spec))
    world.add("ClusterImport", "", "all", spec=request("data", namespaces={"all": True})).settle()
    assert list(clients(world)) == expected.split()


def test_descendants_need_no_import_and_inherit_none_of_its_policies():
    world = database("data/data-a/data-a-b data/data-c")
    world.add("Export", "data", "db", spec=offer(toDescendants=True, to={"except": ["data-c"]})).settle()
    assert list(clients(world)) == ["data-a", "data-a-b"]
    assert world.origins("Service", "data-a-b") == {"db": "data/db"}
    assert world.origins("NetworkPolicy", "data-a") == {"closed": "data/closed"}


def test_one_policy_admits_every_importer_with_its_own_pods():
    world = shared().add("Import", "games", "db", spec=request("data"))
    world.add("Import", "shop-dev", "db", spec=request("data", podSelector=pods(app="api"), **{"as": "sql"})).settle()
    assert clients(world) == {"games": ALL, "shop": ALL, "shop-dev": {"app=api 5432/TCP"}}
    ((policy,), alias) = policies(world, "data"), world.origins("Service", "shop-dev")
    assert (policy["podSelector"], len(policy["ingress"][0]["from"]), alias) == (pods(app="db"), 2, {"sql": "data/db"})


@pytest.mark.parametrize(
    ("ports", "chosen", "expected"),
    [
        ([{"port": 80, "targetPort": 8080}], [], [("TCP", 8080)]),
        ([{"port": 80, "targetPort": "web"}, {"port": 9090}], [80], [("TCP", "web")]),
        ([{"port": 53, "protocol": "UDP"}, {"port": 53}, {"port": 1}], [53], [("TCP", 53), ("UDP", 53)]),
        ([{"port": 80, "targetPort": 81}, {"port": 81, "targetPort": 82}], [81, 7], [("TCP", 82)]),
        ([{"port": 80}], [7], None),
        ([], [], None),
    ],
    ids=str,
)
def test_the_policy_has_the_pods_ports_and_never_none(ports, chosen, expected):
    world = shared(database("data shop", {**DATABASE, "ports": ports}), ports=chosen)
    opened = [
        [(port["protocol"], port["port"]) for port in spec["ingress"][0]["ports"]] for spec in policies(world, "data")
    ]
    assert opened == ([expected] if expected else [])
    reason = "InvalidSource" if not ports else "PortNotFound" if 7 in chosen else "Exported"
    assert world.ready("Export", "data", "db").reason == reason


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"selector": None}, "InvalidSource"), ({"type": "ExternalName"}, "InvalidSource"), (None, "SourceNotFound")],
    ids=str,
)
def test_nothing_stays_open_once_the_service_names_no_pods(change, reason):
    world = shared()
    (world.patch("Service", "data", "db", spec=change) if change else world.delete("Service", "data", "db")).settle()
    assert (policies(world, "data"), world.names("Service", "shop")) == ([], set())
    assert world.ready("Export", "data", "db").reason == world.ready("Import", "shop", "db").reason == reason


@pytest.mark.parametrize(
    ("isolating", "selectors", "is_open"),
    [
        ([], [], True),
        ([NO_EGRESS], [], True),
        ([{"podSelector": pods(app="web")}], [], True),
        ([{"podSelector": pods(app="db")}], [pods(app="db")], False),
        ([{"podSelector": pods(role="primary")}], [pods(app="db", role="primary")], True),
        ([{"podSelector": pods(role="primary")}, CLOSED], [pods(app="db")], False),
        ([admitting({"namespaceSelector": {}})], [pods(app="db")], True),
        ([admitting({"namespaceSelector": {}}, ports=[{"port": 80}])], [pods(app="db")], False),
    ],
    ids=str,
)
def test_a_policy_is_written_only_for_pods_that_are_isolated_and_status_says_if_others_get_in(
    isolating, selectors, is_open
):
    world = database().delete("NetworkPolicy", "data", "closed")
    for number, spec in enumerate(isolating):
        world.add("NetworkPolicy", "data", f"own-{number}", spec=spec)
    shared(world)
    assert [spec["podSelector"] for spec in policies(world, "data")] == selectors
    status = world.status("Export", "data", "db")
    assert (status.open_to_all, "can connect anyway" in status.condition("Ready").message) == (is_open, is_open)
    assert world.ready("Import", "shop", "db").reason == "Placed"


def test_its_own_policies_go_with_the_last_that_isolates():
    world = shared(database().add("NetworkPolicy", "shop", "no-egress", spec=NO_EGRESS))
    assert [spec["policyTypes"] for spec in policies(world, "shop")] == [["Egress"]] and clients(world) == {"shop": ALL}
    world.delete("NetworkPolicy", "shop", "no-egress").delete("NetworkPolicy", "data", "closed").settle()
    assert world.names("NetworkPolicy", "shop") == world.names("NetworkPolicy", "data") == set()


def test_a_frozen_export_adds_nobody_and_follows_nothing_but_a_receiver_can_withdraw():
    world = shared().add("Import", "games", "db", spec=request("data")).settle()
    world.patch("Export", "data", "db", status=LOST).add("Import", "shop-dev", "db", spec=request("data"))
    world.patch("Service", "data", "db", spec={"ports": [{"port": 5432}, {"port": 22}]}).settle()
    assert clients(world) == {"games": ALL, "shop": ALL} and world.names("Service", "shop-dev") == set()
    assert world.ready("Import", "shop", "db").reason == world.ready("Import", "shop-dev", "db").reason == "Frozen"
    assert clients(world.delete("Import", "games", "db").settle()) == {"shop": ALL}


@pytest.mark.parametrize("closed", [("data",), ("shop",), ("data", "shop")], ids=str)
def test_under_a_frozen_export_an_edit_of_the_import_takes_pods_off_and_adds_none(closed):
    world = database() if "data" in closed else database().delete("NetworkPolicy", "data", "closed")
    if "shop" in closed:
        world.add("NetworkPolicy", "shop", "no-egress", spec=NO_EGRESS)
    shared(world).patch("Export", "data", "db", status=LOST)
    for selector in (pods(app="api"), None):
        world.patch("Import", "shop", "db", spec={"podSelector": selector}).settle()
        assert clients(world)["shop"] == {"app=api 5432/TCP"}


def test_an_ancestors_frozen_export_fails_no_subnamespace_and_no_export_tells_who_isolates_egress():
    world = shared(database().add("NetworkPolicy", "shop", "no-egress", spec=NO_EGRESS), toDescendants=True)
    listed = {(copy.namespace, copy.resource) for copy in world.status("Export", "data", "db").copies}
    assert listed == {("data", POLICIES), ("shop", "services")}
    world.patch("Export", "data", "db", status=LOST).child("data", "data-a")
    assert world.ready("SubNamespace", "data", "data-a").reason == "Placed"


def test_a_frozen_import_stays_and_a_new_one_of_a_lost_author_opens_nothing():
    world = shared().patch("Import", "shop", "db", status=LOST)
    world.add("Import", "games", "db", spec=request("data"), status=LOST).settle()
    assert clients(world) == {"shop": ALL}
    suspending = shared(database(authors={"onLostAccess": "Suspend"})).patch("Import", "shop", "db", status=LOST)
    assert clients(suspending.settle()) == {}


@pytest.mark.parametrize(("kind", "namespace"), [("Export", "data"), ("Import", "shop")])
def test_a_consent_that_cannot_be_decoded_keeps_what_is_open_and_holds_up_no_other_withdrawal(kind, namespace):
    world = shared().add("Import", "games", "db", spec=request("data")).settle()
    world.patch(kind, namespace, "db", spec={"resource": 7})
    world.stored.add(Ref(f"{kind.lower()}s.hedgerow.dev", namespace, "db"))
    world.delete("Import", "games", "db").settle()
    assert "shop" in clients(world) and world.names("Service", "shop") == {"db"}
    assert kind == "Export" or "games" not in clients(world)


def test_a_name_that_is_taken_is_a_conflict_and_one_name_for_two_services_is_ambiguous():
    world = shared(database().add("Service", "shop", "db", spec=DATABASE))
    assert world.ready("Import", "shop", "db").reason == "Conflict" and world.origins("Service", "shop") == {}
    world.add("Import", "games", "db", spec=request("data", **{"as": "sql"})).settle()
    world.add("Service", "data", "web", spec=DATABASE).add(
        "Export", "data", "web", spec=offer(name="web", to={"all": True})
    )
    assert world.settle().ready("Import", "games", "db").reason == "Ambiguous"
    assert world.origins("Service", "games") == {"sql": "data/db"}


def test_an_import_waits_until_the_owners_policy_admits_it_and_the_export_says_why():
    world = shared()
    (name,) = world.origins("NetworkPolicy", "data")
    world.add("NetworkPolicy", "data", name, spec=CLOSED).settle()
    assert (world.ready("Export", "data", "db").reason, world.ready("Import", "shop", "db").reason) == (
        "Conflict",
        "Waiting",
    )


def test_without_consent_an_import_learns_nothing_of_what_exists():
    missing, withheld = database().add("Import", "shop", "db", spec=request("data")), shared(to={"names": ["games"]})
    assert missing.ready("Import", "shop", "db") == withheld.ready("Import", "shop", "db")
    assert missing.ready("Import", "shop", "db").reason == "NotExported"


def test_only_a_write_that_adds_receivers_waits_and_only_it_is_confirmed():
    def planned(world):
        (policy,) = (desired for desired in plan.plan(world, world.get(Namespace, "", "data")) if desired.content)
        return bool(policy.patience), {version.ref.namespace for version in policy.because.depends_on}

    world = shared().add("Import", "games", "db", spec=request("data"))
    assert planned(world) == (True, {"data", "games"})
    assert planned(world.settle().delete("Import", "shop", "db")) == (False, set())


def test_one_tenants_selectors_cannot_fill_the_owners_policy(monkeypatch):
    monkeypatch.setattr(ingress, "_LARGEST_FOR_A_TENANT", 1000)
    world = shared()
    for number in range(6):
        world.add("Import", "shop-dev", f"db-{number}", spec=request("data", podSelector=pods(n=str(number))))
    world.add("Import", "games", "db", spec=request("data", podSelector=pods(app="api"))).settle()
    reasons = [world.ready("Import", "shop-dev", f"db-{number}").reason for number in range(6)]
    assert reasons == ["Placed"] * 3 + ["TooLarge"] * 3 and {"shop", "games"} <= set(clients(world))


def test_a_namespace_asks_for_a_limited_number_and_the_oldest_stay(monkeypatch):
    monkeypatch.setattr("hedgerow.authz.connections.MOST_CONNECTIONS", 1)
    world = (
        shared().wait(seconds=5).add("Import", "shop", "a", spec=request("data", podSelector=pods(app="a"))).settle()
    )
    assert world.ready("Import", "shop", "a").reason == "TooLarge" and clients(world) == {"shop": ALL}


@pytest.mark.parametrize(
    ("always", "expected"),
    [
        (None, "data data-a ingress ingress-a monitoring"),
        ({"names": ["monitoring"]}, "data data-a monitoring"),
        ({"subtreeOf": ["ingress", "shop"], "except": ["ingress-a"]}, "data data-a ingress shop"),
        ({"all": True, "except": ["ingress"]}, "data data-a monitoring shop"),
        ({}, "data data-a"),
    ],
    ids=str,
)
def test_a_teams_whole_tree_admits_always_allow_also_with_connections_off(always, expected):
    world = World("data/data-a shop ingress/ingress-a monitoring", network={"enabled": False, "alwaysAllow": always})
    for team in ("data", "shop"):
        make_team(world, team)
    world.add("Service", "data-a", "db", spec=DATABASE).settle()
    assert list(clients(world, "data-a")) == expected.split()


def test_an_isolation_of_format_2_or_none_at_all_gets_no_opening():
    world = make_team(World("data/data-a shop"), "shop", isolate=False).label("data", {"hedgerow.dev/team": "data"})
    world.add("NetworkPolicy", "data", "isolation", spec=CLOSED).settle()
    assert [world.names("NetworkPolicy", name) for name in ("data", "data-a", "shop")] == [{"isolation"}] * 2 + [set()]


def test_a_namespace_that_outlives_its_team_keeps_the_opening_with_the_isolation():
    world = make_team(World("data"), "data").child("data", "data-a", deletionPolicy="Keep")
    assert world.delete("Namespace", "", "data").settle().names("NetworkPolicy", "data-a") == {
        "isolation",
        "hedgerow-always-allow",
    }


_PODS = [{"app": app, "role": role} for app in ("db", "api") for role in ("one", "two")]
_selectors = st.sampled_from([{}, pods(app="db"), pods(app="api"), pods(role="one"), pods(app="api", role="two")])
_policies = st.fixed_dictionaries(
    {"podSelector": _selectors, "policyTypes": st.sampled_from([["Ingress"], ["Egress"], ["Ingress", "Egress"]])},
    optional={"ingress": st.just([{"from": [{"podSelector": {}}]}]), "egress": st.just([{"ports": [{"port": 22}]}])},
)


def possible_connections(world):
    """Each Pod has a Service of its own, on the exported port and another."""
    found = set()
    for namespace in ("data", "shop", "games"):
        for number in range(len(_PODS)):
            answer = clients_of(world, Ref("services", namespace, f"probe-{number}"))
            for client, ports in (pair for some in answer.pods.values() for pair in some.items()):
                found |= {(client.namespace, int(client.name), namespace, number, port) for port in ports}
    return found


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["data", "shop"]), _policies), max_size=5), _selectors)
def test_consent_opens_exactly_what_both_agreed_to_and_closes_nothing(policies, chosen):
    world = World("data shop games").add("Service", "data", "db", spec=DATABASE)
    for namespace in ("data", "shop", "games"):
        for number, labels in enumerate(_PODS):
            world.add("Pod", namespace, str(number), labels=labels, spec={})
            world.add(
                "Service",
                namespace,
                f"probe-{number}",
                spec={"selector": labels, "ports": [{"port": 5432}, {"port": 22}]},
            )
    for number, (namespace, spec) in enumerate(policies):
        world.add("NetworkPolicy", namespace, f"own-{number}", spec=spec)
    before = possible_connections(world)
    world.add("Export", "data", "db", spec=offer(to={"all": True}))
    world.add("Import", "shop", "db", spec=request("data", podSelector=chosen)).settle()
    agreed = {
        ("shop", client, "data", server, "5432/TCP")
        for client, labels in enumerate(_PODS)
        for server in range(len(_PODS))
        if chosen.get("matchLabels", {}).items() <= labels.items() and _PODS[server]["app"] == "db"
    }
    assert possible_connections(world) == before | agreed
