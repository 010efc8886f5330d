"""Follows a page that a reader pastes into one shell, block by block."""

import os
import re
import subprocess
from contextlib import suppress
from typing import NamedTuple

from hedgerow.errors import HedgerowError
from hedgerow.lab.lab import Lab
from tests.support.paths import DOCS


class Step(NamedTuple):
    script: str
    shown: str  # the `text` block that follows the script, if there is one

    @property
    def is_refused(self):
        return self.shown.lower().startswith("error")

    def is_shown_by(self, output):
        """In the page, `...` stands for any text. The width of columns does not count."""
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in self.shown.split("..."))
        return re.fullmatch(pattern, " ".join(output.split())) is not None


def steps_of(page):
    block = r"((?:(?!```).*\n)*)```\n"
    return [Step(*found) for found in re.findall(rf"```sh\n{block}(?:\n```text\n{block})?", (DOCS / page).read_text())]


class Shell:
    """Remembers what a block exports, and ends the lab that the page starts in `.lab`."""

    def __init__(self, folder, **variables):
        self.folder, self.lab = folder, Lab(folder / ".lab")
        self._environment = {**os.environ, "KUBECACHEDIR": str(folder / "cache"), "PWD": str(folder), **variables}
        self._exports = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with suppress(HedgerowError):
            self.lab.down()

    def run(self, script):
        whole = "\n".join([*self._exports, script])
        self._exports.extend(line for line in script.splitlines() if line.startswith("export "))
        options = {"cwd": self.folder, "env": self._environment, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(["bash", "-euc", whole], text=True, timeout=600, **options)

    def follow(self, step):
        """A block must fail if the page shows an error, and succeed otherwise."""
        result = self.run(step.script)
        assert (result.returncode != 0) == step.is_refused, step.script + result.stdout
        assert not step.shown or step.is_shown_by(result.stdout), step.script + result.stdout
        return True
