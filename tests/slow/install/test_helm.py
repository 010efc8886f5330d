"""Generated values, hooks, valuesFrom, lookups and adoption, through a real operator."""

import json

import yaml

from tests.support.api import encoded, eventually, manifest
from tests.support.charts import chart, end, hook, job, publish, template
from tests.support.cluster import refusal, rule
from tests.support.command import as_user
from tests.support.memory import World
from tests.support.pods import pod_spec

GENERATING = "{{ $word := randAlphaNum 20 }}" + "\n---\n".join(
    [
        "\n" + template("db", "Secret", password="$word", url='printf "db://app:%s@%s" $word .Chart.Version'),
        template("tls", "Secret", ca='(genCA "shop" 365).Cert'),
    ]
)


def approve(team, name):
    digest = team.reason("AwaitingApproval")["status"]["plan"]["digest"]
    team.cluster.admin.create(
        "Approval", team.here, name, spec={"install": "app", "planDigest": digest, "decision": "Approve"}
    )
    return team.reason("Installed")


def test_generated_values_outlast_a_restart_before_approval_an_upgrade_drift_and_a_changed_store(team):
    def restart():
        team.cluster.lab.stop_operator()
        team.cluster.lab.start_operator()

    team.deploy(chart(all=GENERATING), approval="Manual")
    digest = team.reason("AwaitingApproval")["status"]["plan"]["digest"]
    restart()
    assert approve(team, "first")["status"]["appliedDigest"] == digest
    word, authority = team.user.values(team.here, "db")["password"], team.user.values(team.here, "tls")
    team.deploy(chart("1.1.0", all=GENERATING), approval="Automatic", interval="2s")
    wanted = {"password": word, "url": f"db://app:{word}@1.1.0"}
    stored = team.reason("Installed")["status"]["history"][-1]["secret"]
    assert (team.user.values(team.here, "db"), team.user.values(team.here, "tls")) == (wanted, authority)
    team.user.delete("Secret", team.here, "db")
    eventually(lambda: team.user.values(team.here, "db") == wanted)
    team.user.rotate(team.here, stored, bundle="forged")
    restart()
    eventually(lambda: team.user.get("Secret", team.here, stored)["data"] != encoded({"bundle": "forged"}))
    assert team.user.values(team.here, "db") == wanted and team.history() == [(1, "Superseded"), (2, "Deployed")]


def test_a_child_that_inherits_secrets_gets_no_stored_revision(team):
    team.deploy(chart(all=GENERATING))
    stored = team.reason("Installed")["status"]["history"][-1]["secret"]
    world = World("a/b", tree={"inherit": ["secrets"]})
    for name in (stored, "db"):
        found = team.user.get("Secret", team.here, name)
        world.add("Secret", "a", name, annotations=found["metadata"]["annotations"], type=found["type"])
    assert world.settle().origins("Secret", "b") == {"db": "a/db"}


def test_a_chart_that_generates_is_not_installed_until_it_can_be_stored(team):
    team.account(rule("get create patch delete", "secrets", "db", "tls"))
    team.install(publish(team.web, chart(all=GENERATING)))
    assert "hedgerow.app.0" in team.message("MissingPermissions")
    assert team.user.names("Secret", team.here) == set()


def test_hooks_run_by_weight_each_waits_for_the_last_and_a_failure_halts_until_it_is_resumed(team):
    hooks = {"a": job("second", hook("pre-install", 10)), "b": job("first", hook("pre-install", -1, "hook-succeeded"))}
    team.deploy(chart(main=template("main", a='"b"'), **hooks))
    eventually(lambda: "pre-install hook runs: jobs/first" in team.message("Progressing"))
    assert team.user.names("Job", team.here) == {"first"}
    end(team, "first")
    end(team, "second", succeeded=False)
    assert "pre-install hook failed: jobs/second" in team.message("Unhealthy")
    assert (team.user.names("Job", team.here), team.data("main")) == ({"second"}, None)
    failed = team.user.get("Job", team.here, "second")["metadata"]["uid"]
    as_user(team.cluster, team.user, "resume", "app", "-n", team.here)
    end(team, "first")
    eventually(
        lambda: (team.user.get("Job", team.here, "second") or {}).get("metadata", {}).get("uid", failed) != failed
    )
    end(team, "second")
    team.reason("Installed")
    assert team.history() == [(1, "Failed"), (2, "Deployed")] and team.data("main") == {"a": "b"}


def test_a_failed_delete_hook_keeps_the_objects_and_names_the_way_out(team):
    team.deploy(chart(main=template("main", a='"b"'), backup=job("backup", hook("pre-delete"))))
    team.reason("Installed")
    team.user.delete("ScopedInstall", team.here, "app", propagationPolicy="Foreground")
    end(team, "backup", succeeded=False)
    assert "hedgerow suspend app" in team.message("Unhealthy") and team.data("main")
    as_user(team.cluster, team.user, "suspend", "app", "-n", team.here)
    team.cluster.gone("ScopedInstall", team.here, "app")
    assert team.data("main") is None


def test_values_merge_in_order_a_change_waits_and_a_secrets_value_shows_nowhere(team):
    def shown():
        return (
            json.dumps([team.user.get("ScopedInstall", team.here, "app"), team.user.list("Event", team.here)])
            + team.cluster.lab.operator.log.read_text()
        )

    text = template("main", a=".Values.a", b=".Values.b", c=".Values.c", release=".Release.Name")
    text += '\n{{ if eq (toString .Values.b) "hush-bad" }}{{ fail (b64enc .Values.b) }}{{ end }}'
    team.account(rule("get", "secrets", "private"))
    team.user.create(
        "ConfigMap", team.here, "tuning", data={"values.yaml": "\ufeffa: first\r\nb: first\r\nc: first\r\n"}
    )
    team.user.secret(team.here, "private", {"mine": "{b: hush-one, c: hush-one}"})
    layers = [
        {"configMap": {"name": "tuning"}},
        {"secret": {"name": "private", "key": "mine"}},
        {"configMap": {"name": "absent"}, "optional": True},
    ]
    team.install(
        publish(team.web, chart(main=text)), valuesFrom=layers, values={"c": "last"}, releaseName="other", interval="2s"
    )
    team.await_data("main", a="first", b="hush-one", c="last", release="other")
    team.user.rotate(team.here, "private", mine="b: hush-two")
    waiting = team.reason("AwaitingApproval")
    assert (
        f"configmaps/main in {team.here}: data.b: changed" in waiting["status"]["plan"]["diff"]
        and "hush" not in shown()
    )
    approve(team, "rotation")
    team.user.rotate(team.here, "private", mine="b: hush-bad")
    assert "shop/templates/main.yaml" in team.message("InvalidSource")
    assert "hush" not in shown() and encoded({"b": "hush-bad"})["b"] not in shown()


def test_an_author_cannot_name_values_that_they_may_not_read(team):
    author = team.cluster.grant(
        team.cluster.user(),
        team.here,
        rule("create", "scopedinstalls.hedgerow.dev"),
        rule("impersonate", "serviceaccounts"),
    )
    spec = {
        "serviceAccountName": "installer",
        "source": {"configMaps": [{"name": "x"}]},
        "valuesFrom": [{"secret": {"name": "private"}}],
    }
    assert "read its values" in refusal(lambda: author.dry_run("ScopedInstall", team.here, "app", spec=spec))
    team.cluster.grant(author, team.here, rule("get", "secrets", "private"))
    assert author.dry_run("ScopedInstall", team.here, "app", spec=spec)


def test_a_lookup_finds_only_what_the_account_may_read(team, pair):
    pair.owner.secret(pair.home, "db")
    team.account().install(
        publish(team.web, chart(a=template("a", got=f'(lookup "v1" "Secret" "{pair.home}" "db").data.password')))
    )
    assert f"get secrets named db in {pair.home}" in team.message("MissingPermissions")
    team.cluster.grant(
        team.cluster.user(f"system:serviceaccount:{team.here}:installer"), pair.home, rule("get", "secrets", "db")
    )
    team.cluster.grant(
        team.cluster.user(f"system:serviceaccount:{team.here}:installer"),
        team.here,
        rule("get create patch", "secrets"),
    )
    team.await_data("a", got=encoded({"it": "first"})["it"])


def test_a_helm_release_is_adopted_with_no_new_pod_and_is_then_wholly_the_installs(team):
    labels, marks = {"app": "web"}, {"checksum/db": "{{ randAlphaNum 8 }}", "revision": "r{{ .Release.Revision }}"}
    spec = {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels, "annotations": marks}, "spec": pod_spec()},
    }
    files = {
        "all": GENERATING,
        "web": yaml.safe_dump(manifest("Deployment", "", "web", spec=spec)),
        "hook": template("hook", annotations=hook("pre-install"), a='"b"'),
    }
    for verb in ("install", "upgrade"):
        team.helm(verb, team.here, chart(extra=template("extra", a='"b"', gone='"soon"'), **files))
    team.user.delete("ConfigMap", team.here, "hook")
    before = team.user.get("Deployment", team.here, "web")["spec"], team.user.values(team.here, "db")
    team.deploy(chart(extra=template("extra", a='"b"', gone='"soon"'), **files), releaseName="another", adopt=True)
    assert "another install, release" in team.message("Conflict")
    team.edit(releaseName=None, adopt=False)
    assert "Set adopt" in team.message("Conflict")
    team.edit(adopt=True)
    assert team.reason("Progressing")["status"]["history"][0]["description"] == "Adopt"
    assert (team.user.get("Deployment", team.here, "web")["spec"], team.user.values(team.here, "db")) == before
    assert team.data("hook") is None
    team.deploy(chart("1.1.0", extra=template("extra", a='"b"'), **files))
    team.await_data("extra", a="b")
    assert team.user.values(team.here, "db")["password"] == before[1]["password"]


def test_after_an_adoption_status_says_how_to_make_helm_forget_the_release(team):
    files = chart(a=template("a", a='"b"'))
    team.helm("install", team.here, files)
    team.deploy(files, adopt=True)
    program, *arguments = team.message("Installed").split("`")[-2].split()
    team.cluster.lab.admin.run(program, *arguments)
    assert team.cluster.lab.admin.run("helm", "list", "-q", "-n", team.here) == "" and team.data("a")


def test_notes_are_for_those_who_may_read_secrets(team):
    team.deploy(chart(files={"templates/NOTES.txt": "Log in to {{ .Release.Name }}."}, a=template("a", a='"b"')))
    assert "Log in" not in json.dumps(team.reason("Installed"))
    viewer, asking = (
        team.cluster.bind(team.cluster.user(), "view", team.here),
        ("history", "app", "-n", team.here, "--notes"),
    )
    assert as_user(team.cluster, team.user, *asking).stdout == "Log in to app.\n"
    assert "forbidden" in as_user(team.cluster, viewer, *asking, expect=1).stderr


def test_a_kept_secret_that_leaves_the_chart_and_returns_has_its_password_still(team):
    kept = template("db", "Secret", {"helm.sh/resource-policy": "keep"}, password="randAlphaNum 20")
    seen = []
    for number, more in enumerate(({"db": kept}, {}, {"db": kept}), 1):
        team.deploy(chart(f"{number}.0.0", a=template("a", at=".Chart.Version"), **more))
        team.reason("Installed")
        seen.append(team.user.values(team.here, "db"))
    assert seen[0] and seen == seen[:1] * 3


def test_a_password_survives_a_conflict_before_adoption_and_a_revision_that_was_never_applied(team):
    def generating(key):
        return template("db", "Secret", **{key: "randAlphaNum 20"})

    team.user.secret(team.here, "db", {"password": "mine"}, annotations={"hedgerow.dev/install": "other/one"})
    team.deploy(chart(db=generating("password")), adopt=True)
    team.reason("Conflict")
    team.user.patch("Secret", team.here, "db", metadata={"annotations": None})
    team.reason("Installed")
    team.deploy(chart("2.0.0", db=generating("renamed"), check=job("check", hook("pre-upgrade"))))
    end(team, "check", succeeded=False)
    team.reason("Unhealthy")
    team.deploy(chart("3.0.0", db=generating("password")))
    team.reason("Installed")
    assert team.user.values(team.here, "db") == {"password": "mine"}


def test_helms_words_are_shown_until_a_lookup_finds_what_a_viewer_may_not_read(team):
    def failing(kind):
        found = f'(lookup "v1" "{kind}" .Release.Namespace "given").data.word'
        return publish(team.web, chart(a=f'{{{{ fail (print "cannot use " {found}) }}}}'), f"/{kind}")

    team.user.create("ConfigMap", team.here, "given", data={"word": "plain"})
    team.user.secret(team.here, "given", {"word": "hush"})
    team.account(rule("get", "secrets", "given")).install(failing("ConfigMap"))
    assert "cannot use plain" in team.message("InvalidSource")
    team.edit(source=failing("Secret"))
    message = team.message("InvalidSource")
    assert "withheld" in message and "cannot use" not in message


def test_a_pod_is_created_after_its_priority_class(team):
    priority = {
        "apiVersion": "scheduling.k8s.io/v1",
        "kind": "PriorityClass",
        "metadata": {"name": team.here},
        "value": 7,
    }
    pod = manifest("Pod", "", "web", spec=pod_spec() | {"priorityClassName": team.here})
    team.deploy(chart(all=yaml.safe_dump_all([pod, priority])))
    assert eventually(lambda: team.user.get("Pod", team.here, "web"))["spec"]["priority"] == 7
    team.uninstall()
