"""Remote sources, through the operator."""

import base64
import hashlib
import json
import threading

from tests.support.api import eventually, manifest
from tests.support.cluster import refusal, role_ref, rule, subjects
from tests.support.installs import Tenant, config_map, dumped
from tests.support.remotes import LOGIN, archive, registry, serving

LAYER = "application/vnd.oci.image.layer.v1.tar+gzip"
CREDENTIALS = {"secretRef": {"name": "login"}}


def version(value, name="x"):
    return dumped(config_map(name, v=value))


def test_a_private_git_repository_by_branch_tag_and_commit(cluster, tenant, web):
    first = web.commit("private/repo", {"all.yaml": version("1")})
    web.git("private/repo", "tag", "-am", "annotated", "v1")
    second = web.commit("private/repo", {"all.yaml": version("2")})
    git = {"repository": f"{web.url}/private/repo"}
    tenant.account().install({"git": git})
    assert "credentials" in tenant.message("SourceUnavailable")
    tenant.user.secret(tenant.here, "login", LOGIN)
    tenant.edit(source=CREDENTIALS)
    assert "get secrets named login" in tenant.message("MissingPermissions"), "it is read as the account"
    cluster.admin.patch(
        "Role", tenant.here, "installer", rules=[rule("get create patch delete", "configmaps"), rule("get", "secrets")]
    )
    for ref, commit, value in (("", second, "2"), ("v1", first, "1"), (second, second, "2"), (first, first, "1")):
        tenant.edit(source={"git": {"ref": ref}})
        assert (tenant.reason("Installed")["status"]["revision"], tenant.data("x")) == (commit, {"v": value})
    tenant.edit(source={"git": {"ref": "typo"}})
    tenant.reason("SourceNotFound")
    assert LOGIN["password"] not in cluster.lab.operator.log.read_text()


def test_a_private_image_is_polled_by_tag_and_an_artifact_is_pinned_by_digest(tenant, tmp_path):
    with registry(tmp_path) as server:
        base = (LAYER, archive({"m/x.yaml": version("1"), "m/gone.yaml": version("1", "gone")}), {})
        first = server.push("team/app", "latest", base, (LAYER, archive({"m/.wh.gone.yaml": ""}), {}))
        auth = base64.b64encode(":".join(LOGIN.values()).encode()).decode()
        tenant.user.secret(
            tenant.here, "login", {".dockerconfigjson": json.dumps({"auths": {server.host: {"auth": auth}}})}
        )
        tenant.account(rule("get", "secrets")).install({"image": {"ref": f"{server.host}/team/app"}}, interval="2s")
        assert "401" in tenant.message("SourceUnavailable")
        tenant.edit(source=CREDENTIALS)
        assert (tenant.reason("Installed")["status"]["revision"], tenant.inventory()) == (first, ["x"])
        server.push("team/app", "latest", (LAYER, archive({"x.yaml": version("2")}), {}))
        tenant.await_data("x", v="2")
        artifact = server.push(
            "team/app", "a", ("application/yaml", version("3").encode(), {"org.opencontainers.image.title": "x.yaml"})
        )
        tenant.edit(source={"image": {"ref": f"{server.host}/team/app@{artifact}"}})
        assert (tenant.reason("Installed")["status"]["revision"], tenant.data("x")) == (artifact, {"v": "3"})


def test_a_download_is_checked_and_drift_is_repaired_while_its_server_is_down(tenant, tmp_path):
    with serving(tmp_path) as web:
        web.files["/private/a.tgz"] = content = archive({"wrapper/x.yaml": version("1")})
        tenant.user.secret(tenant.here, "login", LOGIN)
        http = {"url": f"{web.url}/private/a.tgz", "sha256": "0" * 64}
        tenant.account(rule("get", "secrets")).install({"http": http, **CREDENTIALS}, interval="2s")
        assert hashlib.sha256(content).hexdigest() in tenant.message("InvalidSource")
        tenant.edit(source={"http": {"sha256": None}})
        assert tenant.reason("Installed")["status"]["revision"] == f"sha256:{hashlib.sha256(content).hexdigest()}"
    tenant.reason("SourceUnavailable")
    tenant.user.delete("ConfigMap", tenant.here, "x")
    tenant.await_data("x", v="1")


def test_an_idle_install_downloads_nothing_and_still_follows_its_objects_the_cluster_and_its_source(
    cluster, tenant, web
):
    def idle():
        seen = len(web.requests)
        eventually(lambda: len(web.requests) > seen + 2)  # the run that acts, a whole one, and one that only compares

    def publish(value):
        web.files["/a"] = dumped(config_map("x", v=value), binding).encode()
        web.headers["/a"] = {"ETag": f'"{value}"'}

    def granted():
        return [grant["verbs"] for grant in tenant.reason("Installed")["status"]["plan"]["granted"]]

    binding = manifest("RoleBinding", "", "reader", roleRef=role_ref("Role", "reader"), subjects=subjects("someone"))
    cluster.admin.create("Role", tenant.here, "reader", rules=[rule("get", "configmaps")])
    publish("1")
    tenant.account(rule("get create patch delete", "rolebindings.rbac.authorization.k8s.io"))
    tenant.install({"http": {"url": f"{web.url}/a"}}, interval="2s")
    assert granted() == [["get"]]
    idle()
    tenant.user.patch("ConfigMap", tenant.here, "x", data={"v": "by hand"})
    tenant.await_data("x", v="1")
    idle()
    cluster.admin.patch("Role", tenant.here, "reader", rules=[rule("create", "configmaps")])
    eventually(lambda: granted() == [["create"]])
    assert web.downloads == 1
    publish("2")
    tenant.await_data("x", v="2")


def test_only_allowed_hosts_are_contacted_also_after_a_redirect(tenant, web, tmp_path):
    with serving(tmp_path, "127.0.0.2") as barred:
        barred.files["/a"] = web.files["/a"] = version("1").encode()
        web.files |= {
            "/away": f"{barred.url}/a",
            "/near": f"{web.url}/a",
            "/repo/info/refs?service=git-upload-pack": f"{barred.url}/a",
        }
        assert "install.allowedHosts" in refusal(lambda: tenant.install({"http": {"url": f"{barred.url}/a"}}))
        tenant.account().install({"http": {"url": f"{web.url}/away"}})
        tenant.install({"git": {"repository": f"{web.url}/repo"}}, "git")
        for name in ("app", "git"):
            assert "127.0.0.2 is not an allowed host" in tenant.message("Forbidden", name)
        tenant.edit(source={"http": {"url": f"{web.url}/near"}})
        tenant.reason("Installed")
        assert barred.requests == []


def test_a_source_that_hangs_blocks_neither_other_installs_nor_its_own_next_spec(tenant, web):
    web.files["/hangs"] = never = threading.Event()
    try:
        tenant.account()
        for name in ("slow", "slower"):
            tenant.install({"http": {"url": f"{web.url}/hangs"}}, name)
        eventually(lambda: len(web.requests) == 2)
        tenant.install(tenant.source("v1", config_map("x")))
        tenant.reason("Installed")
        tenant.edit("slow", source={"http": None, **tenant.source("v2", config_map("y"))})
        tenant.reason("Installed", "slow")
        tenant.uninstall("slower")
    finally:
        never.set()


def test_status_stops_asking_for_a_right_once_it_is_given_although_the_source_hangs(cluster, web):
    tenant, web.files["/hangs"] = Tenant(cluster).account(opt_in=False), threading.Event()
    tenant.install({"http": {"url": f"{web.url}/hangs"}})
    assert "No Role lets" in tenant.message("MissingPermissions")
    tenant.opt_in()
    assert "rights have changed" in tenant.message("Pending")
    tenant.uninstall()
    web.files["/hangs"].set()


def test_a_chart_and_an_overlay_are_rendered_by_the_real_programs(tenant, web):
    template = version("VALUE", "NAME").replace("NAME", "{{ .Release.Name }}")
    template = template.replace("VALUE", "{{ .Values.v }} {{ .Capabilities.KubeVersion.Major }}")
    web.files["/chart.tgz"] = archive(
        {"c/Chart.yaml": "{apiVersion: v2, name: c, version: 1.0.0}", "c/templates/a.yaml": template}
    )
    overlay = {
        "base/kustomization.yaml": "resources: [x.yaml]",
        "base/x.yaml": version("k"),
        "prod/kustomization.yaml": "{resources: [../base], namePrefix: prod-}",
    }
    web.files["/overlay.tgz"] = archive(overlay)
    tenant.account().install({"http": {"url": f"{web.url}/chart.tgz"}}, values={"v": "given"})
    tenant.install({"http": {"url": f"{web.url}/overlay.tgz", "directory": "prod"}}, "overlay")
    tenant.await_data("app", v="given 1")
    tenant.await_data("prod-x", v="k")
