"""hedgerow demo"""

from typing import Annotated

import typer

from hedgerow.cli.commands.lab import explain
from hedgerow.lab.demo.show import run_demo


def command(keep: Annotated[bool, typer.Option("--keep", help="Leave the lab running afterwards.")] = False) -> None:
    """See Hedgerow work, as restricted users on a temporary lab.

    Example: hedgerow demo --keep
    """
    lab = run_demo(keep)
    if keep:
        explain(lab)
