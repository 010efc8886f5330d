"""The table of commands. Each is the `command` of the module with its name, which is imported only when it runs."""

import atexit
import gc
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.main import get_command, get_group

from hedgerow import __version__
from hedgerow.cli.flags import ConnectionFlag
from hedgerow.cli.parsing import Command, Group, like_kubectl
from hedgerow.errors import exit_on_error

COMMANDS = {
    "Look": {
        "audit": "Find what crosses namespaces without consent.",
        "why": "Explain an object's chain of consent.",
        "who": "List everyone who can reach a Secret's value.",
        "diff": "Say what a change would grant and withdraw.",
        "map": "Draw the teams, every crossing, and what needs attention.",
    },
    "Share": {
        "offers": "List what others offer to your namespaces.",
        "requests": "List who asks your namespaces for something.",
        "share": "Offer, ask for, accept or grant an object.",
        "unshare": "Take receivers off, or end an Export.",
        "history": "Say who had a shared object, or list an install's revisions.",
        "renew": "Become the author of a consent.",
    },
    "Namespaces": {
        "tree": "Show namespaces below one another.",
        "ns": "Create, list, renew, move and delete namespaces in a tree.",
        "team": "Create, list, show and delete teams.",
    },
    "Install apps": {
        "deploy": "Install or upgrade a chart, with an account of its own.",
        "plan": "Show what a source installs, needs and grants.",
        "approve": "Approve a ScopedInstall's plan.",
        "deny": "Deny a ScopedInstall's plan.",
        "rollback": "Return a ScopedInstall to a stored revision.",
        "suspend": "Stop a ScopedInstall from applying anything.",
        "resume": "End a ScopedInstall's suspension or rollback.",
    },
    "Administer": {
        "install": "Install or upgrade Hedgerow.",
        "doctor": "Prove that Hedgerow works and its guards refuse.",
        "convert": "Print Hedgerow objects for what other tools do now.",
        "argocd": "Set Argo CD up for Hedgerow.",
        "uninstall": "Remove Hedgerow's own parts.",
        "release": "Take Hedgerow's finalizers off everything.",
        "operator": "Run the operator.",
    },
    "Develop": {
        "demo": "See Hedgerow work on a temporary lab.",
        "lab": "Run a real control plane with Hedgerow installed.",
    },
    "Other": {
        "help": "Print a command's help.",
        "version": "Print this version, and the installed one.",
        "completion": "Print the completion script for a shell.",
    },
}
_SUMMARIES = {name: summary for section in COMMANDS.values() for name, summary in section.items()}


class _Imported(Mapping[str, Any]):
    """The commands by name, each imported when it is asked for."""

    def __getitem__(self, name: str) -> Any:
        summary = _SUMMARIES[name]
        module = import_module(f"hedgerow.cli.commands.{name}")
        if isinstance(module.command, typer.Typer):
            found: Any = get_group(like_kubectl(module.command))
        else:
            alone = typer.Typer(add_completion=False, rich_markup_mode=None)
            alone.command(cls=Command, **getattr(module, "SETTINGS", {}))(module.command)
            found = get_command(alone)
        found.name, found.short_help = name, summary
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(_SUMMARIES)

    def __len__(self) -> int:
        return len(_SUMMARIES)


class _Commands(Group):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands: Any = _Imported()

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _SUMMARIES))
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in section.items()])
        with formatter.section("Connection flags, before or after the command"):
            formatter.write_dl([flag.get_help_record(ctx) for flag in self.params if isinstance(flag, ConnectionFlag)])


app = typer.Typer(cls=_Commands, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"hedgerow {__version__}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Nothing crosses a namespace boundary unless both sides agreed."""


def main() -> None:
    # Most of a short run is imports, whose objects live until the exit. Collecting among them only takes time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    with exit_on_error():
        app()
