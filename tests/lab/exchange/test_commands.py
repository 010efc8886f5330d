"""Two teams deal with each other through the commands alone."""

import json
import shlex

from tests.support.api import eventually
from tests.support.cluster import rule, unique
from tests.support.command import as_admin, as_user
from tests.support.traffic import DATABASE
from tests.support.uses import await_listed, route
from tests.support.workloads import workload


def commands_of(cluster, user):
    return lambda line, **options: as_user(cluster, user, *shlex.split(line), **options)


def test_ask_grant_withdraw_and_account(cluster, pair):
    owner, tenant, home, there = (
        commands_of(cluster, pair.owner),
        commands_of(cluster, pair.tenant),
        pair.home,
        pair.there,
    )
    assert "There is no secrets/db" in owner(f"share db -n {home} --to {there}", expect=1).stderr
    pair.owner.secret(home, "db")
    assert "no key pw" in owner(f"share db -n {home} --to {there} --key pw", expect=1).stderr
    assert pair.owner.list("Export", home) == []
    assert "waits as a request" in tenant(f"share secret db --accept --from {home} -n {there} --reason 'a\x1bb'").stdout
    asked = eventually(lambda: (said := owner("requests")) and there in said.stdout and said)
    assert pair.tenant.name in asked.stdout and "\x1b" not in asked.stdout
    assert "with all of its keys unless you add --key" in asked.stderr
    grant = asked.stderr.partition("hedgerow ")[2]
    assert "granted (server dry run)" in owner(f"{grant} --dry-run=server").stdout and not pair.owner.list(
        "Export", home
    )
    assert "granted" in owner(f"{grant} --expires 30d --contact '#data'").stdout
    pair.imported("Placed")
    eventually(lambda: pair.exported("Exported")["status"].get("copies"))
    assert "already" in owner(grant).stdout
    assert {"Accepted", "#data", "secrets/db"} <= {*tenant("offers").stdout.split()}
    container = {"name": "app", "image": "app", "envFrom": [{"secretRef": {"name": "db"}}]}
    template = {"metadata": {"labels": {"app": "a"}}, "spec": {"containers": [container]}}
    pair.tenant.create(
        "Deployment",
        there,
        "app",
        spec={"replicas": 0, "selector": {"matchLabels": {"app": "a"}}, "template": template},
    )
    assert "No Export shares" in owner(f"unshare db -n {home} --from stranger", expect=1).stderr
    assert f"may not list the workloads in {there}" in owner(f"unshare db -n {home} --dry-run").stdout
    cluster.bind(pair.owner, "view", there)
    assert f"deployments/app in {there}" in owner(f"unshare secret/db -n {home} --from {there}").stdout
    assert pair.copy() is None and pair.owner.list("Export", home) == []
    eventually(lambda: f"{pair.owner.name}, who took it off" in owner(f"history secret db -n {home}").stdout)
    asked_again = owner("requests")
    assert "who took it off" in asked_again.stdout and "To grant" not in asked_again.stderr
    (holder,) = json.loads(owner(f"history secret/db -n {home} -o json").stdout)["holders"]
    assert (holder["grantedBy"], holder["acceptedBy"]) == (pair.owner.name, pair.tenant.name)
    assert "may not list" in tenant(f"history secret/db -n {home}", expect=1).stderr


def test_unshare_names_the_topmost_workload_that_uses_the_copy_whoever_owns_it(cluster, pair):
    def owned(body, owner):
        address = {"name": "web", "uid": owner["metadata"]["uid"]}
        body["metadata"]["ownerReferences"] = [{"apiVersion": owner["apiVersion"], "kind": owner["kind"], **address}]
        return pair.tenant.post(body)

    pair.share()
    cluster.bind(pair.owner, "view", pair.there)
    operators = pair.tenant.create("ConfigMap", pair.there, "web")  # stands for another operator's object
    web = owned(workload("Deployment", pair.there, "web"), operators)
    owned(workload("StatefulSet", pair.there, "part"), web)
    owned(workload("ReplicaSet", pair.there, "history", replicas=0), operators)
    done = commands_of(cluster, pair.owner)(f"unshare db -n {pair.home} --dry-run -o json")
    assert [each["name"] for each in json.loads(done.stdout)["workloads"]] == ["web"]


def test_no_edit_of_the_receivers_thaws_a_frozen_export_for_the_others(cluster, pair):
    pair.share()
    home, other = pair.home, cluster.namespace()
    pair.owner.patch("Export", home, "db", spec={"to": {"names": [pair.there, other]}})
    colleague = commands_of(cluster, cluster.bind(cluster.user(), "admin", home))
    cluster.revoke(pair.owner, home)
    cluster.reason("Export", home, "db", "Frozen")
    for line in (f"unshare db -n {home} --from {other}", f"share db -n {home} --to third --export-only"):
        assert f"hedgerow renew export/db -n {home}" in colleague(line, expect=1).stderr
    assert cluster.admin.get("Export", home, "db")["metadata"]["annotations"]["hedgerow.dev/author"] == pair.owner.name
    assert "deleted" in colleague(f"unshare db -n {home} --from {other},{pair.there}").stdout


def test_a_service_and_a_host_are_offered_and_one_of_all_receivers_is_excepted(cluster, pair):
    owner, tenant, home, there = (
        commands_of(cluster, pair.owner),
        commands_of(cluster, pair.tenant),
        pair.home,
        pair.there,
    )
    host = f"{unique('web')}.example.com"
    route(pair.owner, home, host)
    pair.owner.create("Service", home, "pg", spec=DATABASE)
    owner(f"share svc/pg -n {home} --to {there} --export-only")
    pair.owner.secret(home, "ca")
    owner(f"share ca -n {home} --to {there} --export-only --name public")
    assert "1 copy in place" in tenant(f"share ca --accept --from {home} -n {there}").stdout
    pair.tenant.delete("Import", there, "ca")
    owner(f"unshare export/public -n {home}")
    accept = eventually(lambda: tenant(f"offers -n {there}").stderr.partition("hedgerow ")[2])
    assert "can connect to pg" in tenant(accept).stdout
    tenant(f"share host/{host.upper()} --accept -n {there}")
    grant = eventually(lambda: owner("requests -A").stderr.partition("hedgerow ")[2])
    assert "granted" in owner(f"{grant} --path /blog").stdout
    pair.imported("Exported", host)
    pair.owner.patch("Export", home, "pg", spec={"to": {"all": True}})
    owner(f"unshare service/pg host/{host} -n {home} --from {there}")
    assert pair.owner.get("Export", home, "pg")["spec"]["to"] == {"all": True, "except": [there]}
    assert "Nothing had reached typo" in owner(f"unshare service/pg -n {home} --from typo").stdout
    assert home not in tenant("offers").stdout
    deleter = cluster.grant(cluster.user(), home, rule("list delete", "exports.hedgerow.dev"))
    assert "once the operator has seen" in commands_of(cluster, deleter)(f"unshare export/pg -n {home}").stdout


def test_an_owner_sees_its_team_and_no_other(cluster, pair):
    name, user, host = unique("shop"), cluster.user(), f"{unique('web')}.example.com"
    as_admin(cluster, "team", "create", name, "--owner", f"user:{user.name}", "--quota", "pods=3")
    run = commands_of(cluster, user)
    eventually(lambda: user.can("create", "secrets", name))
    run(f"ns create {name}-dev -n {name}")
    route(user, name, host)
    await_listed(cluster, name, host)
    user.secret(name, "ca")
    run(f"share ca -n {name} --to {pair.there} --export-only")
    pair.export(to={"subtreeOf": [name]})
    (team,) = json.loads(run("team list -o json").stdout)
    assert (team["owners"], team["namespaces"], team["hosts"]) == ([f"user:{user.name}"], [name, f"{name}-dev"], [host])
    assert (
        "pods" in team["budget"][0] and f"namespace/{name}\n" in as_admin(cluster, "team", "list", "-o", "name").stdout
    )
    shown = eventually(
        lambda: (text := run(f"team show {name}").stdout) and f"from {pair.home} in {name}-dev" in text and text
    )
    assert f"secrets/ca in {name} to {pair.there}" in shown and "Not read" not in shown
    assert json.loads(run(f"team show {name} -o json").stdout)["gives"][0]["to"] == [pair.there]
    assert "no team" in commands_of(cluster, pair.tenant)(f"team show {name}", expect=1).stderr
