"""What `audit`, `diff`, `map`, `convert` and `team create` say of hosts and cluster resources, from files."""

import json

import pytest
import yaml

from hedgerow.analysis.diff import changed, difference
from hedgerow.api import uses
from hedgerow.kube.documents import as_yaml
from hedgerow.kube.objects import Ref
from tests.support.api import manifest
from tests.support.cluster import role_ref
from tests.support.command import hedgerow
from tests.support.memory import World
from tests.support.uses import ingress, loan, offer, workload

SHOP = manifest("Ingress", "a-shop", "web", spec=ingress("shop.test"))
LOGIN = manifest("Ingress", "blog", "login", spec=ingress("shop.test/login"))
LOAN = manifest("Export", "a-shop", "login", spec=loan("shop.test", "blog", paths=["/login"]))
NAMESPACES = [manifest("Namespace", "", name) for name in ("a-shop", "blog")]


def custom(api_version, kind, namespace, **spec):
    metadata = {"name": "it", **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def binding(**subject):
    return manifest("RoleBinding", "blog", "it", roleRef=role_ref("ClusterRole", "admin"), subjects=[subject])


PULL = custom(
    "external-secrets.io/v1", "ExternalSecret", "blog", secretStoreRef={"kind": "ClusterSecretStore", "name": "it"}
)
CERTIFICATE = custom("cert-manager.io/v1", "Certificate", "blog", dnsNames=["SHOP.test"])
URGENT = manifest("Pod", "blog", "it", **workload("pods", priorityClassName="system-cluster-critical"))
ADDRESS = manifest("Service", "blog", "it", spec={"externalIPs": ["192.0.2.7"]})
ALIAS = manifest("Service", "blog", "db", spec={"type": "ExternalName", "externalName": "db.a-shop.svc.cluster.local"})
DISK = manifest("PersistentVolume", "", "disk", spec={"claimRef": {"namespace": "a-shop", "name": "data"}})


def findings(*documents):
    given = as_yaml(*NAMESPACES, SHOP, *documents)
    printed = hedgerow("audit", "-", "-o", "json", "--fail-on", "high", stdin=given, expect=None).stdout
    return [
        f"{found['rule']} {found['severity']}"
        for found in json.loads(printed)["findings"]
        if found["rule"] != "open-to-all"
    ]


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        ([LOGIN], "host-collision high"),
        ([LOGIN, LOAN], ""),
        ([LOGIN, manifest("ClusterExport", "", "both", spec=offer("hostnames", "shop.test", all=True))], ""),
        (
            [
                LOGIN,
                manifest("SubNamespace", "a-shop", "blog"),
                manifest("Handover", "blog", "h", spec={"namespace": "blog", "to": "a-shop"}),
            ],
            "",
        ),
        ([CERTIFICATE], "host-collision high"),
        ([manifest("Ingress", "blog", "it", spec=ingress("/"))], "host-collision low"),
        ([manifest("Ingress", "blog", "it", spec=ingress("blog.${DOMAIN}", "${APP}.test"))], ""),
        (
            [manifest("Ingress", home, "it", spec=ingress("a.${DOMAIN}")) for home in ("a-shop", "blog")],
            "host-collision high",
        ),
        ([PULL], "open-cluster-resource low"),
        ([PULL, custom("external-secrets.io/v1", "ClusterSecretStore", "", conditions=[{"namespaces": ["blog"]}])], ""),
        ([URGENT], "open-cluster-resource low"),
        ([manifest("Pod", "blog", "it", **workload("pods", priorityClassName="batch"))], ""),
        ([ADDRESS], "crossing-without-consent medium"),
        ([ALIAS], "crossing-without-consent medium"),
        (
            [DISK, manifest("PersistentVolumeClaim", "blog", "it", spec={"volumeName": "disk"})],
            "crossing-without-consent medium",
        ),
        ([binding(kind="Group", name="system:authenticated")], "access-from-outside high"),
        ([binding(kind="Group", name="system:serviceaccounts:a-shop")], "access-from-outside low"),
        ([binding(kind="User", name="system:serviceaccount:a-shop:ci")], "access-from-outside low"),
        ([binding(kind="ServiceAccount", name="ci", namespace="blog")], ""),
    ],
)
def test_audit(documents, expected):
    assert findings(*documents) == [expected] * bool(expected)


def test_diff_shows_a_loan_in_use_and_a_binding_for_an_outsider():
    given = as_yaml(*NAMESPACES, SHOP, LOGIN, LOAN, binding(kind="ServiceAccount", name="ci", namespace="a-shop"))
    added = json.loads(hedgerow("diff", "-", "--offline", "-o", "json", stdin=given, expect=1).stdout)["grants"]
    ends = {edge["way"]: (edge["source"]["namespace"], edge["detail"]) for edge in added}
    assert ends == {"use": ("a-shop", "/login"), "may-use": ("a-shop", "/login"), "access": ("blog", "admin for ci")}


def test_diff_shows_who_gains_by_a_cluster_export_and_whose_use_it_blocks():
    given = as_yaml(
        *NAMESPACES, SHOP, manifest("ClusterExport", "", "it", spec=offer("hostnames", "shop.test", names=["blog"]))
    )
    printed = json.loads(hedgerow("diff", "-", "--offline", "-o", "json", stdin=given, expect=1).stdout)
    assert [(edge["way"], edge["target"]["name"]) for edge in printed["grants"]] == [("may-use", "blog")]
    assert [(edge["way"], edge["target"]["namespace"]) for edge in printed["blocks"]] == [("use", "a-shop")]


def test_convert_from_usage_prints_what_makes_the_audit_clean_and_lists_the_rest():
    stored = [*NAMESPACES, SHOP, LOGIN, PULL, URGENT, ADDRESS]
    result = hedgerow("convert", "-", "--from", "usage", stdin=as_yaml(*stored, ALIAS), expect=1)
    offers = list(yaml.safe_load_all(result.stdout))
    assert {
        (spec["resource"], *spec["names"], *spec["to"]["subtreeOf"]) for spec in (one["spec"] for one in offers)
    } == {
        ("hostnames", "shop.test", "a-shop", "blog"),
        ("externalips", "192.0.2.7", "blog"),
        (uses.STORES, "it", "blog"),
        (uses.PRIORITY_CLASSES, "system-cluster-critical", "blog"),
    }
    assert "services/db in blog" in result.stderr and f"clusterResources: {uses.STORES}" in result.stderr
    assert findings(*stored[3:], *offers) == []
    assert "ClusterExport" not in hedgerow("convert", "-", stdin=as_yaml(*stored)).stdout


def team(*flags, expect=0):
    return hedgerow("team", "create", "shop", "--owner", "user:a", "--dry-run", *flags, expect=expect)


def test_team_create_writes_cluster_exports():
    flags = "--domain Shop.Test. --domain *.cdn.test --class StorageClass/fast --class pools.example.com/big"
    offers = (
        body["spec"] for body in yaml.safe_load_all(team(*flags.split()).stdout) if body["kind"] == "ClusterExport"
    )
    assert {spec["resource"]: spec["names"] for spec in offers} == {
        "hostnames": ["shop.test", "*.shop.test", "*.cdn.test"],
        uses.STORAGE_CLASSES: ["fast"],
        "pools.example.com": ["big"],
    }


@pytest.mark.parametrize(
    "flag", ["--domain=com", "--domain=*", "--domain=https://shop.test", "--class=fast", "--class=disk/a"]
)
def test_team_create_refuses_what_is_no_domain_or_class(flag):
    assert flag.replace("=", " ") in team(flag, expect=2).stderr


def test_diff_shows_that_a_deleted_policy_no_longer_refuses():
    before = World("a").add("ReferencePolicy", "", "strict", spec={"resources": ["gadgets.example.com"]})
    after = changed(before, [], [Ref("referencepolicies.hedgerow.dev", "", "strict")], offline=True)
    assert difference(before, after).summary() == "This lifts 1 restriction."
