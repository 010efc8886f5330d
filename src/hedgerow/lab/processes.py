"""Background programs that outlive the command that started them, and are only ever ended by id."""

import random
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from hedgerow.errors import HedgerowError

# Below the ephemeral range, so that no outgoing connection takes the port of a stopped operator.
_PORTS = range(15000, 32000)
_LOG_LINES = 12

_children: list[subprocess.Popen[bytes]] = []  # kept, or Python warns that they still run


class PortTaken(HedgerowError):
    pass


def free_ports(count: int) -> list[int]:
    ports: list[int] = []
    while len(ports) < count:
        port = random.SystemRandom().choice(_PORTS)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            if port not in ports:
                ports.append(port)
    return ports


class Daemon:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self.log = folder / f"{name}.log"
        self.pid_file = folder / f"{name}.pid"
        self._folder = folder

    def start(self, command: Sequence[object], environment: Mapping[str, str]) -> None:
        with self.log.open("ab") as log:
            try:
                child = subprocess.Popen(
                    [str(word) for word in command],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd=self._folder,
                    env={**environment, "HEDGEROW_LAB_DAEMON": str(self.pid_file)},
                    start_new_session=True,
                )
            except OSError as error:
                raise HedgerowError(f"Cannot run {command[0]}: {error.strerror}.") from error
        try:
            _children.append(child)
            self.pid_file.write_text(f"{child.pid}\n")
        except BaseException:
            child.kill()
            raise

    def process(self) -> psutil.Process | None:
        """None unless the recorded id is still the process that we started."""
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int(self.pid_file.read_text()))
            own_child = any(child.pid == process.pid and child.poll() is None for child in _children)
            if own_child or process.environ().get("HEDGEROW_LAB_DAEMON") == str(self.pid_file):
                return process
        return None

    def stop(self, grace_seconds: float = 0) -> None:
        if process := self.process():
            with suppress(psutil.NoSuchProcess):
                if grace_seconds:
                    process.terminate()
                    _wait_for_exit(process, grace_seconds)
                process.kill()
                _wait_for_exit(process, 10)
        _children[:] = [child for child in _children if child.poll() is None]
        self.pid_file.unlink(missing_ok=True)

    def require_running(self) -> None:
        if self.process() is None:
            tail = self.tail()
            error = PortTaken if "address already in use" in tail.lower() else HedgerowError
            raise error(f"{self.name} stopped. The end of {self.log}:\n{tail}")

    def tail(self) -> str:
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-_LOG_LINES:])


def _wait_for_exit(process: psutil.Process, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    # A zombie's other threads may still hold its ports.
    while (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1) and time.monotonic() < deadline:
        time.sleep(0.01)


def wait_until(what: str, condition: Callable[[], object], *daemons: Daemon, seconds: float = 90) -> None:
    deadline = time.monotonic() + seconds
    while True:
        for daemon in daemons:
            daemon.require_running()
        if condition():
            return
        if time.monotonic() > deadline:
            evidence = f" The end of {daemons[-1].log}:\n{daemons[-1].tail()}" if daemons else ""
            raise HedgerowError(f"Gave up after {seconds:.0f} s waiting until {what}.{evidence}")
        time.sleep(0.05)
