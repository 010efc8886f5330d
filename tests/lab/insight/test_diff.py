import json

import pytest
import yaml
from markdown_it import MarkdownIt

from hedgerow.lab.binaries import find_programs
from tests.support.api import eventually, manifest
from tests.support.cluster import role_ref, rule, subjects
from tests.support.command import as_admin, as_user, hedgerow
from tests.support.family import LIMIT_RANGE, Family
from tests.support.repository import commit, git, write

KINDS = {"secrets": "Secret", "limitranges": "LimitRange", "roles": "Role", "rolebindings": "RoleBinding"}


def written(folder, name, *manifests):
    (folder / name).write_text(yaml.safe_dump_all(manifests))
    return folder / name


def targets(crossings):
    found = (crossing["target"] for crossing in crossings)
    return {
        (KINDS[plural], each["namespace"], each["name"])
        for each in found
        if (plural := each["resource"].partition(".")[0]) in KINDS
    }


def test_it_foretells_exactly_the_copies_that_the_operator_then_makes_and_deletes(cluster, pair, tmp_path):
    family, kubectl = Family(cluster), cluster.lab.admin.run
    root, child = family.root, f"{family.root}-dev"
    pair.share()
    pair.share("kept", {"a": "hunter2", "b": "2"})

    def copies():
        found = (
            (kind, each["metadata"])
            for kind in KINDS.values()
            for each in cluster.admin.list(kind, labelSelector="hedgerow.dev/managed")
        )
        return {
            (kind, each["namespace"], each["name"])
            for kind, each in found
            if each["namespace"] in (root, child, f"{child}-a", pair.there)
        }

    change = written(
        tmp_path,
        "change.yaml",
        manifest("LimitRange", root, "limits", spec=LIMIT_RANGE),
        manifest("Role", root, "reader", rules=[rule("get", "pods")]),
        manifest("RoleBinding", root, "reader", roleRef=role_ref("Role", "reader"), subjects=subjects("someone")),
        manifest("SubNamespace", root, child, spec={}),
        manifest("Export", pair.home, "db", spec={"name": "db", "to": {"names": [root]}}),
        manifest(
            "Export", pair.home, "kept", spec={"name": "kept", "keys": [{"key": "a"}], "to": {"names": [pair.there]}}
        ),
        manifest("Import", root, "db", spec={"from": pair.home}),
    )
    before = copies()
    result = as_admin(cluster, "diff", change, "-o", "json", expect=1)
    foretold = json.loads(result.stdout)
    assert copies() == before and "hunter2" not in result.stdout and foretold["problems"] == []
    assert (foretold["creates"], targets(foretold["changes"])) == ([child], {("Secret", pair.there, "kept")})
    assert targets(foretold["withdraws"]) == {("Secret", pair.there, "db")} and len(targets(foretold["grants"])) == 5
    kubectl("kubectl", "apply", "-f", change)
    eventually(lambda: copies() == before - targets(foretold["withdraws"]) | targets(foretold["grants"]))
    assert "grants and withdraws nothing" in as_admin(cluster, "diff", change).stdout
    # A field that is left out goes if it was applied, and stays if it was not.
    silent = written(tmp_path, "silent.yaml", manifest("Export", pair.home, "kept", spec={"name": "kept"}))
    assert "withdraws 1 copy" in as_admin(cluster, "diff", silent, expect=1).stdout
    pair.owner.patch("Export", pair.home, "kept", metadata={"annotations": None})
    assert "nothing" in as_admin(cluster, "diff", silent).stdout
    rest = written(
        tmp_path,
        "rest.yaml",
        *(each for each in yaml.safe_load_all(change.read_text()) if each["kind"] != "SubNamespace"),
    )
    assert f"- deletes {child}" in as_admin(cluster, "diff", rest, "--base", change, expect=1).stdout
    assert "cluster-wide" in as_user(cluster, pair.tenant, "diff", change, expect=1).stderr


def test_offline_it_counts_what_a_pull_request_withdraws(tmp_path):
    names = [f"team-{number}" for number in range(412)]
    common = [
        *(manifest("Namespace", "", name, labels={"tier": "gold"}) for name in names),
        manifest("ClusterImport", "", "db", spec={"from": "vault", "namespaces": {"all": True}}),
    ]
    export = manifest("Export", "vault", "db", spec={"name": "db", "to": {"all": True}})
    base, head = written(tmp_path, "base.yaml", *common, export), written(tmp_path, "head.yaml", *common)
    told = hedgerow("diff", head, "--base", base, "--offline", expect=1).stdout.splitlines()
    assert told[0] == "This withdraws 412 copies." and told[1].endswith("and 404 more")
    assert "grants 412 copies" in hedgerow("diff", base, "--base", head, "--offline", expect=1).stdout
    alone = written(tmp_path, "export.yaml", export)
    assert "withdraws 412" in hedgerow("diff", alone, "--delete", "--base", base, "--offline", expect=1).stdout
    by_label = {**export, "spec": {"name": "db", "to": {"selector": {"matchLabels": {"tier": "gold"}}}}}
    misspelt = manifest("Import", "team-1", "db", spec={"from": "vault", "exprt": "db"})
    refused = hedgerow("diff", written(tmp_path, "bad.yaml", by_label, misspelt), "--offline", expect=1).stderr
    assert "protectedLabels" in refused and "no spec.exprt" in refused
    head.write_text(head.read_text() + "---\n{ broken")
    unread = hedgerow("diff", head, "--base", base, "--offline", expect=1)
    assert unread.stdout == "" and "not valid YAML" in unread.stderr


def test_references_and_projects_are_counted(tmp_path):
    change = written(
        tmp_path,
        "change.yaml",
        manifest("Export", "vault", "db", spec={"mode": "Reference", "name": "db", "to": {"names": ["a", "b"]}}),
        manifest("ArgoProject", "argocd", "a", spec={"destinations": [{"namespaces": {"names": ["a"]}}]}),
    )
    told = hedgerow("diff", change, "--offline", expect=1).stdout
    assert "1 Argo CD listing" in told and "2 permissions to refer" in told and "creates" not in told


@pytest.mark.parametrize(
    ("odd", "words"),
    [
        (
            manifest("RoleBinding", "a", "r", roleRef=role_ref("ClusterRole", "view"), subjects=None),
            "1 inherited object",
        ),
        (manifest("RoleBinding", "a", "r", subjects=[{"name": "x"}]), "is not valid"),
        (manifest("Secret", "a", "ca", data={"ca.crt": "ENC[AES256_GCM,data:x]"}), "1 place in a tree"),
        (manifest("Secret", "a", "ca", data=None), "1 place in a tree"),
        (
            manifest("NamespacedBundle", "a", "b", spec={"sources": [{"useDefaultCAs": True}], "target": {}}),
            "give configMap",
        ),
        (manifest("Export", "a", "e", spec={"to": {"all": True}}), "either name or selector"),
    ],
)
def test_odd_manifests_are_understood_or_named(tmp_path, odd, words):
    spec = {"sources": [{"secret": {"name": "ca", "key": "ca.crt"}}], "target": {"configMap": {"key": "a"}}}
    rest = manifest("SubNamespace", "a", "a-b", spec={}), manifest("NamespacedBundle", "a", "ca", spec=spec)
    result = hedgerow("diff", written(tmp_path, "odd.yaml", odd, *rest), "--offline", expect=1)
    assert words in result.stdout + result.stderr


SHARED = (
    manifest("Export", "vault", "db", spec={"name": "db", "to": {"names": ["web"]}}),
    manifest("Import", "web", "db", spec={"from": "vault"}),
)


def test_two_revisions_are_compared_as_they_build_and_cluster_by_cluster(tmp_path):
    find_programs()
    overlay = {"resources": ["../../base"]}
    narrowing = {"patch": yaml.safe_dump({**SHARED[0], "spec": {"to": {"names": ["other"]}}})}
    files = {"base/kustomization.yaml": {"resources": ["all.yaml"]}, "base/all.yaml": SHARED}
    commit(tmp_path, files | {f"overlays/{name}/kustomization.yaml": overlay for name in ("dev", "prod")})
    assert "nothing" in hedgerow("diff", tmp_path, "--base-revision", "HEAD").stdout
    commit(tmp_path, {"overlays/prod/kustomization.yaml": overlay | {"patches": [narrowing]}})
    write(tmp_path, {"overlays/new/kustomization.yaml": overlay})
    state = git(tmp_path, "status", "--porcelain")
    result = hedgerow("diff", tmp_path, "--base-revision", "HEAD~1", "--revision", "HEAD", expect=1)
    assert result.stdout.splitlines() == [
        "This withdraws 1 copy.",
        "@@ prod @@",
        "- 1 copy: secrets/db in vault -> web",
        "* exports/db in vault reads secrets/db in vault",
    ]
    assert "rights were not checked, as no cluster answered" in result.stderr
    found = json.loads(hedgerow("diff", tmp_path, "--base-revision", "HEAD~1", "-o", "json", expect=1).stdout)
    assert [(cluster["name"], cluster["summary"]) for cluster in found["clusters"]] == [
        ("new", "This grants 1 copy."),
        ("prod", "This withdraws 1 copy."),
    ]
    assert (len(found["grants"]), len(found["withdraws"]), found["author"]) == (1, 1, None)
    assert "grants 1 copy" in hedgerow("diff", tmp_path / "overlays/new", "--base-revision", "HEAD", expect=1).stdout
    named = tmp_path / "overlays/dev/kustomization.yaml"
    assert "nothing" in hedgerow("diff", named, "--base-revision", "HEAD", "--offline").stdout
    assert git(tmp_path, "status", "--porcelain") == state
    assert "is no revision" in hedgerow("diff", tmp_path, "--base-revision=--help", expect=2).stderr
    assert "several clusters (dev, new, prod)" in hedgerow("diff", tmp_path, expect=2).stderr


def test_what_was_unreadable_before_is_named_but_stops_no_comparison(tmp_path):
    commit(tmp_path, {"broken.yaml": "kind: {{ x }}\n"})
    result = hedgerow("diff", write(tmp_path, {"new.yaml": SHARED}), "--base-revision", "HEAD", "--offline", expect=1)
    assert "grants 1 copy" in result.stdout and result.stderr.count("broken.yaml") == 1


def test_markdown_fits_a_comment_and_is_printed_for_a_broken_change_too(tmp_path):
    odd = written(tmp_path, "a.yaml", manifest("Import", "web", "`" * 25_000, spec={"from": "vault", "a": 1}))
    assert len(hedgerow("diff", odd, "--offline", "-o", "markdown", expect=1).stdout) < 65_536
    write(tmp_path, {"a.yaml": "kind: {{ x }}\n"})
    page = hedgerow("diff", odd, "--offline", "-o", "markdown", expect=1).stdout
    assert page.startswith("### This cannot be compared.") and "a.yaml, line 1" in page


def test_a_folders_name_does_not_steer_the_terminal(tmp_path):
    files = {f"clusters/{name}\x1b]0;x\x07/a.yaml": {**SHARED[0], "spec": {"name": name}} for name in "ab"}
    errors = hedgerow("diff", write(tmp_path, files), expect=2).stderr
    assert "several clusters" in errors and "\x1b" not in errors


def test_markdown_keeps_the_words_of_a_change_inside_code_blocks(tmp_path):
    odd = manifest("Import", "web", "x\n```\n# @all", spec={"from": "vault", "```": 1})
    page = hedgerow("diff", written(tmp_path, "a.yaml", *SHARED, odd), "--offline", "-o", "markdown", expect=1).stdout
    tokens = MarkdownIt().parse(page)
    assert [token.content for token in tokens if token.type == "inline"] == [
        "This grants 1 copy.",
        "**Refused, or not read**",
    ]
    blocks = [token.content for token in tokens if token.type == "fence"]
    assert "+ 1 copy: secrets/db in vault -> web" in blocks[0] and "@all" in blocks[1] and "not checked" in blocks[2]


def test_the_authors_rights_are_checked_as_the_webhook_checks_them(cluster, pair, tmp_path):
    commit(tmp_path, {"README": ""})
    spec = {"name": "db", "to": {"names": [pair.there]}}
    write(tmp_path, {"export.yaml": (export := manifest("Export", pair.home, "db", spec=spec))})
    blind = cluster.user()
    cluster.admin.post(manifest("Role", pair.home, "exporter", rules=[rule("create", "exports.hedgerow.dev")]))
    cluster.admin.post(
        manifest(
            "RoleBinding", pair.home, "exporter", roleRef=role_ref("Role", "exporter"), subjects=subjects(blind.name)
        )
    )
    for user, words in ((pair.owner, None), (pair.tenant, "may not create"), (blind, "may not get")):
        result = as_user(
            cluster, user, "diff", tmp_path, "--base-revision", "HEAD", "-o", "json", expect=int(bool(words))
        )
        found = json.loads(result.stdout)
        assert (found["author"], [words in problem for problem in found["problems"]]) == (
            user.name,
            [True] * bool(words),
        )
        real = cluster.lab.user(user.name).attempt(
            "kubectl", "create", "--dry-run=server", "-f-", stdin=json.dumps(export)
        )
        assert bool(real.returncode) == bool(words)
    assert "rights of" in as_admin(cluster, "diff", tmp_path).stderr
