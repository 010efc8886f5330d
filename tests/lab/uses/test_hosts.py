"""Host names, as two tenants meet them."""

from tests.support.api import eventually
from tests.support.cluster import refusal, rule, unique
from tests.support.uses import HOSTS, await_listed, listed, loan, offer, offered, route, why_not


def domain():
    return f"{unique('team')}.example.com"


def test_the_first_tree_to_use_a_host_holds_it_and_lends_a_path_until_it_withdraws(cluster, family):
    host, child, (other, stranger) = domain(), family.child(), cluster.team()
    assert not why_not(stranger, other, host), "a dry run takes nothing"
    route(family.owner, family.root, host)
    said = why_not(stranger, other, f"{host}/login")
    assert f"spec.rules[0].host: {host} is held elsewhere" in said and family.root not in said
    assert "'s to lend" in refusal(lambda: stranger.create("Export", other, "mine", spec=loan(host, other)))
    route(family.owner, child, f"{host}/dev")
    family.owner.create("Export", family.root, "blog", spec=loan(host, other, paths=["/blog"]))
    cluster.reason("Export", family.root, "blog", "Exported")
    borrowed = route(stranger, other, f"{host}/blog/2030")
    assert "may use only /blog" in why_not(stranger, other, f"{host}/login")
    assert "may use only /blog" in why_not(stranger, other, f"{host}/blog", tls=[{"hosts": [host]}])
    family.owner.delete("Export", family.root, "blog")
    eventually(lambda: "held elsewhere" in why_not(stranger, other, f"{host}/blog"))
    assert eventually(lambda: cluster.events(other, "HostCollision"))[0]["involvedObject"]["name"] == borrowed
    with cluster.writes(family.root, child, other) as seen:
        stranger.delete("Ingress", other, borrowed)
    assert seen == []


def test_a_cluster_export_wins_over_first_use_and_its_holder_passes_a_part_down(cluster, family):
    name, child, (other, squatter) = domain(), family.child(), cluster.team()
    route(squatter, other, f"www.{name}")
    await_listed(cluster, other, f"www.{name}")
    assigned = offered(cluster, "hostnames", f"*.{name.upper()}.", names=[family.root])
    assert listed(cluster, family.root) == {f"*.{name}"}
    await_listed(cluster, other)
    route(family.owner, family.root, f"www.{name}")
    assert "held elsewhere" in why_not(family.owner, child, f"a.dev.{name}")
    family.owner.create("Export", family.root, "dev", spec=loan(f"*.dev.{name}", child))
    cluster.reason("Export", family.root, "dev", "Exported")
    route(family.owner, child, f"a.dev.{name}")
    cluster.admin.patch("ClusterExport", "", assigned, spec={"expiresAt": "2020-01-01T00:00:00Z"})
    await_listed(cluster, child)
    cluster.reason("Export", family.root, "dev", "Conflict")
    eventually(lambda: "held elsewhere" in why_not(family.owner, family.root, f"new.{name}"))


def test_a_host_follows_a_namespace_that_is_made_a_root(cluster, family):
    host, child = domain(), family.child()
    route(family.owner, child, host)
    await_listed(cluster, family.root, host)
    cluster.admin.create("Handover", family.root, "out", spec={"namespace": child})
    await_listed(cluster, family.root)
    await_listed(cluster, child, host)
    eventually(lambda: "held elsewhere" in why_not(family.owner, family.root, host))


def test_a_tenant_cannot_list_a_host_for_itself_and_a_deputy_takes_none(cluster, deputy):
    host, (here, owner), (other, stranger) = domain(), cluster.team(), cluster.team(role="cluster-admin")
    route(owner, here, host)
    forged = {"annotations": {HOSTS: host}}
    assert "only Hedgerow writes" in refusal(lambda: stranger.patch("Namespace", "", other, metadata=forged))
    assert "only Hedgerow writes" in refusal(lambda: deputy.dry_run("Namespace", "", unique("new"), **forged))
    cluster.admin.dry_run("Namespace", "", unique("restored"), **forged)
    assert "held elsewhere" in why_not(deputy, other, host)


def test_whoever_assigns_or_lends_a_host_must_be_able_to_use_it(cluster):
    here, writer = cluster.namespace(), cluster.user()
    cluster.grant(writer, "", rule("create", "clusterexports.hedgerow.dev"), rule("create", "exports.hedgerow.dev"))
    writes = (
        lambda: writer.dry_run("ClusterExport", "", "all", spec=offer("hostnames", domain(), names=[here])),
        lambda: writer.dry_run("Export", here, "lent", spec=loan(domain(), "default")),
    )
    assert all("may not create ingresses" in refusal(write) for write in writes)
    cluster.grant(writer, "", rule("create", "ingresses.networking.k8s.io"))
    assert not any(map(refusal, writes))
