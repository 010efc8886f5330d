"""Small GitOps repositories, written for a test."""

import json
import subprocess
import textwrap
from pathlib import Path

from hedgerow.kube.documents import as_yaml
from tests.support.command import hedgerow

FLUX = "kustomize.toolkit.fluxcd.io/v1"
SOURCE = {"kind": "GitRepository", "name": "flux-system"}


def write(folder, files):
    """Each file is text, one document, or a tuple of documents."""
    for name, content in files.items():
        documents = content if isinstance(content, tuple) else [content]
        text = textwrap.dedent(content) if isinstance(content, str) else as_yaml(*documents)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def resource(api_version, kind, name, namespace=None, /, **spec):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def flux(name, path, **spec):
    return resource(FLUX, "Kustomization", name, "flux-system", path=path, sourceRef=SOURCE, **spec)


def application(name, path, namespace, cluster="in-cluster", **source):
    source = {"repoURL": "https://git.example/org/fleet.git", "path": path, **source}
    destination = {"name": cluster, "namespace": namespace}
    return resource("argoproj.io/v1alpha1", "Application", name, "argocd", source=source, destination=destination)


def alert(name, namespace=None, to=None):
    """It crosses if it ends up in a namespace other than `to`."""
    source = {"kind": "GitRepository", "name": "repo", **({"namespace": to} if to else {})}
    return resource("notification.toolkit.fluxcd.io/v1beta3", "Alert", name, namespace, eventSources=[source])


def consent(to, namespace="vault"):
    spec = {"mode": "Reference", "resource": "gitrepositories.source.toolkit.fluxcd.io", "name": "repo"}
    return resource("hedgerow.dev/v1alpha1", "Export", "repo", namespace, **spec, to={"names": [to]})


def audit(*arguments, expect=1, **options):
    return json.loads(hedgerow("audit", *arguments, "-o", "json", expect=expect, **options).stdout)


def crossings(report):
    """Each as NAMESPACE/NAME, with the clusters that have it."""
    found = (each for each in report["findings"] if each["rule"] == "reference-without-consent")
    return sorted(("{namespace}/{name}".format(**each["object"]), *each["clusters"]) for each in found)


def line_at(finding):
    return Path(finding["file"]).read_text().splitlines()[finding["line"] - 1]


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(
        ["git", "-C", folder, *identity, *arguments], check=True, capture_output=True, text=True
    ).stdout


def commit(folder, files):
    git(write(folder, files), "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "change")
