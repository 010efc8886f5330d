"""How the operator process is configured."""

import os
import socket
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from hedgerow.api.settings import Settings
from hedgerow.errors import HedgerowError
from hedgerow.kube.documents import read_bytes

_LARGEST_SETTINGS = 1 << 20


@dataclass(frozen=True)
class Options:
    settings: Settings
    host: str | None
    webhook_port: int
    metrics_port: int
    certificate_seconds: int
    watch_seconds: int
    identity: str = field(default_factory=lambda: os.environ.get("POD_NAME") or f"{socket.gethostname()}-{os.getpid()}")


def read_settings(path: Path) -> Settings:
    try:
        return msgspec.json.decode(read_bytes(path, _LARGEST_SETTINGS), type=Settings)
    except msgspec.DecodeError as error:
        raise HedgerowError(
            f"Cannot read the settings in {path}: {error}. "
            "They are the JSON that the chart writes to the ConfigMap hedgerow."
        ) from error
