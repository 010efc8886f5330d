"""Every row of WATCH_NAMESPACE and INSECURE_NO_NAMESPACE_ISOLATION. The tests run in order on one lab."""

import subprocess
from contextlib import contextmanager

import pytest

from hedgerow.api.settings import Settings, Sharing, Trust
from hedgerow.errors import HedgerowError
from hedgerow.lab.processes import Daemon, wait_until
from hedgerow.operator.options import scoped
from tests.support.api import User, eventually, manifest
from tests.support.certificates import authority, canonical, text
from tests.support.cluster import refusal, role_ref, rule, subjects
from tests.support.family import Family
from tests.support.installs import Tenant, config_map
from tests.support.pair import Pair
from tests.support.proxy import lagging_authorizer, proxy_for
from tests.support.replicas import probe, replica
from tests.support.widgets import WIDGETS, install_widgets

ON = Settings(trust=Trust(enabled=True), sharing=Sharing(enabled=True))


@pytest.mark.parametrize(
    ("value", "served", "confined"),
    [
        (None, "", False),
        ("", "", False),
        ("a", "a", True),
        (" a ", "a", True),
        ("a,", "a", False),
        ("a, b,,", "a b", False),
    ],
)
def test_what_watch_namespace_means(value, served, confined):
    settings = scoped(ON, {} if value is None else {"WATCH_NAMESPACE": value})
    assert (settings.served_namespaces, settings.confined) == (set(served.split()), confined)
    assert settings.sharing.enabled != confined


@pytest.mark.parametrize("value", [",", " ", " , ,", "A", "a b", "*", "a," * 3 + "x" * 64])
def test_a_watch_namespace_that_names_nothing_is_refused(value):
    with pytest.raises(HedgerowError, match=r"WATCH_NAMESPACE holds.*Give one name"):
        scoped(ON, {"WATCH_NAMESPACE": value})


@pytest.mark.parametrize("value", ["1", "true", "True", "yes", "0", "", " 1"])
def test_only_1_or_true_waives_isolation(value):
    assert scoped(ON, {"INSECURE_NO_NAMESPACE_ISOLATION": value}).isolation_waived == (value in ("1", "true"))


def exit_of(lab, namespace="hedgerow-system", **environment):
    command, inherited = lab.operator_command(namespace)
    result = subprocess.run(command, env={**inherited, **environment}, capture_output=True, text=True, timeout=60)
    assert "Traceback" not in result.stderr
    return result.returncode, result.stderr


def test_a_list_serves_those_namespaces_and_leaves_the_others_as_they_are(own_cluster):
    served, other = Pair(own_cluster), Pair(own_cluster)
    other.share()
    own_cluster.lab.upgrade({"watchNamespaces": [served.home, served.there, "barrier", "hedgerow-system"]})
    with own_cluster.writes(other.home, other.there) as writes:
        served.share()
        other.owner.delete("Export", other.home, "db")
        assert "does not serve" in refusal(lambda: other.export("more"))
        assert "does not serve" in refusal(lambda: served.export("more", to={"names": [other.there]}))
        assert "does not serve" in refusal(lambda: served.owner.create("SubNamespace", served.home, f"{served.home}-a"))
    assert writes == [] and other.copy()
    own_cluster.lab.upgrade({})
    eventually(lambda: other.copy() is None)


def test_the_operators_token_writes_no_copy_in_or_below_an_excluded_namespace(own_cluster):
    family, token = Family(own_cluster), own_cluster.operator()
    child, other = family.child(), own_cluster.namespace()

    def refusal_in(namespace):
        return refusal(lambda: token.dry_run("Secret", namespace, "copy", labels={"hedgerow.dev/managed": "sharing"}))

    assert refusal_in(child) == ""
    with own_cluster.operator_stopped():
        own_cluster.lab.upgrade_chart({"excludedNamespaces": [family.root]})
        eventually(lambda: all("excluded namespace, or below one" in refusal_in(name) for name in (family.root, child)))
        assert refusal_in(other) == ""
        own_cluster.lab.upgrade_chart({})


def test_the_waiver_turns_reference_denials_into_warnings(own_cluster):
    admin, lab = own_cluster.admin, own_cluster.lab
    install_widgets(admin)
    admin.create("ReferencePolicy", "", "w", spec={"resources": [WIDGETS], "namespaces": ["spec.target"]})

    def write():
        return admin.dry_run("Widget", "default", "w", spec={"target": "kube-system"})

    eventually(lambda: "nor below it" in refusal(write))
    with own_cluster.operator_stopped():
        with replica(lab, INSECURE_NO_NAMESPACE_ISOLATION="1"):
            eventually(lambda: write() and "nor below it" in admin.warnings)
            assert "action Warn" in eventually(
                lambda: "Warn" in (m := str(admin.get("ReferencePolicy", "", "w"))) and m
            )
        code, words = exit_of(lab, WATCH_NAMESPACE=" , ")
        assert code == 1 and "only commas or blanks" in words
    eventually(lambda: "nor below it" in refusal(write))


@pytest.fixture(scope="module")
def tenant(own_cluster):
    """The lab's operator is replaced by two confined ones."""
    tenant, off = Tenant(own_cluster), {"enabled": False}
    own_cluster.lab.stop_operator()
    features = dict.fromkeys(("sharing", "tree", "network", "hostnames", "argocd", "references"), off)
    own_cluster.lab.upgrade_chart({**features, "confinedNamespaces": [tenant.here, own_cluster.namespace()]})
    return tenant


@contextmanager
def confined(tenant):
    lab = tenant.cluster.lab
    daemon, (command, environment) = Daemon(lab.folder, "confined"), lab.operator_command(tenant.here)
    with proxy_for(lab) as proxy:
        daemon.start(command, {**environment, "KUBERNETES_SERVICE_PORT": str(proxy.port)})
        try:
            wait_until("it leads", lambda: probe(lab.ports.metrics, "/readyz?leading") == 200, daemon)
            yield proxy
        finally:
            daemon.stop(grace_seconds=15)
    assert "crashed" not in daemon.log.read_text() and "forbidden" not in daemon.log.read_text()
    beyond_discovery = {
        path for _, path, _ in proxy.requests if path.count("/") > (2 if path.startswith("/api/") else 3)
    }
    outside = {path for path in beyond_discovery if f"/namespaces/{tenant.here}/" not in path}
    about_itself = {
        "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews",
        "/apis/authentication.k8s.io/v1/selfsubjectreviews",
    }
    assert outside <= about_itself and beyond_discovery - outside


def test_the_chart_installs_confined_operators_that_hold_only_a_role(own_cluster, tenant):
    admin, ours = own_cluster.admin, {"labelSelector": "app.kubernetes.io/name=hedgerow"}
    for kind in ("ClusterRoleBinding", "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy"):
        assert admin.names(kind, **ours) == set()
    assert len(admin.list("Deployment", **ours)) == len(admin.list("RoleBinding", **ours)) == 2
    own_cluster.lab.operator_command(tenant.here)
    operator = User(own_cluster.lab, "confined", token=(own_cluster.lab.folder / "pod" / "token").read_text().strip())
    assert operator.can("get", "secrets", tenant.here)
    assert not operator.can("get", "secrets", "default") and not operator.can("list", "namespaces")


@pytest.mark.parametrize("value", ["", "a,b"])
def test_on_a_role_alone_many_namespaces_are_refused_naming_the_fix(own_cluster, tenant, value):
    code, words = exit_of(own_cluster.lab, tenant.here, WATCH_NAMESPACE=value)
    assert code == 1 and "WATCH_NAMESPACE to one name" in words


def test_a_confined_operator_serves_bundles_and_installs_and_reads_nothing_outside(own_cluster, tenant):
    admin, user, here, root = own_cluster.admin, tenant.user, tenant.here, authority("team")
    admin.create("ServiceAccount", here, "installer")
    account = [{"kind": "ServiceAccount", "name": "installer"}]
    admin.create("Role", here, "opt-in", rules=[rule("impersonate", "serviceaccounts", "installer")])
    operator = subjects(f"system:serviceaccount:{here}:hedgerow")
    admin.create("RoleBinding", here, "opt-in", roleRef=role_ref("Role", "opt-in"), subjects=operator)
    with confined(tenant) as proxy:
        assert probe(own_cluster.lab.ports.webhook) is None
        user.secret(here, "root", {"ca.crt": text(root)})
        spec = {"sources": [{"secret": {"name": "root", "key": "ca.crt"}}], "target": {"configMap": {"key": "ca.crt"}}}
        user.create("NamespacedBundle", here, "ca", spec=spec)
        tenant.await_data("ca", **{"ca.crt": canonical(root)})
        user.create("NamespacedBundle", here, "org", spec={**spec, "sources": [{"bundleRef": {"name": "org"}}]})
        assert "confined" in own_cluster.reason("NamespacedBundle", here, "org", "Forbidden")["ready"]["message"]

        tenant.install(tenant.source("v1", config_map("settings")), interval="1h")
        tenant.reason("MissingPermissions")
        proxy.intercept = lagging_authorizer("selfsubjectrulesreviews", {"resourceRules": []})
        admin.create("RoleBinding", here, "installer", roleRef=role_ref("ClusterRole", "edit"), subjects=account)
        assert "finalizers" not in tenant.reason("Installed")["metadata"], "it would hold the namespace for ever"
        tenant.install(tenant.source("wide", manifest("ConfigMap", "default", "x")), "wide")
        assert f"only into {here}" in tenant.message("Unsupported", "wide")
        tenant.uninstall()
        eventually(lambda: tenant.data("settings") is None)

        tenant.install(tenant.source("v1", config_map("settings")))
        tenant.reason("Installed")
        for plural in ("scopedinstalls", "namespacedbundles"):
            admin.delete("CustomResourceDefinition", "", f"{plural}.hedgerow.dev")
            eventually(lambda p=plural: own_cluster.metric("hedgerow_cache_synced", resource=f"{p}.hedgerow.dev") == 0)
        eventually(lambda: own_cluster.metric("hedgerow_queue_depth") == 0)
        assert tenant.data("settings") and tenant.data("ca")
