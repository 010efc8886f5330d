"""hedgerow convert, on files. tests/slow/insight/test_migration.py migrates a cluster from HNC and the copiers."""

import gc
import json

import pytest
import yaml
from typer.testing import CliRunner

from hedgerow.cli.main import app
from tests.support.api import manifest
from tests.support.argocd import ensure_argocd_namespace, install_argocd_crds
from tests.support.command import hedgerow
from tests.support.installs import Tenant, config_map
from tests.support.operators import secret_ref, stack

HERE = "https://kubernetes.default.svc"


def convert(*manifests, expect=0):
    result = CliRunner().invoke(app, ["convert", "-", "-o", "json"], input=yaml.safe_dump_all(manifests))
    gc.enable()
    assert result.exit_code == expect, result.output
    items = json.loads(result.stdout)["items"]
    specs = {
        (item["kind"], item["metadata"].get("namespace", ""), item["metadata"]["name"]): item["spec"] for item in items
    }
    return specs, [line for line in result.stderr.splitlines() if line.startswith("not translated")]


def namespaces(*names):
    return [manifest("Namespace", "", name) for name in names]


def reflected(namespace, name, kind="Secret", **annotations):
    keys = {f"reflector.v1.k8s.emberstack.com/{key.replace('_', '-')}": value for key, value in annotations.items()}
    return manifest(kind, namespace, name, annotations=keys)


def below(parent, child, **spec):
    return manifest("HierarchyConfiguration", child, "hierarchy", spec={"parent": parent, **spec})


def test_hnc_gives_both_consents_top_down():
    anchor = manifest("SubnamespaceAnchor", "b", "a", spec={"labels": [{"key": "env", "value": "dev"}]})
    specs, _ = convert(anchor, below("c", "b", allowCascadingDeletion=True))
    assert list(specs.items()) == [
        (("SubNamespace", "c", "b"), {"keepAccess": True, "cascade": True}),
        (("Handover", "b", "b"), {"namespace": "b", "to": "c"}),
        (("SubNamespace", "b", "a"), {"keepAccess": True, "labels": {"env": "dev"}, "cascade": True}),
        (("Handover", "a", "a"), {"namespace": "a", "to": "b"}),
    ]


def test_a_hierarchical_quota_keeps_its_scopes_and_hncs_own_resource_quota_is_not_reported():
    high = {"matchExpressions": [{"scopeName": "PriorityClass", "operator": "In", "values": ["high"]}]}
    spec = {"hard": {"pods": 3, "requests.cpu": "500m"}, "scopes": ["NotTerminating"], "scopeSelector": high}
    own = manifest("ResourceQuota", "a", "hrq.hnc.x-k8s.io", spec={"hard": spec["hard"]})
    specs, _ = convert(manifest("HierarchicalResourceQuota", "a", "q", spec=spec), own, below("a", "b"))
    assert specs["TreeQuota", "a", "q"] == spec


def test_reflector_gives_consent_only_where_it_copies_today():
    specs, _ = convert(
        *namespaces("vault", "dev-1", "dev-2", "prod", "other"),
        reflected(
            "vault",
            "db",
            reflection_allowed="true",
            reflection_auto_enabled="true",
            reflection_auto_namespaces="dev-[0-9]+",
        ),
        reflected("prod", "main", reflects="vault/db"),
        reflected("vault", "db", "ConfigMap", reflection_allowed="True", reflection_auto_enabled="true"),
        reflected("prod", "db", "ConfigMap", reflects="vault/db"),
    )
    everywhere = specs["ClusterImport", "", "vault-db"]
    assert specs["Export", "vault", everywhere["export"]] == {
        "resource": "configmaps",
        "name": "db",
        "to": everywhere["namespaces"],
    }
    assert specs["Export", "vault", "db"]["to"] == {"names": ["dev-1", "dev-2", "prod"]}
    acceptance = {"from": "vault", "resource": "secrets", "export": "db"}
    assert {key[1:]: spec for key, spec in specs.items() if key[0] == "Import"} == {
        ("dev-1", "db"): acceptance,
        ("dev-2", "db"): acceptance,
        ("prod", "main"): {**acceptance, "as": "main"},
    }


def test_globs_become_a_subtree_where_one_fits_and_else_names():
    destinations = [{"server": HERE, "namespace": each} for each in ("a-*", "b-*")] + [
        {"server": "https://far", "namespace": "x"}
    ]
    project = manifest(
        "AppProject", "argocd", "p", spec={"sourceNamespaces": ["a", "a-*"], "destinations": destinations}
    )
    children = (manifest("Namespace", "", f"{each}-dev", {"hedgerow.dev/parent": each}) for each in "ab")
    specs, _ = convert(*namespaces("a", "b", "b-squat"), *children, project)
    assert specs["ArgoProject", "argocd", "p"] == {
        "sourceNamespaces": {"names": ["a"], "subtreeOf": ["a"]},
        "destinations": [{"namespaces": {"names": ["b-dev", "b-squat"], "subtreeOf": ["a"], "except": ["a"]}}],
        "extraDestinations": destinations[2:],
    }


def test_a_stack_gets_a_copy_of_the_keys_that_it_uses_under_a_free_name():
    spec = stack("vault", secretsRef={"own": secret_ref(None)})
    specs, _ = convert(manifest("Stack", "team", "app", spec=spec), manifest("Secret", "team", "db"))
    assert specs == {
        ("Export", "vault", "db-to-team"): {"name": "db", "keys": [{"key": "password"}], "to": {"names": ["team"]}},
        ("Import", "team", "vault-db"): {"from": "vault", "export": "db-to-team", "as": "vault-db"},
    }


def deployment(provisioner="helm", **source):
    source = {"type": next(iter(source)), **source}
    spec = {"installNamespace": "apps", "provisionerClassName": f"core-rukpak-io-{provisioner}", "source": source}
    return manifest("BundleDeployment", "", "app", spec={**spec, "config": {"values": "replicas: 2"}})


def test_a_bundle_deployment_becomes_an_install_that_waits_for_approval():
    git = {"repository": "https://git.example/a", "ref": {"tag": "v1"}, "directory": "./chart"}
    specs, _ = convert(deployment(git=git))
    assert specs["ScopedInstall", "apps", "app"] == {
        "serviceAccountName": "app-installer",
        "format": "Helm",
        "approval": "Manual",
        "source": {"git": {"repository": "https://git.example/a", "ref": "v1", "directory": "chart"}},
        "values": {"replicas": 2},
    }


@pytest.mark.parametrize(
    ("manifests", "cause"),
    [
        ([below("a", "b"), below("b", "a")], "cycle"),
        ([manifest("NetworkPolicy", "root", "deny", spec={})], "HNC does not pass it down"),
        ([below("kube-system", "b")], "excluded"),
        ([manifest("HierarchicalResourceQuota", "a", "q", spec={"hard": {"pods": "many"}})], "no valid TreeQuota"),
        ([manifest("HierarchicalResourceQuota", "a", "q", spec={"tomorrow": 1})], "has no spec.tomorrow"),
        ([manifest("HierarchicalResourceQuota", "kube-system", "q", spec={})], "excluded"),
        (
            [
                manifest(
                    "HNCConfiguration",
                    "",
                    "config",
                    spec={"resources": [{"resource": "secrets", "mode": "AllowPropagate"}]},
                )
            ],
            "AllowPropagate",
        ),
        ([reflected("thief", "db", reflects="vault/db"), manifest("Secret", "vault", "db")], "allows no reflection"),
        (
            [
                reflected("thief", "db", reflects="vault/db"),
                reflected("vault", "db", reflection_allowed="true", reflection_allowed_namespaces="vault"),
            ],
            "does not allow",
        ),
        (
            [reflected("vault", "db", reflection_allowed="true", reflection_allowed_namespaces="(?i)b")],
            "cannot be read",
        ),
        (
            [
                manifest(
                    "Bundle",
                    "",
                    "b",
                    spec={"sources": [{"useDefaultCAs": True, "tomorrow": 1}], "target": {"configMap": {"key": "ca"}}},
                )
            ],
            "spec.sources[0].tomorrow",
        ),
        ([deployment(git={"repository": "ssh://git.example/a"})], "no valid ScopedInstall"),
        ([deployment(upload={})], "cannot be fetched"),
        ([deployment(http={"url": "https://a.example", "auth": {"insecureSkipVerify": True}})], "always verifies"),
        (
            [
                manifest(
                    "AppProject", "argocd", "p", spec={"destinations": [{"server": HERE, "namespace": "!kube-system"}]}
                )
            ],
            "negation",
        ),
        ([manifest("AppProject", "argocd", "p", spec={"sourceNamespaces": ["none-*"]})], "matches no namespace"),
        ([manifest("Stack", "team", "app", spec=stack("kube-system"))], "excluded"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_translated_is_listed_and_the_rest_is_printed(manifests, cause):
    specs, left = convert(*manifests, below("root", "leaf"), expect=1)
    assert [kind for kind, _, _ in specs] == ["SubNamespace", "Handover"]
    assert cause in " ".join(left)


def test_a_consent_that_exists_is_never_overwritten_and_a_second_run_adds_none():
    source = reflected("vault", "db", reflection_allowed="true", reflection_allowed_namespaces="b")
    theirs = manifest("Export", "vault", "db", spec={"name": "db", "to": {"names": ["a"]}})
    given = source, theirs, reflected("b", "db", reflects="vault/db")
    specs, _ = convert(*given)
    assert len(specs) == 2 and ("Export", "vault", "db") not in specs
    assert convert(*given, *(manifest(*key, spec=spec) for key, spec in specs.items()))[0] == specs


def test_a_converted_project_stack_and_bundle_deployment_take_effect(cluster, pair, upstream):
    install_argocd_crds(cluster, upstream)
    ensure_argocd_namespace(cluster)
    apps, matched = Tenant(cluster).account(), cluster.namespace(f"{pair.there}-")
    apps.source("v1", config_map("settings"))
    pair.owner.secret(pair.home, "db", {"password": "used", "other": "unused"})
    project = manifest("AppProject", "argocd", pair.there, spec={"sourceNamespaces": [f"{pair.there}-*"]})
    cluster.admin.post(project)
    bundle = deployment("plain", configMaps=[{"configMap": {"name": "v1"}}])
    bundle["spec"] |= {"installNamespace": apps.here, "config": {}}
    given = *namespaces(matched), project, bundle, manifest("Stack", pair.there, "app", spec=stack(pair.home))
    cluster.lab.admin.run("kubectl", "apply", "-f-", stdin=hedgerow("convert", "-", stdin=json.dumps(given)).stdout)
    cluster.reason("ArgoProject", "argocd", pair.there, "Listed")
    assert cluster.admin.get("AppProject", "argocd", pair.there)["spec"]["sourceNamespaces"] == [matched]
    (accepted,) = cluster.admin.names("Import", pair.there)
    pair.imported("Placed", accepted)
    assert pair.values() == {"password": "used"}
    cluster.admin.patch("ScopedInstall", apps.here, "app", spec={"serviceAccountName": "installer"})
    assert apps.reason("AwaitingApproval") and apps.data("settings") is None
