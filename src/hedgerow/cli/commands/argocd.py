"""hedgerow argocd"""

from importlib.resources import files

import typer

from hedgerow.api.generate import KINDS
from hedgerow.api.labels import GROUP
from hedgerow.cli.output import Format, OutputOption, print_value

command = typer.Typer(rich_markup_mode=None, no_args_is_help=True, help="Set Argo CD up for Hedgerow.")


@command.command()
def health(output: OutputOption = None) -> None:
    """Print the patch for argocd-cm that teaches Argo CD the health of Hedgerow's kinds.

    Example: kubectl -n argocd patch configmap argocd-cm -p "$(hedgerow argocd health)"
    """
    script = (files("hedgerow.features.argocd") / "health.lua").read_text()
    data = {f"resource.customizations.health.{GROUP}_{kind.__name__}": script for kind in KINDS}
    print_value({"data": data}, output or Format.YAML)
