"""The paths of an OCI artifact or a bucket start in the folder that was published."""

import pytest

from tests.support.repository import FLUX, alert, application, audit, crossings, resource, write

URL = "oci://registry.example/org/fleet"
PUSH = """
    jobs:
      publish:
        steps:
        - run: |
            flux push artifact {}:${{{{ github.sha }}}} \\
              --path="./{}" \\
              --source=here
"""


def sync(path, kind="OCIRepository"):
    source = resource("source.toolkit.fluxcd.io/v1", kind, "fleet", "flux-system", url=URL)
    spec = {"path": path, "targetNamespace": "shop", "sourceRef": {"kind": kind, "name": "fleet"}}
    return source, resource(FLUX, "Kustomization", "apps", "flux-system", **spec)


def found(tmp_path, files):
    return [names[0] for names in crossings(audit(write(tmp_path, files)))]


@pytest.mark.parametrize(
    ("kind", "where"), [("OCIRepository", "shop"), ("Bucket", "shop"), ("GitRepository", "default")]
)
def test_a_path_starts_in_a_folder_above_the_object_that_names_it(tmp_path, kind, where):
    files = {"k8s/flux/sync.yaml": sync("./apps", kind), "k8s/apps/alert.yaml": alert("a", to="vault")}
    assert found(tmp_path, files) == [f"{where}/a"]


def test_a_folder_of_that_name_without_manifests_is_passed_over(tmp_path):
    files = {"k8s/flux/sync.yaml": sync("./apps"), "k8s/apps/alert.yaml": alert("a", to="vault"), "apps/main.go": ""}
    assert found(tmp_path, files) == ["shop/a"]


@pytest.mark.parametrize(
    ("pushed", "path", "where"),
    [
        (URL, "./", "shop"),
        (URL, "./apps", "shop"),
        ("$IMAGE", "./apps", "shop"),
        ("$IMAGE", "./", "default"),
        (f"{URL}-other", "./apps", "default"),
        (URL, "../deploy/../..", "default"),
    ],
)
def test_a_path_starts_in_the_folder_that_ci_pushes(tmp_path, pushed, path, where):
    files = {"flux/sync.yaml": sync(path), "deploy/apps/alert.yaml": alert("a", to="vault")}
    assert found(tmp_path, files | {".github/workflows/push.yaml": PUSH.format(pushed, "deploy")}) == [f"{where}/a"]


def test_the_sourceignore_is_that_of_the_published_folder(tmp_path):
    files = {"k8s/flux/sync.yaml": sync("apps"), "k8s/.sourceignore": "/apps/b.yaml\n"}
    files |= {f"k8s/apps/{name}.yaml": alert(name, to="vault") for name in "ab"}
    assert found(tmp_path, files) == ["default/b", "shop/a"]


def test_argo_cd_reads_an_artifact_likewise(tmp_path):
    app = application("apps", "apps", "shop", repoURL=URL)
    assert found(tmp_path, {"k8s/argo/app.yaml": app, "k8s/apps/alert.yaml": alert("a", to="vault")}) == ["shop/a"]
