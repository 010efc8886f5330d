"""Installs: what a bundle needs and grants, when its plan may be applied, and what admission refuses."""

import msgspec
import pytest

from hedgerow.api.install import Grant, InstallPolicySpec, Source
from hedgerow.authz import escalation, hosts, installs
from hedgerow.authz.installs import ApprovalRecord, PlanChange
from hedgerow.authz.rbac import Permission, described, held_by
from hedgerow.features.install.plan import Changes, lacking, plan_of, read_surroundings
from hedgerow.kube.objects import Ref
from hedgerow.model.inventory import Inventory
from tests.support.api import manifest
from tests.support.cluster import OPERATOR, RBAC, role_ref, rule, subjects
from tests.support.installs import config_map
from tests.support.memory import TIER, World, answered_with, decided_as, labelled, problem_of
from tests.support.plans import APP, SPEC, drafted, items_of

ACCOUNT = "system:serviceaccount:a:installer"
GIT = {"git": {"repository": "https://git.example.com/org/app"}}
AUTHOR, MAY_APPROVE = "hedgerow.dev/author", "hedgerow.dev/may-approve"
GET_PODS = rule("get", "pods")
ROLE = manifest("Role", "", "r", rules=[GET_PODS])
WORKLOAD = manifest(
    "Deployment", "", "d", spec={"template": {"spec": {"containers": [], "serviceAccountName": "robot"}}}
)


def binding(kind, name, holders=None, as_kind="RoleBinding"):
    return manifest(as_kind, "", "b", roleRef=role_ref(kind, name), subjects=holders or subjects("someone"))


def grant(verb, resource, namespace="a", **fields):
    plural, _, group = resource.partition(".")
    return Grant(verbs=tuple(verb.split()), resource=plural, group=group, namespace=namespace, **fields)


def policies(**spec):
    """A policy without limits comes first: every one applies."""
    both = {"open": {}, "p": spec}
    return [(name, msgspec.convert({"namespaces": {}, **each}, InstallPolicySpec)) for name, each in both.items()]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("https://git.example.com/a", ""),
        ("https://GIT.example.com:8443/a", ""),
        ("https://git.example.com.other.example/a", "not an allowed host"),
        ("https://a.b.example.org/a", ""),
        ("https://example.org/a", "not an allowed host"),
        ("https://notexample.org/a", "not an allowed host"),
        ("registry.example:443/app:v1", ""),
        ("registry.example/app:v1", ""),
        ("http://registry.example/a", "not an allowed host"),
        ("https://git.example.com:port/a", "is not an address"),
    ],
)
def test_which_addresses_are_allowed(address, cause):
    allowed = ["git.example.com", "*.example.org", "registry.example:443"]
    assert answered_with(problem_of(hosts.require_address, address, allowed), cause)


@pytest.mark.parametrize(
    ("manifests", "needed", "granted"),
    [
        ([config_map("x")], [], []),
        ([ROLE], ["get pods in a"], []),
        ([ROLE, binding("Role", "r")], ["get pods in a"], ["get pods in a"]),
        ([binding("ClusterRole", "view")], [f"bind clusterroles.{RBAC} named view in a"], ["list pods in a"]),
        ([binding("Role", "later")], [f"bind roles.{RBAC} named later in a"], [f"bind roles.{RBAC} named later in a"]),
        (
            [manifest("ClusterRole", "", "r", aggregationRule={"clusterRoleSelectors": [{}]})],
            [f"create, delete, escalate, get, patch clusterroles.{RBAC} named r cluster-wide"],
            [],
        ),
        (
            [manifest("ClusterRole", "", "r", labels={f"{RBAC}/aggregate-to-view": "true"}, rules=[GET_PODS])],
            ["get pods cluster-wide"],
            ["get pods cluster-wide"],
        ),
        ([WORKLOAD], [], ["get secrets in a"]),
    ],
)
def test_what_a_bundle_needs_besides_managing_its_objects_and_what_it_grants(manifests, needed, granted):
    plan = drafted(*manifests)
    assert [described(each) for each in plan.needed if each.verbs != ("create", "delete", "get", "patch")] == needed
    assert list(map(described, plan.granted)) == granted
    rules = list(map(held_by, plan.needed))
    assert drafted(*manifests, held=rules).missing == []
    assert all(drafted(*manifests, held=[each for each in rules if each != one]).missing for one in rules)


@pytest.mark.parametrize(
    ("body", "held", "enough"),
    [
        (ROLE, grant("escalate", f"roles.{RBAC}"), True),
        (ROLE, grant("bind", f"roles.{RBAC}"), False),
        (binding("ClusterRole", "view"), grant("list", "pods"), True),
        (binding("ClusterRole", "view"), grant("get", "pods"), False),
    ],
)
def test_either_way_of_meeting_rbacs_demand_will_do(body, held, enough):
    rules = [held_by(held), held_by(grant("get create patch delete", f"*.{RBAC}"))]
    assert (drafted(body, held=rules).missing == []) == enough


def test_malformed_rbac_is_named():
    assert "roles/r in a: Expected" in problem_of(drafted, manifest("Role", "", "r", rules="all"))


def test_reading_a_source_takes_get_on_its_config_maps_and_its_secret():
    source = msgspec.convert({**SPEC["source"], "secretRef": {"name": "login"}}, Source)
    assert list(map(str, escalation.to_read(source, "a"))) == ["get configmaps/v1 in a", "get secrets/login in a"]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (binding("Role", "r"), "User someone gets Role r in a"),
        (binding("Role", "r", [{"kind": "ServiceAccount", "name": "x"}]), "ServiceAccount a/x gets Role r in a"),
        (binding("ClusterRole", "r", as_kind="ClusterRoleBinding"), "User someone gets ClusterRole r cluster-wide"),
    ],
)
def test_who_receives_a_role(body, line):
    assert escalation.recipients(items_of(body, ROLE)) == [line]


@pytest.mark.parametrize(
    ("held", "why"),
    [
        (grant("get", "configmaps"), ""),
        (grant("get", "pods"), ""),
        (grant("get", "*.*"), "covers every resource"),
        (grant("get", "*.apps"), "covers every resource of its group"),
        (grant("get", "secrets", names=("one",)), "reads Secrets"),
        (grant("bind", f"roles.{RBAC}"), "can raise its own rights"),
        (grant("create", "serviceaccounts/token"), "acts as others"),
        (grant("impersonate:serviceaccount", "serviceaccounts.authentication.k8s.io"), "acts as others"),
        (grant("impersonate:user-info", "groups.authentication.k8s.io", ""), "acts as others"),
        (grant("impersonate-on:user-info:get", "secrets"), "acts as others"),
        (grant("patch", "jobs.batch"), "runs Pods, as any account there"),
        (grant("get", "nodes/proxy", ""), "reaches into nodes"),
        (grant("*", "mutatingwebhookconfigurations.admissionregistration.k8s.io", ""), "intercepts requests"),
    ],
)
def test_which_rules_are_dangerous(held, why):
    assert escalation.danger(held) == why


@pytest.mark.parametrize(
    ("needed", "granted", "recipients", "why"),
    [
        (["get"], ["list"], ["one"], ""),
        ([], [], [], ""),
        (["list"], [], [], "it needs more than the last: list pods in a"),
        ([], ["get"], [], "it grants more than the last: get pods in a"),
        ([], [], ["one", "two"], "it grants to others than the last: two"),
    ],
)
def test_more_rbac_than_the_last_revision_is_an_escalation(needed, granted, recipients, why):
    last = Inventory(needed=(grant("get", "pods"),), granted=(grant("list", "pods"),), recipients=("one",))
    now = ([Permission(verb, "", "pods", "", "a") for verb in verbs] for verbs in (needed, granted))
    assert installs.escalation(last, *now, recipients) == why


def test_the_digest_covers_the_account_the_content_and_what_is_removed():
    one, two = config_map("one"), config_map("two")
    plan = drafted(one, two)
    assert plan.digest == drafted(two, one).digest == plan.digest_removing([])
    others = drafted(one, two, account="other").digest, drafted(one, config_map("two", a="c")).digest
    assert len({plan.digest, plan.digest_removing([Ref("configmaps", "a", "old")]), *others}) == 4


def test_a_plan_counts_the_rights_to_prune():
    plan = plan_of(
        drafted(config_map("x")), "d", Changes([Ref("configmaps", "a", "x")], [], [Ref("secrets", "a", "old")]), []
    )
    assert plan.summary == "1 to add, 0 to change, 1 to remove; 2 rules needed, 0 granted"
    assert (plan.removed, described(plan.needed[-1])) == (("secrets/old in a",), "delete, get secrets named old in a")


def test_missing_rights_are_named_with_the_command_that_prints_them():
    install = World("a").add("ScopedInstall", "a", "app", spec=SPEC).model("ScopedInstall", "a", "app")
    message = str(lacking(install, [grant("get", "pods")]))
    assert "`hedgerow plan app -n a --rbac`" in message and "It may not: get pods in a." in message


@pytest.mark.parametrize(
    ("account", "opted_in", "why"),
    [("installer", "installer", ""), ("other", "installer", "does not exist"), ("installer", "other", "No Role lets")],
)
def test_when_the_operator_can_act_as_the_account(account, opted_in, why):
    world = World("a").add("ScopedInstall", "a", "app", spec=SPEC).add("ServiceAccount", "a", account)
    world.grant(OPERATOR, "a", rule("impersonate", "serviceaccounts", opted_in))
    assert answered_with(read_surroundings(world, APP, "hedgerow-system").unusable, why)


@pytest.mark.parametrize(
    ("namespaces", "applies"),
    [
        ({"names": ["a"]}, True),
        ({"names": ["x"]}, False),
        ({"subtreeOf": ["top"]}, True),
        (labelled("not-protected", "yes"), True),
    ],
)
def test_which_policies_apply(namespaces, applies):
    world = World("top/a x").label("a", {"not-protected": "yes"})
    world.add("InstallPolicy", "", "p", spec={"namespaces": namespaces})
    assert [name for name, _ in installs.policies_for(world, "a")] == (["p"] if applies else [])


@pytest.mark.parametrize(
    ("allowed", "source", "expected"),
    [
        (None, GIT, "Allow"),
        ([], GIT, "Deny: as sources only: none"),
        (["configMaps"], SPEC["source"], "Allow"),
        (["configMaps"], GIT, "Deny"),
        (["https://git.example.com/org/"], GIT, "Allow"),
        (["https://git.example.com/org/"], {"git": {"repository": "https://git.example.com/org-evil/app"}}, "Deny"),
        (["https://git.example.com/org/"], {"git": {"repository": "https://git.example.com/org/%2e%2e/evil"}}, "Deny"),
        (["https://example.com/org"], {"http": {"url": "https://example.com/org/..?file=evil"}}, "Deny"),
        (["example.com/app"], {"image": {"ref": "example.com/app:v1"}}, "Allow"),
        (["example.com/app"], {"image": {"ref": "example.com/apple"}}, "Deny"),
        (["example.com"], {"image": {"ref": "example.com:5000/app"}}, "Deny"),
    ],
)
def test_an_allowed_source_ends_at_a_boundary(allowed, source, expected):
    decision = installs.may_use_source(policies(allowedSources=allowed), msgspec.convert(source, Source))
    assert decided_as(decision, expected)


@pytest.mark.parametrize(
    ("allowed", "expected"), [(None, "Allow"), (["secrets"], "Allow"), ([], "Deny: p does not allow secrets")]
)
def test_which_resources_a_policy_allows(allowed, expected):
    assert decided_as(installs.may_use_resources(policies(allowedResources=allowed), [Ref("secrets")]), expected)


@pytest.mark.parametrize(
    ("confined", "namespace", "expected"),
    [(False, "x", "Allow"), (True, "a", "Allow"), (True, "x", "Deny"), (True, "", "Deny")],
)
def test_a_confined_operator_installs_only_into_its_namespace(confined, namespace, expected):
    settings = World(confined=confined).settings
    assert decided_as(installs.is_in_reach(settings, APP, [Ref("things", namespace, "x")]), expected)


NEW, OLD, CONTENT = ("sha256:" + each * 64 for each in "012")


def approval(digest=NEW, approves=True, author="bob", holds_verb=False):
    spec = {"install": "app", "planDigest": digest, "decision": "Approve" if approves else "Deny"}
    return {"annotations": {AUTHOR: author, MAY_APPROVE: str(holds_verb).lower()}, "spec": spec}


ESCALATES = {"moved": True, "escalation": "it needs more"}
MANUAL, SEPARATE = {"approval": "Manual"}, {"separateApprover": True}


@pytest.mark.parametrize(
    ("spec", "policy", "change", "approvals", "expected"),
    [
        ({}, {}, {"moved": True}, [], "Allow"),
        ({}, {}, ESCALATES, [], "Deny: as it needs more"),
        ({"approval": "Automatic"}, {}, ESCALATES, [], "Allow"),
        ({"approval": "Automatic"}, {"approval": "OnEscalation"}, ESCALATES, [], "Deny: (InstallPolicy p)"),
        ({"approval": "Automatic", **SPEC}, {}, {"moved": True}, [], "Deny: changed under the same spec"),
        (MANUAL, {}, {}, [], "Deny: approval is Manual"),
        (MANUAL, {}, {"accepted": True}, [], "Allow"),
        (MANUAL, {}, {}, [approval()], "Allow"),
        (MANUAL, {}, {}, [approval(OLD)], "Deny: waits"),
        (MANUAL, {}, {}, [approval(CONTENT)], "Deny: waits"),
        (MANUAL, {}, {}, [approval(), approval(approves=False)], "Deny: bob denied"),
        ({}, {}, {"accepted": True}, [approval(CONTENT, approves=False)], "Deny: bob denied"),
        ({}, {}, {}, [approval(OLD, approves=False)], "Allow"),
        ({}, MANUAL, {}, [approval()], "Deny: holds the verb approve"),
        ({}, MANUAL, {}, [approval(holds_verb=True)], "Allow"),
        (MANUAL, {}, {}, [approval(author="alice")], "Allow"),
        (MANUAL, SEPARATE, {}, [approval(author="alice")], "Deny: waits"),
        (MANUAL, SEPARATE, {}, [approval()], "Deny: someone other than bob"),
        (MANUAL, SEPARATE, {}, [approval(), approval()], "Deny: wants two people"),
        (MANUAL, SEPARATE, {}, [approval(), approval(OLD, author="alice")], "Deny: wants two people"),
        (MANUAL, SEPARATE, {}, [approval(), approval(author="alice")], "Allow"),
        ({}, MANUAL | SEPARATE, {}, [approval(), approval(author="alice", holds_verb=True)], "Deny: did not write"),
        ({}, MANUAL | SEPARATE, {}, [approval(holds_verb=True), approval(author="alice")], "Allow"),
        ({}, MANUAL, {}, [approval(holds_verb="only")], "Allow"),
        ({}, MANUAL, ESCALATES, [approval(holds_verb="only")], "Deny: may use the account installer"),
        ({}, MANUAL, ESCALATES, [approval(holds_verb="only"), approval(author="alice")], "Allow"),
        (MANUAL, SEPARATE, {}, [approval(author="system:serviceaccount:a:robot")], "Deny: waits"),
        (MANUAL, SEPARATE, {}, [approval(), approval(author="system:serviceaccount:x:robot")], "Deny: two people"),
    ],
)
def test_when_a_plan_may_be_applied(spec, policy, change, approvals, expected):
    world = World("a/child x").add(
        "ScopedInstall", "a", "app", annotations={AUTHOR: "alice"}, spec={**SPEC, "source": GIT, **spec}
    )
    world.add("InstallPolicy", "", "p", spec={"namespaces": {"all": True}, **policy})
    install = world.model("ScopedInstall", "a", "app")
    records = [
        ApprovalRecord.of(world, install, world.add("Approval", "a", "x", **each).model("Approval", "a", "x"))
        for each in approvals
    ]
    change = PlanChange(NEW, CONTENT, accepted=False, moved=False, escalation="")._replace(**change)
    decision = installs.may_install(install, policies(**policy), records, change)
    assert decided_as(decision, expected)


@pytest.fixture
def world():
    """The account may get Pods, and so may alice, bob and carol. Alice, carol and approver hold the verb approve."""
    world = World("a", install={"allowedHosts": ["git.example.com"]})
    for user in (ACCOUNT, "alice", "bob", "carol"):
        world.grant(user, "a", GET_PODS)
    for user in ("alice", "carol", "approver"):
        world.grant(user, "", rule("approve", APP.resource))
    return world


@pytest.mark.parametrize(
    ("user", "source", "cause"),
    [
        ("alice", GIT, ""),
        ("alice", {"http": {"url": "https://other.example/a"}}, "not an allowed host"),
        ("stranger", GIT, "may not use the account installer"),
    ],
)
def test_admission_of_an_install(world, user, source, cause):
    assert answered_with(world.refusal(user, "ScopedInstall", "a", "app", spec={**SPEC, "source": source}), cause)


def decision_on(install="app", decision="Approve"):
    return {"install": install, "planDigest": "sha256:" + "0" * 64, "decision": decision}


@pytest.mark.parametrize(
    ("user", "spec", "policy", "cause"),
    [
        ("bob", decision_on(), {}, ""),
        ("bob", decision_on("absent"), {}, "no ScopedInstall absent"),
        ("restorer", decision_on("absent"), MANUAL, ""),
        ("stranger", decision_on(), {}, "may not use the account"),
        ("stranger", decision_on(decision="Deny"), MANUAL, ""),
        ("bob", decision_on(), MANUAL, "may not approve"),
        ("bob", decision_on("escalating"), {}, "may not approve"),
        ("deputy", decision_on(), MANUAL, "is a deputy"),
        ("alice", decision_on(), MANUAL, ""),
        ("bob", decision_on(), MANUAL | SEPARATE, ""),
        (ACCOUNT, decision_on(), SEPARATE, "wants two people"),
        ("approver", decision_on(), MANUAL, ""),
        ("approver", decision_on(), {}, "may not use the account"),
        ("carol", decision_on(), MANUAL | SEPARATE, ""),
    ],
)
def test_admission_of_an_approval(world, user, spec, policy, cause):
    for name, status in (
        ("app", {}),
        ("escalating", {"plan": {"digest": NEW, "summary": "", "needsApproveVerb": True}}),
    ):
        world.add("ScopedInstall", "a", name, annotations={AUTHOR: "alice"}, spec=SPEC, status=status)
    world.add("InstallPolicy", "", "p", spec={"namespaces": {"all": True}, **policy})
    assert answered_with(world.refusal(user, "Approval", "a", "x", spec=spec), cause)


@pytest.mark.parametrize(
    ("user", "author", "holds_verb"), [("bob", "bob", False), ("carol", "carol", True), ("restorer", "claimed", True)]
)
def test_only_a_restorer_can_say_who_decided(world, user, author, holds_verb):
    claimed = {AUTHOR: "claimed", MAY_APPROVE: "true"}
    assert world.refusal(user, "Approval", "a", "x", annotations=claimed, spec=decision_on(decision="Deny")) == ""
    world.put(Ref("approvals.hedgerow.dev", "a", "x"), world.admitted)
    install = world.add("ScopedInstall", "a", "app", spec=SPEC).model("ScopedInstall", "a", "app")
    record = ApprovalRecord.of(world, install, world.model("Approval", "a", "x"))
    assert (record.author, record.holds_verb, record.approves) == (author, holds_verb, False)


@pytest.mark.parametrize(("key", "cause"), [(TIER, ""), ("env", "protectedLabels")])
def test_admission_of_a_policy(world, key, cause):
    spec = {"namespaces": labelled(key, "x")}
    assert answered_with(world.refusal("admin", "InstallPolicy", "", "p", spec=spec), cause)
