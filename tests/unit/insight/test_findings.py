"""How findings are grouped and accepted, and the rules that depend on how Flux and Argo CD are set up."""

import json

import pytest

from hedgerow.analysis.audit.findings import CONSEQUENCES, AuditRule
from tests.support.command import hedgerow
from tests.support.paths import RISKY
from tests.support.repository import alert, application, audit, crossings, resource, write

IGNORE = "audit.hedgerow.dev/ignore"
HERE = "https://kubernetes.default.svc"


def test_one_cause_is_one_finding_with_a_count(tmp_path):
    write(tmp_path, {"all.yaml": tuple(alert("a", f"team-{number}", "vault") for number in range(300))})
    report, table = audit(tmp_path), hedgerow("audit", tmp_path, expect=1).stdout
    ((group,), ids) = report["groups"], [finding["id"] for finding in report["findings"]]
    assert (group["count"], group["findings"]) == (300, ids) and "team-" not in group["summary"] + group["fix"]
    assert "(300 times)" in table and "1 finding (1 high) at 300 places" in table and len(table.splitlines()) < 10
    assert all(each in hedgerow("audit", tmp_path, "--all", expect=1).stdout for each in (group["id"], ids[-1]))
    write(tmp_path, {".accepted.yaml": [{"id": group["id"], "reason": "Agreed."}]})
    assert len(audit(tmp_path, "--suppress", tmp_path / ".accepted.yaml", expect=0)["suppressed"]) == 300


def test_the_first_screen_has_the_five_worst_each_with_its_consequence_and_fix():
    groups, table = audit(RISKY)["groups"], hedgerow("audit", RISKY, expect=1).stdout
    assert set(CONSEQUENCES) == set(AuditRule)
    assert [group["severity"] for group in groups] == sorted(
        (group["severity"] for group in groups), key="high medium low".index
    )
    assert groups[0]["rule"] == "project-controls-argocd" and len({group["rule"] for group in groups[:5]}) == 5
    assert all(group[key] in table for group in groups[:5] for key in ("summary", "consequence", "fix"))
    assert table.count("Fix:") == 5 and len(table.splitlines()) <= 30 and f"{len(groups)} findings" in table


def test_with_a_baseline_only_what_is_new_fails(tmp_path):
    folder, baseline = tmp_path / "repo", tmp_path / "baseline.json"
    old, other = alert("old", "team", "vault"), alert("other", "team")
    write(folder, {"clusters/a/a.yaml": old, "clusters/b/b.yaml": other, "broken.yaml": "kind: {{ x }}\n"})
    audit(folder, "--write-baseline", baseline, expect=0)
    (folder / "clusters/a/a.yaml").unlink()
    write(folder, {"clusters/a/moved.yaml": (other, old), "broken.yaml": "\n\nkind: {{ x }}\n"})
    assert len(audit(folder, "--baseline", baseline, expect=0)["suppressed"]) == 1
    assert "not everything could be read" in hedgerow("audit", folder, "--baseline", baseline).stdout
    for new, expected in ((alert("new", "team", "vault"), "team/new"), (old, "team/old")):
        write(folder, {"clusters/b/b.yaml": new})
        assert crossings(audit(folder, "--baseline", baseline)) == [(expected, "b")]
    write(folder, {"clusters/a/moved.yaml": other, "clusters/b/b.yaml": other})
    assert "1 finding too many" in hedgerow("audit", folder, "--baseline", baseline).stderr
    write(folder, {"more.yaml": "kind: {{ x }}\n"})
    assert "more.yaml" in hedgerow("audit", folder, "--baseline", baseline, expect=1).stderr
    assert "is no baseline" in hedgerow("audit", folder, "--baseline", RISKY, expect=2).stderr


def test_a_finding_that_has_become_worse_is_new(tmp_path):
    def with_label(allowed):
        to = {"selector": {"matchLabels": {"tier": "a"}}, "allowUnprotectedLabels": allowed}
        return write(
            tmp_path / "repo", {"a.yaml": resource("hedgerow.dev/v1alpha1", "Export", "e", "a", name="e", to=to)}
        )

    audit(with_label(True), "--write-baseline", tmp_path / "b.json", expect=0)
    assert [
        finding["severity"] for finding in audit(with_label(False), "--baseline", tmp_path / "b.json")["findings"]
    ] == ["high"]


@pytest.mark.parametrize(
    ("text", "reason", "is_problem"),
    [
        ("reference-without-consent: Both teams agreed.", "Both teams agreed.", False),
        ("likely-reference: a\r\n\r\n Reference-Without-Consent : b: c\r\n", "b: c", False),
        ("ID: Only this one.", "Only this one.", False),
        ("reference-without-consent-0123456789: Another one.", None, False),
        ("likely-reference: Another rule.", None, False),
        ("reference-without-consent", None, True),
        ("reference-without-consent: ", None, True),
        ("everything: Please.", None, True),
    ],
)
def test_an_annotation_ignores_a_finding_only_with_its_rule_and_a_reason(tmp_path, text, reason, is_problem):
    body = alert("a", "team", "vault")
    body["metadata"]["annotations"] = {
        IGNORE: text.replace("ID", audit(write(tmp_path, {"a.yaml": body}))["findings"][0]["id"])
    }
    report = audit(write(tmp_path, {"a.yaml": body}), expect=int(not reason))
    assert ([each["reason"] for each in report["suppressed"]], len(report["problems"])) == (
        [reason] * bool(reason),
        is_problem,
    )
    assert audit(tmp_path, "--no-annotations")["suppressed"] == []
    (result,) = json.loads(hedgerow("audit", tmp_path, "-o", "sarif", expect=int(not reason)).stdout)["runs"][0][
        "results"
    ]
    assert result["suppressions"] == [{"kind": "inSource", "justification": reason}] * bool(reason)


@pytest.mark.parametrize(
    ("destinations", "more", "is_admin"),
    [
        ([{"server": HERE, "namespace": "argocd"}], {}, True),
        ([{"server": "*", "namespace": "*"}], {}, True),
        ([{"name": "in-*", "namespace": "ar*"}], {}, True),
        ([{"server": HERE, "namespace": "{a,argocd}"}], {}, True),
        ([{"server": HERE, "namespace": "!kube-system"}], {}, True),
        ([{"server": HERE, "namespace": "team-*"}], {}, False),
        ([{"server": "https://far.example", "namespace": "*"}], {}, False),
        ([{"server": "*", "namespace": "*"}, {"server": "*", "namespace": "!argocd"}], {}, False),
        ([{"server": "*", "namespace": "*"}, {"server": f"!{HERE}", "namespace": "*"}], {}, False),
        ([{"server": "*", "namespace": "*"}, {"server": "https://far.example", "namespace": "!argocd"}], {}, True),
        ([{"server": "*", "namespace": "*"}], {"namespaceResourceBlacklist": [{"group": "*", "kind": "*"}]}, False),
    ],
)
def test_a_project_that_may_deploy_into_argo_cd_is_a_high_finding(tmp_path, destinations, more, is_admin):
    project = resource("argoproj.io/v1alpha1", "AppProject", "p", destinations=destinations, **more)
    found = audit(write(tmp_path, {"p.yaml": project}))["findings"]
    assert [each["severity"] for each in found if each["rule"] == "project-controls-argocd"] == ["high"] * is_admin


def controller(*args):
    pod = {"spec": {"containers": [{"image": "fluxcd/helm-controller", "args": ["--no-cross-namespace-refs", *args]}]}}
    return resource("apps/v1", "Deployment", "helm-controller", "flux-system", template=pod)


@pytest.mark.parametrize(
    ("flux", "is_found"),
    [
        (controller(), True),
        (controller("--default-service-account="), True),
        (controller("--default-service-account=default"), False),
        (
            resource("fluxcd.controlplane.io/v1", "FluxInstance", "flux", "flux-system", cluster={"multitenant": True}),
            False,
        ),
    ],
)
def test_a_release_needs_no_account_if_flux_gives_it_one(tmp_path, flux, is_found):
    release = resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", "team", interval="1m")
    report = audit(
        write(tmp_path, {"flux.yaml": flux, "clusters/a/web.yaml": release}), "--fail-on=high", expect=int(is_found)
    )
    assert ("installer-without-account" in [finding["rule"] for finding in report["findings"]]) == is_found


@pytest.mark.parametrize(
    ("more", "severities"),
    [((), ["medium"]), ((application("x", "app", "ghost"),), []), ((application("x", "", "a", chart="web"),), ["low"])],
)
def test_a_namespace_is_called_missing_only_if_nothing_may_create_it(tmp_path, more, severities):
    project = resource("argoproj.io/v1alpha1", "AppProject", "p", destinations=[{"server": HERE, "namespace": "ghost"}])
    files = {"a.yaml": (resource("v1", "Namespace", "team"), project, *more), "app/none.yaml": "a: b"}
    assert [
        finding["severity"] for finding in audit(write(tmp_path, files), expect=len(severities))["findings"]
    ] == severities


@pytest.mark.parametrize(("cluster", "is_missing"), [("clusters/dev", True), (".", False)])
def test_a_namespace_of_one_cluster_is_missing_only_in_another_that_is_known_whole(tmp_path, cluster, is_missing):
    project = resource("argoproj.io/v1alpha1", "AppProject", "p", destinations=[{"server": HERE, "namespace": "shop"}])
    files = {
        "app.yaml": application("x", "shop", "web", cluster="prod"),
        "shop/namespace.yaml": resource("v1", "Namespace", "shop"),
        f"{cluster}/a.yaml": (resource("v1", "Namespace", "team"), project),
    }
    report = audit(write(tmp_path, files), expect=int(is_missing))
    assert [finding["rule"] for finding in report["findings"]] == ["missing-namespace"] * is_missing


def test_a_baseline_holds_in_another_checkout_but_not_for_one_more_fault_or_cluster(tmp_path):
    baseline, broken, crossing = tmp_path / "baseline.json", "---\nkind: {{ x }}\n", alert("a", "team", "vault")
    files = {"broken.yaml": broken, "clusters/a/a.yaml": crossing, "clusters/b/b.yaml": alert("b")}
    audit(write(tmp_path / "one", files), "--write-baseline", baseline, expect=0)
    audit(other := write(tmp_path / "two", files), "--baseline", baseline, expect=0)
    write(other, {"broken.yaml": broken * 2, "clusters/a/a.yaml": alert("b"), "shared.yaml": crossing})
    result = hedgerow("audit", other, "--baseline", baseline, expect=1)
    assert "shared.yaml" in result.stdout and result.stderr.count("broken.yaml") == 1
