"""Each way to a value, with a case that leads there and one that falls short."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hedgerow.analysis.who import shared
from hedgerow.analysis.who.answers import reached, readers
from hedgerow.analysis.who.moves import Moves
from hedgerow.analysis.who.reading import from_files
from hedgerow.analysis.who.subjects import parsed
from hedgerow.api.labels import DEPTH_SUFFIX, PARENT
from hedgerow.kube.objects import Ref
from tests.support.api import manifest
from tests.support.cluster import RBAC, role_ref, rule, subjects
from tests.support.command import hedgerow
from tests.support.memory import PAST, World, labelled

DB = Ref("secrets", "vault", "db")
BOT = {"kind": "ServiceAccount", "namespace": "ci", "name": "bot"}
GET = rule("get", "secrets")
IMPORTER = [rule("create", "imports.hedgerow.dev"), rule("get create", "secrets")]
CREATOR = rule("create", "subnamespaces.hedgerow.dev")
BINDER = rule("create", f"rolebindings.{RBAC}")
CSRS = "certificatesigningrequests"
APPROVER = [rule("create", f"{CSRS}.certificates.k8s.io"), rule("update", f"{CSRS}/approval.certificates.k8s.io")]


def group(name):
    return {"kind": "Group", "name": name}


def vault(**settings):
    """vault/db, which the account ci/bot, the user ann and the group ops may get."""
    world = World("vault team ci", **settings).secret("vault", "db", {"password": "a", "host": "b"})
    return world.grant(BOT, "vault", GET).grant("ann", "vault", GET).grant(group("ops"), "vault", GET)


def export(world, called="db", **spec):
    return world.add("Export", "vault", called, spec={"name": "db", "to": {"names": ["team"]}, **spec})


def share(world, to="team", **spec):
    export(world, to, **{"to": {"names": [to]}, **spec})
    return world.add("Import", to, "db", spec={"from": "vault", "export": to}).settle()


def bind(world, subject, namespace, kind, role):
    holders = subjects(subject) if isinstance(subject, str) else [subject]
    binding = "RoleBinding" if namespace else "ClusterRoleBinding"
    return world.add(binding, namespace, f"{holders[0]['name']}-{role}", roleRef=role_ref(kind, role), subjects=holders)


def who(world, asked=DB):
    return from_files(world, lambda snapshot, moves: readers(snapshot, moves, asked))


def secrets_of(world, *typed):
    caller = list(map(parsed, typed))
    return from_files(world, lambda snapshot, moves: reached(snapshot, moves, caller), caller).secrets


def includes(wider, ref):
    return wider.namespace in ("", ref.namespace) and wider.name in ("", ref.name)


def way(world, typed="user:tom"):
    """The routes of its shortest path to vault/db, on which both directions must agree."""
    paths = who(world).subjects.get(parsed(typed), [])
    assert bool(paths) == any(includes(secret, DB) for secret in secrets_of(world, typed))
    return " ".join(step.route for step in paths[0].steps) if paths else ""


@pytest.mark.parametrize(
    ("namespace", "rules", "expected"),
    [
        ("vault", [rule("watch", "secrets", "db")], "read"),
        ("vault", [rule("get list watch", "secrets", "other")], ""),
        ("vault", [rule("get", "secrets.apps"), rule("create update", "secrets")], ""),
        ("team", [GET], ""),
        ("", [rule("list", "*.*")], "read"),
        ("vault", [rule("patch", "secrets", "db")], "write"),
        ("vault", [rule("delete", "secrets", "db")], "write"),
        ("vault", [rule("delete", "secrets", "other")], ""),
        ("vault", [rule("deletecollection", "secrets")], "write"),
        ("vault", [rule("deletecollection", "secrets", "db")], ""),
        ("vault", [rule("create", "cronjobs.batch")], "pod"),
        ("vault", [rule("patch", "statefulsets.apps", "web")], "pod"),
        ("vault", [rule("create", "pods", "web")], ""),
        ("vault", [rule("patch", "pods/ephemeralcontainers")], "pod"),
        ("ci", [rule("patch", "pods/ephemeralcontainers")], ""),
        ("ci", [rule("create", "pods")], "pod as read"),
        ("team", [rule("create", "pods")], ""),
        ("ci", [rule("create", "*/token", "bot")], "token as read"),
        ("ci", [rule("create", "serviceaccounts/token", "other")], ""),
        ("ci", [rule("create get", "secrets")], "token as read"),
        ("ci", [rule("create patch", "secrets")], "token as read"),
        ("ci", [rule("create update", "secrets")], ""),
        ("", [rule("impersonate", "serviceaccounts", "bot")], "impersonate as read"),
        ("", [rule("impersonate", "users", "ann")], "impersonate as read"),
        ("", [rule("impersonate", "users", "nobody", "system:serviceaccount:ci:bot")], ""),
        ("vault", [rule("impersonate", "users"), rule("impersonate", "groups")], ""),
        ("", [rule("impersonate", "groups", "ops")], ""),
        ("", [rule("impersonate", "groups", "ops"), rule("impersonate", "users", "tom")], "impersonate as read"),
        ("", [*APPROVER, rule("approve", "signers.certificates.k8s.io")], "certificate as read"),
        ("", [*APPROVER, rule("approve", "signers.certificates.k8s.io", "example.com/mine")], ""),
        ("", [rule("create", "mutatingwebhookconfigurations.admissionregistration.k8s.io")], "webhook"),
        ("vault", [BINDER], ""),
        ("vault", [rule("bind", f"clusterroles.{RBAC}")], ""),
        ("vault", [BINDER, rule("bind", f"clusterroles.{RBAC}")], "bind read"),
        ("vault", [BINDER, rule("bind", f"clusterroles.{RBAC}", "edit")], "bind read"),
        ("vault", [BINDER, rule("bind", f"clusterroles.{RBAC}", "view")], ""),
        ("ci", [BINDER, rule("bind", f"clusterroles.{RBAC}", "edit")], "bind pod as read"),
        ("team", [BINDER, rule("bind", f"clusterroles.{RBAC}")], ""),
        ("vault", [rule("escalate update", f"roles.{RBAC}")], ""),
        ("vault", [BINDER, rule("escalate update", f"roles.{RBAC}")], "escalate read"),
        ("vault", [BINDER, rule("update", f"roles.{RBAC}")], ""),
        ("", [rule("escalate patch", f"clusterroles.{RBAC}")], "escalate read"),
        ("vault", [rule("escalate patch", f"clusterroles.{RBAC}")], ""),
        ("vault", [rule("create", "scopedinstalls.hedgerow.dev"), rule("create", "exports.hedgerow.dev")], ""),
    ],
)
def test_a_binding_leads_to_the_value_or_falls_short(namespace, rules, expected):
    assert way(vault().grant("tom", namespace, *rules)) == expected


def acting_as(mode, resource, *names):
    return rule(f"impersonate:{mode}", f"{resource}.authentication.k8s.io", *names)


def acting_on(mode, verb="get", resource="secrets", *names):
    return rule(f"impersonate-on:{mode}:{verb}", resource, *names)


AS_BOT, AS_ANN = acting_as("serviceaccount", "serviceaccounts", "bot"), acting_as("user-info", "users", "ann")
AS_NOBODY = acting_as("user-info", "users", "nobody")


@pytest.mark.parametrize(
    ("where", "identities", "place", "limit", "reaches"),
    [
        ("ci", [AS_BOT], "vault", acting_on("serviceaccount"), True),
        ("", [AS_BOT], "", acting_on("serviceaccount", "get", "*.*", "db"), True),
        ("ci", [rule("*", "*.authentication.k8s.io")], "vault", acting_on("serviceaccount"), True),
        ("team", [AS_BOT], "vault", acting_on("serviceaccount"), False),
        ("ci", [AS_BOT], "ci", acting_on("serviceaccount"), False),
        ("ci", [AS_BOT], "vault", acting_on("serviceaccount", "list"), False),
        ("ci", [AS_BOT], "vault", acting_on("serviceaccount", "*"), False),
        ("ci", [AS_BOT], "vault", acting_on("serviceaccount", "get", "secrets", "other"), False),
        ("ci", [AS_BOT], "vault", acting_on("serviceaccount", "get", "pods"), False),
        ("ci", [AS_BOT], "vault", acting_on("user-info"), False),
        ("ci", [rule("impersonate:serviceaccount", "serviceaccounts")], "vault", acting_on("serviceaccount"), False),
        ("", [AS_ANN], "vault", acting_on("user-info"), True),
        ("vault", [AS_ANN], "vault", acting_on("user-info"), False),
        ("", [acting_as("user-info", "users", "system:serviceaccount:ci:bot")], "", acting_on("user-info"), False),
        ("", [acting_as("user-info", "users", "system:node:one")], "", acting_on("user-info"), False),
        ("", [acting_as("user-info", "groups", "ops")], "", acting_on("user-info"), False),
        ("", [AS_NOBODY, acting_as("user-info", "groups", "ops")], "", acting_on("user-info"), True),
        ("", [AS_NOBODY, acting_as("user-info", "groups", "*")], "", acting_on("user-info"), True),
        ("", [AS_NOBODY, acting_as("user-info", "groups", "system:masters")], "", acting_on("user-info"), False),
        ("", [acting_as("arbitrary-node", "nodes", "one")], "", acting_on("arbitrary-node"), True),
        ("", [acting_as("arbitrary-node", "nodes", "two")], "", acting_on("arbitrary-node"), False),
        ("", [acting_as("associated-node", "nodes")], "", acting_on("associated-node"), True),
        ("", [acting_as("associated-node", "nodes", "one")], "", acting_on("associated-node"), False),
    ],
)
def test_constrained_impersonation_gives_what_both_the_identity_and_the_verbs_allow(
    where, identities, place, limit, reaches
):
    world = vault().grant("system:node:one", "vault", GET).grant(group("system:masters"), "", GET)
    tom = {"kind": "ServiceAccount", "namespace": "team", "name": "tom"}
    world.grant(tom, where, *identities).grant(tom, place, limit)
    assert way(world, "sa:team/tom") == "impersonate read" * reaches


@pytest.mark.parametrize(
    ("theirs", "limit", "expected"),
    [
        ([rule("create", "pods")], ("create", "pods"), "impersonate pod"),
        ([rule("create", "pods")], ("get", "secrets"), ""),
        ([GET, BINDER], ("create", f"rolebindings.{RBAC}"), "impersonate read"),
        ([GET], ("create", f"rolebindings.{RBAC}"), ""),
        ([GET, rule("create", "exports.hedgerow.dev")], ("create", "*.hedgerow.dev"), "impersonate read"),
    ],
)
def test_constrained_impersonation_goes_on_by_other_routes_and_by_handing_out_the_identitys_rights(
    theirs, limit, expected
):
    world = vault().grant(group("system:serviceaccounts:team"), "vault", *theirs)
    world.grant("tom", "team", AS_BOT).grant("tom", "vault", acting_on("serviceaccount", *limit))
    assert way(world) == expected


@pytest.mark.parametrize(("also", "places"), [([], {"vault", "team"}), ([rule("bind", f"clusterroles.{RBAC}")], {""})])
def test_single_roles_are_not_followed_for_someone_who_can_give_themselves_any(also, places):
    world = vault().add("Role", "vault", "reader", rules=[GET]).add("Role", "team", "reader", rules=[GET])
    world.grant("tom", "", BINDER, rule("bind", f"roles.{RBAC}"), *also)
    moves = Moves(world).of[parsed("user:tom")]
    assert {move.goal.namespace for move in moves if move.goal.resource == "secrets"} == places
    assert way(world) == "bind read"


def test_a_role_that_one_is_bound_to_can_be_escalated_and_one_gain_leads_to_another():
    def world(name):
        own = vault().add("Role", "vault", "own", rules=[rule("escalate patch", f"roles.{RBAC}", name)])
        return bind(own, "tom", "vault", "Role", "own")

    assert (way(world("own")), way(world("other"))) == ("escalate read", "")
    chained = vault().add("Role", "vault", "binder", rules=[rule("bind", f"clusterroles.{RBAC}", "edit")])
    assert way(chained.grant("tom", "vault", BINDER, rule("bind", f"roles.{RBAC}", "binder"))) == "bind bind read"


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("system:serviceaccounts:team", ["sa:team/any"]),
        ("system:serviceaccounts", ["sa:team/any", "sa:other/any"]),
        ("system:authenticated", ["sa:team/any", "sa:other/any", "user:eve"]),
        ("system:unauthenticated", ["user:system:anonymous"]),
    ],
)
def test_the_groups_that_kubernetes_assigns_count(name, members):
    world = vault().grant(group(name), "vault", GET).grant("tom", "team", rule("create", "pods"))
    callers = ["sa:team/any", "sa:other/any", "user:eve", "user:system:anonymous"]
    assert [caller for caller in callers if secrets_of(world, caller)] == members
    assert (parsed("user:tom") in who(world).subjects) == name.startswith("system:serviceaccounts")


def test_the_shortest_path_comes_first_though_a_longer_one_names_the_secret():
    world = vault().add("Role", "vault", "one", rules=[rule("get", "secrets", "db")])
    assert way(world.grant("tom", "vault", GET, BINDER, rule("bind", f"roles.{RBAC}", "one"))) == "read"


def test_a_user_and_their_groups_are_one_caller():
    world = export(vault()).grant("tom", "team", IMPORTER[0]).grant(group("dev"), "team", IMPORTER[1])
    assert DB not in {**secrets_of(world, "user:tom"), **secrets_of(world, "group:dev")}
    assert DB in secrets_of(world, "user:tom", "group:dev")
    assert list(secrets_of(world, "user:tom", "group:system:masters")) == [Ref("secrets")]
    assert way(world.grant(group("system:authenticated"), "team", IMPORTER[1])) == "import offer"


@pytest.mark.parametrize(
    ("namespace", "pod", "permission", "expected"),
    [
        ("vault", {"volumes": [{"secret": {"secretName": "db"}}]}, rule("create", "pods/exec"), "exec"),
        ("vault", {"volumes": [{"secret": {"secretName": "db"}}]}, rule("get", "pods/exec", "web-1"), "exec"),
        ("vault", {"volumes": [{"secret": {"secretName": "db"}}]}, rule("get", "pods/exec", "other"), ""),
        ("vault", {"volumes": [{"secret": {"secretName": "other"}}]}, rule("create", "pods/exec"), ""),
        ("ci", {"serviceAccountName": "bot"}, rule("patch", "pods"), "exec as read"),
        ("ci", {"serviceAccountName": "bot", "automountServiceAccountToken": False}, rule("patch", "pods"), ""),
    ],
)
def test_getting_into_a_pod_gives_what_that_pod_has(namespace, pod, permission, expected):
    world = vault().add("Deployment", namespace, "web", spec={"template": {"spec": pod}})
    assert way(world.grant("tom", namespace, permission)) == expected


def test_a_secret_that_holds_a_token_leads_to_its_account():
    world = vault().grant("tom", "ci", rule("get", "secrets", "token"))
    assert way(world.secret("ci", "token")) == ""
    assert way(world.secret("ci", "token", annotations={"kubernetes.io/service-account.name": "bot"})) == (
        "read token as read"
    )


@pytest.mark.parametrize(
    ("spec", "rules", "expected"),
    [
        ({}, IMPORTER, "import offer"),
        ({}, [IMPORTER[0], GET], ""),
        ({}, IMPORTER[1:], ""),
        ({"expiresAt": PAST}, IMPORTER, ""),
        ({"to": {"all": True, "except": ["team"]}}, IMPORTER, ""),
        ({"mode": "Reference"}, IMPORTER, ""),
        ({"mode": "Reference"}, [rule("create", "stacks.pulumi.com")], "refer offer"),
        (
            {"mode": "Reference", "resource": "namespaces", "name": "vault", "referrers": ["stacks.pulumi.com"]},
            [rule("create", "stacks.pulumi.com")],
            "refer offer",
        ),
        ({}, [rule("create", "stacks.pulumi.com")], ""),
        ({"to": {**labelled("a", "b"), "allowUnprotectedLabels": True}}, IMPORTER, ""),
        (
            {"to": {**labelled("a", "b"), "allowUnprotectedLabels": True}},
            [*IMPORTER, rule("patch", "namespaces")],
            "import offer",
        ),
        ({"to": labelled("cost-centre", "b")}, [*IMPORTER, rule("patch", "namespaces")], ""),
        ({"to": {"names": ["team-new"]}}, [*IMPORTER, CREATOR], "import offer"),
        ({"to": {"names": ["ci-new"]}}, [*IMPORTER, CREATOR], ""),
        ({"to": {"subtreeOf": ["team"], "except": ["team"]}}, [*IMPORTER, CREATOR], "import offer"),
        ({"to": {"subtreeOf": ["team"], "except": ["team"]}}, IMPORTER, ""),
        ({"to": {"subtreeOf": ["ci"], "except": ["ci"]}}, [*IMPORTER, CREATOR], ""),
        ({"to": labelled(PARENT, "team")}, [*IMPORTER, CREATOR], "import offer"),
        ({"to": labelled(f"team{DEPTH_SUFFIX}", "1")}, [*IMPORTER, CREATOR], "import offer"),
    ],
)
def test_an_offer_counts_for_those_who_can_take_it_up(spec, rules, expected):
    world = export(vault(references={"presets": [{"name": "pulumi"}]}), **spec)
    assert way(world.grant("tom", "team", *rules)) == expected


def test_copies_lead_to_their_source_with_the_keys_that_they_hold():
    world = share(share(vault(), keys=[{"key": "host"}]), "ci", keys=[{"key": "password"}])
    world.grant("tom", "team", GET).grant("eve", "ci", GET).grant("pat", "team", rule("patch", "secrets"))
    assert (way(world), way(world, "user:pat")) == ("read copy", "")
    (path,) = who(world).subjects[parsed("user:tom")]
    assert path.part.keys == ("host",)
    assert "by Import team/db and Export vault/team" in path.steps[1].text
    of_the_copy = who(world, DB._replace(namespace="team")).subjects
    assert [parsed(f"user:{each}") in of_the_copy for each in ("tom", "ann", "eve")] == [True, True, False]
    assert not of_the_copy[parsed("user:tom")][0].part.keys


def test_a_copy_counts_before_it_is_placed_and_until_it_is_gone():
    world = export(vault().grant("tom", "team", GET))
    world.add("ClusterImport", "", "db", spec={"from": "vault", "namespaces": {"all": True}})
    assert "is about to be a copy" in who(world).copies[0].steps[0].text
    assert way(world.settle().delete("Export", "vault", "db")) == "read copy"
    assert way(world.settle()) == ""


def test_inherited_secrets_other_tools_copies_and_bundles_are_followed():
    world = vault(tree={"inherit": ["secrets"]}).child("vault", "vault-dev").grant("tom", "vault-dev", GET)
    assert way(world) == "read inherited"
    world = vault().secret("team", "pg", annotations={"reflector.v1.k8s.emberstack.com/reflects": "vault/db"})
    assert way(world.grant("tom", "team", GET)) == "read copy"
    world = vault(trust={"namespace": "vault"}).grant("tom", "team", rule("get", "configmaps"))
    world.add("GlobalBundle", "", "ca", spec={"sources": [{"secret": {"name": "db", "key": "host"}}]})
    assert way(world) == ""
    spec = {"sources": [{"bundleRef": {"name": "ca"}}], "target": {"configMap": {"key": "ca.crt"}}}
    origin = {"labels": {"hedgerow.dev/managed": "trust"}, "annotations": {"hedgerow.dev/origin": "team/own"}}
    world.add("NamespacedBundle", "team", "own", spec=spec).add("ConfigMap", "team", "own", **origin)
    assert way(world) == "read bundle bundle bundle"
    assert who(world).subjects[parsed("user:tom")][0].part.certificates_only


@pytest.mark.parametrize(
    ("spec", "by_source", "by_values"),
    [
        ({}, True, ""),
        ({"approval": "Manual"}, False, ""),
        ({"source": {"git": {"repository": "https://git.example/a", "ref": "a" * 40}}}, False, ""),
        ({"source": {"configMaps": [{"name": "values"}]}}, False, ""),
        ({"valuesFrom": [{"configMap": {"name": "values"}}]}, True, ""),
        (
            {"valuesFrom": [{"configMap": {"name": "values"}}], "approval": "Automatic"},
            True,
            "install as install as read",
        ),
    ],
)
def test_an_install_that_changes_without_approval_lends_its_account(spec, by_source, by_values):
    spec = {"serviceAccountName": "bot", "source": {"git": {"repository": "https://git.example/a"}}, **spec}
    world = vault().add("ScopedInstall", "ci", "app", spec=spec).grant("tom", "ci", rule("patch", "configmaps"))
    assert (("ScopedInstall", "ci", "app") in who(world).subjects, way(world)) == (by_source, by_values)


def test_a_deputy_gains_only_what_admission_lets_it():
    installs, local = rule("create", "scopedinstalls.hedgerow.dev"), {**BOT, "namespace": "vault"}
    assert way(vault().grant("deputy", "ci", installs), "user:deputy") == ""
    assert (
        way(vault().grant(local, "vault", GET).grant("deputy", "vault", installs), "user:deputy") == "install as read"
    )
    assert way(vault().grant("deputy", "vault", rule("create", "exports.hedgerow.dev")), "user:deputy") == "export"
    assert way(export(vault()).grant("deputy", "team", IMPORTER[0], GET), "user:deputy") == "import offer"


def test_files_are_aggregated_and_a_role_that_they_lack_makes_the_answer_incomplete():
    world = bind(vault(), "tom", "vault", "ClusterRole", "view")
    assert way(world) == ""
    world = bind(vault(), "tom", "vault", "ClusterRole", "view")
    assert way(world.add("ClusterRole", "", "x", rules=[GET], labels={f"{RBAC}/aggregate-to-view": "true"})) == "read"
    assert who(bind(vault(), "tom", "team", "ClusterRole", "elsewhere")).unread == []
    assert "ClusterRole elsewhere" in who(bind(vault(), "tom", "ci", "ClusterRole", "elsewhere")).unread[0]
    assert "is not valid" in who(vault().add("Role", "vault", "odd", rules=3)).unread[0]


def test_the_map_says_where_it_leaves_subjects_out(monkeypatch):
    assert from_files(share(vault()), shared.shared_secrets).cut == set()
    monkeypatch.setattr(shared, "MOST_FOR_ONE", 2)
    (secret,) = from_files(share(vault()), shared.shared_secrets).for_page()["secrets"]
    assert (secret["cut"], len(secret["subjects"])) == (True, 2)


def test_the_map_leaves_out_the_readers_that_it_would_list_last(monkeypatch):
    def listed():
        (readers,) = from_files(world, shared.shared_secrets).secrets.values()
        return list(readers)

    world = share(vault().grant("zoe", "", GET).grant("abe", "team", GET).grant({**BOT, "name": "a"}, "", GET))
    everyone = listed()
    monkeypatch.setattr(shared, "MOST_FOR_ONE", 3)
    assert len(everyone) > 3 and listed() == everyone[:3]


CALLERS = {"user:tom": "tom", "user:ann": "ann", "sa:ci/bot": BOT, "sa:team/bot": {**BOT, "namespace": "team"}}
RULES = [
    *(GET, *IMPORTER, BINDER, rule("patch", "secrets"), rule("create", "pods"), rule("impersonate", "users", "ann")),
    *(rule("bind", f"clusterroles.{RBAC}", "edit"), rule("escalate patch", f"roles.{RBAC}")),
    rule("create", "serviceaccounts/token"),
]
HOLDERS = [*CALLERS.values(), group("system:serviceaccounts:ci")]
PLACES = ["team", "ci", "other", "vault", ""]


@settings(max_examples=25)
@given(st.lists(st.tuples(*map(st.sampled_from, (HOLDERS, PLACES, RULES))), min_size=4, max_size=12))
def test_both_directions_agree_and_without_the_listed_bindings_nobody_reaches_it(grants):
    world = export(share(World("vault team ci other").secret("vault", "db")), to={"names": ["other"]})
    for holder, namespace, permission in grants:
        world.grant(holder, namespace, permission)
    found = who(world).subjects
    for typed in CALLERS:
        is_listed = any(each in found for each in (parsed(typed), *parsed(typed).groups))
        assert is_listed == any(includes(secret, DB) for secret in secrets_of(world, typed))
    for binding in {path.binding for paths in found.values() for path in paths} - {None}:
        world.remove(binding)
    assert list(map(str, who(world).subjects)) == ["Group system:masters"]


def test_files_are_answered_on_the_command_line_and_names_cannot_steer_the_terminal():
    binding = {"roleRef": role_ref("ClusterRole", "edit"), "subjects": subjects("tom\x1b[2J")}
    text = yaml.safe_dump_all(
        [
            manifest("Export", "vault", "db", spec={"name": "db", "toDescendants": True}),
            manifest("SubNamespace", "vault", "vault-dev", spec={}),
            manifest("RoleBinding", "vault-dev", "dev", **binding),
        ]
    )
    told = hedgerow("who", "secret/db", "-", "-n", "vault", stdin=text).stdout
    assert "User tom [2J" in told and "secrets/db in vault-dev is a copy" in told and "only the files" in told
    told = hedgerow("who", "--subject", "user:tom\x1b[2J", "-", stdin=text).stdout
    assert "Every Secret in vault-dev" in told and "secrets/db in vault\n" in told and "\x1b" not in told
    partial = hedgerow("who", "secret/db", "-", "-n", "vault", "-o", "json", stdin=f"{text}---\n[", expect=1)
    assert json.loads(partial.stdout)["complete"] is False


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "Name a Secret"),
        ("db", "is not secret/NAME"),
        ("pod/web", "is not secret/NAME"),
        ("secret/Db -", "is not a name"),
        ("secret/db - -n Vault", "not a namespace name"),
        ("secret/db no-such-folder", "There is no no-such-folder"),
        ("--subject tom", "user:NAME"),
        ("--subject sa:bot", "NAMESPACE/NAME"),
        (f"--subject user:{'x' * 1025}", "the limit is 1,024"),
        ("--subject user:a --subject user:b", "one user or ServiceAccount"),
        ("secret/db --subject user:a", "not both"),
    ],
    ids=lambda each: each[:30],
)
def test_bad_input_is_refused_with_the_way_out(arguments, words):
    assert words in hedgerow("who", *arguments.split(), expect=2).stderr
