"""The image as the chart's Pods: a journey for each feature, and what happens to those Pods in a cluster's life."""

import json
import shutil
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from hedgerow.kube.certificates import issue
from hedgerow.lab.lab import NAMESPACE
from hedgerow.lab.node.image import IMAGE
from hedgerow.lab.processes import Daemon, wait_until
from tests.support import own_webhook
from tests.support.api import encoded, eventually, manifest
from tests.support.argocd import Project, both, ensure_argocd_namespace, is_held
from tests.support.certificates import authority, text
from tests.support.cluster import refusal, role_ref, rule, unique
from tests.support.command import as_admin
from tests.support.doctor import checks
from tests.support.family import Family
from tests.support.installs import Tenant, config_map, dumped
from tests.support.pods import in_operator, leader, operator_pods, pod_spec, running_pod
from tests.support.remotes import LOGIN, registry, registry_program
from tests.support.widgets import FREE, WIDGETS, install_crd, install_widgets
from tests.support.workloads import await_unmarked, restarts, workload

# Confines itself as a render worker does, and says what it can still do.
ATTEMPTS = """
import encodings.idna, json, os, socket, sys, tempfile
from pathlib import Path
from hedgerow.render.worker import confinement

def works(attempt):
    try:
        attempt()
    except OSError:
        return False
    return True

os.chdir(folder := Path(tempfile.mkdtemp()))
if sys.argv[1] == "confined":
    assert confinement.confine(confinement.Access()) == []
print(json.dumps({
    "token": works(Path("/var/run/secrets/kubernetes.io/serviceaccount/token").read_text),
    "own port": works(lambda: socket.create_connection(("127.0.0.1", 8080)).close()),
    "folder": works((folder / "file").touch),
}))
"""


def test_the_pods_are_not_root_and_cannot_write_their_image(cluster):
    assert in_operator(cluster, "id", "-u").stdout == "65532\n"
    assert "Read-only file system" in in_operator(cluster, "touch", "/var/tmp/x").stderr
    assert {each["result"] for name, each in checks(cluster, "--probe").items() if "guard/" not in name} == {"ok"}


def test_a_shared_secret_reaches_a_process_and_is_taken_back(cluster, pair):
    pair.share()
    variable = {"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "db", "key": "password"}}}
    assert (
        running_pod(cluster, pair.tenant, pair.there, env=[variable])("sh", "-c", "echo $PASSWORD").stdout == "first\n"
    )
    pair.owner.delete("Export", pair.home, "db")
    cluster.gone("Secret", pair.there, "db")


def test_a_tenant_makes_a_child_and_runs_a_pod_there(cluster):
    family = Family(cluster)
    child = family.child()
    assert running_pod(cluster, family.owner, child)("echo", "hello").stdout == "hello\n"
    family.owner.delete("SubNamespace", family.root, child)
    cluster.gone("Namespace", "", child)


def test_a_pod_mounts_a_trust_bundle(cluster):
    (here, user), pem = cluster.team(), text(authority())
    target = {"configMap": {"key": "ca.pem"}, "additionalFormats": {"pkcs12": {"key": "ca.p12"}}}
    user.create("NamespacedBundle", here, "ca", spec={"sources": [{"inLine": pem}], "target": target})
    cluster.reason("NamespacedBundle", here, "ca", "Placed")
    volume, mount = {"name": "ca", "configMap": {"name": "ca"}}, {"name": "ca", "mountPath": "/trust"}
    assert running_pod(cluster, user, here, [volume], volumeMounts=[mount])("cat", "/trust/ca.pem").stdout == pem


def test_a_reference_is_refused_until_its_target_is_exported(cluster, pair):
    def refer():
        return cluster.admin.dry_run("Widget", pair.there, "w", spec={"source": {"namespace": pair.home, "name": "db"}})

    install_widgets(cluster.admin)
    spec = {"resources": [WIDGETS], "references": [{"path": "spec.source", "resource": "secrets"}]}
    cluster.admin.create("ReferencePolicy", "", "widgets", spec=spec)
    eventually(lambda: "without consent" in refusal(refer))
    pair.export(mode="Reference")
    eventually(refer)


def test_a_rotated_value_reaches_the_processes_of_each_kind_of_workload(cluster, pair):
    pair.share()
    pair.tenant.patch("Import", pair.there, "db", spec={"restartWorkloads": True})
    pair.imported("Placed")
    kinds, tools = ("Deployment", "StatefulSet", "DaemonSet"), cluster.lab.user(pair.tenant.name)
    for kind in kinds:
        pair.tenant.post(workload(kind, pair.there, kind.lower()))

    def passwords():
        places = (f"{kind.lower()}/{kind.lower()}" for kind in kinds)
        return {
            tools.attempt("kubectl", "exec", place, "-n", pair.there, "--", "sh", "-c", "echo $password").stdout
            for place in places
        }

    eventually(lambda: passwords() == {"first\n"}, seconds=90)
    pair.owner.rotate(pair.home, "db", password="second")
    eventually(lambda: passwords() == {"second\n"}, seconds=90)
    await_unmarked(cluster, pair.there)
    assert [restarts(cluster, pair.there, kind.lower(), kind) for kind in kinds] == [1, 1, 1]
    cluster.admin.delete("Namespace", "", pair.there)


@contextmanager
def private_image(cluster, folder):
    """Busybox in a real registry that asks for a password, on the loopback of the node's network."""
    with tarfile.open(cluster.lab.folder / "node" / "busybox.tar") as image, registry(folder) as filled:
        layer, config = (image.extractfile(each).read() for each in ("layer.tar", "config.json"))
        other = json.dumps({**json.loads(config), "author": "so that the node does not have it"}).encode()
        filled.push("private", "1", ("application/vnd.oci.image.layer.v1.tar", layer, {}), config=other)
    (inside,), daemon = cluster.lab.node.init.process().children(), Daemon(folder, "registry-on-node")
    daemon.start(
        [shutil.which("nsenter"), f"--target={inside.pid}", "--net", registry_program(), "serve", "config.yml"], {}
    )
    try:
        wait_until("the registry listens", lambda: "listening on" in daemon.log.read_text(), daemon)
        yield filled.host, f"{filled.host}/private:1"
    finally:
        daemon.stop()


def test_a_shared_pull_secret_pulls_from_a_private_registry(cluster, pair, tmp_path):
    def state_of_new_pod():
        name = unique("pod")
        eventually(
            lambda: pair.tenant.create("Pod", pair.there, name, spec=pod_spec(image=image, imagePullPolicy="Always"))
        )

        def settled():
            states = (
                status["state"]
                for status in pair.tenant.get("Pod", pair.there, name)["status"].get("containerStatuses", ())
            )
            return next(
                (json.dumps(state) for state in states if "running" in state or "Pull" in state["waiting"]["reason"]),
                None,
            )

        return eventually(settled, seconds=60)

    with private_image(cluster, tmp_path) as (host, image):
        login = {".dockerconfigjson": json.dumps({"auths": {host: LOGIN}})}
        pair.owner.secret(pair.home, "db", login, type="kubernetes.io/dockerconfigjson")
        pair.export()
        pair.accept()
        pair.imported("Placed")
        assert "401 Unauthorized" in state_of_new_pod()
        pair.tenant.patch("Import", pair.there, "db", spec={"imagePullSecretFor": ["default"]})
        pair.imported("Placed")
        assert "running" in state_of_new_pod()
    cluster.admin.delete("Namespace", "", pair.there)


@pytest.mark.parametrize(
    "files",
    [
        {"Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}", "templates/all.yaml": "ALL"},
        {"kustomization.yaml": "resources: [all.yaml]", "all.yaml": "ALL"},
    ],
    ids=["helm", "kustomize"],
)
def test_the_images_own_tools_render_an_install_whose_pod_runs(cluster, files):
    tenant = Tenant(cluster).account(rule("get create patch delete", "deployments.apps"))
    labels = {"app": "web"}
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod_spec()}}
    content, sources = dumped(config_map("x"), manifest("Deployment", "", "web", spec=spec)), []
    for number, (path, each) in enumerate(files.items()):
        folder, _, name = path.rpartition("/")
        tenant.user.create("ConfigMap", tenant.here, f"part{number}", data={name: each.replace("ALL", content)})
        sources.append({"name": f"part{number}", **({"path": folder} if folder else {})})
    tenant.install({"configMaps": sources})
    tenant.reason("Installed")
    eventually(lambda: [each["status"]["phase"] for each in tenant.user.list("Pod", tenant.here)] == ["Running"])
    tenant.uninstall()


def managing(*resources):
    return [rule("get create patch delete", each) for each in resources]


def chart(tenant, version, *templates):
    if not tenant.data("chart"):
        about = {"Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}"}
        tenant.user.create("ConfigMap", tenant.here, "chart", data=about)
    tenant.source(version, *templates)
    return {"configMaps": [{"name": "chart"}, {"name": version, "path": "templates"}]}


def ready_pods(tenant):
    """Whether each Pod is ready, by its name."""
    pods = (pod for pod in tenant.user.list("Pod", tenant.here) if "deletionTimestamp" not in pod["metadata"])
    return {
        pod["metadata"]["name"]: any(each["ready"] for each in pod["status"].get("containerStatuses", ()))
        for pod in pods
    }


def await_two_repairs(tenant):
    """Of the ConfigMap `x`. The second is from a pass that has seen all that went before."""
    for _ in range(2):
        tenant.user.patch("ConfigMap", tenant.here, "x", data={"a": "drift"})
        tenant.await_data("x", a="b")


def test_a_hook_runs_and_a_rollout_that_sticks_is_not_ready_names_the_pods_reason_and_is_rolled_back(cluster):
    def source(version, **container):
        hook = {"helm.sh/hook": "pre-install", "helm.sh/hook-delete-policy": "hook-succeeded"}
        once = {"template": {"spec": {**pod_spec(command=["true"]), "restartPolicy": "Never"}}}
        migration = manifest("Job", "", "migrate", annotations=hook, spec=once)
        return chart(tenant, version, workload("Deployment", "", "web", pod_spec(**container)), migration)

    tenant = Tenant(cluster).account(*managing("deployments.apps", "jobs.batch", "secrets"), rule("list", "pods"))
    tenant.install(source("v1"))
    tenant.reason("Installed")
    assert tenant.user.names("Job", tenant.here) == set()
    eventually(lambda: cluster.events(tenant.here, "Completed"))
    serving = {name: True for name in ready_pods(tenant) if name.startswith("web-")}
    tenant.edit(source=source("v2", image="absent", imagePullPolicy="Never"), onFailure="Rollback")
    eventually(lambda: "deployments/web" in (said := tenant.message("Progressing")) and "ErrImageNeverPull" in said)
    tenant.edit(timeout="1s")
    assert "ErrImageNeverPull" in tenant.message("RolledBack")
    eventually(lambda: serving and ready_pods(tenant) == serving)
    tenant.uninstall()


def test_an_install_waits_for_readiness_and_neither_repair_nor_an_upgrade_undoes_its_autoscaler(cluster):
    def source(version, **container):
        """The node has no metrics, and an autoscaler needs none to bring its target up to `minReplicas`."""
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
        scaling = {"scaleTargetRef": target, "minReplicas": 2, "maxReplicas": 3}
        web = workload("Deployment", "", "web", pod_spec(**container), replicas=1)
        return chart(
            tenant, version, web, manifest("HorizontalPodAutoscaler", "", "web", spec=scaling), config_map("x")
        )

    def deployed():
        web = tenant.user.get("Deployment", tenant.here, "web")
        return web["spec"]["replicas"], web["status"].get("readyReplicas"), web["metadata"]["generation"]

    tenant = Tenant(cluster).account(*managing("deployments.apps", "horizontalpodautoscalers.autoscaling", "secrets"))
    gate = {"exec": {"command": ["test", "-e", "/dev/shm/open"]}, "periodSeconds": 1}
    tenant.install(source("v1", readinessProbe=gate), interval="2s")
    eventually(lambda: [pod["status"]["phase"] for pod in tenant.user.list("Pod", tenant.here)] == ["Running"] * 2, 60)
    assert "deployments/web" in tenant.message("Progressing")
    for name in ready_pods(tenant):
        cluster.lab.user(tenant.user.name).run(
            "kubectl", "exec", name, "-n", tenant.here, "--", "touch", "/dev/shm/open"
        )
    tenant.reason("Installed")
    await_two_repairs(tenant)
    assert deployed() == (2, 2, 2)  # written by the install, and by the autoscaler
    old = set(ready_pods(tenant))
    tenant.edit(source=source("v2"))
    eventually(lambda: old.isdisjoint(ready_pods(tenant)), 60)
    tenant.reason("Installed")
    assert deployed() == (2, 2, 3)
    tenant.uninstall()


def serving_webhooks(*arguments):
    command = ["python", "-c", Path(own_webhook.__file__).read_text(), *arguments]
    return pod_spec(image=IMAGE, command=command, readinessProbe={"tcpSocket": {"port": 8443}, "periodSeconds": 1})


def test_a_charts_controller_fills_in_its_webhooks_ca_bundle_which_outlasts_repair_and_an_upgrade(cluster):
    def source(version, **webhook):
        pod = serving_webhooks("https://$(KUBERNETES_SERVICE_HOST)")
        webhook |= {
            "name": "guard.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "clientConfig": {"service": {"namespace": here, "name": "web", "port": 8443}, "caBundle": "Cg=="},
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": here}},
            "rules": [
                {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}
            ],
        }
        account = [{"kind": "ServiceAccount", "name": "default", "namespace": here}]
        return chart(
            tenant,
            version,
            manifest("ClusterRole", "", here, rules=[rule("patch", hooks, here)]),
            manifest("ClusterRoleBinding", "", here, roleRef=role_ref("ClusterRole", here), subjects=account),
            manifest("Service", "", "web", spec={"selector": {"app": "web"}, "ports": [{"port": 8443}]}),
            workload("Deployment", "", "web", pod),
            manifest(kind, "", here, webhooks=[webhook]),
            config_map("x"),
        )

    def is_answered():
        return "the bundle says no" in refusal(lambda: cluster.admin.dry_run("ConfigMap", here, "bad"))

    kind, hooks = "ValidatingWebhookConfiguration", "validatingwebhookconfigurations.admissionregistration.k8s.io"
    tenant = Tenant(cluster).account(*managing("deployments.apps", "services", "secrets"))
    here = tenant.here
    shared = (hooks, *(f"{each}.rbac.authorization.k8s.io" for each in ("clusterroles", "clusterrolebindings")))
    cluster.grant(cluster.user(f"system:serviceaccount:{here}:installer"), "", *managing(*shared))
    tenant.install(source("v1"), interval="2s")
    eventually(lambda: list(ready_pods(tenant).values()) == [True], 90)
    tenant.reason("Installed")
    eventually(is_answered)
    await_two_repairs(tenant)
    (filled,) = cluster.admin.get(kind, "", here)["webhooks"]
    tenant.edit(source=source("v2", timeoutSeconds=20))
    eventually(lambda: cluster.admin.get(kind, "", here)["webhooks"] == [{**filled, "timeoutSeconds": 20}])
    tenant.reason("Installed")
    assert is_answered()
    tenant.uninstall()
    assert not cluster.admin.get(kind, "", here)


def as_cert_manager(admin, namespace):
    """Does once what the namespace's Certificate, and the annotations that name it, ask of cert-manager."""
    path = f"/apis/cert-manager.io/v1/namespaces/{namespace}/certificates"
    (certificate,) = eventually(lambda: admin.request("GET", path)["items"])
    pair, name = issue("op", timedelta(days=1), hosts=certificate["spec"]["dnsNames"]), certificate["metadata"]["name"]
    data = {"tls.crt": pair.certificate.decode(), "tls.key": pair.key.decode()}
    admin.secret(namespace, certificate["spec"]["secretName"], data)
    trusting = {"caBundle": encoded(data)["tls.crt"]}

    def asking(kind):
        wish = ("cert-manager.io/inject-ca-from", f"{namespace}/{name}")
        return [each for each in admin.list(kind) if wish in each["metadata"].get("annotations", {}).items()]

    for kind in ("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration", "CustomResourceDefinition"):
        (found,) = eventually(lambda kind=kind: asking(kind))
        hooks = [{**hook, "clientConfig": hook["clientConfig"] | trusting} for hook in found.get("webhooks", ())]
        patch = {"webhooks": hooks} if hooks else {"spec": {"conversion": {"webhook": {"clientConfig": trusting}}}}
        admin.patch(kind, "", found["metadata"]["name"], **patch)


def test_an_olm_bundles_webhooks_wait_for_cert_manager_and_then_validate_mutate_and_convert(cluster):
    admin, crd, schema = cluster.admin, "gadgets.example.com", {"served": True, "schema": {"openAPIV3Schema": FREE}}
    versions = [{"name": name, "storage": name == "v1", **schema} for name in ("v1", "v2")]
    names = {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Gadget", "plural": "gadgets"}}
    creations = [
        {"apiGroups": ["example.com"], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["gadgets"]}
    ]
    usual = {"deploymentName": "op", "targetPort": 8443, "admissionReviewVersions": ["v1"], "sideEffects": "None"}
    hooks = [
        {"type": "ValidatingAdmissionWebhook", "generateName": "v.example.com", "rules": creations},
        {
            "type": "MutatingAdmissionWebhook",
            "generateName": "m.example.com",
            "rules": creations,
            "webhookPath": "/mutate",
        },
        {
            "type": "ConversionWebhook",
            "generateName": "c.example.com",
            "conversionCRDs": [crd],
            "webhookPath": "/convert",
        },
    ]
    deployment = {"name": "op", "spec": workload("Deployment", "", "op", serving_webhooks())["spec"]}
    spec = {
        "installModes": [{"type": "AllNamespaces", "supported": True}],
        "install": {"spec": {"deployments": [deployment]}},
        "webhookdefinitions": [usual | hook for hook in hooks],
    }
    tenant = Tenant(cluster).account(*managing("deployments.apps", "services", "secrets", "*.cert-manager.io"))
    here, shared = tenant.here, managing("*.admissionregistration.k8s.io", "*.apiextensions.k8s.io")
    cluster.grant(cluster.user(f"system:serviceaccount:{here}:installer"), "", *shared)
    tenant.source(
        "bundle",
        manifest("ClusterServiceVersion", "", "op.v1", spec=spec),
        manifest("CustomResourceDefinition", "", crd, spec={**names, "versions": versions}),
        config_map("x"),
    )
    tenant.user.create("ConfigMap", here, "about", data={"annotations.yaml": "annotations: {}"})
    folders = [{"name": "bundle", "path": "manifests"}, {"name": "about", "path": "metadata"}]
    tenant.install({"configMaps": folders}, interval="2s")
    assert "cert-manager.io" in tenant.message("Unsupported")
    assert not admin.get("CustomResourceDefinition", "", crd)
    for kind in ("Issuer", "Certificate"):
        install_crd(admin, kind, group="cert-manager.io")
    as_cert_manager(admin, here)
    eventually(lambda: list(ready_pods(tenant).values()) == [True], 90)
    tenant.reason("Installed")
    await_two_repairs(tenant)
    eventually(lambda: "the bundle says no" in refusal(lambda: admin.dry_run("Gadget", here, "bad")))
    assert admin.create("Gadget", here, "good")["mutated"]
    assert admin.request("GET", f"/apis/example.com/v2/namespaces/{here}/gadgets/good")["by"] == "hook"
    admin.delete("Gadget", here, "good")
    tenant.uninstall()
    for name in ("issuers.cert-manager.io", "certificates.cert-manager.io"):
        admin.delete("CustomResourceDefinition", "", name)


def test_a_renderer_in_the_pod_reaches_neither_the_token_nor_the_network(cluster):
    assert "the install sandbox is enforced" in cluster.lab.admin.run(
        "kubectl", "logs", leader(cluster), "-n", NAMESPACE
    )
    free, confined = (in_operator(cluster, "python", "-c", ATTEMPTS, each) for each in ("free", "confined"))
    assert (free.stderr, confined.stderr) == ("", "")
    assert json.loads(free.stdout) == {"token": True, "own port": True, "folder": True}
    assert json.loads(confined.stdout) == {"token": False, "own port": False, "folder": True}


def test_no_guarded_write_fails_during_a_rolling_upgrade_that_also_opens_the_metrics(cluster, pair):
    def write():
        results = []
        while not done.wait(0.005):
            export = {"name": "db", "to": {"names": [pair.there]}}
            results.append(refusal(lambda spec=export: pair.owner.dry_run("Export", pair.home, "other", spec=spec)))
        return results

    pair.share()
    address = cluster.admin.get("Service", NAMESPACE, "hedgerow")["spec"]["clusterIP"]
    tenants_pod, scrape = running_pod(cluster, pair.tenant, pair.there), f"http://{address}:8080/metrics"
    # The node enforces the chart's NetworkPolicy, which admits no tenant.
    opening = {"podSelector": {}, "ingress": [{"ports": [{"port": 8080}]}]}
    cluster.admin.create("NetworkPolicy", NAMESPACE, "scrapers", spec=opening)
    eventually(lambda: "wget: server returned error: HTTP/1.1 403" in tenants_pod("wget", "-qO-", scrape).stderr)
    before, done = operator_pods(cluster), threading.Event()
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write) for _ in range(3)]  # so that a Pod is likely to stop during a call
        try:
            as_admin(cluster, "install", "--set=metrics.auth=false", "--timeout=2m")
            eventually(lambda: not cluster.admin.names("Pod", NAMESPACE) & set(before), seconds=60)
        finally:
            done.set()
    results = [result for writer in writers for result in writer.result()]
    assert len(results) > 50 and set(results) == {""}
    assert "hedgerow_leader" in tenants_pod("wget", "-qO-", scrape).stdout
    pair.owner.rotate(pair.home, "db", password="second")  # the features of the first run are still on
    eventually(lambda: pair.values() == {"password": "second"})


def test_a_killed_leader_is_replaced(cluster, pair):
    pair.share()
    name = leader(cluster)
    container = operator_pods(cluster)[name]["status"]["containerStatuses"][0]["containerID"].rpartition("/")[2]
    cluster.lab.node.run("ctr", "--namespace=k8s.io", "tasks", "kill", "--signal=SIGKILL", container)
    pair.owner.rotate(pair.home, "db", password="second")
    eventually(lambda: pair.values() == {"password": "second"}, seconds=60)
    eventually(lambda: operator_pods(cluster)[name]["status"]["containerStatuses"][0]["restartCount"] == 1)


def test_a_project_lists_a_namespace_and_uninstalling_lets_it_go_and_leaves_the_copies(cluster, pair, upstream):
    cluster.lab.admin.run("kubectl", "apply", "--server-side", f"-f{upstream / 'crds/argocd-appproject-crd.yaml'}")
    ensure_argocd_namespace(cluster)
    pair.share()
    Project(cluster, **both({"names": [pair.there]})).await_lists([pair.there], [pair.there])
    assert is_held(cluster, pair.there)
    assert "copies of secrets" in as_admin(cluster, "uninstall", "--yes").stdout
    left = cluster.lab.admin.run("kubectl", "get", "all,secrets,leases,roles,pdb", "-n", NAMESPACE, "-oname")
    assert {name.rpartition("/")[2].partition(".")[0] for name in left.split()} == {"name", "history"}
    assert not is_held(cluster, pair.there)
    assert pair.values() == {"password": "first"}
