"""Runs Helm on the packaged chart, against the cluster that the connection flags choose."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.setup.installation import NAME
from hedgerow.errors import HedgerowError
from hedgerow.kube.objects import Json
from hedgerow.lab.binaries import HELM, from_conda_forge


def helm_program() -> str:
    return shutil.which("helm") or str(from_conda_forge(HELM) / "helm")


class Helm:
    def __init__(self, connection: Connection | None, namespace: str) -> None:
        """Without a `connection` it can only render."""
        self._connection = connection
        self._namespace = namespace
        self._program = helm_program()

    def run(self, *arguments: object) -> str:
        # These variables would point Helm at another cluster than the one that was checked.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HELM_KUBE")}
        with tempfile.TemporaryDirectory(prefix="hedgerow-") as folder:
            config = self._connection.as_kubeconfig() if self._connection else None
            (path := Path(folder, "kubeconfig")).write_text(json.dumps(config) if config else "")
            result = subprocess.run(
                [self._program, *map(str, arguments), f"--namespace={self._namespace}"],
                env={**environment, "KUBECONFIG": str(path)},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
        if result.returncode:
            raise HedgerowError(f"helm {arguments[0]} failed: {result.stderr.strip().removeprefix('Error: ')}")
        return result.stdout

    def release(self) -> Json | None:
        """Hedgerow's own."""
        return next((each for each in self.releases() if each["chart"].rpartition("-")[0] == NAME), None)

    def releases(self) -> list[Json]:
        """The name, status and app_version of each."""
        states = ("--deployed", "--failed", "--pending", "--uninstalling")
        return list(json.loads(self.run("list", *states, "--max=0", "--output=json")))
