"""`hedgerow deploy`, by a user who holds `admin` in one namespace and nothing else."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from hedgerow.cli.deploy.run import Deployment
from tests.support.api import eventually, manifest
from tests.support.charts import chart, end, hook, job, packed, publish, template
from tests.support.cluster import backed_up, role_ref, rule, unique
from tests.support.command import as_admin, as_user, hedgerow
from tests.support.remotes import LOGIN, registry
from tests.support.rendering import write

MADE = ("ServiceAccount", "Role", "RoleBinding", "ConfigMap", "Secret")
SETTINGS = template("settings", size=".Values.size", version=".Chart.Version")


def run(team, *arguments, expect=0):
    return as_user(team.cluster, team.user, *arguments, "-n", team.here, expect=expect)


def deploy(team, files, *options, expect=0):
    repository = publish(team.web, files, team.place)["helm"]["repository"]
    return run(team, "deploy", "app", "shop", "--repo", repository, *options, expect=expect)


def contents(team, namespace=None):
    found = {(kind, name) for kind in MADE for name in team.cluster.admin.names(kind, namespace or team.here)}
    return found - {("ServiceAccount", "default"), ("ConfigMap", "kube-root-ca.crt")}


def install(team):
    return team.user.get("ScopedInstall", team.here, "app")


def rules(team):
    return json.dumps(team.user.get("Role", team.here, "app-installer")["rules"])


@pytest.mark.parametrize("cascade", ["background", "foreground"])
def test_it_installs_upgrades_rolls_back_and_leaves_nothing(team, tmp_path, cascade):
    before, values = contents(team), write(tmp_path, {"values.yaml": "\ufeffsize: small\r\n"}) / "values.yaml"
    first = deploy(team, chart(settings=SETTINGS, old=template("old", a="1")), "-f", values)
    assert "+ configmaps/old" in first.stderr and "The account needs" in first.stderr and "revision 1" in first.stdout
    assert install(team)["spec"]["source"]["helm"]["version"] == "1.0.0"

    second = deploy(team, chart("2.0.0", settings=SETTINGS))
    assert "- configmaps/old" in second.stderr and 'data.version: "1.0.0" -> "2.0.0"' in second.stderr
    assert (team.data("settings"), team.data("old")) == ({"size": "small", "version": "2.0.0"}, None)

    run(team, "rollback", "app")
    assert (team.data("settings")["version"], team.data("old")) == ("1.0.0", {"a": "1"})
    deploy(team, chart("2.0.0", settings=SETTINGS), "--set", "size=large")
    assert team.data("settings") == {"size": "large", "version": "2.0.0"}

    team.cluster.lab.admin.run("kubectl", "delete", "scopedinstall", "app", "-n", team.here, f"--cascade={cascade}")
    eventually(lambda: contents(team) == before)
    assert not team.cluster.events(team.here, "LeftBehind")


def test_below_a_parent_a_successor_takes_over_what_a_leaver_deployed_and_a_policy_still_holds(team):
    cluster, root = team.cluster, team.here
    team.user.create("SubNamespace", root, f"{root}-dev", spec={})
    cluster.reason("SubNamespace", root, f"{root}-dev", "Placed")
    team.here = f"{root}-dev"
    deploy(team, chart(settings=SETTINGS))
    cluster.revoke(team.user, root)
    team.reason("Frozen")
    team.user = cluster.bind(cluster.user(), "admin", root)
    eventually(lambda: team.user.can("create", "roles.rbac.authorization.k8s.io", team.here))
    cluster.idle()
    assert "hedgerow renew" in deploy(team, chart(settings=SETTINGS), expect=1).stderr
    deploy(team, chart("2.0.0", settings=SETTINGS))

    cluster.admin.create("InstallPolicy", "", root, spec={"namespaces": {"names": [root]}, "approval": "Manual"})
    cluster.reason("InstallPolicy", "", root, "Recorded")
    assert f"InstallPolicy {root}" in deploy(team, chart("3.0.0", settings=SETTINGS), expect=1).stderr
    assert team.data("settings")["version"] == "2.0.0"


def test_after_a_restore_it_keeps_what_was_generated_upgrades_and_leaves_nothing(team, restorer):
    cluster, here, before = team.cluster, team.here, contents(team)
    deploy(team, chart(settings=SETTINGS, db=template("db", "Secret", made="randAlphaNum 12")), "--set=size=small")
    generated, kept = team.user.values(here, "db"), [*sorted(contents(team)), ("ScopedInstall", "app")]
    backup = [backed_up(cluster, "Namespace", "", here), *(backed_up(cluster, kind, here, name) for kind, name in kept)]
    cluster.admin.delete("Namespace", "", here)
    cluster.gone("Namespace", "", here)
    for saved in backup:
        restorer.post(saved)
    team.reason("Installed")
    assert (team.user.values(here, "db"), team.history()) == (generated, [(1, "Deployed")])
    deploy(team, chart("2.0.0", settings=SETTINGS))
    assert team.data("settings") == {"size": "small", "version": "2.0.0"}
    team.uninstall()
    eventually(lambda: contents(team) == before)


def test_rights_go_with_the_last_revision_that_needs_them(team):
    deploy(team, chart(settings=SETTINGS, old=template("old", a="1")))
    team.edit(historyLimit=2)
    for version in ("2.0.0", "3.0.0"):
        deploy(team, chart(version, settings=SETTINGS))
        assert '"old"' in rules(team)
    generation = install(team)["metadata"]["generation"]
    assert "0 to add, 0 to change, 0 to remove" in deploy(team, chart("3.0.0", settings=SETTINGS)).stderr
    assert '"old"' not in rules(team) and install(team)["metadata"]["generation"] == generation


def test_a_folder_is_stored_and_values_that_may_be_passwords_stay_out_of_the_spec(team, tmp_path):
    files = chart(db=template("db", "Secret", password=".Values.password", made="randAlphaNum 12"))
    folder = write(tmp_path / "shop", files | {"values-prod.yaml": "password: another-one"})
    for password in ("first-password", "first-password", "second-password"):
        said = run(team, "deploy", "app", folder, "--set", f"password={password}")
        assert team.user.values(team.here, "db")["password"] == password
        assert password not in said.stdout + said.stderr + json.dumps(install(team))
    assert team.history() == [(1, "Superseded"), (2, "Deployed")] and "data.made" not in said.stderr
    assert [name for name in team.user.names("Secret", team.here) if "values" in name] == ["app-values-2"]

    run(team, "rollback", "app")
    run(team, "deploy", "app", folder, "--reuse-values", "--set=other=value")
    assert team.user.values(team.here, "db")["password"] == "first-password"

    write(folder, {"values.yaml": "password: in-the-folder"})
    assert "its values.yaml holds the key password" in run(team, "deploy", "b", folder, expect=1).stderr


def test_it_takes_a_private_registry_and_a_git_url(team, tmp_path):
    team.user.create("Secret", team.here, "login", stringData=LOGIN)
    with registry(tmp_path) as server:
        layer = ("application/vnd.cncf.helm.chart.content.v1.tar+gzip", packed(chart(settings=SETTINGS)), {})
        server.push("charts/shop", "1.0.0", layer)
        run(team, "deploy", "app", f"oci://{server.host}/charts/shop", "--secret", "login")
        run(team, "deploy", "app", f"oci://{server.host}/charts/shop:1.0.0", "--set", "size=small")
    assert team.data("settings") == {"size": "small", "version": "1.0.0"}

    commit = team.web.commit("shop", {f"chart/{name}": text for name, text in chart("2.0.0", a=SETTINGS).items()})
    run(team, "deploy", "app", f"{team.web.url}/shop", "--directory", "chart")
    source = install(team)["spec"]["source"]
    assert team.data("settings")["version"] == "2.0.0" and source["git"]["ref"] == commit and "secretRef" not in source


def test_nothing_is_written_if_the_user_lacks_a_right_or_anything_is_refused(team):
    before, wide = contents(team), yaml.safe_dump(manifest("ClusterRole", "", "wide", rules=[rule("get", "nodes")]))
    assert "clusterroles.rbac.authorization.k8s.io named wide" in deploy(team, chart(a=wide), expect=1).stderr
    assert "needs a size" in deploy(team, chart("1.0.1", a='{{ fail "needs a size" }}'), expect=1).stderr
    elsewhere = publish(team.web, chart("1.0.2", a=SETTINGS), team.place)["helm"]["repository"]
    elsewhere = elsewhere.replace("127.0.0.1", "localhost")
    assert "not an allowed host" in run(team, "deploy", "app", "shop", "--repo", elsewhere, expect=1).stderr
    assert "kind: ScopedInstall" in deploy(team, chart("1.0.3", a=SETTINGS), "--dry-run=server").stdout
    assert "nothing to adopt" in deploy(team, chart("1.0.3", a=SETTINGS), "--adopt", expect=1).stderr
    assert contents(team) == before and install(team) is None
    editor = team.cluster.bind(team.cluster.user(), "edit", team.here)
    assert "the role admin" in as_user(team.cluster, editor, "deploy", "app", ".", "-n", team.here, expect=1).stderr
    team.user.create("ServiceAccount", team.here, "app-installer")
    assert "deploy did not make it" in deploy(team, chart("1.0.3", a=SETTINGS), expect=1).stderr


def test_a_chart_may_bind_a_role_that_the_user_holds_and_name_an_object_at_random(team):
    def binding(role):
        subjects = [{"kind": "ServiceAccount", "name": "default"}]
        return yaml.safe_dump(
            manifest("RoleBinding", "", role, roleRef=role_ref("ClusterRole", role), subjects=subjects)
        )

    assert "binds the ClusterRole cluster-admin" in deploy(team, chart(a=binding("cluster-admin")), expect=1).stderr
    random = "{apiVersion: v1, kind: ConfigMap, metadata: {name: 'x-{{ randAlpha 8 | lower }}'}}"
    assert "The account also needs" in deploy(team, chart("2.0.0", a=binding("view"), b=random)).stderr
    assert team.user.get("RoleBinding", team.here, "view")


def test_rights_outside_the_namespace_are_confirmed_and_go_with_the_install(team):
    cluster, other, name = team.cluster, team.cluster.namespace(), unique("wide")
    files = chart(
        a=yaml.safe_dump(manifest("ClusterRole", "", name, rules=[rule("get", "nodes")])),
        b=yaml.safe_dump(manifest("ConfigMap", other, "far")),
    )
    repository = publish(team.web, files, team.place)["helm"]["repository"]
    command = ("deploy", "app", "shop", "--repo", repository, "-n", team.here)
    assert f"Whoever may edit {team.here}" in as_admin(cluster, *command, expect=2).stderr

    def cluster_wide():
        kinds = ("ClusterRole", "ClusterRoleBinding")
        return [found for kind in kinds for found in cluster.admin.list(kind, "") if team.here in json.dumps(found)]

    as_admin(cluster, *command, "--yes")
    assert len(cluster_wide()) == 3 and len(contents(team, other)) == 3
    team.uninstall()
    eventually(lambda: not cluster_wide() and not contents(team, other))


def test_an_account_that_deploy_did_not_make_outlives_its_install(tenant):
    tenant.account(rule("delete", "serviceaccounts")).install(tenant.source("v1", manifest("ConfigMap", "", "x")))
    tenant.reason("Installed")
    assert "was not made by deploy" in run(tenant, "deploy", "app", "./x", expect=1).stderr
    tenant.uninstall()
    assert tenant.user.get("ServiceAccount", tenant.here, "installer")


@pytest.mark.parametrize("through_argo_cd", [False, True])
def test_what_a_dry_run_prints_installs(team, tmp_path, argo, through_argo_cd):
    folder = write(tmp_path / "shop", chart(settings=SETTINGS))
    printed = hedgerow("deploy", "app", folder, "-n", team.here, "--set", "size=small", "--dry-run").stdout
    applier = team.cluster.lab.user((argo if through_argo_cd else team.user).name)
    for _ in range(2):
        applier.run("kubectl", "apply", "-f-", stdin=printed)
        team.await_data("settings", size="small", version="1.0.0")
    run(team, "deploy", "app", folder, "--set", "size=large")
    assert team.data("settings")["size"] == "large"


def test_it_adopts_a_release_with_its_version_and_values(team):
    files = chart(settings=SETTINGS, db=template("db", "Secret", password="randAlphaNum 12"))
    team.helm("install", team.here, files, "--set=size=small")
    before = team.objects(team.here)
    publish(team.web, chart("2.0.0", settings=SETTINGS), team.place)
    assert "add --adopt" in deploy(team, files, expect=1).stderr
    repository = publish(team.web, files, team.place)["helm"]["repository"]
    typo = run(team, "deploy", "ap", "shop", "--repo", repository, "--adopt", expect=1).stderr
    assert "belong to another install, release" in typo
    adopting = deploy(team, files, "--adopt", "--timeout=0").stderr
    assert "data." not in adopting and "Helm still holds" in adopting
    team.reason("Installed")
    deploy(team, files, "--version=1.0.0")
    assert before.items() <= team.objects(team.here).items()
    assert not team.user.list("Secret", team.here, labelSelector="owner=helm")


def test_two_hooks_of_one_name_both_run(team):
    hooks = {f"h{step}": template("step", annotations=hook("pre-install", step), step=str(step)) for step in (1, 2)}
    deploy(team, chart(settings=SETTINGS, **hooks))
    assert team.data("step") == {"step": "2"}


def test_it_says_why_an_upgrade_failed_and_can_undo_it(team):
    deploy(team, chart(settings=SETTINGS))
    failing = chart("2.0.0", settings=SETTINGS, check=job("check", hook("post-upgrade")))
    with ThreadPoolExecutor() as pool:
        running = pool.submit(deploy, team, failing, "--rollback-on-failure", expect=1)
        eventually(lambda: team.user.get("Job", team.here, "check"), seconds=60)
        end(team, "check", succeeded=False)
        assert "Revision 1 runs again" in running.result().stderr and "jobs/check" in running.result().stderr
    assert team.data("settings")["version"] == "1.0.0"


def test_a_refusal_that_status_withholds_is_shown_to_the_author(team):
    wrong = yaml.safe_dump(manifest("Service", "", "web", spec={"ports": [{"port": 99999}]}))
    said = deploy(team, chart(a=wrong, db=template("db", "Secret", a="1")), "--set=a=b", expect=1).stderr
    assert "withheld" in said and "must be between 1 and 65535" in said


def test_a_crd_of_the_chart_takes_an_admin_only_until_it_exists(team):
    group = f"{unique('shop')}.example.com"
    versions = [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": {"type": "object"}}}]
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": "Till", "plural": "tills"}, "versions": versions}
    crd = manifest("CustomResourceDefinition", "", f"tills.{group}", spec=spec)
    files = chart(files={"crds/till.yaml": yaml.safe_dump(crd)}, settings=SETTINGS)
    assert "can apply them first" in deploy(team, files, expect=1).stderr
    team.cluster.admin.post(crd)
    eventually(lambda: group in team.cluster.lab.admin.run("kubectl", "api-versions"))
    assert "tills" not in deploy(team, files).stderr and team.inventory() == ["settings"]


def test_a_first_deploy_that_is_interrupted_leaves_nothing(team, monkeypatch):
    async def interrupted(self, dry_run=False):
        if not dry_run:
            raise KeyboardInterrupt

    before = contents(team)
    monkeypatch.setattr(Deployment, "_write_install", interrupted)
    assert "removed again" in deploy(team, chart(settings=SETTINGS), expect=130).stderr
    eventually(lambda: contents(team) == before)
