"""Hosts and cluster resources on a lab of their own: turning them on, every kind, limits, and outages."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from hedgerow.api import uses
from hedgerow.lab.readiness import await_policies
from hedgerow.model.hostnames import is_covered
from tests.support.api import eventually
from tests.support.cluster import refusal, rule, running_cluster, unique
from tests.support.command import hedgerow
from tests.support.family import Family
from tests.support.replicas import two_replicas
from tests.support.uses import (
    CLAIM,
    HOST_CASES,
    OBJECT_CASES,
    OBJECTS,
    await_listed,
    ingress,
    listed,
    offered,
    request_for,
    route,
    why_not,
    workload,
)
from tests.support.widgets import FREE, install_crd

LISTED = [*uses.CLUSTER_RESOURCES, "pools.example.com"]
ON = {
    "hostnames": {"enabled": True, "releaseAfter": "2s"},
    "clusterResources": LISTED,
    "limits": {"overrides": [{"namespace": "hoarder", "hostnames": 2}]},
}
CUSTOM = sorted({user for user, *_ in (*HOST_CASES, *OBJECT_CASES) if "." in user.partition(".")[2]} - {uses.INGRESSES})
KINDS = {
    **{user: user.partition(".")[0].title() for user in CUSTOM},
    "services": "Service",
    "pods": "Pod",
    uses.INGRESSES: "Ingress",
    uses.CLAIMS: "PersistentVolumeClaim",
    **{f"{kind.lower()}s.apps": kind for kind in ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet")},
    "jobs.batch": "Job",
    "cronjobs.batch": "CronJob",
    "replicationcontrollers": "ReplicationController",
}


def define(admin, resource):
    plural, _, group = resource.partition(".")
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": FREE}}
    names = {"kind": KINDS[resource], "plural": plural, "singular": f"one-of-{plural}"}
    spec = {"group": group, "scope": "Namespaced", "names": names, "versions": [version]}
    approval = {"api-approved.kubernetes.io": "unapproved, for a test"}
    admin.create("CustomResourceDefinition", "", resource, annotations=approval, spec=spec)


def write(user, namespace, resource, body, **query):
    plural, _, group = resource.partition(".")
    version = f"{group}/v1" if group else "v1"
    metadata = {**body.get("metadata", {}), "name": unique("it")}
    whole = {**body, "apiVersion": version, "kind": KINDS[resource], "metadata": metadata}
    path = f"/{'apis' if group else 'api'}/{version}/namespaces/{namespace}/{plural}"
    return refusal(lambda: user.request("POST", path, whole, **query))


def tried(user, namespace, resource, body):
    return write(user, namespace, resource, body, dryRun="All")


class Before:
    """What two teams stored while nothing was guarded."""

    def __init__(self, cluster):
        (self.first, self.alice), (self.second, self.bob) = cluster.team("first"), cluster.team("second")
        route(self.alice, self.first, "both.test", "own.test")
        self.late = route(self.bob, self.second, "both.test/login", "*.wide.test")
        route(cluster.admin, "kube-system", "dashboard.test")
        pod = workload("deployments.apps", priorityClassName="it")
        self.bob.create("Deployment", self.second, "urgent", **pod)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("uses"), {"hostnames": {"enabled": False}}, in_order=True) as cluster:
        admin, default = cluster.admin, {"storageclass.kubernetes.io/is-default-class": "true"}
        for resource in CUSTOM:
            define(admin, resource)
        rules = [rule("get create update patch delete", resource) for resource in (*CUSTOM, "gadgets.example.com")]
        admin.create(
            "ClusterRole", "", "custom", labels={"rbac.authorization.k8s.io/aggregate-to-admin": "true"}, rules=rules
        )
        admin.create("StorageClass", "", "standard", annotations=default, provisioner="example.com/disk")
        admin.create("PriorityClass", "", "it", value=1000)
        admin.create("RuntimeClass", "", "it", handler="runc")
        cluster.before = Before(cluster)
        cluster.lab.upgrade(ON)
        await_policies(cluster.lab.admin)
        yield cluster


def test_turning_it_on_breaks_nothing_and_reports_each_collision(lab):
    before = lab.before
    await_listed(lab, before.first, "both.test", "own.test")
    await_listed(lab, before.second, "*.wide.test")
    (event,) = eventually(lambda: lab.events(before.second, "HostCollision"))
    assert "both.test is held elsewhere" in event["message"] and before.first not in event["message"]
    assert lab.metric("hedgerow_host_collisions") == 1
    before.bob.patch("Ingress", before.second, before.late, metadata={"labels": {"still": "mine"}})
    assert "both.test is held elsewhere" in why_not(before.bob, before.second, "both.test/more")
    assert "dashboard.test is held elsewhere" in why_not(before.bob, before.second, "dashboard.test")
    before.bob.patch("Deployment", before.second, "urgent", spec={"replicas": 2})
    eventually(lambda: len(lab.admin.list("Pod", before.second)) == 2)


def test_the_cluster_exports_of_convert_let_todays_objects_be_written_again(lab):
    before, urgent = lab.before, workload("pods", priorityClassName="it")
    assert "No ClusterExport" in tried(before.bob, before.second, "pods", urgent)
    printed = hedgerow("convert", "--from", "usage", KUBECONFIG=lab.lab.admin.kubeconfig).stdout
    for offer in yaml.safe_load_all(printed):
        lab.admin.post(offer)
        lab.reason("ClusterExport", "", offer["metadata"]["name"], "Exported")
    eventually(lambda: not tried(before.bob, before.second, "pods", urgent))
    assert not why_not(before.bob, before.second, "both.test/more") + why_not(before.alice, before.first, "both.test")
    assert "No ClusterExport" in tried(before.alice, before.first, "pods", urgent)
    eventually(lambda: lab.metric("hedgerow_host_collisions") == 0)


def test_each_way_to_name_a_cluster_resource_takes_a_cluster_export_and_the_default_stays_open(lab):
    family, (other, stranger) = Family(lab), lab.team()
    child = family.child()
    offered(lab, "hostnames", "class.test", names=[child, other])
    offers = [offered(lab, target, "it", subtreeOf=[family.root]) for target in {case[2] for case in OBJECT_CASES}]
    for resource, body, target in OBJECT_CASES:
        assert f"No ClusterExport lets {other} use {target}/it" in tried(stranger, other, resource, body), body
        eventually(lambda case=(resource, body): not tried(family.owner, child, *case))
    assert stranger.dry_run("PersistentVolumeClaim", other, "v", spec=CLAIM)["spec"]["storageClassName"] == "standard"
    assert "system-cluster-critical" in tried(
        stranger, other, "pods", workload("pods", priorityClassName="system-cluster-critical")
    )
    for name in offers:
        lab.admin.delete("ClusterExport", "", name)
    eventually(lambda: listed(lab, child, OBJECTS) == {f"{uses.STORAGE_CLASSES}/standard"})


def test_a_reference_policy_names_any_other_cluster_resource(lab):
    install_crd(lab.admin, "Gadget")
    references = [{"path": "spec.pool", "resource": "pools.example.com"}, {"path": "spec.ref", "kindPath": "kind"}]
    lab.admin.create(
        "ReferencePolicy", "", "pools", spec={"resources": ["gadgets.example.com"], "references": references}
    )
    here, user = lab.team()
    specs = ({"pool": "big"}, {"ref": {"kind": "Pool", "name": "big"}})

    def refusals():
        return [refusal(lambda spec=spec: user.dry_run("Gadget", here, "g", spec=spec)) for spec in specs]

    eventually(lambda: all(f"No ClusterExport lets {here} use pools.example.com/big" in said for said in refusals()))
    user.dry_run("Gadget", here, "g", spec={"ref": {"kind": "Secret", "name": "big"}})
    offered(lab, "pools.example.com", "big", names=[here])
    assert refusals() == ["", ""]


def test_every_kind_is_refused_anothers_host_and_cert_manager_renews_what_is_stored(lab):
    (owner, _), (other, stranger) = lab.team(), lab.team()
    offer = offered(lab, "hostnames", "a.test", "b.test", "c.test", "*.a.test", names=[owner])
    for resource, body, hosts in HOST_CASES:
        said = tried(stranger, other, resource, body)
        assert ("denied the request" in said) if hosts else not said, (body, said)
    request = {"spec": {"request": request_for("free.test", "a.test")}}
    assert "a.test is held elsewhere" in tried(stranger, other, uses.CERTIFICATE_REQUESTS, request)
    assert not tried(stranger, other, uses.CERTIFICATE_REQUESTS, {"spec": {"request": request_for("free.test")}})
    its_own = rule("create update", uses.CERTIFICATE_REQUESTS) | {
        "resources": ["certificaterequests", "certificaterequests/status"]
    }
    assert not tried(lab.grant(lab.user(), "", its_own), other, uses.CERTIFICATE_REQUESTS, request)
    lab.admin.delete("ClusterExport", "", offer)


def test_past_its_limit_a_tree_gets_no_new_host_loses_none_and_an_unused_one_is_freed(lab):
    lab.namespace_once("hoarder")
    hoarder, (other, stranger) = lab.bind(lab.user(), "admin", "hoarder"), lab.team()
    with ThreadPoolExecutor(6) as pool:
        said = list(pool.map(lambda n: refusal(lambda: route(hoarder, "hoarder", f"h{n}.test")), range(6)))
    assert sorted("more than 2 hosts" in each for each in said) == [False] * 2 + [True] * 4
    kept, dropped = lab.admin.list("Ingress", "hoarder")
    stays, goes = (found["spec"]["rules"][0]["host"] for found in (kept, dropped))
    assert not why_not(hoarder, "hoarder", stays, goes)
    hoarder.delete("Ingress", "hoarder", dropped["metadata"]["name"])
    assert "held elsewhere" in why_not(stranger, other, goes)
    eventually(lambda: not why_not(stranger, other, goes))
    assert listed(lab, "hoarder") == {stays} and "held elsewhere" in why_not(stranger, other, stays)
    route(hoarder, "hoarder", "room-again.test")


def test_of_simultaneous_first_uses_on_two_replicas_one_wins_also_of_a_wildcard_and_a_host_below_it(lab):
    teams = [lab.team() for _ in range(4)]
    with two_replicas(lab, alternate=True), ThreadPoolExecutor(4) as pool:
        eventually(lambda: not any(why_not(user, here, "free.test") for here, user in teams))
        for spellings in (["{}"] * 4, ["*.{}", "a.{}"], ["a.{}", "*.{}"]) * 5:
            host = f"{unique('race')}.test"

            def take(team, spelling, host=host):
                return refusal(lambda: route(team[1], team[0], spelling.format(host)))

            said = list(pool.map(take, teams, spellings))
            assert said.count("") == 1 and "failed calling" not in str(said), said


def test_with_the_operator_down_the_policy_admits_just_what_python_finds_listed(lab):
    """Each case is tried where all its hosts are listed, and with each one of them missing."""
    here, user = lab.team()
    operator = lab.operator()

    def admits(entries, resource, body):
        marker = f"{unique('marker')}.example"
        operator.patch(
            "Namespace", "", here, metadata={"annotations": {"hedgerow.dev/hostnames": " ".join([*entries, marker])}}
        )
        eventually(lambda: not why_not(user, here, marker))
        said = tried(user, here, resource, body)
        assert not said or "while Hedgerow is unavailable" in said, said
        return not said

    with lab.operator_stopped():
        for resource, body, hosts in HOST_CASES:
            used = [(host, f"/{path}" * bool(path)) for host, _, path in (one.partition("/") for one in hosts.split())]
            entries = {host if host == "*" else host + path for host, path in used}
            for left_out in (None, *entries):
                rest = entries - {left_out}
                expected = all(
                    (is_covered(*use, rest) and ("*" in rest or ".svc" not in use[0])) or use[0] in rest for use in used
                )
                assert admits(rest, resource, body) == expected, (body, left_out)
        for entries, address, expected in (
            (["*.a.test"], "x.y.a.test/", True),
            (["*.a.test"], "a.test/", False),
            (["*.a.test"], "b.test/x.a.test", False),
            (["a.test/blog"], "a.test/blog/2030", True),
            (["a.test/blog"], "a.test/blogger", False),
            (["a.test/blog"], "a.test/", False),
        ):
            assert admits(entries, uses.INGRESSES, {"spec": ingress(address)}) == expected, address
        forged = {"metadata": {"annotations": {"hedgerow.dev/asked": "yes"}}, "spec": ingress("own.test")}
        assert "failed calling webhook" in tried(user, here, uses.INGRESSES, forged)
        for name, expected in (
            (f"db.{here}.svc.cluster.local", True),
            ("db.example.com", True),
            ("db.other.svc", False),
        ):
            alias = {"spec": {"type": "ExternalName", "externalName": name}}
            assert (not tried(user, here, "services", alias)) == expected, name
        unseen, newcomer = lab.team()
        assert not tried(newcomer, unseen, uses.CLAIMS, {"spec": CLAIM})
        assert "No ClusterExport" in tried(newcomer, unseen, "pods", workload("pods", priorityClassName="it"))
    await_listed(lab, here)
