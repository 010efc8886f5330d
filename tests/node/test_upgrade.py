"""The last release's image, with every feature in use, upgraded to this checkout's while tenants write.

The tests run in order, and only with --live-upgrade.
"""

import itertools
import json
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from hedgerow.features.tree.budgets import RECOUNT
from hedgerow.lab.binaries import cache_folder
from hedgerow.lab.lab import NAMESPACE
from hedgerow.lab.node.image import IMAGE
from tests.slow.upgrade import scenario, state
from tests.slow.upgrade.compare import lost
from tests.support.api import eventually
from tests.support.budgets import await_use, claim, give_budget
from tests.support.certificates import fixed_authority, text
from tests.support.cluster import author_condition, refusal, rule
from tests.support.command import as_admin, as_user
from tests.support.doctor import checks
from tests.support.family import Family, await_line
from tests.support.installs import Tenant, config_map
from tests.support.pair import Pair
from tests.support.paths import ROOT
from tests.support.pods import in_operator, operator_pods
from tests.support.widgets import WIDGETS
from tests.support.workloads import workload

pytestmark = [pytest.mark.live_upgrade, pytest.mark.timeout(1800)]

RELEASE, RELEASED_IMAGE = "82435f5", "hedgerow:0.2.0"
ARGO_CD = "system:serviceaccount:argocd:argocd-application-controller"
SCRAPE = """
import ssl, sys, urllib.request as web
request = web.Request(sys.argv[1], headers={"Authorization": f"Bearer {sys.argv[2]}"})
print(web.urlopen(request, context=ssl._create_unverified_context()).read().decode())
"""


@pytest.fixture(scope="module")
def release():
    """Its source, with its own command line and image. Its build has its own cache, as a build drops older images."""
    cache = cache_folder() / f"release-{RELEASE}"
    (source := cache / "source").mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "--extract"], input=archive, cwd=source, check=True)
    subprocess.run(["make", "image"], cwd=source, env={**os.environ, "XDG_CACHE_HOME": str(cache)}, check=True)
    return source


@pytest.fixture(scope="module")
def cluster(release, upstream, empty_node):
    """The release, installed and filled by its own command line."""

    def released(*arguments):
        subprocess.run([release / ".venv/bin/hedgerow", *arguments], env=lab.admin.environment, check=True)

    lab = empty_node.lab
    lab.node.load(release / "dist/hedgerow-image.tar")
    eventually(lambda: RELEASED_IMAGE in str(empty_node.admin.list("Node")))
    state.install_other_crds(empty_node, upstream)
    (values := lab.folder / "values.json").write_text(json.dumps(scenario.VALUES))
    released("install", f"--image={RELEASED_IMAGE}", f"--values={values}")
    (lab.folder / "pod/token").write_text(lab.admin.run("kubectl", "create", "token", "hedgerow", "-n", NAMESPACE))
    scenario.Scenario(empty_node, released).play()
    return empty_node


class Load:
    """Tenants who keep writing. Each repeats a write that is refused, as the changelog says to."""

    def __init__(self, cluster):
        self.cluster, self.pair, self.family = cluster, Pair(cluster), Family(cluster)
        self.tenant = Tenant(cluster).account(rule("get create patch delete", "secrets"))
        self.writes = (self.rotate, self.share, self.nest, self.charge, self.refer, self.revise)
        self.accepted, self.refused = {}, []
        self.pair.share(data={"password": "0"})
        self.pair.tenant.secret(self.pair.there, "root", {"ca.crt": text(fixed_authority("Root"))})
        sources = [{"secret": {"name": "root", "key": "ca.crt"}}]
        bundle = {"sources": sources, "target": {"configMap": {"key": "ca.crt"}}}
        self.pair.tenant.create("NamespacedBundle", self.pair.there, "ca", spec=bundle)
        give_budget(cluster, self.family.root, {"persistentvolumeclaims": 1000})
        self.pair.export("referred", name="db", mode="Reference")
        cluster.grant(self.pair.tenant, self.pair.there, rule("create", WIDGETS))
        self.tenant.install(self.tenant.source("v0", config_map("x", v="0")))
        self.tenant.reason("Installed")

    @contextmanager
    def running(self):
        def repeat(write):
            for number in itertools.count(1):
                write(number)
                self.accepted[write.__name__] = number
                if done.wait(2):
                    return

        done = threading.Event()
        with ThreadPoolExecutor(len(self.writes)) as pool:
            writers = [pool.submit(repeat, write) for write in self.writes]
            try:
                yield
            finally:
                done.set()
        for writer in writers:
            writer.result()

    def _insist(self, kind, write):
        def is_accepted():
            if said := refusal(write):
                self.refused.append((time.monotonic(), kind, said))
            return not said

        eventually(is_accepted, seconds=180)

    def rotate(self, number):
        pair = self.pair
        pair.owner.rotate(pair.home, "db", password=str(number))
        pair.tenant.rotate(pair.there, "root", **{"ca.crt": text(fixed_authority(f"Root {number}"))})

    def share(self, number):
        name = f"s{number}"
        self.pair.owner.secret(self.pair.home, name, {"password": name})
        self._insist("Export", lambda: self.pair.export(name))
        self._insist("Import", lambda: self.pair.accept(name))

    def nest(self, number):
        owner, root = self.family.owner, self.family.root
        self._insist("SubNamespace", lambda: owner.create("SubNamespace", root, f"{root}-{number}", spec={}))

    def charge(self, number):
        at = "PersistentVolumeClaim", self.family.root, f"c{number}"
        self._insist(at[0], lambda: self.family.owner.create(*at, spec=claim()))

    def refer(self, number):
        spec = {"secretRef": {"namespace": self.pair.home, "name": "db"}}
        self._insist("Widget", lambda: self.pair.tenant.create("Widget", self.pair.there, f"w{number}", spec=spec))

    def revise(self, number):
        source = self.tenant.source(f"v{number}", config_map("x", v=str(number)))
        self._insist("ScopedInstall", lambda: self.tenant.edit(source=source))


def start_workloads(cluster):
    """An install whose Pod runs, and reads a copy that would restart it if it changed."""
    pair = Pair(cluster)
    pair.share()
    pair.tenant.patch("Import", pair.there, "db", spec={"restartWorkloads": True})
    pair.imported("Placed")
    tenant = Tenant(cluster)
    tenant.here, tenant.user = pair.there, pair.tenant
    tenant.account(rule("get create patch delete", "deployments.apps"), rule("get create patch delete", "secrets"))
    tenant.install(tenant.source("v1", workload("Deployment", "", "web")))
    eventually(lambda: tenant.reason("Installed"), seconds=90)
    return tenant.here


def foretold(cluster):
    findings = json.loads(as_admin(cluster, "audit", "--all", "-o", "json", expect=None).stdout)["findings"]
    objects = (finding["object"] for finding in findings if finding["rule"] == "changed-by-upgrade")
    return {(each["resource"].partition(".")[0], each["name"]) for each in objects}


def has_sandbox(cluster, address, token="none"):
    """By the leader's metrics, which are read in its own Pod."""
    scraped = in_operator(cluster, "python", "-c", SCRAPE, f"{address}/metrics", token)
    return "\nhedgerow_install_sandbox_enforced 1" in scraped.stdout


def follow_the_changelog(cluster):
    admin, old_pods = cluster.admin, operator_pods(cluster)
    (binding,) = (each["metadata"]["name"] for each in admin.list("ClusterRoleBinding") if ARGO_CD in str(each))
    assert foretold(cluster) == {
        ("exports", "left"),
        ("clusterrolebindings", binding),
        ("namespaces", "games"),
        ("deployments", "hedgerow"),
    }
    assert has_sandbox(cluster, "http://127.0.0.1:8080")
    as_user(cluster, cluster.user("alice"), "renew", "export/left", "-n", "vault")
    as_admin(cluster, "install", f"--image={IMAGE}", f"--set=trustedAccounts={{{ARGO_CD}}}")
    eventually(lambda: admin.names("Pod", NAMESPACE).isdisjoint(old_pods), seconds=90)
    admin.label("games", {"hedgerow.dev/team": "games"})


@pytest.fixture(scope="module")
def upgrade(cluster):
    running = start_workloads(cluster)
    before = {at: body for at, body in state.read(cluster).items() if not is_the_charts(body)}
    load = Load(cluster)
    with load.running():
        eventually(lambda: len(load.accepted) == len(load.writes))
        began = time.monotonic()
        follow_the_changelog(cluster)
        ended, so_far = time.monotonic(), dict(load.accepted)
        eventually(lambda: all(load.accepted[name] > number + 1 for name, number in so_far.items()), seconds=60)
    return SimpleNamespace(before=before, running=running, load=load, began=began, ended=ended)


def is_the_charts(body):
    _, namespace, name = state.address(body)
    is_helms = body["metadata"].get("annotations", {}).get("meta.helm.sh/release-name") == "hedgerow"
    return is_helms or (namespace == NAMESPACE and name != "roots")


def test_every_accepted_write_arrives(cluster, upgrade):
    load, accepted = upgrade.load, upgrade.load.accepted
    pair, root = load.pair, load.family.root
    eventually(lambda: pair.values() == {"password": str(accepted["rotate"])}, seconds=90)
    latest = text(fixed_authority(f"Root {accepted['rotate']}"))
    eventually(lambda: pair.tenant.get("ConfigMap", pair.there, "ca")["data"] == {"ca.crt": latest})
    for name in (f"s{number + 1}" for number in range(accepted["share"])):
        pair.imported("Placed", name)
        assert pair.values(name) == {"password": name}
        author_condition(cluster, "Export", pair.home, name, "True")
    for name in (f"{root}-{number + 1}" for number in range(accepted["nest"])):
        cluster.reason("SubNamespace", root, name, "Placed")
        await_line(cluster, name, root)
    await_use(cluster, root, {"persistentvolumeclaims": str(accepted["charge"])})
    assert len(cluster.admin.list("Widget", pair.there)) == accepted["refer"]
    assert cluster.events(pair.there, "ReferenceViolation") == []
    load.tenant.await_data("x", v=str(accepted["revise"]))
    load.tenant.reason("Installed")


def test_only_consents_and_references_were_refused_and_only_while_an_old_replica_ran(upgrade, report):
    times = [moment for moment, _, _ in upgrade.load.refused]
    report(
        f"The steps took {upgrade.ended - upgrade.began:.0f} s. Accepted: {upgrade.load.accepted}. "
        f"{len(times)} writes were refused, over {max(times, default=0) - min(times, default=0):.0f} s."
    )
    for _, kind, said in upgrade.load.refused:
        assert kind in (*state.OWN_KINDS, "Widget") and "failed calling webhook" in said
    assert all(upgrade.began < moment < upgrade.ended for moment in times)


def test_every_object_keeps_its_uid_and_content(cluster, upgrade):
    now = state.read(cluster)
    assert [at for at in upgrade.before if at not in now] == []
    for at, old in upgrade.before.items():
        assert now[at]["metadata"]["uid"] == old["metadata"]["uid"], at
        assert list(lost(kept(old), kept(now[at]))) == [], at
        assert [now[at].get(key) for key in ("data", "binaryData")] == [old.get(key) for key in ("data", "binaryData")]


def kept(body):
    content = {key: value for key, value in body.items() if key not in ("metadata", "status")}
    if body["kind"] == "ResourceQuota":  # the operator changes that entry to have it counted again
        content["spec"] = {**body["spec"], "hard": body["spec"]["hard"] | {RECOUNT: ""}}
    return {**content, "labels": body["metadata"].get("labels", {}), "gone": "deletionTimestamp" in body["metadata"]}


def test_every_object_is_in_the_state_that_it_was_in_and_every_install_has_its_revisions(cluster, upgrade):
    def states(objects):
        own = {at: objects[at] for at in upgrade.before if at[0] in state.OWN_KINDS}
        return {
            at: (state.ready(body), [each["number"] for each in body["status"].get("history", ())])
            for at, body in own.items()
        }

    used = (("Approval", "apps", "app-approve"), ("Approval", "web", "manual-approve"))  # an Approval now counts once
    expected = states(upgrade.before) | dict.fromkeys(used, (("True", "Spent"), []))

    def agrees():
        assert states(state.read(cluster, state.OWN_KINDS)) == expected
        return True

    assert eventually(agrees)


def test_no_workload_was_restarted(cluster, upgrade):
    (pod,) = cluster.admin.list("Pod", upgrade.running)
    before = upgrade.before["Pod", upgrade.running, pod["metadata"]["name"]]
    assert pod["status"]["containerStatuses"] == before["status"]["containerStatuses"]


def test_the_audit_has_no_step_left_and_the_doctor_finds_no_fault(cluster, upgrade):
    pods = operator_pods(cluster).values()
    assert [pod["spec"]["containers"][0]["image"] for pod in pods] == [IMAGE, IMAGE]
    assert [pod["status"]["containerStatuses"][0]["restartCount"] for pod in pods] == [0, 0]
    assert foretold(cluster) == set()
    eventually(lambda: has_sandbox(cluster, "https://127.0.0.1:8443", cluster.scraper_token))  # bound as the step says
    assert checks(cluster, "--probe")


def test_what_the_release_stored_still_follows_rolls_back_and_is_withdrawn(cluster, upgrade):
    alice = cluster.user("alice")
    alice.rotate("vault", "left", password="second")
    alice.delete("Export", "vault", "withdrawn")
    as_user(cluster, alice, "rollback", "store", "-n", "web")
    assert alice.get("ConfigMap", "web", "store")["data"] == {"word": "one"}
    eventually(lambda: alice.values("web", "left") == {"password": "second"})
    cluster.gone("Secret", "web", "withdrawn")
