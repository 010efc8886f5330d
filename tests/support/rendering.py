"""Runs the worker as the operator does, on kernels that can confine it and on ones that cannot."""

import asyncio
import sys

from hedgerow.lab.binaries import find_programs
from hedgerow.render.sandbox import run_worker
from tests.support.installs import config_map, dumped

# The kernel then answers these calls as one that was built without them.
_WITHOUT = """
import errno, sys
if sys.platform == "linux":
    import pyseccomp
    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for name in {names}:
        calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), name)
    if "seccomp" in {names}:
        calls.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 22))  # PR_SET_SECCOMP
    calls.load()
"""
_LANDLOCK = ["landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"]
NO_LANDLOCK = _WITHOUT.format(names=_LANDLOCK)
NO_SECCOMP = _WITHOUT.format(names=["seccomp"])
NO_SANDBOX = _WITHOUT.format(names=[*_LANDLOCK, "seccomp"])


def at_start(folder, code):
    """A PYTHONPATH under which each Python process runs `code` first."""
    write(folder, {"sitecustomize.py": code})
    return str(folder)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def programs():
    return {name: str(path) for name, path in find_programs().items() if name in ("helm", "kustomize")}


def render_job(folder, namespace="ns", directory="", **values):
    order = {"root": str(folder), "directory": directory, "format": "Auto", "values": values, "name": "app"}
    return {"order": {**order, "namespace": namespace, "programs": programs()}, "files": {}}


def render(folder, files=None, **order):
    return asyncio.run(run_worker("render", render_job(write(folder, files or {}), **order)))["manifests"]


ONE = dumped(config_map("x"))


def has_landlock():
    if sys.platform != "linux":
        return False
    import landlockpy

    try:
        return landlockpy.abi_version() > 0
    except OSError:
        return False
