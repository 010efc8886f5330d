"""hedgerow completion"""

from enum import StrEnum

import typer
from typer._completion_shared import get_completion_script


class Shell(StrEnum):
    BASH = "bash"
    ZSH = "zsh"
    FISH = "fish"
    POWERSHELL = "powershell"


def command(shell: Shell) -> None:
    """Print the script with which a shell completes commands, flags, namespaces and objects.

    Example: source <(hedgerow completion bash)
    """
    typer.echo(get_completion_script(prog_name="hedgerow", complete_var="_HEDGEROW_COMPLETE", shell=shell.value))
