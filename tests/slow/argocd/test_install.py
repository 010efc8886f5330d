"""Argo CD arriving late, its own settings, and turning the feature off. The tests run in order."""

import yaml

from hedgerow.api.generate import CHART
from hedgerow.lab.lab import NAMESPACE
from tests.support.api import eventually
from tests.support.argocd import Project, both, ensure_argocd_namespace, install_argocd_crds, is_held
from tests.support.cluster import refusal
from tests.support.command import hedgerow
from tests.support.family import Family


def test_missing_crds_and_a_missing_app_project_are_reported_and_mend_themselves(own_cluster, upstream):
    here = own_cluster.namespace()
    ensure_argocd_namespace(own_cluster)
    own_cluster.admin.create("ArgoProject", "argocd", "early", spec=both({"names": [here]}))
    assert "Install Argo CD" in own_cluster.reason("ArgoProject", "argocd", "early", "NotInstalled")["ready"]["message"]
    install_argocd_crds(own_cluster, upstream)
    own_cluster.reason("ArgoProject", "argocd", "early", "ProjectNotFound")
    assert not is_held(own_cluster, here)
    own_cluster.admin.create("AppProject", "argocd", "early", spec={})
    own_cluster.reason("ArgoProject", "argocd", "early", "Listed")
    assert is_held(own_cluster, here)
    own_cluster.admin.delete("CustomResourceDefinition", "", "appprojects.argoproj.io")
    own_cluster.reason("ArgoProject", "argocd", "early", "NotInstalled")
    eventually(lambda: not is_held(own_cluster, here))
    install_argocd_crds(own_cluster, upstream)


def test_application_namespaces_and_the_cluster_secret_are_kept_current(own_cluster):
    admin, family = own_cluster.admin, Family(own_cluster)
    ensure_argocd_namespace(own_cluster)
    admin.create("ConfigMap", "argocd", "argocd-cmd-params-cm", data={"server.insecure": "false"})
    admin.secret("argocd", "in-cluster", {"config": "credentials", "namespaces": ""})
    template = {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "c", "image": "argocd"}]}}
    workloads = [("Deployment", "argocd-server"), ("StatefulSet", "argocd-application-controller")]
    for kind, name in workloads:
        admin.create(
            kind, "argocd", name, spec={"replicas": 0, "selector": {"matchLabels": {"a": "b"}}, "template": template}
        )
    below = {"subtreeOf": [family.root], "except": [family.root]}
    secret = {"name": "in-cluster", "namespaces": below}
    argocd = {"applicationNamespaces": below, "clusterSecret": secret, "restartAfterSeconds": 8}
    own_cluster.lab.upgrade({"argocd": argocd})

    def generations():
        return [admin.get(kind, "argocd", name)["metadata"]["generation"] for kind, name in workloads]

    def listed():
        parameters = admin.get("ConfigMap", "argocd", "argocd-cmd-params-cm")["data"]
        values = admin.values("argocd", "in-cluster")
        assert (parameters["server.insecure"], values["config"]) == ("false", "credentials")
        return parameters.get("application.namespaces", ""), values["namespaces"]

    eventually(lambda: listed() == ("", "no-namespace-matches.hedgerow.dev"))  # empty would mean all
    eventually(lambda: generations() == [2, 2])
    names = []
    for suffix in "ab":
        names.append(family.child(suffix))
        eventually(lambda: listed() == (",".join(names),) * 2)
    eventually(lambda: generations() == [3, 3])
    admin.create("ConfigMap", names[0], "stuck", finalizers=["example.com/hold"])
    family.owner.delete("SubNamespace", family.root, names[0])
    eventually(lambda: listed() == (names[1],) * 2)
    eventually(lambda: generations() == [4, 4])
    off = {"restartWorkloads": False}  # or its policy refuses too, and the API server names either
    own_cluster.lab.upgrade({"argocd": argocd, "sharing": off, "trust": off})
    swap = {"template": {"spec": {"containers": [{"name": "c", "image": "other"}]}}}
    assert "not change them" in refusal(
        lambda: own_cluster.operator().patch("Deployment", "argocd", "argocd-server", spec=swap)
    )


def test_turning_it_off_or_deleting_the_crd_releases_namespaces_and_leaves_the_lists(own_cluster, upstream):
    here = own_cluster.namespace()
    project = Project(own_cluster, **both({"names": [here]}))
    own_cluster.lab.upgrade({"argocd": {"enabled": False}, "tree": {"enabled": False}})
    eventually(lambda: not is_held(own_cluster, here))
    assert "tree is off" in refusal(lambda: own_cluster.operator().label(here, {"a": "b"}))
    own_cluster.lab.upgrade({})
    eventually(lambda: is_held(own_cluster, here))
    own_cluster.admin.delete("CustomResourceDefinition", "", "argoprojects.hedgerow.dev")
    eventually(lambda: not is_held(own_cluster, here))
    assert project.lists() == ([here], [here])
    own_cluster.gone("CustomResourceDefinition", "", "argoprojects.hedgerow.dev")
    own_cluster.lab.upgrade({})


def test_after_an_uninstall_the_charts_job_releases_namespaces(own_cluster, upstream):
    """No node runs the Job, so its command is run here, with its account. Only the CLI would ask first."""
    here, tools = own_cluster.namespace(), own_cluster.lab.admin
    eventually(lambda: own_cluster.admin.list("ArgoProject") == [])
    project = Project(own_cluster, **both({"names": [here]}))
    tools.run("helm", "uninstall", "hedgerow", "--namespace", NAMESPACE)
    own_cluster.lab.stop_operator()
    hook = tools.run(
        "helm", "template", CHART, "-n", NAMESPACE, "--set=argocd.enabled=true", "-s", "templates/release.yaml"
    )
    tools.run("kubectl", "apply", "-f-", stdin=hook)
    (job,) = (each for each in yaml.safe_load_all(hook) if each and each["kind"] == "Job")
    pod = job["spec"]["template"]["spec"]
    account = f"--as=system:serviceaccount:{NAMESPACE}:{pod['serviceAccountName']}"
    assert is_held(own_cluster, here)
    eventually(lambda: hedgerow(*pod["containers"][0]["args"], "--yes", account, KUBECONFIG=tools.kubeconfig))
    assert (is_held(own_cluster, here), project.lists()) == (False, ([here], [here]))
