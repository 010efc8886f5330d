"""Runs the commands that a page of the docs gives."""

import re
import subprocess

from tests.support.paths import DOCS


def follow(cluster, page, heading):
    """Runs the first `sh` block after the heading, as the lab's admin."""
    section = (DOCS / page).read_text().partition(f"# {heading}\n")[2]
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    options = {"env": cluster.lab.admin.environment, "capture_output": True, "text": True, "timeout": 90}
    result = subprocess.run(["sh", "-ec", script], **options)
    assert result.returncode == 0, result.stdout + result.stderr
