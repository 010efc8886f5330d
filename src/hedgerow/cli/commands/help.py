"""hedgerow help"""

from typing import Annotated

import typer


def command(
    line: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[COMMAND]...", help="Default: all commands.")] = None,
) -> None:
    """Print a command's help, as its -h does.

    Example: hedgerow help ns create
    """
    root = line.find_root()
    root.command.main([*(words or ()), "--help"], root.info_name)
