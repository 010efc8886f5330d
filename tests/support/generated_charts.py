"""Small charts from a seed, with the traits in which an installer may differ from Helm."""

import json
import random
from typing import NamedTuple

import yaml

from tests.support.charts import hook, packed, template

KINDS = ("ConfigMap", "Secret", "Service", "ServiceAccount")
# Each namespace holds these before the chart is installed.
GIVEN_PORTS = [{"name": "https", "port": 443}, {"name": "other", "port": 8080}]
GIVEN_DATA = {"text": 'a "b" {{ c }} \\ é 🌳\n\t`d`', "number": "7"}

_SERVICE = '(lookup "v1" "Service" $.Release.Namespace "given")'
_GIVEN = '(lookup "v1" "ConfigMap" $.Release.Namespace "given")'
_OF_THE_CLUSTER = (
    f"eq (index {_SERVICE}.spec.ports 0).port 443",
    f"{_SERVICE}.spec.ports | toJson",
    f"(last {_SERVICE}.spec.ports).port | typeOf",
    f"add1 (first {_SERVICE}.spec.ports).targetPort",
    f"{_GIVEN}.data.text",
    f"{_GIVEN}.data | toYaml",
    f'(lookup "v1" "Service" $.Release.Namespace {_GIVEN}.metadata.name).spec.clusterIP',
    '"absent" | lookup "v1" "Secret" $.Release.Namespace | toJson',
    'dig "data" "at" "nothing" (lookup "v1" "ConfigMap" $.Release.Namespace "main")',
    '(lookup "v1" "Pod" $.Release.Namespace "").items | toJson',
    '$.Capabilities.APIVersions.Has "GROUP/v1"',
    '$.Capabilities.APIVersions.Has "GROUP/v1/Thing"',
    '$.Capabilities.APIVersions.Has "GROUP/v1beta1"',
    '$.Capabilities.APIVersions.Has "policy/v1beta1"',
    '"apps/v1/Deployment" | $.Capabilities.APIVersions.Has',
)
_OF_THE_RELEASE = (
    "$.Release.Revision", "$.Release.IsUpgrade", "$.Release.Service", "$.Chart.Version", "$.Template.Name",
    "$.Values.word", "$.Values.odd", "typeOf $.Values.odd", "toJson $.Values.global", "toJson $.Values.imported",
    "toJson $.Values.exported", 'omit $.Values "text" | toJson', "keys $.Subcharts | sortAlpha",
    '$.Files.Get "files/text"',
)  # fmt: skip
_THROUGH_TPL = (
    "tpl $.Values.text $",
    "$ | tpl $.Values.text",
    'tpl ($.Files.Get "files/text") $ | upper',
    'tpl "{{ tpl .Values.text . }}" $',
    '(tpl (toYaml (dict "a" $.Values.word)) $)',
)
_ODD = (
    0,
    1,
    1.5,
    10**6,
    2**53 + 1,
    1e21,
    -3,
    True,
    None,
    "",
    "1",
    "no",
    "0755",
    "é🌳\u2028",
    [],
    {},
    [1, None],
    {"a": None},
)
_EVENTS = ("pre-install", "post-install", "pre-upgrade", "post-upgrade", "pre-delete", "post-delete", "test")


class Release(NamedTuple):
    files: dict
    values: dict


class Case(NamedTuple):
    releases: list[Release]  # the one to install, and the one to upgrade to
    published: list[dict]  # the charts that the repository must hold


def crd(group):
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    versions = [
        {"name": name, "served": name == "v1", "storage": name == "v1", "schema": schema} for name in ("v1", "v1beta1")
    ]
    spec = {"group": group, "scope": "Namespaced", "names": {"kind": "Thing", "plural": "things"}, "versions": versions}
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    return yaml.safe_dump({**head, "metadata": {"name": f"things.{group}"}, "spec": spec})


def case_of(seed, group, repository):
    """`group` is for its CRD, which two releases in one cluster must not share."""
    return _Writer(seed, group, repository).case()


class _Writer:
    def __init__(self, seed, group, repository):
        self.random, self.group, self.repository = random.Random(seed), group, repository
        self.published, self.names = [], []
        # An upgrade that turns on a dependency creates its crds/ in Hedgerow and not in Helm, as the docs say.
        self.switches_at_upgrade = self.maybe()

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def some(self, choices, most):
        return self.random.sample(choices, self.random.randint(1, most))

    def case(self):
        first = self.chart("shop", "1.0.0", depth=0)
        first["templates/main.yaml"] = template("main", at=".Chart.Version")
        second = {name: text for name, text in first.items() if not ("templates/own" in name and self.maybe(0.25))}
        second["Chart.yaml"] = json.dumps(json.loads(first["Chart.yaml"]) | {"version": "1.1.0"})
        second["templates/added.yaml"] = self.manifest("added")
        switches = self.switches()
        later = self.switches() if self.switches_at_upgrade else switches
        return Case([Release(first, self.values(switches)), Release(second, self.values(later))], self.published)

    def switches(self):
        tags = {tag: self.maybe(0.7) for tag in ("front", "back") if self.maybe()}
        return {"tags": tags} | {name: {"enabled": self.maybe(0.7)} for name in self.names if self.maybe()}

    def values(self, switches):
        given = {"odd": self.random.choice(_ODD), "global": {"shared": self.random.choice(_ODD)}, "word": None}
        values = {key: value for key, value in given.items() if self.maybe()}
        for name in self.names:
            values[name] = switches.get(name, {}) | ({"odd": self.random.choice(_ODD)} if self.maybe() else {})
        return values | {"tags": switches["tags"]}

    def text(self):
        pipeline = self.random.choice((*_OF_THE_CLUSTER, "$.Release.Name")).replace("GROUP", self.group)
        forms = ("x {{ %s }} lookup", "{{- with %s -}} {{ . }} {{- end }}", "{{ $a := %s }}{{/* }} tpl */}}{{ $a }}")
        return self.random.choice(forms) % pipeline

    def manifest(self, stem):
        kind, annotations = self.random.choice((*KINDS, "ConfigMap", "ConfigMap")), {}
        if self.maybe(0.3):
            policy = self.random.choice((None, "hook-succeeded", "before-hook-creation,hook-failed"))
            annotations = hook(",".join(self.some(_EVENTS, 3)), self.random.randint(-1, 1), policy)
        elif self.maybe(0.2):
            annotations = {"helm.sh/resource-policy": "keep"}
        pipelines = [*self.some(_OF_THE_RELEASE, 3), *self.some(_OF_THE_CLUSTER, 1), *self.some(_THROUGH_TPL, 1)]
        data = {f"k{number}": each.replace("GROUP", self.group) for number, each in enumerate(pipelines)}
        text = template(f"NAME-{stem}", kind, annotations, **data).replace("NAME", "{{ .Chart.Name }}")
        if kind in ("Service", "ServiceAccount"):
            text = text.partition("\ndata:")[0] + "\nspec: {clusterIP: None}" * (kind == "Service")
        if not annotations and self.maybe(0.15):
            return f"{text}\n---\n{text}"
        return text

    def chart(self, name, version, depth):
        values = {"word": f"{name} {version}", "text": self.text(), "odd": self.random.choice(_ODD)}
        values |= {"exports": {"offer": {"exported": {name: 1}}}, "table": {"from": name, "size": 2}}
        values |= {"global": {name: version, "shared": name}} if self.maybe() else {}
        files = {"values.yaml": json.dumps(values, ensure_ascii=False), "files/text": self.text()}
        files |= {f"templates/own{n}.yaml": self.manifest(f"{n}") for n in range(self.random.randint(1, 3 - depth))}
        if (depth == 0 or not self.switches_at_upgrade) and self.maybe(0.4):
            files["crds/things.yaml"] = crd(self.group)
            thing = {"apiVersion": f"{self.group}/v1", "kind": "Thing", "metadata": {"name": "{{ .Chart.Name }}"}}
            has = f'.Capabilities.APIVersions.Has "{self.group}/v1/Thing"'
            files["templates/thing.yaml"] = f"{{{{ if {has} }}}}\n{yaml.safe_dump(thing)}{{{{ end }}}}"
            if self.maybe():
                files["crds/more.yml"] = yaml.safe_dump(
                    {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "beside"}}
                )
        needs = []
        for part in (
            ("db", "web")[: self.random.randint(0, 2)]
            if depth == 0
            else [f"{name}-base"] * (depth == 1 and self.maybe(0.3))
        ):
            needs += self.dependency(part, files, depth)
        described = {"apiVersion": "v2", "name": name, "version": version, "dependencies": needs}
        return files | {"Chart.yaml": json.dumps(described)}

    def dependency(self, name, files, depth):
        """Its entries in Chart.yaml. What is not left to be downloaded is added to `files`."""
        forms = (["1.0.0"], ["1.0.0", "1.0.0"], ["1.0.0", "2.1.0"]) if depth == 0 else (["1.0.0"],)
        versions, place = (
            self.random.choice(forms),
            self.random.choice(("folder", "archive", "repository")[: 3 - depth]),
        )
        for version in dict.fromkeys(versions):
            # Under two aliases, its own dependency would render the same objects twice, with other values.
            part = self.chart(name, version, depth + len(versions))
            if place == "folder":
                files |= {f"charts/{name}{version[0]}/{path}": text for path, text in part.items()}
            elif place == "archive":
                files[f"charts/{name}-{version}.tgz"] = packed(part, name)
            self.published += [part] * (depth == 0)
        entries = []
        for number, version in enumerate(versions):
            alias = f"{name}{number}" if number or self.maybe(0.3) else ""
            entry = {"name": name, "version": self.random.choice((version, f"{version[0]}.x", f"^{version}"))}
            entry |= {"alias": alias} if alias else {}
            entry |= {"repository": self.repository} if depth == 0 else {}
            optional = {
                "condition": f"{alias or name}.enabled,global.absent",
                "tags": self.some(("front", "back"), 2),
                "import-values": self.some(("offer", {"child": "table", "parent": "imported"}), 2),
            }
            entries.append(entry | {key: value for key, value in optional.items() if self.maybe()})
            self.names += [alias or name] * (depth == 0)
        return entries
