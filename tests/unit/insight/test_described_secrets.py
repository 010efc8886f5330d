"""A Secret that only another object's template describes is seen as the Secret that will exist."""

import json

import pytest
import yaml

from hedgerow.analysis.audit.run import audit_cluster
from hedgerow.analysis.files import Found, Written, checked
from hedgerow.analysis.offline import snapshot_of
from tests.support.command import hedgerow
from tests.support.copiers import REFLECTOR, REPLICATOR, certificate, findings, marks, rated, replicated
from tests.support.repository import audit, line_at, resource, write

OPEN = marks(REFLECTOR, reflection_allowed="true")
MARKED = {"annotations": OPEN}
SECRET = replicated() | {"metadata": {"name": "db", "namespace": "vault", **MARKED}}


def describer(group, kind, /, own=None, **spec):
    body = resource(f"{group}/v1", kind, "db", "vault", **spec)
    return body | {"metadata": body["metadata"] | (own or {})}


def external(own=None, **target):
    return describer("external-secrets.io", "ExternalSecret", own, target=target)


def postgres(**spec):
    return describer("postgresql.cnpg.io", "Cluster", inheritedMetadata=MARKED, **spec)


def vault(kind="VaultStaticSecret", **destination):
    return describer("secrets.hashicorp.com", kind, destination={"name": "out", **MARKED, **destination})


def sops(*templates):
    return describer("isindir.github.com", "SopsSecret", secretTemplates=list(templates))


@pytest.mark.parametrize(
    ("body", "made"),
    [
        (certificate(OPEN), ["secrets/db"]),
        (certificate({}) | {"metadata": SECRET["metadata"]}, []),
        (external(name="out", template={"metadata": MARKED}), ["secrets/out"]),
        (external(MARKED), ["secrets/db"]),
        (external(MARKED, template={}), []),
        (external(MARKED, creationPolicy="None"), []),
        (external(MARKED, manifest={"apiVersion": "v1", "kind": "ConfigMap"}), ["configmaps/db"]),
        (describer("bitnami.com", "SealedSecret", template={"metadata": {"name": "no", **MARKED}}), ["secrets/db"]),
        (describer("bitnami.com", "SealedSecret", MARKED), []),
        (sops({"name": "plain"}, {"name": "out", **MARKED}), ["secrets/out"]),
        (postgres(), ["secrets/db-app"]),
        (postgres(enableSuperuserAccess=True), ["secrets/db-app", "secrets/db-superuser"]),
        (postgres(bootstrap={"initdb": {"secret": {"name": "own"}}}), []),
        (describer("onepassword.com", "OnePasswordItem", MARKED), ["secrets/db"]),
        (vault(create=True), ["secrets/out"]),
        (vault("VaultPKISecret", create=True), ["secrets/out"]),
        (vault(), []),
    ],
)
def test_a_finding_is_about_the_secret_and_points_at_the_template(tmp_path, body, made):
    found = audit(write(tmp_path, {"app.yaml": body}), expect=None)["findings"]
    found = [finding for finding in found if finding["rule"] == "reflector-open"]
    assert sorted("{resource}/{name}".format(**finding["object"]) for finding in found) == made
    assert all("reflection-allowed" in line_at(finding) for finding in found)


def test_it_points_at_the_patch_that_adds_the_annotation(tmp_path):
    files = {"base.yaml": certificate({}), "patch.yaml": certificate(OPEN)}
    files["kustomization.yaml"] = {"resources": ["base.yaml"], "patches": [{"path": "patch.yaml"}]}
    (finding,) = audit(write(tmp_path, files))["findings"]
    assert finding["file"].endswith("patch.yaml") and "reflection-allowed" in line_at(finding)


def test_a_secret_that_exists_too_is_reported_once_with_the_same_id():
    bodies = (SECRET, certificate(OPEN))
    manifests = [checked(Found(body, Written("", 1, "")), "", {}, []) for body in bodies]
    (in_cluster,) = audit_cluster(snapshot_of(manifests, "hedgerow-system", None), []).entries
    for some in (bodies, bodies[:1], bodies[1:]):
        assert [finding["id"] for finding in findings(*some)] == [in_cluster.id]


def test_the_describing_object_can_accept_the_finding():
    body = certificate(OPEN)
    body["metadata"]["annotations"] = {"audit.hedgerow.dev/ignore": "reflector-open: it is public"}
    hedgerow("audit", "-", stdin=yaml.safe_dump(body))


def test_an_encrypted_template_is_not_taken_for_clean():
    hidden = sops({"name": "ENC[AES256_GCM,data:a]", "annotations": dict.fromkeys(OPEN, "ENC[AES256_GCM,data:b]")})
    (finding,) = findings(hidden)
    assert "reflection-allowed is encrypted" in finding["message"]


@pytest.mark.parametrize("command", ["audit", "convert"])
@pytest.mark.parametrize("annotations", [["a"], "a", {"a": {"b": "c"}}])
def test_a_malformed_template_is_an_error(command, annotations):
    result = hedgerow(command, "-", stdin=yaml.safe_dump(certificate(annotations)), expect=1)
    assert "no map of strings" in result.stdout + result.stderr


def test_the_replicators_annotations_count_too():
    assert rated(certificate(marks(REPLICATOR, replicate_to=".*"))) == [("copier-open", "high")]


def test_diff_shows_the_mirror_that_a_template_adds_or_takes_away(tmp_path):
    def mirrored(names):
        more = marks(REFLECTOR, reflection_allowed_namespaces=names, reflection_auto_enabled="true")
        return write(tmp_path / names, {"certificate.yaml": certificate(OPEN | more)})

    result = hedgerow("diff", mirrored("a,c"), "--base", mirrored("a,b"), "--offline", "-o", "json", expect=None)
    change = json.loads(result.stdout)
    assert [[one["target"]["namespace"] for one in change[verb]] for verb in ("grants", "withdraws")] == [["c"], ["b"]]
