"""What docs/tenants/authors.md says is recorded, when an author is checked again, and what follows a loss of access."""

import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from hedgerow.api.kind import Status
from hedgerow.api.labels import AUTHOR, AUTHOR_GROUPS
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.api.tree import Handover
from hedgerow.authz import installs
from hedgerow.authz.access import UserInfo, acts_once
from hedgerow.authz.allow import ALLOW
from hedgerow.authz.authors import is_used_up, recorded_author, stamp
from hedgerow.authz.references import may_refer
from hedgerow.authz.review import Review
from hedgerow.controller import writer
from hedgerow.controller.authors import AuthorCheck, AuthorReconciler, with_author
from hedgerow.controller.cache import Cache
from hedgerow.controller.context import LeaderContext
from hedgerow.kube.changes import Create
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.kube.rbac import MODELS
from hedgerow.model.decision import deny, unknown
from tests.support.api import encoded
from tests.support.authors import LOST, status_with
from tests.support.certificates import fixed_authority, text
from tests.support.leader import run
from tests.support.memory import EVERYTHING, TIER, World, labelled
from tests.support.projects import lists, project

DIGEST, OTHER_DIGEST = "sha256:" + "0" * 64, "sha256:" + "1" * 64
BUNDLE = {"sources": [{"inLine": text(fixed_authority("A"))}], "target": {"configMap": {"key": "ca.crt"}}}
INSTALL = {"serviceAccountName": "installer", "source": {"configMaps": [{"name": "v1"}]}}


@pytest.fixture(params=["Freeze", "Report", "Suspend"])
def setting(request):
    return request.param


@pytest.fixture
def world(setting):
    return World("a x hedgerow-system", authors={"onLostAccess": setting})


@pytest.mark.parametrize(
    ("kind", "home", "spec", "output"),
    [
        ("ClusterImport", "", {"from": "x", "namespaces": {"names": ["a"]}}, "Secret"),
        ("NamespacedBundle", "a", BUNDLE, "ConfigMap"),
        ("GlobalBundle", "", BUNDLE, "ConfigMap"),
    ],
)
def test_only_suspend_deletes_what_a_consent_placed(world, setting, kind, home, spec, output):
    world.secret("x", "c").add("Export", "x", "c", spec={"name": "c", "to": {"all": True}})
    assert world.add(kind, home, "c", spec=spec).settle().read(output, "a", "c")
    assert bool(world.patch(kind, home, "c", status=LOST).settle().read(output, "a", "c")) == (setting != "Suspend")


@pytest.mark.parametrize(("kind", "home"), [("Export", "x"), ("Import", "a")])
def test_only_report_lets_a_new_value_through(world, setting, kind, home):
    world.secret("x", "c").add("Export", "x", "c", spec={"name": "c", "to": {"all": True}})
    world.add("Import", "a", "c", spec={"from": "x"}).settle().patch(kind, home, "c", status=LOST)
    expected = {"Freeze": {"password": "first"}, "Report": {"password": "second"}, "Suspend": None}[setting]
    assert world.patch("Secret", "x", "c", data=encoded({"password": "second"})).settle().values("a", "c") == expected


@pytest.mark.parametrize(
    ("kind", "home", "spec"), [("Export", "x", {"name": "c", "toDescendants": True}), ("GlobalBundle", "", BUNDLE)]
)
def test_only_report_lets_a_new_receiver_in(world, setting, kind, home, spec):
    world.secret("x", "c").add(kind, home, "c", spec=spec).settle().patch(kind, home, "c", status=LOST).child(
        "x", "new"
    )
    assert bool(world.read("Secret", "new", "c") or world.read("ConfigMap", "new", "c")) == (setting == "Report")


@pytest.mark.parametrize(("kind", "home"), [("NamespacedBundle", "a"), ("GlobalBundle", "")])
def test_a_frozen_bundle_takes_in_no_new_certificate(kind, home):
    world, there = World("a hedgerow-system"), home or "hedgerow-system"
    world.add("ConfigMap", there, "roots", data={"ca.crt": text(fixed_authority("A"))})
    world.add(kind, home, "c", spec={**BUNDLE, "sources": [{"configMap": {"name": "roots", "key": "ca.crt"}}]})
    before = world.settle().read("ConfigMap", "a", "c")["data"]
    world.patch(kind, home, "c", status=LOST)
    world.patch("ConfigMap", there, "roots", data={"ca.crt": text(fixed_authority("B"))})
    assert world.settle().read("ConfigMap", "a", "c")["data"] == before
    assert world.patch(kind, home, "c", status=None).settle().read("ConfigMap", "a", "c")["data"] != before


def test_a_frozen_or_suspended_export_allows_no_references(world, setting):
    world.add("Export", "x", "db", spec={"name": "db", "mode": "Reference", "to": {"all": True}}, status=LOST)
    assert may_refer(world, Ref("secrets", "x", "db"), Ref("stacks.pulumi.com", "a")).allowed == (setting == "Report")


def test_a_frozen_argo_project_lists_no_new_name_and_a_suspended_one_only_the_static_entries(setting):
    spec = {"sourceNamespaces": labelled(TIER, "gold"), "extraSourceNamespaces": ["static"]}
    world = project(spec, authors={"onLostAccess": setting})
    assert sorted(lists(world)[0]) == ["static", "x"]
    world.patch("ArgoProject", "argocd", "p", status=LOST).label("b", {TIER: "gold"})
    expected = {"Freeze": ["static", "x"], "Report": ["b", "static", "x"], "Suspend": ["static"]}
    assert sorted(lists(world)[0]) == expected[setting]
    assert "x" not in lists(world.label("x", {TIER: None}))[0]


def test_a_frozen_or_suspended_subnamespace_creates_no_namespace(world, setting):
    assert bool(world.add("SubNamespace", "a", "b", status=LOST).settle().ns("b")) == (setting == "Report")


def test_a_denial_stays_in_force_when_its_author_has_lost_access(world):
    world.add("Approval", "a", "no", spec={"install": "app", "planDigest": DIGEST, "decision": "Deny"}, status=LOST)
    install = world.add("ScopedInstall", "a", "app", spec=INSTALL).model("ScopedInstall", "a", "app")
    denial = installs.ApprovalRecord.of(world, install, world.model("Approval", "a", "no"))
    change = installs.PlanChange(DIGEST, DIGEST, accepted=False, moved=False, escalation="")
    assert installs.may_install(install, [], [denial], change).reason == "Denied"


@pytest.mark.parametrize(
    ("decision", "status", "reason"),
    [(ALLOW, "True", "Authorized"), (deny("gone"), "False", "AccessLost"), (unknown("why"), "Unknown", "NotChecked")],
)
def test_the_condition_for_each_answer(decision, status, reason):
    world = World("a").add("Export", "a", "db", spec={"name": "db"})
    found = with_author(world, world.model("Export", "a", "db"), Status(), decision).conditions[-1]
    assert (found.type, found.status, found.reason) == ("AuthorAuthorized", status, reason)


@pytest.mark.parametrize(
    ("kind", "spec", "reason", "matters"),
    [
        ("Handover", {"namespace": "a"}, "Waiting", True),
        ("Handover", {"namespace": "a"}, "Spent", False),
        ("SubNamespace", {}, "Placed", True),
        ("SubNamespace", {}, "Moved", False),
        ("Approval", {"install": "waits", "planDigest": DIGEST, "decision": "Approve"}, "Recorded", True),
        ("Approval", {"install": "waits", "planDigest": OTHER_DIGEST, "decision": "Approve"}, "Recorded", False),
        ("Approval", {"install": "applied", "planDigest": DIGEST, "decision": "Approve"}, "Recorded", False),
        ("Approval", {"install": "waits", "planDigest": DIGEST, "decision": "Deny"}, "Recorded", False),
    ],
)
def test_whose_author_still_matters(kind, spec, reason, matters):
    world, plan = World("a"), {"plan": {"digest": DIGEST, "summary": ""}}
    world.add("ScopedInstall", "a", "waits", spec=INSTALL, status=plan)
    world.add("ScopedInstall", "a", "applied", spec=INSTALL, status={**plan, "appliedDigest": DIGEST})
    world.add(kind, "a", "c", spec=spec, status=status_with("Ready", "True", reason))
    assert is_used_up(world, world.model(kind, "a", "c")) != matters


@pytest.mark.parametrize(("held_by_name", "checked_again"), [(True, True), (False, False)])
def test_an_author_whose_rights_rest_on_extra_fields_is_warned_and_not_checked_again(held_by_name, checked_again):
    world = World("a").add("Export", "a", "db", spec={"name": "db"})
    if held_by_name:
        world.grant("alice", "a", EVERYTHING)
    review = Review(world.author("alice", "a")._replace(user=UserInfo("alice", extra={"cloud/role": ["owner"]})))
    stamps = asyncio.run(stamp(world.model("Export", "a", "db"), review))["annotations"]
    assert stamps[AUTHOR] == "alice"
    assert (bool(recorded_author(Meta(annotations=stamps))), not review.warnings) == (checked_again, checked_again)


@pytest.mark.parametrize("allowed", [True, False])
def test_the_api_server_is_asked_about_the_author_just_before_a_consent_that_waited_acts(monkeypatch, allowed):
    sent, world = [], World("a")
    world.add("Handover", "a", "h", annotations={AUTHOR: "alice", AUTHOR_GROUPS: "[]"}, spec={"namespace": "a"})
    handover, change = world.model("Handover", "a", "h"), Create(Ref("configmaps", "a", "x"), {})

    async def send(client, change, **options):
        sent.append(change)

    async def review(resource, spec):
        return {"allowed": allowed and spec["user"] == "alice"}

    async def test():
        client, models = SimpleNamespace(review=review), {Namespace.resource: Namespace, Handover.resource: Handover}
        cache = Cache(client, Settings(), models, {}, 60, {Namespace.resource: [], Handover.resource: [handover]})
        write = writer.Writer(client, cache, None).write(change, replace(acts_once(cache, handover), depends_on=()))
        (outcome,) = await asyncio.gather(write, return_exceptions=True)
        assert isinstance(outcome, writer.AuthorLostAccess) != allowed

    monkeypatch.setattr(writer, "send", send)
    run(test)
    assert sent == ([change] if allowed else [])


def test_every_author_is_checked_again_each_hour_although_nothing_changes():
    handover, queued = World("a").add("Handover", "a", "h", spec={"namespace": "a"}).model("Handover", "a", "h"), []

    async def test():
        models = {"namespaces": Namespace, Handover.resource: Handover}
        cache = Cache(None, Settings(), models, {}, 60, {"namespaces": [], Handover.resource: [handover]})
        reconciler = AuthorReconciler(
            SimpleNamespace(cache=cache, writer=writer.Writer(None, cache, None), listen=list.append, tasks=asyncio),
            [Handover],
        )
        reconciler.runner.add = queued.append
        reconciler.start()
        for _ in range(3):
            await asyncio.sleep(3600)  # the loop's clock jumps
            assert set(queued) == {handover.ref}
            queued.clear()

    run(test)


def test_an_api_server_that_does_not_answer_gives_no_verdict_on_an_author():
    stamps, failures = {AUTHOR: "alice", AUTHOR_GROUPS: "[]"}, [ApiError(503, "ServiceUnavailable", "down")]
    world = World("a").add("Export", "a", "db", annotations=stamps, spec={"name": "db"})
    export = world.model("Export", "a", "db")

    async def review(resource, spec):
        if failures:
            raise failures[0]
        return {"allowed": False}

    async def test():
        client, models = SimpleNamespace(review=review), {each.resource: each for each in (Namespace, Export, *MODELS)}
        cache = Cache(client, Settings(), models, {}, 60, dict.fromkeys(models, ()) | {Export.resource: [export]})
        with LeaderContext(client, cache, None) as ctx:
            async with ctx.tasks:
                AuthorReconciler(ctx, [Export]).runner.start()

                async def verdict():
                    await asyncio.sleep(600)  # the loop's clock jumps
                    with ctx.tracker.reading(Mock(), "test") as view:
                        return view.result(AuthorCheck, export.ref)

                assert await verdict() is None
                failures.clear()
                assert (await verdict()).decision.denied
                for task in asyncio.all_tasks() - {asyncio.current_task()}:
                    task.cancel()

    run(test)
