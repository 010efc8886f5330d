"""kubectl's habits that need a cluster, with kubectl as the oracle."""

import json
import re

from hedgerow import __version__
from hedgerow.model.known_kinds import known_kinds
from tests.support.api import eventually, manifest
from tests.support.cluster import unique
from tests.support.command import as_admin, as_user, completed
from tests.support.teams import results


def test_the_known_kinds_have_the_names_that_the_api_server_gives_them(cluster):
    listed = [line.split() for line in cluster.lab.admin.run("kubectl", "api-resources", "--no-headers").splitlines()]
    served = {
        (version.rpartition("/")[0], kind): (namespaced == "true", {plural, kind.lower(), *short_names})
        for plural, *short_names, version, namespaced, kind in listed
    }
    known = {key: (kind.namespaced, set(kind.aliases)) for key, kind in known_kinds().items() if key in served}
    assert known == {key: served[key] for key in known} and len(known) >= len(known_kinds()) - 1


def test_a_tenant_names_and_completes_their_own_objects(cluster):
    here, tenant = cluster.team()
    tenant.secret(here, "db")
    tenant.create("Export", here, "db", spec={"name": "db"})
    assert "secrets/db" in as_user(cluster, tenant, "-n", here, "why", "secret", "db", expect=None).stdout
    renewed = as_user(cluster, tenant, "renew", "export", "db", "-n", here, "-o", "name").stdout
    tools = cluster.lab.user(tenant.name)
    assert renewed == tools.run("kubectl", "get", "export", "db", "-n", here, "-o", "name").strip() + "\n"
    lines = ("tree -n ", "ns delete ", f"-n {here} why secret/", f"who -n {here} secret d", "-n kube-system why cm/")
    offered = [[here], [here], ["secret/db"], ["db"], []]  # the first two by the operator's cache of RBAC
    eventually(lambda: [completed(line, KUBECONFIG=tools.kubeconfig) for line in lines] == offered)
    assert f"Server Version: {__version__}" in as_admin(cluster, "version").stdout
    assert "not known" in as_user(cluster, tenant, "version").stderr


def test_a_dry_run_stores_nothing_and_on_the_server_meets_its_refusals(cluster, family):
    root, child, team = family.root, family.child(ttl="1h"), unique("shop")
    before = family.owner.list("SubNamespace", root)
    for dry_run, mark in (("--dry-run=server", "(server dry run)"), ("--dry-run=client", "(dry run)")):
        for line in (f"ns renew {child}", f"ns delete {child}", f"ns delete {child} --keep", f"renew subns {child}"):
            assert mark in as_user(cluster, family.owner, *line.split(), "-n", root, dry_run).stdout
    create = ("ns", "create", f"{root}-new", "--dry-run=server", "-n")
    assert "(server dry run)" in as_user(cluster, family.owner, *create, root).stdout
    assert "forbidden" in as_user(cluster, family.owner, *create, "default", expect=1).stderr
    written = [(found["spec"], found["metadata"]["annotations"]) for found in family.owner.list("SubNamespace", root)]
    assert written == [(found["spec"], found["metadata"]["annotations"]) for found in before]

    tried = results(cluster, team, "--owner=user:x", "--dry-run=server")
    assert (tried["namespaces"], tried["rolebindings"]) == ("created", "unchecked")
    assert cluster.admin.get("Namespace", "", team) is None
    results(cluster, team, "--owner=user:x")
    assert results(cluster, team, "--owner=user:y", "--dry-run=server")["rolebindings"] == "configured"
    assert not json.loads(as_admin(cluster, "team", "delete", team, "--dry-run=server", "-ojson").stdout)["deleted"]
    assert set(results(cluster, team, "--owner=user:x").values()) == {"unchanged"}


def test_the_operator_logs_a_dry_run_as_one(cluster):
    (here, tenant), name = cluster.team(), unique("tried")
    tenant.secret(here, "db")
    export = json.dumps(manifest("Export", here, name, spec={"name": "db"}))
    for flags, said in ((["--dry-run=server"], {"dry run allowed"}), ([], {"dry run allowed", "write allowed"})):
        cluster.lab.user(tenant.name).run("kubectl", "create", "-f-", *flags, stdin=export)
        lines = [line for line in cluster.lab.operator.log.read_text().splitlines() if f'"{name}"' in line]
        assert set(re.findall("(?:dry run|write) allowed", "".join(lines))) == said


def test_a_tenant_gets_all_of_the_category_hedgerow(cluster):
    here, tenant = cluster.team(role="view")
    cluster.admin.create("Export", here, "db", spec={"name": "db"})
    listed = cluster.lab.user(tenant.name).run("kubectl", "get", "hedgerow", "-n", here, "-o", "name")
    assert listed.split() == ["export.hedgerow.dev/db"]
