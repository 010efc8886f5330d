"""Builds all that a release publishes into dist/release. `make release IMAGE=REPOSITORY` runs this module."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import yaml

from hedgerow import __version__
from hedgerow.api.generate import CHART
from hedgerow.cli.setup.helm import helm_program
from hedgerow.errors import HedgerowError
from hedgerow.kube.objects import Json
from hedgerow.lab.binaries import cache_folder, from_conda_forge

ROOT = Path(__file__).parent.parent
PREFIX = f"hedgerow-{__version__}"

_SYFT = "syft==1.44.0"
_REPOSITORY = re.compile(r"[a-z0-9][a-z0-9.-]*(:[0-9]+)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)+")
_BINFMT = Path("/proc/sys/fs/binfmt_misc")
_QEMU = Path("/usr/lib/binfmt.d/qemu-aarch64.conf")


def run(*command: object, cwd: Path | str = ROOT, **variables: str) -> None:
    subprocess.run(list(map(str, command)), cwd=cwd, env=os.environ | variables, check=True)


def write_packages(folder: Path, repository: str) -> None:
    """The wheel and the chart. Both come from one copy of the source, whose values name the image."""
    if repository and (len(repository) > 255 or not _REPOSITORY.fullmatch(repository)):
        raise HedgerowError(f"{repository[:80]} is no repository. Write REGISTRY/NAME in lower case, with no tag.")
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, source)
        chart = source / "src/hedgerow/chart"
        shutil.copy(ROOT / "LICENSE", chart)
        if repository:
            values = chart / "values.yaml"
            values.write_text(values.read_text().replace("  repository: hedgerow\n", f"  repository: {repository}\n"))
        run(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=source)
        run(helm_program(), "package", chart, f"--destination={folder}")


def json_schema(schema: Json) -> Json:
    """Of a CRD's OpenAPI schema. It refuses an unknown field where kubectl does."""
    result = {key: value for key, value in schema.items() if not key.startswith("x-kubernetes-") and key != "nullable"}
    if "properties" in schema:
        result["properties"] = {name: json_schema(field) for name, field in schema["properties"].items()}
        if not schema.get("x-kubernetes-preserve-unknown-fields"):
            result.setdefault("additionalProperties", False)
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            result[key] = json_schema(schema[key])
    if schema.get("x-kubernetes-int-or-string"):
        result["type"] = ["integer", "string"]
    return result


def write_schemas(folder: Path) -> None:
    """One file for each kind, with a name that a schema location of kubeconform can give."""
    for path in sorted((CHART / "definitions").glob("*.yaml")):
        definition = yaml.safe_load(path.read_bytes())["spec"]
        kind = definition["names"]["kind"]
        for version in definition["versions"]:
            schema = json_schema(version["schema"]["openAPIV3Schema"])
            schema["properties"] |= {
                "apiVersion": {"const": f"{definition['group']}/{version['name']}"},
                "kind": {"const": kind},
                "metadata": {"type": "object"},
            }
            schema["required"] = ["apiVersion", "kind", *schema.get("required", ())]
            document = {"$schema": "http://json-schema.org/draft-07/schema#", "title": kind, **schema}
            name = f"{definition['group']}_{kind.lower()}_{version['name']}.json"
            (folder / name).write_text(json.dumps(document, indent=2) + "\n")


def arm_programs() -> Path:
    """A folder with helm and kustomize for arm64, compiled from their Go modules."""
    versions = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hedgerow"]["image"]
    flags = f"-ldflags=-s -w -X helm.sh/helm/v4/internal/version.version=v{versions['helm']}"
    folder = cache_folder() / "go"
    modules = subprocess.check_output(["go", "env", "GOMODCACHE"], text=True).strip()
    variables = {"GOARCH": "arm64", "CGO_ENABLED": "0", "GOPATH": str(folder), "GOBIN": "", "GOMODCACHE": modules}
    for name, package in (("helm", "helm.sh/helm/v4/cmd/helm"), ("kustomize", "sigs.k8s.io/kustomize/kustomize/v5")):
        run("go", "install", "-trimpath", flags, f"{package}@v{versions[name]}", **variables)
    return folder / "bin/linux_arm64"


def run_emulating_arm(*command: object) -> None:
    """If the machine does not hand arm64 programs to qemu, a user namespace does so for this command alone."""
    if (_BINFMT / _QEMU.stem).exists():
        run(*command)
        return
    register = f'mount -t binfmt_misc none {_BINFMT} && cat {_QEMU} > {_BINFMT}/register && exec "$@"'
    # The first shell waits for its ids. Only a program that starts after that is root in the namespace.
    waiting = ["unshare", "--user", "--mount", "sh", "-c", 'echo && read _ && exec "$@" >&2', "-"]
    words = [*waiting, "sh", "-c", register, "-", *map(str, command)]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{process.pid}/{name}").write_text("0 0 65536")
        process.communicate(b"\n")
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, list(map(str, command)))


def write_image(folder: Path) -> None:
    """One OCI archive with both architectures, and an SBOM of each."""
    syft = from_conda_forge(_SYFT) / "syft"
    with tempfile.TemporaryDirectory() as scratch:
        archives = {name: Path(scratch, f"{name}.tar") for name in ("amd64", "arm64")}
        build = (sys.executable, "-m", "hedgerow.lab.node.image")
        run(*build, archives["amd64"])
        run_emulating_arm(*build, archives["arm64"], "arm64", arm_programs())
        manifest = ("buildah", f"--root={scratch}/root", f"--runroot={scratch}/run", "--storage-driver=vfs", "manifest")
        run(*manifest, "create", "hedgerow")
        for architecture, archive in archives.items():
            run(*manifest, "add", "hedgerow", f"docker-archive:{archive}")
            output = f"--output=spdx-json={folder}/{PREFIX}-{architecture}.spdx.json"
            names = ("--source-name=hedgerow", f"--source-version={__version__}")
            run(syft, "scan", f"docker-archive:{archive}", *names, output, SYFT_CHECK_FOR_APP_UPDATE="false")
        run(
            *manifest,
            "push",
            "--quiet",
            "--all",
            "--format=oci",
            "hedgerow",
            f"oci-archive:{folder}/{PREFIX}-image.tar",
        )


def write_checksums(folder: Path) -> None:
    lines = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in sorted(folder.iterdir())]
    (folder / "SHA256SUMS").write_text("".join(lines))


def main(repository: str) -> None:
    if os.geteuid() != 0 or not (_QEMU.exists() and shutil.which("go") and shutil.which("arch-test")):
        raise HedgerowError("A release is built as root, with Go, qemu-user-static and arch-test installed.")
    folder = ROOT / "dist/release"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    write_packages(folder, repository)
    write_schemas(folder)
    write_image(folder)
    write_checksums(folder)
    default = f"{repository}:{__version__}" if repository else "no image, as IMAGE is not set"
    print(f"Wrote {folder}. The chart and the command default to {default}.")


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (HedgerowError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
