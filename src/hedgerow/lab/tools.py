"""Runs kubectl and helm against one lab, blind to the user's own configuration."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from hedgerow.errors import HedgerowError

Result = subprocess.CompletedProcess[str]


class Tools:
    def __init__(self, folder: Path, kubeconfig: Path) -> None:
        self.kubeconfig = kubeconfig
        self._folder = folder
        self.environment = {"HOME": str(folder / "home"), "KUBECONFIG": str(kubeconfig), "PATH": os.defpath}

    def attempt(self, program: str, *arguments: object, stdin: str = "") -> Result:
        return subprocess.run(
            [self._folder / "bin" / program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            env=self.environment,
            cwd=self._folder,
            check=False,
        )

    def run(self, program: str, *arguments: object, stdin: str = "") -> str:
        result = self.attempt(program, *arguments, stdin=stdin)
        if result.returncode:
            raise HedgerowError(f"{program} {arguments[0]} failed: {result.stderr.strip()}")
        return result.stdout

    def get(self, *arguments: object) -> Any:
        return json.loads(self.run("kubectl", "get", *arguments, "--output=json"))
