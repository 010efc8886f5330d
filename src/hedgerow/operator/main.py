"""The image's program: `operator`, and `release` for the chart's last Job. Both log in as their Pod."""

import gc
import os
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

import uvloop

from hedgerow import __version__
from hedgerow.errors import UsageError, exit_on_error
from hedgerow.kube.client import connect
from hedgerow.kube.credentials import Login, in_pod, pod_folder, pod_login
from hedgerow.operator.logs import configure_logs
from hedgerow.operator.options import Options, read_settings, scoped
from hedgerow.operator.release import release_finalizers

_DAY = 86400


def main() -> None:
    name, *arguments = sys.argv[1:] or [""]
    with exit_on_error():
        if name == "operator":
            serve(operator_parser().parse_args(arguments), _own_login)
        elif name == "release" and arguments in ([], ["--yes"]):  # a Job has nobody to ask
            print(uvloop.run(_release()))
        elif name == "--version":
            print(f"hedgerow {__version__}")
        else:
            raise UsageError("This image runs only `operator` and `release`. For other commands, install the CLI.")


def operator_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "hedgerow operator",
        description="Run the operator. The chart does this for you.",
        formatter_class=ArgumentDefaultsHelpFormatter,
        allow_abbrev=False,
    )
    add, port = parser.add_argument, _between(1, 65535)
    add("--settings", type=Path, default="/etc/hedgerow/settings.json", help="The JSON that the chart writes.")
    add("--host", help="The address to listen on, if not all.")
    add("--webhook-port", type=port, default=9443, help="For the API server's admission requests.")
    add("--metrics-port", type=port, default=8080, help="Also /healthz and /readyz.")
    add("--metrics-auth-port", type=port, help="Serve /metrics only here, over TLS, to tokens that may get it.")
    add("--webhook-client-ca", type=Path, help="Answer only certificates that this CA signed.")
    add("--webhook-client-name", action="append", help="The common name of such a certificate; may be repeated.")
    add(
        "--certificate-seconds",
        type=_between(20, 3650 * _DAY),
        default=90 * _DAY,
        help="The webhook certificate's life.",
    )
    add("--watch-seconds", type=_between(1, 600), default=60, help="How long one watch lasts.")
    add("--lease-seconds", type=_between(3, 600), default=12, help="How soon a killed leader is replaced.")
    add("--log-level", choices=["debug", "info", "warning", "error"], default="info", help="The least that is logged.")
    return parser


def serve(flags: Namespace, login: Callable[[], Login]) -> None:
    if bool(flags.webhook_client_ca) != bool(flags.webhook_client_name):
        raise UsageError("Give --webhook-client-ca and --webhook-client-name together.")
    options = Options(
        settings=scoped(read_settings(flags.settings), os.environ),
        host=flags.host,
        webhook_port=flags.webhook_port,
        metrics_port=flags.metrics_port,
        certificate_seconds=flags.certificate_seconds,
        watch_seconds=flags.watch_seconds,
        lease_seconds=flags.lease_seconds,
        metrics_auth_port=flags.metrics_auth_port,
        webhook_client_ca=flags.webhook_client_ca,
        webhook_client_names=tuple(flags.webhook_client_name or ()),
    )
    log_limit, logged_in = configure_logs(flags.log_level), login()
    from hedgerow.operator.process import run_operator  # after the login, or aiohttp loads the system's authorities

    sys.setswitchinterval(0.0005)  # how long the event loop waits for a worker thread, after each system call
    gc.freeze()  # imported objects live for ever, so collections can skip them
    gc.set_threshold(10_000)
    uvloop.run(run_operator(logged_in, options, log_limit))


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text} is not between {least} and {most}")
        return int(text)

    return number


def _own_login() -> Login:
    if not in_pod():
        raise UsageError("This program runs in a Pod. Elsewhere, install the CLI, which reads a kubeconfig.")
    # reqwest trusts the system's authorities besides those that it is given.
    os.environ.update(SSL_CERT_FILE=str(pod_folder() / "ca.crt"), SSL_CERT_DIR="")
    os.environ.setdefault("MIMALLOC_ALLOW_THP", "0")  # its allocator would take some 20 MiB of huge pages,
    os.environ.setdefault("MIMALLOC_PURGE_DELAY", "0")  # and keep the buffers of the first lists
    return pod_login()


async def _release() -> str:
    async with connect(_own_login(), f"hedgerow-cli/{__version__}") as client:
        return await release_finalizers(client)
