"""hedgerow argocd"""

import typer

from hedgerow.cli.output import Format, OutputOption, print_value

app = typer.Typer(no_args_is_help=True, help="Set Argo CD up for Hedgerow.")


@app.command()
def health(output: OutputOption = None) -> None:
    """Print the patch for argocd-cm that teaches Argo CD the health of Hedgerow's kinds.

    Example: kubectl -n argocd patch configmap argocd-cm -p "$(hedgerow argocd health)"
    """
    from importlib.resources import files

    from hedgerow.api.generate import KINDS
    from hedgerow.api.labels import GROUP

    script = (files("hedgerow.features.argocd") / "health.lua").read_text()
    data = {f"resource.customizations.health.{GROUP}_{kind.__name__}": script for kind in KINDS}
    print_value({"data": data}, output or Format.YAML)
