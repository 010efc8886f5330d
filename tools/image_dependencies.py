"""Runs in the Dockerfile, before the source is copied, so that a change of the source downloads nothing."""

import subprocess
import tomllib
import venv
from pathlib import Path

# In the versions that the tests use.
TOOLS = """
import asyncio, rattler, shutil
wanted = ["kubernetes-helm==4.2.0", "kustomize==5.8.1"]
records = asyncio.run(rattler.solve(["conda-forge"], wanted, virtual_packages=rattler.VirtualPackage.detect()))
asyncio.run(rattler.install(records, "/tmp/tools", show_progress=False))
for name in ("helm", "kustomize"):
    shutil.copy(f"/tmp/tools/bin/{name}", "/opt/tools")
"""

needed = tomllib.loads(Path("pyproject.toml").read_text())["tool"]["hedgerow"]["image"]["dependencies"]
venv.create("/opt/build", with_pip=True, symlinks=True)
venv.create("/opt/hedgerow", symlinks=True)
for folder, packages in (("/opt/build", ["py-rattler"]), ("/opt/hedgerow", needed)):
    pip = ["/opt/build/bin/pip", "--python", f"{folder}/bin/python", "install", "--quiet", "--no-cache-dir"]
    subprocess.run([*pip, "--constraint", "constraints.txt", *packages], check=True)
Path("/opt/tools").mkdir()
subprocess.run(["/opt/build/bin/python", "-c", TOOLS], check=True)
