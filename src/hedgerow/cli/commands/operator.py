"""hedgerow operator"""

import typer

from hedgerow.cli.connection import connected
from hedgerow.cli.kubeconfig import Connection
from hedgerow.operator.main import operator_parser, serve

# The image has no CLI, so the operator reads its own flags, and prints its own help.
SETTINGS = {"add_help_option": False, "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True}}


@connected
def command(connection: Connection, line: typer.Context) -> None:
    """Run the operator. The chart does this for you.

    Example: hedgerow operator --settings settings.json
    """
    parser = operator_parser()
    parser.epilog = "It also takes kubectl's connection flags, such as --kubeconfig and --context."
    serve(parser.parse_args(line.args), connection.login)
