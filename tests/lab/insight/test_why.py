import json
import shlex

from tests.support.api import eventually
from tests.support.certificates import authority, text
from tests.support.cluster import rule
from tests.support.command import as_admin, as_user, hedgerow
from tests.support.family import LIMIT_RANGE, Family
from tests.support.operators import install_operators, stack


def why(cluster, user, target, namespace, expect):
    arguments = "why", target, "-n", namespace
    result = as_user(cluster, user, *arguments, expect=expect) if user else as_admin(cluster, *arguments, expect=expect)
    return result.stdout


def broken(told):
    (line,) = (each for each in told.splitlines() if "BROKEN" in each)
    return line


def test_an_absent_copy_is_explained_by_its_first_broken_link_until_it_is_there(cluster, pair):
    def link():
        return broken(why(cluster, None, "secret/db", pair.there, 1))

    assert "No Import" in link()
    pair.accept()
    assert f"no Export {pair.home}/db" in link()
    pair.export(to={"names": ["default"]}, expiresAt="2020-01-01T00:00:00Z")
    assert "expired" in link()
    pair.owner.patch("Export", pair.home, "db", spec={"expiresAt": None})
    assert f"does not include {pair.there}" in link()
    pair.owner.patch("Export", pair.home, "db", spec={"to": {"names": [pair.there]}, "keys": [{"key": "token"}]})
    assert "SourceNotFound" in link()
    pair.owner.secret(pair.home, "db")
    assert "KeyNotFound" in link()
    pair.tenant.secret(pair.there, "db")
    pair.owner.rotate(pair.home, "db", token="hunter2")
    pair.imported("Conflict")
    assert "Conflict" in link()
    pair.tenant.delete("Secret", pair.there, "db")
    pair.imported("Placed")
    told = why(cluster, None, "Secret/db", pair.there, 0)
    assert [line.split()[0] for line in told.splitlines() if line.startswith("  ")] == ["ok"] * 5
    assert "is alive" in told and "hunter2" not in told


def test_a_tenant_learns_nothing_of_the_other_side_but_whether_the_operator_lives(cluster, pair):
    pair.accept()
    pair.imported("NotExported")
    nothing = why(cluster, pair.tenant, "secret/db", pair.there, 1)
    pair.owner.secret(pair.home, "db")
    pair.export(to={"names": ["secret-partner"]})
    assert why(cluster, pair.tenant, "secret/db", pair.there, 1) == nothing
    assert "NotExported" in broken(nothing) and "is alive" in nothing
    assert why(cluster, pair.tenant, "secret/db", pair.home, 1) == why(
        cluster, pair.tenant, "secret/no", pair.home, 1
    ).replace("/no ", "/db ")
    pair.owner.patch("Export", pair.home, "db", spec={"to": {"names": [pair.there, "secret-partner"]}})
    pair.imported("Placed")
    told = why(cluster, pair.tenant, "secret/db", pair.there, 0)
    assert "read-only copy" in told and "secret-partner" not in told
    with cluster.operator_stopped():
        assert "not running" in broken(why(cluster, pair.tenant, "import/db", pair.there, 1))


def test_a_source_lists_who_receives_it(cluster, pair):
    idle = cluster.namespace()
    pair.share(to={"names": [pair.there, idle]})
    eventually(lambda: pair.exported("Exported")["status"].get("copies"))
    assert f"{pair.there} receives it as db" in why(cluster, pair.owner, "secret/db", pair.home, 0)
    answer = json.loads(as_admin(cluster, "why", "secrets/db", "-n", pair.home, "-o", "json").stdout)
    (chain,) = answer["chains"]
    assert [link["text"] for link in chain["links"][1:]] == [
        f"{pair.there} receives it as db.",
        f"Offered, with no Import: {idle}.",
    ]
    assert answer["operator"]["holds"]
    assert "KIND/NAME" in as_admin(cluster, "why", "db", expect=2).stderr
    assert "api-resources" in as_admin(cluster, "why", "sekret/db", expect=2).stderr


def test_the_tree_is_explained_upward_and_downward(cluster):
    family = Family(cluster)
    cluster.admin.create("LimitRange", family.root, "limits", spec=LIMIT_RANGE)
    family.role("private", annotations={"propagate.hnc.x-k8s.io/none": "true"})
    family.owner.secret(family.root, "db")
    family.owner.create("Export", family.root, "db", spec={"name": "db", "toDescendants": True})
    child = family.child()
    grandchild = family.child("a", child)
    assert f"{child} is below {family.root}" in why(cluster, family.owner, "limits/limits", grandchild, 0)
    assert f"{grandchild} inherits it" in why(cluster, family.owner, "limitrange/limits", family.root, 0)
    assert "does not flow" in broken(why(cluster, family.owner, "role/private", child, 1))
    assert "reaches all below it" in why(cluster, family.owner, "secret/db", child, 0)
    guest = cluster.bind(cluster.user(), "admin", grandchild)
    told = why(cluster, guest, "limitrange/limits", grandchild, 0)
    assert f"From {family.root}:" in told and "You may not read" in told
    assert "no namespace" in broken(why(cluster, None, "secret/db", f"{child}-absent", 1))
    assert "says Placed" in why(cluster, family.owner, f"ns/{child}", family.root, 0)
    assert "hedgerow ns create" in why(cluster, None, f"ns/{child}-absent", child, 1)


def test_bundles_and_references_are_explained(cluster, pair, upstream):
    spec = {"sources": [{"secret": {"name": "root", "key": "ca.crt"}}], "target": {"configMap": {"key": "ca.crt"}}}
    pair.tenant.create("NamespacedBundle", pair.there, "ca", spec=spec)
    cluster.reason("NamespacedBundle", pair.there, "ca", "SourceNotFound")
    assert "SourceNotFound" in broken(why(cluster, pair.tenant, "cm/ca", pair.there, 1))
    pair.tenant.secret(pair.there, "root", {"ca.crt": text(authority())})
    cluster.reason("NamespacedBundle", pair.there, "ca", "Placed")
    assert "is in place" in why(cluster, pair.tenant, "cm/ca", pair.there, 0)
    install_operators(cluster, upstream, "pulumi")
    pair.export(mode="Reference")
    pair.tenant.create("Stack", pair.there, "app", spec=stack(pair.home))
    assert f"by Export {pair.home}/db" in why(cluster, None, "stack/app", pair.there, 0)
    pair.owner.delete("Export", pair.home, "db")
    eventually(lambda: cluster.events(pair.there, "ReferenceViolation"))
    assert "An Event has said" in why(cluster, pair.tenant, "stack.pulumi.com/app", pair.there, 0)
    cluster.grant(pair.tenant, pair.home, rule("list", "exports.hedgerow.dev"))
    cluster.grant(pair.tenant, "", rule("list", "clusterexports.hedgerow.dev"))
    assert "without consent" in broken(why(cluster, pair.tenant, "stack/app", pair.there, 1))


def test_a_missing_secret_is_offered_with_an_import_that_works(cluster, pair):
    def accept(told):
        """Runs the command as it is printed."""
        _, command, heredoc = told.partition("kubectl apply -f - <<'EOF'\n")
        assert command and heredoc.endswith("\nEOF\n")
        cluster.lab.user(pair.tenant.name).run("kubectl", "apply", "-f-", stdin=heredoc.removesuffix("EOF\n"))

    pair.owner.secret(pair.home, "postgres", {"password": "hunter2"})
    before = why(cluster, pair.tenant, "secret/db", pair.there, 1)
    pair.export(name="postgres")
    assert why(cluster, pair.tenant, "secret/db", pair.there, 1) == before and "--from" in before
    asked = "why", "secret/db", "-n", pair.there, "--from", pair.home
    told = as_user(cluster, pair.tenant, *asked, expect=1).stdout
    assert f"may not list the Exports in {pair.home}." in told and "--from" not in told
    assert (
        "No Export in default offers it"
        in as_admin(cluster, "why", "secret/no", *asked[2:5], "default", expect=1).stdout
    )
    assert "the limit is 200" in as_admin(cluster, *asked, *asked[4:] * 200, expect=2).stderr
    cluster.grant(pair.tenant, pair.home, rule("get", "exports.hedgerow.dev", "db"))
    flags = [f"--kubeconfig={cluster.lab.admin.kubeconfig}", f"--as={pair.tenant.name}", "--as-group=a b"]
    (line,) = (each for each in hedgerow(*asked, *flags, expect=1).stdout.splitlines() if each.startswith("kubectl"))
    assert shlex.split(line)[:5] == ["kubectl", *flags, "apply"]
    told = as_user(cluster, pair.tenant, *asked, expect=1).stdout
    assert f"Export {pair.home}/db offers secrets/postgres in {pair.home}" in told and "hunter2" not in told
    accept(told)
    pair.imported("Placed")
    assert pair.values() == {"password": "hunter2"}
    assert "kubectl" not in why(cluster, pair.tenant, "secret/db", pair.there, 0)

    pair.owner.secret(pair.home, "cache", labels={"shared": "yes"})
    pair.export("chosen", selector={"matchLabels": {"shared": "yes"}})
    pair.export("elsewhere", name="cache", to={"names": ["default"]})
    pair.export("by-reference", name="cache", mode="Reference")
    pair.accept("cache", export="mistyped")
    answer = json.loads(as_admin(cluster, "why", "secret/cache", "-n", pair.there, "-o", "json", expect=1).stdout)
    assert [each["spec"]["export"] for each in answer["imports"]] == ["chosen"]
    assert "kubectl" not in why(cluster, None, "secret/unselected", pair.there, 1)
    cluster.bind(pair.tenant, "edit", pair.home)
    accept(why(cluster, pair.tenant, "secret/cache", pair.there, 1))
    eventually(lambda: pair.copy("cache"))
    assert pair.tenant.get("Import", pair.there, "cache")["spec"]["export"] == "mistyped"


def test_a_copy_is_not_credited_to_another_import_from_the_same_owner(cluster, pair):
    pair.share(), pair.share("other")
    told = why(cluster, pair.tenant, "secret/db", pair.there, 0)
    assert f"Import {pair.there}/db" in told and "other" not in told
