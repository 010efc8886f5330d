"""Generated charts are installed, upgraded and uninstalled by Helm and by Hedgerow, and the results are compared."""

import base64
import json
from itertools import groupby

import pytest

from tests.support.api import eventually
from tests.support.charts import comparable, publish
from tests.support.cluster import role_ref, rule, unique
from tests.support.generated_charts import GIVEN_DATA, GIVEN_PORTS, KINDS, case_of, crd
from tests.support.rendering import write

MANAGE = "get list create patch delete"
NOT_THE_CHARTS = ("sh.helm.release.", "hedgerow.app.", "kube-root-ca", "default", "installer", "given")


def pytest_generate_tests(metafunc):
    if "offset" in metafunc.fixturenames:
        metafunc.parametrize("offset", range(metafunc.config.getoption("--soak-charts")))


@pytest.mark.parametrize("seed", [1, 2, 3, 105, 120])
def test_a_generated_chart_gives_helms_objects_after_each_step(team, seed):
    compare(team, seed)


@pytest.mark.soak
def test_at_length(team, soak_seed, offset):
    compare(team, soak_seed + offset)


class Side:
    """One of the two releases. They differ in their namespace, and in the group of their CRD."""

    def __init__(self, team, namespace, seed):
        self.admin, self.namespace, self.group = team.cluster.admin, namespace, f"{unique('things')}.example.com"
        self.tools, self.place = team.cluster.lab.admin, f"/{unique('charts')}"
        self.releases, published = case_of(seed, self.group, team.web.url + self.place)
        for files in published:
            publish(team.web, files, self.place)
        self.admin.create("Service", namespace, "given", spec={"clusterIP": "None", "ports": GIVEN_PORTS})
        self.admin.create("ConfigMap", namespace, "given", data=GIVEN_DATA)

    def definition(self):
        return self.admin.get("CustomResourceDefinition", "", f"things.{self.group}")

    def define(self):
        """Without `--wait`, Helm reads the cluster's APIs at once, and at times misses a CRD that it just made."""
        self.tools.run("kubectl", "apply", "--server-side", "-f-", stdin=crd(self.group))
        eventually(lambda: self.group in self.tools.run("kubectl", "api-resources", f"--api-group={self.group}"))

    def was_defined_by_helm(self):
        found = self.definition()
        return bool(found) and any(each["manager"] == "helm" for each in found["metadata"]["managedFields"])

    def stored(self):
        """In the order in which they were last written."""
        found = [{**each, "kind": kind} for kind in KINDS for each in self.admin.list(kind, self.namespace)]
        if self.definition():
            listed = self.tools.run("kubectl", "get", "--raw", f"/apis/{self.group}/v1/things")
            found += json.loads(listed)["items"]
        own = (each for each in found if not each["metadata"]["name"].startswith(NOT_THE_CHARTS))
        return sorted(own, key=lambda each: int(each["metadata"]["resourceVersion"]))

    def objects(self):
        found = {f"{each['kind']}/{each['metadata']['name']}": comparable(each) for each in self.stored()}
        for secret in (each for each in found.values() if each["kind"] == "Secret"):
            secret["data"] = {key: base64.b64decode(value).decode() for key, value in secret["data"].items()}
        return json.loads(json.dumps(found).replace(self.namespace, "NAMESPACE").replace(self.group, "GROUP"))

    def order(self):
        return [kind for kind, _ in groupby(each["kind"] for each in self.stored())]


def compare(team, seed):
    ours, theirs = Side(team, team.here, seed), Side(team, team.cluster.namespace("theirs"), seed)
    entitle(team, ours.group)
    for verb, mine, helms in zip(("install", "upgrade"), ours.releases, theirs.releases, strict=True):
        spec = {"serviceAccountName": "installer", "source": publish(team.web, mine.files, ours.place)}
        if verb == "install":
            team.install(spec["source"], values=mine.values)
        else:  # a merge patch could neither drop a value nor hold a null
            replacing = json.dumps(
                [{"op": "add", "path": "/spec", "value": spec | {"values": mine.values}}], ensure_ascii=False
            )
            ours.tools.run("kubectl", "patch", "scopedinstall/app", "-n", team.here, "--type=json", "-p", replacing)
        folder = built(team, helms.files)
        values = write(team.web.folder, {"values.json": json.dumps(helms.values, ensure_ascii=False)}) / "values.json"
        team.reason("Installed")
        if verb == "install" and ours.definition():
            theirs.define()
        theirs.tools.run("helm", verb, "app", folder, "-n", theirs.namespace, "-f", values)
        assert bool(ours.definition()) == theirs.was_defined_by_helm(), f"seed {seed}"
        assert ours.objects() == theirs.objects(), f"seed {seed}, after the {verb}"
        assert verb == "upgrade" or ours.order() == theirs.order(), f"seed {seed}"
    team.uninstall()
    team.helm("uninstall", theirs.namespace)
    assert ours.objects() == theirs.objects(), f"seed {seed}, after the uninstall"
    for side in (ours, theirs):
        side.tools.run("kubectl", "delete", "crd", f"things.{side.group}", "--ignore-not-found", "--wait=false")


def built(team, files):
    """Helm has to be told to download what charts/ lacks. It would download the rest again, so that is put aside."""
    folder, described = write(team.web.folder / unique("chart"), files), json.loads(files["Chart.yaml"])
    lacking = [
        each
        for each in described["dependencies"]
        if not any(name.startswith(f"charts/{each['name']}") for name in files)
    ]
    if lacking:
        scratch = write(
            team.web.folder / unique("chart"), {"Chart.yaml": json.dumps(described | {"dependencies": lacking})}
        )
        own = (
            f"--{flag}={scratch.with_suffix(f'.{flag}')}"
            for flag in ("repository-config", "repository-cache", "content-cache")
        )
        team.cluster.lab.admin.run("helm", "dependency", "build", scratch, *own)
        write(folder, {f"charts/{each.name}": each.read_bytes() for each in scratch.glob("charts/*")})
    return folder


def entitle(team, group):
    resources = ("configmaps", "secrets", "services", "serviceaccounts", "pods", f"things.{group}")
    team.account(*(rule(MANAGE, resource) for resource in resources))
    admin, account = team.cluster.admin, {"kind": "ServiceAccount", "name": "installer", "namespace": team.here}
    admin.create("ClusterRole", "", group, rules=[rule(MANAGE, "customresourcedefinitions.apiextensions.k8s.io")])
    admin.create("ClusterRoleBinding", "", group, roleRef=role_ref("ClusterRole", group), subjects=[account])
