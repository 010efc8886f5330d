"""The tutorial runs word for word, and what its three controllers would write is admitted."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.api import Refused, User, eventually
from tests.support.walkthrough import Shell, steps_of
from tests.support.widgets import install_crd

ONLY_READS = re.compile(r"hedgerow (who|requests) .*\n")
ISSUER = {"kind": "ClusterIssuer", "name": "letsencrypt"}


@pytest.fixture
def shell(tmp_path):
    with Shell(tmp_path, PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}") as opened:
        yield opened


def await_bindings(admin):
    """The API server's authorizer learns of a binding a moment after it is stored."""
    for binding in admin.list("RoleBinding"):
        if binding["metadata"]["name"] in ("owners", "auditors"):
            attributes = {"verb": "get", "resource": "pods", "namespace": binding["metadata"]["namespace"]}
            spec = {"user": binding["subjects"][0]["name"], "resourceAttributes": attributes}
            eventually(lambda spec=spec: admin.create("SubjectAccessReview", "", "", spec=spec)["status"]["allowed"])


def give_real_schemas(admin, upstream):
    """The page's kinds take any field. Argo CD's and cert-manager's own would drop or refuse a wrong one."""
    for name in ("argocd-appproject-crd.yaml", "argocd-application-crd.yaml"):
        crd = yaml.load((upstream / "crds" / name).read_bytes(), yaml.CSafeLoader)
        admin.patch("CustomResourceDefinition", "", crd["metadata"]["name"], spec=crd["spec"])
    published = json.loads((upstream / "schemas/cert-manager.io/certificate_v1.json").read_text())
    schema = {"type": "object", "properties": {"spec": structural(published["properties"]["spec"])}}
    install_crd(admin, "Certificate", schema, group="cert-manager.io")


def structural(schema):
    """The catalogue adds `additionalProperties: false` to each object, which a CRD may not have."""
    if not isinstance(schema, dict):
        return schema
    return {key: structural(value) for key, value in schema.items() if (key, value) != ("additionalProperties", False)}


def play_cert_manager(lab, admin):
    """It makes a Certificate for bob's Ingress, and then an Ingress of its own for the challenge."""
    cert_manager = User(lab, "system:serviceaccount:cert-manager:cert-manager")
    rules = [
        {
            "apiGroups": ["cert-manager.io", "networking.k8s.io"],
            "resources": ["certificates", "ingresses"],
            "verbs": ["*"],
        }
    ]
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "cert-manager"}
    subject = {"kind": "ServiceAccount", "namespace": "cert-manager", "name": "cert-manager"}
    admin.create("ClusterRole", "", "cert-manager", rules=rules)
    admin.create("ClusterRoleBinding", "", "cert-manager", roleRef=role, subjects=[subject])
    eventually(lambda: cert_manager.can("create", "certificates.cert-manager.io"))

    (tls,) = admin.get("Ingress", "shop-prod", "shop")["spec"]["tls"]
    spec = {"dnsNames": tls["hosts"], "secretName": tls["secretName"], "issuerRef": ISSUER}
    eventually(lambda: cert_manager.dry_run("Certificate", "shop-prod", "shop-tls", spec=spec))
    backend = {"service": {"name": "cm-acme-http-solver", "port": {"number": 8089}}}
    path = {"path": "/.well-known/acme-challenge/token", "pathType": "Exact", "backend": backend}
    challenge = {"rules": [{"host": tls["hosts"][0], "http": {"paths": [path]}}]}
    cert_manager.dry_run("Ingress", "shop-prod", "cm-acme-http-solver", spec=challenge)

    def is_refused_to_the_borrower():
        try:
            cert_manager.dry_run("Certificate", "data", "shop-tls", spec=spec)
        except Refused as refusal:
            return "ClusterExport" in str(refusal)

    eventually(is_refused_to_the_borrower)


def test_the_tutorial_works_as_written(shell, upstream):
    values, start, controllers, *story, clean_up = steps_of("start/tutorial.md")
    for step in (values, start, controllers):
        shell.follow(step)
    admin = User(shell.lab, "admin", ["system:masters"])
    give_real_schemas(admin, upstream)

    for step in story:
        await_bindings(admin)
        if step.is_refused or ONLY_READS.fullmatch(step.script):  # it changes nothing, so it can wait for a cache
            eventually(lambda step=step: shell.follow(step))
        else:
            shell.follow(step)

    play_cert_manager(shell.lab, admin)
    page = (shell.folder / "map.html").read_text()
    assert "shop-prod" in page and "swordfish" not in page and "c3dvcmRmaXNo" not in page
    assert shell.run("hedgerow install -f values.yaml --image example/hedgerow:test --dry-run").returncode == 0
    shell.follow(clean_up)
