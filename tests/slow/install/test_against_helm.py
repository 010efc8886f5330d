"""helm install, upgrade and uninstall beside ours, on one small chart for each trait."""

import pytest
import yaml

from tests.support.api import eventually
from tests.support.charts import chart, hook, packed, template
from tests.support.cluster import unique

KEEP = {"helm.sh/resource-policy": "keep"}
VERSION = ".Chart.Version"
LOOKUP = '(lookup "v1" "ConfigMap" .Release.Namespace "first")'
SERVES = {
    "workload": "apps/v1/Deployment", "group": "policy/v1", "core": "v1/Pod", "ours": "hedgerow.dev/v1alpha1/Export",
    "removed": "policy/v1beta1", "off": "storage.k8s.io/v1alpha1", "part": "apps/v", "subresource": "apps/v1/Scale",
}  # fmt: skip
SUBCHART = {"Chart.yaml": "{apiVersion: v2, name: part, version: 1.0.0}", "values.yaml": "word: default"}
SUBCHART["templates/a.yaml"] = template(
    "part", word=".Values.word", found=f"{LOOKUP} | empty", number=".Release.Revision"
)
HOOKS = {
    "stays": template("stays", annotations=hook("pre-install,pre-upgrade"), at=VERSION),
    "goes": template("goes", annotations=hook("pre-install,post-upgrade", -5, "hook-succeeded"), at=VERSION),
    "once": template("once", "Secret", hook("post-install"), at=VERSION),
    "before": template("before", annotations=hook("pre-delete"), at=VERSION),
    "after": template("after", annotations=hook("post-delete", 0, "hook-failed"), at=VERSION),
    "test": template("test", annotations=hook("test"), at=VERSION),
    "first": template("first", at=VERSION),
}
# The templates and other files of the first version, and the templates that the second leaves out.
TRAITS = {
    "release": (
        {
            "a": template(
                "a",
                name=".Release.Name",
                upgrade=".Release.IsUpgrade",
                install=".Release.IsInstall",
                number=".Release.Revision",
            )
        },
        {},
        (),
    ),
    "capabilities": (
        {
            "a": template(
                "a",
                kube=".Capabilities.KubeVersion.Version",
                **{key: f'$.Capabilities.APIVersions.Has "{each}"' for key, each in SERVES.items()},
            )
        },
        {},
        (),
    ),
    "lookup": (
        {
            "first": template("first", at=VERSION),
            "a": template(
                "a",
                was=f'dig "data" "at" "nothing" {LOOKUP}',
                listed='(lookup "v1" "Service" .Release.Namespace "").items | default list | len',
                word='"lookup"',
                piped='"first" | lookup "v1" "ConfigMap" .Release.Namespace | empty',
            ),
        },
        {},
        (),
    ),
    "keep": (
        {
            "a": template("a", annotations=KEEP, at=VERSION),
            "b": template("b", annotations=KEEP, at=VERSION),
            "c": template("c", at=VERSION),
            "d": template("d", at=VERSION),
        },
        {},
        ("b", "c"),
    ),
    "hooks": (HOOKS, {}, ()),
    "dependencies": (
        {"first": template("first", at=VERSION)},
        {"charts/part-1.0.0.tgz": packed(SUBCHART, "part"), "values.yaml": "part: {word: given}"},
        (),
    ),
    "repeated keys": ({"a": template("a", at='"old"') + "\n  at: new\n  empty:"}, {}, ()),
}


@pytest.mark.parametrize("trait", TRAITS)
def test_the_objects_are_helms_after_each_step(team, trait):
    def agree():
        assert team.objects(team.here) == team.objects(theirs)
        return True

    (templates, files, dropped), theirs = TRAITS[trait], team.cluster.namespace("theirs")
    later = {name: text for name, text in templates.items() if name not in dropped}
    for verb, version in (("install", chart("1.0.0", files, **templates)), ("upgrade", chart("1.1.0", files, **later))):
        team.deploy(version)
        team.helm(verb, theirs, version)
        team.reason("Installed")
        assert agree() and team.objects(theirs)
    team.uninstall()
    team.helm("uninstall", theirs)
    agree()
    eventually(lambda: not any(name.startswith("hedgerow.") for name in team.user.names("Secret", team.here)), 60)


def crd(group, *versions):
    schema = {"openAPIV3Schema": {"type": "object"}}
    served = [{"name": version, "served": True, "storage": version == "v1", "schema": schema} for version in versions]
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": "Thing", "plural": "things"}, "versions": served}
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    return yaml.safe_dump({**head, "metadata": {"name": f"things.{group}"}, "spec": spec})


def test_crds_are_created_first_and_neither_upgraded_nor_deleted_unless_asked(team):
    def versions(group):
        found = team.cluster.admin.get("CustomResourceDefinition", "", f"things.{group}")
        return [version["name"] for version in found["spec"]["versions"]]

    def release(group, number, *served):
        thing = yaml.safe_dump({"apiVersion": f"{group}/v1", "kind": "Thing", "metadata": {"name": "one"}})
        return chart(number, {"crds/things.yaml": crd(group, *served)}, thing=thing)

    ours, theirs, there = f"{unique('ours')}.example.com", f"{unique('theirs')}.example.com", team.cluster.namespace()
    for verb, number, served in (("install", "1.0.0", ["v1"]), ("upgrade", "1.1.0", ["v1", "v2"])):
        team.deploy(release(ours, number, *served))
        team.helm(verb, there, release(theirs, number, *served))
        plan = team.reason("Installed")["status"]["plan"]
        assert versions(ours) == versions(theirs) == ["v1"]
    assert [each["verbs"] for each in plan["needed"] if each["resource"] == "customresourcedefinitions"] == [
        ["create", "get", "patch"]
    ]
    team.edit(upgradeCRDs=True)
    eventually(lambda: versions(ours) == ["v1", "v2"])
    team.uninstall()
    team.helm("uninstall", there)
    assert versions(ours) and versions(theirs)
