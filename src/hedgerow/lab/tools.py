"""Runs kubectl, helm and hedgerow against one lab, blind to the user's own configuration."""

import json
import os
import site
import subprocess
import sys
from pathlib import Path
from typing import Any

from hedgerow.errors import HedgerowError

Result = subprocess.CompletedProcess[str]


class Tools:
    def __init__(self, folder: Path, kubeconfig: Path) -> None:
        self.kubeconfig = kubeconfig
        self._folder = folder
        self.environment = {
            **{name: os.environ[name] for name in ("PYTHONPATH", "LD_LIBRARY_PATH", "GOGC") if name in os.environ},
            "PYTHONUSERBASE": site.getuserbase(),  # which would otherwise follow HOME
            "PYTHONUTF8": "1",
            "HOME": str(folder / "home"),
            "KUBECONFIG": str(kubeconfig),
            "PATH": f"{folder / 'bin'}{os.pathsep}{os.defpath}",
        }

    def attempt(self, program: str, *arguments: object, stdin: str = "") -> Result:
        command = (
            [sys.executable, "-P", "-m", program] if program == "hedgerow" else [str(self._folder / "bin" / program)]
        )
        return subprocess.run(
            [*command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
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
