"""The corners in which a chart is read, ordered and reported as Helm does it. No cluster is needed."""

import asyncio
import base64
import json

import bcrypt
import pytest
import yaml

from hedgerow.features.install.offline import guessed_kinds
from hedgerow.model.manifests import addressed, in_deletion_order
from hedgerow.model.problem import Problem
from hedgerow.render.sandbox import run_worker
from tests.support.charts import chart, hook, packed, publish, template
from tests.support.generated_charts import crd
from tests.support.plans import APP, items_of
from tests.support.rendering import render, render_job, write

WEB = ["v1", "Service", "ns", "web"]
LOOKUP = '(lookup "v1" "Service" "ns" "web")'
FOUND = {
    "spec": {"ports": [{"port": 443}], "big": 2**53 + 1, "half": 0.5, "none": None, "list": [None, [], {}, "}}\n"]}
}
IN_HELMS_ORDER = [
    "scheduling.k8s.io/v1 PriorityClass", "v1 Namespace", "policy/v1 PodDisruptionBudget", "v1 Secret",
    "storage.k8s.io/v1 StorageClass", "v1 PersistentVolume", "v1 PersistentVolumeClaim", "v1 Service", "v1 Pod",
    "apps/v1 Deployment", "batch/v1 Job", "networking.k8s.io/v1 IngressClass", "networking.k8s.io/v1 Ingress",
    "example.com/v1 Apple",
]  # fmt: skip


def bundle_of(folder, files, **order):
    job = render_job(write(folder, files))
    job["order"] |= order
    return asyncio.run(run_worker("render", job))


def items_in(bundle):
    return addressed(
        bundle["manifests"], guessed_kinds(bundle["manifests"]), APP._replace(namespace="ns"), bundle["crds"]
    )


def bare(kind):
    return dict(zip(("apiVersion", "kind"), kind.split(), strict=True), metadata={"name": "x"})


def test_objects_are_applied_in_helms_order_and_deleted_in_it(tmp_path):
    manifests, kinds = list(map(bare, sorted(IN_HELMS_ORDER))), [each.split()[1] for each in IN_HELMS_ORDER]
    of_a_chart = items_in(bundle_of(tmp_path, chart(all=yaml.safe_dump_all(manifests))))
    for items in (of_a_chart, items_of(*manifests)):
        assert [item.resource.kind for item in sorted(items, key=lambda item: item.turn)] == kinds
    by_ref = {item.ref: item.resource.kind for item in of_a_chart}
    kinds.insert(kinds.index("Job"), kinds.pop(kinds.index("Service")))
    assert [by_ref[ref] for ref in in_deletion_order(by_ref)] == kinds[::-1]


def test_an_object_may_come_twice_only_if_both_are_equal(tmp_path):
    once = template("x", a='"b"')
    assert len(items_in(bundle_of(tmp_path, chart(a=once, b=once)))) == 1
    with pytest.raises(Problem, match="configmaps/x in ns twice, and the two differ"):
        items_in(bundle_of(tmp_path, chart(a=once, b=template("x", a='"c"'))))


def test_a_lookup_gives_the_types_that_helms_gives(tmp_path):
    fields = {"is": f"eq (index {LOOKUP}.spec.ports 0).port 443", "type": f"typeOf {LOOKUP}.spec.big"}
    text = template("a", all=f"toJson {LOOKUP}", **fields)
    text += f"\n  each: '{{{{ range $n, $one := {LOOKUP}.spec.ports }}}}{{{{ $n }}}} {{{{ $one.port }}}}{{{{ end }}}}'"
    data = bundle_of(tmp_path, chart(a=text), answers=[(WEB, FOUND)])["manifests"][0]["data"]
    assert json.loads(data.pop("all")) == FOUND and data == {"is": "true", "type": "int64", "each": "0 443"}


def test_a_lookup_in_a_text_for_tpl_is_answered_and_the_text_itself_stays_as_it_is(tmp_path):
    inner = f'lookup {{{{ "}}}}" }}}} {{{{- (first {LOOKUP}.spec.ports).port -}}}} {{{{ `{{{{ tpl }}}}` }}}}'
    values = {"inner": inner, "outer": "{{ tpl .Values.inner . }}"}
    files = chart(
        a=template("a", found="tpl (print (randAlpha 5) .Values.outer) . | substr 5 -1", text=".Values.inner")
    )
    assert bundle_of(tmp_path, files, values=values) == {"asks": WEB}
    (made,) = bundle_of(tmp_path, files, values=values, answers=[(WEB, FOUND)])["manifests"]
    assert made["data"] == {"found": "lookup }}443{{ tpl }}", "text": inner}


def test_texts_for_tpl_that_never_end_are_refused_by_name(tmp_path):
    with pytest.raises(Problem, match="gives tpl more than 32 different texts"):
        render(tmp_path, chart(a='{{ tpl (printf "{{ tpl `%s` . }}" (randAlpha 20)) . }}'))


@pytest.mark.parametrize(
    ("order", "is_served"),
    [
        ({}, "true"),
        ({"api_versions": ["v1"]}, "true"),
        ({"api_versions": ["v1"], "values": {"part": {"on": False}}}, "false"),
        ({"api_versions": ["example.com/v0/Thing"]}, "false"),
        ({"api_versions": ["example.com/v0/Thing"], "upgrades_crds": True}, "true"),
    ],
)
def test_capabilities_hold_the_crds_that_the_chart_is_about_to_create(tmp_path, order, is_served):
    has = '.Capabilities.APIVersions.Has "example.com/%s"'
    part = {"Chart.yaml": "{apiVersion: v2, name: part, version: 1.0.0}", "crds/a.yaml": crd("example.com")}
    files = needing({"name": "part", "version": "1.0.0", "condition": "part.on"}) | {"charts/p.tgz": packed(part)}
    files["templates/a.yaml"] = template("a", kind_=has % "v1/Thing", version=has % "v1", unserved=has % "v1beta1")
    data = bundle_of(tmp_path, files, **order)["manifests"][-1]["data"]
    assert data == {"kind_": is_served, "version": is_served, "unserved": "false"}


def test_all_that_crds_holds_is_treated_like_a_crd(tmp_path):
    files = {"crds/a.yaml": yaml.safe_dump_all([bare("v1 ConfigMap"), yaml.safe_load(crd("example.com"))])}
    items = items_in(bundle_of(tmp_path, chart(files=files, a=yaml.safe_dump(bare("v1 Secret")))))
    roles = {item.resource.kind: item.role for item in items}
    assert roles == {"ConfigMap": "crd", "CustomResourceDefinition": "crd", "Secret": "object"}


def test_a_test_hook_is_left_out_unless_it_has_another_event(tmp_path):
    both = template("both", annotations=hook("test, post-install"))
    nameless = yaml.safe_dump(bare("v1 Pod") | {"metadata": {"generateName": "x", "annotations": hook("test-success")}})
    assert [each["metadata"]["name"] for each in render(tmp_path, chart(a=both, b=nameless))] == ["both"]


def needing(*entries, file="Chart.yaml"):
    return {file: json.dumps({"apiVersion": "v2", "name": "shop", "version": "1.0.0", "dependencies": entries})}


def part(version):
    described = f"{{apiVersion: v2, name: part, version: {version}}}"
    return {"Chart.yaml": described, "templates/a.yaml": template("{{ .Chart.Name }}", at=".Chart.Version")}


def versions_in(manifests):
    return {each["metadata"]["name"]: each["data"]["at"] for each in manifests}


@pytest.mark.parametrize(
    ("locked", "vendored", "expected"),
    [
        ((), {}, {"old": "1.1.0", "new": "2.0.0"}),
        (("1.0.0", "2.0.0"), {}, {"old": "1.0.0", "new": "2.0.0"}),
        ((), {"charts/any-name.tgz": "1.0.0"}, {"old": "1.0.0", "new": "2.0.0"}),
        (("1.0.0", "3.0.0"), {}, "The lock file has no version of part"),
    ],
)
def test_each_alias_gets_its_own_version(tmp_path, web, locked, vendored, expected):
    def installed():
        source = {"http": {"url": f"{web.url}/shop.tgz"}}
        job = {"source": source, "secret": {}, "known": "", "allowedHosts": ["127.0.0.1"], "into": str(tmp_path / "c")}
        asyncio.run(run_worker("fetch", job))
        return versions_in(render(tmp_path / "c"))

    for version in ("1.0.0", "1.1.0", "2.0.0"):
        publish(web, part(version))
    entry = {"name": "part", "repository": f"{web.url}/charts"}
    files = needing(entry | {"alias": "old", "version": "1.x"}, entry | {"alias": "new", "version": "2.x"})
    files |= needing(*(entry | {"version": each} for each in locked), file="Chart.lock") if locked else {}
    web.files["/shop.tgz"] = packed(files | {name: packed(part(version)) for name, version in vendored.items()})
    if isinstance(expected, str):
        with pytest.raises(Problem, match=expected):
            installed()
    else:
        assert installed() == expected


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("file://../two", {"old": "1.0.0", "new": "2.0.0"}),
        ("file://../one", "The dependency new asks for another chart or version"),
        ("https://charts.example.com", "charts/ lacks the dependency part 2.x"),
    ],
)
def test_no_alias_is_left_out_in_silence(tmp_path, second, expected):
    old = {"name": "part", "alias": "old", "version": "1.x", "repository": "file://../one"}
    write(tmp_path / "shop", needing(old, old | {"alias": "new", "version": "2.x", "repository": second}))
    write(tmp_path / "one", part("1.0.0"))
    write(tmp_path / "two", part("2.0.0"))
    if isinstance(expected, str):
        with pytest.raises(Problem, match=expected):
            render(tmp_path, directory="shop")
    else:
        assert versions_in(render(tmp_path, directory="shop")) == expected


def test_a_chart_in_charts_that_fits_no_entry_is_installed_as_by_helm(tmp_path):
    files = needing({"name": "part", "version": "2.x", "repository": "https://charts.example.com"})
    assert versions_in(render(tmp_path, files | {"charts/part-1.0.0.tgz": packed(part("1.0.0"))})) == {"part": "1.0.0"}


def test_a_hash_is_kept_while_its_password_is_the_same_and_an_adopted_checksum_with_it(tmp_path):
    def rendered(previous, **values):
        secret, web = bundle_of(tmp_path, files, values=values, previous=previous, adopting=True)["manifests"]
        texts = secret.get("stringData") or {
            key: base64.b64decode(each).decode() for key, each in secret["data"].items()
        }
        return [secret, web], texts, web["spec"]["template"]["metadata"]["annotations"]

    marks = {"checksum/users": '{{ include "shop/templates/a.yaml" . | sha256sum }}'}
    web = bare("apps/v1 Deployment") | {"spec": {"template": {"metadata": {"annotations": marks}}}}
    users = template("a", "Secret", users="htpasswd .Values.user .Values.word", hash=".Values.word | bcrypt")
    files = chart(a=users, b=yaml.safe_dump(web, width=200))
    live, texts, checksum = rendered([], user="me", word="one")
    assert rendered(live, user="me", word="one")[1:] == (texts, checksum)
    assert rendered(live, user="you", word="one")[1]["users"] == texts["users"].replace("me:", "you:", 1)
    _, changed, new_checksum = rendered(live, user="me", word="two")
    assert bcrypt.checkpw(b"two", changed["hash"].encode()) and new_checksum != checksum


@pytest.mark.parametrize(
    ("text", "cause", "is_the_charts_own_text"),
    [
        ('{{ required "a host name is required" .Values.host }}', "a host name is required", True),
        ('{{ fail "Check these:\\n- the host\\n- the port" }}', "Check these: - the host - the port", False),
        ('{{ fail (printf "%v is no size" (dict "a" 1)) }}', "map[a:1] is no size", False),
        ("{{ .Values.image.tag }}", "nil pointer evaluating interface {}.tag", False),
        ('{{ tpl "{{ .Values.image.tag }}" . }}', "nil pointer evaluating interface {}.tag", False),
        (
            '{{ define "a" }}{{ if . }}{{ include "a" (sub . 1) }}{{ else }}{{ div 1 0 }}{{ end }}{{ end }}'
            '{{ include "a" 30 }}',
            "divide by zero",
            False,
        ),
        ("{{ nothing }}", 'function "nothing" not defined', False),
        ("a: b: c", "mapping values are not allowed", False),
    ],
)
def test_a_failure_names_its_cause_unless_that_may_come_from_a_secret(tmp_path, text, cause, is_the_charts_own_text):
    for confidential in (False, True):
        with pytest.raises(Problem, match=r"shop/templates/a\.yaml") as failure:
            bundle_of(tmp_path, chart(a=text), confidential=confidential)
        is_shown = is_the_charts_own_text or not confidential
        assert (cause in str(failure.value), "--dry-run=server" in str(failure.value)) == (is_shown, not is_shown)
