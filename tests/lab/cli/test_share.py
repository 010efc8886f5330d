import json

import pytest
import yaml

from hedgerow.lab.processes import free_ports
from tests.support.command import as_user, hedgerow


def test_a_dry_run_needs_no_cluster():
    arguments = ["share", "cm/db", "-n", "a", "--to", "b,c", "--to", "b", "--key", "x=y", "--rename", "z", "--dry-run"]
    export, *imports = yaml.safe_load_all(hedgerow(*arguments).stdout)
    assert export["spec"] == {
        "resource": "configmaps",
        "name": "db",
        "keys": [{"key": "x", "as": "y"}],
        "to": {"names": ["b", "c"]},
    }
    assert [(each["metadata"]["namespace"], each["spec"]["as"]) for each in imports] == [("b", "z"), ("c", "z")]
    assert json.loads(hedgerow(*arguments, "-o", "json").stdout)["items"] == [export, *imports]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("db", "Missing option"),
        ("db --to team-*", "not a namespace name"),
        ("db --to default", "where the source is"),
        ("Db --to b", "not a name"),
        ("db --to b --key a/b", "keys[0].key"),
        ("db --to b --key a=x --key b=x", "two keys the name x"),
        ("db --to b --expires soon", "not a duration"),
        ("db --to b --expires 2020-01-01T00:00:00Z", "not in the future"),
        ("db --to b --expires 2999-01-01", "no time zone"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(arguments, cause):
    assert cause in hedgerow("share", *arguments.split(), "--dry-run", expect=2).stderr


def test_someone_who_holds_both_sides_shares_in_one_step_and_can_add_receivers(cluster, pair):
    third = cluster.namespace()
    for namespace in (pair.there, third):
        cluster.bind(pair.owner, "admin", namespace)
    pair.owner.secret(pair.home, "db")
    share = ("share", "secret/db", "-n", pair.home, "--to")
    assert as_user(cluster, pair.owner, *share, pair.there, "--expires", "1h").stdout.count("created") == 2
    pair.imported("Placed")
    assert as_user(cluster, pair.owner, *share, pair.there).stdout.count("unchanged") == 2
    assert "updated" in as_user(cluster, pair.owner, *share, third).stdout
    cluster.reason("Import", third, "db", "Placed")
    before = pair.owner.get("Export", pair.home, "db")["spec"]
    assert (before["to"], "expiresAt" in before) == ({"names": [pair.there, third]}, True)
    assert "other keys" in as_user(cluster, pair.owner, *share, third, "--key", "password", expect=1).stderr
    assert pair.owner.get("Export", pair.home, "db")["spec"] == before


def test_an_owner_who_may_not_import_gets_the_import_to_hand_over(cluster, pair):
    pair.owner.secret(pair.home, "db")
    result = as_user(cluster, pair.owner, "share", "db", "-n", pair.home, "--to", pair.there, expect=1)
    assert "Hand them to the receivers" in result.stderr
    cluster.lab.user(pair.tenant.name).run("kubectl", "apply", "-f-", stdin=result.stdout)
    pair.imported("Placed")


def test_an_unreachable_cluster_is_explained():
    server = f"https://127.0.0.1:{free_ports(1)[0]}"
    assert "No answer from the API server" in hedgerow("share", "db", "--to", "b", "-s", server, expect=1).stderr
