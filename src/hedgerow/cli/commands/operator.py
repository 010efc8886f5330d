"""hedgerow operator"""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hedgerow.cli.connection import connected
from hedgerow.errors import UsageError

if TYPE_CHECKING:
    from hedgerow.kube.kubeconfig import Connection


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


@connected
def operator(
    connection: "Connection",
    settings: Annotated[Path, Option(help="The JSON that the chart writes.")] = Path("/etc/hedgerow/settings.json"),
    host: Annotated[str | None, Option(help="The address to listen on. Default: all.")] = None,
    webhook_port: Annotated[int, Option(min=1, max=65535)] = 9443,
    metrics_port: Annotated[int, Option(min=1, max=65535, help="Also /healthz and /readyz.")] = 8080,
    metrics_auth_port: Annotated[
        int | None, Option(min=1, max=65535, help="Serve /metrics only here, over TLS, to tokens that may get it.")
    ] = None,
    webhook_client_ca: Annotated[Path | None, Option(help="Answer only certificates that this CA signed,")] = None,
    webhook_client_name: Annotated[list[str] | None, Option(help="with this common name; may be repeated.")] = None,
    certificate_seconds: Annotated[int, Option(min=20, max=10 * 365 * 86400)] = 90 * 86400,
    watch_seconds: Annotated[int, Option(min=1, max=600)] = 60,
    lease_seconds: Annotated[int, Option(min=3, max=600, help="How soon a killed leader is replaced.")] = 12,
    log_level: LogLevel = LogLevel.INFO,
) -> None:
    """Run the operator. The chart does this for you.

    Example: hedgerow operator --settings settings.json
    """
    import gc

    import uvloop

    from hedgerow.operator.logs import configure_logs
    from hedgerow.operator.options import Options, read_settings, scoped
    from hedgerow.operator.process import run_operator

    if bool(webhook_client_ca) != bool(webhook_client_name):
        raise UsageError("Give --webhook-client-ca and --webhook-client-name together.")
    chosen = scoped(read_settings(settings), os.environ)
    options = Options(
        chosen,
        host,
        webhook_port,
        metrics_port,
        certificate_seconds,
        watch_seconds,
        lease_seconds,
        metrics_auth_port,
        webhook_client_ca,
        tuple(webhook_client_name or ()),
    )
    log_limit = configure_logs(log_level.value)
    sys.setswitchinterval(0.0005)  # how long the event loop waits for a worker thread, after each system call
    gc.freeze()  # imported objects live for ever, so collections can skip them
    gc.set_threshold(10_000)
    uvloop.run(run_operator(connection.login(), options, log_limit))
