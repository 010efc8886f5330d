"""The sandbox's limits and formats. No cluster is needed."""

import asyncio
import hashlib
import io
import json
import os
import subprocess
import threading
import zipfile
from datetime import timedelta

import pytest
import yaml

from hedgerow.features.install.offline import guessed_kinds
from hedgerow.kube.certificates import issue
from hedgerow.kube.objects import Ref
from hedgerow.model.manifests import addressed
from hedgerow.model.problem import Problem
from hedgerow.render.sandbox import SECONDS, run_worker
from hedgerow.render.worker.manifests import manifests
from tests.support.api import manifest
from tests.support.certificates import authority, text
from tests.support.command import command, hedgerow
from tests.support.installs import config_map, dumped
from tests.support.remotes import LOGIN, archive, serving
from tests.support.rendering import render

ONE = dumped(config_map("x"))
CHART = {"Chart.yaml": "{apiVersion: v2, name: c, version: 1.0.0}"}


def download(web, folder, content):
    web.files["/a"] = content
    job = {"source": {"http": {"url": f"{web.url}/a"}}, "secret": {}, "allowedHosts": ["127.0.0.1"], "known": ""}
    asyncio.run(run_worker("fetch", {**job, "into": str(folder / "into")}))
    return sorted(path.name for path in (folder / "into").rglob("*.yaml"))


@pytest.mark.parametrize(
    ("mode", "watched"),
    [("all-namespaces", ""), ("own-namespace", "argocd-system"), ("single-namespace", "argocd-watch")],
)
def test_registry_v1_gives_what_olm_v1_gives(upstream, mode, watched):
    def comparable(found):
        """Generated names become the rules that they stand for."""
        bodies = [item.body for item in addressed(found, guessed_kinds(found), Ref("", "argocd-system", "app"))]
        generated = {
            body["metadata"]["name"]: json.dumps(body["rules"], sort_keys=True)
            for body in bodies
            if "rules" in body and "metrics" not in body["metadata"]["name"]
        }
        for body in bodies:
            for holder in (body["metadata"], body.get("roleRef", {})):
                holder["name"] = generated.get(holder.get("name"), holder.get("name"))
        return sorted(json.dumps(body, sort_keys=True) for body in bodies)

    theirs = [
        yaml.load(path.read_text(), yaml.CSafeLoader)
        for path in (upstream / "bundles/expected-argocd-operator.v0.6.0" / mode).iterdir()
    ]
    ours = render(
        upstream / "bundles/registryv1-argocd-operator.v0.6.0", namespace="argocd-system", watchNamespace=watched
    )
    assert len(ours) == 14
    assert comparable(ours) == comparable(theirs)


def template(value, **metadata):
    return {
        **CHART,
        "templates/a.yaml": dumped({**config_map("x", v="VALUE"), "metadata": {"name": "x", **metadata}}).replace(
            "VALUE", value
        ),
    }


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n" for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)
REFUSED = [
    ({"a.yaml": BOMB}, "expands to more than"),
    ({"a.yaml": "&a [*a]"}, "bad alias"),
    ({"a.yaml": ONE + ONE}, "repeats a key"),
    ({"a.yaml": "a: b"}, "a.yaml, document 1 has no apiVersion"),
    ({"a.yaml": "kind: Secret\ndata: {password: hush-hush\n  x: [}"}, "a.yaml, line 3 is not valid YAML"),
    ({"README.md": "x"}, "holds no manifest"),
    ({"a.yaml": dumped(*(config_map(f"x{number}") for number in range(1001)))}, "more than 1,000 objects"),
    ({"kustomization.yaml": "resources: ['http://127.0.0.1:1/base.yaml']"}, "Remote bases"),
    ({"kustomization.yaml": "Resources: [../..]"}, "not in the source"),
    (
        {
            "kustomization.yaml": "resources: [b]",
            "b/kustomization.yaml": "secretGenerator: [{name: s, files: [k=/etc/hostname]}]",
        },
        "not in the source",
    ),
    ({"kustomization.yaml": "patches: [{path: 'http://127.0.0.1:1/p'}]"}, "Remote bases"),
    ({"kustomization.yaml": "helmCharts: [{name: x}]"}, "uses helmcharts"),
    ({"kustomization.yaml": "transformers: [p.yaml]", "p.yaml": ONE}, "uses transformers"),
    (template("""'{{ env "HOME" }}'"""), 'helm failed.*"env" not defined'),
    (template("'{{ len (until 2000000000) }}'"), "helm failed|ran out of memory"),
]


@pytest.mark.parametrize(("files", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_what_cannot_be_rendered_safely_is_refused_with_its_cause(tmp_path, files, cause):
    with pytest.raises(Problem, match=cause) as problem:
        render(tmp_path, files)
    assert "hush" not in str(problem.value)


def test_manifests_are_read_as_people_save_them():
    clean = config_map("x", date="2020-01-01", emoji="🌳", time="1:30")
    saved = "---\n# nothing\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: x}\n"
    saved += "data:\n  date: 2020-01-01\n  emoji: 🌳\n  time: 1:30\n"
    listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": [clean]}, indent="\t")
    for form in (saved, saved.replace("\n", "\r\n"), listed):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            assert manifests(form.encode(encoding), "f") == [clean]


def zipped(name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr(name, ONE)
    return buffer.getvalue()


ARCHIVES = {
    "leads out": lambda: archive({"../x.yaml": ONE}),
    "path '/tmp": lambda: zipped("/tmp/x.yaml"),
    "link x.yaml leads out": lambda: archive({}, {"x.yaml": "/etc/hostname"}),
    "more than 10,000 files": lambda: archive({str(number): "" for number in range(10_001)}),
    "unpacks to more than 64": lambda: archive({str(number): bytes(24 << 20) for number in range(3)}),
    "larger than 32": lambda: os.urandom(1 << 20) * 33,
}


@pytest.mark.parametrize("cause", ARCHIVES)
def test_an_archive_past_a_limit_is_refused(web, tmp_path, cause):
    with pytest.raises(Problem, match=cause):
        download(web, tmp_path, ARCHIVES[cause]())


def test_a_repository_past_the_limit_is_refused(web, tmp_path):
    web.commit("repo", {"x.yaml": ONE})
    web.git("repo", "config", "core.compression", "0")
    for number in range(3):
        (web.folder / "repo" / str(number)).write_bytes(os.urandom(11 << 20))
    web.commit("repo", {})
    job = {"source": {"git": {"repository": f"{web.url}/repo"}}, "secret": {}, "allowedHosts": ["127.0.0.1"]}
    with pytest.raises(Problem, match="32 MiB"):
        asyncio.run(run_worker("fetch", {**job, "known": "", "into": str(tmp_path / "into")}))


def test_a_download_and_a_template_that_never_end_are_ended(web, tmp_path, monkeypatch):
    for verb in SECONDS:
        monkeypatch.setitem(SECONDS, verb, 1)
    with pytest.raises(Problem, match="more than 1 s to fetch"):
        download(web, tmp_path, never := threading.Event())
    never.set()
    endless = "{{ $all := until 1000 }}" + "{{ range $all }}" * 5 + "{{ end }}" * 5
    with pytest.raises(Problem, match="more than 1 s to render"):
        render(tmp_path / "chart", {**CHART, "templates/x.yaml": endless})


def test_zip_and_links_that_stay_inside_are_fine(web, tmp_path):
    assert download(web, tmp_path, zipped("z.yaml")) == ["z.yaml"]
    assert download(web, tmp_path, archive({"a/x.yaml": ONE}, {"l.yaml": "a/x.yaml"})) == ["l.yaml", "x.yaml", "z.yaml"]


@pytest.mark.parametrize("limit", ["-t 50", "-f 20000", "-d 500000"])
def test_the_worker_keeps_a_lower_limit_that_it_inherits(tmp_path, limit):
    (tmp_path / "x.yaml").write_text(ONE)
    limited = ["bash", "-c", f'ulimit {limit} && exec "$@"', "-", *command("plan", tmp_path, "-n", "a")]
    result = subprocess.run(limited, capture_output=True, text=True)
    assert "1 to add" in result.stdout, result.stderr


def test_plan_marks_what_is_dangerous(upstream):
    printed = hedgerow("plan", upstream / "bundles/registryv1-argocd-operator.v0.6.0", "-n", "a").stdout
    assert "14 to add" in printed
    assert "! * secrets cluster-wide  (dangerous: reads Secrets)" in printed
    assert "\n    get, list, watch clusterversions.config.openshift.io cluster-wide\n" in printed


@pytest.mark.parametrize("kind", ["git", "http", "image"])
def test_https_takes_a_private_ca_and_a_registry_may_hand_out_tokens(tmp_path, kind):
    ca = authority()
    with serving(tmp_path, pair=issue("web", timedelta(days=1), hosts=["127.0.0.1"], signer=ca)) as web:
        web.commit("private/repo", {"x.yaml": ONE})
        layer = web.files["/private/a"] = archive({"x.yaml": ONE})
        digest = f"sha256:{hashlib.sha256(layer).hexdigest()}"
        web.files[f"/v2/app/blobs/{digest}"] = layer
        web.files["/v2/app/manifests/v1"] = json.dumps({"layers": [{"mediaType": "tar", "digest": digest}]}).encode()
        source = {
            "git": {"repository": f"{web.url}/private/repo"},
            "http": {"url": f"{web.url}/private/a"},
            "image": {"ref": f"127.0.0.1:{web.server_port}/app:v1"},
        }

        def fetch(trusted):
            job = {"source": {kind: source[kind]}, "secret": {**LOGIN, "ca.crt": text(trusted)}, "known": ""}
            asyncio.run(run_worker("fetch", {**job, "allowedHosts": ["127.0.0.1"], "into": str(tmp_path / "into")}))

        with pytest.raises(Problem, match="cannot be fetched"):
            fetch(authority())
        fetch(ca)
    assert (tmp_path / "into/x.yaml").read_text() == ONE


def test_an_aggregated_roles_rules_are_left_to_its_controller_and_a_malformed_crd_is_named():
    install = Ref("", "ns", "app")
    role = [manifest("ClusterRole", "", "r", rules=[], aggregationRule={"clusterRoleSelectors": [{}]})]
    assert "rules" not in addressed(role, guessed_kinds(role), install)[0].body
    crd = [manifest("CustomResourceDefinition", "", "c", spec={"names": {"plural": None}})]
    with pytest.raises(Problem, match=r"CRD c: .*names\.plural"):
        addressed(crd, guessed_kinds(crd), install)
