"""What is asked of the user's own `git`: which repository a folder is, and the files of a revision."""

import os
import re
import subprocess
from pathlib import Path

from hedgerow.errors import UsageError


def top_of(path: Path) -> Path | None:
    path = path.resolve()
    return next((each for each in (path, *path.parents) if (each / ".git").exists()), None)


def repository_name(url: str) -> str:
    """The last part of an address, which a fork, a mirror and another protocol all keep."""
    return re.split("[/:]", url.strip().rstrip("/").lower().removesuffix(".git"))[-1]


def remote_names(top: Path) -> set[str]:
    try:
        listed = _git(top, "config", "--get-regexp", r"^remote\..*\.url$")
    except UsageError:  # no git, or no remote
        return set()
    return {repository_name(line.partition(" ")[2]) for line in listed.splitlines()}


def check_out(top: Path, revision: str, into: Path) -> None:
    """Leaves the work tree and its index alone. `git archive` would omit the files marked export-ignore."""
    try:
        tree = _git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}").strip()
    except UsageError as error:
        raise UsageError(
            f"{revision[:100]} is no revision of {top}: {error} A shallow clone may have to fetch it first."
        ) from None
    index = {"GIT_INDEX_FILE": f"{into}.index"}
    into.mkdir()
    _git(top, "-c", "core.sparseCheckout=false", "read-tree", tree, **index)
    _git(top, "checkout-index", "--all", f"--prefix={into}/", **index)


def _git(top: Path, *arguments: str, **environment: str) -> str:
    command = ["git", "-C", str(top), "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", *arguments]
    try:
        result = subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)
    except OSError:
        raise UsageError("git is not on the PATH.") from None
    if result.returncode:
        raise UsageError(result.stderr.decode(errors="replace").strip()[:300] or "git does not know it.")
    return result.stdout.decode(errors="replace")
