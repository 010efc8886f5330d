"""Cluster-wide bundles, including them, and trust-manager's manifests."""

import yaml

from hedgerow.api.trust import GlobalBundle
from tests.support.api import eventually
from tests.support.certificates import A, B, C, authority, canonical, text
from tests.support.cluster import refusal, rule, unique
from tests.support.replicas import behind_proxy
from tools.generate_chart import crd


def change(cluster, org, value):
    cluster.admin.patch("ConfigMap", "hedgerow-system", f"{org}-source", data={"ca.crt": value})


def test_no_field_of_trust_managers_bundle_is_missing_or_stricter(upstream):
    def differences(theirs, ours, path):
        if ours is None or theirs["type"] != ours["type"]:
            yield f"{path} is missing"
            return
        if any(
            ours.get(bound, theirs[bound]) < theirs[bound] for bound in ("maxLength", "maxItems") if bound in theirs
        ):
            yield f"{path} is bounded more tightly"
        if set(ours.get("required", ())) - set(theirs.get("required", ())) or set(theirs.get("enum", ())) - set(
            ours.get("enum", ())
        ):
            yield f"{path} demands more"
        if (theirs.get("default") or None) != ours.get("default") and "default" in theirs:
            yield f"{path} has another default"
        for name, field in theirs.get("properties", {}).items():
            yield from differences(field, ours["properties"].get(name), f"{path}.{name}")
        for part in {"items", "additionalProperties"} & set(theirs):
            yield from differences(theirs[part], ours.get(part), f"{path}[]")

    def spec_of(definition):
        (version,) = (each for each in definition["spec"]["versions"] if each["name"] == "v1alpha1")
        return version["schema"]["openAPIV3Schema"]["properties"]["spec"]

    theirs, ours = (
        spec_of(yaml.safe_load((upstream / "crds/trust.cert-manager.io_bundles.yaml").read_text())),
        spec_of(crd(GlobalBundle)),
    )
    assert list(differences(theirs, ours, "spec")) == []
    assert "spec.filterExpired is missing" in differences(ours, theirs, "spec"), "the walk can fail"


def test_a_manifest_that_trust_manager_accepts_works_with_only_its_kind_changed(cluster, upstream, team):
    name, tools = unique("bundle"), cluster.lab.admin
    tools.run("kubectl", "apply", "--server-side", "-f", upstream / "crds/trust.cert-manager.io_bundles.yaml")
    cluster.admin.secret("hedgerow-system", f"{name}-a", {"tls.crt": text(A)})
    cluster.admin.create("ConfigMap", "hedgerow-system", f"{name}-b", data={"x": text(B)}, labels={"for": name})
    audience = {"key": "kubernetes.io/metadata.name", "operator": "In", "values": [team.here, "kube-system"]}
    spec = {
        "sources": [
            {"useDefaultCAs": True},
            {"secret": {"name": f"{name}-a", "key": "tls.crt"}},
            {"configMap": {"selector": {"matchLabels": {"for": name}}, "includeAllKeys": True}},
            {"inLine": text(C)},
        ],
        "target": {
            "configMap": {"key": "ca.crt", "metadata": {"labels": {"a": "b"}}},
            "secret": {"key": "ca.crt"},
            "additionalFormats": {
                "jks": {"key": "jks"},
                "pkcs12": {"key": "p12", "password": "x", "profile": "LegacyRC2"},
            },
            "namespaceSelector": {"matchExpressions": [audience]},
        },
    }
    theirs = {
        "apiVersion": "trust.cert-manager.io/v1alpha1",
        "kind": "Bundle",
        "metadata": {"name": name},
        "spec": spec,
    }
    path = "/apis/trust.cert-manager.io/v1alpha1/bundles"
    stored = eventually(lambda: cluster.admin.request("POST", path, theirs, dryRun="All", fieldValidation="Strict"))
    cluster.admin.create("GlobalBundle", "", name, spec=stored["spec"])
    assert cluster.reason("GlobalBundle", "", name, "Placed")["status"]["counts"]["placed"] == 4
    assert all(text(each) in team.output(name) for each in (A, B, C))
    assert set(cluster.admin.get("Secret", "kube-system", name)["data"]) == {"ca.crt", "jks", "p12"}
    cluster.admin.delete("GlobalBundle", "", name)
    cluster.gone("ConfigMap", "kube-system", name)


def test_changes_flow_to_all_who_include_it_and_it_is_rendered_once(cluster, team, other, global_bundle):
    org = global_bundle(A)
    team.bundle({"bundleRef": {"name": org}}, team.source("own", C))
    other.bundle({"bundleRef": {"name": org}})
    change(cluster, org, text(B))
    team.await_output(B, C)
    other.await_output(B)
    audience, fresh = {"audience": unique("a")}, authority()
    receivers = [cluster.namespace(labels=audience) for _ in range(5)]
    before = cluster.metric("hedgerow_bundle_renders")
    wide = global_bundle(fresh, audience=audience)
    assert cluster.metric("hedgerow_bundle_renders") == before + 1
    assert {cluster.admin.get("ConfigMap", receiver, wide)["data"]["ca.crt"] for receiver in receivers} == {text(fresh)}


def test_a_bundle_ref_works_only_where_the_selector_matches_and_reveals_nothing_elsewhere(cluster, team, global_bundle):
    audience = {"audience": unique("a")}
    org = global_bundle(A, audience=audience)
    team.bundle({"bundleRef": {"name": org}}, team.source("own", B))
    team.bundle({"bundleRef": {"name": org}, "optional": True}, name="only")
    team.bundle({"bundleRef": {"name": "imagined"}}, name="imagined")
    said = [team.reason("Forbidden", name)["ready"]["message"] for name in ("only", "imagined")]
    assert said[0].replace(org, "imagined") == said[1]
    team.reason("Forbidden")
    assert (team.output(), team.output("only"), team.output(org)) == (canonical(B), None, None)
    cluster.admin.label(team.here, audience)
    team.await_output(A, B)
    team.await_output(A, name="only")
    team.await_output(A, name=org)
    assert "cannot be passed on" in refusal(
        lambda: cluster.admin.create("Export", team.here, "x", spec={"resource": "configmaps", "name": org})
    )
    cluster.admin.label(team.here, {"audience": None})
    team.await_output(B)
    eventually(lambda: (team.output("only"), team.output(org)) == (None, None))


def test_the_last_good_edition_serves_newcomers_and_includers_while_a_source_is_broken(cluster, team, global_bundle):
    audience = {"audience": unique("a")}
    org = global_bundle(A, audience=audience)
    eventually(
        lambda: any(
            org in name
            for name in cluster.admin.names("ConfigMap", "hedgerow-system", labelSelector="hedgerow.dev/managed")
        )
    )
    with cluster.operator_stopped():
        change(cluster, org, text(B)[:200])
    assert "truncated" in cluster.reason("GlobalBundle", "", org, "InvalidSource")["ready"]["message"]
    cluster.admin.label(team.here, audience)
    team.bundle({"bundleRef": {"name": org}}, team.source("own", C))
    team.await_output(A, name=org)
    team.await_output(A, C)


def test_the_author_must_read_in_the_trust_namespace_and_create_everywhere(cluster):
    user = cluster.grant(cluster.user(), "", rule("create", "globalbundles.hedgerow.dev"))
    spec = {
        "sources": [{"secret": {"name": "hedgerow-webhook-tls", "key": "tls.crt"}}],
        "target": {"configMap": {"key": "k"}},
    }

    def attempt():
        return refusal(lambda: user.dry_run("GlobalBundle", "", "x", spec=spec))

    assert "get secrets/hedgerow-webhook-tls in hedgerow-system or create configmaps cluster-wide" in attempt()
    cluster.grant(user, "hedgerow-system", rule("get", "secrets"))
    cluster.grant(user, "", rule("create", "configmaps"))
    assert attempt() == ""


def test_a_namespace_that_has_lost_its_label_gets_no_later_version_even_if_that_is_heard_late(cluster, global_bundle):
    audience = {unique("audience"): "yes"}
    left, stays = (cluster.namespace(labels=audience) for _ in range(2))
    org = global_bundle(A, audience=audience)
    with behind_proxy(cluster) as proxy:
        cluster.idle()
        proxy.muted.add("/api/v1/namespaces")
        cluster.admin.label(left, dict.fromkeys(audience))
        change(cluster, org, text(B))
        eventually(lambda: cluster.admin.get("ConfigMap", stays, org)["data"]["ca.crt"] == canonical(B))
        eventually(lambda: sum(request[1] == f"/api/v1/namespaces/{left}" for request in proxy.requests) >= 2)
        assert cluster.admin.get("ConfigMap", left, org)["data"]["ca.crt"] == canonical(A)
    cluster.gone("ConfigMap", left, org)
