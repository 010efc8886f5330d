"""Runs the worker: in a folder of its own, with no credentials or environment of ours, against a deadline."""

import asyncio
import os
import signal
import site
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Json
from hedgerow.model.problem import Problem, too_large

SECONDS = {"fetch": 60, "render": 30}


async def run_worker(verb: str, job: Json) -> Any:
    with tempfile.TemporaryDirectory(prefix="hedgerow-") as folder:
        environment = {
            **{name: os.environ[name] for name in ("PYTHONPATH", "LD_LIBRARY_PATH") if name in os.environ},
            "PYTHONUSERBASE": site.getuserbase(),
            "PYTHONUTF8": "1",
            "HOME": folder,
            "TMPDIR": folder,
            "PATH": os.devnull,  # so kustomize finds no git, and helm no plugin
            "GOMAXPROCS": "2",
        }
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "hedgerow.render.worker", verb),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        try:
            await asyncio.wait_for(process.communicate(msgspec.json.encode(job)), SECONDS[verb])
            result = msgspec.json.decode(Path(folder, "result.json").read_bytes())
        except TimeoutError:
            reason = Reason.SOURCE_UNAVAILABLE if verb == "fetch" else Reason.TOO_LARGE
            raise Problem(reason, f"It took more than {SECONDS[verb]} s to {verb} the source.") from None
        except (OSError, msgspec.DecodeError):
            raise too_large(f"The process that was to {verb} the source ran out of memory or time.") from None
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                await process.wait()
    if "reason" in result:
        raise Problem(Reason(result["reason"]), result["message"])
    return result["value"]
