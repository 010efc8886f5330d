"""Runs in the Dockerfile, before the source is copied, so that a change of the source downloads nothing."""

import shutil
import subprocess
import tomllib
import venv
from pathlib import Path

DOWNLOAD = """
import asyncio, rattler, sys
records = asyncio.run(rattler.solve(["conda-forge"], sys.argv[1:], virtual_packages=rattler.VirtualPackage.detect()))
asyncio.run(rattler.install(records, "/tmp/tools", show_progress=False))
"""


def install(folder: str, *packages: str) -> None:
    pip = ["/opt/build/bin/pip", "--python", f"{folder}/bin/python", "install", "--quiet", "--no-cache-dir"]
    subprocess.run([*pip, "--constraint", "constraints.txt", *packages], check=True)


image = tomllib.loads(Path("pyproject.toml").read_text())["tool"]["hedgerow"]["image"]
venv.create("/opt/build", with_pip=True, symlinks=True)
venv.create("/opt/hedgerow", symlinks=True)
install("/opt/hedgerow", *image["dependencies"])
programs = Path("/run/programs")  # where `make release` mounts those that it has compiled
if not programs.exists():
    install("/opt/build", "py-rattler")
    wanted = [f"kubernetes-helm=={image['helm']}", f"kustomize=={image['kustomize']}"]
    subprocess.run(["/opt/build/bin/python", "-c", DOWNLOAD, *wanted], check=True)
    programs = Path("/tmp/tools/bin")
Path("/opt/tools").mkdir()
for name in ("helm", "kustomize"):
    shutil.copy(programs / name, "/opt/tools")
