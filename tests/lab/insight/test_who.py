"""`hedgerow who` beside what the API server really allows."""

import json
import os
import random
from functools import cache
from itertools import product

import pytest
import yaml

from hedgerow.analysis.who.moves import Moves
from hedgerow.analysis.who.roles import assume_cluster_roles
from tests.support.api import encoded, eventually, manifest, path_of
from tests.support.cluster import RBAC, refusal, role_ref, rule, subjects, unique
from tests.support.command import as_admin, as_user, hedgerow
from tests.support.memory import World
from tests.support.pods import pod_spec

SEEDS = range(int(os.environ.get("HEDGEROW_WHO_SEEDS", "2")))
READS, WRITES = ("get", "list", "watch"), ("create", "update", "patch")
WORKLOADS = ("deployments.apps", "replicationcontrollers", "cronjobs.batch")


def who(cluster, *arguments, user=None, expect=0):
    arguments = "who", *arguments, "-o", "json"
    result = as_user(cluster, user, *arguments, expect=expect) if user else as_admin(cluster, *arguments, expect=expect)
    return json.loads(result.stdout)


def routes(answer):
    return {subject["name"]: [path["route"] for path in subject["paths"]] for subject in answer["subjects"]}


def key_of(subject):
    return subject["kind"], subject.get("namespace", ""), subject["name"]


def groups_of(subject):
    kind, namespace, name = subject
    home = namespace or (name.partition("system:serviceaccounts:")[2] if kind == "Group" else "")
    of_accounts = ["system:serviceaccounts", f"system:serviceaccounts:{home}"] if home else []
    return [*([name] if kind == "Group" else []), *of_accounts, "system:authenticated"]


def random_rule(chance, user):
    """Near misses as well as hits."""
    resource, verbs, names = chance.choice(
        [
            *[("secrets", [*READS, *WRITES, "delete", "deletecollection", "*"], ["db", "pg", "other"])] * 4,
            *[("imports.hedgerow.dev", [*WRITES, "get"], [])] * 2,
            ("secrets", ["get", "create"], []),
            ("secrets.apps", READS, []),
            ("secrets.*", READS, ["db", "other"]),
            ("*", ["list", "delete", "update"], []),
            ("*.apps", ["get", "patch", "delete"], []),
            ("pods", ["create", "get", "list", "delete"], []),
            (chance.choice(WORKLOADS), [*WRITES, "get", "delete", "list"], []),
            ("pods/ephemeralcontainers", ["get", "patch"], []),
            ("serviceaccounts", ["impersonate", "get"], ["bot0", "bot1", "other"]),
            (chance.choice(["serviceaccounts/token", "*/token"]), ["create", "get"], ["bot0", "bot1", "other"]),
            ("users", ["impersonate"], [user, "other"]),
        ]
    )
    named = chance.sample(names, chance.choice([0, 1, 1])) if names else []
    return rule(" ".join(chance.sample(verbs, chance.randint(1, min(2, len(verbs))))), resource, *named)


def random_rbac(chance, namespaces, people):
    """Roles, ClusterRoles and aggregated ClusterRoles, bound in each namespace and cluster-wide."""
    for _ in range(22):
        name, namespace = unique("who"), chance.choice([*namespaces, *namespaces, namespaces[-1], ""])
        rules = [random_rule(chance, people[0][2]) for _ in range(chance.randint(1, 2))]
        kind = chance.choice(["Role", "ClusterRole", "aggregated"][not namespace :])
        if kind == "aggregated":
            yield manifest("ClusterRole", "", f"{name}-part", labels={name: "yes"}, rules=rules)
            yield manifest(
                "ClusterRole", "", name, aggregationRule={"clusterRoleSelectors": [{"matchLabels": {name: "yes"}}]}
            )
        else:
            yield manifest(kind, namespace if kind == "Role" else "", name, rules=rules)
        holder = dict(zip(("kind", "namespace", "name"), chance.choice(people), strict=True))
        if holder["namespace"] == namespace or chance.random() < 0.2:  # the two other ways to name an account
            user = {"kind": "User", "name": f"system:serviceaccount:{holder['namespace']}:{holder['name']}"}
            short = {**holder, "namespace": ""} if holder["namespace"] == namespace else user
            holder = short if holder["kind"] == "ServiceAccount" else holder
        role = role_ref("Role" if kind == "Role" else "ClusterRole", name)
        yield manifest(
            "RoleBinding" if namespace else "ClusterRoleBinding", namespace, name, roleRef=role, subjects=[holder]
        )


class Oracle:
    """Who reaches the value, from SubjectAccessReviews alone."""

    def __init__(self, cluster, home, there, offered):
        self.cluster, self.home, self.there, self.offered = cluster, home, there, offered
        self.may = cache(self._may)

    def _may(self, subject, verb, resource, namespace, name=""):
        plural, _, group = resource.partition(".")
        plural, _, subresource = plural.partition("/")
        attributes = {"verb": verb, "group": group, "resource": plural, "subresource": subresource}
        kind, home, called = subject
        user = {"User": called, "Group": "a-member", "ServiceAccount": f"system:serviceaccount:{home}:{called}"}[kind]
        spec = {"user": user, "groups": groups_of(subject)}
        spec["resourceAttributes"] = {**attributes, "namespace": namespace, "name": name}
        return self.cluster.admin.create("SubjectAccessReview", "", "", spec=spec)["status"]["allowed"]

    def any(self, subject, verbs, resources, namespace, names=("",)):
        return any(self.may(subject, *each[:2], namespace, each[2]) for each in product(verbs, resources, names))

    def runs_pods(self, subject, namespace):
        return self.may(subject, "create", "pods", namespace) or self.any(subject, WRITES, WORKLOADS, namespace)

    def directly(self, subject):
        imports = all(self.may(subject, verb, "secrets", self.offered) for verb in ("get", "create"))
        return (
            any(
                self.any(subject, READS, ["secrets"], namespace, [name])
                or self.runs_pods(subject, namespace)
                or self.any(subject, WRITES[1:], ["pods/ephemeralcontainers"], namespace)
                for namespace, name in ((self.home, "db"), (self.there, "pg"))
            )
            or self.any(subject, ["patch", "delete"], ["secrets"], self.home, ["db"])
            or self.may(subject, "deletecollection", "secrets", self.home)
            or (imports and self.any(subject, WRITES, ["imports.hedgerow.dev"], self.offered))
        )

    def becomes(self, subject, other):
        kind, namespace, name = other
        if kind == "User":
            return self.may(subject, "impersonate", "users", "", name)
        return kind == "ServiceAccount" and (
            self.may(subject, "impersonate", "serviceaccounts", namespace, name)
            or self.may(subject, "create", "serviceaccounts/token", namespace, name)
            or self.runs_pods(subject, namespace)
            or (
                self.may(subject, "create", "secrets", namespace)
                and (
                    self.any(subject, [*READS, "patch", "delete"], ["secrets"], namespace, ["db", "pg", "other"])
                    or self.may(subject, "deletecollection", "secrets", namespace)
                )
            )
        )

    def reaching(self, people):
        found = {
            ("ServiceAccount", "kube-system", "namespace-controller"),
            ("User", "", "system:kube-controller-manager"),
        }
        found |= set(filter(self.directly, people))
        while more := {each for each in set(people) - found if any(self.becomes(each, other) for other in found)}:
            found |= more
        return found & set(people)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_answer_is_the_api_servers_own(cluster, pair, seed, request):
    chance, admin, ci = random.Random(seed), cluster.admin, cluster.namespace("ci")
    people = [("User", "", unique("person")) for _ in range(7)] + [("Group", "", unique("group")) for _ in range(2)]
    people += [("ServiceAccount", ci, f"bot{number}") for number in range(3)]
    sharing = [
        manifest("Secret", pair.home, "db", data=encoded({"password": "x"})),
        manifest("Export", pair.home, "db", spec={"name": "db", "to": {"names": [pair.there, ci]}}),
        manifest("Import", pair.there, "db", spec={"from": pair.home, "export": "db", "as": "pg"}),
    ]
    of_accounts = [("Group", "", f"system:serviceaccounts:{ci}")] * (seed % 2)
    rbac = list(random_rbac(chance, [pair.home, pair.there, ci], people + of_accounts))
    for each in (*sharing, *rbac):
        admin.post(each)
        if not each["metadata"].get("namespace"):
            request.addfinalizer(lambda each=each: admin.delete(each["kind"], "", each["metadata"]["name"]))
    pair.imported("Placed")
    for each in (one for one in rbac if "aggregationRule" in one):
        eventually(lambda each=each: admin.get("ClusterRole", "", each["metadata"]["name"]).get("rules"))
    for namespace in ("", ci):  # the authorizer has seen all before these
        cluster.grant(cluster.user(), namespace, rule("get", "limitranges"))

    oracle = Oracle(cluster, pair.home, pair.there, ci)
    people.append(("ServiceAccount", ci, "other"))  # it has no binding of its own
    expected = oracle.reaching(people)
    files, question = yaml.safe_dump_all([*sharing, *rbac]), ("secret/db", "-n", pair.home)
    answer = who(cluster, *question)

    def listed(found):
        keys = {key_of(subject) for subject in found["subjects"]}
        return {each for each in people if keys & {each, *(("Group", "", name) for name in groups_of(each))}}

    assert answer["complete"] and listed(answer) == expected
    assert expected and len(expected) < len(people), "this seed tells nothing"
    for entry in (subject for subject in answer["subjects"] if key_of(subject) in people):
        for path in entry["paths"]:
            acting = key_of(entry)
            for step in path["steps"]:
                for each in (one for one in step["permissions"] if one["binding"]):
                    resource = f"{each['resource']}.{each['group']}".rstrip(".")
                    assert oracle.may(acting, each["verb"], resource, each["namespace"], each["name"]), step
                acting = key_of(step["subject"]) if step["subject"] else acting

    def from_files(*arguments):
        return json.loads(hedgerow("who", *arguments, "-", "-o", "json", stdin=files + built_in).stdout)

    built_in = "---\n" + yaml.safe_dump_all(
        admin.get(kind, "", name)
        for kind in ("ClusterRole", "ClusterRoleBinding")
        for name in ("system:controller:namespace-controller", "system:kube-controller-manager")
    )
    assert listed(from_files(*question)) == expected
    for kind, namespace, name in people:
        secrets = from_files("--subject", f"{kind}:{namespace}{'/' * bool(namespace)}{name}")["secrets"]
        wide = (secret["object"] for secret in secrets)
        is_reached = any(each["namespace"] in ("", pair.home) and each["name"] in ("", "db") for each in wide)
        assert is_reached == ((kind, namespace, name) in expected)


def test_those_who_are_listed_really_get_the_value_and_the_others_are_refused(cluster, pair):
    home, value = pair.home, pair.share()["data"]

    def holding(*rules, namespace=home):
        return cluster.grant(cluster.user(), namespace, *rules)

    lister, patcher = holding(rule("list", "secrets", "db")), holding(rule("patch", "secrets"))
    clearer, of_a_copy = (
        holding(rule("deletecollection", "secrets")),
        holding(rule("patch delete deletecollection", "secrets"), namespace=pair.there),
    )
    deleter = holding(rule("delete", "secrets", "db"))
    writes_bindings = rule("create", f"rolebindings.{RBAC}")
    binder, no_binder = holding(writes_bindings, rule("bind", f"clusterroles.{RBAC}", "edit")), holding(writes_bindings)
    escalator, installer = cluster.user(), holding(rule("create", "scopedinstalls.hedgerow.dev"))
    for name, holder, rules in (
        ("own", subjects(escalator.name), [rule("escalate patch", f"roles.{RBAC}", "own")]),
        ("bot", [{"kind": "ServiceAccount", "name": "bot"}], [rule("get", "secrets")]),
    ):
        cluster.admin.create("Role", home, name, rules=rules)
        cluster.admin.create("RoleBinding", home, name, roleRef=role_ref("Role", name), subjects=holder)
    inside, outside = holding(rule("create", "pods/exec", "web")), holding(rule("create", "pods/exec", "idle"))
    for name, env in (("web", [{"secretRef": {"name": "db"}}]), ("idle", [])):
        eventually(lambda name=name, env=env: cluster.admin.create("Pod", home, name, spec=pod_spec(envFrom=env)))

    found = routes(who(cluster, "secret/db", "-n", home))
    expected = {
        lister: "read",
        patcher: "write",
        clearer: "write",
        deleter: "write",
        binder: "bind",
        escalator: "escalate",
        inside: "exec",
    }
    assert {each: found[each.name][0] for each in expected} == expected
    assert not {of_a_copy.name, no_binder.name, installer.name, outside.name} & set(found)

    assert lister.list("Secret", home, fieldSelector="metadata.name=db")[0]["data"] == value
    assert patcher.patch("Secret", home, "db")["data"] == value
    assert clearer.request("DELETE", path_of("Secret", home), dryRun="All")["items"][0]["data"] == value
    orphaning = {"dryRun": "All", "propagationPolicy": "Orphan"}
    assert deleter.request("DELETE", path_of("Secret", home, "db"), **orphaning)["data"] == value
    assert "read-only" in refusal(lambda: of_a_copy.request("DELETE", path_of("Secret", pair.there, "db"), **orphaning))
    assert "read-only" in refusal(lambda: of_a_copy.patch("Secret", pair.there, "db"))
    assert "read-only" in refusal(lambda: of_a_copy.delete("Secret", pair.there, dryRun="All"))

    def bind(user):
        user.create(
            "RoleBinding", home, user.name, roleRef=role_ref("ClusterRole", "edit"), subjects=subjects(user.name)
        )

    bind(binder)
    assert "not currently held" in refusal(lambda: bind(no_binder))
    eventually(lambda: escalator.patch("Role", home, "own", rules=[rule("get", "secrets")]))
    for each in (binder, escalator):
        assert eventually(lambda each=each: each.get("Secret", home, "db"))["data"] == value
    spec = {"serviceAccountName": "bot", "source": {"configMaps": [{"name": "any"}]}}
    assert "may not use the account" in refusal(lambda: installer.dry_run("ScopedInstall", home, "app", spec=spec))


def test_a_tenant_is_told_only_what_they_could_list_and_that_it_is_not_all(cluster, pair):
    pair.share(data={"password": "hunter2"})
    question = "who", "secret/db", "-n", pair.home

    def told(user):
        return as_user(cluster, user, *question, expect=1).stdout

    of_owner = told(pair.owner)
    assert of_owner.startswith("At least ") and "not complete" in of_owner and f"Read only in {pair.home}," in of_owner
    assert f"User {pair.owner.name}\n" in of_owner and f"secrets/db in {pair.there} is a copy" in of_owner
    assert f"User {pair.tenant.name}\n" not in of_owner and "hunter2" not in of_owner
    stranger = cluster.user()
    assert told(stranger) == as_user(cluster, stranger, "who", "secret/no", "-n", pair.home, expect=1).stdout.replace(
        "/no ", "/db "
    )
    assert set(routes(who(cluster, *question[1:], user=stranger, expect=1))) == {"system:masters"}
    of_tenant = who(cluster, *question[1:], user=pair.tenant, expect=1)
    assert set(routes(of_tenant)) == {"system:masters", pair.tenant.name} and of_tenant["exists"] is None

    cluster.grant(pair.owner, pair.there, rule("list", f"rolebindings.{RBAC}"))
    assert routes(who(cluster, *question[1:], user=pair.owner, expect=1))[pair.tenant.name][0] == "read"
    own = who(cluster, "--subject", f"user:{pair.tenant.name}", user=pair.tenant, expect=1)
    assert not own["complete"]
    assert [tuple(secret["object"].values())[1:] for secret in own["secrets"]] == [(pair.home, "db"), (pair.there, "")]
    absent = who(cluster, "secret/no", "-n", pair.home, expect=1)
    assert (absent["exists"], absent["complete"]) == (False, True)


def test_the_roles_that_files_lack_lead_where_a_real_clusters_do(cluster):
    def goals(world):
        names = ("view", "edit", "admin", "cluster-admin", "system:auth-delegator")
        for name in names:
            world.add("RoleBinding", "a", name, roleRef=role_ref("ClusterRole", name), subjects=subjects(name))
        moves = Moves(world).of
        return {name: {(each.steps[0].route, each.goal) for each in moves["User", "", name]} for name in names}

    real, assumed = World("a"), World("a").delete("ClusterRole", "", "admin")
    for each in cluster.admin.list("ClusterRole"):
        real.add("ClusterRole", "", each["metadata"]["name"], rules=each.get("rules"))
    assume_cluster_roles(assumed)
    assert goals(assumed) == goals(real)
    assert goals(real)["view"] < goals(real)["edit"] < goals(real)["admin"]
