"""A folder is read as Flux, Argo CD, kustomize and Helm would read it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml

from hedgerow.analysis.repository.read import ReadingOptions, read_paths
from hedgerow.lab.binaries import find_programs
from tests.support.command import hedgerow
from tests.support.repository import (
    FLUX,
    SOURCE,
    alert,
    application,
    audit,
    commit,
    consent,
    crossings,
    flux,
    git,
    line_at,
    resource,
    write,
)

ALERT = "apiVersion: notification.toolkit.fluxcd.io/v1beta3\nkind: Alert\n"
CHART = {"apiVersion": "v2", "name": "app", "version": "1.0.0"}
TEMPLATE = f"""{ALERT}metadata:
  name: {{{{ .Release.Name }}}}
spec:
  eventSources:
  - kind: GitRepository
    name: repo
    namespace: {{{{ .Values.source | default .Release.Namespace }}}}
"""


@pytest.fixture(scope="module")
def programs():
    return {name: str(find_programs()[name].resolve()) for name in ("helm", "kustomize", "kubectl")}


def chart(folder):
    return {f"{folder}/Chart.yaml": CHART, f"{folder}/templates/alert.yaml": TEMPLATE}


def planted(folder):
    """Ten crossings that no single file shows. The line to edit is marked with the name of its object."""
    names = ("file", "inline", "json", "component", "moved", "flux", "variable", "argo")
    merge = "metadata: {{name: {0}}}\nspec:\n  eventSources:\n  - kind: GitRepository\n"
    merge += "    name: repo\n    namespace: {1}  # {0}\n"

    def indented(text, by):
        return "".join(" " * by + line for line in text.splitlines(keepends=True))

    def with_patch(body, name):
        text = yaml.safe_dump(body, sort_keys=False).replace("patches: []", "patches:")
        by = len(text.splitlines()[-1]) - len("patches:")
        return f"{text}{' ' * by}- patch: |\n{indented(ALERT + merge.format(name, 'vault'), by + 4)}"

    argo = application("argo", "argo", "team", kustomize={"patches": []})
    argo["spec"] = {"destination": argo["spec"]["destination"], "source": argo["spec"]["source"]}
    release = """\
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        metadata: {name: release, namespace: flux-system}
        spec:
          releaseName: release
          targetNamespace: team
          chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}
          values:
            source: vault  # release
    """
    files = {
        **{f"base/{name}.yaml": alert(name) for name in (*names[:4], "innocent")},
        "base/moved.yaml": f"{ALERT}metadata: {{name: moved, namespace: vault}}\nspec:\n  eventSources:\n"
        "  - {kind: GitRepository, name: repo, namespace: vault}  # moved\n",
        "base/kustomization.yaml": {"resources": [f"{name}.yaml" for name in (*names[:5], "innocent")]},
        "component/kustomization.yaml": {"kind": "Component", "patches": [{"path": "patch.yaml"}]},
        "component/patch.yaml": ALERT + merge.format("component", "vault"),
        "team/patch.yaml": ALERT + merge.format("file", "vault"),
        "team/kustomization.yaml": "namespace: team\nresources: [../base]\ncomponents: [../component]\npatches:\n"
        f"- path: patch.yaml\n- patch: |\n{indented(ALERT + merge.format('inline', 'vault'), 4)}"
        "- target: {kind: Alert, name: json}\n  patch: |\n    - op: add\n"
        "      path: /spec/eventSources/0/namespace\n      value: vault  # json\n",
        "flux/flux.yaml": alert("flux"),
        "flux/variable.yaml": f"{ALERT}metadata: {{name: variable}}\nspec:\n  eventSources:\n"
        "  - {kind: GitRepository, name: repo, namespace: '${SOURCE:=team}'}  # variable\n",
        "argo/argo.yaml": alert("argo"),
        "argo/kustomization.yaml": {"resources": ["argo.yaml"]},
        **chart("chart"),
        "values/team.yaml": "replicas: 1\nsource: vault  # values\n",
        "fleet/team.yaml": flux("team", "./team"),
        "fleet/flux.yaml": with_patch(
            flux("flux", "./flux", targetNamespace="team", postBuild={"substitute": {"SOURCE": "vault"}}, patches=[]),
            "flux",
        ),
        "fleet/argo.yaml": with_patch(argo, "argo"),
        "fleet/release.yaml": release,
        "fleet/values.yaml": application("values", "chart", "team", helm={"valueFiles": ["../values/team.yaml"]}),
    }
    return write(folder, files), sorted((*names, "release", "values"))


def test_ten_crossings_that_only_a_build_shows_are_found_at_the_lines_that_make_them(programs, tmp_path):
    folder, names = planted(tmp_path)
    report = audit(folder)
    assert crossings(report) == [(f"team/{name}",) for name in names]
    assert (report["problems"], report["notRead"], len(report["findings"])) == ([], [], 10)
    assert {finding["object"]["name"]: line_at(finding).partition("# ")[2] for finding in report["findings"]} == dict(
        zip(names, names, strict=True)
    )
    assert [(group["count"], len(group["findings"])) for group in report["groups"]] == [(10, 10)]


@pytest.mark.parametrize("program", ["kustomize", "kubectl"])
def test_an_overlay_gives_what_kustomize_itself_builds(programs, tmp_path, program):
    labels = {"apiVersion": "builtin", "kind": "LabelTransformer", "metadata": {"name": "l"}, "labels": {"a": "b"}}
    files = {
        "top/kustomization.yaml": {
            "resources": ["../team"],
            "namePrefix": "x-",
            "transformers": ["labels.yaml"],
            "configMapGenerator": [{"name": "settings", "files": ["other.yaml"]}],
        },
        "top/labels.yaml": labels | {"fieldSpecs": [{"path": "metadata/labels", "create": True}]},
        "top/other.yaml": alert("only-data", "team", "vault"),
    }
    folder = write(planted(tmp_path)[0], files) / "top"
    built = subprocess.run([programs["kustomize"], "build", folder], capture_output=True, check=True).stdout
    expected = [
        {**each, "metadata": {"namespace": "default", **each["metadata"]}} for each in yaml.safe_load_all(built)
    ]
    reading = read_paths([folder], ReadingOptions("default", lambda: {program: programs[program]}))
    assert ([manifest.body for manifest in reading.manifests], reading.unread) == (expected, [])


def test_a_patch_is_no_object_and_can_end_a_crossing(programs, tmp_path):
    release = resource(
        "helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", chartRef={"kind": "OCIRepository", "name": "web"}
    )
    files = {
        "base/kustomization.yaml": {"resources": ["all.yaml"]},
        "base/all.yaml": (release, alert("own", to="team")),
        "team/kustomization.yaml": {"namespace": "team", "resources": ["../base"], "patches": [{"path": "half.yaml"}]},
        "team/half.yaml": {**release, "spec": {"serviceAccountName": "web"}},
        "team/stale.yaml": {**release, "spec": {"interval": "1m"}},
    }
    report = audit(write(tmp_path, files), expect=0)
    assert (report["findings"], report["objects"]) == ([], 2)
    assert [each.partition(", line")[0].removeprefix(f"{tmp_path}/") for each in report["notRead"]] == [
        "team/stale.yaml is in no kustomization.",
        "base/all.yaml",
    ]
    assert "not known to be clean: 2" in hedgerow("audit", tmp_path).stdout
    assert audit(tmp_path, "--no-build")["findings"]


def test_a_bootstrapped_cluster_is_read_through_its_own_variables(programs, tmp_path):
    def cluster(name):
        own = flux(
            "flux-system", f"./clusters/{name}", postBuild={"substituteFrom": [{"kind": "ConfigMap", "name": "v"}]}
        )
        variables = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "v", "namespace": "flux-system"}}
        return {
            f"clusters/{name}/kustomization.yaml": {"resources": ["sync.yaml", "../../apps.yaml"]},
            f"clusters/{name}/sync.yaml": (own, variables | {"data": {"ENV": name}}),
            f"apps/{name}/alert.yaml": (alert("a", "team", "vault"), *[consent("team")] * (name == "dev")),
        }

    commit(tmp_path, {**cluster("dev"), **cluster("prod"), "apps.yaml": flux("apps", "./apps/${ENV}")})
    report = audit(tmp_path)
    assert (crossings(report), report["clusters"]) == ([("team/a", "prod")], ["dev", "prod"])
    assert report["problems"] == report["notRead"] == []
    assert crossings(audit(tmp_path / "clusters/prod")) == [("team/a",)]
    assert audit(tmp_path / "clusters/dev/kustomization.yaml", expect=0)["objects"] == 5


def test_what_cannot_be_built_offline_is_named_and_the_rest_is_still_built(programs, tmp_path):
    deployment = resource("apps/v1", "Deployment", "remote", replicas=2)
    files = {
        "repo/a/kustomization.yaml": {
            "namespace": "a",
            "resources": ["https://user:hunter2@git.example/base?token=hunter2", "alert.yaml"],
            "patches": [{"patch": yaml.safe_dump(deployment)}],
            "generators": ["exec.yaml", "ksops.yaml"],
            "helmCharts": [
                {"name": "far", "repo": "https://charts.example"},
                {"name": "near", "releaseName": "near", "valuesInline": {"source": "vault"}},
            ],
        },
        "repo/a/alert.yaml": alert("local", to="vault"),
        "repo/a/exec.yaml": resource("example.com/v1", "Script", "run"),
        "repo/a/ksops.yaml": resource("viaduct.ai/v1", "ksops", "secrets"),
        **chart("repo/a/charts/near"),
        "repo/b/kustomization.yaml": {"namespace": "b", "resources": ["alert.yaml", "../../outside.yaml"]},
        "repo/b/alert.yaml": alert("unbuilt", to="vault"),
        "outside.yaml": alert("outside", "x", "vault"),
        **chart("repo/c"),
        "repo/c/Chart.yaml": CHART
        | {"dependencies": [{"name": "db", "version": "1", "repository": "oci://r.example"}]},
        "repo/c/values.yaml": {"source": "vault"},
        **chart("repo/d"),
        "repo/d/templates/bad.yaml": '{{ required "set a host" .Values.host }}',
    }
    commit(write(tmp_path, files) / "repo", {})
    report = audit(tmp_path / "repo")
    assert crossings(report) == [("a/local",), ("a/near",), ("b/unbuilt",), ("default/app",)]
    causes = [
        "git.example/base, which is remote",
        "plugin Script",
        "remote chart far",
        "outside.yaml', which is not in",
        "remote chart db",
        "set a host",
    ]
    assert [sum(cause in problem for problem in report["problems"]) for cause in causes] == [1] * len(
        report["problems"]
    )
    assert "hunter2" not in json.dumps(report)


def test_generators_may_merge_into_a_remote_base_and_a_local_name_may_hold_a_colon(programs, tmp_path):
    def merges(*names):
        return [{"name": each, "behavior": "merge", "literals": ["a=b"]} for each in names]

    files = {
        "prod/kustomization.yaml": {
            "namespace": "team",
            "resources": ["../other", "../argocd", "../rbac/system:viewer"],
            "configMapGenerator": merges("settings"),
        },
        "other/kustomization.yaml": {"resources": ["https://git.example/other"]},
        "argocd/kustomization.yaml": {
            "resources": ["https://git.example/install.yaml"],
            "configMapGenerator": merges("settings", "policy"),
            "secretGenerator": merges("keys"),
        },
        "rbac/system:viewer/kustomization.yaml": {"resources": ["alert.yaml"]},
        "rbac/system:viewer/alert.yaml": alert("a", to="vault"),
    }
    report = audit(write(tmp_path, files))
    assert crossings(report) == [("team/a",)]
    assert [problem.endswith("which is remote.") for problem in report["problems"]] == [True, True]

    write(tmp_path, {"argocd/kustomization.yaml": {"configMapGenerator": merges("policy")}})
    assert any("generator: id" in problem and "cannot merge" in problem for problem in audit(tmp_path)["problems"])


def test_a_fault_deep_in_a_build_is_named_without_the_way_there(programs, tmp_path):
    files = {f"layer-{number}/kustomization.yaml": {"resources": [f"../layer-{number + 1}"]} for number in range(8)}
    files["layer-8/kustomization.yaml"] = {"replicas": "many"}
    (problem,) = audit(write(tmp_path, files))["problems"]
    assert "layer-8" in problem and "Kustomization.replicas" in problem and "layer-4" not in problem


def test_a_patch_that_is_no_yaml_is_named(programs, tmp_path):
    files = {"kustomization.yaml": {"patches": [{"path": "patch.yaml"}]}, "patch.yaml": "spec:\n\tpassword: hunter2\n"}
    (problem,) = audit(write(tmp_path, files))["problems"]
    assert "the patch patch.yaml cannot be parsed" in problem and "hunter2" not in problem


def test_an_overlay_that_nothing_applies_is_listed_if_it_needs_variables(programs, tmp_path):
    files = {
        "sync.yaml": flux("apps", "live", postBuild={"substitute": {"TEAM": "team"}}),
        "base/kustomization.yaml": {"resources": ["alert.yaml", "release.yaml"]},
        "base/release.yaml": resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", "team", chartRef={}),
        "base/alert.yaml": (alert("a", "${TEAM}", "vault"), alert("b", "team", "${TEAM}")),
        **{f"{each}/kustomization.yaml": {"resources": ["../base"]} for each in ("live", "retired")},
    }
    report = audit(write(tmp_path, files))
    assert (crossings(report), report["problems"]) == ([("team/a",)], [])
    assert "likely-reference" not in str(report["findings"])
    assert sum("retired, so its objects with variables" in each for each in report["notRead"]) == 1


def test_a_patch_that_nothing_uses_is_listed_and_not_taken_for_an_object(programs, tmp_path):
    patch = resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", values={"replicas": 2})
    files = {"kustomization.yaml": {"resources": ["a.yaml"]}, "a.yaml": alert("a", "team"), "old/patch.yaml": patch}
    report = audit(write(tmp_path, files), expect=0)
    assert report["notRead"] == [f"{tmp_path}/old/patch.yaml is in no kustomization."]


def test_an_encrypted_file_beside_a_kustomization_is_audited_by_its_metadata(programs, tmp_path):
    secret = resource("v1", "Secret", "db", "vault") | {"sops": {}, "stringData": {"a": "ENC[AES256_GCM,data:x]"}}
    secret["metadata"]["annotations"] = {"reflector.v1.k8s.emberstack.com/reflection-allowed": "true"}
    files = {"kustomization.yaml": {"resources": ["a.yaml"]}, "a.yaml": alert("a", "team"), "db.enc.yaml": secret}
    report = audit(write(tmp_path, files))
    assert ([finding["rule"] for finding in report["findings"]], report["notRead"]) == (["reflector-open"], [])


def test_an_address_is_not_taken_for_a_namespace(tmp_path):
    spec = {"consoleNamespace": "https://console.example/ns/{{ namespace }}", "targetNamespace": "{{ namespace }}"}
    report = audit(write(tmp_path, {"a.yaml": resource("example.com/v1", "Config", "a", "team", **spec)}))
    assert [finding["path"] for finding in report["findings"]] == ["spec.targetNamespace"]


def test_without_kustomize_it_says_so_and_reads_resources_but_no_patch(tmp_path):
    files = {
        "kustomization.yaml": {"namespace": "team", "resources": ["a.yaml"], "patches": [{"path": "b.yaml"}]},
        "a.yaml": alert("a", to="vault"),
        "b.yaml": alert("b", to="vault"),
    }
    report = audit(write(tmp_path, files), PATH=os.devnull, KUBEBUILDER_ASSETS=os.devnull)
    assert crossings(report) == [("team/a",)]
    assert [problem.partition(",")[0] for problem in report["problems"]] == ["kustomize is not on the PATH"]


def test_sops_files_and_other_yaml_are_passed_over(tmp_path):
    secret = "ENC[AES256_GCM,data:x,type:str]"
    files = {
        "whole.sops.yaml": {
            "apiVersion": secret,
            "kind": secret,
            "metadata": {"name": secret, "namespace": secret},
            "sops": {},
        },
        "values.sops.yaml": {"password": secret, "sops": {}},
        "playbook.yml": "- name: {{ item }}\n  when: !unsafe x\n",
        "stack.yaml": "Resources:\n  a: !Ref b\n",
        "alert.yaml": alert("a", "team"),
    }
    report = audit(write(tmp_path, files), expect=0)
    assert (report["objects"], report["problems"], report["notRead"]) == (1, [], [])


CROSSING, CONSENT = alert("a", "team", "vault"), consent("team")
OTHERS = tuple(alert(name, "team") for name in "bcd")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"apps/a.yaml": CROSSING, "vault/e.yaml": CONSENT}, []),
        ({"clusters/a/a.yaml": CROSSING, "clusters/b/e.yaml": CONSENT}, [("team/a", "a")]),
        ({"x/overlays/a/a.yaml": CROSSING, "y/overlays/a/e.yaml": CONSENT}, []),
        ({"clusters/a/a.yaml": CROSSING, "common/e.yaml": CONSENT}, []),
        ({"common/a.yaml": CROSSING, "clusters/a/e.yaml": CONSENT, "clusters/b/e.yaml": CONSENT}, []),
        ({"common/a.yaml": CROSSING, "clusters/a/e.yaml": CONSENT, "clusters/b/e.yaml": OTHERS}, [("team/a",)]),
        (
            {"dev/apps/a.yaml": CROSSING, "dev/vault/e.yaml": CONSENT, "prod/apps/a.yaml": CROSSING},
            [("team/a", "prod")],
        ),
        ({"a/a.yaml": (CROSSING, *OTHERS), "b/e.yaml": (CONSENT, OTHERS[0])}, []),
        ({"root.yaml": (application("a", "app", "x", "far"), CONSENT), "app/a.yaml": CROSSING}, [("team/a", "far")]),
        ({"root.yaml": (application("a", "app", "x"), CONSENT), "app/a.yaml": CROSSING}, []),
        (
            {
                "root.yaml": (flux("a", "app", kubeConfig={"secretRef": {"name": "far"}}), CONSENT),
                "app/a.yaml": CROSSING,
            },
            [("team/a", "far")],
        ),
    ],
)
def test_consent_counts_only_in_its_own_cluster(tmp_path, files, expected):
    assert crossings(audit(write(tmp_path, files), expect=int(bool(expected)))) == expected


def application_set(*generators, path="{{path}}", namespace="{{path.basename}}", cluster="in-cluster"):
    template = application("{{path.basename}}", path, namespace, cluster)
    return resource(
        "argoproj.io/v1alpha1", "ApplicationSet", "set", "argocd", generators=list(generators), template=template
    )


FOLDERS = {"git": {"directories": [{"path": "apps/*"}, {"path": "apps/b", "exclude": True}]}}
CLUSTER = {
    "apiVersion": "v1",
    "kind": "Secret",
    "metadata": {
        "name": "far",
        "namespace": "argocd",
        "labels": {"argocd.argoproj.io/secret-type": "cluster", "env": "a"},
    },
    "stringData": {"name": "far", "server": "https://far.example"},
}
ARTIFACTS = resource(
    "source.extensions.fluxcd.io/v1beta1",
    "ArtifactGenerator",
    "g",
    "flux-system",
    sources=[{"alias": "repo", **SOURCE}],
    artifacts=[{"name": "apps", "copy": [{"from": "@repo/apps/a/**", "to": "@artifact/x/"}]}],
)


@pytest.mark.parametrize(
    ("root", "reached"),
    [
        (application("x", "apps/a", "n"), [("n/a",)]),
        (application("x", "apps", "n"), []),
        (application("x", "apps", "n", directory={"recurse": True, "exclude": "{b/*,c/*}"}), [("n/a",)]),
        (application_set(FOLDERS), [("a/a",)]),
        (application_set(FOLDERS, path="{{ .path.path }}", namespace="{{ index .path.segments 0 }}"), [("apps/a",)]),
        (
            application_set({"git": {"files": [{"path": "apps/**/config.json"}]}}, namespace="{{team.name}}"),
            [("shop/b",)],
        ),
        (
            application_set(
                {"matrix": {"generators": [FOLDERS, {"list": {"elements": [{"c": "x"}, {"c": "y"}]}}]}}, cluster="{{c}}"
            ),
            [("a/a", "x", "y")],
        ),
        (
            (
                CLUSTER,
                application_set(
                    {"clusters": {"selector": {"matchLabels": {"env": "a"}}}},
                    path="apps/{{metadata.labels.env}}",
                    namespace="n",
                    cluster="{{name}}",
                ),
            ),
            [("n/a", "far")],
        ),
        (
            application_set(
                {
                    "merge": {
                        "mergeKeys": ["name"],
                        "generators": [
                            {"clusters": {"values": {"dir": "none"}}},
                            {"list": {"elements": [{"name": "x", "values.dir": "b"}]}},
                        ],
                    }
                },
                path="apps/{{values.dir}}",
                namespace="n",
                cluster="{{server}}",
            ),
            [("n/b", "x")],
        ),
    ],
)
def test_argo_cd_objects_are_followed_to_their_paths(tmp_path, root, reached):
    files = {f"apps/{name}/alert.yaml": alert(name, to="vault") for name in "ab"}
    report = audit(write(tmp_path, {"root.yaml": root, **files, "apps/b/config.json": '{"team": {"name": "shop"}}'}))
    left = {"a", "b"} - {each[0][-1] for each in reached}
    assert crossings(report) == sorted([*reached, *((f"default/{name}",) for name in left)])
    assert report["problems"] == []


@pytest.mark.parametrize(("copied", "path"), [("apps/a/**", "./x"), ("apps/a/", "./x"), ("apps/", "./x/apps/a")])
def test_an_artifact_is_followed_to_the_folder_that_it_copies(tmp_path, copied, path):
    generator = json.loads(json.dumps(ARTIFACTS).replace("apps/a/**", copied))
    own = resource(
        FLUX, "Kustomization", "x", "flux-system", path=path, sourceRef={"kind": "ExternalArtifact", "name": "apps"}
    )
    report = audit(write(tmp_path, {"clusters/one/root.yaml": (generator, own), "apps/a/alert.yaml": CROSSING}))
    assert crossings(report) == [("team/a", "one")]


@pytest.mark.parametrize(
    ("source", "where", "words"),
    [
        ({"repoURL": "git@other.example:fork/Fleet"}, None, ""),
        ({"repoURL": "https://git.example/org/other"}, "notRead", "from another repository"),
        ({"path": "gone"}, "problems", "which does not exist"),
        ({"path": "../.."}, "problems", "which does not exist"),
        ({"path": "gone", "targetRevision": "v1"}, "notRead", "from another revision"),
        ({"chart": "web"}, "notRead", "chart from a registry"),
        ({"path": ".", "directory": {"recurse": True}}, None, ""),
    ],
)
def test_only_this_repository_is_followed_and_the_rest_is_listed(tmp_path, source, where, words):
    root = application("x", "app", "n")
    root["spec"]["source"] |= source
    commit(tmp_path, {"root.yaml": root, "app/a.yaml": alert("a", to="vault")})
    git(tmp_path, "remote", "add", "origin", "https://git.example/org/fleet.git")
    report = audit(tmp_path)
    assert crossings(report) == [("default/a" if where else "n/a",)]
    assert [(key, words in each) for key in ("problems", "notRead") for each in report[key]] == [(where, True)] * bool(
        where
    )


def test_objects_of_any_shape_give_no_traceback(programs, tmp_path):
    odd = [None, 1, "x", [None, 1, "x", []], {"a": None}, [{"path": 1, "patch": [], "name": {}}]]
    fields = (
        "patches",
        "components",
        "postBuild",
        "valuesFrom",
        "postRenderers",
        "generators",
        "sources",
        "helm",
        "kustomize",
        "directory",
        "template",
    )
    objects = []
    for number, value in enumerate(odd):
        wrong = dict.fromkeys(fields, value)
        nested = {"helm": dict.fromkeys(("valueFiles", "parameters", "values"), value), "kustomize": wrong}
        source = {"chart": "chart", "sourceRef": SOURCE, "valuesFiles": value}
        objects += [
            flux(f"k{number}", "app", **wrong),
            application(f"a{number}", "app", "n", **wrong),
            application(f"c{number}", "chart", "n", **nested),
            application_set(value, {"git": value}, {"matrix": wrong}, {"merge": wrong}, {"list": {"elements": value}})
            | {"metadata": {"name": f"s{number}"}},
            resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", f"h{number}", chart={"spec": source}, **wrong),
        ]
    files = {"root.yaml": tuple(objects), "app/kustomization.yaml": {"resources": ["a.yaml"]}, "app/a.yaml": CROSSING}
    files |= {
        f"odd{number}/kustomization.yaml": dict.fromkeys(("resources", "patches", "helmCharts"), value)
        for number, value in enumerate(odd)
    }
    assert ("team/a",) in crossings(audit(write(tmp_path, files | chart("chart"))))
    assert Path(tmp_path, "app/kustomization.yaml").read_text() == "resources:\n- a.yaml\n"


def test_nothing_outside_a_git_repository_is_read(programs, tmp_path):
    outside = {"a.yaml": alert("hunter2", "x", "vault"), "hunter2/kustomization.yaml": {"resources": ["../a.yaml"]}}
    write(tmp_path / "outside", outside)
    generators = {"git": {"directories": [{"path": "folder/*"}], "files": [{"path": "**/none.json"}]}}
    files = {
        "root.yaml": (flux("a", "app", components=["../../outside/hunter2", "\0"]), application_set(generators)),
        "app/a.yaml": alert("inside", "x", "vault"),
        "token/kustomization.yaml": {"configMapGenerator": [{"name": "a", "files": ["../.git/config"]}]},
        "kept.txt": alert("linked", "x", "vault"),
    }
    commit(folder := tmp_path / "repo", files)
    links = {"out.yaml": "../outside/a.yaml", "in.yaml": "kept.txt", "folder": "../outside", "one": ".", "two": "."}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    report = audit(folder)
    assert (crossings(report), report["notRead"]) == ([("x/inside",), ("x/linked",)], [])
    causes = ("out.yaml leads out", "config', which leads out", "hunter2', which is not in")
    assert [sum(cause in problem for problem in report["problems"]) for cause in causes] == [1] * len(
        report["problems"]
    )


def test_crossings_in_less_usual_layouts_are_found(programs, tmp_path):
    def operations(to):
        return [{"op": "add", "path": "/spec/eventSources/0/namespace", "value": to}]

    old = {
        "patchesStrategicMerge": [alert("merged", to="first")],
        "patchesJson6902": [{"target": {"kind": "Alert", "name": "json"}, "patch": operations("second")}],
    }
    hydrated = application("hydrated", "dry", "team")
    hydrated["spec"]["sourceHydrator"] = {"drySource": hydrated["spec"].pop("source")}
    asks = '{{ if .Capabilities.APIVersions.Has "notification.toolkit.fluxcd.io/v1beta3" }}\n'
    files = {
        "root.yaml": (
            flux("beta", "beta", targetNamespace="team", **old),
            application("braces", "braces", "team", directory={"include": "*.{yaml,yml}"}),
            hydrated,
        ),
        "beta/a.yaml": (alert("merged"), alert("json")),
        "braces/a.yml": alert("braces", to="default"),
        "dry/a.yaml": alert("dry", to="default"),
        "one/kustomization.yaml": {"resources": ["../two", "a.yaml"]},
        "one/a.yaml": alert("loop", "team", "vault"),
        "two/kustomization.yaml": {"resources": ["../one"]},
        "both/Chart.yaml": CHART,
        "both/kustomization.yaml": {"namespace": "team"},
        "both/templates/a.yaml": f"{asks}{yaml.safe_dump(alert('asks', 'team', 'vault'))}{{{{ end }}}}",
    }
    report = audit(write(tmp_path, files))
    assert crossings(report) == [(f"team/{name}",) for name in ("asks", "braces", "dry", "json", "loop", "merged")]
    lines = {finding["object"]["name"]: line_at(finding) for finding in report["findings"]}
    assert lines["merged"].endswith("first") and lines["json"].endswith("second")
    assert ["cycle detected" in problem for problem in report["problems"]] == [True]


def test_values_and_variables_are_found_wherever_the_controller_finds_them(programs, tmp_path):
    def release(name, **values):
        own = {"spec": {"chart": "chart", "sourceRef": SOURCE, **values}}
        return resource("helm.toolkit.fluxcd.io/v2beta1", "HelmRelease", name, "team", chart=own)

    settings = resource("v1", "ConfigMap", "settings", "flux-system") | {"data": {"SOURCE": "vault"}}
    files = {
        "root.yaml": (
            flux("app", "app", postBuild={"substituteFrom": [{"kind": "ConfigMap", "name": "settings"}]}),
            flux("outer", "outer"),
            release("single", valuesFile="vault.yaml"),
            release("missing", valuesFiles=["gone.yaml"]),
            application("override", "chart", "team"),
            application("files", "chart", "team", helm={"fileParameters": [{"name": "source", "path": "a"}]}),
            application("file", "vault.yaml", "team"),
        ),
        "app/a.yaml": alert("late", "team", "${SOURCE:=team}"),
        "outer/a.yaml": flux("inner", "inner"),
        "inner/a.yaml": settings,
        "vault.yaml": {"source": "vault"},
        "chart/.argocd-source-override.yaml": {"helm": {"parameters": [{"name": "source", "value": "vault"}]}},
    }
    report = audit(write(tmp_path, files | chart("chart")))
    assert crossings(report) == [("team/late",), ("team/override",), ("team/single",)]
    gaps, causes = report["problems"] + report["notRead"], ("gone.yaml", "fileParameters", "takes vault.yaml")
    assert [sum(cause in gap for gap in gaps) for cause in causes] == [1] * len(gaps)


def test_odd_text_and_depth_give_no_traceback(programs, tmp_path):
    files = {
        "half.json": json.dumps(alert("\ud800\U0001f600\\ud800", "team", "vault")),
        "chart/Chart.yaml": CHART,
        "chart/templates/a.yaml": "metadata: {name: a}\n",
    }
    report = audit(write(tmp_path, files))
    assert crossings(report) == [("team/\ufffd\U0001f600\\ud800",)] and "lacks apiVersion" in report["problems"][0]
    deep = json.dumps(CROSSING)[:-1] + f', "deep": {"[" * 900}{"]" * 900}}}'
    write(tmp_path / "deep", {"a.yaml": flux("a", "app", postBuild={"substitute": {"a": "b"}}), "app/a.yaml": deep})
    assert "nested too deeply" in hedgerow("audit", tmp_path / "deep", expect=2).stderr
    write(tmp_path / "name", {"\udcff/kustomization.yaml": {"namespace": "a"}})
    assert "is not UTF-8" in hedgerow("audit", tmp_path / "name", expect=2).stderr


def test_what_may_hide_a_crossing_is_listed(tmp_path):
    many = {"list": {"elements": [{"a": str(number)} for number in range(400)]}}
    files = {
        "clusters/a/root.yaml": (
            flux("app", "app", serviceAccountName="app"),
            resource("fluxcd.controlplane.io/v1", "ResourceSet", "teams", resourcesTemplate=yaml.safe_dump(CROSSING)),
            application_set({"matrix": {"generators": [many, many]}, "selector": {"matchLabels": {"a": "none"}}}),
        ),
        "clusters/a/export.yaml": consent("other", "shop"),
        "app/a.yaml": (CROSSING, consent("third", "store")),
        "examples/export.yaml": consent("team"),
    }
    listed = audit(write(tmp_path, files), expect=0)["notRead"]
    causes = ("examples, but its consents are counted", "ResourceSet teams", "100,000 sets of parameters")
    assert [sum(cause in each for each in listed) for cause in causes] == [1] * len(listed)


def test_no_credential_and_no_value_of_a_secret_is_quoted(programs, tmp_path):
    address = "https://user:hunter2@host.example/a.yaml?token=hunter2"
    remote = application("remote", "app", "n")
    remote["spec"]["destination"] = {"server": address}
    operations = "- {op: add, path: /stringData/a, value: hunter2}"
    files = {
        "root.yaml": (remote, application("values", "chart", "n", helm={"valueFiles": [address]})),
        "app/a.yaml": CROSSING,
        **chart("chart"),
        "bases/kustomization.yaml": {"resources": [f"{address}&to=http://a", "https://u:hunter2/x@host.example/b"]},
        "files/kustomization.yaml": {"configMapGenerator": [{"name": "a", "files": [address]}]},
        "literal/kustomization.yaml": {"secretGenerator": [{"name": "a", "literals": ["hunter2"]}]},
        "json/kustomization.yaml": {"patches": [{"patch": operations}]},
        "merge/kustomization.yaml": {"patches": [{"patch": "stringData: {a: hunter2}"}]},
    }
    report = audit(write(tmp_path, files))
    assert "hunter2" not in json.dumps(report) and report["clusters"] == ["https://host.example/a.yaml"]
    assert len(report["problems"]) == 7 and any("a patch cannot be parsed" in problem for problem in report["problems"])
